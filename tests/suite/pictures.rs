//! Pictures on cards. `quarters` is twice as wide as high: red and green above blue and yellow.

use base64::Engine;

use crate::card::*;
use crate::support::Folder;

fn framed(href: &str, more: &str) -> Folder {
    one_card(
        &format!("<image xlink:href='{href}' x='10' y='10' width='20' height='20' {more}/>"),
        "name = 'quarters'",
    )
}

#[test]
fn every_format_is_fitted_or_cropped_to_its_frame() {
    for format in ["png", "jpg", "webp", "svg"] {
        for (fit, red) in [
            ("", [10.0, 15.0, 20.0, 20.0]),
            (
                "preserveAspectRatio='xMinYMin slice'",
                [10.0, 10.0, 30.0, 20.0],
            ),
        ] {
            let folder = framed(&format!("{{{{ name }}}}.{format}"), fit);
            if format == "svg" {
                folder.write(
                    "quarters.svg",
                    "<svg width='64' height='32'><rect width='32' height='16' fill='red'/></svg>",
                );
            } else {
                folder.copy(
                    &format!("tests/pictures/quarters.{format}"),
                    &format!("quarters.{format}"),
                );
            }
            assert_near(folder.front("a").bounds(RED), red, 0.11);
        }
    }
}

#[test]
fn a_path_is_found_as_people_and_editors_write_it() {
    let png = std::fs::read(crate::support::repository("tests/pictures/quarters.png")).unwrap();
    let embedded = format!(
        "data:image/png;base64,\n{}",
        base64::engine::general_purpose::STANDARD.encode(&png)
    );
    for href in [
        "mis fotos/Piñón.png",
        "mis%20fotos/Pi%C3%B1%C3%B3n.png",
        r".\mis fotos\Piñón.png",
        "MIS FOTOS/pin\u{303}o\u{301}n.PNG",
        "%7B%7B%20name%20%7D%7D.png",
        &embedded,
    ] {
        let folder = framed(href, "");
        folder.write("mis fotos/Piñón.png", &png);
        folder.write("quarters.png", &png);
        assert_eq!(folder.front("a").at(12.0, 17.0), RED, "{href}");
    }
}

#[test]
fn a_camera_s_orientation_is_honoured() {
    // The colours at the top left and the top right, for Exif's orientations 1 to 8.
    let tops = [
        [RED, GREEN],
        [GREEN, RED],
        [YELLOW, BLUE],
        [BLUE, YELLOW],
        [RED, BLUE],
        [BLUE, RED],
        [YELLOW, GREEN],
        [GREEN, YELLOW],
    ];
    let folder = framed("photo.jpg", "");
    folder.copy("tests/pictures/quarters.jpg", "photo.jpg");
    let plain = folder.read("photo.jpg");
    for (orientation, top) in (1..).zip(tops) {
        let exif = [
            &b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..],
            &[orientation],
            &[0; 6],
        ]
        .concat();
        folder.write("photo.jpg", [&plain[..2], &exif, &plain[2..]].concat());
        let card = folder.front("a");
        assert_eq!(
            [card.at(17.0, 17.0), card.at(23.0, 17.0)],
            top,
            "{orientation}"
        );
        assert_eq!(
            card.at(11.0, 19.0) == WHITE,
            orientation >= 5,
            "{orientation}"
        );
    }
}

#[test]
fn one_photograph_on_many_cards_is_stored_once_and_not_encoded_again() {
    let deck = format!("{HEAD}[[cards]]\neach = {{ n = '1..100' }}");
    let front =
        template("<image href='photo.jpg' x='{{ 10 + n / 10 }}' y='10' width='20' height='20'/>");
    let folder = Folder::with(&[("deck.toml", &deck), ("front.svg", &front)]);
    folder.copy("tests/pictures/quarters.jpg", "photo.jpg");
    folder.ok(&["build", ".", "-o", "out.pdf"]);
    let (pdf, photo) = (folder.read("out.pdf"), folder.read("photo.jpg"));
    assert_eq!(
        pdf.windows(photo.len())
            .filter(|window| **window == photo)
            .count(),
        1
    );
}

#[test]
fn a_damaged_picture_or_font_is_named() {
    for (from, to) in [
        ("tests/pictures/quarters.png", "photo"),
        ("tests/pictures/quarters.jpg", "photo"),
        ("tests/pictures/quarters.webp", "photo"),
        ("tests/fonts/NotoSansHebrew-Subset.ttf", "fonts/cut.ttf"),
    ] {
        let folder = framed("photo", "");
        folder.copy("tests/pictures/quarters.png", "photo");
        folder.copy(from, to);
        let whole = folder.read(to);
        folder.write(to, &whole[..whole.len() * 2 / 3]);
        folder.fails(
            &["check", "."],
            1,
            &["file-damaged", to.rsplit('/').next().unwrap()],
        );
    }
}

#[test]
fn a_jpeg_that_cannot_be_decoded_is_never_left_out() {
    let folder = framed("photo.jpg", "");
    folder.copy("tests/pictures/quarters.jpg", "photo.jpg");
    let mut jpeg = folder.read("photo.jpg");
    // The first colour now asks for a quantisation table that the file lacks.
    let frame = jpeg.windows(2).position(|marker| marker == [0xff, 0xc0]);
    jpeg[frame.unwrap() + 12] = 3;
    folder.write("photo.jpg", jpeg);
    for command in [
        "export . -o out --dpi 100",
        "export . -o out --dpi 900",
        "export . -o out --format tts",
        "build . --press",
    ] {
        let arguments: Vec<&str> = command.split(' ').collect();
        folder.fails(&arguments, 1, &["file-damaged", "photo.jpg"]);
    }
}

#[test]
fn a_picture_with_too_many_pixels_is_refused_unread() {
    let folder = framed("huge.png", "");
    folder.copy("tests/pictures/quarters.png", "huge.png");
    let mut png = folder.read("huge.png");
    png[16..20].copy_from_slice(&17_000_u32.to_be_bytes());
    folder.write("huge.png", &png);
    folder.fails(&["check", "."], 1, &["error[limit]", "16384 pixels"]);
    png[16..24].copy_from_slice(&[50_000_u32.to_be_bytes(); 2].concat());
    folder.write("huge.png", png);
    folder.fails(&["check", "."], 1, &["limit", "huge.png", "50000 × 50000"]);
}

#[test]
fn fine_detail_in_a_large_picture_is_averaged_and_not_sampled() {
    let mut file = Vec::new();
    let stripes: Vec<u8> = (0..2000 * 2000)
        .map(|index| if index % 5 == 0 { 0 } else { 255 })
        .collect();
    png::Encoder::new(&mut file, 2000, 2000)
        .write_header()
        .unwrap()
        .write_image_data(&stripes)
        .unwrap();
    let folder = framed("stripes.png", "");
    folder.write("stripes.png", file);
    let card = folder.front("a");
    assert!((105..295).all(|x| card.pixel(x, 200)[0].abs_diff(204) < 12));
}
