//! Lays out the grid that the caller gives.

use super::block;
use super::finder::{Finder, Guess, SCANNED, Trust, resized};
use super::sizes::has_shape;
use crate::import::area::{AXES, Area, Pair, lattice};
use crate::import::asked::Asked;
use crate::import::ink::Seam;
use crate::import::page::CutsFrom;

impl Finder<'_> {
    /// The caller's grid, from its corner or else in the middle of the page.
    pub(super) fn laid_out(&self, counts: [usize; 2], size: Pair, asked: &Asked) -> Guess {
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
    pub(super) fn by_grid(
        &self,
        counts: [usize; 2],
        patches: &[Area],
        asked: &Asked,
    ) -> Option<Guess> {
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
}
