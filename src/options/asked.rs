//! What was asked for. Whatever is `None` comes from the deck's `[print]` table, or is the default.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Grid, Offset, PictureDpi, Places, Service};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::presets::{Flip, Format, Layout, Marks, Order, Part, Sides};
use crate::base::units::{Length, Size};

#[derive(Clone, Debug, Default)]
pub(crate) struct Asked {
    pub only: Option<String>,
    /// A decklist.
    pub list: Option<Input>,
    pub policy: Policy,
    pub sides: Option<Sides>,
    pub bleed: Option<Length>,
    pub service: Option<Service>,
    pub service_size: Option<String>,

    pub parts: Option<Vec<Part>>,
    /// How many sets of the cards.
    pub sets: Option<u32>,
    pub numbers_sets: bool,
    /// A PDF whose cards are on the table already.
    pub earlier: Option<Input>,
    pub cut_files: bool,
    pub paper: Option<Size>,
    pub margin: Option<Length>,
    pub gap: Option<Length>,
    pub layout: Option<Layout>,
    pub flip: Option<Flip>,
    pub offset: Option<Offset>,
    pub marks: Option<Marks>,
    pub registration_count: Option<u8>,
    pub registration_inset: Option<Length>,
    pub registration_arm: Option<Length>,
    pub registration_line: Option<Length>,
    pub grid: Option<Grid>,
    pub skipped: Option<Places>,
    pub corner_radius: Option<Length>,
    pub order: Option<Order>,
    pub picture_dpi: Option<PictureDpi>,
    pub jpeg_quality: Option<u8>,

    pub press: bool,
    pub icc: Option<Input>,
    pub ink_limit: Option<u16>,

    pub format: Option<Format>,
    pub dpi: Option<f64>,
    /// Where Tabletop Simulator will find the images.
    pub url: Option<String>,
}

/// How strictly to judge.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Policy {
    /// Failed rules, overflowing text, and missing pictures and fonts only warn.
    pub is_forced: bool,
    /// Warnings fail too.
    pub is_strict: bool,
}

/// A file that an option names, which is no part of the deck.
#[derive(Clone, Debug)]
pub(crate) struct Input {
    pub path: PathBuf,
    /// Its contents, if it lives only in memory.
    pub bytes: Option<Arc<[u8]>>,
}

impl Input {
    pub fn name(&self) -> String {
        self.path.display().to_string()
    }

    /// Its first `most` bytes. A failure has this code.
    pub fn read(&self, code: Code, most: u64) -> Result<Cow<'_, [u8]>, Diagnostic> {
        if let Some(bytes) = &self.bytes {
            return Ok(Cow::Borrowed(bytes));
        }
        let mut bytes = Vec::new();
        let read = File::open(&self.path).and_then(|file| file.take(most).read_to_end(&mut bytes));
        read.map(|_| bytes.into()).map_err(|error| {
            Diagnostic::error(code, format!("cannot read `{}`: {error}", self.name()))
                .hint("check its name and its permissions")
        })
    }
}
