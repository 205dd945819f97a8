//! The studio's API, called directly and through its server.

mod files;
mod playing;
mod serving;
mod setting;
mod storing;

use crate::support::command;
use ninefold_api::Host;
use serde_json::{Value, json};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::{Arc, Mutex};

#[derive(Default)]
struct Recorder(Mutex<Vec<Value>>);

impl Host for Recorder {
    fn emit(&self, event: &str) {
        self.0.lock().unwrap().push(serde_json::from_str(event).unwrap());
    }
}

/// The events and the last line of a reply.
fn exchange(op: &str, mut request: Value) -> (Vec<Value>, Value) {
    request["op"] = json!(op);
    let host = Arc::new(Recorder::default());
    let last = ninefold_api::answer(&request.to_string(), host.clone());
    (std::mem::take(&mut host.0.lock().unwrap()), serde_json::from_str(&last).unwrap())
}

#[track_caller]
fn result(line: Value) -> Value {
    line.get("result").unwrap_or_else(|| panic!("no result: {line}")).clone()
}

#[track_caller]
fn ask(op: &str, request: Value) -> Value {
    result(exchange(op, request).1)
}

#[track_caller]
fn assert_fails(line: &Value, kind: &str, cause: &str) {
    let message = line["error"]["message"].as_str().unwrap_or_default();
    assert!(line["error"]["kind"] == kind && message.contains(cause), "{line}");
}

/// A running `ninefold studio`, whose data folder is `data` in the folder that it runs in.
struct Studio {
    child: Child,
    port: u16,
}

impl Studio {
    fn start(folder: &Path, file: Option<&str>) -> Self {
        let mut command = command(&["studio", "--no-open", "--port", "0"]);
        command.args(file);
        Self::of(command, folder)
    }

    /// Started by a shell, after its commands `limits`.
    #[cfg(unix)]
    fn limited(folder: &Path, limits: &str, file: &str) -> Self {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("{limits}; exec \"$0\" studio --no-open --port 0 {file}")]);
        shell
            .arg(env!("CARGO_BIN_EXE_ninefold"))
            .stdout(std::process::Stdio::piped())
            .stderr(std::process::Stdio::null());
        Self::of(shell, folder)
    }

    fn of(mut command: Command, folder: &Path) -> Self {
        command.current_dir(folder).env("NINEFOLD_DATA_DIR", folder.join("data")).env("NINEFOLD_OFFLINE", "1");
        let mut child = command.env_remove("NINEFOLD_STUDIO_DIR").spawn().unwrap();
        let mut address = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut address).unwrap();
        let port = address.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix("/\n")?.parse().ok());
        Self { child, port: port.unwrap_or(0) }
    }

    fn host(&self) -> String {
        format!("Host: 127.0.0.1:{}\r\n", self.port)
    }

    fn send(&self, start: &str, headers: &str, body: &str) -> TcpStream {
        assert_ne!(self.port, 0, "the studio printed no address");
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        write!(stream, "{start}\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        stream
    }

    /// The whole response. HTTP/1.0 spares us its chunks.
    fn raw(&self, method_and_path: &str, headers: &str, body: &str) -> String {
        let mut response = Vec::new();
        self.send(&format!("{method_and_path} HTTP/1.0"), headers, body).read_to_end(&mut response).unwrap();
        String::from_utf8_lossy(&response).into_owned()
    }

    fn json_headers(&self) -> String {
        self.host() + "Content-Type: application/json\r\n"
    }

    /// The last line of the reply.
    fn post(&self, route: &str, request: Value) -> Value {
        let response = self.raw(&format!("POST /{route}"), &self.json_headers(), &request.to_string());
        serde_json::from_str(response.lines().last().unwrap()).unwrap()
    }
}

impl Drop for Studio {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
