//! Reads a `<text>` element as stretches of styled text, each with its own starting point.

use std::borrow::Cow;
use std::ops::Range;

use super::style::Inherited;
use crate::expr::{CellLook, cell_looks};
use crate::template::node::{Child, Node, user_units};
use crate::typeset::{is_joined, to_lower, to_title, to_upper};

/// Text that flows on from one starting point.
#[derive(Default)]
pub(super) struct Chunk<'a> {
    pub x: f32,
    pub y: f32,
    pub text: String,
    pub spans: Vec<(Range<usize>, Inherited<'a>)>,
    /// The words that a workbook's cell sets apart, in rich markup.
    pub looks: Vec<(Range<usize>, CellLook)>,
}

pub(super) struct Reading<'a> {
    pub chunks: Vec<Chunk<'a>>,
    /// Whether SVG has rules for its positions and spaces that the chunks do not follow.
    pub is_unusual: bool,
}

struct Reader<'a, 'l> {
    chunks: Vec<Chunk<'a>>,
    view: (f32, f32),
    is_wrapped: bool,
    deck_language: &'l str,
    /// Rich markup changes the case of letters itself, once its names have been read.
    is_rich: bool,
    /// The style of the last paragraph so far.
    paragraph: Option<Inherited<'a>>,
    /// Whether a `dx` or `dy` still waits for its letter.
    is_shifted: bool,
    is_unusual: bool,
}

/// Gives `None` for text that only usvg can place: on a path, upright, or letter by letter.
pub(super) fn read<'a>(
    text: &'a Node,
    style: Inherited<'a>,
    view: (f32, f32),
    is_wrapped: bool,
    deck_language: &str,
) -> Option<Reading<'a>> {
    if style.writing_mode.starts_with("tb") || style.writing_mode.starts_with("vertical") {
        return None;
    }
    let mut reader = Reader {
        chunks: vec![Chunk::default()],
        view: style.view.unwrap_or(view),
        is_wrapped,
        deck_language,
        is_rich: text.is_rich(),
        paragraph: None,
        is_shifted: false,
        is_unusual: false,
    };
    reader.element(text, style)?;
    let mut chunks = reader.chunks;
    chunks.retain(|chunk| !chunk.text.is_empty());
    // SVG counts a space at the end of a line when it centres the line, and the typesetter does not.
    let is_moved_by_a_space = |(index, chunk): (usize, &Chunk)| {
        let is_last = chunks[index + 1..]
            .iter()
            .all(|later| later.text.trim().is_empty());
        let ends = chunk.spans.first().zip(chunk.spans.last());
        ends.is_some_and(|((_, first), (_, last))| {
            matches!(first.anchor, "middle" | "end")
                && chunk.text.ends_with(' ')
                && (last.keeps_spaces || !is_last)
        })
    };
    // Under an effect, usvg gets each span as a word of its own, and could not join its letters.
    let parts_a_joined_word = |chunk: &Chunk| {
        let mut cuts = chunk
            .spans
            .iter()
            .map(|(span, _)| chunk.text.split_at(span.start));
        cuts.any(|(before, after)| before.ends_with(is_joined) && after.starts_with(is_joined))
    };
    let is_unusual = reader.is_unusual
        || chunks.iter().any(parts_a_joined_word)
        || chunks.iter().enumerate().any(is_moved_by_a_space);
    Some(Reading { chunks, is_unusual })
}

/// The language of some text: its own, or else the deck's.
pub(super) fn language<'a>(style: &Inherited<'a>, of_deck: &'a str) -> &'a str {
    match style.language {
        "" => of_deck,
        own => own,
    }
}

/// Applies `text-transform` to words that follow `before`.
pub(super) fn recased<'t>(
    words: &'t str,
    before: char,
    style: &Inherited,
    deck_language: &str,
) -> Cow<'t, str> {
    let language = language(style, deck_language);
    match style.case {
        "uppercase" => to_upper(words, language).into(),
        "lowercase" => to_lower(words, language).into(),
        "capitalize" => to_title(words, before, language).into(),
        _ => words.into(),
    }
}

impl<'a> Reader<'a, '_> {
    fn element(&mut self, element: &'a Node, style: Inherited<'a>) -> Option<()> {
        if style.is_left_out {
            return Some(());
        }
        let opened = self.chunks.len();
        self.is_unusual |= &*element.name != "text" && element.get("xml-space").is_some();
        // Inside wrapped text, positions are only what the editor last worked out.
        if &*element.name == "text" || !self.is_wrapped {
            self.position(element, style.size)?;
        } else if element.get("data-line").is_some()
            && let Some(last) = self.paragraph.replace(style)
        {
            self.push("\n", last);
        }
        for child in &element.children {
            match child {
                Child::Text(text) => self.push(text, style),
                Child::Element(inner) if !inner.is_drawn() => {}
                Child::Element(inner) if matches!(&*inner.name, "tspan" | "a") => {
                    self.element(inner, style.within(inner))?
                }
                Child::Element(_) => return None,
            }
        }
        // A position with no letter of its own counts for nothing. Editors write one for an empty line.
        let is_idle = self.chunks.len() > opened && self.chunks.last()?.text.is_empty();
        self.is_unusual |= is_idle && (self.is_shifted || element.get("data-line").is_none());
        Some(())
    }

    fn position(&mut self, element: &Node, em: f32) -> Option<()> {
        let is_naught = |list: &str| {
            list.split([' ', ','])
                .all(|part| part.is_empty() || part.parse() == Ok(0.0))
        };
        let is_by_letter = element.get("textLength").is_some()
            || element.get("rotate").is_some_and(|list| !is_naught(list));
        let read = |name: &str, whole| match element.get(name) {
            Some(list) if !(name.starts_with('d') && is_naught(list)) => {
                user_units(list, whole, em).map(Some)
            }
            _ => Some(None),
        };
        let (x, dx) = (read("x", self.view.0)?, read("dx", self.view.0)?);
        let (y, dy) = (read("y", self.view.1)?, read("dy", self.view.1)?);
        let last = self.chunks.last_mut()?;
        let is_fresh = last.text.trim().is_empty();
        if is_by_letter && !self.is_wrapped {
            return None;
        }
        if [x, dx, y, dy].iter().any(Option::is_some) {
            let x = x.or(is_fresh.then_some(last.x))? + dx.unwrap_or_default();
            let y = y.unwrap_or(last.y) + dy.unwrap_or_default();
            self.is_unusual |= self.is_shifted || is_fresh && !last.text.is_empty();
            self.is_shifted = dx.or(dy).is_some();
            self.chunks.push(Chunk {
                x,
                y,
                ..Chunk::default()
            });
        }
        Some(())
    }

    fn push(&mut self, text: &str, style: Inherited<'a>) {
        let Some(chunk) = self.chunks.last_mut() else {
            return;
        };
        let keeps_spaces = style.keeps_spaces
            || style.white_space.starts_with("pre") && style.white_space != "pre-line";
        let start = chunk.text.len();
        chunk.text.reserve(text.len());
        let before = chunk.text.chars().next_back().unwrap_or('\n');
        let mut last = before;
        let mut add = |words: &str, look: CellLook| {
            let from = chunk.text.len();
            for character in words.chars() {
                let character = if character == '\t' { ' ' } else { character };
                let is_extra_space =
                    character == ' ' && !keeps_spaces && matches!(last, ' ' | '\n');
                let is_unprintable = character.is_control() && character != '\n';
                if !is_extra_space && !is_unprintable {
                    last = character;
                    chunk.text.push(last);
                }
            }
            if look != CellLook::default() {
                chunk.looks.push((from..chunk.text.len(), look));
            }
        };
        if self.is_rich {
            cell_looks(text).for_each(|(words, look)| add(words, look));
        } else {
            add(
                &recased(text, before, &style, self.deck_language),
                CellLook::default(),
            );
        }
        if chunk.text.len() > start {
            self.is_shifted = false;
            chunk.spans.push((start..chunk.text.len(), style));
        }
    }
}
