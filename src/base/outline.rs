//! The line along which a piece is cut.
//!
//! Every shape is a convex polygon with rounded corners: a circle is a square that is all corners.

use std::f64::consts::TAU;

use super::turn::Turn;
use super::units::{Length, Point, Size};

/// A regular hexagon's width across its sides, for each unit from point to point.
pub(crate) const HEX_RATIO: f64 = 0.866_025_403_784_438_6;

/// The shape to which a card is cut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[derive(strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Shape {
    /// Its corners may be rounded.
    #[default]
    Rectangle,
    /// As wide as it is high.
    Circle,
    /// A regular hexagon, with its points at the ends of its longer measure.
    Hex,
}

impl Shape {
    /// As a deck file writes it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Outline {
    pub shape: Shape,
    pub size: Size,
    /// The radius of a rectangle's or a hexagon's corners.
    pub corners: Length,
}

/// An arc, clockwise on the page. A straight line leads from its end to the next one's start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub centre: Point,
    /// Zero for a sharp corner.
    pub radius: Length,
    /// In radians, clockwise from three o'clock.
    pub from: f64,
    pub to: f64,
}

impl Corner {
    pub fn at(self, angle: f64) -> Point {
        self.centre.towards(angle, self.radius)
    }
}

impl Point {
    /// The point at this distance, in a direction that is in radians clockwise from three o'clock.
    pub fn towards(self, angle: f64, distance: Length) -> Self {
        let (sin, cos) = angle.sin_cos();
        Self::new(self.x + distance * cos, self.y + distance * sin)
    }

    pub fn distance(self, other: Self) -> Length {
        Length::pt((self.x - other.x).to_pt().hypot((self.y - other.y).to_pt()))
    }

    fn angle_to(self, other: Self) -> f64 {
        (other.y - self.y).to_pt().atan2((other.x - self.x).to_pt())
    }
}

impl Outline {
    pub fn rectangle(size: Size) -> Self {
        Self {
            shape: Shape::Rectangle,
            size,
            corners: Length::ZERO,
        }
    }

    pub fn is_rectangle(self) -> bool {
        self.shape == Shape::Rectangle
    }

    /// Whether the piece fills its size, corners and all.
    pub fn is_plain(self) -> bool {
        self.is_rectangle() && self.corners.is_close(Length::ZERO)
    }

    pub fn turned(self, turn: Turn) -> Self {
        Self {
            size: turn.size(self.size),
            ..self
        }
    }

    /// The largest radius that its corners can have.
    pub fn roundest(self) -> Length {
        self.size.width.min(self.size.height) / 2.0
    }

    /// Clockwise, in widths and heights from the centre.
    #[rustfmt::skip]
    fn vertices(self) -> &'static [[f64; 2]] {
        match self.shape {
            Shape::Rectangle | Shape::Circle => &[[0.5, -0.5], [0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5]],
            Shape::Hex if self.size.is_wide() => {
                &[[0.25, -0.5], [0.5, 0.0], [0.25, 0.5], [-0.25, 0.5], [-0.5, 0.0], [-0.25, -0.5]]
            }
            Shape::Hex => {
                &[[0.0, -0.5], [0.5, -0.25], [0.5, 0.25], [0.0, 0.5], [-0.5, 0.25], [-0.5, -0.25]]
            }
        }
    }

    /// The line that runs `out` outside the cut of a piece with this centre, or inside it if that
    /// is negative.
    pub fn around(self, centre: Point, out: Length) -> Vec<Corner> {
        let (vertices, Size { width, height }) = (self.vertices(), self.size);
        let vertex = |index: usize| {
            let [x, y] = vertices[index % vertices.len()];
            Point::new(centre.x + width * x, centre.y + height * y)
        };
        let normal = |side: usize| vertex(side).angle_to(vertex(side + 1)) - TAU / 4.0;
        let inset = match self.shape {
            Shape::Circle => self.roundest(),
            _ => self.corners.max(-out).min(self.roundest()),
        };
        let corner = |index: usize| {
            let from = normal(index + vertices.len() - 1);
            let half = (normal(index) - from).rem_euclid(TAU) / 2.0;
            Corner {
                centre: vertex(index).towards(from + half, -inset / half.cos()),
                radius: (inset + out).max(Length::ZERO),
                from,
                to: from + half * 2.0,
            }
        };
        (0..vertices.len()).map(corner).collect()
    }
}

/// How far a point lies outside a line. Inside it, that is negative.
pub(crate) fn beyond(line: &[Corner], point: Point) -> Length {
    nearest(line, point).0
}

/// As [`beyond`], with the direction that leads outwards there.
pub(crate) fn nearest(line: &[Corner], point: Point) -> (Length, f64) {
    let past = |corner: &Corner| {
        let (angle, distance) = (corner.centre.angle_to(point), corner.centre.distance(point));
        let is_by_arc = (angle - corner.from).rem_euclid(TAU) <= corner.to - corner.from;
        let outwards = if is_by_arc { angle } else { corner.to };
        (
            distance * (angle - outwards).cos() - corner.radius,
            outwards,
        )
    };
    let further = |a: (Length, f64), b: (Length, f64)| if b.0 > a.0 { b } else { a };
    (line.iter().map(past).reduce(further)).unwrap_or_default()
}

/// Points along a line, no further apart than `step`, each with the direction that leads outwards.
pub(crate) fn walk(line: &[Corner], step: Length) -> Vec<(Point, f64)> {
    let mut points = Vec::new();
    let shares = |length: Length| {
        let count = (length / step - 1e-6).ceil() as u32;
        (0..count).map(move |index| f64::from(index) / f64::from(count))
    };
    for (corner, next) in line.iter().zip(line.iter().cycle().skip(1)) {
        let sweep = corner.to - corner.from;
        let angles = shares(corner.radius * sweep).map(|share| corner.from + sweep * share);
        points.extend(angles.map(|angle| (corner.at(angle), angle)));
        let start = corner.at(corner.to);
        let length = start.distance(next.at(next.from));
        let along = |share: f64| start.towards(corner.to + TAU / 4.0, length * share);
        points.extend(shares(length).map(|share| (along(share), corner.to)));
    }
    points
}
