//! What a deck is made of, counted by the values of its fields.

use std::cmp::Ordering;

use indexmap::IndexMap;

use crate::deck::{Card, Deck};
use crate::expr::{Identity, Value};

/// A field with more values than this makes too many groups to take in.
const MOST_VALUES: usize = 16;
const MOST_GROUPINGS: usize = 8;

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

/// The first few fields that group the cards.
pub(crate) fn groupings(deck: &Deck) -> Vec<Grouping<'_>> {
    let cards: Vec<&Card> = deck.cards.iter().collect();
    let mut groupings: Vec<Grouping> = deck
        .field_names()
        .filter_map(|field| Grouping::new(&cards, field))
        .take(MOST_GROUPINGS)
        .collect();
    // Words read best down the side of a table, and short numbers fit across the top.
    groupings.sort_by_key(Grouping::is_numeric);
    groupings
}

pub(crate) struct Grouping<'d> {
    pub field: &'d str,
    pub values: Vec<(Value, usize)>,
    /// Each card's position in `values`.
    positions: Vec<usize>,
}

impl<'d> Grouping<'d> {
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

    /// The copies of each pair of values, with a row for each of this field's.
    pub fn cross(&self, across: &Self, deck: &Deck) -> Vec<Vec<usize>> {
        let mut cells = vec![vec![0; across.values.len()]; self.values.len()];
        for (index, card) in deck.cards.iter().enumerate() {
            cells[self.positions[index]][across.positions[index]] += card.count as usize;
        }
        cells
    }
}
