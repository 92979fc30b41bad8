//! Finds a `<use>` that lands wholly off the card. Other art out there is only parked, as editors
//! allow.

use std::sync::Arc;

use indexmap::IndexMap;

use super::painter::Painter;
use crate::base::diagnostic::{Code, Diagnostic, Place};
use crate::template::node::Node;

/// The `<use>` elements of one piece that are looked at, since each is drawn by itself.
const MOST_LOOKS: usize = 50;
/// An element that is repeated more often is a pattern.
const MOST_COPIES: usize = 100;

/// The copies that a loop has made of one element, each with the groups that it is inside.
type Copies = Vec<(Vec<Arc<Node>>, Arc<Node>)>;

impl Painter<'_> {
    /// Is for a piece of which some part does not show.
    pub(super) fn look_for_strays(&mut self, nodes: &[Arc<Node>]) {
        let mut uses = IndexMap::new();
        for node in nodes {
            gather(node, &mut self.ancestors, &mut uses);
        }
        for (place, copies) in uses.into_iter().take(MOST_LOOKS) {
            // A loop that tiles the card runs off its edges on purpose.
            let is_off = |(ancestors, node): &(Vec<_>, _)| self.is_off_page(ancestors, node);
            if copies.len() <= MOST_COPIES && copies.iter().all(is_off) {
                let advice =
                    Diagnostic::warning(Code::ArtOffCard, "this falls wholly off the card")
                        .note("`<use>` leaves out the transforms of the layers around its target")
                        .hint(
                            "change its `x` and `y`, or give the id to a group around that layer",
                        );
                self.found.push(advice.at((*place).clone()));
            }
        }
    }

    fn is_off_page(&self, ancestors: &[Arc<Node>], node: &Arc<Node>) -> bool {
        let drawing = self.drawing(&self.viewport, ancestors, std::slice::from_ref(node));
        drawing.is_ok_and(|drawing| {
            let (tree, facts) = (&drawing.tree, &drawing.facts);
            let is_apart =
                |page: usvg::Rect| page.intersect(&tree.root().stroke_bounding_box()).is_none();
            facts.has_unseen
                && facts.bounds.is_none()
                && tree.size().to_rect(0.0, 0.0).is_some_and(is_apart)
        })
    }
}

fn gather(node: &Arc<Node>, around: &mut Vec<Arc<Node>>, uses: &mut IndexMap<Arc<Place>, Copies>) {
    let is_given = |name| node.get(name).is_some_and(|at| at != "0");
    match &*node.name {
        _ if !node.has_id && node.references.is_empty() => {}
        // An editor's clone has no `x` or `y`, and may be parked like anything else.
        "use" if node.link.is_some() || is_given("x") || is_given("y") => {
            let copies = uses.entry(node.place.clone()).or_default();
            copies.push((around.clone(), node.clone()));
        }
        "g" | "a" => {
            around.push(node.clone());
            node.elements()
                .for_each(|child| gather(child, around, uses));
            around.pop();
        }
        _ => {}
    }
}
