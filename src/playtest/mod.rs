//! Referees: the only code that knows a game's rules.
//!
//! Takes a `Deck` that names its game. Gives a ruling on one table, a count of all first tables,
//! one game move by move, or a summary of many. The cards, and who beats whom, come from the deck.

mod glombers;
mod pack;
mod referee;
pub(crate) mod report;
mod rpsls;
pub(crate) mod setup;
mod tally;
#[cfg(test)]
mod testing;

pub(crate) use referee::Referee;

use crate::base::diagnostic::Diagnostics;
use crate::deck::Deck;

/// The referee of the deck's game, or every reason why the deck does not suit it.
pub(crate) fn referee(deck: &Deck) -> Result<Box<dyn Referee>, Diagnostics> {
    let Some(game) = &deck.game else {
        let fault = pack::unsuited(deck, "this deck names no game, so it has no referee")
            .note("`deckpress odds` works on any deck")
            .hint(r#"under `[deck]`, write `game = "rpsls"` or `game = "glombers"`"#);
        return Err(fault.into());
    };
    match game.value.as_str() {
        "rpsls" => Ok(Box::new(rpsls::Rpsls::read(deck)?)),
        "glombers" => Ok(Box::new(glombers::Glombers::read(deck)?)),
        other => {
            let fault = pack::fault(format!("there is no referee for the game `{other}`"))
                .at(game.place.clone())
                .suggest(other, ["rpsls", "glombers"]);
            Err(fault.into())
        }
    }
}
