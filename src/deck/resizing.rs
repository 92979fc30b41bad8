//! Gives cards another size than they were designed at.

use super::model::{Card, Deck};
use crate::base::outline::Shape;
use crate::base::presets::Side;
use crate::base::units::{Length, Size};
use crate::expr::Value;

/// Sizes whose sides are within this factor, as poker and 63 × 88 mm are, are those of one kind of card.
const ALIKE: f64 = 1.05;

impl Deck {
    /// Cuts the usual cards to `cut`, and scales pieces of other sizes as much as those. The usual
    /// size is the `stated` one if some card has it, and otherwise the nearest to `cut`.
    pub(super) fn resize_usual(&mut self, stated: Option<Size>, cut: Size) {
        let is_card = |card: &&Card| card.shape == Shape::Rectangle && !card.is_tiled;
        let sizes = || self.cards.iter().filter(is_card).map(|card| card.size);
        let usual = stated
            .filter(|stated| sizes().any(|size| unlikeness(size, *stated) < ALIKE))
            .or_else(|| sizes().min_by(|a, b| unlikeness(*a, cut).total_cmp(&unlikeness(*b, cut))))
            .unwrap_or(self.size);
        let scale = usual.scale_to_fit(cut.lying_as(usual));
        self.resize(|size| match unlikeness(size, usual) < ALIKE {
            true => cut.lying_as(size),
            // No side goes below the least that a size may have.
            false => size * scale.max(Length::mm(1.0) / size.width.min(size.height)),
        });
    }

    /// Cuts each card to what `cut` gives for its present size. Its design is scaled to fit.
    /// A circle or a hexagon keeps its shape, and a board in tiles its size.
    pub fn resize(&mut self, cut: impl Fn(Size) -> Size) {
        for card in self.cards.iter_mut().filter(|card| !card.is_tiled) {
            let (own, cut) = (card.size, cut(card.size));
            card.size = match card.shape {
                Shape::Rectangle => cut,
                _ => own * own.scale_to_fit(cut),
            };
        }
        self.size = cut(self.size);
        let turn = self.cards[0].turns[Side::Front as usize];
        let spare = spare(turn.size(self.design_size), turn.size(self.size));
        self.globals.set("spare", spare);
    }
}

/// The greatest factor between the sides of two sizes, whichever way they lie.
fn unlikeness(one: Size, other: Size) -> f64 {
    let other = other.lying_as(one);
    1.0 / one.scale_to_fit(other).min(other.scale_to_fit(one))
}

pub(super) fn none_spare() -> Value {
    Value::table([("x", Value::Int(0)), ("y", Value::Int(0))])
}

/// `deck.spare`: the millimetres of a design by which a cut passes each of its sides.
fn spare(design: Size, cut: Size) -> Value {
    let shown = cut * (1.0 / design.scale_to_fit(cut));
    let sides = [
        ("x", shown.width - design.width),
        ("y", shown.height - design.height),
    ];
    Value::table(sides.map(|(axis, more)| {
        let millimetres = (more.to_mm() / 2.0 * 1000.0).round() / 1000.0;
        (axis, Value::from_number(millimetres.abs()))
    }))
}
