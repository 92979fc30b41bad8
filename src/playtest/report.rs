//! What a referee hands back. The shapes are the same for every game.

use serde::{Serialize, Serializer};

use crate::base::diagnostic::listed;

/// The ruling on one table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Ruling {
    /// The outcome's name, such as `down` or `eyes`.
    pub outcome: String,
    /// How many play.
    pub players: usize,
    /// The cards' ids, bottom card first.
    pub table: Vec<String>,
    /// Why, a sentence or two at a time.
    #[serde(rename = "explanation", serialize_with = "as_paragraph")]
    pub reasons: Vec<String>,
    /// The same for programs: an object whose keys depend on the game.
    #[serde(flatten)]
    pub facts: serde_json::Value,
}

/// The outcomes of all the tables that could open a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Census {
    /// How many play.
    pub players: usize,
    /// How many tables there are.
    pub tables: u64,
    /// Each outcome's name, and how many tables have it.
    #[serde(serialize_with = "outcomes_by_name")]
    pub outcomes: Vec<(String, u64)>,
}

impl Census {
    pub(super) fn new(players: usize, outcomes: Vec<(String, u64)>) -> Self {
        let tables = outcomes.iter().map(|(_, count)| count).sum();
        Self {
            players,
            tables,
            outcomes,
        }
    }
}

/// One game, move by move.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Transcript {
    /// How many played.
    pub players: usize,
    /// The seed whose first game this is.
    pub seed: u64,
    /// The points that win, if it is a match.
    pub target: Option<i64>,
    /// How the players played, in sentences.
    pub models: Vec<String>,
    /// What happened, in order.
    pub moves: Vec<Move>,
}

/// One step of a [`Transcript`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Move {
    /// Its kind, such as `deal` or `end`.
    pub event: &'static str,
    /// What happened, for people. The wording may change between releases.
    #[serde(skip)]
    pub words: String,
    /// The same for programs: an object whose keys depend on the event.
    #[serde(flatten)]
    pub facts: serde_json::Value,
}

impl Move {
    pub(super) fn new(event: &'static str, words: String, facts: serde_json::Value) -> Self {
        Self {
            event,
            words,
            facts,
        }
    }
}

/// What happened in many games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// How many played.
    pub players: usize,
    /// How many games they played.
    pub games: u64,
    /// The seed that chose the games.
    pub seed: u64,
    /// The points that win, if they are matches.
    pub target: Option<i64>,
    /// How the players played, in sentences.
    pub models: Vec<String>,
    /// How long the games were.
    pub length: GameLength,
    /// How often things happened.
    #[serde(serialize_with = "events_by_name")]
    pub events: Vec<Frequency>,
    /// How each seat fared. It is empty where reflexes, not seats, decide who wins.
    pub seats: Vec<Seat>,
    /// Facts about whole games.
    #[serde(serialize_with = "figures_by_name")]
    pub figures: Vec<Statistic>,
}

/// How many turns the games took.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct GameLength {
    /// What the game calls one turn of the whole table.
    pub unit: &'static str,
    /// The mean of all games.
    pub mean: Estimate,
    /// The fewest turns.
    pub shortest: i64,
    /// The most turns.
    pub longest: i64,
}

/// Something that happens at most once a turn.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Frequency {
    /// Its name for programs, such as `hand-round`.
    #[serde(skip)]
    pub name: String,
    /// Its name for people.
    #[serde(skip)]
    pub label: String,
    /// How often it happened in all.
    pub count: i64,
    /// How often it happens in a game.
    pub per_game: Estimate,
    /// The share of turns in which it happens.
    pub per_turn: Estimate,
}

/// How one seat fared.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Seat {
    /// The games that it won alone.
    pub wins: i64,
    /// Those as a share of all games.
    pub share: Estimate,
    /// Its mean score.
    pub points: Estimate,
}

/// A fact about whole games.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Statistic {
    /// Its name for programs, such as `shared-win`.
    pub name: &'static str,
    /// Its name for people.
    pub label: &'static str,
    /// Whether this is a share of the games, not a mean.
    pub is_share: bool,
    /// The share or mean.
    pub estimate: Estimate,
}

/// A mean, or a share from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Estimate {
    /// What the games gave.
    pub value: f64,
    /// The 95% confidence interval, if there were enough games to give one.
    pub interval: Option<[f64; 2]>,
}

fn as_paragraph<S: Serializer>(sentences: &[String], out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&sentences.join(" "))
}

fn outcomes_by_name<S: Serializer>(all: &[(String, u64)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(all.iter().map(|(name, count)| (name, count)))
}

fn events_by_name<S: Serializer>(all: &[Frequency], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(all.iter().map(|event| (&event.name, event)))
}

fn figures_by_name<S: Serializer>(all: &[Statistic], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(all.iter().map(|figure| (figure.name, figure.estimate)))
}

/// The last move of any game. `scored` says what the scores count.
pub(super) fn winners_move(scored: &str, scores: &[i64], won: &[bool]) -> Move {
    let winners: Vec<usize> = (1..=scores.len()).filter(|seat| won[seat - 1]).collect();
    let result = match winners[..] {
        [alone] => format!("Seat {alone} wins"),
        _ => format!("Seats {} share the win", listed(&winners)),
    };
    let words = format!("{scored}: {}. {result}.", listed(scores));
    let facts = serde_json::json!({ "scores": scores, "winners": winners });
    Move::new("end", words, facts)
}
