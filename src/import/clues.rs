//! What a page shows of where its cards are, whether read from its drawing or from its pixels.

use super::area::{Area, Pair};

/// Nothing narrower is taken for a card, unless the caller says so.
pub(super) const LEAST_CARD: f64 = 15.0;

/// A thin straight line, which crosses `axis` at `at`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    pub axis: usize,
    pub at: f64,
    /// Its ends on the other axis.
    pub span: Pair,
    pub is_white: bool,
}

/// A run of text.
#[derive(Clone, Debug)]
pub(super) struct Words {
    pub at: Pair,
    /// How it lies, in clockwise quarter turns.
    pub turn: usize,
    pub text: String,
    pub letters: usize,
    pub is_shown: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Clues {
    pub strokes: Vec<Stroke>,
    /// The bounds of whatever is large enough to be a card.
    pub boxes: Vec<Area>,
    pub words: Vec<Words>,
    /// Where each picture shows, and its resolution.
    pub pictures: Vec<(Area, f64)>,
    /// The middle of each shape or run of text, straight lines aside.
    pub drawn: Vec<Pair>,
    pub trim_box: Option<Area>,
}

impl Clues {
    /// Whether the page is little but one picture, as a scan is.
    pub fn is_flat(&self, page: Pair) -> bool {
        let half = Area::page(page).surface() / 2.0;
        self.pictures.iter().any(|(area, _)| area.surface() > half)
    }
}
