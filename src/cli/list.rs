//! `deckpress list`: shows the cards, or how a field's values are spread.

use serde_json::json;

use super::composition;
use super::console::{Console, Outcome};
use super::source::{DeckArgs, LookArgs};
use super::text_table;
use crate::api::wording::{brief, counted};
use crate::api::{Card, Deck};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    deck: DeckArgs,
    /// Show only the cards of which this is true, such as "cost > 3"
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    only: Option<String>,
    /// Count the cards by this field's values, and draw the counts as bars
    #[arg(long, value_name = "FIELD")]
    by: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    look: LookArgs,
}

pub(super) fn run(args: Args, console: &mut Console) -> Outcome {
    let deck = args.deck.open_to_inspect(&args.look, console)?;
    if let Some(field) = &args.by {
        let distribution = deck.distribution(field, args.only.as_deref())?;
        return if args.json {
            console.json(&json!(distribution.values))
        } else {
            console.say(composition::bars(&distribution))
        };
    }
    let cards = match &args.only {
        Some(only) => deck.select(only)?,
        None => deck.cards().collect(),
    };
    if args.json {
        console.json_text(&as_json(&cards))
    } else {
        console.say(table(&deck, &cards))
    }
}

/// One card to a line, so that a huge deck is never held as one JSON tree.
fn as_json(cards: &[Card]) -> String {
    let line = |card: &Card| {
        let fields = card.fields().map(|(name, value)| (name, json!(value)));
        let fields: serde_json::Value = fields.collect();
        json!({ "id": card.id(), "count": card.count(), "fields": fields }).to_string()
    };
    let lines: Vec<String> = cards.iter().map(line).collect();
    format!("[\n  {}\n]", lines.join(",\n  "))
}

fn table(deck: &Deck, cards: &[Card]) -> String {
    /// More would not fit any terminal. `--json` has them all.
    const MOST_FIELDS: usize = 24;
    let start = |card: &Card| vec![brief(card.id()), card.count().to_string()];
    let mut rows = vec![vec!["id".into(), "count".into()]];
    rows.extend(cards.iter().map(start));
    let mut is_numeric = vec![false, true];
    let is_used = |name: &&str| cards.iter().any(|card| card.value(name).is_some());
    for name in deck.field_names().filter(is_used).take(MOST_FIELDS) {
        rows[0].push(name.into());
        for (row, card) in rows[1..].iter_mut().zip(cards) {
            row.push(brief(&card.field(name).unwrap_or_default()));
        }
        let mut values = cards.iter().filter_map(|card| card.value(name));
        is_numeric.push(values.all(|value| value.is_blank() || value.as_number().is_some()));
    }
    let table = text_table::render(&rows, |column| !is_numeric[column]);
    let copies: usize = cards.iter().map(|card| card.count() as usize).sum();
    let copies = counted(copies, "card");
    format!("{table}\n\n{copies}, {} different", cards.len())
}
