//! Breaks atoms into lines that fit a frame.

use std::borrow::Cow;
use std::ops::Range;

use super::atoms::{Atom, AtomBody, LineBreak};
use super::breaks::{Hyphenate, take_line};
use super::frame::{Align, Frame, Overflow, Top};
use super::shape::Typesetter;
use super::story::{LINE_SEPARATOR, Story};

/// Allows for rounding, as a share of the font size: an exact fit is a fit.
const SLACK: f32 = 0.002;
/// Stops the search for room in a shape that is very tall for its text.
const MOST_STEPS_DOWN: usize = 2000;

/// How far short a line may end before a hyphen is better, as a share of its room.
const RAGGED_SHORTFALL: f32 = 0.2;
const JUSTIFIED_SHORTFALL: f32 = 0.06;
/// More hyphens than this under one another catch the eye.
const MOST_HYPHENS_IN_A_ROW: usize = 2;

pub(super) struct Breaker<'a> {
    pub typesetter: &'a Typesetter,
    pub story: &'a Story,
    pub atoms: &'a [Atom],
    /// The first atom of each item of a list, with the indents of its first line and of the others.
    pub hangs: &'a [(usize, [f32; 2])],
    pub frame: &'a Frame,
}

pub(super) struct Lines<'a> {
    /// The story's, but of one that was parted, only what is left for a later line.
    pub atoms: Cow<'a, [Atom]>,
    pub lines: Vec<TextLine>,
    pub scale: f32,
    pub height: f32,
    pub overflow: Option<Overflow>,
}

pub(super) struct TextLine {
    /// Without the spaces that hang off its end.
    pub atoms: Range<usize>,
    /// The start of a hyphenated word, which follows them.
    pub parted: Option<Box<Atom>>,
    pub width: f32,
    pub indent: f32,
    pub left: f32,
    pub room: f32,
    pub baseline: f32,
    pub bottom: f32,
    pub height: f32,
    pub align: Align,
    /// Whether it ends because the text says so, and not for want of room.
    pub is_ended: bool,
}

impl<'a> Breaker<'a> {
    /// With few hyphens if the text then fits, and else with as many as it takes.
    pub fn fit(&self, scale: f32) -> Lines<'a> {
        let sparing = self.fill(scale, false);
        if sparing.overflow.is_none() || !self.hyphenates() {
            return sparing;
        }
        self.fill(scale, true)
    }

    fn hyphenates(&self) -> bool {
        self.story.styles.iter().any(|it| it.hyphenation.is_some())
    }

    fn fill(&self, scale: f32, is_tight: bool) -> Lines<'a> {
        let frame = self.frame;
        let (top, height, sink) = match frame.top {
            Top::Box { top, height, sink } => (top, height, sink),
            Top::Baseline(_) => (0.0, f32::INFINITY, 0.0),
        };
        let from = |start: f32| self.fill_from(scale, is_tight, start, top + height);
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

    /// How the paragraph that starts at the atom `first` aligns, and its two indents at full size.
    fn paragraph(&self, first: usize) -> (Align, [f32; 2]) {
        let atom = &self.atoms[first];
        let style = &self.story.styles[atom.style];
        let align = style.align.unwrap_or(self.frame.align);
        // Lines that do not start together have nothing to hang from.
        let can_hang = matches!(
            (align, atom.paragraph_level.is_rtl()),
            (Align::Start | Align::Justify, _) | (Align::Left, false) | (Align::Right, true)
        );
        (
            align,
            match self.item(first) {
                Some(indents) if can_hang => indents,
                Some(_) => [0.0; 2],
                None => style.indents,
            },
        )
    }

    fn item(&self, first: usize) -> Option<[f32; 2]> {
        let found = self.hangs.binary_search_by_key(&first, |(atom, _)| *atom);
        found.ok().map(|index| self.hangs[index].1)
    }

    fn fill_from(&self, scale: f32, is_tight: bool, top: f32, bottom: f32) -> Lines<'a> {
        let (story, frame, hyphenates) = (self.story, self.frame, self.hyphenates());
        let mut result = Lines {
            atoms: Cow::Borrowed(self.atoms),
            lines: Vec::new(),
            scale,
            height: 0.0,
            overflow: None,
        };
        let (mut next, mut y, mut steps_down) = (0, top, 0);
        let (mut paragraph, mut hyphens_in_a_row) = (None, 0);
        while next < self.atoms.len() {
            let atom = &self.atoms[next];
            if paragraph.is_none() && next > 0 && !matches!(atom.body, AtomBody::Nothing) {
                y += story.paragraph_gap * scale;
                result.height += story.paragraph_gap * scale;
            }
            let (align, indents) = *paragraph.get_or_insert_with(|| self.paragraph(next));
            let first = &story.styles[atom.style];
            let (slack, pitch) = (first.size * SLACK, first.line_height * scale);
            let (left, room) = match (&frame.outline, frame.width) {
                (Some(outline), Some(_)) if y + pitch <= bottom + slack => outline.room(y, pitch),
                (_, width) => (frame.left, width.unwrap_or(0.0)),
            };
            let indent = indents[0] * scale;
            let room = room - indent;
            let wraps = frame.width.is_some() && !frame.keeps_lines_whole;
            let limit = if wraps {
                (room + slack) / scale
            } else {
                f32::INFINITY
            };
            let hyphenate = hyphenates.then(|| match is_tight {
                true => Hyphenate::WhereverItFits,
                false => {
                    Hyphenate::ToFill(shortfalls(align, hyphens_in_a_row).map(|it| it * limit))
                }
            });
            let line = take_line(
                self.typesetter,
                story,
                (&result.atoms, next),
                limit,
                hyphenate,
            );
            if frame.width.is_some() && line.width * scale > room + slack {
                if frame.outline.is_some() && y + pitch <= bottom && steps_down < MOST_STEPS_DOWN {
                    (y, steps_down) = (y + pitch / 4.0, steps_down + 1);
                    continue;
                }
                result.overflow.get_or_insert(Overflow::TooWide);
            }
            let taken = &self.atoms[next..line.end + usize::from(line.parted.is_some())];
            let (above, below) = extent(story, taken, scale);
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
            let last = &taken[taken.len() - 1];
            let is_ended = line.parted.is_none() && matches!(last.after, LineBreak::Forced);
            let (head, rest) = line.parted.unzip();
            hyphens_in_a_row = if head.is_some() {
                hyphens_in_a_row + 1
            } else {
                0
            };
            result.lines.push(TextLine {
                atoms: next..line.end.min(next + shown),
                parted: head.map(Box::new),
                width: line.width * scale,
                indent,
                left: if atom.paragraph_level.is_rtl() {
                    left
                } else {
                    left + indent
                },
                room,
                baseline: y + above,
                bottom: y + above + below,
                height: above + below,
                align,
                is_ended,
            });
            result.height += above + below;
            (next, y) = (next + taken.len(), y + above + below);
            if let Some(rest) = rest.flatten() {
                next -= 1;
                result.atoms.to_mut()[next] = rest;
            }
            let ends_paragraph = is_ended
                && (!story.text[last.start..].starts_with(LINE_SEPARATOR)
                    || self.item(next).is_some());
            paragraph = (!ends_paragraph).then_some((align, [indents[1]; 2]));
        }
        result
    }
}

impl Lines<'_> {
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

/// How far short a line may end before a word is parted, and before a paragraph's last word is.
fn shortfalls(align: Align, hyphens_in_a_row: usize) -> [f32; 2] {
    const NEVER: f32 = 1.0;
    match (align, hyphens_in_a_row >= MOST_HYPHENS_IN_A_ROW) {
        // A hole in a justified line is worse than any hyphen.
        (Align::Justify, true) => [RAGGED_SHORTFALL; 2],
        (Align::Justify, false) => [JUSTIFIED_SHORTFALL, RAGGED_SHORTFALL],
        (Align::Centre, _) | (_, true) => [NEVER; 2],
        _ => [RAGGED_SHORTFALL, NEVER],
    }
}

/// How far a line of these atoms reaches above its baseline, and below.
fn extent(story: &Story, atoms: &[Atom], scale: f32) -> (f32, f32) {
    let reach = |(above, below): (f32, f32), atom: &Atom| {
        let style = &story.styles[atom.style];
        let own = style.above_baseline();
        (
            above.max(own * scale),
            below.max((style.line_height - own) * scale),
        )
    };
    atoms.iter().fold((f32::MIN, f32::MIN), reach)
}
