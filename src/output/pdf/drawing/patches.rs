//! Draws the filters of several drawings on all cores, ahead of the one thread that writes them.

use std::sync::Arc;

use indexmap::IndexMap;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use usvg::{Group, Node, Transform, Tree};

use super::pixels::{self, Patch};
use super::spot::Spot;
use crate::base::cache::{Cache, Key};
use crate::render::{key_of, trimmed};
use crate::scene::{Drawing, Layer, each_node, numbers};

const KEPT_PATCHES: usize = 64;

/// By a node's address in the drawing's own tree.
pub(in crate::output::pdf) type Drawn = FxHashMap<usize, Option<Patch>>;

pub(in crate::output::pdf) struct Patches {
    waiting: IndexMap<Key, Arc<Drawing>>,
    ready: FxHashMap<Key, Drawn>,
    /// The same shadow comes again in drawings that differ elsewhere.
    kept: Cache<Option<Patch>>,
}

impl Default for Patches {
    fn default() -> Self {
        Self {
            waiting: IndexMap::new(),
            ready: FxHashMap::default(),
            kept: Cache::new(KEPT_PATCHES, |_| 1),
        }
    }
}

impl Patches {
    /// Notes the drawings that have filters, but for those that are stored already.
    pub fn note(&mut self, layers: &[Layer], is_stored: &impl Fn(Key) -> bool) {
        for layer in layers {
            match layer {
                Layer::Art { drawing, .. }
                    if !drawing.tree.filters().is_empty() && !is_stored(drawing.key) =>
                {
                    self.waiting.insert(drawing.key, drawing.clone());
                }
                Layer::Face(placed) => self.note(&placed.face.layers, is_stored),
                _ => {}
            }
        }
    }

    /// Whether some drawings wait, but too few to keep every core busy.
    pub fn wants_more(&self) -> bool {
        (1..2 * rayon::current_num_threads()).contains(&self.waiting.len())
    }

    pub fn draw(&mut self) {
        let waiting = Vec::from_iter(std::mem::take(&mut self.waiting));
        let draw = |(key, drawing): &(Key, Arc<Drawing>)| (*key, self.filters_of(drawing));
        self.ready = waiting.par_iter().map(draw).collect();
    }

    pub fn take(&mut self, drawing: Key) -> Drawn {
        self.ready.remove(&drawing).unwrap_or_default()
    }

    fn filters_of(&self, drawing: &Drawing) -> Drawn {
        let (twin, mut found) = (twin(drawing), Vec::new());
        let twins = pairs(&drawing.tree, twin.as_ref());
        let page = Spot::on(drawing.tree.size().to_rect(0.0, 0.0));
        gather(drawing.tree.root(), page, &mut found);
        let draw = |&(node, spot): &(&Node, Spot)| {
            let twin = twins.get(&address(node)).map_or(node, |it| it);
            let size = drawing.tree.size();
            let key = key_of(twin).and_numbers(&numbers(spot.transform));
            let key = key.and_numbers(&[size.width(), size.height()]);
            let patch = self.kept.get_or_make(key, || pixels::node(twin, spot));
            (address(node), patch)
        };
        found.par_iter().map(draw).collect()
    }
}

/// The outermost groups with filters. Those in masks and patterns are drawn when they are met.
fn gather<'a>(group: &'a Group, spot: Spot, found: &mut Vec<(&'a Node, Spot)>) {
    for node in group.children() {
        match node {
            Node::Group(inner) if !inner.filters().is_empty() => found.push((node, spot)),
            Node::Group(inner) => gather(inner, spot.within(inner.transform()), found),
            _ => {}
        }
    }
}

/// The tree for the parts that become pixels, if it is not the drawing's own. The PDF's last writer
/// reports any damaged picture.
pub(super) fn twin(drawing: &Drawing) -> Option<Tree> {
    let tree = drawing.paintable(pixels::PER_POINT, drop);
    trimmed(tree.as_ref().unwrap_or(&drawing.tree)).or(tree)
}

/// For each picture and each group with a filter, the same in the twin.
pub(super) fn pairs<'a>(own: &Tree, twin: Option<&'a Tree>) -> FxHashMap<usize, &'a Node> {
    fn listed(tree: &Tree) -> Vec<&Node> {
        let mut found = Vec::new();
        each_node(
            tree.root(),
            Transform::identity(),
            &mut |node, _| match node {
                Node::Group(group) if !group.filters().is_empty() => found.push(node),
                Node::Image(_) => found.push(node),
                _ => {}
            },
        );
        found
    }
    let others = twin.map(listed).unwrap_or_default();
    listed(own).into_iter().map(address).zip(others).collect()
}

pub(super) fn address(node: &Node) -> usize {
    std::ptr::from_ref(node).addr()
}
