//! Which part of a page to paint, and how to copy that part out of a page that is already pixels.

use hayro::kurbo::{self, Affine, Vec2};
use resvg::tiny_skia::{Color, FilterQuality, IntRect, Pixmap, PixmapPaint, PixmapRef, Transform};

use super::area::{AXES, Area, Pair};
use crate::pictures::{Model, Pixels};

/// A part of a page, and the pixels to paint it in.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub area: Area,
    pub pixels: [u32; 2],
    /// How far the page is turned clockwise on its paper, in degrees.
    pub skew: f64,
    /// Clockwise quarter turns to give the result. `pixels` are counted before them.
    pub turn: usize,
}

impl Window {
    pub fn new(area: Area, per_mm: f64, skew: f64) -> Self {
        Self {
            pixels: area
                .size()
                .map(|side| (side * per_mm).round().max(1.0) as u32),
            area,
            skew,
            turn: 0,
        }
    }

    /// From the page to pixels, and how many of those there are.
    pub fn mapping(&self, page: Pair) -> (Affine, [u32; 2]) {
        let [width, height] = self.pixels.map(f64::from);
        let ([x, y], size) = (self.area.low, self.area.size());
        let turn = [
            [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
            [0.0, 1.0, -1.0, 0.0, height, 0.0],
            [-1.0, 0.0, 0.0, -1.0, width, height],
            [0.0, -1.0, 1.0, 0.0, 0.0, width],
        ];
        let transform = Affine::new(turn[self.turn % 4])
            * Affine::scale_non_uniform(width / size[0], height / size[1])
            * Affine::translate((-x, -y))
            * Affine::rotate_about(-self.skew.to_radians(), (page[0] / 2.0, page[1] / 2.0));
        (
            transform,
            AXES.map(|axis| self.pixels[(axis + self.turn) % 2]),
        )
    }
}

/// A whole page in pixels, from which parts are copied.
pub(super) struct Flat {
    pub pixels: Pixels,
    pub to_page: Affine,
    pub page: Pair,
}

impl Flat {
    pub fn paint(&self, window: &Window) -> Pixels {
        let (to_window, size) = window.mapping(self.page);
        let mut transform = to_window * self.to_page;
        let (width, height) = (self.pixels.width, self.pixels.height);
        let scale = transform.determinant().abs().sqrt();
        let smaller = [width, height].map(|side| (f64::from(side) * scale).ceil() as u32);
        let shrunk = (IntRect::from_xywh(0, 0, width, height).filter(|_| scale < 0.7))
            .and_then(|whole| self.pixels.resampled(whole, smaller.into()).ok());
        let pixels = shrunk.as_ref().unwrap_or(&self.pixels);
        transform *= Affine::scale_non_uniform(
            f64::from(width) / f64::from(pixels.width),
            f64::from(height) / f64::from(pixels.height),
        );
        // Whole pixels are copied as they are, where that moves none of them by more than one.
        let longest = f64::from(size[0].max(size[1]));
        let is_whole = |it: &f64| (it - it.round()).abs() * longest < 0.75;
        let mut quality = FilterQuality::Bicubic;
        if transform.as_coeffs()[..4].iter().all(is_whole) {
            let middle = kurbo::Point::new(f64::from(size[0]) / 2.0, f64::from(size[1]) / 2.0);
            let whole = Affine::new(transform.as_coeffs().map(f64::round));
            let drift = middle - whole * (transform.inverse() * middle);
            transform = whole.then_translate(Vec2::round(drift));
            quality = FilterQuality::Nearest;
        }
        let mut paper = Pixmap::new(size[0], size[1]).expect("a window has pixels");
        paper.fill(Color::WHITE);
        if let Some(page) = PixmapRef::from_bytes(&pixels.samples, pixels.width, pixels.height) {
            let [a, b, c, d, e, f] = transform.as_coeffs().map(|it| it as f32);
            let paint = PixmapPaint {
                quality,
                ..PixmapPaint::default()
            };
            paper.draw_pixmap(
                0,
                0,
                page,
                &paint,
                Transform::from_row(a, b, c, d, e, f),
                None,
            );
        }
        opaque(size, paper.take())
    }
}

pub(super) fn opaque([width, height]: [u32; 2], samples: Vec<u8>) -> Pixels {
    Pixels {
        width,
        height,
        samples,
        model: Model::Rgb,
        profile: None,
        is_opaque: true,
    }
}
