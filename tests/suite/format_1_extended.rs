//! The frozen deck in tests/format-1-extended. What is asserted here may be added to, and never changed.

use serde_json::json;

use crate::card::*;
use crate::support::{Folder, Run, repository};

const CYAN: [u8; 3] = [0, 255, 255];
const MAGENTA: [u8; 3] = [255, 0, 255];

fn run(folder: &Folder, command: &str) -> Run {
    let deck = repository("tests/format-1-extended");
    folder.ok(&command.split(' ').chain(deck.to_str()).collect::<Vec<_>>())
}

#[test]
fn it_has_the_same_cards() {
    let cards = run(&Folder::empty(), "list --json --lang de").json();
    let cards = cards.as_array().unwrap();
    let line =
        |card: &serde_json::Value| format!("{} {}", card["count"], card["id"].as_str().unwrap());
    assert_eq!(
        cards.iter().map(line).collect::<Vec<_>>().join(", "),
        "2 pilot, 1 tug, 1 view-1, 1 view-2, 1 road, 1 scan, 1 snap, 1 field, 1 board, 3 coin"
    );
    for (card, field, value) in [
        (0, "name", json!("Lotse")),
        (0, "costs", json!(["1", "G"])),
        (0, "price", json!(":coin::coin:")),
        (1, "sheet", json!("Ships")),
        (1, "number", json!("2/10")),
        (2, "name", json!("die Möwe")),
        (2, "art", json!("photos/01_moewe.png")),
        (3, "zoom", json!(1.5)),
        (3, "hint", json!("")),
        (4, "kind", json!("piece")),
    ] {
        assert_eq!(cards[card]["fields"][field], value, "{field}");
    }
}

#[test]
fn it_passes_in_both_languages_with_the_one_rule_that_it_keeps() {
    for language in ["en", "de"] {
        let report = run(&Folder::empty(), &format!("check --json --lang {language}")).json();
        assert_eq!(report["cards"], 13);
        let proved = report["proved"].as_array().unwrap();
        assert_eq!(proved.len(), 1);
        assert!(
            proved[0]
                .to_string()
                .contains("a view for each wind but south")
        );
    }
}

#[test]
fn it_draws_the_same_faces() {
    let folder = Folder::empty();
    run(
        &folder,
        "export --dpi 254 --bleed 3mm --only id!='board' -o out",
    );
    let face = |name: &str| Image::read(&folder.read(&format!("out/{name}.front.png")));

    let pilot = face("pilot");
    // The plate is a line of 1.25 × 4 mm and its padding. Two costs and their gap come before the badge.
    let [left, top, right, bottom] = pilot.bounds(RED);
    assert_near([left, right, bottom - top], [8.0, 50.0, 7.0], 0.11);
    assert_near(pilot.bounds(BLUE), [8.0, 18.0, 17.0, 22.0], 0.11);
    assert_near(pilot.bounds(GREEN), [18.0, 19.0, 20.0, 21.0], 0.11);
    // A keyword on the first line and on the last, a named style, and the colour inside a cell.
    assert_eq!(pilot.lines(MAGENTA).len(), 2);
    assert!(pilot.area(CYAN) > 1.0 && face("tug").area(CYAN) > 1.0);

    assert_near(face("view-1").bounds(RED), [9.0, 9.0, 38.0, 29.0], 0.11);
    assert_eq!([9.5, 28.5].map(|x| face("view-2").at(x, 20.0)), [YELLOW; 2]);
    // A quarter turn clockwise takes (x, y) to (58 - y, x).
    assert_near(face("road").bounds(RED), [43.0, 10.0, 48.0, 30.0], 0.11);
    assert_eq!(face("scan").area(BLUE), 58.0 * 81.0);
    assert_eq!(face("snap").area(GREEN), 58.0 * 81.0);
}
