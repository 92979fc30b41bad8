//! From a deck to images and a saved object for Tabletop Simulator.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use super::Progress;
use super::export::Export;
use super::survey::{Sighting, Survey};
use crate::base::diagnostic::Diagnostic;
use crate::base::parallel::in_order;
use crate::base::presets::Side;
use crate::deck::Card;
use crate::output::raster::{Canvas, Raster};
use crate::output::save::Staging;
use crate::output::tts::{self, Grid, Image};
use crate::output::{names, png};
use crate::template::Faces;

const CELLS_PER_BATCH: usize = 8;
const ESCAPED_IN_URL: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_');

pub(super) fn write(
    faces: &Faces,
    chosen: &[&Card],
    export: &Export,
    (folder, staging): (&Path, &Staging),
    survey: &mut Survey,
    progress: Progress,
) -> Result<(), Diagnostic> {
    let deck = &faces.deck;
    let stem = names::safe(&deck.stem);
    let raster = Raster::new();
    let mut by_size = chosen.to_vec();
    by_size.sort_by_cached_key(|card| {
        chosen
            .iter()
            .position(|first| first.size.is_close(card.size))
    });
    let mut images = Vec::new();
    let mut done = 0;
    for alike in by_size.chunk_by(|a, b| a.size.is_close(b.size)) {
        let largest = Grid::largest(alike[0].size, export.dpi);
        for cards in alike.chunks(largest.capacity()) {
            let grid = largest.cut_to(cards.len());
            let back = |card: &Card| Some(faces.card(card, Side::Back)?.face?.fingerprint);
            let has_unique_backs = cards.iter().any(|card| back(card) != back(cards[0]));
            let backs = if has_unique_backs {
                (cards, grid)
            } else {
                (
                    &cards[..1],
                    Grid {
                        columns: 1,
                        rows: 1,
                        ..grid
                    },
                )
            };
            let mut save = |side: Side, (cards, grid): (&[&Card], Grid)| {
                let name = format!("{stem}-{}.{}.png", images.len() + 1, side.name());
                let dpi = f64::from(grid.cell.width) / cards[0].size.width.to_inches();
                staging.write(
                    &name,
                    &png::encode(&paint(faces, &raster, cards, side, grid, survey), dpi),
                )?;
                Ok::<_, Diagnostic>(url(export, folder, &name))
            };
            let (face_url, back_url) =
                (save(Side::Front, (cards, grid))?, save(Side::Back, backs)?);
            images.push(Image {
                grid,
                face_url,
                back_url,
                has_unique_backs,
                cards: cards
                    .iter()
                    .map(|card| (card.id.to_string(), card.count))
                    .collect(),
            });
            done += cards.len();
            progress(done, chosen.len());
            if survey.has_failed() {
                return Ok(());
            }
        }
    }
    raster.verdict()?;
    staging.write(
        format!("{stem}.json"),
        format!("{:#}\n", tts::saved_object(&deck.name, &images)).as_bytes(),
    )
}

/// A card that lacks this side leaves its cell white.
fn paint(
    faces: &Faces,
    raster: &Raster,
    cards: &[&Card],
    side: Side,
    grid: Grid,
    survey: &mut Survey,
) -> Canvas {
    let mut canvas = Canvas::new(grid.columns * grid.cell.width, grid.rows * grid.cell.height);
    let make = |card: &&Card| {
        let mut drawn = faces.card(card, side).unwrap_or_default();
        let cell = drawn
            .face
            .as_ref()
            .map(|face| raster.paint_layers(&face.layers, grid.cell));
        (cell, Sighting::new(&faces.deck, card, side, &mut drawn))
    };
    let mut index = 0;
    in_order(cards, CELLS_PER_BATCH, make, |_, (cell, sighting)| {
        let (x, y) = grid.corner(index);
        cell.inspect(|cell| canvas.paste(cell, x, y));
        index += 1;
        survey.see([sighting])
    });
    canvas
}

fn url(export: &Export, folder: &Path, name: &str) -> String {
    if let Some(prefix) = &export.url {
        return format!(
            "{}/{}",
            prefix.trim_end_matches('/'),
            utf8_percent_encode(name, ESCAPED_IN_URL)
        );
    }
    // The game takes whatever follows `file:///` as a path, with no escapes.
    let path = std::path::absolute(folder.join(name)).unwrap_or_else(|_| folder.join(name));
    format!(
        "file:///{}",
        path.to_string_lossy()
            .replace('\\', "/")
            .trim_start_matches('/')
    )
}
