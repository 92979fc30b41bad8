//! Finds the places of the cards on one page.
//!
//! Each kind of clue makes its own guess. Marks are believed first. Among the rest, the guess that
//! leaves the least ink off its cards wins, and then the one whose size is a usual one.

mod block;
mod families;
mod finder;
mod given;
mod marks;
mod sizes;

pub(super) use finder::{Finder, Guess, Trust};
pub(super) use sizes::{Sizes, has_shape, lying_as};

use super::area::{AXES, Area, Pair, middles, upright};
use super::asked::Asked;
use super::clues::Stroke;
use super::ink::Seam;
use super::page::CutsFrom;
use super::scan;
use finder::{DRAWN, HALO, SCANNED, resized};
use marks::Marked;
use sizes::could_be_a_card;

/// How far out of line the strokes of one mark may be, in a drawing and in pixels.
const DRAWN_MARK: f64 = 0.15;
const SEEN_MARK: f64 = 0.3;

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
            .by_marks(&self.clues.strokes, DRAWN_MARK, &mut guesses)
            .filter(has_grid)
        {
            return Some(guess);
        }
        let (strokes, mut patches) = scan::strokes_and_patches(self.ink);
        if !self.ink.is_on_paper() || self.ink.amount() > 0.7 * whole.surface() {
            patches.push(whole);
        }
        let marked = self
            .by_marks(&strokes, SEEN_MARK, &mut guesses)
            .filter(has_grid);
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

    /// Gives the guess of true marks. That of mere lines joins the other `guesses`.
    fn by_marks(&self, strokes: &[Stroke], slack: f64, guesses: &mut Vec<Guess>) -> Option<Guess> {
        let marked = marks::find(strokes, self.page, slack)?;
        if self.is_table(&marked) {
            let cards = marked.whole_rows().unwrap_or(vec![marked.reach]);
            guesses.extend(self.readings(&cards, CutsFrom::Lines, SCANNED));
            return None;
        }
        // The stems of letters line up from card to card as marks do, but leave much outside.
        let leaves_much = self.left_over(&marked.cards) > 0.15 * self.ink.amount() + 400.0;
        let is_lettering = leaves_much && slack == SEEN_MARK;
        // Lines that stay within the cards are part of their design.
        let holds_them = |guess: &Guess| {
            let bounds = Area::around(&guess.places).map(|bounds| bounds.grown(0.5));
            (guess.trust > Trust::Low || leaves_much)
                && bounds.is_some_and(|bounds| bounds.contains(&marked.reach))
        };
        let is_lone = marked.cards.len() == 1
            && self.left_over(&marked.cards) > 0.5 * self.ink.amount() + 400.0;
        if marked.sticks_out && !is_lone && !is_lettering && !guesses.iter().any(holds_them) {
            return self.as_marked(marked.cards, CutsFrom::Marks);
        }
        guesses.extend(self.readings(&marked.cards, CutsFrom::Lines, SCANNED));
        None
    }

    /// Whether the lines that seem to stick out are those of further cells, such as each card's title.
    fn is_table(&self, marked: &Marked) -> bool {
        let is_left_out =
            |at: Pair| marked.reach.holds(at) && !marked.cards.iter().any(|card| card.holds(at));
        let words = self
            .clues
            .words
            .iter()
            .filter(|words| is_left_out(words.at));
        let sides = self.ink.sides(&marked.reach);
        let is_flush = |axis: &usize| {
            Area::around(&marked.cards)
                .is_some_and(|cards| marked.reach.size()[*axis] - cards.size()[*axis] < 1.0)
        };
        AXES.iter().any(is_flush)
            && sides.iter().filter(|side| **side == Seam::Sharp).count() >= 3
            && 2 * words.count() >= marked.cards.len()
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
            None => {
                return self.divided(&cards).filter(|it| {
                    it.trust > Trust::Low && self.left_over(&it.places) < 0.2 * self.ink.amount()
                });
            }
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
        // Boxes of a usual size are better evidence than a frame that happens to divide into one.
        let is_plain = |guess: &Guess| guess.from != CutsFrom::Block;
        if trust > Trust::Low
            && measured
                .iter()
                .any(|it| is_plain(it.2) && it.0 <= least + 0.01)
        {
            measured.retain(|it| is_plain(it.2));
        }
        let used = |guess: &Guess| {
            let places = guess
                .places
                .iter()
                .filter(|place| !self.ink.is_empty(place));
            places.map(Area::surface).sum::<f64>()
        };
        let most = measured.iter().map(|it| used(it.2)).fold(0.0, f64::max);
        measured.retain(|it| used(it.2) >= 0.97 * most);
        let rank = |it: &(f64, bool, &Guess)| {
            (
                it.2.doubt.is_none(),
                is_plain(it.2),
                it.1,
                it.2.surface() as u64,
            )
        };
        let mut best = measured.into_iter().max_by_key(rank)?.2.clone();
        // Boxes that lie far apart may be only the pictures on the cards.
        let size = families::size(&best.places);
        let is_wide = |pitch: Pair| {
            AXES.iter()
                .any(|axis| pitch[*axis] - size[*axis] > 2.0 * HALO)
        };
        if best.trust == Trust::Low || families::pitch(&best.places).is_some_and(is_wide) {
            let bounds = Area::around(&best.places)?.grown(HALO);
            let slack = if best.trust == Trust::Low { 1.0 } else { HALO };
            if self.ink.amount_outside(&best.places, slack, &bounds) > 0.03 * all {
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
}
