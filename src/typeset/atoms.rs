//! Cuts a story into the smallest things that a line can hold: words, spaces and icons.

use std::ops::Range;
use std::sync::Arc;

use unicode_bidi::{BidiInfo, Level};
use unicode_linebreak::{BreakOpportunity, linebreaks};

use super::frame::Frame;
use super::shape::{Typesetter, Word, shaping_key};
use super::story::{ICON, Story, Style};

/// An icon's height and how far it hangs below the baseline, in ems.
pub(super) const ICON_HEIGHT: f32 = 1.0;
pub(super) const ICON_DROP: f32 = 0.17;
pub(super) const SOFT_HYPHEN: char = '\u{ad}';

pub(super) struct Atoms {
    pub atoms: Vec<Atom>,
    /// Whether any of it runs from right to left.
    pub is_bidirectional: bool,
}

#[derive(Clone)]
pub(super) struct Atom {
    pub start: usize,
    pub style: usize,
    pub body: AtomBody,
    /// At full size.
    pub width: f32,
    pub is_space: bool,
    /// Whether its width ends in letter spacing.
    pub ends_spaced: bool,
    pub after: LineBreak,
    pub level: Level,
    pub paragraph_level: Level,
}

#[derive(Clone)]
pub(super) enum AtomBody {
    Word(Arc<Word>),
    /// The space after a list's bullet or number, which is wider than others.
    MarkerSpace(Arc<Word>),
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

/// Where lines may end. An icon holds on to all but a space, or a script that has none.
fn breaks(text: &str) -> impl Iterator<Item = (usize, BreakOpportunity)> {
    let has_icons = text.contains(ICON);
    linebreaks(text).filter(move |&(at, opportunity)| {
        if !has_icons {
            return true;
        }
        let neighbour = match (text[..at].chars().next_back(), text[at..].chars().next()) {
            (Some(ICON), Some(other)) | (Some(other), Some(ICON)) => other,
            _ => return true,
        };
        let needs_no_spaces =
            matches!(neighbour, '\u{2e80}'..='\u{9fff}' | '\u{ff00}'..='\u{ffef}');
        opportunity == BreakOpportunity::Mandatory
            || neighbour.is_whitespace()
            || neighbour == '\u{200b}'
            || needs_no_spaces
    })
}

/// `range`, and up to two characters more at each end where `reaches` holds for the two that meet
/// there. That is as far as kerning and joining look.
fn widened(
    text: &str,
    range: Range<usize>,
    mut reaches: impl FnMut(usize, [char; 2]) -> bool,
) -> Range<usize> {
    let is_letter = |c: &char| *c != ICON && !is_line_end(*c);
    let before = |at: usize| text[..at].chars().rev().take_while(is_letter);
    let after = |at: usize| text[at..].chars().take_while(is_letter);
    let mut is_tied = |at| {
        let pair = before(at).next().zip(after(at).next());
        pair.is_some_and(|pair| reaches(at, pair.into()))
    };
    let Range { mut start, mut end } = range;
    if is_tied(start) {
        start -= before(start).take(2).map(char::len_utf8).sum::<usize>();
    }
    if is_tied(end) {
        end += after(end).take(2).map(char::len_utf8).sum::<usize>();
    }
    start..end
}

/// At full size, with its spacing.
pub(super) fn width_of(word: &Word, style: &Style, is_space: bool) -> f32 {
    let spacing = style.letter_spacing + if is_space { style.word_spacing } else { 0.0 };
    let fixed_spaces = style.word_spacing * word.fixed_spaces as f32;
    word.advance * style.size + spacing * word.clusters as f32 + fixed_spaces
}

pub(super) fn split(typesetter: &Typesetter, story: &Story, frame: &Frame) -> Atoms {
    let (text, is_rtl) = (&story.text, frame.is_right_to_left);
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
    for (segment_end, opportunity) in breaks(text) {
        let (segment_start, segment) = (start, &text[start..segment_end]);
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
            let mut ends_spaced = false;
            let (body, width) = if start >= ink_end {
                (AtomBody::Nothing, 0.0)
            } else if let Some(aspect) = span.icon {
                (icons, ends_spaced) = (icons + 1, true);
                (AtomBody::Icon(icons - 1), aspect * ICON_HEIGHT * style.size)
            } else {
                let (fonts, key) = (&typesetter.fonts, keys[span.style]);
                // A change of colour does not part letters, nor does any change in a joined script.
                let is_one_word = |at: usize, pair: [char; 2]| {
                    let other = if at == start {
                        story.spans[span_index.saturating_sub(1)].style
                    } else {
                        story.spans[(span_index + 1).min(story.spans.len() - 1)].style
                    };
                    let place = |style: &Style| (style.size, style.rise);
                    let is_alike =
                        keys[other] == key && place(&story.styles[other]) == place(style);
                    (segment_start + 1..ink_end).contains(&at)
                        && !pair.contains(&' ')
                        && (is_alike || level.is_rtl())
                };
                let around = if frame.kerns_throughout || story.spans.len() > 1 {
                    widened(text, start..end, |at, pair| {
                        (frame.kerns_throughout || is_one_word(at, pair))
                            && level_at(at - 1) == level_at(at)
                            && shaper.are_tied(fonts, pair, (style, key), level.is_rtl())
                    })
                } else {
                    start..end
                };
                let own = start - around.start..end - around.start;
                let word = shaper.part(fonts, (&text[around], own), (style, key), level.is_rtl());
                let width = width_of(&word, style, is_space);
                ends_spaced = word.ends_spaced;
                (AtomBody::Word(word), width)
            };
            let after = match opportunity {
                _ if end < segment_end => LineBreak::Never,
                BreakOpportunity::Mandatory => LineBreak::Forced,
                BreakOpportunity::Allowed if segment.ends_with(SOFT_HYPHEN) => LineBreak::Hyphen(
                    shaper.word(&typesetter.fonts, "-", (style, keys[span.style]), false),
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
                ends_spaced,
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
