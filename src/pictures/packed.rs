//! A picture compressed in one of the ways that a PDF can hold.

use std::ops::Range;

use super::pixels::Model;
use super::profile::Profile;

pub(crate) struct Packed {
    pub width: u32,
    pub height: u32,
    /// Of the colours, or of the palette if there is one.
    pub model: Model,
    pub profile: Option<Profile>,
    pub coding: Coding,
    pub data: Vec<u8>,
    /// As a grey picture of the same size.
    pub opacity: Option<Box<Packed>>,
}

pub(crate) enum Coding {
    /// A whole JPEG file. Its inks are inverted, as Adobe's programs write them.
    Jpeg {
        /// Whether it holds red, green and blue themselves, and not brightness and two differences.
        is_rgb: bool,
    },
    /// Filtered and deflated, as in a PNG file.
    Rows { bits: u8, palette: Option<Vec<u8>> },
}

/// Drops all but these parts of a file, which are in order, without a second copy of it.
pub(super) fn keep(bytes: &mut Vec<u8>, parts: &[Range<usize>]) {
    let mut end = 0;
    for part in parts {
        if part.start != end {
            bytes.copy_within(part.clone(), end);
        }
        end += part.len();
    }
    bytes.truncate(end);
}

/// Adds a part to a list of them, as one with the last if they touch.
pub(super) fn add_part(parts: &mut Vec<Range<usize>>, part: Range<usize>) {
    match parts.last_mut() {
        Some(last) if last.end == part.start => last.end = part.end,
        _ => parts.push(part),
    }
}
