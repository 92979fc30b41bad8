//! PDF's gradients do not repeat, so one that does is written out as a longer one.

use krilla::paint::{LinearGradient, Paint, RadialGradient, SpreadMethod, Stop};
use resvg::tiny_skia::Point;
use usvg::{BaseGradient, Rect};

use super::spot::{Spot, share};
use crate::output::pdf::shapes::transform;

/// Some readers take only 256 colours from a gradient, which is too few for more turns than this.
const MOST_TURNS: f32 = 12.0;

/// The paint for `area`, unless it needs pixels.
pub(super) fn linear(line: &usvg::LinearGradient, area: Rect, spot: Spot) -> Option<Paint> {
    let start = Point::from_xy(line.x1(), line.y1());
    let step = Point::from_xy(line.x2(), line.y2()) - start;
    let square = Some(step.dot(step)).filter(|square| *square > 0.0)?;
    let along = corners(line, area)?.map(|corner| (corner - start).dot(step) / square);
    let (first, last) = match line.spread_method() {
        usvg::SpreadMethod::Pad => (0.0, 1.0),
        _ => (
            along.into_iter().reduce(f32::min)?.floor(),
            along.into_iter().reduce(f32::max)?.floor() + 1.0,
        ),
    };
    Some(Paint::from(LinearGradient {
        x1: start.x + step.x * first,
        y1: start.y + step.y * first,
        x2: start.x + step.x * last,
        y2: start.y + step.y * last,
        transform: transform(line.transform()),
        spread_method: SpreadMethod::Pad,
        stops: stops(line, first, last, spot)?,
        anti_alias: false,
    }))
}

/// The paint for `area`, unless it needs pixels.
pub(super) fn radial(rings: &usvg::RadialGradient, area: Rect, spot: Spot) -> Option<Paint> {
    let focus = Point::from_xy(rings.fx(), rings.fy());
    let step = Point::from_xy(rings.cx(), rings.cy()) - focus;
    let (inner, outer) = (rings.fr().get(), rings.r().get());
    // Where the rings are closest. If they cross they make a cone, on which readers disagree.
    let gap = Some(outer - inner - step.length()).filter(|gap| *gap > 0.0)?;
    let reach = corners(rings, area)?.map(|corner| corner.distance(focus));
    let last = match rings.spread_method() {
        usvg::SpreadMethod::Pad => 1.0,
        _ if inner > 0.0 => return None,
        _ => (reach.into_iter().reduce(f32::max)? / gap).floor() + 1.0,
    };
    Some(Paint::from(RadialGradient {
        fx: focus.x,
        fy: focus.y,
        fr: inner,
        cx: focus.x + step.x * last,
        cy: focus.y + step.y * last,
        cr: outer * last,
        transform: transform(rings.transform()),
        spread_method: SpreadMethod::Pad,
        stops: stops(rings, 0.0, last, spot)?,
        anti_alias: false,
    }))
}

/// The corners of `area`, in the gradient's own coordinates.
fn corners(gradient: &BaseGradient, area: Rect) -> Option<[Point; 4]> {
    let (left, top, right, bottom) = (area.left(), area.top(), area.right(), area.bottom());
    let mut corners = [(left, top), (right, top), (left, bottom), (right, bottom)].map(Point::from);
    gradient.transform().invert()?.map_points(&mut corners);
    Some(corners)
}

/// The stops of each turn, from the start of turn `first` to the start of turn `last`.
fn stops(gradient: &BaseGradient, first: f32, last: f32, spot: Spot) -> Option<Vec<Stop>> {
    let turns = Some(last - first).filter(|turns| (1.0..=MOST_TURNS).contains(turns))?;
    let own = gradient.stops();
    let mut one: Vec<_> = own.iter().map(|it| (it.offset().get(), it)).collect();
    one.insert(0, (0.0, own.first()?));
    one.push((1.0, own.last()?));
    one.dedup_by(|a, b| a.0 == b.0 && std::ptr::eq(a.1, b.1));
    let mirrored: Vec<_> = one.iter().rev().map(|(at, it)| (1.0 - at, *it)).collect();
    let reflects = gradient.spread_method() == usvg::SpreadMethod::Reflect;
    let mut all = Vec::new();
    for turn in 0..turns as u8 {
        let is_mirrored = reflects && (first + f32::from(turn)) % 2.0 != 0.0;
        let stops = if is_mirrored { &mirrored } else { &one };
        // A reflected turn starts where the last ended.
        for (at, stop) in &stops[usize::from(reflects && turn > 0)..] {
            all.push(Stop {
                offset: share((f32::from(turn) + at) / turns),
                color: spot.stop_colour(stop.color()),
                opacity: share(stop.opacity().get()),
            });
        }
    }
    Some(all)
}
