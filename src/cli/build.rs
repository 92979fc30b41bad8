//! `deckpress build`: checks the deck, then writes its sheets.

use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use super::console::{Console, Outcome};
use super::judging::JudgingArgs;
use super::press_args::PressArgs;
use super::progress::with_bar;
use super::sheet_args::SheetArgs;
use super::source::{DeckArgs, LookArgs};
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, counted};
use crate::base::presets::{self, Flip, Layout, Part, Sides};
use crate::impose::Order;
use crate::job::{self, Print, Printed};
use crate::output::cut::Outlines;
use crate::output::record::Record;
use crate::output::save::{self, Staging};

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
    /// Also write the cuts, for a cutting machine, as NAME.cut.svg and NAME.cut.dxf
    #[arg(long)]
    cut_files: bool,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    judging: JudgingArgs,
    #[command(flatten)]
    sheets: SheetArgs,
    #[command(flatten)]
    press: PressArgs,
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
        scaling: None,
        earlier: args.changed_since.as_deref().map(read_record).transpose()?,
    };
    if args.cut_files && print.choices.sides == Some(Sides::Back) {
        let cause =
            "`--cut-files` cannot go with `--sides back`, because a machine cuts from the fronts";
        return Err(Diagnostic::usage(cause)
            .hint("ask for the cut files with the fronts")
            .into());
    }
    let (print, condition) = args.press.resolve(&deck, print)?;
    let (mut pdf, printed) = with_bar(
        console,
        |progress| -> Result<(Box<dyn Read>, _), Diagnostics> {
            if let Some(condition) = &condition {
                let (file, printed) = job::press_pdf(&deck, &print, condition, progress)?;
                return Ok((Box::new(file), printed));
            }
            let (bytes, printed) = job::pdf(&deck, &print, progress)?;
            Ok((Box::new(Cursor::new(bytes)), printed))
        },
    )?;
    console.report(&printed.warnings);
    if let Some(earlier) = args.changed_since.as_ref().filter(|_| printed.pages == 0) {
        return console.say(format_args!(
            "No card has changed since {}, so nothing was written.",
            earlier.display()
        ));
    }
    if args.cut_files && printed.cards == 0 {
        let fault = Diagnostic::usage("`--cut-files` is about the cards, and none is printed");
        return Err(fault.hint("add `cards` to `--parts`").into());
    }
    let suffix = if args.changed_since.is_some() {
        "-reprint"
    } else {
        ""
    };
    let path = args
        .output
        .unwrap_or_else(|| format!("{}{suffix}.pdf", deck.stem).into());
    let mut inputs = deck.files.touched();
    inputs.extend(args.press.icc.and_then(|icc| icc.canonicalize().ok()));
    let cuts = args
        .cut_files
        .then(|| stage_cuts(&path, &printed.outlines))
        .transpose()?;
    save::pdf(&path, &inputs, |file| io::copy(&mut pdf, file).map(drop))?;
    let mut words = summary(&printed, condition.is_some());
    if let Some((staging, names)) = cuts {
        staging.commit(&inputs)?;
        words += &format!(" Cut files: {}.", names.join(", "));
    }
    console.say(format_args!("{}: {words}", path.display()))
}

fn read_record(pdf: &Path) -> Result<Record, Diagnostic> {
    let bytes = std::fs::read(pdf).map_err(|error| {
        let cause = format!(
            "cannot tell which cards are in `{}`: {error}",
            pdf.display()
        );
        Diagnostic::error(Code::Reprint, cause)
            .hint("give `--changed-since` a PDF that `deckpress build` wrote")
    })?;
    Record::from_pdf(&pdf.to_string_lossy(), &bytes)
}

/// Writes the cut files that belong beside a PDF, and gives their names.
fn stage_cuts(pdf: &Path, outlines: &[Outlines]) -> Result<(Staging, Vec<String>), Diagnostic> {
    let staging = Staging::new(pdf.parent().unwrap_or(Path::new("")))?;
    let stem = pdf.file_stem().unwrap_or_default().to_string_lossy();
    let mut names = Vec::new();
    for cuts in outlines {
        let size = if outlines.len() > 1 {
            format!("-{}", cuts.name())
        } else {
            String::new()
        };
        for (extension, text) in [("svg", cuts.svg()), ("dxf", cuts.dxf())] {
            let name = format!("{stem}.cut{size}.{extension}");
            staging.write(&name, text.as_bytes())?;
            names.push(name);
        }
    }
    Ok((staging, names))
}

fn summary(printed: &Printed, is_for_press: bool) -> String {
    let options = &printed.options;
    let page = if options.is_card_sized() {
        "page".into()
    } else {
        format!("{} page", presets::paper_name(options.paper))
    };
    let edge = if options.flip == Flip::Long {
        "long"
    } else {
        "short"
    };
    let handling = match options.order {
        _ if is_for_press => " CMYK, PDF/X-1a:2003.".into(),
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
        printed.parts.describe(printed.cards),
        counted(printed.pages, &page)
    )
}
