//! Finds the room that an element takes on this card.

use std::sync::Arc;

use usvg::Transform;

use super::area::{Area, X, Y, join};
use super::solver::{Measure, Outcome, Solver};
use super::tree::Role;
use super::{rebuild, shapes};
use crate::template::node::{self, Node, Parts, referred_ids};

/// How those properties start that are inherited and change the size of what usvg draws.
const SIZING: [&str; 9] = [
    "stroke",
    "marker",
    "font",
    "text-anchor",
    "letter-spacing",
    "word-spacing",
    "writing-mode",
    "direction",
    "xml-space",
];
/// Text costs a step of work for this many bytes, each time that it is broken into lines.
const BYTES_PER_STEP: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sight {
    /// As it comes out, but for the frames around things that this item does not hold.
    Within(usize),
    /// Before layout, and with each text as its shape or as one empty line.
    AsDrawn,
}

impl Solver<'_, '_> {
    /// `outer` leads from just outside the item's own `transform` to the units that are wanted.
    pub fn bounds(&mut self, item: usize, outer: Transform, sight: Sight) -> Outcome<Option<Area>> {
        let node = self.tree[item].node;
        if !node.is_drawn() {
            return Ok(None);
        }
        self.step(|solver| {
            if let Sight::Within(scope) = sight {
                if solver.follows_outside(item, scope) {
                    return Ok(None);
                }
                solver.settle(item)?;
                let state = &solver.tree[item].state;
                solver.is_overfull |= state.overflow.is_some();
                if state.is_gone {
                    return Ok(None);
                }
            }
            let transform = outer.pre_concat(solver.tree[item].transform);
            let area = solver.unclipped(item, transform, sight)?;
            Ok(match solver.clip(node)? {
                Some(clip) => area.and_then(|area| area.cut(clip.mapped(transform))),
                None => area,
            })
        })
    }

    fn unclipped(&mut self, item: usize, to: Transform, sight: Sight) -> Outcome<Option<Area>> {
        let (node, role) = (self.tree[item].node, self.tree[item].role);
        let is_resized = matches!(role, Role::Around | Role::Grows);
        let area = match &*node.name {
            "rect" => {
                let frame = self.tree.frame(item);
                let stroke = self.tree.inside(item).stroke_width();
                (!frame.is_empty() || role == Role::Grows).then(|| frame.grown([stroke / 2.0; 4]))
            }
            // Rows of these are common, and need no drawing to be measured.
            "circle" if node.references.is_empty() => shapes::circle(node, &self.tree.inside(item)),
            _ if is_resized => Some(self.tree.frame(item)),
            "image" | "svg" => {
                let frame = self.tree.frame(item);
                let is_shown = !frame.is_empty() && (node.link.is_some() || node.depth > 1);
                match sight {
                    _ if is_shown => shapes::filled(node, frame),
                    Sight::AsDrawn => Some(frame),
                    Sight::Within(_) => None,
                }
            }
            "text" if sight == Sight::AsDrawn => {
                let inside = self.tree.inside(item);
                self.painter.empty_text(node, inside).map(Area::from_edges)
            }
            "use" if node.get("href").is_none() && sight == Sight::AsDrawn => {
                Some(self.tree.frame(item))
            }
            "use" if let Some(original) = self.original(item) => {
                let frame = self.tree.frame(item);
                let to = to.pre_translate(frame.at(X, 0.0), frame.at(Y, 0.0));
                self.settle_between(self.tree.shared(item, original), original)?;
                return self.bounds(original, to, Sight::Within(0));
            }
            "g" | "a" if !self.tree[item].children.is_empty() => {
                let mut all = None;
                for index in 0..self.tree[item].children.len() {
                    let child = self.tree[item].children[index];
                    let to = match sight {
                        Sight::Within(_) => to.pre_concat(self.tree[child].state.placement),
                        Sight::AsDrawn => to,
                    };
                    all = join(all, self.bounds(child, to, sight)?);
                }
                return Ok(all);
            }
            _ => {
                let measure = self.measure(item)?;
                self.is_overfull |= measure.overflows;
                measure.area
            }
        };
        Ok(area.map(|area| area.mapped(to)))
    }

    /// What a `<use>` copies, if that is more than usvg could measure.
    fn original(&self, user: usize) -> Option<usize> {
        let original = *self.tree.targets(user, "href").first()?;
        let node = self.tree[original].node;
        let is_plain = !node.has_text && !node.has_layout;
        (!is_plain && &*node.name != "symbol").then_some(original)
    }

    /// Measures text with the typesetter, and anything else with usvg.
    pub fn measure(&mut self, item: usize) -> Outcome<Measure> {
        let (node, scale) = (self.tree[item].node, self.tree.shrunk(item));
        if let Some((then, known)) = self.measures.get(&item)
            && (*then == scale || known.text_size.is_none())
        {
            return Ok(*known);
        }
        let is_steady = self.resize_references(item)?;
        let mut text = None;
        if &*node.name == "text" {
            self.spend(node.text_bytes() / BYTES_PER_STEP)?;
            let (inside, unit) = (self.tree.inside(item), self.tree.unit(item));
            text = self.painter.measure_text(node, inside, unit, scale);
        }
        let measure = match text {
            Some(text) => Measure {
                area: text.edges.map(Area::from_edges),
                text_size: Some(text.size),
                overflows: text.overflows,
            },
            None => Measure {
                area: self.drawn(self.inheriting(item))?,
                text_size: None,
                overflows: false,
            },
        };
        if is_steady {
            self.measures.insert(item, (scale, measure));
        }
        Ok(measure)
    }

    /// Tells the painter the new size of each frame that an item refers to. Is true if it has none.
    fn resize_references(&mut self, item: usize) -> Outcome<bool> {
        let (node, mut is_steady) = (self.tree[item].node, true);
        for id in &node.references {
            if let Some(&target) = self.tree.named(id, item).first()
                && matches!(self.tree[target].role, Role::Around | Role::Grows)
            {
                self.await_frame(item, target)?;
                let resized = rebuild::element(&self.tree, target)?;
                self.painter.resized.insert(id.clone(), resized);
                is_steady = false;
            }
        }
        Ok(is_steady)
    }

    /// An item without its `transform`, in a group that stands for those around it.
    fn inheriting(&self, item: usize) -> Arc<Node> {
        let mut node = self.tree[item].node.clone();
        if node.get("transform").is_some() {
            let mut parts = node.to_parts();
            node::take(&mut parts.attributes, "transform");
            node = parts.build();
        }
        let mut group = Parts::new("g", &node.place);
        for around in self.tree.lineage(item).skip(1) {
            for (name, value) in &self.tree[around].node.attributes {
                if SIZING.iter().any(|it| name.starts_with(it)) && group.get(name).is_none() {
                    group.attributes.push((name.clone(), value.clone()));
                }
            }
        }
        group.holding(node).build()
    }

    fn drawn(&self, node: Arc<Node>) -> Outcome<Option<Area>> {
        let drawing = self.painter.in_own_units(node)?;
        Ok(shapes::drawn(drawing.tree.root(), Transform::identity()))
    }

    /// The room inside an element's clip, if that does not itself depend on any size.
    fn clip(&self, node: &Node) -> Outcome<Option<Area>> {
        let id = (node.get("clip-path")).and_then(|clip| referred_ids("", clip).next());
        let is_fixed = |clip: &Arc<Node>| {
            !clip.has_layout && clip.get("clipPathUnits") != Some("objectBoundingBox")
        };
        let Some(clip) = id.and_then(|id| self.painter.find(id)).filter(is_fixed) else {
            return Ok(None);
        };
        let mut group = clip.to_parts();
        group.name = "g".into();
        self.drawn(group.build())
    }
}
