//! Finds cuts from crop marks and cut lines.
//!
//! The marks of one sheet reach equally far, and further than any line of a card's own. So each line
//! is tried as the shortest of them, and the gaps between those that remain are read as cards and waste.

use crate::import::area::{AXES, Area, Pair, middles};
use crate::import::clues::{LEAST_CARD, Stroke};

/// For each axis. The lines that come nearest to the page's edge are kept.
const MOST_LINES: usize = 160;
const MOST_READINGS: usize = 24;

/// Strokes that are in line with each other.
struct Line {
    at: f64,
    /// In order, with the gaps of dashes closed.
    pieces: Vec<Pair>,
    reach: Pair,
}

pub(super) struct Marked {
    pub cards: Vec<Area>,
    /// The bounds of the marks.
    pub reach: Area,
    /// Whether the lines run on past the cards, as those of a table or a frame do not.
    pub sticks_out: bool,
}

impl Marked {
    /// All that the lines enclose, if it divides evenly with one of the cards at the same place in each part.
    pub fn whole_rows(&self) -> Option<Vec<Area>> {
        let middles = AXES.map(|axis| middles(&self.cards, axis));
        let is_even = |axis: &usize| {
            let step = self.reach.size()[*axis] / middles[*axis].len() as f64;
            middles[*axis]
                .windows(2)
                .all(|pair| (pair[1] - pair[0] - step).abs() < 0.4)
        };
        let counts = AXES.map(|axis| middles[axis].len());
        AXES.iter().all(is_even).then(|| self.reach.divided(counts))
    }
}

/// The two lines of each column or row.
type Reading<'a> = Vec<[&'a Line; 2]>;

/// The largest grid that the strokes mark out. They are as exact as `slack`.
pub(super) fn find(strokes: &[Stroke], page: Pair, slack: f64) -> Option<Marked> {
    let lines = AXES.map(|axis| lines(strokes, axis, page[1 - axis], slack));
    let [across, down] = [&lines[0], &lines[1]].map(|lines| readings(lines, slack));
    let pairs = across
        .iter()
        .flat_map(|columns| down.iter().map(move |rows| [columns, rows]));
    let worth = |it: &Marked| {
        let surface = it.cards.iter().map(Area::surface).sum::<f64>();
        // The bleed's own marks, or a frame around the page, give one large card.
        (surface * (it.cards.len().min(4) as f64), it.sticks_out)
    };
    pairs.filter_map(marked).max_by(|a, b| {
        worth(a)
            .partial_cmp(&worth(b))
            .unwrap_or(std::cmp::Ordering::Equal)
    })
}

fn lines(strokes: &[Stroke], axis: usize, length: f64, slack: f64) -> Vec<Line> {
    let mut strokes = Vec::from_iter(strokes.iter().filter(|stroke| stroke.axis == axis));
    strokes.sort_by(|a, b| a.at.total_cmp(&b.at));
    let mut lines = Vec::new();
    let mut rest = &strokes[..];
    while let Some(first) = rest.first() {
        let is_in_line = |pair: &[&Stroke]| {
            pair[1].at - pair[0].at <= slack && pair[1].at - first.at <= 3.0 * slack
        };
        let (group, after) =
            rest.split_at(1 + rest.windows(2).take_while(|it| is_in_line(it)).count());
        lines.push(line(group));
        rest = after;
    }
    let inset = |line: &Line| line.reach[0].min(length - line.reach[1]);
    lines.sort_by(|a, b| inset(a).total_cmp(&inset(b)));
    lines.truncate(MOST_LINES);
    lines.sort_by(|a, b| a.at.total_cmp(&b.at));
    lines
}

fn line(strokes: &[&Stroke]) -> Line {
    let mut spans = Vec::from_iter(strokes.iter().map(|stroke| stroke.span));
    spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
    spans.dedup_by(|next, last| {
        let joins = next[0] - last[1] < 2.5;
        last[1] = if joins { last[1].max(next[1]) } else { last[1] };
        joins
    });
    let reach = [spans[0][0], spans[spans.len() - 1][1]];
    // The outermost stroke is the mark. A white one only sets off the dark one beside it.
    let inset =
        |it: &Stroke| (it.span[0] - reach[0]).min(reach[1] - it.span[1]) + f64::from(it.is_white);
    let outermost = strokes.iter().min_by(|a, b| inset(a).total_cmp(&inset(b)));
    Line {
        at: outermost.map_or(0.0, |stroke| stroke.at),
        pieces: spans,
        reach,
    }
}

fn readings(lines: &[Line], slack: f64) -> Vec<Reading<'_>> {
    let mut found: Vec<Reading> = Vec::new();
    for shortest in lines {
        let [from, to] = shortest.reach;
        let reaches = |line: &&Line| line.reach[0] <= from + slack && line.reach[1] >= to - slack;
        let is_same = |a: &Reading, b: &Reading| {
            a.iter()
                .flatten()
                .map(|it| it.at)
                .eq(b.iter().flatten().map(|it| it.at))
        };
        let reading = read(&Vec::from_iter(lines.iter().filter(reaches)));
        found.extend(reading.filter(|new| !found.iter().any(|old| is_same(old, new))));
    }
    let covered = |reading: &Reading| reading.iter().map(width).sum::<f64>();
    found.sort_by(|a, b| covered(b).total_cmp(&covered(a)));
    found.truncate(MOST_READINGS);
    found
}

fn width(lines: &[&Line; 2]) -> f64 {
    lines[1].at - lines[0].at
}

/// The gaps of the width that takes up the most room are the cards.
fn read<'a>(lines: &[&'a Line]) -> Option<Reading<'a>> {
    let gaps = lines.array_windows::<2>().copied();
    let gaps = Vec::from_iter(gaps.filter(|gap| width(gap) >= LEAST_CARD));
    let like = |model: &[&Line; 2]| {
        Vec::from_iter(
            gaps.iter()
                .copied()
                .filter(|gap| (width(gap) - width(model)).abs() < 0.7),
        )
    };
    let room = |cards: &Reading| cards.iter().map(width).sum::<f64>();
    let cards = gaps
        .iter()
        .map(like)
        .max_by(|a, b| room(a).total_cmp(&room(b)))?;
    let is_close = |pair: &[[&Line; 2]]| pair[1][0].at - pair[0][1].at < 0.6 * width(&pair[0]);
    cards.windows(2).all(is_close).then_some(cards)
}

/// The grid, if each of its lines either sticks out of it or runs all along it.
fn marked(readings: [&Reading; 2]) -> Option<Marked> {
    let extents = readings.map(|cards| [cards[0][0].at, cards[cards.len() - 1][1].at]);
    let mut reach = Area::page([0.0; 2]);
    let mut sticks_out = false;
    for axis in AXES {
        let ([low, high], lines) = (extents[1 - axis], readings[axis].iter().flatten());
        let is_mark = |line: &&Line| {
            let is_before = |[from, to]: Pair| from < low - 0.9 && to > low - 20.0;
            let is_after = |[from, to]: Pair| to > high + 0.9 && from < high + 20.0;
            line.pieces
                .iter()
                .any(|piece| is_before(*piece) || is_after(*piece))
        };
        let is_ruled = |line: &&Line| {
            readings[1 - axis].iter().all(|ends| {
                let shared =
                    |piece: &Pair| (piece[1].min(ends[1].at) - piece[0].max(ends[0].at)).max(0.0);
                line.pieces.iter().map(shared).sum::<f64>() > 0.8 * width(ends)
            })
        };
        if !lines.clone().all(|line| is_mark(line) || is_ruled(line)) {
            return None;
        }
        sticks_out |= lines.clone().all(is_mark);
        reach.low[1 - axis] = lines.clone().map(|line| line.reach[0]).fold(low, f64::min);
        reach.high[1 - axis] = lines.map(|line| line.reach[1]).fold(high, f64::max);
    }
    let card = |row: &[&Line; 2], column: &[&Line; 2]| Area {
        low: [column[0].at, row[0].at],
        high: [column[1].at, row[1].at],
    };
    let cards = readings[1]
        .iter()
        .flat_map(|row| readings[0].iter().map(|column| card(row, column)));
    Some(Marked {
        cards: cards.collect(),
        reach,
        sticks_out,
    })
}
