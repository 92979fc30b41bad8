//! Words in one style, such as a title, a caption or a page number.

use usvg::Transform;

use super::frame::{Frame, SetText};
use super::shape::Typesetter;
use super::story::{Story, Style};
use crate::fonts::{DEFAULT_FAMILY, FontRequest};
use crate::scene::{Ink, Layer, TextLayer};

/// Text shrinks no further than this, in points.
const LEAST_SIZE: f32 = 6.0;
/// No panel or footer has room for a longer name.
const MOST_CHARACTERS: usize = 200;

#[derive(Clone, Copy)]
pub(crate) struct Lettering<'a> {
    pub typesetter: &'a Typesetter,
    pub family: &'a str,
    pub is_bold: bool,
    /// In points.
    pub size: f32,
    pub ink: Ink,
}

pub(crate) struct Lettered {
    pub story: Story,
    pub block: SetText,
    ink: Ink,
}

impl<'a> Lettering<'a> {
    /// Black, in the built-in font.
    pub fn plain(typesetter: &'a Typesetter, size: f32) -> Self {
        Self {
            typesetter,
            family: DEFAULT_FAMILY,
            is_bold: false,
            size,
            ink: Ink::solid([0; 3]),
        }
    }

    /// All of the text at full size, whether it fits or not.
    pub fn set(&self, text: &str, frame: &Frame) -> Lettered {
        self.shrunk(text, frame, 1.0)
    }

    /// Text that is too large for its frame shrinks, and then is cut short with an ellipsis.
    pub fn fit(&self, text: &str, frame: &Frame) -> Lettered {
        let characters: Vec<char> = (text.chars())
            .map(|c| if c.is_control() { ' ' } else { c })
            .collect();
        let mut kept = characters.len().min(MOST_CHARACTERS);
        loop {
            let mut shown = String::from_iter(&characters[..kept]);
            if kept < characters.len() {
                shown = format!("{}…", shown.trim_end());
            }
            let lettered = self.shrunk(&shown, frame, LEAST_SIZE / self.size);
            if lettered.block.overflow.is_none() || kept == 0 {
                return lettered;
            }
            kept = kept * 7 / 8;
        }
    }

    fn shrunk(&self, text: &str, frame: &Frame, least_scale: f32) -> Lettered {
        let request = FontRequest {
            weight: if self.is_bold { 700 } else { 400 },
            ..FontRequest::default()
        };
        let font = self.typesetter.fonts.choose(self.family, &request);
        let story = Story::plain(text, Style::new(font, self.size));
        Lettered {
            block: self.typesetter.set(&story, frame, least_scale),
            story,
            ink: self.ink,
        }
    }
}

impl Lettered {
    /// `transform` leads from the frame to the face or page.
    pub fn layer(self, transform: Transform) -> Layer {
        let runs = self.block.runs.into_iter();
        Layer::Text(TextLayer {
            transform,
            text: self.story.text,
            runs: runs.map(|run| (run, self.ink)).collect(),
        })
    }

    /// The layer, with its frame's origin moved here.
    pub fn at(self, x: f32, y: f32) -> Layer {
        self.layer(Transform::from_translate(x, y))
    }
}
