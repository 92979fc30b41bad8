//! How whole games are to be played, and how many may be.

use crate::base::diagnostic::{Diagnostic, option};
use crate::base::limits;

/// How a simulated player chooses a card from a hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Model {
    /// Any card
    #[default]
    Random,
    /// The card of lowest value
    Low,
    /// The card of highest value
    High,
}

/// How to play whole games. A referee refuses a choice that means nothing in its game.
#[derive(Clone, Debug)]
#[must_use]
pub struct Setup {
    pub(super) players: usize,
    pub(super) seed: u64,
    pub(super) target: Option<i64>,
    pub(super) model: Option<Model>,
    pub(super) mistakes: Option<f64>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            players: 2,
            seed: 1,
            target: None,
            model: None,
            mistakes: None,
        }
    }
}

impl Setup {
    /// How many play. The default is 2.
    pub fn players(mut self, players: usize) -> Self {
        self.players = players;
        self
    }

    /// The same seed plays the same games. The default is 1.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Plays matches to this many points, in place of single deals.
    pub fn target(mut self, points: impl Into<Option<i64>>) -> Self {
        self.target = points.into();
        self
    }

    /// Which card a player plays, in a game with hands.
    pub fn model(mut self, model: impl Into<Option<Model>>) -> Self {
        self.model = model.into();
        self
    }

    /// The chance of a slip that the rules punish, from 0 to 100 per cent. The default is 5.
    pub fn mistakes(mut self, percent: impl Into<Option<f64>>) -> Self {
        self.mistakes = percent.into();
        self
    }

    pub(super) fn mistakes_percent(&self) -> f64 {
        self.mistakes.unwrap_or(5.0)
    }

    /// Refuses what no game could play.
    pub(crate) fn check(&self) -> Result<(), Diagnostic> {
        let percent = self.mistakes_percent();
        if (0.0..=100.0).contains(&percent) {
            return Ok(());
        }
        let cause = format!("{} cannot be {percent}", option("mistakes"));
        Err(Diagnostic::usage(cause).hint("give a percentage from 0 to 100"))
    }
}

/// Refuses a simulation that would play too many cards.
pub(super) fn afford_games(games: u64, cards_a_game: u64) -> Result<(), Diagnostic> {
    let limit = limits::PLAYTEST_GAME_PLAYS;
    if cards_a_game > limit {
        let cause = format!("that could play more than {limit} cards, the limit for one match");
        return Err(Diagnostic::usage(cause).hint(format!("give a lower {}", option("target"))));
    }
    let limit = limits::PLAYTEST_PLAYS;
    let most = limit / cards_a_game;
    if games <= most {
        return Ok(());
    }
    let cause = format!("that would play more than {limit} cards, the limit for one run");
    let fewer = option(&format!("games {most}"));
    Err(Diagnostic::usage(cause).hint(format!("ask for {fewer} or fewer")))
}
