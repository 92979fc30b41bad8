//! A strip is the least that can go into a column: a line of text, or a row of pictures.
//! All measures are in points.

use std::rc::Rc;
use std::sync::Arc;

use usvg::Transform;

use crate::base::units::{Length, Point, Rect, Size};
use crate::parts::colour::Rgb;
use crate::scene::{Face, Layer, Mark, Pen, PlacedFace, Shade, Turn};

/// How bad it is to start a column with a strip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Break {
    /// At a heading.
    Best,
    #[default]
    Good,
    /// Inside a paragraph.
    Fair,
    /// Inside a table or a call-out, or between a picture and the words about it.
    Poor,
    /// After a heading, or leaving one line alone. Only if the column has no other break.
    Never,
}

#[derive(Clone, Default)]
pub(super) struct Strip {
    /// Space above it, which the top of a column swallows.
    pub gap: f32,
    pub height: f32,
    pub start: Break,
    /// Measured from the column's left edge and the strip's top.
    pub layers: Vec<Layer>,
    /// The call-outs that it is in, outermost first.
    pub call_outs: Vec<CallOut>,
    /// A table's head, to repeat if the strip starts a column.
    pub head: Option<Rc<Strip>>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct CallOut {
    pub id: usize,
    pub left: f32,
    pub width: f32,
}

pub(super) fn area(left: f32, top: f32, width: f32, height: f32) -> Rect {
    let [left, top, width, height] = [left, top, width, height].map(|it| Length::pt(it.into()));
    Rect::new(Point::new(left, top), Size::new(width, height))
}

pub(super) fn fill(area: Rect, colour: Rgb) -> Layer {
    Layer::marks([Mark::rects(Pen::Fill(Shade::rgb(colour)), [area])])
}

pub(super) fn picture(face: &Arc<Face>, area: Rect) -> Layer {
    Layer::Face(PlacedFace::new(face.clone(), area, area, Turn::Upright))
}

pub(super) fn shifted(layers: Vec<Layer>, right: f32, down: f32) -> impl Iterator<Item = Layer> {
    let shift = Transform::from_translate(right, down);
    layers.into_iter().map(move |layer| layer.moved(shift))
}

impl Strip {
    pub fn blank(height: f32, start: Break) -> Self {
        Self {
            height,
            start,
            ..Self::default()
        }
    }

    /// Strips as one, which cannot be parted.
    pub fn joined(strips: Vec<Self>) -> Self {
        let mut whole = Self::default();
        for (index, strip) in strips.into_iter().enumerate() {
            let top = whole.height + if index == 0 { 0.0 } else { strip.gap };
            whole.lay(top, strip);
        }
        whole
    }

    /// Takes in another strip, `top` below its own top.
    pub fn lay(&mut self, top: f32, other: Self) {
        self.height = self.height.max(top + other.height);
        self.layers.extend(shifted(other.layers, 0.0, top));
    }

    /// Its height at the top of a column.
    pub fn leading_height(&self) -> f32 {
        self.height + self.head.as_ref().map_or(0.0, |head| head.height)
    }
}

/// The height of a column of these strips.
pub(super) fn height(strips: &[Strip]) -> f32 {
    strips.split_first().map_or(0.0, |(first, rest)| {
        first.leading_height() + rest.iter().map(|it| it.gap + it.height).sum::<f32>()
    })
}

/// Makes every break among these strips at least so bad.
pub(super) fn bind(strips: &mut [Strip], least: Break) {
    for strip in strips.iter_mut().skip(1) {
        strip.start = strip.start.max(least);
    }
}
