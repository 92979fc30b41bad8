//! The options for a print shop or a card service.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Place};
use crate::base::limits;
use crate::base::presets;
use crate::base::units::Size;
use crate::deck::Deck;
use crate::job::{Print, drive_thru};
use crate::output::press::{PressSetup, Profile, USUAL_INK_LIMIT};

#[derive(clap::Args)]
#[command(next_help_heading = "Print shop")]
pub(super) struct PressArgs {
    /// Write CMYK PDF/X-1a for a print shop
    #[arg(long)]
    press: bool,
    /// The press's CMYK profile [default: Coated FOGRA39]
    #[arg(long, value_name = "FILE")]
    pub icc: Option<PathBuf>,
    /// The most that the four inks may add up to [default: 300]
    #[arg(long, value_name = "PERCENT", value_parser = ink_limit)]
    ink_limit: Option<u16>,
    /// Write the PDF that this card printer asks for
    #[arg(long, ignore_case = true)]
    service: Option<Service>,
    /// Scale the cards to a size that the service sells, such as poker
    #[arg(long, value_name = "SIZE", value_parser = presets::card_size, requires = "service")]
    service_size: Option<Size>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Service {
    /// DriveThruCards
    #[value(name = "drivethrucards", aliases = ["dtc", "drivethru"])]
    DriveThruCards,
    /// Those that `export` serves, known here only so as to say so
    #[value(name = "makeplayingcards", aliases = ["mpc", "thegamecrafter", "tgc", "gamecrafter"], hide = true)]
    TakesImages,
}

fn ink_limit(text: &str) -> Result<u16, &'static str> {
    let percent = text.trim_end_matches('%').trim().parse().ok();
    let percent = percent.filter(|percent| (100..=400).contains(percent));
    percent.ok_or("give a whole percentage from 100 to 400")
}

impl PressArgs {
    /// What to print, and the printing condition if it is for a press.
    pub fn resolve(
        &self,
        deck: &Arc<Deck>,
        print: Print,
    ) -> Result<(Print, Option<PressSetup>), Diagnostics> {
        let (print, ink_limit) = match self.service {
            Some(Service::TakesImages) => {
                let error = Diagnostic::usage("this service takes images, not a PDF");
                return Err(error
                    .hint("give the same `--service` to `deckpress export`")
                    .into());
            }
            Some(Service::DriveThruCards) => {
                let ink_limit = self.ink_limit.unwrap_or(drive_thru::INK_LIMIT);
                (
                    drive_thru::prepare(deck, print, self.service_size, ink_limit)?,
                    ink_limit,
                )
            }
            None if self.press => (print, self.ink_limit.unwrap_or(USUAL_INK_LIMIT)),
            None if self.icc.is_none() && self.ink_limit.is_none() => return Ok((print, None)),
            None => {
                let flag = if self.icc.is_some() {
                    "--icc"
                } else {
                    "--ink-limit"
                };
                let error =
                    Diagnostic::usage(format!("`{flag}` is for CMYK, and the everyday PDF is RGB"));
                return Err(error.hint("add `--press`").into());
            }
        };
        let profile = self
            .icc
            .as_deref()
            .map_or_else(Profile::fogra39, read_profile)?;
        Ok((print, Some(PressSetup { profile, ink_limit })))
    }
}

fn read_profile(path: &Path) -> Result<Profile, Diagnostic> {
    let mut bytes = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(limits::FILE_BYTES).read_to_end(&mut bytes));
    read.map_err(|error| {
        Diagnostic::error(
            Code::Icc,
            format!("cannot read `{}`: {error}", path.display()),
        )
        .hint("check the name, or leave out `--icc` for FOGRA39")
    })?;
    Profile::from_file(bytes, Place::file(path.display().to_string()))
}
