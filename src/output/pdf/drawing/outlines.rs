//! Fills and strokes in flat colour, and the shape that any other stroke covers.

use krilla::paint::{Fill, FillRule, LineCap, LineJoin, Stroke, StrokeDash};
use krilla::surface::Surface;
use usvg::Paint;
use usvg::tiny_skia_path::{Path, PathSegment};

use super::spot::{Spot, share};
use crate::output::pdf::shapes::path;
use crate::scene::stretch;

/// A stroke's outline is true to a quarter of a dot at this resolution.
const DOTS_PER_POINT: f32 = 600.0 / 72.0;

pub(super) fn draw(surface: &mut Surface, shape: &Path, fill: Option<Fill>, line: Option<Stroke>) {
    surface.set_fill(fill);
    surface.set_stroke(line);
    path(shape).inspect(|shape| surface.draw_path(shape));
}

pub(super) fn rule(rule: usvg::FillRule) -> FillRule {
    match rule {
        usvg::FillRule::NonZero => FillRule::NonZero,
        usvg::FillRule::EvenOdd => FillRule::EvenOdd,
    }
}

pub(super) fn plain_fill(fill: &usvg::Fill, spot: Spot) -> Option<Fill> {
    let Paint::Color(colour) = fill.paint() else {
        return None;
    };
    Some(Fill {
        paint: spot.colour(*colour).into(),
        opacity: share(fill.opacity().get()),
        rule: rule(fill.rule()),
    })
}

/// The stroke, if PDF has one like it.
pub(super) fn plain_stroke(stroke: &usvg::Stroke, spot: Spot) -> Option<Stroke> {
    let Paint::Color(colour) = stroke.paint() else {
        return None;
    };
    let dashes = stroke.dasharray().unwrap_or_default();
    // Readers disagree on a dash or a gap of no length.
    if dashes.contains(&0.0) {
        return None;
    }
    Some(Stroke {
        paint: spot.colour(*colour).into(),
        opacity: share(stroke.opacity().get()),
        width: stroke.width().get(),
        miter_limit: stroke.miterlimit().get(),
        line_cap: match stroke.linecap() {
            usvg::LineCap::Butt => LineCap::Butt,
            usvg::LineCap::Round => LineCap::Round,
            usvg::LineCap::Square => LineCap::Square,
        },
        line_join: match stroke.linejoin() {
            usvg::LineJoin::Miter => LineJoin::Miter,
            usvg::LineJoin::Round => LineJoin::Round,
            usvg::LineJoin::Bevel => LineJoin::Bevel,
            usvg::LineJoin::MiterClip => return None,
        },
        dash: stroke.dasharray().map(|dashes| StrokeDash {
            array: dashes.to_vec(),
            offset: stroke.dashoffset().rem_euclid(dashes.iter().sum()),
        }),
    })
}

/// Whether readers would stroke this path otherwise than SVG does.
pub(super) fn is_disputed(shape: &Path, stroke: &usvg::Stroke) -> bool {
    // Some dash every rectangle as if its first side were level.
    let starts_upright = matches!(shape.points(), [a, b, _, _] | [a, b, _, _, _] if a.x == b.x);
    starts_upright && stroke.dasharray().is_some() || has_dots(shape, stroke)
}

/// Whether some part of a path has no length, so that only its caps show. PDF leaves those out.
fn has_dots(shape: &Path, stroke: &usvg::Stroke) -> bool {
    let (mut start, mut is_dot) = (Default::default(), None);
    for segment in shape.segments() {
        let stays = match segment {
            PathSegment::MoveTo(_) if is_dot == Some(true) => break,
            PathSegment::MoveTo(to) => {
                (start, is_dot) = (to, None);
                continue;
            }
            PathSegment::LineTo(to) => to == start,
            PathSegment::QuadTo(a, to) => [a, to] == [start; 2],
            PathSegment::CubicTo(a, b, to) => [a, b, to] == [start; 3],
            PathSegment::Close => true,
        };
        is_dot = Some(stays && is_dot != Some(false));
    }
    is_dot == Some(true) && stroke.linecap() != usvg::LineCap::Butt
}

pub(super) fn covered(shape: &Path, stroke: &usvg::Stroke, spot: Spot) -> Option<Path> {
    let (pen, fineness) = (
        stroke.to_tiny_skia(),
        stretch(spot.transform) * DOTS_PER_POINT,
    );
    match &pen.dash {
        Some(dash) => shape.dash(dash, fineness)?.stroke(&pen, fineness),
        None => shape.stroke(&pen, fineness),
    }
}
