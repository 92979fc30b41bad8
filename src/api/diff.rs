//! What has changed since a build.

use std::path::PathBuf;

use super::{Deck, Diff, Error};
use crate::engine::{self, Progress};
use crate::options::Input;

impl Deck {
    /// Draws every card, and compares it with those of a PDF that deckpress built.
    ///
    /// # Errors
    /// If the PDF holds no list of cards, or a face cannot be drawn. Failed rules are no fault here.
    pub fn diff(&self, pdf: impl Into<PathBuf>, progress: Progress) -> Result<Diff, Error> {
        let (path, bytes) = (pdf.into(), None);
        Ok(engine::diff(&self.0, &Input { path, bytes }, progress)?)
    }

    /// As [`Deck::diff`], for a PDF in memory. Messages call it `name`.
    ///
    /// # Errors
    /// As [`Deck::diff`].
    pub fn diff_bytes(&self, name: &str, pdf: &[u8], progress: Progress) -> Result<Diff, Error> {
        let (path, bytes) = (name.into(), Some(pdf.into()));
        Ok(engine::diff(&self.0, &Input { path, bytes }, progress)?)
    }
}
