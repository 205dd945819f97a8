//! Which addresses a short link leads to, and which of them may be asked.

use oxiri::{Iri, IriRef};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use std::net::IpAddr;
use ureq::http::Uri;

/// Dots are escaped too, so that an id cannot climb out of its folder.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_');

/// Where to look for a puzzle, in order. A base replaces both of SudokuPad's servers.
pub fn candidates(id: &str, base: Option<&str>) -> [String; 2] {
    let id = utf8_percent_encode(id, ESCAPED).to_string();
    let server = |usual| base.map_or(usual, |base| base.trim_end_matches('/'));
    [
        format!("{}/api/puzzle/{}", server("https://sudokupad.app"), id.replace("%2F", "/")),
        format!("{}/ctclegacy/{id}", server("https://sudokupad.svencodes.com")),
    ]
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
    let to = Iri::parse(from.to_string()).and_then(|base| base.resolve(&IriRef::parse(location)?));
    let to = permitted(to.map_err(|_| format!("`{location}` is not a web address"))?.as_str())?;
    if is_loopback(&to) && !is_loopback(from) { Err("the server redirects to this machine".into()) } else { Ok(to) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_http_is_for_this_machine_alone() {
        let is_permitted = |address| permitted(address).is_ok();
        assert_eq!(["https://a.invalid/x", "http://127.0.0.1:1/x", "http://[::1]:1/x"].map(is_permitted), [true; 3]);
        assert_eq!(["http://a.invalid/x", "http://127.0.0.1.invalid/", "file:///x", "x"].map(is_permitted), [false; 4]);
        let from = permitted("https://a.invalid/x").unwrap();
        assert_eq!(redirected(&from, "/y").unwrap(), "https://a.invalid/y");
        assert!(["http://a.invalid/y", "http://127.0.0.1:1/"].iter().all(|to| redirected(&from, to).is_err()));
        assert_eq!(candidates("../a?b", Some("https://a.invalid/"))[0], "https://a.invalid/api/puzzle/%2E%2E/a%3Fb");
    }
}
