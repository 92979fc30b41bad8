//! Finds the places of the cards on one page.
//!
//! Each kind of clue makes its own guess. Marks are believed first. Among the rest, the guess that
//! leaves the least ink off its cards wins, and then the one whose size is a usual one.

mod block;
mod families;
mod marks;
mod sizes;

pub(super) use sizes::{Sizes, has_shape, lying_as};

use super::area::{AXES, Area, Pair, in_reading_order, is_same_size, lattice, middles, upright};
use super::asked::Asked;
use super::clues::{Clues, Stroke};
use super::ink::{Ink, Seam};
use super::page::CutsFrom;
use super::scan;
use crate::base::limits;
use sizes::could_be_a_card;

/// Ink this near to a card is its bleed or its marks.
pub(super) const HALO: f64 = 4.5;
/// How far out the measures of a drawing may be, and those of pixels.
const DRAWN: f64 = 0.3;
const SCANNED: f64 = 0.5;

#[derive(Clone)]
pub(super) struct Guess {
    pub places: Vec<Area>,
    pub from: CutsFrom,
    pub trust: Trust,
    pub doubt: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    /// Of no known size.
    Low,
    /// Of a known size, once it is divided, or its bleed or margin is allowed for.
    Fair,
    High,
}

pub(super) struct Finder<'a> {
    pub page: Pair,
    pub clues: &'a mut Clues,
    pub ink: &'a Ink,
    pub sizes: &'a Sizes,
}

impl Guess {
    pub fn new(mut places: Vec<Area>, from: CutsFrom, trust: Trust) -> Self {
        places.truncate(limits::IMPORTED_CUTS);
        in_reading_order(&mut places);
        Self {
            places,
            from,
            trust,
            doubt: None,
        }
    }

    fn surface(&self) -> f64 {
        self.places.iter().map(Area::surface).sum()
    }
}

fn resized(family: &[Area], size: Pair) -> Vec<Area> {
    let resize = |area: &Area| Area::centred(area.centre(), lying_as(size, area.size()));
    family.iter().map(resize).collect()
}

impl Finder<'_> {
    /// Adds the lines that it finds in the pixels to the clues.
    pub fn find(&mut self, asked: &Asked) -> Option<Guess> {
        if let (Some(counts), Some(size)) = (asked.grid, asked.size)
            && (asked.corner.is_some() || asked.gap.is_some())
        {
            return Some(self.laid_out(counts, size, asked));
        }
        let has_grid = |guess: &Guess| {
            asked
                .grid
                .is_none_or(|counts| AXES.map(|axis| middles(&guess.places, axis).len()) == counts)
        };
        let whole = Area::page(self.page);
        let trim = self
            .clues
            .trim_box
            .filter(|trim| !trim.is_near(&whole, 0.5) && whole.grown(0.5).contains(trim));
        let trim = trim.filter(|trim| trim.surface() > 25.0 && could_be_a_card(trim.size()));
        if let Some(guess) = trim
            .and_then(|trim| self.as_marked(vec![trim], CutsFrom::Page))
            .filter(has_grid)
        {
            return Some(guess);
        }
        let mut guesses = self.outlined(&self.clues.boxes, DRAWN);
        if let Some(guess) = self
            .by_marks(&self.clues.strokes, 0.15, &mut guesses)
            .filter(has_grid)
        {
            return Some(guess);
        }
        let (strokes, mut patches) = scan::strokes_and_patches(self.ink);
        if !self.ink.is_on_paper() || self.ink.amount() > 0.7 * whole.surface() {
            patches.push(whole);
        }
        let marked = self.by_marks(&strokes, 0.3, &mut guesses).filter(has_grid);
        if marked.is_some() {
            self.clues.strokes.extend(strokes);
            return marked;
        }
        let as_card =
            could_be_a_card(self.page).then(|| self.readings(&[whole], CutsFrom::Page, DRAWN));
        let as_card = as_card
            .into_iter()
            .flatten()
            .filter(has_grid)
            .find(|it| it.from == CutsFrom::Page);
        if as_card
            .as_ref()
            .is_some_and(|guess| guess.trust > Trust::Low)
        {
            return as_card;
        }
        let drawn = guesses.len();
        guesses.extend(self.outlined(&patches, SCANNED));
        let best = self.best(&guesses, drawn, &has_grid);
        match (best, asked.grid) {
            (Some(best), None) if best.trust == Trust::Low && best.places.len() < 4 => {
                as_card.or(Some(best))
            }
            (Some(best), Some(_)) => Some(Guess {
                trust: best.trust.max(Trust::Fair),
                doubt: None,
                ..best
            }),
            (Some(best), None) => Some(self.with_other_sizes(best, &guesses)),
            (None, Some(counts)) => self.by_grid(counts, &patches, asked),
            (None, None) => as_card,
        }
    }

    /// The caller's grid, from its corner or else in the middle of the page.
    fn laid_out(&self, counts: [usize; 2], size: Pair, asked: &Asked) -> Guess {
        let gap = asked.gap.unwrap_or_default();
        let block = |size: Pair| {
            AXES.map(|axis| (size[axis] + gap[axis]) * counts[axis] as f64 - gap[axis])
        };
        let lay = |size: Pair| {
            let centred = Area::centred(Area::page(self.page).centre(), block(size));
            let pitch = AXES.map(|axis| size[axis] + gap[axis]);
            lattice(asked.corner.unwrap_or(centred.low), size, pitch, counts)
        };
        let page = Area::page(self.page).grown(0.5);
        let fits = |places: &Vec<Area>| places.iter().all(|place| page.contains(place));
        let places = [size, [size[1], size[0]]].map(lay).into_iter().find(fits);
        let doubt = places
            .is_none()
            .then_some("the grid that was given runs off the page");
        let guess = Guess::new(
            places.unwrap_or_else(|| lay(size)),
            CutsFrom::Given,
            Trust::High,
        );
        Guess { doubt, ..guess }
    }

    /// The caller's columns and rows, over all of the ink.
    fn by_grid(&self, counts: [usize; 2], patches: &[Area], asked: &Asked) -> Option<Guess> {
        let largest = patches.iter().map(Area::surface).fold(0.0, f64::max);
        let large = Vec::from_iter(
            patches
                .iter()
                .copied()
                .filter(|it| it.surface() > largest / 3.0),
        );
        let is_most = |it: &Area| self.left_over(&[*it]) < 0.2 * self.ink.amount();
        let divided = Area::around(&large).filter(is_most).and_then(|block| {
            let cells = block::given(&block, counts, self.sizes, self.ink);
            let size = cells[0].size();
            let trim = self
                .sizes
                .inside(size, SCANNED)
                .map_or(size, |(trim, _)| trim);
            let suits = asked.size.is_none_or(|given| has_shape(given, trim));
            suits.then(|| Guess::new(resized(&cells, trim), CutsFrom::Block, Trust::Fair))
        });
        let guess = divided.or_else(|| Some(self.laid_out(counts, asked.size?, asked)))?;
        let sides = Vec::from_iter(
            guess
                .places
                .iter()
                .take(30)
                .flat_map(|place| self.ink.sides(place)),
        );
        let is_wrong =
            3 * sides.iter().filter(|side| **side == Seam::Crossed).count() > sides.len();
        let doubt = is_wrong.then_some("the grid that was given cuts through the art");
        Some(Guess {
            doubt: guess.doubt.or(doubt),
            ..guess
        })
    }

    /// Gives the guess of true marks. That of mere lines joins the other `guesses`.
    fn by_marks(&self, strokes: &[Stroke], slack: f64, guesses: &mut Vec<Guess>) -> Option<Guess> {
        let marked = marks::find(strokes, self.page, slack)?;
        // Lines that stay within the cards are part of their design.
        let holds_them = |guess: &Guess| {
            let bounds = Area::around(&guess.places).map(|bounds| bounds.grown(0.5));
            guess.trust > Trust::Low && bounds.is_some_and(|bounds| bounds.contains(&marked.reach))
        };
        let is_lone = marked.cards.len() == 1
            && self.left_over(&marked.cards) > 0.5 * self.ink.amount() + 400.0;
        if marked.sticks_out && !is_lone && !guesses.iter().any(holds_them) {
            return self.as_marked(marked.cards, CutsFrom::Marks);
        }
        guesses.extend(self.readings(&marked.cards, CutsFrom::Lines, SCANNED));
        None
    }

    /// Marks say where to cut, whatever the size, unless they only frame a block or the bleed.
    fn as_marked(&self, cards: Vec<Area>, from: CutsFrom) -> Option<Guess> {
        let size = families::size(&cards);
        let is_usual = self.sizes.nearest(size, SCANNED).is_some();
        let trim = match self.sizes.given {
            Some(_) if is_usual => size,
            Some(given) => (self.sizes.inside(size, DRAWN).map(|(trim, _)| trim))
                .or(has_shape(given, size).then_some(size))?,
            None if is_usual || could_be_a_card(size) => size,
            None => return self.divided(&cards),
        };
        Some(Guess::new(resized(&cards, trim), from, Trust::High))
    }

    fn outlined(&self, boxes: &[Area], slack: f64) -> Vec<Guess> {
        let whole = Area::page(self.page);
        // A drawing's background, or its clip, says nothing.
        let is_telling = |family: &Vec<Area>| slack == SCANNED || !family[0].is_near(&whole, 1.0);
        let families = families::of(boxes, 2.0 * slack)
            .into_iter()
            .filter(is_telling);
        families
            .flat_map(|family| self.readings(&family, CutsFrom::Outlines, slack))
            .collect()
    }

    /// What boxes of one size could be: cards, cards with bleed, the frames on cards, or blocks.
    fn readings(&self, family: &[Area], from: CutsFrom, slack: f64) -> Vec<Guess> {
        let size = families::size(family);
        let guess = |size, trust| Guess::new(resized(family, size), from, trust);
        if self.sizes.nearest(size, slack).is_some() {
            return vec![guess(size, Trust::High)];
        }
        let is_frame = |pitch: &Pair| {
            let [across, down] = AXES.map(|axis| pitch[axis] - size[axis]);
            across.max(down) < 16.0
                && (across - down).abs() < 1.0
                && self.sizes.nearest(*pitch, DRAWN).is_some()
        };
        let trim = self.sizes.inside(size, slack).map(|(trim, _)| trim);
        if let Some(size) = trim.or(families::pitch(family).filter(is_frame)) {
            return vec![guess(size, Trust::Fair)];
        }
        let as_it_is = match self.sizes.given {
            Some(given) => has_shape(given, size).then(|| guess(size, Trust::Fair)),
            None => could_be_a_card(size).then(|| guess(size, Trust::Low)),
        };
        let as_it_is = as_it_is.filter(|_| family.len() > 1 || from == CutsFrom::Page);
        as_it_is.into_iter().chain(self.divided(family)).collect()
    }

    fn divided(&self, blocks: &[Area]) -> Option<Guess> {
        let first = blocks
            .first()
            .filter(|first| blocks.len() <= 12 && upright(first.size())[1] > 80.0)?;
        let division = block::divide(first, self.sizes, self.ink)?;
        let size = division.cells[0].size();
        let (trim, trust) = match (
            self.sizes.nearest(size, SCANNED),
            self.sizes.inside(size, SCANNED),
        ) {
            (Some(_), _) => (size, Trust::Fair),
            (None, Some((trim, _))) => (trim, Trust::Fair),
            _ if self.sizes.given.is_some() => (size, Trust::Fair),
            _ if blocks.len() > 1 && could_be_a_card(first.size()) => return None,
            _ => (size, Trust::Low),
        };
        let lying_alike = blocks
            .iter()
            .filter(|it| lying_as(first.size(), it.size()) == first.size());
        let places = lying_alike.flat_map(|block| {
            let moved = |cell: &Area| {
                AXES.map(|axis| cell.centre()[axis] + block.centre()[axis] - first.centre()[axis])
            };
            Vec::from_iter(
                division
                    .cells
                    .iter()
                    .map(|cell| Area::centred(moved(cell), trim)),
            )
        });
        let doubt = division
            .has_rival
            .then_some("its block of cards can be divided in more than one way");
        Some(Guess {
            doubt,
            ..Guess::new(places.collect(), CutsFrom::Block, trust)
        })
    }

    pub fn left_over(&self, places: &[Area]) -> f64 {
        self.ink.amount_outside(places, HALO, &self.ink.page())
    }

    /// The first `drawn` guesses come from the drawing, and are the more exact.
    fn best(
        &self,
        guesses: &[Guess],
        drawn: usize,
        suits: &dyn Fn(&Guess) -> bool,
    ) -> Option<Guess> {
        let all = self.ink.amount().max(1.0);
        let measured = guesses.iter().enumerate().filter(|(_, guess)| suits(guess));
        let mut measured = Vec::from_iter(
            measured.map(|(at, it)| (self.left_over(&it.places) / all, at < drawn, it)),
        );
        measured
            .retain(|(left, _, guess)| *left < if guess.trust == Trust::Low { 0.25 } else { 0.9 });
        let least = measured.iter().map(|it| it.0).fold(1.0, f64::min);
        measured.retain(|it| it.0 <= least + 0.03);
        let trust = measured.iter().map(|it| it.2.trust).max()?;
        measured.retain(|it| it.2.trust == trust);
        let used = |guess: &Guess| {
            let places = guess
                .places
                .iter()
                .filter(|place| !self.ink.is_empty(place));
            places.map(Area::surface).sum::<f64>()
        };
        let most = measured.iter().map(|it| used(it.2)).fold(0.0, f64::max);
        measured.retain(|it| used(it.2) >= 0.97 * most);
        let is_plain = |guess: &Guess| guess.from != CutsFrom::Block;
        let rank = |it: &(f64, bool, &Guess)| {
            (
                it.2.doubt.is_none(),
                is_plain(it.2),
                it.1,
                it.2.surface() as u64,
            )
        };
        let mut best = measured.into_iter().max_by_key(rank)?.2.clone();
        if best.trust == Trust::Low {
            let bounds = Area::around(&best.places)?.grown(HALO);
            if self.ink.amount_outside(&best.places, 1.0, &bounds) > 0.03 * all {
                best.doubt = Some("there is ink between the boxes that look like its cards");
            }
        }
        Some(best)
    }

    /// Adds cards of other usual sizes that lie beside the first.
    fn with_other_sizes(&self, mut best: Guess, guesses: &[Guess]) -> Guess {
        for guess in guesses.iter().filter(|guess| guess.trust == Trust::High) {
            let is_apart = |it: &Area| {
                !best
                    .places
                    .iter()
                    .any(|known| known.overlaps(&it.grown(-0.8)))
            };
            if best.trust == Trust::High && guess.places.iter().all(is_apart) {
                best.places.extend(&guess.places);
            }
        }
        Guess {
            doubt: best.doubt,
            ..Guess::new(best.places, best.from, best.trust)
        }
    }

    /// Another page's places, as they are or mirrored, if this page's ink fits them.
    pub fn borrow(&self, places: &[Area], own: Option<&Guess>) -> Option<Guess> {
        let whole = Area::page(self.page);
        let mirrored =
            |axis| Vec::from_iter(places.iter().map(|place| place.mirrored(axis, &whole)));
        let fit = |places: Vec<Area>| {
            let used = Vec::from_iter(places.iter().filter(|place| !self.ink.is_empty(place)));
            let sketches = Vec::from_iter(used.iter().map(|place| self.ink.sketch(place)));
            let sides = Vec::from_iter(used.iter().flat_map(|place| self.ink.sides(place)));
            let share =
                |kind| sides.iter().filter(|it| **it == kind).count() as f64 / sides.len() as f64;
            let first = sketches.first()?;
            let is_repeated = used.len() == places.len()
                && used.len() > 1
                && sketches.iter().all(|it| it.is_like(first));
            let is_kept = |own: &Guess| {
                let is_known = |it: &Area| places.iter().any(|place| place.is_near(it, 0.6));
                is_same_size(own.places[0].size(), places[0].size())
                    && own.places.iter().all(is_known)
            };
            let is_edged = share(Seam::Sharp) > 0.3 || own.is_some_and(is_kept);
            let is_framed = share(Seam::Calm) + share(Seam::Sharp) > 0.9
                && !sketches.iter().any(|it| it.is_plain());
            let is_whole = share(Seam::Crossed) < 0.1 && (is_edged || is_framed);
            let fault = first.lopsidedness() / 100.0 - share(Seam::Sharp);
            (is_repeated || is_whole).then_some((fault, places))
        };
        let fitting = [mirrored(0), places.to_vec(), mirrored(1)]
            .into_iter()
            .filter_map(fit);
        let (_, places) = fitting.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Guess::new(places, CutsFrom::OtherPages, Trust::High))
    }

    /// How far art runs past all of these cuts before it meets another card, a mark or the page's edge.
    pub fn bleed(&self, places: &[Area]) -> f64 {
        let mut room: f64 = 3.4;
        for (index, place) in places.iter().enumerate() {
            for axis in AXES {
                room = room
                    .min(place.low[axis])
                    .min(self.page[axis] - place.high[axis]);
            }
            for other in &places[..index] {
                let [across, down] = place.within(other).size();
                room = room.min(-across.min(down) / 2.0);
            }
        }
        for place in places.iter().take(40) {
            for stroke in self
                .clues
                .strokes
                .iter()
                .filter(|_| room > 0.0)
                .collect::<Vec<_>>()
            {
                let (axis, other) = (stroke.axis, 1 - stroke.axis);
                let is_on_a_cut = [place.low, place.high]
                    .iter()
                    .any(|end| (end[axis] - stroke.at).abs() < 0.3);
                let away =
                    (place.low[other] - stroke.span[1]).max(stroke.span[0] - place.high[other]);
                room = if is_on_a_cut { room.min(away) } else { room };
            }
        }
        if room < 0.9 {
            0.0
        } else {
            self.ink.overrun(places, room)
        }
    }
}
