//! The options that say how cards are laid out on paper.

use crate::api::{Flip, Layout, Marks, Order, PdfOptions, Sides};

const TWO_SIDES: &str = "Printing on both sides";
pub(super) const CUTTING: &str = "Cutting machines";

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Sheets")]
pub(super) struct SheetArgs {
    /// a4, letter, legal, a3, sra3, tabloid, ..., or a size such as 200x280mm [default: a4]
    #[arg(long, help_heading = None::<&str>)]
    paper: Option<String>,
    /// How cards are arranged on the paper [default: grid]
    #[arg(long, ignore_case = true)]
    layout: Option<Layout>,
    /// Which sides to put out [default: both]
    #[arg(long, ignore_case = true)]
    sides: Option<Sides>,
    /// The edge that the printer cannot reach, which stays blank [default: 5mm]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    margin: Option<String>,
    /// The edge about which the paper is turned over [default: long]
    #[arg(long, value_name = "EDGE", ignore_case = true, help_heading = TWO_SIDES)]
    flip: Option<Flip>,
    /// The order of the pages [default: duplex]
    #[arg(long, ignore_case = true, help_heading = TWO_SIDES)]
    order: Option<Order>,
    /// How much bleed to put out [default: the deck's]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    bleed: Option<String>,
    /// Blank paper between one card's bleed and the next [default: 0mm]
    #[arg(long, value_name = "LENGTH", allow_hyphen_values = true)]
    gap: Option<String>,
    /// What shows where to cut [default: crop]
    #[arg(long, ignore_case = true)]
    marks: Option<Marks>,
    /// Draw this many marks for a cutting machine [default: 3]
    #[arg(long, value_name = "3|4", help_heading = CUTTING)]
    registration: Option<u8>,
    /// From the paper's edges to those marks, 10mm or more [default: 10mm]
    #[arg(long, value_name = "LENGTH", help_heading = CUTTING)]
    registration_inset: Option<String>,
    /// The length of their arms, 5mm to 20mm [default: 20mm]
    #[arg(long, value_name = "LENGTH", help_heading = CUTTING)]
    registration_arm: Option<String>,
    /// The thickness of their lines, 0.3mm to 1mm [default: 0.5mm]
    #[arg(long, value_name = "LENGTH", help_heading = CUTTING)]
    registration_line: Option<String>,
    /// Draw guides for rounding the corners to this radius, such as 3mm
    #[arg(long, value_name = "RADIUS", allow_hyphen_values = true)]
    corners: Option<String>,
    /// Fix the columns and rows, as in 3x3 [default: as many as fit]
    #[arg(long, value_name = "CxR")]
    grid: Option<String>,
    /// Leave these places of the first sheet empty, as in 1,5 or 1-3
    #[arg(long, value_name = "PLACES")]
    skip: Option<String>,
    /// Turn each back page clockwise, then move it right and down, as in 1mm,-0.5mm,0.2;
    /// `deckpress calibrate` finds the numbers
    #[arg(long, value_name = "X,Y[,DEGREES]", allow_hyphen_values = true, help_heading = TWO_SIDES)]
    offset: Option<String>,
}

impl SheetArgs {
    pub fn options(self) -> PdfOptions {
        PdfOptions::default()
            .given(self.paper, PdfOptions::paper)
            .given(self.margin, PdfOptions::margin)
            .given(self.layout, PdfOptions::layout)
            .given(self.flip, PdfOptions::flip)
            .given(self.sides, PdfOptions::sides)
            .given(self.order, PdfOptions::order)
            .given(self.bleed, PdfOptions::bleed)
            .given(self.gap, PdfOptions::gap)
            .given(self.marks, PdfOptions::marks)
            .given(self.registration, PdfOptions::registration)
            .given(self.registration_inset, PdfOptions::registration_inset)
            .given(self.registration_arm, PdfOptions::registration_arm)
            .given(self.registration_line, PdfOptions::registration_line)
            .given(self.grid, PdfOptions::grid)
            .given(self.skip, PdfOptions::skip)
            .given(self.corners, PdfOptions::corners)
            .given(self.offset, PdfOptions::offset)
    }
}

pub(super) trait Given: Sized {
    /// Sets an option, if it was given.
    fn given<T>(self, value: Option<T>, set: fn(Self, T) -> Self) -> Self {
        value.into_iter().fold(self, set)
    }
}

impl<T> Given for T {}
