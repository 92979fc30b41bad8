//! Readies the elements that follow others: checks the ids that they name, and keeps the place
//! where a stack starts.

use std::collections::BTreeSet;

use super::element::{Content, Element};
use super::slips;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::template::node::{STAND_IN, is_definition, referred_ids};

/// Refuses a value of `data-around` or `data-box` that is not a list of ids.
pub(in crate::template) fn check_ids(name: &str, value: &str) -> Result<(), Diagnostic> {
    let words = value.split([' ', ',']).filter(|word| !word.is_empty());
    if words.count() == referred_ids(name, value).count() {
        return Ok(());
    }
    let shown: String = value.chars().take(80).collect();
    let cause = format!("`{shown}` cannot be a `{name}`");
    Err(Diagnostic::error(Code::SvgValue, cause)
        .hint("give an element's id after a `#`, as `#name`"))
}

/// On a card, a misspelt id could not be told from an element that `data-if` has left out.
pub(super) fn check_targets(root: &Element) -> Result<(), Diagnostic> {
    let mut wanted = Vec::new();
    root.each(&mut |element| {
        for name in ["data-around", "data-box"] {
            if let Some(value) = element.get(name).filter(|it| !it.contains("{{"))
                && slips::misplaced(element, name).is_none()
            {
                wanted.extend(referred_ids(name, value).map(|id| (id, &element.place)));
            }
        }
    });
    if wanted.is_empty() {
        return Ok(());
    }
    let mut ids = BTreeSet::<&str>::new();
    root.each(&mut |element| {
        ids.extend(
            element
                .get("id")
                .into_iter()
                .chain(element.get("data-set-id")),
        )
    });
    let starts = Vec::from_iter(ids.iter().filter_map(|id| Some(id.split_once("{{")?.0)));
    let is_known = |id: &str| ids.contains(id) || starts.iter().any(|start| id.starts_with(start));
    match wanted.into_iter().find(|(id, _)| !is_known(id)) {
        None => Ok(()),
        Some((id, place)) => {
            let cause = format!("nothing in this file has the id `{id}`");
            Err(Diagnostic::error(Code::SvgReference, cause)
                .at((**place).clone())
                .hint("give that id to the element that is meant")
                .suggest(id, ids.iter().copied()))
        }
    }
}

/// A stack with no box starts where its first child is drawn. If that can be left out, this adds
/// a hidden copy of it as the editor shows it.
pub(super) fn keep_start(stack: &mut Element) {
    if !slips::has(stack, "data-stack") || slips::has(stack, "data-box") {
        return;
    }
    let is_placed =
        |child: &&Element| !is_definition(&child.name) && !slips::has(child, "data-around");
    let Some(first) = stack.elements().find(is_placed) else {
        return;
    };
    let mut can_vanish = false;
    first.each(&mut |element| {
        let is_set = |name: &&str| element.get(name).is_some();
        can_vanish |= ["data-if", "data-for", "data-set-display"]
            .iter()
            .any(is_set);
    });
    if !can_vanish {
        return;
    }
    let mut copy = first.clone();
    copy.each_mut(&mut |element| {
        element
            .children
            .retain(|child| matches!(child, Content::Element(_)));
        element.attributes.retain(|(name, value)| {
            let is_link = &**name == "href" && !value.starts_with('#');
            !(is_link || name.starts_with("data-") || &**name == "id" || value.contains("{{"))
        });
    });
    let stand_in = Element {
        name: "defs".into(),
        attributes: vec![(STAND_IN.into(), "".into())],
        place: copy.place.clone(),
        children: vec![Content::Element(copy)],
    };
    stack.children.push(Content::Element(stand_in));
}
