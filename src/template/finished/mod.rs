//! Finished pictures as faces: how each lies on its card, and the bleed that is made from it.

mod border;
mod corners;
mod mirror;
mod placing;
mod ring;

pub(super) use mirror::mirrored;
pub(super) use placing::Placing;
pub(super) use ring::mirrored_around;
