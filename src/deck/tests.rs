//! What loading gives that `list` does not show: faces, sizes and settings.

use std::fs;

use super::{Deck, LoadOptions, load};
use crate::base::diagnostic::Diagnostic;
use crate::files::locate;

pub(crate) fn from_files(files: &[(&str, &[u8])]) -> Result<Deck, Vec<Diagnostic>> {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    load(
        locate(folder.path(), None).unwrap(),
        &LoadOptions::default(),
    )
    .map_err(|all| all.into_vec())
}

/// A deck whose file ends in `rest`.
pub(crate) fn from_toml(rest: &str) -> Deck {
    let text = format!("format = 1\n[card]\nsize = \"poker\"\nfront = \"a.svg\"\n{rest}");
    from_files(&[("deck.toml", text.as_bytes()), ("a.svg", b"")]).unwrap()
}

/// Each card as `id front back`.
fn faces(deck: &Deck) -> Vec<String> {
    let line = |card: &super::Card| {
        let back = card.back.as_ref().map_or("-", |back| back.as_str());
        format!("{} {} {back}", card.id, card.front.as_str())
    };
    deck.cards.iter().map(line).collect()
}

fn png(width: u32, height: u32, dpi: Option<f64>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_pixel_dims(
        dpi.map(|dpi| (dpi / 0.0254).round() as u32)
            .map(|per_metre| png::PixelDimensions {
                xppu: per_metre,
                yppu: per_metre,
                unit: png::Unit::Meter,
            }),
    );
    let pixels = vec![0; (width * height) as usize];
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&pixels)
        .unwrap();
    bytes
}

#[test]
fn a_cell_wins_over_its_table_which_wins_over_card() {
    let text = r#"format = 1
        card = { size = "poker", front = "a.svg", back = "b.svg" }
        cards = [
          { id = "plain" },
          { id = "own", front = "{{ art }}.svg", back = false, size = "tarot", fields = { art = "c" } },
          { from = "cards.csv", back = "c.svg" },
        ]"#;
    let csv = "id,front,back\nempty,,\nfull,b.svg,a.svg\nbare,,FALSE";
    let files = [
        ("deck.toml", text),
        ("cards.csv", csv),
        ("a.svg", ""),
        ("b.svg", ""),
        ("c.svg", ""),
    ];
    let deck = from_files(&files.map(|(name, text)| (name, text.as_bytes()))).unwrap();
    let wanted = [
        "plain a.svg b.svg",
        "own c.svg -",
        "empty a.svg c.svg",
        "full b.svg a.svg",
        "bare a.svg -",
    ];
    assert_eq!(faces(&deck), wanted);
    assert_eq!(deck.size.to_string(), "63.5 × 88.9 mm");
    assert_eq!(deck.cards[1].size.to_string(), "70 × 120 mm");
}

#[test]
fn icons_come_from_their_folder_and_their_table() {
    let text =
        b"format = 1\ncards = [{ size = 'poker', front = 'a.svg' }]\nicons = { gem = 'a.svg' }";
    let others = [
        "a.svg",
        "icons/coin.png",
        "icons/coin.svg",
        "icons/gem.png",
        "icons/notes.txt",
    ];
    let mut files = others.map(|name| (name, &b""[..])).to_vec();
    files.push(("deck.toml", text));
    let deck = from_files(&files).unwrap();
    let icons: Vec<_> = deck
        .icons
        .iter()
        .map(|(name, path)| (&**name, path.as_str()))
        .collect();
    assert_eq!(icons, [("coin", "icons/coin.svg"), ("gem", "a.svg")]);
}

#[test]
fn a_folder_of_pictures_is_a_deck_in_natural_order_with_its_backs_paired() {
    let picture = png(750, 1050, None);
    let names = [
        "Back.PNG",
        "c10.png",
        "C2.png",
        "c1.front.png",
        "c1.back.png",
        "fall-back.png",
        "z_front.png",
        "z_back.png",
        ".hidden.png",
        "notes.txt",
    ];
    let deck = from_files(&names.map(|name| (name, &picture[..]))).unwrap();
    let wanted = [
        "c1 c1.front.png c1.back.png",
        "C2 C2.png Back.PNG",
        "c10 c10.png Back.PNG",
        "fall-back fall-back.png Back.PNG",
        "z z_front.png z_back.png",
    ];
    assert_eq!(faces(&deck), wanted);
}

#[test]
fn size_and_bleed_are_worked_out_from_the_first_picture() {
    let svg = br#"<?xml version="1.0"?><svg width="7.6cm" height="126mm"/>"#.to_vec();
    let wide = b"<svg width='44.45mm' viewBox='0 0 250 350'/>".to_vec();
    let tall = b"<svg height='62.23mm' viewBox='0 0 250 350'/>".to_vec();
    for (name, bytes, size, bleed, is_sure) in [
        (
            "a.png",
            png(750, 1050, None),
            "63.5 × 88.9 mm",
            "0 mm",
            true,
        ),
        (
            "a.png",
            png(825, 1125, Some(72.0)),
            "63.5 × 88.9 mm",
            "3.18 mm",
            true,
        ),
        (
            "a.png",
            png(822, 1122, Some(300.0)),
            "63.5 × 88.9 mm",
            "3.05 mm",
            true,
        ),
        ("a.png", png(1488, 2079, None), "63 × 88 mm", "0 mm", true),
        (
            "a.png",
            png(1050, 675, None),
            "88.9 × 57.15 mm",
            "0 mm",
            true,
        ),
        (
            "a.png",
            png(614, 886, Some(300.0)),
            "52 × 75 mm",
            "0 mm",
            false,
        ),
        (
            "a.png",
            png(500, 700, None),
            "63.5 × 88.9 mm",
            "0 mm",
            false,
        ),
        ("a.svg", svg, "70 × 120 mm", "3 mm", true),
        ("a.svg", wide, "44.45 × 62.23 mm", "0 mm", false),
        ("a.svg", tall, "44.45 × 62.23 mm", "0 mm", false),
    ] {
        let deck = from_files(&[(name, &bytes)]).unwrap();
        assert_eq!(
            (&*deck.size.to_string(), &*deck.bleed.to_string()),
            (size, bleed)
        );
        assert_eq!(deck.warnings.is_empty(), is_sure, "{size}");
    }
}

#[test]
fn pictures_of_no_usual_size_get_a_deck_file_to_copy_that_works() {
    let picture = png(400, 400, None);
    let faults = from_files(&[("a.png", &picture)]).unwrap_err();
    let (_, text) = faults[0].hint_text().unwrap().split_once("\n\n").unwrap();
    let deck = from_files(&[("a.png", &picture), ("deck.toml", text.as_bytes())]).unwrap();
    assert_eq!(faces(&deck), ["a a.png -"]);
    assert_eq!(deck.size.to_string(), "63 × 63 mm");
}

#[test]
fn a_folder_that_is_not_a_whole_deck_says_why() {
    let picture = png(750, 1050, None);
    for (names, code) in [
        (&["a.png", "b.back.png"][..], "picture-unpaired"),
        (&["a.png", "back.png", "back.jpg"], "picture-unpaired"),
        (&["a.png", "a.webp"], "id-duplicate"),
        (&["a.png", "b.tiff"], "file-unsupported"),
        (&["a.png", "game.toml"], "deck-missing"),
        (&["back.png"], "deck-missing"),
    ] {
        let files: Vec<_> = names.iter().map(|name| (*name, &picture[..])).collect();
        assert_eq!(from_files(&files).unwrap_err()[0].code(), code, "{names:?}");
    }
}
