//! A drawing in pixels, and the work that those take.
//!
//! Takes a drawing's tree. Gives its pixels, or a count of the work before any is done. resvg draws
//! filters and pictures. Groups and shapes are put together here, because resvg makes a layer or a
//! pattern's tile at its full size however little of it shows, and keeps nothing for the next card.

mod layers;
mod likeness;
mod regions;
mod shapes;
mod tile;
mod window;
mod work;

pub(crate) use layers::Renderer;
pub(crate) use likeness::{key_of, key_outside};
pub(crate) use regions::{Regions, trimmed};
pub(crate) use shapes::shader;
pub(crate) use window::bounds;
pub(crate) use work::work;
