//! Reads the box that text goes in, and how the text may shrink to fit it.

use std::sync::Arc;

use usvg::Transform;
use usvg::tiny_skia_path::{Path, PathSegment, Point};

use super::painter::Painter;
use super::style::Inherited;
use super::viewport::Viewport;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::units::Length;
use crate::fonts::Font;
use crate::template::node::{Node, referred_ids, user_units};
use crate::typeset::{Align, Frame, Outline, Top};

/// Below this, text does not survive a home printer.
const LEAST_SIZE: Length = Length::pt(4.0);
const STEPS_PER_CURVE: usize = 12;

/// What a `<text>` element says about fitting.
pub(super) struct Fitting {
    pub bounds: Bounds,
    /// With `data-fit`, the least printed size.
    pub least_size: Option<Length>,
    sink: f32,
    most_lines: Option<usize>,
}

pub(super) enum Bounds {
    None,
    Width(f32),
    Shape([f32; 4], Option<Arc<Outline>>),
}

impl Painter<'_> {
    pub(super) fn fitting(&mut self, text: &Node, em: f32) -> Result<Fitting, Diagnostic> {
        let wrong = |name: &str, value: &str| {
            Diagnostic::error(Code::SvgValue, format!("`{value}` cannot be a `{name}`"))
        };
        let sink = match text.get("data-valign").unwrap_or("top") {
            "top" => 0.0,
            "middle" | "center" | "centre" => 0.5,
            "bottom" => 1.0,
            other => {
                return Err(wrong("data-valign", other).suggest(other, ["top", "middle", "bottom"]));
            }
        };
        let least_size = text.get("data-min-size").map(|size| {
            Length::parse_non_negative(size).map_err(|why| wrong("data-min-size", size).hint(why))
        });
        let least_size = match (text.get("data-fit"), least_size.transpose()?) {
            (None | Some("none"), _) => None,
            (Some("shrink"), size) => Some(size.unwrap_or(LEAST_SIZE)),
            (Some(other), _) => {
                return Err(wrong("data-fit", other).suggest(other, ["shrink", "none"]));
            }
        };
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

impl Fitting {
    pub fn is_wrapped(&self) -> bool {
        !matches!(self.bounds, Bounds::None)
    }

    /// How lines in this style align, and the share of an `inline-size` that lies left of `x`.
    pub fn alignment(&self, style: &Inherited) -> (Align, f32) {
        let is_rtl = style.direction == "rtl";
        let (anchored, share) = match (style.anchor, is_rtl) {
            ("middle", _) => (Align::Centre, 0.5),
            ("end", false) => (Align::Right, 1.0),
            ("end", true) => (Align::Left, 0.0),
            (_, true) => (Align::Right, 1.0),
            (_, false) if matches!(self.bounds, Bounds::None) => (Align::Left, 0.0),
            (_, false) => (Align::Start, 0.0),
        };
        let align = match (style.align, &self.bounds) {
            (_, Bounds::None) => anchored,
            ("center", _) => Align::Centre,
            ("left", _) => Align::Left,
            ("right", _) => Align::Right,
            ("end", _) => Align::End,
            ("justify", _) => Align::Justify,
            _ => anchored,
        };
        (align, share)
    }

    /// The frame for a chunk that starts at (`x`, `y`).
    pub fn frame(&self, (x, y): (f32, f32), style: &Inherited, font: &Font) -> Frame {
        let (align, share) = self.alignment(style);
        let on_baseline = Frame {
            left: x,
            top: Top::Baseline(y + baseline_drop(style.baseline, font) * style.size),
            keeps_lines_whole: style.white_space == "nowrap",
            most_lines: self.most_lines,
            align,
            // Editors write `direction: ltr` on all text, so only `rtl` says anything.
            is_right_to_left: (style.direction == "rtl").then_some(true),
            ..Frame::default()
        };
        match &self.bounds {
            Bounds::None => on_baseline,
            Bounds::Width(width) => Frame {
                left: x - width * share,
                width: Some(*width),
                ..on_baseline
            },
            Bounds::Shape([left, top, right, bottom], outline) => Frame {
                left: *left,
                width: Some(right - left),
                top: Top::Box {
                    top: *top,
                    height: bottom - top,
                    sink: self.sink,
                },
                outline: outline.clone(),
                ..on_baseline
            },
        }
    }
}

/// How far below `y` the baseline lies for a `dominant-baseline`, in ems.
pub(super) fn baseline_drop(baseline: &str, font: &Font) -> f32 {
    let face = font.face();
    let (above, below) = (font.to_em(face.ascender()), font.to_em(face.descender()));
    match baseline {
        "central" => (above + below) / 2.0,
        "middle" => {
            face.x_height()
                .map_or(0.45 * (above - below), |height| font.to_em(height))
                / 2.0
        }
        "hanging" => above * 0.8,
        "mathematical" => above / 2.0,
        "text-before-edge" | "before-edge" | "text-top" => above,
        "text-after-edge" | "after-edge" | "text-bottom" | "ideographic" => below,
        _ => 0.0,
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
