//! Short links, against a server of the test's own on this machine.

use crate::support::*;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

/// An empty 4×4 with the anti-knight rule, which has 24 solutions.
const PUZZLE: &str = r#"{"size":4,"grid":[[{},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]],"antiknight":true}"#;

struct Mock {
    base: String,
    asked: Arc<Mutex<Vec<String>>>,
}

impl Mock {
    fn start() -> Mock {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock = Mock { base: format!("http://{}", listener.local_addr().unwrap()), asked: Arc::default() };
        let asked = Arc::clone(&mock.asked);
        std::thread::spawn(move || {
            let mut kept_waiting = Vec::new();
            for mut stream in listener.incoming().map(Result::unwrap) {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
                let path = request.first().and_then(|line| line.split(' ').nth(1)).unwrap_or_default();
                asked.lock().unwrap().push(path.to_owned());
                match answer(path) {
                    // The program hangs up on an answer that is too long.
                    Some((head, body)) => drop(write!(stream, "HTTP/1.1 {head}\r\nconnection: close\r\n\r\n{body}")),
                    None => kept_waiting.push(stream),
                }
            }
        });
        mock
    }

    fn run(&self, line: &str, input: &str) -> Run {
        let mut command = command(&line.split(' ').collect::<Vec<_>>());
        command.env("NINEFOLD_SUDOKUPAD_URL", &self.base).env_remove("NINEFOLD_OFFLINE");
        Run::of(command, input)
    }

    fn asked(&self) -> Vec<String> {
        self.asked.lock().unwrap().clone()
    }
}

fn answer(path: &str) -> Option<(&'static str, String)> {
    Some(match path.strip_prefix("/api/puzzle/").unwrap_or(path) {
        "knights" | "ann/two%20knights" | "/ctclegacy/old" | "/ctclegacy/down" => ("200 OK", PUZZLE.into()),
        "moved" => ("302 Found\r\nlocation: /api/puzzle/knights", String::new()),
        "beside" => ("302 Found\r\nlocation: knights", String::new()),
        "ann/above" => ("302 Found\r\nlocation: ./../knights", String::new()),
        "circle" => ("302 Found\r\nlocation: /api/puzzle/circle", String::new()),
        "huge" => ("200 OK", " ".repeat(5 << 20)),
        "page" => ("200 OK", "<!DOCTYPE html>\n<p>Welcome</p>".into()),
        "again" => ("200 OK", "https://sudokupad.app/again".into()),
        "broken" | "down" => ("500 Internal Server Error", String::new()),
        "silent" => return None,
        _ => ("404 Not Found", String::new()),
    })
}

#[test]
fn https_starts_with_a_tls_handshake_and_refuses_a_server_without_one() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mock = Mock { base: format!("https://{}", listener.local_addr().unwrap()), asked: Arc::default() };
    let server = std::thread::spawn(move || {
        let (mut stream, mut first) = (listener.accept().unwrap().0, [0; 2]);
        stream.read_exact(&mut first).unwrap();
        let _ = write!(stream, "HTTP/1.1 200 OK\r\nconnection: close\r\n\r\n{PUZZLE}");
        first
    });
    mock.run("count https://sudokupad.app/knights", "").exits(2).complains("cannot be reached");
    assert_eq!(server.join().unwrap(), [0x16, 0x03], "a TLS handshake record");
}

#[test]
fn a_short_link_is_fetched() {
    let mock = Mock::start();
    for link in [
        "https://sudokupad.app/knights?setting-nogrid=1",
        "app.crackingthecryptic.com/sudoku/moved",
        "https://sudokupad.app/ann/two%20knights",
        "https://sudokupad.app/?puzzleid=old",
        "https://sudokupad.app/down",
        "https://sudokupad.app/beside",
        "https://sudokupad.app/ann/above",
    ] {
        assert_eq!(mock.run(&format!("count {link} --json"), "").exits(0).json()["count"], 24, "{link}");
    }
}

#[test]
fn each_short_link_of_a_list_has_its_own_result() {
    let list = "https://sudokupad.app/knights\nhttps://sudokupad.app/lost\nhttps://sudokupad.app/knights\n";
    let lines = Mock::start().run("count - --json", list).exits(2).lines();
    assert_eq!((&lines[0]["count"], &lines[2]["count"], &lines[2]["line"]), (&24.into(), &24.into(), &3.into()));
    assert!(lines[1]["error"].as_str().unwrap().contains("no such puzzle"), "{}", lines[1]);
}

#[test]
fn a_bad_answer_is_named_and_never_chased() {
    for (id, cause, requests) in [
        ("circle", "redirects more than 3 times", 5),
        ("huge", "larger than 4 MB", 2),
        ("page", "answer cannot be read", 1),
        ("again", "answer cannot be read", 1),
        ("broken", "500", 2),
    ] {
        let mock = Mock::start();
        mock.run(&format!("solve https://sudokupad.app/{id}"), "").exits(2).complains(cause).complains("long link");
        assert_eq!(mock.asked().len(), requests, "{id}");
    }
    Mock::start().run("solve https://sudokupad.app/silent --timeout 0.2", "").exits(2).complains("did not answer");
}

#[test]
fn offline_nothing_is_asked() {
    let mock = Mock::start();
    let mut command = command(&["solve", "https://sudokupad.app/knights"]);
    command.env("NINEFOLD_SUDOKUPAD_URL", &mock.base);
    Run::of(command, "").exits(2).complains("NINEFOLD_OFFLINE").complains("long link");
    assert!(mock.asked().is_empty());
}

#[test]
fn the_library_only_names_the_link() {
    let error = ninefold::Puzzle::parse("https://sudokupad.app/knights").unwrap_err();
    assert_eq!(error.short_link(), Some("knights"));
    assert!(error.to_string().contains("long link"), "{error}");
}
