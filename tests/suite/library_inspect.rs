//! Cards, counts, odds and playtests through the library, against values worked out by hand.

use deckpress::referee::{Model, Setup};
use deckpress::{Card, Deck, Distribution, Error, Severity};
use serde_json::json;

use crate::card::template;
use crate::support::Folder;

const HEAD: &str = "format = 1\n[card]\nsize = '60x90mm'\nfront = 'a.svg'\n";
const CSV: &str =
    "id,name,cost,suit,count\nash,Piñón Ash,007,fire,2\nelm,Elm,2,water,1\noak,Old Oak,2,fire,4\n";

/// Seven cards from a spreadsheet, and one more that has a back and no cost.
fn trees(rules: &str) -> (Folder, Deck) {
    let cards = "[[cards]]\nfrom = 'cards.csv'\n\
        [[cards]]\nid = 'yew'\nback = 'b.svg'\nfields = { suit = 'water', tags = ['old', 1] }\n";
    let folder = Folder::with(&[
        ("deck.toml", &format!("{HEAD}{cards}{rules}")),
        ("cards.csv", CSV),
        ("a.svg", &template("")),
        ("b.svg", &template("")),
    ]);
    let deck = Deck::open(folder.path("deck.toml")).unwrap();
    (folder, deck)
}

fn ids(cards: Result<Vec<Card<'_>>, Error>) -> Vec<&str> {
    cards.unwrap().into_iter().map(Card::id).collect()
}

fn code<T: std::fmt::Debug>(result: Result<T, Error>) -> &'static str {
    result.unwrap_err().diagnostics()[0].code()
}

fn counts(distribution: &Distribution) -> serde_json::Value {
    (distribution.values.iter())
        .map(|entry| json!([entry.value, entry.count]))
        .collect()
}

#[test]
fn a_card_gives_its_fields_size_and_files() {
    let (_folder, deck) = trees("");
    assert_eq!((deck.cards().len(), deck.copies()), (4, 8));
    assert!(deck.card("fir").is_none());

    let ash = deck.card("ash").unwrap();
    let cost = ash.value("cost").unwrap();
    assert_eq!(
        (cost.to_string(), cost.as_number()),
        ("007".into(), Some(7.0))
    );
    assert_eq!(json!(cost), json!(7));
    assert!((ash.width_mm() - 60.0).abs() + (ash.height_mm() - 90.0).abs() < 1e-6);
    assert!(ash.place().ends_with("cards.csv, row 2"), "{}", ash.place());
    assert!(ash.front_file().ends_with("a.svg"));
    assert_eq!((ash.has_back(), ash.back_file()), (false, None));

    let yew = deck.card("yew").unwrap();
    let fields = yew.fields().map(|(name, value)| format!("{name}={value}"));
    assert_eq!(Vec::from_iter(fields), ["suit=water", r#"tags=["old",1]"#]);
    assert!(yew.value("cost").is_none());
    assert!(yew.has_back() && yew.back_file().unwrap().ends_with("b.svg"));
}

#[test]
fn cards_are_chosen_by_an_expression_or_by_words() {
    let (_folder, deck) = trees("");
    assert_eq!(ids(deck.select("suit == 'fire'")), ["ash", "oak"]);
    assert_eq!(code(deck.select("suit == 'air'")), "no-cards");
    assert_eq!(code(deck.select("suite == 'fire'")), "field-unknown");
    assert_eq!(code(deck.select("suit ==")), "usage");

    assert_eq!(ids(deck.search("FIRE pinon")), ["ash"]);
    assert_eq!(ids(deck.search("cost == 2")), ["elm", "oak"]);
    assert_eq!(ids(deck.search(" ")).len(), 4);
    assert!(ids(deck.search("suit == 'air'")).is_empty());
}

#[test]
fn inspecting_turns_a_failed_rule_into_a_warning_but_not_a_broken_one() {
    let (_folder, deck) = trees("");
    assert!(!deck.has_rules() && deck.inspect().unwrap().is_empty());

    let (_folder, deck) = trees("[[rules]]\ncount = 9");
    let found = deck.inspect().unwrap();
    let found = Vec::from_iter(found.iter().map(|it| (it.code(), it.severity())));
    assert_eq!(found, [("rule-count", Severity::Warning)]);
    assert!(deck.has_rules());

    let (_folder, deck) = trees("[[rules]]\nunique = 'colour'");
    assert_eq!(code(deck.inspect()), "field-unknown");
}

#[test]
fn a_warning_that_the_deck_allows_is_not_given() {
    let rule = "[check]\nallow = ['rule-count']\n[[rules]]\ncount = 9\n";
    let (_folder, deck) = trees(&format!("{rule}severity = 'warning'"));
    assert!(deck.inspect().unwrap().is_empty());
    // This one is an error to `check`, so it cannot be switched off.
    assert_eq!(trees(rule).1.inspect().unwrap().len(), 1);
}

#[test]
fn copies_are_counted_by_one_field_and_by_two() {
    let (_folder, deck) = trees("");
    let by_cost = |only| counts(&deck.distribution("cost", only).unwrap());
    assert_eq!(by_cost(None), json!([[2, 5], [7, 2], [null, 1]]));
    assert_eq!(by_cost(Some("suit == 'fire'")), json!([[2, 4], [7, 2]]));
    assert_eq!(code(deck.distribution("price", None)), "field-unknown");

    let composition = deck.composition();
    let name = |at: usize| composition.fields[at].field.as_str();
    let mut tables = composition.tables.iter();
    let table = tables.find(|it| [name(it.down), name(it.across)] == ["suit", "cost"]);
    assert_eq!(table.unwrap().cells, [[4, 2, 0], [1, 0, 1]]);
}

#[test]
fn check_shows_the_two_fields_that_say_most() {
    let cards = "[[cards]]\neach = { n = [2, 1], suit = ['fire', 'water'] }\nfields = { kind = 'plain' }\n\
        [[cards]]\ncount = 3\nfields = { suit = 'wild', kind = 'wild' }";
    let folder = Folder::with(&[
        (
            "deck.toml",
            &format!("{}{cards}", HEAD.replace("60x90mm", "poker")),
        ),
        ("a.svg", &template("")),
    ]);
    let wanted = [
        r"suit \ n  1  2  (none)  all",
        r"fire      1  1       ·    2",
        r"water     1  1       ·    2",
        r"wild      ·  ·       3    3",
        r"all       2  2       3    7",
    ];
    let shown = folder.run(&["check", "."]).stdout;
    assert_eq!(shown.split("\n\n").next().unwrap(), wanted.join("\n"));
}

#[test]
fn odds_agree_with_counting_hands() {
    let (_folder, deck) = trees("");
    // Of the 56 hands of three, 20 have neither water card, 30 have one and 6 have both.
    let odds = deck.odds(3, "suit == 'water'", None).unwrap();
    assert_eq!((odds.cards, odds.matching, odds.possible()), (8, 2, 0..=2));
    let hands =
        |chances: &[f64]| Vec::from_iter(chances.iter().map(|it| (it * 56e6).round() / 1e6));
    assert_eq!(hands(&odds.exactly), [20.0, 30.0, 6.0, 0.0]);
    assert_eq!(hands(&odds.at_least), [56.0, 36.0, 6.0, 0.0]);
    assert_eq!(odds.expected, 0.75);

    let fire = Some("suit == 'fire'");
    assert_eq!(deck.odds(5, "id == 'oak'", fire).unwrap().possible(), 3..=4);
    assert_eq!(code(deck.odds(7, "true", fire)), "usage");
    assert_eq!(deck.odds(0, "true", None).unwrap().exactly, [1.0]);
}

#[test]
fn a_referee_judges_counts_and_plays() {
    let referee = Deck::open("rpsls").unwrap().referee().unwrap();
    let ruling = referee.judge(&["spock-3", "rock-9"], None).unwrap();
    assert_eq!(
        (&*ruling.outcome, &ruling.facts["winner"]),
        ("up", &json!("spock-3"))
    );
    assert_eq!(code(referee.judge(&["rock-1", "rock-1"], None)), "usage");

    // 50 faced cards each meet 9 of their own face, and beat 20; each joker beats 50.
    let census = referee.census(2).unwrap();
    assert_eq!(census.tables, 52 * 51);
    let wanted = json!({ "down": 1100, "up": 1100, "face-tie": 450, "joker-tie": 2 });
    assert_eq!(json!(census)["outcomes"], wanted);

    // Two players throw all 52 cards, whose 275 points cannot be split evenly.
    let summary = referee.simulate(&Setup::default(), 40).unwrap();
    assert_eq!((summary.length.shortest, summary.length.longest), (26, 26));
    assert_eq!(summary.seats[0].wins + summary.seats[1].wins, 40);
    let points: f64 = summary.seats.iter().map(|seat| seat.points.value).sum();
    assert!((points - 275.0).abs() < 1e-9);

    let moves = referee.narrate(&Setup::default().players(3)).unwrap().moves;
    assert_eq!(moves.iter().filter(|it| it.event == "throw").count(), 17);
}

#[test]
fn a_setup_that_cannot_be_played_is_refused() {
    let referee = Deck::open("glombers").unwrap().referee().unwrap();
    let usual = Setup::default;
    for setup in [
        usual().mistakes(100.5),
        usual().mistakes(-1.0),
        usual().mistakes(f64::NAN),
        usual().players(0),
        usual().target(10),
    ] {
        assert_eq!(code(referee.simulate(&setup, 1)), "usage", "{setup:?}");
        assert_eq!(code(referee.narrate(&setup)), "usage", "{setup:?}");
    }
    assert_eq!(code(referee.simulate(&usual(), 0)), "usage");
    assert_eq!(
        referee
            .simulate(&usual().model(Model::Low), 1)
            .unwrap()
            .games,
        1
    );
    assert_eq!(code(trees("").1.referee()), "playtest-deck");
}
