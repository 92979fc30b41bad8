//! What every game's referee can do.

use super::report::{Census, Ruling, Summary, Transcript};
use super::setup::Setup;
use crate::base::diagnostic::Diagnostic;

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
