//! Progress, drafts and preferences: one file for each key, in the user's data folder.
//!
//! Any number of studios can share the folder: each file is replaced in one step, under a lock, and only by a write that
//! has seen what the file holds.

use crate::output::Prepared;
use ninefold::studio::{Failure, Kind, Reply, fields};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// In bytes. Twice as many, and an extension, fit a file's name.
const LONGEST_KEY: usize = 100;
const MOST_BYTES: u64 = 256 << 20;
const MOST_KEYS: usize = 10_000;

/// For each writer, the time of the latest revision that a write knows.
type Seen = HashMap<String, f64>;

pub struct Store {
    folder: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
enum Request {
    Get { key: String },
    Put { key: String, value: Value, seen: Seen },
    List { prefix: String },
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
        let failed = |error| Failure::new(Kind::Storage, format!("cannot use {}: {error}", folder.display()));
        match fields(request)? {
            Request::Get { key } => Ok(json!({ "value": read(&path(&key)?).map_err(failed)? })),
            Request::Put { key, value, seen } => {
                let path = path(&key)?;
                let _turn = lock(folder).map_err(failed)?;
                if !has_seen(&seen, &read(&path).map_err(failed)?) {
                    return Err(Failure::new(Kind::Conflict, "It has been changed in another window since."));
                }
                write(&path, &key, &value).map_err(failed)?;
                Ok(json!({}))
            }
            Request::List { prefix } => {
                let keys = or_missing(entries(folder)).map_err(failed)?.into_iter().map(|entry| entry.0);
                Ok(json!({ "keys": Vec::from_iter(keys.filter(|key| key.starts_with(&prefix))) }))
            }
        }
    }
}

/// Whether a write knows the revision that it would replace. `studio/src/api/revisions.js` explains the rule.
fn has_seen(seen: &Seen, held: &Value) -> bool {
    let known = seen.get(held["writer"].as_str().unwrap_or_default());
    held["updated"].as_f64().unwrap_or(0.0) <= known.copied().unwrap_or(0.0)
}

/// Makes the folder if need be, and keeps other studios from writing in it until the result is dropped.
fn lock(folder: &Path) -> io::Result<File> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    let file = File::create(folder.join("lock"))?;
    file.lock()?;
    Ok(file)
}

/// A damaged value is as good as none, and must not keep a puzzle from opening.
fn read(path: &Path) -> io::Result<Value> {
    Ok(serde_json::from_slice(&or_missing(fs::read(path))?).unwrap_or_default())
}

fn write(path: &Path, key: &str, value: &Value) -> io::Result<()> {
    if value.is_null() {
        return or_missing(fs::remove_file(path));
    }
    let (folder, content) = (path.parent().expect("a key's file is in the folder"), value.to_string());
    let others = Vec::from_iter(entries(folder)?.into_iter().filter(|entry| entry.0 != key).map(|entry| entry.1));
    if others.len() >= MOST_KEYS || others.iter().sum::<u64>() + content.len() as u64 > MOST_BYTES {
        let limit = format!("it holds at most {MOST_KEYS} entries and {} MB", MOST_BYTES >> 20);
        return Err(io::Error::other(format!("the store is full, as {limit}; delete old drafts or progress")));
    }
    Prepared::new(path, content.as_bytes())?.replace()
}

/// Each key with the size of its value, in order.
fn entries(folder: &Path) -> io::Result<Vec<(String, u64)>> {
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
