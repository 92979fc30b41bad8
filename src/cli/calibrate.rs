//! `deckpress calibrate`: writes a sheet that shows how a printer turns, scales and shifts.

use std::path::PathBuf;

use super::console::{Console, Outcome};
use super::sheet_args::Given;
use crate::api::{self, PdfOptions};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The PDF to write
    #[arg(short, long, value_name = "FILE", default_value = "calibration.pdf")]
    output: PathBuf,
    /// The paper that you print cards on: a4, letter, ..., or a size such as 200x280mm
    #[arg(long, default_value = "a4")]
    paper: String,
    /// Test this offset: if it is right, the scales come to zero
    #[arg(long, value_name = "X,Y[,DEGREES]", allow_hyphen_values = true)]
    offset: Option<String>,
}

pub(super) fn run(args: Args, console: &mut Console) -> Outcome {
    let options = PdfOptions::default().paper(args.paper);
    let pdf = api::calibration(&options.given(args.offset, PdfOptions::offset))?;
    pdf.save(&args.output)?;
    console.say(format_args!(
        "{}: a test sheet on {}. Print it at 100% on both sides, then follow its steps.",
        args.output.display(),
        pdf.summary.paper.unwrap_or_default()
    ))
}
