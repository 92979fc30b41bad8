//! How a text fits its box, and the frame that this gives the typesetter.

use std::sync::Arc;

use super::style::Inherited;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::units::Length;
use crate::fonts::Font;
use crate::template::node::Node;
use crate::typeset::{Align, Frame, Outline, Top};

/// Below this, text does not survive a home printer.
const LEAST_SIZE: Length = Length::pt(4.0);

/// What a `<text>` element says about fitting.
#[derive(Clone)]
pub(super) struct Fitting {
    pub bounds: Bounds,
    /// With `data-fit`, the least printed size.
    pub least_size: Option<Length>,
    pub sink: f32,
    pub most_lines: Option<usize>,
}

#[derive(Clone)]
pub(super) enum Bounds {
    None,
    Width(f32),
    Shape([f32; 4], Option<Arc<Outline>>),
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

/// The least printed size of the text in an element, if that has `data-fit`.
pub(in crate::template) fn least_size(element: &Node) -> Result<Option<Length>, Diagnostic> {
    let size = element.get("data-min-size").map(|size| {
        Length::parse_non_negative(size).map_err(|why| wrong("data-min-size", size).hint(why))
    });
    match (element.get("data-fit"), size.transpose()?) {
        (None | Some("none"), _) => Ok(None),
        (Some("shrink"), size) => Ok(Some(size.unwrap_or(LEAST_SIZE))),
        (Some(other), _) => Err(wrong("data-fit", other).suggest(other, ["shrink", "none"])),
    }
}

pub(super) fn wrong(name: &str, value: &str) -> Diagnostic {
    Diagnostic::error(Code::SvgValue, format!("`{value}` cannot be a `{name}`"))
}
