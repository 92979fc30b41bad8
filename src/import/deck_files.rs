//! Writes the deck file and the lists of cards.

use std::collections::HashSet;
use std::fmt::Write;

use toml_writer::ToTomlValue;

use super::area::{Pair, is_near};
use super::survey::Survey;
use crate::base::diagnostic::Diagnostic;
use crate::base::presets::CARDS;
use crate::base::units::short_number;
use crate::output::FileSink;

/// How much of an edge may be a cut line, or a sliver of the next card. A scan's edges are softer.
const INSET: f64 = 0.3;
const SCAN_INSET: f64 = 0.5;

pub(super) struct CutCard<'a> {
    pub size: Pair,
    pub front: &'a str,
    pub back: Option<&'a str>,
    pub count: usize,
}

/// What a deck came to.
pub(crate) struct Tally {
    pub cards: usize,
    pub copies: usize,
    pub backs: usize,
    pub sizes: Vec<Pair>,
    pub bleed: f64,
}

/// As a deck file gives it.
fn size_name(size: Pair) -> String {
    let is_it = |(_, preset): &&(&str, crate::base::units::Size)| {
        is_near([preset.width.to_mm(), preset.height.to_mm()], size, 0.01)
    };
    let [width, height] = size.map(short_number);
    CARDS.iter().find(is_it).map_or_else(
        || format!("{width}x{height}mm"),
        |(name, _)| name.to_string(),
    )
}

/// `bleed` is what the pictures have that have any.
pub(super) fn write(
    survey: &Survey,
    cards: &[CutCard],
    bleed: Option<f64>,
    sink: FileSink,
) -> Result<Tally, Diagnostic> {
    let mut sizes: Vec<Pair> = Vec::new();
    for card in cards {
        sizes.extend(Some(card.size).filter(|size| !sizes.contains(size)));
    }
    let backs: HashSet<Option<&str>> = cards.iter().map(|card| card.back).collect();
    let has_own_backs = backs.len() > 1;
    let name = |path: &str| {
        path.rsplit(['/', '\\'])
            .next()
            .unwrap_or_default()
            .to_owned()
    };
    let files =
        Vec::from_iter(survey.sources.iter().map(|source| name(&source.name))).to_toml_value();
    let is_scanned = survey
        .pages
        .iter()
        .any(|page| page.is_cut() && page.skew != 0.0);
    let mut deck = format!(
        "format = 1\n\n[deck]\nimported_from = {files}\n\n[card]\nsize = \"{}\"\nbleed = \"{}mm\"\n\
         inset = \"{}mm\"   # this much of the edge is painted over where bleed is made\n",
        sizes.first().copied().map(size_name).unwrap_or_default(),
        bleed.unwrap_or(3.0),
        if is_scanned { SCAN_INSET } else { INSET },
    );
    if let Some(back) = cards
        .first()
        .and_then(|card| card.back)
        .filter(|_| !has_own_backs)
    {
        _ = writeln!(deck, "back = \"{back}\"");
    }
    for (index, size) in sizes.iter().enumerate() {
        let mut list = format!(
            "id,count,front{}\n",
            if has_own_backs { ",back" } else { "" }
        );
        for (number, card) in (1..).zip(cards).filter(|(_, card)| card.size == *size) {
            let back = has_own_backs.then(|| format!(",{}", card.back.unwrap_or_default()));
            _ = writeln!(
                list,
                "card-{number},{},{}{}",
                card.count,
                card.front,
                back.unwrap_or_default()
            );
        }
        let file = if index == 0 {
            "cards.csv".into()
        } else {
            format!("cards-{}.csv", size_name(*size))
        };
        _ = writeln!(deck, "\n[[cards]]\nfrom = \"{file}\"");
        if index > 0 {
            _ = writeln!(deck, "size = \"{}\"", size_name(*size));
        }
        sink(&file, list.as_bytes())?;
    }
    sink("deck.toml", deck.as_bytes())?;
    Ok(Tally {
        cards: cards.len(),
        copies: cards.iter().map(|card| card.count).sum(),
        backs: backs.iter().flatten().count(),
        bleed: bleed.unwrap_or(0.0),
        sizes,
    })
}
