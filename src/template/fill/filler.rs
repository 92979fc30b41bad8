//! What the filling of one face keeps count of: its faults, the names that it reads, and its work.

use std::sync::Arc;

use super::library::Library;
use crate::base::budget::Budget;
use crate::base::cache::Key;
use crate::base::diagnostic::{Code, Diagnostic, Place};
use crate::base::limits;
use crate::pictures::Picture;
use crate::template::node::{Child, Reads};
use crate::template::read::Names;

pub(in crate::template) struct Filler<'a> {
    pub(super) library: &'a Library,
    pub faults: Vec<Diagnostic>,
    /// What does not stop the drawing: each file's warnings, and each picture that has a stand-in.
    pub(super) remarks: Vec<Arc<[Diagnostic]>>,
    /// The names that the files filled so far can read.
    pub names: Vec<Arc<Names>>,
    /// The files and parts being filled, outermost first.
    pub(super) open: Vec<Key>,
    /// What the files behind the current link can read, even if they came to nothing on this card.
    pub(super) link_reads: Reads,
    pub(super) depth: usize,
    /// What 100% means in the nearest `<svg>` of the current file, if it tells.
    pub(super) view: Option<(f32, f32)>,
    /// Elements made and loop turns taken.
    pub(super) work: usize,
    pub budget: Budget,
}

impl<'a> Filler<'a> {
    pub fn new(library: &'a Library, budget: Budget) -> Self {
        Self {
            budget,
            library,
            faults: Vec::new(),
            remarks: Vec::new(),
            names: Vec::new(),
            open: Vec::new(),
            link_reads: 0,
            depth: 0,
            view: None,
            work: 0,
        }
    }

    pub fn remarks(&self) -> impl Iterator<Item = Diagnostic> {
        let mut seen = rustc_hash::FxHashSet::default();
        let files = (self.remarks.iter()).filter(move |remarks| seen.insert(remarks.as_ptr()));
        files.flat_map(|remarks| remarks.iter().cloned())
    }

    pub(super) fn accept<T>(&mut self, result: Result<T, Diagnostic>, place: &Place) -> Option<T> {
        result
            .map_err(|fault| self.faults.push(fault.at(place.clone())))
            .ok()
    }

    /// Counts work against the limits, and tells whether to go on.
    pub(super) fn spend(&mut self, work: usize, depth: usize, place: &Place) -> bool {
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

    /// Opening a picture takes work too, so a face with too many is given up at once.
    pub(super) fn pay_for(&mut self, picture: &Picture, place: &Place) {
        let paid = self.budget.decode(picture.key, picture.pixels);
        if self.accept(paid, place).is_none() {
            self.work = usize::MAX;
        }
    }

    pub(super) fn keep(&mut self, child: &Child, out: &mut Vec<Child>) {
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

    pub(super) fn note_names(&mut self, more: Vec<Arc<Names>>) {
        for names in more {
            if !self.names.iter().any(|known| Arc::ptr_eq(known, &names)) {
                self.names.push(names);
            }
        }
    }
}
