//! Lines and flat shapes: crop marks, a box's cuts and folds, a rulebook's tints.

use std::f64::consts::FRAC_PI_2;

use usvg::Transform;
use usvg::tiny_skia_path::{self, LineJoin, Path, PathBuilder};

use crate::base::cache::KeyBuilder;
use crate::base::outline::Corner;
use crate::base::units::{Length, Point, Rect};

/// Red, green, blue and opacity.
pub(crate) type Colour = [u8; 4];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Mark {
    pub path: Vec<Segment>,
    pub pen: Pen,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Segment {
    Move(Point),
    Line(Point),
    /// A cubic Bézier curve: two control points, then the end.
    Curve(Point, Point, Point),
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shade {
    /// Black ink alone, from 0, solid, to 1, none.
    Grey(f32),
    Colour(Colour),
}

/// A fill follows the non-zero rule.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pen {
    Fill(Shade),
    Stroke(Stroke),
}

/// A line with butt ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub width: Length,
    pub shade: Shade,
    /// The lengths of a dash and of a gap.
    pub dash: Option<[Length; 2]>,
    pub join: LineJoin,
    /// A corner whose point would be longer than this many widths is cut off.
    pub miter_limit: f32,
}

impl Segment {
    /// From the start of an arc of no more than a quarter turn.
    pub fn arc(arc: Corner) -> Self {
        let handle = arc.radius * (4.0 / 3.0 * ((arc.to - arc.from) / 4.0).tan());
        let (start, end) = (arc.at(arc.from), arc.at(arc.to));
        Self::Curve(
            start.towards(arc.from + FRAC_PI_2, handle),
            end.towards(arc.to - FRAC_PI_2, handle),
            end,
        )
    }

    /// The whole of a line around a card.
    pub fn around(line: &[Corner]) -> Vec<Self> {
        let mut path = Vec::new();
        for corner in line {
            let reach = if path.is_empty() {
                Self::Move
            } else {
                Self::Line
            };
            path.push(reach(corner.at(corner.from)));
            path.extend((corner.radius > Length::ZERO).then(|| Self::arc(*corner)));
        }
        path.push(Self::Close);
        path
    }

    pub fn polygon(points: impl IntoIterator<Item = Point>) -> Vec<Self> {
        let mut points = points.into_iter();
        let start = points.next().map(Self::Move).into_iter();
        start
            .chain(points.map(Self::Line))
            .chain([Self::Close])
            .collect()
    }

    /// Segments as painters take them, unless they are empty.
    pub fn path(segments: &[Self]) -> Option<Path> {
        let mut path = PathBuilder::new();
        for segment in segments {
            match *segment {
                Self::Move(to) => path.move_to(to.x.to_f32(), to.y.to_f32()),
                Self::Line(to) => path.line_to(to.x.to_f32(), to.y.to_f32()),
                Self::Curve(a, b, to) => {
                    let [ax, ay, bx, by, x, y] =
                        [a.x, a.y, b.x, b.y, to.x, to.y].map(Length::to_f32);
                    path.cubic_to(ax, ay, bx, by, x, y);
                }
                Self::Close => path.close(),
            }
        }
        path.finish()
    }
}

impl Shade {
    pub const fn rgb([red, green, blue]: [u8; 3]) -> Self {
        Self::Colour([red, green, blue, 255])
    }

    pub fn colour(self) -> Colour {
        match self {
            Self::Grey(grey) => {
                let level = (grey * 255.0).round() as u8;
                [level, level, level, 255]
            }
            Self::Colour(colour) => colour,
        }
    }
}

impl Stroke {
    /// Unbroken, with sharp corners.
    pub const fn new(width: Length, shade: Shade) -> Self {
        Self {
            width,
            shade,
            dash: None,
            join: LineJoin::Miter,
            miter_limit: 10.0,
        }
    }
}

impl Pen {
    pub const fn solid(width: Length, grey: f32) -> Self {
        Self::Stroke(Stroke::new(width, Shade::Grey(grey)))
    }

    pub const fn dashed(width: Length, grey: f32, dash: [Length; 2]) -> Self {
        Self::Stroke(Stroke {
            dash: Some(dash),
            ..Stroke::new(width, Shade::Grey(grey))
        })
    }

    pub fn shade(self) -> Shade {
        let (Self::Fill(shade) | Self::Stroke(Stroke { shade, .. })) = self;
        shade
    }

    pub fn stroke(self) -> Option<Stroke> {
        match self {
            Self::Fill(_) => None,
            Self::Stroke(stroke) => Some(stroke),
        }
    }
}

impl Mark {
    /// Straight lines, each from one point to another.
    pub fn lines(pen: Pen, lines: impl IntoIterator<Item = [Point; 2]>) -> Self {
        let segments = |[from, to]: [Point; 2]| [Segment::Move(from), Segment::Line(to)];
        Self {
            path: lines.into_iter().flat_map(segments).collect(),
            pen,
        }
    }

    pub fn rects(pen: Pen, rects: impl IntoIterator<Item = Rect>) -> Self {
        let segments = |rect: Rect| {
            [
                Segment::Move(rect.corner()),
                Segment::Line(Point::new(rect.right, rect.top)),
                Segment::Line(Point::new(rect.right, rect.bottom)),
                Segment::Line(Point::new(rect.left, rect.bottom)),
                Segment::Close,
            ]
        };
        Self {
            path: rects.into_iter().flat_map(segments).collect(),
            pen,
        }
    }

    /// The path after a transform. The pen stays as it is.
    pub fn moved(&self, by: Transform) -> Self {
        let at = |point: Point| {
            let mut point = tiny_skia_path::Point::from_xy(point.x.to_f32(), point.y.to_f32());
            by.map_point(&mut point);
            Point::new(Length::pt(point.x.into()), Length::pt(point.y.into()))
        };
        let path = self.path.iter().map(|segment| match *segment {
            Segment::Move(to) => Segment::Move(at(to)),
            Segment::Line(to) => Segment::Line(at(to)),
            Segment::Curve(a, b, to) => Segment::Curve(at(a), at(b), at(to)),
            Segment::Close => Segment::Close,
        });
        Self {
            path: path.collect(),
            pen: self.pen,
        }
    }

    /// The path as painters take it, unless it is empty.
    pub fn outline(&self) -> Option<Path> {
        Segment::path(&self.path)
    }

    /// A rectangle that surely holds all that it paints.
    pub(super) fn reach(&self) -> Option<usvg::Rect> {
        let corner = |it: Stroke| it.width.to_f32() * it.miter_limit.max(1.0) / 2.0;
        let more = self.pen.stroke().map_or(0.0, corner);
        self.outline()?.bounds().outset(more, more)
    }

    pub(super) fn describe(&self, key: &mut KeyBuilder) {
        for segment in &self.path {
            let points: &[Point] = match *segment {
                Segment::Move(to) | Segment::Line(to) => &[to],
                Segment::Curve(a, b, to) => &[a, b, to],
                Segment::Close => &[],
            };
            key.numbers(&[
                points.len() as f32,
                matches!(segment, Segment::Move(_)).into(),
            ]);
            for point in points {
                key.numbers(&[point.x.to_f32(), point.y.to_f32()]);
            }
        }
        key.text(&format!("{:?}", self.pen));
    }
}

/// Takes in what drawing programs save for 100% black, such as `#231f20`.
pub(crate) fn is_black([red, green, blue]: [u8; 3]) -> bool {
    let lightest = red.max(green).max(blue);
    lightest <= 0x24 && lightest - red.min(green).min(blue) <= 8
}
