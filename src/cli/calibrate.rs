//! `deckpress calibrate`: writes a sheet that shows how a printer turns, scales and shifts.

use std::path::PathBuf;

use super::console::{Console, Outcome};
use crate::base::presets;
use crate::base::units::Size;
use crate::impose::Offset;
use crate::job;
use crate::output::save;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The PDF to write
    #[arg(short, long, value_name = "FILE", default_value = "calibration.pdf")]
    output: PathBuf,
    /// The paper that you print cards on: a4, letter, ..., or a size such as 200x280mm
    #[arg(long, value_parser = presets::paper, default_value = "a4")]
    paper: Size,
    /// Test this offset: if it is right, the scales come to zero
    #[arg(long, value_name = "X,Y[,DEGREES]", allow_hyphen_values = true)]
    offset: Option<Offset>,
}

pub(super) fn run(args: Args, console: &mut Console) -> Outcome {
    let pdf = job::calibration_pdf(args.paper, args.offset.unwrap_or_default())?;
    save::pdf(&args.output, &[], |file| file.write_all(&pdf))?;
    console.say(format_args!(
        "{}: a test sheet on {}. Print it at 100% on both sides, then follow its steps.",
        args.output.display(),
        presets::paper_name(args.paper)
    ))
}
