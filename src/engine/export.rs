//! From a deck to images of its cards.

use std::sync::Arc;

use super::cutting::{self, Cuts};
use super::open::Engine;
use super::run::{Easel, Progress, Run};
use super::table_top;
use crate::base::cache::Cache;
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, option};
use crate::base::presets::{Format, Side};
use crate::base::units::Rect;
use crate::deck::Card;
use crate::options::{self, Asked, Options};
use crate::output::raster::View;
use crate::output::{FileSink, names, png, svg};
use crate::scene::Page;

const FACES_PER_THREAD: usize = 12;
/// Enough for the backs, which come again and again.
const ENCODED_BYTES: usize = 2 << 20;

/// Checks the deck, and hands over its files. Gives the warnings. `link` gives the address at which a
/// game will find a file.
pub(crate) fn export(
    engine: &Engine,
    asked: &Asked,
    link: &dyn Fn(&str) -> String,
    sink: FileSink,
    progress: Progress,
) -> Result<Vec<Diagnostic>, Diagnostics> {
    let options = options::for_images(asked)?;
    let chosen = engine.deck.select(asked.only.as_deref())?;
    let cuts = Cuts::new(&engine.deck, &chosen, asked, options.bleed)?;
    let studio = engine.studio(cuts.face_bleed);
    let mut run = Run::new(&studio, asked.policy, progress);
    match options.format {
        Some(Format::Tts) => table_top::write(&mut run, &chosen, options.dpi, link, sink),
        _ => write_faces(&mut run, &chosen, &cuts, &options, sink)?,
    }
    run.add(studio.raster.verdict().err());
    run.finish(&chosen).into_warnings()
}

fn write_faces(
    run: &mut Run,
    chosen: &[&Card],
    cuts: &Cuts,
    options: &Options,
    sink: FileSink,
) -> Result<(), Diagnostic> {
    let (deck, raster) = (run.deck, &run.studio.raster);
    let is_svg = options.format == Some(Format::Svg);
    let mut wanted = Vec::new();
    for card in chosen {
        let cut = cuts.of(deck, card);
        let area = cutting::shown(card.size, cut, options.bleed);
        let view = (!is_svg).then(|| {
            View::new(
                Rect::at_origin(area.size()),
                options.dpi * card.size.scale_to_fit(cut),
            )
        });
        let view = view.transpose()?;
        let has = |side: &Side| {
            options.sides.includes(*side) && (*side == Side::Front || card.back.is_some())
        };
        wanted.extend(
            Side::BOTH
                .into_iter()
                .filter(has)
                .map(|side| (*card, side, area, view)),
        );
    }
    if wanted.is_empty() {
        let fault = Diagnostic::error(Code::NoCards, "none of these cards has a back");
        return Err(fault.hint(format!("leave out {}", option("sides back"))));
    }
    let encoded = Cache::new(ENCODED_BYTES, |png: &Arc<Vec<u8>>| png.capacity());
    let encode = |&(card, side, area, view): &(&Card, _, _, Option<View>), easel: &mut Easel| {
        let face = easel.face(card, side)?;
        let (fingerprint, page) = (face.fingerprint, Page::of_face(face, area));
        Some(match view {
            Some(view) => encoded.get_or_make(fingerprint, || {
                Arc::new(png::encode(&raster.paint(&page, view), options.dpi))
            }),
            None => Arc::new(svg::encode(&page, &card.id).into_bytes()),
        })
    };
    // Names come from the whole deck, so that choosing some cards does not change them.
    let stems = names::file_stems(&deck.cards.iter().map(|card| &*card.id).collect::<Vec<_>>());
    run.feed(
        &wanted,
        FACES_PER_THREAD,
        encode,
        |(card, side, ..), bytes| {
            let extension = if is_svg { "svg" } else { "png" };
            let name = format!("{}.{}.{extension}", stems[deck.index_of(card)], side.name());
            bytes.map_or(Ok(()), |bytes| sink(&name, &bytes))
        },
    );
    Ok(())
}
