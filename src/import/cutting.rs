//! Paints each side of each card, a page at a time, and keeps one picture of each design.

use std::collections::{BTreeMap, HashMap, VecDeque};

use indexmap::IndexMap;
use resvg::tiny_skia::IntRect;

use super::area::{AXES, Area, Pair, is_near, upright};
use super::deck_files::{self, CutCard, Tally};
use super::grid::lying_as;
use super::likeness::{Rigour, is_same};
use super::page::{ImportPage, Look};
use super::pairing::{self, Spot, lie, lie_behind};
use super::source::MM_PER_INCH;
use super::survey::Survey;
use super::window::Window;
use crate::base::cache::Key;
use crate::base::diagnostic::Diagnostic;
use crate::base::presets::USUAL_DPI;
use crate::engine::{Progress, stopped};
use crate::output::raster::Canvas;
use crate::output::{FileSink, png};
use crate::pictures::Pixels;

const VECTOR_DPI: f64 = 600.0;
/// With less, the bleed that a build makes is of more use than the sheet's own.
const KEPT_BLEEDS: [f64; 3] = [3.0, 2.5, 2.0];
/// Copies are compared at this many pixels to the millimetre, without a rim where lines may lie.
const COMPARED_PER_MM: f64 = 6.0;
const RIM: f64 = 0.7;
const MOST_REMEMBERED_BYTES: usize = 96 << 20;

/// One side of a card, as it is to be painted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Face {
    spot: Spot,
    is_back: bool,
    /// The clockwise quarter turns that put it upright.
    turn: usize,
    /// Upright and as printed, in micrometres.
    size: [u32; 2],
}

/// The pictures that have been written, by their looks.
#[derive(Default)]
struct Album {
    exact: HashMap<(bool, Key), usize>,
    /// The latest first.
    recent: VecDeque<(bool, Pixels, usize)>,
    names: Vec<String>,
    counts: [usize; 2],
}

impl Album {
    /// The number of a picture that looks so, and whether it is new.
    fn find(&mut self, is_back: bool, small: Pixels, is_scanned: bool) -> (usize, bool) {
        let rigour = match (is_scanned, is_back) {
            (false, _) => Rigour::Drawn,
            (true, false) => Rigour::Scanned,
            (true, true) => Rigour::ScannedBack,
        };
        let key = (
            is_back,
            Key::of(&small.samples).and_numbers(&[small.width as f32]),
        );
        if let Some(known) = self.exact.get(&key) {
            return (*known, false);
        }
        let is_it = |(side, known, _): &(bool, Pixels, usize)| {
            *side == is_back && is_same(known, &small, rigour)
        };
        let known = self
            .recent
            .iter()
            .position(is_it)
            .and_then(|at| self.recent.remove(at));
        let is_new = known.is_none();
        let entry = known.unwrap_or((is_back, small, self.names.len()));
        let number = entry.2;
        if is_new {
            let count = &mut self.counts[usize::from(is_back)];
            *count += 1;
            self.names.push(format!(
                "cards/{}-{count:03}.png",
                if is_back { "back" } else { "front" }
            ));
        }
        self.exact.insert(key, number);
        self.recent
            .truncate(MOST_REMEMBERED_BYTES / entry.1.samples.len().max(1));
        self.recent.push_front(entry);
        (number, is_new)
    }
}

fn look(pages: &[ImportPage], (page, card): Spot) -> &Look {
    &pages[page].notes.cards[card]
}

fn turned(size: Pair, turn: usize) -> Pair {
    AXES.map(|axis| size[(axis + turn) % 2])
}

/// Both sides of every card, each the right way up.
fn faces(survey: &Survey, pairs: &[pairing::Pair]) -> Vec<(Face, Option<Face>)> {
    let pages = &survey.pages;
    // Measures wander from page to page, so each card goes by the fullest page whose cards are like it.
    let mut fullest = Vec::from_iter(pages.iter().filter(|page| page.is_cut()));
    fullest.sort_by_key(|page| usize::MAX - page.cuts.len());
    let printed = |own: Pair| {
        let mut sizes = fullest
            .iter()
            .filter_map(|page| Some(lying_as(page.card_size()?, own)));
        survey
            .sizes
            .printed(sizes.find(|size| is_near(*size, own, 0.45)).unwrap_or(own))
    };
    let mut fronts = Vec::new();
    for pairs in pairs.chunk_by(|a, b| a.front.0 == b.front.0) {
        let cards = Vec::from_iter(pairs.iter().map(|pair| look(pages, pair.front)));
        let is_wide = |card: &Look| card.area.size()[0] > card.area.size()[1] + 1.0;
        let lies =
            [false, true].map(|wide| lie(cards.iter().copied().filter(|it| is_wide(it) == wide)));
        for card in cards {
            let lying = lies[usize::from(is_wide(card))].unwrap_or(0);
            fronts.push((lying, turned(printed(card.area.size()), lying)));
        }
    }
    // Cards of one size all lie the way that most of them do.
    let mut sizes: Vec<(Pair, usize)> = Vec::new();
    for (_, size) in &fronts {
        match sizes.iter_mut().find(|(known, _)| known == size) {
            Some((_, count)) => *count += 1,
            None => sizes.push((*size, 1)),
        }
    }
    sizes.sort_by_key(|(_, count)| usize::MAX - count);
    let face = |(pair, (lying, own)): (&pairing::Pair, (usize, Pair))| {
        let usual = sizes
            .iter()
            .find(|(size, _)| is_near(upright(*size), upright(own), 0.45));
        let size = usual.map_or(own, |(size, _)| *size);
        let lying = (lying + 3 * usize::from(!is_near(size, own, 0.45))) % 4;
        let face = |spot, is_back, lying: usize| Face {
            size: size.map(|side| (side * 1000.0).round() as u32),
            turn: (4 - lying) % 4,
            is_back,
            spot,
        };
        let back = pair.back.map(|spot| {
            let back = look(pages, spot);
            let own =
                lie([back]).filter(|_| pair.is_common || pairing::has_one_look(&pages[spot.0]));
            let fits = |lying: &usize| {
                let [width, height] = turned(back.area.size(), *lying);
                (size[0] - size[1]).abs() < 1.0 || (width > height) == (size[0] > size[1])
            };
            let ways = own
                .into_iter()
                .chain([lie_behind(lying, pair.mirror), 0, 1]);
            face(spot, true, ways.into_iter().find(fits).unwrap_or(0))
        });
        (face(pair.front, false, lying), back)
    };
    pairs.iter().zip(fronts).map(face).collect()
}

/// The least of the usual resolutions that loses nothing, and whether that is a picture's own.
fn resolution(card: &Look, scale: f64) -> (f64, bool) {
    let own = card.dpi / scale;
    let least = if card.has_vector_art || card.dpi == 0.0 {
        VECTOR_DPI
    } else {
        0.0
    };
    let enough = USUAL_DPI
        .into_iter()
        .find(|dpi| *dpi >= least.max(0.99 * own));
    let dpi = enough.unwrap_or(USUAL_DPI[USUAL_DPI.len() - 1]);
    (dpi, (dpi / own - 1.0).abs() < 0.002)
}

pub(crate) fn cut(
    survey: &Survey,
    sink: FileSink,
    progress: Progress,
) -> Result<Tally, Diagnostic> {
    let cards = faces(survey, &survey.arrangement.pairs(&survey.pages)?);
    let mut pictures: BTreeMap<Face, usize> = (cards.iter())
        .flat_map(|(front, back)| [Some(*front), *back])
        .filter_map(|face| Some((face?, 0)))
        .collect();
    let has = |page: usize, bleed: f64| survey.pages[page].bleed >= bleed - 0.2;
    let bleed = KEPT_BLEEDS
        .into_iter()
        .find(|bleed| pictures.keys().any(|it| has(it.spot.0, *bleed)));
    let (mut album, total, mut flat) = (Album::default(), pictures.len(), None);
    for (done, (face, number)) in pictures.iter_mut().enumerate() {
        progress(done, total).continue_value().ok_or_else(stopped)?;
        let (page, card) = (&survey.pages[face.spot.0], look(&survey.pages, face.spot));
        let (source, inner) = (&survey.sources[page.notes.origin.0], page.notes.origin.1);
        let size = turned(face.size.map(|side| f64::from(side) / 1000.0), face.turn);
        // A card that is as good as its printed size is not scaled at all.
        let measured = if is_near(card.area.size(), size, 0.15) {
            size
        } else {
            card.area.size()
        };
        let scale = size[0] / measured[0];
        let (dpi, is_own) = resolution(card, scale);
        let edge = bleed
            .filter(|bleed| has(face.spot.0, *bleed) && scale > 0.95)
            .unwrap_or(0.0);
        let per_mm = dpi / MM_PER_INCH;
        let pixels = size.map(|side| ((side + 2.0 * edge) * per_mm).round());
        let shown = AXES.map(|axis| pixels[axis] / per_mm * measured[axis] / size[axis]);
        let window = Window {
            area: Area::centred(card.area.centre(), shown),
            pixels: pixels.map(|side| side as u32),
            skew: page.skew,
            turn: face.turn,
        };
        source.allow(inner, &window)?;
        // One large picture is decoded once for all the cards on it.
        let is_scanned = page.notes.is_flat && !card.has_vector_art;
        let page_pixels = page.width * page.height * (card.dpi / MM_PER_INCH).powi(2);
        let is_on_one_picture =
            source.is_picture() || (is_scanned && page.cuts.len() > 1 && page_pixels < 7e7);
        let (small, painted) = if is_on_one_picture {
            let whole = match flat
                .take()
                .filter(|(known, _)| *known == (page.number, card.dpi))
            {
                Some((_, whole)) => whole,
                None => source.flat(inner, card.dpi.max(100.0))?,
            };
            let painted = flat
                .insert(((page.number, card.dpi), whole))
                .1
                .paint(&window);
            let rim = ((edge + RIM) * per_mm) as u32;
            (
                shrunk(&painted, turned(size, face.turn), rim),
                Some(painted),
            )
        } else {
            let inside = Window {
                area: Area::centred(card.area.centre(), measured).grown(-RIM),
                pixels: size.map(|side| (side * COMPARED_PER_MM) as u32),
                ..window
            };
            (source.paint(inner, &inside, true)?, None)
        };
        let is_new;
        (*number, is_new) = album.find(face.is_back, small, is_scanned);
        if is_new {
            let painted = painted.map_or_else(|| source.paint(inner, &window, !is_own), Ok)?;
            sink(&album.names[*number], &png::encode(&canvas(&painted), dpi))?;
        }
    }
    let mut counts: IndexMap<_, usize> = IndexMap::new();
    for (front, back) in &cards {
        *counts
            .entry((front.size, pictures[front], back.map(|it| pictures[&it])))
            .or_default() += 1;
    }
    let card = |((size, front, back), count): (([u32; 2], usize, Option<usize>), usize)| CutCard {
        size: size.map(|side| f64::from(side) / 1000.0),
        front: &album.names[front],
        back: back.map(|back| &*album.names[back]),
        count,
    };
    let cards = Vec::from_iter(counts.into_iter().map(card));
    let tally = deck_files::write(survey, &cards, bleed, sink)?;
    progress(total, total)
        .continue_value()
        .ok_or_else(stopped)?;
    Ok(tally)
}

/// A card of this size, without `rim` pixels on each side, as it is compared.
fn shrunk(card: &Pixels, size: Pair, rim: u32) -> Pixels {
    let [width, height] = [card.width, card.height].map(|side| side.saturating_sub(2 * rim));
    let pixels = size.map(|side| (side * COMPARED_PER_MM) as u32);
    let inside = IntRect::from_xywh(rim as i32, rim as i32, width, height);
    let small = inside.and_then(|inside| card.resampled(inside, pixels.into()).ok());
    small.unwrap_or_else(|| card.clone())
}

pub(super) fn canvas(pixels: &Pixels) -> Canvas {
    let mut colours = Vec::with_capacity(pixels.samples.len() / 4);
    for &[red, green, blue, _] in pixels.samples.as_chunks::<4>().0 {
        colours.push([red, green, blue]);
    }
    Canvas {
        width: pixels.width,
        height: pixels.height,
        pixels: colours,
    }
}
