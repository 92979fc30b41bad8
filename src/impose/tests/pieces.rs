//! What must hold of sheets of round and hexagonal pieces, and of a board's.

use super::super::sheet::Placement;
use super::super::*;
use crate::base::units::{Point, Rect};
use crate::scene::{Pen, Segment, Stroke};

/// In millimetres. Arcs are drawn as curves or chords, which stray by less.
const CLOSE: f64 = 0.06;

/// A piece on the page, in millimetres.
struct Piece {
    centre: [f64; 2],
    /// To a circle's edge, or to the middle of a hexagon's side.
    radius: f64,
    /// The direction of one of a hexagon's sides from its centre.
    facing: Option<f64>,
}

impl Piece {
    fn new(placed: &Placement, shape: Shape) -> Self {
        let (centre, size) = (placed.trim.centre(), placed.trim.size());
        let facing = if size.width > size.height { 30.0 } else { 0.0 };
        Self {
            centre: [centre.x.to_mm(), centre.y.to_mm()],
            radius: size.width.min(size.height).to_mm() / 2.0,
            facing: (shape == Shape::Hex).then_some(facing),
        }
    }

    /// How far a point lies outside the piece, if that is enlarged so many times.
    fn distance(&self, [x, y]: [f64; 2], times: f64) -> f64 {
        let (x, y, radius) = (x - self.centre[0], y - self.centre[1], self.radius * times);
        let Some(facing) = self.facing else {
            return x.hypot(y) - radius;
        };
        // From the direction of the nearest side's middle.
        let angle = (y.atan2(x).to_degrees() - facing + 30.0).rem_euclid(60.0) - 30.0;
        let (sin, cos) = angle.abs().to_radians().sin_cos();
        let out = x.hypot(y) * cos - radius;
        match x.hypot(y) * sin - radius / 3.0_f64.sqrt() {
            past_corner if past_corner > 0.0 => out.hypot(past_corner),
            _ => out,
        }
    }

    fn beyond(&self, point: Point) -> f64 {
        self.distance([point.x.to_mm(), point.y.to_mm()], 1.0)
    }
}

fn ends(path: &[Segment]) -> impl Iterator<Item = Point> {
    path.iter().filter_map(|segment| match *segment {
        Segment::Move(to) | Segment::Line(to) | Segment::Curve(_, _, to) => Some(to),
        Segment::Close => None,
    })
}

/// Pieces keep apart, no ink of one lies on another, and each front has a guide along its cut.
pub(super) fn check_shapes(sheet: &Sheet, items: &[Item], printable: Rect, options: &Options) {
    let piece = |placed: &Placement| Piece::new(placed, items[placed.item].shape);
    let pieces = Vec::from_iter(sheet.placements.iter().map(piece));
    let apart = match options.layout {
        Layout::Tight => 0.0,
        _ => (options.bleed * 2.0 + options.shape_gap).to_mm(),
    };
    let drawn = sheet.marks.iter().filter(|mark| match mark.pen {
        Pen::Stroke(Stroke { dash, .. }) => dash.is_none(),
        Pen::Fill(_) => false,
    });
    let drawn = Vec::from_iter(drawn.flat_map(|mark| ends(&mark.path)));
    assert!(
        drawn.iter().all(|it| printable.contains(Rect::dot(*it))),
        "{options:?}"
    );
    let machine = sheet
        .marks
        .iter()
        .filter(|it| matches!(it.pen, Pen::Fill(_)));
    let machine = Vec::from_iter(machine.flat_map(|mark| ends(&mark.path)));
    for (index, (own, placed)) in pieces.iter().zip(&sheet.placements).enumerate() {
        assert!(
            printable.contains(placed.trim.grown(options.bleed)),
            "{options:?}"
        );
        let inked = Vec::from_iter(ends(&sheet.mask(placed).unwrap()));
        let least = if options.layout == Layout::Tight {
            0.0
        } else {
            options.bleed.to_mm()
        };
        assert!(
            inked.iter().all(|it| own.beyond(*it) > least - CLOSE),
            "{options:?}"
        );
        for (_, other) in pieces.iter().enumerate().filter(|it| it.0 != index) {
            let between = own.distance(other.centre, 2.0);
            assert!(between > apart - 1e-3, "{options:?}");
            let is_clear = |point: &Point| other.beyond(*point) > -CLOSE;
            assert!(between > 6.0 || inked.iter().all(is_clear), "{options:?}");
        }
        let clear = options.bleed.to_mm() + 3.0 - CLOSE;
        assert!(
            machine.iter().all(|it| own.beyond(*it) > clear),
            "{options:?}"
        );
        let past = Vec::from_iter(drawn.iter().map(|it| own.beyond(*it)));
        assert!(past.iter().all(|past| *past > -CLOSE), "{options:?}");
        if placed.side == Side::Front && !matches!(options.marks, Marks::None | Marks::Registration)
        {
            let on_cut = past.iter().filter(|past| past.abs() < CLOSE);
            assert!(on_cut.count() >= 4, "{options:?}");
        }
    }
}

/// Every spot of one side and its bleed is on some page, at full size, and each join has 10 mm to glue.
pub(super) fn check_board(sheets: &[Sheet], size: Size, side: Side, options: &Options) {
    let all = sheets.iter().flat_map(|sheet| &sheet.placements);
    let printable = Rect::at_origin(options.paper).grown(-options.margin);
    let mut spans = [Vec::new(), Vec::new()];
    let (mut pieces, mut lying) = (0, size);
    for Placement {
        trim, clip, turn, ..
    } in all.filter(|it| it.side == side)
    {
        (pieces, lying) = (pieces + 1, turn.size(size));
        assert!(
            trim.size().is_close(lying) && printable.contains(*clip),
            "{options:?}"
        );
        spans[0].push([clip.left, clip.right].map(|x| (x - trim.left).microns()));
        spans[1].push([clip.top, clip.bottom].map(|y| (y - trim.top).microns()));
    }
    let is_near = |a: i64, b: Length| (a - b.microns()).abs() <= 2;
    for (spans, whole) in spans.iter_mut().zip([lying.width, lying.height]) {
        spans.sort();
        spans.dedup_by(|a, b| (a[0] - b[0]).abs() <= 2);
        assert!(is_near(spans[0][0], -options.bleed));
        assert!(is_near(spans[spans.len() - 1][1], whole + options.bleed));
        let overlaps = |pair: &[[i64; 2]]| is_near(pair[0][1] - pair[1][0], Length::mm(10.0));
        assert!(spans.windows(2).all(overlaps), "{spans:?}");
    }
    assert_eq!(pieces, spans[0].len() * spans[1].len());
}
