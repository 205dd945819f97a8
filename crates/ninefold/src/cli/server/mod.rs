//! The studio's HTTP server: its pages, the API, the store and the opened files.
//!
//! One thread moves bytes. All work is done on others, so no request waits for another's search.

mod assets;
mod files;
mod guard;
mod store;
mod worker;

pub use files::Files;
pub use store::Store;

use crate::site::Site;
use axum::Router;
use axum::body::Body;
use axum::extract::Request;
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::{Method, StatusCode};
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use ninefold::studio::{Failure, Reply, last_line};
use serde_json::Value;
use std::sync::Arc;
use std::{io, net};
use tokio::sync::Mutex;

/// In bytes. The largest source that anyone edits is a small part of it.
const LARGEST_REQUEST: usize = 16 << 20;
const LINES: &str = "application/x-ndjson";

struct Server {
    port: u16,
    files: Files,
    store: Store,
    site: Option<Site>,
    workers: worker::Workers,
    /// A queue, so that writes reach the disk in the order in which they came.
    disk: Mutex<()>,
}

/// Serves until the program is ended. Calls `announce` once it is ready.
pub fn serve(
    listener: net::TcpListener,
    files: Files,
    store: Store,
    site: Option<Site>,
    announce: impl FnOnce(),
) -> io::Result<()> {
    let port = listener.local_addr()?.port();
    let server = Arc::new(Server { port, files, store, site, workers: worker::Workers::new(), disk: Mutex::new(()) });
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        // Without this, a reply's second line can wait 40 ms for the first to be acknowledged.
        let listener = axum::serve::ListenerExt::tap_io(tokio::net::TcpListener::from_std(listener)?, |stream| {
            let _ = stream.set_nodelay(true);
        });
        let router = Router::new().fallback(move |request| async move {
            guard::hardened(respond(server, request).await.unwrap_or_else(Refusal::into_response))
        });
        announce();
        axum::serve(listener, router).await
    })
}

/// A request that is turned away before any work is done.
struct Refusal(StatusCode, Failure);

impl Refusal {
    fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self(status, Failure::bad_input(message))
    }

    fn into_response(self) -> Response {
        (self.0, one_line(Err(self.1))).into_response()
    }
}

fn one_line(reply: Reply) -> Response {
    ([(CONTENT_TYPE, LINES)], last_line(reply) + "\n").into_response()
}

async fn respond(server: Arc<Server>, request: Request) -> Result<Response, Refusal> {
    guard::check_sender(request.headers(), server.port)?;
    let path = request.uri().path().to_owned();
    let is_route = matches!(path.as_str(), "/api" | "/store" | "/files");
    match *request.method() {
        Method::POST if is_route => guard::check_json(request.headers())?,
        Method::GET | Method::HEAD if !is_route => {
            // As plain text, since it is for the studio to fill in and not to be run here.
            let template = server.site.as_ref().filter(|_| path == "/page.html");
            let page = template.map(|site| site.page.to_string().into_response()).or_else(|| assets::page(&path));
            return page.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "there is no such page"));
        }
        _ => {
            let message = "`api`, `store` and `files` take POST, and pages take GET";
            return Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, message));
        }
    }
    let text = body(request).await?;
    if path == "/api" {
        return Ok(([(CONTENT_TYPE, LINES)], Body::from_stream(worker::start(&server, text)?)).into_response());
    }
    // A task of its own, so that a write goes on, and keeps its turn, if the page closes meanwhile.
    let reply = tokio::spawn(async move {
        let (_turn, server) = (server.disk.lock().await, server.clone());
        let work = move || {
            let request: Value = serde_json::from_str(&text).map_err(Failure::unreadable)?;
            if path == "/store" { server.store.answer(&request) } else { server.files.answer(&request) }
        };
        tokio::task::spawn_blocking(work).await
    });
    Ok(one_line(reply.await.flatten().unwrap_or_else(|_| Err(Failure::of_panic()))))
}

/// A body that is somewhat too large is read to its end all the same, as a browser shows no reply that cuts it short.
async fn body(request: Request) -> Result<String, Refusal> {
    let too_large = || {
        let message = format!("a request can have at most {} MB", LARGEST_REQUEST >> 20);
        Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    };
    let is_endless = |length: usize| length > 8 * LARGEST_REQUEST;
    let declared = request.headers().get(CONTENT_LENGTH).and_then(|length| length.to_str().ok()?.parse().ok());
    let (mut chunks, mut bytes, mut length) = (request.into_body().into_data_stream(), Vec::new(), 0);
    while !is_endless(length.max(declared.unwrap_or(0))) {
        match chunks.next().await {
            Some(Ok(chunk)) => {
                length += chunk.len();
                if length <= LARGEST_REQUEST {
                    bytes.extend_from_slice(&chunk);
                }
            }
            Some(Err(_)) => return Err(Refusal::new(StatusCode::BAD_REQUEST, "the request was cut short")),
            None if length > LARGEST_REQUEST => break,
            None => {
                let not_text = |_| Refusal::new(StatusCode::BAD_REQUEST, "the request is not UTF-8");
                return String::from_utf8(bytes).map_err(not_text);
            }
        }
    }
    Err(too_large())
}
