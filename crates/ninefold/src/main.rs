//! The `ninefold` program. Its code is in `ninefold-cli`.

/// Compiling a puzzle makes many small allocations, and is much of the time that an easy one takes.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    ninefold_cli::run()
}
