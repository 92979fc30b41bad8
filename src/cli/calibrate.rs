//! `deckpress calibrate`: writes a sheet that shows how a printer turns, scales and shifts.

use std::io::Write;
use std::path::PathBuf;

use super::console::{Console, Failure, Outcome};
use super::destination::Destination;
use super::sheet_args::Given;
use crate::api::{self, PdfOptions};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The PDF to write, a folder for it, or - for standard output [default: calibration.pdf]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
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
    let mut destination = Destination::new(args.output, "calibration.pdf", console)?;
    match &mut destination {
        Destination::Path(path) => pdf.save(path)?,
        Destination::Stdout(file) => file.write_all(&pdf.bytes).map_err(Failure::Output)?,
    }
    let paper = pdf.summary.paper.unwrap_or_default();
    let words =
        format!("a test sheet on {paper}. Print it at 100% on both sides, then follow its steps.");
    destination.announce(&words, console)
}
