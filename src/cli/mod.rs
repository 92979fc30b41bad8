//! The command line, for the `deckpress` binary to call.
//!
//! Takes arguments. Gives calls to the stages above, and words for people. One file a command.

mod build;
mod calibrate;
mod check;
mod composition;
mod console;
mod destination;
mod diff;
mod export;
#[cfg(feature = "import")]
mod import;
mod judging;
mod list;
mod new;
mod new_extending;
mod new_from_material;
mod odds;
mod playtest;
mod press_args;
#[cfg(feature = "preview")]
mod preview;
mod progress;
mod sheet_args;
mod source;
mod text_table;

use std::ffi::OsString;
use std::io::{Stderr, Stdout};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

pub use crate::api::abandon_output;
use crate::api::wording::printable;
use console::{Console, Failure, Outcome};

const FIRST_STEP: &str = "Print a game now:  deckpress build rpsls   or   deckpress build glombers";
const PROFILE_TERMS: &str = if cfg!(feature = "press") {
    "\n\nThis program holds Adobe's Coated FOGRA39 colour profile. Use it, or pass it on, only if you \
     agree to Adobe's terms in LICENSE-FOGRA39."
} else {
    ""
};

/// Turns a card deck, described in TOML and drawn in SVG, into print-and-play PDF sheets
#[derive(Parser)]
#[command(name = "deckpress", version, max_term_width = 100)]
#[command(after_help = format!("{FIRST_STEP}{PROFILE_TERMS}"))]
enum Command {
    /// Check a deck, then write its sheets as a PDF
    Build(Box<build::Args>),
    /// Verify that a deck is complete and will print well
    Check(check::Args),
    /// Write the cards as images
    Export(export::Args),
    /// Cut a print-and-play PDF, or pictures of sheets, into a deck
    #[cfg(feature = "import")]
    Import(Box<import::Args>),
    /// Write a test sheet that finds your printer's flip edge, scaling and offset
    Calibrate(calibrate::Args),
    /// Show the cards and their fields
    List(list::Args),
    /// Name the cards that were added, changed and removed since a build
    Diff(diff::Args),
    /// Show the exact chances of drawing matching cards
    Odds(odds::Args),
    /// Start a deck to edit: from a spreadsheet, photographs, a built-in deck or nothing
    New(new::Args),
    /// Show a deck in the browser, and redraw it whenever a file is saved
    #[cfg(feature = "preview")]
    Preview(Box<preview::Args>),
    /// Referee a table, count every first table, or simulate whole games
    Playtest(playtest::Args),
    /// Print a JSON Schema of the deck file, for your editor
    Schema,
    /// Print a script that completes deckpress commands in your shell
    Completions { shell: clap_complete::Shell },
}

/// Runs one command. `arguments` starts with the program's name.
pub fn run(arguments: impl IntoIterator<Item = OsString>, out: Stdout, err: Stderr) -> ExitCode {
    let mut console = Console::new(out, err);
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    let outcome = match Command::try_parse_from(&arguments) {
        Ok(command) => command.run(&mut console),
        Err(wrong) if wrong.use_stderr() => {
            // The message quotes arguments, whose escapes cannot be told from its own colours.
            let has_controls = |it: &OsString| it.to_string_lossy().contains(char::is_control);
            let words = if arguments.iter().any(has_controls) {
                printable(&wrong.render().to_string())
            } else {
                wrong.render().ansi().to_string()
            };
            console.remark(words.trim_end());
            return ExitCode::from(2);
        }
        Err(help) => console.say_exactly(help.render().ansi().to_string().trim_end()),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::Error(error)) => {
            console.report(error.diagnostics());
            ExitCode::from(if error.is_usage() { 2 } else { 1 })
        }
        Err(Failure::Output(error)) => {
            console.remark(format_args!(
                "error: cannot write to standard output: {error}"
            ));
            ExitCode::FAILURE
        }
    }
}

impl Command {
    fn run(self, console: &mut Console) -> Outcome {
        if matches!(
            self,
            Self::Build(_) | Self::Check(_) | Self::Diff(_) | Self::Export(_)
        ) {
            // With this thread in the pool, there are no more busy threads than cores. It must then be
            // the only one that starts work: on one core, no other could be served while it waits.
            _ = rayon::ThreadPoolBuilder::new()
                .use_current_thread()
                .build_global();
        }
        match self {
            Self::Build(args) => build::run(*args, console),
            Self::Check(args) => check::run(args, console),
            Self::Export(args) => export::run(args, console),
            #[cfg(feature = "import")]
            Self::Import(args) => import::run(*args, console),
            Self::Calibrate(args) => calibrate::run(args, console),
            Self::List(args) => list::run(args, console),
            Self::Diff(args) => diff::run(args, console),
            Self::New(args) => new::run(args, console),
            #[cfg(feature = "preview")]
            Self::Preview(args) => preview::run(*args, console),
            Self::Playtest(args) => playtest::run(args, console),
            Self::Odds(args) => odds::run(args, console),
            Self::Schema => console.say(crate::api::schema()),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "deckpress", &mut script);
                console.say_exactly(String::from_utf8_lossy(&script).trim_end())
            }
        }
    }
}
