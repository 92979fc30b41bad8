//! What a rulebook says, before it has a shape.

use crate::base::diagnostic::Place;
use crate::base::presets::Side;
use crate::typeset::Align;

pub(super) enum Block {
    Heading(usize, Words),
    Paragraph(Words),
    Pictures(Vec<Picture>),
    /// The first item's number, if they have numbers, and the items.
    List(Option<u64>, Vec<Vec<Block>>),
    CallOut(Vec<Block>),
    Table(Table),
    Rule,
}

#[derive(Clone)]
pub(super) struct Words {
    pub pieces: Vec<Piece>,
    pub place: Place,
}

#[derive(Clone)]
pub(super) enum Piece {
    Text(String, Stress),
    /// A picture as high as the line.
    Icon(Picture),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Stress {
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_code: bool,
}

#[derive(Clone)]
pub(super) struct Picture {
    pub target: String,
    /// Markdown's title.
    pub width: String,
    pub caption: Words,
}

pub(super) struct Table {
    pub aligns: Vec<Align>,
    /// The head, then the body. Each cell is a list of blocks.
    pub rows: Vec<Vec<Vec<Block>>>,
}

impl Words {
    pub fn plain(text: String, place: Place) -> Self {
        let pieces = vec![Piece::Text(text, Stress::default())];
        Self { pieces, place }
    }

    pub fn text(&self) -> String {
        let texts = self.pieces.iter().map(|piece| match piece {
            Piece::Text(text, _) => text.as_str(),
            Piece::Icon(_) => "",
        });
        texts.collect()
    }

    pub fn is_blank(&self) -> bool {
        self.pieces.iter().all(Piece::is_blank)
    }
}

impl Piece {
    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Text(text, _) if text.trim_ascii().is_empty())
    }
}

impl Picture {
    /// The side and the id, if this is a picture of a card.
    pub fn card(&self) -> Option<(Side, &str)> {
        match self.target.split_once(':')? {
            ("card", id) => Some((Side::Front, id)),
            ("back", id) => Some((Side::Back, id)),
            _ => None,
        }
    }
}
