//! Fetching the puzzle behind a SudokuPad short link. Nothing else in Ninefold opens a connection.

mod address;

use ninefold_core::{Error, Input};
use std::time::{Duration, Instant};
use ureq::Agent;
use ureq::http::{StatusCode, Uri};

/// Set to anything but `0` or nothing, it forbids fetching.
const OFFLINE: &str = "NINEFOLD_OFFLINE";
/// An address to ask instead of SudokuPad's.
const BASE: &str = "NINEFOLD_SUDOKUPAD_URL";

/// For one link, with all its redirects and its second server.
const PATIENCE: Duration = Duration::from_secs(15);
const MOST_BYTES: u64 = 4 << 20;
const MOST_REDIRECTS: usize = 3;

/// The puzzle behind a short link, or else what was read. A command's own time-out may shorten the wait.
pub fn resolve(read: Result<Input, Error>, timeout: Option<Duration>) -> Result<Input, Error> {
    read.or_else(|error| match error.short_link() {
        Some(id) => error.fetched(&fetch(id, timeout).map_err(|cause| error.unfetched(&cause))?),
        None => Err(error),
    })
}

/// What the server holds under an id, or why that is not to be had.
pub fn fetch(id: &str, timeout: Option<Duration>) -> Result<String, String> {
    if std::env::var_os(OFFLINE).is_some_and(|value| !value.is_empty() && value != "0") {
        return Err(format!("{OFFLINE} is set, which keeps Ninefold off the network"));
    }
    let base = std::env::var_os(BASE).filter(|base| !base.is_empty()).map(|base| base.to_string_lossy().into_owned());
    let (start, patience) = (Instant::now(), timeout.map_or(PATIENCE, |timeout| timeout.min(PATIENCE)));
    let [first, second] = address::candidates(id, base.as_deref());
    let mut failure = None;
    // A server that hangs must leave time for the next.
    for (candidate, deadline) in [(first, start + patience / 2), (second, start + patience)] {
        match follow(address::permitted(&candidate)?, deadline) {
            Ok(Some(answer)) => return Ok(answer),
            Ok(None) => {}
            Err(cause) => failure = failure.or(Some(cause)),
        }
    }
    Err(failure.unwrap_or_else(|| "the server has no such puzzle; check the link for a slip".into()))
}

/// The text at an address, or `None` if there is nothing there. Each redirect is checked before it is followed.
fn follow(mut uri: Uri, deadline: Instant) -> Result<Option<String>, String> {
    for _ in 0..=MOST_REDIRECTS {
        let failure = |error| cause(error, uri.host().unwrap_or_default());
        let mut response = agent(&uri, deadline).get(&uri).call().map_err(failure)?;
        let location = response.headers().get("location").and_then(|location| location.to_str().ok());
        match (response.status(), location) {
            (status, Some(location)) if status.is_redirection() => uri = address::redirected(&uri, location)?,
            (StatusCode::NOT_FOUND | StatusCode::GONE, _) => return Ok(None),
            (StatusCode::OK, _) => {
                let bytes = response.body_mut().with_config().limit(MOST_BYTES).read_to_vec().map_err(failure)?;
                return ninefold_formats::decode(&bytes)
                    .map(Some)
                    .map_err(|_| "the server's answer is not text".into());
            }
            (status, _) => return Err(format!("the server answers {status}")),
        }
    }
    Err(format!("the server redirects more than {MOST_REDIRECTS} times"))
}

fn agent(uri: &Uri, deadline: Instant) -> Agent {
    // ureq's own choice of cryptography takes minutes to build. Installing ours fails only if it is there already.
    #[allow(deprecated, reason = "ring lacks post-quantum key exchange, which a public puzzle can do without")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let config = Agent::config_builder()
        .timeout_global(Some(deadline.saturating_duration_since(Instant::now())))
        .max_redirects(0)
        .http_status_as_error(false)
        .user_agent(concat!("ninefold/", env!("CARGO_PKG_VERSION")));
    // The environment's proxy would be asked for its own loopback, not ours.
    if address::is_loopback(uri) { config.proxy(None) } else { config }.build().new_agent()
}

fn cause(error: ureq::Error, host: &str) -> String {
    match error {
        ureq::Error::Timeout(_) => format!("{host} did not answer in time"),
        ureq::Error::BodyExceedsLimit(_) => format!("the answer is larger than {} MB", MOST_BYTES >> 20),
        other => format!("{host} cannot be reached, so this machine may be offline ({other})"),
    }
}
