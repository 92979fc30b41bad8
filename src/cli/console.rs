//! Where a command's words go, and how a command fails.

use std::fmt::Display;
use std::io::{self, IsTerminal, Stderr, Stdout, Write};

use annotate_snippets::Renderer;
use anstream::AutoStream;

use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, counted};

/// More than this would scroll the first, and likeliest, cause out of sight.
const MOST_SHOWN: usize = 40;

pub(super) enum Failure {
    /// A fault in the deck or its files: exit status 1.
    Deck(Vec<Diagnostic>),
    /// A wrong call: exit status 2.
    Usage(Diagnostic),
    /// Standard output cannot be written.
    Output(io::Error),
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        if diagnostic.kind() == Code::Usage {
            Self::Usage(diagnostic)
        } else {
            Self::Deck(vec![diagnostic])
        }
    }
}

impl From<Diagnostics> for Failure {
    fn from(diagnostics: Diagnostics) -> Self {
        match <[Diagnostic; 1]>::try_from(diagnostics.into_vec()) {
            Ok([only]) => only.into(),
            Err(all) => Self::Deck(all),
        }
    }
}

impl From<crate::api::Error> for Failure {
    fn from(error: crate::api::Error) -> Self {
        match error.diagnostics() {
            [only] => only.clone().into(),
            all => Self::Deck(all.to_vec()),
        }
    }
}

impl Failure {
    pub fn usage(cause: impl Into<String>, hint: impl Into<String>) -> Self {
        Self::Usage(Diagnostic::usage(cause).hint(hint))
    }
}

pub(super) type Outcome = Result<(), Failure>;

pub(super) struct Console {
    out: AutoStream<Stdout>,
    err: AutoStream<Stderr>,
    /// Whether a person is watching standard error.
    pub is_watched: bool,
}

impl Console {
    pub fn new(out: Stdout, err: Stderr) -> Self {
        Self {
            is_watched: err.is_terminal(),
            out: AutoStream::auto(out),
            err: AutoStream::auto(err),
        }
    }

    /// Writes a result, and a line end, to standard output.
    pub fn say(&mut self, result: impl Display) -> Outcome {
        match self
            .out
            .write_all(format!("{result}\n").as_bytes())
            .and_then(|()| self.out.flush())
        {
            // A reader that has seen enough, such as `head`, changes nothing about the verdict.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Output(error)),
            _ => Ok(()),
        }
    }

    pub fn json(&mut self, result: &serde_json::Value) -> Outcome {
        self.say(format_args!("{result:#}"))
    }

    /// Writes to standard error. If that fails, there is nowhere left to say so.
    pub fn remark(&mut self, words: impl Display) {
        _ = writeln!(self.err, "{words}");
    }

    pub fn report(&mut self, diagnostics: &[Diagnostic]) {
        let (errors, warnings): (Vec<_>, Vec<_>) = diagnostics.iter().partition(|d| d.is_error());
        for diagnostic in errors.iter().chain(&warnings).take(MOST_SHOWN) {
            self.remark(format_args!("{}\n", diagnostic.render(&Renderer::styled())));
        }
        if diagnostics.len() > MOST_SHOWN {
            let more = counted(diagnostics.len() - MOST_SHOWN, "more diagnostic");
            self.remark(format_args!(
                "{more} not shown; `deckpress check --json` lists them all"
            ));
        }
    }
}
