//! Reads rich markup: all of plain markup, and styles, keywords, lists and common HTML.
//!
//! Markup is taken out first. Keywords, marks and lists are then found in the words as they print,
//! so that no tag or star inside a phrase can hide it.

mod plain;
mod tags;
mod tokens;

use std::cmp::Reverse;
use std::ops::Range;

pub(crate) use plain::Effect;

use super::story::LINE_SEPARATOR;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::deck::Styles;
use crate::expr::CellLook;
use plain::Plain;

pub(crate) struct RichText<'t>(Plain<'t>);

impl<'t> RichText<'t> {
    /// `looks` are those that a workbook gives to parts of the markup. `is_icon` tells the known icons.
    pub fn read(
        markup: &'t str,
        looks: &[(Range<usize>, CellLook)],
        styles: &Styles,
        is_icon: impl Fn(&str) -> bool,
    ) -> Self {
        let mut plain = Plain::new(markup, tokens::read(markup, styles, is_icon), styles);
        let markers = markers(&plain);
        let mut effects = found_styles(&plain, styles, &markers);
        effects.extend(looks.iter().map(|(range, look)| {
            let words = plain.place_of(range.start)..plain.place_of(range.end);
            (words, Effect::Format((*look).into()))
        }));
        effects.append(&mut plain.effects);
        effects.extend(markers.into_iter().map(|range| (range, Effect::Marker)));
        effects.retain(|(range, _)| !range.is_empty());
        // The inner effect has the last word. On the very same words, markup has it over a keyword.
        effects.sort_by_key(|(range, _)| (range.start, Reverse(range.end)));
        plain.effects = effects;
        Self(plain)
    }

    /// The names in `[words]{name}` that the deck has no style for.
    pub fn unknown_styles(&self) -> &[&'t str] {
        &self.0.unknown_styles
    }

    /// The first HTML that does not come out as it would in a browser.
    pub fn unread_html(&self) -> Option<&'t str> {
        self.0.unread
    }

    /// Calls `visit` with each stretch of words that look alike, their effects from the outermost
    /// in, and the span that they lie in. `span_ends` are places in the markup.
    pub fn each_stretch(
        &self,
        span_ends: impl ExactSizeIterator<Item = usize>,
        mut visit: impl FnMut(&str, &[(Range<usize>, Effect<'t>)], usize),
    ) -> Result<(), Diagnostic> {
        let Plain { text, effects, .. } = &self.0;
        if effects.len() > limits::TEXT_CHARACTERS {
            return Err(too_many_styles());
        }
        let (mut waiting, mut open) = (effects.iter().peekable(), Vec::new());
        let (mut at, spans) = (0, span_ends.len());
        for (span, end) in span_ends.enumerate() {
            let span_end = match span + 1 == spans {
                true => text.len(),
                false => self.0.place_of(end),
            };
            while at < span_end {
                open.retain(|(range, _): &(Range<usize>, _)| range.end > at);
                let starting = std::iter::from_fn(|| waiting.next_if(|it| it.0.start <= at));
                open.extend(starting.cloned());
                if open.len() > limits::STYLE_DEPTH {
                    return Err(too_many_styles());
                }
                let ends = open.iter().map(|(range, _)| range.end);
                let next_start = waiting.peek().map(|(range, _)| range.start);
                let end = ends.chain(next_start).fold(span_end, usize::min);
                visit(&text[at..end], &open, span);
                at = end;
            }
        }
        Ok(())
    }
}

fn too_many_styles() -> Diagnostic {
    let cause = format!(
        "this text is over the limit of {} styles inside one another, or of {} in all",
        limits::STYLE_DEPTH,
        limits::TEXT_CHARACTERS
    );
    Diagnostic::error(Code::Limit, cause).hint("simplify its markup")
}

/// The bullet or number that starts each item of a list, with its spaces.
fn markers(plain: &Plain) -> Vec<Range<usize>> {
    let (mut found, mut next) = (Vec::new(), 0);
    for line in plain.text.split_inclusive(['\n', LINE_SEPARATOR]) {
        next += line.len();
        let line = line.trim_start_matches(' ');
        let start = next - line.len();
        let after_digits = line.trim_start_matches(|c: char| c.is_numeric());
        let after_mark = match line[..line.len() - after_digits.len()].chars().count() {
            0 => line.strip_prefix(['-', '*', '•']),
            1..=3 => after_digits.strip_prefix(['.', ')']),
            _ => None,
        };
        let is_item = |rest: &&str| rest.starts_with(' ') && !rest.trim().is_empty();
        if let Some(rest) = after_mark.filter(is_item)
            && plain
                .literals
                .binary_search(&(next - after_digits.len()))
                .is_err()
        {
            found.push(start..next - rest.trim_start_matches(' ').len());
        }
    }
    found
}

/// The styles that the deck gives to its keywords, and to what stands between its marks.
fn found_styles<'t>(
    plain: &Plain,
    styles: &Styles,
    markers: &[Range<usize>],
) -> Vec<(Range<usize>, Effect<'t>)> {
    let text = &plain.text;
    let mut exempt = Vec::new();
    for (range, _) in plain.effects.iter().filter(|it| it.1 == Effect::NoKeywords) {
        let is_inside_last = exempt
            .last()
            .is_some_and(|it: &Range<usize>| range.start < it.end);
        exempt.extend((!is_inside_last).then(|| range.clone()));
    }
    let is_free = |at: usize| !holds(&exempt, at) && !holds(markers, at);
    let mut found = Vec::new();
    for (index, style) in styles.named.values().enumerate() {
        if let Some(marks) = &style.between
            && found.len() <= limits::TEXT_CHARACTERS
        {
            let stretches = between(text, marks, is_free).into_iter();
            found.extend(stretches.map(|range| (range, Effect::Style(index))));
        }
    }
    for (range, own) in styles.keywords.find(text) {
        if is_free(range.start) && found.len() <= limits::TEXT_CHARACTERS {
            found.extend(
                own.iter()
                    .map(|style| (range.clone(), Effect::Style(*style))),
            );
        }
    }
    found
}

/// Whether `at` is in one of some ranges, which are in order and apart.
fn holds(ranges: &[Range<usize>], at: usize) -> bool {
    let next = ranges.partition_point(|range| range.end <= at);
    ranges.get(next).is_some_and(|range| range.start <= at)
}

/// The outermost stretches from an opening mark to its closing one, with the marks.
fn between(
    text: &str,
    [open, close]: &[String; 2],
    is_free: impl Fn(usize) -> bool,
) -> Vec<Range<usize>> {
    let (mut found, mut waiting, mut passed) = (Vec::<Range<usize>>::new(), Vec::new(), 0);
    let firsts = [open, close].map(|mark| mark.as_bytes()[0]);
    for at in memchr::memchr2_iter(firsts[0], firsts[1], text.as_bytes()) {
        if at < passed || !is_free(at) {
            continue;
        }
        if let Some(start) = waiting.pop_if(|_| text[at..].starts_with(close)) {
            passed = at + close.len();
            found.truncate(found.partition_point(|inner| inner.start < start));
            found.push(start..passed);
        } else if text[at..].starts_with(open) {
            passed = at + open.len();
            waiting.push(at);
        }
    }
    found
}
