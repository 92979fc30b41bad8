//! Undoes what editors do to text: flowed paragraphs, sample words, white space and split
//! placeholders.

use super::element::{Content, Element};
use crate::template::node::{self, is_definition};

const POSITIONS: [&str; 5] = ["x", "y", "dx", "dy", "rotate"];

pub(super) fn tidy(root: &mut Element) {
    root.each_mut(&mut respell);
    mend_text(root, false, false);
}

fn respell(element: &mut Element) {
    let attributes = &mut element.attributes;
    let is_text = matches!(
        &*element.name,
        "text" | "tspan" | "textPath" | "flowRoot" | "flowPara" | "flowSpan"
    );
    let text = is_text
        .then(|| node::take(attributes, "data-set-text"))
        .flatten();
    match &*element.name {
        "flowRoot" => element.name = "text".into(),
        "flowSpan" | "flowDiv" => element.name = "tspan".into(),
        "flowPara" | "flowLine" => {
            element.name = "tspan".into();
            node::set(attributes, "data-line", "line");
        }
        _ => {}
    }
    if let Some(text) = text {
        let content = Content::Text(text.to_string(), element.place.clone());
        replace_sample(element, content);
    }
}

/// Editors keep a text's style on the spans around its words, so those of the first words stay.
fn replace_sample(element: &mut Element, text: Content) {
    let is_region =
        |child: &Content| matches!(child, Content::Element(inner) if is_definition(&inner.name));
    let has_words = |child: &Content| match child {
        Content::Text(words, _) => !words.trim().is_empty(),
        Content::Element(inner) => !inner.children.is_empty(),
    };
    let (regions, sample): (Vec<_>, Vec<_>) = std::mem::take(&mut element.children)
        .into_iter()
        .partition(is_region);
    element.children = regions;
    element
        .children
        .push(match sample.into_iter().find(has_words) {
            Some(Content::Element(mut span)) => {
                replace_sample(&mut span, text);
                Content::Element(span)
            }
            _ => text,
        });
}

/// Settles white space and joins split placeholders, before any value is put in.
fn mend_text(element: &mut Element, mut keeps_spaces: bool, mut keeps_lines: bool) {
    if let Some(space) = node::take(&mut element.attributes, "xml-space") {
        keeps_spaces = &*space == "preserve";
    }
    match element.get("white-space") {
        Some("pre" | "pre-wrap" | "break-spaces") => (keeps_spaces, keeps_lines) = (true, true),
        Some("pre-line") => (keeps_spaces, keeps_lines) = (false, true),
        Some("normal" | "nowrap") => (keeps_spaces, keeps_lines) = (false, false),
        _ => {}
    }
    for child in &mut element.children {
        match child {
            Content::Element(inner) => mend_text(inner, keeps_spaces, keeps_lines),
            Content::Text(text, _) if !keeps_lines => *text = text.replace('\n', " "),
            Content::Text(..) => {}
        }
    }
    if &*element.name == "text" {
        if keeps_spaces {
            node::set(&mut element.attributes, "xml-space", "preserve");
        }
        join_placeholders(element);
    }
}

fn join_placeholders(text: &mut Element) {
    let mut pieces = Vec::new();
    texts(text, &mut pieces);
    let whole: String = pieces.iter().map(|piece| piece.as_str()).collect();
    let mut spans = Vec::new();
    while let Some(start) = whole[spans.last().map_or(0, |(_, end)| *end)..].find("{{") {
        let start = start + spans.last().map_or(0, |(_, end)| *end);
        spans.push((
            start,
            whole[start..]
                .find("}}")
                .map_or(whole.len(), |end| start + end + 2),
        ));
    }
    // A cut inside a placeholder moves to the placeholder's end.
    let (mut old_start, mut new_start, mut was_moved) = (0, 0, Vec::new());
    for piece in pieces {
        let old_end = old_start + piece.len();
        let around = spans
            .get(spans.partition_point(|(_, end)| *end <= old_end))
            .filter(|(start, _)| *start < old_end);
        let new_end = around.map_or(old_end, |(_, end)| *end);
        was_moved.push(new_start != old_start);
        *piece = whole[new_start..new_end].into();
        (old_start, new_start) = (old_end, new_end);
    }
    // Kerning by hand was for the placeholder's letters, not for the value's.
    if !spans.is_empty() {
        text.each_mut(&mut |element| {
            for name in POSITIONS {
                let list = element
                    .get(name)
                    .filter(|list| !list.contains("{{"))
                    .unwrap_or_default();
                if let Some((first, _)) = list.trim().split_once([' ', ',']) {
                    let first = first.to_owned();
                    node::set(&mut element.attributes, name, &first);
                }
            }
        });
    }
    rejoin_line(text, &mut was_moved.into_iter(), &mut (None, false));
}

fn texts<'a>(element: &'a mut Element, found: &mut Vec<&'a mut String>) {
    for child in &mut element.children {
        match child {
            Content::Element(inner) => texts(inner, found),
            Content::Text(text, _) => found.push(text),
        }
    }
}

/// Lets what follows a joined placeholder on its line flow on from it.
fn rejoin_line(
    element: &mut Element,
    was_moved: &mut impl Iterator<Item = bool>,
    line: &mut (Option<String>, bool),
) {
    let y = element.get("y").map(str::to_owned);
    let is_new_line = y.is_some() && y != line.0 && (line.0.is_some() || y.as_deref() != Some("0"));
    if is_new_line {
        *line = (y, false);
    }
    let mut starts_moved = None;
    for child in &mut element.children {
        match child {
            Content::Element(inner) => rejoin_line(inner, was_moved, line),
            Content::Text(..) => {
                let moved = was_moved.next().unwrap_or_default();
                starts_moved.get_or_insert(moved || line.1);
                line.1 |= moved;
            }
        }
    }
    if starts_moved == Some(true) && !is_new_line && &*element.name == "tspan" {
        element
            .attributes
            .retain(|(name, _)| !POSITIONS.contains(&&**name));
    }
}
