//! The rulebook and the box, and how they are bound in with the cards.

use crate::scan::{Colour, Reader, Scan, difference, open};
use crate::support::Folder;

const DECK: &str = "format = 1\n[deck]\nname = 'Test'\n[[cards]]\nid = 'ace'\ncount = 5\n\
    [card]\nsize = '50x80mm'\nfront = 'front.svg'\n";
const BACK: &str = "back = 'back.svg'\n";
const PARTS: &str = "[rulebook]\ntext = 'rules.md'\n[box]\ncolour = '#ff00ff'\n";
/// What each kind of page is known by: card fronts and backs, the rulebook's pages, and the box.
const SIGNS: [(char, Colour); 6] = [
    ('F', [255, 0, 0]),
    ('B', [0, 0, 255]),
    ('1', [255, 255, 0]),
    ('2', [0, 255, 255]),
    ('3', [0, 255, 0]),
    ('X', [255, 0, 255]),
];

fn svg(width: u32, height: u32, body: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}">{body}</svg>"#
    )
}

fn game(tables: &[&str]) -> Folder {
    let folder = Folder::with(&[
        ("deck.toml", &format!("{DECK}{}", tables.concat())),
        ("rules.md", "![](1.svg)\n\n![](2.svg)\n\n![](3.svg)\n"),
    ]);
    for (name, (_, [r, g, b])) in ["front", "back", "1", "2", "3"].iter().zip(SIGNS) {
        let (width, height) = if name.len() > 1 { (56, 86) } else { (90, 200) };
        let rect = format!(r#"<rect width="{width}" height="{height}" fill="rgb({r},{g},{b})"/>"#);
        folder.write(&format!("{name}.svg"), svg(width, height, &rect));
    }
    folder
}

fn build(folder: &Folder, options: &str, per_mm: f64) -> (Vec<Scan>, String) {
    let mut arguments = vec!["build", "deck.toml", "-o", "out.pdf"];
    arguments.extend(options.split_whitespace());
    let said = folder.ok(&arguments).stdout;
    let pages = 0..open(folder, "out.pdf").pages().len();
    let scans = pages.map(|page| Reader::Hayro.scan_at(folder, "out.pdf", page, per_mm));
    (scans.collect(), said)
}

fn pixels(scan: &Scan) -> impl Iterator<Item = ([f64; 2], Colour)> {
    let [columns, rows] = scan.size.map(|side| (side * scan.per_mm) as u32);
    (0..columns * rows).map(move |index| {
        let spot = [index % columns, index / columns].map(|it| (f64::from(it) + 0.5) / scan.per_mm);
        (spot, scan.at(spot))
    })
}

/// The middle of everything that has this colour.
fn middle(scan: &Scan, colour: Colour) -> Option<[f64; 2]> {
    let spots: Vec<_> = pixels(scan).filter(|(_, it)| *it == colour).collect();
    let mean = |axis: usize| spots.iter().map(|(at, _)| at[axis]).sum::<f64>() / spots.len() as f64;
    (!spots.is_empty()).then(|| [mean(0), mean(1)])
}

/// A sign for each page, and `_` for one that is wholly blank.
fn pages(folder: &Folder, options: &str) -> String {
    let sign = |scan: &Scan| match SIGNS.iter().find(|(_, it)| middle(scan, *it).is_some()) {
        Some((sign, _)) => *sign,
        None if pixels(scan).all(|(_, colour)| colour == [255; 3]) => '_',
        None => '?',
    };
    let (scans, _) = build(folder, &format!("--paper a5 {options}"), 0.3);
    scans.iter().map(sign).collect()
}

#[test]
fn every_piece_of_paper_keeps_its_own_back() {
    let folder = game(&[BACK, PARTS]);
    for (options, wanted) in [
        ("", "FBFB123_X_"),
        ("--flip short", "FBFB123_X_"),
        ("--layout tight", "FBFB123_X_"),
        ("--layout single", "FBFBFBFBFB123_X_"),
        ("--order back-first", "BFBF21_3_X"),
        ("--order stack", "FF13XBB2__"),
        ("--order stack-reversed", "FF13X__2BB"),
        ("--sides front", "FF123X"),
        ("--sides back", "BB____"),
        ("--sides front --order stack", "FF123X"),
        ("--sides back --order stack-reversed", "____BB"),
        ("--layout fold", "FFF123X"),
        ("--copies 2", "FBFBFB123_X_123_X_"),
    ] {
        assert_eq!(
            pages(&folder, &format!("--parts all {options}")),
            wanted,
            "{options}"
        );
    }
}

#[test]
fn only_the_parts_asked_for_are_printed() {
    let folder = game(&[BACK, PARTS, "[print]\nparts = ['cards', 'box']\n"]);
    assert_eq!(pages(&folder, ""), "FBFBX_");
    assert_eq!(pages(&folder, "--parts cards"), "FBFB");
    assert_eq!(pages(&folder, "--parts rulebook"), "123");
    assert_eq!(pages(&folder, "--parts box"), "X");
    assert_eq!(pages(&folder, "--parts box,rulebook"), "123_X_");
    assert_eq!(pages(&game(&[PARTS]), "--parts all"), "FF123X");
    let backs = ["build", ".", "--parts", "box", "--sides", "back"];
    folder.fails(&backs, 2, &["--sides back"]);
}

#[test]
fn a_short_edge_flip_turns_the_rulebooks_even_pages() {
    let (scans, _) = build(
        &game(&[PARTS]),
        "--parts rulebook --paper a5 --flip short",
        0.3,
    );
    assert!(middle(&scans[0], SIGNS[2].1).unwrap()[1] < 90.0);
    assert!(middle(&scans[1], SIGNS[3].1).unwrap()[1] > 120.0);
}

#[test]
fn the_summary_names_what_was_printed() {
    let (_, said) = build(&game(&[BACK, PARTS]), "--parts all --paper a5", 0.1);
    assert!(
        said.contains("5 cards, the rulebook and the box on 10 A5 pages."),
        "{said}"
    );
    let (_, said) = build(&game(&[BACK]), "--parts all", 0.1);
    assert!(
        said.contains("5 cards and the box on 4 A4 pages."),
        "{said}"
    );
}

#[test]
fn a_part_that_cannot_be_made_is_an_error_with_a_way_out() {
    let folder = game(&["[box]\nstock = '30mm'\n"]);
    folder.fails(
        &["build", ".", "--parts", "rulebook"],
        1,
        &["no rulebook", "[rulebook]"],
    );
    // The larger piece is 152 + 52 + 12 by 82 + 2 × (152 + 15) mm, before bleed and margin.
    folder.fails(
        &["build", ".", "--parts", "all"],
        1,
        &["box-too-large", "`--paper sra3`"],
    );
    assert!(!folder.list(".").iter().any(|name| name.ends_with(".pdf")));
}

#[test]
fn check_reads_the_rulebook_and_the_panels() {
    let folder = game(&[PARTS, "back = 'panel.svg'\n"]);
    let text = |y: u32, words: &str| {
        svg(
            52,
            82,
            &format!(r#"<text x="20" y="{y}" font-size="4">{words}</text>"#),
        )
    };
    folder.write("panel.svg", text(20, "{{ cards }} cards"));
    folder.ok(&["check", ".", "--strict"]);
    folder.write("panel.svg", text(5, "Too high"));
    folder.fails(&["check", ".", "--strict"], 1, &["box-notch", "panel.svg"]);
    folder.write("panel.svg", text(20, "{{ nothing }}"));
    folder.write("rules.md", "# Rules\n\n![](card:aces)\n");
    folder.fails(
        &["check", "."],
        1,
        &["panel.svg:1", "rules.md:3", "did you mean `ace`?"],
    );
}

#[test]
fn a_box_turned_to_fit_keeps_its_art_in_place_and_out_of_the_margin() {
    // The net is 2 × (52 + 32) + 12 = 180 mm wide and 82 + 2 × (32 + 15) = 176 mm high.
    let folder = game(&["[box]\nstock = '6mm'\nfront = 'panel.svg'\ntop = '3.svg'\n"]);
    let halves = r#"<rect width="52" height="41" fill="red"/><rect y="41" width="52" height="41" fill="blue"/>"#;
    folder.write("panel.svg", svg(52, 82, halves));
    for (paper, head_from_foot) in [("a4", [0.0, -41.0]), ("194x260mm", [41.0, 0.0])] {
        let (scans, _) = build(&folder, &format!("--parts box --paper {paper}"), 2.0);
        assert_eq!(scans.len(), 1);
        let [head, foot] = [0, 1].map(|sign| middle(&scans[0], SIGNS[sign].1).unwrap());
        let [width, height] = scans[0].size;
        for axis in 0..2 {
            assert!(
                (head[axis] - foot[axis] - head_from_foot[axis]).abs() < 1.0,
                "{paper}"
            );
        }
        for ([x, y], colour) in pixels(&scans[0]) {
            let is_in_margin = x.min(y).min(width - x).min(height - y) < 4.9;
            assert!(!is_in_margin || colour == [255; 3]);
        }
    }
}

#[test]
fn low_ink_takes_the_colour_off_tables_call_outs_and_the_plain_box() {
    let folder = game(&[PARTS]);
    folder.write("rules.md", "| a | b |\n|-|-|\n| 1 | 2 |\n\n> Mind\n");
    let inked = |options: &str| {
        let (scans, _) = build(&folder, &format!("--parts rulebook,box {options}"), 2.0);
        [0, 1].map(|page| {
            pixels(&scans[page])
                .filter(|(_, it)| *it != [255; 3])
                .count()
        })
    };
    let (full, low) = (inked(""), inked("--low-ink"));
    assert!(
        low[0] * 2 < full[0] && low[1] * 2 < full[1],
        "{low:?} of {full:?}"
    );
}

#[test]
fn all_parts_of_both_games_build_without_a_warning() {
    let folder = Folder::empty();
    for game in ["rpsls", "glombers"] {
        for lang in ["en", "es"] {
            for paper in ["a4", "letter"] {
                for ink in [&[][..], &["--low-ink"]] {
                    let call = [
                        "build", game, "--parts", "all", "--lang", lang, "--paper", paper,
                    ];
                    let run = folder.ok(&[&call[..], ink].concat());
                    assert_eq!(run.stderr, "", "{call:?} {ink:?}");
                    assert!(run.stdout.contains("cards, the rulebook and the box"));
                    assert_eq!(open(&folder, &format!("{game}.pdf")).pages().len() % 2, 0);
                }
            }
        }
    }
}

#[test]
fn a_press_keeps_the_colour_under_panels_and_pictures() {
    let folder =
        game(&["[rulebook]\ntext = 'rules.md'\ncolour = '#000000'\n[box]\ncolour = '#2a6fb0'\n"]);
    folder.write("rules.md", "> ![](clear.svg)\n");
    let dot = r#"<circle cx="20" cy="20" r="2" fill="red"/>"#;
    folder.write("clear.svg", svg(40, 40, dot));
    let (pages, _) = build(&folder, "--press --parts rulebook,box", 2.0);
    let area = |page: &Scan, colour: Colour, leeway: u8| {
        let near = pixels(page).filter(|(_, it)| difference(*it, colour) <= leeway);
        near.count() as f64 / 4.0
    };
    // Beside the dot, the picture shows the call-out's tint: a tenth of black.
    let [x, y] = pixels(&pages[0])
        .find(|(_, [r, g, _])| *r > 200 && *g < 80)
        .unwrap()
        .0;
    assert!(difference(pages[0].at([x - 10.0, y]), [230; 3]) < 15);
    // The front and the back are 52 × 82 mm each, and the sides and ends 6 mm deep.
    let walls = 2.0 * (52.0 * 82.0 + 6.0 * (52.0 + 82.0));
    assert!(area(&pages[1], [0x2a, 0x6f, 0xb0], 40) > walls);
    // The name is white on the blue, across the middle of the front.
    let is_blue = |(_, it): &(_, Colour)| difference(*it, [0x2a, 0x6f, 0xb0]) <= 40;
    let blue: Vec<_> = pixels(&pages[1])
        .filter(is_blue)
        .map(|(at, _)| at)
        .collect();
    let left = blue.iter().map(|at| at[0]).fold(f64::MAX, f64::min);
    let middle = (blue[0][1] + blue[blue.len() - 1][1]) / 2.0;
    let is_name = |([x, y], it): &([f64; 2], Colour)| {
        (left + 20.0..left + 50.0).contains(x) && (middle - 12.0..middle).contains(y) && it[0] > 220
    };
    assert!((40..400).contains(&pixels(&pages[1]).filter(is_name).count()));
}
