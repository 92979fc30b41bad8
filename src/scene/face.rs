//! A finished side of a card, and the layers that faces and pages are made of.

use std::sync::Arc;

use usvg::Transform;
use usvg::tiny_skia_path::Path;

use super::drawing::{Drawing, each_node};
use super::geometry::{mapped, stretch};
use super::path::Mark;
use super::shown::Shown;
use super::text::TextLayer;
use crate::base::cache::{Key, KeyBuilder};
use crate::base::diagnostic::Diagnostic;
use crate::base::outline::Shape;
use crate::base::turn::Turn;
use crate::base::units::{Rect, Size};
use crate::pictures::Picture;

pub(crate) struct Face {
    pub size: Size,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// Equal for faces that come out the same, in any run and with any `--bleed`.
    pub fingerprint: Key,
}

/// Each transform leads from the layer's own coordinates to those of its face or page.
#[derive(Clone)]
pub(crate) enum Layer {
    Art {
        drawing: Arc<Drawing>,
        transform: Transform,
    },
    /// Measured in its pixels, as they are stored.
    Picture {
        picture: Arc<Picture>,
        transform: Transform,
    },
    Path {
        marks: Arc<[Mark]>,
        transform: Transform,
    },
    Text(TextLayer),
    Face(PlacedFace),
}

/// A face on a page, or on another face. It lies level, or turned by quarters.
#[derive(Clone)]
pub(crate) struct PlacedFace {
    pub face: Arc<Face>,
    pub transform: Transform,
    /// Where the face shows, after the transform.
    pub clip: Rect,
    /// It shows only inside this too, if it is not a rectangle.
    pub mask: Option<Path>,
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

    /// The face turned, on a card of this shape. Upright on a rectangle, it keeps its fingerprint.
    pub fn laid(self: Arc<Self>, turn: Turn, shape: Shape) -> Arc<Self> {
        if (turn, shape) == (Turn::Upright, Shape::Rectangle) {
            return self;
        }
        let size = turn.size(self.size);
        let turned = |layer: &Layer| layer.clone().moved(turn.onto(Rect::at_origin(size)));
        let how = Key::of(shape.name()).and_numbers(&[f32::from(turn as u8)]);
        Arc::new(Self {
            size,
            layers: self.layers.iter().map(turned).collect(),
            fingerprint: self.fingerprint.and(how),
        })
    }

    /// Roughly the memory that it keeps alive.
    pub fn bytes(&self) -> usize {
        let bytes = |layer: &Layer| match layer {
            Layer::Art { drawing, .. } => drawing.bytes,
            Layer::Picture { picture, .. } => picture.weight(),
            Layer::Path { marks, .. } => marks.iter().map(|it| size_of_val(&*it.path)).sum(),
            Layer::Face(placed) => placed.face.bytes(),
            Layer::Text(text) => 500 + 30 * text.text.len(),
        };
        self.layers.iter().map(bytes).sum()
    }
}

impl Layer {
    /// Equal for layers that come out the same.
    pub fn key_of(layers: &[Self]) -> Key {
        let mut key = KeyBuilder::new();
        layers.iter().for_each(|layer| layer.describe(&mut key));
        key.build()
    }

    /// Visits each picture of each layer, where the layers are enlarged by `scale`.
    pub fn each_picture(layers: &[Self], scale: f32, visit: &mut impl FnMut(Shown)) {
        for layer in layers {
            let scale = || scale * stretch(layer.transform());
            match layer {
                Self::Art { drawing, .. } => {
                    (drawing.facts.shown.iter()).for_each(|shown| visit(shown.scaled(scale())));
                }
                Self::Picture { picture, .. } => visit(Shown::whole(picture).scaled(scale())),
                Self::Face(placed) => Self::each_picture(&placed.face.layers, scale(), visit),
                Self::Path { .. } | Self::Text(_) => {}
            }
        }
    }

    /// Adds the words that they print to `words`, a line for each piece of text.
    pub fn words(layers: &[Self], words: &mut String) {
        for layer in layers {
            match layer {
                Self::Text(text) => words.extend([&*text.text, "\n"]),
                Self::Art { drawing, .. } => {
                    let mut read = |node: &usvg::Node, _: Transform| {
                        if let usvg::Node::Text(text) = node {
                            words.extend(text.chunks().iter().flat_map(|it| [it.text(), "\n"]));
                        }
                    };
                    each_node(drawing.tree.root(), Transform::identity(), &mut read);
                }
                Self::Face(placed) => Self::words(&placed.face.layers, words),
                Self::Picture { .. } | Self::Path { .. } => {}
            }
        }
    }

    /// Decodes their pictures, to find those that are damaged.
    pub fn picture_faults(layers: &[Self]) -> Vec<Diagnostic> {
        let mut faults = Vec::new();
        Self::each_picture(layers, 1.0, &mut |shown| faults.extend(shown.fault()));
        faults
    }

    pub fn marks(marks: impl Into<Arc<[Mark]>>) -> Self {
        Self::Path {
            marks: marks.into(),
            transform: Transform::identity(),
        }
    }

    /// Layers that stay where they are, and show only inside `clip`.
    pub fn clipped(layers: Vec<Self>, size: Size, clip: Rect) -> Self {
        let face = Arc::new(Face::new(size, layers));
        Self::Face(PlacedFace {
            face,
            transform: Transform::identity(),
            clip,
            mask: None,
        })
    }

    pub fn transform(&self) -> Transform {
        let (Self::Art { transform, .. }
        | Self::Picture { transform, .. }
        | Self::Path { transform, .. }
        | Self::Text(TextLayer { transform, .. })
        | Self::Face(PlacedFace { transform, .. })) = self;
        *transform
    }

    pub fn moved(mut self, by: Transform) -> Self {
        if let Self::Face(PlacedFace { clip, mask, .. }) = &mut self {
            *mask = mask.take().and_then(|mask| mask.transform(by));
            *clip = mapped(clip.to_f32(), by).unwrap_or_default();
        }
        let (Self::Art { transform, .. }
        | Self::Picture { transform, .. }
        | Self::Path { transform, .. }
        | Self::Text(TextLayer { transform, .. })
        | Self::Face(PlacedFace { transform, .. })) = &mut self;
        *transform = transform.post_concat(by);
        self
    }

    /// A rectangle that surely holds all that it paints, after `outer`.
    pub fn reach(&self, outer: Transform) -> Option<Rect> {
        let (edges, transform) = match self {
            Self::Art { drawing, transform } => {
                let size = drawing.tree.size();
                ([0.0, 0.0, size.width(), size.height()], *transform)
            }
            Self::Picture { picture, transform } => {
                let (width, height) = picture.pixels;
                ([0.0, 0.0, width as f32, height as f32], *transform)
            }
            Self::Path { marks, transform } => (
                joined(marks.iter().filter_map(Mark::reach).map(Some))?,
                *transform,
            ),
            Self::Text(text) => (joined(text.reaches())?, text.transform),
            Self::Face(placed) => (placed.clip.to_f32(), Transform::identity()),
        };
        mapped(edges, outer.pre_concat(transform))
    }
}

fn joined(mut areas: impl Iterator<Item = Option<usvg::Rect>>) -> Option<[f32; 4]> {
    let first = areas.next()??;
    let all = areas.try_fold(first, |all, area| all.join(&area?))?;
    Some([all.left(), all.top(), all.right(), all.bottom()])
}

impl PlacedFace {
    /// A face turned, then scaled to fill `trim`.
    pub fn new(face: Arc<Face>, trim: Rect, clip: Rect, turn: Turn) -> Self {
        let scale = (turn.size(trim.size()).width / face.size.width) as f32;
        Self {
            face,
            transform: turn.onto(trim).pre_scale(scale, scale),
            clip,
            mask: None,
        }
    }

    /// Whether the face could paint outside its clip. One with just enough bleed cannot.
    pub fn may_spill(&self) -> bool {
        let mut reaches = self.face.layers.iter().map(|it| it.reach(self.transform));
        !reaches.all(|reach| reach.is_some_and(|reach| self.clip.contains(reach)))
    }
}
