//! What each wall of the box shows: its template, or else a plain design.

use super::net::{Panel, Room};
use super::plain;
use crate::base::diagnostic::{Code, Diagnostic, Place};
use crate::base::units::{Length, Rect, Size};
use crate::deck::Deck;
use crate::files::FilePath;
use crate::parts::colour::{self, Rgb, SLATE, WHITE};
use crate::scene::{Face, Layer, Turn, mapped};
use crate::template::{Drawn, Faces};

pub(super) const PANELS: [Panel; 6] = [
    Panel::Left,
    Panel::Right,
    Panel::Back,
    Panel::Front,
    Panel::Top,
    Panel::Bottom,
];

pub(super) fn deck_file(deck: &Deck) -> Place {
    Place::file(deck.files.name(&deck.file))
}

pub(super) fn template(deck: &Deck, panel: Panel) -> Option<&FilePath> {
    let named = &deck.tuck_box;
    match panel {
        Panel::Front => named.front.as_ref(),
        Panel::Back => named.back.as_ref(),
        Panel::Left | Panel::Right => named.side.as_ref(),
        Panel::Top | Panel::Bottom => named.top.as_ref(),
    }
}

/// How a panel's art lies on the net. Both sides read upright when the box lies face up.
pub(super) fn turn(panel: Panel) -> Turn {
    match panel {
        Panel::Left => Turn::Right,
        Panel::Right => Turn::Left,
        _ => Turn::Upright,
    }
}

/// The colour under the panels. Templates keep theirs on low ink, as their text may be white.
pub(super) fn ground(deck: &Deck) -> Rgb {
    let has_art = PANELS.iter().any(|panel| template(deck, *panel).is_some());
    match deck.tuck_box.colour {
        colour if has_art => colour.unwrap_or(WHITE),
        _ if deck.low_ink => WHITE,
        colour => colour.unwrap_or(SLATE),
    }
}

pub(super) fn draw(faces: &Faces, panel: Panel, room: Room, bleed: Length) -> Drawn {
    let deck = &faces.deck;
    let (name, size) = match panel {
        Panel::Front => ("front", Size::new(room.width, room.height)),
        Panel::Back => ("back", Size::new(room.width, room.height)),
        Panel::Left | Panel::Right => ("side", Size::new(room.height, room.depth)),
        Panel::Top => ("top", Size::new(room.width, room.depth)),
        Panel::Bottom => ("bottom", Size::new(room.width, room.depth)),
    };
    if let Some(path) = template(deck, panel) {
        let mut drawn = faces.panel(path, name, size, bleed, &deck_file(deck));
        if panel == Panel::Back {
            let advice = (drawn.face.as_ref()).and_then(|face| notched(face, room.notch()));
            let file = Place::file(deck.files.name(path));
            drawn.diagnostics.extend(advice.map(|it| it.at(file)));
        }
        return drawn;
    }
    let own_colour = deck.tuck_box.colour.filter(|it| *it != WHITE);
    let ink = match ground(deck) {
        WHITE => colour::legible(own_colour.unwrap_or(SLATE)),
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

/// Advice if the thumb notch would take away some of a panel's text.
fn notched(face: &Face, notch: Rect) -> Option<Diagnostic> {
    let is_cut = |layer: &Layer| {
        let Layer::Text(text) = layer else {
            return false;
        };
        let mut inks = (text.runs.iter()).filter_map(|(run, _)| mapped(run.ink, text.transform));
        inks.any(|ink| ink.left < notch.right && ink.right > notch.left && ink.top < notch.bottom)
    };
    face.layers.iter().any(is_cut).then(|| {
        let (cause, size) = ("the thumb notch cuts into this panel's text", notch.size());
        let hint = format!("keep text out of the {size} at the middle of the top edge");
        Diagnostic::warning(Code::BoxNotch, cause).hint(hint)
    })
}
