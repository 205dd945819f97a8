//! Progress, drafts and preferences: one file for each key, in the user's data folder.
//!
//! Any number of studios can share the folder: each file is replaced in one step, under a lock, and only by a write that
//! has seen what the file holds.

use crate::output::PendingFile;
use ninefold_api::{Failure, FailureKind, Operation, Reply, operations};
use serde::Serialize;
use serde_json::Value;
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

pub(super) const OPERATIONS: &[Operation<Store>] = operations! {
    get(key: String) -> StoredValue = Store::get;
    put(key: String, value: Value, seen: Seen) -> Written = Store::put;
    list(prefix: String) -> Keys = Store::list;
};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct StoredValue {
    /// Null if there is none.
    value: Value,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Written {}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Keys {
    keys: Vec<String>,
}

impl Store {
    /// Its folder is made when something is first stored.
    pub fn new() -> Self {
        let chosen = std::env::var_os("NINEFOLD_DATA_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let folder = chosen.or_else(|| Some(dirs::data_dir()?.join("ninefold")));
        Self { folder: folder.map(|folder| folder.join("store")) }
    }

    fn get(&self, key: String) -> Reply<StoredValue> {
        let name = file_name(&key)?;
        self.in_folder(|folder| Ok(StoredValue { value: read(&folder.join(name))? }))
    }

    /// Null removes. It fails with a conflict if the key holds a revision that is not among those seen.
    fn put(&self, key: String, value: Value, seen: Seen) -> Reply<Written> {
        let name = file_name(&key)?;
        let written = self.in_folder(|folder| {
            let (_turn, path) = (lock(folder)?, folder.join(name));
            has_seen(&seen, &read(&path)?).then(|| write(&path, &key, &value)).transpose()
        })?;
        let conflict = || Failure::new(FailureKind::Conflict, "It has been changed in another window since.");
        written.map(|()| Written {}).ok_or_else(conflict)
    }

    /// In order.
    fn list(&self, prefix: String) -> Reply<Keys> {
        let keys = self.in_folder(|folder| or_missing(entries(folder)))?.into_iter().map(|entry| entry.0);
        Ok(Keys { keys: keys.filter(|key| key.starts_with(&prefix)).collect() })
    }

    fn in_folder<T>(&self, work: impl FnOnce(&Path) -> io::Result<T>) -> Reply<T> {
        let failure = |cause: String| Failure::new(FailureKind::Storage, cause);
        let no_folder = || failure("there is no data folder; set NINEFOLD_DATA_DIR to one".into());
        let folder = self.folder.as_ref().ok_or_else(no_folder)?;
        work(folder).map_err(|error| failure(format!("cannot use {}: {error}", folder.display())))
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
    PendingFile::new(path, content.as_bytes())?.replace()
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
fn file_name(key: &str) -> Reply<String> {
    match key.len() {
        1..=LONGEST_KEY => Ok(hex::encode(key) + ".json"),
        _ => Err(Failure::bad_input(format!("a key has 1 to {LONGEST_KEY} bytes"))),
    }
}

fn key_of(file_name: &str) -> Option<String> {
    String::from_utf8(hex::decode(file_name.strip_suffix(".json")?).ok()?).ok()
}
