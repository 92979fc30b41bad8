//! Paints faces in pixels. Each drawing and each glyph is rasterised once, then stamped.

mod glyphs;
mod shrink;
mod sprite;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use usvg::{ImageKind, Transform};

use crate::base::cache::Cache;
use crate::base::contain::contain;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::units::{Length, Rect};
use crate::pictures::Picture;
use crate::scene::{Drawing, Layer, numbers};
use glyphs::Stencil;
use sprite::Sprite;

const SPRITE_BYTES: usize = 16 << 20;
const PICTURE_BYTES: usize = 8 << 20;
/// A picture that needs less shrinking than this is sampled well enough as it is.
const LEAST_SHRINKING: f32 = 0.7;
const STENCIL_BYTES: usize = 4 << 20;

/// Paper: red, green and blue for each pixel, row by row, white at first.
#[derive(Clone)]
pub(crate) struct Canvas {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 3]>,
}

/// A part of a face, and the pixels that it is drawn in.
#[derive(Clone, Copy)]
pub(crate) struct View {
    pub width: u32,
    pub height: u32,
    /// From the face to pixels.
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

/// May be shared by any number of threads. What it paints does not depend on what it has kept.
pub(crate) struct Raster {
    sprites: Cache<Arc<Sprite>>,
    stencils: Cache<Arc<Stencil>>,
    shrunk: Cache<(Option<ImageKind>, usize)>,
    /// What could not be painted, in an order that does not depend on threads.
    faults: Mutex<BTreeMap<String, Diagnostic>>,
}

impl Raster {
    pub fn new() -> Self {
        Self {
            sprites: Cache::new(SPRITE_BYTES, |sprite| sprite.bytes()),
            stencils: Cache::new(STENCIL_BYTES, |stencil| stencil.bytes()),
            shrunk: Cache::new(PICTURE_BYTES, |(_, bytes)| *bytes),
            faults: Mutex::default(),
        }
    }

    pub fn paint<'a>(&self, layers: impl IntoIterator<Item = &'a Layer>, view: View) -> Canvas {
        let mut canvas = Canvas::new(view.width, view.height);
        for layer in layers {
            if let Err(fault) = contain(|| self.layer(layer, view, &mut canvas)) {
                self.fail(fault);
            }
        }
        canvas
    }

    fn layer(&self, layer: &Layer, view: View, canvas: &mut Canvas) {
        match layer {
            Layer::Art { drawing, transform } => {
                let transform = view.transform.pre_concat(*transform);
                let size = [view.width as f32, view.height as f32];
                let key = drawing
                    .key
                    .and_numbers(&[&numbers(transform)[..], &size].concat());
                let make = || Arc::new(self.sprite(drawing, View { transform, ..view }));
                self.sprites.get_or_make(key, make).stamp(canvas);
            }
            Layer::Text(text) => glyphs::paint(text, view.transform, &self.stencils, canvas),
        }
    }

    fn sprite(&self, drawing: &Drawing, view: View) -> Sprite {
        let scale = view.transform.sx.hypot(view.transform.ky);
        let tree = drawing.with_pictures(|picture, pixel| self.shrunk(picture, pixel * scale));
        Sprite::of(drawing, tree.as_ref().unwrap_or(&drawing.tree), view)
    }

    /// The picture at this share of its size, if that is enough smaller.
    fn shrunk(&self, picture: &Picture, share: f32) -> Option<ImageKind> {
        let is_shrunk = share < LEAST_SHRINKING;
        let is_jpeg = matches!(picture.kind(), ImageKind::JPEG(_));
        let sides =
            [picture.pixels.0, picture.pixels.1].map(|side| (side as f32 * share).round().max(1.0));
        let [width, height] = sides.map(|side| side as usize);
        let make = || {
            let pixels = (is_shrunk || is_jpeg).then(|| picture.decode()).flatten();
            if is_jpeg && pixels.is_none() {
                // A JPEG is first decoded here, and resvg would leave it out without a word.
                self.fail(Picture::unusable(&picture.name, "it is damaged"));
            }
            match pixels.filter(|_| is_shrunk) {
                Some(pixels) => (
                    shrink::shrunk(picture, pixels, width, height),
                    4 * width * height,
                ),
                None => (None, 100),
            }
        };
        self.shrunk
            .get_or_make(picture.key.and_numbers(&sides), make)
            .0
    }

    fn fail(&self, fault: Diagnostic) {
        crate::base::locked(&self.faults).insert(fault.message().to_string(), fault);
    }

    /// Fails if something is missing from what has been painted so far.
    pub fn verdict(&self) -> Result<(), Diagnostic> {
        crate::base::locked(&self.faults)
            .values()
            .next()
            .cloned()
            .map_or(Ok(()), Err)
    }
}

/// Lays a colour, already multiplied by its opacity, over a pixel.
fn blend(pixel: &mut [u8; 3], [red, green, blue, alpha]: [u8; 4]) {
    for (channel, ink) in pixel.iter_mut().zip([red, green, blue]) {
        *channel = ink.saturating_add(scaled(*channel, 255 - alpha));
    }
}

/// `value * share / 255`, rounded.
fn scaled(value: u8, share: u8) -> u8 {
    let product = u16::from(value) * u16::from(share) + 128;
    ((product + (product >> 8)) >> 8) as u8
}
