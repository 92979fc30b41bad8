//! The work on one face, which the files beside this one share.

use std::cell::OnceCell;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use usvg::Transform;

use super::setting::Measured;
use super::viewport::Viewport;
use crate::base::budget::{Work, density};
use crate::base::cache::{Cache, Key};
use crate::base::diagnostic::{Diagnostic, Place};
use crate::deck::Deck;
use crate::expr::Scope;
use crate::scene::{Drawing, Layer, stretch};
use crate::template::fill::Filler;
use crate::template::node::Node;
use crate::template::preflight::Preflight;
use crate::typeset::Typesetter;

const CACHED_BYTES: usize = 16 << 20;

pub(in crate::template) struct Drawings(pub(super) Cache<Result<Arc<Drawing>, Diagnostic>>);

impl Drawings {
    pub fn new() -> Self {
        Self(Cache::new(CACHED_BYTES, |drawing| {
            drawing.as_ref().map_or(1024, |drawing| drawing.bytes)
        }))
    }
}

pub(in crate::template) struct Painter<'a> {
    pub deck: &'a Deck,
    pub typesetter: &'a Typesetter,
    pub drawings: &'a Drawings,
    pub scope: &'a Scope<'a>,
    pub root: &'a Arc<Node>,
    pub viewport: Viewport,
    pub ids: OnceCell<FxHashMap<&'a str, &'a Arc<Node>>>,
    /// While layout is at work, the frames that it has resized so far, by their ids.
    pub resized: FxHashMap<Arc<str>, Arc<Node>>,
    pub measured: FxHashMap<Key, Measured<'a>>,
    /// The groups that the walk is inside, outermost first.
    pub ancestors: Vec<Arc<Node>>,
    /// Elements that `<use>` has added to the walk.
    pub unfolded: usize,
    pub filler: Filler<'a>,
    pub preflight: Preflight,
    pub layers: Vec<Layer>,
    pub found: Vec<Diagnostic>,
}

impl<'a> Painter<'a> {
    pub fn turn_to(&mut self, root: &'a Arc<Node>) {
        (self.root, self.ids) = (root, OnceCell::new());
    }

    pub(super) fn accept<T>(&mut self, result: Result<T, Diagnostic>, place: &Place) -> Option<T> {
        result
            .map_err(|fault| self.found.push(fault.at(place.clone())))
            .ok()
    }

    /// The first element with this id, in the template or in a part that it uses.
    pub fn find(&self, id: &str) -> Option<Arc<Node>> {
        if let Some(frame) = self.resized.get(id) {
            return Some(frame.clone());
        }
        let ids = self.ids.get_or_init(|| {
            let mut ids = FxHashMap::default();
            self.root
                .each_id_with_parts(&mut |id, node| _ = ids.entry(id).or_insert(node));
            ids
        });
        ids.get(id).map(|node| Arc::clone(node))
    }

    /// Counts the work for the layers from `first` on against the face's budget.
    pub(super) fn pay_for(&mut self, first: usize, place: &Place) {
        let budget = &mut self.filler.budget;
        for layer in &self.layers[first..] {
            let scale = budget.density * stretch(layer.transform());
            let work = match layer {
                Layer::Art { drawing, .. } => {
                    let size = drawing.tree.size();
                    let own = density([size.width(), size.height()]);
                    drawing.facts.work.scaled(scale / own)
                }
                Layer::Text(text) => {
                    let area = self.viewport.area;
                    let face = area.width().to_f32() * area.height().to_f32();
                    let most = face * budget.density.powi(2);
                    let squares = text.runs.iter().map(|(run, _)| {
                        f64::from((run.size * scale).powi(2).min(most)) * run.glyphs.len() as f64
                    });
                    Work {
                        touched: squares.sum(),
                        held: 0.0,
                    }
                }
                _ => Work::default(),
            };
            let fault = budget.spend(work).err();
            self.found.extend(fault.map(|it| it.at(place.clone())));
        }
    }

    pub(super) fn add_art(&mut self, drawing: Arc<Drawing>, transform: Transform) {
        self.found.extend(drawing.facts.remarks.iter().cloned());
        self.preflight.drawing(&drawing, transform);
        if drawing.facts.bounds.is_some() {
            self.layers.push(Layer::Art { drawing, transform });
        }
    }
}
