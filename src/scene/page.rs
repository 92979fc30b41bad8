//! What every output paints.

use std::sync::Arc;

use usvg::Transform;
use usvg::tiny_skia_path::Path;

use super::face::{Face, Layer, PlacedFace};
use super::path::Segment;
use crate::base::cache::Key;
use crate::base::outline::Outline;
use crate::base::turn::Turn;
use crate::base::units::{Length, Rect, Size};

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
            mask: None,
        };
        Self::new(area.size(), vec![Layer::Face(placed)])
    }

    /// A page of one face, turned.
    pub fn turned(self, turn: Turn) -> Self {
        let size = turn.size(self.size);
        let turned = |layer: Layer| layer.moved(turn.onto(Rect::at_origin(size)));
        Self::new(size, self.layers.into_iter().map(turned).collect())
    }

    /// A page of one face that is cut `bleed` outside this outline, with no paper around it.
    pub fn cut_out(mut self, outline: Outline, bleed: Length) -> Self {
        let centre = Rect::at_origin(self.size).centre();
        if let [Layer::Face(placed)] = &mut self.layers[..] {
            placed.mask = Segment::path(&Segment::around(&outline.around(centre, bleed)));
        }
        self
    }

    /// The edge of a page that is cut out, and the page before it was.
    pub fn uncut(&self) -> Option<(Path, Self)> {
        let [Layer::Face(placed)] = &self.layers[..] else {
            return None;
        };
        let mut whole = placed.clone();
        // A sheet may hold one token too, but that lies on paper.
        let is_all = placed.clip.contains(Rect::at_origin(self.size));
        let edge = whole.mask.take().filter(|_| is_all)?;
        Some((edge, Self::new(self.size, vec![Layer::Face(whole)])))
    }

    /// Equal for pages that come out the same on the paper.
    pub fn fingerprint(&self) -> Key {
        Layer::key_of(&self.layers).and_numbers(&Rect::at_origin(self.size).to_f32())
    }
}
