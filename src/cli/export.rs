//! `deckpress export`: writes the cards as images.

use std::path::PathBuf;

use super::console::{Console, Outcome};
use super::judging::JudgingArgs;
use super::progress::with_bar;
use super::source::{DeckArgs, LookArgs};
use crate::base::diagnostic::{Diagnostic, counted};
use crate::base::presets::Sides;
use crate::base::units::Length;
use crate::job::{self, Export, Format};
use crate::output::service::Service;

const USUAL_DPI: f64 = 300.0;

#[derive(clap::Args)]
#[command(
    after_help = "What must match the sheets comes from `deckpress build`: outlines for a cutting machine \
    with --cut-files, and the PDF for DriveThruCards with --service drivethrucards."
)]
pub(super) struct Args {
    #[command(flatten)]
    deck: DeckArgs,
    /// The kind of file to write
    #[arg(long, ignore_case = true, default_value = "png")]
    format: Format,
    /// The folder to write in
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Which sides to put out [default: both]
    #[arg(long, ignore_case = true)]
    sides: Option<Sides>,
    /// How much bleed to put out [default: none]
    #[arg(long, value_name = "LENGTH", value_parser = Length::parse_non_negative, allow_hyphen_values = true)]
    bleed: Option<Length>,
    /// Pixels per inch [default: 300]
    #[arg(long, value_parser = resolution, allow_hyphen_values = true)]
    dpi: Option<f64>,
    /// Write PNG files in the exact pixel size that this card printer asks for
    #[arg(long, ignore_case = true)]
    service: Option<Service>,
    /// Scale the cards to one of the service's sizes, such as poker
    #[arg(long, value_name = "NAME", requires = "service")]
    service_size: Option<String>,
    /// The web folder that Tabletop Simulator will load the images from [default: the output folder]
    #[arg(long)]
    url: Option<String>,
    #[command(flatten)]
    look: LookArgs,
    #[command(flatten)]
    judging: JudgingArgs,
}

fn resolution(text: &str) -> Result<f64, &'static str> {
    text.trim()
        .parse()
        .ok()
        .filter(|dpi: &f64| *dpi >= 1.0 && dpi.is_finite())
        .ok_or("give a number from 1, such as 300")
}

impl Args {
    /// Refuses an option that the format or the service would have to ignore.
    fn check(&self) -> Result<(), Diagnostic> {
        let (is_tts, has_service) = (self.format == Format::Tts, self.service.is_some());
        let has_bleed = self.bleed.is_some_and(|bleed| bleed > Length::ZERO);
        let conflicts = [
            (
                has_service && self.format != Format::Png,
                "--service",
                "the services take PNG files",
            ),
            (
                has_service && self.bleed.is_some(),
                "--bleed",
                "the service sets the bleed",
            ),
            (
                has_service && self.dpi.is_some_and(|dpi| dpi != USUAL_DPI),
                "--dpi",
                "the service sets the pixel size",
            ),
            (
                self.format == Format::Svg && self.dpi.is_some(),
                "--dpi",
                "SVG has no pixels",
            ),
            (
                is_tts && has_bleed,
                "--bleed",
                "Tabletop Simulator shows cards at their cut size",
            ),
            (
                is_tts && self.sides.is_some_and(|sides| sides != Sides::Both),
                "--sides",
                "Tabletop Simulator needs both sides",
            ),
            (
                !is_tts && self.url.is_some(),
                "--url",
                "only `--format tts` links to its images",
            ),
        ];
        conflicts
            .into_iter()
            .find(|(is_met, ..)| *is_met)
            .map_or(Ok(()), |(_, flag, why)| {
                Err(Diagnostic::usage(format!(
                    "`{flag}` cannot go with these options, because {why}"
                ))
                .hint(format!("leave out `{flag}`")))
            })
    }
}

pub(super) fn run(args: Args, console: &mut Console) -> Outcome {
    args.check()?;
    let deck = args.deck.load(&args.look)?;
    let export = Export {
        format: args.format,
        sides: args.sides.unwrap_or_default(),
        bleed: args.bleed.unwrap_or_default(),
        dpi: args.dpi.unwrap_or(USUAL_DPI),
        service: args.service.map(|service| (service, args.service_size)),
        url: args.url,
        policy: args.judging.policy(),
        only: args.judging.only,
    };
    let (files, warnings) = with_bar(console, |progress| {
        job::export(&deck, &export, &args.output, progress)
    })?;
    console.report(&warnings);
    console.say(format_args!(
        "{}: {}",
        args.output.display(),
        counted(files, "file")
    ))
}
