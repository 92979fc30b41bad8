//! The sizes that cards are likely to have.

use crate::base::presets::CARDS;
use crate::import::area::{AXES, Pair, is_near, upright};

/// The built-in games' cards, other usual ones, and square tiles.
const UNNAMED: [Pair; 10] = [
    [52.0, 75.0],
    [54.0, 85.0],
    [57.0, 89.0],
    [69.85, 120.65],
    [80.0, 120.0],
    [88.9, 127.0],
    [50.8, 50.8],
    [63.5, 63.5],
    [70.0, 70.0],
    [88.9, 88.9],
];
pub(in crate::import) const USUAL_BLEEDS: [f64; 2] = [3.0, 3.175];
/// Nothing larger is taken for one card, unless the caller says so.
const LARGEST: Pair = [130.0, 180.0];

#[derive(Clone)]
pub(in crate::import) struct Sizes {
    known: Vec<Pair>,
    /// The caller's size, which is then the only one known, and may have any bleed.
    pub given: Option<Pair>,
}

/// `size`, lying the way that `model` does.
pub(in crate::import) fn lying_as(size: Pair, model: Pair) -> Pair {
    let [short, long] = upright(size);
    if model[0] > model[1] {
        [long, short]
    } else {
        [short, long]
    }
}

/// Whether one could be the other, printed larger or smaller.
pub(in crate::import) fn has_shape(a: Pair, b: Pair) -> bool {
    let [a, b] = [a, b].map(upright).map(|[short, long]| long / short);
    (a / b - 1.0).abs() < 0.025
}

pub(in crate::import) fn could_be_a_card(size: Pair) -> bool {
    let [short, long] = upright(size);
    short <= LARGEST[0] && long <= LARGEST[1] && long < 3.2 * short
}

impl Sizes {
    pub fn new(given: Option<Pair>) -> Self {
        let named = CARDS
            .iter()
            .map(|(_, size)| [size.width.to_mm(), size.height.to_mm()]);
        let known = given.map_or_else(|| named.chain(UNNAMED).collect(), |size| vec![size]);
        Self { known, given }
    }

    pub fn and(&self, size: Pair) -> Self {
        let mut more = self.clone();
        more.known.push(size);
        more
    }

    /// The nearest known size within `slack`, lying as `size` does.
    pub fn nearest(&self, size: Pair, slack: f64) -> Option<Pair> {
        let error = |known: &Pair| (known[0] - size[0]).hypot(known[1] - size[1]);
        let known = self.known.iter().map(|known| lying_as(*known, size));
        known
            .filter(|known| is_near(*known, size, slack))
            .min_by(|a, b| error(a).total_cmp(&error(b)))
    }

    /// The known size that this is with bleed on all sides, and that bleed.
    pub fn inside(&self, size: Pair, slack: f64) -> Option<(Pair, f64)> {
        if let Some(given) = self.given.map(|given| lying_as(given, size)) {
            let [across, down] = AXES.map(|axis| size[axis] - given[axis]);
            let is_bleed = (across - down).abs() <= slack + 0.1 && (1.5..13.0).contains(&across);
            return is_bleed.then_some((given, across.min(down) / 2.0));
        }
        let reading = |bleed: f64| {
            let trim = size.map(|side| side - 2.0 * bleed);
            let known = self.nearest(trim, slack + 0.1)?;
            Some((known, bleed, (known[0] - trim[0]).hypot(known[1] - trim[1])))
        };
        let best = USUAL_BLEEDS
            .into_iter()
            .filter_map(reading)
            .min_by(|a, b| a.2.total_cmp(&b.2));
        best.map(|(known, bleed, _)| (known, bleed))
    }

    /// The size to print a card at that measures this on its page.
    pub fn printed(&self, size: Pair) -> Pair {
        if let Some(given) = self.given.filter(|given| has_shape(*given, size)) {
            return lying_as(given, size);
        }
        let rounded = |step: f64| size.map(|side| (side / step).round() * step);
        let round = [0.5, 25.4 / 8.0]
            .map(rounded)
            .into_iter()
            .find(|it| is_near(*it, size, 0.13));
        self.nearest(size, 0.45).or(round).unwrap_or(rounded(0.1))
    }
}
