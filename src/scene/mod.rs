//! What is to be painted: faces, pages and their layers. Painting one leaves no decisions to make.
//!
//! Coordinates are in points, from the top left corner of a page or of a face's trim.

mod drawing;
mod face;
mod fingerprint;
mod geometry;
mod page;
mod path;
mod shown;
mod text;

pub(crate) use crate::base::turn::Turn;
pub(crate) use drawing::{Drawing, Facts, PictureKinds, as_svg, each_node, patterns, reread};
pub(crate) use face::{Face, Layer, PlacedFace};
pub(crate) use fingerprint::Look;
pub(crate) use geometry::{mapped, matrix, numbers, path_data, stretch};
pub(crate) use page::Page;
pub(crate) use path::{Colour, Mark, Pen, Segment, Shade, Stroke, is_black};
pub(crate) use shown::Shown;
pub(crate) use text::{Glyph, Ink, Run, TextLayer, TextOutline};
