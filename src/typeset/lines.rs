//! Breaks atoms into lines that fit a frame.

use std::ops::Range;

use super::atoms::{Atom, LineBreak};
use super::frame::{Frame, Overflow, Top};
use super::story::Story;

/// Allows for rounding, as a share of the font size: an exact fit is a fit.
const SLACK: f32 = 0.002;
/// Stops the search for room in a shape that is very tall for its text.
const MOST_STEPS_DOWN: usize = 2000;

pub(super) struct Lines {
    pub lines: Vec<TextLine>,
    pub scale: f32,
    pub height: f32,
    pub overflow: Option<Overflow>,
}

pub(super) struct TextLine {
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
                let own = (style.line_height - style.full_size) / 2.0
                    + style.font.first.ascent * style.full_size;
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
        result.lines.push(TextLine {
            atoms: next..next + shown,
            width: width * scale,
            left,
            room,
            baseline: y + above,
            bottom: y + above + below,
            ends_paragraph: matches!(taken[end - 1].after, LineBreak::Forced),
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
            width = if atom.ends_spaced {
                pen - style.letter_spacing
            } else {
                pen
            };
        }
        let ending = match &atom.after {
            LineBreak::Never => continue,
            LineBreak::Hyphen(hyphen) => width + hyphen.advance * style.size,
            LineBreak::Allowed | LineBreak::Forced => width,
        };
        match best {
            Some(best) if ending > limit => return best,
            _ if matches!(atom.after, LineBreak::Forced) => return (index + 1, ending),
            _ => best = Some((index + 1, ending)),
        }
    }
    (atoms.len(), width)
}
