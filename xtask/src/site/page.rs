//! The self-contained page: Play and its solver in one HTML file, with a marker where the puzzle goes.

use super::Files;
use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use regex_lite::{Captures, Regex};
use serde_json::{Map, Value, json};

const ENTRY: &str = "src/wasm/page.js";
/// It loads nothing from anywhere.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' data:; worker-src blob:; \
                      style-src 'unsafe-inline'; img-src data: blob:; font-src data:; base-uri 'none'; form-action 'none'";

pub fn build(site: &Files) -> Result<String> {
    let icon = data_address("favicon.svg", file(site, "favicon.svg")?);
    let (styles, modules) = (styles(site)?, in_script(&json!({ "imports": modules(site)? })));
    let worker = in_script(&text(site, super::WORKER)?.into());
    let solver = BASE64_STANDARD.encode(super::gzip(file(site, super::SOLVER)?)?);
    Ok(format!(
        r#"<!doctype html>
<html lang="en-GB">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<title>Ninefold</title>
<script type="application/json" id="puzzle">"NINEFOLD_PUZZLE"</script>
<link rel="icon" href="{icon}">
<style>{styles}</style>
<script type="importmap">{modules}</script>
<script type="application/json" id="worker">{worker}</script>
<script type="application/json" id="solver">"{solver}"</script>
<script type="module">import "{ENTRY}";</script>
</head>
<body><noscript>This puzzle needs JavaScript.</noscript></body>
</html>
"#
    ))
}

/// The studio's style sheets, with the files that they name inside them.
fn styles(site: &Files) -> Result<String> {
    let (link, address) = (Regex::new(r#"rel="stylesheet" href="(.+?)""#)?, Regex::new(r#"url\("?(\.[^")]+)"?\)"#)?);
    let mut styles = String::new();
    for found in link.captures_iter(text(site, "index.html")?) {
        let sheet = text(site, &found[1])?;
        let mut inlined = sheet.to_owned();
        for named in address.captures_iter(sheet) {
            let path = resolved(&found[1], &named[1]);
            inlined = inlined.replace(&named[0], &format!("url({})", data_address(&path, file(site, &path)?)));
        }
        styles += &inlined;
    }
    Ok(styles)
}

/// An import map of the modules that the entry point reaches. A `data:` module has no folder, so their imports of one
/// another go by the map's names.
fn modules(site: &Files) -> Result<Map<String, Value>> {
    let import = Regex::new(r#"(?m)^((?:import|export)\b[^;"]*)"(\.[^"]+)";"#)?;
    let (mut map, mut pending) = (Map::new(), vec![ENTRY.to_owned()]);
    while let Some(path) = pending.pop() {
        if !map.contains_key(&path) {
            let module = import.replace_all(text(site, &path)?, |found: &Captures| {
                let name = resolved(&path, &found[2]);
                pending.push(name.clone());
                format!("{}\"{name}\";", &found[1])
            });
            map.insert(path.clone(), data_address(&path, module.as_bytes()).into());
        }
    }
    Ok(map)
}

fn resolved(from: &str, relative: &str) -> String {
    let mut path: Vec<_> = from.split('/').collect();
    path.pop();
    for part in relative.split('/') {
        match part {
            "." => {}
            ".." => drop(path.pop()),
            name => path.push(name),
        }
    }
    path.join("/")
}

fn data_address(path: &str, content: &[u8]) -> String {
    let kind = match path.rsplit('.').next() {
        Some("js") => "text/javascript",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    format!("data:{kind};base64,{}", BASE64_STANDARD.encode(content))
}

/// JSON that cannot end the element around it.
fn in_script(value: &Value) -> String {
    value.to_string().replace('<', "\\u003c")
}

fn file<'a>(site: &'a Files, path: &str) -> Result<&'a [u8]> {
    site.get(path).map(Vec::as_slice).with_context(|| format!("the studio has no {path}"))
}

fn text<'a>(site: &'a Files, path: &str) -> Result<&'a str> {
    str::from_utf8(file(site, path)?).with_context(|| format!("{path} is not text"))
}
