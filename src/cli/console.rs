//! Where a command's words go, and how a command fails.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Seek, Stderr, Stdout, Write};

use anstream::AutoStream;

use crate::api::wording::{counted, printable};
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

    /// Writes a result, and a line end, to standard output. It is all text, whatever a deck put in it.
    pub fn say(&mut self, result: impl Display) -> Outcome {
        self.say_exactly(printable(&result.to_string()))
    }

    /// As [`Self::say`], for the program's own colours and tabs.
    pub fn say_exactly(&mut self, result: impl Display) -> Outcome {
        let written = self.out.write_all(format!("{result}\n").as_bytes());
        finished(written.and_then(|()| self.out.flush()))
    }

    pub fn json(&mut self, result: &serde_json::Value) -> Outcome {
        self.json_text(&format!("{result:#}"))
    }

    /// JSON may hold some controls unescaped, and a terminal would obey them.
    pub fn json_text(&mut self, json: &str) -> Outcome {
        let mut escaped = String::with_capacity(json.len());
        for letter in json.chars() {
            match letter {
                '\u{7f}'..='\u{9f}' => escaped += &format!("\\u{:04x}", letter as u32),
                _ => escaped.push(letter),
            }
        }
        self.say_exactly(escaped)
    }

    /// Copies a whole file to standard output, byte for byte.
    pub fn pour(&mut self, mut file: File) -> Outcome {
        let mut out = self.out.as_inner().lock();
        let copied = file.rewind().and_then(|()| io::copy(&mut file, &mut out));
        finished(copied.and_then(|_| out.flush()))
    }

    pub fn is_terminal(&self) -> bool {
        self.out.as_inner().is_terminal()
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

fn finished(written: io::Result<()>) -> Outcome {
    match written {
        // A reader that has seen enough, such as `head`, changes nothing about the verdict.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(Failure::Output(error)),
        _ => Ok(()),
    }
}
