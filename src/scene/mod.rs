//! What is to be painted: faces, pages and their layers.

mod face;
mod fingerprint;

pub(crate) use face::{
    Colour, Drawing, Face, Ink, Layer, TextLayer, TextOutline, matrix, numbers, stretch,
};
