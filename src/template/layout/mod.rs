//! Moves and resizes what follows the size of something else: `data-around` and `data-stack`.
//!
//! Takes a filled-in template. Gives one in which every place is settled, which is drawn like any
//! other. Text that was measured is kept by the painter, and is not shaped again.

mod area;
mod around;
mod attributes;
mod measure;
mod rebuild;
mod shapes;
mod solver;
mod stack;
mod tree;
mod unfold;

use std::sync::Arc;

pub(super) use unfold::unfolded;

use super::draw::Painter;
use super::node::Node;
use crate::base::diagnostic::Diagnostic;
use solver::Solver;
use tree::Tree;

/// The painter's root, laid out. It must have been [`unfolded`].
pub(super) fn arranged(painter: &mut Painter) -> Result<Arc<Node>, Diagnostic> {
    let tree = Tree::new(painter.root, painter.viewport);
    let mut solver = Solver::new(painter, tree);
    for item in 0..solver.tree.len() {
        if solver.tree[item].is_in_use {
            solver.settle(item)?;
        }
    }
    let Solver { painter, tree, .. } = solver;
    let overflows = (0..tree.len()).filter_map(|item| tree[item].state.overflow.clone());
    painter.found.extend(overflows);
    painter.resized.clear();
    rebuild::rebuilt(&tree, 0)
}
