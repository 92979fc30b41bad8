//! A fine scale, printed on the front, that a pointer on the back crosses.

use crate::base::units::{Length, Point, short_number};
use crate::impose::block::Axis;
use crate::impose::labels::Caption;
use crate::scene::{Mark, Pen, Segment};

/// Ticks on each side of zero. Every second one has a number.
const TICKS: i8 = 12;
const POINTER: Length = Length::mm(8.0);

pub(super) struct Scale {
    pub name: &'static str,
    pub zero: Point,
    pub along: Axis,
    /// From one tick to the next higher one; negative if the numbers run backwards.
    pub tick: Length,
    /// What one tick is worth.
    pub step: f64,
    /// The side that the numbers are on: -1 for above or left, 1 for below or right.
    pub side: f64,
}

impl Scale {
    fn point(&self, along: Length, across: Length) -> Point {
        let step = self.along.point(along, across * self.side);
        Point::new(self.zero.x + step.x, self.zero.y + step.y)
    }

    /// The ticks are too close for numbers, so lines fan out to them. `zoom` sizes only the fan.
    pub fn draw(&self, zoom: f64) -> (Mark, Vec<Caption>) {
        let size = Length::pt(7.0) * zoom;
        let pitch = Length::mm(2.8 * zoom) * self.tick.to_mm().signum();
        let (mut path, mut captions) = (Vec::new(), Vec::new());
        for index in -TICKS..=TICKS {
            let (at, fanned) = (self.tick * index.into(), pitch * index.into());
            path.push(Segment::Move(self.point(at, Length::ZERO)));
            if index % 2 != 0 {
                path.push(Segment::Line(self.point(at, Length::mm(1.6))));
                continue;
            }
            let (near, far) = (3.0 + 7.0 * zoom, 3.0 + 8.0 * zoom);
            let bends = [(at, 3.0), (fanned, near), (fanned, far)];
            path.extend(bends.map(|(at, out)| Segment::Line(self.point(at, Length::mm(out)))));
            let number = short_number(self.step * f64::from(index));
            let at = self.point(fanned, Length::mm(3.0 + 10.5 * zoom));
            captions.push(centred(&number, at, size));
        }
        let at = self.point(Length::mm(-13.0), Length::mm(-1.0));
        captions.push(Caption {
            bold: true,
            ..centred(self.name, at, Length::pt(14.0) * zoom)
        });
        let pen = Pen::solid(Length::pt(0.35), 0.0);
        (Mark { path, pen }, captions)
    }
}

/// The line on the back that crosses a scale which runs along `axis`.
pub(super) fn pointer(at: Point, axis: Axis) -> [Point; 2] {
    [-POINTER, POINTER].map(|reach| {
        let step = axis.point(Length::ZERO, reach);
        Point::new(at.x + step.x, at.y + step.y)
    })
}

/// Capitals or figures whose middle is at a point.
pub(super) fn centred(text: &str, middle: Point, size: Length) -> Caption {
    let baseline = Point::new(middle.x, middle.y + size * 0.33);
    Caption {
        is_centred: true,
        ..Caption::new(text, baseline, size)
    }
}
