//! Turns each distinct piece into a drawing, once, through usvg.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::painter::Painter;
use super::parse::Document;
use super::viewport::Viewport;
use super::{effects, facts, unscaled, write};
use crate::base::cache::{Key, KeyBuilder};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::scene::Drawing;
use crate::template::node::{Node, referred_ids};

/// Roughly what usvg keeps for each element.
const BYTES_PER_ELEMENT: usize = 600;

impl Painter<'_> {
    /// The drawing of `nodes`, as they look inside `ancestors`.
    pub(super) fn drawing(
        &self,
        viewport: &Viewport,
        ancestors: &[Arc<Node>],
        nodes: &[Arc<Node>],
    ) -> Result<Arc<Drawing>, Diagnostic> {
        let definitions = self.definitions(ancestors, nodes);
        let mut key = KeyBuilder::new();
        key.key(viewport.key());
        ancestors
            .iter()
            .for_each(|ancestor| key.key(ancestor.own_key));
        nodes.iter().for_each(|node| key.key(node.key));
        key.text("");
        definitions.iter().for_each(|node| key.key(node.key));
        let elements = key.build();
        // An ancestor and an empty group have the same key.
        let key = elements.and_numbers(&[ancestors.len() as f32]);
        // A drawing's remarks name places, so equal art from another place is drawn again.
        let origins = nodes.iter().chain(&definitions).map(|node| node.origin);
        let origin = origins.fold(0, |all: u128, origin| {
            all.rotate_left(7) ^ u128::from(origin)
        });
        self.drawings.0.get_or_make(key.and(Key(origin)), || {
            let mut own = FxHashMap::default();
            nodes.iter().for_each(|node| {
                node.each_id_with_parts(&mut |id, node| _ = own.entry(id).or_insert(node))
            });
            let mut sizes = Sizes {
                painter: self,
                own,
                known: FxHashMap::default(),
                remarks: Vec::new(),
                total: 0,
            };
            for node in nodes {
                sizes.total += sizes.unfolded(node, ancestors.len())?.0;
                for ancestor in ancestors {
                    sizes.total += sizes.markers(ancestor, node, ancestors.len())?;
                }
                sizes.check(node, sizes.total, 0)?;
            }
            let find = |id: &str| sizes.find(id);
            let unscaled = unscaled::rewritten(viewport, ancestors, nodes, &definitions, &find);
            let nodes = unscaled.as_deref().unwrap_or(nodes);
            let more = unscaled.as_ref().map(|it| self.definitions(ancestors, it));
            let definitions = more.as_ref().unwrap_or(&definitions);
            let write::Written {
                svg,
                pictures,
                remarks: passed_over,
                ..
            } = write::document(viewport, ancestors, nodes, definitions, &find);
            let document = Document {
                svg,
                pictures,
                fonts: self.typesetter.fonts.clone(),
            };
            let (tree, mut remarks, [fonts, choices]) =
                document.parse(&|picture| usvg::ImageKind::JPEG(picture.stand_in()))?;
            remarks.extend(effects::check(&tree)?);
            remarks.extend(sizes.remarks.into_iter().chain(passed_over));
            let facts =
                facts::measure(&tree, nodes, &document.pictures, remarks, [elements, fonts]);
            let pictures: usize = document
                .pictures
                .iter()
                .map(|(picture, _)| picture.weight())
                .sum();
            let bytes = 2000 + 2 * document.svg.len() + BYTES_PER_ELEMENT * sizes.total + pictures;
            Ok(Arc::new(Drawing {
                key: key.and(choices),
                tree,
                remake: (pictures > 0 || !facts.texts.is_empty()).then_some(Box::new(
                    move |kinds, grey| {
                        let dyed = grey.and_then(|grey| document.with_black_text(grey));
                        Some(dyed.as_ref().unwrap_or(&document).parse(kinds).ok()?.0)
                    },
                )),
                facts,
                bytes,
            }))
        })
    }

    /// The gradients, clips and shapes that a piece refers to, directly or not.
    fn definitions(&self, ancestors: &[Arc<Node>], nodes: &[Arc<Node>]) -> Vec<Arc<Node>> {
        let inherited = ancestors
            .iter()
            .filter(|ancestor| !ancestor.references.is_empty())
            .flat_map(|ancestor| &ancestor.attributes);
        let inherited = inherited
            .flat_map(|(name, value)| referred_ids(name, value))
            .map(Arc::from);
        let mut pending: Vec<Arc<str>> = inherited
            .chain(nodes.iter().flat_map(|node| &node.references).cloned())
            .collect();
        let (mut seen, mut found) = (FxHashSet::default(), Vec::new());
        if !pending.is_empty() {
            nodes
                .iter()
                .for_each(|node| node.each_id(&mut |id, _| _ = seen.insert(Arc::from(id))));
        }
        while let Some(id) = pending.pop() {
            if let Some(definition) = seen.insert(id.clone()).then(|| self.find(&id)).flatten() {
                pending.extend(definition.references.iter().cloned());
                found.push(definition);
            }
        }
        found
    }
}

/// Measures a piece with its references written out, before usvg builds it.
struct Sizes<'a, 'p> {
    painter: &'a Painter<'p>,
    /// The piece's own ids. Those of an icon are not the template's.
    own: FxHashMap<&'a str, &'a Arc<Node>>,
    /// Elements and depth; `None` while being measured.
    known: FxHashMap<Key, Option<(usize, usize)>>,
    remarks: Vec<Diagnostic>,
    total: usize,
}

impl Sizes<'_, '_> {
    fn unfolded(&mut self, node: &Arc<Node>, above: usize) -> Result<(usize, usize), Diagnostic> {
        if node.references.is_empty() && !node.has_id {
            return Ok((node.elements, node.depth));
        }
        match self.known.insert(node.key, None) {
            Some(Some(known)) => return Ok(*self.known.entry(node.key).or_default().insert(known)),
            Some(None) => {
                let fault = Diagnostic::error(Code::SvgCycle, "this element refers to itself");
                return Err(fault
                    .at((*node.place).clone())
                    .hint("point the reference at something outside it"));
            }
            None => self.check(node, 0, above)?,
        }
        let mut inside: Vec<Arc<Node>> = node.elements().cloned().collect();
        let drawn = node
            .attributes
            .iter()
            .filter(|(name, _)| !name.starts_with("shape-") && &*node.name != "a");
        for id in drawn.flat_map(|(name, value)| referred_ids(name, value)) {
            match self.find(id) {
                Some(target) => inside.push(target),
                None => {
                    let cause = format!("nothing has the id `{id}`");
                    let is_needed = &*node.name == "use" || node.own_reads != 0;
                    let fault = if is_needed {
                        Diagnostic::error(Code::SvgReference, cause)
                    } else {
                        Diagnostic::warning(Code::SvgReference, cause)
                    };
                    self.remarks.push(
                        fault
                            .at((*node.place).clone())
                            .hint("correct the reference, or remove it"),
                    );
                }
            }
        }
        let (mut elements, mut depth) = (1 + self.markers(node, node, above)?, 1);
        for inner in &inside {
            let (more, below) = self.unfolded(inner, above + 1)?;
            (elements, depth) = (elements + more, depth.max(below + 1));
            self.check(node, elements, above + depth)?;
        }
        self.known.insert(node.key, Some((elements, depth)));
        Ok((elements, depth))
    }

    fn find(&self, id: &str) -> Option<Arc<Node>> {
        let own = self.own.get(id).map(|own| Arc::clone(own));
        own.or_else(|| self.painter.find(id))
    }

    /// The elements that the markers which `owner` sets can add: a copy at every point of `shapes`.
    fn markers(&mut self, owner: &Node, shapes: &Node, above: usize) -> Result<usize, Diagnostic> {
        let marker = ["marker-mid", "marker"]
            .into_iter()
            .find_map(|name| self.find(referred_ids(name, owner.get(name)?).next()?));
        marker.map_or(Ok(0), |marker| {
            Ok(self.unfolded(&marker, above + 1)?.0 * points(shapes))
        })
    }

    fn check(&self, node: &Node, elements: usize, depth: usize) -> Result<(), Diagnostic> {
        let cause = if elements > limits::SVG_ELEMENTS {
            format!(
                "this unfolds into more than the limit of {} elements",
                limits::SVG_ELEMENTS
            )
        } else if depth > limits::SVG_DEPTH {
            format!(
                "references nest deeper than the limit of {}",
                limits::SVG_DEPTH
            )
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(Code::Limit, cause)
            .at((*node.place).clone())
            .hint("simplify the drawing"))
    }
}

fn points(node: &Node) -> usize {
    let in_path = svgtypes::PathParser::from(node.get("d").unwrap_or_default());
    let in_list = svgtypes::PointsParser::from(node.get("points").unwrap_or_default());
    let below: usize = node.elements().map(|child| points(child)).sum();
    in_path.map_while(Result::ok).count() + in_list.count() + below
}
