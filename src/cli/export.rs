//! `deckpress export`: writes the cards as images.

use std::path::PathBuf;

use super::console::{Console, Failure, Outcome};
use super::destination::{is_stdout, shown};
use super::judging::JudgingArgs;
use super::progress::with_bar;
use super::sheet_args::Given;
use super::source::{DeckArgs, LookArgs};
use crate::api::wording::counted;
use crate::api::{ExportOptions, Format, Service, Sides};

#[derive(clap::Args)]
#[command(
    after_help = "What must match the sheets comes from `deckpress build`: outlines for a cutting machine \
    with --cut-files, and the PDF for DriveThruCards with --service drivethrucards."
)]
pub(super) struct Args {
    #[command(flatten)]
    deck: DeckArgs,
    /// The folder to write in
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The kind of file to write
    #[arg(long, ignore_case = true, default_value = "png")]
    format: Format,
    /// Which sides to put out [default: both]
    #[arg(long, ignore_case = true)]
    sides: Option<Sides>,
    /// How much bleed to put out [default: none]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    bleed: Option<String>,
    /// Pixels per inch [default: 300]
    #[arg(long, value_parser = resolution, allow_hyphen_values = true)]
    dpi: Option<f64>,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    judging: JudgingArgs,
    /// Write PNG files in the exact pixel size that this card printer asks for: makeplayingcards
    /// (mpc) or thegamecrafter (tgc)
    #[arg(
        long,
        ignore_case = true,
        hide_possible_values = true,
        help_heading = "Card printers and Tabletop Simulator"
    )]
    service: Option<Service>,
    /// Scale the cards to one of the service's sizes, such as poker
    #[arg(
        long,
        value_name = "NAME",
        requires = "service",
        help_heading = "Card printers and Tabletop Simulator"
    )]
    service_size: Option<String>,
    /// The web folder that Tabletop Simulator will load the images from [default: the output folder]
    #[arg(long, help_heading = "Card printers and Tabletop Simulator")]
    url: Option<String>,
}

fn resolution(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .or(Err("give a number from 1, such as 300"))
}

pub(super) fn run(args: Args, console: &mut Console) -> Outcome {
    let is_listed = args.judging.list.is_some();
    let options = ExportOptions::default().format(args.format);
    let options =
        (args
            .judging
            .add_list(options, ExportOptions::list, ExportOptions::list_bytes)?)
        .given(args.sides, ExportOptions::sides)
        .given(args.bleed, ExportOptions::bleed)
        .given(args.dpi, ExportOptions::dpi)
        .given(args.service, ExportOptions::service)
        .given(args.service_size, ExportOptions::service_size)
        .given(args.url, ExportOptions::url)
        .given(args.judging.only, ExportOptions::only)
        .force(args.judging.force)
        .strict(args.judging.strict);
    options.validate()?;
    if is_stdout(&args.output) {
        return Err(Failure::usage(
            "images cannot go to standard output",
            "give `-o` a folder",
        ));
    }
    let deck = args.deck.open(&args.look)?;
    let export = with_bar(console, |progress| {
        deck.save_images(&options, &args.output, progress)
    })?;
    console.report(&export.warnings);
    let mut words = format!(
        "{}: {}",
        shown(&args.output),
        counted(export.files.len(), "file")
    );
    if export.copies > export.cards && args.format != Format::Tts {
        let (copies, cards) = (export.copies, counted(export.cards, "different card"));
        words +=
            &format!("\nThese show {cards}, once each, and with their copies there are {copies}.");
        words += match args.service {
            Some(_) => " Set each card's quantity on the service's site, as in quantities.csv.",
            None if is_listed => "",
            None => " `deckpress list` has the counts.",
        };
    }
    console.say(words)
}
