//! Outlines for a cutting machine, as SVG and DXF, in millimetres on the same page as the sheets.

use std::collections::BTreeMap;
use std::fmt::Write;

use indexmap::IndexMap;

use crate::base::outline::{Corner, Outline, Shape};
use crate::base::presets::{Marks, Side};
use crate::base::units::{Length, Point, Rect, Size, short_number};
use crate::impose::{Sheet, registration};
use crate::options::Options;

/// The cuts of all the sheets that hold one kind of card.
pub(crate) struct Outlines {
    /// The kind as part of a file's name, such as `63.5x88.9mm` or `25x25mm-circle`.
    pub name: String,
    page: Size,
    /// As it lies on the page.
    card: Outline,
    /// Each trim, by its top and left.
    cuts: BTreeMap<[i64; 2], Rect>,
    registration: Vec<Rect>,
}

/// One set of outlines for each kind of card, with every place that one of its sheets fills. The
/// pieces of a board have none.
pub(crate) fn outlines(sheets: &[Sheet], options: &Options) -> Vec<Outlines> {
    let mut kinds = IndexMap::new();
    for sheet in sheets
        .iter()
        .filter(|it| options.cut_files && it.piece.is_none())
    {
        let fronts = sheet.placements.iter().filter(|it| it.side == Side::Front);
        let Some(first) = fronts.clone().next() else {
            continue;
        };
        let Outline {
            size,
            shape,
            corners,
        } = first.outline.turned(first.turn);
        let [width, height] = [size.width, size.height].map(|side| short_number(side.to_mm()));
        let name = match shape {
            Shape::Rectangle => format!("{width}x{height}mm"),
            _ => format!("{width}x{height}mm-{}", shape.name()),
        };
        let kind = kinds
            .entry((name.clone(), corners.microns()))
            .or_insert_with(|| Outlines {
                name,
                page: sheet.size,
                card: first.outline,
                cuts: BTreeMap::new(),
                registration: match options.marks {
                    Marks::Registration => registration::rects(options),
                    _ => Vec::new(),
                },
            });
        (kind.cuts)
            .extend(fronts.map(|it| ([it.trim.top, it.trim.left].map(Length::microns), it.trim)));
    }
    let names = Vec::from_iter(kinds.keys().map(|(name, _)| name.clone()));
    for kind in kinds.values_mut() {
        if names.iter().filter(|name| **name == kind.name).count() > 1 {
            kind.name += &format!("-corners-{}mm", number(kind.card.corners));
        }
    }
    kinds.into_values().collect()
}

/// The element that cuts a card in this place.
fn element(card: Outline, trim: Rect) -> String {
    let pair = |point: Point| format!("{},{}", number(point.x), number(point.y));
    let line = card.around(trim.centre(), Length::ZERO);
    let radius = number(line[0].radius);
    match card.shape {
        Shape::Rectangle => {
            let [x, y, width, height] =
                [trim.left, trim.top, trim.width(), trim.height()].map(number);
            format!(
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" ry="{radius}"/>"#
            )
        }
        Shape::Circle => {
            let [x, y] = [trim.centre().x, trim.centre().y].map(number);
            format!(r#"<circle cx="{x}" cy="{y}" r="{radius}"/>"#)
        }
        Shape::Hex if card.corners.is_close(Length::ZERO) => {
            let points = Vec::from_iter(line.iter().map(|it| pair(it.centre)));
            format!(r#"<polygon points="{}"/>"#, points.join(" "))
        }
        Shape::Hex => {
            let arc = |it: &Corner| {
                let [from, to] = [it.from, it.to].map(|angle| pair(it.at(angle)));
                format!("{from} A{radius},{radius} 0 0 1 {to}")
            };
            format!(
                r#"<path d="M{} Z"/>"#,
                Vec::from_iter(line.iter().map(arc)).join(" L")
            )
        }
    }
}

/// Millimetres, to the micron.
fn number(length: Length) -> String {
    ((length.to_mm() * 1000.0).round() / 1000.0 + 0.0).to_string()
}

impl Outlines {
    fn marks(&self) -> Vec<(Outline, Rect)> {
        let marks = self.registration.iter();
        marks
            .map(|mark| (Outline::rectangle(mark.size()), *mark))
            .collect()
    }

    fn cards(&self) -> Vec<(Outline, Rect)> {
        self.cuts.values().map(|trim| (self.card, *trim)).collect()
    }

    pub fn svg(&self) -> String {
        let [width, height] = [self.page.width, self.page.height].map(number);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}mm\" height=\"{height}mm\" \
             viewBox=\"0 0 {width} {height}\">\n"
        );
        let mut group = |attributes: &str, shapes: Vec<(Outline, Rect)>| {
            if shapes.is_empty() {
                return;
            }
            _ = writeln!(svg, "  <g {attributes}>");
            for (outline, trim) in shapes {
                _ = writeln!(svg, "    {}", element(outline, trim));
            }
            svg.push_str("  </g>\n");
        };
        let filled = r#"id="registration" fill="black""#;
        group(filled, self.marks());
        let outlined = r#"id="cut" fill="none" stroke="red" stroke-width="0.1""#;
        group(outlined, self.cards());
        svg + "</svg>\n"
    }

    /// Release 12, with only lines and arcs, which is what every cutter's software can read.
    pub fn dxf(&self) -> String {
        const MILLIMETRES: &str = "4";
        let [width, height] = [self.page.width, self.page.height].map(number);
        let mut dxf = Dxf {
            text: String::new(),
            height: self.page.height,
        };
        dxf.pairs(&[(0, "SECTION"), (2, "HEADER")]);
        dxf.pairs(&[(9, "$ACADVER"), (1, "AC1009")]);
        dxf.pairs(&[(9, "$INSUNITS"), (70, MILLIMETRES)]);
        dxf.pairs(&[(9, "$LIMMIN"), (10, "0"), (20, "0")]);
        dxf.pairs(&[(9, "$LIMMAX"), (10, &width), (20, &height)]);
        dxf.pairs(&[(0, "ENDSEC"), (0, "SECTION"), (2, "ENTITIES")]);
        for (layer, shapes) in [(REGISTRATION, self.marks()), (CUT, self.cards())] {
            for (outline, trim) in shapes {
                dxf.outline(layer, &outline.around(trim.centre(), Length::ZERO));
            }
        }
        dxf.pairs(&[(0, "ENDSEC"), (0, "EOF")]);
        dxf.text
    }
}

/// A layer's name and colour number, as the pairs that each of its entities carries.
type DxfLayer = [(u8, &'static str); 2];
const CUT: DxfLayer = [(8, "CUT"), (62, "1")];
const REGISTRATION: DxfLayer = [(8, "REGISTRATION"), (62, "7")];

struct Dxf {
    text: String,
    /// Of the page: in DXF the y axis points up.
    height: Length,
}

impl Dxf {
    fn pairs(&mut self, pairs: &[(u8, &str)]) {
        for (code, value) in pairs {
            _ = write!(self.text, "{code:>3}\r\n{value}\r\n");
        }
    }

    /// Starts an entity, whose own pairs follow.
    fn entity(&mut self, kind: &str, layer: DxfLayer) {
        self.pairs(&[(0, kind)]);
        self.pairs(&layer);
    }

    /// Anticlockwise, each piece starting where the last one ended, so that the blade stays down.
    fn outline(&mut self, layer: DxfLayer, line: &[Corner]) {
        let height = self.height;
        let point = |point: Point| [point.x, height - point.y].map(number);
        let degrees = |angle: f64| {
            let thousandths = (-angle.to_degrees() * 1e3).round().rem_euclid(360e3);
            (thousandths / 1e3 + 0.0).to_string()
        };
        let corners = line.iter().rev();
        for (corner, next) in corners.clone().zip(corners.cycle().skip(1)) {
            if corner.radius > Length::ZERO {
                let ([x, y], radius) = (point(corner.centre), number(corner.radius));
                let [from, to] = [corner.to, corner.from].map(degrees);
                self.entity("ARC", layer);
                self.pairs(&[(10, &x), (20, &y), (40, &radius), (50, &from), (51, &to)]);
            }
            let ends = [corner.at(corner.from), next.at(next.to)];
            if !ends[0].is_close(ends[1]) {
                let [from, to] = ends.map(point);
                self.entity("LINE", layer);
                self.pairs(&[(10, &from[0]), (20, &from[1]), (11, &to[0]), (21, &to[1])]);
            }
        }
    }
}
