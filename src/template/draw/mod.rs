//! Turns a filled-in template into layers: shared drawings, and typeset text between them.

mod chunks;
mod effects;
mod facts;
mod frame;
mod parse;
mod piece;
mod range;
mod respell;
mod split;
mod style;
mod text;
mod viewport;
mod write;

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use usvg::Transform;

pub(crate) use facts::Facts;
pub(crate) use parse::Source;
pub(crate) use parse::from_svg;
pub(super) use piece::Drawings;
pub(super) use viewport::{Viewport, measure};
pub(crate) use write::escape;

use super::Faces;
use super::fill::Filler;
use super::node::Node;
use super::preflight::Preflight;
use crate::base::diagnostic::{Diagnostic, Place};
use crate::expr::Scope;
use crate::scene::{Drawing, Layer};

/// The work on one face.
pub(super) struct Painter<'a> {
    faces: &'a Faces<'a>,
    scope: &'a Scope<'a>,
    root: &'a Arc<Node>,
    viewport: Viewport,
    ids: OnceCell<FxHashMap<&'a str, &'a Arc<Node>>>,
    /// The groups that the walk is inside, outermost first.
    ancestors: Vec<Arc<Node>>,
    /// Elements that `<use>` has added to the walk.
    unfolded: usize,
    pub filler: Filler<'a>,
    pub preflight: Preflight,
    pub layers: Vec<Layer>,
    pub found: Vec<Diagnostic>,
}

impl<'a> Painter<'a> {
    pub fn new(
        faces: &'a Faces,
        scope: &'a Scope,
        filler: Filler<'a>,
        root: &'a Arc<Node>,
        viewport: Viewport,
        preflight: Preflight,
    ) -> Self {
        let (ancestors, layers, found) = (Vec::new(), Vec::with_capacity(8), Vec::new());
        Self {
            faces,
            scope,
            root,
            viewport,
            ids: OnceCell::new(),
            ancestors,
            unfolded: 0,
            filler,
            preflight,
            layers,
            found,
        }
    }

    fn accept<T>(&mut self, result: Result<T, Diagnostic>, place: &Place) -> Option<T> {
        result
            .map_err(|fault| self.found.push(fault.at(place.clone())))
            .ok()
    }

    /// The first element with this id, in the template or in a part that it uses.
    fn find(&self, id: &str) -> Option<Arc<Node>> {
        let ids = self.ids.get_or_init(|| {
            let mut ids = FxHashMap::default();
            self.root
                .each_id_with_parts(&mut |id, node| _ = ids.entry(id).or_insert(node));
            ids
        });
        ids.get(id).map(|node| Arc::clone(node))
    }

    fn add_art(&mut self, drawing: Arc<Drawing>, transform: Transform) {
        self.found.extend(drawing.facts.remarks.iter().cloned());
        self.preflight.drawing(&drawing.facts, transform);
        if drawing.facts.bounds.is_some() {
            self.layers.push(Layer::Art { drawing, transform });
        }
    }
}
