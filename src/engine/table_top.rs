//! From a deck to images and a saved object for Tabletop Simulator.

use super::run::{Easel, Run};
use crate::base::cache::Key;
use crate::base::presets::Side;
use crate::base::units::Rect;
use crate::deck::{Card, Counts};
use crate::output::raster::Canvas;
use crate::output::tts::{self, Grid, Image};
use crate::output::{FileSink, names, png};
use crate::scene::Page;

const CELLS_PER_THREAD: usize = 4;
const DIGEST_LENGTH: usize = 8;

/// One face in its image.
struct Cell<'a> {
    card: &'a Card,
    side: Side,
    grid: Grid,
    index: usize,
    /// Which image it is in, and whether it is the last there.
    image: usize,
    is_last: bool,
}

pub(super) fn write(
    run: &mut Run,
    chosen: &[&Card],
    counts: &Counts,
    dpi: f64,
    link: &dyn Fn(&str) -> String,
    sink: FileSink,
) {
    let (deck, raster) = (run.deck, &run.studio.raster);
    let stem = names::safe(&deck.stem);
    run.inspect(chosen, &[Side::Back]);
    let back = |card: &Card| run.looks(card)[Side::Back as usize].map(|look| look.fingerprint);
    let is_alike =
        |a: &&Card, b: &&Card| a.size.is_close(b.size) && tts::card_type(a) == tts::card_type(b);
    let mut by_size = chosen.to_vec();
    by_size.sort_by_cached_key(|card| chosen.iter().position(|first| is_alike(first, card)));
    let (mut images, mut cells) = (Vec::new(), Vec::new());
    for alike in by_size.chunk_by(is_alike) {
        let largest = Grid::largest(alike[0].size, dpi);
        for cards in alike.chunks(largest.capacity()) {
            let grid = largest.cut_to(cards.len());
            let has_unique_backs = cards.iter().any(|card| back(card) != back(cards[0]));
            for side in Side::BOTH {
                let (cards, grid) = match side {
                    Side::Back if !has_unique_backs => (
                        &cards[..1],
                        Grid {
                            columns: 1,
                            rows: 1,
                            ..grid
                        },
                    ),
                    _ => (cards, grid),
                };
                cells.extend(cards.iter().enumerate().map(|(index, card)| Cell {
                    card,
                    side,
                    grid,
                    index,
                    image: images.len(),
                    is_last: index + 1 == cards.len(),
                }));
            }
            let cards = cards
                .iter()
                .map(|card| (card.name(), counts.of(card)))
                .collect();
            images.push(Image {
                grid,
                urls: Default::default(),
                size: alike[0].size,
                has_unique_backs,
                card_type: tts::card_type(alike[0]),
                cards,
            });
        }
    }
    // A card that lacks a side leaves its cell white.
    let paint = |cell: &Cell, easel: &mut Easel| {
        let page = Page::of_face(
            easel.face(cell.card, cell.side)?,
            Rect::at_origin(cell.card.size),
        );
        Some(raster.paint(&page, cell.grid.cell))
    };
    let mut canvas = Canvas::new(0, 0);
    let paste = |cell: &Cell, pixels: Option<Canvas>| {
        let grid = cell.grid;
        if cell.index == 0 {
            canvas = Canvas::new(grid.columns * grid.cell.width, grid.rows * grid.cell.height);
        }
        let (x, y) = grid.corner(cell.index);
        pixels.inspect(|pixels| canvas.paste(pixels, x, y));
        if !cell.is_last {
            return Ok(());
        }
        let dpi = f64::from(grid.cell.width) / cell.card.size.width.to_inches();
        let file = png::encode(&canvas, dpi);
        // The game keeps whatever it once loaded from an address, so a new image needs a new name.
        let digest = &Key::of(&file).short()[..DIGEST_LENGTH];
        let name = format!(
            "{stem}-{}-{digest}.{}.png",
            cell.image + 1,
            cell.side.name()
        );
        images[cell.image].urls[cell.side as usize] = link(&name);
        sink(&name, &file)
    };
    run.feed(&cells, CELLS_PER_THREAD, paint, paste);
    if !run.has_failed() {
        let json = format!("{:#}\n", tts::saved_object(&deck.name, &images));
        run.add(sink(&format!("{stem}.json"), json.as_bytes()).err());
    }
}

/// What the versions of one image have in common. `stem` is a name without `.png`.
pub(super) fn without_digest(stem: &str) -> String {
    let (name, side) = stem.rsplit_once('.').unwrap_or_default();
    match name.rsplit_once('-') {
        // No file's name has a `/`, so no card's image is taken for one of these.
        Some((image, digest)) if digest.len() == DIGEST_LENGTH => format!("{image}/{side}"),
        _ => stem.to_owned(),
    }
}

/// Whether a file is one of the images of a saved object that is `held` too.
pub(super) fn is_image(name: &str, stem: &str, held: &[String]) -> bool {
    name.strip_prefix(stem)
        .is_some_and(|rest| rest.starts_with('-'))
        && held.contains(&format!("{stem}.json"))
}
