//! Lists the files under `embedded/` for inclusion: the gallery in the API, and the studio's pages in the program.
//!
//! Both crates use this script. The files are links to the repository's own, which `cargo package` takes along.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};
use std::{env, error::Error, fs, io};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=embedded");
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("embedded");
    let mut table = String::new();
    for path in files(&root).map_err(|cause| format!("{}: {cause}", root.display()))? {
        let relative = path.strip_prefix(&root)?.to_string_lossy().replace('\\', "/");
        writeln!(table, "({relative:?}, include_bytes!({path:?})),")?;
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("embedded.rs"), format!("&[\n{table}]"))?;
    Ok(())
}

/// In order, without hidden files and what serves only for development.
fn files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        match path.file_name().unwrap_or_default().to_string_lossy() {
            name if name.starts_with('.')
                || name.ends_with(".d.ts")
                || name == "node_modules"
                || name == "build.js" => {}
            _ if path.is_dir() => found.extend(files(&path)?),
            _ if path.is_file() => found.push(path),
            _ => {}
        }
    }
    found.sort();
    Ok(found)
}
