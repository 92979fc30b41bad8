//! Fills a template in for one card: values, conditions, loops and links to other files.

mod library;
mod link;
mod memo;
mod values;

use std::sync::Arc;

pub(super) use library::Library;
pub(super) use link::natural_size;
pub(super) use memo::Memo;

use super::node::{Child, Node, Reads};
use super::read::{Names, Slot, Varying};
use crate::base::cache::Key;
use crate::base::diagnostic::{Code, Diagnostic, Place};
use crate::base::limits;
use crate::expr::Scope;
use crate::files::FilePath;

/// Another file, filled in.
#[derive(Clone)]
struct Included {
    node: Arc<Node>,
    names: Vec<Arc<Names>>,
}

pub(super) struct Filler<'a> {
    library: &'a Library,
    pub faults: Vec<Diagnostic>,
    /// The names that the files filled so far can read.
    pub names: Vec<Arc<Names>>,
    /// The files and parts being filled, outermost first.
    open: Vec<Key>,
    /// What the files behind the current link can read, even if they came to nothing on this card.
    link_reads: Reads,
    depth: usize,
    /// Elements made and loop turns taken.
    work: usize,
}

impl<'a> Filler<'a> {
    pub fn new(library: &'a Library) -> Self {
        Self {
            library,
            faults: Vec::new(),
            names: Vec::new(),
            open: Vec::new(),
            link_reads: 0,
            depth: 0,
            work: 0,
        }
    }

    fn accept<T>(&mut self, result: Result<T, Diagnostic>, place: &Place) -> Option<T> {
        result
            .map_err(|fault| self.faults.push(fault.at(place.clone())))
            .ok()
    }

    /// Counts work against the limits, and tells whether to go on.
    fn spend(&mut self, work: usize, depth: usize, place: &Place) -> bool {
        if self.work > limits::SVG_ELEMENTS {
            return false;
        }
        self.work += work;
        let cause = if self.work > limits::SVG_ELEMENTS {
            format!(
                "this face has more than the limit of {} elements and loop turns",
                limits::SVG_ELEMENTS
            )
        } else if self.depth + depth > limits::SVG_DEPTH {
            format!(
                "elements nest deeper than the limit of {}",
                limits::SVG_DEPTH
            )
        } else {
            return true;
        };
        self.work = usize::MAX;
        self.faults.push(
            Diagnostic::error(Code::Limit, cause)
                .at(place.clone())
                .hint("simplify the drawing, or shorten its loops"),
        );
        false
    }

    /// Adds what a slot comes to on this card, and gives what that depended on.
    fn slot(&mut self, slot: &Slot, file: &FilePath, scope: &Scope, out: &mut Vec<Child>) -> Reads {
        match slot {
            Slot::Fixed(child) => {
                self.keep(child, out);
                0
            }
            Slot::Text(text, place, reads) => {
                if let Some(text) = self.accept(text.render(scope), place)
                    && self.spend(text.len() / 100, 0, place)
                {
                    out.push(Child::Text(text.into()));
                }
                *reads
            }
            Slot::Element(varying) => {
                if let Some(children) = varying.constant.get() {
                    children.iter().for_each(|child| self.keep(child, out));
                    return 0;
                }
                let (first, faults) = (out.len(), self.faults.len());
                let reads = self.varying(varying, file, scope, out);
                if reads == 0 && self.faults.len() == faults && self.work <= limits::SVG_ELEMENTS {
                    _ = varying.constant.set(out[first..].to_vec());
                }
                reads
            }
        }
    }

    fn keep(&mut self, child: &Child, out: &mut Vec<Child>) {
        let is_within_limits = match child {
            Child::Element(node) => self.spend(
                node.elements + node.text_bytes() / 1000,
                node.depth,
                &node.place,
            ),
            Child::Text(_) => true,
        };
        if is_within_limits {
            out.push(child.clone());
        }
    }

    fn varying(
        &mut self,
        varying: &Varying,
        file: &FilePath,
        scope: &Scope,
        out: &mut Vec<Child>,
    ) -> Reads {
        let mut reads = varying.parts.own_reads;
        let Some(repeat) = &varying.repeat else {
            out.extend(
                self.element(varying, file, scope, &mut reads)
                    .map(Child::Element),
            );
            return reads;
        };
        let faults = self.faults.len();
        for turn in self
            .accept(repeat.turns(scope), &varying.parts.place)
            .unwrap_or_default()
        {
            if let Some(node) = self.element(varying, file, &turn, &mut reads) {
                let is_own = |id: &str| varying.turn_ids.iter().any(|own| **own == *id);
                let needs_own_ids = !varying.turn_ids.is_empty();
                out.push(Child::Element(if needs_own_ids {
                    node.with_suffix(&is_own, &node.key.short())
                } else {
                    node
                }));
            }
            if self.faults.len() > faults || self.work > limits::SVG_ELEMENTS {
                break;
            }
        }
        reads
    }

    fn element(
        &mut self,
        varying: &Varying,
        file: &FilePath,
        scope: &Scope,
        reads: &mut Reads,
    ) -> Option<Arc<Node>> {
        let place = &*varying.parts.place;
        if !self.spend(1 + varying.parts.attribute_bytes() / 1000, 1, place) {
            return None;
        }
        if let Some(condition) = &varying.condition
            && !self.accept(condition.holds(scope), place)?
        {
            return None;
        }
        let mut parts = varying.parts.clone();
        let faults = self.faults.len();
        for (name, value) in &varying.values {
            let set = value.render(scope).and_then(|value| {
                values::set(&mut parts.attributes, name, &value).map(|()| value.len())
            });
            if let Some(length) = self.accept(set, place) {
                self.spend(length / 100, 0, place);
            }
        }
        let is_sound = self.faults.len() == faults;
        self.depth += 1;
        for child in &varying.children {
            let before = parts.children.len();
            let child_reads = self.slot(child, file, scope, &mut parts.children);
            *reads |= child_reads;
            if matches!(parts.children.get(before), Some(Child::Text(_))) {
                parts.own_reads |= child_reads;
            }
        }
        let outer_reads = std::mem::take(&mut self.link_reads);
        let node = is_sound.then(|| self.linked(parts, file, scope)).flatten();
        self.depth -= 1;
        *reads |= self.link_reads;
        self.link_reads |= outer_reads;
        node
    }
}
