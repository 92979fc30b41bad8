//! The `deckpress` command.

use std::io;
use std::process::ExitCode;

fn main() -> ExitCode {
    deckpress::cli::run(std::env::args_os(), io::stdout(), io::stderr())
}
