//! Finds a picture's plain border, so that its bleed shows only that and nothing of what it frames.

use resvg::tiny_skia::PremultipliedColorU8;

use crate::base::units::Length;

/// How many places along an edge are looked at.
pub(super) const PLACES: i32 = 40;
/// What is thinner is a line, and is mirrored like any art.
const LEAST: Length = Length::mm(0.5);
/// The border's inner edge may be soft, or a little askew.
const BLUR: Length = Length::mm(0.3);
/// JPEG and scanners leave a flat colour this uneven.
const NOISE: u8 = 28;

/// The depths, in pixels, at which an edge is one colour. By default there is no such border.
#[derive(Clone, Copy, Default)]
pub(super) struct Border {
    first: i32,
    width: i32,
}

impl Border {
    /// Looks between two depths. `colour` takes one of the places, and a depth.
    pub fn find(
        [first, last]: [i32; 2],
        pixel: Length,
        colour: impl Fn(i32, i32) -> Option<PremultipliedColorU8>,
    ) -> Self {
        let [least, blur] = [LEAST, BLUR].map(|length| (length / pixel).ceil() as i32);
        let colour =
            |place, depth| colour(place, depth).map(|it| [it.red(), it.green(), it.blue()]);
        let Some(own) = colour(PLACES / 2, first + least / 2) else {
            return Self::default();
        };
        let is_own = |other: [u8; 3]| (0..3).all(|at| own[at].abs_diff(other[at]) <= NOISE);
        let is_past = |depth: &i32| {
            let odd = (0..PLACES).filter(|place| !colour(*place, *depth).is_some_and(is_own));
            odd.count() > PLACES as usize / 10
        };
        match (first..=last + blur).find(is_past) {
            Some(end) if end - first >= least => Self {
                width: (end - first - blur).max(1),
                first,
            },
            _ => Self::default(),
        }
    }

    /// Goes to and fro within the border, which keeps its grain.
    pub fn folded(self, depth: i32) -> i32 {
        if self.width == 0 || depth < self.first {
            return depth;
        }
        let step = (depth - self.first) % (2 * self.width);
        self.first + step.min(2 * self.width - 1 - step)
    }
}
