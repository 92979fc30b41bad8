//! `--list`: decklists as people save and paste them.

use deckpress::{Deck, Error, ExportOptions, OpenOptions, PdfOptions, UNWATCHED};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::card::*;
use crate::reprints::listed;
use crate::support::{Folder, finish};

const CARDS: &str = "id,Name [en],Name [de],count\n\
    warden,Ember Warden,Glutwächter,2\ndrake,\"Ash, the Drake\",Aschedrache,5\n\
    fee,Fée's Gift,Feengabe,1\nseven,7 Seas,Sieben Meere,1\nrat-1,Rat,Ratte,1\nrat-2,Rat,Ratz,1\n\
    coins,Coins,Münzen,1\npair,2 Coins,Zwei,1\nplus,+1,+1,1\n";

fn files() -> [(&'static str, String); 3] {
    let front = "<text x='9' y='20' font-size='4'>{{ id }} {{ count }}/{{ deck.count }}</text>";
    [
        ("deck.toml", format!("{HEAD}[[cards]]\nfrom = 'cards.csv'")),
        ("cards.csv", CARDS.into()),
        ("front.svg", template(front)),
    ]
}

fn folder(list: &str) -> Folder {
    let folder = Folder::with(&[("list.txt", list)]);
    (files().iter()).for_each(|(name, text)| folder.write(name, text));
    folder
}

fn deck() -> Deck {
    Deck::from_files("", files(), &OpenOptions::default()).unwrap()
}

fn counts_in(pdf: &[u8]) -> Value {
    listed(pdf).iter().map(|it| json!([it[0], it[1]])).collect()
}

fn printed(list: &[u8]) -> Result<Value, Error> {
    let options = PdfOptions::default().list_bytes("list", list);
    Ok(counts_in(&deck().pdf(&options)?.bytes))
}

#[test]
fn every_usual_way_to_write_a_list_gives_the_same_cards() {
    let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let texts = [
        "3 Ash, the Drake\n1 Ember Warden\n2 Fée's Gift",
        "\u{feff}3x drake\r\n\r\n  warden  \r\n2 X\u{a0}fee\r\n",
        "ash the drake x3\nEMBER WARDEN (1)\nfees gift ×2",
        "drake\t3\nwarden: 1\nFe\u{301}e’s Gift, 2",
        "3,\"Ash, the Drake\",,\n1;Ember Warden;\n2\tFeengabe",
        "- 3× Aschedrache # the best\n* [x] Glutwachter\n• x2 fee // or not\n# 4 coins\n//pair",
        "About\nName Burn\n\nDeck\n2 Ash, the Drake (AB1) 12 *F*\n1 warden [Guard]\n\nSideboard\nSB: 1 drake\n2 [AB1] fee",
        "Dragons (4)\n3 drake AB 12\n1 warden\n-----\nGifts:\nfee (AB1) x2\n0 coins\nTotal cards: 6\n6 cards",
        "```text\ndrake\ndrake\nwarden\nfee\ndrake\nfee\n```\n",
        "My deck;;\nSet;Qty;Card name\nA;3;Ash, the Drake\nA;;Ember Warden\n;;\nB;2;Fée's Gift\n;6;Total",
        "| Count | Name |\n|---|---|\n| 3 | drake |\n| 1 | warden |\n| 2 | fee |",
    ];
    let others = [
        wide("\u{feff}3 drake\r\nwarden\r\n2 Fée's Gift"),
        b"3 drake\rwarden\r2 F\xe9e's Gift".into(),
    ];
    for list in texts.map(Vec::from).into_iter().chain(others) {
        let shown = String::from_utf8_lossy(&list);
        let found = printed(&list).unwrap_or_else(|error| panic!("{shown}\n{error}"));
        assert_eq!(
            found,
            json!([["drake", 3], ["warden", 1], ["fee", 2]]),
            "{shown}"
        );
    }
}

#[test]
fn a_name_may_start_with_a_number_or_be_told_apart_by_an_id() {
    let found = printed(b"7 Seas\n2 7 Seas\n1 2 Coins\n2x Coins\n3 +1").unwrap();
    assert_eq!(
        found,
        json!([["seven", 3], ["pair", 1], ["coins", 2], ["plus", 3]])
    );
    assert_eq!(
        printed(b"name,id,count\nRat,rat-2,4").unwrap(),
        json!([["rat-2", 4]])
    );
}

#[test]
fn a_line_that_is_not_sure_is_refused_with_the_way_out() {
    for (list, code, line, words) in [
        (
            "fee\n3 Embr Wardn",
            "card-unknown",
            Some(2),
            "did you mean `Ember Warden`",
        ),
        ("Wardn (3)\n2 fee", "card-unknown", Some(1), "`warden`"),
        (
            "1 fee\nZebra crossing",
            "card-unknown",
            Some(2),
            "the nearest names are",
        ),
        (
            "Glutwechter",
            "card-unknown",
            Some(1),
            "did you mean `Glutwächter`",
        ),
        ("3 Lands", "card-unknown", Some(1), "`Lands`"),
        ("2 -1", "card-unknown", Some(1), "`-1`"),
        ("-2 fee", "card-unknown", Some(1), "`fee`"),
        ("1.5 fee", "card-unknown", Some(1), "`fee`"),
        ("2 Rat", "list-ambiguous", Some(1), "`rat-1`, `rat-2`"),
        (
            "2 Coins",
            "list-ambiguous",
            Some(1),
            "`2x coins` or `1x pair`",
        ),
        ("#,name\n1,fee", "list-ambiguous", None, "head it `count`"),
        ("name,need\nfee,3", "list-ambiguous", None, "`need`"),
        ("name,qty\nfee,some", "wrong-value", Some(2), "`some`"),
        ("# nothing\n0 fee", "no-cards", None, "names no cards"),
        ("99999999999999 fee", "limit", None, "200000"),
    ] {
        let error = printed(list.as_bytes()).unwrap_err();
        let [fault] = error.diagnostics() else {
            panic!("{list}\n{error}")
        };
        assert_eq!(
            (fault.code(), fault.line()),
            (code, line),
            "{list}\n{error}"
        );
        assert!(error.to_string().contains(words), "{list}\n{error}");
    }
}

#[test]
fn a_list_changes_the_counts_in_every_output_but_no_card_s_look() {
    let folder = folder("4 fee\n1 drake\n");
    let run = |call: &str| folder.ok(&Vec::from_iter(call.split(' '))).stdout;
    assert!(run("build . --list list.txt --copies 2 -o two.pdf").contains("10 cards"));
    assert!(run("build . --list list.txt --only id=='fee' -o one.pdf").contains("4 cards"));
    run("build . -o all.pdf");
    run("build . --list list.txt --changed-since all.pdf -o more.pdf");
    assert_eq!(counts_in(&folder.read("more.pdf"))[0], json!(["fee", 4]));
    assert!(run("build . --list list.txt --changed-since all.pdf").contains(": 3 cards"));
    run("export . --list list.txt --service tgc --service-size mini -o shop");
    assert_eq!(
        folder.text("shop/quantities.csv"),
        "front,back,count\nfee.front.png,,4\ndrake.front.png,,1\n"
    );
    run("export deck.toml --list list.txt --format tts --dpi 20 -o game");
    let name = folder
        .list("game")
        .into_iter()
        .find(|it| it.ends_with(".json"));
    let saved: Value =
        serde_json::from_str(&folder.text(&format!("game/{}", name.unwrap()))).unwrap();
    assert_eq!(
        saved["ObjectStates"][0]["DeckIDs"],
        json!([100, 100, 100, 100, 101])
    );
}

#[test]
fn a_list_can_be_piped_and_is_never_written_over() {
    let folder = folder("2 fee");
    let mut piped = folder.command(&["build", ".", "--list", "-", "-o", "out.pdf"]);
    piped.stdin(std::fs::File::open(folder.path("list.txt")).unwrap());
    assert!(finish(piped).stdout.contains("2 cards"));
    let run = folder.run(&["build", ".", "--list", "list.txt", "-o", "list.txt"]);
    assert_eq!((run.status, &*folder.text("list.txt")), (1, "2 fee"));
    folder.fails(&["build", ".", "--list", "none.txt"], 1, &["none.txt"]);
    folder.fails(
        &["build", ".", "--list", "list.txt", "--parts", "box"],
        2,
        &["--list"],
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: proptest::test_runner::RngSeed::Fixed(16),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_list_gives_cards_or_a_fault_that_can_be_shown(
        list in "(fee|Rat|name|qty|[0-9]{1,2}|[ \t\r\n]|[x×,;:#/()\"|*-]|é|\u{301}){0,12}"
    ) {
        let options = ExportOptions::default().dpi(2.0).list_bytes("list", list.as_bytes());
        match deck().export(&options, UNWATCHED) {
            Ok(export) => prop_assert!(export.cards > 0 && export.copies >= export.cards),
            Err(error) => prop_assert!(error.to_string().contains("list"), "{error}"),
        }
    }
}

#[test]
fn a_workbook_may_have_notes_on_a_sheet_before_its_list() {
    let book = crate::deck_data::workbook(&[
        ("Read me", "Sleeve these first."),
        ("List", "Name,Qty\nEmber Warden,3"),
    ]);
    assert_eq!(printed(&book).unwrap(), json!([["warden", 3]]));
}
