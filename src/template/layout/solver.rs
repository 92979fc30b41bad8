//! Settles each element once, after all that it depends on.

use rustc_hash::FxHashMap;
use usvg::Transform;

use super::area::Area;
use super::attributes::Attributes;
use super::tree::{Progress, Role, Tree};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::template::draw::Painter;
use crate::template::read::check_ids;

pub(super) type Outcome<T> = Result<T, Diagnostic>;

/// The room that an element with no children takes, in its own units.
#[derive(Clone, Copy)]
pub(super) struct Measure {
    pub area: Option<Area>,
    /// Only text that we set can shrink by itself. This is its printed size, in points.
    pub text_size: Option<f32>,
    pub overflows: bool,
}

pub(super) struct Solver<'p, 'a> {
    pub painter: &'p mut Painter<'a>,
    pub tree: Tree<'a>,
    /// The last measure of each item, and the share of its size that text had then.
    pub measures: FxHashMap<usize, (f32, Measure)>,
    /// Whether anything measured for the current stack has outgrown a box of its own.
    pub is_overfull: bool,
    work: usize,
    depth: usize,
}

impl<'p, 'a> Solver<'p, 'a> {
    pub fn new(painter: &'p mut Painter<'a>, tree: Tree<'a>) -> Self {
        Self {
            painter,
            tree,
            measures: FxHashMap::default(),
            is_overfull: false,
            work: 0,
            depth: 0,
        }
    }

    pub fn settle(&mut self, item: usize) -> Outcome<()> {
        let (role, node) = (self.tree[item].role, self.tree[item].node);
        match (role, self.tree[item].state.progress) {
            (Role::Plain | Role::Grows, _) | (_, Progress::Done) => return Ok(()),
            (_, Progress::Busy) => return Err(self.circle(item)),
            (_, Progress::Waiting) => self.tree[item].state.progress = Progress::Busy,
        }
        let was_overfull = self.is_overfull;
        let settled = match role {
            Role::Stack => self.stack(item),
            _ => self.surround(item),
        };
        self.is_overfull = was_overfull;
        self.tree[item].state.progress = Progress::Done;
        settled.map_err(|fault| fault.at((*node.place).clone()))
    }

    /// Settles the stacks that are around `item` and inside `top`, outermost first.
    pub fn settle_between(&mut self, top: usize, item: usize) -> Outcome<()> {
        let between = self.tree.lineage(item).take_while(|it| *it != top).skip(1);
        let between = Vec::from_iter(between.filter(|it| self.tree[*it].role == Role::Stack));
        (between.into_iter().rev()).try_for_each(|stack| self.settle(stack))
    }

    /// Settles all that the size of `target` depends on, and its place among the groups that
    /// `seeker` is not in.
    pub fn await_frame(&mut self, seeker: usize, target: usize) -> Outcome<()> {
        self.settle_between(self.tree.shared(seeker, target), target)?;
        match self.tree[target].role {
            Role::Grows => self.settle(self.tree[target].parent),
            _ => self.settle(target),
        }
    }

    /// From just outside the `transform` of `target` to the units of `seeker`, or `None` if that is
    /// squashed flat. `is_placed` counts the moves that stacks have made of `seeker`.
    pub fn seen_from(&self, seeker: usize, target: usize, is_placed: bool) -> Option<Transform> {
        let (tree, top) = (&self.tree, self.tree.shared(seeker, target));
        // As with `shape-inside`.
        if tree.is_defined_below(top, target) {
            return Some(Transform::identity());
        }
        let own = (tree.up_to(top, seeker, is_placed)).pre_concat(tree[seeker].transform);
        let is_moved = is_placed || tree[top].role != Role::Stack;
        Some(own.invert()?.pre_concat(tree.up_to(top, target, is_moved)))
    }

    /// The items that an attribute names, as far as they are on this card.
    pub fn targets(&mut self, item: usize, name: &str) -> Outcome<Vec<usize>> {
        check_ids(name, self.tree[item].node.get(name).unwrap_or_default())?;
        let targets = self.tree.targets(item, name);
        self.spend(targets.len())?;
        Ok(targets)
    }

    pub fn attributes(&self, item: usize) -> Attributes<'a> {
        let node = self.tree[item].node;
        Attributes {
            node,
            em: self.tree.inside(item).em(),
            unit: self.tree.unit(item),
        }
    }

    /// Takes one step deeper, and counts it against the limits.
    pub fn step<T>(&mut self, step: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        self.spend(1)?;
        self.depth += 1;
        let outcome = step(self);
        self.depth -= 1;
        outcome
    }

    pub fn spend(&mut self, work: usize) -> Outcome<()> {
        self.work += work;
        let cause = if self.work > limits::SVG_ELEMENTS {
            let most = limits::SVG_ELEMENTS;
            format!("laying this out takes more than the limit of {most} steps")
        } else if self.depth > limits::SVG_DEPTH {
            let most = limits::SVG_DEPTH;
            format!("elements follow one another deeper than the limit of {most}")
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(Code::Limit, cause)
            .hint("simplify the drawing, or let fewer stacks shrink inside one another"))
    }

    pub fn circle(&self, item: usize) -> Diagnostic {
        let is_busy = |it: &usize| self.tree[*it].state.progress == Progress::Busy;
        let links = (0..self.tree.len()).filter(is_busy).filter_map(|it| {
            let node = self.tree[it].node;
            let mut names = ["data-around", "data-box", "data-stack"].into_iter();
            let name = names.find(|name| node.get(name).is_some())?;
            Some(format!("`{name}` at {}", node.place))
        });
        let cause = "the size or place of this element depends on itself";
        Diagnostic::error(Code::SvgCycle, cause)
            .at((*self.tree[item].node.place).clone())
            .note(format!(
                "through {}",
                Vec::from_iter(links.take(6)).join(", ")
            ))
            .hint(
                "keep a frame outside what it is around, and wrap that text with `inline-size` \
                 or in another shape",
            )
    }
}
