//! What a deck is made of, as a small table or as bars.

use std::cmp::Ordering;

use indexmap::IndexMap;

use crate::base::text_table::{self, Align};
use crate::deck::{Card, Deck};
use crate::expr::{Identity, Value};

/// A field with more values than this would not fit across a terminal.
const MOST_VALUES: usize = 16;
const MOST_WIDTH: usize = 100;

/// The copies of each value of `field`: numbers in order, other values as first seen, and last
/// the cards that lack it.
pub(crate) fn distribution(cards: &[&Card], field: &str) -> Vec<(Value, usize)> {
    let mut counts: IndexMap<Identity, (Value, usize)> = IndexMap::new();
    for card in cards {
        let value = card.field(field);
        counts.entry(value.identity()).or_insert((value, 0)).1 += card.count as usize;
    }
    let mut counts: Vec<_> = counts.into_values().collect();
    let rank = |value: &Value| match value {
        Value::Lacking(_) => 3,
        blank if blank.is_blank() => 2,
        other => u8::from(other.as_number().is_none()),
    };
    counts.sort_by(|(a, _), (b, _)| match (a.as_number(), b.as_number()) {
        (Some(a), Some(b)) => a.partial_cmp(&b).unwrap_or(Ordering::Equal),
        _ => rank(a).cmp(&rank(b)),
    });
    counts
}

/// One field down the side, and perhaps another across the top. Empty if no field groups the cards.
pub(crate) fn composition(deck: &Deck) -> String {
    let cards: Vec<&Card> = deck.cards.iter().collect();
    let mut axes: Vec<Axis> = deck
        .field_names()
        .filter_map(|field| Axis::new(&cards, field))
        .take(8)
        .collect();
    // Words read best down the side, and short numbers fit across the top.
    axes.sort_by_key(Axis::is_numeric);
    let pairs = (axes.iter().enumerate())
        .flat_map(|(at, down)| axes[at + 1..].iter().map(move |across| (down, across)));
    let best = pairs
        .map(|(down, across)| cross(&cards, down, across))
        .filter(|(_, text)| {
            text.lines()
                .all(|line| text_table::width(line) <= MOST_WIDTH)
        })
        .min_by_key(|(filled, _)| std::cmp::Reverse(*filled));
    match (best, axes.first()) {
        (Some((_, text)), _) => text,
        (None, Some(only)) => {
            let head = vec![only.field.to_owned(), "cards".into()];
            let rows =
                (only.values.iter()).map(|(value, count)| vec![value.label(), count.to_string()]);
            text_table::render(
                &Vec::from_iter([head].into_iter().chain(rows)),
                &[Align::Left, Align::Right],
            )
        }
        (None, None) => String::new(),
    }
}

struct Axis<'d> {
    field: &'d str,
    values: Vec<(Value, usize)>,
    /// Each card's position in `values`.
    positions: Vec<usize>,
}

impl<'d> Axis<'d> {
    /// Nothing unless the field has a few short values, which cards share.
    fn new(cards: &[&Card], field: &'d str) -> Option<Self> {
        let mut seen = indexmap::IndexSet::new();
        for card in cards {
            let value = card.field(field);
            seen.insert(value.identity());
            if seen.len() > MOST_VALUES || value.weight() > 64 {
                return None;
            }
        }
        let values = distribution(cards, field);
        if values.len() < 2 || values.iter().all(|(_, count)| *count == 1) {
            return None;
        }
        let order: Vec<Identity> = values.iter().map(|(value, _)| value.identity()).collect();
        let position = |card: &&Card| {
            let own = card.field(field).identity();
            order.iter().position(|other| *other == own)
        };
        let positions = cards.iter().map(position).collect::<Option<_>>()?;
        Some(Self {
            field,
            values,
            positions,
        })
    }

    fn is_numeric(&self) -> bool {
        (self.values.iter()).all(|(value, _)| value.is_blank() || value.as_number().is_some())
    }
}

/// The table of two fields, and how many of its cells hold cards.
fn cross(cards: &[&Card], down: &Axis, across: &Axis) -> (usize, String) {
    let mut cells = vec![vec![0; across.values.len()]; down.values.len()];
    for (index, card) in cards.iter().enumerate() {
        cells[down.positions[index]][across.positions[index]] += card.count as usize;
    }
    let line = |first: String, middle: Vec<String>, last: String| {
        [vec![first], middle, vec![last]].concat()
    };
    let number = |count: &usize| {
        if *count == 0 {
            "·".into()
        } else {
            count.to_string()
        }
    };
    let (heads, sums): (Vec<String>, Vec<usize>) = (across.values.iter())
        .map(|(value, sum)| (value.label(), *sum))
        .unzip();
    let mut rows = vec![line(
        format!("{} \\ {}", down.field, across.field),
        heads,
        "all".into(),
    )];
    for ((value, sum), cells) in down.values.iter().zip(&cells) {
        rows.push(line(
            value.label(),
            cells.iter().map(number).collect(),
            sum.to_string(),
        ));
    }
    rows.push(line(
        "all".into(),
        sums.iter().map(number).collect(),
        sums.iter().sum::<usize>().to_string(),
    ));
    let filled = cells.iter().flatten().filter(|count| **count > 0).count();
    (
        filled,
        text_table::render(&rows, &[Align::Left, Align::Right]),
    )
}
