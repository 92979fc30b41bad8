//! A hash of how a face comes out.

use super::{Layer, TextOutline, numbers};
use crate::base::cache::KeyBuilder;

impl Layer {
    pub fn describe(&self, key: &mut KeyBuilder) {
        match self {
            Self::Art { drawing, transform } => {
                key.key(drawing.key);
                key.key(drawing.facts.fonts);
                key.numbers(&numbers(*transform));
            }
            Self::Picture { picture, transform } => {
                key.key(picture.key);
                key.numbers(&numbers(*transform));
            }
            Self::Path { marks, transform } => {
                marks.iter().for_each(|mark| mark.describe(key));
                key.numbers(&numbers(*transform));
            }
            Self::Face(placed) => {
                key.key(placed.face.fingerprint);
                key.numbers(&numbers(placed.transform));
                key.numbers(&placed.clip.to_f32());
            }
            Self::Text(layer) => {
                key.numbers(&numbers(layer.transform));
                key.text(&layer.text);
                for (run, ink) in &layer.runs {
                    key.key(run.font.key);
                    key.numbers(&[run.size, run.x, run.y, run.width(), ink.is_slanted.into()]);
                    key.numbers(&ink.fill.unwrap_or_default().map(f32::from));
                    if let Some(TextOutline {
                        colour,
                        width,
                        join,
                        is_behind,
                    }) = ink.outline
                    {
                        key.numbers(&colour.map(f32::from));
                        key.numbers(&[width, f32::from(join as u8), is_behind.into()]);
                    }
                }
            }
        }
    }
}
