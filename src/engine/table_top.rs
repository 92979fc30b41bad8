//! From a deck to images and a saved object for Tabletop Simulator.

use super::run::{Easel, Run};
use crate::base::presets::Side;
use crate::base::units::Rect;
use crate::deck::Card;
use crate::output::raster::Canvas;
use crate::output::tts::{self, Grid, Image};
use crate::output::{FileSink, names, png};
use crate::scene::Page;

const CELLS_PER_THREAD: usize = 4;

/// One face in its image.
struct Cell<'a> {
    card: &'a Card,
    side: Side,
    grid: Grid,
    index: usize,
    /// The image's name, in its last cell.
    finishes: Option<String>,
}

pub(super) fn write(
    run: &mut Run,
    chosen: &[&Card],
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
            let [face_url, back_url] = Side::BOTH.map(|side| {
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
                let name = format!("{stem}-{}.{}.png", images.len() + 1, side.name());
                cells.extend(cards.iter().enumerate().map(|(index, card)| Cell {
                    card,
                    side,
                    grid,
                    index,
                    finishes: (index + 1 == cards.len()).then(|| name.clone()),
                }));
                link(&name)
            });
            let cards = cards
                .iter()
                .map(|card| (card.id.to_string(), card.count))
                .collect();
            images.push(Image {
                grid,
                face_url,
                back_url,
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
    let mut saved_object = Some(format!("{:#}\n", tts::saved_object(&deck.name, &images)));
    run.feed(
        &cells,
        CELLS_PER_THREAD,
        paint,
        |Cell {
             card,
             grid,
             index,
             finishes,
             ..
         },
         pixels| {
            if let Some(json) = saved_object.take() {
                sink(&format!("{stem}.json"), json.as_bytes())?;
            }
            if *index == 0 {
                canvas = Canvas::new(grid.columns * grid.cell.width, grid.rows * grid.cell.height);
            }
            let (x, y) = grid.corner(*index);
            pixels.inspect(|pixels| canvas.paste(pixels, x, y));
            let dpi = f64::from(grid.cell.width) / card.size.width.to_inches();
            finishes
                .as_ref()
                .map_or(Ok(()), |name| sink(name, &png::encode(&canvas, dpi)))
        },
    );
}

/// Whether a file is one of the images of a saved object that is `held` too.
pub(super) fn is_image(name: &str, stem: &str, held: &[String]) -> bool {
    name.strip_prefix(stem)
        .is_some_and(|rest| rest.starts_with('-'))
        && held.contains(&format!("{stem}.json"))
}
