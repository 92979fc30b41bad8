//! Text that has been typeset, and its ink.

use std::ops::Range;
use std::sync::Arc;

use usvg::Transform;
use usvg::tiny_skia_path::{LineJoin, Path, PathBuilder};

use super::path::{Colour, Pen, Shade, Stroke};
use crate::base::units::Length;
use crate::fonts::{Font, FontRequest};

/// How far an upright font leans to stand in for an italic.
const SLANT: f32 = 0.21;
/// The stroke that makes a light font pass for bold, in ems.
const THICKENING: f32 = 0.035;

#[derive(Clone)]
pub(crate) struct TextLayer {
    pub transform: Transform,
    /// What the glyphs stand for.
    pub text: String,
    pub runs: Vec<(Run, Ink)>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Ink {
    pub fill: Option<Colour>,
    pub outline: Option<TextOutline>,
    pub is_slanted: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct TextOutline {
    pub colour: Colour,
    pub width: f32,
    pub join: LineJoin,
    pub is_behind: bool,
}

/// Glyphs of one font and style on one line, from left to right.
#[derive(Clone)]
pub(crate) struct Run {
    pub style: usize,
    pub font: Arc<Font>,
    pub size: f32,
    /// Where the baseline starts.
    pub x: f32,
    pub y: f32,
    pub glyphs: Vec<Glyph>,
    /// Left, top, right and bottom of what the glyphs paint.
    pub ink: [f32; 4],
}

/// Measures are in ems, and `y_offset` points up.
#[derive(Clone)]
pub(crate) struct Glyph {
    pub id: u16,
    pub advance: f32,
    pub x_offset: f32,
    pub y_offset: f32,
    /// The bytes of the story that it stands for. There are none for a hyphen that was added.
    pub text: Range<u32>,
}

impl Run {
    /// Each glyph with the place of its origin.
    pub fn positions(&self) -> impl Iterator<Item = (&Glyph, f32, f32)> {
        self.glyphs.iter().scan(self.x, |pen, glyph| {
            let x = *pen + glyph.x_offset * self.size;
            *pen += glyph.advance * self.size;
            Some((glyph, x, self.y - glyph.y_offset * self.size))
        })
    }

    pub fn width(&self) -> f32 {
        self.glyphs.iter().map(|glyph| glyph.advance).sum::<f32>() * self.size
    }
}

impl TextLayer {
    /// What to paint, in order. Outlines that go behind come first, or one run's would cut into its
    /// neighbour.
    pub fn coats(&self) -> impl Iterator<Item = (&Run, Ink)> {
        let coat = |is_behind: bool| {
            self.runs.iter().filter_map(move |(run, ink)| {
                let fill = ink.fill.filter(|_| !is_behind);
                let outline = ink.outline.filter(|it| it.is_behind == is_behind);
                (fill.is_some() || outline.is_some()).then_some((
                    run,
                    Ink {
                        fill,
                        outline,
                        ..*ink
                    },
                ))
            })
        };
        coat(true).chain(coat(false))
    }

    /// The coats as shapes, which need no font.
    pub fn outlines(&self) -> impl Iterator<Item = (Path, Pen)> {
        self.coats().flat_map(|(run, ink)| {
            let (mut path, lean) = (PathBuilder::new(), ink.lean(run));
            let glyphs = run.positions().filter_map(|(glyph, x, y)| {
                let place = lean.pre_translate(x, y).pre_scale(run.size, run.size);
                run.font.outline(glyph.id)?.transform(place)
            });
            glyphs.for_each(|glyph| path.push_path(&glyph));
            let path = path.finish();
            ink.pens().filter_map(move |pen| Some((path.clone()?, pen)))
        })
    }

    /// Rectangles that surely hold all that its runs paint.
    pub(super) fn reaches(&self) -> impl Iterator<Item = Option<usvg::Rect>> {
        self.runs.iter().map(|(run, ink)| {
            // A mitre reaches two widths out, and a slant less than an em.
            let more = run.size + ink.outline.map_or(0.0, |outline| 2.0 * outline.width);
            let [left, top, right, bottom] = run.ink;
            usvg::Rect::from_ltrb(left, top, right, bottom)?.outset(more, more)
        })
    }
}

impl Ink {
    pub fn solid([red, green, blue]: [u8; 3]) -> Self {
        Self {
            fill: Some([red, green, blue, 255]),
            ..Self::default()
        }
    }

    /// What to do to a run before its layer's transform.
    pub fn lean(&self, run: &Run) -> Transform {
        if self.is_slanted {
            Transform::from_row(1.0, 0.0, -SLANT, 1.0, SLANT * run.y, 0.0)
        } else {
            Transform::identity()
        }
    }

    /// Makes up the weight and slant that the run's font lacks.
    pub fn standing_in(self, run: &Run, request: &FontRequest) -> Self {
        let thickening = self.fill.filter(|_| request.needs_thickening(&run.font));
        let thickening = thickening.map(|colour| TextOutline {
            colour,
            width: run.size * THICKENING,
            join: LineJoin::Round,
            is_behind: true,
        });
        Self {
            fill: self.fill,
            outline: self.outline.or(thickening),
            is_slanted: request.needs_slanting(&run.font),
        }
    }

    /// The fill, then the outline.
    pub fn pens(self) -> impl Iterator<Item = Pen> {
        let fill = self.fill.map(|colour| Pen::Fill(Shade::Colour(colour)));
        let stroke = self.outline.map(|it| Stroke {
            join: it.join,
            miter_limit: 4.0,
            ..Stroke::new(Length::pt(it.width.into()), Shade::Colour(it.colour))
        });
        fill.into_iter().chain(stroke.map(Pen::Stroke))
    }
}
