//! Prints cards at a size that is not their own, for a service that sells only certain sizes.

use crate::base::units::{Length, Rect, Size};
use crate::deck::Card;
use crate::impose::Placement;
use crate::scene::Turn;

/// Each card is made as large as fits this size, and is never stretched.
#[derive(Clone, Copy)]
pub(crate) struct Scaling(pub Size);

impl Scaling {
    /// The size that is cut: on its side, for a card that is.
    pub fn cut(self, card: Size) -> Size {
        let is_wide = |size: Size| size.width > size.height;
        if is_wide(card) == is_wide(self.0) {
            self.0
        } else {
            self.0.turned()
        }
    }

    /// The bleed that faces need, in their own size, to fill the cut and `bleed` around it.
    pub(super) fn face_bleed(self, cards: &[&Card], bleed: Length) -> Length {
        let needed = |card: &&Card| {
            let (card, cut) = (card.size, self.cut(card.size));
            let (page, scale) = (cut.grown(bleed), scale(card, cut));
            (page.width / scale - card.width).max(page.height / scale - card.height) / 2.0
        };
        cards.iter().map(needed).fold(Length::ZERO, Length::max)
    }

    /// Narrows a placement's trim to the card's own shape, about the same centre.
    pub(super) fn centre(card: Size, placement: &mut Placement) {
        let card = if matches!(placement.turn, Turn::Left | Turn::Right) {
            card.turned()
        } else {
            card
        };
        let half = scale(card, placement.trim.size()) / 2.0;
        let (centre, across, down) = (
            placement.trim.centre(),
            card.width * half,
            card.height * half,
        );
        placement.trim = Rect {
            left: centre.x - across,
            top: centre.y - down,
            right: centre.x + across,
            bottom: centre.y + down,
        };
    }
}

fn scale(card: Size, cut: Size) -> f64 {
    (cut.width / card.width).min(cut.height / card.height)
}
