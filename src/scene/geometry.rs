//! Transforms.

use std::fmt::Write;

use usvg::Transform;
use usvg::tiny_skia_path::{self, Path, PathSegment};

use crate::base::units::{Length, Rect};

/// The least level rectangle that holds left, top, right and bottom after a transform.
pub(crate) fn mapped([left, top, right, bottom]: [f32; 4], transform: Transform) -> Option<Rect> {
    let area = usvg::Rect::from_ltrb(left, top, right, bottom)?.transform(transform)?;
    let edge = |points: f32| Length::pt(points.into());
    Some(Rect {
        left: edge(area.left()),
        top: edge(area.top()),
        right: edge(area.right()),
        bottom: edge(area.bottom()),
    })
}

/// A transform in the order of SVG's `matrix()`.
pub(crate) fn numbers(it: Transform) -> [f32; 6] {
    [it.sx, it.ky, it.kx, it.sy, it.tx, it.ty]
}

/// A transform as SVG writes it.
pub(crate) fn matrix(transform: Transform) -> String {
    let [a, b, c, d, e, f] = numbers(transform);
    format!("matrix({a} {b} {c} {d} {e} {f})")
}

/// The most that a transform enlarges along either axis.
pub(crate) fn stretch(transform: Transform) -> f32 {
    transform
        .sx
        .hypot(transform.ky)
        .max(transform.kx.hypot(transform.sy))
}

/// A path as SVG writes it.
pub(crate) fn path_data(path: &Path) -> String {
    let rounded = |number: f32| (number * 1e4).round() / 1e4;
    let mut data = String::new();
    for segment in path.segments() {
        let (command, points): (char, &[tiny_skia_path::Point]) = match segment {
            PathSegment::MoveTo(to) => ('M', &[to]),
            PathSegment::LineTo(to) => ('L', &[to]),
            PathSegment::QuadTo(control, to) => ('Q', &[control, to]),
            PathSegment::CubicTo(first, second, to) => ('C', &[first, second, to]),
            PathSegment::Close => ('Z', &[]),
        };
        data.push(command);
        for (index, point) in points.iter().enumerate() {
            let space = if index == 0 { "" } else { " " };
            _ = write!(data, "{space}{} {}", rounded(point.x), rounded(point.y));
        }
    }
    data
}
