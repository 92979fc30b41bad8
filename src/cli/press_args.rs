//! The options for a print shop or a card service.

use std::path::PathBuf;

use super::sheet_args::Given;
use crate::api::{PdfOptions, Service};

#[derive(clap::Args)]
#[command(next_help_heading = "Print shop")]
pub(super) struct PressArgs {
    /// Write CMYK PDF/X-1a for a print shop
    #[arg(long)]
    press: bool,
    /// The press's CMYK profile [default: Adobe's Coated FOGRA39, under the terms in LICENSE-FOGRA39]
    #[arg(long, value_name = "FILE")]
    icc: Option<PathBuf>,
    /// The most that the four inks may add up to [default: 300]
    #[arg(long, value_name = "PERCENT", value_parser = ink_limit)]
    ink_limit: Option<u16>,
    /// Write the PDF that this card printer asks for: drivethrucards
    #[arg(long, ignore_case = true, hide_possible_values = true)]
    service: Option<Service>,
    /// Scale the cards to a size that the service sells, such as poker
    #[arg(long, value_name = "SIZE", requires = "service")]
    service_size: Option<String>,
}

fn ink_limit(text: &str) -> Result<u16, &'static str> {
    let percent = text.trim_end_matches('%').trim().parse();
    percent.or(Err("give a whole percentage from 100 to 400"))
}

impl PressArgs {
    pub fn add_to(self, options: PdfOptions) -> PdfOptions {
        (options.press(self.press))
            .given(self.icc, PdfOptions::icc)
            .given(self.ink_limit, PdfOptions::ink_limit)
            .given(self.service, PdfOptions::service)
            .given(self.service_size, PdfOptions::service_size)
    }
}
