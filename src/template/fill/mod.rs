//! Fills a template in for one card: values, conditions, loops and links to other files.

mod crop;
mod filler;
mod framing;
mod library;
mod memo;
mod probing;
mod qr;
pub(super) mod stand_in;
mod values;
mod walk;

pub(super) use crop::{cropped, shares_of};
pub(super) use filler::Filler;
pub(super) use framing::with_background;
pub(super) use library::{Asset, Library};
pub(super) use memo::Memo;
