//! Both games, changed through their keys.

use std::collections::BTreeSet;

use crate::built_in::{arrows, limb_faults};
use crate::card::{Image, WHITE, assert_near};
use crate::photographs::{png, samples};
use crate::support::{Folder, repository};

const MAGENTA: [u8; 3] = [255, 0, 255];
const CYAN: [u8; 3] = [0, 255, 255];

fn run(folder: &Folder, command: &str) -> String {
    folder.ok(&Vec::from_iter(command.split(' '))).stdout
}

/// A deck that extends a game, beside a photograph that is magenta on the left and cyan on the right.
fn changed(game: &str, keys: &str) -> Folder {
    let deck = format!("format = 1\nextends = '{game}'\n{keys}");
    let folder = Folder::with(&[("deck.toml", &deck)]);
    let halves = samples((1600, 700), |x, _| if x < 800 { MAGENTA } else { CYAN });
    let photograph = png((1600, 700), &halves, png::ColorType::Rgb, |_| {});
    folder.write("us.png", photograph);
    folder
}

fn face(folder: &Folder, id: &str, side: &str, options: &str) -> Image {
    let export = format!("export . --only id=='{id}' --sides {side} --dpi 254 -o out {options}");
    run(folder, export.trim());
    Image::read(&folder.read(&format!("out/{id}.{side}.png")))
}

/// The card with all but the photograph's two colours white, since `Image` rounds colours.
fn photograph_in(mut card: Image) -> Image {
    let others = (card.pixels.iter_mut()).filter(|it| ![MAGENTA, CYAN].contains(it));
    others.for_each(|pixel| *pixel = WHITE);
    card
}

fn words(folder: &Folder, pdf: &str) -> String {
    let pdf = lopdf::Document::load(folder.path(pdf)).unwrap();
    let pages = Vec::from_iter(pdf.get_pages().into_keys());
    (pdf.extract_text(&pages).unwrap()).replace(char::is_whitespace, "")
}

#[test]
fn a_photograph_fills_the_seal_and_leaves_the_corners_alone() {
    let plain = face(&changed("rpsls", ""), "lizard-3", "front", "");
    let folder = changed("rpsls", "data.art.lizard = 'us.png'");
    let card = face(&folder, "lizard-3", "front", "");
    for (x, y) in (0..130).flat_map(|x| (0..220).map(move |y| (x, y))) {
        assert_eq!(card.pixel(x, y), plain.pixel(x, y), "{x}, {y}");
    }
    // Inside its rim the seal is 39 mm across, round a point 26 mm from the left and 36 from the top.
    let card = photograph_in(card);
    assert_near(card.bounds(MAGENTA), [6.5, 16.5, 26.0, 55.5], 0.4);
    assert_near(card.bounds(CYAN), [26.0, 16.5, 45.5, 55.5], 0.4);
}

#[test]
fn focus_and_zoom_choose_what_a_photograph_shows_in_both_games() {
    for (game, key, id, side) in [
        ("rpsls", "joker", "joker", "front"),
        ("glombers", "pincers", "pincers-4", "front"),
        ("glombers", "plus", "plus-2", "front"),
        ("glombers", "back", "eyes-1", "back"),
    ] {
        let shown = |more: &str| {
            let folder = changed(game, &format!("[data]\nart.{key} = 'us.png'\n{more}"));
            let card = photograph_in(face(&folder, id, side, ""));
            assert!(card.area(MAGENTA) + card.area(CYAN) > 250.0, "{key}");
            card.area(CYAN) > 0.0
        };
        // A square of the whole height reaches 22% of the width to each side of the focus.
        let focus = format!("focus.{key} = '35% 50%'");
        assert!(shown(&focus), "{key}");
        assert!(!shown(&format!("{focus}\nzoom.{key} = 2")), "{key}");
    }
}

#[test]
fn a_drawing_is_shown_whole() {
    let folder = changed("rpsls", "data.art.rock = 'bar.svg'");
    let bar = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 40 10'>\
        <rect width='40' height='10' fill='#ff00ff'/></svg>";
    folder.write("bar.svg", bar);
    let [left, top, right, bottom] =
        photograph_in(face(&folder, "rock-1", "front", "")).bounds(MAGENTA);
    assert_near([(right - left) / (bottom - top)], [4.0], 0.1);
    assert!(left > 6.0 && right < 46.0 && right - left > 30.0);
}

#[test]
fn every_picture_of_both_games_takes_a_photograph() {
    for game in ["rpsls", "glombers"] {
        let file = std::fs::read_to_string(repository(&format!("decks/{game}.toml"))).unwrap();
        let deck: toml::Table = toml::from_str(&file).unwrap();
        let keys = |table: &str| Vec::from_iter(deck["data"][table].as_table().unwrap().keys());
        assert_eq!([keys("focus"), keys("zoom")], [keys("art"), keys("art")]);
        let lines = |table| {
            let line = |key| format!("data.{table}.{key} = 'us.png'\n");
            String::from_iter(keys(table).into_iter().map(line))
        };
        let folder = changed(game, &(lines("art") + &lines("symbol")));
        for ink in ["", " --low-ink"] {
            run(&folder, &format!("check . --strict{ink}"));
        }
        let folder = changed(game, "data.art.box = 'us.png'");
        run(&folder, "build . --strict --parts box -o out.pdf");
        assert_eq!(folder.stored().len(), 1, "{game}");
    }
}

#[test]
fn limbs_round_a_picture_can_still_be_counted() {
    let symbols = ["tentacles", "eyes", "feathers", "pincers"];
    let keys = symbols.map(|symbol| format!("data.art.{symbol} = 'own.svg'\n"));
    let folder = changed("glombers", &keys.concat());
    let own = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><rect width='1' height='1'/></svg>";
    folder.write("own.svg", own);
    run(&folder, "export . --format svg --sides front -o out");
    let mut faults = Vec::new();
    for (symbol, value) in symbols.iter().flat_map(|it| (1..=10).map(move |n| (it, n))) {
        let svg = folder.text(&format!("out/{symbol}-{value}.front.svg"));
        let found = limb_faults(&svg, value).into_iter();
        faults.extend(found.map(|fault| format!("{symbol}-{value}: {fault}")));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn one_hue_recolours_a_glomber_with_all_its_shades() {
    let is_purple = |&&[red, green, blue]: &&[u8; 3]| {
        blue > red && i32::from(red) > i32::from(green) + 20 && blue > 160
    };
    let purple = |keys: &str, ink: &str| {
        let card = face(&changed("glombers", keys), "tentacles-3", "front", ink);
        card.pixels.iter().filter(is_purple).count()
    };
    for ink in ["", "--low-ink"] {
        assert!(purple("", ink) > 10_000);
        assert!(purple("data.hue.tentacles = '#20b070'", ink) < 100);
    }
}

#[test]
fn seven_faces_have_their_cards_arrows_title_and_rulebook() {
    let folder = Folder::empty();
    for name in ["water", "fire"] {
        for file in [format!("{name}.svg"), format!("{name}-symbol.svg")] {
            folder.copy(&format!("examples/seven-faces/{file}"), &file);
        }
    }
    folder.copy("examples/seven-faces/deck.toml", "deck.toml");
    let said = run(&folder, "check . --strict");
    for wanted in ["Spock Water Fire: 72 cards", "✓ 385 points"] {
        assert!(said.contains(wanted), "{said}");
    }
    run(&folder, "build . --strict --parts rulebook,box -o all.pdf");
    let text = words(&folder, "all.pdf");
    for wanted in [
        "deal36cardseach",
        "Deal24cardseach.",
        "burnsPaper",
        "21ways",
    ] {
        assert!(text.contains(wanted), "{wanted}");
    }
    run(&folder, "export . --only id=='joker' --format svg -o out");
    let drawn = BTreeSet::from_iter(arrows(&folder.text("out/joker.back.svg"), 7));
    assert_eq!(drawn.len(), 21);
    for wanted in [
        "water > fire",
        "fire > paper",
        "spock > water",
        "paper > rock",
    ] {
        assert!(drawn.contains(wanted), "{wanted}");
    }
    let ruling = run(&folder, "playtest . --table water-1,fire-9 --json");
    assert!(ruling.contains("\"up\""), "{ruling}");
}

#[test]
fn fewer_faces_and_faces_with_no_art_print_too() {
    let three = changed("rpsls", "data.faces = ['rock', 'paper', 'scissors']");
    for lang in ["en", "es"] {
        let build = format!("build . --strict --parts all --lang {lang} -o all.pdf");
        assert!(run(&three, &build).contains("32 cards"));
        assert!(!words(&three, "all.pdf").to_lowercase().contains("spock"));
    }
    let keys = "[data]\nfaces = ['ant', 'bee', 'cow']\nhue = { ant = 'red', bee = 'gold', cow = 'tan' }\n\
        [text.en]\nname = { ant = 'Ant', bee = 'Bee', cow = 'Cow' }";
    let said = run(&changed("rpsls", keys), "check . --strict");
    assert!(said.contains("Ant Bee Cow: 32 cards"), "{said}");
}

#[test]
fn a_new_face_is_told_once_what_it_lacks() {
    let faces = "data.faces = ['rock', 'paper', 'dog']\n";
    let words = [
        "`deck.text.name` has no key `dog`",
        "add `dog` under `[text.LANGUAGE.name]`",
    ];
    changed("rpsls", faces).fails(&["check", "."], 1, &words);
    let named = changed("rpsls", &format!("{faces}text.en.name.dog = 'Dog'"));
    let said = named.fails(&["check", "."], 1, &["`deck.data.hue` has no key `dog`"]);
    assert_eq!(said.stderr.matches("error[key-missing]").count(), 1);
}

#[test]
fn every_word_may_be_half_as_long_again() {
    fn lengthen(value: &mut toml::Value) {
        match value {
            toml::Value::String(text) if !text.contains("{{") => {
                *text += &String::from_iter(text.chars().take(text.chars().count().div_ceil(2)));
            }
            toml::Value::Table(table) => table.iter_mut().for_each(|(_, it)| lengthen(it)),
            _ => {}
        }
    }
    for game in ["rpsls", "glombers"] {
        let file = std::fs::read_to_string(repository(&format!("decks/{game}.toml"))).unwrap();
        let mut text = toml::from_str::<toml::Table>(&file).unwrap()["text"].clone();
        lengthen(&mut text);
        let mut keys = String::from("check.allow = ['text-small']\n");
        assignments("text.es", &text["es"], &mut keys);
        run(&changed(game, &keys), "check . --strict --lang es");
    }
}

fn assignments(path: &str, value: &toml::Value, lines: &mut String) {
    for (key, value) in value.as_table().unwrap() {
        match value.as_str() {
            Some(text) => *lines += &format!("{path}.{key} = {}\n", serde_json::json!(text)),
            None => assignments(&format!("{path}.{key}"), value, lines),
        }
    }
}

#[test]
fn both_games_fill_the_usual_sizes_with_their_indices_in_the_corner() {
    let cream = [0xfd, 0xf3, 0xdc];
    for (size, width) in [
        ("poker", 63.5),
        ("bridge", 57.15),
        ("euro", 59.0),
        ("tarot", 70.0),
    ] {
        for game in ["rpsls", "glombers"] {
            for ink in ["", " --low-ink"] {
                let check = format!("check {game} --strict --size {size}{ink}");
                run(&Folder::empty(), &check);
            }
        }
        let keys = "data.colour.ink = '#ff00ff'";
        let card = face(
            &changed("rpsls", keys),
            "rock-1",
            "front",
            &format!("--size {size}"),
        );
        assert_near([card.width as f64], [10.0 * width], 1.0);
        assert_eq!(card.pixel(2, 2), cream, "{size}");
        // The top of the numeral, which is 4 mm from the top of a card of 52 × 75 mm.
        let is_inked = |y: &usize| (50..150).any(|x| card.pixel(x, *y) == MAGENTA);
        let top = (0..card.height).find(is_inked).unwrap();
        assert!((40..60).contains(&top), "{size}: {top}");
    }
}
