//! Gives bleed to a round or hexagonal piece, by stretching its art outwards all along the outline.

use resvg::tiny_skia::{Color, Pixmap};
use usvg::Transform;

use super::bleed::Extension;
use crate::base::cache::Cache;
use crate::base::contain::contain;
use crate::base::outline::{self, Outline};
use crate::base::units::{Length, Point, Rect};
use crate::render::Renderer;
use crate::scene::{Layer, Mark, Pen, Segment, Shade, mapped};

const PIXELS_PER_POINT: f32 = 300.0 / 72.0;
/// Keeps the look at a large mat quick.
const MOST_PIXELS_A_SIDE: f32 = 2000.0;
/// Art that ends this many pixels inside the cut was meant to reach it.
const SHORTFALL: i32 = 3;
/// The last pixels are often half ink, so the colour comes from this many further in.
const FRINGE: i32 = 2;
/// Pixels from one look outwards to the next.
const RAY_PITCH: f64 = 3.0;
/// Art must end early along this share of the outline to be worth a warning.
const LEAST_SHARE: f32 = 0.1;

pub(super) struct Rims(Cache<Option<Extension>>, Renderer);

/// Where the art ends, on one line out from the outline.
struct Ray {
    from: Point,
    angle: f64,
    /// How far out, and in which colour, if it ends too early.
    end: Option<(Length, [u8; 3])>,
}

impl Rims {
    pub fn new() -> Self {
        Self(Cache::new(256, |_| 1), Renderer::new())
    }

    /// Makes art that was drawn with `drawn` of bleed reach `wanted`.
    pub fn extend(
        &self,
        layers: &[Layer],
        piece: Outline,
        drawn: Length,
        wanted: Length,
    ) -> Option<Extension> {
        let trim = Rect::at_origin(piece.size);
        let needed = trim.grown(wanted - Length::mm(0.05));
        let inside = piece.around(trim.centre(), Length::mm(-0.5));
        let mut at_edge = Vec::new();
        for layer in layers {
            let Layer::Art { drawing, transform } = layer else {
                continue;
            };
            let on_face =
                |it: usvg::Rect| mapped([it.left(), it.top(), it.right(), it.bottom()], *transform);
            let is_at_edge = |it: Rect| {
                let corners =
                    [it.left, it.right].map(|x| [it.top, it.bottom].map(|y| Point::new(x, y)));
                (corners.as_flattened().iter())
                    .any(|it| outline::beyond(&inside, *it) > Length::ZERO)
            };
            if (drawing.facts.covers.and_then(on_face)).is_some_and(|it| it.contains(needed)) {
                return None;
            }
            if (drawing.facts.bounds.and_then(on_face)).is_some_and(is_at_edge) {
                at_edge.push(layer.clone());
            }
        }
        if at_edge.is_empty() || wanted.is_close(Length::ZERO) {
            return None;
        }
        let Outline {
            size,
            corners,
            shape,
        } = piece;
        let measures = [size.width, size.height, corners, drawn, wanted].map(Length::to_f32);
        let key = Layer::key_of(&at_edge).and_numbers(&measures);
        (self.0).get_or_make(key.and_numbers(&[f32::from(shape as u8)]), || {
            let (rays, pixel) = contain(|| self.rays(&at_edge, piece, drawn, wanted)).ok()??;
            let stop = drawn.min(wanted) - pixel * f64::from(FRINGE + 3);
            let short = rays
                .iter()
                .filter(|ray| ray.end.is_some_and(|(end, _)| end < stop));
            let is_short = short.count() as f32 >= LEAST_SHARE * rays.len() as f32;
            let marks = Some(wedges(&rays, wanted + pixel)).filter(|it| !it.is_empty())?;
            let layer = Layer::clipped(vec![Layer::marks(marks)], size, trim.grown(wanted));
            Some(Extension { layer, is_short })
        })
    }

    /// Also gives the size of the pixels that were looked at.
    fn rays(
        &self,
        layers: &[Layer],
        piece: Outline,
        drawn: Length,
        wanted: Length,
    ) -> Option<(Vec<Ray>, Length)> {
        let (trim, bleed) = (Rect::at_origin(piece.size), drawn.min(wanted));
        let page = piece.size.grown(bleed);
        let density =
            PIXELS_PER_POINT.min(MOST_PIXELS_A_SIDE / page.width.max(page.height).to_f32());
        let pixels = |length: Length| length.to_f32() * density;
        let mut pixmap = Pixmap::new(
            pixels(page.width).ceil() as u32,
            pixels(page.height).ceil() as u32,
        )?;
        pixmap.fill(Color::WHITE);
        let to_pixels =
            Transform::from_translate(pixels(bleed), pixels(bleed)).pre_scale(density, density);
        for layer in layers {
            if let Layer::Art { drawing, transform } = layer {
                (self.1).sketch(
                    drawing,
                    to_pixels.pre_concat(*transform),
                    &mut pixmap.as_mut(),
                );
            }
        }
        let pixel = Length::pt(f64::from(1.0 / density));
        // Sharp corners have no length, so the walk is along the outer edge of the bleed.
        let edge = piece.around(trim.centre(), wanted);
        let ray = |(outer, angle): (Point, f64)| {
            let from = outer.towards(angle, -wanted);
            let colour = |out: i32| {
                let Point { x, y } = from.towards(angle, pixel * f64::from(out));
                let [x, y] = [x, y].map(|at| pixels(at + bleed));
                let found = pixmap.pixel(x as u32, y as u32);
                let found = found.filter(|_| x >= 0.0 && y >= 0.0 && (x as u32) < pixmap.width());
                found.map_or([255; 3], |it| [it.red(), it.green(), it.blue()])
            };
            let is_inked = |out: &i32| colour(*out).iter().any(|channel| *channel < 250);
            let most = pixels(bleed) as i32 - 1;
            let reach = (-SHORTFALL..=most).rev().find(is_inked);
            let reach = reach
                .filter(|reach| is_inked(&-SHORTFALL) && (*reach < most || !wanted.fits(drawn)));
            let end =
                reach.map(|reach| (pixel * f64::from(reach - FRINGE), colour(reach - FRINGE)));
            Ray { from, angle, end }
        };
        let rays = outline::walk(&edge, pixel * RAY_PITCH).into_iter().map(ray);
        Some((rays.collect(), pixel))
    }
}

/// A shape for each run of rays in one colour, from where the art ends to `out`.
fn wedges(rays: &[Ray], out: Length) -> Vec<Mark> {
    let colour = |ray: &Ray| ray.end.map(|(_, colour)| colour);
    let (mut marks, mut start) = (Vec::new(), 0);
    for run in rays.chunk_by(|a, b| colour(a) == colour(b)) {
        start += run.len();
        let Some((last_end, colour)) = run[run.len() - 1].end else {
            continue;
        };
        // Each runs on under the next, so that no seam shows between them.
        let next = [0, 1].map(|more| &rays[(start + more) % rays.len()]);
        let along = Vec::from_iter(run.iter().chain(next));
        let end = |ray: &Ray| ray.end.map_or(last_end, |(end, _)| end);
        let inner = along
            .iter()
            .map(|ray| ray.from.towards(ray.angle, end(ray)));
        let outer = along
            .iter()
            .rev()
            .map(|ray| ray.from.towards(ray.angle, out));
        marks.push(Mark {
            path: Segment::polygon(inner.chain(outer)),
            pen: Pen::Fill(Shade::rgb(colour)),
        });
    }
    marks
}
