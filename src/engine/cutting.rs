//! Cuts cards to the sizes that a service sells.

use super::open::Engine;
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::base::outline::Shape;
use crate::deck::{Card, Deck};
use crate::options::Asked;

/// The deck with its cards at the service's sizes, if a service is asked for. A card for which it
/// has none stays as it is, and [`check`] refuses it.
pub(crate) fn for_service(engine: &Engine, asked: &Asked) -> Option<Engine> {
    let (service, wanted) = (asked.service?, asked.service_size.as_deref());
    let mut deck = Deck::clone(&engine.deck);
    // A service cuts only its own cards.
    (deck.cards.iter_mut())
        .for_each(|card| (card.shape, card.is_tiled) = (Shape::Rectangle, false));
    deck.resize(|size| service.cut(size, wanted).unwrap_or(size));
    Some(Engine::new(deck, false))
}

/// Whether the service, if there is one, takes these cards.
pub(super) fn check(chosen: &[&Card], asked: &Asked) -> Result<(), Diagnostics> {
    let Some(service) = asked.service else {
        return Ok(());
    };
    let (terms, mut faults) = (service.terms(), Diagnostics::default());
    for card in chosen {
        match service.cut(card.size, asked.service_size.as_deref()) {
            Ok(_) => {}
            Err(wrong_call) if wrong_call.kind() == Code::Usage => return Err(wrong_call.into()),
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
    faults.is_empty().then_some(()).ok_or(faults)
}
