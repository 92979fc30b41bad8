//! Where a drawing hides what lies beneath it.

use std::sync::Arc;

use resvg::tiny_skia::Pixmap;
use usvg::{Group, Node, Rect, Transform};

use crate::base::cache::Cache;
use crate::base::contain::contain;
use crate::render::Renderer;
use crate::scene::{Drawing, numbers, stretch};

const PIXELS_PER_POINT: f32 = 1.5;
const MOST_PIXELS_A_SIDE: f32 = 800.0;
const CACHED_BYTES: usize = 4 << 20;
/// Letters can still be read through less.
const LEAST_ALPHA: u8 = 230;

/// A frame over the text is the same on many cards, and is painted for the first of them only.
pub(in crate::template) struct Covers(Cache<Option<Arc<Cover>>>, Renderer);

pub(super) struct Cover {
    is_opaque: Vec<bool>,
    /// The part of the face that the pixels show.
    area: Rect,
    width: usize,
    density: f32,
}

impl Covers {
    pub fn new() -> Self {
        let known = Cache::new(CACHED_BYTES, |cover: &Option<Arc<Cover>>| {
            1024 + cover.as_ref().map_or(0, |cover| cover.is_opaque.len())
        });
        Self(known, Renderer::new())
    }

    pub(super) fn of(&self, drawing: &Drawing, transform: Transform) -> Option<Arc<Cover>> {
        let area = drawing.facts.bounds?.transform(transform)?;
        let key = drawing.key.and_numbers(&numbers(transform));
        (self.0).get_or_make(key, || {
            Cover::paint(drawing, transform, area, &self.1).map(Arc::new)
        })
    }
}

/// Whether two rectangles share more than `least` each way.
pub(super) fn meets(a: Rect, b: Rect, least: f32) -> bool {
    (a.intersect(&b)).is_some_and(|both| both.width() > least && both.height() > least)
}

/// Whether, by the bounds of its shapes, a drawing could hide a letter of this `size` in `ink`.
pub(super) fn could_hide(drawing: &Drawing, transform: Transform, ink: Rect, size: f32) -> bool {
    let area = drawing.facts.bounds.and_then(|it| it.transform(transform));
    let least = 0.3 * size;
    area.is_some_and(|area| meets(area, ink, least))
        && reaches(drawing.tree.root(), transform, ink, least)
}

fn reaches(group: &Group, outer: Transform, ink: Rect, least: f32) -> bool {
    let transform = outer.pre_concat(group.transform());
    let is_over = |area: Rect| (area.transform(transform)).is_some_and(|it| meets(it, ink, least));
    let could = |child: &Node| match child {
        Node::Group(inner) => reaches(inner, transform, ink, least),
        Node::Path(path) => {
            let is_broad =
                |stroke: &usvg::Stroke| stroke.width().get() * stretch(transform) > least;
            (path.fill().is_some() || path.stroke().is_some_and(is_broad))
                && is_over(path.stroke_bounding_box())
        }
        Node::Image(image) => image.size().to_rect(0.0, 0.0).is_some_and(is_over),
        Node::Text(_) => false,
    };
    group.opacity().to_u8() >= LEAST_ALPHA && group.children().iter().any(could)
}

impl Cover {
    fn paint(
        drawing: &Drawing,
        transform: Transform,
        area: Rect,
        renderer: &Renderer,
    ) -> Option<Self> {
        let density = PIXELS_PER_POINT.min(MOST_PIXELS_A_SIDE / area.width().max(area.height()));
        let pixels = |side: f32| (side * density).ceil() as u32;
        let mut pixmap = Pixmap::new(pixels(area.width()), pixels(area.height()))?;
        let to_pixels = transform
            .post_translate(-area.left(), -area.top())
            .post_scale(density, density);
        contain(|| renderer.sketch(drawing, to_pixels, &mut pixmap.as_mut())).ok()?;
        let pixels = pixmap.pixels().iter();
        Some(Self {
            is_opaque: pixels.map(|pixel| pixel.alpha() >= LEAST_ALPHA).collect(),
            area,
            width: pixmap.width() as usize,
            density,
        })
    }

    /// How much of `area` is hidden, in square points.
    pub fn hidden(&self, area: Rect) -> f32 {
        let Some(area) = area.intersect(&self.area) else {
            return 0.0;
        };
        let span = |from: f32, to: f32, origin: f32| {
            let pixel = |at: f32| ((at - origin) * self.density) as usize;
            pixel(from)..pixel(to) + 1
        };
        let columns = span(area.left(), area.right(), self.area.left());
        let rows = span(area.top(), area.bottom(), self.area.top());
        let (mut opaque, mut all) = (0, 0);
        for row in (self.is_opaque.chunks(self.width).take(rows.end)).skip(rows.start) {
            let row = &row[columns.start.min(self.width)..columns.end.min(self.width)];
            opaque += row.iter().filter(|is_opaque| **is_opaque).count();
            all += row.len();
        }
        area.width() * area.height() * opaque as f32 / all.max(1) as f32
    }
}
