//! A simulated printer drifts, and a simulated person reads only what is on the paper.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::base::presets::{self, Flip};
use crate::impose::{Item, impose};
use crate::options::Options;
use crate::scene::Segment;

type Spot = [f64; 2];

fn spot(point: Point) -> Spot {
    [point.x.to_mm(), point.y.to_mm()]
}

fn distance(a: Spot, b: Spot) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// Turns a spot clockwise about a pivot, then moves it.
fn moved([x, y]: Spot, pivot: Spot, degrees: f64, by: Spot) -> Spot {
    let radius = distance([x, y], pivot);
    let angle = (y - pivot[1]).atan2(x - pivot[0]) + degrees.to_radians();
    [
        pivot[0] + radius * angle.cos() + by[0],
        pivot[1] + radius * angle.sin() + by[1],
    ]
}

#[derive(Debug)]
struct Printer {
    flip: Flip,
    shift: Spot,
    degrees: f64,
}

impl Printer {
    /// Where a point of a back page is seen from the front. Paper skews about its leading edge.
    fn shows(&self, back: &Sheet, point: Point) -> Spot {
        let [width, height] = [back.size.width.to_mm(), back.size.height.to_mm()];
        let Offset { x, y, degrees } = back.offset;
        let middle = [width / 2.0, height / 2.0];
        let sent = moved(spot(point), middle, degrees, [x.to_mm(), y.to_mm()]);
        let [x, y] = moved(sent, [width / 2.0, 0.0], self.degrees, self.shift);
        match self.flip {
            Flip::Long => [width - x, y],
            Flip::Short => [x, height - y],
        }
    }
}

fn strokes(mark: &Mark) -> Vec<Vec<Point>> {
    let mut strokes: Vec<Vec<Point>> = Vec::new();
    for segment in &mark.path {
        match *segment {
            Segment::Move(point) => strokes.push(vec![point]),
            Segment::Line(point) => strokes.last_mut().unwrap().push(point),
            _ => {}
        }
    }
    strokes
}

fn nearest_words(sheet: &Sheet, to: Spot, bold: bool) -> &str {
    let away = |caption: &Caption| distance(spot(caption.at), to);
    let is_a_name = |caption: &&Caption| caption.bold == bold && caption.wrap.is_none();
    let captions = sheet.captions.iter().filter(is_a_name);
    let nearest = captions.min_by(|a, b| away(a).total_cmp(&away(b)));
    &nearest.unwrap().text
}

/// Follows the sheet's instructions: the flip edge, and the scales to the nearest half tick.
fn read([front, back]: &[Sheet; 2], printer: &Printer) -> (String, [f64; 3]) {
    let seen = |mark: &Mark| -> Vec<Vec<Spot>> {
        let through = |stroke: Vec<Point>| stroke.iter().map(|&p| printer.shows(back, p)).collect();
        strokes(mark).into_iter().map(through).collect()
    };
    let (pointers, square) = (seen(&back.marks[0]), seen(&back.marks[1]).remove(0));
    let holds_square = |corners: &Vec<Point>| {
        let (least, most) = (spot(corners[0]), spot(corners[2]));
        let is_inside = |at: &Spot| (0..2).all(|i| (least[i]..most[i]).contains(&at[i]));
        square.iter().all(is_inside)
    };
    let is_box = |mark: &&Mark| mark.path.contains(&Segment::Close);
    let mut boxes = front.marks.iter().filter(is_box).flat_map(strokes);
    let filled = boxes.find(holds_square).expect("the square is in no box");
    let flip = nearest_words(front, spot(filled[2]), true).to_owned();

    let mut readings = BTreeMap::new();
    for mark in front.marks.iter().filter(|mark| !is_box(mark)) {
        let leaders = strokes(mark).into_iter().filter(|stroke| stroke.len() > 2);
        let numbered = |stroke: Vec<Point>| -> (Spot, f64) {
            let words = nearest_words(front, spot(*stroke.last().unwrap()), false);
            (spot(stroke[0]), words.parse().unwrap())
        };
        let ticks: Vec<(Spot, f64)> = leaders.map(numbered).collect();
        let pairs = ticks.windows(2);
        for (pair, line) in pairs.flat_map(|pair| pointers.iter().map(move |l| (pair, l))) {
            let Some(part) = crossing([pair[0].0, pair[1].0], [line[0], line[1]]) else {
                continue;
            };
            let value = pair[0].1 + (pair[1].1 - pair[0].1) * (part * 4.0).round() / 4.0;
            readings.insert(nearest_words(front, ticks[ticks.len() / 2].0, true), value);
        }
    }
    let names: String = readings.keys().copied().collect();
    assert_eq!(names, "ABXY", "{printer:?}");
    let turn = readings["A"] + readings["B"];
    (flip, [readings["X"], readings["Y"], turn])
}

/// How far along the first line the second crosses it, from 0 to 1.
fn crossing([a, b]: [Spot; 2], [c, d]: [Spot; 2]) -> Option<f64> {
    let side =
        |p: Spot, q: Spot, r: Spot| (q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]);
    let (from_a, from_b) = (side(c, d, a), side(c, d, b));
    (from_a * from_b <= 0.0 && side(a, b, c) * side(a, b, d) < 0.0)
        .then(|| from_a / (from_a - from_b))
}

/// The furthest that the middle of any back on a full sheet lands from the middle of its front.
fn worst_miss(printer: &Printer, options: &Options) -> f64 {
    let card = Item {
        size: Size::mm(52.0, 75.0),
        has_back: true,
        ..Item::default()
    };
    let sheets = impose(&[card; 30], options).unwrap();
    let pairs = sheets[0].placements.iter().zip(&sheets[1].placements);
    let misses = pairs.map(|(front, back)| {
        let landed = printer.shows(&sheets[1], back.trim.centre());
        distance(spot(front.trim.centre()), landed)
    });
    misses.fold(0.0, f64::max)
}

#[test]
fn the_readings_mend_a_drifting_printer() {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    let mut worst_before: f64 = 0.0;
    for name in ["a5", "a4", "letter", "legal", "a3"].repeat(40) {
        let paper = presets::paper(name).unwrap();
        let is_long = rng.random_bool(0.5);
        let printer = Printer {
            flip: if is_long { Flip::Long } else { Flip::Short },
            shift: [rng.random_range(-2.2..2.2), rng.random_range(-4.0..4.0)],
            degrees: rng.random_range(-0.4..0.4),
        };
        let (flip, [x, y, degrees]) = read(&sheets(paper, Offset::default()).unwrap(), &printer);
        assert_eq!(flip, format!("--flip {:?}", printer.flip).to_lowercase());

        let offset = format!("{x}mm,{y}mm,{degrees}").parse().unwrap();
        let plain = Options {
            paper,
            flip: printer.flip,
            ..Options::default()
        };
        worst_before = worst_before.max(worst_miss(&printer, &plain));
        // Half a tick of misreading on each scale comes to less than this.
        let miss = worst_miss(&printer, &Options { offset, ..plain });
        assert!(miss < 0.35, "{name}: {miss} mm, {printer:?}");

        let (_, left_over) = read(&sheets(paper, offset).unwrap(), &printer);
        for (reading, most) in left_over.into_iter().zip([0.25, 0.25, 0.1]) {
            let is_mended = reading.abs() <= most + 1e-9;
            assert!(is_mended, "{name}: {left_over:?}, {printer:?}");
        }
    }
    assert!(worst_before > 4.0);
}

#[test]
fn the_rulers_are_true_on_any_paper_and_nothing_is_in_the_margin() {
    for name in ["a5", "a4", "letter", "sra3"] {
        let paper = presets::paper(name).unwrap();
        let pages = sheets(paper, Offset::default()).unwrap();
        let places = |words: &str| -> Vec<Spot> {
            let all = pages[0].captions.iter().filter(|c| c.text == words);
            all.map(|caption| spot(caption.at)).collect()
        };
        let (zeros, ends) = (places("0"), places("100 mm"));
        let is_100_mm = |from: Spot, to: Spot| (distance(from, to) - 100.0).abs() < 1e-6;
        let is_true = |end: &&Spot| zeros.iter().any(|zero| is_100_mm(*zero, **end));
        assert_eq!(ends.iter().filter(is_true).count(), 2, "{name}");

        let printable = Rect::at_origin(paper).grown(Length::mm(-4.9));
        let marks = pages.iter().flat_map(|page| page.marks.iter());
        for point in marks.flat_map(strokes).flatten() {
            assert!(printable.contains(Rect::dot(point)), "{name}");
        }
    }
    let error = sheets(Size::mm(100.0, 150.0), Offset::default()).unwrap_err();
    assert!(error.to_string().contains("--paper a5"));
}
