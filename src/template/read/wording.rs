//! Undoes what editors do to text: flowed paragraphs, sample words, white space and split
//! placeholders.

use std::sync::Arc;

use super::element::{Content, Element};
use crate::template::node::{self, is_definition};

const POSITIONS: [&str; 5] = ["x", "y", "dx", "dy", "rotate"];

pub(super) fn tidy(root: &mut Element) {
    let is_old = root.get("inkscape-version").is_some_and(is_before_0_92);
    let mut needs_language = false;
    root.each(&mut |element| needs_language |= element.attributes.iter().any(reads_language));
    root.each_mut(&mut |element| {
        node::take(&mut element.attributes, "inkscape-version");
        // An attribute that changes nothing must not change a face's fingerprint.
        if let Some(code) =
            node::take(&mut element.attributes, "xml-lang").filter(|_| needs_language)
        {
            node::set(&mut element.attributes, "lang", &code);
        }
        respell(element);
    });
    if is_old {
        root.each_mut(&mut space_lines_the_old_way);
    }
    mend_text(root, (false, false), None);
}

fn reads_language((name, value): &(Arc<str>, Arc<str>)) -> bool {
    (name.ends_with("text-transform") || name.contains("font-variant") || name.ends_with("hyphens"))
        && !matches!(&**value, "none" | "normal" | "manual")
}

fn is_before_0_92(version: &str) -> bool {
    let minor = version.strip_prefix("0.").and_then(|rest| {
        let digits = rest.split(|c: char| !c.is_ascii_digit()).next()?;
        digits.parse::<u32>().ok()
    });
    minor.is_some_and(|minor| minor < 92)
}

/// Before 0.92, Inkscape took a percentage of each line's own size, and made an empty paragraph as
/// high as the one before. Later versions convert such a file as they open it.
fn space_lines_the_old_way(element: &mut Element) {
    let percent = element
        .get("line-height")
        .and_then(|height| height.strip_suffix('%'));
    if let Some(percent) = percent.and_then(|percent| percent.parse::<f32>().ok()) {
        node::set(
            &mut element.attributes,
            "line-height",
            &(percent / 100.0).to_string(),
        );
    }
    let mut last_size: Option<Option<String>> = None;
    for line in element
        .elements_mut()
        .filter(|line| line.get("data-line").is_some())
    {
        match &last_size {
            _ if !line.children.is_empty() => {
                last_size = Some(line.get("font-size").map(Into::into))
            }
            Some(Some(size)) => node::set(&mut line.attributes, "font-size", size),
            Some(None) => _ = node::take(&mut line.attributes, "font-size"),
            None => {}
        }
    }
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

/// Settles white space and joins split placeholders, before any value is put in. `in_text` tells
/// whether the `<text>` around the element keeps its spaces.
fn mend_text(element: &mut Element, outer: (bool, bool), mut in_text: Option<bool>) {
    let (mut keeps_spaces, mut keeps_lines) = outer;
    if let Some(space) = node::take(&mut element.attributes, "xml-space") {
        keeps_spaces = &*space == "preserve";
    }
    match element.get("white-space") {
        Some("pre" | "pre-wrap" | "break-spaces") => (keeps_spaces, keeps_lines) = (true, true),
        Some("pre-line") => (keeps_spaces, keeps_lines) = (false, true),
        Some("normal" | "nowrap") => (keeps_spaces, keeps_lines) = (false, false),
        _ => {}
    }
    if &*element.name == "text" {
        in_text = Some(keeps_spaces);
    } else if in_text.is_some_and(|whole| keeps_spaces != whole || keeps_spaces != outer.0) {
        let space = if keeps_spaces { "preserve" } else { "default" };
        node::set(&mut element.attributes, "xml-space", space);
    }
    for child in &mut element.children {
        match child {
            Content::Element(inner) => mend_text(inner, (keeps_spaces, keeps_lines), in_text),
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
