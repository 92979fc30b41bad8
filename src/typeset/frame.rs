//! The room that text is given, and how it comes out there.

use std::sync::Arc;

use usvg::Rect;

use crate::scene::Run;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Align {
    /// The side on which the text's own direction starts.
    #[default]
    Start,
    End,
    Left,
    Right,
    Centre,
    Justify,
}

/// Where text goes.
#[derive(Clone, Default)]
pub(crate) struct Frame {
    pub left: f32,
    /// With no width, lines are aligned on `left` and never wrap.
    pub width: Option<f32>,
    pub top: Top,
    /// Narrows the lines, for text in a shape that is not a rectangle.
    pub outline: Option<Arc<Outline>>,
    pub keeps_lines_whole: bool,
    pub most_lines: Option<usize>,
    pub align: Align,
    /// `None` lets each paragraph's first letter decide.
    pub is_right_to_left: Option<bool>,
    /// Whether letters are kerned across spaces and changes of font, as usvg kerns them.
    pub kerns_throughout: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Top {
    /// The first baseline is here, and there is no bottom.
    Baseline(f32),
    /// Lines fill a box. `sink` is the share of the spare height that goes above them.
    Box { top: f32, height: f32, sink: f32 },
}

impl Default for Top {
    fn default() -> Self {
        Self::Box {
            top: 0.0,
            height: f32::INFINITY,
            sink: 0.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Overflow {
    TooWide,
    TooTall,
}

/// Text that has been set.
#[derive(Default)]
pub(crate) struct SetText {
    pub runs: Vec<Run>,
    /// Where each icon goes, in the story's order.
    pub icons: Vec<Rect>,
    /// The widest line.
    pub width: f32,
    pub height: f32,
    /// The bottom of each line.
    pub line_ends: Vec<f32>,
    pub overflow: Option<Overflow>,
    /// Characters that no font has.
    pub missing: Vec<char>,
}

/// A closed shape, as straight edges.
pub(crate) struct Outline {
    pub edges: Vec<[(f32, f32); 2]>,
    pub padding: f32,
}

impl Outline {
    /// The widest stretch that is inside the shape at height `y`.
    fn widest_at(&self, y: f32) -> Option<(f32, f32)> {
        let crosses = |[a, b]: &&[(f32, f32); 2]| (a.1 <= y) != (b.1 <= y);
        let crossing = |[a, b]: &[(f32, f32); 2]| a.0 + (b.0 - a.0) * (y - a.1) / (b.1 - a.1);
        let mut crossings: Vec<f32> = self.edges.iter().filter(crosses).map(crossing).collect();
        crossings.sort_by(f32::total_cmp);
        let stretches = crossings
            .chunks_exact(2)
            .map(|pair| (pair[0] + self.padding, pair[1] - self.padding));
        stretches.max_by(|a, b| (a.1 - a.0).total_cmp(&(b.1 - b.0)))
    }

    /// The left end and the width of the room for a line.
    pub(super) fn room(&self, top: f32, height: f32) -> (f32, f32) {
        let everything = (f32::NEG_INFINITY, f32::INFINITY);
        let shared = [0.1, 0.5, 0.9]
            .iter()
            .try_fold(everything, |(left, right), share| {
                let here = self.widest_at(top + height * share)?;
                Some((left.max(here.0), right.min(here.1)))
            });
        shared.map_or((0.0, 0.0), |(left, right)| (left, (right - left).max(0.0)))
    }
}
