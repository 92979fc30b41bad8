//! The `deckpress` command.

use std::io;
use std::process::{self, ExitCode};

/// Each compressed stream takes and frees one large aligned block. glibc's allocator seldom reuses
/// those, and a long PDF would take ten times the memory.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

fn main() -> ExitCode {
    // Without the handler an interrupt still leaves earlier output whole, only less tidily.
    _ = ctrlc::set_handler(|| {
        deckpress::cli::abandon_output();
        process::exit(INTERRUPTED);
    });
    deckpress::cli::run(std::env::args_os(), io::stdout(), io::stderr())
}
