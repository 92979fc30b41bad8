//! What a caller can ask for. Each method mirrors the command's option of the same name.

use std::path::PathBuf;

use super::Error;
use crate::base::diagnostic::{Diagnostic, option};
use crate::base::presets::{self, Flip, Format, Layout, Marks, Order, Part, Sides};
use crate::base::units::Length;
use crate::options::{self, Asked, Input, Registration, Service};

/// What to print, and how. What is not set comes from the deck's `[print]` table.
///
/// Lengths are written with their unit, as in `3mm` or `0.125in`. A value that cannot be read is an
/// error when the options are used.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PdfOptions {
    asked: Asked,
    faults: Vec<(&'static str, String)>,
}

/// Which images to make, and how. Values are written as for [`PdfOptions`].
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ExportOptions {
    asked: Asked,
    faults: Vec<(&'static str, String)>,
}

/// The methods that both kinds of options have.
macro_rules! shared {
    () => {
        /// Puts out only the cards of which this is true, such as `cost > 3`.
        pub fn only(self, expression: impl Into<String>) -> Self {
            self.with(|asked| asked.only = Some(expression.into()))
        }

        /// Puts out the cards that this decklist names, in its order and with its counts.
        pub fn list(self, file: impl Into<PathBuf>) -> Self {
            self.with(|asked| asked.list = input(file, None))
        }

        /// As [`Self::list`], for a list in memory. Messages call it `name`.
        pub fn list_bytes(self, name: &str, list: &[u8]) -> Self {
            self.with(|asked| asked.list = input(name, Some(list)))
        }

        /// Turns failed rules and overflowing text into warnings. A missing picture or font then has
        /// a stand-in, with a warning.
        pub fn force(self, force: bool) -> Self {
            self.with(|asked| asked.policy.is_forced = force)
        }

        /// Fails on warnings too.
        pub fn strict(self, strict: bool) -> Self {
            self.with(|asked| asked.policy.is_strict = strict)
        }

        /// Which sides to put out.
        pub fn sides(self, sides: Sides) -> Self {
            self.with(|asked| asked.sides = Some(sides))
        }

        /// How much bleed to put out. Sheets have the deck's by default, and images none.
        pub fn bleed(self, length: impl Into<String>) -> Self {
            self.read(
                "bleed",
                Length::parse_non_negative(&length.into()),
                |asked| &mut asked.bleed,
            )
        }

        /// Makes what this card printer asks for.
        pub fn service(self, service: Service) -> Self {
            self.with(|asked| asked.service = Some(service))
        }

        /// Scales the cards to a size that the service sells, such as `poker`.
        pub fn service_size(self, size: impl Into<String>) -> Self {
            self.with(|asked| asked.service_size = Some(size.into()))
        }

        fn with(mut self, change: impl FnOnce(&mut Asked)) -> Self {
            change(&mut self.asked);
            self
        }

        /// Keeps a value, or else its fault, in place of any given before.
        fn read<T>(
            mut self,
            name: &'static str,
            value: Result<T, String>,
            slot: fn(&mut Asked) -> &mut Option<T>,
        ) -> Self {
            self.faults.retain(|(other, _)| *other != name);
            *slot(&mut self.asked) = value.map_err(|cause| self.faults.push((name, cause))).ok();
            self
        }

        pub(super) fn asked(&self) -> Result<&Asked, Error> {
            self.faults
                .first()
                .map_or(Ok(&self.asked), |(name, cause)| {
                    Err(Diagnostic::usage(cause)
                        .note(format!("in {}", option(name)))
                        .into())
                })
        }
    };
}

impl PdfOptions {
    shared!();

    /// A paper's name, such as `letter`, or its size, such as `200x280mm`.
    pub fn paper(self, paper: impl Into<String>) -> Self {
        self.read("paper", presets::paper(&paper.into()), |asked| {
            &mut asked.paper
        })
    }

    /// The edge that the printer cannot reach, which stays blank.
    pub fn margin(self, length: impl Into<String>) -> Self {
        self.read(
            "margin",
            Length::parse_non_negative(&length.into()),
            |asked| &mut asked.margin,
        )
    }

    /// Blank paper between one card's bleed and the next.
    pub fn gap(self, length: impl Into<String>) -> Self {
        self.read("gap", Length::parse_non_negative(&length.into()), |asked| {
            &mut asked.gap
        })
    }

    /// Draws guides for rounding the corners to this radius.
    pub fn corners(self, radius: impl Into<String>) -> Self {
        self.read(
            "corners",
            Length::parse_non_negative(&radius.into()),
            |asked| &mut asked.corner_radius,
        )
    }

    /// Turns each back page clockwise, then moves it right and down, as in `1mm,-0.5mm,0.2`.
    pub fn offset(self, offset: impl Into<String>) -> Self {
        self.read("offset", offset.into().parse(), |asked| &mut asked.offset)
    }

    /// How cards are arranged on the paper.
    pub fn layout(self, layout: Layout) -> Self {
        self.with(|asked| asked.layout = Some(layout))
    }

    /// The edge about which the printer turns the paper.
    pub fn flip(self, flip: Flip) -> Self {
        self.with(|asked| asked.flip = Some(flip))
    }

    /// The order of the pages.
    pub fn order(self, order: Order) -> Self {
        self.with(|asked| asked.order = Some(order))
    }

    /// What shows where to cut.
    pub fn marks(self, marks: Marks) -> Self {
        self.with(|asked| asked.marks = Some(marks))
    }

    /// Fixes the columns and rows of each sheet, as in `3x3`.
    pub fn grid(self, grid: impl Into<String>) -> Self {
        self.read("grid", grid.into().parse(), |asked| &mut asked.grid)
    }

    /// Leaves these places of the first sheet empty, as in `1,5` or `1-3`.
    pub fn skip(self, places: impl Into<String>) -> Self {
        self.read("skip", places.into().parse(), |asked| &mut asked.skipped)
    }

    /// Draws 3 or 4 marks for a cutting machine. This and the next three imply [`Marks::Registration`].
    pub fn registration(self, marks: u8) -> Self {
        let marks = matches!(marks, 3 | 4).then_some(marks);
        self.read(
            "registration",
            marks.ok_or("give 3 or 4 marks".into()),
            |asked| &mut asked.registration_count,
        )
    }

    /// How far a cutting machine's marks lie from the paper's edges: 10 mm or more.
    pub fn registration_inset(self, length: impl Into<String>) -> Self {
        let inset = Registration::read_inset(&length.into());
        self.read("registration-inset", inset, |asked| {
            &mut asked.registration_inset
        })
    }

    /// How long the arms of a cutting machine's marks are: 5 to 20 mm.
    pub fn registration_arm(self, length: impl Into<String>) -> Self {
        let arm = Registration::read_arm(&length.into());
        self.read("registration-arm", arm, |asked| &mut asked.registration_arm)
    }

    /// How thick the lines of a cutting machine's marks are: 0.3 to 1 mm.
    pub fn registration_line(self, length: impl Into<String>) -> Self {
        let line = Registration::read_line(&length.into());
        self.read("registration-line", line, |asked| {
            &mut asked.registration_line
        })
    }

    /// Which parts of the game to print.
    pub fn parts(self, parts: impl IntoIterator<Item = Part>) -> Self {
        let parts = Some(Vec::from_iter(parts)).filter(|parts| !parts.is_empty());
        self.read(
            "parts",
            parts.ok_or("name at least one part".into()),
            |asked| &mut asked.parts,
        )
    }

    /// Prints the rulebook and the box as well as the cards, or only the cards.
    pub fn all_parts(self, all_parts: bool) -> Self {
        self.parts([if all_parts { Part::All } else { Part::Cards }])
    }

    /// Prints this many sets.
    pub fn copies(self, sets: u32) -> Self {
        let sets = (sets > 0)
            .then_some(sets)
            .ok_or("give a number from 1".into());
        self.read("copies", sets, |asked| &mut asked.sets)
    }

    /// Puts the set's number on each front, so that mixed sets can be sorted.
    pub fn number_sets(self, number: bool) -> Self {
        self.with(|asked| asked.numbers_sets = number)
    }

    /// Also makes the cuts, for a cutting machine: [`Summary::cut_files`](super::Summary::cut_files).
    pub fn cut_files(self, cut_files: bool) -> Self {
        self.with(|asked| asked.cut_files = cut_files)
    }

    /// Prints only the cards that this earlier build lacks.
    pub fn changed_since(self, pdf: impl Into<PathBuf>) -> Self {
        self.with(|asked| asked.earlier = input(pdf, None))
    }

    /// As [`Self::changed_since`], for a PDF in memory. Messages call it `name`.
    pub fn changed_since_bytes(self, name: &str, pdf: &[u8]) -> Self {
        self.with(|asked| asked.earlier = input(name, Some(pdf)))
    }

    /// Crops and resamples to this resolution any picture that has over one and a half times as
    /// much. The default is 600, and `"full"` leaves every picture as it is.
    pub fn picture_dpi(self, dpi: impl ToString) -> Self {
        self.read("picture-dpi", dpi.to_string().parse(), |asked| {
            &mut asked.picture_dpi
        })
    }

    /// Stores opaque pictures that are not JPEG, and resampled ones that are, as JPEG of this
    /// quality, from 1 to 100.
    pub fn jpeg_quality(self, quality: u8) -> Self {
        let quality = (1..=100).contains(&quality).then_some(quality);
        self.read(
            "jpeg-quality",
            quality.ok_or("give a whole number from 1 to 100".into()),
            |asked| &mut asked.jpeg_quality,
        )
    }

    /// Writes CMYK PDF/X-1a for a print shop. That needs the Cargo feature `press`.
    pub fn press(self, press: bool) -> Self {
        self.with(|asked| asked.press = press)
    }

    /// The press's CMYK profile, in place of Coated FOGRA39.
    pub fn icc(self, profile: impl Into<PathBuf>) -> Self {
        self.with(|asked| asked.icc = input(profile, None))
    }

    /// As [`Self::icc`], for a profile in memory. Messages call it `name`.
    pub fn icc_bytes(self, name: &str, profile: &[u8]) -> Self {
        self.with(|asked| asked.icc = input(name, Some(profile)))
    }

    /// The most that the four inks may add up to, as a percentage from 100 to 400.
    pub fn ink_limit(self, percent: u16) -> Self {
        let percent = (100..=400).contains(&percent).then_some(percent);
        self.read(
            "ink-limit",
            percent.ok_or("give a whole percentage from 100 to 400".into()),
            |asked| &mut asked.ink_limit,
        )
    }

    /// Checks the values, and with a deck, that they can go together and with its `[print]` table.
    ///
    /// # Errors
    /// Names the first option at fault.
    pub fn validate(&self, deck: Option<&super::Deck>) -> Result<(), Error> {
        let asked = self.asked()?;
        if let Some(deck) = deck.map(super::Deck::inner) {
            options::for_sheets(asked, &deck.print, deck.bleed)?;
        }
        Ok(())
    }
}

impl ExportOptions {
    shared!();

    /// The kind of file. The default is PNG.
    pub fn format(self, format: Format) -> Self {
        self.with(|asked| asked.format = Some(format))
    }

    /// Pixels per inch. The default is 300.
    pub fn dpi(self, dpi: f64) -> Self {
        let dpi = (dpi >= 1.0 && dpi.is_finite()).then_some(dpi);
        self.read(
            "dpi",
            dpi.ok_or("give a number from 1, such as 300".into()),
            |asked| &mut asked.dpi,
        )
    }

    /// The web folder that Tabletop Simulator will load the images from.
    pub fn url(self, folder: impl Into<String>) -> Self {
        self.with(|asked| asked.url = Some(folder.into()))
    }

    /// Checks the values, and that they can go together.
    ///
    /// # Errors
    /// Names the first option at fault.
    pub fn validate(&self) -> Result<(), Error> {
        Ok(options::for_images(self.asked()?).map(drop)?)
    }
}

fn input(path: impl Into<PathBuf>, bytes: Option<&[u8]>) -> Option<Input> {
    Some(Input {
        path: path.into(),
        bytes: bytes.map(Into::into),
    })
}
