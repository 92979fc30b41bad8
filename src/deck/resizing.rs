//! Gives cards another size than they were designed at.

use super::model::Deck;
use crate::base::outline::Shape;
use crate::base::presets::Side;
use crate::base::units::Size;
use crate::expr::Value;

impl Deck {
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
