//! Sheets are built, drawn by other people's readers, and measured as a person with a ruler would.

use crate::scan::{self, MM_PER_POINT, Reader, Scan, Spot};
use crate::support::Folder;
use crate::target_deck::{self, BLEED, CARD, Found, TRIM, WHITE, cards, is};

const A4: Spot = [210.0, 297.0];
const LETTER: Spot = [215.9, 279.4];

#[track_caller]
fn assert_near(measured: f64, expected: f64, what: &str) {
    assert!(
        (measured - expected).abs() <= 0.05,
        "{what}: {measured} mm, not {expected} mm"
    );
}

fn build(folder: &Folder, options: &str) -> usize {
    let mut arguments = vec!["build", "deck.toml", "-o", "out.pdf"];
    arguments.extend(options.split_whitespace());
    folder.ok(&arguments);
    scan::open(folder, "out.pdf").pages().len()
}

/// The spot this far outside the middle of one edge of a card: `end` 0 is left or top.
fn outside(card: &Found, axis: usize, end: usize, distance: f64) -> Spot {
    let mut spot = card.middle();
    spot[axis] = card.trim[end][axis] + if end == 0 { -distance } else { distance };
    spot
}

const EDGES: [(usize, usize); 4] = [(0, 0), (0, 1), (1, 0), (1, 1)];

/// Each card measures its size, and its bleed starts at the cut and is as wide as asked.
fn check_cards(scan: &Scan, found: &[Found], bleed: f64) {
    for card in found {
        let lying = if card.up[0] == 0.0 {
            CARD
        } else {
            [CARD[1], CARD[0]]
        };
        for (axis, side) in lying.into_iter().enumerate() {
            assert_near(card.trim[1][axis] - card.trim[0][axis], side, "cut size");
        }
        for (axis, end) in EDGES {
            let spot = |distance| outside(card, axis, end, distance);
            assert!(is(scan.at(spot(-0.2)), TRIM), "{card:?}");
            let holds = |other: &Found, at: Spot, grown: f64| {
                (0..2)
                    .all(|i| (other.trim[0][i] - grown..other.trim[1][i] + grown).contains(&at[i]))
            };
            if bleed == 0.0 || found.iter().any(|other| holds(other, spot(0.2), 0.0)) {
                continue;
            }
            assert!(is(scan.at(spot(0.2)), BLEED) && is(scan.at(spot(bleed - 0.4)), BLEED));
            assert_near(scan.edge(spot(0.0), axis, 0.5), spot(0.0)[axis], "cut");
            let beyond = spot(bleed + 0.2);
            let is_on_page = (0.0..scan.size[axis]).contains(&beyond[axis]);
            if is_on_page && is(scan.at(beyond), WHITE) {
                assert_near(
                    scan.edge(spot(bleed), axis, 0.3),
                    spot(bleed)[axis],
                    "bleed",
                );
            } else if is_on_page {
                let is_bled_on = |other| other != card && holds(other, beyond, bleed + 0.5);
                let is_by_fold = (spot(bleed)[axis] - scan.size[axis] / 2.0).abs() < 0.1;
                assert!(
                    is_by_fold || found.iter().any(is_bled_on),
                    "too much bleed: {card:?}"
                );
            }
        }
    }
}

/// How far in from each edge of the page the block of a full sheet starts, bleed included.
fn block_inset(scan: &Scan, full: &[Found], bleed: f64) -> Spot {
    [0, 1].map(|axis| {
        let least = full
            .iter()
            .map(|card| card.trim[0][axis])
            .fold(f64::MAX, f64::min);
        let most = full
            .iter()
            .map(|card| card.trim[1][axis])
            .fold(0.0, f64::max);
        assert_near(least, scan.size[axis] - most, "centring");
        least - bleed
    })
}

/// Each cut of a full sheet has a thin mark at both ends. Each edge of the bleed has a lighter one.
fn check_marks(scan: &Scan, full: &[Found], bleed: f64, has_own_bleed: bool) {
    let inset = block_inset(scan, full, bleed);
    for (card, (axis, end)) in full.iter().flat_map(|card| EDGES.map(|edge| (card, edge))) {
        let other = 1 - axis;
        for across in [inset[other] - 1.3, scan.size[other] - inset[other] + 1.3] {
            let line = |distance| {
                let mut spot = outside(card, axis, end, distance);
                spot[other] = across;
                let (at, ink) = scan
                    .line(spot, axis)
                    .unwrap_or_else(|| panic!("no mark at {spot:?}"));
                assert_near(at, spot[axis], "mark");
                ink
            };
            let ink = line(0.0);
            assert!((0.05..0.15).contains(&ink), "a crop mark {ink} mm wide");
            if has_own_bleed && bleed > 0.0 {
                assert!(line(bleed) < ink * 0.75);
            }
        }
    }
}

fn check_margin_is_blank(scan: &Scan) {
    for (axis, depth) in [(0, 4.85), (0, 2.5), (1, 4.85), (1, 2.5)] {
        let other = 1 - axis;
        for pixel in 0..(scan.size[other] * scan.per_mm) as usize {
            for at in [depth, scan.size[axis] - depth] {
                let mut spot = [at; 2];
                spot[other] = (pixel as f64 + 0.5) / scan.per_mm;
                assert_eq!(scan.at(spot), WHITE, "ink in the margin at {spot:?}");
            }
        }
    }
}

/// With one axis of the paper reversed, each back covers its own front, their tops together.
fn check_backs(fronts: &[Found], backs: &[Found], page: Spot, reversed: usize) {
    assert_eq!(fronts.len(), backs.len());
    for (front, back) in fronts.iter().zip(backs) {
        assert!(front.is_front && !back.is_front && front.number == back.number);
        let (mut middle, mut up) = (back.middle(), back.up);
        (middle[reversed], up[reversed]) = (page[reversed] - middle[reversed], -up[reversed]);
        assert_near(middle[0], front.middle()[0], "back's x");
        assert_near(middle[1], front.middle()[1], "back's y");
        assert_eq!(
            up, front.up,
            "card {} has its back upside down",
            front.number
        );
    }
}

/// Eleven cards: a full sheet and a part-filled one.
fn check_two_sided(reader: Reader, layout: &str, more: &str, cases: &[(&str, &str)]) {
    let folder = target_deck::deck(11);
    for &(paper, flip) in cases {
        let pages = build(
            &folder,
            &format!("--layout {layout} --paper {paper} --flip {flip} {more}"),
        );
        assert_eq!(pages, 4);
        let size = if paper == "a4" { A4 } else { LETTER };
        let mut found: Vec<Vec<Found>> = Vec::new();
        for page in 0..pages {
            let scan = reader.scan(&folder, "out.pdf", page);
            assert_near(scan.size[0], size[0], "page width");
            assert_near(scan.size[1], size[1], "page height");
            found.push(cards(&scan));
            check_cards(&scan, &found[page], 3.0);
            check_marks(&scan, &found[0], 3.0, layout == "grid");
            check_margin_is_blank(&scan);
        }
        let numbers: Vec<usize> = found[0]
            .iter()
            .chain(&found[2])
            .map(|card| card.number)
            .collect();
        assert_eq!(numbers, Vec::from_iter(1..=11));
        // Ten fit only when they are turned.
        assert_eq!(found[0].len(), if layout == "tight" { 10 } else { 9 });
        for sheet in found.chunks(2) {
            check_backs(&sheet[0], &sheet[1], size, usize::from(flip == "short"));
        }
    }
}

/// Five cards: a full sheet and a lone card.
fn check_fold(reader: Reader, more: &str) {
    let folder = target_deck::deck(5);
    for paper in ["a4", "letter"] {
        assert_eq!(
            build(&folder, &format!("--layout fold --paper {paper} {more}")),
            2
        );
        let mut full = Vec::new();
        for (page, numbers) in [&[1, 2, 3, 4][..], &[5]].into_iter().enumerate() {
            let scan = reader.scan(&folder, "out.pdf", page);
            let found = cards(&scan);
            check_cards(&scan, &found, 3.0);
            let (fronts, backs): (Vec<Found>, Vec<Found>) = found.iter().partition(|c| c.is_front);
            assert_eq!(
                fronts.iter().map(|card| card.number).collect::<Vec<_>>(),
                numbers
            );
            let is_side_by_side = (fronts[0].middle()[1] - backs[0].middle()[1]).abs() < 1.0;
            check_backs(&fronts, &backs, scan.size, usize::from(!is_side_by_side));
            if page == 0 {
                full = found;
            }
            check_marks(&scan, &full, 3.0, false);
            check_margin_is_blank(&scan);
        }
    }
}

fn check_single(reader: Reader, more: &str) {
    let folder = target_deck::deck(2);
    assert_eq!(build(&folder, &format!("--layout single {more}")), 4);
    let pdf = scan::open(&folder, "out.pdf");
    for (index, page) in pdf.pages().iter().enumerate() {
        let scan = reader.scan(&folder, "out.pdf", index);
        let [card] = cards(&scan)[..] else {
            panic!("not one card on page {index}");
        };
        assert_eq!(
            (card.number, card.is_front, card.up),
            (index / 2 + 1, index % 2 == 0, [0.0, -1.0])
        );
        check_cards(&scan, &[card], 3.0);
        assert_near(card.trim[0][0], 3.0, "left");
        assert_near(card.trim[0][1], 3.0, "top");
        let whole = [0.0, 0.0, 58.0, 81.0];
        for (name, expected) in [
            ("MediaBox", whole),
            ("BleedBox", whole),
            ("TrimBox", [3.0, 3.0, 55.0, 78.0]),
        ] {
            let edges: [f32; 4] = page.raw().get(name).expect(name);
            for (points, mm) in edges.into_iter().zip(expected) {
                assert_near(f64::from(points) * MM_PER_POINT, mm, name);
            }
        }
    }
}

const EVERY_WAY: [(&str, &str); 4] = [
    ("a4", "long"),
    ("a4", "short"),
    ("letter", "long"),
    ("letter", "short"),
];

#[test]
fn grid_sheets_measure_right() {
    check_two_sided(Reader::Hayro, "grid", "", &EVERY_WAY);
}

#[test]
fn tight_sheets_measure_right() {
    check_two_sided(Reader::Hayro, "tight", "", &EVERY_WAY);
}

#[test]
fn fold_sheets_measure_right() {
    check_fold(Reader::Hayro, "");
}

#[test]
fn single_pages_measure_right() {
    check_single(Reader::Hayro, "");
}

#[test]
fn press_sheets_measure_right() {
    check_two_sided(Reader::Hayro, "tight", "--press", &[("a4", "long")]);
    check_single(Reader::Hayro, "--press");
}

#[test]
#[ignore = "needs Poppler"]
fn sheets_measure_right_in_poppler() {
    check_two_sided(Reader::Poppler, "grid", "", &EVERY_WAY);
    check_two_sided(Reader::Poppler, "tight", "", &EVERY_WAY[1..3]);
    check_fold(Reader::Poppler, "");
    check_single(Reader::Poppler, "");
}

#[test]
#[ignore = "needs Poppler"]
fn press_sheets_measure_right_in_poppler() {
    check_two_sided(Reader::Poppler, "grid", "--press", &[("letter", "short")]);
    check_fold(Reader::Poppler, "--press");
}

#[test]
#[ignore = "needs qpdf"]
fn every_kind_of_sheet_is_clean_under_qpdf() {
    let folder = target_deck::deck(2);
    for options in [
        "--layout grid --marks crosses --corners 3mm",
        "--layout tight --marks lines",
        "--layout fold",
        "--layout single",
        "--marks registration --offset 1mm,1mm,0.2",
    ] {
        for writer in ["", "--press"] {
            build(&folder, &format!("{options} {writer}"));
            folder.tool("qpdf", &["--check", "out.pdf"]);
        }
    }
}

#[test]
fn the_cut_size_is_the_same_with_any_bleed() {
    let folder = target_deck::deck(1);
    for bleed in [0.0, 1.5, 5.0] {
        build(&folder, &format!("--bleed {bleed}mm"));
        let scan = Reader::Hayro.scan(&folder, "out.pdf", 0);
        let found = cards(&scan);
        assert_eq!(found.len(), 1);
        check_cards(&scan, &found, bleed);
    }
}

#[test]
fn an_offset_turns_and_moves_the_backs_and_leaves_the_fronts() {
    let folder = target_deck::deck(3);
    // hayro moves an image's edges to whole pixels.
    for (writer, per_mm) in [("", 8.0), ("--press", 20.0)] {
        let middles = |options: &str| {
            build(&folder, &format!("{options} {writer}"));
            [0, 1].map(|page| cards(&Reader::Hayro.scan_at(&folder, "out.pdf", page, per_mm)))
        };
        let ([fronts, backs], [mended_fronts, mended]) =
            (middles(""), middles("--offset -1.5mm,1mm,0.5"));
        assert_eq!((fronts, mended.len()), (mended_fronts, 3));
        for (back, mended) in backs.iter().zip(&mended) {
            // A card is found by its top left corner. Half a degree is 8.727 mm in a metre.
            let [x, y] = [back.trim[0][0] + 3.5 - 105.0, back.trim[0][1] + 3.5 - 148.5];
            let moved = [-1.5 - y * 0.008_727, 1.0 + x * 0.008_727];
            for (axis, distance) in moved.into_iter().enumerate() {
                assert_near(
                    mended.trim[0][axis] - back.trim[0][axis],
                    distance,
                    "offset",
                );
            }
        }
    }
}

#[test]
fn one_sided_cards_and_other_sizes_move_no_back() {
    let folder = target_deck::deck(1);
    let more = r#"
        [[cards]]
        fields = { n = 2 }
        back = false
        [[cards]]
        size = "40x40mm"
        front = "token.svg"
        back = false
        [[cards]]
        fields = { n = 3 }
    "#;
    folder.write("deck.toml", folder.text("deck.toml") + more);
    let token = r#"<svg xmlns="http://www.w3.org/2000/svg" width="46mm" height="46mm" viewBox="0 0 46 46">
        <rect width="46" height="46" fill="lime"/></svg>"#;
    folder.write("token.svg", token);
    assert_eq!(build(&folder, ""), 4);
    let scans = [0, 1, 2, 3].map(|page| Reader::Hayro.scan(&folder, "out.pdf", page));
    let [fronts, backs] = [&scans[0], &scans[1]].map(cards);
    check_backs(&[fronts[0], fronts[2]], &backs, A4, 0);
    // Four columns and six rows of 46 mm start 13 mm and 10.5 mm in.
    assert_eq!(scans[2].at([36.0, 33.5]), [0, 255, 0]);
    assert_eq!(scans[3].at([174.0, 33.5]), WHITE);
}

#[test]
fn pages_come_in_the_order_for_turning_the_stack_by_hand() {
    let folder = target_deck::deck(10);
    let pages = build(&folder, "--order stack-reversed");
    let first_card = |page| cards(&Reader::Hayro.scan(&folder, "out.pdf", page))[0];
    let order: Vec<_> = (0..pages)
        .map(first_card)
        .map(|card| (card.number, card.is_front))
        .collect();
    assert_eq!(order, [(1, true), (10, true), (10, false), (1, false)]);
}

#[test]
fn sheets_that_cannot_be_made_get_a_reason_and_no_file() {
    let folder = target_deck::deck(1);
    for (options, status, words) in [
        (
            "--layout fold --flip short",
            2,
            &["--flip short", "same side"][..],
        ),
        (
            "--layout tight --gap 2mm",
            2,
            &["--gap", "share their cuts"],
        ),
        ("--offset 1,2", 2, &["needs a unit"]),
        ("--margin -1mm", 2, &["negative"]),
        (
            "--paper 60x70mm",
            1,
            &["52 × 75 mm", "60 × 70 mm", "--paper a5", "deck.toml:5"],
        ),
        ("--only n==7", 1, &["n==7"]),
    ] {
        let mut arguments = vec!["build", "deck.toml", "-o", "out.pdf"];
        arguments.extend(options.split(' '));
        folder.fails(&arguments, status, words);
        assert!(!folder.path("out.pdf").exists());
    }
}
