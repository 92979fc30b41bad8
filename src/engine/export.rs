//! From a deck to images of its cards.

use std::path::Path;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::cutting;
use super::open::Engine;
use super::run::{Easel, Progress, Run};
use super::table_top;
use crate::base::cache::Cache;
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, option, some_of};
use crate::base::presets::{Format, Side, Sides};
use crate::base::units::{Length, Rect};
use crate::deck::{Card, Counts};
use crate::options::{self, Asked, Options};
use crate::output::raster::View;
use crate::output::{FileSink, names, png, svg, tts};
use crate::scene::Page;
use crate::table::QUANTITIES;

const FACES_PER_THREAD: usize = 12;
/// Enough for the backs, which come again and again.
const ENCODED_BYTES: usize = 2 << 20;

/// Where the files go.
pub(crate) struct Destination<'a> {
    pub sink: FileSink<'a>,
    /// The folder, if they are saved, and the names of the files that it holds already.
    pub folder: Option<(&'a Path, Vec<String>)>,
}

/// How many cards were exported with and without their copies, and the warnings.
pub(crate) type Exported = (usize, usize, Vec<Diagnostic>);

/// Checks the deck, and hands over its files.
pub(crate) fn export(
    engine: &Engine,
    asked: &Asked,
    Destination { sink, folder }: Destination,
    progress: Progress,
) -> Result<Exported, Diagnostics> {
    let options = options::for_images(asked)?;
    let resized = cutting::for_service(engine, asked);
    let engine = resized.as_ref().unwrap_or(engine);
    let (chosen, counts) = engine.deck.choose(asked)?;
    cutting::check(&chosen, asked)?;
    let studio = engine.studio(options.bleed);
    let mut run = Run::new(&studio, asked.policy, progress);
    let deck = &engine.deck;
    // Names come from the whole deck, so that choosing some cards does not change them.
    let stems = names::file_stems(&deck.cards.iter().map(|card| &*card.id).collect::<Vec<_>>());
    let mut current: FxHashSet<String> = (deck.cards.iter().zip(&stems))
        .flat_map(|(card, stem)| sides(card).map(move |side| format!("{stem}.{}", side.name())))
        .collect();
    if options.format == Some(Format::Tts) {
        let link =
            |name: &str| tts::link(asked.url.as_deref(), folder.as_ref().map(|it| it.0), name);
        table_top::write(
            &mut run,
            &chosen,
            &counts,
            options.dpi,
            &link,
            &mut |name, bytes| {
                current.extend(name.strip_suffix(".png").map(table_top::without_digest));
                sink(name, bytes)
            },
        );
    } else {
        write_faces(&mut run, &chosen, &stems, &options, sink)?;
    }
    if asked.service.is_some() {
        let quantities = quantities(&chosen, &counts, options.sides, |card| {
            &stems[deck.index_of(card)]
        });
        run.add(sink(QUANTITIES, &quantities).err());
    }
    // How far other threads had painted when a run failed is a matter of chance.
    if !run.has_failed() {
        run.add(studio.raster.verdict().err());
    }
    if let Some((folder, held)) = folder.filter(|_| !run.has_failed()) {
        // The images for a game, and those of single cards, may share a folder.
        let stem = names::safe(&deck.stem);
        let is_ours = |name: &String| {
            options.format == Some(Format::Tts) || !table_top::is_image(name, &stem, &held)
        };
        run.add(stale(
            folder,
            held.iter().filter(|name| is_ours(name)),
            &current,
        ));
    }
    let warnings = run.finish(&chosen).into_warnings()?;
    Ok((counts.total(&chosen), chosen.len(), warnings))
}

fn sides(card: &Card) -> impl Iterator<Item = Side> {
    Side::BOTH
        .into_iter()
        .take(1 + usize::from(card.back.is_some()))
}

/// A service gets each card once, so it must be told how many to print.
fn quantities<'a>(
    chosen: &[&Card],
    counts: &Counts,
    wanted: Sides,
    stem: impl Fn(&Card) -> &'a String,
) -> Vec<u8> {
    let mut table = csv::Writer::from_writer(Vec::new());
    let rows = chosen.iter().map(|card| {
        // A spreadsheet would take such a name for a formula.
        let guard = if stem(card).starts_with(['=', '+', '-', '@']) {
            "./"
        } else {
            ""
        };
        let [front, back] = Side::BOTH.map(|side| {
            let is_there = wanted.includes(side) && sides(card).any(|has| has == side);
            if is_there {
                format!("{guard}{}.{}.png", stem(card), side.name())
            } else {
                String::new()
            }
        });
        [front, back, counts.of(card).to_string()]
    });
    for row in [["front", "back", "count"].map(String::from)]
        .into_iter()
        .chain(rows)
    {
        table.write_record(row).expect("the rows are of one length");
    }
    table.into_inner().expect("memory takes every write")
}

/// Images from an earlier export would be uploaded along with these.
fn stale<'a>(
    folder: &Path,
    held: impl Iterator<Item = &'a String>,
    current: &FxHashSet<String>,
) -> Option<Diagnostic> {
    let is_stale = |name: &&String| {
        let stem = name.strip_suffix(".png").or(name.strip_suffix(".svg"));
        stem.is_some_and(|stem| {
            (stem.ends_with(".front") || stem.ends_with(".back"))
                && !current.contains(stem)
                && !current.contains(&table_top::without_digest(stem))
        })
    };
    let names = Some(Vec::from_iter(held.filter(is_stale))).filter(|names| !names.is_empty())?;
    let cause = format!(
        "`{}` also holds images that are not of this deck's cards: {}",
        folder.display(),
        some_of(&names, 12)
    );
    Some(
        Diagnostic::warning(Code::OutputStale, cause)
            .hint("delete them before you upload the folder, or export to a new one"),
    )
}

fn write_faces(
    run: &mut Run,
    chosen: &[&Card],
    stems: &[String],
    options: &Options,
    sink: FileSink,
) -> Result<(), Diagnostic> {
    let (deck, raster) = (run.deck, &run.studio.raster);
    let is_svg = options.format == Some(Format::Svg);
    let mut wanted = Vec::new();
    for card in chosen {
        let area = Rect::at_origin(card.size).grown(options.bleed);
        let page = Rect::at_origin(options.turn_of(card.size).size(area.size()));
        let view = (!is_svg).then(|| View::new(page, options.dpi));
        let view = view.transpose()?;
        let sides = sides(card).filter(|side| options.sides.includes(*side));
        wanted.extend(sides.map(|side| (*card, side, area, view)));
    }
    if wanted.is_empty() {
        let fault = Diagnostic::error(Code::NoCards, "none of these cards has a back");
        return Err(fault.hint(format!("leave out {}", option("sides back"))));
    }
    let encoded = Cache::new(ENCODED_BYTES, |png: &Arc<Vec<u8>>| png.capacity());
    let encode = |&(card, side, area, view): &(&Card, _, _, Option<View>), easel: &mut Easel| {
        let face = easel.face(card, side)?;
        let front = options.turn_of(card.size);
        let (mut page, outline) = (Page::of_face(face, area), card.outline());
        // Whoever asks for a rectangle's bleed rounds its corners later.
        let is_rounded = !outline.is_plain() && options.bleed.is_close(Length::ZERO);
        if is_rounded || !outline.is_rectangle() {
            page = page.cut_out(outline, options.bleed);
        }
        let page = page.turned([front, front.behind()][side as usize]);
        Some(match view {
            Some(view) => Ok(encoded.get_or_make(page.fingerprint(), || {
                Arc::new(png::of_page(&page, raster, view, options.dpi))
            })),
            None => svg::encode(&page, &card.id).map(|svg| Arc::new(svg.into_bytes())),
        })
    };
    run.feed(
        &wanted,
        FACES_PER_THREAD,
        encode,
        |(card, side, ..), bytes| {
            let extension = if is_svg { "svg" } else { "png" };
            let name = format!("{}.{}.{extension}", stems[deck.index_of(card)], side.name());
            bytes.map_or(Ok(()), |bytes| sink(&name, &bytes?))
        },
    );
    Ok(())
}
