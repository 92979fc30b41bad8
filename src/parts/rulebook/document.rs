//! What a rulebook says, before it has a shape.

use crate::base::diagnostic::Place;
use crate::base::presets::Side;
use crate::typeset::Align;

pub(super) enum Passage {
    Heading(usize, Words),
    Paragraph(Words),
    Pictures(Vec<Illustration>),
    /// The first item's number, if they have numbers, and the items.
    List(Option<u64>, Vec<Vec<Passage>>),
    CallOut(Vec<Passage>),
    Table(BookTable),
    Rule,
}

#[derive(Clone)]
pub(super) struct Words {
    pub pieces: Vec<Inline>,
    pub place: Place,
}

#[derive(Clone)]
pub(super) enum Inline {
    Text(String, Stress),
    /// A picture as high as the line.
    Icon(Illustration),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Stress {
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_code: bool,
}

#[derive(Clone)]
pub(super) struct Illustration {
    pub target: String,
    /// Markdown's title.
    pub width: String,
    pub caption: Words,
}

pub(super) struct BookTable {
    pub aligns: Vec<Align>,
    /// The head, then the body. Each cell is a list of passages.
    pub rows: Vec<Vec<Vec<Passage>>>,
}

impl Words {
    pub fn plain(text: String, place: Place) -> Self {
        let pieces = vec![Inline::Text(text, Stress::default())];
        Self { pieces, place }
    }

    pub fn text(&self) -> String {
        let texts = self.pieces.iter().map(|piece| match piece {
            Inline::Text(text, _) => text.as_str(),
            Inline::Icon(_) => "",
        });
        texts.collect()
    }

    pub fn is_blank(&self) -> bool {
        self.pieces.iter().all(Inline::is_blank)
    }
}

impl Inline {
    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Text(text, _) if text.trim_ascii().is_empty())
    }
}

impl Illustration {
    /// The name, if this is one of the deck's icons.
    pub fn icon(&self) -> Option<&str> {
        self.target.strip_prefix(':')?.strip_suffix(':')
    }

    /// The side and the id, if this is a picture of a card.
    pub fn card(&self) -> Option<(Side, &str)> {
        match self.target.split_once(':')? {
            ("card", id) => Some((Side::Front, id)),
            ("back", id) => Some((Side::Back, id)),
            _ => None,
        }
    }
}
