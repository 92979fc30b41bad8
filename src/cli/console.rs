//! Where a command's words go, and how a command fails.

use std::fmt::Display;
use std::io::{self, IsTerminal, Stderr, Stdout, Write};

use anstream::AutoStream;

use crate::api::wording::counted;
use crate::api::{Code, Diagnostic, Error};

/// More than this would scroll the first, and likeliest, cause out of sight.
const MOST_SHOWN: usize = 40;

pub(super) enum Failure {
    /// A wrong call has the exit status 2, and a fault in the deck or its files has 1.
    Error(Error),
    /// A fault that has been reported already.
    Reported,
    /// Standard output cannot be written.
    Output(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl Failure {
    pub fn usage(cause: impl Into<String>, hint: impl Into<String>) -> Self {
        Error::new(Code::Usage, cause, hint).into()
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
            self.remark(format_args!("{}\n", diagnostic.styled()));
        }
        if diagnostics.len() > MOST_SHOWN {
            let more = counted(diagnostics.len() - MOST_SHOWN, "more diagnostic");
            self.remark(format_args!(
                "{more} not shown; `deckpress check --json` lists them all"
            ));
        }
    }
}
