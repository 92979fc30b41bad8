//! What every output paints.

use std::sync::Arc;

use usvg::Transform;

use super::face::{Face, Layer, PlacedFace};
use crate::base::cache::Key;
use crate::base::turn::Turn;
use crate::base::units::{Rect, Size};

#[derive(Clone)]
pub(crate) struct Page {
    pub size: Size,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// Moves everything, to undo a printer's drift. Pixels and SVG show the page as it then lands on
    /// the paper, so they leave it out.
    pub offset: Transform,
    pub trim_box: Option<Rect>,
    pub bleed_box: Option<Rect>,
}

impl Page {
    pub fn new(size: Size, layers: Vec<Layer>) -> Self {
        Self {
            size,
            layers,
            offset: Transform::identity(),
            trim_box: None,
            bleed_box: None,
        }
    }

    pub fn blank(size: Size) -> Self {
        Self::new(size, Vec::new())
    }

    /// A page that is this `area` of a face, which may take in bleed.
    pub fn of_face(face: Arc<Face>, area: Rect) -> Self {
        let placed = PlacedFace {
            face,
            transform: Transform::from_translate(-area.left.to_f32(), -area.top.to_f32()),
            clip: Rect::at_origin(area.size()),
        };
        Self::new(area.size(), vec![Layer::Face(placed)])
    }

    /// A page of one face, turned.
    pub fn turned(self, turn: Turn) -> Self {
        let size = turn.size(self.size);
        let turned = |layer: Layer| layer.moved(turn.onto(Rect::at_origin(size)));
        Self::new(size, self.layers.into_iter().map(turned).collect())
    }

    /// Equal for pages that come out the same on the paper.
    pub fn fingerprint(&self) -> Key {
        Layer::key_of(&self.layers).and_numbers(&Rect::at_origin(self.size).to_f32())
    }
}
