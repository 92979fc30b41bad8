//! What a page holds: where faces go, and the marks and words around them.

use std::sync::Arc;

use usvg::Transform;

use super::labels::{Caption, Label, caption};
use crate::base::outline::{self, HEX_RATIO, Outline, Shape};
use crate::base::presets::Side;
use crate::base::units::{Length, Point, Rect, Size};
use crate::options::Offset;
use crate::scene::{Face, Layer, Mark, Page, PlacedFace, Segment, Turn};
use crate::typeset::Typesetter;

/// One page of the PDF, which is one side of a piece of paper.
#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub size: Size,
    pub side: Side,
    /// Which piece of paper this is, from 1.
    pub number: usize,
    /// How many pieces of paper there are.
    pub total: usize,
    pub placements: Vec<Placement>,
    /// How far the bleed of a round or hexagonal card goes, unless it meets a neighbour's.
    pub bleed: Length,
    /// Whether cards lie edge to edge.
    pub shares_cuts: bool,
    /// Which piece of a board this is, in words.
    pub piece: Option<Box<str>>,
    /// Drawn over the cards. Pages with the same marks share one `Arc`.
    pub marks: Arc<[Mark]>,
    pub label: Option<Label>,
    pub captions: Arc<[Caption]>,
    /// Moves the whole page. Zero on fronts.
    pub offset: Offset,
    pub trim_box: Option<Rect>,
    pub bleed_box: Option<Rect>,
}

/// One face of one card on a page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    /// An index into the items that were imposed.
    pub item: usize,
    pub side: Side,
    pub trim: Rect,
    /// The trim, and the bleed that shows.
    pub clip: Rect,
    pub turn: Turn,
    /// As it lies on the page.
    pub outline: Outline,
}

impl Sheet {
    /// One side of a lone piece of paper, with no cards on it.
    pub(super) fn new(size: Size, side: Side, marks: Vec<Mark>, captions: Vec<Caption>) -> Self {
        Self {
            size,
            side,
            number: 1,
            total: 1,
            placements: Vec::new(),
            bleed: Length::ZERO,
            shares_cuts: false,
            piece: None,
            marks: marks.into(),
            label: None,
            captions: captions.into(),
            offset: Offset::default(),
            trim_box: None,
            bleed_box: None,
        }
    }

    pub(super) fn add_marks(&mut self, marks: impl IntoIterator<Item = Mark>) {
        let marks = marks.into_iter().filter(|mark| !mark.path.is_empty());
        self.marks = self.marks.iter().cloned().chain(marks).collect();
    }

    /// The edge of all that a round or hexagonal card prints.
    pub(super) fn mask(&self, card: &Placement) -> Option<Vec<Segment>> {
        let (outline, centre) = (card.outline, card.trim.centre());
        let edge = (!outline.is_rectangle()).then(|| outline.around(centre, self.bleed))?;
        if !self.shares_cuts || self.bleed.is_close(Length::ZERO) {
            return Some(Segment::around(&edge));
        }
        let Size { width, height } = outline.size;
        let step = (width / 20.0)
            .min(Length::mm(2.0))
            .min(self.bleed.max(Length::mm(0.2)));
        let mut points = Vec::from_iter(outline::walk(&edge, step).into_iter().map(|it| it.0));
        // Measured in these, a hexagon that is a little out of true is regular.
        let units = match outline.shape {
            Shape::Hex if outline.size.is_wide() => [width, height / HEX_RATIO],
            Shape::Hex => [width / HEX_RATIO, height],
            _ => [width, height],
        };
        let reach = card.clip.grown(self.bleed);
        let near = Rect::centred(
            Size::new(reach.width() + width, reach.height() + height),
            centre,
        );
        for other in self.placements.iter().map(|it| it.trim.centre()) {
            if other != centre && near.contains(Rect::dot(other)) {
                let far = |at: Point, from: Point| {
                    ((at.x - from.x) / units[0]).powi(2) + ((at.y - from.y) / units[1]).powi(2)
                };
                points = kept_below_zero(&points, |at| far(at, centre) - far(at, other));
            }
        }
        Some(Segment::polygon(points))
    }

    /// The sheet with its marks and captions, and with the faces that `face_of` can give.
    pub fn page(
        &self,
        typesetter: &Typesetter,
        mut face_of: impl FnMut(&Placement) -> Option<Arc<Face>>,
    ) -> Page {
        let place = |at: &Placement| {
            Some(PlacedFace {
                mask: self.mask(at).as_deref().and_then(Segment::path),
                ..PlacedFace::new(face_of(at)?, at.trim, at.clip, at.turn)
            })
        };
        let faces = self.placements.iter().filter_map(place).map(Layer::Face);
        let marks = (!self.marks.is_empty()).then(|| Layer::marks(self.marks.clone()));
        let captions = self.captions.iter().map(|it| caption(typesetter, it));
        let (Offset { x, y, degrees }, centre) = (self.offset, Rect::at_origin(self.size).centre());
        Page {
            size: self.size,
            layers: faces.chain(marks).chain(captions).collect(),
            offset: Transform::from_rotate_at(degrees as f32, centre.x.to_f32(), centre.y.to_f32())
                .post_translate(x.to_f32(), y.to_f32()),
            trim_box: self.trim_box,
            bleed_box: self.bleed_box,
        }
    }
}

/// The part of a convex polygon in which a linear `measure` is not positive.
fn kept_below_zero(polygon: &[Point], measure: impl Fn(Point) -> f64) -> Vec<Point> {
    let mut kept = Vec::new();
    for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        let (here, there) = (measure(from), measure(to));
        kept.extend((here <= 0.0).then_some(from));
        if (here <= 0.0) != (there <= 0.0) {
            let between = |from: Length, to: Length| from + (to - from) * (here / (here - there));
            kept.push(Point::new(between(from.x, to.x), between(from.y, to.y)));
        }
    }
    kept
}
