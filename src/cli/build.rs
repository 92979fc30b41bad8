//! `deckpress build`: checks the deck, then writes its sheets.

use std::path::PathBuf;

use super::console::{Console, Failure, Outcome};
use super::destination::{Destination, shown};
use super::judging::{CHOOSING, JudgingArgs};
use super::press_args::PressArgs;
use super::progress::with_bar;
use super::sheet_args::{CUTTING, Given, SheetArgs};
use super::source::{DeckArgs, LookArgs};
use crate::api::wording::{counted, listed};
use crate::api::{Flip, Handling, Part, PdfOptions, Summary};

/// What e-mail takes.
const MOST_MAILED_BYTES: u64 = 25_000_000;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    deck: DeckArgs,
    /// The PDF to write, a folder for it, or - for standard output [default: NAME.pdf]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What to print, with commas [default: cards]
    #[arg(long, value_delimiter = ',', ignore_case = true)]
    parts: Option<Vec<Part>>,
    /// Print this many sets of the cards
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    copies: Option<u32>,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    judging: JudgingArgs,
    #[command(flatten)]
    sheets: SheetArgs,
    /// Put the set's number on each front, so that mixed sets can be sorted
    #[arg(long, requires = "copies", help_heading = "Sheets")]
    number_sets: bool,
    /// Print only the cards that this earlier build lacks
    #[arg(long, value_name = "PDF", help_heading = CHOOSING)]
    changed_since: Option<PathBuf>,
    /// Also write the cuts, for a cutting machine, as NAME.cut.svg and NAME.cut.dxf
    #[arg(long, help_heading = CUTTING)]
    cut_files: bool,
    /// Resample much finer pictures to this resolution, or leave them all `full` [default: 600]
    #[arg(long, value_name = "N", help_heading = "File size")]
    picture_dpi: Option<String>,
    /// Store opaque pictures as JPEG of this quality, from 1 to 100
    #[arg(long, value_name = "Q", help_heading = "File size")]
    jpeg_quality: Option<u8>,
    #[command(flatten)]
    press: PressArgs,
}

pub(super) fn run(args: Args, console: &mut Console) -> Outcome {
    let options = args.press.add_to(args.sheets.options());
    let options = (args
        .judging
        .add_list(options, PdfOptions::list, PdfOptions::list_bytes)?)
    .given(args.parts, PdfOptions::parts)
    .given(args.copies, PdfOptions::copies)
    .given(args.changed_since.as_ref(), PdfOptions::changed_since)
    .given(args.judging.only, PdfOptions::only)
    .given(args.picture_dpi, PdfOptions::picture_dpi)
    .given(args.jpeg_quality, PdfOptions::jpeg_quality)
    .number_sets(args.number_sets)
    .cut_files(args.cut_files)
    .force(args.judging.force)
    .strict(args.judging.strict);
    options.validate(None)?;
    let deck = args.deck.open(&args.look)?;
    let suffix = args.changed_since.as_ref().map_or("", |_| "-reprint");
    let mut name = format!("{}{suffix}.pdf", deck.file_stem());
    while deck
        .imported_from()
        .iter()
        .any(|it| it.to_lowercase() == name.to_lowercase())
    {
        name.insert_str(name.len() - ".pdf".len(), "-sheets");
    }
    let destination = Destination::new(args.output, &name, console)?;
    if args.cut_files && matches!(destination, Destination::Stdout(_)) {
        let cause =
            "`--cut-files` cannot go with standard output, because they are saved beside the PDF";
        return Err(Failure::usage(cause, "give `-o` a file's name"));
    }
    let summary = with_bar(console, |progress| match &destination {
        Destination::Path(path) => deck.save_pdf(&options, path, progress),
        Destination::Stdout(file) => deck.write_pdf(&options, file, progress),
    })?;
    console.report(&summary.warnings);
    let Some(earlier) = args.changed_since.filter(|_| summary.pages == 0) else {
        return destination.announce(&in_words(&summary), console);
    };
    let words = format!(
        "No card has changed since {}, so nothing was written.",
        shown(&earlier)
    );
    if matches!(destination, Destination::Path(_)) {
        return console.say(words);
    }
    console.remark(words);
    Ok(())
}

fn in_words(summary: &Summary) -> String {
    let several = |count: usize, one: &str, many: &str| match count {
        0 => None,
        1 => Some(one.to_owned()),
        _ => Some(format!("{count} {many}")),
    };
    let parts = [
        several(summary.cards, "1 card", "cards"),
        several(summary.rulebooks as usize, "the rulebook", "rulebooks"),
        several(summary.boxes as usize, "the box", "boxes"),
    ];
    let page = (summary.paper.as_ref()).map_or("page".into(), |paper| format!("{paper} page"));
    let edge = |flip| if flip == Flip::Long { "long" } else { "short" };
    let handling = match summary.handling {
        Handling::Press => " CMYK, PDF/X-1a:2003.".into(),
        Handling::CardPages => String::new(),
        Handling::Fold => " Print at 100% on one side, then fold and glue.".into(),
        Handling::OneSide => " Print at 100%.".into(),
        Handling::TurnStack(flip) => format!(
            " Print the fronts at 100%, turn the stack on its {} edge, then print the backs.",
            edge(flip)
        ),
        Handling::BothSides(flip) => format!(
            " Print at 100% on both sides, flipping on the {} edge.",
            edge(flip)
        ),
    };
    let parts = listed(parts.into_iter().flatten());
    let mut words = format!("{parts} on {}.{handling}", counted(summary.pages, &page));
    if !summary.cut_files.is_empty() {
        let names: Vec<&str> = summary.cut_files.iter().map(|file| &*file.name).collect();
        words += &format!(" Cut files: {}.", names.join(", "));
    }
    words += &size_in_words(summary);
    if let Some(cards) = summary.replaced_cards {
        words += &format!(
            "\nIt replaces a PDF of {}, so `--changed-since` now knows only these. \
             Give `-o` another name to keep both.",
            counted(cards, "card")
        );
    }
    words
}

fn size_in_words(summary: &Summary) -> String {
    let size = match summary.bytes {
        bytes @ ..999_000 => format!("{} kB", bytes.div_ceil(1000)),
        bytes => format!("{:.1} MB", bytes as f64 / 1e6),
    };
    let way_out = if summary.bytes <= MOST_MAILED_BYTES {
        ""
    } else if 2 * summary.picture_bytes > summary.bytes {
        " To shrink it, use `--picture-dpi 300` and `--jpeg-quality 85`, or lower numbers."
    } else {
        " To shrink it, build a part of the deck at a time with `--only`."
    };
    format!(" The file is {size}.{way_out}")
}
