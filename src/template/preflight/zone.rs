//! The safe zone, which follows the card's outline.

use usvg::Transform;

use crate::base::outline::{self, Corner, Outline};
use crate::base::units::{Length, Point, Rect};
use crate::scene::{Drawing, each_node, mapped};

/// Letters seldom fill the corners of their box, by this share of its shorter side.
const BLANK_CORNER: f32 = 0.15;

pub(in crate::template) struct SafeZone {
    /// From the cut.
    pub(super) inset: Length,
    bounds: Rect,
    /// Its edge, unless that is a plain rectangle.
    edge: Option<Vec<Corner>>,
}

impl SafeZone {
    pub fn new(card: Outline, centre: Point, inset: Length) -> Self {
        let is_plain = card.is_rectangle() && card.corners.fits(inset);
        Self {
            inset,
            bounds: Rect::centred(card.size, centre).grown(-inset),
            edge: (!is_plain).then(|| card.around(centre, -inset)),
        }
    }

    /// How far text runs over that has this left, top, right and bottom.
    pub(super) fn passed_by(&self, ink: [f32; 4], transform: Transform) -> Length {
        let Some(edge) = &self.edge else {
            let (zone, ink) = (self.bounds, mapped(ink, transform).unwrap_or(self.bounds));
            let across = (zone.left - ink.left).max(ink.right - zone.right);
            return across.max((zone.top - ink.top).max(ink.bottom - zone.bottom));
        };
        let [left, top, right, bottom] = ink;
        let blank = (right - left).min(bottom - top) * BLANK_CORNER;
        let corners = |across: f32, down: f32| {
            [left + across, right - across].map(|x| [top + down, bottom - down].map(|y| (x, y)))
        };
        let octagon = [corners(blank, 0.0), corners(0.0, blank)];
        let points = octagon.as_flattened().as_flattened().iter();
        let past = points.map(|&(x, y)| beyond(edge, x, y, transform));
        past.fold(Length::ZERO, Length::max)
    }

    /// The same for the text of a drawing that lies in `ink`. It may bend along the rim, where only
    /// the letters themselves can tell.
    pub(super) fn passed_in(&self, drawing: &Drawing, ink: usvg::Rect, outer: Transform) -> Length {
        let by_box = self.passed_by([ink.left(), ink.top(), ink.right(), ink.bottom()], outer);
        let Some(edge) = self.edge.as_ref().filter(|_| by_box > Length::ZERO) else {
            return by_box;
        };
        let mut by_letters: Option<Length> = None;
        let mut letter = |node: &usvg::Node, inner: Transform| {
            let usvg::Node::Path(path) = node else { return };
            let points = path.data().points().iter();
            let past = points.map(|it| beyond(edge, it.x, it.y, outer.pre_concat(inner)));
            by_letters = past.chain(by_letters).reduce(Length::max);
        };
        each_node(
            drawing.tree.root(),
            Transform::identity(),
            &mut |node, inner| {
                if let usvg::Node::Text(text) = node
                    && text.flattened().bounding_box().transform(inner) == Some(ink)
                {
                    each_node(text.flattened(), inner, &mut letter);
                }
            },
        );
        by_letters.unwrap_or(by_box)
    }
}

fn beyond(edge: &[Corner], x: f32, y: f32, transform: Transform) -> Length {
    let mut point = usvg::tiny_skia_path::Point::from_xy(x, y);
    transform.map_point(&mut point);
    let [x, y] = [point.x, point.y].map(|at| Length::pt(at.into()));
    outline::beyond(edge, Point::new(x, y))
}
