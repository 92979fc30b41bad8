//! The press PDF, taken apart by hayro's parser, which had no hand in writing it.

use std::collections::BTreeSet;

use hayro::hayro_syntax::object::{Array, Dict, Name, Object, Stream};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{Pdf, object};

use crate::scan::{self, MM_PER_POINT, Reader, Scan, difference};
use crate::support::Folder;
use crate::target_deck::{self, cards};

/// Black words on white and on colour, over art that PDF/X-1a cannot hold as it stands.
const FRONT: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="31mm" height="36mm" viewBox="-3 -3 31 36">
  <linearGradient id="g"><stop stop-color="#c8452d"/><stop offset="1" stop-color="#14102e"/></linearGradient>
  <rect x="-3" y="10" width="31" height="10" fill="#e8c060"/>
  <rect x="-3" y="20" width="31" height="13" fill="url(#g)"/>
  <circle cx="6" cy="25" r="4" fill="#2a6fb0" opacity="0.5"/>
  <text x="4" y="8" font-size="5" font-weight="bold">Ink {{ n }}</text>
  <text x="4" y="17" font-size="5" font-weight="bold">Ink {{ n }}</text>
</svg>"##;
const BACK: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="31mm" height="36mm" viewBox="0 0 31 36">
  <rect width="31" height="36" fill="#2a6fb0"/></svg>"##;
const DECK: &str = r#"format = 1
[deck]
name = "Piñón & <Co>"
[card]
size = "25x30mm"
front = "front.svg"
back = "back.svg"
[[cards]]
id = "c{{ n }}"
each = { n = "1..2" }
count = 5
"#;

fn deck() -> Folder {
    Folder::with(&[
        ("deck.toml", DECK),
        ("front.svg", FRONT),
        ("back.svg", BACK),
    ])
}

fn arguments(options: &str) -> Vec<&str> {
    ["build", "deck.toml", "-o", "out.pdf"]
        .into_iter()
        .chain(options.split_whitespace())
        .collect()
}

fn build(folder: &Folder, options: &str) -> Pdf {
    folder.ok(&arguments(options));
    scan::open(folder, "out.pdf")
}

fn name(dictionary: &Dict, key: &str) -> String {
    dictionary
        .get::<Name>(key)
        .map_or_else(String::new, |name| name.as_str().into())
}

fn text(dictionary: &Dict, key: &str) -> String {
    let string: object::String = dictionary.get(key).unwrap_or_else(|| panic!("no {key}"));
    match string.as_bytes() {
        [0xfe, 0xff, rest @ ..] => {
            let units: Vec<u16> = rest
                .as_chunks()
                .0
                .iter()
                .map(|pair| u16::from_be_bytes(*pair))
                .collect();
            String::from_utf16(&units).unwrap()
        }
        bytes => String::from_utf8_lossy(bytes).into(),
    }
}

fn keys(dictionary: &Dict) -> Vec<String> {
    let keys: BTreeSet<String> = dictionary.keys().map(|key| key.as_str().into()).collect();
    keys.into_iter().collect()
}

fn images(pdf: &Pdf) -> Vec<Stream<'_>> {
    let streams = pdf.objects().into_iter().filter_map(Object::into_stream);
    streams
        .filter(|stream| name(stream.dict(), "Subtype") == "Image")
        .collect()
}

/// An image's rows of cyan, magenta, yellow and black.
fn inks(image: &Stream) -> Vec<Vec<[u8; 4]>> {
    let (width, bytes) = (
        image.dict().get::<usize>("Width").unwrap(),
        image.decoded().unwrap(),
    );
    bytes
        .as_chunks()
        .0
        .chunks(width)
        .map(<[_]>::to_vec)
        .collect()
}

fn most_ink(pdf: &Pdf) -> f64 {
    let pixels = images(pdf)
        .into_iter()
        .flat_map(|image| inks(&image))
        .flatten();
    f64::from(
        pixels
            .map(|inks| inks.map(u32::from).iter().sum::<u32>())
            .max()
            .unwrap(),
    ) * 100.0
        / 255.0
}

fn intent(pdf: &Pdf) -> Dict<'_> {
    let catalog: Dict = pdf.xref().get(pdf.xref().root_id()).unwrap();
    let intents: Vec<Dict> = catalog
        .get::<Array>("OutputIntents")
        .unwrap()
        .iter()
        .collect();
    assert_eq!(intents.len(), 1);
    intents[0].clone()
}

fn profile(pdf: &Pdf) -> Vec<u8> {
    intent(pdf)
        .get::<Stream>("DestOutputProfile")
        .unwrap()
        .decoded()
        .unwrap()
        .into_owned()
}

fn page_box(page: &Page, name: &str) -> [f64; 4] {
    let points: [f32; 4] = page.raw().get(name).unwrap_or_else(|| panic!("no {name}"));
    points.map(|edge| f64::from(edge) * MM_PER_POINT)
}

/// The requirements of PDF/X-1a:2003, in the order of the list in docs/printing.md.
fn check_pdfx(folder: &Folder, pdf: &Pdf) {
    let file = folder.read("out.pdf");
    let tail = String::from_utf8_lossy(&file[file.len() - 250..]).into_owned();
    let trailer = tail
        .split_once("trailer")
        .expect("no cross-reference table")
        .1;

    // PDF 1.4, not encrypted, with an identifier.
    assert!(file.starts_with(b"%PDF-1.4\n"));
    assert!(trailer.contains("/ID") && trailer.contains("/Info") && !trailer.contains("/Encrypt"));

    // The version key, a title, both dates, and trapping that is known.
    let mut dictionaries = pdf.objects().into_iter().filter_map(Object::into_dict);
    let info = dictionaries
        .find(|dictionary| dictionary.contains_key("Title"))
        .unwrap();
    assert_eq!(text(&info, "GTS_PDFXVersion"), "PDF/X-1a:2003");
    assert_eq!(text(&info, "Title"), "Piñón & <Co>");
    assert!(pdf.metadata().creation_date.is_some() && pdf.metadata().modification_date.is_some());
    assert_eq!(name(&info, "Trapped"), "False");

    // One output intent, with its condition named and a CMYK printer profile embedded.
    let intent = intent(pdf);
    assert_eq!(
        [name(&intent, "Type"), name(&intent, "S")],
        ["OutputIntent", "GTS_PDFX"]
    );
    assert!(
        !text(&intent, "OutputConditionIdentifier").is_empty() && !text(&intent, "Info").is_empty()
    );
    assert_eq!(
        intent
            .get::<Stream>("DestOutputProfile")
            .unwrap()
            .dict()
            .get::<u8>("N"),
        Some(4)
    );
    let profile = profile(pdf);
    assert_eq!(
        (profile[8], &profile[12..20], &profile[36..40]),
        (2, &b"prtrCMYK"[..], &b"acsp"[..])
    );

    // No actions, scripts, forms, layers or attached files.
    let catalog: Dict = pdf.xref().get(pdf.xref().root_id()).unwrap();
    assert_eq!(
        keys(&catalog),
        ["OutputIntents", "PageLayout", "PageMode", "Pages", "Type"]
    );

    for page in pdf.pages().iter() {
        // A TrimBox inside the BleedBox inside the MediaBox; no ArtBox, annotations or group.
        assert_eq!(
            keys(page.raw()),
            [
                "BleedBox",
                "Contents",
                "MediaBox",
                "Parent",
                "Resources",
                "TrimBox",
                "Type"
            ]
        );
        let boxes = ["MediaBox", "BleedBox", "TrimBox"].map(|name| page_box(page, name));
        for edge in 0..2 {
            let outside_in = boxes
                .map(|edges| edges[edge])
                .into_iter()
                .chain(boxes.map(|edges| edges[edge + 2]).into_iter().rev());
            assert!(outside_in.is_sorted(), "{boxes:?}");
        }

        // No fonts to embed, and no graphics states to hold transparency, halftones or transfers.
        let resources: Dict = page.raw().get("Resources").unwrap();
        assert_eq!(keys(&resources), ["XObject"]);
        let used: Dict = resources.get("XObject").unwrap();
        assert!(
            used.keys()
                .all(|key| name(used.get::<Stream>(&key).unwrap().dict(), "Subtype") == "Image")
        );

        // Paths and images only, with colour set only in DeviceCMYK.
        let allowed: Vec<&str> = "q Q cm m l c h S f W n w d k K Do".split(' ').collect();
        let mut operations = page.operations();
        while let Some(operation) = operations.next() {
            let operator = String::from_utf8_lossy(operation.operator.as_ref()).into_owned();
            assert!(allowed.contains(&&*operator), "{operator}");
        }
    }

    // Images in DeviceCMYK, with no masks, alternates or OPI.
    assert!(!images(pdf).is_empty());
    for image in images(pdf) {
        let image = image.dict();
        assert_eq!(
            keys(image),
            [
                "BitsPerComponent",
                "ColorSpace",
                "DecodeParms",
                "Filter",
                "Height",
                "Length",
                "Subtype",
                "Type",
                "Width"
            ]
        );
        assert_eq!(
            (name(image, "ColorSpace"), image.get("BitsPerComponent")),
            ("DeviceCMYK".into(), Some(8u8))
        );
    }

    // No LZW or JBIG2, and no stream kept outside the file.
    for stream in pdf.objects().into_iter().filter_map(Object::into_stream) {
        assert!(["", "FlateDecode"].contains(&&*name(stream.dict(), "Filter")));
        assert!(stream.filters().len() <= 1 && !stream.dict().contains_key("F"));
    }
}

#[test]
fn every_layout_meets_the_requirements_of_pdfx_1a() {
    let folder = deck();
    for layout in [
        "grid --corners 2mm",
        "tight",
        "fold",
        "single",
        "single --marks crop",
    ] {
        let pdf = build(&folder, &format!("--press --layout {layout}"));
        check_pdfx(&folder, &pdf);
        assert_eq!(text(&intent(&pdf), "OutputConditionIdentifier"), "FOGRA39");
        // Ten cards have two fronts and one back. 31 × 36 mm is 732.3 × 850.4 pixels at 600 dpi.
        let size =
            |image: &Stream| ["Width", "Height"].map(|key| image.dict().get::<u32>(key).unwrap());
        assert_eq!(
            images(&pdf).iter().map(size).collect::<Vec<_>>(),
            [[733, 851]; 3],
            "{layout}"
        );
    }
}

#[test]
fn the_same_deck_gives_the_same_bytes_on_any_number_of_cores() {
    let folder = deck();
    folder.write(
        "deck.toml",
        DECK.replace("1..2", "1..26")
            .replace("25x30", "5x6")
            .replace("count = 5", ""),
    );
    let tiny = |art: &str| {
        art.replacen(
            r#"width="31mm" height="36mm""#,
            r#"width="11mm" height="12mm" preserveAspectRatio="none""#,
            1,
        )
    };
    folder.write("front.svg", tiny(FRONT));
    folder.write("back.svg", tiny(BACK));
    let files = ["1", "3"].map(|threads| {
        let mut command = folder.command(&arguments("--press --layout single"));
        command.env("RAYON_NUM_THREADS", threads);
        assert_eq!(crate::support::finish(command).status, 0);
        folder.read("out.pdf")
    });
    assert!(files[0] == files[1]);
}

#[test]
fn black_text_is_black_ink_alone() {
    let folder = deck();
    let pdf = build(&folder, "--press --layout single --sides front --only n==1");
    let rows = inks(&images(&pdf)[0]);
    let band = |mm: std::ops::Range<f64>| {
        let row = |mm: f64| ((mm + 3.0) * 600.0 / 25.4) as usize;
        rows[row(mm.start)..row(mm.end)].concat()
    };
    let (on_white, on_colour) = (band(0.0..9.5), band(10.5..19.5));
    assert!(on_white.iter().all(|inks| inks[..3] == [0, 0, 0]));
    for band in [on_white, on_colour] {
        assert!(band.iter().filter(|inks| **inks == [0, 0, 0, 255]).count() > 4000);
        // At the letters' edges the colour fades out as the black comes in, and is never added to.
        let ground = band[0].map(f64::from);
        for inks in band.iter().map(|inks| inks.map(f64::from)) {
            let bare = (255.0 - inks[3]) / (255.0 - ground[3]);
            assert!(
                (0..3).all(|i| inks[i] <= ground[i] * bare + 5.0),
                "{inks:?}"
            );
        }
    }
}

#[test]
fn no_pixel_passes_the_ink_limit() {
    let folder = deck();
    let most = |limit: &str| most_ink(&build(&folder, &format!("--press --only n==1 {limit}")));
    assert!(most("--ink-limit 400") > 305.0);
    assert!((299.0..=300.0).contains(&most("")));
    assert!((219.0..=220.0).contains(&most("--ink-limit 220%")));
}

#[test]
fn another_profile_is_used_and_embedded() {
    let folder = deck();
    let usual = build(&folder, "--press --only n==1");
    // The same press, but for a curve at the end of each table that leaves out the cyan.
    let mut icc = profile(&usual);
    let number =
        |icc: &[u8], at: usize| u32::from_be_bytes(icc[at..at + 4].try_into().unwrap()) as usize;
    for entry in (0..number(&icc, 128)).map(|index| 132 + index * 12) {
        if icc[entry..].starts_with(b"B2A") {
            let (start, length) = (number(&icc, entry + 4), number(&icc, entry + 8));
            assert!(icc[start..].starts_with(b"mft1"));
            icc[start + length - 4 * 256..][..256].fill(0);
        }
    }
    folder.write("shop.icc", &icc);
    let pdf = build(&folder, "--press --only n==1 --icc shop.icc");
    check_pdfx(&folder, &pdf);
    assert!(profile(&pdf) == icc);
    assert_eq!(text(&intent(&pdf), "OutputConditionIdentifier"), "Custom");
    let cyan = |pdf: &Pdf| {
        images(pdf)
            .iter()
            .flat_map(inks)
            .flatten()
            .map(|inks| inks[0])
            .max()
    };
    assert!(cyan(&usual) > Some(200) && cyan(&pdf) == Some(0));
}

#[test]
fn a_bad_profile_or_a_wrong_call_leaves_the_earlier_pdf() {
    let folder = deck();
    let icc = profile(&build(&folder, "--press --only n==1"));
    let earlier = folder.read("out.pdf");
    folder.write("cut.icc", &icc[..icc.len() / 2]);
    folder.write(
        "screen.icc",
        moxcms::ColorProfile::new_srgb().encode().unwrap(),
    );
    for (options, status, words) in [
        ("--press --icc none.icc", 1, &["none.icc"][..]),
        (
            "--press --icc deck.toml",
            1,
            &["deck.toml", "not an ICC profile"],
        ),
        ("--press --icc cut.icc", 1, &["cut.icc"]),
        (
            "--press --icc screen.icc",
            1,
            &["screen.icc", "RGB", "CMYK"],
        ),
        ("--icc cut.icc", 2, &["--icc", "--press"]),
        ("--ink-limit 240", 2, &["--ink-limit", "--press"]),
        ("--press --ink-limit 24", 2, &["100 to 400"]),
        (
            "--service drivethrucards --layout grid",
            2,
            &["--layout", "one side on each page"],
        ),
        (
            "--service drivethrucards --bleed 5mm",
            2,
            &["--bleed", "1/8 in"],
        ),
        (
            "--service drivethrucards --ink-limit 300",
            2,
            &["--ink-limit", "240%"],
        ),
        ("--service makeplayingcards", 2, &["deckpress export"]),
    ] {
        folder.fails(&arguments(options), status, words);
        assert!(folder.read("out.pdf") == earlier);
    }
}

#[test]
fn drivethrucards_gets_what_it_asks_for() {
    let folder = target_deck::deck(2);
    folder.fails(
        &arguments("--service drivethrucards"),
        1,
        &["52 × 75 mm", "--service-size poker"],
    );

    let pdf = build(&folder, "--service drivethrucards --service-size poker");
    let mut order = Vec::new();
    for (index, page) in pdf.pages().iter().enumerate() {
        let inches = |name| page_box(page, name).map(|mm| (mm / 25.4 * 1e3).round() / 1e3);
        assert_eq!(inches("MediaBox"), [0.0, 0.0, 2.75, 3.75]);
        assert_eq!(inches("TrimBox"), [0.125, 0.125, 2.625, 3.625]);
        let scan = Reader::Hayro.scan_at(&folder, "out.pdf", index, 30.0);
        let card = cards(&scan)[0];
        order.push((card.number, card.is_front));
        // Scaled by 88.9 / 75 and not stretched, a panel of 48 × 71 mm is 56.9 × 84.16 mm.
        let panel = [0, 1].map(|axis| card.trim[1][axis] - card.trim[0][axis] - 4.0);
        assert!(
            (panel[0] - 56.9).abs() < 0.05 && (panel[1] - 84.16).abs() < 0.05,
            "{panel:?}"
        );
        assert!((card.middle()[0] - 69.85 / 2.0).abs() < 0.05);
        assert!(target_deck::is(scan.at([0.2, 40.0]), target_deck::BLEED));
    }
    // The bar grows with the card, so that it reads as one number more.
    assert_eq!(order, [(2, false), (2, true), (3, false), (3, true)]);

    let folder = deck();
    let pdf = build(&folder, "--service drivethrucards --service-size 25x30mm");
    check_pdfx(&folder, &pdf);
    assert!((239.0..=240.0).contains(&most_ink(&pdf)));
    folder.write("deck.toml", DECK.replace("back = \"back.svg\"", ""));
    folder.fails(&arguments("--service drivethrucards"), 1, &["back", "c1"]);
}

/// The mean colour of each square millimetre, so that how edges are smoothed does not count.
fn blocks(scan: &Scan) -> Vec<[u8; 3]> {
    let side = scan.per_mm as u32;
    let block = |x: u32, y: u32| {
        let at = |mm: u32, step: u32| f64::from(mm) + (f64::from(step) + 0.5) / scan.per_mm;
        let mut sum = [0; 3];
        for index in 0..side * side {
            let colour = scan.at([at(x, index % side), at(y, index / side)]);
            (0..3).for_each(|i| sum[i] += u32::from(colour[i]));
        }
        sum.map(|sum| (sum / (side * side)) as u8)
    };
    (0..scan.size[1] as u32)
        .flat_map(|y| (0..scan.size[0] as u32).map(move |x| block(x, y)))
        .collect()
}

fn check_look_alike(reader: Reader) {
    let folder = deck();
    folder.ok(&[
        "export",
        "deck.toml",
        "--format",
        "png",
        "--dpi",
        "609.6",
        "--bleed",
        "3mm",
        "-o",
        ".",
    ]);
    let png = blocks(&Scan::from_png(&folder.read("c1.front.png"), 24.0));
    // The press cannot reach the screen's darkest colours, and each reader has its own idea of CMYK.
    for (writer, usual, worst) in [("", 2.0, 20), ("--press", 14.0, 50)] {
        build(&folder, &format!("--layout single --only n==1 {writer}"));
        let mut scan = reader.scan_at(&folder, "out.pdf", 0, 24.0);
        scan.size = [31.0, 36.0];
        let differences: Vec<u8> = blocks(&scan)
            .into_iter()
            .zip(&png)
            .map(|(a, b)| difference(a, *b))
            .collect();
        let mean = differences.iter().map(|&d| f64::from(d)).sum::<f64>() / (31.0 * 36.0);
        let most = differences.into_iter().max().unwrap();
        assert!(
            png.len() == 31 * 36 && mean < usual && most < worst,
            "{writer}: {mean} {most}"
        );
    }
}

#[test]
fn png_vector_pdf_and_press_pdf_look_alike() {
    check_look_alike(Reader::Hayro);
}

#[test]
#[ignore = "needs Poppler"]
fn png_vector_pdf_and_press_pdf_look_alike_in_poppler() {
    check_look_alike(Reader::Poppler);
}

/// The inks of the one face of a card of 25 × 30 mm, by millimetres from its bleed's corner.
fn face_inks(folder: &Folder, art: &str) -> impl Fn(f64, f64) -> [u8; 4] + use<> {
    let svg = format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 31 36'>{art}</svg>");
    folder.write("front.svg", svg);
    let rows = inks(
        &images(&build(
            folder,
            "--press --layout single --sides front --only n==1",
        ))[0],
    );
    move |x, y| rows[(y * 600.0 / 25.4) as usize][(x * 600.0 / 25.4) as usize]
}

#[test]
fn black_text_is_black_ink_alone_inside_any_group() {
    let folder = deck();
    for effect in [
        "clip-path='url(#c)'",
        "mask='url(#m)'",
        "style='mix-blend-mode:multiply'",
    ] {
        let at = face_inks(
            &folder,
            &format!(
                "<clipPath id='c'><rect width='31' height='36'/></clipPath>\
             <mask id='m'><rect width='31' height='36' fill='#fff'/></mask>\
             <g {effect} fill='#231f20'><rect width='31' height='36' fill='#9cf'/>\
             <text x='7' y='14' font-size='5'>Black</text><text x='7' y='26' font-size='9' fill='red'>I</text></g>"
            ),
        );
        let band = (0..750).flat_map(|x| (0..120).map(move |y| (x, y)));
        let band =
            Vec::from_iter(band.map(|(x, y)| at(f64::from(x) * 0.04, 10.0 + f64::from(y) * 0.04)));
        assert!(
            band.iter().filter(|inks| **inks == [0, 0, 0, 255]).count() > 3000,
            "{effect}"
        );
        let ground = band[0].map(f64::from);
        for inks in band.iter().map(|inks| inks.map(f64::from)) {
            let bare = (255.0 - inks[3]) / (255.0 - ground[3]);
            assert!(
                (0..3).all(|i| inks[i] <= ground[i] * bare + 5.0),
                "{effect}: {inks:?}"
            );
        }
        assert!(at(8.2, 23.0)[1] > 230, "{effect}: the red letter stays red");
    }
}

#[test]
fn a_picture_keeps_its_shadows_and_a_shape_on_it_is_still_black_ink() {
    let folder = deck();
    let greys = image::RgbImage::from_fn(900, 1000, |x, _| {
        image::Rgb([[0, 8, 20][x as usize / 300]; 3])
    });
    greys.save(folder.path("dark.png")).unwrap();
    let at = face_inks(
        &folder,
        "<image href='dark.png' width='31' height='36' preserveAspectRatio='none'/>\
        <rect x='5' y='25' width='20' height='4'/>",
    );
    let darkness = [6.0, 15.0, 25.0].map(|x| at(x, 12.0).map(u32::from));
    assert!(
        darkness
            .iter()
            .all(|inks| inks[..3].iter().all(|ink| *ink > 100)),
        "{darkness:?}"
    );
    assert!(darkness.is_sorted_by(|a, b| a[3] > b[3]), "{darkness:?}");
    assert_eq!(at(15.0, 27.0), [0, 0, 0, 255]);
}

#[test]
fn a_cmyk_picture_keeps_its_inks() {
    let (folder, mut file) = (deck(), Vec::new());
    let bands = [[255, 0, 0, 0], [0, 0, 0, 128], [100, 60, 0, 200], [255; 4]];
    let pixels = Vec::from_iter((0..640 * 640).flat_map(|at| bands[at / (640 * 160)]));
    (jpeg_encoder::Encoder::new(&mut file, 100).encode(
        &pixels,
        640,
        640,
        jpeg_encoder::ColorType::Cmyk,
    ))
    .unwrap();
    folder.write("inks.jpg", file);
    let at = face_inks(
        &folder,
        "<image href='inks.jpg' width='31' height='36' preserveAspectRatio='none'/>\
        <rect x='20' width='11' height='36' fill='#f00'/>",
    );
    for (y, wanted) in [4.5, 13.5, 22.5].into_iter().zip(bands) {
        let found = at(10.0, y);
        assert!(
            (0..4).all(|ink| found[ink].abs_diff(wanted[ink]) <= 2),
            "{found:?}"
        );
    }
    assert!(at(10.0, 31.5).map(u32::from).iter().sum::<u32>() <= 3 * 255);
    assert!(at(25.0, 4.5)[0] < 3 && at(25.0, 4.5)[1] > 230);
}
