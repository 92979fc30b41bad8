//! Puts faces on pages.
//!
//! Takes sheets, and the faces that go on them. Gives [`Page`]s, which every output paints alike.

mod words;

use std::sync::Arc;

use usvg::Transform;

pub(crate) use words::{caption, label, set_number};

use crate::base::units::{Length, Point, Rect, Size};
use crate::impose::{Mark, Offset, Placement, Sheet, Turn};
use crate::scene::{Face, Layer};
use crate::typeset::Typesetter;

const ROUNDING: Length = Length::pt(0.001);

/// Coordinates are in points, from the top left corner. Paint `placed`, then `marks`, then `words`.
#[derive(Clone)]
pub(crate) struct Page {
    pub size: Size,
    /// Applies to everything on the page.
    pub offset: Transform,
    pub placed: Vec<Placed>,
    /// Pages with the same marks share one `Arc`.
    pub marks: Arc<[Mark]>,
    pub words: Vec<Layer>,
    pub trim_box: Option<Rect>,
    pub bleed_box: Option<Rect>,
}

#[derive(Clone)]
pub(crate) struct Placed {
    pub face: Arc<Face>,
    /// From the face to the page.
    pub transform: Transform,
    /// The part of the page where the face shows.
    pub clip: Rect,
}

impl Placed {
    /// A face turned, then scaled to fill `trim`.
    pub fn new(face: Arc<Face>, trim: Rect, clip: Rect, turn: Turn) -> Self {
        let is_on_side = matches!(turn, Turn::Left | Turn::Right);
        let scale = (if is_on_side {
            trim.height()
        } else {
            trim.width()
        } / face.size.width) as f32;
        let corner = match turn {
            Turn::Upright => trim.corner(),
            Turn::Right => Point::new(trim.right, trim.top),
            Turn::Half => Point::new(trim.right, trim.bottom),
            Turn::Left => Point::new(trim.left, trim.bottom),
        };
        Self {
            face,
            transform: turned_at(corner, turn).pre_scale(scale, scale),
            clip,
        }
    }

    /// Whether the face could paint outside its clip. One with just enough bleed cannot.
    pub fn may_spill(&self) -> bool {
        let [left, top, right, bottom] = self.clip.grown(ROUNDING).to_f32();
        !self.face.layers.iter().all(|layer| {
            layer.reach(self.transform).is_some_and(|reach| {
                reach.left() >= left
                    && reach.top() >= top
                    && reach.right() <= right
                    && reach.bottom() <= bottom
            })
        })
    }
}

impl Page {
    pub fn blank(size: Size) -> Self {
        let (placed, marks, words) = (Vec::new(), Arc::default(), Vec::new());
        Self {
            size,
            offset: Transform::identity(),
            placed,
            marks,
            words,
            trim_box: None,
            bleed_box: None,
        }
    }

    /// A sheet with its marks and captions, and with the faces that `face_of` can give.
    pub fn of_sheet(
        sheet: &Sheet,
        typesetter: &Typesetter,
        mut face_of: impl FnMut(&Placement) -> Option<Arc<Face>>,
    ) -> Self {
        let place = |at: &Placement| Some(Placed::new(face_of(at)?, at.trim, at.clip, at.turn));
        Self {
            size: sheet.size,
            offset: moved(sheet.offset, sheet.size),
            placed: sheet.placements.iter().filter_map(place).collect(),
            marks: sheet.marks.clone(),
            words: sheet
                .captions
                .iter()
                .map(|words| caption(typesetter, words))
                .collect(),
            trim_box: sheet.trim_box,
            bleed_box: sheet.bleed_box,
        }
    }
}

/// Moves the origin to `point` and turns about it, with no rounding error in the turn.
fn turned_at(point: Point, turn: Turn) -> Transform {
    let (cos, sin) = match turn {
        Turn::Upright => (1.0, 0.0),
        Turn::Right => (0.0, 1.0),
        Turn::Half => (-1.0, 0.0),
        Turn::Left => (0.0, -1.0),
    };
    Transform::from_row(cos, sin, 0.0 - sin, cos, point.x.to_f32(), point.y.to_f32())
}

fn moved(offset: Offset, page: Size) -> Transform {
    let centre = Rect::at_origin(page).centre();
    Transform::from_rotate_at(offset.degrees as f32, centre.x.to_f32(), centre.y.to_f32())
        .post_translate(offset.x.to_f32(), offset.y.to_f32())
}
