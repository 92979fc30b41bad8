//! Fits a rectangle or a picture round other elements.

use super::area::{Area, X, Y, join, snapped};
use super::measure::Sight;
use super::solver::{Outcome, Solver};
use super::tree::Role;
use crate::base::limits;

impl Solver<'_, '_> {
    pub fn surround(&mut self, item: usize) -> Outcome<()> {
        let attributes = self.attributes(item);
        let (padding, follows) = (attributes.padding()?, attributes.follows()?);
        let mut all = None;
        for target in self.targets(item, "data-around")? {
            let top = self.tree.shared(item, target);
            if top == target {
                return Err(self.circle(item));
            }
            let is_hidden = |it: usize| self.tree[it].node.get("display") == Some("none");
            if self
                .tree
                .lineage(target)
                .take_while(|it| *it != top)
                .any(is_hidden)
            {
                continue;
            }
            if self.tree[top].role == Role::Stack {
                self.settle(top)?;
            }
            self.settle_between(top, item)?;
            self.settle_between(top, target)?;
            if let Some(outer) = self.seen_from(item, target, true) {
                all = join(all, self.bounds(target, outer, Sight::Within(0))?);
            }
        }
        let Some(inner) = all else {
            self.tree[item].state.is_gone = true;
            return Ok(());
        };
        let scale = self.tree.shrunk(item);
        let (fitted, drawn) = (
            inner.grown(padding.map(|it| it * scale)),
            self.tree.frame(item),
        );
        let frame = Area([X, Y].map(|axis| {
            let [start, size] =
                [fitted.at(axis, 0.0), fitted.size(axis)].map(|it| snapped(it, attributes.unit));
            match follows[axis] {
                true => [start, start + size.max(0.0)],
                false => drawn.0[axis],
            }
        }));
        self.tree[item].state.frame = Some(frame);
        Ok(())
    }

    /// Whether it is a frame round something that `scope` does not hold. Such a frame cannot take
    /// room in a stack, since it goes wherever its target does.
    pub fn follows_outside(&self, item: usize, scope: usize) -> bool {
        if scope == 0 || self.tree[item].role != Role::Around {
            return false;
        }
        let mut followed = vec![item];
        for index in 0..limits::SVG_DEPTH {
            let Some(&next) = followed.get(index) else {
                break;
            };
            for target in self.tree.targets(next, "data-around") {
                if !self.tree.holds(scope, target) {
                    return true;
                } else if self.tree[target].role == Role::Around && !followed.contains(&target) {
                    followed.push(target);
                }
            }
        }
        false
    }
}
