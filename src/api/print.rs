//! PDFs, and what to tell the person who prints them.

use std::io::Write;

use super::{Deck, Error, File, PdfOptions, UNWATCHED};
use crate::base::diagnostic::Diagnostic;
use crate::base::presets::{self, Flip, Layout, Order, Part, Sides};
use crate::base::units::Length;
use crate::engine::sheets::Printed;
use crate::engine::{self, Progress};
use crate::options::{self, Asked, Options};

/// Finished sheets.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pdf {
    /// The file's contents.
    pub bytes: Vec<u8>,
    /// How many pages it has.
    pub pages: usize,
    /// Advice on the deck.
    pub warnings: Vec<Diagnostic>,
    /// What it holds, and how to print it.
    pub summary: Summary,
}

/// What a PDF holds, and how to print it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Summary {
    /// There are none if nothing has changed since an earlier build.
    pub pages: usize,
    /// The size of the file.
    pub bytes: u64,
    /// How much of that is pictures that [`PdfOptions::picture_dpi`] and [`PdfOptions::jpeg_quality`] act on.
    pub picture_bytes: u64,
    /// Copies are counted.
    pub cards: usize,
    /// How many rulebooks there are.
    pub rulebooks: u32,
    /// How many boxes there are.
    pub boxes: u32,
    /// The paper's name or size, unless each page is the size of its card.
    pub paper: Option<String>,
    /// What to do with it.
    pub handling: Handling,
    /// Outlines for a cutting machine, if they were asked for. Each name, such as `cut.svg`, is to
    /// follow the PDF's stem and a dot.
    pub cut_files: Vec<File>,
    /// If only some of the deck was saved over a PDF with more cards, how many that had.
    pub replaced_cards: Option<usize>,
    /// Advice on the deck.
    pub warnings: Vec<Diagnostic>,
}

/// What to do with a PDF. Paper is always printed at 100%.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Handling {
    /// Print it on one side.
    #[default]
    OneSide,
    /// Print it on both sides, flipping on this edge.
    BothSides(Flip),
    /// Print the fronts, turn the stack on this edge, then print the backs.
    TurnStack(Flip),
    /// Print it on one side, then fold and glue.
    Fold,
    /// Each page is one card, for another program to lay out.
    CardPages,
    /// Give it to a print shop.
    Press,
}

/// The main choices of a PDF, once a deck's `[print]` table and the defaults have filled the gaps.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SheetPlan {
    /// The paper's name or size.
    pub paper: String,
    /// How cards are arranged on it.
    pub layout: Layout,
    /// The edge about which it is turned.
    pub flip: Flip,
    /// Which sides are put out.
    pub sides: Sides,
    /// The order of the pages.
    pub order: Order,
    /// What is printed. It never holds [`Part::All`].
    pub parts: Vec<Part>,
    /// Whether the backs are moved or turned.
    pub has_offset: bool,
}

impl Deck {
    /// What these options come to for this deck. They may still be unable to go together.
    ///
    /// # Errors
    /// If an option's value cannot be read.
    pub fn sheet_plan(&self, options: &PdfOptions) -> Result<SheetPlan, Error> {
        let deck = self.inner();
        let options = Options::new(options.asked()?, &deck.print, deck.bleed);
        let mut parts = vec![Part::Cards, Part::Rulebook, Part::Box];
        parts.retain(|part| options.has(*part) && (*part != Part::Rulebook || self.has_rulebook()));
        Ok(SheetPlan {
            paper: presets::paper_name(options.paper),
            layout: options.layout,
            flip: options.flip,
            sides: options.sides,
            order: options.order,
            parts,
            has_offset: !options.offset.is_zero(),
        })
    }

    /// Checks the deck and lays it out on sheets. The same deck always gives the same bytes.
    ///
    /// # Errors
    /// As [`Deck::check`], or if the options cannot be met.
    pub fn pdf(&self, options: &PdfOptions) -> Result<Pdf, Error> {
        let mut bytes = Vec::new();
        let summary = self.write_pdf(options, &mut bytes, UNWATCHED)?;
        Ok(Pdf::new(bytes, summary))
    }

    /// As [`Deck::pdf`], into a writer.
    ///
    /// # Errors
    /// As [`Deck::pdf`], or if writing fails. What has been written must then be thrown away.
    pub fn write_pdf(
        &self,
        options: &PdfOptions,
        mut out: impl Write,
        progress: Progress,
    ) -> Result<Summary, Error> {
        let asked = options.asked()?;
        Ok(self.summary(engine::pdf::write(&self.0, asked, &mut out, progress)?))
    }

    pub(super) fn summary(&self, printed: Printed) -> Summary {
        let options = &printed.options;
        let sets_of = |part| options.sets * u32::from(options.has(part));
        let mut cut_files = Vec::new();
        for cuts in &printed.outlines {
            let size = if printed.outlines.len() > 1 {
                format!("-{}", cuts.name)
            } else {
                String::new()
            };
            cut_files.push(File::new(format!("cut{size}.svg"), cuts.svg()));
            cut_files.push(File::new(format!("cut{size}.dxf"), cuts.dxf()));
        }
        Summary {
            pages: printed.pages,
            bytes: printed.bytes,
            picture_bytes: printed.picture_bytes,
            cards: printed.cards,
            rulebooks: self
                .inner()
                .rulebook
                .as_ref()
                .map_or(0, |_| sets_of(Part::Rulebook)),
            boxes: sets_of(Part::Box),
            paper: (!options.is_card_sized()).then(|| presets::paper_name(options.paper)),
            handling: match options.order {
                _ if options.ink_limit.is_some() => Handling::Press,
                _ if options.is_card_sized() => Handling::CardPages,
                _ if options.layout == Layout::Fold => Handling::Fold,
                _ if !printed.is_two_sided || options.sides != Sides::Both => Handling::OneSide,
                Order::Stack | Order::StackReversed => Handling::TurnStack(options.flip),
                _ => Handling::BothSides(options.flip),
            },
            cut_files,
            replaced_cards: None,
            warnings: printed.warnings,
        }
    }
}

impl Pdf {
    fn new(bytes: Vec<u8>, summary: Summary) -> Self {
        Self {
            bytes,
            pages: summary.pages,
            warnings: summary.warnings.clone(),
            summary,
        }
    }
}

/// A test sheet that finds a printer's flip edge, scaling and offset. Of the options, it takes the
/// paper, and an offset to test.
///
/// # Errors
/// If an option is wrong, or the paper is too small.
pub fn calibration(options: &PdfOptions) -> Result<Pdf, Error> {
    let options = options::for_sheets(options.asked()?, &Asked::default(), Length::ZERO)?;
    let bytes = engine::calibrate::calibration_pdf(options.paper, options.offset)?;
    let summary = Summary {
        pages: 2,
        bytes: bytes.len() as u64,
        paper: Some(presets::paper_name(options.paper)),
        handling: Handling::BothSides(options.flip),
        ..Summary::default()
    };
    Ok(Pdf::new(bytes, summary))
}

/// The papers that have names, from the smallest.
pub fn papers() -> Vec<String> {
    let sizes = presets::PAPERS.iter().map(|(_, size)| *size);
    sizes.map(presets::paper_name).collect()
}

/// The card sizes that have names, each with its width and height in millimetres.
pub fn card_sizes() -> Vec<(&'static str, f64, f64)> {
    let sizes = presets::CARDS.iter();
    Vec::from_iter(sizes.map(|(name, size)| (*name, size.width.to_mm(), size.height.to_mm())))
}
