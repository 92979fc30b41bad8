//! What expressions give, and what they refuse.

use std::hash::{DefaultHasher, Hasher};

use super::*;
use crate::deck::Deck;
use crate::deck::tests::from_files;

/// Two cards from a spreadsheet, and one that has only `other`.
fn deck() -> Deck {
    let text = r##"format = 1
        card = { size = "poker", front = "cards.csv" }
        data = { colour = { red = "#f00", blue = "#00f" }, by_code = { 7 = "seven" }, throws = [{ a = 1 }, { a = 2 }] }
        cards = [{ from = "cards.csv" }, { fields = { other = 1 } }]"##;
    let csv = "code,name,empty\n007,Piñón,\n7,Piñón,";
    from_files(&[
        ("deck.toml", text.as_bytes()),
        ("cards.csv", csv.as_bytes()),
    ])
    .unwrap()
}

fn render(deck: &Deck, text: &str) -> Result<String, Diagnostic> {
    Interpolation::parse(&format!("{{{{ {text} }}}}"))?.render(&deck.scope(&deck.cards[0]))
}

#[test]
fn expressions_give_what_they_should() {
    let deck = deck();
    for (text, wanted) in [
        ("code", "007"),
        ("code + 1", "8"),
        ("code ~ '!'", "007!"),
        ("[code, 1]|join('-')", "007-1"),
        ("code if code == 7.0 else 'no'", "007"),
        ("code|length", "3"),
        ("'%02d'|format(code)", "07"),
        ("deck.data.by_code[code]", "seven"),
        ("6 / 2", "3"),
        ("0.1 + 0.2", "0.3"),
        ("0.1 + 0.2 == 0.3", "true"),
        (
            "[-7 // 2, -7 % 2, 7 % -2, 7.5 // 2, 2 ** -1, 2 ** 10]|join(' ')",
            "-4 1 -1 3 0.5 1024",
        ),
        ("9223372036854775807 + 1 > 0", "true"),
        (
            "[sin(180), cos(60), tan(45), atan2(1, -1), sqrt(9)]|join(' ')",
            "0 0.5 1 135 3",
        ),
        ("mix('#000', 'white', 0.5)", "#808080"),
        (
            "range(10, 0, -4)|join(',') ~ range(1, 8, 3)|join(',') ~ range(-1)|join",
            "10,6,21,4,7",
        ),
        ("name[-1] ~ name[1:3] ~ name[::-2] ~ name[9:]", "niñnñP"),
        ("([1, 2] * 2 + [3])[1:]|sum", "8"),
        ("name|upper|replace('Ñ', 'N')", "PINÓN"),
        (
            "deck.data.throws|selectattr('a', 'gt', 1)|map(attribute='a')|first",
            "2",
        ),
        ("deck.data.colour|items|map('first')|join(' ')", "red blue"),
        ("{'a': {'b': '}}'}}.a.b", "}}"),
        (
            "1 < code <= 7 and code is odd and 'ñ' in name and 'red' in deck.data.colour",
            "true",
        ),
        ("(2.567|round(1)) ~ (2.9|int) ~ (-3)|abs", "2.623"),
        ("'a' if false", ""),
        (
            "empty|default('-') ~ other|default('-') ~ nobody|default('-') ~ deck.data.a.b|default('-')",
            "----",
        ),
        ("0|default(1)", "0"),
        (
            "other is defined or other > 0 or other <= 0 or other == other or empty > 0",
            "false",
        ),
        ("card['name'] ~ card.id ~ count", "Piñóncard-11"),
        ("code\u{a0}+\u{a0}1", "8"),
    ] {
        assert_eq!(
            render(&deck, text).unwrap_or_else(|fault| fault.to_string()),
            wanted,
            "{text}"
        );
    }
}

#[test]
fn a_wrong_expression_says_why() {
    let deck = deck();
    for (text, words) in [
        ("nmae", "did you mean `name`?"),
        ("card['nmae']", "did you mean `name`?"),
        ("other + 1", "the field `other` is missing"),
        (
            "deck.data.colour.rde",
            "`deck.data.colour` has no key `rde`",
        ),
        ("deck.data.throws[2]", "has 2 items, so no item 2"),
        ("deck.data.colour", "a table cannot be printed"),
        ("empty * 2", "not an empty value"),
        ("name + 1", "not the text `Piñón`"),
        ("1 // 0", "no answer"),
        ("sqrt(-1)", "no answer"),
        ("name|uper", "did you mean `upper`?"),
        ("max(1, 2)", "it is a filter"),
        ("name.upper()", "no methods"),
        ("loop.index", "outside a `data-for`"),
        ("[]|first", "does not exist"),
        ("name == ‘a’", "straight quotes"),
        ("'open", "has no `}}`"),
    ] {
        let fault = render(&deck, text).unwrap_err().to_string();
        assert!(fault.contains(words), "{text}: {fault}");
    }
}

#[test]
fn no_expression_can_take_long_or_fill_the_memory() {
    let deck = deck();
    let nested = [
        ["(", ")"],
        ["[", "]"],
        ["-", ""],
        ["not ", ""],
        ["", "+1"],
        ["", "|abs"],
        ["", "[0]"],
        ["1 if 0 else ", ""],
    ];
    let nested = nested.map(|[open, close]| {
        let times = (limits::EXPRESSION_BYTES - 10) / (open.len() + close.len());
        format!("{}1{}", open.repeat(times), close.repeat(times))
    });
    let large = [
        "'a' * 10**12",
        "[1] * 10**12",
        "[[0] * 10**4] * 10**4",
        "range(10**12)",
        "range(-9223372036854775807, 9223372036854775807)",
        "range(10**5)|join('a' * 10**5)",
        "('a' * 10**5)|replace('a', 'a' * 10**5)",
        "'%9999999999d'|format(1)",
        "'a\nb'|indent(10**12)",
        "[1]|batch(10**12, 0)",
        "[1]|slice(10**12)",
        "range(10**4)|map('string')|map('indent', 10**6, true)",
        "[1]|batch(10**4, 'a' * 10**6)",
    ];
    for text in nested.iter().map(String::as_str).chain(large) {
        let fault = render(&deck, text).unwrap_err();
        assert!(
            fault.code() == "limit",
            "{}: {fault}",
            &text[..text.len().min(40)]
        );
    }
}

#[test]
fn a_condition_forgives_a_lacking_field_but_not_an_unknown_one() {
    let deck = deck();
    let holds = |text: &str| {
        Condition::parse(text)
            .unwrap()
            .holds(&deck.scope(&deck.cards[0]))
    };
    assert!(!holds("other").unwrap() && holds("not other").unwrap());
    assert!(!holds("nobody is defined and nobody > 1").unwrap());
    assert_eq!(holds("true or nobody").unwrap_err().code(), "field-unknown");
    assert_eq!(
        holds("deck.data.nothing").unwrap_err().code(),
        "key-missing"
    );
}

#[test]
fn loops_nest_unpack_and_hide_fields() {
    let deck = deck();
    let outer = Loop::parse("name, hex in deck.data.colour|items").unwrap();
    let inner = Loop::parse("index in range(loop.index)").unwrap();
    let text = Interpolation::parse("{{ name }}{{ hex }} {{ index }}/{{ loop.length }}").unwrap();
    let turns = outer.turns(&deck.panel_scope("top")).unwrap();
    let turns = turns.iter().flat_map(|scope| inner.turns(scope).unwrap());
    let lines: Vec<String> = turns.map(|scope| text.render(&scope).unwrap()).collect();
    assert_eq!(lines, ["red#f00 0/1", "blue#00f 0/2", "blue#00f 1/2"]);
    for wrong in ["deck in [1]", "a b in [1]", "in [1]", "index"] {
        assert_eq!(
            Loop::parse(wrong).unwrap_err().code(),
            "expression-syntax",
            "{wrong}"
        );
    }
}

#[test]
fn hashes_differ_exactly_where_results_can() {
    let deck = deck();
    let hashes = |name: &str| {
        let hash = |card| {
            let mut hasher = DefaultHasher::new();
            deck.scope(card).hash_names(&[name.to_owned()], &mut hasher);
            hasher.finish()
        };
        std::collections::HashSet::<u64>::from_iter(deck.cards.iter().map(hash)).len()
    };
    assert_eq!(
        ["deck", "name", "empty", "code", "card"].map(hashes),
        [1, 2, 2, 3, 3]
    );
}
