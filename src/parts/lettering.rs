//! Words in one style, such as a title or a page number.

use usvg::Transform;

use super::colour::Rgb;
use crate::base::diagnostic::Diagnostic;
use crate::deck::Deck;
use crate::fonts::{DEFAULT_FAMILY, FontRequest};
use crate::scene::{Ink, Layer, TextLayer};
use crate::template::font_remarks;
use crate::typeset::{Frame, Story, Style, Typesetter};

/// Text shrinks no further than this, in points.
const LEAST_SIZE: f32 = 6.0;
/// No panel or footer has room for a longer name.
const MOST_CHARACTERS: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct Lettering<'a> {
    pub typesetter: &'a Typesetter,
    pub family: &'a str,
    pub is_bold: bool,
    /// In points.
    pub size: f32,
    pub colour: Rgb,
}

pub(super) struct Lettered {
    pub layer: Layer,
    pub width: f32,
    pub height: f32,
    pub remarks: Vec<Diagnostic>,
}

pub(super) fn body_family(deck: &Deck) -> &str {
    let named = deck.rulebook.as_ref().and_then(|book| book.font.as_deref());
    named.unwrap_or(DEFAULT_FAMILY)
}

pub(super) fn heading_family(deck: &Deck) -> &str {
    let book = deck.rulebook.as_ref();
    let named = book.and_then(|book| book.heading_font.as_deref());
    named.unwrap_or(body_family(deck))
}

impl Lettering<'_> {
    /// Text that is too large for its frame shrinks, and then is cut short with an ellipsis.
    pub fn set(&self, text: &str, frame: &Frame) -> Lettered {
        let request = FontRequest {
            weight: if self.is_bold { 700 } else { 400 },
            ..FontRequest::default()
        };
        let font = self.typesetter.fonts.choose(self.family, &request);
        let characters: Vec<char> = (text.chars())
            .map(|c| if c.is_control() { ' ' } else { c })
            .collect();
        let mut kept = characters.len().min(MOST_CHARACTERS);
        loop {
            let mut shown = String::from_iter(&characters[..kept]);
            if kept < characters.len() {
                shown = format!("{}…", shown.trim_end());
            }
            let story = Story::plain(&shown, Style::new(font.clone(), self.size));
            let block = self.typesetter.set(&story, frame, LEAST_SIZE / self.size);
            if block.overflow.is_some() && kept > 0 {
                kept = kept * 7 / 8;
                continue;
            }
            let ink = Ink::solid(self.colour);
            return Lettered {
                remarks: font_remarks(&story, &block),
                width: block.width,
                height: block.height,
                layer: Layer::Text(TextLayer {
                    transform: Transform::identity(),
                    text: story.text,
                    runs: block.runs.into_iter().map(|run| (run, ink)).collect(),
                }),
            };
        }
    }
}

impl Lettered {
    /// The layer, with its frame's origin moved here.
    pub fn at(self, x: f32, y: f32) -> Layer {
        moved(self.layer, Transform::from_translate(x, y))
    }
}

pub(super) fn moved(mut layer: Layer, by: Transform) -> Layer {
    let (Layer::Art { transform, .. } | Layer::Text(TextLayer { transform, .. })) = &mut layer;
    *transform = transform.post_concat(by);
    layer
}
