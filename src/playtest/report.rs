//! What a referee hands back. The shapes are the same for every game.

use serde::Serialize;

/// The ruling on one table.
#[derive(Debug)]
pub(crate) struct Ruling {
    pub outcome: String,
    /// Why, a sentence or two a line.
    pub reasons: Vec<String>,
    /// The same for programs: an object whose keys depend on the game.
    pub facts: serde_json::Value,
}

/// How many of all the first tables have each outcome.
pub(crate) type Census = Vec<(String, u64)>;

/// One game, move by move.
#[derive(Debug)]
pub(crate) struct Story {
    pub models: Vec<String>,
    pub moves: Vec<Move>,
}

#[derive(Debug)]
pub(crate) struct Move {
    pub event: &'static str,
    pub words: String,
    /// An object whose keys depend on the event.
    pub facts: serde_json::Value,
}

/// What happened in many games.
#[derive(Debug, PartialEq)]
pub(crate) struct Summary {
    /// How the players played, in sentences.
    pub models: Vec<String>,
    pub length: GameLength,
    pub events: Vec<Frequency>,
    /// Empty where reflexes, not seats, decide who wins.
    pub seats: Vec<Seat>,
    pub figures: Vec<Figure>,
}

#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct GameLength {
    /// What the game calls one turn of the whole table.
    pub unit: &'static str,
    pub mean: Estimate,
    pub shortest: i64,
    pub longest: i64,
}

/// Something that happens at most once a turn.
#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct Frequency {
    #[serde(skip)]
    pub name: String,
    #[serde(skip)]
    pub label: String,
    pub count: i64,
    pub per_game: Estimate,
    pub per_turn: Estimate,
}

#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct Seat {
    /// Games won alone.
    pub wins: i64,
    pub share: Estimate,
    pub points: Estimate,
}

/// A fact about whole games.
#[derive(Debug, PartialEq)]
pub(crate) struct Figure {
    pub name: &'static str,
    pub label: &'static str,
    /// Whether this is a share of the games, not a mean.
    pub is_share: bool,
    pub estimate: Estimate,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub(crate) struct Estimate {
    pub value: f64,
    /// The 95% confidence interval, if there were enough games to give one.
    pub interval: Option<[f64; 2]>,
}

/// `a`, `a and b`, `a, b and c`.
pub(super) fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The last move of any game. `scored` says what the scores count.
pub(super) fn winners_move(scored: &str, scores: &[i64], won: &[bool]) -> Move {
    let winners: Vec<usize> = (1..=scores.len()).filter(|seat| won[seat - 1]).collect();
    let result = match winners[..] {
        [alone] => format!("Seat {alone} wins"),
        _ => format!("Seats {} share the win", listed(&winners)),
    };
    Move {
        event: "end",
        words: format!("{scored}: {}. {result}.", listed(scores)),
        facts: serde_json::json!({ "scores": scores, "winners": winners }),
    }
}
