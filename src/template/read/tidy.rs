//! Undoes the habits of editors, so that later steps meet one way of saying each thing.

use std::collections::BTreeSet;

use percent_encoding::percent_decode_str;
use rustc_hash::FxHashMap;

use super::element::{Content, Element};
use super::{following, slips, spelling};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::template::node::{self, is_definition, referred_ids};

/// Elements whose `href` is to something that a card does not show.
const UNFOLLOWED: [&str; 7] = [
    "color-profile",
    "cursor",
    "font-face-uri",
    "definition-src",
    "glyphRef",
    "altGlyph",
    "link",
];

/// With `part`, the root becomes a `defs` that holds that element first, then all it refers to.
pub(super) fn tidy(root: &mut Element, part: Option<&str>) -> Result<(), Diagnostic> {
    root.each_mut(&mut respell);
    super::wording::tidy(root);
    following::check_targets(root)?;
    if let Some(id) = part {
        *root = extract(root, id)?;
    }
    let mut targets = Targets::default();
    targets.exact.extend(part.map(str::to_owned));
    root.each(&mut |element| targets.add_from(element));
    prune(root, &targets, false);
    root.each_mut(&mut following::keep_start);
    Ok(())
}

fn respell(element: &mut Element) {
    let attributes = &mut element.attributes;
    for name in ["href", "data-set-href"] {
        // Inkscape escapes the braces and spaces in a link.
        if let Some(href) = node::get(attributes, name)
            .filter(|href| href.len() < 4096 && href.to_uppercase().contains("%7B%7B"))
        {
            let href = percent_decode_str(href).decode_utf8_lossy().into_owned();
            node::set(attributes, name, &href);
        }
    }
    for (name, value) in attributes.iter_mut() {
        if let Some(plain) = spelling::plain(name, value) {
            *value = plain.into();
        }
    }
    if let Some(href) = node::get(attributes, "href") {
        let trimmed = href.trim();
        // Editors leave these where a picture has been taken out.
        let is_empty = matches!(trimmed, "" | "about:blank")
            || trimmed.starts_with("data:") && trimmed.find(',') == Some(trimmed.len() - 1);
        if is_empty || UNFOLLOWED.contains(&&*element.name) {
            node::take(attributes, "href");
        } else if trimmed.starts_with('#') && trimmed != href {
            let trimmed = trimmed.to_owned();
            node::set(attributes, "href", &trimmed);
        }
    }
    // Illustrator offers its own private data first, then the drawing.
    if &*element.name == "switch" {
        element.children.retain(
            |child| !matches!(child, Content::Element(inner) if &*inner.name == "foreignObject"),
        );
        let is_plain = |only: &Element| only.get("systemLanguage").is_none();
        if element.children.len() == 1 && element.elements().all(is_plain) {
            element.name = "g".into();
        }
    }
}

/// The ids that something refers to, or may refer to once its placeholders are filled.
#[derive(Default)]
struct Targets {
    exact: BTreeSet<String>,
    prefixes: BTreeSet<String>,
}

impl Targets {
    fn add_from(&mut self, element: &Element) {
        for (name, value) in &element.attributes {
            let name = slips::target_of(name);
            if slips::misplaced(element, name).is_some() {
                continue;
            }
            if node::lists_ids(name) && value.trim_start().starts_with("{{") {
                self.prefixes.insert(String::new());
            }
            for id in referred_ids(name, value) {
                match id.split_once("{{") {
                    Some((prefix, _)) => self.prefixes.insert(prefix.into()),
                    None => self.exact.insert(id.into()),
                };
            }
        }
    }

    fn has(&self, id: &str) -> bool {
        self.exact.contains(id) || self.prefixes.iter().any(|prefix| id.starts_with(prefix))
    }
}

fn extract(root: &Element, id: &str) -> Result<Element, Diagnostic> {
    let mut by_id = FxHashMap::default();
    let mut ids = Vec::new();
    root.each(&mut |element| {
        if let Some(id) = element.get("id") {
            by_id.entry(id).or_insert(element);
            ids.push(id);
        }
    });
    if !by_id.contains_key(id) {
        let cause = format!("`{}` has no element with the id `{id}`", root.place.file);
        return Err(Diagnostic::error(Code::SvgReference, cause).suggest(id, ids));
    }
    let (mut targets, mut taken, mut children) = (Targets::default(), BTreeSet::new(), Vec::new());
    let mut wave = vec![id];
    while !wave.is_empty() {
        for id in wave {
            if !taken.contains(id) {
                by_id[id].each(&mut |element| {
                    targets.add_from(element);
                    taken.extend(element.get("id"));
                });
                children.push(Content::Element(by_id[id].clone()));
            }
        }
        wave = ids
            .iter()
            .copied()
            .filter(|id| targets.has(id) && !taken.contains(id))
            .collect();
    }
    Ok(Element {
        name: "defs".into(),
        attributes: Vec::new(),
        children,
        place: root.place.clone(),
    })
}

/// Drops ids that nothing needs, and hidden layers but for the parts of them that are used.
fn prune(element: &mut Element, targets: &Targets, is_in_defs: bool) {
    // A cell may hold a whole reference, so a definition keeps its id.
    let may_be_used = is_in_defs || is_definition(&element.name) && &*element.name != "defs";
    let keeps_id = element
        .get("id")
        .is_some_and(|id| may_be_used || targets.has(id) || id.contains("{{"));
    if !keeps_id {
        node::take(&mut element.attributes, "id");
    }
    if !keeps_id
        && element.get("display") == Some("none")
        && element.get("data-set-display").is_none()
    {
        let mut used = Vec::new();
        keep_used(std::mem::take(&mut element.children), targets, &mut used);
        (element.name, element.attributes, element.children) = ("defs".into(), Vec::new(), used);
    }
    let is_defs = &*element.name == "defs";
    element
        .elements_mut()
        .for_each(|child| prune(child, targets, is_defs));
}

fn keep_used(children: Vec<Content>, targets: &Targets, used: &mut Vec<Content>) {
    for child in children {
        match child {
            Content::Element(ref element)
                if element.get("id").is_some_and(|id| targets.has(id)) =>
            {
                used.push(child)
            }
            Content::Element(element) => keep_used(element.children, targets, used),
            Content::Text(..) => {}
        }
    }
}
