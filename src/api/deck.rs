//! Opening a deck, and checking it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Error, UNWATCHED};
use crate::base::diagnostic::{Diagnostic, option};
use crate::base::presets;
use crate::deck::{self, LoadOptions};
use crate::engine::{self, Engine, Progress, Report};
use crate::files::{self, Located};
use crate::options::Policy;
use crate::pictures::Album;

/// How to read a deck.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct OpenOptions {
    load: LoadOptions,
    /// Why the size that was given is none.
    wrong_size: Option<String>,
    keeps_faces: bool,
}

impl OpenOptions {
    /// Takes the deck's words from `[text.CODE]`.
    pub fn lang(mut self, code: impl Into<String>) -> Self {
        self.load.lang = Some(code.into());
        self
    }

    /// Uses the deck's ink-saving art.
    pub fn low_ink(mut self, low_ink: bool) -> Self {
        self.load.low_ink = low_ink;
        self
    }

    /// Cuts every card to this size, such as `poker` or `63x88mm`. Its design is scaled to fit,
    /// unstretched, and bleed fills the rest. A wrong size is an error when the deck is opened.
    pub fn size(mut self, size: impl Into<String>) -> Self {
        let size = presets::card_size(&size.into());
        (self.load.size, self.wrong_size) = (size.clone().ok(), size.err());
        self
    }

    /// Changes one key, as a deck that extends this one would: `set("data.hue.rock", "#0a7d55")`.
    /// The value is text, or TOML for a key that holds something else. A path starts from the current
    /// folder, or for a deck in memory from the top. Of two values for one key, the later wins.
    pub fn set(mut self, key: impl Into<String>, value: impl Into<String>) -> Self {
        self.load.keys.push((key.into(), value.into()));
        self
    }

    /// Lets the deck read any file under this folder.
    pub fn root(mut self, folder: impl Into<PathBuf>) -> Self {
        self.load.root = Some(folder.into());
        self
    }

    /// Draws each face once, and keeps it for later calls, as an editor wants. The deck must then be
    /// opened again to see a change in a template. Decks that are opened with these same options, or
    /// with clones of them, also share the work on each picture whose file has not changed.
    pub fn keep_faces(mut self, keep: bool) -> Self {
        self.keeps_faces = keep;
        self.load.album = keep.then(|| Arc::new(Album::lasting()));
        self
    }
}

/// How to judge a deck.
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct CheckOptions(Policy);

impl CheckOptions {
    /// Fails on warnings too.
    pub fn strict(mut self, strict: bool) -> Self {
        self.0.is_strict = strict;
        self
    }
}

/// A deck that has been read. Its templates are read when it is checked or printed.
#[derive(Clone)]
pub struct Deck(pub(super) Arc<Engine>);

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
        let locate = match options.load.keys[..] {
            [] => files::locate,
            _ => files::locate_to_change,
        };
        Self::load(
            locate(deck.as_ref(), options.load.root.as_deref())?,
            options,
        )
    }

    /// Opens a deck that lives only in memory. Each file has a path with `/` between its parts, and
    /// `deck` is the path of the deck file or of its folder: empty for the top.
    ///
    /// # Errors
    /// As [`Deck::open`].
    pub fn from_files<P: Into<String>, B: Into<Vec<u8>>>(
        deck: &str,
        files: impl IntoIterator<Item = (P, B)>,
        options: &OpenOptions,
    ) -> Result<Self, Error> {
        let files = files
            .into_iter()
            .map(|(path, bytes)| (path.into(), bytes.into()));
        Self::load(files::in_memory(deck, files)?, options)
    }

    fn load(located: Located, options: &OpenOptions) -> Result<Self, Error> {
        if let Some(cause) = &options.wrong_size {
            let fault = Diagnostic::usage(cause).note(format!("in {}", option("size")));
            return Err(fault.into());
        }
        let files = Arc::clone(&located.files);
        let deck = deck::load(located, &options.load).map_err(|faults| {
            let mut error = Error::from(faults);
            error.inputs = files.touched();
            error
        })?;
        Ok(Self(Arc::new(Engine::new(deck, options.keeps_faces))))
    }

    pub(super) fn inner(&self) -> &deck::Deck {
        &self.0.deck
    }

    /// The name that the deck gives itself.
    pub fn name(&self) -> &str {
        &self.inner().name
    }

    /// What to name its output after: the deck file's name without `.toml`, or its folder's.
    pub fn file_stem(&self) -> &str {
        &self.inner().stem
    }

    /// The names of the files that it was imported from, which its output should not replace.
    pub fn imported_from(&self) -> &[String] {
        &self.inner().imported_from
    }

    /// The code of the language that it has been opened in.
    pub fn language(&self) -> &str {
        &self.inner().lang
    }

    /// Whether it has a `[low_ink]` table, for [`OpenOptions::low_ink`].
    pub fn has_low_ink(&self) -> bool {
        self.inner().has_low_ink
    }

    /// Whether it has a rulebook to print.
    pub fn has_rulebook(&self) -> bool {
        self.inner().rulebook.is_some()
    }

    /// The usual size of its cards in words, such as `63.5 × 88.9 mm`.
    pub fn size(&self) -> String {
        self.inner().size.to_string()
    }

    /// How far its art runs past the cut.
    pub fn bleed_mm(&self) -> f64 {
        self.inner().bleed.to_mm()
    }

    /// How far its text should keep inside the cut.
    pub fn safe_mm(&self) -> f64 {
        self.inner().safe.to_mm()
    }

    /// Every file and folder on disk that it has read or looked for so far. More come as it is drawn.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.inner().files.touched()
    }

    /// Proves the deck's rules and draws every face. Gives the warnings.
    ///
    /// # Errors
    /// Gives all that was found, if any of it is a fault.
    pub fn check(&self) -> Result<Vec<Diagnostic>, Error> {
        Ok(self
            .report(&CheckOptions::default(), UNWATCHED)
            .into_warnings()?)
    }

    /// As [`Deck::check`], and also tells what has been proved.
    pub fn report(&self, options: &CheckOptions, progress: Progress) -> Report {
        engine::check(&self.0, options.0, progress)
    }
}

impl fmt::Debug for Deck {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.inner().fmt(out)
    }
}
