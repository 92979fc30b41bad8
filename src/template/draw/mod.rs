//! Turns a filled-in template into layers: shared drawings, and typeset text between them.

mod chunks;
mod css;
mod effects;
mod facts;
mod fitting;
mod frame;
mod handover;
mod ignored;
mod measuring;
mod nesting;
mod painter;
mod parse;
mod piece;
mod range;
mod respell;
mod rich;
mod setting;
mod split;
mod strays;
mod style;
mod text;
mod underline;
mod unscaled;
mod viewport;
mod write;

pub(super) use fitting::least_size;
pub(super) use measuring::Cascade;
pub(super) use nesting::own_transform;
pub(super) use painter::{Drawings, Painter};
pub(super) use viewport::{Viewport, measure};
pub(crate) use write::escape;
