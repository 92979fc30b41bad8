//! Referees: the only code that knows a game's rules.
//!
//! Takes a `Deck` that names its game. Gives a ruling on one table, a count of all first tables,
//! one game move by move, or a summary of many. The cards, and who beats whom, come from the deck.

mod glombers;
mod pack;
pub(crate) mod report;
mod rpsls;
pub(crate) mod setup;
mod tally;
#[cfg(test)]
mod testing;

use crate::base::diagnostic::{Diagnostic, Diagnostics};
use crate::deck::Deck;
use report::{Census, Ruling, Summary, Transcript};
use setup::Setup;

/// What every game's referee can do.
pub(crate) trait Referee: Send + Sync {
    /// Rules on one table of card ids, bottom card first.
    fn judge(&self, table: &[&str], target: Option<i64>) -> Result<Ruling, Diagnostic>;

    /// Counts the outcomes of every table that could open a game.
    fn census(&self, players: usize) -> Result<Census, Diagnostic>;

    /// Plays the first `games` games of the seed's series: one at least.
    fn simulate(&self, setup: &Setup, games: u64) -> Result<Summary, Diagnostic>;

    /// Tells the first game of the seed's series.
    fn narrate(&self, setup: &Setup) -> Result<Transcript, Diagnostic>;

    /// What is amiss with the deck, but does not stop play.
    fn warnings(&self) -> &[Diagnostic] {
        &[]
    }
}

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
