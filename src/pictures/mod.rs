//! Photographs and other pictures made of pixels.
//!
//! Takes a file's bytes. Gives a [`Picture`], which is measured but holds no pixels, and from it
//! either its pixels or the data that a PDF stores.

mod album;
mod jpeg;
mod metadata;
mod packed;
mod picture;
mod pixels;
mod png;
mod profile;
mod recent;
mod svg_size;
mod webp;

pub(crate) use album::Album;
pub(crate) use metadata::resolutions;
pub(crate) use packed::{Coding, Packed};
pub(crate) use picture::{Format, Picture};
pub(crate) use pixels::{Model, Pixels};
pub(crate) use svg_size::{SvgSize, in_user_units, user_units};

/// The error says what is wrong with the file.
type Decoded<T> = Result<T, Box<dyn std::error::Error>>;
