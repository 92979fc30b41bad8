//! Makes the parts of a game that are not cards.
//!
//! Takes a deck's faces and the paper. Gives the [`Page`]s of its rulebook and of its tuck box, in
//! reading order, and what is wrong with them.

mod colour;
pub(crate) mod rulebook;
pub(crate) mod tuck_box;

use crate::base::diagnostic::Diagnostic;
use crate::deck::Deck;
use crate::fonts::DEFAULT_FAMILY;
use crate::scene::Page;
use crate::typeset::{Align, Frame};

/// One part. If there is an error among the diagnostics, the pages are not fit to print.
#[derive(Default)]
pub(crate) struct Made {
    pub pages: Vec<Page>,
    pub diagnostics: Vec<Diagnostic>,
}

impl From<Diagnostic> for Made {
    fn from(fault: Diagnostic) -> Self {
        Self {
            pages: Vec::new(),
            diagnostics: vec![fault],
        }
    }
}

/// Room for any number of lines, `width` points wide.
fn column(width: f32, align: Align) -> Frame {
    Frame {
        width: Some(width),
        align,
        ..Frame::default()
    }
}

fn body_family(deck: &Deck) -> &str {
    let named = deck.rulebook.as_ref().and_then(|book| book.font.as_deref());
    named.unwrap_or(DEFAULT_FAMILY)
}

fn heading_family(deck: &Deck) -> &str {
    let book = deck.rulebook.as_ref();
    let named = book.and_then(|book| book.heading_font.as_deref());
    named.unwrap_or(body_family(deck))
}
