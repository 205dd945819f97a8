//! The server's store.

use super::{Studio, assert_fails, result};
use serde_json::{Value, json};
use tempfile::tempdir;

fn get(studio: &Studio, key: &str) -> Value {
    result(studio.post("store", json!({ "op": "get", "key": key })))["value"].clone()
}

fn put(studio: &Studio, key: &str, value: Value, seen: Value) -> Value {
    studio.post("store", json!({ "op": "put", "key": key, "value": value, "seen": seen }))
}

#[test]
fn the_store_outlives_a_studio_and_has_limits() {
    let folder = tempdir().unwrap();
    let studio = Studio::start(folder.path(), None);
    assert!(get(&studio, "b").is_null());
    for (key, value) in [("../é/..", json!({ "a": 1 })), ("b", json!(1)), ("b", json!(2))] {
        result(put(&studio, key, value, json!({})));
    }
    assert_fails(&put(&studio, &"k".repeat(101), json!(1), json!({})), "bad_input", "1 to 100 bytes");
    drop(studio);

    let later = Studio::start(folder.path(), None);
    assert_eq!((get(&later, "../é/.."), get(&later, "b")), (json!({ "a": 1 }), json!(2)));
    let keys = |prefix: &str| result(later.post("store", json!({ "op": "list", "prefix": prefix })))["keys"].clone();
    assert_eq!((keys(""), keys("b")), (json!(["../é/..", "b"]), json!(["b"])));
    result(put(&later, "b", Value::Null, json!({})));
    assert_eq!(keys("b"), json!([]));

    let ballast = std::fs::File::create(folder.path().join("data/store/78.json")).unwrap();
    ballast.set_len(256 << 20).unwrap();
    assert_fails(&put(&later, "more", json!(1), json!({})), "storage", "the store is full");
}

#[test]
fn a_write_or_a_removal_that_has_not_seen_the_last_revision_is_refused() {
    let folder = tempdir().unwrap();
    let studio = Studio::start(folder.path(), None);
    let revision = |writer: &str, updated: u64| json!({ "writer": writer, "updated": updated });
    result(put(&studio, "k", revision("a", 1), json!({ "a": 1 })));
    result(put(&studio, "k", revision("a", 2), json!({ "a": 2 })));
    for (value, seen) in [(revision("b", 9), json!({ "a": 1, "b": 9 })), (Value::Null, json!({ "a": 1 }))] {
        assert_fails(&put(&studio, "k", value, seen), "conflict", "changed in another window");
        assert_eq!(get(&studio, "k"), revision("a", 2));
    }
    result(put(&studio, "k", Value::Null, json!({ "a": 2 })));
    assert!(get(&studio, "k").is_null());
}

#[test]
fn studios_that_count_up_together_lose_no_step() {
    let folder = tempdir().unwrap();
    let studios = [0; 3].map(|_| Studio::start(folder.path(), None));
    std::thread::scope(|scope| {
        for studio in &studios {
            scope.spawn(move || {
                let count_up = || {
                    let count = get(studio, "count")["updated"].as_u64().unwrap_or(0);
                    let reply = put(studio, "count", json!({ "updated": count + 1 }), json!({ "": count }));
                    assert!(reply["error"].is_null() || reply["error"]["kind"] == "conflict", "{reply}");
                    reply
                };
                std::iter::repeat_with(count_up).filter(|reply| reply["error"].is_null()).nth(19)
            });
        }
    });
    assert_eq!(get(&studios[0], "count")["updated"], 60);
}
