//! The lines under, over and through text.

use super::style::Inherited;
use crate::base::units::{Length, Point, Rect, Size};
use crate::fonts::Font;
use crate::scene::{Mark, Pen, Run, Shade};

/// Left, top, width and height of each of a run's three lines, where the text's first font puts them.
pub(super) fn areas(run: &Run, font: &Font) -> [[f32; 4]; 3] {
    let face = font.face();
    let under = face.underline_metrics();
    let thickness = (under.filter(|line| line.thickness > 0))
        .map_or(1.0 / 12.0, |line| font.to_em(line.thickness));
    let heights = [
        under.map_or(-1.0 / 9.0, |line| font.to_em(line.position)),
        font.to_em(face.ascender()),
        (face.strikeout_metrics()).map_or(0.25, |line| font.to_em(line.position)),
    ];
    heights.map(|height| {
        let top = run.y - (height + thickness / 2.0) * run.size;
        [run.x, top, run.width(), run.size * thickness]
    })
}

/// A run's lines as flat shapes, which leave its words live text.
pub(super) fn marks(run: &Run, font: &Font, style: &Inherited) -> impl Iterator<Item = Mark> {
    let colours = style.rule_colours().unwrap_or_default();
    (areas(run, font).into_iter().zip(colours)).filter_map(|(area, colour)| {
        let [x, y, width, height] = area.map(|units| Length::pt(units.into()));
        let area = Rect::new(Point::new(x, y), Size::new(width, height));
        Some(Mark::rects(Pen::Fill(Shade::Colour(colour?)), [area]))
    })
}
