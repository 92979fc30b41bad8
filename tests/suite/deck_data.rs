//! What `deck` knows of its cards, shared fields, `[tables]`, lists of sheets, translations and patterns.

use serde_json::{Value, json};

use crate::card::{HEAD, Image, one_card, template};
use crate::deck_file::{deck, ids};
use crate::spreadsheets::{fields, with_csv};
use crate::support::Folder;
use crate::workbooks::{with_workbook, zip};

/// A face whose colour is three expressions.
fn coloured(red: &str, green: &str, blue: &str) -> String {
    template(&format!(
        "<rect width='58' height='81' fill=\"rgb({{{{ {red} }}}},{{{{ {green} }}}},{{{{ {blue} }}}})\"/>"
    ))
}

impl Folder {
    /// The colour of each of these faces, such as `a.front`.
    #[track_caller]
    fn colours<const N: usize>(&self, faces: [&str; N], options: &[&str]) -> [[u8; 3]; N] {
        self.ok(&[&["export", ".", "--dpi", "10", "-o", "out"], options].concat());
        faces.map(|face| Image::read(&self.read(&format!("out/{face}.png"))).pixel(5, 5))
    }

    /// One field of every card, and what was said on the way.
    #[track_caller]
    fn column(&self, field: &str, options: &[&str]) -> (Value, String) {
        let run = self.ok(&[&["list", ".", "--json"], options].concat());
        let cards = run.json();
        let cards = cards.as_array().unwrap().iter();
        (
            cards.map(|card| card["fields"][field].clone()).collect(),
            run.stderr,
        )
    }
}

const THREE: &str = "[[cards]]\nfrom = 'cards.csv'";
const ROWS: &str = "id,count,cost\na,2,10\nnone,0,20\nb,1,30\nc,4,40";

fn three_cards(keys: &str, front: &str) -> Folder {
    let deck = format!("{HEAD}{keys}\n{THREE}");
    Folder::with(&[
        ("deck.toml", &deck),
        ("cards.csv", ROWS),
        ("front.svg", front),
    ])
}

#[test]
fn a_card_knows_its_place_and_the_totals_whichever_cards_are_chosen() {
    let folder = three_cards("", &coloured("deck.position", "deck.length", "deck.count"));
    let all = folder.colours(["a.front", "b.front", "c.front"], &[]);
    assert_eq!(all, [[1, 3, 7], [2, 3, 7], [3, 3, 7]]);
    std::fs::remove_dir_all(folder.path("out")).unwrap();
    assert_eq!(
        folder.colours(["c.front"], &["--only", "cost > 30"]),
        [[3, 3, 7]]
    );
    assert_eq!(
        ids(&folder, &["--only", "deck.position < deck.length"]),
        ["a", "b"]
    );
}

#[test]
fn one_template_draws_both_sides_even_through_an_included_file_and_a_worked_out_key() {
    let front = template("<image href='part.svg' width='58' height='81'/>");
    let folder = three_cards("back = 'front.svg'", &front);
    for side in ["deck.side", "deck['si' ~ 'de']"] {
        folder.write(
            "part.svg",
            coloured(
                &format!("9 if {side} == 'back' else 5"),
                "deck.position",
                "0",
            ),
        );
        assert_eq!(
            folder.colours(["a.front", "a.back", "c.front", "c.back"], &[]),
            [[5, 1, 0], [9, 1, 0], [5, 3, 0], [9, 3, 0]]
        );
    }
}

#[test]
fn every_card_can_be_read_from_any_and_lacking_fields_are_empty() {
    let front = coloured(
        "deck.cards|selectattr('cost')|map(attribute='cost')|sum",
        "deck.cards[deck.position % deck.cards|length].cost|default(99)",
        "(deck.cards|sort(attribute='count')|last).position",
    );
    let folder = three_cards("[[cards]]\nid = 'checklist'", &front);
    assert_eq!(
        folder.colours(["checklist.front", "b.front", "c.front"], &[]),
        [[80, 10, 4], [80, 40, 4], [80, 99, 4]]
    );
}

#[test]
fn fields_know_the_totals_before_the_cards_are_made() {
    let folder = deck(
        r#"fields = { number = "{{ deck.position }}/{{ deck.length }} of {{ deck.count }}" }
        [[cards]]
        each = { n = "0..2" }
        count = "{{ double }}"
        fields = { double = "{{ 2 * n }}" }
        [[cards]]"#,
    );
    assert_eq!(
        folder.column("number", &[]).0,
        json!(["1/3 of 7", "2/3 of 7", "3/3 of 7"])
    );
}

#[test]
fn a_panel_of_the_box_knows_the_deck_but_has_no_place_in_it() {
    let folder = three_cards("[box]\nfront = 'panel.svg'", &coloured("cost", "0", "0"));
    folder.write(
        "panel.svg",
        coloured("deck.length", "deck.cards[0].cost", "deck.side|default(0)"),
    );
    folder.ok(&["check", "."]);
    folder.write("panel.svg", coloured("deck.position", "0", "0"));
    folder.fails(
        &["check", "."],
        1,
        &["`deck.position` cannot be known here", "panel.svg"],
    );
}

#[test]
fn a_loop_over_a_huge_deck_is_refused_but_a_part_of_it_can_be_read() {
    let deck = format!("{HEAD}[[cards]]\neach = {{ n = '1..60000' }}");
    let looped = template("<g data-for='c in deck.cards' data-if='c.n == n'/>");
    let folder = Folder::with(&[("deck.toml", &deck), ("front.svg", &looped)]);
    folder.fails(&["check", "."], 1, &["error[limit]", "front.svg"]);
    folder.write(
        "front.svg",
        coloured(
            "deck.cards[6].n",
            "(deck.cards[:9]|last).n",
            "deck.cards|length // 1000",
        ),
    );
    assert_eq!(
        folder.colours(["card-1.front"], &["--only", "n == 1"]),
        [[7, 9, 60]]
    );
}

#[test]
fn faces_that_each_read_through_the_whole_deck_share_one_limit() {
    // Long texts make the work count up quickly.
    let deck = format!(
        "{HEAD}[[cards]]\neach = {{ n = '1..1500' }}\nfields = {{ long = \"{{{{ 'x' * 9000 }}}}\" }}"
    );
    let front = template("<g data-if='(deck.cards|last).n == n'/>");
    let folder = Folder::with(&[("deck.toml", &deck), ("front.svg", &front)]);
    folder.fails(&["check", "."], 1, &["error[limit]", "on so many cards"]);
}

#[test]
fn patterns_in_a_loop_share_that_limit() {
    for test in [
        r"'a'|findall('\w{60}' ~ i)",
        "('a' * 9000 ~ i)|findall('b{900}')",
    ] {
        let body = format!(r#"<g data-for="i in range(50000)" data-if="{test}"/>"#);
        one_card(&body, "").fails(
            &["check", "."],
            1,
            &["error[limit]", "so much of `findall`"],
        );
    }
}

#[test]
fn shared_fields_give_way_to_a_card_s_own() {
    let folder = deck(
        r#"fields = { rarity = "common", label = "{{ id }}: {{ rarity }}" }
        [[cards]]
        from = "cards.csv"
        [[cards]]
        id = "c"
        fields = { rarity = "{{ 'epic' }}" }
        [[cards]]
        id = "d"
        each = { rarity = ["odd"] }
        [[cards]]
        id = "e""#,
    );
    folder.write("cards.csv", "id,Rarity\na,rare\nb,");
    assert_eq!(
        folder.column("label", &[]).0,
        json!(["a: rare", "b: common", "c: epic", "d: odd", "e: common"])
    );
}

#[test]
fn a_table_s_rows_are_a_list_or_are_looked_up_by_a_key() {
    let folder = deck(
        r#"[tables]
        rows = "words.csv"
        words = { from = "words.csv", key = "ID", separator = ";", decimal = "," }
        none = "empty.csv"
        [[cards]]
        each = { word = "{{ deck.tables.words }}" }
        fields = { all = "{{ deck.tables.words[word] }}", rows = "{{ deck.tables.rows|length + deck.tables.none|length }}" }"#,
    );
    folder.write(
        "words.csv",
        "ID;Count;Rules text;Back\nWard;1,5;Stays.;x\nRush;0;;\n",
    );
    folder.write("empty.csv", "a,b\n");
    assert_eq!(
        fields(&folder),
        json!([
            { "word": "Ward", "rows": 2, "all": { "id": "Ward", "count": 1.5, "rules_text": "Stays.", "back": "x" } },
            { "word": "Rush", "rows": 2, "all": { "id": "Rush", "count": 0, "rules_text": "", "back": "" } },
        ])
    );
    folder.write("words.csv", "ID;Cost\nWard;1\nWard;2\n");
    folder.fails(
        &["list", "."],
        1,
        &["words.csv, row 3", "also the `ID` of words.csv, row 2"],
    );
}

/// An ODS file whose sheets are written as CSV.
pub fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let cell = |text| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
    let row = |line: &str| {
        format!(
            "<table:table-row>{}</table:table-row>",
            String::from_iter(line.split(',').map(|it| cell(it.to_owned())))
        )
    };
    let sheet = |(name, rows): &(&str, &str)| {
        format!(
            "<table:table table:name='{name}'>{}</table:table>",
            String::from_iter(rows.lines().map(row))
        )
    };
    let sheets = String::from_iter(sheets.iter().map(sheet));
    zip(&[(
        "content.xml",
        &format!("<office:document-content>{sheets}</office:document-content>"),
    )])
}

#[test]
fn listed_sheets_are_one_table_whose_columns_are_matched_by_name() {
    let book = workbook(&[
        ("Beasts", "id,Name,Bite\nowl,Owl,soft"),
        ("Notes", "a,b\nc,d"),
        ("Spells", "School,name [en],id,count\nfire,Zap,zap,2"),
    ]);
    let folder = with_workbook("cards.ods", "sheet = ['Spells', 'Beasts']", &book);
    assert_eq!(ids(&folder, &[]), ["zap", "owl"]);
    for (field, wanted) in [
        ("name", ["Zap", "Owl"]),
        ("bite", ["", "soft"]),
        ("sheet", ["Spells", "Beasts"]),
    ] {
        assert_eq!(folder.column(field, &[]).0, json!(wanted));
    }
    for (sheets, why) in [
        ("['Beasts', 'Spels']", "did you mean `Spells`"),
        ("['Beasts', 'beasts']", "listed twice"),
        ("[]", "is empty"),
    ] {
        with_workbook("cards.ods", &format!("sheet = {sheets}"), &book).fails(
            &["list", "."],
            1,
            &[why],
        );
    }
}

const TRANSLATED: &str =
    "Name [en],Name[DE],Name [pt],Weight [kg]\nOwl,Eule,Coruja,1\nElk,,Alce,300";

#[test]
fn translated_columns_give_their_field_in_the_language_asked_for() {
    let folder = with_csv("", TRANSLATED);
    assert_eq!(
        folder.column("name", &[]),
        (json!(["Owl", "Elk"]), String::new())
    );
    assert_eq!(
        folder.column("name", &["--lang", "pt_BR"]).0,
        json!(["Coruja", "Alce"])
    );
    let (names, said) = folder.column("name", &["--lang", "de"]);
    assert_eq!(names, json!(["Eule", "Elk"]));
    assert!(
        said.contains("warning[translation-missing]") && said.contains("row 3"),
        "{said}"
    );
    assert_eq!(
        fields(&folder)[0],
        json!({ "name_[en]": "Owl", "name[de]": "Eule", "name_[pt]": "Coruja", "weight_[kg]": 1, "name": "Owl" })
    );
}

#[test]
fn a_language_that_no_column_has_is_a_fault_only_where_the_field_is_read() {
    let folder = with_csv("fields = { w = '{{ weight|default(7) }}' }", TRANSLATED);
    assert_eq!(folder.column("w", &["--lang", "fr"]).0, json!([7, 7]));
    let folder = with_csv("id = \"{{ name|default('x') }}\"", TRANSLATED);
    folder.fails(
        &["list", ".", "--lang", "fr"],
        1,
        &["language-unknown", "`en`, `de`, `pt`"],
    );
    let folder = with_csv("id = '{{ name }}'", "Name [es],Name [fr]\nBúho,Hibou");
    folder.fails(&["list", "."], 1, &["language = \"es\""]);
    assert_eq!(ids(&folder, &["--lang", "fr"]), ["Hibou"]);
}

#[test]
fn a_field_that_a_deck_gives_itself_is_not_replaced_by_a_translation() {
    let folder = with_csv(
        "fields = { name = \"{{ card['name_[pt]'] }}\" }",
        TRANSLATED,
    );
    assert_eq!(folder.column("name", &[]).0, json!(["Coruja", "Alce"]));
    let folder = with_csv("", "Name,Name [de]\nOwl,Eule");
    let (names, said) = folder.column("name", &["--lang", "de"]);
    assert!(
        names == json!(["Owl"]) && said.contains("as `Name [en]`"),
        "{said}"
    );
}

#[test]
fn patterns_find_and_replace() {
    let cases = [
        (r"'{2}{R}{R}'|findall('\{(\w+)\}')", json!(["2", "R", "R"])),
        (
            r"'a1 b22'|findall('([a-z])(\d+)')",
            json!([["a", "1"], ["b", "22"]]),
        ),
        (
            r"'Ward, Warden, ward'|findall('(?i)\bward\b')",
            json!(["Ward", "ward"]),
        ),
        (r"'Größe 12'|findall('\\w+')", json!(["Größe", "12"])),
        (r"''|findall('\d')", json!([])),
        (r"2024|sub('0', 'o')", json!("2o24")),
        (
            r"'3 gold'|sub('(\d+) (?P<of>\w+)', '\g<of>: \1, \\1, $1, ${of}')",
            json!("gold: 3, 3, 3, gold"),
        ),
        (
            r"'5 or 6'|sub('(\d)', '$\1 ($9)', count=1)",
            json!("$5 ($9) or 6"),
        ),
        (r"'ab'|sub('', '-')", json!("-a-b-")),
        (
            r"['a1', 'b2']|map('sub', '\d', '<\0>')",
            json!(["a<1>", "b<2>"]),
        ),
    ];
    let card = |(text, _): &(&str, _)| format!("[[cards]]\nfields.x = '''{{{{ {text} }}}}'''\n");
    let folder = deck(&String::from_iter(cases.iter().map(card)));
    assert_eq!(
        folder.column("x", &[]).0,
        Value::from_iter(cases.map(|(_, wanted)| wanted))
    );
}
