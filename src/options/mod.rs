//! How a deck is to be put out.
//!
//! Takes what was [`Asked`], by the caller and by the deck's `[print]` table. Gives the [`Options`]
//! that follow, or the first two wishes that cannot go together.

mod asked;
mod conflicts;
mod offset;
mod pictures;
mod places;
mod registration;
mod resolved;
mod services;

pub(crate) use asked::{Asked, Input, Policy};
pub(crate) use conflicts::{for_images, for_sheets};
pub(crate) use offset::Offset;
pub(crate) use pictures::{PictureDpi, PictureOptions};
pub(crate) use places::{Grid, Places};
pub(crate) use registration::Registration;
pub(crate) use resolved::Options;
pub use services::Service;
