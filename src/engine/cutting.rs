//! The size at which each card is put out: its own, or one that a service sells.

use crate::base::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::base::units::{Length, Rect, Size};
use crate::deck::{Card, Deck};
use crate::options::Asked;

/// A card is made as large as fits its cut, and is never stretched.
pub(super) struct Cuts {
    /// For each card of the deck.
    sizes: Vec<Size>,
    /// The bleed that faces need, in their own size, to fill their cuts and the bleed around those.
    pub face_bleed: Length,
}

impl Cuts {
    pub fn new(
        deck: &Deck,
        chosen: &[&Card],
        asked: &Asked,
        bleed: Length,
    ) -> Result<Self, Diagnostics> {
        let mut sizes: Vec<Size> = deck.cards.iter().map(|card| card.size).collect();
        let Some(service) = asked.service else {
            return Ok(Self {
                sizes,
                face_bleed: bleed,
            });
        };
        let (terms, mut face_bleed, mut faults) =
            (service.terms(), Length::ZERO, Diagnostics::default());
        for card in chosen {
            match service.cut(card.size, asked.service_size.as_deref()) {
                Ok(cut) => {
                    let shown = shown(card.size, cut, bleed);
                    face_bleed = face_bleed.max(-shown.left).max(-shown.top);
                    sizes[deck.index_of(card)] = cut;
                }
                Err(wrong_call) if wrong_call.kind() == Code::Usage => {
                    return Err(wrong_call.into());
                }
                Err(fault) => faults.push(fault.at(card.size_place.clone())),
            }
            if card.back.is_none() && terms.ink_limit.is_some() {
                let fault = Diagnostic::error(
                    Code::ServiceBack,
                    format!("{} needs a back for every card", terms.name),
                );
                let fault = fault.at(card.place.clone()).on_card(card.id.clone());
                faults.push(fault.hint("give it a `back`, even a blank one"));
            }
        }
        if faults.is_empty() {
            Ok(Self { sizes, face_bleed })
        } else {
            Err(faults)
        }
    }

    pub fn of(&self, deck: &Deck, card: &Card) -> Size {
        self.sizes[deck.index_of(card)]
    }
}

/// The part of a face that fills a cut and the bleed around it.
pub(super) fn shown(card: Size, cut: Size, bleed: Length) -> Rect {
    let (page, scale) = (cut.grown(bleed), card.scale_to_fit(cut));
    Rect::centred(
        Size::new(page.width / scale, page.height / scale),
        Rect::at_origin(card).centre(),
    )
}
