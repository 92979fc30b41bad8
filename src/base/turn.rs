//! Quarter turns.

use usvg::Transform;

use super::units::{Point, Rect, Size};

/// Quarter turns clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Turn {
    #[default]
    Upright,
    Right,
    Half,
    Left,
}

impl Turn {
    /// Moves the origin to `point` and turns about it, with no rounding error in the turn.
    pub fn at(self, point: Point) -> Transform {
        let (cos, sin) = match self {
            Self::Upright => (1.0, 0.0),
            Self::Right => (0.0, 1.0),
            Self::Half => (-1.0, 0.0),
            Self::Left => (0.0, -1.0),
        };
        Transform::from_row(cos, sin, 0.0 - sin, cos, point.x.to_f32(), point.y.to_f32())
    }

    /// Turns something whose top left corner is the origin, so that it lies in `area`.
    pub fn onto(self, area: Rect) -> Transform {
        self.at(match self {
            Self::Upright => area.corner(),
            Self::Right => Point::new(area.right, area.top),
            Self::Half => Point::new(area.right, area.bottom),
            Self::Left => Point::new(area.left, area.bottom),
        })
    }

    pub fn is_sideways(self) -> bool {
        matches!(self, Self::Right | Self::Left)
    }

    /// A size after this turn, or before it.
    pub fn size(self, size: Size) -> Size {
        if self.is_sideways() {
            size.turned()
        } else {
            size
        }
    }

    /// The turn that keeps a back's top at the same edge of the card as this front's.
    pub fn behind(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::Left => Self::Right,
            level => level,
        }
    }

    #[cfg(test)]
    pub fn degrees(self) -> f64 {
        f64::from(self as u8) * 90.0
    }
}
