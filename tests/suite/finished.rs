//! Finished pictures and photographs as cards: their bleed, their turn, and the bleed made from them.

use crate::card::{BLACK, BLUE, GREEN, Image, RED, WHITE, YELLOW, assert_near};
use crate::photographs::{jpeg, png, samples};
use crate::scan::{Reader, difference};
use crate::support::Folder;

/// A poker card at 300 dpi.
const TRIM: (u16, u16) = (750, 1050);

fn picture(size: (u16, u16), pixel: impl Fn(u16, u16) -> [u8; 3]) -> Vec<u8> {
    png(size, &samples(size, pixel), png::ColorType::Rgb, |_| {})
}

/// Blue, with so much green bleed, and a red square of 10 mm in the trim's top left corner.
fn marked((width, height): (u16, u16), bleed: u16) -> Vec<u8> {
    picture((width + 2 * bleed, height + 2 * bleed), |x, y| {
        match (x.wrapping_sub(bleed), y.wrapping_sub(bleed)) {
            (0..118, 0..118) => RED,
            (x, y) if x < width && y < height => BLUE,
            _ => GREEN,
        }
    })
}

fn with_keys(keys: &str, front: Vec<u8>) -> Folder {
    let deck = format!("format = 1\n[card]\nsize = 'poker'\n{keys}\n[[cards]]\nfrom = '.'");
    let folder = Folder::with(&[("deck.toml", &deck)]);
    folder.write("a.png", front);
    folder
}

fn exported(folder: &Folder, name: &str) -> Image {
    Image::read(&folder.read(&format!("out/{name}.front.png")))
}

#[test]
fn each_picture_has_its_own_bleed() {
    for (first, second) in [(0, 37), (37, 0), (0, 36), (35, 59)] {
        let folder = Folder::empty();
        folder.write("a.png", marked(TRIM, first));
        folder.write("b.png", marked(TRIM, second));
        folder.front("a");
        for (name, bleed) in [("a", first), ("b", second)] {
            let card = exported(&folder, name);
            assert_eq!((card.width, card.height), (695, 949));
            assert_near(card.bounds(RED)[2..].try_into().unwrap(), [13.0; 2], 0.2);
            assert_eq!(card.at(1.0, 40.0), if bleed > 0 { GREEN } else { BLUE });
        }
    }
}

#[test]
fn a_picture_on_its_side_is_turned_to_the_way_that_most_lie() {
    for (wide, upright) in [("a", "b"), ("b", "a")] {
        let folder = Folder::empty();
        folder.write(&format!("{wide}.png"), marked((TRIM.1, TRIM.0), 0));
        folder.write(&format!("{upright}.png"), marked(TRIM, 0));
        let card = folder.front(wide);
        assert_eq!((card.width, card.height), (695, 949));
        assert_near(card.bounds(RED), [56.5, 0.0, 69.5, 13.0], 0.2);
        let card = exported(&folder, upright);
        assert_near(card.bounds(RED), [0.0, 0.0, 13.0, 13.0], 0.2);
    }
}

#[test]
fn pictures_from_the_web_are_told_by_their_shapes() {
    let folder = Folder::empty();
    for (name, size) in [("a", (672, 936)), ("b", (488, 680)), ("c", (375, 530))] {
        folder.write(&format!("{name}.png"), picture(size, |_, _| BLUE));
    }
    let said = folder.ok(&["export", ".", "-o", "out", "--dpi", "254"]);
    assert!(said.stderr.contains("trading size, 63 × 88 mm"), "{said:?}");
    for name in ["a", "b", "c"] {
        assert_eq!(exported(&folder, name).area(BLUE), 63.0 * 88.0);
    }
}

#[test]
fn a_picture_of_another_shape_is_refused_in_pixels_or_cropped() {
    // A red disc of 400 pixels, whose shape shows any stretching.
    let photograph = picture((1600, 1200), |x, y| {
        match (f32::from(x) - 800.0).hypot(f32::from(y) - 600.0) {
            ..200.0 => RED,
            _ => BLUE,
        }
    });
    let folder = with_keys("", photograph.clone());
    let words = ["page-size", "a.png", "1600 × 1200 pixels", "crop = true"];
    folder.fails(&["check", "."], 1, &words);

    let folder = with_keys("crop = true", photograph);
    let card = folder.front("a");
    let radius = 94.9 / 6.0;
    let disc = [
        34.75 - radius,
        47.45 - radius,
        34.75 + radius,
        47.45 + radius,
    ];
    assert_near(card.bounds(RED), disc, 0.2);
    assert_eq!(card.area(WHITE), 0.0);
    folder.ok(&["check", ".", "--strict"]);
}

#[test]
fn a_picture_too_large_for_a_card_is_pointed_to_import() {
    for (width, status) in [(190, 0), (290, 1)] {
        let size = format!("width='{width}mm' height='178mm' viewBox='0 0 {width} 178'");
        let sheet = format!("<svg xmlns='http://www.w3.org/2000/svg' {size}/>");
        let folder = Folder::with(&[("sheet.svg", &sheet)]);
        folder.fails(
            &["list", "."],
            status,
            &["`deckpress import` cuts them out"],
        );
    }
}

#[test]
fn a_folder_of_photographs_is_cropped_to_the_size_that_its_hint_names() {
    // A red disc a quarter as wide as the picture is high, under a green sky.
    let scene = |(width, height): (u16, u16), x: u16, y: u16| {
        let [x, y, width, height] = [x, y, width, height].map(f32::from);
        match (x - width / 2.0).hypot(y - height / 2.0) / height {
            ..0.125 => RED,
            _ if y < height / 4.0 => GREEN,
            _ => BLUE,
        }
    };
    let (wide, tall) = ((1600, 1200), (900, 1200));
    let folder = Folder::empty();
    folder.write("wide.png", picture(wide, |x, y| scene(wide, x, y)));
    folder.write("tall.png", picture(tall, |x, y| scene(tall, x, y)));
    // As a phone stores an upright photograph: on its side, with Exif's orientation 6.
    let lying = samples((1200, 900), |x, y| scene(tall, 899 - y, x));
    let exif = b"MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let phone = jpeg((1200, 900), &lying, jpeg_encoder::ColorType::Rgb, |it| {
        it.add_exif_metadata(exif).unwrap();
    });
    folder.write("phone.jpg", phone);

    folder.fails(&["build", "."], 1, &["size-unknown", "`--size poker`"]);
    let built = folder.ok(&["build", ".", "--size", "poker", "--strict", "-o", "a.pdf"]);
    assert!(built.stdout.contains("3 cards"));
    let export = "export . --size poker --dpi 254 --bleed 3mm -o out";
    folder.ok(&Vec::from_iter(export.split(' ')));
    for name in ["wide", "tall", "phone"] {
        let card = exported(&folder, name);
        assert_eq!((card.width, card.height), (695, 949), "{name}");
        let radius = 94.9 / 8.0;
        let disc = [
            34.75 - radius,
            47.45 - radius,
            34.75 + radius,
            47.45 + radius,
        ];
        assert_near(card.bounds(RED), disc, 0.4);
        assert_near(card.bounds(GREEN), [0.0, 0.0, 69.5, 94.9 / 4.0], 0.4);
    }
}

#[test]
fn a_thin_plain_border_fills_all_of_the_bleed() {
    for (border, keys) in [(12, ""), (24, "inset = '0.3mm'"), (35, "inset = '0.3mm'")] {
        let front = picture(TRIM, |x, y| match x.min(749 - x).min(y).min(1049 - y) {
            depth if depth < border => BLUE,
            _ => YELLOW,
        });
        let card = with_keys(keys, front).front("a");
        let edge = 3.0 + f64::from(border) * 25.4 / 300.0;
        let inside = [edge, edge, 69.5 - edge, 94.9 - edge];
        assert_near(card.bounds(YELLOW), inside, 0.2);
        assert_eq!((card.at(0.1, 0.1), card.at(69.3, 40.0)), (BLUE, BLUE));
    }
}

#[test]
fn bleed_is_mirrored_from_inside_a_cut_line() {
    let front = picture(TRIM, |x, y| match x.min(749 - x).min(y).min(1049 - y) {
        0 => BLACK,
        1..18 if (100..200).contains(&x) || (600..800).contains(&y) => RED,
        1..18 => BLUE,
        _ => YELLOW,
    });
    let folder = with_keys("", front);
    let card = folder.front("a");
    // The border is 1.5 mm wide, and of two colours on each side.
    for (spot, colour) in [(0.7, YELLOW), (2.4, BLUE), (3.8, BLUE), (5.0, YELLOW)] {
        for (x, y) in [
            (spot, 40.0),
            (69.5 - spot, 40.0),
            (30.0, spot),
            (30.0, 94.9 - spot),
        ] {
            assert_eq!(card.at(x, y), colour, "at {x}, {y}");
        }
    }
    assert_eq!((card.area(BLACK), card.area(WHITE)), (0.0, 0.0));

    folder.ok(&["build", ".", "--layout", "single", "-o", "a.pdf"]);
    let page = Reader::Hayro.scan(&folder, "a.pdf", 0);
    assert!(difference(page.at([0.7, 40.0]), YELLOW) < 20);
    assert!(difference(page.at([2.4, 40.0]), BLUE) < 20);
}

#[test]
fn an_inset_drops_the_edge_and_counts_as_a_change() {
    let front = picture(TRIM, |x, _| if x < 10 { RED } else { BLUE });
    let folder = with_keys("", front.clone());
    assert!(folder.front("a").area(RED) > 50.0);
    folder.ok(&["build", ".", "-o", "first.pdf"]);

    folder.write(
        "deck.toml",
        with_keys("inset = '1mm'", front).text("deck.toml"),
    );
    let card = folder.front("a");
    assert_eq!(card.area(BLUE), 69.5 * 94.9);
    let said = folder.ok(&["build", ".", "--strict", "--changed-since", "first.pdf"]);
    assert!(said.stdout.contains("1 card"), "{said:?}");
}

/// A black border of 3 mm round red, with corners of that radius.
fn rounded(x: u16, y: u16) -> Option<[u8; 3]> {
    let (x, y) = (x.min(749 - x), y.min(1049 - y));
    let past = [x, y].map(|at| f32::from(36u16.saturating_sub(at)));
    (past[0].hypot(past[1]) <= 36.0).then_some(if x.min(y) < 38 { BLACK } else { RED })
}

#[test]
fn rounded_corners_are_filled_from_the_border() {
    let clear = samples(TRIM, |x, y| {
        rounded(x, y).map_or([0; 4], |[red, green, blue]| [red, green, blue, 255])
    });
    let scanned = samples(TRIM, |x, y| rounded(x, y).unwrap_or([246, 244, 240]));
    for file in [
        png(TRIM, &clear, png::ColorType::Rgba, |_| {}),
        jpeg(TRIM, &scanned, jpeg_encoder::ColorType::Rgb, |_| {}),
    ] {
        let card = with_keys("", file).front("a");
        assert_eq!(card.area(WHITE), 0.0);
        for (x, y) in [
            (3.2, 3.2),
            (66.3, 3.2),
            (3.2, 91.7),
            (66.3, 91.7),
            (1.0, 1.0),
        ] {
            assert_eq!(card.at(x, y), BLACK);
        }
        assert_eq!(card.at(6.5, 6.5), RED);
    }
}

#[test]
fn white_corners_that_are_part_of_the_art_stay() {
    let one_pale = picture(TRIM, |x, y| if x + y < 30 { WHITE } else { BLUE });
    assert_eq!(with_keys("", one_pale).front("a").at(3.5, 3.5), WHITE);
    let bordered = picture(TRIM, |x, y| match x.min(749 - x).min(y).min(1049 - y) {
        ..24 => WHITE,
        _ => BLUE,
    });
    let card = with_keys("", bordered).front("a");
    assert_eq!([card.at(4.5, 4.5), card.at(5.5, 5.5)], [WHITE, BLUE]);
}
