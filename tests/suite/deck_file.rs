//! What a deck file's keys mean, as `list`, `odds` and `schema` show it.

use serde_json::{Value, json};

use crate::support::Folder;

const HEAD: &str = "format = 1\n[card]\nsize = \"poker\"\nfront = \"front.svg\"\n";

/// A folder with a deck file that ends in `rest`. Its template is never read.
pub fn deck(rest: &str) -> Folder {
    Folder::with(&[("deck.toml", &format!("{HEAD}{rest}")), ("front.svg", "")])
}

#[track_caller]
pub fn listed(folder: &Folder) -> Value {
    folder.ok(&["list", ".", "--json"]).json()
}

#[track_caller]
pub fn ids(folder: &Folder, options: &[&str]) -> Vec<String> {
    let cards = folder
        .ok(&[&["list", ".", "--json"], options].concat())
        .json();
    let id = |card: &Value| card["id"].as_str().unwrap().to_owned();
    cards.as_array().unwrap().iter().map(id).collect()
}

#[test]
fn the_first_key_of_each_varies_slowest_and_ids_default_to_positions() {
    let folder = deck(
        r#"[[cards]]
        id = "{{ suit }}{{ n }}"
        each = { suit = ["b", "a"], n = "-1..1" }
        [[cards]]
        count = 0
        [[cards]]"#,
    );
    assert_eq!(
        ids(&folder, &[]),
        ["b-1", "b0", "b1", "a-1", "a0", "a1", "card-8"]
    );
}

#[test]
fn a_lone_expression_keeps_its_type_and_fields_may_come_in_any_order() {
    let folder = deck(
        r#"[data]
        levels = [2]
        [[cards]]
        id = "{{ label }}"
        count = "{{ double - 1 }}"
        each = { n = "{{ deck.data.levels }}" }
        fields = { label = "no.{{ double }}", double = "{{ n * 2 }}", big = "{{ n > 1 }}", own = ["{{ id }}", 1.5] }"#,
    );
    let fields = json!({ "n": 2, "label": "no.4", "double": 4, "big": true, "own": ["no.4", 1.5] });
    assert_eq!(
        listed(&folder),
        json!([{ "id": "no.4", "count": 3, "fields": fields }])
    );
}

#[test]
fn language_and_ink_choose_what_expressions_read() {
    let folder = deck(
        r#"[data]
        colour = { ground = "black", line = "red" }
        [low_ink.colour]
        ground = "white"
        [text.es]
        word = "Piñón"
        [text.en-GB]
        word = "Pinion"
        [[cards]]
        id = "{{ deck.lang }} {{ deck.text.word }} {{ deck.data.colour.ground }} {{ deck.data.colour.line }}""#,
    );
    assert_eq!(ids(&folder, &[]), ["es Piñón black red"]);
    assert_eq!(
        ids(&folder, &["--lang", "en_gb", "--low-ink"]),
        ["en-GB Pinion white red"]
    );
    folder.fails(
        &["list", ".", "--lang", "fr"],
        1,
        &["[text.fr]", "`es`, `en-GB`"],
    );
}

const MIXED: &str = r#"[[cards]]
    id = "n{{ cost }}"
    each = { cost = [2, 10, 1] }
    count = "{{ cost }}"
    [[cards]]
    id = "wild""#;

#[test]
fn a_field_that_a_card_lacks_is_unequal_to_everything_and_neither_less_nor_greater() {
    let folder = deck(MIXED);
    assert_eq!(
        ids(&folder, &["--only", "cost != 2"]),
        ["n10", "n1", "wild"]
    );
    assert_eq!(ids(&folder, &["--only", "cost < 2"]), ["n1"]);
    assert_eq!(ids(&folder, &["--only", "cost + 1 >= 3"]), ["n2", "n10"]);
    assert_eq!(ids(&folder, &["--only", "cost != cost"]), ["wild"]);
}

#[test]
fn only_refuses_to_choose_nothing() {
    let folder = deck(MIXED);
    folder.fails(
        &["list", ".", "--only", "cost > 10"],
        1,
        &["no card matches"],
    );
    folder.fails(
        &["list", ".", "--only", "csot > 1"],
        1,
        &["did you mean `cost`?"],
    );
    folder.fails(
        &["list", ".", "--only", "cost = 1"],
        2,
        &["`==`", "`--only`"],
    );
}

#[test]
fn list_by_counts_copies_and_draws_bars_to_scale() {
    let folder = deck(MIXED);
    let counts = folder.ok(&["list", ".", "--by", "cost", "--json"]).json();
    let wanted = [
        (json!(1), 1),
        (json!(2), 2),
        (json!(10), 10),
        (Value::Null, 1),
    ];
    assert_eq!(
        counts,
        Value::from_iter(wanted.map(|(value, count)| json!({ "value": value, "count": count })))
    );
    let text = folder.ok(&["list", ".", "--by", "cost"]).stdout;
    let bars: Vec<usize> = text
        .lines()
        .skip(1)
        .map(|line| line.matches('█').count())
        .collect();
    assert_eq!(bars, [4, 8, 40, 4]);
}

#[test]
fn list_shows_the_cards_of_a_deck_that_fails_a_rule() {
    let run = deck("[[cards]]\nid = \"a\\u001b[2J\"\n[[rules]]\ncount = 2").ok(&["list", "."]);
    assert!(run.stderr.contains("warning[rule-count]"));
    assert!(
        run.stdout.contains("a [2J") && run.stdout.contains("1 card"),
        "{}",
        run.stdout
    );
}

#[test]
fn odds_count_copies() {
    let odds = |options: &[&str]| {
        let arguments = [&["odds", "rpsls", "--json", "--draw", "2"], options].concat();
        let odds = Folder::empty().ok(&arguments).json();
        ["exactly", "at_least"]
            .map(|key| serde_json::from_value::<Vec<f64>>(odds[key].clone()).unwrap())
    };
    let assert_hands = |chances: &[f64], hands: [f64; 3], all: f64| {
        assert_eq!(chances.len(), 3);
        assert!(
            chances
                .iter()
                .zip(hands)
                .all(|(chance, hands)| (chance * all - hands).abs() < 1e-9),
            "{chances:?}"
        );
    };
    // 52 cards make 1,326 hands of two: 1,225 with no joker, 100 with one, and 1 with both.
    let [exactly, at_least] = odds(&["--where", "face == 'joker'"]);
    assert_hands(&exactly, [1225.0, 100.0, 1.0], 1326.0);
    assert_hands(&at_least, [1326.0, 101.0, 1.0], 1326.0);
    let [exactly, _] = odds(&["--where", "number > 7", "--only", "face == 'rock'"]);
    assert_hands(&exactly, [21.0, 21.0, 3.0], 45.0);
}

#[test]
fn odds_are_shown_as_percentages_and_refuse_an_impossible_hand() {
    let folder = Folder::empty();
    let text = folder
        .ok(&["odds", "rpsls", "--draw", "2", "--where", "face == 'joker'"])
        .stdout;
    let row: Vec<&str> = text
        .lines()
        .nth(4)
        .unwrap()
        .split_whitespace()
        .take(3)
        .collect();
    assert_eq!(row, ["1", "7.54%", "7.62%"]);
    folder.fails(
        &["odds", "rpsls", "--draw", "53", "--where", "true"],
        2,
        &["53 from 52 cards"],
    );
}

#[test]
fn a_date_is_text_in_a_field() {
    let folder = deck("[[cards]]\nid = \"{{ day }}\"\nfields = { day = 1979-05-27 }");
    assert_eq!(ids(&folder, &[]), ["1979-05-27"]);
}

#[test]
fn allow_takes_any_warning_in_any_letter_case() {
    let folder = deck("[check]\nallow = [\" Box-Notch \", \"markdown-html\"]\n[[cards]]");
    assert_eq!(ids(&folder, &[]), ["card-1"]);
}

/// Every key of every table in a schema.
fn keys(schema: &Value, found: &mut Vec<String>) {
    if let Some(properties) = schema["properties"].as_object() {
        assert_eq!(schema["additionalProperties"], false);
        assert!(
            properties
                .values()
                .all(|key| key["description"].is_string())
        );
        found.extend(properties.keys().cloned());
    }
    let objects = schema
        .as_object()
        .into_iter()
        .flat_map(|object| object.values());
    (objects.chain(schema.as_array().into_iter().flatten())).for_each(|child| keys(child, found));
}

#[test]
fn the_manual_names_every_key_in_the_schema() {
    let schema = Folder::empty().ok(&["schema"]).json();
    assert_eq!(
        schema["properties"]["print"]["properties"]["flip"]["enum"],
        json!(["long", "short"])
    );
    let page = |name: &str| std::fs::read_to_string(crate::support::repository(name)).unwrap();
    let manual = ["docs/deck-file.md", "docs/rich-text.md", "docs/rules.md"]
        .map(page)
        .concat();
    let mut found = Vec::new();
    keys(&schema, &mut found);
    assert!(found.contains(&"count_column".to_owned()) && found.contains(&"where".to_owned()));
    for key in found {
        let forms = [format!("`{key}`"), format!("[{key}]"), format!("[{key}.")];
        assert!(forms.iter().any(|form| manual.contains(form)), "{key}");
    }
}

#[test]
fn a_hundred_thousand_cards_are_within_the_limits() {
    let folder = deck(
        "[[cards]]\neach = { a = \"1..1000\", b = \"1..100\" }\n[[rules]]\nsum = \"b\"\nequals = 5050000",
    );
    let run = folder.ok(&["list", ".", "--json", "--only", "a == 1000 and b == 100"]);
    assert_eq!(
        (run.json()[0]["id"].as_str(), &*run.stderr),
        (Some("card-100000"), "")
    );
}

#[test]
fn toml_nested_without_end_is_refused() {
    for value in [
        "[".repeat(100_000),
        "{a=".repeat(100_000),
        format!("{{{}a=1}}", "a.".repeat(100_000)),
    ] {
        deck(&format!("[data]\nx = {value}\n[[cards]]")).fails(&["list", "."], 1, &["toml-syntax"]);
    }
}
