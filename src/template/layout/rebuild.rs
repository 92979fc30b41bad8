//! Writes what layout has decided into a copy of the template.

use std::sync::Arc;

use super::area::{Area, X, Y};
use super::tree::{Progress, Role, Tree};
use crate::base::diagnostic::Diagnostic;
use crate::scene::matrix;
use crate::template::fill::cropped;
use crate::template::node::{Child, Node, Parts, SHRUNK, STAND_IN};

/// Drawing would take these for references, and a piece would be stored once for each text.
const REFERENCES: [&str; 2] = ["data-around", "data-box"];

/// An item, in a group that moves or shrinks it if it needs one.
pub(super) fn rebuilt(tree: &Tree, item: usize) -> Result<Arc<Node>, Diagnostic> {
    let (node, placement) = (element(tree, item)?, tree[item].state.placement);
    let shrunk = (&*node.name == "text").then(|| tree.shrunk(item));
    let shrunk = shrunk.filter(|scale| *scale < 1.0);
    if placement.is_identity() && shrunk.is_none() {
        return Ok(node);
    }
    let mut group = Parts::new("g", &node.place).with("transform", matrix(placement));
    if let Some(scale) = shrunk {
        group = group.with(SHRUNK, scale);
    }
    group.is_laid_out = true;
    Ok(group.holding(node).build())
}

/// An item at its new size. It is the same node if nothing in it has changed.
pub(super) fn element(tree: &Tree, item: usize) -> Result<Arc<Node>, Diagnostic> {
    let (node, state) = (tree[item].node, &tree[item].state);
    let mut changed: Option<Parts> = None;
    for &child in &tree[item].children {
        let inner = rebuilt(tree, child)?;
        if !Arc::ptr_eq(&inner, tree[child].node) {
            let parts = changed.get_or_insert_with(|| node.to_parts());
            parts.children[tree[child].slot] = Child::Element(inner);
        }
    }
    if state.progress != Progress::Done && state.frame.is_none() {
        return Ok(changed.map_or_else(|| node.clone(), Parts::build));
    }
    let mut parts = changed.unwrap_or_else(|| node.to_parts());
    parts.is_laid_out = true;
    parts
        .attributes
        .retain(|(name, _)| !REFERENCES.contains(&&**name));
    if tree[item].role == Role::Stack {
        let is_stand_in =
            |it: &Child| matches!(it, Child::Element(it) if it.get(STAND_IN).is_some());
        parts.children.retain(|child| !is_stand_in(child));
    } else if state.is_gone || state.frame.is_some_and(Area::is_empty) {
        parts = parts.with("display", "none");
    } else if let Some(frame) = state.frame {
        match parts.children.first_mut() {
            Some(Child::Element(picture)) if &*parts.name == "g" => {
                *picture = cropped(framed(picture.to_parts(), frame), None)?.build();
            }
            _ => parts = framed(parts, frame),
        }
    }
    Ok(parts.build())
}

fn framed(parts: Parts, frame: Area) -> Parts {
    parts
        .with("x", frame.at(X, 0.0))
        .with("y", frame.at(Y, 0.0))
        .with("width", frame.size(X))
        .with("height", frame.size(Y))
}
