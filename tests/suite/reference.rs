//! Every output of both games and of the frozen decks, held to the pictures in tests/reference.
//!
//! To accept a change, set `DECKPRESS_REFERENCE` to the full path of the program that is to draw the
//! pictures anew, run these tests, and look at each picture that changes.

use std::fs;
use std::path::Path;

use hayro::hayro_syntax::Pdf;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache};
use resvg::tiny_skia::{Color, Pixmap};

use crate::card::Image;
use crate::support::{Folder, repository};

/// The side of a square of pixels, and how far its mean may be off in any channel. Anti-aliasing
/// moves a little ink between neighbours, so the larger square is held more tightly.
const TOLERANCES: [(usize, i32); 2] = [(1, 28), (8, 6)];
/// Pages are 2 pixels to the millimetre. Cards are drawn at 3, then halved.
const PAGE_DPI: f32 = 50.8;
const CARD_DPI: f32 = 76.2;
const CONTACT_SHEET_WIDTH: usize = 1300;

const RPSLS_FEW: &str =
    "id in ['rock-1', 'paper-10', 'scissors-6', 'lizard-9', 'spock-4', 'joker']";
const GLOMBERS_FEW: &str =
    "id in ['tentacles-1', 'eyes-10', 'feathers-6', 'pincers-9', 'minus-2', 'slap-exclamation']";

/// Runs a command on the cards that `only` chooses, and gives the folder with its output, `out`.
fn run(command: &str, only: &str) -> Folder {
    let program = std::env::var("DECKPRESS_REFERENCE");
    let program = program.unwrap_or(env!("CARGO_BIN_EXE_deckpress").into());
    let word_or_deck = |word: &str| match word.starts_with("format-1") {
        true => repository(&format!("tests/{word}")).display().to_string(),
        false => word.to_owned(),
    };
    let words: Vec<String> = command.split(' ').map(word_or_deck).collect();
    let mut arguments: Vec<&str> = words.iter().map(|it| &**it).chain(["-o", "out"]).collect();
    if !only.is_empty() {
        arguments.extend(["--only", only]);
    }
    let folder = Folder::empty();
    folder.tool(&program, &arguments);
    folder
}

fn image(width: usize, rgba: &[u8]) -> Image {
    let pixels = rgba.as_chunks().0.iter();
    Image {
        width,
        height: rgba.len() / 4 / width,
        pixels: pixels.map(|&[r, g, b, _]| [r, g, b]).collect(),
    }
}

fn pages(folder: &Folder, dpi: f32) -> Image {
    let (pdf, cache) = (Pdf::new(folder.read("out")).unwrap(), RenderCache::new());
    let settings = PixmapSettings {
        x_scale: dpi / 72.0,
        y_scale: dpi / 72.0,
        bg_color: WHITE,
    };
    let (reading, drawing) = Default::default();
    contact_sheet(pdf.pages().iter().map(|page| {
        let pixels = hayro::render(page, &cache, &reading, &drawing, &settings);
        image(pixels.width().into(), pixels.data_as_u8_slice())
    }))
}

/// Each different file once, in the order of their names.
fn files(folder: &Folder, read: fn(&[u8]) -> Image) -> Image {
    let mut different = Vec::new();
    for name in folder.list("out") {
        let picture = read(&folder.read(&format!("out/{name}")));
        if !different.contains(&picture) {
            different.push(picture);
        }
    }
    contact_sheet(different.iter().map(halved))
}

fn from_svg(file: &[u8]) -> Image {
    let tree = usvg::Tree::from_data(file, &usvg::Options::default()).unwrap();
    let scale = CARD_DPI / 96.0;
    let [width, height] =
        [tree.size().width(), tree.size().height()].map(|side| (side * scale).round() as u32);
    let mut pixmap = Pixmap::new(width, height).unwrap();
    pixmap.fill(Color::WHITE);
    let transform = usvg::Transform::from_scale(scale, scale);
    resvg::render(&tree, transform, &mut pixmap.as_mut());
    image(width as usize, pixmap.data())
}

fn halved(image: &Image) -> Image {
    let (width, height) = (image.width / 2, image.height / 2);
    let mean = |index: usize| {
        let at = 2 * (index / width * image.width + index % width);
        let (all, below) = (&image.pixels, at + image.width);
        let (a, b, c, d) = (all[at], all[at + 1], all[below], all[below + 1]);
        let mean = |i: usize| ((a[i] as u16 + b[i] as u16 + c[i] as u16 + d[i] as u16) / 4) as u8;
        [mean(0), mean(1), mean(2)]
    };
    Image {
        width,
        height,
        pixels: (0..width * height).map(mean).collect(),
    }
}

/// Pictures in rows on grey, with six bits to a channel, which keeps the files small.
fn contact_sheet(pictures: impl Iterator<Item = Image>) -> Image {
    let width = CONTACT_SHEET_WIDTH;
    let (mut pixels, mut left, mut top) = (Vec::new(), 0, 0);
    for picture in pictures {
        if left + picture.width > width {
            (left, top) = (0, pixels.len() / width + 2);
        }
        pixels.resize(pixels.len().max((top + picture.height) * width), [127; 3]);
        for (y, row) in picture.pixels.chunks(picture.width).enumerate() {
            for (to, from) in pixels[(top + y) * width + left..].iter_mut().zip(row) {
                *to = [from[0] | 3, from[1] | 3, from[2] | 3];
            }
        }
        left += picture.width + 2;
    }
    Image {
        width,
        height: pixels.len() / width,
        pixels,
    }
}

/// The first place where two pictures differ by more than anti-aliasing.
fn mismatch(found: &Image, wanted: &Image) -> Option<String> {
    if (found.width, found.height) != (wanted.width, wanted.height) {
        return Some("the pages or cards differ in size or number".into());
    }
    let rows = (found.pixels.chunks(found.width)).zip(wanted.pixels.chunks(found.width));
    let mut sums = std::collections::BTreeMap::new();
    for (y, (found, wanted)) in rows.enumerate().filter(|(_, (a, b))| a != b) {
        for x in (0..found.len()).filter(|x| found[*x] != wanted[*x]) {
            for (side, most) in TOLERANCES {
                let square = (side, most, y / side * side, x / side * side);
                let sum = sums.entry(square).or_insert([0; 3]);
                (0..3).for_each(|i| sum[i] += i32::from(found[x][i]) - i32::from(wanted[x][i]));
            }
        }
    }
    sums.into_iter().find_map(|((side, most, y, x), sum)| {
        let off = sum.map(i32::abs).into_iter().max()? / (side * side) as i32;
        (off > most).then(|| format!("the square of {side} px at {x}, {y} is off by {off}"))
    })
}

fn save(image: &Image, path: &Path) {
    let file = fs::File::create(path).unwrap();
    let mut encoder = png::Encoder::new(file, image.width as u32, image.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().unwrap();
    writer
        .write_image_data(image.pixels.as_flattened())
        .unwrap();
}

#[track_caller]
fn assert_matches(name: &str, found: &Image) {
    let path = repository(&format!("tests/reference/{name}.png"));
    if std::env::var_os("DECKPRESS_REFERENCE").is_some() {
        return save(found, &path);
    }
    if let Some(fault) = mismatch(found, &Image::read(&fs::read(&path).unwrap())) {
        let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}.png"));
        save(found, &kept);
        panic!(
            "{fault}: compare {} with {}",
            kept.display(),
            path.display()
        );
    }
}

/// For each deck, a test of each output: all its cards as PNG, and a few in the slower ways.
macro_rules! outputs {
    ($module:ident, $deck:literal, $few:expr, $for_press:literal) => {
        mod $module {
            use super::*;

            #[test]
            fn pdf() {
                let out = run(concat!("build ", $deck, " --parts all"), $few);
                assert_matches(concat!($deck, ".pdf"), &pages(&out, PAGE_DPI));
            }

            #[test]
            fn png() {
                let out = run(&format!("export {} --dpi {CARD_DPI}", $deck), "");
                assert_matches(concat!($deck, ".png"), &files(&out, Image::read));
            }

            #[test]
            fn svg() {
                let out = run(concat!("export ", $deck, " --format svg --bleed 3mm"), $few);
                assert_matches(concat!($deck, ".svg"), &files(&out, from_svg));
            }

            #[test]
            fn press() {
                let options = "--press --parts cards --layout single --marks crop";
                let out = run(&format!("build {} {options}", $deck), $for_press);
                assert_matches(concat!($deck, ".press"), &pages(&out, 2.0 * PAGE_DPI));
            }
        }
    };
}

outputs!(rpsls, "rpsls", RPSLS_FEW, "id == 'lizard-9'");
outputs!(glombers, "glombers", GLOMBERS_FEW, "id == 'eyes-10'");
outputs!(format_1, "format-1", "", "id == 'mist'");

#[test]
fn the_deck_that_extends_another() {
    let out = run("build format-1-extended --parts cards,rulebook", "");
    assert_matches("format-1-extended.pdf", &pages(&out, PAGE_DPI));
}

const SMALL_SHEET: &str = "build format-1 --parts cards --paper 150x200mm";
const TWO_CARDS: &str = "id in ['fire-2', 'mist']";

#[test]
fn marks_labels_and_extended_bleed_close_up() {
    for (name, options) in [
        ("crop", "--bleed 5mm --corners 3mm --offset 1mm,-0.5mm,0.4"),
        ("crosses", "--marks crosses --copies 2 --number-sets"),
        ("fold", "--layout fold --marks lines"),
    ] {
        let out = run(&format!("{SMALL_SHEET} {options}"), TWO_CARDS);
        assert_matches(&format!("sheet-{name}"), &pages(&out, 2.0 * PAGE_DPI));
    }
}

#[test]
fn a_sheet_for_the_press() {
    let out = run(&format!("{SMALL_SHEET} --press --sides front"), TWO_CARDS);
    assert_matches("sheet-press", &pages(&out, 2.0 * PAGE_DPI));
}

#[test]
fn the_comparison_sees_a_moved_mark_a_missing_label_and_a_wrong_colour() {
    let page = |mark: f32, label: &str, colour: &str| {
        let svg = format!(
            "<svg xmlns='http://www.w3.org/2000/svg' width='40mm' height='20mm' viewBox='0 0 40 20'>\
             <path d='M{mark} 1v5' stroke='black' stroke-width='0.15'/>{label}\
             <rect x='20' y='5' width='12' height='12' fill='{colour}'/></svg>"
        );
        contact_sheet([halved(&from_svg(svg.as_bytes()))].into_iter())
    };
    let label =
        "<path d='M2 15v-1.5h1v1.5m0.5 0v-1.5' fill='none' stroke='#666' stroke-width='0.2'/>";
    let wanted = page(5.0, label, "#c8452d");
    assert_eq!(mismatch(&page(5.02, label, "#c9452d"), &wanted), None);
    for (what, found) in [
        ("mark", page(5.5, label, "#c8452d")),
        ("label", page(5.0, "", "#c8452d")),
        ("colour", page(5.0, label, "#c84535")),
    ] {
        assert!(mismatch(&found, &wanted).is_some(), "{what}");
    }
}
