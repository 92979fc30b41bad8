//! Draws the faces of cards.
//!
//! Takes SVG templates and a card. Gives a [`Face`]: a short list of shared drawings and typeset
//! text. A template is `read` once, then for each card `fill`ed in, given its `layout` and `draw`n,
//! and whatever two cards have in common is drawn once.

mod bleed;
mod draw;
mod fill;
mod finished;
mod layout;
mod node;
mod preflight;
mod read;
mod rim;
mod seating;
#[cfg(test)]
mod tests;
mod turning;

use std::cell::OnceCell;
use std::sync::Arc;

pub(crate) use draw::escape;
pub(crate) use preflight::fonts as font_remarks;

use crate::base::budget::Budget;
use crate::base::cache::Key;
use crate::base::diagnostic::{Code, Diagnostic, Place};
use crate::base::outline::Outline;
use crate::base::presets::Side;
use crate::base::units::{Length, Size};
use crate::deck::{Card, Deck, Finishing};
use crate::expr::{ListingWork, Scope};
use crate::files::FilePath;
use crate::fonts::Fonts;
use crate::pictures::Album;
use crate::scene::Face;
use crate::typeset::Typesetter;
use bleed::Bleeds;
use draw::{Drawings, Painter, Viewport};
use fill::{Asset, Filler, Library, Memo, stand_in};
use finished::Placing;
use preflight::{Covers, Preflight, SafeZone};
use rim::Rims;
use seating::Seat;

/// Making up the difference between 3 mm and an eighth of an inch is not worth a warning.
const UNNOTICED_BLEED: Length = Length::mm(0.2);
const CACHED_FACE_BYTES: usize = 8 << 20;
/// So that many light faces are not kept in the hope that one comes again.
const LEAST_FACE_BYTES: usize = CACHED_FACE_BYTES / 32;

/// The outcome of drawing one face. There is no face if the template could not be filled in.
#[derive(Clone, Default)]
pub(crate) struct Drawn {
    pub face: Option<Arc<Face>>,
    pub diagnostics: Vec<Diagnostic>,
}

/// How a template's page becomes a face.
#[derive(Clone, Copy)]
enum Fit {
    /// As the design lies, before any turn: its outline as it is cut, and its size as it is drawn.
    Card(Outline, Size, Finishing),
    /// Inside this size, with this bleed.
    Panel(Size, Length),
    Natural,
}

/// What a face shows.
#[derive(Clone, Copy)]
enum Shown<'a> {
    File(&'a FilePath),
    /// A grey box for the missing picture of this name.
    StandIn(&'a str),
}

/// Draws the faces of one deck, from any number of threads.
pub(crate) struct Faces {
    pub deck: Arc<Deck>,
    pub typesetter: Typesetter,
    /// The bleed that faces must have.
    bleed: Length,
    library: Library,
    drawings: Drawings,
    bleeds: Bleeds,
    rims: Rims,
    finished: Memo<Drawn>,
    covers: Covers,
    listing_work: ListingWork,
    /// Draws each face as one piece, which tests compare with the usual way.
    is_whole: bool,
}

impl Faces {
    /// Also gives the faults in the deck's fonts.
    pub fn new(deck: &Arc<Deck>, bleed: Length) -> (Self, Vec<Diagnostic>) {
        let (fonts, faults) = Fonts::load_from(&deck.files, &deck.font_homes);
        let weigh = |drawn: &Drawn| {
            drawn
                .face
                .as_ref()
                .map_or(0, |face| face.bytes())
                .max(LEAST_FACE_BYTES)
        };
        let album = (deck.album.clone()).unwrap_or_else(|| Arc::new(Album::for_one_run()));
        let faces = Self {
            deck: deck.clone(),
            typesetter: Typesetter::new(fonts),
            bleed,
            library: Library::new(deck.files.clone(), deck.paths.clone(), album),
            drawings: Drawings::new(),
            bleeds: Bleeds::new(),
            rims: Rims::new(),
            finished: Memo::new(CACHED_FACE_BYTES, weigh),
            covers: Covers::new(),
            listing_work: ListingWork::default(),
            is_whole: false,
        };
        (faces, faults)
    }

    /// One side of a card, if it has that side.
    pub fn card(&self, card: &Card, side: Side) -> Option<Drawn> {
        let path = match side {
            Side::Front => &card.front,
            Side::Back => card.back.as_ref()?,
        };
        let scope = self.deck.scope(card).on_side(side, &self.listing_work);
        let (outline, [front, back]) = (card.outline(), card.turns);
        let subject = Key::of(path.as_str())
            .and_numbers(&[card.size.width, card.size.height, outline.corners].map(Length::to_f32))
            .and_numbers(&[card.design_size.width, card.design_size.height].map(Length::to_f32))
            .and(card.finishing.key())
            .and(Key::of([
                card.shape as u8,
                front as u8,
                back as u8,
                side as u8,
            ]));
        let mut drawn = self.finished.get(subject, &scope).unwrap_or_else(|| {
            // The result serves other cards, so it cannot point at this one.
            let file = Place::file(self.deck.files.name(path));
            let mut names = Vec::new();
            let is_finished = card.finishing.is_from_folder || self.has_pixels(path);
            let (face, diagnostics) = turning::laid(card, side, is_finished, |turn| {
                let fit = Fit::Card(
                    outline.turned(turn),
                    turn.size(card.design_size),
                    card.finishing,
                );
                let (drawn, read) = self.draw(Shown::File(path), &scope, fit, &file);
                names.extend(read);
                (drawn.face, drawn.diagnostics)
            });
            let drawn = Drawn { face, diagnostics };
            self.finished.put(subject, &scope, &names, drawn.clone());
            drawn
        });
        drawn.diagnostics = drawn
            .diagnostics
            .into_iter()
            .map(|found| found.on_card(card.id.clone()))
            .collect();
        Some(drawn)
    }

    /// A template of any page size, fitted inside `size`. Art that runs off its page fills the rest.
    pub fn panel(
        &self,
        path: &FilePath,
        panel: &str,
        size: Size,
        bleed: Length,
        place: &Place,
    ) -> Drawn {
        self.draw(
            Shown::File(path),
            &self.deck.panel_scope(panel),
            Fit::Panel(size, bleed),
            place,
        )
        .0
    }

    /// A picture or drawing at its own size.
    pub fn picture(&self, path: &FilePath, place: &Place) -> Drawn {
        let scope = self.deck.panel_scope("picture");
        self.draw(Shown::File(path), &scope, Fit::Natural, place).0
    }

    /// What takes the place of such a picture if it is missing, with that fault.
    pub fn stand_in(&self, written: &str, missing: Diagnostic, place: &Place) -> Drawn {
        let scope = self.deck.panel_scope("picture");
        let (drawn, _) = self.draw(Shown::StandIn(written), &scope, Fit::Natural, place);
        Drawn {
            face: drawn.face,
            diagnostics: vec![stand_in::excused(missing)],
        }
    }

    fn draw(
        &self,
        shown: Shown,
        scope: &Scope,
        fit: Fit,
        place: &Place,
    ) -> (Drawn, Vec<Arc<read::Names>>) {
        let sides = match fit {
            Fit::Card(card, ..) => card.size.grown(self.deck.bleed),
            Fit::Panel(size, bleed) => size.grown(bleed),
            Fit::Natural => self.deck.design_size,
        };
        let budget = Budget::new([sides.width.to_f32(), sides.height.to_f32()]);
        let mut filler = Filler::new(&self.library, budget);
        let (root, has_pixels) = match shown {
            Shown::File(path) => (filler.whole(path, scope, place), self.has_pixels(path)),
            Shown::StandIn(name) => (Some(stand_in::drawing(name, &place.clone().into())), false),
        };
        let root = root.filter(|_| filler.faults.is_empty());
        let page = root.as_ref().map(|root| self.page(root, fit, has_pixels));
        let (root, (seat, Placing { viewport, bleed })) = match root.zip(page) {
            Some((root, Ok(page))) => (root, page),
            failed => {
                filler
                    .faults
                    .extend(failed.and_then(|(_, page)| page.err()));
                return undrawn(filler);
            }
        };
        let safe = match fit {
            Fit::Card(cut, ..) => Some(SafeZone::new(cut, seat.cut.centre(), self.deck.safe)),
            _ => None,
        };
        let (unfolded, arranged);
        let mut painter = Painter {
            deck: &self.deck,
            typesetter: &self.typesetter,
            drawings: &self.drawings,
            scope,
            root: &root,
            viewport,
            ids: OnceCell::new(),
            resized: Default::default(),
            measured: Default::default(),
            ancestors: Vec::new(),
            unfolded: 0,
            filler,
            preflight: Preflight::new(safe),
            layers: Vec::with_capacity(8),
            found: Vec::new(),
        };
        if root.has_layout {
            unfolded = layout::unfolded(&mut painter);
            painter.turn_to(&unfolded);
            arranged = layout::arranged(&mut painter);
            match &arranged {
                Ok(root) => painter.turn_to(root),
                Err(fault) => {
                    painter.filler.faults.push(fault.clone());
                    return undrawn(painter.filler);
                }
            }
        }
        painter.paint(self.is_whole);
        painter.preflight.face(&root, &painter.layers, &self.covers);
        let mut face = Face::new(seat.size, painter.layers);
        let mut diagnostics: Vec<_> = painter.filler.remarks().collect();
        diagnostics.extend(painter.filler.faults);
        diagnostics.extend(painter.found.into_iter().chain(painter.preflight.found));
        preflight::drop_consequences(&mut diagnostics);
        if let Fit::Card(cut, _, finishing) = fit {
            let picture = has_pixels.then_some(finishing);
            diagnostics.extend(self.add_bleed(&mut face, cut, seat, bleed, picture, &root.place));
        }
        (
            Drawn {
                face: Some(Arc::new(seat.take(face))),
                diagnostics,
            },
            painter.filler.names,
        )
    }

    fn has_pixels(&self, path: &FilePath) -> bool {
        matches!(self.library.open(path), Ok(Asset::Picture(_)))
    }

    fn page(
        &self,
        root: &node::Node,
        fit: Fit,
        has_pixels: bool,
    ) -> Result<(Seat, Placing), Diagnostic> {
        let placed = |viewport, bleed| Placing { viewport, bleed };
        let bleed = self.deck.bleed;
        match fit {
            Fit::Card(cut, size, finishing) => {
                let mut placing = if has_pixels || finishing.is_from_folder {
                    Placing::find(
                        root,
                        Outline { size, ..cut },
                        bleed,
                        has_pixels,
                        finishing.crops,
                    )?
                } else {
                    placed(Viewport::of_card(root, size, bleed)?, bleed)
                };
                let seat = Seat::plain(size, bleed).on(cut.size, root, &mut placing);
                Ok((seat, placing))
            }
            Fit::Panel(size, bleed) => {
                let viewport = Viewport::of_panel(root, size, bleed)?;
                Ok((Seat::plain(size, bleed), placed(viewport, bleed)))
            }
            Fit::Natural => {
                let natural = Fit::Panel(draw::measure(root)?.0, Length::ZERO);
                self.page(root, natural, has_pixels)
            }
        }
    }

    /// Makes up what a face with `drawn` of bleed lacks: a picture is mirrored, and a drawing's edges
    /// are stretched. Gives the warning, if that is worth one.
    fn add_bleed(
        &self,
        face: &mut Face,
        cut: Outline,
        seat: Seat,
        drawn: Length,
        picture: Option<Finishing>,
        page: &Place,
    ) -> Option<Diagnostic> {
        let (size, wanted) = (face.size, seat.reach(self.bleed));
        let inset = picture.and_then(|it| it.inset);
        let sound = drawn - inset.unwrap_or_default();
        let is_wider = wanted - drawn.max(seat.bleed) > UNNOTICED_BLEED;
        let Some(finishing) = picture.filter(|_| !wanted.fits(sound)) else {
            let drawn = drawn.max(seat.bleed);
            let extension = match cut.is_rectangle() {
                true => self.bleeds.extend(&face.layers, size, drawn, wanted),
                false => self.rims.extend(&face.layers, cut, drawn, wanted),
            }?;
            face.layers.push(extension.layer);
            return (extension.is_short || is_wider)
                .then(|| self.extended(extension.is_short, seat, page));
        };
        if let Some(inset) = inset {
            face.fingerprint = face.fingerprint.and_numbers(&[inset.to_f32()]);
        }
        let edges = self
            .bleeds
            .edges(&Vec::from_iter(&face.layers), size, drawn)?;
        face.layers.push(match cut.is_rectangle() {
            true => finished::mirrored(&edges, size, wanted, inset),
            false => finished::mirrored_around(&edges, cut, drawn, wanted, inset),
        }?);
        let is_short = wanted.min(seat.bleed) - drawn > UNNOTICED_BLEED;
        // Whoever asks for either knows that the bleed is made.
        let is_meant = inset.is_some() || finishing.crops;
        (!is_meant && (is_short || is_wider)).then(|| self.extended(is_short, seat, page))
    }

    fn extended(&self, is_short: bool, seat: Seat, page: &Place) -> Diagnostic {
        let drawn = self.deck.bleed;
        if !is_short {
            let (has, wanted) = (seat.bleed, seat.reach(self.bleed));
            let cause =
                format!("the art has {has} of bleed, so its edges are extended to {wanted}");
            let hint = if (has, wanted) == (drawn, self.bleed) {
                "to draw more, raise `bleed` in [card] and enlarge the art"
            } else {
                "to fill a card of another size, let the art run off a page that has \
                 `overflow=\"visible\"`"
            };
            return Diagnostic::warning(Code::BleedShort, cause).hint(hint);
        }
        let advice = Diagnostic::warning(
            Code::BleedShort,
            "the art stops short of the bleed, so its edges are extended",
        )
        .hint(format!(
            "let the art run {drawn} past the cut on every side"
        ));
        // A folder of finished cards is one cause, though each card is a file.
        if page.line().is_some() {
            advice.at(page.clone())
        } else {
            advice
        }
    }
}

/// The outcome for a template that has faults in place of a face.
fn undrawn(mut filler: Filler) -> (Drawn, Vec<Arc<read::Names>>) {
    let remarks: Vec<_> = filler.remarks().collect();
    filler.faults.extend(remarks);
    let drawn = Drawn {
        face: None,
        diagnostics: filler.faults,
    };
    (drawn, filler.names)
}
