//! `export`: PNG, SVG, card services and Tabletop Simulator.

use std::io::Cursor;

use crate::card::*;
use crate::support::Folder;

const GROUND: &str = "<rect width='58' height='81' fill='red'/><rect x='3' y='3' width='52' height='75' fill='blue'/>";

fn size(folder: &Folder, name: &str) -> (usize, usize) {
    let image = Image::read(&folder.read(name));
    (image.width, image.height)
}

#[test]
fn png_is_the_cut_size_unless_bleed_is_asked_for_and_records_its_resolution() {
    let folder = one_card(GROUND, "");
    folder.ok(&["export", ".", "--format", "png", "-o", "cut"]);
    assert_eq!(folder.list("cut"), ["a.front.png"]);
    let cut = Image::read(&folder.read("cut/a.front.png"));
    assert_eq!((cut.width, cut.height), (614, 886));
    assert!(cut.pixels.iter().all(|pixel| *pixel == BLUE));
    folder.ok(&[
        "export", ".", "--format", "png", "--dpi", "600", "--bleed", "3mm", "-o", "bled",
    ]);
    assert_eq!(size(&folder, "bled/a.front.png"), (1370, 1913));
    let reader = png::Decoder::new(Cursor::new(folder.read("bled/a.front.png")))
        .read_info()
        .unwrap();
    assert_eq!(
        reader.info().pixel_dims.map(|dims| (dims.xppu, dims.unit)),
        Some((23622, png::Unit::Meter))
    );
}

#[test]
fn services_get_their_exact_pixel_sizes() {
    for (service, card, page, pixels) in [
        ("mpc", "poker", "63.5 88.9", (822, 1122)),
        ("makeplayingcards", "trading", "63 88", (822, 1122)),
        ("mpc", "tarot", "70 120", (897, 1497)),
        ("thegamecrafter", "poker", "63.5 88.9", (825, 1125)),
        ("tgc", "bridge", "57.15 88.9", (750, 1125)),
        ("tgc", "mini", "44.45 63.5", (600, 825)),
        ("tgc", "tarot", "70 120", (900, 1500)),
        ("tgc", "jumbo", "88.9 139.7", (1125, 1725)),
    ] {
        let folder = one_card("", "");
        folder.write(
            "deck.toml",
            folder.text("deck.toml").replace("52x75mm", card),
        );
        folder.write("front.svg", format!("<svg viewBox='0 0 {page}'><rect x='-9' y='-9' width='200' height='200' fill='red'/></svg>"));
        folder.ok(&["export", ".", "--service", service, "-o", "out"]);
        let image = Image::read(&folder.read("out/a.front.png"));
        assert_eq!(
            ((image.width, image.height), image.area(WHITE)),
            (pixels, 0.0),
            "{service} {card}"
        );
    }
}

#[test]
fn a_card_of_another_size_goes_to_a_service_only_when_told_which_size() {
    let folder = one_card(GROUND, "");
    folder.fails(
        &["export", ".", "--service", "mpc", "-o", "out"],
        1,
        &["52 × 75 mm", "--service-size"],
    );
    folder.ok(&[
        "export",
        ".",
        "--service",
        "mpc",
        "--service-size",
        "poker",
        "-o",
        "out",
    ]);
    // 1,050 px high and in proportion, inside 36 px of bleed.
    assert_near(
        Image::read(&folder.read("out/a.front.png")).bounds(BLUE),
        [4.7, 3.6, 77.5, 108.6],
        0.11,
    );
}

#[test]
fn awkward_ids_give_separate_files_inside_the_folder() {
    let deck = format!(
        "{HEAD}[[cards]]\nid = '{{{{ name }}}}'\neach = {{ name = ['a/b', 'a:b', 'A/B', '../up', '/top'] }}"
    );
    let folder = Folder::with(&[("deck.toml", &deck), ("front.svg", &template(GROUND))]);
    folder.ok(&["export", ".", "--format", "svg", "-o", "out"]);
    let names: std::collections::BTreeSet<String> = folder
        .list("out")
        .iter()
        .map(|name| name.to_lowercase())
        .collect();
    assert_eq!(names.len(), 5);
    assert_eq!(folder.list("."), ["deck.toml", "front.svg", "out"]);
}

#[test]
fn exported_svg_looks_the_same_with_no_fonts_and_no_other_files() {
    let folder = Folder::empty();
    for (deck, only) in [
        ("rpsls", "id in ['lizard-6', 'joker']"),
        ("glombers", "id in ['eyes-10', 'minus-2']"),
    ] {
        for format in ["svg", "png"] {
            folder.ok(&[
                "export", deck, "--format", format, "--only", only, "-o", format,
            ]);
        }
    }
    assert_eq!(folder.list("svg").len(), 8);
    for name in folder.list("svg") {
        let expected = Image::read(&folder.read(&format!("png/{}", name.replace(".svg", ".png"))));
        let tree = usvg::Tree::from_str(
            &folder.text(&format!("svg/{name}")),
            &usvg::Options::default(),
        )
        .unwrap();
        assert_near(
            [tree.size().width(), tree.size().height()].map(|px| f64::from(px) * 25.4 / 96.0),
            [52.0, 75.0],
            0.001,
        );
        let mut pixmap = resvg::tiny_skia::Pixmap::new(614, 886).unwrap();
        resvg::render(
            &tree,
            usvg::Transform::from_scale(614.0 / tree.size().width(), 886.0 / tree.size().height()),
            &mut pixmap.as_mut(),
        );
        Image::read(&pixmap.encode_png().unwrap()).assert_like(&expected);
    }
}

#[test]
fn tabletop_simulator_finds_each_card_in_its_cell_with_no_seams() {
    let deck = format!(
        "{HEAD}back = 'back.svg'\n[[cards]]\nid = 'c{{{{ n }}}}'\neach = {{ n = '1..25' }}\n[[cards]]\nid = 'c26'\ncount = 3\nback = 'front.svg'\nfields = {{ n = 26 }}"
    );
    let front = template("<rect width='58' height='81' fill='rgb({{ n }},0,0)'/>");
    let folder = Folder::with(&[
        ("deck.toml", &deck),
        ("front.svg", &front),
        ("back.svg", &template(GROUND)),
    ]);
    folder.ok(&["export", ".", "--format", "tts", "-o", "out"]);
    let name = folder
        .list("out")
        .into_iter()
        .find(|name| name.ends_with(".json"))
        .unwrap();
    let saved: serde_json::Value =
        serde_json::from_slice(&folder.read(&format!("out/{name}"))).unwrap();
    let object = &saved["ObjectStates"][0];
    let cards = object["ContainedObjects"].as_array().unwrap();
    assert_eq!((&object["Name"], cards.len()), (&"DeckCustom".into(), 28));
    assert_eq!(
        object["DeckIDs"],
        cards
            .iter()
            .map(|card| card["CardID"].clone())
            .collect::<serde_json::Value>()
    );
    for (number, sheet) in object["CustomDeck"].as_object().unwrap() {
        let image = |key: &str| {
            Image::read(&folder.read(&format!(
                "out/{}",
                sheet[key].as_str().unwrap().rsplit('/').next().unwrap()
            )))
        };
        let (faces, backs) = (image("FaceURL"), image("BackURL"));
        let [columns, rows] =
            ["NumWidth", "NumHeight"].map(|key| sheet[key].as_u64().unwrap() as usize);
        assert!(
            (2..=10).contains(&columns)
                && (2..=7).contains(&rows)
                && faces.width.max(faces.height) <= 4096
        );
        assert_eq!((faces.width, faces.height), (columns * 614, rows * 886));
        assert_eq!(
            (&sheet["UniqueBack"], backs.width > 614),
            (&(number == "2").into(), number == "2")
        );
        for card in cards
            .iter()
            .filter(|card| (card["CardID"].as_u64().unwrap() / 100).to_string() == *number)
        {
            let cell = card["CardID"].as_u64().unwrap() as usize % 100;
            let (x, y) = (cell % columns * 614, cell / columns * 886);
            let red: u8 = card["Nickname"].as_str().unwrap()[1..].parse().unwrap();
            assert_eq!(
                [faces.pixel(x, y), faces.pixel(x + 613, y + 885)],
                [[red, 0, 0]; 2]
            );
        }
    }
}

/// Exports for Tabletop Simulator, and gives the objects on the table.
fn on_the_table(folder: &Folder) -> Vec<serde_json::Value> {
    let call = "export game.toml --format tts --dpi 20 --url /x --strict -o out";
    folder.ok(&Vec::from_iter(call.split(' ')));
    let saved: serde_json::Value = serde_json::from_str(&folder.text("out/game.json")).unwrap();
    saved["ObjectStates"].as_array().unwrap().clone()
}

#[test]
fn tabletop_simulator_gets_a_stack_for_each_size_and_a_lone_card() {
    let deck = "format = 1\n[card]\nsize = 'poker'\nfront = 'card.svg'\n\
        [[cards]]\nid = 'a'\nfields = { name = 'Ash  Drake' }\n\
        [[cards]]\nid = 'mat'\nsize = '7x7in'\nfront = 'mat.svg'\n\
        [[cards]]\nid = 'b'\ncount = 2\nback = 'card.svg'";
    let face = |page| format!("<svg viewBox='0 0 {page}'><circle r='999' fill='red'/></svg>");
    let folder = Folder::with(&[
        ("game.toml", deck),
        ("card.svg", &face("63.5 88.9")),
        ("mat.svg", &face("177.8 177.8' width='7in' height='7in")),
    ]);
    let [cards, mat] = &on_the_table(&folder)[..] else {
        panic!("not two objects")
    };
    let names = cards["ContainedObjects"].as_array().unwrap().iter();
    assert!(
        names
            .map(|card| &card["Nickname"])
            .eq(["Ash Drake", "b", "b"])
    );
    assert_eq!([&mat["Name"], &mat["Nickname"]], ["Card", "mat"]);
    assert!(mat["CardID"] == 200 && mat["CustomDeck"]["2"]["FaceURL"].is_string());
    let of = |it: &serde_json::Value, key: &str| it["Transform"][key].as_f64().unwrap();
    let scales = [cards, mat].map(|it| [of(it, "scaleX"), of(it, "scaleZ")]);
    assert_eq!(scales, [[1.0; 2], [2.0; 2]]);
    // Half of each one's width, where a poker card is about 3.1 high.
    assert!(of(mat, "posX") - of(cards, "posX") > 1.1 + 3.1);
}

#[test]
fn tabletop_simulator_s_images_are_renamed_when_they_change() {
    let deck = format!("{HEAD}back = 'back.svg'\n[[cards]]\ncount = 2");
    let ground = template(GROUND);
    let folder = Folder::with(&[
        ("game.toml", &deck),
        ("front.svg", &ground),
        ("back.svg", &ground),
    ]);
    let urls = || {
        let sheet = &on_the_table(&folder)[0]["CustomDeck"]["1"];
        ["FaceURL", "BackURL"].map(|key| sheet[key].as_str().unwrap().replace("/x", "out"))
    };
    let before = urls();
    assert_eq!(urls(), before);
    folder.write("front.svg", ground.replace("blue", "lime"));
    let after = urls();
    assert!(after[0] != before[0] && after[1] == before[1]);
    assert_eq!(Image::read(&folder.read(&after[0])).pixel(9, 9), GREEN);
}

#[test]
fn a_landscape_card_is_turned_for_a_service_with_its_back_upright_behind_it() {
    let deck = "format = 1\n[card]\nsize = '88.9x63.5mm'\nfront = 'a.svg'\nback = 'a.svg'\n[[cards]]\nid = 'a'";
    let sky = "<svg viewBox='0 0 88.9 63.5'><rect x='-9' y='-9' width='200' height='20' fill='blue'/></svg>";
    let folder = Folder::with(&[("deck.toml", deck), ("a.svg", sky)]);
    folder.ok(&["export", ".", "--service", "tgc", "-o", "out"]);
    // Turned over from side to side, the two tops lie along one edge of the card.
    for (side, edges) in [("front", [WHITE, BLUE]), ("back", [BLUE, WHITE])] {
        let image = Image::read(&folder.read(&format!("out/a.{side}.png")));
        assert_eq!((image.width, image.height), (825, 1125));
        assert_eq!([image.pixel(60, 560), image.pixel(765, 560)], edges);
    }
}

#[test]
fn a_service_s_folder_prints_with_its_quantities() {
    let deck =
        format!("{HEAD}back = 'front.svg'\n[[cards]]\nid = '=a'\ncount = 4\n[[cards]]\nid = 'b'");
    let folder = Folder::with(&[("deck.toml", &deck), ("front.svg", &template(GROUND))]);
    folder.ok(&[
        "export",
        ".",
        "--service",
        "tgc",
        "--service-size",
        "mini",
        "-o",
        "out",
    ]);
    let counts = |warning: &str| {
        let run = folder.ok(&["list", "out", "--json"]);
        assert!(run.stderr.contains(warning), "{run:?}");
        assert_eq!(run.stderr.contains("[quantities]"), !warning.is_empty());
        let cards = run.json().as_array().unwrap().clone();
        Vec::from_iter(cards.iter().map(|card| card["count"].as_u64().unwrap()))
    };
    assert_eq!(counts(""), [4, 1]);
    for (file, wanted, warning) in [
        (
            "\u{feff}Mine;\r\nQty;Front\r\n2;B.front.jpg\r\n0;=a\r\n",
            &[2][..],
            "",
        ),
        (
            "front,count\nb.front.png,3",
            &[1, 3],
            "printed once: `=a.front.png`",
        ),
        (
            "front,count\nb,3\n=a,2\nc.png,1",
            &[2, 3],
            "no fronts in the folder: `c.png`",
        ),
        ("flour,sugar\n1,2", &[1, 1], "lacks the column"),
    ] {
        folder.write("out/quantities.csv", file);
        assert_eq!(counts(warning), wanted, "{file}");
    }
    folder.write("out/quantities.csv", "front,count\nb,many");
    folder.fails(&["list", "out"], 1, &["quantities.csv, row 2", "`many`"]);
}

#[test]
fn options_that_cannot_go_together_say_why() {
    let folder = one_card(GROUND, "");
    for (options, why) in [
        ("--format svg --dpi 600", "SVG has no pixels"),
        ("--format tts --bleed 3mm", "cut size"),
        ("--service mpc --bleed 1mm", "sets the bleed"),
        ("--service mpc --format svg", "take PNG"),
        ("--dpi 0", "from 1"),
    ] {
        let arguments: Vec<&str> = ["export", ".", "-o", "out"]
            .into_iter()
            .chain(options.split(' '))
            .collect();
        folder.fails(&arguments, 2, &[why]);
    }
    folder.fails(
        &["export", ".", "-o", "out", "--dpi", "100000"],
        1,
        &["limit"],
    );
    assert_eq!(folder.list("."), ["deck.toml", "front.svg"]);
}
