//! What all the setting of one rulebook shares: its colours, its pictures and what is wrong with it.

use std::sync::Arc;

use percent_encoding::percent_decode_str;
use rustc_hash::{FxHashMap, FxHashSet};

use super::document::Illustration;
use crate::base::diagnostic::{Code, Diagnostic, Place};
use crate::base::presets::Side;
use crate::base::units::Rect;
use crate::deck::Rulebook;
use crate::files::{FilePath, Sought};
use crate::parts::colour::{self, BLACK, Rgb, SLATE, WHITE};
use crate::scene::{Face, Layer};
use crate::template::{Drawn, Faces};
use crate::typeset::Align;

/// How some words are set, and where in their column.
#[derive(Clone, Copy)]
pub(super) struct Voice {
    /// In points, as are `left` and `width`.
    pub size: f32,
    pub left: f32,
    pub width: f32,
    /// The height of a line, as a multiple of the size.
    pub leading: f32,
    pub colour: Rgb,
    pub align: Align,
    pub is_heading: bool,
    pub is_bold: bool,
    pub is_italic: bool,
}

impl Voice {
    pub fn body(size: f32, width: f32) -> Self {
        Self {
            size,
            left: 0.0,
            width,
            leading: 1.32,
            colour: BLACK,
            align: Align::Start,
            is_heading: false,
            is_bold: false,
            is_italic: false,
        }
    }

    pub fn within(mut self, left: f32, width: f32) -> Self {
        (self.left, self.width) = (left, width);
        self
    }

    pub fn inset(self, left: f32, right: f32) -> Self {
        self.within(self.left + left, (self.width - left - right).max(1.0))
    }
}

pub(super) struct Galley<'a> {
    pub faces: &'a Faces,
    pub book: &'a Rulebook,
    /// The deck's colour, dark enough to read.
    pub accent: Rgb,
    /// No picture is taller than this, in points.
    pub tallest_picture: f32,
    pictures: FxHashMap<String, Arc<Face>>,
    /// The pictures that are of cards.
    cards: Vec<Arc<Face>>,
    pub found: Vec<Diagnostic>,
    said: FxHashSet<String>,
    /// How many there have been.
    pub call_outs: usize,
    pub list_depth: usize,
}

impl<'a> Galley<'a> {
    pub fn new(faces: &'a Faces, book: &'a Rulebook, tallest_picture: f32) -> Self {
        Self {
            faces,
            book,
            accent: colour::legible(book.colour.unwrap_or(SLATE)),
            tallest_picture,
            pictures: FxHashMap::default(),
            cards: Vec::new(),
            found: Vec::new(),
            said: FxHashSet::default(),
            call_outs: 0,
            list_depth: 0,
        }
    }

    pub fn report(&mut self, diagnostic: Diagnostic, place: &Place) {
        self.found.push(diagnostic.at(place.clone()));
    }

    /// For a cause, such as a missing font, that each paragraph would repeat.
    pub fn report_once(&mut self, diagnostic: Diagnostic, place: &Place) {
        if self.said.insert(diagnostic.message()) {
            self.report(diagnostic, place);
        }
    }

    /// The deck's colour at this strength.
    pub fn tint(&self, strength: f32) -> Rgb {
        colour::mix(WHITE, self.book.colour.unwrap_or(SLATE), strength)
    }

    /// What a picture shows, at its own size.
    pub fn face(&mut self, picture: &Illustration) -> Option<Arc<Face>> {
        if let Some(face) = self.pictures.get(&picture.target) {
            return Some(face.clone());
        }
        let place = &picture.caption.place;
        let drawn = match picture.card() {
            Some((side, id)) => self.card(id, side),
            None => match self.file_of(picture) {
                Err(fault) if fault.kind() == Code::FileMissing => {
                    Ok(self.faces.stand_in(&picture.target, fault, place))
                }
                found => found.map(|path| self.faces.picture(&path, place)),
            },
        };
        let drawn = drawn.map_err(|fault| self.report(fault, place)).ok()?;
        // Advice on a card comes with the card, and advice on a file depends on its printed size.
        for fault in drawn.diagnostics.into_iter().filter(Diagnostic::is_error) {
            self.report(fault, place);
        }
        let face = drawn.face?;
        self.cards.extend(picture.card().map(|_| face.clone()));
        self.pictures.insert(picture.target.clone(), face.clone());
        Some(face)
    }

    pub fn file_of(&self, picture: &Illustration) -> Result<FilePath, Diagnostic> {
        let deck = &self.faces.deck;
        if let Some(path) = picture.icon().and_then(|name| deck.icons.get(name)) {
            return Ok(path.clone());
        }
        (deck.paths).fixed(
            &deck.files,
            self.book.text()?,
            &picture.target,
            Sought::Picture,
        )
    }

    /// Where a layer lies, if it is a picture of a card.
    pub fn card_area(&self, layer: &Layer) -> Option<Rect> {
        let Layer::Face(placed) = layer else {
            return None;
        };
        let is_card = self.cards.iter().any(|it| Arc::ptr_eq(it, &placed.face));
        is_card.then_some(placed.clip)
    }

    fn card(&self, id: &str, side: Side) -> Result<Drawn, Diagnostic> {
        let cards = &self.faces.deck.cards;
        let named = |id: &str| cards.iter().find(|card| &*card.id == id);
        let card = named(id).or_else(|| named(&percent_decode_str(id).decode_utf8_lossy()));
        let card = card.ok_or_else(|| {
            Diagnostic::error(Code::CardUnknown, format!("no card has the id `{id}`"))
                .suggest(id, cards.iter().map(|card| &*card.id))
        })?;
        self.faces.card(card, side).ok_or_else(|| {
            Diagnostic::error(Code::CardUnknown, format!("the card `{id}` has no back"))
                .hint(format!("show its front with `card:{id}`"))
        })
    }

    pub fn file(&self) -> Place {
        let deck = &self.faces.deck;
        Place::file(deck.files.name(self.book.text().unwrap_or(&deck.file)))
    }
}
