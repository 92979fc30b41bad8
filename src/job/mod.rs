//! Runs the stages above, from a deck to a finished thing.
//!
//! Takes a deck and what is wanted of it. Gives output and diagnostics. Checking and drawing share
//! one pass over the cards, and the output is kept only if the checks pass.

mod build;
mod calibrate;
pub(crate) mod drive_thru;
mod export;
mod parts;
mod press;
mod scaffold;
mod scaling;
mod survey;
mod table_top;

pub(crate) use build::{Print, Printed, compose, pdf};
pub(crate) use calibrate::calibration_pdf;
pub(crate) use export::{Export, Format, export};
pub(crate) use press::press_pdf;
pub(crate) use scaffold::scaffold;
use scaling::Scaling;
pub(crate) use survey::{Policy, Report, check};

/// Told how many steps of a long job are done, and how many there are.
pub(crate) type Progress<'a> = &'a dyn Fn(usize, usize);
