//! Who takes a throw, and who leads the next.

use std::cmp::Ordering;

#[derive(Clone, Copy, Debug)]
pub(super) struct PlayingCard {
    /// An index into [`Ranking::names`]. A joker has none.
    pub face: Option<usize>,
    pub number: i64,
    pub points: i64,
}

/// Who beats whom. Every pair of different faces is decided one way.
#[derive(Debug)]
pub(super) struct Ranking {
    pub names: Vec<String>,
    /// A row for each winner, and in it a column for each loser.
    pub wins: Vec<bool>,
}

/// How a throw falls out: its outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Fall {
    Down,
    Up,
    FaceTie,
    JokerTie,
}

/// Which of the two deciding cards takes the throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Taker {
    First,
    Second,
    /// The cards cannot say, so their owners play a round by hand.
    HandRound,
}

impl Fall {
    pub const ALL: [Self; 4] = [Self::Down, Self::Up, Self::FaceTie, Self::JokerTie];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The seat that throws first next. Seats are numbered counter-clockwise, the way play goes.
    pub fn next_lead(self, lead: usize, players: usize) -> usize {
        match self {
            // An inversion: the seat before the winner leads, so that the winner throws second.
            Self::Up => (lead + players - 1) % players,
            _ if players == 2 => lead,
            _ => (lead + 1) % players,
        }
    }
}

impl Ranking {
    pub fn beats(&self, winner: usize, loser: usize) -> bool {
        self.wins[winner * self.names.len() + loser]
    }

    /// Judges the bottom card against the one laid on it. A third card decides nothing.
    pub fn judge(&self, first: PlayingCard, second: PlayingCard) -> (Fall, Taker) {
        match (first.face, second.face) {
            (None, None) => (Fall::JokerTie, Taker::HandRound),
            (None, Some(_)) => (Fall::Up, Taker::First),
            (Some(_), None) => (Fall::Down, Taker::Second),
            (Some(a), Some(b)) if a == b => match first.number.cmp(&second.number) {
                Ordering::Greater => (Fall::FaceTie, Taker::First),
                Ordering::Less => (Fall::FaceTie, Taker::Second),
                Ordering::Equal => (Fall::FaceTie, Taker::HandRound),
            },
            (Some(a), Some(b)) if self.beats(a, b) => (Fall::Up, Taker::First),
            (Some(_), Some(_)) => (Fall::Down, Taker::Second),
        }
    }
}
