//! Referees: the only code that knows a game's rules.
//!
//! Takes a `Deck` that names its game. Gives a ruling on one table, a count of all first tables,
//! one game move by move, or a summary of many. The cards, and who beats whom, come from the deck.

mod glombers;
mod pack;
mod report;
mod rpsls;
mod tally;
#[cfg(test)]
mod testing;

pub(crate) use report::{Census, Estimate, Ruling, Story, Summary};

use crate::base::diagnostic::{Diagnostic, Diagnostics};
use crate::base::limits;
use crate::deck::Deck;

/// How a simulated player chooses a card from a hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Model {
    /// Any card
    #[default]
    Random,
    /// The card of lowest value
    Low,
    /// The card of highest value
    High,
}

/// How to play whole games. A referee refuses a choice that means nothing in its game.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Setup {
    pub players: usize,
    pub seed: u64,
    /// The points that win a match.
    pub target: Option<i64>,
    pub model: Option<Model>,
    /// The chance of a slip that the rules punish, in per cent.
    pub mistakes: Option<f64>,
}

impl Setup {
    fn mistakes_percent(&self) -> f64 {
        self.mistakes.unwrap_or(5.0)
    }
}

pub(crate) trait Referee {
    /// Rules on one table of card ids, bottom card first.
    fn judge(&self, table: &[&str], target: Option<i64>) -> Result<Ruling, Diagnostic>;

    /// Counts the outcomes of every table that could open a game.
    fn census(&self, players: usize) -> Result<Census, Diagnostic>;

    /// Plays the first `games` games of the seed's series: one at least.
    fn simulate(&self, setup: &Setup, games: u64) -> Result<Summary, Diagnostic>;

    /// Tells the first game of the seed's series.
    fn narrate(&self, setup: &Setup) -> Result<Story, Diagnostic>;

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

/// Refuses a simulation that would play too many cards.
fn afford_games(games: u64, cards_a_game: u64) -> Result<(), Diagnostic> {
    let most = limits::PLAYTEST_PLAYS / cards_a_game;
    if games <= most {
        return Ok(());
    }
    let cause = format!(
        "that would play more than {} cards, the limit for one run",
        limits::PLAYTEST_PLAYS
    );
    Err(Diagnostic::usage(cause).hint(match most {
        0 => "give a lower `--target`".into(),
        _ => format!("ask for `--games {most}` or fewer"),
    }))
}
