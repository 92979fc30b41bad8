//! Divides a block of cards that touch, with no line to tell where.

use super::sizes::{Sizes, USUAL_BLEEDS, has_shape};
use crate::import::area::{AXES, Area, Pair, median, upright};
use crate::import::ink::{Ink, Seam};

const MOST_ALONG_A_SIDE: usize = 12;
/// A card of no known size is looked for down to this width.
const LEAST_UNKNOWN: f64 = 28.0;

pub(super) struct Division {
    /// With any bleed that each card has to itself.
    pub cells: Vec<Area>,
    counts: [usize; 2],
    is_known: bool,
    /// The shares of the inner sides that are sharp, and that cross art.
    sharp: f64,
    crossed: f64,
    /// Whether another division is as likely.
    pub has_rival: bool,
}

impl Division {
    fn new(block: &Area, counts: [usize; 2], is_known: bool, ink: &Ink) -> Self {
        let cells = block.divided(counts);
        let mut seams = Vec::new();
        for (index, cell) in cells.iter().enumerate() {
            let place = [index % counts[0], index / counts[0]];
            for axis in AXES.into_iter().filter(|axis| place[*axis] > 0) {
                seams.push(ink.seam(
                    axis,
                    cell.low[axis],
                    [cell.low[1 - axis], cell.high[1 - axis]],
                ));
            }
        }
        let count = |kind| seams.iter().filter(|seam| **seam == kind).count() as f64;
        let all = seams.len().max(1) as f64;
        Self {
            sharp: count(Seam::Sharp) / all,
            crossed: count(Seam::Crossed) / (all - count(Seam::Bare)).max(1.0),
            has_rival: false,
            cells,
            counts,
            is_known,
        }
    }

    /// How unlike their neighbours the cells are, or `None` if they show nothing at all.
    fn variety(&self, ink: &Ink) -> Option<f64> {
        let used = self
            .cells
            .iter()
            .filter(|cell| !ink.is_empty(cell))
            .take(24);
        let sketches = Vec::from_iter(used.map(|cell| ink.sketch(cell)));
        let plain = sketches.iter().filter(|sketch| sketch.is_plain()).count();
        let steps = [1, self.counts[0]].map(|step| {
            let pairs = sketches.iter().zip(sketches.iter().skip(step));
            median(pairs.map(|(a, b)| a.distance(b))).unwrap_or(0.0)
        });
        (2 * plain < sketches.len() || self.sharp > 0.7).then_some(steps[0].max(steps[1]))
    }

    fn refines(&self, other: &Self) -> bool {
        AXES.iter()
            .all(|axis| self.counts[*axis].is_multiple_of(other.counts[*axis]))
    }
}

fn cell(block: &Area, counts: [usize; 2]) -> Pair {
    AXES.map(|axis| block.size()[axis] / counts[axis] as f64)
}

/// The ways in which these counts give cards of a known size: with no bleed, with bleed for each, or
/// with bleed around the block.
fn known(block: &Area, counts: [usize; 2], sizes: &Sizes, ink: &Ink) -> Vec<Division> {
    let size = cell(block, counts);
    let slack = 0.15 + 0.5 / counts[0].min(counts[1]) as f64;
    let is_whole = sizes.nearest(size, slack).is_some() || sizes.inside(size, slack).is_some();
    let inner = USUAL_BLEEDS.map(|bleed| block.grown(-bleed));
    let inner = inner
        .into_iter()
        .find(|inner| sizes.nearest(cell(inner, counts), slack / 2.0).is_some());
    let blocks = is_whole.then_some(*block).into_iter().chain(inner);
    blocks
        .map(|block| Division::new(&block, counts, true, ink))
        .collect()
}

/// Divides by the caller's counts.
pub(super) fn given(block: &Area, counts: [usize; 2], sizes: &Sizes, ink: &Ink) -> Vec<Area> {
    let best = known(block, counts, sizes, ink)
        .into_iter()
        .rev()
        .max_by(|a, b| (a.sharp - a.crossed).total_cmp(&(b.sharp - b.crossed)));
    best.map_or_else(|| block.divided(counts), |division| division.cells)
}

pub(super) fn divide(block: &Area, sizes: &Sizes, ink: &Ink) -> Option<Division> {
    // A clip, or a machine's marks, may lie far outside the cards.
    let edges = ink
        .sides(block)
        .into_iter()
        .filter(|side| matches!(side, Seam::Sharp | Seam::Calm));
    if edges.count() < 2 && !block.is_near(&ink.page(), 1.0) {
        return None;
    }
    let along = || 1..=MOST_ALONG_A_SIDE;
    let mut found = Vec::new();
    for counts in along()
        .flat_map(|rows| along().map(move |columns| [columns, rows]))
        .skip(1)
    {
        let [short, long] = upright(cell(block, counts));
        let is_likely = match sizes.given {
            Some(size) => has_shape(size, [short, long]) && short > 12.0,
            None => {
                (LEAST_UNKNOWN..=100.0).contains(&short) && (1.3..1.75).contains(&(long / short))
            }
        };
        let known = known(block, counts, sizes, ink);
        if known.is_empty() && is_likely {
            found.push(Division::new(block, counts, false, ink));
        }
        found.extend(known);
    }
    found.retain(|it| it.crossed <= if it.is_known { 0.5 } else { 0.15 });
    let mut found = Vec::from_iter(
        found
            .into_iter()
            .filter_map(|it| Some((it.variety(ink)?, it))),
    );
    // Plain cards can be divided anywhere without crossing art, so an unknown size needs more.
    found.retain(|(variety, it)| it.is_known || it.sharp > 0.5 || *variety < 30.0);
    let fault = |(variety, it): &(f64, Division)| {
        2.0 * it.crossed - it.sharp + variety / 60.0 + f64::from(!it.is_known)
    };
    found.sort_by(|a, b| {
        fault(a)
            .total_cmp(&fault(b))
            .then(a.1.cells.len().cmp(&b.1.cells.len()))
    });
    let limit = fault(found.first()?) + 0.1;
    found.retain(|it| fault(it) < limit);
    // Where small cards are told apart, or repeat, so do pairs of them.
    let least_variety = found.iter().map(|it| it.0).fold(f64::MAX, f64::min);
    let is_finest = |(variety, it): &(f64, Division)| {
        let repeats = it.crossed == 0.0 && *variety < least_variety + 3.0;
        (it.sharp > 0.9 || repeats) && found.iter().all(|(_, other)| it.refines(other))
    };
    let finest = found.iter().position(is_finest);
    let has_rival = finest.is_none() && found.iter().any(|(_, it)| it.counts != found[0].1.counts);
    let (_, best) = found.swap_remove(finest.unwrap_or(0));
    Some(Division { has_rival, ..best })
}
