//! The frozen deck in tests/format-1. What is asserted here may be added to, and never changed.

use serde_json::json;

use crate::card::*;
use crate::support::{Folder, Run, repository};

fn run(folder: &Folder, command: &str) -> Run {
    let deck = repository("tests/format-1");
    folder.ok(&command.split(' ').chain(deck.to_str()).collect::<Vec<_>>())
}

#[test]
fn it_has_the_same_cards() {
    let cards = run(&Folder::empty(), "list --json").json();
    let cards = cards.as_array().unwrap();
    let ids: Vec<&str> = cards
        .iter()
        .map(|card| card["id"].as_str().unwrap())
        .collect();
    assert_eq!(
        ids.join(" "),
        "fire-1 fire-2 water-1 water-2 wood-1 wood-2 token spark mist rope map"
    );
    assert_eq!(
        cards[1]["fields"],
        json!({ "face": "fire", "number": 2, "kind": "plain", "points": 4 })
    );
    assert_eq!(
        cards[6]["fields"],
        json!({ "kind": "token", "points": 0, "tags": ["a", "b"], "rare": true })
    );
    assert_eq!(
        (&cards[7]["count"], &cards[7]["fields"]["points"]),
        (&json!(2), &json!(1.5))
    );
    assert_eq!(cards[8]["fields"]["rules_text"], "R&D <3 {{x}}");
}

#[test]
fn it_passes_and_prints_all_its_parts_in_every_look() {
    let folder = Folder::empty();
    let report = run(&folder, "check --json").json();
    assert_eq!(
        (&report["ok"], &report["cards"]),
        (&json!(true), &json!(13))
    );
    for look in ["--lang en", "--lang es --low-ink"] {
        run(&folder, &format!("build {look}"));
        // Two sheets of cards, one of tokens, the rulebook and the box, each with its reverse.
        let pdf = hayro::hayro_syntax::Pdf::new(folder.read("format-1.pdf")).unwrap();
        assert_eq!(
            (pdf.pages().len(), pdf.pages()[0].render_dimensions()),
            (10, (612.0, 792.0))
        );
    }
}

#[test]
fn it_draws_the_same_faces() {
    let folder = Folder::empty();
    run(&folder, "export --dpi 254 --bleed 3mm -o out");
    let face = |name: &str| Image::read(&folder.read(&format!("out/{name}.png")));
    let (fire, water, spark) = (
        face("fire-2.front"),
        face("water-1.front"),
        face("spark.front"),
    );
    assert_eq!(
        (fire.bounds(RED), fire.at(42.0, 62.0), fire.at(12.0, 62.0)),
        ([10.0, 30.0, 20.0, 34.0], YELLOW, [0, 255, 255])
    );
    assert_eq!(
        (
            water.bounds(BLUE),
            water.at(42.0, 62.0),
            water.at(12.0, 62.0)
        ),
        ([10.0, 30.0, 14.0, 34.0], BLACK, WHITE)
    );
    assert_eq!([spark.at(11.0, 21.0), spark.at(29.0, 39.0)], [RED, YELLOW]);
    let [left, top, right, bottom] = spark.bounds([255, 0, 255]);
    // Two lines of 1.1 em shrink to fill 10 mm from y = 45. The first baseline is 0.77 em down, and the
    // icon, one em square, hangs 0.17 em below it.
    let em = 10.0 / 2.2;
    for (found, wanted) in [
        (right - left, em),
        (top, 45.0 - 0.06 * em),
        (bottom, 45.0 + 0.94 * em),
    ] {
        assert!((found - wanted).abs() < 0.3, "{found} for {wanted}");
    }
    assert!(left > 29.0 && right < 50.0);
    assert_eq!(
        [
            face("fire-1.back").area(BLACK),
            face("map.front").area(YELLOW)
        ],
        [58.0 * 81.0; 2]
    );
    assert!(!folder.path("out/token.back.png").exists());
}
