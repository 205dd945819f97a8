//! The server: its pages, its guards and its limits.

use super::{Studio, assert_fails, result};
use crate::support::{Run, UNIQUE, command, endless, root};
use serde_json::json;
use std::io::{Read, Write};
use std::net::TcpStream;
use tempfile::tempdir;

#[test]
fn it_serves_its_pages_and_nothing_else() {
    let folder = tempdir().unwrap();
    let studio = Studio::start(folder.path(), None);
    let get = |path: &str| studio.raw(&format!("GET {path}"), &studio.host(), "");
    let page = get("/?x=1");
    assert!(page.ends_with(&std::fs::read_to_string(root().join("studio/index.html")).unwrap()), "{page}");
    assert!(page.contains("script-src 'self';") && page.contains("x-content-type-options: nosniff"), "{page}");
    assert!(get("/src/api/http.js").contains("content-type: text/javascript"));
    for path in
        ["/package.json", "/tests/", "/../Cargo.toml", "/src/../../Cargo.toml", "/node_modules/eslint/package.json"]
    {
        assert!(get(path).starts_with("HTTP/1.0 404"), "{path}");
    }
    for (request, allowed) in [("GET /api", "POST"), ("PUT /store", "POST"), ("POST /", "GET,HEAD")] {
        let refusal = studio.raw(request, &studio.host(), "");
        assert!(refusal.starts_with("HTTP/1.0 405") && refusal.contains(&format!("allow: {allowed}\r")), "{refusal}");
    }
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn every_route_refuses_other_hosts_and_origins() {
    let folder = tempdir().unwrap();
    let studio = Studio::start(folder.path(), None);
    let (own, port) = (studio.host(), studio.port);
    for route in ["GET /", "POST /api", "POST /store", "POST /files"] {
        let status = |headers: &str| {
            studio.raw(route, &format!("{headers}Content-Type: application/json\r\n"), "")[9..12].to_owned()
        };
        for foreign in [
            String::new(),
            format!("Host: example.test:{port}\r\n"),
            format!("Host: 127.0.0.1.example.test:{port}\r\n"),
            "Host: 127.0.0.1\r\n".into(),
            format!("{own}Origin: null\r\n"),
            format!("{own}Origin: http://example.test:{port}\r\n"),
            format!("{own}Origin: http://127.0.0.1:{port}0\r\n"),
        ] {
            assert_eq!(status(&foreign), "403", "{route} {foreign}");
        }
        assert_eq!(status(&format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}\r\n")), "200");
    }
    let form = studio.raw("POST /store", &format!("{own}Content-Type: text/plain\r\n"), "");
    assert!(form.starts_with("HTTP/1.0 415"), "{form}");
}

#[test]
fn bad_requests_are_refused_and_the_server_goes_on() {
    let folder = tempdir().unwrap();
    let studio = Studio::start(folder.path(), None);
    let large = studio.raw("POST /api", &studio.json_headers(), &" ".repeat((16 << 20) + 1));
    assert!(large.starts_with("HTTP/1.0 413") && large.contains("at most 16 MB"), "{large}");
    assert!(studio.raw("POST /api", &studio.json_headers(), &"[".repeat(100_000)).contains("cannot be read"));
    assert_fails(&studio.post("api", json!({ "op": "fly" })), "bad_input", "no operation `fly`");
    assert_fails(&studio.post("api", json!({ "op": "inspect" })), "bad_input", "missing field `source`");
    assert_fails(&studio.post("files", json!([])), "bad_input", "cannot be read");
    let short = json!({ "op": "open", "text": "https://sudokupad.app/abcdefghij" });
    assert_fails(&studio.post("api", short), "bad_input", "cannot fetch the short link");
    assert_eq!(result(studio.post("api", json!({ "op": "about" })))["files"], true);
}

/// A search keeps its place until its worker is done with it, so a free place shows that one has stopped.
#[test]
fn searches_are_limited_hold_up_nothing_and_stop_with_their_connection() {
    let folder = tempdir().unwrap();
    let studio = Studio::start(folder.path(), None);
    let request = json!({ "op": "analyse", "source": endless() }).to_string();
    let start = || {
        let mut stream = studio.send("POST /api HTTP/1.1", &studio.json_headers(), &request);
        stream.read_exact(&mut [0; 12]).unwrap();
        stream
    };
    let search = || studio.post("api", json!({ "op": "solution", "source": UNIQUE }));
    let mut endless = Vec::from_iter((0..16).map(|_| start()));
    // A trial may take the place of one that is slow to start.
    while search().get("result").is_some() {
        endless.push(start());
        assert!(endless.len() < 200, "no search is ever refused");
    }
    assert_fails(&search(), "busy", "16 searches");
    assert!(result(studio.post("api", json!({ "op": "inspect", "source": UNIQUE })))["puzzle"].is_object());
    endless.clear();
    let is_admitted = |_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        search().get("result").is_some()
    };
    assert!((0..6000).any(is_admitted), "the searches go on");
}

#[test]
fn a_half_sent_request_is_given_up() {
    let folder = tempdir().unwrap();
    let studio = Studio::start(folder.path(), None);
    let head = format!("POST /api HTTP/1.1\r\n{}", studio.json_headers());
    let streams = [String::new(), head.clone(), format!("{head}Content-Length: 9\r\n\r\n{{")].map(|half| {
        let mut stream = TcpStream::connect(("127.0.0.1", studio.port)).unwrap();
        stream.write_all(half.as_bytes()).unwrap();
        stream.set_read_timeout(Some(std::time::Duration::from_secs(300))).unwrap();
        stream
    });
    let replies = streams.map(|stream| std::io::read_to_string(stream).expect("the server closes the connection"));
    assert!(replies[2].starts_with("HTTP/1.1 408") && replies[2].contains("did not arrive whole"), "{replies:?}");
}

/// A limit on processor time ends the search as abruptly as an overflowing stack would.
#[cfg(unix)]
#[test]
fn work_that_dies_is_an_error_and_the_server_goes_on() {
    let folder = tempdir().unwrap();
    let studio = Studio::limited(folder.path(), "ulimit -c 0; ulimit -t 2", "");
    let died = studio.post("api", json!({ "op": "analyse", "source": endless() }));
    assert_fails(&died, "internal", "ended unexpectedly");
    assert!(result(studio.post("api", json!({ "op": "solution", "source": UNIQUE })))["solution"].is_object());
}

#[test]
fn a_port_in_use_is_named() {
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    Run::of(command(&["studio", "--no-open", "--port", &port]), "")
        .exits(2)
        .complains("it is in use")
        .complains("--port 0");
}
