//! Which addresses a short link leads to, and which of them may be asked.

use std::net::IpAddr;
use ureq::http::Uri;

/// Where to look for a puzzle, in order. A base replaces both of SudokuPad's servers.
pub fn candidates(id: &str, base: Option<&str>) -> [String; 2] {
    let server = |usual| base.map_or(usual, |base| base.trim_end_matches('/'));
    [
        format!("{}/api/puzzle/{}", server("https://sudokupad.app"), escaped(id).replace("%2F", "/")),
        format!("{}/ctclegacy/{}", server("https://sudokupad.svencodes.com"), escaped(id)),
    ]
}

/// Dots are escaped too, so that an id cannot climb out of its folder.
fn escaped(id: &str) -> String {
    let byte = |byte: u8| match byte {
        b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'-' | b'_' => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    id.bytes().map(byte).collect()
}

pub fn is_loopback(address: &Uri) -> bool {
    let host = address.host().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<IpAddr>().is_ok_and(|ip| ip.is_loopback())
}

/// The address, if it is HTTPS, or plain HTTP to this machine.
pub fn permitted(address: &str) -> Result<Uri, String> {
    let uri: Uri = address.parse().map_err(|_| format!("`{address}` is not a web address"))?;
    match uri.scheme_str() {
        Some("https") => Ok(uri),
        Some("http") if is_loopback(&uri) => Ok(uri),
        _ => Err(format!("`{address}` is not an https address")),
    }
}

/// Where a redirect leads. A server elsewhere may not point at this machine.
pub fn redirected(from: &Uri, location: &str) -> Result<Uri, String> {
    let scheme = from.scheme_str().unwrap_or_default();
    let to = permitted(&match from.authority() {
        _ if location.starts_with("//") => format!("{scheme}:{location}"),
        Some(authority) if location.starts_with('/') => format!("{scheme}://{authority}{location}"),
        _ => location.to_owned(),
    })?;
    if is_loopback(&to) && !is_loopback(from) { Err("the server redirects to this machine".into()) } else { Ok(to) }
}
