//! A finished side of a card. Painting one leaves no decisions to make.

use std::sync::Arc;

use usvg::tiny_skia_path::LineJoin;
use usvg::{Transform, Tree};

use crate::base::cache::{Key, KeyBuilder};
use crate::base::units::Size;
use crate::template::{Facts, Source};
use crate::typeset::Run;

/// Red, green, blue and opacity.
pub(crate) type Colour = [u8; 4];
/// How far an upright font leans to stand in for an italic.
const SLANT: f32 = 0.21;

/// Coordinates are in points, from the top left corner of the trim.
pub(crate) struct Face {
    pub size: Size,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// Equal for faces that come out the same, in any run and with any `--bleed`.
    pub fingerprint: Key,
}

#[derive(Clone)]
pub(crate) enum Layer {
    Art {
        drawing: Arc<Drawing>,
        transform: Transform,
    },
    Text(TextLayer),
}

/// A piece of art that any number of faces may share. It is cut off at the edges of its tree.
pub(crate) struct Drawing {
    pub key: Key,
    pub tree: Tree,
    pub facts: Facts,
    /// Kept if it has pictures, for [`Self::with_pictures`].
    pub source: Option<Source>,
    /// Roughly the memory that it takes.
    pub bytes: usize,
}

#[derive(Clone)]
pub(crate) struct TextLayer {
    pub transform: Transform,
    /// What the glyphs stand for.
    pub text: String,
    pub runs: Vec<(Run, Ink)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Ink {
    pub fill: Option<Colour>,
    pub outline: Option<TextOutline>,
    pub is_slanted: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TextOutline {
    pub colour: Colour,
    pub width: f32,
    pub join: LineJoin,
    pub is_behind: bool,
}

impl Ink {
    pub fn solid([red, green, blue]: [u8; 3]) -> Self {
        Self {
            fill: Some([red, green, blue, 255]),
            ..Self::default()
        }
    }

    /// What to do to a run before its layer's transform.
    pub fn lean(&self, run: &Run) -> Transform {
        if self.is_slanted {
            Transform::from_row(1.0, 0.0, -SLANT, 1.0, SLANT * run.y, 0.0)
        } else {
            Transform::identity()
        }
    }
}

impl Drawing {
    /// All that it paints, in its tree's coordinates.
    pub fn bounds(&self) -> Option<usvg::Rect> {
        self.facts.bounds
    }
}

impl Face {
    pub fn new(size: Size, layers: Vec<Layer>) -> Self {
        let mut key = KeyBuilder::new();
        key.numbers(&[size.width.to_f32(), size.height.to_f32()]);
        layers.iter().for_each(|layer| layer.describe(&mut key));
        Self {
            size,
            layers,
            fingerprint: key.build(),
        }
    }

    /// Roughly the memory that it keeps alive.
    pub fn bytes(&self) -> usize {
        let bytes = |layer: &Layer| match layer {
            Layer::Art { drawing, .. } => drawing.bytes,
            Layer::Text(text) => 500 + 30 * text.text.len(),
        };
        self.layers.iter().map(bytes).sum()
    }
}

impl Layer {
    /// A rectangle that surely holds all that it paints, after `outer`.
    pub fn reach(&self, outer: Transform) -> Option<usvg::Rect> {
        let (area, transform) = match self {
            Self::Art { drawing, transform } => (drawing.tree.size().to_rect(0.0, 0.0)?, transform),
            Self::Text(layer) => {
                let mut inks = layer.runs.iter().map(|(run, ink)| {
                    // A mitre reaches two widths out, and a slant less than an em.
                    let more = run.size + ink.outline.map_or(0.0, |outline| 2.0 * outline.width);
                    let [left, top, right, bottom] = run.ink;
                    usvg::Rect::from_ltrb(left, top, right, bottom)?.outset(more, more)
                });
                let first = inks.next()??;
                (
                    inks.try_fold(first, |all, ink| all.join(&ink?))?,
                    &layer.transform,
                )
            }
        };
        area.transform(outer.pre_concat(*transform))
    }
}

/// A transform in the order of SVG's `matrix()`.
pub(crate) fn numbers(transform: Transform) -> [f32; 6] {
    let Transform {
        sx,
        ky,
        kx,
        sy,
        tx,
        ty,
    } = transform;
    [sx, ky, kx, sy, tx, ty]
}

/// A transform as SVG writes it.
pub(crate) fn matrix(transform: Transform) -> String {
    let [a, b, c, d, e, f] = numbers(transform);
    format!("matrix({a} {b} {c} {d} {e} {f})")
}

/// The most that a transform enlarges along either axis.
pub(crate) fn stretch(transform: Transform) -> f32 {
    transform
        .sx
        .hypot(transform.ky)
        .max(transform.kx.hypot(transform.sy))
}
