//! The library's public face. Everything here is a promise, so it is small, and it hides the stages.

mod card;
mod inspect;
mod options;
pub mod referee;
pub mod wording;

use std::fmt;
use std::path::Path;
use std::sync::Arc;

pub use card::{Card, FieldValue};
pub use inspect::{Composition, CrossTable, Distribution, Odds, ValueCount};
pub use options::{OpenOptions, PdfOptions};

use crate::base::diagnostic::{Diagnostic, Diagnostics};
use crate::job::{self, Policy};
use crate::{deck, files};

/// A deck that has been read. Its templates are read when it is checked or printed.
#[derive(Clone, Debug)]
pub struct Deck(Arc<deck::Deck>);

impl Deck {
    /// Opens a `.toml` file, a folder that holds `deck.toml`, or a built-in deck such as `rpsls`.
    ///
    /// # Errors
    /// Gives every fault found in the deck file and its spreadsheets.
    pub fn open(deck: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_with(deck, &OpenOptions::default())
    }

    /// As [`Deck::open`], in another language, with less ink or with a wider root.
    ///
    /// # Errors
    /// As [`Deck::open`].
    pub fn open_with(deck: impl AsRef<Path>, options: &OpenOptions) -> Result<Self, Error> {
        let located = files::locate(deck.as_ref(), options.0.root.as_deref())
            .map_err(|fault| Error::new(fault.into()))?;
        deck::load(located, &options.0)
            .map(|deck| Self(Arc::new(deck)))
            .map_err(Error::new)
    }

    /// The name that the deck gives itself.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub(crate) fn inner(&self) -> &Arc<deck::Deck> {
        &self.0
    }

    /// Proves the deck's rules and draws every face. Gives the warnings.
    ///
    /// # Errors
    /// Gives all that was found, if any of it is a fault.
    pub fn check(&self) -> Result<Vec<Diagnostic>, Error> {
        job::check(&self.0, Policy::default(), &|_, _| {})
            .into_warnings()
            .map_err(Error::new)
    }

    /// Checks the deck and lays it out on sheets. The same deck always gives the same bytes.
    ///
    /// # Errors
    /// As [`Deck::check`], or if the options cannot be met.
    pub fn pdf(&self, options: &PdfOptions) -> Result<Pdf, Error> {
        let print = options
            .to_print()
            .map_err(|fault| Error::new(fault.into()))?;
        let (bytes, printed) = job::pdf(&self.0, &print, &|_, _| {}).map_err(Error::new)?;
        Ok(Pdf {
            bytes,
            pages: printed.pages,
            warnings: printed.warnings,
        })
    }
}

/// Finished sheets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pdf {
    /// The file's contents.
    pub bytes: Vec<u8>,
    /// How many pages it has.
    pub pages: usize,
    /// Advice on the deck.
    pub warnings: Vec<Diagnostic>,
}

/// Why a deck could not be read or printed. `Display` shows each diagnostic with its source line.
#[derive(Clone, Debug)]
pub struct Error(Vec<Diagnostic>);

impl Error {
    fn new(found: Diagnostics) -> Self {
        Self(found.into_vec())
    }

    /// At least one error, and any warnings that were found along with it.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }
}

impl From<Diagnostics> for Error {
    fn from(found: Diagnostics) -> Self {
        Self::new(found)
    }
}

impl From<Diagnostic> for Error {
    fn from(fault: Diagnostic) -> Self {
        Self(vec![fault])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let shown: Vec<String> = self.0.iter().map(ToString::to_string).collect();
        out.write_str(&shown.join("\n\n"))
    }
}

impl std::error::Error for Error {}
