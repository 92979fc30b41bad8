//! Reads the box that text goes in, and how the text may shrink to fit it.

use std::sync::Arc;

use usvg::Transform;
use usvg::tiny_skia_path::{Path, PathSegment, Point};

use super::fitting::{Bounds, Fitting, least_size, wrong};
use super::painter::Painter;
use super::viewport::Viewport;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::template::node::{Node, referred_ids, user_units};
use crate::typeset::Outline;

const STEPS_PER_CURVE: usize = 12;

impl Painter<'_> {
    pub(super) fn fitting(&mut self, text: &Node, em: f32) -> Result<Fitting, Diagnostic> {
        let sink = match text.get("data-valign").unwrap_or("top") {
            "top" => 0.0,
            "middle" | "center" | "centre" => 0.5,
            "bottom" => 1.0,
            other => {
                return Err(wrong("data-valign", other).suggest(other, ["top", "middle", "bottom"]));
            }
        };
        let least_size = least_size(text)?;
        let lines = |count: &str| {
            count
                .parse()
                .ok()
                .filter(|count| *count > 0)
                .ok_or_else(|| wrong("data-max-lines", count).hint("give a whole number from 1"))
        };
        let most_lines = text.get("data-max-lines").map(lines).transpose()?;
        let width = text
            .get("inline-size")
            .and_then(|width| user_units(width, self.viewport.view.0, em));
        let bounds = match (self.shape_of(text), width.filter(|width| *width > 0.0)) {
            (Some(shape), _) => self.bounds(
                &shape,
                text.get("shape-padding")
                    .and_then(|padding| user_units(padding, 0.0, em))
                    .unwrap_or_default(),
            )?,
            (None, Some(width)) => Bounds::Width(width),
            (None, None) if least_size.is_some() => {
                return Err(Diagnostic::error(
                    Code::SvgValue,
                    "this text has `data-fit`, but no box to fit",
                )
                .hint("give it one with `shape-inside` or `inline-size`"));
            }
            (None, None) => Bounds::None,
        };
        Ok(Fitting {
            bounds,
            least_size,
            sink,
            most_lines,
        })
    }

    fn shape_of(&mut self, text: &Node) -> Option<Arc<Node>> {
        if let Some(region) = text.elements().find(|child| &*child.name == "flowRegion") {
            return region.elements().next().cloned();
        }
        let id = referred_ids("", text.get("shape-inside")?).next()?;
        let shape = self.find(id);
        // Inkscape leaves these behind on ordinary text, where they do no harm.
        if shape.is_none() && text.reads != 0 {
            let fault = Diagnostic::warning(
                Code::SvgReference,
                format!("there is no shape `#{id}`, so this text does not wrap"),
            );
            self.found.push(
                fault
                    .at((*text.place).clone())
                    .hint("correct the id in `shape-inside`, or remove it"),
            );
        }
        shape
    }

    fn bounds(&mut self, shape: &Arc<Node>, padding: f32) -> Result<Bounds, Diagnostic> {
        let (width, height) = self.viewport.view;
        let (corners, edges) = if &*shape.name == "rect" && shape.get("transform").is_none() {
            let length = |name, whole| {
                shape
                    .get(name)
                    .and_then(|text| user_units(text, whole, 16.0))
                    .unwrap_or_default()
            };
            let (x, y) = (length("x", width), length("y", height));
            (
                [
                    x,
                    y,
                    x + length("width", width),
                    y + length("height", height),
                ],
                Vec::new(),
            )
        } else {
            let mut shown = shape
                .to_parts()
                .with("fill", "black")
                .with("stroke", "none")
                .with("visibility", "visible");
            shown
                .attributes
                .retain(|(name, _)| !["display", "filter", "mask", "clip-path"].contains(&&**name));
            let drawing = self.drawing(&Viewport::plain(width, height), &[], &[shown.build()])?;
            let mut edges = Vec::new();
            each_path(drawing.tree.root(), Transform::identity(), &mut |path| {
                flatten(&path, &mut edges)
            });
            let corners = edges.iter().flatten().fold(
                [f32::MAX, f32::MAX, f32::MIN, f32::MIN],
                |[left, top, right, bottom], &(x, y)| {
                    [left.min(x), top.min(y), right.max(x), bottom.max(y)]
                },
            );
            (corners, edges)
        };
        let [left, top, right, bottom] = corners;
        if right - left <= 2.0 * padding || bottom - top <= 2.0 * padding {
            return Err(Diagnostic::error(
                Code::SvgValue,
                "the shape that this text goes in has no room",
            )
            .hint("give the shape a width and a height larger than its `shape-padding`"));
        }
        let is_upright = |[a, b]: &[(f32, f32); 2]| a.0 == b.0 || a.1 == b.1;
        let is_box = edges.len() <= 5 && edges.iter().all(is_upright);
        let inner = [
            left + padding,
            top + padding,
            right - padding,
            bottom - padding,
        ];
        Ok(Bounds::Shape(
            inner,
            (!is_box).then(|| Arc::new(Outline { edges, padding })),
        ))
    }
}

fn flatten(path: &Path, edges: &mut Vec<[(f32, f32); 2]>) {
    let (mut start, mut pen) = (Point::zero(), Point::zero());
    let mut line = |from: Point, to: Point| {
        edges.extend((from != to).then_some([(from.x, from.y), (to.x, to.y)]))
    };
    for segment in path.segments() {
        let controls = match segment {
            PathSegment::MoveTo(point) => {
                line(pen, start);
                (start, pen) = (point, point);
                continue;
            }
            PathSegment::LineTo(end) => vec![pen, end],
            PathSegment::Close => vec![pen, start],
            PathSegment::QuadTo(control, end) => vec![pen, control, end],
            PathSegment::CubicTo(first, second, end) => vec![pen, first, second, end],
        };
        let steps = if controls.len() == 2 {
            1
        } else {
            STEPS_PER_CURVE
        };
        for step in 1..=steps {
            let (t, mut points) = (step as f32 / steps as f32, controls.clone());
            while points.len() > 1 {
                let between = |pair: &[Point]| {
                    Point::from_xy(
                        pair[0].x * (1.0 - t) + pair[1].x * t,
                        pair[0].y * (1.0 - t) + pair[1].y * t,
                    )
                };
                points = points.windows(2).map(between).collect();
            }
            line(pen, points[0]);
            pen = points[0];
        }
    }
    line(pen, start);
}

/// Visits each path, in the tree's coordinates.
fn each_path(group: &usvg::Group, outer: Transform, visit: &mut impl FnMut(Path)) {
    let transform = outer.pre_concat(group.transform());
    for child in group.children() {
        match child {
            usvg::Node::Group(inner) => each_path(inner, transform, visit),
            usvg::Node::Path(path) => path
                .data()
                .clone()
                .transform(transform)
                .into_iter()
                .for_each(&mut *visit),
            _ => {}
        }
    }
}
