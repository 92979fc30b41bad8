//! Colours a net: the ground, the panels, and then the places for glue.

use std::sync::Arc;

use super::instructions::{GLUE, TEXT};
use super::net::{Facet, FacetRole, Net};
use super::outline::mark;
use super::panels::{self, PANELS};
use super::phrases::Phrases;
use crate::base::units::{Length, Point, Rect};
use crate::deck::Deck;
use crate::parts::colour::WHITE;
use crate::parts::column;
use crate::scene::{Face, Layer, Pen, PlacedFace, Shade, Stroke, Turn};
use crate::template::Faces;
use crate::typeset::{Align, Frame, Lettering, Top};

/// Colour runs this far round the fold of a glued flap, so that the seam shows no white.
const WRAP: Length = Length::mm(1.5);

/// It is all one face, since a press makes each face opaque, and the ground shows through a panel.
pub(super) fn face(faces: &Faces, net: &Net, art: &[Option<Arc<Face>>; 6], bleed: Length) -> Face {
    let mut layers = Vec::from_iter(ground(&faces.deck, net, bleed));
    for (panel, face) in PANELS.into_iter().zip(art) {
        let facet = (net.facets.iter()).find(|it| it.role == FacetRole::Panel(panel));
        if let Some((facet, face)) = facet.zip(face.clone()) {
            let (clip, turn) = (clip(net, facet, bleed), panels::turn(panel));
            let placed = PlacedFace::new(face, facet.bounds(), clip, turn);
            layers.push(Layer::Face(placed));
        }
    }
    let glued = net.facets.iter().filter(|facet| facet.is_glued());
    layers.extend(glued.map(|flap| glue(faces, flap, WRAP.min(bleed))));
    Face::new(net.size(), layers)
}

/// The colour of the box, with its bleed. On low ink, flaps that are hidden take none.
fn ground(deck: &Deck, net: &Net, bleed: Length) -> Option<Layer> {
    let shade = Shade::rgb(Some(panels::ground(deck)).filter(|it| *it != WHITE)?);
    let is_coloured = |facet: &&Facet| match facet.role {
        FacetRole::Panel(_) => true,
        _ => !facet.is_glued() && !deck.low_ink,
    };
    let shapes = (net.facets.iter().filter(is_coloured)).map(|facet| &facet.edges[..]);
    let spread = (bleed > Length::ZERO).then_some(Pen::Stroke(Stroke {
        miter_limit: 1.8,
        ..Stroke::new(bleed * 2.0, shade)
    }));
    let pens = [Pen::Fill(shade)].into_iter().chain(spread);
    let marks = Layer::marks(Vec::from_iter(pens.map(|pen| mark(pen, shapes.clone()))));
    let reach = Rect::at_origin(net.size()).grown(bleed * 2.0 + Length::mm(1.0));
    Some(Layer::clipped(vec![marks], net.size(), reach))
}

/// A panel, and its bleed on each side where there is no other panel.
fn clip(net: &Net, facet: &Facet, bleed: Length) -> Rect {
    let area = facet.bounds();
    let mut clip = area.grown(bleed);
    let panels = (net.facets.iter()).filter(|it| matches!(it.role, FacetRole::Panel(_)));
    let is_joined = |other: &&Facet| {
        (other.edges.iter()).any(|edge| facet.edges.iter().any(|own| own.meets(edge)))
    };
    for other in panels.filter(is_joined).map(Facet::bounds) {
        match other {
            _ if other.right.is_close(area.left) => clip.left = area.left,
            _ if other.left.is_close(area.right) => clip.right = area.right,
            _ if other.bottom.is_close(area.top) => clip.top = area.top,
            _ => clip.bottom = area.bottom,
        }
    }
    clip
}

/// A pale patch with a word on it. Glue holds badly on heavy ink.
fn glue(faces: &Faces, flap: &Facet, wrap: Length) -> Layer {
    let mut area = flap.bounds();
    let (size, placing) = if flap.role == FacetRole::GlueTab {
        area.left += wrap;
        let foot = Point::new(area.left, area.bottom);
        (area.size().turned(), Turn::Left.at(foot))
    } else {
        area.top += wrap;
        (area.size(), Turn::Upright.at(area.corner()))
    };
    let frame = Frame {
        top: Top::Box {
            top: 0.0,
            height: size.height.to_f32(),
            sink: 0.5,
        },
        ..column(size.width.to_f32(), Align::Centre)
    };
    let word = Phrases::of(&faces.deck.lang).glue;
    let word = Lettering::plain(&faces.typesetter, TEXT).fit(word, &frame);
    let patch = Layer::marks([mark(GLUE, [&flap.edges[..]])]);
    let patch = patch.moved(placing.invert().unwrap_or_default());
    Layer::Face(PlacedFace {
        mask: None,
        face: Arc::new(Face::new(size, vec![patch, word.at(0.0, 0.0)])),
        transform: placing,
        clip: area,
    })
}
