//! Pixels, and where a page lies in them.

use resvg::tiny_skia::{FillRule, IntRect, Mask, Path};
use usvg::Transform;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::units::{Length, Rect};

/// Paper: red, green and blue for each pixel, row by row, white at first.
#[derive(Clone)]
pub(crate) struct Canvas {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 3]>,
}

/// A part of a page or a face, and the pixels that it is drawn in.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub width: u32,
    pub height: u32,
    /// From the page or the face to pixels.
    pub transform: Transform,
}

impl View {
    /// `area` at a resolution. Pixel sizes round to nearest.
    pub fn new(area: Rect, dpi: f64) -> Result<Self, Diagnostic> {
        let pixels = |side: Length| (side.to_inches() * dpi).round().max(1.0);
        let (width, height) = (pixels(area.width()), pixels(area.height()));
        if width * height > limits::OUTPUT_PIXELS as f64 {
            let cause = format!(
                "an image of {width} × {height} pixels is over the limit of {} million",
                limits::OUTPUT_PIXELS / 1_000_000
            );
            return Err(Diagnostic::error(Code::Limit, cause).hint("use a lower resolution"));
        }
        Ok(Self::filling(area, width as u32, height as u32))
    }

    /// `area`, filling exactly this many pixels.
    pub fn filling(area: Rect, width: u32, height: u32) -> Self {
        let transform = Transform::from_scale(
            width as f32 / area.width().to_f32(),
            height as f32 / area.height().to_f32(),
        );
        Self {
            width,
            height,
            transform: transform.pre_translate(-area.left.to_f32(), -area.top.to_f32()),
        }
    }
}

impl Canvas {
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            pixels: vec![[255; 3]; width as usize * height as usize],
        }
    }

    /// A copy of `area`, which lies inside the canvas.
    pub(super) fn part(&self, area: IntRect) -> Self {
        let rows = self.pixels.chunks_exact(self.width as usize);
        let rows = rows.take(area.bottom() as usize).skip(area.top() as usize);
        let rows: Vec<_> = rows
            .map(|row| &row[area.left() as usize..area.right() as usize])
            .collect();
        Self {
            width: area.width(),
            height: area.height(),
            pixels: rows.concat(),
        }
    }

    /// The whole pixels of the canvas that are nearest to `area`, which is in pixels.
    pub(super) fn window(&self, area: Rect) -> Option<IntRect> {
        let [left, top, right, bottom] = area.to_f32();
        let [left, right] = [left, right].map(|x| x.round().clamp(0.0, self.width as f32) as i32);
        let [top, bottom] = [top, bottom].map(|y| y.round().clamp(0.0, self.height as f32) as i32);
        IntRect::from_ltrb(left, top, right, bottom)
    }

    /// How much of each pixel lies inside a path.
    pub fn coverage(&self, path: &Path, transform: Transform) -> Vec<u8> {
        let Some(mut mask) = Mask::new(self.width, self.height) else {
            return Vec::new();
        };
        mask.fill_path(path, FillRule::Winding, true, transform);
        mask.take()
    }

    /// Keeps so much of each pixel, and takes the rest from a canvas of the same size.
    pub(super) fn lay_over(&mut self, under: &Self, coverage: &[u8]) {
        for ((pixel, under), &share) in self.pixels.iter_mut().zip(&under.pixels).zip(coverage) {
            let [red, green, blue] = pixel.map(|channel| scaled(channel, share));
            *pixel = *under;
            blend(pixel, [red, green, blue, share]);
        }
    }

    /// Copies another canvas in, with its corner at (`x`, `y`).
    pub fn paste(&mut self, other: &Self, x: u32, y: u32) {
        let rows = self
            .pixels
            .chunks_exact_mut(self.width as usize)
            .skip(y as usize);
        for (row, source) in rows.zip(other.pixels.chunks_exact(other.width as usize)) {
            row[x as usize..][..source.len()].copy_from_slice(source);
        }
    }
}

/// Lays a colour, already multiplied by its opacity, over a pixel.
pub(super) fn blend(pixel: &mut [u8; 3], [red, green, blue, alpha]: [u8; 4]) {
    for (channel, ink) in pixel.iter_mut().zip([red, green, blue]) {
        *channel = ink.saturating_add(scaled(*channel, 255 - alpha));
    }
}

/// `value * share / 255`, rounded.
pub(super) fn scaled(value: u8, share: u8) -> u8 {
    let product = u16::from(value) * u16::from(share) + 128;
    ((product + (product >> 8)) >> 8) as u8
}
