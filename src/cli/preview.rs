//! `deckpress preview`: shows a deck in the browser, and redraws it when a file is saved.

use super::console::{Console, Outcome};
use super::sheet_args::{Given, SheetArgs};
use super::source::{DeckArgs, LookArgs};
use crate::api::{Part, PdfOptions};
use crate::preview::{Preview, Subject};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    deck: DeckArgs,
    /// The port to listen on; 0 picks a free one [default: 5275, or else a free one]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// What to print, with commas [default: cards]
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    parts: Option<Vec<Part>>,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    sheets: SheetArgs,
}

pub(super) fn run(args: Args, console: &mut Console) -> Outcome {
    let subject = Subject {
        options: args.deck.options(&args.look),
        deck: args.deck.deck,
        sheets: args.sheets.options().given(args.parts, PdfOptions::parts),
    };
    let preview = Preview::start(subject, args.port)?;
    console.say(format_args!("http://{}/", preview.address()))?;
    console
        .remark("Open that address in a browser. Saving a file redraws the cards; Ctrl-C stops.");
    Err(preview.serve().into())
}
