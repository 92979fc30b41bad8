//! Whether cards look alike: roughly, to tell fronts from backs, and closely, to count copies.

use super::area::median;
use crate::base::cache::Key;
use crate::pictures::Pixels;

const SIDE: usize = 24;
/// Samples along each side of one of a sketch's cells.
const SAMPLES: usize = 5;

/// A card in a few hundred colours, and its words.
#[derive(Clone, Debug)]
pub(super) struct Sketch {
    /// Red, green and blue, row by row.
    samples: Vec<u8>,
    /// Cards with different words differ, however small the print.
    words: Option<Key>,
}

impl Sketch {
    /// `colour` takes shares of the card's width and height.
    pub fn new(colour: impl Fn(f64, f64) -> [u8; 3]) -> Self {
        let mut sums = vec![[0; 3]; SIDE * SIDE];
        let steps = SIDE * SAMPLES;
        for row in 0..steps {
            let y = (row as f64 + 0.5) / steps as f64;
            for column in 0..steps {
                let [red, green, blue] = colour((column as f64 + 0.5) / steps as f64, y);
                let sum = &mut sums[row / SAMPLES * SIDE + column / SAMPLES];
                *sum = [
                    sum[0] + red as usize,
                    sum[1] + green as usize,
                    sum[2] + blue as usize,
                ];
            }
        }
        let means = sums
            .as_flattened()
            .iter()
            .map(|sum| (sum / (SAMPLES * SAMPLES)) as u8);
        Self {
            samples: means.collect(),
            words: None,
        }
    }

    pub fn with_words(self, words: &str) -> Self {
        Self {
            words: Some(Key::of(words)),
            ..self
        }
    }

    fn differences(&self, other: &Self) -> impl Iterator<Item = u8> {
        self.samples
            .iter()
            .zip(&other.samples)
            .map(|(a, b)| a.abs_diff(*b))
    }

    pub fn is_like(&self, other: &Self) -> bool {
        self.words == other.words
            && self.differences(other).all(|difference| difference <= 44)
            && self.distance(other) < 4.0
    }

    /// The mean difference in a sample.
    pub fn distance(&self, other: &Self) -> f64 {
        self.differences(other).map(f64::from).sum::<f64>() / self.samples.len() as f64
    }

    /// How far it is from looking the same upside down.
    pub fn lopsidedness(&self) -> f64 {
        let samples = self.samples.rchunks(3).flatten().copied().collect();
        self.distance(&Self {
            samples,
            words: None,
        })
    }

    pub fn is_plain(&self) -> bool {
        let first = self.samples[..3].iter().cycle();
        self.samples
            .iter()
            .zip(first)
            .all(|(a, b)| a.abs_diff(*b) < 8)
    }

    /// Whether this shows all that `others` have in common, where that is much of a card.
    pub fn has_frame_of(&self, others: &[&Self]) -> bool {
        let others = &others[..others.len().min(24)];
        let shared = |at: usize| {
            let usual = median(others.iter().map(|other| f64::from(other.samples[at])))? as u8;
            let agreeing = others
                .iter()
                .filter(|other| other.samples[at].abs_diff(usual) < 16);
            (10 * agreeing.count() >= 9 * others.len())
                .then(|| self.samples[at].abs_diff(usual) < 24)
        };
        let frame = Vec::from_iter((0..self.samples.len()).filter_map(shared));
        let missing = frame.iter().filter(|is_shown| !**is_shown).count();
        others.len() > 1
            && 5 * frame.len() >= 2 * self.samples.len()
            && 100 * missing <= frame.len()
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

/// JPEG keeps colour more coarsely than brightness, so a sharp edge may have a fringe that differs by
/// this much in one colour. An emblem in another colour differs in more samples.
const STRONGEST_FRINGE: i32 = 120;
const SAMPLES_TO_A_FRINGE: usize = 500;

/// How far the brightness of a pixel of `a` lies outside that of the pixels around it in `b`.
fn brightness_excess(a: &[u8], b: &[u8], pixel: usize, stride: usize) -> i32 {
    let brightness = |samples: &[u8], at: usize| {
        let [red, green, blue] = [0, 1, 2].map(|colour| i32::from(samples[at + colour]));
        (77 * red + 150 * green + 29 * blue) / 256
    };
    let rows = [pixel - stride, pixel, pixel + stride].into_iter();
    let around = rows
        .flat_map(|at| [at - 4, at, at + 4])
        .map(|at| brightness(b, at));
    let (low, high) = around.fold((255, 0), |(low, high), it| (it.min(low), it.max(high)));
    (low - brightness(a, pixel)).max(brightness(a, pixel) - high)
}

/// How closely two pictures must agree to show the same card.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rigour {
    /// Copies on a sheet seldom lie quite alike on the pixels, so sharp edges may differ a little.
    Drawn,
    Scanned,
    /// Edges may lie a whole pixel apart, and JPEG may fringe them with colour. That could hide the
    /// smallest print, which backs do not have.
    ScannedBack,
}

pub(super) fn is_same(a: &Pixels, b: &Pixels, rigour: Rigour) -> bool {
    if (a.width, a.height) != (b.width, b.height) {
        return false;
    }
    let (noise, percent) = match rigour {
        Rigour::Drawn => (2, 22),
        Rigour::Scanned => (12, 35),
        Rigour::ScannedBack => (24, 0),
    };
    let (stride, mut drifts) = (4 * a.width as usize, [0_i64; 4]);
    let mut fringes_left = a.samples.len() / SAMPLES_TO_A_FRINGE;
    let (a, b) = (&a.samples[..], &b.samples[..]);
    let range = |samples: &[u8], at: usize| {
        let around =
            [at - stride, at, at + stride].map(|at| [at - 4, at, at + 4].map(|at| samples[at]));
        let around = around.as_flattened().iter().map(|it| i32::from(*it));
        around.fold((255, 0), |(low, high), it| (it.min(low), it.max(high)))
    };
    let excess = |sample: u8, (low, high): (i32, i32)| {
        (low - i32::from(sample)).max(i32::from(sample) - high)
    };
    for start in (stride..a.len().saturating_sub(stride)).step_by(stride) {
        if a[start..start + stride] == b[start..start + stride] {
            continue;
        }
        for at in start + 4..start + stride - 4 {
            let difference = a[at] as i32 - b[at] as i32;
            drifts[at % 4] += difference as i64;
            if difference > noise || difference < -noise {
                let (low, high) = range(a, at);
                let is_near = match rigour {
                    Rigour::ScannedBack => {
                        let excess = excess(b[at], (low, high)).max(excess(a[at], range(b, at)));
                        fringes_left = fringes_left.saturating_sub(usize::from(excess > noise));
                        let is_as_bright =
                            |(a, b)| brightness_excess(a, b, at / 4 * 4, stride) <= 2 * noise;
                        excess <= noise
                            || (excess <= STRONGEST_FRINGE
                                && fringes_left > 0
                                && [(a, b), (b, a)].into_iter().all(is_as_bright))
                    }
                    _ => difference.abs() <= noise + (high - low) * percent / 100,
                };
                if !is_near {
                    return false;
                }
            }
        }
    }
    // A tint is not noise.
    let most = a.len() as u64 / if rigour == Rigour::ScannedBack { 1 } else { 3 };
    drifts.iter().all(|drift| drift.unsigned_abs() <= most)
}
