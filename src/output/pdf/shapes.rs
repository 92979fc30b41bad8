//! The scene's geometry and pens, as krilla takes them.

use krilla::color::{luma, rgb};
use krilla::geom::{self, PathBuilder};
use krilla::num::NormalizedF32;
use krilla::paint::{Fill, FillRule, LineJoin, Paint, Stroke, StrokeDash};
use krilla::surface::Surface;
use usvg::tiny_skia_path::{self, PathSegment};

use crate::base::units::{Length, Rect};
use crate::scene::{Mark, Pen, Shade, numbers};

pub(super) fn draw_mark(surface: &mut Surface, mark: &Mark) {
    if let Some(outline) = mark.outline().as_ref().and_then(path) {
        take_up(surface, [mark.pen]);
        surface.draw_path(&outline);
    }
}

pub(super) fn path(outline: &tiny_skia_path::Path) -> Option<geom::Path> {
    let mut path = PathBuilder::new();
    for segment in outline.segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(to.x, to.y),
            PathSegment::LineTo(to) => path.line_to(to.x, to.y),
            PathSegment::QuadTo(a, to) => path.quad_to(a.x, a.y, to.x, to.y),
            PathSegment::CubicTo(a, b, to) => path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            PathSegment::Close => path.close(),
        }
    }
    path.finish()
}

/// What is drawn next is drawn with these pens, and no others.
pub(super) fn take_up(surface: &mut Surface, pens: impl IntoIterator<Item = Pen>) {
    surface.set_fill(None);
    surface.set_stroke(None);
    for pen in pens {
        let [red, green, blue, alpha] = pen.shade().colour();
        let paint: Paint = match pen.shade() {
            Shade::Grey(_) => luma::Color::new(red).into(),
            Shade::Colour(_) => rgb::Color::new(red, green, blue).into(),
        };
        let opacity = NormalizedF32::new(f32::from(alpha) / 255.0).unwrap_or(NormalizedF32::ONE);
        let Pen::Stroke(stroke) = pen else {
            let rule = FillRule::NonZero;
            surface.set_fill(Some(Fill {
                paint,
                opacity,
                rule,
            }));
            continue;
        };
        surface.set_stroke(Some(Stroke {
            paint,
            opacity,
            width: stroke.width.to_f32(),
            miter_limit: stroke.miter_limit,
            line_join: match stroke.join {
                tiny_skia_path::LineJoin::Round => LineJoin::Round,
                tiny_skia_path::LineJoin::Bevel => LineJoin::Bevel,
                _ => LineJoin::Miter,
            },
            dash: stroke.dash.map(|dash| StrokeDash {
                array: dash.map(Length::to_f32).into(),
                offset: 0.0,
            }),
            ..Stroke::default()
        }));
    }
}

pub(super) fn transform(transform: usvg::Transform) -> geom::Transform {
    let [a, b, c, d, e, f] = numbers(transform);
    geom::Transform::from_row(a, b, c, d, e, f)
}

pub(super) fn rect(area: Rect) -> Option<geom::Rect> {
    let [left, top, right, bottom] = area.to_f32();
    geom::Rect::from_ltrb(left, top, right, bottom)
}
