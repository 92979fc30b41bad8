//! `complete`: each combination exactly once, and no others.

use super::finding::{Checked, Proof, fails, holds};
use super::groups::{Combinations, Group};
use super::wording::{self, assignments};
use crate::base::diagnostic::counted;
use crate::deck::file::{Domain, Entries};
use crate::deck::{Card, copies};

pub(super) fn check(wanted: &Entries<Domain>, group: &Group, proof: &mut Proof) -> Checked {
    let combinations = Combinations::new(wanted, proof)?;
    let (cells, unexpected) = combinations.sort(&group.cards, proof)?;
    let those = |test: fn(usize) -> bool| -> Vec<usize> {
        (0..combinations.len)
            .filter(|at| test(copies(&cells[*at])))
            .collect()
    };
    let (missing, repeated) = (those(|count| count == 0), those(|count| count > 1));
    let extra = copies(&unexpected)
        + repeated
            .iter()
            .map(|at| copies(&cells[*at]) - 1)
            .sum::<usize>();
    let cause = match (missing.len(), extra) {
        (0, 0) => {
            let fields = combinations.fields.join(" × ");
            return holds(format!(
                "each {fields} exactly once ({})",
                counted(combinations.len, "card")
            ));
        }
        (lacking, 0) => format!("the deck lacks {}", counted(lacking, "card")),
        (0, extra) => format!("the deck has {} too many", counted(extra, "card")),
        (lacking, extra) => format!(
            "the deck lacks {} and has {extra} too many",
            counted(lacking, "card")
        ),
    };
    let label = |at: usize| assignments(&combinations.fields, &combinations.values(at));
    let mut notes = wording::lines(&missing, |at| format!("missing: {}", label(*at)));
    notes.extend(wording::lines(&unexpected, |card: &&Card| {
        format!(
            "unexpected: {}",
            wording::card_with(&combinations.fields, card)
        )
    }));
    notes.extend(wording::lines(&repeated, |at| {
        let times = match copies(&cells[*at]) {
            2 => "twice:  ".into(),
            times => format!("{times} times:"),
        };
        format!("{times} {} ({})", label(*at), wording::cards(&cells[*at]))
    }));
    let twice = repeated.iter().flat_map(|at| &cells[*at]);
    fails(cause, notes, unexpected.iter().chain(twice).copied())
}
