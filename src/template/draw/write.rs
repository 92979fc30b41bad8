//! Writes one piece of a face as an SVG document of its own.

use std::fmt::Write;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::nesting::{self, Find};
use super::range::is_excessive;
use super::viewport::Viewport;
use crate::base::cache::Key;
use crate::base::contain::out_of_range;
use crate::base::diagnostic::{Code, Diagnostic, Place};
use crate::fonts::family_names;
use crate::pictures::Picture;
use crate::scene::matrix;
use crate::template::node::{Child, Link, Node, Parts};

/// usvg reads these only from `style`.
const STYLE_ONLY: [&str; 5] = [
    "mix-blend-mode",
    "isolation",
    "font-kerning",
    "image-rendering",
    "font-variation-settings",
];
/// What an ancestor does not hand down to a piece.
const NOT_HANDED_DOWN: [&str; 7] = ["id", "x", "y", "width", "height", "viewBox", "overflow"];
const UNDRAWABLE: [&str; 5] = [
    "foreignObject",
    "meshgradient",
    "meshGradient",
    "hatch",
    "video",
];

#[derive(Default)]
pub(super) struct Written {
    pub svg: String,
    pub pictures: Vec<(Arc<Picture>, Arc<Place>)>,
    /// What usvg will pass over.
    pub remarks: Vec<Diagnostic>,
    parts: Vec<Arc<Node>>,
    parts_seen: FxHashSet<Key>,
}

pub(super) fn document(
    viewport: &Viewport,
    ancestors: &[Arc<Node>],
    nodes: &[Arc<Node>],
    definitions: &[Arc<Node>],
    find: Find,
) -> Written {
    let mut out = Written::default();
    let area = viewport.area;
    let (width, height) = (area.width().to_f32(), area.height().to_f32());
    let transform = matrix(
        viewport
            .transform
            .post_translate(-area.left.to_f32(), -area.top.to_f32()),
    );
    let (view_width, view_height) = viewport.view;
    _ = write!(
        out.svg,
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'><g transform='{transform}'>\
         <svg width='{view_width}' height='{view_height}' overflow='visible'>"
    );
    for ancestor in ancestors {
        out.start("g", ancestor, &NOT_HANDED_DOWN);
    }
    nodes.iter().for_each(|node| out.element(node, find));
    // Definitions inherit from the root, and not from the groups around the piece.
    out.svg
        .push_str(&"</g>".repeat(ancestors.len().saturating_sub(1)));
    out.svg.push_str("<defs>");
    definitions.iter().for_each(|node| out.element(node, find));
    while let Some(part) = out.parts.pop() {
        out.element(&part, find);
    }
    out.svg.push_str(if ancestors.is_empty() {
        "</defs></svg></g></svg>"
    } else {
        "</defs></g></svg></g></svg>"
    });
    out
}

impl Written {
    fn element(&mut self, node: &Node, find: Find) {
        let (plain, needed) = nesting::plain(node, find).unzip();
        let is_new = |needed: &Arc<Node>| self.parts_seen.insert(needed.key);
        self.parts.extend(needed.flatten().filter(is_new));
        let node: &Parts = plain.as_ref().unwrap_or(node);
        match &node.link {
            Some(Link::Picture(picture)) => {
                self.pictures.push((picture.clone(), node.place.clone()))
            }
            Some(Link::Part(part)) if self.parts_seen.insert(part.key) => {
                self.parts.push(part.clone())
            }
            _ => {}
        }
        if &*node.name == "feImage" && matches!(node.link, Some(Link::Part(_))) {
            let cause = "`<feImage>` shows an SVG file at its own size, and does not fit it";
            self.remark(
                node,
                cause.into(),
                "give it a PNG, or an element of this file",
            );
        }
        if UNDRAWABLE.contains(&&*node.name) {
            self.remark(
                node,
                format!("`<{}>` cannot be drawn", node.name),
                "convert it to plain shapes and text",
            );
        }
        self.start(&node.name, node, &[]);
        for child in &node.children {
            match child {
                Child::Element(inner) => self.element(inner, find),
                Child::Text(text) => escape(text, &mut self.svg),
            }
        }
        _ = write!(self.svg, "</{}>", node.name);
    }

    fn start(&mut self, element: &str, node: &Parts, left_out: &[&str]) {
        _ = write!(self.svg, "<{element}");
        let mut style = String::new();
        for (name, value) in node
            .attributes
            .iter()
            .filter(|(name, _)| !left_out.contains(&&**name))
        {
            if is_excessive(element, name, value) {
                self.remarks.push(out_of_range().at((*node.place).clone()));
                continue;
            }
            if let Some(hint) = unreadable(node, name, value) {
                let shown: String = value.chars().take(80).collect();
                let cause = format!("`{name}` is ignored, because `{shown}` cannot be read");
                self.remark(node, cause, hint);
                continue;
            }
            if STYLE_ONLY.contains(&&**name) {
                _ = write!(style, "{name}:{};", value.replace([';', '{', '}'], ""));
            } else if !name.starts_with("data-")
                && name.starts_with(char::is_alphabetic)
                && !name.starts_with("xmlns")
            {
                _ = write!(
                    self.svg,
                    " {}=\"",
                    if &**name == "xml-space" {
                        "xml:space"
                    } else {
                        name
                    }
                );
                // usvg writes ids out again without escaping them.
                if matches!(&**name, "id" | "href" | "result" | "in" | "in2")
                    || value.starts_with("url(")
                {
                    escape(&value.replace(['&', '<', '>'], "_"), &mut self.svg);
                } else if &**name == "font-family" && &**value != "inherit" {
                    // Unquoted, a name with a number in it is not CSS, and usvg would take another font.
                    let quoted: Vec<String> = family_names(value)
                        .map(|name| format!("'{name}'"))
                        .collect();
                    escape(&quoted.join(","), &mut self.svg);
                } else {
                    escape(value, &mut self.svg);
                }
                self.svg.push('"');
            }
        }
        if !style.is_empty() {
            self.svg.push_str(" style=\"");
            escape(&style, &mut self.svg);
            self.svg.push('"');
        }
        self.svg.push('>');
    }

    fn remark(&mut self, node: &Parts, cause: String, hint: &str) {
        self.remarks.push(
            Diagnostic::warning(Code::SvgUnsupported, cause)
                .at((*node.place).clone())
                .hint(hint),
        );
    }
}

/// What to do about a value that usvg would pass over, or take for black.
fn unreadable(node: &Parts, name: &str, value: &str) -> Option<&'static str> {
    let is_unreadable = match name {
        "d" | "points" | "href" | "id" => false,
        _ if name.starts_with("data-") || name.starts_with("aria-") => false,
        _ if value.contains("var(--") => {
            return Some("declare the variable in this file, or give `var()` a fallback");
        }
        "fill" | "stroke" | "color" | "stop-color" | "flood-color" | "lighting-color" => {
            !node.name.starts_with("animate")
                && &*node.name != "set"
                && svgtypes::Paint::from_str(value).is_err()
        }
        "transform" | "gradientTransform" | "patternTransform" => {
            value != "none" && value.parse::<svgtypes::Transform>().is_err()
        }
        "transform-box" if matches!(value, "fill-box" | "stroke-box") => {
            let origin = node.get("transform").and(node.get("transform-origin"));
            return origin.map(|_| "give `transform-origin` in the page's own units");
        }
        "clip-path" | "mask" | "background" | "background-image" => {
            value.contains('(')
                && !value.contains("url(")
                && value.parse::<svgtypes::Color>().is_err()
        }
        _ => value.contains("calc("),
    };
    is_unreadable.then_some("write it as SVG 1.1 does, with no CSS functions")
}

/// Adds `text` to XML, as the content of an element or of an attribute in double quotes.
pub(crate) fn escape(text: &str, xml: &mut String) {
    for character in text.chars() {
        match character {
            '&' => xml.push_str("&amp;"),
            '<' => xml.push_str("&lt;"),
            '>' => xml.push_str("&gt;"),
            '"' => xml.push_str("&quot;"),
            // XML has no way to write these.
            ..' ' | '\u{fffe}' | '\u{ffff}' => xml.push(' '),
            _ => xml.push(character),
        }
    }
}
