//! A tuck box that holds one set of the deck's cards.

mod fit;
mod legend;
mod net;
mod plain;
#[cfg(test)]
mod tests;
mod words;

use std::sync::Arc;

use super::colour::{self, Rgb, SLATE, WHITE};
use super::{Made, overlay, shapes};
use crate::deck::Deck;
use crate::diagnostic::{Diagnostic, Place};
use crate::files::FilePath;
use crate::impose::{Mark, Options, Segment, Turn};
use crate::page::{Page, Placed};
use crate::template::{Drawn, Face, Faces};
use crate::typeset::{Align, Frame, Top};
use crate::units::{Length, Point, Rect, Size};
use fit::Fitted;
use legend::Legend;
use net::{Edge, Facet, Panel, Role, Room};
use words::Words;

const PANELS: [Panel; 6] = [
    Panel::Left,
    Panel::Right,
    Panel::Back,
    Panel::Front,
    Panel::Top,
    Panel::Bottom,
];
/// Colour runs this far round the fold of a glued flap, so that the seam shows no white.
const WRAP: Length = Length::mm(1.5);

/// The sheets of the box, each to be printed on one side.
pub(crate) fn pages(faces: &Faces, options: &Options) -> Made {
    let room = room(faces.deck);
    let sheets = match fit::sheets(room, options) {
        Ok(sheets) => sheets,
        Err(fault) => return fault.at(deck_file(faces.deck)).into(),
    };
    let mut made = Made::default();
    let art = PANELS.map(|panel| {
        let drawn = draw(faces, panel, room, options.bleed);
        made.diagnostics.extend(drawn.diagnostics);
        drawn.face
    });
    let words = Words::of(&faces.deck.lang);
    for (index, fitted) in sheets.iter().enumerate() {
        let title = words.title(faces.deck.copies(), room, index + 1, sheets.len());
        let lines = [&[title][..], &words.steps(sheets.len())].concat();
        let legend = Legend::new(&faces.typesetter, words, &lines, fitted.legend);
        let sheet = Sheet {
            faces,
            options,
            fitted,
        };
        made.pages.push(sheet.page(&art, legend));
    }
    made
}

/// What is wrong with the templates that the deck names, whatever the paper.
pub(crate) fn check(faces: &Faces) -> Vec<Diagnostic> {
    let (deck, room) = (faces.deck, room(faces.deck));
    (PANELS.into_iter())
        .filter(|panel| template(deck, *panel).is_some())
        .flat_map(|panel| draw(faces, panel, room, deck.bleed).diagnostics)
        .collect()
}

/// Takes the largest card. Cards that lie the other way round from the deck's own size are turned.
fn room(deck: &Deck) -> Room {
    let is_wide = |size: Size| size.width > size.height;
    let largest = deck.cards.iter().fold(Size::default(), |most, card| {
        let size = if is_wide(card.size) == is_wide(deck.size) {
            card.size
        } else {
            card.size.turned()
        };
        Size::new(most.width.max(size.width), most.height.max(size.height))
    });
    Room::for_cards(largest, deck.copies(), deck.tuck_box.stock)
}

fn deck_file(deck: &Deck) -> Place {
    Place::file(deck.files.name(&deck.file))
}

fn template(deck: &Deck, panel: Panel) -> Option<&FilePath> {
    let named = &deck.tuck_box;
    match panel {
        Panel::Front => named.front.as_ref(),
        Panel::Back => named.back.as_ref(),
        Panel::Left | Panel::Right => named.side.as_ref(),
        Panel::Top | Panel::Bottom => named.top.as_ref(),
    }
}

/// How a panel's art lies on the net. Both sides read upright when the box lies face up.
fn turn(panel: Panel) -> Turn {
    match panel {
        Panel::Left => Turn::Right,
        Panel::Right => Turn::Left,
        _ => Turn::Upright,
    }
}

/// The colour under the panels. Templates keep theirs with `--low-ink`, as their text may be white.
fn ground(deck: &Deck) -> Rgb {
    let has_art = PANELS.iter().any(|panel| template(deck, *panel).is_some());
    match deck.tuck_box.colour {
        colour if has_art => colour.unwrap_or(WHITE),
        _ if deck.low_ink => WHITE,
        colour => colour.unwrap_or(SLATE),
    }
}

fn draw(faces: &Faces, panel: Panel, room: Room, bleed: Length) -> Drawn {
    let deck = faces.deck;
    let (name, size) = match panel {
        Panel::Front => ("front", Size::new(room.width, room.height)),
        Panel::Back => ("back", Size::new(room.width, room.height)),
        Panel::Left | Panel::Right => ("side", Size::new(room.height, room.depth)),
        Panel::Top => ("top", Size::new(room.width, room.depth)),
        Panel::Bottom => ("bottom", Size::new(room.width, room.depth)),
    };
    if let Some(path) = template(deck, panel) {
        return faces.panel(path, name, size, bleed, &deck_file(deck));
    }
    let ink = match ground(deck) {
        WHITE => colour::legible(
            deck.tuck_box
                .colour
                .filter(|it| *it != WHITE)
                .unwrap_or(SLATE),
        ),
        ground if colour::is_dark(ground) => WHITE,
        ground => colour::mix(ground, colour::BLACK, 0.88),
    };
    let mut drawn = match panel {
        Panel::Front | Panel::Back => plain::broad(faces, size, ink),
        _ => plain::narrow(faces, size, ink),
    };
    for remark in &mut drawn.diagnostics {
        *remark = remark.clone().at(deck_file(deck));
    }
    drawn
}

struct Sheet<'a> {
    faces: &'a Faces<'a>,
    options: &'a Options,
    fitted: &'a Fitted,
}

impl Sheet<'_> {
    fn page(&self, art: &[Option<Arc<Face>>; 6], legend: Legend) -> Page {
        let (fitted, paper) = (self.fitted, self.options.paper);
        let facets = &fitted.net.facets;
        let printable = Rect::at_origin(paper).grown(-self.options.margin);
        let mut page = Page::blank(paper);
        let ground = shapes(&self.ground(), paper);
        page.placed.push(overlay(ground, paper, printable));
        for (panel, face) in PANELS.into_iter().zip(art) {
            let facet = facets.iter().find(|it| it.role == Role::Panel(panel));
            if let Some((facet, face)) = facet.zip(face.clone()) {
                let (trim, clip) = (fitted.rect(facet.bounds()), fitted.rect(self.clip(facet)));
                let turn = fitted.turn(turn(panel));
                page.placed.push(Placed::new(face, trim, clip, turn));
            }
        }
        let glued = facets.iter().filter(|facet| facet.is_glued());
        page.placed.extend(glued.map(|flap| self.glue(flap)));

        let outline = self.path(&fitted.net.outline());
        let folds = fitted.net.folds().into_iter();
        let folds = folds.map(|fold| [fold.from, fold.to].map(|end| fitted.point(end)));
        let cuts = [legend::CUT_HALO, legend::CUT].map(|pen| Mark {
            path: outline.clone(),
            pen,
        });
        let marks = [Mark::lines(legend::FOLD, folds)].into_iter().chain(cuts);
        page.marks = marks.chain(legend.marks).collect();
        page.words = legend.words;
        page
    }

    fn path(&self, edges: &[Edge]) -> Vec<Segment> {
        net::path((edges.iter()).map(|edge| edge.mapped(|point| self.fitted.point(point))))
    }

    /// A path as SVG writes it.
    fn data(&self, edges: &[Edge]) -> String {
        let pair = |point: &Point| format!("{:.3} {:.3}", point.x.to_pt(), point.y.to_pt());
        let command = |segment: &Segment| match segment {
            Segment::Move(to) => format!("M{}", pair(to)),
            Segment::Line(to) => format!("L{}", pair(to)),
            Segment::Curve(a, b, to) => format!("C{} {} {}", pair(a), pair(b), pair(to)),
            Segment::Close => "Z".into(),
        };
        self.path(edges).iter().map(command).collect()
    }

    /// The colour of the box, with its bleed. Flaps that are hidden take no ink with `--low-ink`.
    fn ground(&self) -> String {
        let deck = self.faces.deck;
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
            r#"<path d="{data}" fill="{colour}" stroke="{colour}" stroke-width="{width}" stroke-linejoin="round"/>"#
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
    fn glue(&self, flap: &Facet) -> Placed {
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
        let word = legend::small(&self.faces.typesetter).set(word, &frame);
        let area = self.fitted.rect(area);
        let face = Arc::new(Face::new(size, Vec::new()));
        let placing = Placed::new(face, area, area, self.fitted.turn(turn)).transform;
        let (data, grey) = (self.data(&flap.edges), colour::hex([legend::GLUE_GREY; 3]));
        let patch = shapes(&format!(r#"<path d="{data}" fill="{grey}"/>"#), paper);
        let word = super::lettering::moved(word.layer, placing);
        overlay(patch.into_iter().chain([word]), paper, area)
    }
}
