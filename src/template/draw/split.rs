//! Cuts a face into pieces, in paint order, wherever that cannot change the picture.
//!
//! Neighbours that read the same fields stay together, so a piece is drawn once for each value that
//! it can take, not once for each card.

use std::sync::Arc;

use usvg::Transform;

use super::nesting::{borrows_paint, own_transform, shown_by, unfolded};
use super::painter::Painter;
use super::style::Inherited;
use super::{ignored, respell, viewport};
use crate::base::budget::Budget;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::units::{Length, Size};
use crate::template::fill::with_background;
use crate::template::node::{self, Child, Node, Reads, SHRUNK, user_units};

#[derive(Clone, Copy)]
struct Context<'a> {
    style: Inherited<'a>,
    /// From user units to the face.
    transform: Transform,
    /// What the ancestors' attributes depend on.
    reads: Reads,
    is_clipped: bool,
    /// The share of its size that a stack has left text.
    shrunk: f32,
}

impl<'a> Context<'a> {
    fn within(self, element: &'a Node) -> Self {
        Self {
            style: self.style.within(element),
            transform: self.transform.pre_concat(own_transform(element)),
            reads: self.reads | element.own_reads,
            is_clipped: self.is_clipped || has(element, "clip-path"),
            shrunk: (element
                .is_laid_out
                .then(|| element.get(SHRUNK)?.parse().ok()))
            .flatten()
            .unwrap_or(self.shrunk),
        }
    }
}

impl Painter<'_> {
    /// With `is_whole`, the face becomes a single drawing.
    pub fn paint(&mut self, is_whole: bool) {
        let grounded =
            with_background(self.root, self.viewport.reach(), false).map(node::Parts::build);
        let root = grounded.as_ref().unwrap_or(self.root);
        let outside = Context {
            style: Inherited::initial(),
            transform: self.viewport.transform,
            reads: 0,
            is_clipped: false,
            shrunk: 1.0,
        };
        self.open_budget();
        // A blend mode mixes with what is beneath it, which would be in another piece.
        if is_whole || root.has_blending || !self.can_be_cut(root) {
            let mut group = root.to_parts();
            group.name = "g".into();
            self.add_piece(&mut vec![group.build()], outside);
        } else {
            self.group(root, outside);
        }
        if self.filler.budget.is_spent() {
            self.layers.clear();
        }
    }

    /// Filling has paid only for the pictures that it did not remember from another card.
    fn open_budget(&mut self) {
        let area = self.viewport.area;
        self.filler.budget = Budget::new([area.width().to_f32(), area.height().to_f32()]);
        self.root.each_picture(&mut |picture, place| {
            let fault = self.filler.budget.decode(picture.key, picture.pixels).err();
            self.found.extend(fault.map(|it| it.at(place.clone())));
        });
    }

    fn group(&mut self, group: &Arc<Node>, outside: Context) {
        let context = outside.within(group);
        self.ancestors.push(group.clone());
        let (mut pending, mut pending_reads) = (Vec::new(), 0);
        for child in group.elements().filter(|child| child.is_drawn()) {
            let unfolded = self.unfold(child);
            let child = unfolded.as_ref().unwrap_or(child);
            let reads = child.reads | context.reads;
            let (is_text, is_open) = (&*child.name == "text", self.should_open(child, context));
            let is_apart = self.follows_layout(child);
            if is_text || is_open || is_apart || reads != pending_reads {
                self.add_piece(&mut pending, context);
            }
            if self.filler.budget.is_spent() {
                break;
            } else if is_text {
                self.text(child, context);
            } else if is_open {
                self.group(child, context);
            } else if is_apart {
                self.add_piece(&mut vec![child.clone()], context);
            } else {
                pending.push(child.clone());
                pending_reads = reads;
            }
        }
        self.add_piece(&mut pending, context);
        self.ancestors.pop();
    }

    fn should_open(&self, node: &Node, context: Context) -> bool {
        let is_mixed = || !node.is_unit && node.reads & !(context.reads | node.own_reads) != 0;
        matches!(&*node.name, "g" | "a")
            && (self.holds_text(node) || is_mixed() || self.follows_layout(node))
            && self.ancestors.len() < limits::SVG_DEPTH
            && self.can_be_cut(node)
    }

    /// Whether it changes with the size of something else. Its neighbours need not be stored again
    /// each time that it does.
    fn follows_layout(&self, node: &Node) -> bool {
        let is_laid_out = |id: &Arc<str>| self.find(id).is_some_and(|target| target.has_layout);
        self.root.has_layout && (node.has_layout || node.references.iter().any(is_laid_out))
    }

    /// Whether drawing the children one by one gives the same as drawing the group.
    fn can_be_cut(&self, group: &Node) -> bool {
        let clip = group
            .get("clip-path")
            .and_then(|clip| self.find(node::referred_ids("", clip).next()?));
        let is_solid = group.get("opacity").is_none_or(|opacity| {
            user_units(opacity, 1.0, 1.0).is_some_and(|opacity| opacity >= 1.0)
        });
        is_solid
            && !["filter", "mask", "transform-origin"]
                .iter()
                .any(|name| has(group, name))
            && clip.is_none_or(|clip| clip.get("clipPathUnits") != Some("objectBoundingBox"))
    }

    fn holds_text(&self, node: &Node) -> bool {
        node.has_text
            || node
                .references
                .iter()
                .any(|id| self.find(id).is_some_and(|target| target.has_text))
    }

    /// Writes out a `<use>` that shows text, so that the text is typeset like any other.
    fn unfold(&mut self, node: &Node) -> Option<Arc<Node>> {
        let target = shown_by(node, &|id| self.find(id))?;
        if !self.holds_text(&target) {
            return None;
        }
        self.written_out(node, &target)
    }

    /// A `<use>` as a group that holds its target, if it can be one.
    pub fn written_out(&mut self, node: &Node, target: &Node) -> Option<Arc<Node>> {
        if self.unfolded > limits::SVG_ELEMENTS || borrows_paint(target) {
            return None;
        }
        self.unfolded += target.elements;
        if self.unfolded > limits::SVG_ELEMENTS {
            let cause = format!(
                "`<use>` unfolds into more than the limit of {} elements",
                limits::SVG_ELEMENTS
            );
            self.found.push(
                Diagnostic::error(Code::Limit, cause)
                    .at((*node.place).clone())
                    .hint("simplify the drawing"),
            );
        }
        Some(unfolded(node, target, self.viewport.view))
    }

    fn text(&mut self, text: &Arc<Node>, outside: Context) {
        let context = outside.within(text);
        let first = self.layers.len();
        let for_usvg = match self.typeset(text, context.style, context.transform, context.shrunk) {
            None => Some(self.as_written(text, context.style)),
            Some(settings) if context.is_clipped || !self.can_be_cut(text) => {
                Some(respell::as_svg(text, &settings))
            }
            Some(settings) => self
                .add_text(text, settings, context.transform)
                .map(|settings| respell::as_svg(text, &settings)),
        };
        self.pay_for(first, &text.place);
        if let Some(node) = for_usvg {
            self.add_drawing(&[node]);
        }
    }

    /// Empties `nodes` into one drawing.
    fn add_piece(&mut self, nodes: &mut Vec<Arc<Node>>, context: Context) {
        for node in nodes.iter_mut() {
            *node = self.with_text_set(node, context, self.ancestors.len());
        }
        self.add_drawing(nodes);
        nodes.clear();
    }

    fn add_drawing(&mut self, nodes: &[Arc<Node>]) {
        let Some(first) = nodes.first().filter(|_| !self.filler.budget.is_spent()) else {
            return;
        };
        let below = self.layers.len();
        let drawing = self.drawing(&self.viewport, &self.ancestors, nodes);
        if let Some(drawing) = self.accept(drawing, &first.place) {
            if drawing.facts.has_unseen {
                self.look_for_strays(nodes);
            }
            let corner = self.viewport.area.corner();
            self.add_art(
                drawing,
                Transform::from_translate(corner.x.to_f32(), corner.y.to_f32()),
            );
            self.pay_for(below, &first.place);
        }
    }

    /// A copy in which all text is wrapped and placed, which usvg cannot do.
    fn with_text_set(&mut self, node: &Arc<Node>, outside: Context, depth: usize) -> Arc<Node> {
        if !node.is_drawn() || !self.holds_text(node) || depth > limits::SVG_DEPTH {
            return node.clone();
        }
        let unfolded = self.unfold(node);
        let node = unfolded.as_ref().unwrap_or(node);
        let mut context = outside.within(node);
        match &*node.name {
            "text" => {
                let settings = self.typeset(node, context.style, context.transform, context.shrunk);
                return match settings {
                    Some(settings) => respell::as_svg(node, &settings),
                    None => self.as_written(node, context.style),
                };
            }
            // Only the scale matters here: it gives the printed size that text may shrink to.
            "svg" => {
                if let Ok((size, [_, _, width, height])) = viewport::measure(node) {
                    let view = Size::new(Length::pt(width.into()), Length::pt(height.into()));
                    let scale = view.scale_to_fit(size) as f32 * 96.0 / 72.0;
                    context.transform = context.transform.pre_scale(scale, scale);
                }
            }
            _ => {}
        }
        ignored::properties(node, &mut self.found);
        let mut parts = node.to_parts();
        for child in &mut parts.children {
            if let Child::Element(inner) = child {
                *inner = self.with_text_set(inner, context, depth + 1);
            }
        }
        parts.build()
    }
}

fn has(element: &Node, property: &str) -> bool {
    element.get(property).is_some_and(|value| value != "none")
}
