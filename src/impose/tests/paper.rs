//! Prints random decks on simulated paper, turns or folds it in three dimensions, and cuts it up.

use std::collections::BTreeSet;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::super::block::Axis;
use super::super::sheet::Placement;
use super::super::*;
use super::pieces::{check_board, check_shapes};
use crate::base::presets::Flip;
use crate::base::units::{Point, Rect};
use crate::options;
use crate::scene::{Mark, Pen, Segment, Shade, Stroke, Turn};

/// In millimetres: the tolerance of a cut, and half the width of a line on it.
const CLOSE: f64 = 0.05;

type Vector = [f64; 3];

/// Half a turn in space about the line through `pivot` in direction `axis`.
fn swing(point: Vector, pivot: Vector, axis: Vector) -> Vector {
    let from_pivot = [0, 1, 2].map(|i| point[i] - pivot[i]);
    let along: f64 = (0..3).map(|i| from_pivot[i] * axis[i]).sum();
    [0, 1, 2].map(|i| pivot[i] + 2.0 * along * axis[i] - from_pivot[i])
}

/// Where the art's top left, top right and bottom left corners are printed, and a point above it.
fn corners(placement: &Placement, card: Size) -> [Vector; 4] {
    let (sin, cos) = placement.turn.degrees().to_radians().sin_cos();
    let centre = placement.trim.centre();
    let (w, h) = (card.width.to_mm() / 2.0, card.height.to_mm() / 2.0);
    [[-w, -h, 0.0], [w, -h, 0.0], [-w, h, 0.0], [0.0, 0.0, 1.0]].map(|[x, y, z]| {
        let (left, top) = (centre.x.to_mm(), centre.y.to_mm());
        [left + x * cos - y * sin, top + x * sin + y * cos, z]
    })
}

/// Whether the back, once the paper is swung about `axis`, is where turning the cut-out front like
/// a book page would have it.
fn is_behind(front: &Placement, back: &Placement, card: Size, page: Size, axis: Vector) -> bool {
    let middle = [page.width.to_mm() / 2.0, page.height.to_mm() / 2.0, 0.0];
    let printed = corners(back, card).map(|corner| swing(corner, middle, axis));
    let front = corners(front, card);
    let spine = [0, 1, 2].map(|i| (front[2][i] - front[0][i]) / card.height.to_mm());
    let wanted = front.map(|corner| swing(corner, [front[3][0], front[3][1], 0.0], spine));
    let mut pairs = printed.as_flattened().iter().zip(wanted.as_flattened());
    pairs.all(|(a, b)| (a - b).abs() < 1e-6)
}

fn random_job(rng: &mut ChaCha8Rng) -> (Vec<Item>, Options) {
    fn pick<T: Copy>(rng: &mut ChaCha8Rng, from: &[T]) -> T {
        from[rng.random_range(0..from.len())]
    }
    // Whole millimetres make exact fits common.
    fn length(rng: &mut ChaCha8Rng, least: f64, most: f64) -> Length {
        let mm = rng.random_range(least..most);
        Length::mm(if rng.random_bool(0.6) { mm.round() } else { mm })
    }
    fn maybe(rng: &mut ChaCha8Rng, chance: f64, least: f64, most: f64) -> Length {
        let length = rng.random_bool(chance).then(|| length(rng, least, most));
        length.unwrap_or_default()
    }
    use Layout::{Fold, Grid, Single, Tight};
    use Marks::{Crop, Crosses, Lines, Registration};
    use Order::{BackFirst, Duplex, Stack, StackReversed};
    let layout = pick(rng, &[Grid, Tight, Fold, Single]);
    let marks = [Crop, Crop, Crosses, Lines, Marks::None, Registration];
    let width = length(rng, 190.0, 330.0);
    let mut options = Options {
        paper: Size::new(width, width + length(rng, 60.0, 140.0)),
        margin: maybe(rng, 0.6, 0.5, 10.0),
        bleed: maybe(rng, 0.6, 0.5, 5.0),
        layout,
        single_on_paper: rng.random_bool(0.5),
        flip: pick(rng, &[Flip::Long, Flip::Short]),
        marks: pick(rng, &marks),
        corner_radius: maybe(rng, 0.3, 1.0, 6.0),
        order: pick(rng, &[Duplex, Stack, StackReversed, BackFirst]),
        ..Options::default()
    };
    if matches!(layout, Layout::Grid | Layout::Fold) {
        options.gap = maybe(rng, 0.6, 0.5, 6.0);
    }
    if options.marks == Marks::Registration && (layout == Layout::Fold || options.is_card_sized()) {
        options.marks = Marks::Crop;
    }
    let mut sizes: Vec<Size> = (0..rng.random_range(1..=3))
        .map(|_| Size::new(length(rng, 25.0, 95.0), length(rng, 25.0, 125.0)))
        .collect();
    if layout == Layout::Single {
        // This fits only when turned.
        sizes.push(Size::new(width + Length::mm(5.0), Length::mm(80.0)));
    }
    let mut kinds = Vec::from_iter(sizes.into_iter().map(|size| (size, Shape::Rectangle)));
    if rng.random_bool(0.5) {
        let across = length(rng, 13.0, 90.0);
        let hexagon = Size::new(across, across * 0.75_f64.sqrt());
        kinds.push((Size::new(across, across), Shape::Circle));
        kinds.push((pick(rng, &[hexagon, hexagon.turned()]), Shape::Hex));
        options.shape_gap = options.gap;
    }
    if options.marks == Marks::Registration {
        options.registration = options::Registration {
            has_four: rng.random_bool(0.5),
            inset: length(rng, 10.0, 18.0),
            arm: length(rng, 5.0, 20.0),
            line: Length::mm(pick(rng, &[0.3, 0.5, 1.0])),
        };
    }
    let backs = pick(rng, &[1.0, 1.0, 0.6, 0.0]);
    let items = Vec::from_iter((0..rng.random_range(1..60)).map(|_| {
        let (size, shape) = pick(rng, &kinds);
        let has_corners = shape == Shape::Rectangle && rng.random_bool(0.1);
        Item {
            size,
            shape,
            corners: has_corners.then(|| length(rng, 0.0, 6.0)),
            has_back: rng.random_bool(backs),
            is_tiled: false,
        }
    }));
    if layout != Single && rng.random_bool(0.4) {
        let places = full_sheet(items[0], &options).len();
        let skipped = (1..places.min(5)).map(|_| rng.random_range(0..places));
        options.skipped.0 = skipped.collect();
    }
    (items, options)
}

/// Where the fronts of a full sheet of this card lie, in reading order.
fn full_sheet(card: Item, options: &Options) -> Vec<Rect> {
    let options = Options {
        skipped: Places::default(),
        marks: match options.marks {
            Marks::Registration => Marks::Registration,
            _ => Marks::None,
        },
        ..options.clone()
    };
    let sheets = impose(&[card; 1200], &options).unwrap();
    let mut first = sheets.iter().filter(|sheet| sheet.number == 1);
    let first = first.find(|sheet| sheet.side == Side::Front).unwrap();
    let fronts = first.placements.iter().filter(|it| it.side == Side::Front);
    let mut trims = Vec::from_iter(fronts.map(|it| it.trim));
    trims.sort_by_key(|trim| [trim.top, trim.left].map(Length::microns));
    trims
}

/// The first sheet has its cards where a full one does, in all but the skipped places.
fn check_skipped_places(sheets: &[Sheet], first: Item, options: &Options) {
    let places = full_sheet(first, options);
    let free = (0..places.len()).filter(|place| !options.skipped.0.contains(place));
    let all = sheets.iter().filter(|sheet| sheet.number == 1);
    let fronts = (all.flat_map(|sheet| &sheet.placements)).filter(|it| it.side == Side::Front);
    let trims = Vec::from_iter(fronts.clone().map(|it| it.trim));
    let wanted = Vec::from_iter(free.take(trims.len()).map(|place| places[place]));
    assert_eq!(trims, wanted, "{options:?}");
    for front in fronts.filter(|_| first.shape == Shape::Rectangle) {
        let is_inked = |place: &usize| front.clip.overlaps(places[*place]);
        assert!(!options.skipped.0.iter().any(is_inked), "{options:?}");
    }
}

#[test]
fn the_pieces_of_a_board_cover_it_and_have_its_back_behind_them() {
    let mut rng = ChaCha8Rng::seed_from_u64(6);
    let mut turns = BTreeSet::new();
    for _ in 0..300 {
        let (_, mut options) = random_job(&mut rng);
        (options.skipped, options.single_on_paper) = (Places::default(), true);
        options.order = Order::Duplex;
        let size = Size::mm(
            rng.random_range(480.0..900.0),
            rng.random_range(100.0..900.0),
        );
        let board = Item {
            size,
            has_back: true,
            is_tiled: true,
            ..Item::default()
        };
        let sheets = impose(&[board], &options).unwrap();
        for side in Side::BOTH {
            check_board(&sheets, size, side, &options);
        }
        turns.insert(sheets[0].placements[0].turn.is_sideways());
        let axis = match options.flip {
            Flip::Long => [0.0, 1.0, 0.0],
            Flip::Short => [1.0, 0.0, 0.0],
        };
        for pair in sheets.chunks(2).filter(|_| options.layout != Layout::Fold) {
            let [front, back] = [0, 1].map(|side| &pair[side].placements[0]);
            assert!(is_behind(front, back, size, options.paper, axis));
        }
    }
    assert_eq!(turns.len(), 2);
}

#[test]
fn every_card_comes_out_whole_with_its_own_back_upright() {
    let mut rng = ChaCha8Rng::seed_from_u64(4);
    let (mut seen, mut shapes) = (BTreeSet::new(), BTreeSet::new());
    for _ in 0..1500 {
        let (items, options) = random_job(&mut rng);
        let sheets = impose(&items, &options).unwrap();
        if !options.skipped.0.is_empty() {
            check_skipped_places(&sheets, items[0], &options);
        }
        let faces = |item: usize, side: Side| -> Vec<(&Sheet, &Placement)> {
            let all = (sheets.iter()).flat_map(|s| s.placements.iter().map(move |p| (s, p)));
            Vec::from_iter(all.filter(|(_, p)| p.item == item && p.side == side))
        };
        for (index, item) in items.iter().enumerate() {
            let [(sheet, front)] = faces(index, Side::Front)[..] else {
                panic!("not one front: {options:?}");
            };
            let is_turned = front.turn.degrees() % 180.0 != 0.0;
            let size = item.size;
            let lying = if is_turned { size.turned() } else { size };
            assert!(front.trim.size().is_close(lying), "{options:?}");
            assert_eq!(sheet.side, Side::Front);

            let backs = faces(index, Side::Back);
            assert_eq!(backs.len(), usize::from(item.has_back), "{options:?}");
            let Some(&(reverse, back)) = backs.first() else {
                continue;
            };
            assert_eq!(reverse.number, sheet.number);
            assert_eq!(reverse.side == Side::Front, options.layout == Layout::Fold);
            assert!(back.trim.size().is_close(lying));
            assert!(back.clip.size().is_close(front.clip.size()));
            let (down, across) = ([0.0, 1.0, 0.0], [1.0, 0.0, 0.0]);
            let axis = match (options.layout, options.flip) {
                (Layout::Fold, _) if back.trim.top.is_close(front.trim.top) => down,
                (Layout::Fold, _) => across,
                (_, Flip::Short) if !options.is_card_sized() => across,
                _ => down,
            };
            let is_right = is_behind(front, back, size, sheet.size, axis);
            assert!(is_right, "{options:?}");
            if options.layout == Layout::Fold {
                check_fold(sheet, axis == down);
            }
            seen.insert((options.layout as u8, axis == down, is_turned));
            shapes.insert((item.shape as u8, axis == down, options.skipped.0.is_empty()));
        }
    }
    let all = 4 * 2 * 2;
    assert_eq!(seen.len(), all, "some layout, edge or turn was not tried");
    assert_eq!(shapes.len(), 3 * 2 * 2, "some shape or skip was not tried");
}

/// One fold serves the whole sheet, and its dashed line lies on it.
fn check_fold(sheet: &Sheet, is_down_the_page: bool) {
    let across = |point: Point| match is_down_the_page {
        true => point.x - sheet.size.width / 2.0,
        false => point.y - sheet.size.height / 2.0,
    };
    for placement in &sheet.placements {
        let is_first_half = across(placement.trim.centre()) < Length::ZERO;
        assert_eq!(is_first_half, placement.side == Side::Front);
    }
    let is_dashed = |mark: &&Mark| matches!(mark.pen, Pen::Stroke(Stroke { dash: Some(_), .. }));
    for line in sheet.marks.iter().filter(is_dashed).flat_map(ink) {
        assert!(across(line.centre()).is_close(Length::ZERO));
    }
}

/// The area that each straight line or filled shape of a mark covers.
fn ink(mark: &Mark) -> Vec<Rect> {
    let dot = Rect::dot;
    let mut areas: Vec<Rect> = Vec::new();
    let mut from = Point::default();
    for segment in &mark.path {
        match (*segment, mark.pen) {
            (Segment::Move(point), Pen::Fill(_)) => areas.push(dot(point)),
            (Segment::Line(point), Pen::Fill(_)) => {
                let shape = areas.last_mut().unwrap();
                *shape = shape.union(dot(point));
            }
            (Segment::Move(point), _) => from = point,
            (Segment::Line(to), Pen::Stroke(Stroke { width, .. })) => {
                let mut line = dot(from).union(dot(to));
                if from.x == to.x {
                    (line.left, line.right) = (line.left - width / 2.0, line.right + width / 2.0);
                } else {
                    (line.top, line.bottom) = (line.top - width / 2.0, line.bottom + width / 2.0);
                }
                areas.push(line);
            }
            _ => {}
        }
    }
    areas
}

/// The area of a line of text: three quarters of the font size above the baseline, one below.
fn text_area(start: Point, width: Length, size: Length, turn: Turn) -> Rect {
    let (Point { x, y }, line) = (start, Size::new(width, size));
    match turn {
        Turn::Upright => Rect::new(Point::new(x, y - size * 0.75), line),
        Turn::Left => Rect::new(Point::new(x - size * 0.75, y - width), line.turned()),
        _ => panic!("text that is hard to read"),
    }
}

#[test]
fn marks_are_on_the_cuts_and_clear_of_cards_words_and_margins() {
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    for _ in 0..1500 {
        let (items, options) = random_job(&mut rng);
        let sheets = impose(&items, &options).unwrap();
        let has_room = advise(&items, &options).is_empty();
        for sheet in sheets.iter().take(8) {
            if (sheet.placements.iter()).any(|it| items[it.item].shape != Shape::Rectangle) {
                check_shapes(sheet, &items, printable(sheet, &options), &options);
                continue;
            }
            check_cards(sheet, &options);
            check_clearance(sheet, &options);
            if options.marks == Marks::Crop && has_room {
                check_crop_marks(sheet, &options);
            }
            if matches!(options.marks, Marks::Crosses | Marks::Lines) {
                check_corners_are_marked(sheet, &options);
            }
        }
    }
}

fn printable(sheet: &Sheet, options: &Options) -> Rect {
    match options.is_card_sized() {
        true => Rect::at_origin(sheet.size),
        false => Rect::at_origin(sheet.size).grown(-options.margin),
    }
}

fn check_cards(sheet: &Sheet, options: &Options) {
    let printable = printable(sheet, options);
    for (index, card) in sheet.placements.iter().enumerate() {
        let with_bleed = card.trim.grown(options.bleed);
        assert!(printable.contains(with_bleed), "{options:?}");
        assert!(with_bleed.contains(card.clip) && card.clip.contains(card.trim));
        for other in sheet.placements.iter().take(index) {
            assert!(!card.clip.overlaps(other.trim) && !other.clip.overlaps(card.trim));
            if options.layout != Layout::Tight {
                let with_gap = card.clip.grown(options.gap);
                assert!(!with_gap.overlaps(other.clip), "{options:?}");
            }
        }
        if options.layout != Layout::Tight {
            assert!(card.clip.contains(with_bleed), "{options:?}");
        } else if sheet.side == Side::Front && (sheet.number > 1 || options.skipped.0.is_empty()) {
            // A cut that wanders into the bleed meets ink, of this card or of its neighbour.
            let Point { x, y } = card.trim.centre();
            let [[left, right], [top, bottom]] = Axis::BOTH.map(|axis| axis.span(with_bleed));
            for (x, y) in [(left, y), (right, y), (x, top), (x, bottom)] {
                let is_inked = |p: &Placement| p.clip.contains(Rect::dot(Point::new(x, y)));
                assert!(sheet.placements.iter().any(is_inked), "{options:?}");
            }
        }
    }
}

fn check_clearance(sheet: &Sheet, options: &Options) {
    let printable = printable(sheet, options);
    let label = (sheet.label).map(|l| text_area(l.start, l.width, l.size, l.turn));
    let captions = (sheet.captions.iter()).map(|c| text_area(c.at, c.size * 3.0, c.size, c.turn));
    let words: Vec<Rect> = captions.chain(label).collect();
    for &area in &words {
        assert!(printable.contains(area), "{options:?}");
        assert!(sheet.placements.iter().all(|it| !it.clip.overlaps(area)));
    }
    let is_registration = |mark: &Mark| matches!(mark.pen, Pen::Fill(_));
    for mark in sheet.marks.iter() {
        // Where cards meet, or meet the margin, a line can only lie on the cut itself.
        let is_on_a_cut = mark.pen.shade() == Shade::Grey(0.55) && options.marks != Marks::Crop;
        let allowed = Length::mm(if is_on_a_cut { 0.09 } else { 0.0 });
        for area in ink(mark) {
            assert!(printable.contains(area), "{options:?}");
            assert!(words.iter().all(|it| !it.overlaps(area)), "{options:?}");
            for card in &sheet.placements {
                assert!(!card.trim.grown(-allowed).overlaps(area), "{options:?}");
                let clear = card.clip.grown(Length::mm(3.0));
                assert!(!(is_registration(mark) && clear.overlaps(area)));
            }
        }
    }
    let needs_registration = options.marks == Marks::Registration && sheet.side == Side::Front;
    assert_eq!(sheet.marks.iter().any(is_registration), needs_registration);
}

fn is_near(a: Length, b: Length) -> bool {
    (a - b).abs().to_mm() < CLOSE
}

/// Each edge of each card has a black line in line with it at both ends, and so has the bleed.
fn check_crop_marks(sheet: &Sheet, options: &Options) {
    let lines = |grey: f32| -> Vec<Point> {
        let pen = Pen::solid(Length::pt(0.25), grey);
        let marks = sheet.marks.iter().filter(|mark| mark.pen == pen);
        marks.flat_map(ink).map(Rect::centre).collect()
    };
    let is_marked = |lines: &[Point], edges: Rect, trim: Rect| {
        let down = [edges.left, edges.right].into_iter().all(|x| {
            let mut in_line = lines.iter().filter(|line| is_near(line.x, x));
            in_line.clone().any(|line| line.y < trim.top)
                && in_line.any(|line| line.y > trim.bottom)
        });
        down && [edges.top, edges.bottom].into_iter().all(|y| {
            let mut in_line = lines.iter().filter(|line| is_near(line.y, y));
            in_line.clone().any(|line| line.x < trim.left)
                && in_line.any(|line| line.x > trim.right)
        })
    };
    let (crops, ticks) = (lines(0.0), lines(0.55));
    for card in &sheet.placements {
        assert!(is_marked(&crops, card.trim, card.trim), "{options:?}");
        if options.bleed > Length::ZERO && options.layout != Layout::Tight {
            assert!(is_marked(&ticks, card.clip, card.trim), "{options:?}");
        }
    }
}

fn check_corners_are_marked(sheet: &Sheet, options: &Options) {
    let lines: Vec<Rect> = sheet.marks.iter().flat_map(ink).collect();
    for Placement { trim, .. } in &sheet.placements {
        for x in [trim.left, trim.right] {
            for y in [trim.top, trim.bottom] {
                let corner = Rect::dot(Point::new(x, y));
                let mut through = lines.iter().filter(|line| line.contains(corner));
                let is_across = |line: &Rect| line.width() > line.height();
                let is_crossed = through.clone().any(is_across) && through.any(|l| !is_across(l));
                assert!(is_crossed, "{options:?}");
            }
        }
    }
}
