//! Why something could not be done.

use std::fmt;
use std::path::PathBuf;

use crate::base::diagnostic::{Code, Diagnostic, Diagnostics};

/// Why a deck could not be read or printed. `Display` shows each diagnostic with its source line.
#[derive(Clone, Debug)]
pub struct Error {
    diagnostics: Vec<Diagnostic>,
    pub(super) inputs: Vec<PathBuf>,
}

impl Error {
    /// A fault of a program that uses the library, to be shown like the library's own.
    pub fn new(code: Code, cause: impl Into<String>, hint: impl Into<String>) -> Self {
        Diagnostic::error(code, cause).hint(hint).into()
    }

    /// At least one error, and any warnings that were found along with it.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Whether the call is at fault, and not the deck.
    pub fn is_usage(&self) -> bool {
        matches!(&self.diagnostics[..], [only] if only.kind() == Code::Usage)
    }

    /// If a deck was found but could not be opened, its [`Deck::inputs`](super::Deck::inputs) so far.
    pub fn inputs(&self) -> &[PathBuf] {
        &self.inputs
    }
}

impl From<Diagnostics> for Error {
    fn from(found: Diagnostics) -> Self {
        Self {
            diagnostics: found.into_vec(),
            inputs: Vec::new(),
        }
    }
}

impl From<Diagnostic> for Error {
    fn from(fault: Diagnostic) -> Self {
        Diagnostics::from(fault).into()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let shown: Vec<String> = self.diagnostics.iter().map(ToString::to_string).collect();
        out.write_str(&shown.join("\n\n"))
    }
}

impl std::error::Error for Error {}
