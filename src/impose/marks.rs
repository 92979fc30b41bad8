//! The marks that show where to cut and fold. They are those of a full sheet on every sheet, so
//! that a stack can be cut at once.

use super::block::{Axis, Block};
use crate::base::outline::Shape;
use crate::base::presets::Marks;
use crate::base::units::{Length, Point, Rect};
use crate::options::Options;
use crate::scene::{Mark, Pen};

pub(super) const HAIRLINE: Length = Length::pt(0.25);
pub(super) const BLACK: Pen = Pen::solid(HAIRLINE, 0.0);
pub(super) const GREY: Pen = Pen::solid(HAIRLINE, 0.55);
pub(super) const WHITE: Pen = Pen::solid(HAIRLINE, 1.0);
const FOLD: Pen = Pen::dashed(Length::pt(0.5), 0.35, [Length::mm(1.5), Length::mm(1.0)]);
/// How far from the block a crop mark ends, where there is room.
pub(super) const REACH: Length = Length::mm(6.0);
/// A crop mark any shorter is hard to lay a ruler against.
const SHORTEST: Length = Length::mm(1.5);
const CROSS_ARM: Length = Length::mm(2.0);

/// A line that the knife follows.
#[derive(Clone, Copy)]
struct Cut {
    at: Length,
    /// The side that is thrown away: -1 before the cut, 1 after it, 0 if both sides are cards.
    waste: f64,
}

/// Draws within `reach` of the block, along x and along y.
pub(super) fn draw(block: &Block, options: &Options, reach: [Length; 2]) -> Vec<Mark> {
    let marker = Marker {
        block,
        reach,
        kept: None,
    };
    let mut marks = match options.marks {
        // No straight line follows another shape, so that has guides instead.
        _ if block.shape != Shape::Rectangle => Vec::new(),
        Marks::Crop => marker.crop_marks(),
        Marks::Crosses => marker.along_cuts(|axis| marker.cross_arms(axis)),
        Marks::Lines => marker.along_cuts(|axis| vec![marker.extent(axis)]),
        Marks::Registration | Marks::None => Vec::new(),
    };
    if !matches!(options.marks, Marks::Registration | Marks::None) {
        marks.extend(block.fold.map(|axis| marker.fold_line(axis)));
    }
    marks
}

/// Crop marks for the part of a board that a page's window keeps, and perhaps lines along its cuts.
pub(super) fn around(window: &Block, kept: Rect, reach: [Length; 2], has_lines: bool) -> Vec<Mark> {
    let marker = Marker {
        block: window,
        reach,
        kept: Some(kept),
    };
    let mut marks = marker.crop_marks();
    if has_lines {
        marks.extend(marker.along_cuts(|axis| vec![axis.span(window.bounds())]));
    }
    marks
}

/// Whether crop marks fit on all four sides of the block.
pub(super) fn have_room(block: &Block) -> bool {
    let reach = Axis::BOTH.map(|axis| block.room(axis).min(REACH));
    let marker = Marker {
        block,
        reach,
        kept: None,
    };
    marker.crop_span(Axis::X).is_some() && marker.crop_span(Axis::Y).is_some()
}

struct Marker<'a> {
    block: &'a Block,
    reach: [Length; 2],
    /// What is cut out, if that is not the block's cards.
    kept: Option<Rect>,
}

impl Marker<'_> {
    fn cuts(&self, axis: Axis) -> Vec<Cut> {
        let mut cuts: Vec<Cut> = Vec::new();
        let cut = |at, waste| Cut { at, waste };
        for [start, end] in
            (self.block.spans(axis)).map(|own| self.kept.map_or(own, |it| axis.span(it)))
        {
            match cuts.last_mut() {
                Some(last) if last.at.is_close(start) => last.waste = 0.0,
                _ => cuts.push(cut(start, -1.0)),
            }
            cuts.push(cut(end, 1.0));
        }
        cuts
    }

    /// Where the block and its marks start and end.
    fn extent(&self, axis: Axis) -> [Length; 2] {
        let [start, end] = axis.span(self.block.bounds());
        let reach = self.reach[axis as usize];
        [start - reach, end + reach]
    }

    /// A line that crosses `axis` at `at`. On an exact fit, it leans in to stay out of the margin.
    fn line(&self, axis: Axis, at: Length, span: [Length; 2]) -> [Point; 2] {
        let [least, most] = axis.span(self.block.printable.grown(-HAIRLINE / 2.0));
        span.map(|across| axis.point(at.max(least).min(most), across))
    }

    /// Spans before and after the block, between two distances from it.
    fn outside(&self, axis: Axis, [near, far]: [Length; 2]) -> [[Length; 2]; 2] {
        let [start, end] = axis.span(self.block.bounds());
        [[start - near, start - far], [end + near, end + far]]
    }

    /// How far from the block a crop mark that points along `axis` starts and ends. With too
    /// little blank paper it starts in the outer half of the bleed.
    fn crop_span(&self, axis: Axis) -> Option<[Length; 2]> {
        let far = self.reach[axis as usize];
        let near = match self.block.bleed {
            bleed if far < SHORTEST && bleed > HAIRLINE => (far - SHORTEST).max(-bleed / 2.0),
            _ => (far / 6.0).max(HAIRLINE),
        };
        (far - near >= SHORTEST / 3.0).then_some([near, far])
    }

    fn crop_marks(&self) -> Vec<Mark> {
        let (mut crops, mut ticks) = (Vec::new(), Vec::new());
        for axis in Axis::BOTH {
            let Some([near, far]) = self.crop_span(axis.other()) else {
                continue;
            };
            let pair = |at, span| {
                self.outside(axis.other(), span)
                    .map(|span| self.line(axis, at, span))
            };
            let cuts = self.cuts(axis);
            crops.extend(cuts.iter().flat_map(|cut| pair(cut.at, [near, far])));
            if self.block.bleed > Length::ZERO && self.kept.is_none() {
                let outer = cuts.iter().filter(|cut| cut.waste != 0.0);
                let mut edges = Vec::from_iter(outer.map(|it| it.at + self.block.bleed * it.waste));
                edges.dedup_by(|a, b| a.is_close(*b));
                let shorter = [near, (near + far) / 2.0];
                ticks.extend(edges.into_iter().flat_map(|at| pair(at, shorter)));
            }
        }
        vec![Mark::lines(GREY, ticks), Mark::lines(BLACK, crops)]
    }

    fn cross_arms(&self, axis: Axis) -> Vec<[Length; 2]> {
        let [least, most] = self.extent(axis);
        let arms = |Cut { at, .. }| [(at - CROSS_ARM).max(least), (at + CROSS_ARM).min(most)];
        self.cuts(axis).into_iter().map(arms).collect()
    }

    /// Lines over the art. Each lies in the waste, with a white line beside it for dark art. A cut
    /// with no waste gets a grey line on the cut itself.
    fn along_cuts(&self, spans: impl Fn(Axis) -> Vec<[Length; 2]>) -> Vec<Mark> {
        let (mut black, mut white, mut grey) = (Vec::new(), Vec::new(), Vec::new());
        for axis in Axis::BOTH {
            let (cuts, spans) = (self.cuts(axis), spans(axis.other()));
            for (index, cut) in cuts.iter().enumerate() {
                let lines = |aside: f64| {
                    let at = cut.at + HAIRLINE * aside * cut.waste;
                    spans.iter().map(move |&span| self.line(axis, at, span))
                };
                let waste = match index == 0 || index + 1 == cuts.len() {
                    true => self.block.bleed + self.block.room(axis),
                    false => self.block.gutter / 2.0,
                };
                if waste >= HAIRLINE * 2.0 {
                    black.extend(lines(0.5));
                    white.extend(lines(1.5));
                } else {
                    grey.extend(lines(0.0));
                }
            }
        }
        [(WHITE, white), (GREY, grey), (BLACK, black)]
            .map(|(pen, lines)| Mark::lines(pen, lines))
            .into()
    }

    /// A dashed line down the middle, or only its two ends if cards meet at the fold.
    fn fold_line(&self, axis: Axis) -> Mark {
        let middle = axis.span(Rect::at_origin(self.block.page))[1] / 2.0;
        let spans = if self.block.gutter >= Length::mm(1.0) {
            vec![self.extent(axis.other())]
        } else {
            let ends = |span| self.outside(axis.other(), span).to_vec();
            self.crop_span(axis.other()).map(ends).unwrap_or_default()
        };
        let lines = spans.into_iter().map(|span| self.line(axis, middle, span));
        Mark::lines(FOLD, lines)
    }
}
