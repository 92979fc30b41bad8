//! A tuck box that holds one set of the deck's cards.

mod fit;
mod legend;
mod net;
mod outline;
mod plain;
mod sheet;
#[cfg(test)]
mod tests;
mod words;

use super::Made;
use super::colour::{self, Rgb, SLATE, WHITE};
use crate::base::diagnostic::{Code, Diagnostic, Place};
use crate::base::units::{Length, Rect, Size};
use crate::deck::Deck;
use crate::files::FilePath;
use crate::options::Options;
use crate::scene::Turn;
use crate::scene::{Face, Layer};
use crate::template::{Drawn, Faces};
use legend::Legend;
use net::{Panel, Room};
use sheet::Sheet;
use words::Words;

const PANELS: [Panel; 6] = [
    Panel::Left,
    Panel::Right,
    Panel::Back,
    Panel::Front,
    Panel::Top,
    Panel::Bottom,
];

/// The sheets of the box, each to be printed on one side.
pub(crate) fn pages(faces: &Faces, options: &Options) -> Made {
    let room = room(&faces.deck);
    let sheets = match fit::sheets(room, options) {
        Ok(sheets) => sheets,
        Err(fault) => return fault.at(deck_file(&faces.deck)).into(),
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
    let (deck, room) = (&faces.deck, room(&faces.deck));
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

/// Advice if the thumb notch would take away some of a panel's text.
fn notched(face: &Face, notch: Rect) -> Option<Diagnostic> {
    let [left, right, bottom] = [notch.left, notch.right, notch.bottom].map(Length::to_f32);
    let is_cut = |layer: &Layer| {
        let Layer::Text(text) = layer else {
            return false;
        };
        let inks = text.runs.iter().filter_map(|(run, _)| {
            let [left, top, right, bottom] = run.ink;
            usvg::Rect::from_ltrb(left, top, right, bottom)?.transform(text.transform)
        });
        (inks.into_iter()).any(|ink| ink.left() < right && ink.right() > left && ink.top() < bottom)
    };
    face.layers.iter().any(is_cut).then(|| {
        let size = notch.size();
        Diagnostic::warning(
            Code::BoxNotch,
            "the thumb notch cuts into this panel's text",
        )
        .hint(format!(
            "keep text out of the {size} at the middle of the top edge"
        ))
    })
}
