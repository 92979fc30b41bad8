//! What a deck is made of, as a small table or as bars.

use std::iter::once;

use indexmap::IndexMap;

use super::text_table::{self, width};
use crate::api::wording::{brief, short_number};
use crate::api::{Composition, CrossTable, Deck, Distribution, Shape, ValueCount};

const MOST_WIDTH: usize = 100;

/// One field down the side, and perhaps another across the top. Empty if no field groups the cards.
pub(super) fn describe(deck: &Deck) -> String {
    let Composition { fields, tables, .. } = deck.composition();
    let fits = |text: &String| text.lines().all(|line| width(line) <= MOST_WIDTH);
    let crossed = tables.iter().map(|table| cross(&fields, table)).find(fits);
    crossed
        .or_else(|| fields.first().map(counts))
        .unwrap_or_default()
}

/// How many there are of each shape and size. Empty if all are ordinary cards.
pub(super) fn pieces(deck: &Deck) -> String {
    let mut kinds: IndexMap<_, u64> = IndexMap::new();
    for card in deck.cards() {
        let sides = [card.width_mm(), card.height_mm()].map(short_number);
        let kind = (card.shape(), card.is_tiled(), sides);
        *kinds.entry(kind).or_default() += u64::from(card.count());
    }
    if (kinds.keys()).all(|(shape, is_tiled, _)| *shape == Shape::Rectangle && !is_tiled) {
        return String::new();
    }
    let mut rows = vec![vec!["shape".into(), "size".into(), "cards".into()]];
    for ((shape, is_tiled, [width, height]), count) in kinds {
        let name = shape.name().to_owned() + if is_tiled { ", tiled" } else { "" };
        rows.push(vec![
            name,
            format!("{width} × {height} mm"),
            count.to_string(),
        ]);
    }
    text_table::render(&rows, |column| column < 2)
}

pub(super) fn bars(distribution: &Distribution) -> String {
    let counts = distribution.values.iter().map(|entry| entry.count);
    let (total, most): (usize, _) = (counts.clone().sum(), counts.max().unwrap_or(1));
    let field = distribution.field.clone();
    let mut rows = vec![vec![field, "cards".into(), "share".into()]];
    rows.extend(distribution.values.iter().map(|entry| {
        vec![
            label(entry),
            entry.count.to_string(),
            format!("{:.1}%", 100.0 * entry.count as f64 / total as f64),
            text_table::bar(entry.count as f64 / most as f64),
        ]
    }));
    text_table::render(&rows, |column| matches!(column, 0 | 3))
}

fn counts(distribution: &Distribution) -> String {
    let mut rows = vec![vec![distribution.field.clone(), "cards".into()]];
    let row = |entry: &ValueCount| vec![label(entry), entry.count.to_string()];
    rows.extend(distribution.values.iter().map(row));
    text_table::render(&rows, |column| column == 0)
}

fn cross(fields: &[Distribution], table: &CrossTable) -> String {
    let (down, across) = (&fields[table.down], &fields[table.across]);
    let row = |head: String, counts: &[usize]| {
        let cells = counts.iter().copied().chain([counts.iter().sum()]);
        let shown = cells.map(|count| match count {
            0 => "·".into(),
            _ => count.to_string(),
        });
        once(head).chain(shown).collect()
    };
    let corner = format!("{} \\ {}", down.field, across.field);
    let heads = across.values.iter().map(label).chain(["all".into()]);
    let mut rows = vec![once(corner).chain(heads).collect()];
    let body = down.values.iter().zip(&table.cells);
    rows.extend(body.map(|(entry, cells)| row(label(entry), cells)));
    let sums: Vec<usize> = across.values.iter().map(|entry| entry.count).collect();
    rows.push(row("all".into(), &sums));
    text_table::render(&rows, |column| column == 0)
}

fn label(entry: &ValueCount) -> String {
    match entry.value.as_ref().map(ToString::to_string).as_deref() {
        None => "(none)".into(),
        Some("") => "(empty)".into(),
        Some(text) => brief(text),
    }
}
