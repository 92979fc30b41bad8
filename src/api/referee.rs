//! Playtesting: rulings, counts and simulated games for a deck that names its game.
//!
//! ```
//! use deckpress::{Deck, referee::Setup};
//!
//! let referee = Deck::open("rpsls")?.referee()?;
//! assert_eq!(referee.judge(&["rock-1", "paper-2"], None)?.outcome, "down");
//! let summary = referee.simulate(&Setup::default().players(3).seed(7), 100)?;
//! assert_eq!(summary.length.longest, 17);
//! # Ok::<(), deckpress::Error>(())
//! ```
//!
//! Each result serializes as the JSON that the `playtest` command prints.

use std::fmt;

use super::{Deck, Error};
use crate::base::diagnostic::{Diagnostic, option};
use crate::playtest;
pub use crate::playtest::report::{
    Census, Estimate, Frequency, GameLength, Move, Ruling, Seat, Statistic, Summary, Transcript,
};
pub use crate::playtest::setup::{Model, Setup};

impl Deck {
    /// The referee of the game that the deck names. It takes its cards from the deck.
    ///
    /// # Errors
    /// If the deck names no known game, or does not suit its referee.
    pub fn referee(&self) -> Result<Referee, Error> {
        Ok(Referee(playtest::referee(self.inner())?))
    }
}

/// Knows one game's rules, and one deck's cards.
pub struct Referee(Box<dyn playtest::Referee>);

impl Referee {
    /// What is amiss with the deck, but does not stop play.
    pub fn warnings(&self) -> &[Diagnostic] {
        self.0.warnings()
    }

    /// Rules on one table: the id of each player's card, bottom card first. In Glombers, `target` is
    /// the sum to make, if covered modifiers change it.
    ///
    /// # Errors
    /// If that table cannot occur.
    pub fn judge(&self, table: &[&str], target: Option<i64>) -> Result<Ruling, Error> {
        Ok(self.0.judge(table, target)?)
    }

    /// Counts the outcomes of every table that could open a game.
    ///
    /// # Errors
    /// If so many cannot play, or there are too many tables to count.
    pub fn census(&self, players: usize) -> Result<Census, Error> {
        Ok(self.0.census(players)?)
    }

    /// Plays the seed's first `games` games. The result is the same on any number of threads.
    ///
    /// # Errors
    /// If the setup does not suit the game, or there are no games or too many.
    pub fn simulate(&self, setup: &Setup, games: u64) -> Result<Summary, Error> {
        setup.check()?;
        if games == 0 {
            let hint = format!("give {} 1 or more", option("games"));
            return Err(Diagnostic::usage("there are no games to play")
                .hint(hint)
                .into());
        }
        Ok(self.0.simulate(setup, games)?)
    }

    /// Tells the seed's first game, move by move.
    ///
    /// # Errors
    /// If the setup does not suit the game, or the game would be too long to tell.
    pub fn narrate(&self, setup: &Setup) -> Result<Transcript, Error> {
        setup.check()?;
        Ok(self.0.narrate(setup)?)
    }
}

impl fmt::Debug for Referee {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Referee").finish_non_exhaustive()
    }
}
