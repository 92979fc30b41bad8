//! Cards as images.

use super::{Deck, Error, ExportOptions};
use crate::base::diagnostic::Diagnostic;
use crate::engine::Progress;
use crate::engine::export::{Destination, export};

/// A file in memory.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct File {
    /// A path that is safe on every system, with `/` between its parts.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

impl File {
    pub(super) fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into(),
        }
    }
}

/// Finished images.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Export<F = File> {
    /// The files, or only their names if they have been saved.
    pub files: Vec<F>,
    /// How many cards they show. Each is there once.
    pub cards: usize,
    /// How many cards that makes, with copies counted.
    pub copies: usize,
    /// Advice on the deck.
    pub warnings: Vec<Diagnostic>,
}

impl Deck {
    /// Checks the deck, and makes images of its cards. Without a `url`, Tabletop Simulator's saved
    /// object gives only its images' names.
    ///
    /// # Errors
    /// As [`Deck::check`], or if the options cannot be met.
    pub fn export(&self, options: &ExportOptions, progress: Progress) -> Result<Export, Error> {
        let (asked, mut files) = (options.asked()?, Vec::new());
        let mut keep = |name: &str, bytes: &[u8]| {
            files.push(File::new(name, bytes));
            Ok(())
        };
        let to = Destination {
            sink: &mut keep,
            folder: None,
        };
        let (copies, cards, warnings) = export(&self.0, asked, to, progress)?;
        Ok(Export {
            files,
            cards,
            copies,
            warnings,
        })
    }
}
