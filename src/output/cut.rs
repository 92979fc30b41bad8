//! Outlines for a cutting machine, as SVG and DXF, in millimetres on the same page as the sheets.

use std::fmt::Write;

use indexmap::IndexMap;

use crate::base::presets::{Marks, Side};
use crate::base::units::{Length, Rect, Size, short_number};
use crate::impose::{Sheet, registration};
use crate::options::Options;
use crate::scene::Turn;

/// The cuts of all the sheets that hold one size of card.
pub(crate) struct Outlines {
    card: Size,
    page: Size,
    cuts: Vec<Rect>,
    radius: Length,
    registration: Vec<Rect>,
}

/// One set of outlines for each size of card. The first sheet of a size is its fullest, and the
/// cuts of the others lie on its cuts.
pub(crate) fn outlines(sheets: &[Sheet], options: &Options) -> Vec<Outlines> {
    let mut by_size = IndexMap::new();
    for sheet in sheets {
        let fronts = sheet.placements.iter().filter(|it| it.side == Side::Front);
        let Some(first) = fronts.clone().next() else {
            continue;
        };
        let card = match first.turn {
            Turn::Upright | Turn::Half => first.trim.size(),
            Turn::Right | Turn::Left => first.trim.size().turned(),
        };
        let key = [card.width, card.height].map(number);
        by_size.entry(key).or_insert_with(|| Outlines {
            card,
            page: sheet.size,
            cuts: fronts.map(|placed| placed.trim).collect(),
            radius: options.corner_radius,
            registration: match options.marks {
                Marks::Registration => registration::rects(sheet.size).into(),
                _ => Vec::new(),
            },
        });
    }
    by_size.into_values().collect()
}

/// Millimetres, to the micron.
fn number(length: Length) -> String {
    ((length.to_mm() * 1000.0).round() / 1000.0 + 0.0).to_string()
}

impl Outlines {
    /// The card's size as part of a file's name, such as `63.5x88.9mm`.
    pub fn name(&self) -> String {
        let [width, height] =
            [self.card.width, self.card.height].map(|side| short_number(side.to_mm()));
        format!("{width}x{height}mm")
    }

    pub fn svg(&self) -> String {
        let [width, height] = [self.page.width, self.page.height].map(number);
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}mm\" height=\"{height}mm\" \
             viewBox=\"0 0 {width} {height}\">\n"
        );
        let mut group = |attributes: &str, rects: &[Rect], radius: Length| {
            if rects.is_empty() {
                return;
            }
            _ = writeln!(svg, "  <g {attributes}>");
            for rect in rects {
                let [x, y, width, height, radius] =
                    [rect.left, rect.top, rect.width(), rect.height(), radius].map(number);
                _ = writeln!(
                    svg,
                    r#"    <rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" ry="{radius}"/>"#
                );
            }
            svg.push_str("  </g>\n");
        };
        let filled = r#"id="registration" fill="black""#;
        group(filled, &self.registration, Length::ZERO);
        let outlined = r#"id="cut" fill="none" stroke="red" stroke-width="0.1""#;
        group(outlined, &self.cuts, self.radius);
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
        for &rect in &self.registration {
            dxf.outline(REGISTRATION, rect, Length::ZERO);
        }
        for &rect in &self.cuts {
            dxf.outline(CUT, rect, self.radius);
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
    fn outline(&mut self, layer: DxfLayer, rect: Rect, radius: Length) {
        let inner = rect.grown(-radius);
        let (top, bottom) = (self.height - inner.top, self.height - inner.bottom);
        let centres = [
            (inner.right, top),
            (inner.left, top),
            (inner.left, bottom),
            (inner.right, bottom),
        ];
        let outwards = [(0.0, 1.0), (-1.0, 0.0), (0.0, -1.0), (1.0, 0.0)];
        for (corner, (out_x, out_y)) in outwards.into_iter().enumerate() {
            let (centre, next) = (centres[corner], centres[(corner + 1) % 4]);
            if radius > Length::ZERO {
                let [x, y, radius] = [centre.0, centre.1, radius].map(number);
                let [from, to] =
                    [corner, (corner + 1) % 4].map(|quarters| (quarters * 90).to_string());
                self.entity("ARC", layer);
                self.pairs(&[(10, &x), (20, &y), (40, &radius), (50, &from), (51, &to)]);
            }
            let [from, to] =
                [centre, next].map(|(x, y)| [x + radius * out_x, y + radius * out_y].map(number));
            if from != to {
                self.entity("LINE", layer);
                self.pairs(&[(10, &from[0]), (20, &from[1]), (11, &to[0]), (21, &to[1])]);
            }
        }
    }
}
