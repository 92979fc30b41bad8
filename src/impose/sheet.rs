//! What a page holds: where faces go, and the marks and words around them.

use std::sync::Arc;

use usvg::Transform;

use super::labels::{Caption, Label, caption};
use crate::base::presets::Side;
use crate::base::units::{Rect, Size};
use crate::options::Offset;
use crate::scene::{Face, Layer, Mark, Page, PlacedFace, Turn};
use crate::typeset::Typesetter;

/// One page of the PDF, which is one side of a piece of paper.
#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub size: Size,
    pub side: Side,
    /// Which piece of paper this is, from 1.
    pub number: usize,
    /// How many pieces of paper there are.
    pub total: usize,
    pub placements: Vec<Placement>,
    /// Drawn over the cards. Pages with the same marks share one `Arc`.
    pub marks: Arc<[Mark]>,
    pub label: Option<Label>,
    pub captions: Arc<[Caption]>,
    /// Moves the whole page. Zero on fronts.
    pub offset: Offset,
    pub trim_box: Option<Rect>,
    pub bleed_box: Option<Rect>,
}

/// One face of one card on a page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    /// An index into the items that were imposed.
    pub item: usize,
    pub side: Side,
    pub trim: Rect,
    /// The trim, and the bleed that shows.
    pub clip: Rect,
    pub turn: Turn,
}

impl Sheet {
    /// One side of a lone piece of paper, with no cards on it.
    pub(super) fn new(size: Size, side: Side, marks: Vec<Mark>, captions: Vec<Caption>) -> Self {
        Self {
            size,
            side,
            number: 1,
            total: 1,
            placements: Vec::new(),
            marks: marks.into(),
            label: None,
            captions: captions.into(),
            offset: Offset::default(),
            trim_box: None,
            bleed_box: None,
        }
    }

    /// The sheet with its marks and captions, and with the faces that `face_of` can give.
    pub fn page(
        &self,
        typesetter: &Typesetter,
        mut face_of: impl FnMut(&Placement) -> Option<Arc<Face>>,
    ) -> Page {
        let place = |at: &Placement| Some(PlacedFace::new(face_of(at)?, at.trim, at.clip, at.turn));
        let faces = self.placements.iter().filter_map(place).map(Layer::Face);
        let marks = (!self.marks.is_empty()).then(|| Layer::marks(self.marks.clone()));
        let captions = self.captions.iter().map(|it| caption(typesetter, it));
        let (Offset { x, y, degrees }, centre) = (self.offset, Rect::at_origin(self.size).centre());
        Page {
            size: self.size,
            layers: faces.chain(marks).chain(captions).collect(),
            offset: Transform::from_rotate_at(degrees as f32, centre.x.to_f32(), centre.y.to_f32())
                .post_translate(x.to_f32(), y.to_f32()),
            trim_box: self.trim_box,
            bleed_box: self.bleed_box,
        }
    }
}
