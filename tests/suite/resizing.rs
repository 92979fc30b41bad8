//! `--size`: cards scaled to another size, unstretched, with bleed in the rest.

use deckpress::{Deck, OpenOptions};

use crate::card::*;
use crate::scan::open;
use crate::support::Folder;

/// Red bleed, a blue card, and a yellow square of 20 mm in its middle.
const CARD: &str = "<rect width='58' height='81' fill='red'/>\
    <rect x='3' y='3' width='52' height='75' fill='blue'/>\
    <rect x='19' y='30.5' width='20' height='20' fill='yellow'/>";
/// Green that lies above the page.
const BEYOND: &str = "<rect x='-20' y='-20' width='98' height='20' fill='#00ff00'/>";

/// The card at ten pixels to the millimetre, and what was said of it.
fn exported(folder: &Folder, options: &str) -> (Image, String) {
    let command = format!("export . --dpi 254 -o out {options}");
    let run = folder.ok(&Vec::from_iter(command.split(' ')));
    (Image::read(&folder.read("out/a.front.png")), run.stderr)
}

#[test]
fn a_card_is_scaled_to_fit_and_its_bleed_fills_the_rest() {
    let folder = one_card(&format!("{CARD}{BEYOND}"), "");
    // Twice the size, with 10 mm to spare above and below, of which the bleed gives 6.
    let (card, said) = exported(&folder, "--size 104x170mm");
    assert_eq!((card.width, card.height), (1040, 1700));
    assert_near(card.bounds(BLUE), [0.0, 10.0, 104.0, 160.0], 0.11);
    assert_near(card.bounds(YELLOW), [32.0, 65.0, 72.0, 105.0], 0.11);
    assert_eq!([card.at(50.0, 0.2), card.at(50.0, 169.7)], [RED; 2]);
    assert_eq!(card.area(GREEN), 0.0, "what is parked off the page shows");
    assert!(said.contains("has 6 mm of bleed") && said.contains("extended to 10 mm"));

    // Half the size, and the bleed that is asked for is not halved with it.
    let (card, _) = exported(&folder, "--size 30x37.5mm --bleed 3mm");
    assert_eq!((card.width, card.height), (360, 435));
    assert_near(card.bounds(BLUE), [5.0, 3.0, 31.0, 40.5], 0.11);
    assert_eq!([card.at(0.2, 0.2), card.at(35.7, 43.2)], [RED; 2]);
}

#[test]
fn a_page_that_overflows_fills_the_rest_itself_and_knows_how_much_that_is() {
    let corner = "<rect x='3' data-set-y='{{ 3 - deck.spare.y }}' width='5' height='5'/>";
    let ground = "<rect x='-20' y='-20' width='98' height='121' fill='red'/>";
    let svg = template(&format!("{ground}{CARD}{BEYOND}{corner}"));
    let folder = one_card("", "");
    folder.write(
        "front.svg",
        svg.replacen("<svg", "<svg overflow='visible'", 1),
    );
    let (card, _) = exported(&folder, "--size 104x170mm --strict");
    assert_near(card.bounds(GREEN), [10.0, 0.0, 104.0, 4.0], 0.11);
    assert_near(card.bounds(BLACK), [0.0, 0.0, 10.0, 10.0], 0.11);
    assert_near(card.bounds(YELLOW), [32.0, 65.0, 72.0, 105.0], 0.11);
}

#[test]
fn preflight_judges_the_card_as_it_is_printed() {
    let folder = one_card("<text x='20' y='40' font-size='3'>words</text>", "");
    folder.ok(&["build", ".", "--strict", "--size", "poker", "-o", "a.pdf"]);
    let small = [
        "build",
        ".",
        "--strict",
        "--size",
        "26x37.5mm",
        "-o",
        "a.pdf",
    ];
    folder.fails(&small, 1, &["text-small", "4.25 pt"]);
}

#[test]
fn pages_cut_files_the_box_and_reprints_have_the_new_size() {
    let folder = one_card(CARD, "");
    let build = |options: &str| folder.ok(&Vec::from_iter(format!("build . {options}").split(' ')));
    build("--size 60x90mm --layout single -o single.pdf");
    let (width, height) = open(&folder, "single.pdf").pages()[0].render_dimensions();
    let millimetres = [width, height].map(|side| f64::from(side) / 72.0 * 25.4);
    assert_near(millimetres, [66.0, 96.0], 0.01);

    build("--size 60x90mm --parts cards,box --cut-files -o all.pdf");
    let tree = usvg::Tree::from_data(&folder.read("all.cut.svg"), &Default::default()).unwrap();
    let usvg::Node::Group(cuts) = tree.node_by_id("cut").unwrap() else {
        panic!("the cuts are a group");
    };
    let cut = cuts.children()[0].abs_bounding_box();
    let mut sides = [cut.width(), cut.height()].map(|side| f64::from(side) / 96.0 * 25.4);
    sides.sort_by(f64::total_cmp);
    assert_near(sides, [60.0, 90.0], 0.01);
    let pdf = lopdf::Document::load(folder.path("all.pdf")).unwrap();
    let legend = pdf
        .extract_text(&[2])
        .unwrap()
        .replace(char::is_whitespace, "");
    assert!(legend.contains("62×92×6mm"), "{legend}");

    let said = |size: &str| build(&format!("--size {size} --changed-since all.pdf")).stdout;
    assert!(said("60x90mm").contains("No card has changed"));
    assert!(said("poker").contains("1 card on"));
}

#[test]
fn a_landscape_card_stays_landscape() {
    let deck = format!("{}[[cards]]\nid = 'a'", HEAD.replace("52x75", "75x52"));
    let files = [
        ("deck.toml", deck),
        ("front.svg", "<svg viewBox='0 0 75 52'/>".into()),
    ];
    let deck = Deck::from_files("", files, &OpenOptions::default().size("tarot")).unwrap();
    let card = deck.card("a").unwrap();
    assert_near([card.width_mm(), card.height_mm()], [120.0, 70.0], 1e-6);
}

#[test]
fn pieces_of_other_sizes_are_scaled_as_much_as_the_cards() {
    let pieces = "cards = [{ id = 'chit', size = '24x24mm' }, { id = 'card', size = '60x80mm' },\
        { id = 'coin', size = '30x30mm', shape = 'circle' }, { id = 'near', size = '81x61mm' }]";
    for stated in ["", "size = '60x80mm'"] {
        let deck = format!("format = 1\n{pieces}\n[card]\nfront = 'a.svg'\n{stated}");
        let files = [("deck.toml", deck), ("a.svg", "<svg/>".into())];
        let deck = Deck::from_files("", files, &OpenOptions::default().size("45x70mm")).unwrap();
        let wanted = [[18.0, 18.0], [45.0, 70.0], [22.5, 22.5], [70.0, 45.0]];
        for (card, wanted) in deck.cards().zip(wanted) {
            assert_near([card.width_mm(), card.height_mm()], wanted, 1e-6);
        }
    }
}

#[test]
fn a_wrong_size_is_refused() {
    let folder = one_card(CARD, "");
    folder.fails(&["build", ".", "--size", "pokr"], 2, &["`poker`", "--size"]);
    folder.fails(
        &["build", ".", "--size", "300x400mm"],
        1,
        &["--size", "300"],
    );
}
