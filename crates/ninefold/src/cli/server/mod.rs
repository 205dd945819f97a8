//! The studio's HTTP server: its pages, the API, the store and the opened files.
//!
//! One thread moves bytes. All work is done elsewhere, so no request waits for another's search.

mod assets;
mod files;
mod guard;
mod store;
mod worker;
mod workers;

pub use files::Files;
pub use store::Store;
pub use worker::work;

use crate::batch::WORKER_STACK;
use crate::site::Site;
use axum::Router;
use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::{StatusCode, Uri};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::Listener;
use futures_util::StreamExt;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use ninefold::studio::{Failure, Reply, last_line};
use serde_json::Value;
use std::sync::Arc;
use std::time::Duration;
use std::{io, net};
use tokio::sync::Mutex;
use workers::Workers;

/// In bytes. The largest source that anyone edits is a small part of it.
const LARGEST_REQUEST: usize = 16 << 20;
/// How long a request's headers may take to arrive, and then its body.
const PATIENCE: Duration = Duration::from_secs(10);
const LINES: &str = "application/x-ndjson";

struct Server {
    port: u16,
    files: Files,
    store: Store,
    site: Option<Site>,
    workers: Workers,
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
    let server = Arc::new(Server { port, files, store, site, workers: Workers::new()?, disk: Mutex::new(()) });
    let router = Router::new()
        .route("/api", post(api))
        .route("/store", post(|server, request| on_disk(server, request, |server, asked| server.store.answer(asked))))
        .route("/files", post(|server, request| on_disk(server, request, |server, asked| server.files.answer(asked))))
        .fallback_service(get(page).with_state(server.clone()))
        .layer(middleware::from_fn_with_state(server.clone(), guarded))
        .with_state(server);
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().thread_stack_size(WORKER_STACK).enable_all().build()?.block_on(
        async {
            let mut listener = tokio::net::TcpListener::from_std(listener)?;
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
            announce();
            loop {
                let (stream, _) = Listener::accept(&mut listener).await;
                // Without this, a reply's second line can wait 40 ms for the first to be acknowledged.
                let _ = stream.set_nodelay(true);
                tokio::spawn(http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router.clone())));
            }
        },
    )
}

/// A request that is turned away before any work is done.
struct Refusal(StatusCode, Failure);

impl Refusal {
    fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self(status, Failure::bad_input(message))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, one_line(Err(self.1))).into_response()
    }
}

fn one_line(reply: Reply) -> Response {
    ([(CONTENT_TYPE, LINES)], last_line(reply) + "\n").into_response()
}

async fn guarded(State(server): State<Arc<Server>>, request: Request, next: Next) -> Response {
    guard::hardened(match guard::check_sender(request.headers(), server.port) {
        Ok(()) => next.run(request).await,
        Err(refusal) => refusal.into_response(),
    })
}

async fn page(State(server): State<Arc<Server>>, uri: Uri) -> Result<Response, Refusal> {
    // As plain text, since it is for the studio to fill in and not to be run here.
    let template = server.site.as_ref().filter(|_| uri.path() == "/page.html");
    let page = template.map(|site| site.page.to_string().into_response()).or_else(|| assets::page(uri.path()));
    page.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "there is no such page"))
}

async fn api(State(server): State<Arc<Server>>, request: Request) -> Result<Response, Refusal> {
    let lines = workers::start(server, json_text(request).await?)?;
    Ok(([(CONTENT_TYPE, LINES)], Body::from_stream(lines)).into_response())
}

async fn on_disk(
    State(server): State<Arc<Server>>,
    request: Request,
    answer: fn(&Server, &Value) -> Reply,
) -> Result<Response, Refusal> {
    let text = json_text(request).await?;
    // A task of its own, so that a write goes on, and keeps its turn, if the page closes meanwhile.
    let reply = tokio::spawn(async move {
        let (_turn, server) = (server.disk.lock().await, server.clone());
        let work = move || answer(&server, &serde_json::from_str(&text).map_err(Failure::unreadable)?);
        tokio::task::spawn_blocking(work).await
    });
    Ok(one_line(reply.await.flatten().unwrap_or_else(|_| Err(Failure::of_panic()))))
}

async fn json_text(request: Request) -> Result<String, Refusal> {
    guard::check_json(request.headers())?;
    let late = |_| {
        let message = format!("the request did not arrive whole within {} seconds", PATIENCE.as_secs());
        Refusal::new(StatusCode::REQUEST_TIMEOUT, message)
    };
    tokio::time::timeout(PATIENCE, body(request)).await.map_err(late)?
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
