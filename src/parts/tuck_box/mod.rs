//! A tuck box that holds one set of the deck's cards.

mod artwork;
mod fit;
mod instructions;
mod net;
mod outline;
mod panels;
mod phrases;
mod plain;
#[cfg(test)]
mod tests;

use super::Made;
use crate::base::diagnostic::Diagnostic;
use crate::base::units::{Rect, Size};
use crate::deck::Deck;
use crate::options::Options;
use crate::scene::{Layer, Page, PlacedFace};
use crate::template::Faces;
use net::Room;
use panels::{PANELS, deck_file, draw, template};
use phrases::Phrases;

/// The sheets of the box, each to be printed on one side.
pub(crate) fn pages(faces: &Faces, options: &Options) -> Made {
    let (deck, room) = (&faces.deck, room(&faces.deck));
    let sheets = match fit::sheets(room, options) {
        Ok(sheets) => sheets,
        Err(fault) => return fault.at(deck_file(deck)).into(),
    };
    let mut made = Made::default();
    let art = PANELS.map(|panel| {
        let drawn = draw(faces, panel, room, options.bleed);
        made.diagnostics.extend(drawn.diagnostics);
        drawn.face
    });
    let phrases = Phrases::of(&deck.lang);
    for (index, sheet) in sheets.iter().enumerate() {
        let artwork = PlacedFace {
            face: artwork::face(faces, &sheet.net, &art, options.bleed).into(),
            transform: sheet.transform,
            clip: Rect::at_origin(options.paper).grown(-options.margin),
            mask: None,
        };
        let lines = Vec::from(instructions::lines(&sheet.net).map(|it| it.moved(sheet.transform)));
        let title = phrases.title(deck.boxed_copies(), room, index + 1, sheets.len());
        let steps = [&[title][..], &phrases.steps(sheets.len())].concat();
        let mut layers =
            instructions::layers(&faces.typesetter, phrases, lines, &steps, sheet.legend);
        layers.insert(0, Layer::Face(artwork));
        made.pages.push(Page::new(options.paper, layers));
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
    let largest = deck.boxed().fold(Size::default(), |most, card| {
        let size = card.size.lying_as(deck.size);
        Size::new(most.width.max(size.width), most.height.max(size.height))
    });
    Room::for_cards(largest, deck.boxed_copies(), deck.tuck_box.stock)
}
