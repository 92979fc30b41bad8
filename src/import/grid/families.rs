//! Sorts boxes into families of one size, each of which could be a page's cards.

use crate::import::area::{AXES, Area, Pair, is_near, median, middles, upright};

const MOST_BOXES: usize = 3_000;
const MOST_FAMILIES: usize = 14;

/// The families that take up the most room. No two boxes of one overlap.
pub(super) fn of(boxes: &[Area], slack: f64) -> Vec<Vec<Area>> {
    let mut boxes = boxes.to_vec();
    boxes.sort_by(|a, b| b.surface().total_cmp(&a.surface()));
    let mut families: Vec<Vec<Area>> = Vec::new();
    for area in boxes.into_iter().take(MOST_BOXES) {
        let is_kin =
            |it: &&mut Vec<Area>| is_near(upright(it[0].size()), upright(area.size()), slack);
        match families.iter_mut().rev().take(40).find(is_kin) {
            Some(family) if family.iter().any(|known| known.is_near(&area, 1.5)) => {}
            Some(family) => family.push(area),
            None => families.push(vec![area]),
        }
    }
    let room = |family: &Vec<Area>| family[0].surface() * family.len() as f64;
    families.sort_by(|a, b| room(b).total_cmp(&room(a)));
    families.retain(|family| {
        let clashes = |at: usize| {
            family[..at]
                .iter()
                .any(|it| it.overlaps(&family[at].grown(-0.8)))
        };
        !(0..family.len()).any(clashes)
    });
    families.truncate(MOST_FAMILIES);
    families
}

/// The middle one of their sizes, lying as the first does.
pub(super) fn size(family: &[Area]) -> Pair {
    let sizes = || family.iter().map(|area| upright(area.size()));
    let size = AXES.map(|axis| median(sizes().map(|size| size[axis])).unwrap_or(0.0));
    super::sizes::lying_as(size, family[0].size())
}

/// How far it is from one to the next. In a single row or column, the gap is taken to be the same both ways.
pub(super) fn pitch(family: &[Area]) -> Option<Pair> {
    let size = size(family);
    let gaps = AXES.map(|axis| {
        let middles = middles(family, axis);
        let steps = middles.windows(2).map(|pair| pair[1] - pair[0]);
        steps.min_by(f64::total_cmp).map(|step| step - size[axis])
    });
    let either = gaps[0].or(gaps[1])?;
    Some(AXES.map(|axis| size[axis] + gaps[axis].unwrap_or(either)))
}
