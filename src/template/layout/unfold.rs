//! Writes out each `<use>` of a definition with text or layout, so that every copy is laid out in
//! its own place and style. A copy of something that is on the card itself stays a copy.

use std::sync::Arc;

use crate::base::limits;
use crate::template::draw::Painter;
use crate::template::node::{Child, Link, Node};

/// The painter's root, with those copies written out.
pub(in crate::template) fn unfolded(painter: &mut Painter) -> Arc<Node> {
    let root = painter.root;
    below(painter, root, 0).unwrap_or_else(|| root.clone())
}

/// Gives `None` if nothing changes.
fn below(painter: &mut Painter, node: &Arc<Node>, depth: usize) -> Option<Arc<Node>> {
    if node.references.is_empty() && !node.has_id || !node.is_drawn() || depth > limits::SVG_DEPTH {
        return None;
    }
    if &*node.name == "use" {
        let id = node.get("href")?.strip_prefix('#')?;
        let target = painter.find(id)?;
        let is_frame = target.get("data-around").is_some();
        if !target.has_text && !target.has_layout || is_frame || is_shown(painter.root, id) {
            return None;
        }
        let mut group = painter.written_out(node, &target)?.to_parts();
        if let Some(Link::Part(part)) = &node.link {
            group = group.holding(part.clone());
        }
        let group = group.build();
        return below(painter, &group, depth + 1).or(Some(group));
    }
    let mut changed = None;
    for (slot, child) in node.children.iter().enumerate() {
        if let Child::Element(child) = child
            && let Some(inner) = below(painter, child, depth + 1)
        {
            changed.get_or_insert_with(|| node.to_parts()).children[slot] = Child::Element(inner);
        }
    }
    changed.map(|parts| parts.build())
}

fn is_shown(node: &Node, id: &str) -> bool {
    node.has_id
        && node.is_drawn()
        && (node.get("id") == Some(id) || node.elements().any(|child| is_shown(child, id)))
}
