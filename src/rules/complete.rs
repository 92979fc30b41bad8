//! `complete`: each combination exactly once, and no others.

use super::groups::{Grid, Group};
use super::wording::{self, assignments, fails};
use super::{Checked, Context, Finding};
use crate::base::diagnostic::counted;
use crate::deck::file::{Domain, Entries};
use crate::deck::{Card, copies};

pub(super) fn check(wanted: &Entries<Domain>, group: &Group, context: &mut Context) -> Checked {
    let grid = Grid::new(wanted, context)?;
    let (cells, unexpected) = grid.sort(&group.cards, context)?;
    let those = |test: fn(usize) -> bool| -> Vec<usize> {
        (0..grid.len)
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
            let fields = grid.fields.join(" × ");
            return Ok(Finding::Holds(format!(
                "each {fields} exactly once ({})",
                counted(grid.len, "card")
            )));
        }
        (lacking, 0) => format!("the deck lacks {}", counted(lacking, "card")),
        (0, extra) => format!("the deck has {} too many", counted(extra, "card")),
        (lacking, extra) => format!(
            "the deck lacks {} and has {extra} too many",
            counted(lacking, "card")
        ),
    };
    let label = |at: usize| assignments(&grid.fields, &grid.values(at));
    let mut notes = wording::lines(&missing, |at| format!("missing: {}", label(*at)));
    notes.extend(wording::lines(&repeated, |at| {
        let times = match copies(&cells[*at]) {
            2 => "twice:  ".into(),
            times => format!("{times} times:"),
        };
        format!("{times} {} ({})", label(*at), wording::cards(&cells[*at]))
    }));
    notes.extend(wording::lines(&unexpected, |card: &&Card| {
        let values: Vec<_> = grid.fields.iter().map(|field| card.field(field)).collect();
        format!(
            "unexpected: {} ({})",
            assignments(&grid.fields, &values),
            wording::cards(&[card])
        )
    }));
    Ok(fails(cause, notes))
}
