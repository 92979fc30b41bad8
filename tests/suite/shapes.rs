//! Round, hexagonal, turned and tiled pieces, fixed and skipped places, and four registration marks.

use crate::card::{BLACK, BLUE, GREEN, Image, RED, WHITE, assert_near};
use crate::photographs::{png, samples};
use crate::scan::{Reader, Scan, Spot, difference, open};
use crate::support::Folder;

const HEXAGON: &str = "M0 17.32L10 0H30L40 17.32L30 34.64H10Z";

/// A page of the cut size.
fn svg([width, height]: Spot, body: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}mm' height='{height}mm' \
         viewBox='0 0 {width} {height}'>{body}</svg>"
    )
}

fn ground(colour: &str) -> String {
    format!("<rect x='-9' y='-9' width='999' height='999' fill='{colour}'/>")
}

/// Blue fronts with `body` on them, and green backs.
fn deck(size: Spot, keys: &str, body: &str) -> Folder {
    let [width, height] = size;
    let deck = format!(
        "format = 1\n[card]\nsize = '{width}x{height}mm'\nfront = 'f.svg'\nback = 'b.svg'\n\
         [[cards]]\nid = 'a'\n{keys}"
    );
    let (front, back) = (
        svg(size, &(ground("#00f") + body)),
        svg(size, &ground("#0f0")),
    );
    Folder::with(&[("deck.toml", &deck), ("f.svg", &front), ("b.svg", &back)])
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

/// Builds, and gives the first two pages.
fn printed(folder: &Folder, options: &str) -> [Scan; 2] {
    folder.ok(&words(&format!("build . -o out.pdf {options}")));
    [0, 1].map(|page| Reader::Hayro.scan(folder, "out.pdf", page))
}

/// Some attributes of each element of a kind in the cut file.
fn cuts<const N: usize>(folder: &Folder, element: &str, names: [&str; N]) -> Vec<[f64; N]> {
    let text = folder.text("out.cut.svg");
    let file = roxmltree::Document::parse(&text).unwrap();
    let found = file.descendants().filter(|it| it.has_tag_name(element));
    (found.map(|it| names.map(|name| it.attribute(name).unwrap().parse().unwrap()))).collect()
}

fn towards([x, y]: Spot, degrees: u16, distance: f64) -> Spot {
    let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
    [x + distance * cos, y + distance * sin]
}

#[track_caller]
fn assert_colour(scan: &Scan, spot: Spot, colour: [u8; 3]) {
    let found = scan.at(spot);
    assert!(difference(found, colour) < 40, "{found:?} at {spot:?}");
}

#[test]
fn round_tokens_have_round_bleed_guides_cuts_and_backs() {
    let folder = deck([25.0; 2], "shape = 'circle'\ncount = 11", "");
    let [front, back] = printed(&folder, "--cut-files --gap 2mm --flip short");
    let circles = cuts(&folder, "circle", ["cx", "cy", "r"]);
    assert_eq!(circles.len(), 11);
    for [x, y, radius] in circles {
        assert_eq!(radius, 12.5);
        for degrees in (0..360).step_by(15) {
            for (scan, centre, ink) in [(&front, [x, y], BLUE), (&back, [x, 297.0 - y], GREEN)] {
                for (out, colour) in [(12.2, ink), (15.2, ink), (15.8, WHITE)] {
                    assert_colour(scan, towards(centre, degrees, out), colour);
                }
            }
            let across = (0..8).map(|step| towards([x, y], degrees, 12.4 + 0.04 * f64::from(step)));
            let guide = across.map(|spot| difference(front.at(spot), BLUE)).max();
            assert!(guide > Some(40), "no guide at {degrees}°");
        }
    }
    assert!(
        folder
            .ok(&["check", "."])
            .stdout
            .contains("circle  25 × 25 mm     11")
    );
}

#[test]
fn art_that_ends_at_a_hexagon_s_edge_gets_bleed_all_round() {
    let size = [40.0, 34.64];
    let folder = deck(size, "shape = 'hex'", "");
    folder.write(
        "f.svg",
        svg(size, &format!("<path d='{HEXAGON}' fill='red'/>")),
    );
    assert!(folder.ok(&["check", "."]).stderr.contains("bleed-short"));
    let card = folder.front("a");
    for side in (30..360).step_by(60) {
        let [x, y] = towards([23.0, 20.32], side, 17.32 + 2.7);
        assert_eq!(card.at(x, y), RED, "{side}°");
    }
    assert_eq!(card.at(2.0, 2.0), WHITE);
    // The hexagon, a strip along each side, and a circle's worth at the corners.
    assert!((card.area(RED) - (1039.2 + 360.0 + 28.3)).abs() < 8.0);
}

#[test]
fn a_picture_of_a_token_is_mirrored_along_its_rim() {
    let deck = "format = 1\n[card]\nsize = '30x30mm'\nshape = 'circle'\nfront = 'a.png'\n[[cards]]\nid = 'a'";
    let folder = Folder::with(&[("deck.toml", deck)]);
    // A plain rim fills the bleed. One that is broken is mirrored, with what lies inside it.
    for (is_broken, furthest) in [(false, RED), (true, BLUE)] {
        // 20 pixels to the millimetre: a blue disc with a red rim of 1.5 mm, on black.
        let pixel = |x: u16, y: u16| match (f64::from(x) - 299.5).hypot(f64::from(y) - 299.5) {
            ..270.0 => BLUE,
            ..300.0 if is_broken && x < 125 => BLUE,
            ..300.0 => RED,
            _ => BLACK,
        };
        let pixels = samples((600, 600), pixel);
        folder.write(
            "a.png",
            png((600, 600), &pixels, png::ColorType::Rgb, |_| {}),
        );
        let card = folder.front("a");
        for degrees in (0..360).step_by(15) {
            for (out, colour) in [
                (13.0, BLUE),
                (14.0, RED),
                (15.0, RED),
                (15.6, RED),
                (17.5, furthest),
            ] {
                let [x, y] = towards([18.0; 2], degrees, out);
                let colour = if is_broken && (x - 18.0) / out < -0.6 {
                    BLUE
                } else {
                    colour
                };
                assert_eq!(card.at(x, y), colour, "{out} mm at {degrees}°");
            }
        }
        assert_eq!(card.area(BLACK), 0.0);
    }
}

#[test]
fn images_of_a_token_are_clear_around_it_and_the_game_knows_its_shape() {
    let folder = deck([25.4; 2], "shape = 'circle'", "");
    for format in ["png", "svg", "tts"] {
        folder.ok(&["export", ".", "--format", format, "-o", format]);
    }
    let file = std::io::Cursor::new(folder.read("png/a.front.png"));
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut painted = vec![0; 300 * 300 * 4];
    reader.next_frame(&mut painted).unwrap();
    let tree = usvg::Tree::from_str(&folder.text("svg/a.front.svg"), &Default::default()).unwrap();
    let mut drawn = resvg::tiny_skia::Pixmap::new(300, 300).unwrap();
    let scale = usvg::Transform::from_scale(300.0 / 96.0, 300.0 / 96.0);
    resvg::render(&tree, scale, &mut drawn.as_mut());
    for pixels in [&painted[..], drawn.data()] {
        let opaque: f64 = pixels.chunks(4).map(|it| f64::from(it[3]) / 255.0).sum();
        assert!((opaque / 150.0_f64.powi(2) - std::f64::consts::PI).abs() < 0.02);
    }
    let saved = folder
        .list("tts")
        .into_iter()
        .find(|it| it.ends_with(".json"));
    let saved: serde_json::Value = folder
        .text(&format!("tts/{}", saved.unwrap()))
        .parse()
        .unwrap();
    assert_eq!(saved["ObjectStates"][0]["CustomDeck"]["1"]["Type"], 4);
}

#[test]
fn the_safe_zone_follows_the_outline() {
    let cornered = "<text x='4' y='7' font-size='4'>HE</text>";
    let bent = "<path id='p' d='M9 20a11 11 0 0 1 22 0a11 11 0 0 1 -22 0' fill='none'/>\
        <text font-size='6'><textPath href='#p'>HERE AND THERE AGAIN</textPath></text>";
    for (keys, body, leaves) in [
        ("", cornered, false),
        ("corners = '12mm'", cornered, true),
        ("shape = 'circle'", cornered, true),
        ("shape = 'circle'", bent, false),
        ("shape = 'circle'", &bent.replace("'6'", "'11'"), true),
    ] {
        let run = deck([40.0; 2], keys, body).ok(&["check", "."]);
        assert_eq!(
            run.stderr.contains("text-outside-safe"),
            leaves,
            "{keys} {body}"
        );
    }
}

#[test]
fn a_turned_design_has_the_top_of_its_back_at_its_own_top() {
    let band = ground("#00f") + "<rect x='-9' y='-9' width='99' height='19' fill='red'/>";
    for (rotate, flip) in [(90, "long"), (90, "short"), (270, "long"), (270, "short")] {
        let folder = deck([52.0, 75.0], &format!("rotate = {rotate}"), "");
        for name in ["f.svg", "b.svg"] {
            folder.write(name, svg([75.0, 52.0], &band));
        }
        let [front, back] = printed(&folder, &format!("--flip {flip} --skip 1"));
        // The second of nine places on A4 is from 79 to 131 mm across, and 30 to 105 down.
        let (top, foot) = if rotate == 90 {
            (126.0, 84.0)
        } else {
            (84.0, 126.0)
        };
        for (x, colour) in [(top, RED), (foot, BLUE), (47.0, WHITE)] {
            assert_colour(&front, [x, 50.0], colour);
            let behind = if flip == "long" {
                [210.0 - x, 50.0]
            } else {
                [x, 247.0]
            };
            assert_colour(&back, behind, colour);
        }
    }
}

#[test]
fn a_service_gets_a_landscape_card_standing_up() {
    let band = "<rect x='-9' y='-9' width='120' height='19' fill='red'/>";
    let folder = deck([88.9, 63.5], "", band);
    folder.write("b.svg", folder.text("f.svg"));
    folder.ok(&words("export . --service thegamecrafter -o out"));
    for (side, x) in [("front", 800), ("back", 25)] {
        let card = Image::read(&folder.read(&format!("out/a.{side}.png")));
        assert_eq!((card.width, card.height), (825, 1125));
        assert_eq!([card.pixel(x, 500), card.pixel(825 - x, 500)], [RED, BLUE]);
    }
}

#[test]
fn a_board_is_printed_in_pieces_that_overlap() {
    let spot = "<circle cx='175' cy='50' r='4' fill='red'/>";
    let folder = deck([350.0, 260.0], "", spot);
    folder.fails(&["build", "."], 1, &["card-too-large", "tile = true"]);
    folder.write("deck.toml", folder.text("deck.toml") + "tile = true");
    let [left, right] = printed(&folder, "--sides front --marks none");
    assert_eq!(open(&folder, "out.pdf").pages().len(), 2);
    // Each shows 183 of the 356 mm with bleed, from 13.5 mm across and 15.5 down.
    for (scan, x) in [(&left, 191.5), (&right, 18.5)] {
        for (out, colour) in [(-4.3, BLUE), (-3.7, RED), (3.7, RED), (4.3, BLUE)] {
            assert_colour(scan, [x + out, 68.5], colour);
        }
        assert_colour(scan, [13.2, 100.0], WHITE);
    }
}

#[test]
fn a_grid_is_fixed_and_places_are_skipped() {
    let folder = deck([52.0, 75.0], "count = 2", "");
    printed(&folder, "--grid 2x2 --skip 1,3 --cut-files");
    // Two cells of 58 × 81 mm each way leave 47 and 67.5 mm at the sides.
    assert_eq!(
        cuts(&folder, "rect", ["x", "y"]),
        [[108.0, 70.5], [108.0, 151.5]]
    );
    for (options, said) in [
        ("--grid 5x5", "the most is 3x3"),
        ("--grid 3", "as in `3x3`"),
        ("--skip 10", "has 9 places"),
        ("--skip 1-9", "leaves nothing"),
        ("--skip 0", "count from 1"),
        ("--skip 1 --layout single", "one card"),
        ("--registration 5", "3 or 4"),
        ("--registration-inset 5mm", "10 mm or more"),
        ("--registration 4 --marks crop", "--marks registration"),
    ] {
        folder.fails(&words(&format!("build . {options}")), 2, &[said]);
    }
}

#[test]
fn four_registration_marks_lie_at_their_inset() {
    let folder = deck([52.0, 75.0], "count = 9", "");
    let options = "--registration 4 --registration-inset 16mm --registration-arm 10mm \
                   --registration-line 1mm --cut-files";
    let [front, back] = printed(&folder, options);
    for (x, across) in [(16.0, 1.0), (194.0, -1.0)] {
        for (y, down) in [(16.0, 1.0), (281.0, -1.0)] {
            let at = |along: f64, off: f64| [x + along * across, y + off * down];
            for (along, off, colour) in [
                (9.7, 0.3, BLACK),
                (9.7, -0.3, BLACK),
                (10.3, 0.0, WHITE),
                (2.0, 0.8, WHITE),
            ] {
                assert_colour(&front, at(along, off), colour);
                assert_colour(&front, at(off, along), colour);
                assert_colour(&back, at(along, off), WHITE);
            }
        }
    }
    let rects = cuts(&folder, "rect", ["x", "y", "width", "height"]);
    assert_near(rects[0], [15.5, 15.5, 10.5, 1.0], 0.001);
}

#[test]
fn the_library_knows_shapes_grids_and_places() {
    let folder = deck([40.0, 34.64], "shape = 'hex'\ncount = 5", "");
    let deck = deckpress::Deck::open(folder.path("deck.toml")).unwrap();
    let card = deck.card("a").unwrap();
    assert_eq!(card.shape(), deckpress::Shape::Hex);
    let numbers = card.outline(0.0).replace(['M', 'L', 'Z', ','], " ");
    let numbers = Vec::from_iter(words(&numbers).iter().map(|it| it.parse().unwrap()));
    let corners = [
        30.0, 0.0, 40.0, 17.32, 30.0, 34.64, 10.0, 34.64, 0.0, 17.32, 10.0, 0.0,
    ];
    assert_near(numbers.try_into().unwrap(), corners, 0.01);
    let options = || deckpress::PdfOptions::default().grid("2x3").registration(4);
    assert_eq!(deck.pdf(&options().skip("1")).unwrap().pages, 2);
    assert_eq!(deck.pdf(&options().skip("1-2")).unwrap().pages, 4);
}

#[test]
fn the_box_counts_no_board() {
    let keys = "count = 36\n[[cards]]\nid = 'board'\nsize = '500x500mm'\ntile = true\n\
        front = 'board.svg'\nback = false";
    let folder = deck([50.0, 50.0], keys, "");
    folder.write("board.svg", svg([500.0, 500.0], &ground("#00f")));
    folder.ok(&words("build . --parts box -o box.pdf"));
    let key = lopdf::Document::load(folder.path("box.pdf"))
        .unwrap()
        .extract_text(&[1]);
    let key = key.unwrap().replace(char::is_whitespace, "");
    assert!(key.contains("Boxfor36cards"), "{key}");
}
