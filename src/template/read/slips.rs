//! Finds attributes that were meant for us, and would be passed over as another program's.

use strsim::osa_distance;

use super::element::Element;
use crate::base::diagnostic::{Code, Diagnostic};

const OF_ANY_ELEMENT: [&str; 3] = ["data-if", "data-for", "data-picture"];
const OF_TEXT: [&str; 6] = [
    "data-fit",
    "data-markup",
    "data-valign",
    "data-min-size",
    "data-max-lines",
    "data-paragraph-gap",
];
/// Those of layout and of pictures, and where each belongs.
const OF_LAYOUT: [(&str, Owner); 11] = [
    ("data-around", Owner::Frame),
    ("data-grow", Owner::Frame),
    ("data-padding", Owner::With("data-around")),
    ("data-follow", Owner::With("data-around")),
    ("data-stack", Owner::Group),
    ("data-gap", Owner::With("data-stack")),
    ("data-box", Owner::With("data-stack")),
    ("data-align", Owner::With("data-stack")),
    ("data-align-items", Owner::With("data-stack")),
    ("data-focus", Owner::Image),
    ("data-zoom", Owner::Image),
];
/// Those of text that a stack has too.
const OF_STACKS: [&str; 3] = ["data-fit", "data-valign", "data-min-size"];
/// Marks a line of text that an editor has made. Nobody writes it.
const LINE: &str = "data-line";
/// Drawing programs write these, and copy a text's words into them.
const OF_EDITORS: [&str; 3] = ["data-name", "data-id", "data-label"];
/// What other template languages call ours.
const SYNONYMS: [(&str, &str); 19] = [
    ("data-when", "data-if"),
    ("data-unless", "data-if"),
    ("data-else", "data-if"),
    ("data-show", "data-if"),
    ("data-condition", "data-if"),
    ("data-each", "data-for"),
    ("data-foreach", "data-for"),
    ("data-for-each", "data-for"),
    ("data-repeat", "data-for"),
    ("data-loop", "data-for"),
    ("data-markdown", "data-markup"),
    ("data-shrink", "data-fit"),
    ("data-vertical-align", "data-valign"),
    ("data-surround", "data-around"),
    ("data-flex", "data-stack"),
    ("data-spacing", "data-gap"),
    ("data-object-position", "data-focus"),
    ("data-focal-point", "data-focus"),
    ("data-set-src", "data-set-href"),
];
/// What `data-set-` is mostly used for. No other attribute of SVG is one slip away from these.
const OFTEN_SET: [&str; 21] = [
    "class",
    "color",
    "display",
    "fill",
    "fill-opacity",
    "font-family",
    "font-size",
    "font-style",
    "font-weight",
    "height",
    "href",
    "opacity",
    "points",
    "stop-color",
    "stroke",
    "stroke-width",
    "style",
    "text",
    "transform",
    "visibility",
    "width",
];

#[derive(Clone, Copy)]
enum Owner {
    /// A rectangle or a picture.
    Frame,
    Group,
    Image,
    With(&'static str),
}

/// The attribute of layout that `data-set-` and this word sets, as `data-set-zoom` does `data-zoom`.
pub(super) fn set_by(word: &str) -> Option<&'static str> {
    let mut names = OF_LAYOUT.into_iter().map(|(name, _)| name);
    names.find(|name| name["data-".len()..] == *word)
}

/// The attribute that is given a value, be it directly or through `data-set-`.
pub(super) fn target_of(name: &str) -> &str {
    let word = name.strip_prefix("data-set-");
    word.map_or(name, |word| set_by(word).unwrap_or(word))
}

/// Whether the element has this attribute, in a place where it counts.
pub(super) fn has(element: &Element, wanted: &str) -> bool {
    (element.attributes.iter()).any(|(name, _)| target_of(name) == wanted)
        && misplaced(element, wanted).is_none()
}

/// The way out, if this is an attribute of layout that means nothing on the element.
pub(super) fn misplaced(element: &Element, name: &str) -> Option<String> {
    let (_, owner) = OF_LAYOUT.iter().find(|(own, _)| *own == name)?;
    let home = match (*owner, &*element.name) {
        (Owner::Frame, "rect" | "image") | (Owner::Group, "g") | (Owner::Image, "image") => {
            return None;
        }
        (Owner::With(main), _) if has(element, main) => return None,
        (Owner::With(main), _) => format!("an element with `{main}`"),
        (Owner::Frame, _) => "a `<rect>` or an `<image>`".into(),
        (Owner::Group, _) => "a `<g>`".into(),
        (Owner::Image, _) => "an `<image>`".into(),
    };
    Some(format!("move it to {home}"))
}

/// Whether this is some other program's `data-` attribute, or a slip for one of ours.
pub(super) fn is_foreign(name: &str) -> bool {
    name.starts_with("data-") && name != LINE && !directives().any(|ours| ours == name)
}

fn directives() -> impl Iterator<Item = &'static str> {
    let of_layout = OF_LAYOUT.into_iter().map(|(name, _)| name);
    OF_ANY_ELEMENT.into_iter().chain(OF_TEXT).chain(of_layout)
}

/// What to say about an attribute of `element` that has no effect, though it was surely meant to.
pub(super) fn remark(owner: &Element, name: &str, value: &str) -> Option<Diagnostic> {
    let is_like_data = (name.get(..2)).is_some_and(|start| start.eq_ignore_ascii_case("da"));
    if !is_like_data || OF_EDITORS.contains(&name) {
        return None;
    }
    let ignored = |why: &str| Diagnostic::warning(Code::UnknownKey, format!("`{name}` is {why}"));
    let element = &*owner.name;
    if let Some(way_out) = misplaced(owner, target_of(name)) {
        return Some(ignored(&format!("ignored on this `<{element}>`")).hint(way_out));
    }
    if OF_STACKS.contains(&name) && has(owner, "data-stack") {
        return None;
    }
    // `data-set-text` is gone by now from the elements that can have it.
    if name == "data-set-text" || OF_TEXT.contains(&name) && element != "text" {
        let fault = ignored(&format!("ignored on `<{element}>`"));
        return Some(fault.hint("move it to the `<text>` element"));
    }
    if name == LINE || directives().any(|ours| ours == name) {
        return None;
    }
    let meant = meant(name, value)?;
    // One letter away from a long name is no other program's attribute.
    let is_sure = meant.len() > "data-for".len()
        && is_foreign(name)
        && OF_TEXT.contains(&&*meant)
        && osa_distance(name, &meant) == 1;
    let fault = if is_sure {
        Diagnostic::error(Code::UnknownKey, format!("unknown attribute `{name}`"))
    } else {
        ignored("an unknown attribute, so it is ignored")
    };
    Some(fault.hint(format!("did you mean `{meant}`?")))
}

fn meant(name: &str, value: &str) -> Option<String> {
    let plain: String = name
        .to_lowercase()
        .replace('_', "-")
        .chars()
        .take(80)
        .collect();
    if let Some((_, ours)) = SYNONYMS.iter().find(|(theirs, _)| *theirs == plain) {
        return Some((*ours).into());
    }
    if let Some(target) = name.strip_prefix("data-set-") {
        let word = target.strip_prefix("data-").unwrap_or(target);
        if set_by(word).is_some() {
            return None;
        }
        let mut words = ["focus", "zoom", "padding"].into_iter();
        if let Some(near) = words.find(|it| osa_distance(word, it) == 1) {
            return Some(format!("data-set-{near}"));
        }
        let is_near = |known: &&str| osa_distance(&plain["data-set-".len()..], known) <= 1;
        let near = OFTEN_SET.into_iter().find(is_near);
        return (near.filter(|_| !OFTEN_SET.contains(&target))).map(|it| format!("data-set-{it}"));
    }
    let is_near = |ours: &&str| osa_distance(&plain, ours) <= if ours.len() > 10 { 2 } else { 1 };
    let nearest = directives().filter(is_near);
    if let Some(ours) = nearest.min_by_key(|ours| osa_distance(&plain, ours)) {
        return Some(ours.into());
    }
    let setters = OFTEN_SET.map(|it| format!("data-set-{it}"));
    let setter = setters.into_iter().find(|it| osa_distance(&plain, it) <= 1);
    let word = plain.strip_prefix("data-").filter(|_| value.contains("{{"));
    let can_be_set = |word: &&str| OFTEN_SET.contains(word) || word.len() <= 2;
    setter.or(word.filter(can_be_set).map(|it| format!("data-set-{it}")))
}
