//! Cuts a story into the smallest things that a line can hold: words, spaces and icons.

use std::sync::Arc;

use unicode_bidi::{BidiInfo, Level};
use unicode_linebreak::{BreakOpportunity, linebreaks};

use super::shape::{Typesetter, Word, shaping_key};
use super::story::Story;

/// An icon's height and how far it hangs below the baseline, in ems.
pub(super) const ICON_HEIGHT: f32 = 1.0;
pub(super) const ICON_DROP: f32 = 0.17;
const SOFT_HYPHEN: char = '\u{ad}';

pub(super) struct Atoms {
    pub atoms: Vec<Atom>,
    /// Whether any of it runs from right to left.
    pub is_bidirectional: bool,
}

pub(super) struct Atom {
    pub start: usize,
    pub style: usize,
    pub body: AtomBody,
    /// At full size.
    pub width: f32,
    pub is_space: bool,
    pub after: LineBreak,
    pub level: Level,
    pub paragraph_level: Level,
}

pub(super) enum AtomBody {
    Word(Arc<Word>),
    /// The icon's place in the story's order.
    Icon(usize),
    /// Holds an empty line open.
    Nothing,
}

#[derive(Clone)]
pub(super) enum LineBreak {
    Never,
    Allowed,
    /// Allowed, and then this hyphen ends the line.
    Hyphen(Arc<Word>),
    Forced,
}

fn is_line_end(c: char) -> bool {
    matches!(
        c,
        '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}'
    )
}

pub(super) fn split(typesetter: &Typesetter, story: &Story, is_rtl: Option<bool>) -> Atoms {
    let text = &story.text;
    let base = is_rtl.map(|is_rtl| if is_rtl { Level::rtl() } else { Level::ltr() });
    // No letter below Hebrew runs from right to left.
    let may_be_rtl = is_rtl == Some(true) || text.bytes().any(|byte| byte >= 0xd6);
    let bidi = may_be_rtl
        .then(|| BidiInfo::new(text, base))
        .filter(BidiInfo::has_rtl);
    let keys: Vec<_> = story.styles.iter().map(shaping_key).collect();
    let mut shaper = typesetter.shaper();
    let mut atoms: Vec<Atom> = Vec::with_capacity(text.len() / 2);
    let (mut start, mut span_index, mut icons) = (0, 0, 0);
    for (segment_end, opportunity) in linebreaks(text) {
        let segment = &text[start..segment_end];
        let ink_end = start + segment.trim_end_matches(is_line_end).len();
        while start < segment_end {
            while story.spans[span_index].end <= start {
                span_index += 1;
            }
            let span = &story.spans[span_index];
            let style = &story.styles[span.style];
            let bytes = text.as_bytes();
            let is_space = bytes[start] == b' ';
            let level_at = |at: usize| bidi.as_ref().map_or(Level::ltr(), |bidi| bidi.levels[at]);
            let (level, limit) = (level_at(start), ink_end.min(span.end));
            let changes = |at: &usize| (bytes[*at] == b' ') != is_space || level_at(*at) != level;
            let end = if start < limit {
                (start..limit).find(changes).unwrap_or(limit)
            } else {
                segment_end
            };
            let (body, width) = if start >= ink_end {
                (AtomBody::Nothing, 0.0)
            } else if let Some(aspect) = span.icon {
                icons += 1;
                (AtomBody::Icon(icons - 1), aspect * ICON_HEIGHT * style.size)
            } else {
                let word = shaper.word(
                    &typesetter.fonts,
                    &text[start..end],
                    style,
                    keys[span.style],
                    level.is_rtl(),
                );
                let spacing =
                    style.letter_spacing + if is_space { style.word_spacing } else { 0.0 };
                let width = word.advance * style.size + spacing * word.clusters as f32;
                (AtomBody::Word(word), width)
            };
            let after = match opportunity {
                _ if end < segment_end => LineBreak::Never,
                BreakOpportunity::Mandatory => LineBreak::Forced,
                BreakOpportunity::Allowed if segment.ends_with(SOFT_HYPHEN) => LineBreak::Hyphen(
                    shaper.word(&typesetter.fonts, "-", style, keys[span.style], false),
                ),
                BreakOpportunity::Allowed => LineBreak::Allowed,
            };
            let paragraph_level = bidi.as_ref().map_or(Level::ltr(), |bidi| {
                bidi.paragraphs[bidi
                    .paragraphs
                    .partition_point(|paragraph| paragraph.range.end <= start)]
                .level
            });
            let is_space = is_space || start >= ink_end;
            atoms.push(Atom {
                start,
                style: span.style,
                body,
                width,
                is_space,
                after,
                level,
                paragraph_level,
            });
            start = end;
        }
    }
    Atoms {
        atoms,
        is_bidirectional: bidi.is_some(),
    }
}
