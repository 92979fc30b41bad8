//! How reports name cards and values.

use std::sync::Arc;

use crate::deck::Card;
use crate::expr::Value;

/// How many lines of one kind a failure lists.
pub(super) const MOST_LINES: usize = 20;
const MOST_CARDS: usize = 12;

/// `face = lizard, number = 7`.
pub(super) fn assignments(fields: &[Arc<str>], values: &[Value]) -> String {
    let pair = |(field, value): (&Arc<str>, &Value)| format!("{field} = {}", shown(value));
    fields
        .iter()
        .zip(values)
        .map(pair)
        .collect::<Vec<_>>()
        .join(", ")
}

/// A value, with quotes round text that could be taken for something else.
pub(super) fn shown(value: &Value) -> String {
    match value.as_str() {
        Some(text) if text.is_empty() || text.trim() != text || text.parse::<f64>().is_ok() => {
            format!("\"{}\"", value.brief())
        }
        _ => value.brief(),
    }
}

/// `a, b and c`, cut short after `most`.
pub(super) fn listed(items: &[String], most: usize, last_joint: &str) -> String {
    match items {
        [] => String::new(),
        [only] => only.clone(),
        _ if items.len() > most => format!(
            "{}{last_joint}{} more",
            items[..most].join(", "),
            items.len() - most
        ),
        [first @ .., last] => format!("{}{last_joint}{last}", first.join(", ")),
    }
}

fn id(card: &Card) -> String {
    match card.count {
        1 => format!("`{}`", card.id),
        count => format!("`{}` × {count}", card.id),
    }
}

/// Cards and their places: `` `a` and `b` in cards.csv, rows 32 and 38 ``.
pub(super) fn cards(cards: &[&Card]) -> String {
    let shown = &cards[..cards.len().min(MOST_CARDS)];
    let is_row = |card: &Card| card.place.to_string().contains(", row ");
    let together = |a: &&Card, b: &&Card| {
        a.place.file == b.place.file && (is_row(a) || a.place.line() == b.place.line())
    };
    let run = |run: &[&Card]| {
        let ids: Vec<String> = run.iter().map(|card| id(card)).collect();
        let mut rows: Vec<String> = (run.iter())
            .filter_map(|card| Some(card.place.line()?.to_string()))
            .collect();
        rows.dedup();
        let place = match rows.len() {
            0 | 1 => run[0].place.to_string(),
            _ => format!(
                "{}, rows {}",
                run[0].place.file,
                listed(&rows, MOST_CARDS, " and ")
            ),
        };
        format!("{} in {place}", listed(&ids, MOST_CARDS, " and "))
    };
    let mut runs: Vec<String> = shown.chunk_by(together).map(run).collect();
    if cards.len() > shown.len() {
        runs.push(format!("and {} more", cards.len() - shown.len()));
    }
    runs.join("; ")
}

/// The line that names all the cards behind a wrong count.
pub(super) fn found(all: &[&Card]) -> Option<String> {
    (!all.is_empty()).then(|| format!("found: {}", cards(all)))
}

/// A card's values of `fields`, and then the card itself.
pub(super) fn card_with(fields: &[Arc<str>], card: &Card) -> String {
    let values: Vec<Value> = fields.iter().map(|field| card.field(field)).collect();
    match fields {
        [] => cards(&[card]),
        _ => format!("{} ({})", assignments(fields, &values), cards(&[card])),
    }
}

/// A line for each of the first few items, and one that counts the rest.
pub(super) fn lines<T>(items: &[T], line: impl FnMut(&T) -> String) -> Vec<String> {
    let mut lines: Vec<String> = items.iter().take(MOST_LINES).map(line).collect();
    if items.len() > MOST_LINES {
        lines.push(format!("and {} more", items.len() - MOST_LINES));
    }
    lines
}

/// `1 card lacks`, `2 cards lack`.
pub(super) fn cards_that(count: usize, one: &str, many: &str) -> String {
    match count {
        1 => format!("1 card {one}"),
        _ => format!("{count} cards {many}"),
    }
}
