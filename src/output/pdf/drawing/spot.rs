//! Where in a drawing something is being painted.

use krilla::color::{Color, luma, rgb};
use krilla::num::NormalizedF32;
use usvg::{Rect, Transform};

#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// From here to the tree, which is measured in points.
    pub transform: Transform,
    /// What can show of the tree. All of a pattern's tile can.
    pub window: Option<Rect>,
    /// In a mask. PDF weighs red, green and blue otherwise than SVG, so it is given greys.
    pub is_grey: bool,
}

impl Spot {
    pub fn on(window: Option<Rect>) -> Self {
        Self {
            transform: Transform::identity(),
            window,
            is_grey: false,
        }
    }

    pub fn within(self, inner: Transform) -> Self {
        Self {
            transform: self.transform.pre_concat(inner),
            ..self
        }
    }

    /// A rectangle round the part of `area` that can show.
    pub fn shown(self, area: Rect) -> Option<Rect> {
        self.window.map_or(Some(area), |window| {
            window.transform(self.transform.invert()?)?.intersect(&area)
        })
    }

    /// Grey is given as such, so that a printer uses black ink alone.
    pub fn colour(self, colour: usvg::Color) -> Color {
        let is_grey = self.is_grey || colour.red == colour.green && colour.red == colour.blue;
        Self { is_grey, ..self }.stop_colour(colour)
    }

    /// All the stops of a gradient must be of one kind.
    pub fn stop_colour(self, usvg::Color { red, green, blue }: usvg::Color) -> Color {
        if self.is_grey {
            luma::Color::new(luminance([red, green, blue])).into()
        } else {
            rgb::Color::new(red, green, blue).into()
        }
    }
}

pub(super) fn luminance(colour: [u8; 3]) -> u8 {
    let [red, green, blue] = colour.map(f32::from);
    (0.2125 * red + 0.7154 * green + 0.0721 * blue).round() as u8
}

pub(super) fn share(number: f32) -> NormalizedF32 {
    NormalizedF32::new(number.clamp(0.0, 1.0)).unwrap_or(NormalizedF32::ONE)
}
