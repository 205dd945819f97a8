//! Keeps other sites out. Any page in the user's browser can send requests to 127.0.0.1.

use super::{Refusal, Response};
use hyper::StatusCode;
use hyper::header::{self, HeaderMap, HeaderName, HeaderValue};

/// Inline styles are allowed because the editor adds its own.
const POLICY: &str = "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
    img-src 'self' data: blob:; font-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'; \
    frame-ancestors 'none'";

/// `Host` gives away a site that has pointed its own name at this machine, and `Origin` one that calls from afar.
pub fn check_sender(headers: &HeaderMap, port: u16) -> Result<(), Refusal> {
    let values = |name| Vec::from_iter(headers.get_all(name).iter().map(|value| value.to_str().unwrap_or_default()));
    let is_ours = |host: &str| {
        let (name, given) = host.split_once(':').unwrap_or((host, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given == port.to_string()
    };
    let forbidden = |message: String| Err(Refusal::new(StatusCode::FORBIDDEN, message));
    let host = match values(header::HOST)[..] {
        [host] if is_ours(host) => host,
        _ => return forbidden(format!("the studio answers only at http://127.0.0.1:{port}/")),
    };
    match values(header::ORIGIN)[..] {
        [] => Ok(()),
        [origin] if origin.strip_prefix("http://").is_some_and(|origin| origin.eq_ignore_ascii_case(host)) => Ok(()),
        _ => forbidden("the studio answers only its own pages".into()),
    }
}

/// A form cannot send this type, and another site's script must first ask leave, which it does not get.
pub fn check_json(headers: &HeaderMap) -> Result<(), Refusal> {
    let kind = headers.get(header::CONTENT_TYPE).and_then(|value| value.to_str().ok()?.split(';').next());
    match kind {
        Some(kind) if kind.trim().eq_ignore_ascii_case("application/json") => Ok(()),
        _ => Err(Refusal::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "a request must be `application/json`")),
    }
}

pub fn hardened(mut response: Response) -> Response {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
        (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
