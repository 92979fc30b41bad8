//! Reads a `<text>` element as stretches of styled text, each with its own starting point.

use std::borrow::Cow;
use std::ops::Range;

use super::style::Inherited;
use crate::template::node::{Child, Node, user_units};

/// Text that flows on from one starting point.
pub(super) struct Chunk<'a> {
    pub x: f32,
    pub y: f32,
    pub text: String,
    pub spans: Vec<(Range<usize>, Inherited<'a>)>,
}

struct Reader<'a> {
    chunks: Vec<Chunk<'a>>,
    view: (f32, f32),
    is_wrapped: bool,
    keeps_spaces: bool,
    lines: usize,
}

/// Gives `None` for text that only usvg can place: on a path, upright, or letter by letter.
pub(super) fn read<'a>(
    text: &'a Node,
    style: Inherited<'a>,
    view: (f32, f32),
    is_wrapped: bool,
) -> Option<Vec<Chunk<'a>>> {
    if style.writing_mode.starts_with("tb") || style.writing_mode.starts_with("vertical") {
        return None;
    }
    let first = Chunk {
        x: 0.0,
        y: 0.0,
        text: String::new(),
        spans: Vec::new(),
    };
    let keeps_spaces = text.get("xml-space").is_some();
    let mut reader = Reader {
        chunks: vec![first],
        view,
        is_wrapped,
        keeps_spaces,
        lines: 0,
    };
    reader.element(text, style)?;
    reader.chunks.retain(|chunk| !chunk.text.is_empty());
    Some(reader.chunks)
}

impl<'a> Reader<'a> {
    fn element(&mut self, element: &'a Node, style: Inherited<'a>) -> Option<()> {
        // Inside wrapped text, positions are only what the editor last worked out.
        if &*element.name == "text" || !self.is_wrapped {
            self.position(element, style.size)?;
        } else if element.get("data-line").is_some() {
            if self.lines > 0 {
                self.push("\n", style);
            }
            self.lines += 1;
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
            self.chunks.push(Chunk {
                x,
                y,
                text: String::new(),
                spans: Vec::new(),
            });
        }
        Some(())
    }

    fn push(&mut self, text: &str, style: Inherited<'a>) {
        let Some(chunk) = self.chunks.last_mut() else {
            return;
        };
        let text: Cow<str> = match style.case {
            "uppercase" => text.to_uppercase().into(),
            "lowercase" => text.to_lowercase().into(),
            _ => text.into(),
        };
        let keeps_spaces = self.keeps_spaces
            || style.white_space.starts_with("pre") && style.white_space != "pre-line";
        let start = chunk.text.len();
        chunk.text.reserve(text.len());
        let mut last = chunk.text.chars().next_back().unwrap_or('\n');
        for character in text.chars() {
            let character = if character == '\t' { ' ' } else { character };
            let is_extra_space = character == ' ' && !keeps_spaces && matches!(last, ' ' | '\n');
            let is_unprintable = character.is_control() && character != '\n';
            if !is_extra_space && !is_unprintable {
                last = if style.case == "capitalize" && last.is_whitespace() {
                    character.to_uppercase().next().unwrap_or(character)
                } else {
                    character
                };
                chunk.text.push(last);
            }
        }
        if chunk.text.len() > start {
            chunk.spans.push((start..chunk.text.len(), style));
        }
    }
}
