//! The library as WebAssembly, with the script that binds it.

use crate::program;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
const NO_TARGET: &str = "run `rustup target add wasm32-unknown-unknown`, or name a Rust that has it with --toolchain";

pub struct Wasm {
    pub module: Vec<u8>,
    /// A classic script that defines `wasm_bindgen`.
    pub bindings: String,
}

/// `toolchain` is a folder whose `bin` holds cargo and rustc.
pub fn build(toolchain: Option<&Path>, profile: &str) -> Result<Wasm> {
    let tool = |name: &str| toolchain.map_or(PathBuf::from(name), |folder| folder.join("bin").join(name));
    let libraries =
        program::succeed(Command::new(tool("rustc")).args(["--print", "target-libdir", "--target", TARGET]))?;
    let has_target = Path::new(libraries.output.trim()).is_dir();
    ensure!(has_target, "this Rust cannot build WebAssembly: {NO_TARGET}");

    let mut cargo = Command::new(tool("cargo"));
    // A folder of its own, or two versions of Rust would keep rebuilding each other's build scripts.
    cargo.env("CARGO_TARGET_DIR", program::workspace().join("target/web")).env("CARGO_BUILD_TARGET", TARGET);
    let messages = program::cargo_build(cargo.arg("--locked").env("RUSTC", tool("rustc")), "ninefold-web", profile)?;
    let mut files = messages.iter().filter_map(|message| message["filenames"][0].as_str());
    let built = files.rfind(|file| file.ends_with(".wasm")).context("cargo built no WebAssembly")?;

    let mut bindgen = Bindgen::new();
    bindgen.input_path(built).no_modules(true)?.omit_default_module_path(true);
    let mut bound = bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    Ok(Wasm { bindings: bound.js().to_owned(), module: bound.wasm_mut().emit_wasm() })
}
