//! Paints a net on its sheet: the ground, the panels, the places for glue, and then the lines.

use std::sync::Arc;

use super::fit::Fitted;
use super::legend::{self, Legend};
use super::net::{Facet, Role};
use super::outline::{self, Edge};
use super::words::Words;
use super::{PANELS, ground, turn};
use crate::base::units::{Length, Rect};
use crate::options::Options;
use crate::parts::colour::{self, WHITE};
use crate::parts::{overlay, shapes};
use crate::scene::{Face, Layer, Mark, Page, PlacedFace, Segment, Turn, path_data};
use crate::template::Faces;
use crate::typeset::{Align, Frame, Lettering, Top};

/// Colour runs this far round the fold of a glued flap, so that the seam shows no white.
const WRAP: Length = Length::mm(1.5);

pub(super) struct Sheet<'a> {
    pub faces: &'a Faces,
    pub options: &'a Options,
    pub fitted: &'a Fitted,
}

impl Sheet<'_> {
    pub fn page(&self, art: &[Option<Arc<Face>>; 6], legend: Legend) -> Page {
        let (fitted, paper) = (self.fitted, self.options.paper);
        let facets = &fitted.net.facets;
        let printable = Rect::at_origin(paper).grown(-self.options.margin);
        let mut page = Page::blank(paper);
        let ground = shapes(&self.ground(), paper);
        page.layers.push(overlay(ground, paper, printable));
        for (panel, face) in PANELS.into_iter().zip(art) {
            let facet = facets.iter().find(|it| it.role == Role::Panel(panel));
            if let Some((facet, face)) = facet.zip(face.clone()) {
                let (trim, clip) = (fitted.rect(facet.bounds()), fitted.rect(self.clip(facet)));
                let turn = fitted.turn(turn(panel));
                page.layers
                    .push(Layer::Face(PlacedFace::new(face, trim, clip, turn)));
            }
        }
        let glued = facets.iter().filter(|facet| facet.is_glued());
        page.layers.extend(glued.map(|flap| self.glue(flap)));

        let outline = self.path(&fitted.net.outline());
        let folds = fitted.net.folds().into_iter();
        let folds = folds.map(|fold| [fold.from, fold.to].map(|end| fitted.point(end)));
        let cuts = [legend::CUT_HALO, legend::CUT].map(|pen| Mark {
            path: outline.clone(),
            pen,
        });
        let marks = [Mark::lines(legend::FOLD, folds)].into_iter().chain(cuts);
        page.layers
            .push(Layer::marks(Vec::from_iter(marks.chain(legend.marks))));
        page.layers.extend(legend.words);
        page
    }

    fn path(&self, edges: &[Edge]) -> Vec<Segment> {
        outline::path((edges.iter()).map(|edge| edge.mapped(|point| self.fitted.point(point))))
    }

    /// A path as SVG writes it.
    fn data(&self, edges: &[Edge]) -> String {
        path_data(&self.path(edges))
    }

    /// The colour of the box, with its bleed. Flaps that are hidden take no ink with `--low-ink`.
    fn ground(&self) -> String {
        let deck = &self.faces.deck;
        if ground(deck) == WHITE {
            return String::new();
        }
        let is_coloured = |facet: &&Facet| match facet.role {
            Role::Panel(_) => true,
            _ => !facet.is_glued() && !deck.low_ink,
        };
        let facets = self.fitted.net.facets.iter().filter(is_coloured);
        let data: String = facets.map(|facet| self.data(&facet.edges)).collect();
        let (colour, width) = (colour::hex(ground(deck)), 2.0 * self.options.bleed.to_pt());
        format!(
            r#"<path d="{data}" fill="{colour}" stroke="{colour}" stroke-width="{width}" stroke-miterlimit="1.8"/>"#
        )
    }

    /// A panel, and its bleed on each side where there is no other panel.
    fn clip(&self, facet: &Facet) -> Rect {
        let area = facet.bounds();
        let mut clip = area.grown(self.options.bleed);
        let panels = (self.fitted.net.facets.iter()).filter(|it| matches!(it.role, Role::Panel(_)));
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
    fn glue(&self, flap: &Facet) -> Layer {
        let (mut area, paper) = (flap.bounds(), self.options.paper);
        let wrap = WRAP.min(self.options.bleed);
        let turn = if flap.role == Role::GlueTab {
            area.left += wrap;
            Turn::Left
        } else {
            area.top += wrap;
            Turn::Upright
        };
        let size = match turn {
            Turn::Upright => area.size(),
            _ => area.size().turned(),
        };
        let frame = Frame {
            width: Some(size.width.to_f32()),
            top: Top::Box {
                top: 0.0,
                height: size.height.to_f32(),
                sink: 0.5,
            },
            align: Align::Centre,
            ..Frame::default()
        };
        let word = Words::of(&self.faces.deck.lang).glue;
        let word = Lettering::plain(&self.faces.typesetter, legend::TEXT).fit(word, &frame);
        let area = self.fitted.rect(area);
        let face = Arc::new(Face::new(size, Vec::new()));
        let placing = PlacedFace::new(face, area, area, self.fitted.turn(turn)).transform;
        let (data, grey) = (self.data(&flap.edges), colour::hex([legend::GLUE_GREY; 3]));
        let patch = shapes(&format!(r#"<path d="{data}" fill="{grey}"/>"#), paper);
        let word = word.layer(placing);
        overlay(patch.into_iter().chain([word]), paper, area)
    }
}
