//! The studio as a static site.

mod page;
mod wasm;

use crate::program;
use anyhow::{Context, Result};
use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

/// What a browser needs of `studio/`.
const SERVED: [&str; 6] = ["index.html", "favicon.svg", "fonts", "src", "styles", "vendor"];
const SOLVER: &str = "ninefold.wasm";
const WORKER: &str = "worker.js";
const PAGE: &str = "page.html";

/// Contents by path, with `/` between folders.
type Files = BTreeMap<String, Vec<u8>>;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where to write it [default: target/site]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// A Rust installation that has the wasm32-unknown-unknown target [default: the one on PATH]
    #[arg(long, value_name = "DIR")]
    toolchain: Option<PathBuf>,
    /// The Cargo profile to build
    #[arg(long, value_name = "NAME", default_value = "dist")]
    profile: String,
}

pub fn default_folder() -> PathBuf {
    program::workspace().join("target/site")
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let wasm = wasm::build(arguments.toolchain.as_deref(), &arguments.profile)?;
    let mut site = Files::new();
    for path in SERVED {
        read(&program::workspace().join("studio"), path, &mut site)?;
    }
    site.insert("src/api/connect.js".into(), b"export { connect } from \"../wasm/connect.js\";\n".into());
    let worker = site.remove("src/wasm/worker.js").context("the studio has no worker")?;
    site.insert(WORKER.into(), [wasm.bindings.as_bytes(), &worker].join(&b'\n'));
    site.insert(SOLVER.into(), wasm.module);
    site.insert(PAGE.into(), page::build(&site)?.into());

    let out = arguments.out.clone().unwrap_or_else(default_folder);
    for (path, content) in &site {
        let path = out.join(path);
        let written =
            std::fs::create_dir_all(path.parent().unwrap_or(&out)).and_then(|()| std::fs::write(&path, content));
        written.with_context(|| format!("cannot write {}", path.display()))?;
    }
    report_sizes(&site)?;
    println!("\nWrote the site in {}. Any web host can serve it, from any folder.", out.display());
    Ok(())
}

fn read(studio: &Path, path: &str, site: &mut Files) -> Result<()> {
    let full = studio.join(path);
    if full.is_dir() {
        for entry in full.read_dir()? {
            read(studio, &format!("{path}/{}", entry?.file_name().display()), site)?;
        }
    } else if !path.ends_with(".d.ts") && path != "vendor/build.js" {
        site.insert(path.into(), std::fs::read(&full).with_context(|| format!("cannot read {}", full.display()))?);
    }
    Ok(())
}

fn report_sizes(site: &Files) -> Result<()> {
    let rest = site.iter().filter(|(path, _)| ![SOLVER, PAGE].contains(&path.as_str()));
    let rest: Vec<_> = rest.flat_map(|(_, content)| content).copied().collect();
    println!("| Part | kB | kB with gzip |\n|---|--:|--:|");
    for (part, content) in [("The solver", &site[SOLVER]), ("The studio", &rest), ("A playable page", &site[PAGE])] {
        println!("| {part} | {} | {} |", content.len() / 1000, gzip(content)?.len() / 1000);
    }
    Ok(())
}

fn gzip(content: &[u8]) -> Result<Vec<u8>> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
    encoder.write_all(content)?;
    Ok(encoder.finish()?)
}
