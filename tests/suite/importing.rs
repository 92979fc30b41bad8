//! Cuts sheets whose cards lie at known places, and measures the pictures that come out.

use std::fmt::Write;
use std::ops::ControlFlow;

use deckpress::{
    Backs, Code, Cut, Deck, Flip, Import, ImportOptions, Imported, Layout, Marks, OpenOptions,
    PageRole, PdfOptions, UNWATCHED,
};

use crate::scan::{Colour, Reader, Scan, difference};
use crate::support::Folder;

const A4: [f64; 2] = [210.0, 297.0];
const A5: [f64; 2] = [148.0, 210.0];
const MINI: [f64; 2] = [44.0, 68.0];
const BORDER: f64 = 4.0;
const BACK: usize = 30;

fn colour(design: usize) -> Colour {
    [design % 4, design / 4 % 4, design / 16].map(|step| 90 + 50 * step as u8)
}

/// A black border around the design's colour, with a white square near the top left.
fn card(design: usize, [x, y]: [f64; 2], [width, height]: [f64; 2]) -> String {
    let [red, green, blue] = colour(design).map(|light| f64::from(light) / 255.0);
    let [inner_width, inner_height] = [width, height].map(|side| side - 2.0 * BORDER);
    format!(
        "q 1 0 0 1 {x} {y} cm 0 g 0 0 {width} {height} re f {red} {green} {blue} rg \
         {BORDER} {BORDER} {inner_width} {inner_height} re f 1 g 7 7 6 6 re f Q\n"
    )
}

/// Cards in reading order from a corner, with `None` for an empty place.
fn sheet(
    designs: &[Option<usize>],
    columns: usize,
    corner: [f64; 2],
    size: [f64; 2],
    gap: f64,
) -> String {
    let draw = |(index, design): (usize, &Option<usize>)| {
        let place = [index % columns, index / columns];
        let at = [0, 1].map(|axis| corner[axis] + place[axis] as f64 * (size[axis] + gap));
        Some(card((*design)?, at, size))
    };
    designs.iter().enumerate().filter_map(draw).collect()
}

/// Three by two mini cards that touch, in the middle of an A5 page.
fn minis(designs: impl IntoIterator<Item = usize>) -> String {
    sheet(
        &Vec::from_iter(designs.into_iter().map(Some)),
        3,
        [8.0, 37.0],
        MINI,
        0.0,
    )
}

fn rules() -> String {
    let line = |row| {
        format!(
            "BT /F 4 Tf 1 0 0 -1 15 {} Tm (Shuffle the cards, and deal five to each player in turn.) Tj ET\n",
            20 + 6 * row
        )
    };
    (0..25).map(line).collect()
}

/// Pages that are drawn in millimetres from the top left. `keys` go into each page's dictionary.
fn pdf_with([width, height]: [f64; 2], keys: &str, pages: &[String]) -> Vec<u8> {
    let (scale, count) = (72.0 / 25.4, pages.len());
    let [width, height] = [width * scale, height * scale];
    let kids = String::from_iter((0..count).map(|index| format!("{} 0 R ", 3 + 2 * index)));
    let mut file = format!(
        "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n\
         2 0 obj<</Type/Pages/Kids[{kids}]/Count {count}>>endobj\n"
    );
    for (index, page) in pages.iter().enumerate() {
        let (number, drawing) = (
            3 + 2 * index,
            format!("{scale} 0 0 -{scale} 0 {height} cm\n{page}"),
        );
        _ = write!(
            file,
            "{number} 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 {width} {height}]{keys}/Contents {0} 0 R\
             /Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>endobj\n\
             {0} 0 obj<</Length {1}>>stream\n{drawing}\nendstream endobj\n",
            number + 1,
            drawing.len()
        );
    }
    let (start, size) = (file.len(), 3 + 2 * count);
    let mut table = format!("xref\n0 {size}\n0000000000 65535 f \n");
    for number in 1..size {
        let offset = file.find(&format!("\n{number} 0 obj")).unwrap() + 1;
        _ = writeln!(table, "{offset:010} 00000 n ");
    }
    format!("{file}{table}trailer<</Size {size}/Root 1 0 R>>\nstartxref\n{start}\n%%EOF\n")
        .into_bytes()
}

fn pdf(pages: &[String]) -> Vec<u8> {
    pdf_with(A5, "", pages)
}

fn survey(file: Vec<u8>, options: ImportOptions) -> Import {
    Import::survey([("game.pdf", file)], &options, UNWATCHED).unwrap()
}

fn roles(import: &Import) -> Vec<PageRole> {
    import.pages().iter().map(|page| page.role).collect()
}

/// Which design a picture shows. It must be upright, with its border where the true edges put it.
#[track_caller]
fn design(file: &[u8], [width, height]: [f64; 2]) -> usize {
    let reader = png::Decoder::new(std::io::Cursor::new(file))
        .read_info()
        .unwrap();
    let picture = Scan::from_png(
        file,
        f64::from(reader.info().pixel_dims.unwrap().xppu) / 1000.0,
    );
    let bleed = (picture.size[0] - width) / 2.0;
    assert!(
        (picture.size[1] - height - 2.0 * bleed).abs() < 0.15,
        "{:?}",
        picture.size
    );
    let middle = picture.size.map(|side| side / 2.0);
    for axis in [0, 1] {
        for wanted in [bleed + BORDER, picture.size[axis] - bleed - BORDER] {
            let mut spot = middle;
            spot[axis] = wanted;
            let edge = picture.edge(spot, axis, 1.0);
            assert!((edge - wanted).abs() < 0.2, "{edge} for {wanted}");
        }
    }
    assert!(
        difference(picture.at([bleed + 10.0; 2]), [255; 3]) < 30,
        "not upright"
    );
    (0..=BACK + 9)
        .min_by_key(|design| difference(colour(*design), picture.at(middle)))
        .unwrap()
}

/// Each card's count, and the designs of its front and back.
#[track_caller]
fn cards(deck: &Imported, size: [f64; 2]) -> Vec<(usize, usize, Option<usize>)> {
    let file = |name: &str| {
        &deck
            .files
            .iter()
            .find(|file| file.name == name)
            .unwrap()
            .bytes
    };
    let text = |name| std::str::from_utf8(file(name)).unwrap();
    let common = text("deck.toml")
        .lines()
        .find_map(|line| line.strip_prefix("back = "));
    let mut cards = Vec::new();
    for row in text("cards.csv").lines().skip(1) {
        let cells = Vec::from_iter(row.split(','));
        let back = cells
            .get(3)
            .copied()
            .or(common)
            .filter(|name| !name.is_empty());
        let back = back.map(|name| design(file(name.trim_matches('"')), size));
        cards.push((
            cells[1].parse().unwrap(),
            design(file(cells[2]), size),
            back,
        ));
    }
    cards
}

#[track_caller]
fn cut(import: &Import) -> Vec<(usize, usize, Option<usize>)> {
    cards(&import.cut(UNWATCHED).unwrap(), MINI)
}

#[track_caller]
fn assert_cuts(
    import: &Import,
    columns: usize,
    count: usize,
    corner: [f64; 2],
    size: [f64; 2],
    gap: f64,
) {
    let page = &import.pages()[0];
    assert_eq!(
        (page.role, page.cuts.len()),
        (PageRole::Fronts, count),
        "{page:?}"
    );
    for (index, cut) in page.cuts.iter().enumerate() {
        let left = corner[0] + (index % columns) as f64 * (size[0] + gap);
        let top = corner[1] + (index / columns) as f64 * (size[1] + gap);
        let errors = [
            cut.left - left,
            cut.top - top,
            cut.left + cut.width - left - size[0],
            cut.top + cut.height - top - size[1],
        ];
        assert!(
            errors.iter().all(|error| error.abs() < 0.2),
            "{cut:?}: {errors:?}"
        );
    }
}

#[test]
fn nine_butted_cards_and_a_page_of_backs_become_aligned_sheets_in_two_commands() {
    let (folder, size) = (Folder::empty(), [63.0, 88.0]);
    let page = |designs: [usize; 9]| sheet(&designs.map(Some), 3, [10.5, 16.5], size, 0.0);
    let pages = [rules(), page([0, 1, 2, 3, 3, 3, 4, 5, 0]), page([BACK; 9])];
    folder.write("game.pdf", pdf_with(A4, "", &pages));
    let run = folder.ok(&["import", "game.pdf", "-o", "game"]);
    for words in [
        "page 1: no cards",
        "page 2: fronts; 3 × 3 of 63 × 88 mm",
        "page 3: backs",
        "9 cards of 63 × 88 mm, 6 different, with 1 back",
    ] {
        assert!(run.stdout.contains(words), "{}", run.stdout);
    }
    assert_eq!(run.stderr, "");
    assert_eq!(folder.list("game/cuts"), ["page-2.png", "page-3.png"]);
    assert_eq!(folder.list("game/cards").len(), 7);
    for number in 0..6 {
        assert_eq!(
            design(
                &folder.read(&format!("game/cards/front-00{}.png", number + 1)),
                size
            ),
            number
        );
    }
    // One card to a page, with 3 mm of bleed, which must be the border's black.
    folder.ok(&[
        "build", "game", "--strict", "--layout", "single", "-o", "out.pdf",
    ]);
    for (page, wanted) in [(0, 0), (1, BACK)] {
        let side = Reader::Hayro.scan(&folder, "out.pdf", page);
        assert!(difference(side.at([34.5, 47.0]), colour(wanted)) < 4);
        assert!(difference(side.at([1.0, 47.0]), [0; 3]) < 8);
        assert!((side.edge([7.0, 47.0], 0, 1.0) - 7.0).abs() < 0.2);
        assert!((side.edge([34.5, 87.0], 1, 1.0) - 87.0).abs() < 0.2);
    }
    folder.ok(&["build", "game", "--only", "id == 'card-1'"]);
    assert!(folder.path("game-sheets.pdf").exists());
    assert!(folder.read("game.pdf") == pdf_with(A4, "", &pages));
    let deck = folder.read("game/deck.toml");
    folder.fails(
        &["import", "game.pdf", "-o", "game"],
        1,
        &["output-exists", "deck.toml"],
    );
    assert_eq!(folder.read("game/deck.toml"), deck);
}

#[test]
fn our_own_sheets_come_back_in_every_layout_flip_and_kind_of_mark() {
    let deck = "format = 1\n[card]\nsize = 'mini-euro'\nfront = 'front.svg'\nback = 'back.svg'\n\
                [[cards]]\neach = { ink = ['#5a5a5a', '#8c5a5a', '#be5a5a'] }\n";
    let face = |ink: &str| {
        format!(
            "<svg viewBox='-3 -3 50 74' width='50mm' height='74mm'><rect x='-3' y='-3' width='50' height='74'/>\
             <rect x='4' y='4' width='36' height='60' fill='{ink}'/><rect x='7' y='7' width='6' height='6' fill='#fff'/>\
             <text x='8' y='58' font-size='4'>Upright</text></svg>"
        )
    };
    let files = [
        ("deck.toml", deck.to_owned()),
        ("front.svg", face("{{ ink }}")),
        ("back.svg", face("#bef08c")),
    ];
    let deck = Deck::from_files("", files, &OpenOptions::default()).unwrap();
    let marks = [
        Marks::Crop,
        Marks::Crosses,
        Marks::Lines,
        Marks::Registration,
        Marks::None,
    ];
    for layout in [Layout::Grid, Layout::Tight, Layout::Fold, Layout::Single] {
        for marks in marks {
            let mut options = PdfOptions::default().layout(layout).marks(marks);
            if marks == Marks::Registration && matches!(layout, Layout::Fold | Layout::Single) {
                continue;
            } else if layout != Layout::Single {
                options = options.paper("a5");
            }
            let flips = match layout {
                Layout::Grid | Layout::Tight => vec![options.clone(), options.flip(Flip::Short)],
                _ => vec![options],
            };
            for (flip, options) in flips.iter().enumerate() {
                println!("{layout:?}, {marks:?}, flip {flip}");
                let import = survey(deck.pdf(options).unwrap().bytes, ImportOptions::default());
                let mut found = cut(&import);
                found.sort_unstable();
                assert_eq!(
                    found,
                    [0, 1, 2].map(|front| (1, front, Some(BACK))),
                    "{:?}",
                    import.diagnostics()
                );
            }
        }
    }
}

#[test]
fn backs_that_differ_go_to_their_own_fronts_on_either_flip_edge() {
    let page = |designs: &[Option<usize>]| sheet(designs, 3, [8.0, 37.0], MINI, 0.0);
    let backs = page(&[None, Some(BACK + 1), Some(BACK)]);
    let upside_down = |page: &str| format!("-1 0 0 -1 148 210 cm {page}");
    for (backs, flip) in [
        (upside_down(&backs), Backs::DuplexShort),
        (backs, Backs::Duplex),
    ] {
        let import = survey(
            pdf(&[minis(0..2), backs]),
            ImportOptions::default().backs(flip),
        );
        assert_eq!(cut(&import), [(1, 0, Some(BACK)), (1, 1, Some(BACK + 1))]);
    }
    let last = page(&[None, None, Some(BACK + 6)]);
    let pages = [
        minis(0..6),
        minis([2, 1, 0, 5, 4, 3].map(|it| BACK + it)),
        minis([6]),
        last,
    ];
    let import = survey(pdf(&pages), ImportOptions::default());
    assert_eq!(import.backs(), Backs::Duplex);
    assert_eq!(
        cut(&import),
        Vec::from_iter((0..7).map(|it| (1, it, Some(BACK + it))))
    );
}

#[test]
fn backs_are_found_beside_their_fronts_and_in_a_file_of_their_own() {
    let beside = sheet(
        &[0, BACK, 1, BACK, 2, BACK, 3, BACK].map(Some),
        4,
        [17.0, 30.0],
        MINI,
        0.0,
    );
    let wanted = Vec::from_iter((0..4).map(|front| (1, front, Some(BACK))));
    let import = survey(
        pdf_with([210.0, 200.0], "", &[beside]),
        ImportOptions::default(),
    );
    assert_eq!(
        (import.backs(), cut(&import)),
        (Backs::Beside, wanted.clone())
    );

    let files = [
        ("a.pdf", pdf(&[minis(0..4)])),
        ("b.pdf", pdf_with(MINI, "", &[card(BACK, [0.0; 2], MINI)])),
    ];
    let import = Import::survey(
        files,
        &ImportOptions::default().backs_file("b.pdf"),
        UNWATCHED,
    );
    assert_eq!(cut(&import.unwrap()), wanted);
}

#[test]
fn marks_say_where_to_cut_and_the_bleed_between_them_is_kept() {
    let (corner, size) = ([21.0, 30.0], [50.0, 71.0]);
    let mut page = "1 0 1 rg 18 27 112 154 re f 0.1 w\n".to_owned();
    page += &sheet(&[0, 1, 2, 3].map(Some), 2, corner, size, 6.0);
    for [x, y] in [[21, 30], [71, 101], [77, 107], [127, 178]] {
        _ = writeln!(
            page,
            "{x} 21 m {x} 26 l {x} 182 m {x} 187 l 12 {y} m 17 {y} l 131 {y} m 136 {y} l S"
        );
    }
    let import = survey(pdf(&[page]), ImportOptions::default());
    assert_cuts(&import, 2, 4, corner, size, 6.0);
    let deck = import.cut(UNWATCHED).unwrap();
    assert_eq!(
        (deck.bleed, cards(&deck, size).len(), deck.warnings.len()),
        (3.0, 4, 0)
    );
    assert_eq!(
        Scan::from_png(&deck.files[0].bytes, 600.0 / 25.4).at([1.0, 30.0]),
        [255, 0, 255]
    );
}

#[test]
fn a_frame_or_clip_that_would_divide_into_cards_is_not_taken_for_them() {
    // Three by two mini-american cards would fill it exactly.
    for frame in ["W n", "S"] {
        let page = format!(
            "0.2 w 12 30 123 126 re {frame}\n{}",
            sheet(&[Some(0), Some(1)], 2, [20.0, 40.0], [50.0, 74.0], 0.0)
        );
        assert_cuts(
            &survey(pdf(&[page]), ImportOptions::default()),
            2,
            2,
            [23.0, 43.0],
            MINI,
            6.0,
        );
    }
}

#[test]
fn a_page_that_is_turned_is_cut_as_a_reader_shows_it() {
    let sideways = format!("0 -1 1 0 0 148 cm {}", minis(0..5));
    let import = survey(
        pdf_with([210.0, 148.0], "/Rotate 90", &[sideways]),
        ImportOptions::default(),
    );
    assert_cuts(&import, 3, 5, [8.0, 37.0], MINI, 0.0);
    assert_eq!(cut(&import)[4], (1, 4, None));
}

/// A page as a scanner would give it: at 150 dpi, turned, a little grey, and noisy.
fn scanned(page: &str, degrees: f64) -> Vec<u8> {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let folder = Folder::empty();
    let turned = format!(
        "1 0 0 1 74 105 cm {cos} {sin} {} {cos} 0 0 cm 1 0 0 1 -74 -105 cm {page}",
        -sin
    );
    folder.write("page.pdf", pdf(&[turned]));
    let scan = Reader::Hayro.scan_at(&folder, "page.pdf", 0, 150.0 / 25.4);
    let ([width, height], mut seed) = ([874, 1240], 1_u32);
    let mut pixels = Vec::new();
    for index in 0..width * height {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        pixels.extend(
            scan.pixel(index % width, index / width)
                .map(|light| light - light / 16 + (seed >> 29) as u8),
        );
    }
    let mut file = Vec::new();
    let mut encoder = jpeg_encoder::Encoder::new(&mut file, 85);
    encoder.set_density(jpeg_encoder::PixelDensity::dpi(150));
    encoder
        .encode(
            &pixels,
            width as u16,
            height as u16,
            jpeg_encoder::ColorType::Rgb,
        )
        .unwrap();
    file
}

#[test]
fn a_noisy_scan_is_straightened_and_cut() {
    let gutters = sheet(&[0, 1, 2, 3].map(Some), 2, [25.0, 30.0], MINI, 5.0);
    let import = survey(scanned(&gutters, -1.3), ImportOptions::default());
    assert_cuts(&import, 2, 4, [25.0, 30.0], MINI, 5.0);
    let import = survey(scanned(&minis(0..5), 0.7), ImportOptions::default());
    assert!((import.pages()[0].skew - 0.7).abs() < 0.04);
    assert_cuts(&import, 3, 5, [8.0, 37.0], MINI, 0.0);
    assert_eq!(
        cut(&import),
        Vec::from_iter((0..5).map(|front| (1, front, None)))
    );
}

#[test]
fn a_scan_keeps_its_common_back_once_and_backs_with_other_numbers_apart() {
    let art = |index: usize, is_second: bool| {
        format!(
            "q 1 0 0 1 {} {} cm 1 0 0 rg 15 20 14 14 re f 0 0 1 rg 18 23 3 8 re f 0 1 0 rg 23 23 3 8 re f \
             0 g 20 52 0.6 3 re f {} 52 0.6 3 re f Q\n",
            8 + 44 * (index % 3),
            37 + 68 * (index / 3),
            if is_second { 21 } else { 20 }
        )
    };
    // The numeral I or II, 3 mm high, below colours that JPEG keeps badly.
    for (second, wanted) in [(None, 1), (Some(3), 2)] {
        let drawn = (0..6).map(|index| art(index, second == Some(index)));
        let backs = minis([BACK; 6]) + &String::from_iter(drawn);
        let files = [
            ("fronts.pdf", pdf(&[minis(0..6)])),
            ("backs.jpg", scanned(&backs, 0.5)),
        ];
        let import = Import::survey(files, &ImportOptions::default(), UNWATCHED).unwrap();
        assert_eq!(import.cut(UNWATCHED).unwrap().backs, wanted);
    }
}

#[test]
fn pages_that_could_be_backs_that_all_differ_are_pointed_out() {
    let file = pdf(&[minis(0..6), minis(6..12)]);
    let found = survey(file.clone(), ImportOptions::default()).diagnostics();
    assert!(
        matches!(&found[..], [only] if !only.is_error() && only.message().contains("page 2 could hold backs")),
        "{found:?}"
    );
    let settled = survey(file, ImportOptions::default().backs(Backs::None));
    let uneven = survey(pdf(&[minis(0..6), minis(6..11)]), ImportOptions::default());
    assert!(settled.diagnostics().is_empty() && uneven.diagnostics().is_empty());
}

#[test]
fn letters_that_line_up_from_card_to_card_are_not_crop_marks() {
    let (corner, size) = ([8.0, 10.0], [42.0, 60.0]);
    let card = |index: usize| {
        format!(
            "q 1 0 0 1 {} {} cm 0 g 0 0 42 60 re f 1 g 2 2 38 56 re f \
             BT 0 g /F 5 Tf 1 0 0 -1 8 40 Tm (L) Tj ET Q\n",
            8 + 44 * (index % 3),
            10 + 62 * (index / 3)
        )
    };
    let import = survey(pdf(&[(0..9).map(card).collect()]), ImportOptions::default());
    assert_cuts(&import, 3, 9, corner, size, 2.0);
}

#[test]
fn a_card_of_several_rows_of_a_table_is_cut_whole() {
    let mut page = "0.25 w 20 30 m 20 166 l 64 30 m 64 166 l 108 30 m 108 166 l S\n".to_owned();
    for y in [30, 40, 90, 98, 108, 158, 166] {
        _ = writeln!(page, "20 {y} m 108 {y} l S");
    }
    for [x, y] in [[30, 37], [74, 37], [30, 105], [74, 105]] {
        _ = writeln!(
            page,
            "BT /F 4 Tf 1 0 0 -1 {x} {y} Tm (Title) Tj 0 -30 Td (Act {x} {y}) Tj ET"
        );
    }
    let import = survey(pdf(&[page]), ImportOptions::default());
    assert_cuts(&import, 2, 4, [20.0, 30.0], MINI, 0.0);
}

#[test]
fn a_grid_that_is_given_is_cut_where_it_is_put() {
    let given = || ImportOptions::default().grid("2x2").size("mini-euro");
    for (options, corner, gap) in [
        (given(), [12.0, 20.0], 0.0),
        (given().corner("12mm,20mm"), [12.0, 20.0], 0.0),
        (given().corner("12mm,20mm").gap("5mm"), [12.0, 20.0], 5.0),
        (given().gap("6mm"), [27.0, 34.0], 6.0),
    ] {
        let page = sheet(&[0, 1, 2, 3].map(Some), 2, corner, MINI, gap);
        let import = survey(pdf(&[page]), options);
        assert_cuts(&import, 2, 4, corner, MINI, gap);
        assert!(import.diagnostics().is_empty());
    }
    let off = survey(pdf(&[minis(0..6)]), given().corner("100mm,20mm"));
    assert!(off.diagnostics()[0].message().contains("runs off the page"));
}

#[test]
fn more_pages_than_the_limit_are_refused_unless_some_are_chosen() {
    let file = pdf(&[minis([0])]);
    let files = || (0..2_001).map(|number| (format!("{number}.pdf"), file.clone()));
    let refused = Import::survey(files(), &ImportOptions::default(), UNWATCHED)
        .err()
        .unwrap();
    let fault = &refused.diagnostics()[0];
    assert_eq!(fault.kind(), Code::Limit);
    assert!(fault.message().contains("2001 pages"), "{fault:?}");
    let chosen = Import::survey(files(), &ImportOptions::default().pages("2001"), UNWATCHED);
    assert_eq!(chosen.unwrap().pages()[2_000].cuts.len(), 1);
}

#[test]
fn an_unusual_size_is_said_and_can_be_scaled_back() {
    let shrunk = pdf(&[format!("0.9 0 0 0.9 0 0 cm {}", minis(0..3))]);
    let found = survey(shrunk.clone(), ImportOptions::default()).diagnostics();
    assert!(
        matches!(&found[..], [only] if only.kind() == Code::SizeGuessed && only.message().contains("39.6 × 61.2")),
        "{found:?}"
    );
    assert_eq!(
        cut(&survey(shrunk, ImportOptions::default().size("mini-euro"))).len(),
        3
    );
}

#[test]
fn cards_that_differ_by_one_small_digit_stay_apart() {
    let digit = |(index, digit): (usize, char)| {
        format!(
            "BT 0 g /F 1.8 Tf 1 0 0 -1 {} 98 Tm ({digit}) Tj ET\n",
            20 + 44 * index
        )
    };
    let page = minis([1, 1, 1]) + &String::from_iter("383".chars().enumerate().map(digit));
    assert_eq!(
        cut(&survey(pdf(&[page]), ImportOptions::default())),
        [(2, 1, None), (1, 1, None)]
    );
}

#[test]
fn a_doubt_stops_the_command_and_names_the_option() {
    let folder = Folder::empty();
    folder.write("rules.pdf", pdf(&[rules()]));
    folder.fails(
        &["import", "rules.pdf", "-o", "none"],
        1,
        &["import-unsure", "no cards", "--grid"],
    );
    assert!(!folder.path("none").exists());
    folder.write(
        "game.pdf",
        pdf(&[minis(0..6), minis([BACK; 6]), minis(6..8)]),
    );
    folder.fails(
        &["import", "game.pdf", "-o", "game"],
        1,
        &["import-unsure", "--back-pages 2"],
    );
    assert_eq!(folder.list("game"), ["unsure-1"]);
    let run = folder.ok(&["import", "game.pdf", "-o", "game", "--back-pages", "2"]);
    assert!(
        run.stdout.contains("8 cards of 44 × 68 mm, with 1 back"),
        "{}",
        run.stdout
    );
    for wrong in [
        ["--grid", "3"],
        ["--pages", "9"],
        ["--backs", "lats"],
        ["--gap", "2mm"],
    ] {
        folder.fails(
            &[&["import", "game.pdf", "-o", "other"], &wrong[..]].concat(),
            2,
            &[wrong[0]],
        );
    }
}

#[test]
fn a_survey_can_be_corrected_by_hand_and_stopped() {
    let mut import = survey(
        pdf(&[minis(0..6), minis([BACK; 6]), minis(6..8)]),
        ImportOptions::default(),
    );
    assert_eq!(
        import.cut(UNWATCHED).unwrap_err().diagnostics()[0].kind(),
        Code::ImportUnsure
    );
    let second = Cut {
        left: 52.0,
        top: 37.0,
        width: 44.0,
        height: 68.0,
    };
    import.set_cuts(1, &[second]).unwrap();
    import.set_role(2, PageRole::Backs).unwrap();
    import.set_role(3, PageRole::Other).unwrap();
    assert_eq!(
        roles(&import),
        [PageRole::Fronts, PageRole::Backs, PageRole::LeftOut]
    );
    assert_eq!(cut(&import), [(1, 1, Some(BACK))]);
    assert!(
        import
            .set_cuts(
                1,
                &[Cut {
                    left: f64::NAN,
                    ..second
                }]
            )
            .unwrap_err()
            .is_usage()
    );
    assert!(import.picture(4, 100).unwrap_err().is_usage());
    let picture = Scan::from_png(&import.picture(1, 420).unwrap(), 2.0);
    assert_eq!((picture.size, picture.at([74.0, 70.0])), (A5, colour(1)));
    let stopped = import.cut(&|_, _| ControlFlow::Break(())).unwrap_err();
    assert_eq!(stopped.diagnostics()[0].kind(), Code::Stopped);
}

#[test]
fn a_file_that_is_damaged_locked_or_huge_is_refused() {
    let sound = String::from_utf8(pdf(&[minis(0..2)])).unwrap();
    let key = "0123456789abcdef".repeat(4);
    let lock = format!(
        "/ID[<{key}><{key}>]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{key}>/U<{key}>>>/Root"
    );
    let cases = [
        (sound[..sound.len() / 2].to_owned(), "cut short"),
        (
            sound.replace("/Contents 4", "/Contents 9"),
            "a page cannot be read",
        ),
        (sound.replace("/Root", &lock), "password"),
        (
            String::from_utf8(pdf_with([9e3, 9e3], "", &[rules()])).unwrap(),
            "over the limit",
        ),
        (
            "<html>Please log in</html>".into(),
            "neither a PDF nor a picture",
        ),
    ];
    for (file, words) in cases {
        let folder = Folder::with(&[("game.pdf", &file)]);
        folder.fails(
            &["import", "game.pdf", "-o", "game"],
            1,
            &["game.pdf", words],
        );
        assert!(!folder.path("game").exists());
    }
}
