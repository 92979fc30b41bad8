//! QR codes, read back from the printed page by somebody else's decoder.

use crate::card::*;
use crate::scan::Reader;
use crate::support::Folder;

const CODE: &str = "<rect width='58' height='81' fill='black'/>\
    <image x='9' y='9' width='40' height='30' preserveAspectRatio='none' data-set-href='qr:{{ url }}'/>";

#[test]
fn each_cards_code_is_read_from_the_printed_page() {
    let texts = [
        "12345",
        "Grüße, 世界 <&>",
        "https://example.com/a%20b/?card=1&side=2#top",
        "https://example.com/cards/",
    ];
    let card = |(id, url)| format!("[[cards]]\nid = 'c{id}'\nfields = {{ url = '{url}' }}\n");
    let cards: String = texts.iter().enumerate().map(card).collect();
    let folder = Folder::with(&[
        ("deck.toml", &format!("{HEAD}{cards}")),
        ("front.svg", &template(CODE)),
    ]);
    folder.ok(&["build", ".", "--strict", "-o", "out.pdf"]);
    let page = Reader::Hayro.scan_at(&folder, "out.pdf", 0, 6.0);
    let [columns, rows] = page.size.map(|mm| (mm * page.per_mm) as usize - 1);
    let grey = |index| page.pixel(index % columns, index / columns)[1];
    let grey: Vec<u8> = (0..columns * rows).map(grey).collect();
    let mut decoder = quircs::Quirc::default();
    let mut read: Vec<String> = (decoder.identify(columns, rows, &grey))
        .filter_map(|code| String::from_utf8(code.ok()?.decode().ok()?.payload).ok())
        .collect();
    read.sort();
    read.dedup();
    assert_eq!(read, texts);
}

#[test]
fn a_code_is_square_and_has_its_margin() {
    // Five digits take 21 modules, and the margin four more on each side.
    let card = draw(
        &CODE.replace("<image", "<image color='blue'"),
        "url = 12345",
    );
    let margin = 4.0 * 30.0 / 29.0;
    assert_near(card.bounds(WHITE), [14.0, 9.0, 44.0, 39.0], 0.11);
    let inside = [14.0 + margin, 9.0 + margin, 44.0 - margin, 39.0 - margin];
    assert_near(card.bounds(BLUE), inside, 0.11);
}

#[test]
fn no_text_or_too_much_is_an_error() {
    one_card(CODE, "url = ''").fails(&["check", "."], 1, &["this QR code has no text"]);
    let long = format!("url = '{}'", "x".repeat(2332));
    one_card(CODE, &long).fails(&["check", "."], 1, &["too long for a QR code"]);
}
