//! The public library. Every item here is promised to keep working, so add to this file and take
//! nothing out.

use deckpress::{Deck, Flip, Layout, OpenOptions, PdfOptions, Severity};

use crate::card::one_card;
use crate::support::Folder;

#[test]
fn the_library_gives_the_same_bytes_as_the_command() {
    let folder = Folder::empty();
    let options = "--lang es --low-ink --paper letter --layout tight --flip short --only value==3 --parts all";
    folder.ok(&["build", "glombers"]
        .into_iter()
        .chain(options.split(' '))
        .collect::<Vec<_>>());
    let deck =
        Deck::open_with("glombers", &OpenOptions::default().lang("es").low_ink(true)).unwrap();
    let options = PdfOptions::default()
        .paper("letter")
        .layout(Layout::Tight)
        .flip(Flip::Short);
    let pdf = deck.pdf(&options.only("value==3").all_parts(true)).unwrap();
    assert!(pdf.bytes == folder.read("glombers.pdf") && pdf.warnings.is_empty());
}

#[test]
fn a_deck_tells_its_cards() {
    let deck = Deck::open("rpsls").unwrap();
    let joker = deck.cards().last().unwrap();
    assert_eq!(
        (deck.name(), deck.cards().len()),
        ("Rock Paper Scissors Lizard Spock", 51)
    );
    assert_eq!(
        (
            joker.id(),
            joker.count(),
            joker.field("points"),
            joker.field("suit")
        ),
        ("joker", 2, Some("0".into()), None)
    );
    assert!(deck.check().unwrap().is_empty());
}

#[test]
fn a_fault_comes_back_as_data_and_can_be_forced() {
    let folder = one_card("", "");
    folder.write(
        "deck.toml",
        folder.text("deck.toml") + "[[rules]]\ncount = 2\n",
    );
    let deck = Deck::open_with(
        folder.path("deck.toml"),
        &OpenOptions::default().root(folder.path("")),
    )
    .unwrap();
    let error = deck.check().unwrap_err();
    let [fault] = error.diagnostics() else {
        panic!("{error}")
    };
    assert_eq!(
        (fault.severity(), fault.code(), fault.line()),
        (Severity::Error, "rule-count", Some(11))
    );
    assert!(
        fault.file().unwrap().ends_with("deck.toml")
            && error.to_string().contains(&fault.message())
    );
    assert!(deck.pdf(&PdfOptions::default()).is_err());
    let pdf = deck.pdf(&PdfOptions::default().force(true)).unwrap();
    assert_eq!(
        (pdf.pages, pdf.warnings[0].severity()),
        (1, Severity::Warning)
    );
}
