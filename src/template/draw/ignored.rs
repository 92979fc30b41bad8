//! Warns of the text properties that neither the typesetter nor usvg applies.

use super::css::{indent, variant};
use crate::base::diagnostic::{Code, Diagnostic, nearest};
use crate::template::node::Node;

const SOFT_HYPHENS: &str =
    "use `hyphens:auto`, or put a soft hyphen (U+00AD) wherever a word may break";
const SHRINK: &str = "make the text fit with `data-fit=\"shrink\"`";
const FEATURES: &str = "ask for the font's own feature with `font-feature-settings`";
const REMOVE: &str = "remove it, or turn the text into paths in your editor";

/// Each property, the values that come out as they should, and the way out for any other.
const LIMITED: [(&str, &str, &str); 32] = [
    ("font-size-adjust", "none", "set `font-size` itself"),
    (
        "font-synthesis",
        "auto",
        "choose a font that has this weight and slant",
    ),
    ("font-variant-alternates", "normal", FEATURES),
    ("font-variant-east-asian", "normal", FEATURES),
    (
        "font-variant-emoji",
        "normal",
        "put U+FE0F after a character to have it in colour",
    ),
    (
        "font-variant-position",
        "normal",
        "use `baseline-shift` and a smaller `font-size`",
    ),
    (
        "glyph-orientation-horizontal",
        "0 0deg",
        "turn letters with `rotate`",
    ),
    (
        "glyph-orientation-vertical",
        "auto",
        "turn letters with `rotate`",
    ),
    ("hanging-punctuation", "none", REMOVE),
    ("hyphens", "auto manual none", SOFT_HYPHENS),
    ("line-break", "auto normal strict", REMOVE),
    ("line-clamp", "none", "use `data-max-lines`"),
    ("overflow-wrap", "normal", SOFT_HYPHENS),
    (
        "shape-subtract",
        "none",
        "cut that part out of the shape in `shape-inside`",
    ),
    (
        "text-align",
        "start end left right center justify",
        "use `start`, `end`, `left`, `right`, `center` or `justify`",
    ),
    (
        "text-align-last",
        "auto",
        "make the last line a text of its own",
    ),
    (
        "text-anchor",
        "start middle end",
        "use `start`, `middle` or `end`",
    ),
    ("text-combine-upright", "none", REMOVE),
    ("text-decoration-style", "solid", "draw the line as a path"),
    (
        "text-decoration-thickness",
        "auto from-font",
        "draw the line as a path",
    ),
    ("text-emphasis", "none", REMOVE),
    ("text-justify", "auto inter-word", REMOVE),
    ("text-orientation", "mixed", "turn letters with `rotate`"),
    ("text-overflow", "clip", SHRINK),
    (
        "text-shadow",
        "none",
        "put a copy of the text behind it, or use a `filter`",
    ),
    ("text-stroke", "0", "use `stroke` and `stroke-width`"),
    (
        "text-transform",
        "none uppercase lowercase capitalize",
        "use `uppercase`, `lowercase` or `capitalize`",
    ),
    ("text-underline-offset", "auto", "draw the line as a path"),
    (
        "text-wrap",
        "wrap",
        "break the lines in the value, or use `white-space:nowrap`",
    ),
    (
        "unicode-bidi",
        "normal embed isolate plaintext",
        "put U+202D or U+202E in the text",
    ),
    ("word-break", "normal", SOFT_HYPHENS),
    ("word-wrap", "normal", SOFT_HYPHENS),
];

/// The other properties with names like those, which apply or need not.
const KNOWN: [&str; 21] = [
    "font-family",
    "font-feature-settings",
    "font-kerning",
    "font-optical-sizing",
    "font-size",
    "font-stretch",
    "font-style",
    "font-variant",
    "font-variant-caps",
    "font-variant-ligatures",
    "font-variant-numeric",
    "font-variation-settings",
    "font-weight",
    "letter-spacing",
    "line-height",
    "text-decoration",
    "text-decoration-color",
    "text-decoration-line",
    "text-rendering",
    "white-space",
    "word-spacing",
];

/// What applies to a whole `<text>`, and not to a span of it.
const NOT_FOR_SPANS: [(&str, &str); 5] = [
    ("opacity", "1"),
    ("transform", "none"),
    ("filter", "none"),
    ("mask", "none"),
    ("clip-path", "none"),
];

/// Adds a warning for each such property of a text, of its spans, or of a group around it.
pub(super) fn properties(element: &Node, found: &mut Vec<Diagnostic>) {
    let is_span = matches!(&*element.name, "tspan" | "textPath");
    for (name, value) in &element.attributes {
        let fault = match name.as_bytes() {
            // This runs for every text on every card, so the usual names are passed first.
            [_] | b"fill" | b"font-size" | b"font-weight" | b"font-family" => continue,
            b"width" | b"height" | b"viewBox" | b"shape-inside" | [b'd', b'a', ..] => continue,
            b"text-anchor" if &**value == "middle" => continue,
            _ if is_span => property(name, value.trim()).or_else(|| of_span(name, value.trim())),
            _ => property(name, value.trim()),
        };
        found.extend(fault.map(|fault| fault.at((*element.place).clone())));
    }
    if is_span || &*element.name == "text" {
        element.elements().for_each(|span| properties(span, found));
    }
}

fn is_among(value: &str, harmless: &str) -> bool {
    let number = |text: &str| {
        text.parse::<svgtypes::Length>()
            .ok()
            .map(|length| length.number)
    };
    let mut words = harmless
        .split(' ')
        .chain(["", "inherit", "initial", "unset"]);
    words.any(|word| word == value || number(word).is_some_and(|own| number(value) == Some(own)))
}

fn ignored(name: &str, value: &str) -> Diagnostic {
    let shown: String = value.chars().take(40).collect();
    Diagnostic::warning(
        Code::SvgUnsupported,
        format!("`{name}: {shown}` is ignored"),
    )
}

fn of_span(name: &str, value: &str) -> Option<Diagnostic> {
    let (_, harmless) = NOT_FOR_SPANS.iter().find(|(own, _)| *own == name)?;
    (!is_among(value, harmless)).then(|| {
        ignored(name, value).hint(match name {
            "opacity" => "on a part of a text, use `fill-opacity`",
            _ => "put it on the whole `<text>`, or make this part a text of its own",
        })
    })
}

fn property(name: &str, value: &str) -> Option<Diagnostic> {
    let (family, _) = name.split_once('-').unwrap_or((name, ""));
    let is_of_text = matches!(
        family,
        "font" | "text" | "letter" | "word" | "line" | "white"
    );
    if !is_of_text
        && !matches!(
            family,
            "glyph" | "hanging" | "hyphens" | "overflow" | "shape" | "unicode"
        )
    {
        return None;
    }
    if name == "text-decoration" {
        let is_style = |word: &&str| matches!(*word, "double" | "dotted" | "dashed" | "wavy");
        let style = value.split_whitespace().find(is_style)?;
        return Some(ignored(name, style).hint("draw the line as a path"));
    }
    if name == "text-indent" {
        let is_read = indent(value, 1.0).is_some() || is_among(value, "");
        return (!is_read).then(|| ignored(name, value).hint("give a length, such as `1em`"));
    }
    if KNOWN.contains(&name) {
        let is_unknown = |word: &&str| variant(word).is_none() && !is_among(word, "");
        let unknown = || value.split_whitespace().find(is_unknown);
        let word = name.starts_with("font-variant").then(unknown)??;
        return Some(ignored(name, word).hint(FEATURES));
    }
    match LIMITED.iter().find(|(own, ..)| *own == name) {
        Some((_, harmless, way_out)) => {
            (!is_among(value, harmless)).then(|| ignored(name, value).hint(*way_out))
        }
        None => (is_of_text && !is_among(value, "none normal auto 0")).then(|| {
            let names = KNOWN.into_iter().chain([
                "text-align",
                "text-anchor",
                "text-indent",
                "text-transform",
            ]);
            let near = nearest(name, names).map(|near| format!("did you mean `{near}`?"));
            ignored(name, value).hint(near.unwrap_or(REMOVE.into()))
        }),
    }
}
