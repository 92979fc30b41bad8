//! `deckpress diff`: names the cards that have changed since a build.

use std::path::PathBuf;

use super::console::{Console, Outcome};
use super::destination::shown;
use super::progress::with_bar;
use super::source::{DeckArgs, LookArgs};
use super::text_table;
use crate::api::wording::{counted, listed, printable_name};
use crate::api::{Change, Diff};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    deck: DeckArgs,
    /// An earlier build of the deck
    pdf: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    look: LookArgs,
}

pub(super) fn run(args: Args, console: &mut Console) -> Outcome {
    let deck = args.deck.open(&args.look)?;
    let diff = with_bar(console, |progress| deck.diff(&args.pdf, progress))?;
    console.report(&diff.warnings);
    if args.json {
        console.json(&serde_json::json!(diff))
    } else {
        console.say(in_words(&diff, &shown(&args.pdf)))
    }
}

fn in_words(diff: &Diff, pdf: &str) -> String {
    let changed = if diff.unnamed > 0 {
        "changed or added"
    } else {
        "changed"
    };
    let kinds = [
        ("added", &diff.added),
        (changed, &diff.changed),
        ("removed", &diff.removed),
        ("renamed", &diff.renamed),
        ("recounted", &diff.recounted),
    ];
    let (mut rows, mut totals) = (Vec::new(), Vec::new());
    for (kind, cards) in kinds.iter().filter(|(_, cards)| !cards.is_empty()) {
        let row = |it: &Change| {
            vec![
                (*kind).to_owned(),
                printable_name(&it.id),
                how(it, diff.sets),
            ]
        };
        rows.extend(cards.iter().map(row));
        totals.push(format!("{} {kind}", cards.len()));
    }
    let mut words = if rows.is_empty() && diff.unnamed == 0 {
        format!("No card has changed since {pdf}.")
    } else {
        totals.push(format!("{} unchanged", diff.unchanged));
        let table = text_table::render(&rows, |_| true);
        let words = format!("{table}\n\nSince {pdf}: {}.", listed(totals));
        words.trim_start().to_owned()
    };
    if diff.sets > 1 {
        words += &format!(" It has {} copies for each one in the deck.", diff.sets);
    }
    if diff.unnamed > 0 {
        words += &format!(
            "\nIt also has {} that the deck no longer has in that form. Release 0.1.0 stored no ids.",
            counted(diff.unnamed, "card")
        );
    }
    words
}

fn how(card: &Change, sets: u32) -> String {
    let (old, new) = (card.old_count, card.count);
    let count = (old > 0 && new > 0 && old != new.saturating_mul(sets))
        .then(|| format!("count {old} → {new}"));
    let old_id = (card.old_id.as_deref()).map(|id| format!("was {}", printable_name(id)));
    let sides = (!card.sides.is_empty()).then(|| listed(&card.sides));
    Vec::from_iter([sides, old_id, count].into_iter().flatten()).join(", ")
}
