//! Writes files.
//!
//! Takes pages. Gives PDF, PNG, SVG and the rest, each from one painter of the same layers.

pub(crate) mod cut;
pub(crate) mod names;
#[cfg(feature = "save")]
pub(crate) mod new_folder;
pub(crate) mod pdf;
pub(crate) mod png;
#[cfg(feature = "press")]
pub(crate) mod press;
pub(crate) mod raster;
pub(crate) mod record;
#[cfg(feature = "save")]
pub(crate) mod save;
pub(crate) mod svg;
#[cfg(test)]
mod tests;
pub(crate) mod tts;

use crate::base::diagnostic::{Code, Diagnostic};

/// Takes each finished file, with its name.
pub(crate) type FileSink<'a> = &'a mut dyn FnMut(&str, &[u8]) -> Result<(), Diagnostic>;

pub(crate) fn unwritten(error: std::io::Error) -> Diagnostic {
    Diagnostic::error(Code::Output, format!("cannot write the PDF: {error}"))
        .hint("check the free space")
}
