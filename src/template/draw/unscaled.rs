//! Strokes that keep their width however their shape is scaled, which usvg does not know:
//! `vector-effect="non-scaling-stroke"` and Inkscape's hairlines.

use std::fmt::Write;
use std::sync::Arc;

use svgtypes::{Align, AspectRatio, ViewBox};
use usvg::{Transform, Tree};

use super::nesting::{Find, borrows_paint, own_transform, shown_by, unfolded};
use super::viewport::Viewport;
use super::write::escape;
use crate::base::contain::contain;
use crate::scene::{each_node, matrix, path_data};
use crate::template::node::{Child, Link, Node, Parts, user_units};
use crate::template::preflight::scale_of;

/// One dot at 300 dpi.
const HAIRLINE_POINTS: f32 = 0.24;
const SHAPES: [&str; 7] = [
    "path", "rect", "circle", "ellipse", "line", "polyline", "polygon",
];
const GEOMETRY: [&str; 15] = [
    "d", "points", "x", "y", "width", "height", "r", "rx", "ry", "cx", "cy", "x1", "y1", "x2", "y2",
];
const INHERITED: [&str; 6] = [
    "stroke-width",
    "stroke-dasharray",
    "stroke-dashoffset",
    "stroke",
    "paint-order",
    "inkscape-stroke",
];

#[derive(Clone, Copy)]
struct Context<'a> {
    /// To the face. Only its scale, turn and slant are kept up.
    transform: Transform,
    view: (f32, f32),
    /// The points in one pixel of the template's page.
    pixel: f32,
    inherited: [&'a str; 6],
}

/// `nodes` with such strokes rewritten as ordinary ones, if they have any.
pub(super) fn rewritten(
    viewport: &Viewport,
    ancestors: &[Arc<Node>],
    nodes: &[Arc<Node>],
    definitions: &[Arc<Node>],
    find: Find,
) -> Option<Vec<Arc<Node>>> {
    nodes.iter().chain(definitions).find(|it| holds_one(it))?;
    let outside = Context {
        transform: viewport.transform,
        view: viewport.view,
        pixel: viewport.pixel,
        inherited: ["1", "none", "0", "none", "normal", ""],
    };
    let context = ancestors.iter().fold(outside, |it, group| it.within(group));
    let each = |node: &Arc<Node>| context.element(node, find).unwrap_or_else(|| node.clone());
    Some(nodes.iter().map(each).collect())
}

fn is_unscaled(node: &Node) -> bool {
    (node.get("vector-effect")).is_some_and(|effect| effect.contains("non-scaling-stroke"))
}

fn holds_one(node: &Node) -> bool {
    is_unscaled(node)
        || node.elements().any(|child| holds_one(child))
        || matches!(&node.link, Some(Link::Part(part)) if holds_one(part))
}

impl<'a> Context<'a> {
    fn within(mut self, element: &'a Node) -> Self {
        self.transform = self.transform.pre_concat(own_transform(element));
        for (name, value) in INHERITED.iter().zip(&mut self.inherited) {
            *value = (element.get(name).filter(|own| *own != "inherit")).unwrap_or(value);
        }
        self
    }

    fn in_viewport(mut self, svg: &Node) -> Self {
        let side = |name, whole| {
            let given = svg.get(name).and_then(|it| user_units(it, whole, 16.0));
            given.unwrap_or(whole)
        };
        self.view = (side("width", self.view.0), side("height", self.view.1));
        if let Some(view) = svg.get("viewBox").and_then(|it| it.parse::<ViewBox>().ok()) {
            let (across, down) = (self.view.0 / view.w as f32, self.view.1 / view.h as f32);
            let aspect = svg
                .get("preserveAspectRatio")
                .and_then(|it| it.parse().ok());
            let AspectRatio { align, slice, .. } = aspect.unwrap_or_default();
            let both = if slice {
                across.max(down)
            } else {
                across.min(down)
            };
            self.transform = match align {
                Align::None => self.transform.pre_scale(across, down),
                _ => self.transform.pre_scale(both, both),
            };
            self.view = (view.w as f32, view.h as f32);
        }
        self
    }

    fn element(self, node: &Node, find: Find) -> Option<Arc<Node>> {
        if let Some(target) = shown_by(node, find).filter(|it| !borrows_paint(it)) {
            return self.element(&unfolded(node, &target, self.view), find);
        }
        let mut context = self.within(node);
        match &*node.name {
            _ if !node.is_drawn() => return None,
            name if SHAPES.contains(&name) => {
                return is_unscaled(node).then(|| context.shape(node));
            }
            "svg" => context = context.in_viewport(node),
            _ => {}
        }
        let mut changed: Option<Parts> = None;
        for (index, child) in node.children.iter().enumerate() {
            if let Child::Element(inner) = child
                && let Some(new) = context.element(inner, find)
            {
                changed.get_or_insert_with(|| node.to_parts()).children[index] =
                    Child::Element(new);
            }
        }
        changed.map(Parts::build)
    }

    /// Gives `parts` the stroke's measures, for where a user unit is `scale` points.
    fn measured(self, parts: Parts, scale: f32) -> Parts {
        let [width, dashes, offset, .., kind] = self.inherited;
        let whole = self.view.0.hypot(self.view.1) / std::f32::consts::SQRT_2;
        let length = |text: &str| Some(user_units(text, whole, 16.0)? * self.pixel / scale);
        let width = match kind {
            "hairline" => HAIRLINE_POINTS / scale,
            _ => length(width).unwrap_or(self.pixel / scale),
        };
        let dashes = dashes.split([',', ' ']).filter_map(length);
        let dashes: Vec<_> = dashes.map(|dash| dash.to_string()).collect();
        parts
            .with("stroke-width", width)
            .with("stroke-dasharray", dashes.join(" "))
            .with("stroke-dashoffset", length(offset).unwrap_or_default())
    }

    fn shape(self, shape: &Node) -> Arc<Node> {
        let Transform { sx, ky, kx, sy, .. } = self.transform;
        let linear = Transform::from_row(sx, ky, kx, sy, 0.0, 0.0);
        let scale = scale_of(linear);
        let mut group = self.measured(shape.to_parts(), scale);
        let is_even = sx.hypot(ky).hypot(kx.hypot(sy)) < scale * 2.0001_f32.sqrt();
        let [.., paint, order, _] = self.inherited;
        // A gradient would move with the outline, so its stroke keeps the average width.
        let is_redrawn = !is_even && !paint.starts_with("url(");
        let outline = is_redrawn.then(|| self.outline(shape, linear)).flatten();
        let Some((outline, back)) = outline.zip(linear.invert()) else {
            return group.build();
        };
        // Under an uneven scale, the outline is scaled first and stroked after.
        let mut line = self.measured(Parts::new("path", &shape.place), 1.0);
        for name in ["fill", "marker-start", "marker-mid", "marker-end"] {
            line = line.with(name, "none");
        }
        let line = line.with("d", outline).with("transform", matrix(back));
        let mut inside = Parts::new(&shape.name, &shape.place);
        let geometry = (group.attributes).extract_if(.., |(name, _)| GEOMETRY.contains(&&**name));
        inside.attributes = geometry.collect();
        let mut both = [inside.with("stroke", "none"), line].map(|it| Child::Element(it.build()));
        if order.trim_start().starts_with("stroke") {
            both.reverse();
        }
        (group.name, group.children) = ("g".into(), both.into());
        group.build()
    }

    /// The path data of any shape, under `transform`.
    fn outline(self, shape: &Node, transform: Transform) -> Option<String> {
        let (width, height) = self.view;
        let mut svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}'><{} stroke='red'",
            shape.name
        );
        for (name, value) in GEOMETRY.iter().filter_map(|it| Some((it, shape.get(it)?))) {
            _ = write!(svg, " {name}=\"");
            escape(value, &mut svg);
            svg.push('"');
        }
        svg.push_str("/></svg>");
        let tree = contain(|| Tree::from_str(&svg, &usvg::Options::default()).ok()).ok()??;
        let mut outline = None;
        each_node(tree.root(), transform, &mut |node, _| {
            if let usvg::Node::Path(path) = node {
                outline = path.data().clone().transform(transform);
            }
        });
        Some(path_data(&outline?))
    }
}
