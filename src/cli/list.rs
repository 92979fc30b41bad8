//! `deckpress list`: shows the cards, or how a field's values are spread.

use serde_json::json;

use super::console::{Console, Outcome};
use super::source::{DeckArgs, LookArgs};
use crate::base::diagnostic::counted;
use crate::base::text_table::{self, Align};
use crate::deck::{Card, Deck};
use crate::expr::Value;
use crate::rules;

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
    let deck = args.deck.load_to_inspect(&args.look, console)?;
    let cards = deck.select(args.only.as_deref())?;
    let Some(field) = &args.by else {
        return console.say(if args.json {
            as_json(&cards)
        } else {
            table(&deck, &cards)
        });
    };
    deck.shared_scope()
        .check_field(field)
        .map_err(|fault| fault.note("in `--by`"))?;
    let counts = rules::distribution(&cards, field);
    if args.json {
        let entry =
            |(value, count): &(Value, usize)| json!({ "value": value.to_json(), "count": count });
        return console.json(&counts.iter().map(entry).collect());
    }
    console.say(bars(field, &counts))
}

/// One card to a line, so that a huge deck is never held as one JSON tree.
fn as_json(cards: &[&Card]) -> String {
    let line = |card: &&Card| {
        let fields: serde_json::Value = (card.fields.iter())
            .map(|(name, value)| (name, value.to_json()))
            .collect();
        json!({ "id": &*card.id, "count": card.count, "fields": fields }).to_string()
    };
    format!(
        "[\n  {}\n]",
        cards.iter().map(line).collect::<Vec<_>>().join(",\n  ")
    )
}

fn table(deck: &Deck, cards: &[&Card]) -> String {
    /// More would not fit any terminal. `--json` has them all.
    const MOST_FIELDS: usize = 24;
    let is_used = |name: &&str| cards.iter().any(|card| card.fields.get(name).is_some());
    let fields: Vec<&str> = deck
        .field_names()
        .filter(is_used)
        .take(MOST_FIELDS)
        .collect();
    let mut rows = vec![
        ["id", "count"]
            .iter()
            .chain(&fields)
            .map(ToString::to_string)
            .collect(),
    ];
    rows.extend(cards.iter().map(|card| {
        let values = fields
            .iter()
            .map(|name| card.fields.get(name).map(Value::brief).unwrap_or_default());
        let id = Value::Text(card.id.clone()).brief();
        [id, card.count.to_string()]
            .into_iter()
            .chain(values)
            .collect()
    }));
    let align = |name: &&str| {
        let mut values = cards.iter().map(|card| card.field(name));
        if values.all(|value| value.is_blank() || value.as_number().is_some()) {
            Align::Right
        } else {
            Align::Left
        }
    };
    let aligns: Vec<Align> = [Align::Left, Align::Right]
        .into_iter()
        .chain(fields.iter().map(align))
        .collect();
    let copies = crate::deck::copies(cards);
    format!(
        "{}\n\n{}, {} different",
        text_table::render(&rows, &aligns),
        counted(copies, "card"),
        cards.len()
    )
}

fn bars(field: &str, counts: &[(Value, usize)]) -> String {
    let total: usize = counts.iter().map(|(_, count)| count).sum();
    let most = counts.iter().map(|(_, count)| *count).max().unwrap_or(1);
    let mut rows = vec![vec![field.to_owned(), "cards".into(), "share".into()]];
    rows.extend(counts.iter().map(|(value, count)| {
        vec![
            value.label(),
            count.to_string(),
            format!("{:.1}%", 100.0 * *count as f64 / total as f64),
            text_table::bar(*count as f64 / most as f64),
        ]
    }));
    text_table::render(
        &rows,
        &[Align::Left, Align::Right, Align::Right, Align::Left],
    )
}
