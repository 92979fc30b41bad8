//! Whether cards look alike: roughly, to tell fronts from backs, and closely, to count copies.

use super::area::median;
use crate::pictures::Pixels;

const SIDE: usize = 24;
/// Samples along each side of one of a sketch's cells.
const SAMPLES: usize = 5;

/// A card in a few hundred shades of grey.
#[derive(Clone, Debug)]
pub(super) struct Sketch(Vec<u8>);

impl Sketch {
    /// `shade` takes shares of the card's width and height.
    pub fn new(shade: impl Fn(f64, f64) -> u8) -> Self {
        let mut sums = vec![0; SIDE * SIDE];
        let steps = SIDE * SAMPLES;
        for row in 0..steps {
            let y = (row as f64 + 0.5) / steps as f64;
            for column in 0..steps {
                let x = (column as f64 + 0.5) / steps as f64;
                sums[row / SAMPLES * SIDE + column / SAMPLES] += usize::from(shade(x, y));
            }
        }
        Self(
            sums.into_iter()
                .map(|sum| (sum / (SAMPLES * SAMPLES)) as u8)
                .collect(),
        )
    }

    fn differences(&self, other: &Self) -> impl Iterator<Item = u8> {
        self.0.iter().zip(&other.0).map(|(a, b)| a.abs_diff(*b))
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.differences(other).all(|difference| difference <= 44) && self.distance(other) < 4.0
    }

    /// The mean difference in shade.
    pub fn distance(&self, other: &Self) -> f64 {
        self.differences(other).map(f64::from).sum::<f64>() / self.0.len() as f64
    }

    /// How far it is from looking the same upside down.
    pub fn lopsidedness(&self) -> f64 {
        self.distance(&Self(self.0.iter().rev().copied().collect()))
    }

    pub fn is_plain(&self) -> bool {
        self.0.iter().all(|shade| shade.abs_diff(self.0[0]) < 8)
    }

    /// Whether this shows all that `others` have in common, where that is most of a card.
    pub fn has_frame_of(&self, others: &[&Self]) -> bool {
        let shared = |at: usize| {
            let usual = median(others.iter().map(|other| f64::from(other.0[at])))? as u8;
            let agreeing = others
                .iter()
                .filter(|other| other.0[at].abs_diff(usual) < 16);
            (10 * agreeing.count() >= 9 * others.len()).then(|| self.0[at].abs_diff(usual) < 24)
        };
        let frame = Vec::from_iter((0..self.0.len()).filter_map(shared));
        let missing = frame.iter().filter(|is_shown| !**is_shown).count();
        others.len() > 1 && 3 * frame.len() >= self.0.len() && 50 * missing <= frame.len()
    }
}

/// One of each look among these.
pub(super) fn looks<'a>(sketches: impl IntoIterator<Item = &'a Sketch>) -> Vec<&'a Sketch> {
    let mut different: Vec<&Sketch> = Vec::new();
    for sketch in sketches {
        // More than this many are just many.
        if different.len() < 200 && !different.iter().any(|known| known.is_like(sketch)) {
            different.push(sketch);
        }
    }
    different
}

/// Whether two pictures of one size show the same card. Copies on a sheet seldom lie alike on the
/// pixels, so they may differ a little at sharp edges, and more so if they were `scanned`.
pub(super) fn is_same(a: &Pixels, b: &Pixels, scanned: bool) -> bool {
    if (a.width, a.height) != (b.width, b.height) {
        return false;
    }
    let (noise, percent) = if scanned { (12, 35) } else { (2, 12) };
    let (stride, mut drift) = (4 * a.width as usize, 0_i64);
    for start in (stride..a.samples.len().saturating_sub(stride)).step_by(stride) {
        if a.samples[start..start + stride] == b.samples[start..start + stride] {
            continue;
        }
        for at in start + 4..start + stride - 4 {
            let difference = i32::from(a.samples[at]) - i32::from(b.samples[at]);
            drift += i64::from(difference);
            if difference.abs() > noise {
                let around = [at, at - 4, at + 4, at - stride, at + stride].map(|at| a.samples[at]);
                let contrast =
                    around.iter().max().unwrap_or(&0) - around.iter().min().unwrap_or(&0);
                if difference.abs() > noise + i32::from(contrast) * percent / 100 {
                    return false;
                }
            }
        }
    }
    // A tint is not noise.
    drift.unsigned_abs() <= a.samples.len() as u64
}
