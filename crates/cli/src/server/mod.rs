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

use crate::site::Site;
use http_body_util::{BodyExt, Either, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::{ALLOW, CONTENT_LENGTH, CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use ninefold_api::{Failure, Reply, perform};
use ninefold_core::internal::THREAD_STACK;
use serde_json::Value;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;
use std::{io, net};
use tokio::sync::Mutex;
use workers::{ReplyLines, Workers};

/// In bytes. The largest source that anyone edits is a small part of it.
const LARGEST_REQUEST: usize = 16 << 20;
/// How long a request's headers may take to arrive, and then its body.
const PATIENCE: Duration = Duration::from_secs(10);
/// After a failure to accept a connection, as when there are too many open files.
const PAUSE: Duration = Duration::from_secs(1);
const LINES: &str = "application/x-ndjson";

type Request = hyper::Request<Incoming>;
type Response = hyper::Response<Either<Full<Bytes>, ReplyLines>>;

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
    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().thread_stack_size(THREAD_STACK).enable_all().build()?;
    runtime.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        let mut http = http1::Builder::new();
        http.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
        announce();
        loop {
            match listener.accept().await {
                Ok((stream, _)) => {
                    // Without this, a reply's second line can wait 40 ms for the first to be acknowledged.
                    let _ = stream.set_nodelay(true);
                    let server = server.clone();
                    let service = service_fn(move |request| respond(server.clone(), request));
                    tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
                }
                Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
                Err(_) => tokio::time::sleep(PAUSE).await,
            }
        }
    })
}

/// The browser's types for every route.
#[cfg(feature = "typescript")]
pub fn declarations() -> impl Iterator<Item = String> {
    let mut types = ninefold_api::typescript::Declarations::of_api();
    types.add_table("StoreOperations", store::OPERATIONS);
    types.add_table("FileOperations", files::OPERATIONS);
    types.0.into_values()
}

/// A request that is turned away before any work is done.
struct Refusal(StatusCode, Failure);

impl Refusal {
    fn new(status: StatusCode, message: impl Into<String>) -> Self {
        Self(status, Failure::bad_input(message))
    }
}

fn response(kind: &'static str, body: Either<Full<Bytes>, ReplyLines>) -> Response {
    let mut response = Response::new(body);
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}

fn one_line(reply: Reply<String>) -> Response {
    response(LINES, Either::Left((reply.unwrap_or_else(Failure::into_line) + "\n").into()))
}

async fn respond(server: Arc<Server>, request: Request) -> Result<Response, Infallible> {
    Ok(guard::hardened(route(server, request).await.unwrap_or_else(|Refusal(status, failure)| {
        let mut response = one_line(Err(failure));
        *response.status_mut() = status;
        response
    })))
}

async fn route(server: Arc<Server>, request: Request) -> Result<Response, Refusal> {
    guard::check_sender(request.headers(), server.port)?;
    match (request.method(), request.uri().path()) {
        (&Method::POST, "/api") => {
            Ok(response(LINES, Either::Right(workers::start(server, json_text(request).await?)?)))
        }
        (&Method::POST, "/store") => {
            on_disk(server, request, |server, asked| perform(store::OPERATIONS, &server.store, asked)).await
        }
        (&Method::POST, "/files") => {
            on_disk(server, request, |server, asked| perform(files::OPERATIONS, &server.files, asked)).await
        }
        (_, "/api" | "/store" | "/files") => Ok(only("POST")),
        (&Method::GET | &Method::HEAD, path) => page(&server, path),
        _ => Ok(only("GET,HEAD")),
    }
}

/// The response to any other method than these.
fn only(methods: &'static str) -> Response {
    let response = hyper::Response::builder().status(StatusCode::METHOD_NOT_ALLOWED).header(ALLOW, methods);
    response.body(Either::Left(Full::default())).expect("the header is well formed")
}

fn page(server: &Server, path: &str) -> Result<Response, Refusal> {
    // As plain text, since it is for the studio to fill in and not to be run here.
    let template = server.site.as_ref().filter(|_| path == "/page.html");
    let page = template.map(|site| (assets::PLAIN_TEXT, site.page.to_string().into())).or_else(|| assets::page(path));
    let (kind, content) = page.ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "there is no such page"))?;
    Ok(response(kind, Either::Left(content)))
}

async fn on_disk(
    server: Arc<Server>,
    request: Request,
    answer: fn(&Server, &Value) -> Reply<String>,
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
    let (mut body, mut bytes, mut length) = (request.into_body(), Vec::new(), 0);
    while !is_endless(length.max(declared.unwrap_or(0))) {
        match body.frame().await {
            Some(Ok(frame)) => {
                let chunk = frame.into_data().unwrap_or_default();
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
