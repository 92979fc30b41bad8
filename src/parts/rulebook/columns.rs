//! Parts strips into columns, and columns into pages.

use std::ops::Range;

use super::strip::{Break, Strip, height};

/// The step in which the columns of the last page are levelled, in points.
const STEP: f32 = 4.0;
/// A last page with less than this on it, in points, is left in one column.
const LEAST_LEVELLED: f32 = 90.0;

impl Break {
    /// The share of a column that is worth leaving empty to avoid this break.
    fn cost(self) -> f32 {
        match self {
            Self::Best => 0.0,
            Self::Good => 0.03,
            Self::Fair => 0.05,
            Self::Poor => 0.22,
            Self::Never => 10.0,
        }
    }
}

/// Where the column that begins at `start` ends. It takes at least one strip.
fn column_end(strips: &[Strip], start: usize, room: f32) -> usize {
    let mut used = strips[start].leading_height();
    let mut best = (f32::INFINITY, start + 1);
    for (index, strip) in strips.iter().enumerate().skip(start + 1) {
        let cost = strip.start.cost() + (room - used) / room;
        if cost <= best.0 {
            best = (cost, index);
        }
        used += strip.gap + strip.height;
        if used > room {
            return best.1;
        }
    }
    strips.len()
}

fn page(strips: &[Strip], mut start: usize, columns: usize, room: f32) -> Vec<Range<usize>> {
    let mut page = Vec::new();
    while page.len() < columns && start < strips.len() {
        if strips[start].leading_height() > room {
            break;
        }
        let end = column_end(strips, start, room);
        page.push(start..end);
        start = end;
    }
    page
}

/// The same strips in columns of about one height, if that takes no bad break.
fn levelled(
    strips: &[Strip],
    start: usize,
    columns: usize,
    room: f32,
) -> Option<Vec<Range<usize>>> {
    let total = height(&strips[start..]);
    if total < LEAST_LEVELLED {
        return None;
    }
    let heights = (0u16..u16::MAX).map(|step| total / columns as f32 + f32::from(step) * STEP);
    let pages = (heights.take_while(|height| *height < room))
        .map(|height| (height, page(strips, start, columns, height)))
        .filter(|(_, page)| page.last().is_some_and(|last| last.end == strips.len()));
    let cost = |(height, page): &(f32, Vec<Range<usize>>)| {
        let breaks = page.iter().skip(1).map(|it| strips[it.start].start.cost());
        height / room + breaks.sum::<f32>() / 2.0
    };
    let best = pages.min_by(|a, b| cost(a).total_cmp(&cost(b)))?;
    (cost(&best) < Break::Never.cost() / 2.0).then_some(best.1)
}

/// The columns of each page, or `None` if some strip is taller than a column. The first page has
/// less room, for the title.
pub(super) fn pages(
    strips: &[Strip],
    columns: usize,
    first_room: f32,
    room: f32,
) -> Option<Vec<Vec<Range<usize>>>> {
    let (mut pages, mut start) = (Vec::new(), 0);
    loop {
        let room = if pages.is_empty() { first_room } else { room };
        let full = page(strips, start, columns, room);
        let end = full.last().map_or(start, |last| last.end);
        if end == strips.len() {
            pages.push(levelled(strips, start, columns, room).unwrap_or(full));
            return Some(pages);
        }
        if full.is_empty() && !pages.is_empty() {
            return None;
        }
        pages.push(full);
        start = end;
    }
}
