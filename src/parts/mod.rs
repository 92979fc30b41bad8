//! Makes the parts of a game that are not cards.
//!
//! Takes a deck's faces and the paper. Gives the [`Page`]s of its rulebook and of its tuck box, in
//! reading order, and what is wrong with them.

mod colour;
pub(crate) mod rulebook;
pub(crate) mod tuck_box;

use usvg::Transform;

use crate::base::diagnostic::Diagnostic;
use crate::base::units::{Rect, Size};
use crate::deck::Deck;
use crate::fonts::DEFAULT_FAMILY;
use crate::scene::{Layer, Page};
use crate::template::from_svg;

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

fn body_family(deck: &Deck) -> &str {
    let named = deck.rulebook.as_ref().and_then(|book| book.font.as_deref());
    named.unwrap_or(DEFAULT_FAMILY)
}

fn heading_family(deck: &Deck) -> &str {
    let book = deck.rulebook.as_ref();
    let named = book.and_then(|book| book.heading_font.as_deref());
    named.unwrap_or(body_family(deck))
}

fn moved(layer: Layer, by: Transform) -> Layer {
    layer.moved(by)
}

/// SVG elements, measured in points, as a layer that is cut off at `size`.
fn shapes(elements: &str, size: Size) -> Option<Layer> {
    if elements.is_empty() {
        return None;
    }
    let (width, height) = (size.width.to_f32(), size.height.to_f32());
    let drawing = from_svg(&format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}">{elements}</svg>"#
    ))?;
    Some(Layer::Art {
        drawing,
        transform: Transform::identity(),
    })
}

/// Layers that are measured from the page's corner, and show only inside `clip`.
fn overlay(layers: impl IntoIterator<Item = Layer>, paper: Size, clip: Rect) -> Layer {
    Layer::clipped(layers.into_iter().collect(), paper, clip)
}
