//! Puts the atoms of each line in reading order, aligns them, and joins them into runs.

use std::borrow::Cow;

use unicode_bidi::BidiInfo;
use usvg::Rect;

use super::atoms::{Atom, AtomBody, Atoms, ICON_DROP, ICON_HEIGHT, LineBreak, SOFT_HYPHEN};
use super::frame::{Align, SetText};
use super::lines::{Lines, TextLine};
use super::lists::MARKER_GAP;
use super::shape::{NO_INK, Word, join_ink, spacing_after};
use super::story::Story;
use crate::scene::{Glyph, Run};

pub(super) fn block(story: &Story, atoms: &Atoms, lines: &Lines) -> SetText {
    let mut placer = Placer {
        story,
        scale: lines.scale,
        block: SetText::default(),
        icons: Vec::new(),
        x: 0.0,
        can_join: false,
    };
    for line in &lines.lines {
        let mut own = Cow::Borrowed(&lines.atoms[line.atoms.clone()]);
        if let Some(head) = &line.parted {
            own.to_mut().push(Atom::clone(head));
        }
        placer.line(line, &own, atoms.is_bidirectional);
    }
    placer.icons.sort_by_key(|(order, _)| *order);
    SetText {
        icons: placer.icons.into_iter().map(|(_, area)| area).collect(),
        width: lines
            .lines
            .iter()
            .map(|line| line.indent + line.width)
            .fold(0.0, f32::max),
        height: lines.height,
        line_ends: lines.lines.iter().map(|line| line.bottom).collect(),
        overflow: lines.overflow,
        ..placer.block
    }
}

/// The left, top, right and bottom of the lines that have something on them.
pub(super) fn edges(lines: &Lines) -> Option<[f32; 4]> {
    let of_line = |line: &TextLine| {
        let last = (line.parted.as_deref()).or(lines.atoms[line.atoms.clone()].last())?;
        let (left, width) = match line.align {
            Align::Justify if !line.is_ended => (line.left, line.room.max(line.width)),
            _ => (start_of(line, last), line.width),
        };
        Some([left, line.bottom - line.height, left + width, line.bottom])
    };
    let join = |a: [f32; 4], b: [f32; 4]| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]];
    lines.lines.iter().filter_map(of_line).reduce(join)
}

/// The left end of a line that is not stretched.
fn start_of(line: &TextLine, last: &Atom) -> f32 {
    let spare = line.room - line.width;
    line.left
        + match (line.align, last.paragraph_level.is_rtl()) {
            (Align::Centre, _) => spare / 2.0,
            (Align::Right, _) | (Align::End, false) | (Align::Start | Align::Justify, true) => {
                spare
            }
            _ => 0.0,
        }
}

struct Placer<'a> {
    story: &'a Story,
    scale: f32,
    block: SetText,
    icons: Vec<(usize, Rect)>,
    x: f32,
    /// Whether the last run ends at the pen.
    can_join: bool,
}

impl Placer<'_> {
    fn line(&mut self, line: &TextLine, atoms: &[Atom], is_bidirectional: bool) {
        let Some(last) = atoms.last() else { return };
        let (align, spare) = (line.align, line.room - line.width);
        let is_justified = align == Align::Justify && !line.is_ended && spare > 0.0;
        // Chinese and Japanese have no spaces, so they stretch wherever they could break.
        let has_spaces = is_justified && atoms.iter().any(|atom| atom.is_space);
        let stretches = |index: usize| match has_spaces {
            true => atoms[index].is_space,
            false => {
                is_justified
                    && index + 1 < atoms.len()
                    && matches!(atoms[index].after, LineBreak::Allowed)
            }
        };
        let gaps = if is_justified {
            (0..atoms.len()).filter(|index| stretches(*index)).count()
        } else {
            0
        };
        self.x = match gaps {
            0 => start_of(line, last),
            _ => line.left,
        };
        self.can_join = false;
        let reordered = is_bidirectional.then(|| {
            BidiInfo::reorder_visual(&atoms.iter().map(|atom| atom.level).collect::<Vec<_>>())
        });
        for slot in 0..atoms.len() {
            let index = reordered.as_ref().map_or(slot, |order| order[slot]);
            let extra = if stretches(index) {
                spare / gaps as f32
            } else {
                0.0
            };
            if slot > 0 && is_bidirectional {
                let before = reordered.as_ref().map_or(slot, |order| order[slot - 1]);
                self.can_join &= atoms[before].level == atoms[index].level;
            }
            self.atom(&atoms[index], line.baseline, extra);
        }
        if let LineBreak::Hyphen(hyphen) = &last.after {
            self.word(hyphen, last, line.baseline, 0.0);
            self.name_hyphen(last, line.parted.is_some());
        }
    }

    /// Makes the last glyph stand for the soft hyphen that ends `atom`, or for no text at all if the
    /// typesetter has added it.
    fn name_hyphen(&mut self, atom: &Atom, is_added: bool) {
        let onwards = &self.story.text[atom.start..];
        let typed = (!is_added).then(|| onwards.find(SOFT_HYPHEN)).flatten();
        let at = (atom.start + typed.unwrap_or(0)) as u32;
        let length = typed.map_or(0, |_| SOFT_HYPHEN.len_utf8() as u32);
        if let Some(glyph) = self
            .block
            .runs
            .last_mut()
            .and_then(|run| run.glyphs.last_mut())
        {
            glyph.text = at..at + length;
        }
    }

    fn atom(&mut self, atom: &Atom, baseline: f32, extra: f32) {
        match &atom.body {
            AtomBody::Word(word) => self.word(word, atom, baseline, extra),
            AtomBody::MarkerSpace(space) => {
                let gap = MARKER_GAP * self.story.styles[atom.style].size * self.scale;
                self.word(space, atom, baseline, extra + gap);
            }
            AtomBody::Icon(order) => {
                let style = &self.story.styles[atom.style];
                let (size, width) = (style.size * self.scale, atom.width * self.scale);
                let top = baseline - style.rise * self.scale + (ICON_DROP - ICON_HEIGHT) * size;
                let area = Rect::from_xywh(self.x, top, width, ICON_HEIGHT * size);
                self.icons.extend(area.map(|area| (*order, area)));
                self.x += width + extra;
                self.can_join = false;
            }
            AtomBody::Nothing => {}
        }
    }

    fn word(&mut self, word: &Word, atom: &Atom, baseline: f32, extra: f32) {
        let style = &self.story.styles[atom.style];
        let (size, y) = (style.size * self.scale, baseline - style.rise * self.scale);
        let is_spaced = style.letter_spacing != 0.0 || style.word_spacing != 0.0;
        self.block.missing.extend(&word.missing);
        for fragment in &word.fragments {
            let runs = &mut self.block.runs;
            let continues =
                |run: &Run| run.style == atom.style && run.font.key == fragment.font.key;
            if !(self.can_join && runs.last().is_some_and(continues)) {
                let glyphs = Vec::with_capacity(self.story.text.len().min(48));
                runs.push(Run {
                    style: atom.style,
                    font: fragment.font.clone(),
                    size,
                    x: self.x,
                    y,
                    glyphs,
                    ink: NO_INK,
                });
            }
            let Some(run) = runs.last_mut() else { continue };
            let (start, shift) = (self.x, atom.start as u32);
            let (mut spaced, mut spacing) = (0.0, 0.0);
            for (index, glyph) in fragment.glyphs.iter().enumerate() {
                let ends_cluster = || {
                    fragment
                        .glyphs
                        .get(index + 1)
                        .is_none_or(|next| next.text != glyph.text)
                };
                let added = if is_spaced && ends_cluster() {
                    let rest = self.story.text.get((glyph.text.start + shift) as usize..);
                    let first = rest.and_then(|rest| rest.chars().next());
                    spacing = spacing_after(first.unwrap_or('-'), style) / style.size;
                    spacing
                } else {
                    0.0
                };
                let text = glyph.text.start + shift..glyph.text.end + shift;
                run.glyphs.push(Glyph {
                    advance: glyph.advance + added,
                    text,
                    ..*glyph
                });
                self.x += (glyph.advance + added) * size;
                spaced += added;
            }
            let [left, top, right, bottom] = fragment.ink;
            run.ink = join_ink(
                run.ink,
                [left, top, right + spaced - spacing, bottom],
                size,
                (start, y),
            );
            self.can_join = true;
        }
        if extra != 0.0
            && let Some(glyph) = self
                .block
                .runs
                .last_mut()
                .and_then(|run| run.glyphs.last_mut())
        {
            glyph.advance += extra / size;
            self.x += extra;
        }
    }
}
