//! The studio's API as WebAssembly. `studio/src/wasm/worker.js` is the other side.

use ninefold_api::Host;
use ninefold_core::{ErrorKind, Input, Options, Verdict};
use std::sync::Arc;
use std::time::Duration;
use wasm_bindgen::prelude::*;

/// Compiling a puzzle makes many small allocations, at which the default allocator is slow.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = emitLine)]
    fn emit_line(line: &str);
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

/// It has one thread and no files, and is ended rather than stopped.
struct Worker;

impl Host for Worker {
    fn emit(&self, event: &str) {
        emit_line(event);
    }
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
}

/// Posts a request's events, and gives the last line of its reply.
#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    ninefold_api::answer(request, Arc::new(Worker))
}

/// The verdict on a puzzle in any format, with nothing cached, for `cargo xtask bench-browser`.
///
/// # Errors
/// If the puzzle is miswritten.
#[wasm_bindgen]
pub fn verdict(text: &str, milliseconds: u32) -> Result<String, JsError> {
    let options = Options::new().threads(1).verdict_only().timeout(Duration::from_millis(milliseconds.into()));
    let verdict = match Input::from_text("puzzle", text).swap_remove(0)?.compile(&options) {
        Err(error) if error.kind() == ErrorKind::Stopped => Verdict::Unknown,
        puzzle => puzzle?.solve(&options)?.verdict(),
    };
    Ok(verdict.to_string())
}
