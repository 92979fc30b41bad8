//! `diff`, against today's PDFs and the frozen ones in tests/reprint-1.

use deckpress::{Deck, UNWATCHED};
use serde_json::{Value, json};

use crate::card::*;
use crate::reprints::frozen;
use crate::support::Folder;

const CARDS: &str =
    "id,face,rear,count\na,1,1,1\nb,2,1,2\nc,3,1,1\nd,4,1,1\ne,5,1,1\nf,6,1,1\ng,7,1,1\n";

/// A deck, and its build `old.pdf`.
fn built(cards: &str, options: &[&str]) -> Folder {
    let side = |field| {
        template(&format!(
            "<text x='9' y='20' font-size='4'>{{{{ {field} }}}}</text>"
        ))
    };
    let folder = Folder::with(&[
        (
            "deck.toml",
            &format!("{HEAD}back = 'back.svg'\n[[cards]]\nfrom = 'cards.csv'"),
        ),
        ("cards.csv", cards),
        ("front.svg", &side("face")),
        ("back.svg", &side("rear")),
    ]);
    folder.ok(&[&["build", ".", "-o", "old.pdf"], options].concat());
    folder
}

/// The ids of the added, changed, removed, renamed and recounted cards, and the rest of the JSON.
fn kinds(folder: &Folder, pdf: &str) -> ([String; 5], Value) {
    let diff = folder.ok(&["diff", ".", pdf, "--json"]).json();
    let ids = ["added", "changed", "removed", "renamed", "recounted"].map(|kind| {
        let cards = diff[kind].as_array().unwrap().iter();
        Vec::from_iter(cards.map(|card| card["id"].as_str().unwrap())).join(" ")
    });
    (ids, diff)
}

#[test]
fn each_kind_of_change_is_named() {
    let folder = built(CARDS, &[]);
    let words = || folder.ok(&["diff", ".", "old.pdf"]).stdout;
    assert_eq!(words(), "No card has changed since old.pdf.\n");
    folder.write(
        "cards.csv",
        "id,face,rear,count\nnew,9,1,1\na,1,1,1\nb,2,1,3\nc,33,1,1\nd,4,2,2\nz,5,1,1\ng,7,1,1\n",
    );
    assert_eq!(
        words(),
        "added      new\nchanged    c    front\nchanged    d    back, count 1 → 2\nremoved    f\n\
         renamed    z    was e\nrecounted  b    count 2 → 3\n\n\
         Since old.pdf: 1 added, 2 changed, 1 removed, 1 renamed, 1 recounted and 2 unchanged.\n"
    );
    let (ids, diff) = kinds(&folder, "old.pdf");
    assert_eq!(ids, ["new", "c d", "f", "z", "b"]);
    assert_eq!(
        diff["changed"][1],
        json!({ "id": "d", "old_id": null, "count": 2, "old_count": 1, "sides": ["back"] })
    );
    let deck = Deck::open(folder.path("deck.toml")).unwrap();
    let in_memory = deck.diff_bytes("old.pdf", &folder.read("old.pdf"), UNWATCHED);
    assert_eq!(json!(in_memory.unwrap()), diff);

    // A reprint stands for all that is on the table, and its cards' earlier looks are not news.
    folder.ok(&["build", ".", "--changed-since", "old.pdf", "-o", "new.pdf"]);
    assert_eq!(kinds(&folder, "new.pdf").0, ["", "", "f", "z", ""]);
}

#[test]
fn how_the_pdf_was_printed_changes_no_card() {
    for (options, sets) in [
        ("--sides front --bleed 1mm", 1),
        ("--copies 3 --layout fold", 3),
    ] {
        let folder = built(CARDS, &Vec::from_iter(options.split(' ')));
        let (ids, diff) = kinds(&folder, "old.pdf");
        assert_eq!(ids, [""; 5]);
        assert_eq!([&diff["unchanged"], &diff["sets"]], [7, sets]);
    }
}

#[test]
fn a_row_put_before_cards_with_no_ids_changes_none_of_them() {
    let folder = built("face,rear\n1,1\n2,1\n", &[]);
    folder.write("cards.csv", "face,rear\n0,1\n1,1\n2,1\n");
    assert_eq!(
        kinds(&folder, "old.pdf").0,
        ["card-1", "", "", "card-2 card-3", ""]
    );
}

#[test]
fn the_first_release_s_pdf_tells_what_it_can_without_ids() {
    let folder = frozen("starter");
    assert_eq!(kinds(&folder, "starter.pdf").0, [""; 5]);
    folder.edit(
        "cards.csv",
        "mirage,Mirage,dune,2,1",
        "mirage,Mirage,dune,2,4",
    );
    folder.edit("cards.csv", "Slow, but never late.", "Never late.");
    let (ids, diff) = kinds(&folder, "starter.pdf");
    assert_eq!(ids, ["", "caravan", "", "", "mirage"]);
    assert_eq!(
        [&diff["unnamed"], &diff["recounted"][0]["old_count"]],
        [1, 1]
    );

    let folder = frozen("figures");
    let (ids, diff) = kinds(&folder, "old-style.pdf");
    assert!(
        !ids[1].is_empty() && diff["warnings"][0]["code"] == "reprint",
        "{diff}"
    );
}

#[test]
fn a_file_with_no_list_or_a_card_that_cannot_be_drawn_is_a_fault() {
    let folder = built(CARDS, &[]);
    folder.fails(
        &["diff", ".", "cards.csv"],
        1,
        &["cannot tell which cards are in `cards.csv`"],
    );
    folder.fails(&["diff", ".", "none.pdf"], 1, &["cannot read `none.pdf`"]);
    folder.edit("front.svg", "face", "fase");
    folder.fails(&["diff", ".", "old.pdf"], 1, &["`fase`"]);
}
