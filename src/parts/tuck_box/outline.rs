//! Edges, and a way to draw shapes on them.

use crate::base::units::{Length, Point, Rect};
use crate::scene::{Mark, Pen, Segment};

/// How far along its tangents a Bézier curve's handles lie, to draw a quarter of a circle.
const KAPPA: f64 = 0.5523;

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub from: Point,
    /// The handles of a curve.
    pub bend: Option<[Point; 2]>,
    pub to: Point,
}

impl Edge {
    fn line(from: Point, to: Point) -> Self {
        let bend = None;
        Self { from, bend, to }
    }

    /// A quarter of an ellipse that rounds off `corner`.
    fn arc(from: Point, corner: Point, to: Point) -> Self {
        let bend = Some([from, to].map(|end| towards(end, corner, KAPPA)));
        Self { from, bend, to }
    }

    /// Whether these are the two sides of one fold.
    pub fn meets(&self, other: &Self) -> bool {
        self.from.is_close(other.to) && self.to.is_close(other.from)
    }

    pub fn mapped(&self, map: impl Fn(Point) -> Point) -> Self {
        Self {
            from: map(self.from),
            bend: self.bend.map(|handles| handles.map(&map)),
            to: map(self.to),
        }
    }

    /// How far apart its ends are. Only for an edge that runs straight across or down.
    fn length(&self) -> Length {
        (self.to.x - self.from.x).abs() + (self.to.y - self.from.y).abs()
    }
}

fn towards(from: Point, to: Point, share: f64) -> Point {
    Point::new(
        from.x + (to.x - from.x) * share,
        from.y + (to.y - from.y) * share,
    )
}

/// A closed path round each shape, whose edges follow one another.
pub(super) fn mark<'a>(pen: Pen, shapes: impl IntoIterator<Item = &'a [Edge]>) -> Mark {
    let mut path = Vec::new();
    for edges in shapes {
        path.extend(edges.first().map(|edge| Segment::Move(edge.from)));
        path.extend(edges.iter().map(|edge| match edge.bend {
            Some([first, second]) => Segment::Curve(first, second, edge.to),
            None => Segment::Line(edge.to),
        }));
        path.push(Segment::Close);
    }
    Mark { path, pen }
}

pub(super) fn bounds<'a>(edges: impl IntoIterator<Item = &'a Edge>) -> Rect {
    let corners = edges.into_iter().map(|edge| Rect::dot(edge.from));
    corners.reduce(Rect::union).unwrap_or_default()
}

/// Top, right, bottom and left.
pub(super) fn sides(area: Rect) -> [Edge; 4] {
    joined([
        area.corner(),
        Point::new(area.right, area.top),
        Point::new(area.right, area.bottom),
        Point::new(area.left, area.bottom),
    ])
}

pub(super) fn rounded(area: Rect, radius: Length) -> Vec<Edge> {
    let sides = sides(area);
    let straight = sides.map(|it| {
        let share = radius / it.length();
        let inset = |from, to| towards(from, to, share);
        Edge::line(inset(it.from, it.to), inset(it.to, it.from))
    });
    let arc = |at: usize| Edge::arc(straight[at].to, sides[at].to, straight[(at + 1) % 4].from);
    (0..4).flat_map(|at| [straight[at], arc(at)]).collect()
}

/// The edges from each corner to the next.
pub(super) fn joined(corners: [Point; 4]) -> [Edge; 4] {
    [0, 1, 2, 3].map(|index| Edge::line(corners[index], corners[(index + 1) % 4]))
}

/// Draws from one end of an edge to the other, measuring along it and outwards from it.
pub(super) struct Contour {
    base: Edge,
    edges: Vec<Edge>,
}

impl Contour {
    pub fn on(base: Edge) -> Self {
        let edges = Vec::new();
        Self { base, edges }
    }

    fn point(&self, along: Length, out: Length) -> Point {
        let Edge { from, to, .. } = self.base;
        let length = self.base.length();
        let (across, down) = ((to.x - from.x) / length, (to.y - from.y) / length);
        Point::new(
            from.x + along * across + out * down,
            from.y + along * down - out * across,
        )
    }

    fn pen(&self) -> Point {
        self.edges.last().map_or(self.base.from, |edge| edge.to)
    }

    pub fn line(mut self, along: Length, out: Length) -> Self {
        (self.edges).push(Edge::line(self.pen(), self.point(along, out)));
        self
    }

    pub fn round(mut self, corner: (Length, Length), end: (Length, Length)) -> Self {
        let [corner, to] = [corner, end].map(|(along, out)| self.point(along, out));
        self.edges.push(Edge::arc(self.pen(), corner, to));
        self
    }

    pub fn finish(mut self) -> Vec<Edge> {
        self.edges.push(Edge::line(self.pen(), self.base.to));
        self.edges
    }

    /// The contour, and then back along its base.
    pub fn closed(self) -> Vec<Edge> {
        let hinge = Edge::line(self.base.to, self.base.from);
        let mut edges = self.finish();
        edges.push(hinge);
        edges
    }
}
