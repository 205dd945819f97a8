//! Progress, drafts and preferences: one file for each key, in the user's data folder.
//!
//! Each file is replaced in one step, so any number of studios can share the folder.

use crate::output::Prepared;
use ninefold::studio::{Failure, Kind, Reply, fields};
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::PathBuf;
use std::{fs, io};

/// In bytes. Twice as many, and an extension, fit a file's name.
const LONGEST_KEY: usize = 100;
const MOST_BYTES: u64 = 256 << 20;
const MOST_KEYS: usize = 10_000;

pub struct Store {
    folder: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
enum Request {
    Get { key: String },
    Set { key: String, value: Value },
    Remove { key: String },
    List { prefix: Option<String> },
}

impl Store {
    /// Its folder is made when something is first stored.
    pub fn new() -> Self {
        let chosen = std::env::var_os("NINEFOLD_DATA_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(dirs::data_dir()?.join("ninefold")));
        Self { folder: folder.map(|folder| folder.join("store")) }
    }

    pub fn answer(&self, request: &Value) -> Reply {
        let no_folder = || Failure::new(Kind::Storage, "there is no data folder; set NINEFOLD_DATA_DIR to one");
        let folder = self.folder.as_ref().ok_or_else(no_folder)?;
        let path = |key: &str| match key.len() {
            1..=LONGEST_KEY => Ok(folder.join(file_name(key))),
            _ => Err(Failure::bad_input(format!("a key has 1 to {LONGEST_KEY} bytes"))),
        };
        let done = match fields(request)? {
            Request::Get { key } => or_missing(fs::read(path(&key)?)).map(|bytes| {
                // A damaged value is as good as none, and must not keep a puzzle from opening.
                json!({ "value": serde_json::from_slice::<Value>(&bytes).unwrap_or_default() })
            }),
            Request::Set { key, value } => set(path(&key)?, &key, value.to_string().as_bytes()).map(|()| json!({})),
            Request::Remove { key } => or_missing(fs::remove_file(path(&key)?)).map(|()| json!({})),
            Request::List { prefix } => or_missing(entries(folder)).map(|entries| {
                let keys = entries.into_iter().map(|entry| entry.0);
                json!({ "keys": Vec::from_iter(keys.filter(|key| key.starts_with(prefix.as_deref().unwrap_or("")))) })
            }),
        };
        done.map_err(|error| Failure::new(Kind::Storage, format!("cannot use {}: {error}", folder.display())))
    }
}

fn set(path: PathBuf, key: &str, content: &[u8]) -> io::Result<()> {
    let folder = path.parent().expect("a key's file is in the folder");
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    let others = Vec::from_iter(entries(folder)?.into_iter().filter(|entry| entry.0 != key).map(|entry| entry.1));
    if others.len() >= MOST_KEYS || others.iter().sum::<u64>() + content.len() as u64 > MOST_BYTES {
        let limit = format!("it holds at most {MOST_KEYS} entries and {} MB", MOST_BYTES >> 20);
        return Err(io::Error::other(format!("the store is full, as {limit}; delete old drafts or progress")));
    }
    Prepared::new(&path, content)?.replace()
}

/// Each key with the size of its value, in order.
fn entries(folder: &std::path::Path) -> io::Result<Vec<(String, u64)>> {
    // Another studio may remove a file meanwhile.
    let entry = |entry: fs::DirEntry| Some((key_of(entry.file_name().to_str()?)?, entry.metadata().ok()?.len()));
    let mut entries: Vec<_> = fs::read_dir(folder)?.flatten().filter_map(entry).collect();
    entries.sort();
    Ok(entries)
}

fn or_missing<T: Default>(result: io::Result<T>) -> io::Result<T> {
    result.or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(T::default()) } else { Err(error) })
}

/// In hexadecimal, which is safe on every file system whatever the key.
fn file_name(key: &str) -> String {
    key.bytes().map(|byte| format!("{byte:02x}")).collect::<String>() + ".json"
}

fn key_of(file_name: &str) -> Option<String> {
    let pairs = file_name.strip_suffix(".json")?.as_bytes().chunks(2);
    let bytes = pairs.map(|pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok());
    String::from_utf8(bytes.collect::<Option<_>>()?).ok()
}
