//! `deckpress build`: checks the deck, then writes its sheets.

use std::path::PathBuf;

use super::console::{Console, Outcome};
use super::judging::JudgingArgs;
use super::progress::with_bar;
use super::sheet_args::SheetArgs;
use super::source::{DeckArgs, LookArgs};
use crate::diagnostic::counted;
use crate::impose::Order;
use crate::job::{self, Print, Printed};
use crate::output::record::Record;
use crate::output::save;
use crate::print::{self, Flip, Layout, Part, Sides};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    deck: DeckArgs,
    /// The PDF to write [default: NAME.pdf]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What to print, with commas [default: cards]
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    parts: Option<Vec<Part>>,
    /// Print this many sets of the cards
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    copies: Option<u32>,
    /// Put the set's number on each front, so that mixed sets can be sorted
    #[arg(long, requires = "copies")]
    number_sets: bool,
    /// Print only the cards that this earlier build lacks
    #[arg(long, value_name = "PDF")]
    changed_since: Option<PathBuf>,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    judging: JudgingArgs,
    #[command(flatten)]
    sheets: SheetArgs,
}

pub(super) fn run(args: Args, console: &mut Console) -> Outcome {
    let deck = args.deck.load(&args.look)?;
    let print = Print {
        choices: args.sheets.choices(),
        parts: args.parts,
        policy: args.judging.policy(),
        only: args.judging.only,
        sets: args.copies,
        numbers_sets: args.number_sets,
        earlier: args
            .changed_since
            .as_deref()
            .map(Record::read)
            .transpose()?,
    };
    let (pdf, printed) = with_bar(console, |progress| job::pdf(&deck, &print, progress))?;
    console.report(&printed.warnings);
    if let Some(earlier) = args.changed_since.as_ref().filter(|_| printed.pages == 0) {
        return console.say(format_args!(
            "No card has changed since {}, so nothing was written.",
            earlier.display()
        ));
    }
    let suffix = if args.changed_since.is_some() {
        "-reprint"
    } else {
        ""
    };
    let path = args
        .output
        .unwrap_or_else(|| format!("{}{suffix}.pdf", deck.stem).into());
    save::pdf(&path, &deck.files.touched(), |file| file.write_all(&pdf))?;
    console.say(format_args!("{}: {}", path.display(), summary(&printed)))
}

fn summary(printed: &Printed) -> String {
    let options = &printed.options;
    let page = if options.is_card_sized() {
        "page".into()
    } else {
        format!("{} page", print::paper_name(options.paper))
    };
    let edge = if options.flip == Flip::Long {
        "long"
    } else {
        "short"
    };
    let handling = match options.order {
        _ if options.is_card_sized() => String::new(),
        _ if options.layout == Layout::Fold => {
            " Print at 100% on one side, then fold and glue.".into()
        }
        _ if !printed.is_two_sided || options.sides != Sides::Both => " Print at 100%.".into(),
        Order::Stack | Order::StackReversed => format!(
            " Print the fronts at 100%, turn the stack on its {edge} edge, then print the backs."
        ),
        _ => format!(" Print at 100% on both sides, flipping on the {edge} edge."),
    };
    format!(
        "{} on {}.{handling}",
        counted(printed.cards, "card"),
        counted(printed.pages, &page)
    )
}
