//! Breaks atoms into lines that fit a frame.

use std::ops::Range;

use super::atoms::{Atom, Break};
use super::{Frame, Overflow, Story, Top};

/// Allows for rounding, as a share of the font size: an exact fit is a fit.
const SLACK: f32 = 0.002;
/// Stops the search for room in a shape that is very tall for its text.
const MOST_STEPS_DOWN: usize = 2000;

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
    fn room(&self, top: f32, height: f32) -> (f32, f32) {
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

pub(super) struct Lines {
    pub lines: Vec<Line>,
    pub scale: f32,
    pub height: f32,
    pub overflow: Option<Overflow>,
}

pub(super) struct Line {
    /// Without the spaces that hang off its end.
    pub atoms: Range<usize>,
    pub width: f32,
    pub left: f32,
    pub room: f32,
    pub baseline: f32,
    pub bottom: f32,
    pub ends_paragraph: bool,
}

pub(super) fn fill(story: &Story, atoms: &[Atom], frame: &Frame, scale: f32) -> Lines {
    let (top, height, sink) = match frame.top {
        Top::Box { top, height, sink } => (top, height, sink),
        Top::Baseline(_) => (0.0, f32::INFINITY, 0.0),
    };
    let from = |start: f32| fill_from(story, atoms, frame, scale, start, top + height);
    let mut lines = from(top);
    let spare = |lines: &Lines, start: f32| {
        height - (lines.lines.last().map_or(start, |last| last.bottom) - lines.start(start))
    };
    match frame.top {
        Top::Baseline(y) => {
            lines.shift(y - lines.lines.first().map_or(0.0, |first| first.baseline))
        }
        Top::Box { .. } if sink == 0.0 || lines.overflow.is_some() => {}
        Top::Box { .. } if frame.outline.is_none() => lines.shift(spare(&lines, top) * sink),
        // Lower in a shape the lines have other widths, so they are broken again.
        Top::Box { .. } => {
            for _ in 0..3 {
                let lower = from(top + spare(&lines, top) * sink);
                if lower.overflow.is_none() {
                    lines = lower;
                }
            }
        }
    }
    lines
}

impl Lines {
    fn start(&self, otherwise: f32) -> f32 {
        self.lines
            .last()
            .map_or(otherwise, |last| last.bottom - self.height)
    }

    fn shift(&mut self, down: f32) {
        for line in &mut self.lines {
            line.baseline += down;
            line.bottom += down;
        }
    }
}

fn fill_from(
    story: &Story,
    atoms: &[Atom],
    frame: &Frame,
    scale: f32,
    top: f32,
    bottom: f32,
) -> Lines {
    let mut result = Lines {
        lines: Vec::new(),
        scale,
        height: 0.0,
        overflow: None,
    };
    let (mut next, mut y, mut steps_down) = (0, top, 0);
    while next < atoms.len() {
        let first = &story.styles[atoms[next].style];
        let (slack, pitch) = (first.size * SLACK, first.line_height * scale);
        let (left, room) = match (&frame.outline, frame.width) {
            (Some(outline), Some(_)) if y + pitch <= bottom + slack => outline.room(y, pitch),
            (_, width) => (frame.left, width.unwrap_or(0.0)),
        };
        let wraps = frame.width.is_some() && !frame.keeps_lines_whole;
        let limit = if wraps {
            (room + slack) / scale
        } else {
            f32::INFINITY
        };
        let (end, width) = take_line(story, &atoms[next..], limit);
        if frame.width.is_some() && width * scale > room + slack {
            if frame.outline.is_some() && y + pitch <= bottom && steps_down < MOST_STEPS_DOWN {
                (y, steps_down) = (y + pitch / 4.0, steps_down + 1);
                continue;
            }
            result.overflow.get_or_insert(Overflow::TooWide);
        }
        let taken = &atoms[next..next + end];
        let (above, below) = taken
            .iter()
            .fold((f32::MIN, f32::MIN), |(above, below), atom| {
                let style = &story.styles[atom.style];
                let own =
                    (style.line_height - style.size) / 2.0 + style.font.first.ascent * style.size;
                (
                    above.max(own * scale),
                    below.max((style.line_height - own) * scale),
                )
            });
        let shown = taken
            .iter()
            .rposition(|atom| !atom.is_space)
            .map_or(0, |last| last + 1);
        let is_past_count = frame
            .most_lines
            .is_some_and(|most| result.lines.len() >= most);
        if shown > 0 && (y + above + below > bottom + slack || is_past_count) {
            result.overflow.get_or_insert(Overflow::TooTall);
        }
        result.lines.push(Line {
            atoms: next..next + shown,
            width: width * scale,
            left,
            room,
            baseline: y + above,
            bottom: y + above + below,
            ends_paragraph: matches!(taken[end - 1].after, Break::Forced),
        });
        result.height += above + below;
        (next, y) = (next + end, y + above + below);
    }
    result
}

/// How many atoms go on a line of width `limit`, and how wide they are. It takes at least one word.
fn take_line(story: &Story, atoms: &[Atom], limit: f32) -> (usize, f32) {
    let (mut pen, mut width, mut best) = (0.0, 0.0, None);
    for (index, atom) in atoms.iter().enumerate() {
        pen += atom.width;
        let style = &story.styles[atom.style];
        if !atom.is_space {
            // Spacing goes between letters, so that centred text is centred.
            width = pen - style.letter_spacing;
        }
        let ending = match &atom.after {
            Break::Never => continue,
            Break::Hyphen(hyphen) => width + hyphen.advance * style.size,
            Break::Allowed | Break::Forced => width,
        };
        match best {
            Some(best) if ending > limit => return best,
            _ if matches!(atom.after, Break::Forced) => return (index + 1, ending),
            _ => best = Some((index + 1, ending)),
        }
    }
    (atoms.len(), width)
}
