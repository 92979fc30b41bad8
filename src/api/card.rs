//! A deck's cards, their fields, and ways to choose among them.

use std::fmt;

use rayon::prelude::*;
use serde::{Serialize, Serializer};

use super::{Deck, Error};
use crate::base::folding::unmarked;
use crate::base::outline::Shape;
use crate::base::presets::Side;
use crate::base::units::{Length, Rect};
use crate::deck;
use crate::expr::{Expression, Value, Work};
use crate::scene::{Layer, Segment, path_data};

impl Deck {
    /// The different cards, in order. Each may have several copies.
    pub fn cards(&self) -> impl ExactSizeIterator<Item = Card<'_>> {
        self.inner().cards.iter().map(|card| self.wrap(card))
    }

    /// The card with this id.
    pub fn card(&self, id: &str) -> Option<Card<'_>> {
        self.cards().find(|card| card.id() == id)
    }

    /// How many cards the deck holds, copies counted.
    pub fn copies(&self) -> usize {
        self.inner().copies()
    }

    /// Every field that some card has, in the order first seen.
    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        self.inner().field_names()
    }

    /// The cards of which an expression, such as `cost > 3`, is true.
    ///
    /// # Errors
    /// If the expression cannot be worked out, or is true of no card.
    pub fn select(&self, expression: &str) -> Result<Vec<Card<'_>>, Error> {
        let cards = self.inner().select(Some(expression))?;
        Ok(cards.into_iter().map(|card| self.wrap(card)).collect())
    }

    /// What a search box finds, which may be nothing.
    ///
    /// A filter with `=`, `<` or `>` in it is an expression. Any other is words that a card must
    /// all hold, whatever their case and accents: in its id, in its fields, or printed on it. Words
    /// on a back that every card has do not count. To search often, open the deck with
    /// [`keep_faces`](super::OpenOptions::keep_faces).
    ///
    /// # Errors
    /// If the filter is an expression that cannot be worked out.
    pub fn search(&self, filter: &str) -> Result<Vec<Card<'_>>, Error> {
        let deck = self.inner();
        let mut cards = Vec::from_iter(&deck.cards);
        if filter.contains(['=', '<', '>']) {
            cards = deck.matching(&Expression::parse(filter)?, &cards, &mut Work::for_deck())?;
        } else if !filter.trim().is_empty() {
            let words: Vec<String> = filter.split_whitespace().map(unmarked).collect();
            let mut printed = self.printed_words().into_iter();
            cards.retain(|card| {
                let fields = card.fields.iter().filter_map(|(_, value)| value.printed());
                let text = fields.fold(card.id.to_string(), |all, text| all + "\n" + &text);
                let text = unmarked(&(text + "\n" + &printed.next().unwrap_or_default()));
                words.iter().all(|word| text.contains(word))
            });
        }
        Ok(cards.into_iter().map(|card| self.wrap(card)).collect())
    }

    /// Those of each card. A side that cannot be drawn has none.
    fn printed_words(&self) -> Vec<String> {
        let deck = self.inner();
        let studio = self.0.studio(deck.bleed);
        let read = |card: &deck::Card| {
            Side::BOTH.map(|side| {
                let mut words = String::new();
                if let Some(face) = studio.draw(card, side).and_then(|drawn| drawn.face) {
                    Layer::words(&face.layers, &mut words);
                }
                words
            })
        };
        let sides: Vec<[String; 2]> = deck.cards.par_iter().map(read).collect();
        let share_back = sides.len() > 1 && sides.iter().all(|[_, back]| *back == sides[0][1]);
        let join = |[front, back]: [String; 2]| if share_back { front } else { front + &back };
        sides.into_iter().map(join).collect()
    }

    fn wrap<'a>(&'a self, card: &'a deck::Card) -> Card<'a> {
        Card {
            deck: self.inner(),
            card,
        }
    }
}

/// One card of a [`Deck`].
#[derive(Clone, Copy)]
pub struct Card<'a> {
    deck: &'a deck::Deck,
    pub(super) card: &'a deck::Card,
}

impl<'a> Card<'a> {
    /// No other card of the deck has this id.
    pub fn id(self) -> &'a str {
        &self.card.id
    }

    /// How many copies the deck holds.
    pub fn count(self) -> u32 {
        self.card.count
    }

    /// A field as a template would print it, if the card has that field.
    pub fn field(self, name: &str) -> Option<String> {
        self.card.fields.get(name).map(ToString::to_string)
    }

    /// A field's value, if the card has that field.
    pub fn value(self, name: &str) -> Option<FieldValue> {
        self.card.fields.get(name).cloned().map(FieldValue)
    }

    /// The names and values of the card's fields, in their written order.
    pub fn fields(self) -> impl Iterator<Item = (&'a str, FieldValue)> {
        (self.card.fields.iter()).map(|(name, value)| (name, FieldValue(value.clone())))
    }

    /// The width once it is trimmed, in millimetres.
    pub fn width_mm(self) -> f64 {
        self.card.size.width.to_mm()
    }

    /// The height once it is trimmed, in millimetres.
    pub fn height_mm(self) -> f64 {
        self.card.size.height.to_mm()
    }

    /// The shape to which it is cut.
    pub fn shape(self) -> Shape {
        self.card.shape
    }

    /// Whether it is a board, which is printed in pieces if it is larger than the paper.
    pub fn is_tiled(self) -> bool {
        self.card.is_tiled
    }

    /// SVG path data for the line that runs so far inside the cut, in millimetres from the top
    /// left of the trim.
    pub fn outline(self, inset_mm: f64) -> String {
        let centre = Rect::at_origin(self.card.size).centre();
        let line = self.card.outline().around(centre, Length::mm(-inset_mm));
        let per_point = Length::pt(1.0).to_mm() as f32;
        let path = Segment::path(&Segment::around(&line))
            .and_then(|path| path.transform(usvg::Transform::from_scale(per_point, per_point)));
        path.as_ref().map(path_data).unwrap_or_default()
    }

    /// Whether anything is printed on the back.
    pub fn has_back(self) -> bool {
        self.card.back.is_some()
    }

    /// Where the card is written, as in `deck.toml:12` or `cards.csv, row 3`.
    pub fn place(self) -> String {
        self.card.place.to_string()
    }

    /// The front's template or picture, by the name that messages give it.
    pub fn front_file(self) -> String {
        self.deck.files.name(&self.card.front).to_string()
    }

    /// As [`Card::front_file`], for the back.
    pub fn back_file(self) -> Option<String> {
        Some(self.deck.files.name(self.card.back.as_ref()?).to_string())
    }
}

impl fmt::Debug for Card<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.card.fmt(out)
    }
}

/// What a field holds: text, a number, a boolean, a list or a table.
///
/// `Display` gives it as a template prints it, and a list or table as JSON. `Serialize` gives what
/// it means: a cell that reads `007` prints so, and is the number 7.
#[derive(Clone, Debug)]
pub struct FieldValue(pub(super) Value);

impl FieldValue {
    /// The number, if it is one.
    pub fn as_number(&self) -> Option<f64> {
        self.0.as_number()
    }

    /// Whether it is empty, or only white space.
    pub fn is_blank(&self) -> bool {
        self.0.is_blank()
    }
}

impl fmt::Display for FieldValue {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl Serialize for FieldValue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.to_json().serialize(serializer)
    }
}
