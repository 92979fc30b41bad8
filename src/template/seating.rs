//! Where a card's design lies on a card of another size: as large as fits, centred, never stretched.

use usvg::Transform;

use super::finished::Placing;
use super::node::Node;
use crate::base::units::{Length, Point, Rect, Size};
use crate::scene::Face;

/// A face is drawn as if it were a card of `size`, and then moved to its place on the real one.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub size: Size,
    /// The deck's bleed, as it comes out round `size`.
    pub bleed: Length,
    /// The real card's trim, in the same coordinates.
    pub cut: Rect,
}

impl Seat {
    pub fn plain(size: Size, bleed: Length) -> Self {
        let cut = Rect::at_origin(size);
        Self { size, bleed, cut }
    }

    /// Makes `placing`, which is for the design at its own size, serve a card of the size `cut`.
    pub fn on(self, cut: Size, root: &Node, placing: &mut Placing) -> Self {
        if cut == self.size {
            return self;
        }
        let scale = self.size.scale_to_fit(cut);
        let fitted = self.size * scale;
        let viewport = &mut placing.viewport;
        // What lies off another page may be parked there, and not meant to show.
        let (seat, kept) = if root.get("overflow") == Some("visible") {
            placing.bleed = self.bleed;
            (Self::plain(cut, self.bleed), self.bleed)
        } else {
            placing.bleed = placing.bleed * scale;
            let seat = Self {
                size: fitted,
                bleed: self.bleed * scale,
                cut: Rect::centred(cut, Rect::at_origin(fitted).centre()),
            };
            (seat, -viewport.area.left * scale)
        };
        let trim = Rect::at_origin(seat.size);
        let Point { x, y } = Rect::centred(fitted, trim.centre()).corner();
        viewport.transform = (viewport.transform.post_scale(scale as f32, scale as f32))
            .post_translate(x.to_f32(), y.to_f32());
        viewport.pixel *= scale as f32;
        viewport.area = trim.grown(kept);
        seat
    }

    /// How far art must go past `size`, for the real card to have this bleed.
    pub fn reach(self, bleed: Length) -> Length {
        bleed - self.cut.left.min(self.cut.top)
    }

    /// A face of `size` as one of the real card.
    pub fn take(self, face: Face) -> Face {
        let size = self.cut.size();
        if size == face.size {
            return face;
        }
        let shift = Transform::from_translate(-self.cut.left.to_f32(), -self.cut.top.to_f32());
        let sides = [size.width, size.height].map(Length::to_f32);
        Face {
            size,
            layers: face.layers.into_iter().map(|it| it.moved(shift)).collect(),
            fingerprint: face.fingerprint.and_numbers(&sides),
        }
    }
}
