//! From a deck to a folder of images.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;

use clap::ValueEnum;

use super::survey::{Policy, Sighting, Survey};
use super::{Progress, table_top};
use crate::base::cache::Cache;
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::base::parallel::in_order;
use crate::base::presets::{Side, Sides};
use crate::base::units::{Length, Rect, Size};
use crate::deck::{Card, Deck};
use crate::output::raster::{Raster, View};
use crate::output::save::Staging;
use crate::output::service::{self, Service};
use crate::output::{names, png, svg};
use crate::scene::{Face, Page};
use crate::template::Faces;

const FACES_PER_BATCH: usize = 64;
/// Enough for the backs, which come again and again.
const ENCODED_BYTES: usize = 2 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Format {
    /// ID.front.png and ID.back.png
    Png,
    /// ID.front.svg and ID.back.svg, with text as outlines
    Svg,
    /// Images and a saved object for Tabletop Simulator
    Tts,
}

pub(crate) struct Export {
    pub format: Format,
    pub sides: Sides,
    pub bleed: Length,
    pub dpi: f64,
    /// The service, and the size to scale the cards to.
    pub service: Option<(Service, Option<String>)>,
    /// Where Tabletop Simulator will find the images, if not in the output folder.
    pub url: Option<String>,
    pub only: Option<String>,
    pub policy: Policy,
}

impl Export {
    /// The pixels of a card of this size, and the bleed that they show.
    fn view(&self, size: Size) -> Result<(View, Length), Diagnostic> {
        match &self.service {
            Some((service, product)) => service.view(size, product.as_deref()),
            None => Ok((
                View::new(Rect::at_origin(size).grown(self.bleed), self.dpi)?,
                self.bleed,
            )),
        }
    }
}

/// Checks the deck and writes its images, all or none. Gives the number of files, and the warnings.
pub(crate) fn export(
    deck: &Arc<Deck>,
    export: &Export,
    folder: &Path,
    progress: Progress,
) -> Result<(usize, Vec<Diagnostic>), Diagnostics> {
    let chosen = deck.select(export.only.as_deref())?;
    let mut bleed = export.bleed;
    for card in chosen.iter().filter(|_| export.format == Format::Png) {
        bleed = bleed.max(export.view(card.size)?.1);
    }
    let (faces, faults) = Faces::new(deck, bleed);
    let mut survey = Survey::new(&faces, faults, export.policy);
    let staging = Staging::new(folder)?;
    if !survey.has_failed() {
        match export.format {
            Format::Tts => table_top::write(
                &faces,
                &chosen,
                export,
                (folder, &staging),
                &mut survey,
                progress,
            )?,
            _ => write_faces(&faces, &chosen, export, &staging, &mut survey, progress)?,
        }
    }
    let warnings = survey.finish(&chosen).into_warnings()?;
    Ok((staging.commit(&deck.files.touched())?, warnings))
}

fn write_faces(
    faces: &Faces,
    chosen: &[&Card],
    export: &Export,
    staging: &Staging,
    survey: &mut Survey,
    progress: Progress,
) -> Result<(), Diagnostic> {
    let deck = &faces.deck;
    // Names come from the whole deck, so that `--only` does not change them.
    let stems = names::file_stems(&deck.cards.iter().map(|card| &*card.id).collect::<Vec<_>>());
    let is_wanted = |(card, side): &(&Card, Side)| {
        export.sides.includes(*side) && (*side == Side::Front || card.back.is_some())
    };
    let wanted: Vec<_> = chosen
        .iter()
        .flat_map(|card| Side::BOTH.map(|side| (*card, side)))
        .filter(is_wanted)
        .collect();
    if wanted.is_empty() {
        return Err(
            Diagnostic::error(Code::NoCards, "none of these cards has a back")
                .hint("leave out `--sides back`"),
        );
    }
    let (raster, encoded) = (
        Raster::new(),
        Cache::new(ENCODED_BYTES, |png: &Arc<Vec<u8>>| png.capacity()),
    );
    let write = |card: &Card, side: Side, face: &Arc<Face>| {
        let stem = format!("{}.{}", stems[deck.index_of(card)], side.name());
        if export.format == Format::Svg {
            return staging.write(
                stem + ".svg",
                svg::encode(
                    &Page::of_face(face.clone(), Rect::at_origin(face.size).grown(export.bleed)),
                    &card.id,
                )
                .as_bytes(),
            );
        }
        let (view, _) = export.view(face.size)?;
        let dpi = if export.service.is_some() {
            service::DPI
        } else {
            export.dpi
        };
        let png = encoded.get_or_make(face.fingerprint, || {
            Arc::new(png::encode(&raster.paint_layers(&face.layers, view), dpi))
        });
        staging.write(stem + ".png", &png)
    };
    let make = |&(card, side): &(&Card, Side)| {
        let mut drawn = faces.card(card, side).unwrap_or_default();
        let fault = drawn
            .face
            .as_ref()
            .and_then(|face| write(card, side, face).err());
        (Sighting::new(deck, card, side, &mut drawn), fault)
    };
    let (mut done, mut unwritten) = (0, None);
    in_order(&wanted, FACES_PER_BATCH, make, |_, (sighting, fault)| {
        done += 1;
        progress(done, wanted.len());
        unwritten = fault;
        survey.see([sighting])?;
        if unwritten.is_some() || survey.has_failed() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    unwritten.map_or_else(|| raster.verdict(), Err)
}
