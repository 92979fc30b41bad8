//! The options that say how cards are laid out on paper.

use crate::base::presets::{self, Flip, Layout, Sides};
use crate::base::units::{Length, Size};
use crate::impose::{Choices, Marks, Offset, Order};

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Sheets")]
pub(super) struct SheetArgs {
    /// a4, letter, legal, a3, sra3, tabloid, ..., or a size such as 200x280mm [default: a4]
    #[arg(long, value_parser = presets::paper)]
    paper: Option<Size>,
    /// The edge that the printer cannot reach, which stays blank [default: 5mm]
    #[arg(long, value_name = "LENGTH", value_parser = Length::parse_non_negative, allow_hyphen_values = true)]
    margin: Option<Length>,
    /// How cards are arranged on the paper [default: grid]
    #[arg(long, ignore_case = true)]
    layout: Option<Layout>,
    /// The edge about which the paper is turned over [default: long]
    #[arg(long, value_name = "EDGE", ignore_case = true)]
    flip: Option<Flip>,
    /// Which sides to put out [default: both]
    #[arg(long, ignore_case = true)]
    sides: Option<Sides>,
    /// The order of the pages [default: duplex]
    #[arg(long, ignore_case = true)]
    order: Option<Order>,
    /// How much bleed to put out [default: the deck's]
    #[arg(long, value_name = "LENGTH", value_parser = Length::parse_non_negative, allow_hyphen_values = true)]
    bleed: Option<Length>,
    /// Blank paper between one card's bleed and the next [default: 0mm]
    #[arg(long, value_name = "LENGTH", value_parser = Length::parse_non_negative, allow_hyphen_values = true)]
    gap: Option<Length>,
    /// What shows where to cut [default: crop]
    #[arg(long, ignore_case = true)]
    marks: Option<Marks>,
    /// Draw guides for rounding the corners to this radius, such as 3mm
    #[arg(long, value_name = "RADIUS", value_parser = Length::parse_non_negative, allow_hyphen_values = true)]
    corners: Option<Length>,
    /// Turn each back page clockwise, then move it right and down, as in 1mm,-0.5mm,0.2;
    /// `deckpress calibrate` finds the numbers
    #[arg(long, value_name = "X,Y[,DEGREES]", allow_hyphen_values = true)]
    offset: Option<Offset>,
}

impl SheetArgs {
    pub fn choices(&self) -> Choices {
        Choices {
            paper: self.paper,
            margin: self.margin,
            bleed: self.bleed,
            gap: self.gap,
            layout: self.layout,
            flip: self.flip,
            sides: self.sides,
            offset: self.offset,
            marks: self.marks,
            corner_radius: self.corners,
            order: self.order,
        }
    }
}
