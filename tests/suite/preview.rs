//! `deckpress preview`, as its page sees it.

use std::fs;

use serde_json::{Value, json};

use crate::served::Served;
use crate::support::Folder;

/// The starter deck, being previewed.
pub fn starter() -> (Folder, Served) {
    let folder = Folder::empty();
    folder.ok(&["new", "."]);
    let served = Served::start(folder.command(&["preview", "."]));
    served.checked();
    (folder, served)
}

#[track_caller]
pub fn edit(folder: &Folder, name: &str, old: &str, new: &str) {
    let text = folder.text(name);
    assert!(text.contains(old), "no `{old}` in {name}");
    folder.write(name, text.replacen(old, new, 1));
}

fn front(served: &Served, id: &str) -> Value {
    served.json(&format!("/faces?card={id}"))[0][0].take()
}

/// Waits until a card's front is drawn, and is not as it was.
fn redrawn(served: &Served, id: &str, old: &Value) -> Value {
    let is_new = |faces: &Value| faces[0][0]["isStale"] == false && faces[0][0] != *old;
    served.until(&format!("/faces?card={id}"), is_new)[0][0].take()
}

/// The width, the height and the pixels of a PNG file.
fn decode(file: &[u8]) -> (u32, u32, Vec<u8>) {
    let mut reader = png::Decoder::new(std::io::Cursor::new(file))
        .read_info()
        .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut pixels).unwrap();
    (frame.width, frame.height, pixels)
}

fn picture(served: &Served, of: &Value, options: &str) -> (u32, u32, Vec<u8>) {
    let fingerprint = of["fingerprint"].as_str().unwrap();
    decode(
        &served
            .get(&format!("/picture?of={fingerprint}&{options}"))
            .body,
    )
}

#[test]
fn a_picture_is_the_card_that_export_writes() {
    let (folder, served) = starter();
    for (bleed, options) in [("0mm", "pixels=880"), ("3mm", "pixels=940&bleed=true")] {
        let export = [
            "export",
            ".",
            "--format=png",
            "--dpi=254",
            "--only=id == 'city'",
        ];
        folder.ok(&[&export[..], &["--bleed", bleed, "-o", "out"]].concat());
        let exported = decode(&folder.read("out/city.front.png"));
        assert!(
            picture(&served, &front(&served, "city"), options) == exported,
            "{bleed}"
        );
    }
}

#[test]
fn only_the_card_that_changes_gets_a_new_address() {
    let (folder, served) = starter();
    let (mirage, echo) = (front(&served, "mirage"), front(&served, "echo"));
    edit(&folder, "cards.csv", "Mirage", "Oasis");
    redrawn(&served, "mirage", &mirage);
    assert_eq!(front(&served, "echo"), echo);
}

#[test]
fn every_kind_of_file_is_watched_however_it_is_saved() {
    let (folder, served) = starter();
    let mut face = front(&served, "caravan");
    for (name, old, new) in [
        ("deck.toml", "#d9622b", "#d9622c"),
        ("templates/front.svg", "y=\"57.4\"", "y=\"57.5\""),
        ("templates/art/dune.svg", "cx=\"44\"", "cx=\"45\""),
        ("icons/card.svg", "rx=\"2.6\"", "rx=\"1.6\""),
    ] {
        // As Vim and LibreOffice save.
        folder.write("draft", folder.text(name).replace(old, new));
        fs::remove_file(folder.path(name)).unwrap();
        fs::rename(folder.path("draft"), folder.path(name)).unwrap();
        face = redrawn(&served, "caravan", &face);
    }
    folder.write("fonts/Fredoka-SemiBold.ttf", "not a font");
    served.until("/state", |state| {
        state["check"]["findings"]["first"][0]["code"] == "file-damaged"
    });
}

#[test]
fn a_broken_template_leaves_the_last_good_picture_even_of_a_card_never_seen() {
    let (folder, served) = starter();
    folder.ok(&["export", ".", "--format=png", "--dpi=25.4", "-o", "out"]);
    let checked = served.checked()["deck"]["edition"].take();
    edit(&folder, "templates/front.svg", "</svg>", "");
    let state = served.until("/state", |state| state["check"]["findings"]["errors"] == 1);
    assert_ne!(state["check"]["edition"], checked);
    let error = &state["check"]["findings"]["first"][0];
    assert!(
        error["file"].as_str().unwrap().ends_with("front.svg"),
        "{error}"
    );
    let stale = front(&served, "summit");
    assert_eq!(stale["isStale"], true);
    assert!(picture(&served, &stale, "pixels=88") == decode(&folder.read("out/summit.front.png")));
    assert_eq!(served.get("/pdf").status, 422);
}

#[test]
fn a_broken_deck_file_leaves_the_cards_and_withholds_the_pdf() {
    let (folder, served) = starter();
    let before = front(&served, "echo");
    edit(&folder, "deck.toml", "bleed =", "bled =");
    let state = served.until("/state", |state| state["faults"]["errors"] == 1);
    assert_eq!(state["faults"]["first"][0]["hint"], "did you mean `bleed`?");
    assert_eq!(front(&served, "echo"), before);
    assert!(served.get("/pdf").text().contains("bled"));
    edit(&folder, "deck.toml", "bled =", "bleed =");
    served.checked();
    assert_eq!(served.get("/pdf").status, 200);
}

#[test]
fn a_deck_that_starts_broken_shows_once_its_missing_file_appears() {
    let folder = Folder::empty();
    folder.ok(&["new", "."]);
    edit(
        &folder,
        "deck.toml",
        "\"cards.csv\"",
        "\"data/new/cards.csv\"",
    );
    folder.write("data/new/.keep", "");
    let served = Served::start(folder.command(&["preview", "deck.toml"]));
    let state = served.json("/state");
    assert_eq!(state["deck"], Value::Null);
    assert_eq!(state["faults"]["first"][0]["code"], "file-missing");
    folder.write("data/new/cards.csv", folder.read("cards.csv"));
    assert_eq!(served.checked()["deck"]["copies"], 16);
}

#[test]
fn the_filter_takes_words_or_an_expression() {
    let (_folder, served) = starter();
    let ids = |query: &str| -> Value {
        let cards = served.json(&format!("/cards?{query}"));
        cards["first"]
            .as_array()
            .unwrap()
            .iter()
            .map(|card| card["id"].clone())
            .collect()
    };
    assert_eq!(ids("filter=GOAT+%C3%A9asy"), json!(["trail"]));
    assert_eq!(
        ids("filter=stars+%3E+2"),
        json!(["city", "voyage", "oldwood", "summit"])
    );
    assert_eq!(ids("most=2"), json!(["caravan", "mirage"]));
    assert_eq!(ids("filter=zebra"), json!([]));
    assert!(
        served
            .get("/cards?filter=strs%3E2")
            .text()
            .contains("did you mean `stars`?")
    );
}

#[test]
fn the_pdf_is_the_one_that_build_writes() {
    let (folder, served) = starter();
    folder.ok(&[
        "build",
        ".",
        "--paper",
        "letter",
        "--layout",
        "tight",
        "-o",
        "built.pdf",
    ]);
    let download = served.get("/pdf?paper=Letter&layout=tight&parts=");
    assert!(download.body == folder.read("built.pdf"));
    assert!(
        served
            .get("/pdf?paper=leter")
            .text()
            .contains("did you mean `letter`?")
    );
}

#[test]
fn a_failed_rule_stops_the_pdf_but_not_the_sheets() {
    let (folder, served) = starter();
    edit(&folder, "cards.csv", "Echo,peak,2,1", "Echo,peak,2,2");
    served.until("/state", |state| state["deck"]["copies"] == 17);
    assert_eq!(served.json("/sheets")["total"], 6);
    let refusal = served.get("/pdf");
    assert_eq!(refusal.status, 422);
    assert!(refusal.text().contains("rule-count"));
}

#[test]
#[ignore = "needs Poppler"]
fn the_sheets_look_like_the_pages_of_the_pdf() {
    let (folder, served) = starter();
    folder.ok(&["build", ".", "-o", "built.pdf"]);
    folder.tool(
        "pdftoppm",
        &[
            "-png",
            "-scale-to-x",
            "840",
            "-scale-to-y",
            "1188",
            "built.pdf",
            "page",
        ],
    );
    let sheets = served.json("/sheets");
    for number in 1..=4 {
        let (width, height, ours) = picture(&served, &sheets["first"][number - 1], "pixels=1188");
        let (_, _, theirs) = decode(&folder.read(&format!("page-{number}.png")));
        assert_eq!((width, height, ours.len()), (840, 1188, theirs.len()));
        // Only the edges of shapes may differ.
        let unlike = ours
            .iter()
            .zip(&theirs)
            .filter(|(a, b)| a.abs_diff(**b) > 96);
        let share = unlike.count() as f64 / ours.len() as f64;
        assert!(share < 0.02, "page {number}: {share}");
    }
}

#[test]
fn only_its_own_page_on_this_computer_is_answered() {
    let (_folder, served) = starter();
    assert!(served.host.starts_with("127.0.0.1:"));
    for (request, headers, status) in [
        ("GET /state", &["Host: localhost:9000"][..], 200),
        (
            "GET /",
            &["Host: localhost", "Sec-Fetch-Site: cross-site"],
            200,
        ),
        (
            "GET /pdf",
            &["Host: localhost", "Sec-Fetch-Site: cross-site"],
            403,
        ),
        (
            "GET /state",
            &["Host: localhost", "Sec-Fetch-Site: same-site"],
            403,
        ),
        ("GET /", &["Host: cards.example"], 403),
        ("GET /state", &["Host: localhost.cards.example:80"], 403),
        (
            "GET /state",
            &["Host: localhost", "Host: cards.example"],
            403,
        ),
        ("GET /state", &[], 403),
        ("POST /state", &["Host: localhost"], 405),
    ] {
        let response = served.ask(request, headers);
        assert_eq!(response.status, status, "{request} {headers:?}");
        assert!(
            response
                .head
                .contains("Content-Security-Policy: default-src 'none';")
        );
        assert!(status == 200 || !response.text().contains("Wildlands"));
    }
}

#[test]
fn no_file_is_served_by_its_path() {
    let (_folder, served) = starter();
    for path in [
        "/deck.toml",
        "/../deck.toml",
        "/icons/star.svg",
        "/%2e/cards.csv",
        "/page/main.js",
    ] {
        assert_eq!(served.get(path).status, 404, "{path}");
    }
    assert_eq!(served.get("/picture?of=icons/star.svg").status, 400);
    assert_eq!(served.get("/picture?of=0").status, 404);
}

#[test]
fn a_preview_that_cannot_start_says_why() {
    let (folder, served) = starter();
    let (_, port) = served.host.split_once(':').unwrap();
    folder.fails(&["preview", ".", "--port", port], 1, &[port, "`--port`"]);
    folder.fails(&["preview", "rpsl"], 1, &["did you mean `rpsls`?"]);
    folder.fails(
        &["preview", ".", "--layout", "tight", "--gap", "1mm"],
        2,
        &["`--gap`"],
    );
}

#[test]
fn the_page_can_ask_for_any_way_of_printing_and_for_the_test_sheet() {
    let (folder, _) = starter();
    let served = Served::start(folder.command(&["preview", ".", "--parts=box", "--flip=short"]));
    let usual = json!({
        "paper": "A4", "layout": "grid", "flip": "short", "sides": "both", "order": "duplex",
        "parts": ["box"], "hasOffset": false,
    });
    assert_eq!(served.checked()["deck"]["usual"], usual);
    for (address, command) in [
        ("/pdf", "build . --parts=box --flip=short"),
        (
            "/pdf?parts=cards,box&flip=long&order=stack&offset=1mm,-2mm,0.1",
            "build . --parts=cards,box --order=stack --offset=1mm,-2mm,0.1",
        ),
        (
            "/calibration?paper=Letter&offset=1mm,0",
            "calibrate --paper=letter --offset=1mm,0",
        ),
    ] {
        folder.ok(&Vec::from_iter(
            command.split(' ').chain(["-o", "built.pdf"]),
        ));
        assert!(
            served.get(address).body == folder.read("built.pdf"),
            "{address}"
        );
    }
    for wrong in ["offset=far", "parts=cards,lid", "sides=inside"] {
        assert_eq!(served.get(&format!("/pdf?{wrong}")).status, 400, "{wrong}");
    }
}
