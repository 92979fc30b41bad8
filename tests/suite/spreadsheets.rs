//! CSV and TSV files as people really save them.

use serde_json::{Value, json};

use crate::deck_file::{deck, ids, listed};
use crate::support::Folder;

pub fn with_csv(keys: &str, contents: impl AsRef<[u8]>) -> Folder {
    let folder = deck(&format!("[[cards]]\nfrom = \"cards.csv\"\n{keys}"));
    folder.write("cards.csv", contents);
    folder
}

/// Each card's fields.
#[track_caller]
pub fn fields(folder: &Folder) -> Value {
    listed(folder)
        .as_array()
        .unwrap()
        .iter()
        .map(|card| card["fields"].clone())
        .collect()
}

#[test]
fn every_way_of_saving_gives_the_same_cards() {
    let clean = "name,cost,rules text\nPiñón,1.5,\"Draw; then, discard\"\nOak,2,\n";
    let utf16: Vec<u8> =
        "\u{feff}name\tcost\trules text\r\nPiñón\t1.5\tDraw; then, discard\r\nOak\t2\r\n"
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
    let saved: [Vec<u8>; 17] = [
        clean.into(),
        format!("\u{feff}{clean}").replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        clean.chars().map(|c| c as u8).collect(),
        utf16,
        clean.replace("ñó", "n\u{303}o\u{301}").into(),
        "name;cost;rules text\nPiñón;1,5;\"Draw; then, discard\"\nOak;2;".into(),
        format!("sep=,\n{clean}").into(),
        format!("{clean}Total,3.5,\n").into(),
        format!("```csv\n{clean}```\n").into(),
        format!("Card,,\n{clean}").into(),
        "name|cost|rules text\nPiñón|1.5|Draw; then, discard\nOak|2|\n".into(),
        " Name , COST , Rules  Text\nPiñón , 1.5 , \"Draw; then, discard\" \n Oak , 2\n".into(),
        format!("My game, second draft\n\n{clean}").into(),
        format!("My game,,\nby me,,\n{clean},,\n\n").into(),
        ",,,,\n,name,cost,rules text,\n,Piñón,1.5,\"Draw; then, discard\",\n,,,,\n,Oak,2,,\n"
            .into(),
        clean.replace("Oak", "name,cost,rules text\nOak").into(),
    ];
    let wanted = json!([
        { "name": "Piñón", "cost": 1.5, "rules_text": "Draw; then, discard" },
        { "name": "Oak", "cost": 2, "rules_text": "" },
    ]);
    for bytes in saved {
        assert_eq!(
            fields(&with_csv("", &bytes)),
            wanted,
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn the_other_separator_stays_inside_its_cell() {
    for (csv, text) in [
        ("name,text\na,x;y;z;w\nb,x;y;z;w\nc,x;y;z;w", "x;y;z;w"),
        ("name;text\na;x,y,z,w\nb;x,y,z,w\nc;x,y,z,w", "x,y,z,w"),
        ("text\nx; y\nz; w\nv; u", "x; y"),
        ("text\n\"x, y\"\nz", "x, y"),
        ("text;cost, in gold\nx, y;1\nz, w;2", "x, y"),
    ] {
        assert_eq!(fields(&with_csv("", csv))[0]["text"], text, "{csv}");
    }
}

#[test]
fn cells_print_as_typed_and_count_as_what_they_mean() {
    let cells = [
        "3", "+1", "007", "1.50", "−2", "0", "true", "FALSE", "1/2", "50%", "1e3", "", "2E+01",
        "-2.5E-01", "1E+999", "3e-x",
    ];
    let rows: Vec<String> = cells.iter().map(|cell| format!("x,{cell}")).collect();
    let keys = "fields = { shown = \"<{{ cell }}>\", holds = \"{{ true if cell else false }}\" }";
    let cards = fields(&with_csv(keys, format!("row,cell\n{}", rows.join("\n"))));
    let meanings = json!([
        3, 1, 7, 1.5, -2, 0, true, false, "1/2", "50%", "1e3", "", 20, -0.25, "1E+999", "3e-x"
    ]);
    for (at, cell) in cells.iter().enumerate() {
        assert_eq!(cards[at]["shown"], format!("<{cell}>"));
        assert_eq!(cards[at]["cell"], meanings[at]);
        assert_eq!(
            cards[at]["holds"],
            !["0", "FALSE", ""].contains(cell),
            "{cell}"
        );
    }
}

#[test]
fn a_mark_that_may_stand_for_thousands_is_never_guessed() {
    let folder = with_csv("", "id;cost\na;1,5\nb;1.250");
    assert_eq!(
        fields(&folder),
        json!([{ "cost": 1.5 }, { "cost": "1.250" }])
    );
    folder.fails(
        &["list", ".", "--only", "cost > 1"],
        1,
        &["`1.250`", "card `b`", "decimal"],
    );
    let quoted = "id,cost\na,\"1,5\"";
    assert_eq!(fields(&with_csv("", quoted))[0]["cost"], "1,5");
    assert_eq!(fields(&with_csv("decimal = \",\"", quoted))[0]["cost"], 1.5);
}

#[test]
fn cells_are_text_and_never_templates() {
    let csv = "text,art\n\"R&D <3 \"\"it's\"\" 2*3 {{x}}\",art\\new.png\n\"one\r\ntwo\",\none\\ntwo\\\\n,\n\"Go!\" she said,5\" wide";
    let wanted = json!([
        { "text": "R&D <3 \"it's\" 2*3 {{x}}", "art": "art\\new.png" },
        { "text": "one\ntwo", "art": "" },
        { "text": "one\ntwo\\n", "art": "" },
        { "text": "\"Go!\" she said", "art": "5\" wide" },
    ]);
    assert_eq!(fields(&with_csv("", csv)), wanted);
}

#[test]
fn reserved_names_are_reached_through_card() {
    let keys = "id = \"{{ text }}-{{ card['deck'] }}-{{ card.loop }}-{{ deck.lang }}\"";
    assert_eq!(
        ids(&with_csv(keys, "text,deck,loop\na,b,c"), &[]),
        ["a-b-c-en"]
    );
}

#[test]
fn an_empty_id_or_count_takes_the_default() {
    let csv = "ID,COUNT,Front,Back,n\n007,2,front.svg,none,1\n,,,,2\nx,0,,,3";
    let cards = |id: &str, count: u32| json!([{ "id": "007", "count": 2, "fields": { "n": 1 } }, { "id": id, "count": count, "fields": { "n": 2 } }]);
    assert_eq!(listed(&with_csv("", csv)), cards("card-2", 1));
    assert_eq!(
        listed(&with_csv("id = \"n{{ n }}\"\ncount = 5", csv)),
        cards("n2", 5)
    );
}

#[test]
fn keys_say_how_to_read_an_odd_file() {
    let keys = "count_column = \"How many\"\nheader_row = 2\nseparator = \":\"";
    let folder = with_csv(keys, "one:two:three\nid:how many\na:4");
    assert_eq!(
        listed(&folder),
        json!([{ "id": "a", "count": 4, "fields": {} }])
    );
    with_csv("count_column = \"qyt\"", "id,qty\na,4").fails(
        &["list", "."],
        1,
        &["did you mean `qty`?"],
    );
}

#[test]
fn a_fault_names_its_row_and_column() {
    for (csv, words) in [
        (
            "Name, name \na,b",
            &["row 1", "columns A and B are both named `name`"][..],
        ),
        (
            "text,Count\n\"a\nb\",1\n\nc,two",
            &["row 4", "column B (`Count`)", "the text `two`"],
        ),
        (
            "id,front\na,frnot.svg",
            &["row 2", "column B", "did you mean `front.svg`?"],
        ),
        (
            "id,text\na,\"open\nb,\"shut\"",
            &["row 2", "column B is never closed"],
        ),
        ("id,text\na,one\nb,one, two", &["row 3", "runs to column C"]),
        (
            "id,n\na,1\na,2",
            &["row 3", "the first is at cards.csv, row 2"],
        ),
        ("id,n\n", &["no cards below it"]),
        ("", &["empty"]),
    ] {
        with_csv("", csv).fails(&["list", "."], 1, words);
    }
}

#[test]
fn cells_under_no_name_are_not_dropped_in_silence() {
    let csv = "id,,n\na,note,1";
    assert!(
        with_csv("", csv)
            .ok(&["list", "."])
            .stderr
            .contains("column B has no name")
    );
    assert_eq!(
        with_csv("[check]\nallow = \"column-unnamed\"", csv)
            .ok(&["list", "."])
            .stderr,
        ""
    );
}

#[test]
fn a_row_of_group_headings_is_not_the_header() {
    let folder = with_csv("", "Card,,Stats,\nname,kind,attack,defence\nOak,tree,1,2");
    assert_eq!(
        fields(&folder),
        json!([{ "name": "Oak", "kind": "tree", "attack": 1, "defence": 2 }])
    );
}

#[test]
fn totals_and_failed_formulas_get_a_warning() {
    let warnings = with_csv("", "id,n,m\na,1,#REF!\nb,2,\nTotal,3,")
        .ok(&["list", "."])
        .stderr;
    assert!(
        warnings.contains("warning[row-total]") && warnings.contains("cell C2 shows the error")
    );
    assert_eq!(
        ids(&with_csv("", "id,n\na,1\nb,2\nTotal,4"), &[]),
        ["a", "b", "Total"]
    );
}

#[test]
fn a_fault_on_every_row_does_not_hide_the_next_table() {
    let folder = with_csv(
        "back = \"none.svg\"\n[[cards]]\ncount = -1",
        format!("n\n{}", "1\n".repeat(600)),
    );
    folder.fails(
        &["list", "."],
        1,
        &["cannot find `none.svg`\n", "the number -1"],
    );
}

#[test]
fn a_file_past_a_limit_is_refused() {
    with_csv("", format!("n\n{}", "1\n".repeat(202_000))).fails(
        &["list", "."],
        1,
        &["limit of 200000 cards"],
    );
    with_csv("", "a,".repeat(1_001)).fails(&["list", "."], 1, &["limit of 1000 fields"]);
    let wide = format!("a,b\n\"1\n2\"{}", ",".repeat(3_000_001));
    with_csv("", wide).fails(&["list", "."], 1, &["limit of 3000000 cells"]);
}
