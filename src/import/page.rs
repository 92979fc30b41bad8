//! What is known of one page.

use super::area::{Area, Cut, Pair, middles};
use super::likeness::Sketch;
use crate::base::presets::Side;

/// Square millimetres of ink.
pub(super) const MORE_THAN_A_CAPTION: f64 = 1_500.0;

/// What a page holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PageRole {
    /// Fronts, and their backs too if those are across a fold or beside them.
    Fronts,
    /// The backs of other pages' cards.
    Backs,
    /// No cards were found: rules, or a cover.
    Other,
    /// The caller left it out.
    LeftOut,
    /// It may hold cards, but their cuts are in doubt. Nothing is cut until that is settled.
    Unsure,
}

/// What a page's cuts were found from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum CutsFrom {
    /// Crop marks, crosses, or lines that run on into the margin.
    #[strum(to_string = "the crop marks")]
    Marks,
    /// Lines around the cards.
    #[strum(to_string = "the cut lines")]
    Lines,
    /// Pictures, shapes or patches of ink of one size.
    #[strum(to_string = "the cards' outlines")]
    Outlines,
    /// A block of cards that touch, divided evenly.
    #[strum(to_string = "the edges of the block")]
    Block,
    /// The page is one card.
    #[strum(to_string = "the size of the page")]
    Page,
    /// Another page's cuts, which fit this one too.
    #[strum(to_string = "the other pages")]
    OtherPages,
    /// The caller.
    #[strum(to_string = "the options")]
    Given,
}

/// One page of the files, and what was found on it. Measures are in millimetres.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct ImportPage {
    /// From 1, counting on through all the files.
    pub number: usize,
    /// The name of its file.
    pub file: String,
    /// As a reader shows it.
    pub width: f64,
    /// As a reader shows it.
    pub height: f64,
    /// What it holds.
    pub role: PageRole,
    /// Its cards, in reading order and without the empty places. On a page that is not cut, any best guess.
    pub cuts: Vec<Cut>,
    /// What those were found from.
    pub cuts_from: Option<CutsFrom>,
    /// How far clean art runs past every cut.
    pub bleed: f64,
    /// How far a scan is turned clockwise, in degrees. Cuts and pictures have that taken out.
    pub skew: f64,
    /// Why it is unsure.
    pub doubt: Option<String>,
    #[serde(skip)]
    pub(super) notes: Notes,
}

/// What later steps need of a page, so that it is not painted again.
#[derive(Clone, Debug, Default)]
pub(super) struct Notes {
    /// Which file, and which of its pages.
    pub origin: (usize, usize),
    /// One for each cut.
    pub cards: Vec<Look>,
    /// All places for cards, the empty ones too.
    pub places: Vec<Area>,
    /// What the words around the cards call the page.
    pub caption: Option<Side>,
    pub says_short_edge: bool,
    /// Whether the page is little but one picture.
    pub is_flat: bool,
    /// Whether its art runs to its edges.
    pub is_flooded: bool,
    /// Whether the cards' size is usual, or was marked or given.
    pub is_firm: bool,
    /// Square millimetres of ink that are on no card.
    pub left_over: f64,
}

#[derive(Clone, Debug)]
pub(super) struct Look {
    pub area: Area,
    pub sketch: Sketch,
    /// How many letters lie each way, by clockwise quarter turns.
    pub letters: [usize; 4],
    /// The resolution of its finest picture, or 0.
    pub dpi: f64,
    pub has_vector_art: bool,
}

impl ImportPage {
    /// How many columns and rows its places make.
    pub fn grid(&self) -> (usize, usize) {
        let count = |axis| middles(&self.notes.places, axis).len();
        (count(0), count(1))
    }

    /// How many of its places hold no card.
    pub fn empty_places(&self) -> usize {
        self.notes.places.len() - self.cuts.len()
    }

    pub(super) fn size(&self) -> Pair {
        [self.width, self.height]
    }

    pub(super) fn is_cut(&self) -> bool {
        matches!(self.role, PageRole::Fronts | PageRole::Backs)
    }

    pub(super) fn card_size(&self) -> Option<Pair> {
        self.notes.places.first().map(Area::size)
    }
}

/// `page 3` or `pages 1-4, 7`.
pub fn named(numbers: impl IntoIterator<Item = usize>) -> String {
    let numbers = Vec::from_iter(numbers);
    format!(
        "page{} {}",
        if numbers.len() == 1 { "" } else { "s" },
        ranges(&numbers)
    )
}

pub(super) fn ranges(numbers: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    Vec::from_iter(numbers.chunk_by(|a, b| a + 1 == *b).map(range)).join(",")
}
