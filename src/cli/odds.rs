//! `deckpress odds`: the exact chances of matching cards in a hand.

use serde_json::json;

use super::console::{Console, Outcome};
use super::source::{DeckArgs, LookArgs};
use super::text_table;
use crate::api::Odds;
use crate::api::wording::{counted, printable, short_number};

/// A longer table leaves out the rows that are rarer than [`NEGLIGIBLE`].
const MOST_ROWS: usize = 25;
const NEGLIGIBLE: f64 = 1e-6;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    deck: DeckArgs,
    /// How many cards are in the hand
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    draw: u32,
    /// Which cards match, such as "suit == 'fire'"
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    r#where: String,
    /// Draw only from the cards of which this is true
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    only: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args, console: &mut Console) -> Outcome {
    let deck = args.deck.open_to_inspect(&LookArgs::default(), console)?;
    let odds = deck.odds(args.draw as usize, &args.r#where, args.only.as_deref())?;
    if args.json {
        return console.json(&json!(odds));
    }
    console.say(format_args!(
        "{}: {} of {}. A hand of {} holds {} on average.\n\n{}",
        printable(args.r#where.trim()),
        odds.matching,
        counted(odds.cards, "card"),
        odds.draw,
        short_number(odds.expected),
        table(&odds),
    ))
}

fn table(odds: &Odds) -> String {
    let possible = odds.possible();
    let is_long = possible.clone().count() > MOST_ROWS;
    let likeliest = odds.exactly.iter().copied().fold(0.0, f64::max);
    let mut rows = vec![vec!["matches".into(), "exactly".into(), "at least".into()]];
    let is_shown = |hits: &usize| !is_long || odds.exactly[*hits] >= NEGLIGIBLE;
    rows.extend(possible.clone().filter(is_shown).map(|hits| {
        vec![
            hits.to_string(),
            percent(odds.exactly[hits], possible.start() == possible.end()),
            percent(odds.at_least[hits], hits == *possible.start()),
            text_table::bar(odds.exactly[hits] / likeliest),
        ]
    }));
    let table = text_table::render(&rows, |column| column == 3);
    if rows.len() <= possible.count() {
        return table + "\n\nChances under one in a million are left out; `--json` has them all.";
    }
    table
}

/// A chance that can happen, never rounded to none or to certainty.
fn percent(chance: f64, is_certain: bool) -> String {
    match chance * 100.0 {
        _ if is_certain => "100%".into(),
        ..0.0001 => "<0.0001%".into(),
        percent @ ..0.01 => format!("{percent:.4}%"),
        percent @ ..99.99 => format!("{percent:.2}%"),
        _ => ">99.99%".into(),
    }
}
