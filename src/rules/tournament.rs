//! `tournament`: a table of who beats whom is fair.

use std::cmp::Reverse;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use super::finding::{Checked, Proof, fails, holds, required};
use super::groups::{Group, by_values};
use super::wording::{self, listed};
use crate::base::diagnostic::{Code, Diagnostic, counted};
use crate::deck::file::Tournament;
use crate::expr::{Value, Work};

const EXAMPLE: &str = "tournament = { field = \"face\", beats = \"deck.data.beats\" }";

pub(super) fn check(tournament: &Tournament, group: &Group, proof: &mut Proof) -> Checked {
    let field = required(&tournament.field, "field", EXAMPLE)?;
    let scope = proof.deck.shared_scope();
    scope.check_field(field)?;
    let table = required(&tournament.beats, "beats", EXAMPLE)?.value(&scope, &mut proof.work)?;
    let throws = throws(&table)?;
    // A table's keys are text, so faces are matched as they print.
    let split = by_values(&[field.as_str().into()], &group.cards, proof)?;
    let mut wins: IndexMap<String, usize> = split
        .iter()
        .map(|(values, _)| (values[0].to_string(), 0))
        .collect();
    let faces = wins.len();
    proof
        .work
        .charge((faces * faces + throws.len() * 8) as u64 * Work::STEP)?;
    if faces < 2 {
        return fails(
            format!(
                "the cards have {}, so there is no tournament",
                counted(faces, "face")
            ),
            Vec::from_iter(wording::found(&group.cards)),
            group.cards.iter().copied(),
        );
    }

    let mut faults = indexmap::IndexSet::new();
    // How many of the faults each face has a part in.
    let mut blame = vec![0; faces];
    let mut decided: FxHashMap<(usize, usize), Vec<usize>> = FxHashMap::default();
    for (winner, loser) in &throws {
        match (wins.get_index_of(winner), wins.get_index_of(loser)) {
            (None, _) => _ = faults.insert(format!("no card has {field} = {winner}")),
            (_, None) => _ = faults.insert(format!("no card has {field} = {loser}")),
            (Some(a), Some(b)) if a == b => {
                blame[a] += 1;
                faults.insert(format!("{winner} beats itself"));
            }
            (Some(a), Some(b)) => {
                wins[a] += 1;
                decided.entry((a.min(b), a.max(b))).or_default().push(a);
            }
        }
    }
    let names: Vec<&String> = wins.keys().collect();
    let pairs = (0..faces).flat_map(|a| (a + 1..faces).map(move |b| (a, b)));
    let wrong_pairs = pairs.filter_map(|(a, b)| {
        let how = match decided.get(&(a, b)).map_or(&[][..], Vec::as_slice) {
            [] => "undecided",
            [_] => return None,
            winners if winners.contains(&a) && winners.contains(&b) => "decided both ways",
            _ => "decided more than once",
        };
        blame[a] += 1;
        blame[b] += 1;
        Some(format!("{how}: {} against {}", names[a], names[b]))
    });
    faults.extend(wrong_pairs.take(10_000));
    if wins.values().any(|count| *count != wins[0]) {
        let each: Vec<String> = wins
            .iter()
            .map(|(face, count)| format!("{face} {count}"))
            .collect();
        faults.insert(format!("unequal wins: {}", listed(&each, 12, ", ")));
    }
    if faults.is_empty() {
        let (pairs, each) = (counted(decided.len(), "pair"), wins[0]);
        return holds(format!(
            "{pairs} decided once, and each of {faces} faces beats {each}"
        ));
    }
    let mut notes = wording::lines(&Vec::from_iter(faults), String::clone);
    let unfairness = |face: usize| (2 * wins[face]).abs_diff(faces - 1);
    let are_pairs_right = blame.iter().all(|faults| *faults == 0);
    let mut odd: Vec<usize> = (0..faces)
        .filter(|face| blame[*face] > 0 || are_pairs_right && unfairness(*face) > 0)
        .collect();
    odd.sort_by_key(|face| {
        (
            Reverse((blame[*face], unfairness(*face))),
            split[*face].1.len(),
        )
    });
    let line = |face: &usize| {
        let cards = wording::cards(&split[*face].1);
        format!("{field} = {}: {cards}", names[*face])
    };
    notes.extend(odd.iter().take(3).map(line));
    if faces.is_multiple_of(2) {
        notes.push(format!(
            "{faces} faces cannot win equally often: that takes an odd number"
        ));
    }
    fails(
        "the table of who beats whom is not a fair tournament".into(),
        notes,
        odd.iter().flat_map(|face| &split[*face].1).copied(),
    )
}

/// Each winner with its loser.
fn throws(table: &Value) -> Result<Vec<(String, String)>, Diagnostic> {
    let throw = |item: &Value| match item.as_list() {
        Some([winner, loser]) => Some((winner.to_string(), loser.to_string())),
        _ => Some((
            item.get("winner")?.to_string(),
            item.get("loser")?.to_string(),
        )),
    };
    let throws = match table {
        Value::List(items) => items.iter().map(throw).collect(),
        Value::Table(winners) => Some(Vec::from_iter(winners.iter().flat_map(
            |(winner, losers)| {
                let losers: Vec<String> = match losers {
                    Value::List(losers) => losers.iter().map(Value::to_string).collect(),
                    Value::Table(losers) => losers.keys().map(ToString::to_string).collect(),
                    only => vec![only.to_string()],
                };
                losers.into_iter().map(|loser| (winner.to_string(), loser))
            },
        ))),
        _ => None,
    };
    throws.ok_or_else(|| {
        Diagnostic::error(
            Code::WrongType,
            "`beats` does not give a table of who beats whom",
        )
        .hint(
            "use a list of `{ winner = …, loser = … }`, or a table from each winner to its losers",
        )
    })
}
