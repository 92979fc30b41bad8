//! How pictures are stored in a PDF: as they are, or cropped and resampled, and always once.

use jpeg_encoder::ColorType;
use png::BitDepth;

use crate::card::*;
use crate::photographs::*;
use crate::scan::difference;
use crate::support::{Folder, finish};

/// Twice as wide as high: red and green above blue and yellow.
const SIZE: (u16, u16) = (600, 300);
/// Two inches by one, so 300 dpi.
const FRAME: &str = "x='3' y='10' width='50.8' height='25.4'";

fn quarters() -> Vec<u8> {
    let colours = [[RED, GREEN], [BLUE, YELLOW]];
    samples(SIZE, |x, y| {
        colours[usize::from(y / 150)][usize::from(x / 300)]
    })
}

fn as_png() -> Vec<u8> {
    png(SIZE, &quarters(), png::ColorType::Rgb, |_| ())
}

fn as_jpeg() -> Vec<u8> {
    jpeg(SIZE, &quarters(), ColorType::Rgb, |_| ())
}

fn showing(file: &[u8], attributes: &str) -> Folder {
    let folder = one_card(&format!("<image href='picture' {attributes}/>"), "");
    folder.write("picture", file);
    folder
}

/// The size of the one picture that these options store, and whether it is a JPEG.
#[track_caller]
fn stored_with(folder: &Folder, options: &str) -> ((i64, i64), bool) {
    folder.build_cards(options);
    let stored = folder.stored();
    assert_eq!(stored.len(), 1);
    (stored[0].size, stored[0].is_jpeg)
}

#[test]
fn only_a_picture_over_one_and_a_half_times_the_resolution_is_resampled() {
    for (file, is_jpeg) in [(as_png(), false), (as_jpeg(), true)] {
        let folder = showing(&file, FRAME);
        for (options, size) in [
            ("", (600, 300)),
            ("--picture-dpi full", (600, 300)),
            ("--picture-dpi 200", (600, 300)),
            ("--picture-dpi 199", (398, 199)),
            ("--picture-dpi 100", (200, 100)),
        ] {
            assert_eq!(stored_with(&folder, options), (size, is_jpeg), "{options}");
        }
        let scan = folder.scanned(0);
        assert_near([scan.edge([28.4, 15.0], 0, 2.0)], [28.4], 0.1);
        assert!(difference(scan.at([40.0, 30.0]), YELLOW) < 6);
    }
}

#[test]
fn the_default_is_600_dpi_and_a_deck_may_set_its_own() {
    let folder = showing(&as_png(), "x='9' y='9' width='12.7' height='6.35'");
    assert_eq!(stored_with(&folder, "").0, (300, 150));
    let deck = folder.text("deck.toml");
    for (value, size) in [("200", (100, 50)), ("'full'", (600, 300))] {
        folder.write("deck.toml", format!("{deck}[print]\npicture_dpi = {value}"));
        assert_eq!(stored_with(&folder, "").0, size);
        assert_eq!(stored_with(&folder, "--picture-dpi 100").0, (50, 25));
    }
    folder.write("deck.toml", format!("{deck}[print]\npicture_dpi = 'high'"));
    folder.fails(&["check", "."], 1, &["wrong-value", "`high`", "`full`"]);
}

#[test]
fn a_resampled_picture_is_cropped_to_what_shows_and_stays_in_place() {
    // Half an inch each way shows, about the middle of the picture, and off the frame's centre.
    let body = format!(
        "<clipPath id='a'><rect x='24' y='18' width='12.7' height='12.7'/></clipPath>\
         <g clip-path='url(#a)'><image href='picture' {FRAME}/></g>"
    );
    let folder = one_card(&body, "");
    folder.write("picture", as_png());
    let ((width, height), _) = stored_with(&folder, "--picture-dpi 100");
    assert!([width, height].iter().all(|side| (50..=53).contains(side)));
    let scan = folder.scanned(0);
    let edges = [
        ([28.4, 20.0], 0),
        ([26.0, 22.7], 1),
        ([24.0, 20.0], 0),
        ([33.0, 30.7], 1),
    ];
    let edges = edges.map(|(spot, axis)| scan.edge(spot, axis, 1.5));
    assert_near(edges, [28.4, 22.7, 24.0, 30.7], 0.1);
    assert_near(
        folder.front("a").bounds(RED),
        [24.0, 18.0, 28.4, 22.7],
        0.11,
    );
}

#[test]
fn a_shared_picture_is_stored_once_for_all_of_its_crops_and_sizes() {
    let deck = format!("{HEAD}[[cards]]\neach = {{ x = [0, 300], y = [0, 150] }}");
    let front = template(
        "<svg x='9' y='9' width='{{ 12.7 if x else 25.4 }}' height='12.7' \
         viewBox='{{ x }} {{ y }} 300 150'><image href='picture'/></svg>",
    );
    let folder = Folder::with(&[("deck.toml", &deck), ("front.svg", &front)]);
    folder.write("picture", as_png());
    assert_eq!(stored_with(&folder, "--picture-dpi 100").0, (200, 100));
    for (page, colour) in [RED, BLUE, GREEN, YELLOW].into_iter().enumerate() {
        assert_eq!(folder.scanned(page).at([15.0, 15.0]), colour);
    }
}

#[test]
fn pixel_art_is_neither_resampled_nor_made_a_jpeg() {
    let folder = showing(
        &as_png(),
        &format!("{FRAME} style='image-rendering:pixelated'"),
    );
    let stored = stored_with(&folder, "--picture-dpi 100 --jpeg-quality 80");
    assert_eq!(stored, ((600, 300), false));
}

#[test]
fn a_quality_turns_opaque_pictures_into_jpegs_and_leaves_the_rest() {
    let grainy = png(SIZE, &noise(1, 600 * 300 * 3), png::ColorType::Rgb, |_| ());
    let folder = showing(&grainy, "x='9' y='9' width='40' height='20'");
    let [low, high] = [30, 95].map(|quality| {
        let stored = stored_with(&folder, &format!("--jpeg-quality {quality}"));
        assert_eq!(stored, ((600, 300), true));
        folder.stored()[0].data.len()
    });
    assert!(2 * low < high, "{low} {high}");

    folder.write("picture", as_jpeg());
    folder.build_cards("--jpeg-quality 30");
    assert!(folder.stored()[0].data == as_jpeg());
}

#[test]
fn what_shows_through_keeps_its_opacity_and_gets_no_fringe() {
    // The colour of clear pixels must not seep into their neighbours.
    let veil = samples(SIZE, |x, _| {
        if x % 2 == 0 {
            [255, 0, 0, 255]
        } else {
            [0, 0, 255, 0]
        }
    });
    let folder = showing(&png(SIZE, &veil, png::ColorType::Rgba, |_| ()), FRAME);
    folder.build_cards("--picture-dpi 50 --jpeg-quality 80");
    assert!(
        folder
            .stored()
            .iter()
            .all(|it| it.size == (100, 50) && !it.is_jpeg)
    );
    assert!(difference(folder.scanned(0).at([20.0, 20.0]), [255, 128, 128]) <= 2);
}

#[test]
fn an_opaque_png_s_data_goes_in_as_it_is() {
    use png::ColorType::{Grayscale, Indexed, Rgb};
    // Each is 16 × 16 pixels, with one colour on the left and another on the right.
    let halves = |left: &[u8], right: &[u8], times| {
        [left.repeat(times), right.repeat(times)]
            .concat()
            .repeat(16)
    };
    for (kind, depth, rows, colours) in [
        (Rgb, BitDepth::Eight, halves(&RED, &BLUE, 8), [RED, BLUE]),
        (
            Rgb,
            BitDepth::Sixteen,
            halves(&[0; 6], &[255, 255, 0, 0, 0, 0], 8),
            [BLACK, RED],
        ),
        (
            Grayscale,
            BitDepth::Eight,
            halves(&[0], &[99], 8),
            [BLACK, [99; 3]],
        ),
        (
            Grayscale,
            BitDepth::One,
            halves(&[0], &[255], 1),
            [BLACK, WHITE],
        ),
        (
            Indexed,
            BitDepth::Eight,
            halves(&[1], &[0], 8),
            [BLUE, GREEN],
        ),
        (
            Indexed,
            BitDepth::Two,
            halves(&[0], &[0b0101_0101], 2),
            [GREEN, BLUE],
        ),
    ] {
        let file = png((16, 16), &rows, kind, |info| {
            info.bit_depth = depth;
            info.palette = (kind == Indexed).then(|| [GREEN, BLUE].concat().into());
        });
        let folder = filled_with(&file);
        folder.build_cards("");
        assert!(holds(&file, &folder.stored()[0].data));
        let scan = folder.scanned(0);
        assert_eq!(
            [10.0, 48.0].map(|x| scan.at([x, 40.0])),
            colours,
            "{kind:?} {depth:?}"
        );
    }
}

#[test]
fn a_picture_shows_under_a_filter_in_a_mask_and_in_a_pattern() {
    let image = format!("<image href='picture' {FRAME}/>");
    let card = "width='58' height='81'";
    for (body, colour) in [
        (
            format!("<filter id='a'><feOffset/></filter><g filter='url(#a)'>{image}</g>"),
            YELLOW,
        ),
        (
            format!("<mask id='a'>{image}</mask><rect {card} mask='url(#a)'/>"),
            [18; 3],
        ),
        (
            format!(
                "<pattern id='a' width='1' height='1'>{image}</pattern><rect {card} fill='url(#a)'/>"
            ),
            YELLOW,
        ),
    ] {
        let folder = one_card(&body, "");
        folder.write("picture", as_jpeg());
        folder.build_cards("--picture-dpi 100");
        for seen in [
            folder.scanned(0).at([40.0, 30.0]),
            folder.front("a").pixel(400, 300),
        ] {
            assert!(difference(seen, colour) < 16, "{body}: {seen:?}");
        }
    }
}

#[test]
fn a_fine_picture_in_a_mask_keeps_its_size() {
    let body = "<mask id='a'><image href='picture' x='10' y='10' width='20' height='10'/></mask>\
                <rect width='58' height='81' mask='url(#a)'/>";
    let folder = one_card(body, "");
    folder.write("picture", as_png());
    folder.build_cards("");
    let scan = folder.scanned(0);
    let edges = [
        scan.edge([20.0, 18.0], 0, 1.5),
        scan.edge([30.0, 18.0], 0, 1.5),
    ];
    assert_near(edges, [20.0, 30.0], 0.1);
}

#[test]
fn wrong_values_and_a_press_are_refused() {
    let folder = showing(&as_png(), FRAME);
    for (options, words) in [
        ("--picture-dpi 0", "`full`"),
        ("--picture-dpi high", "--picture-dpi"),
        ("--jpeg-quality 0", "1 to 100"),
        ("--jpeg-quality 101", "1 to 100"),
        ("--press --picture-dpi 300", "cannot go with"),
        ("--press --jpeg-quality 80", "cannot go with"),
    ] {
        let arguments = Vec::from_iter(["build", "."].into_iter().chain(options.split(' ')));
        folder.fails(&arguments, 2, &[words]);
    }
}

/// Each card has its own picture of a megabyte.
fn gallery(cards: u64) -> Folder {
    let deck = format!("{HEAD}[[cards]]\neach = {{ n = '1..{cards}' }}");
    let image = "<image href='{{ n }}.png' width='58' height='81' preserveAspectRatio='none'/>";
    let folder = Folder::with(&[("deck.toml", &deck), ("front.svg", &template(image))]);
    let mut grain = noise(1, 1_000_000);
    for card in 1..=cards {
        grain[..8].copy_from_slice(&card.to_le_bytes());
        let file = png((1000, 1000), &grain, png::ColorType::Grayscale, |_| ());
        folder.write(&format!("{card}.png"), file);
    }
    folder
}

#[test]
fn the_summary_gives_the_size_and_says_how_to_shrink_a_large_file() {
    let folder = gallery(26);
    let said = folder.build_cards("");
    let megabytes = folder.read("out.pdf").len() as f64 / 1e6;
    assert!(
        said.contains(&format!(
            "pages. The file is {megabytes:.1} MB. To shrink it"
        )),
        "{said}"
    );
    assert!(said.contains("--picture-dpi") && said.contains("--jpeg-quality"));
    let said = folder.build_cards("--only n<3");
    assert!(
        said.contains("The file is 2.0 MB.") && !said.contains("shrink"),
        "{said}"
    );
}

#[test]
fn the_file_is_the_same_on_any_number_of_threads() {
    let folder = gallery(5);
    let [one, two, seven] = ["1", "2", "7"].map(|threads| {
        let mut command = folder.command(&["build", ".", "-o", "out.pdf", "--picture-dpi", "30"]);
        command.env("RAYON_NUM_THREADS", threads);
        assert_eq!(finish(command).status, 0);
        folder.read("out.pdf")
    });
    assert!(one == two && one == seven);
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_number_of_pictures() {
    use std::io::Read;
    use std::process::Stdio;

    let folder = gallery(100);
    // The program cannot end before the last megabyte is read, so its peak can be seen until then.
    let peak_kilobytes = |cards: u64| -> u64 {
        let only = format!("n <= {cards}");
        let mut command = folder.command(&["build", ".", "-o", "-", "--only", &only]);
        command.env("RAYON_NUM_THREADS", "2");
        let mut child = (command.stdout(Stdio::piped()).stderr(Stdio::null()))
            .spawn()
            .unwrap();
        let mut pdf = child.stdout.take().unwrap();
        let mut most = pdf.by_ref().take((cards - 1) * 1_000_000);
        std::io::copy(&mut most, &mut std::io::sink()).unwrap();
        let status = std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        pdf.read_to_end(&mut Vec::new()).unwrap();
        assert!(child.wait().unwrap().success());
        let peak = status.split_once("VmHWM:").unwrap().1;
        peak.split_whitespace().next().unwrap().parse().unwrap()
    };
    let (few, many) = (peak_kilobytes(20), peak_kilobytes(100));
    assert!(many < few + 30_000, "{few} kB, then {many} kB");
}

#[test]
#[ignore = "needs qpdf and Poppler"]
fn other_readers_take_every_kind_of_stored_picture() {
    let veil = png(
        SIZE,
        &samples(SIZE, |_, _| [255, 0, 0, 254]),
        png::ColorType::Rgba,
        |_| (),
    );
    let cropped = "x='3' y='10' width='25.4' height='25.4' preserveAspectRatio='xMinYMin slice'";
    for file in [as_png(), as_jpeg(), veil] {
        for options in ["", "--picture-dpi 100"] {
            let folder = showing(&file, cropped);
            folder.build_cards(options);
            folder.tool("qpdf", &["--check", "out.pdf"]);
            let scan = crate::scan::Reader::Poppler.scan_at(&folder, "out.pdf", 0, 4.0);
            assert!(difference(scan.at([26.0, 20.0]), RED) < 6);
        }
    }
}

#[test]
fn a_png_too_large_to_hold_is_shrunk_as_it_is_read() {
    // 32 million pixels in four greys, of which the frame shows the middle half.
    let rows = [[0, 80], [160, 240]].map(|greys| greys.map(|grey| vec![grey; 4000]).concat());
    let greys = rows.map(|row| row.repeat(2000)).concat();
    let file = png((8000, 4000), &greys, png::ColorType::Grayscale, |_| ());
    let frame = "x='3' y='10' width='50.8' height='50.8' preserveAspectRatio='xMidYMid slice'";
    let folder = showing(&file, frame);
    let (size, _) = stored_with(&folder, "--picture-dpi 100");
    assert!((200..=203).contains(&size.0) && size.1 == 200, "{size:?}");
    let scan = folder.scanned(0);
    assert_near([scan.edge([28.4, 20.0], 0, 2.0)], [28.4], 0.1);
    assert_near([scan.edge([20.0, 35.4], 1, 2.0)], [35.4], 0.1);
    assert_eq!(scan.at([50.0, 60.0]), [240; 3]);
}
