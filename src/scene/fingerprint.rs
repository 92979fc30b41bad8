//! A hash of how a face comes out: equal fingerprints mean equal pixels.
//!
//! Structs are taken apart field by field here, so that a new field cannot be forgotten.

use super::face::{Face, Layer, PlacedFace};
use super::geometry::{numbers, path_data};
use super::text::{Glyph, Ink, Run, TextLayer, TextOutline};
use crate::base::cache::{Key, KeyBuilder};

/// What is kept of a face, to compare it with others once it is gone.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub fingerprint: Key,
    /// If it is to be found in a version 1 list of cards: its fingerprint there, and whether that
    /// PDF surely has the same glyphs.
    pub version_1: Option<(Key, bool)>,
}

impl Face {
    pub fn look(&self) -> Look {
        Look {
            fingerprint: self.fingerprint,
            version_1: None,
        }
    }
}

impl Layer {
    /// Each kind is named, and each list starts with its length, so that no two run together.
    pub fn describe(&self, key: &mut KeyBuilder) {
        key.numbers(&numbers(self.transform()));
        match self {
            Self::Art {
                drawing,
                transform: _,
            } => {
                key.text("art");
                key.key(drawing.key);
            }
            Self::Picture {
                picture,
                transform: _,
            } => {
                key.text("picture");
                key.key(picture.key);
            }
            Self::Path {
                marks,
                transform: _,
            } => {
                key.text("path");
                key.numbers(&[marks.len() as f32]);
                for mark in marks.iter() {
                    key.numbers(&[mark.path.len() as f32]);
                    mark.describe(key);
                }
            }
            Self::Face(PlacedFace {
                face,
                clip,
                mask,
                transform: _,
            }) => {
                key.text("face");
                key.key(face.fingerprint);
                key.numbers(&clip.to_f32());
                mask.iter().for_each(|mask| key.text(&path_data(mask)));
                // Extended bleed lies on top, and is no part of a face's own fingerprint.
                let top = face
                    .layers
                    .last()
                    .filter(|top| !matches!(top, Self::Text(_)));
                top.into_iter().for_each(|top| top.describe(key));
            }
            Self::Text(TextLayer {
                text,
                runs,
                transform: _,
            }) => {
                key.text("text");
                key.text(text);
                key.numbers(&[runs.len() as f32]);
                for (run, ink) in runs {
                    run.describe(key);
                    ink.describe(key);
                }
            }
        }
    }
}

impl Run {
    fn describe(&self, key: &mut KeyBuilder) {
        let Self {
            font,
            size,
            x,
            y,
            glyphs,
            style: _,
            ink: _,
        } = self;
        key.key(font.key);
        key.numbers(&[*size, *x, *y, glyphs.len() as f32]);
        for glyph in glyphs {
            let Glyph {
                id,
                advance,
                x_offset,
                y_offset,
                text: _,
            } = *glyph;
            key.numbers(&[id.into(), advance, x_offset, y_offset]);
        }
    }
}

impl Ink {
    fn describe(&self, key: &mut KeyBuilder) {
        let Self {
            fill,
            outline,
            is_slanted,
        } = *self;
        key.numbers(&fill.unwrap_or_default().map(f32::from));
        key.numbers(&[is_slanted.into(), outline.is_some().into()]);
        if let Some(TextOutline {
            colour,
            width,
            join,
            is_behind,
        }) = outline
        {
            key.numbers(&colour.map(f32::from));
            key.numbers(&[width, f32::from(join as u8), is_behind.into()]);
        }
    }
}
