//! The elements that layout moves or measures, with their parents, ids and coordinates.

use std::cell::OnceCell;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use usvg::Transform;

use super::area::Area;
use super::shapes;
use crate::base::diagnostic::Diagnostic;
use crate::template::draw::{Cascade, Viewport};
use crate::template::node::{Child, Node, STAND_IN, is_definition, referred_ids};
use crate::template::preflight::scale_of;

/// The length of what a loop or another file adds to an id, with its dash.
const ID_SUFFIX: usize = 13;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Plain,
    Around,
    Grows,
    Stack,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Progress {
    #[default]
    Waiting,
    Busy,
    Done,
}

/// What layout has decided about an element. A stack that tries another size starts it afresh.
#[derive(Default)]
pub(super) struct State {
    pub progress: Progress,
    /// Where its stack puts it.
    pub placement: Transform,
    /// The share of its size that text has from here down.
    pub shrunk: Option<f32>,
    /// A new `x`, `y`, `width` and `height`.
    pub frame: Option<Area>,
    /// Whether there is nothing for it to surround.
    pub is_gone: bool,
    pub overflow: Option<Diagnostic>,
}

pub(super) struct Item<'a> {
    pub node: &'a Arc<Node>,
    pub role: Role,
    /// The root is its own parent.
    pub parent: usize,
    /// Its place among all that its parent's element holds.
    pub slot: usize,
    /// Only those that matter to layout. A group that has none is measured whole.
    pub children: Vec<usize>,
    /// The item after its last descendant.
    pub end: usize,
    pub transform: Transform,
    /// It is not in a hidden group, or in one that is only there to be copied.
    pub is_in_use: bool,
    pub state: State,
    cascade: OnceCell<Box<Cascade<'a>>>,
}

/// Items are numbered in document order.
pub(super) struct Tree<'a> {
    items: Vec<Item<'a>>,
    by_id: FxHashMap<&'a str, Vec<usize>>,
    viewport: Viewport,
}

impl<'a> Index<usize> for Tree<'a> {
    type Output = Item<'a>;

    fn index(&self, item: usize) -> &Item<'a> {
        &self.items[item]
    }
}

impl<'a> IndexMut<usize> for Tree<'a> {
    fn index_mut(&mut self, item: usize) -> &mut Item<'a> {
        &mut self.items[item]
    }
}

impl<'a> Tree<'a> {
    pub fn new(root: &'a Arc<Node>, viewport: Viewport) -> Self {
        let mut tree = Self {
            items: Vec::with_capacity(32),
            by_id: FxHashMap::default(),
            viewport,
        };
        tree.add(root, 0, 0, false);
        tree
    }

    pub fn len(&self) -> usize {
        self.items.len()
    }

    fn add(&mut self, node: &'a Arc<Node>, parent: usize, slot: usize, is_measured: bool) {
        let (item, name) = (self.len(), &*node.name);
        let role = role_of(node);
        let is_in_use = self.items.get(parent).is_none_or(|parent| {
            let is_set_aside = &*parent.node.name == "defs" || !node.is_drawn();
            let is_group = matches!(name, "g" | "a" | "svg" | "symbol");
            parent.is_in_use && !(is_group && is_set_aside && role != Role::Around)
        });
        self.items.push(Item {
            node,
            role,
            parent,
            slot,
            children: Vec::new(),
            end: item + 1,
            transform: shapes::transform_of(node, self.viewport.view),
            is_in_use,
            state: State::default(),
            cascade: OnceCell::new(),
        });
        let id = node.get("id");
        for id in std::iter::successors(id, |id| without_suffix(id)) {
            self.by_id.entry(id).or_default().push(item);
        }
        let is_measured = match name {
            "g" | "a" => is_measured || id.is_some() || role == Role::Stack,
            "defs" => node.get(STAND_IN).is_some(),
            "svg" | "switch" | "symbol" | "clipPath" | "mask" | "pattern" => false,
            _ => return,
        };
        let is_opened = node.has_layout || node.has_id || name == "defs";
        if !(is_opened || is_measured && (node.has_text || holds_a_frame(node))) {
            return;
        }
        for (slot, child) in node.children.iter().enumerate() {
            if let Child::Element(child) = child
                && (is_measured || child.has_layout || child.has_id)
            {
                let next = self.len();
                self[item].children.push(next);
                self.add(child, item, slot, is_measured);
            }
        }
        self[item].end = self.len();
    }

    /// Whether `inner` is `outer` or lies inside it.
    pub fn holds(&self, outer: usize, inner: usize) -> bool {
        (outer..self[outer].end).contains(&inner)
    }

    /// An item and those around it, from the inside out.
    pub fn lineage(&self, item: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(item), move |item| {
            (*item > 0).then(|| self[*item].parent)
        })
    }

    /// The innermost item that holds both.
    pub fn shared(&self, one: usize, other: usize) -> usize {
        let mut outwards = self.lineage(one);
        outwards.find(|it| self.holds(*it, other)).unwrap_or(0)
    }

    /// The items that an attribute names.
    pub fn targets(&self, item: usize, name: &str) -> Vec<usize> {
        let ids = referred_ids(name, self[item].node.get(name).unwrap_or_default());
        ids.flat_map(|id| self.named(id, item)).collect()
    }

    /// The nearest items with this id in the file of `seeker`. A loop makes several.
    pub fn named(&self, id: &str, seeker: usize) -> Vec<usize> {
        let file = &self[seeker].node.place.file;
        let all = self.by_id.get(id).map_or(&[][..], Vec::as_slice);
        let inside = |outer: usize| {
            let first = all.partition_point(|it| *it < outer);
            let held = all[first..].iter().take_while(|it| self.holds(outer, **it));
            Vec::from_iter(
                held.copied()
                    .filter(|it| self[*it].node.place.file == *file),
            )
        };
        let mut found = self.lineage(seeker).map(inside);
        found.find(|found| !found.is_empty()).unwrap_or_default()
    }

    /// Whether it is a definition below `top`, which has no place of its own.
    pub fn is_defined_below(&self, top: usize, item: usize) -> bool {
        let mut between = self.lineage(item).take_while(|it| *it != top);
        between.any(|it| is_definition(&self[it].node.name))
    }

    /// The properties that an item inherits.
    pub fn outside(&self, item: usize) -> Cascade<'a> {
        match item {
            0 => Cascade::initial(self.viewport.view),
            _ => self.inside(self[item].parent),
        }
    }

    pub fn inside(&self, item: usize) -> Cascade<'a> {
        let node: &'a Node = self[item].node;
        let cascade = || Box::new(self.outside(item).within(node));
        **self[item].cascade.get_or_init(cascade)
    }

    pub fn shrunk(&self, item: usize) -> f32 {
        let mut scales = self.lineage(item).filter_map(|it| self[it].state.shrunk);
        scales.next().unwrap_or(1.0)
    }

    /// Where a rectangle or a picture now is, in its own units.
    pub fn frame(&self, item: usize) -> Area {
        let as_drawn = || shapes::frame(shapes::framing(self[item].node), &self.outside(item));
        self[item].state.frame.unwrap_or_else(as_drawn)
    }

    /// From just outside an item's own `transform` to the inside of `top`, which is around it.
    pub fn up_to(&self, top: usize, item: usize, is_placed: bool) -> Transform {
        let parent = self[item].parent;
        let mut above = Transform::identity();
        if parent != top {
            above = (self.up_to(top, parent, is_placed)).pre_concat(self[parent].transform);
            if &*self[parent].node.name == "svg" {
                above = above.pre_concat(shapes::inward(self[parent].node, self.frame(parent)));
            }
        }
        match is_placed {
            true => above.pre_concat(self[item].state.placement),
            false => above,
        }
    }

    /// The points that one of an item's own units prints as.
    pub fn unit(&self, item: usize) -> f32 {
        let page = self.viewport.transform.pre_concat(self[0].transform);
        let outside = page.pre_concat(self.up_to(0, item, false));
        scale_of(outside.pre_concat(self[item].transform))
    }
}

fn role_of(node: &Node) -> Role {
    let given = |name| node.get(name).map(str::trim);
    if given("data-stack").is_some() {
        Role::Stack
    } else if given("data-around").is_some_and(|ids| !ids.is_empty()) {
        Role::Around
    } else if given("data-grow").is_some_and(|value| value != "false") {
        Role::Grows
    } else {
        Role::Plain
    }
}

/// Whether it has a picture or a clip, and so takes other room than its shapes do.
fn holds_a_frame(group: &Node) -> bool {
    group.elements().any(|child| {
        matches!(&*child.name, "image" | "svg")
            || child.get("clip-path").is_some()
            || holds_a_frame(child)
    })
}

fn without_suffix(id: &str) -> Option<&str> {
    let (stem, suffix) = id.split_at_checked(id.len().checked_sub(ID_SUFFIX)?)?;
    let digits = suffix.strip_prefix('-')?;
    (digits.bytes().all(|it| it.is_ascii_hexdigit())).then_some(stem)
}
