//! The studio's pages, which are built into the program.

use http_body_util::Full;
use hyper::body::Bytes;
use std::path::{Component, Path};

static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

pub const PLAIN_TEXT: &str = "text/plain; charset=utf-8";

/// A file by its path within `studio/`. A debug build takes it from `NINEFOLD_STUDIO_DIR`, if that is set.
fn get(name: &str) -> Option<Full<Bytes>> {
    if let Some(folder) = std::env::var_os("NINEFOLD_STUDIO_DIR").filter(|_| cfg!(debug_assertions)) {
        let is_within = Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
        return is_within.then(|| std::fs::read(Path::new(&folder).join(name)).ok()).flatten().map(Full::from);
    }
    FILES.iter().find(|file| file.0 == name).map(|file| file.1.into())
}

/// With its media type.
pub fn page(path: &str) -> Option<(&'static str, Full<Bytes>)> {
    let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let kind = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "svg" => "image/svg+xml",
        "ttf" => "font/ttf",
        "woff2" => "font/woff2",
        _ => PLAIN_TEXT,
    };
    Some((kind, get(name)?))
}
