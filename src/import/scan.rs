//! Reads clues from a page's pixels: how far it is askew, its thin lines, and its patches of ink.

use std::ops::Range;

use super::area::{AXES, Area};
use super::clues::{LEAST_CARD, Stroke};
use super::ink::Ink;

const MOST_SKEW: f64 = 3.0;
/// In millimetres. A crop mark is shorter, and a card's side is longer.
const LONG: f64 = 12.0;

/// The clockwise turn, in degrees, that lines up the most edges in rows and columns.
pub(super) fn skew(ink: &Ink) -> f64 {
    let ([width, height], shades) = (ink.size, &ink.shades);
    // Each is where an edge crosses an axis, where that is on the other one, and its strength.
    let mut edges: [Vec<[f64; 3]>; 2] = Default::default();
    let rim = (3.0 * ink.per_mm) as usize + 1;
    for (axis, strides) in [[1, width], [width, 1]].into_iter().enumerate() {
        let [length, breadth] = [ink.size[axis], ink.size[1 - axis]];
        for across in (rim..breadth.saturating_sub(rim)).step_by(12) {
            for at in rim..length.saturating_sub(rim) {
                let index = at * strides[0] + across * strides[1];
                let step = shades[index].abs_diff(shades[index - strides[0]]);
                if step > ink.noise {
                    edges[axis].push([
                        at as f64,
                        across as f64 - breadth as f64 / 2.0,
                        step.into(),
                    ]);
                }
            }
        }
    }
    let margin = (width + height) as f64 * MOST_SKEW.to_radians();
    let sharpness = |degrees: f64| {
        let mut total = 0.0;
        for (edges, sign) in edges.iter().zip([1.0, -1.0]) {
            let slope = sign * degrees.to_radians().tan();
            let mut sums = vec![0.0; width + height + 2 * margin as usize + 4];
            for [at, across, strength] in edges {
                // Spread over three rows, so that no angle gains by falling on whole ones.
                let place = at + across * slope + margin + 1.0;
                let (row, part) = (place as usize, place.fract());
                let [first, last] = [(1.0 - part) * (1.0 - part) / 2.0, part * part / 2.0];
                sums[row - 1] += strength * first;
                sums[row] += strength * (1.0 - first - last);
                sums[row + 1] += strength * last;
            }
            total += sums.iter().map(|sum| sum * sum).sum::<f64>();
        }
        total
    };
    let mut best = (sharpness(0.0), 0.0);
    for (step, count) in [(0.15, (MOST_SKEW / 0.15) as i32), (0.03, 4), (0.006, 4)] {
        let middle = best.1;
        for degrees in (-count..=count).map(|at| middle + f64::from(at) * step) {
            let found = sharpness(degrees);
            if found > best.0 {
                best = (found, degrees);
            }
        }
    }
    if f64::abs(best.1) < 0.02 { 0.0 } else { best.1 }
}

/// The stretches of ink in each column, for the axis 0, or in each row.
fn runs(ink: &Ink, axis: usize) -> Vec<Vec<Range<usize>>> {
    let is_ink: [bool; 256] = std::array::from_fn(|shade| ink.is_ink(shade as u8));
    let strides = [1, ink.size[0]];
    let (length, stride) = (ink.size[1 - axis], strides[1 - axis]);
    let line = |at: usize| {
        let (mut found, mut next, mut index) = (Vec::new(), 0, at * strides[axis]);
        let shades = &ink.shades[..];
        while next < length {
            let (start, kind) = (next, is_ink[shades[index] as usize]);
            while next < length && is_ink[shades[index] as usize] == kind {
                next += 1;
                index += stride;
            }
            if kind {
                found.push(start..next);
            }
        }
        found
    };
    (0..ink.size[axis]).map(line).collect()
}

/// Thin lines on bare ground, and the bounds of each patch of ink that could be a card or a block.
pub(super) fn strokes_and_patches(ink: &Ink) -> (Vec<Stroke>, Vec<Area>) {
    let runs = AXES.map(|axis| runs(ink, axis));
    let strokes = AXES
        .into_iter()
        .flat_map(|axis| strokes(ink, axis, &runs[axis]));
    let patches = touching(&runs[1], (LEAST_CARD * ink.per_mm) as usize);
    let patches = patches
        .iter()
        .filter_map(|patch| without_marks(ink, &runs, patch));
    (strokes.collect(), patches.collect())
}

fn strokes(ink: &Ink, axis: usize, lines: &[Vec<Range<usize>>]) -> Vec<Stroke> {
    let strides = [1, ink.size[0]];
    let shade =
        |at: usize, across: usize| ink.shades[at * strides[axis] + across * strides[1 - axis]];
    let [near, far] = [0.5, 0.9].map(|mm: f64| (mm * ink.per_mm).ceil() as usize);
    let shortest = (1.4 * ink.per_mm) as usize;
    let mut found = Vec::new();
    let inner = lines
        .iter()
        .enumerate()
        .take(lines.len().saturating_sub(far));
    for (at, runs) in inner.skip(far) {
        let is_alone = |across: usize| {
            !ink.is_ink(shade(at - near, across))
                && !ink.is_ink(shade(at + near, across))
                && !ink.is_ink(shade(at - far, across))
                && !ink.is_ink(shade(at + far, across))
        };
        for run in runs.iter().filter(|run| run.len() >= shortest) {
            let mut start = run.start;
            while start < run.end {
                let end = (start..run.end)
                    .find(|across| !is_alone(*across))
                    .unwrap_or(run.end);
                if end - start >= shortest {
                    let depth = |at: usize| {
                        let depths =
                            (start..end).map(|across| shade(at, across).abs_diff(ink.ground));
                        depths.take(60).map(f64::from).sum::<f64>()
                    };
                    let depths = Vec::from_iter((at - near..=at + near).map(depth));
                    // Each line is noted once, from its darkest pixels.
                    if depths.iter().all(|depth| *depth <= depths[near]) {
                        let least = depths.iter().copied().fold(f64::MAX, f64::min);
                        let weights = depths.iter().map(|depth| depth - least);
                        let moment: f64 = weights
                            .clone()
                            .zip(0..)
                            .map(|(it, at)| it * f64::from(at))
                            .sum();
                        let middle = moment / weights.sum::<f64>().max(1.0) + (at - near) as f64;
                        found.push(Stroke {
                            axis,
                            at: (middle + 0.5) / ink.per_mm,
                            span: [start, end].map(|end| end as f64 / ink.per_mm),
                            is_white: false,
                        });
                    }
                }
                // Solid ink has no lines in it, and can be crossed in strides.
                start = end + if end == start { near } else { 1 };
            }
        }
    }
    found
}

/// The columns and rows that each set of touching runs takes up, if there are `least` of both.
fn touching(rows: &[Vec<Range<usize>>], least: usize) -> Vec<[Range<usize>; 2]> {
    fn root(parents: &mut [usize], mut at: usize) -> usize {
        while parents[at] != at {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        at
    }
    let (mut parents, mut bounds) = (Vec::new(), Vec::<[Range<usize>; 2]>::new());
    let mut above: &[Range<usize>] = &[];
    for (y, row) in rows.iter().enumerate() {
        let first_above = parents.len() - above.len();
        for run in row {
            let own = parents.len();
            parents.push(own);
            bounds.push([run.clone(), y..y + 1]);
            let from = above.partition_point(|other| other.end < run.start);
            for index in (from..above.len()).take_while(|index| above[*index].start <= run.end) {
                let other = root(&mut parents, first_above + index);
                parents[other] = own;
                for axis in AXES {
                    let (a, b) = (&bounds[own][axis], &bounds[other][axis]);
                    bounds[own][axis] = a.start.min(b.start)..a.end.max(b.end);
                }
            }
        }
        above = row;
    }
    let whole = bounds
        .into_iter()
        .enumerate()
        .filter(|(at, _)| parents[*at] == *at);
    let patches = whole.map(|(_, patch)| patch);
    patches
        .filter(|patch| patch.iter().all(|side| side.len() >= least))
        .collect()
}

/// A patch's bounds without the marks that stick out of it, to a part of a pixel.
fn without_marks(
    ink: &Ink,
    runs: &[Vec<Vec<Range<usize>>>; 2],
    patch: &[Range<usize>; 2],
) -> Option<Area> {
    let long = (LONG * ink.per_mm) as usize;
    let mut area = Area::page([0.0; 2]);
    for axis in AXES {
        let across = &patch[1 - axis];
        let longest = |at: usize| {
            let inside = runs[axis][at]
                .iter()
                .filter(|run| run.start >= across.start && run.end <= across.end);
            let run = inside
                .max_by_key(|run| run.len())
                .filter(|run| run.len() >= long)?;
            Some((at, [run.start, run.end].map(|end| end as f64 / ink.per_mm)))
        };
        // Blur spreads an edge, so it is put where as much ink lies outside as is missing inside.
        let edge = |(at, span): (usize, [f64; 2]), inward: f64| {
            let depth = |steps: f64| {
                let line = ink.along(axis, (at as f64 + 0.5 + steps * inward) / ink.per_mm, span);
                line.iter()
                    .map(|shade| f64::from(shade.abs_diff(ink.ground)))
                    .sum::<f64>()
            };
            let depths = [0.0, 1.0, 2.0].map(depth);
            let full = depths.into_iter().fold(1.0, f64::max);
            let missing: f64 = depths
                .iter()
                .take_while(|it| **it < full)
                .map(|it| 1.0 - it / full)
                .sum();
            (at as f64 + 0.5 + (missing - 0.5) * inward) / ink.per_mm
        };
        area.low[axis] = edge(patch[axis].clone().find_map(longest)?, 1.0);
        area.high[axis] = edge(patch[axis].clone().rev().find_map(longest)?, -1.0);
    }
    area.size()
        .iter()
        .all(|side| *side >= LEAST_CARD)
        .then_some(area)
}
