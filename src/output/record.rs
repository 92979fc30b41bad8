//! The list of printed cards that a PDF carries, so that a later build can print only what changed.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::io::Read;
use std::path::Path;

use crate::base::cache::Key;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;

pub(super) const FILE_NAME: &str = "deckpress-cards.txt";
const HEADING: &str = "deckpress cards 1";

/// How many copies there are of each look that a card can have.
#[derive(Clone, Default)]
pub(crate) struct Record(BTreeMap<String, u32>);

impl Record {
    pub fn add(&mut self, look: Key, copies: u32) {
        *self.0.entry(look.short()).or_default() += copies;
    }

    /// Takes up to `wanted` copies of a look, and tells how many there were.
    pub fn take(&mut self, look: Key, wanted: u32) -> u32 {
        self.0.get_mut(&look.short()).map_or(0, |left| {
            let taken = wanted.min(*left);
            *left -= taken;
            taken
        })
    }

    /// Adds cards that were printed in another build.
    pub fn join(&mut self, other: &Self) {
        for (look, copies) in &other.0 {
            let own = self.0.entry(look.clone()).or_default();
            *own = own.saturating_add(*copies);
        }
    }

    pub(super) fn to_text(&self) -> String {
        self.0
            .iter()
            .fold(format!("{HEADING}\n"), |mut text, (look, copies)| {
                _ = writeln!(text, "{look} {copies}");
                text
            })
    }

    /// Reads the record in a PDF that deckpress built.
    pub fn read(pdf: &Path) -> Result<Self, Diagnostic> {
        let refuse = |why: String| {
            Diagnostic::error(
                Code::Reprint,
                format!("cannot tell which cards are in `{}`: {why}", pdf.display()),
            )
            .hint("give `--changed-since` a PDF that `deckpress build` wrote without `--press`")
        };
        let document = lopdf::Document::load(pdf).map_err(|error| refuse(error.to_string()))?;
        let attached = document
            .objects
            .values()
            .filter_map(|object| object.as_stream().ok());
        let mut attached = attached.filter(|stream| stream.dict.has_type(b"EmbeddedFile"));
        let record = attached.find_map(|stream| {
            let mut text = String::new();
            flate2::read::ZlibDecoder::new(&stream.content[..])
                .take(limits::TEXT_BYTES)
                .read_to_string(&mut text)
                .ok()?;
            Self::from_text(&text)
        });
        record.ok_or_else(|| refuse("it holds no list of cards".into()))
    }

    fn from_text(text: &str) -> Option<Self> {
        let entry = |line: &str| {
            line.split_once(' ')
                .and_then(|(look, copies)| Some((look.to_owned(), copies.parse().ok()?)))
        };
        text.strip_prefix(HEADING)?
            .lines()
            .skip(1)
            .map(entry)
            .collect::<Option<_>>()
            .map(Self)
    }
}
