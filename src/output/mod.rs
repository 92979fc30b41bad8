//! Writes files.
//!
//! Takes pages. Gives PDF, PNG, SVG and the rest, each from one painter of the same layers.

pub(crate) mod cut;
pub(crate) mod names;
pub(crate) mod pdf;
pub(crate) mod png;
pub(crate) mod press;
pub(crate) mod raster;
pub(crate) mod record;
pub(crate) mod save;
pub(crate) mod service;
pub(crate) mod svg;
pub(crate) mod tts;
