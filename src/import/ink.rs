//! A page in shades of grey, and what can be asked of it about a place or a line.

use super::area::{AXES, Area, Pair, median, upright};
use super::likeness::Sketch;
use crate::pictures::Pixels;

/// Paper is at least this light, even in a scan.
const WHITE: u8 = 205;

pub(super) struct Ink {
    /// Each pixel's darkest channel, so that yellow shows.
    pub shades: Vec<u8>,
    /// Four samples to a pixel.
    colours: Vec<u8>,
    pub size: [usize; 2],
    pub per_mm: f64,
    /// The shade around the page's edge.
    pub ground: u8,
    /// Shades that are closer than this may differ only by noise.
    pub noise: u8,
    /// The middle of each square millimetre that is not all ground.
    spots: Vec<Pair>,
}

/// What lies along a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Seam {
    /// An edge, or a thin line.
    Sharp,
    /// One flat colour, such as two black borders that meet.
    Calm,
    Bare,
    /// Art or text.
    Crossed,
}

impl Ink {
    pub fn new(pixels: Pixels, per_mm: f64) -> Self {
        let mut shades = Vec::with_capacity(pixels.samples.len() / 4);
        for &[red, green, blue, _] in pixels.samples.as_chunks::<4>().0 {
            let darker = if red < green { red } else { green };
            shades.push(if darker < blue { darker } else { blue });
        }
        let mut ink = Self {
            size: [pixels.width as usize, pixels.height as usize],
            colours: pixels.samples,
            ground: 255,
            noise: 0,
            spots: Vec::new(),
            shades,
            per_mm,
        };
        // A scanner leaves a shadow at the very edge.
        let ring = ink.page().grown(-2.0);
        let sides = AXES
            .into_iter()
            .flat_map(|axis| [(axis, ring.low[axis]), (axis, ring.high[axis])]);
        let span = |axis: usize| [ring.low[1 - axis], ring.high[1 - axis]];
        let rim = Vec::from_iter(sides.flat_map(|(axis, at)| ink.along(axis, at, span(axis))));
        // Cards may run off two sides of the paper.
        let light = Vec::from_iter(rim.iter().copied().filter(|shade| *shade >= WHITE));
        let rim = if 4 * light.len() >= rim.len() {
            light
        } else {
            rim
        };
        ink.ground = median(rim.iter().map(|shade| f64::from(*shade))).unwrap_or(255.0) as u8;
        let spread = median(rim.iter().map(|shade| shade.abs_diff(ink.ground).into()));
        ink.noise = (9.0 + 6.0 * spread.unwrap_or(0.0)).min(40.0) as u8;
        ink.spots = ink.find_spots();
        ink
    }

    fn find_spots(&self) -> Vec<Pair> {
        let step = (self.per_mm.round() as usize).max(1);
        let inside =
            |axis: usize| (2 * step..self.size[axis].saturating_sub(2 * step)).step_by(step);
        let mut spots = Vec::new();
        for y in inside(1) {
            for x in inside(0) {
                // A diagonal meets every line that passes through the square.
                if (0..step).any(|at| self.is_ink(self.shades[(y + at) * self.size[0] + x + at])) {
                    spots.push([x, y].map(|at| (at + step / 2) as f64 / self.per_mm));
                }
            }
        }
        spots
    }

    pub fn page(&self) -> Area {
        Area::page(self.size.map(|side| side as f64 / self.per_mm))
    }

    pub fn is_on_paper(&self) -> bool {
        self.ground >= WHITE
    }

    /// Whether a shade stands out from the ground. What is lighter than paper does not.
    pub fn is_ink(&self, shade: u8) -> bool {
        shade.abs_diff(self.ground) > self.noise && (shade < self.ground || self.ground < WHITE)
    }

    fn is_paper(&self, shade: u8) -> bool {
        shade >= WHITE
            && shade.saturating_add(self.noise)
                >= if self.is_on_paper() { self.ground } else { 255 }
    }

    /// The shade at `at` on `axis`, and `across` on the other one.
    pub fn shade(&self, axis: usize, at: f64, across: f64) -> u8 {
        let (x, y) = if axis == 0 {
            (at, across)
        } else {
            (across, at)
        };
        self.shades[self.index(x, y)]
    }

    fn index(&self, x: f64, y: f64) -> usize {
        let column = ((x * self.per_mm) as usize).min(self.size[0] - 1);
        let row = ((y * self.per_mm) as usize).min(self.size[1] - 1);
        row * self.size[0] + column
    }

    /// Shades at even steps on the line that crosses `axis` at `at`.
    pub fn along(&self, axis: usize, at: f64, [from, to]: Pair) -> Vec<u8> {
        let count = (((to - from) * 2.0) as usize).clamp(1, 160);
        let step = (to - from) / count as f64;
        let shade = |index: usize| self.shade(axis, at, from + (index as f64 + 0.5) * step);
        (0..count).map(shade).collect()
    }

    /// About how many square millimetres hold ink.
    pub fn amount(&self) -> f64 {
        self.spots.len() as f64
    }

    /// As [`Self::amount`], for what lies in `frame` and over `slack` from every card.
    pub fn amount_outside(&self, cards: &[Area], slack: f64, frame: &Area) -> f64 {
        let cards = Vec::from_iter(cards.iter().map(|card| card.grown(slack)));
        let mut outside = 0;
        for row in self.spots.chunk_by(|a, b| a[1] == b[1]) {
            let y = row[0][1];
            let in_row = |area: &Area| {
                let before = |x: f64| row.partition_point(|spot| spot[0] < x);
                let is_met = area.low[1] <= y && y <= area.high[1];
                is_met.then(|| (before(area.low[0]), before(area.high[0])))
            };
            let Some((mut done, end)) = in_row(frame) else {
                continue;
            };
            let mut covered = Vec::from_iter(cards.iter().filter_map(in_row));
            covered.sort_unstable();
            for (from, to) in covered.into_iter().chain([(end, end)]) {
                outside += from.min(end).saturating_sub(done);
                done = done.max(to);
            }
        }
        outside as f64
    }

    /// What lies on a card's side. Its ends are left out, since corners may be round.
    pub fn seam(&self, axis: usize, at: f64, [from, to]: Pair) -> Seam {
        let corner = ((to - from) / 5.0).min(5.0);
        let pixel = 1.0 / self.per_mm;
        let line = |aside: f64| self.along(axis, at + aside, [from + corner, to - corner]);
        let lines =
            |middle: f64| [-2.0, -1.0, 0.0, 1.0, 2.0].map(|step| line(middle + step * pixel));
        let contrasts = |lines: &[Vec<u8>; 5]| {
            let contrast = |index: usize| {
                let shades = lines.iter().map(|line| line[index]);
                shades.clone().max().unwrap_or(0) - shades.min().unwrap_or(0)
            };
            Vec::from_iter((0..lines[0].len()).map(contrast))
        };
        let on = lines(0.0);
        let here = contrasts(&on);
        let [before, after] = [-5.0, 5.0].map(|step| contrasts(&lines(step * pixel)));
        let stands_out = |index: &usize| {
            let beside = before[*index].min(after[*index]);
            here[*index] > self.noise && here[*index] / 2 > beside
        };
        // A dashed line is there for under half of its length.
        if 5 * (0..here.len()).filter(stands_out).count() >= 2 * here.len() {
            return Seam::Sharp;
        }
        let usual = median(on[2].iter().map(|shade| f64::from(*shade))).unwrap_or(0.0) as u8;
        let odd = on
            .iter()
            .flatten()
            .filter(|shade| shade.abs_diff(usual) > self.noise + 6);
        match odd.count() * 8 <= here.len() {
            true if self.is_paper(usual) => Seam::Bare,
            true => Seam::Calm,
            false => Seam::Crossed,
        }
    }

    pub fn sides(&self, card: &Area) -> [Seam; 4] {
        [0, 1, 2, 3].map(|side| {
            let (axis, ends) = (side % 2, [card.low, card.high]);
            self.seam(axis, ends[side / 2][axis], ends.map(|end| end[1 - axis]))
        })
    }

    /// Whether a place is bare paper, but for any outline, marks and its neighbours' bleed.
    pub fn is_empty(&self, place: &Area) -> bool {
        let (border, middle) = (place.grown(-1.2), place.centre());
        let is_inked = |axis: usize| {
            let ends = [border.low[axis], border.high[axis]];
            !ends
                .iter()
                .any(|at| self.is_paper(self.shade(axis, *at, middle[1 - axis])))
        };
        if AXES.into_iter().all(is_inked) {
            return false;
        }
        let inside = place.grown(-(upright(place.size())[0] / 6.0).min(3.7));
        let pixel = |at: f64, axis: usize| ((at * self.per_mm) as usize).min(self.size[axis]);
        let [columns, rows] =
            AXES.map(|axis| pixel(inside.low[axis], axis)..pixel(inside.high[axis], axis));
        // Dust on a scanner's glass.
        let mut allowed = if self.noise > 9 {
            columns.len() * rows.len() / 1500
        } else {
            0
        };
        for row in rows {
            for shade in self.shades[row * self.size[0]..]
                .get(columns.clone())
                .unwrap_or_default()
            {
                if !self.is_paper(*shade) {
                    if allowed == 0 {
                        return false;
                    }
                    allowed -= 1;
                }
            }
        }
        true
    }

    /// How far the art runs on past the sides of these cards, up to `most`.
    pub fn overrun(&self, cards: &[Area], most: f64) -> f64 {
        let (step, mut runs) = (1.0 / self.per_mm, Vec::new());
        for (card, side) in cards
            .iter()
            .take(40)
            .flat_map(|card| (0..4).map(move |side| (card, side)))
        {
            let axis = side % 2;
            let (at, outward) = if side < 2 {
                (card.low[axis], -step)
            } else {
                (card.high[axis], step)
            };
            for tenth in [2.0, 4.0, 6.0, 8.0] {
                let across = card.low[1 - axis] + card.size()[1 - axis] * tenth / 10.0;
                let is_art =
                    |steps: f64| !self.is_paper(self.shade(axis, at + outward * steps, across));
                if is_art(-3.0) {
                    let steps = (1..=(most / step) as u32).find(|steps| !is_art(f64::from(*steps)));
                    runs.push(steps.map_or(most, |steps| f64::from(steps) * step));
                }
            }
        }
        runs.sort_by(f64::total_cmp);
        runs.get(runs.len() / 5).copied().unwrap_or(0.0)
    }

    pub fn sketch(&self, card: &Area) -> Sketch {
        let inside = card.grown(-1.0);
        let [width, height] = inside.size();
        Sketch::new(|x, y| {
            let at = 4 * self.index(inside.low[0] + x * width, inside.low[1] + y * height);
            [self.colours[at], self.colours[at + 1], self.colours[at + 2]]
        })
    }
}
