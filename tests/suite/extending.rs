//! `extends`, `--set` and `new --extends`.

use deckpress::{Deck, OpenOptions};

use crate::card::*;
use crate::served::Served;
use crate::support::Folder;

const BASE: &str = r##"format = 1
[deck]
name = "Base"
[card]
size = "52x75mm"
front = "templates/front.svg"
[data]
sides = 3
is_bold = false
suits = ["a", "b"]
hue = { a = "#ff0000", b = "#0000ff", ground = "#102040" }
art = { a = "art/a.svg", b = "art/b.svg" }
[low_ink]
hue = { a = "#ffcccc", ground = "#ffffff" }
[text.en]
title = "Suits"
name = { a = "Ash", b = "Birch" }
[text.es]
title = "Palos"
name = { a = "Fresno", b = "Abedul" }
[[cards]]
id = "{{ suit }}"
each = { suit = "{{ deck.data.suits }}" }
fields = { hue = "{{ deck.data.hue[suit] }}", name = "{{ deck.text.name[suit] }}", all = "{{ deck.data }}", title = "{{ deck.text.title }}" }
[[cards]]
id = "spare"
fields = { suit = "b" }
[[rules]]
name = "three cards"
count = 3
"##;

fn square(colour: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 1'><rect width='1' height='1' fill='{colour}'/></svg>"
    )
}

/// The base in `game/`, whose front shows `href` at the top and the suit's hue below.
fn game(href: &str) -> Folder {
    let front = template(&format!(
        "<image x='10' y='10' width='20' height='20' data-set-href=\"{href}\"/>\
         <rect x='10' y='40' width='20' height='20' data-set-fill='{{{{ deck.data.hue[suit] }}}}'/>"
    ));
    Folder::with(&[
        ("game/deck.toml", BASE),
        ("game/templates/front.svg", &front),
        ("game/templates/art/a.svg", &square("red")),
        ("game/templates/art/b.svg", &square("blue")),
    ])
}

/// The same, with a `deck.toml` that extends it.
fn changed(changes: &str) -> Folder {
    let folder = game("{{ deck.data.art[suit] }}");
    folder.write(
        "deck.toml",
        format!("format = 1\nextends = 'game'\n{changes}"),
    );
    folder
}

fn open(folder: &Folder, options: &OpenOptions) -> Deck {
    Deck::open_with(folder.path(""), options).unwrap_or_else(|error| panic!("{error}"))
}

fn field(deck: &Deck, id: &str, name: &str) -> String {
    let card = deck.cards().find(|card| card.id() == id).unwrap();
    card.field(name).unwrap()
}

fn ids(deck: &Deck) -> Vec<String> {
    deck.cards().map(|card| card.id().into()).collect()
}

/// The colour of a card's picture.
fn picture(folder: &Folder, deck: &[&str], id: &str) -> [u8; 3] {
    let only = format!("id == '{id}'");
    let options = ["--only", &only, "--dpi", "254", "-o", "out"];
    folder.ok(&[&["export"], deck, &options].concat());
    Image::read(&folder.read(&format!("out/{id}.front.png"))).at(20.0, 20.0)
}

#[test]
fn tables_merge_through_a_chain_and_lists_are_replaced() {
    let folder = changed("");
    folder.write("middle/deck.toml", "format = 1\nextends = '../game'\ndata.suits = ['b', 'a']\ndata.hue = { a = 'tan', b = 'teal' }");
    folder.write(
        "deck.toml",
        "format = 1\nextends = 'middle'\ndata.hue.a = 'gold'",
    );
    let deck = open(&folder, &OpenOptions::default());
    assert_eq!(ids(&deck), ["b", "a", "spare"]);
    assert_eq!(
        [field(&deck, "a", "hue"), field(&deck, "b", "hue")],
        ["gold", "teal"]
    );
    assert_eq!(deck.name(), "Base");
}

#[test]
fn cards_and_rules_are_added_replaced_and_dropped() {
    let added = "[[cards]]\nid = 'extra'\nfields.suit = 'a'\n";
    let folder = changed(added);
    assert_eq!(
        ids(&open(&folder, &OpenOptions::default())),
        ["a", "b", "spare", "extra"]
    );
    folder.fails(&["check", "."], 1, &["rule-count", "game/deck.toml:30"]);
    for changes in [
        "[[rules]]\nname = 'three cards'\ncount = 4",
        "[[rules]]\nname = 'three cards'",
        "[[cards]]\nid = 'spare'\ncount = 0",
    ] {
        changed(&format!("{added}{changes}")).ok(&["check", "."]);
    }
}

#[test]
fn a_path_in_data_starts_from_the_file_that_wrote_it() {
    for href in [
        "{{ deck.data.art[suit] }}",
        "{{ deck.data.art[suit] if suit in deck.data.art else 'none.svg' }}",
        "{{ './' ~ deck.data.art[suit] }}",
    ] {
        let folder = game(href);
        // The base has a file of this name too, and goes on using it for its own value.
        folder.write(
            "deck.toml",
            "format = 1\nextends = 'game'\ndata.art.a = 'art/b.svg'",
        );
        folder.write("art/b.svg", square("yellow"));
        assert_eq!(picture(&folder, &["."], "a"), YELLOW, "{href}");
        assert_eq!(picture(&folder, &["."], "b"), BLUE, "{href}");
    }
}

#[test]
fn the_base_s_own_files_can_be_named_as_the_base_names_them() {
    assert_eq!(
        picture(&changed("data.art.a = 'art/b.svg'"), &["."], "a"),
        BLUE
    );
    let folder = changed("card.front = 'mine.svg'");
    folder.write("mine.svg", folder.text("game/templates/front.svg"));
    assert_eq!(picture(&folder, &["."], "a"), RED);
}

#[test]
fn a_later_deck_s_spreadsheet_names_its_own_pictures() {
    let folder = game("art/{{ art|default('a.svg') }}");
    folder.write("deck.toml", "format = 1\nextends = 'game'\n[[cards]]\nfrom = 'more.csv'\n[[rules]]\nname = 'three cards'");
    folder.write("more.csv", "id,suit,art\nowl,a,owl.svg\n");
    folder.write("art/owl.svg", square("lime"));
    assert_eq!(picture(&folder, &["."], "owl"), GREEN);
}

#[test]
fn a_path_that_is_set_starts_from_the_current_folder_and_admits_only_its_file() {
    let folder = game("{{ deck.data.art[suit] }}");
    folder.write("photo.svg", square("yellow"));
    assert_eq!(
        picture(&folder, &["game", "--set", "data.art.a=photo.svg"], "a"),
        YELLOW
    );
    let words = ["did you mean `photo.svg`?", "--set data.art.a"];
    folder.fails(
        &["check", "game", "--set", "data.art.a=foto.svg"],
        1,
        &words,
    );
    folder.write(
        "linking.svg",
        template("<image width='9' height='9' href='photo.svg'/>"),
    );
    folder.fails(
        &["check", "game", "--set", "data.art.a=linking.svg"],
        1,
        &["outside-root"],
    );

    folder.write(
        "back.svg",
        template("<rect width='58' height='81' fill='lime'/>"),
    );
    let set = [
        "--set",
        "card.back=back.svg",
        "--only",
        "id == 'joker'",
        "--dpi",
        "254",
    ];
    folder.ok(&[&["export", "rpsls", "-o", "built-in"], &set[..]].concat());
    assert_eq!(
        Image::read(&folder.read("built-in/joker.back.png")).at(20.0, 20.0),
        GREEN
    );
}

#[test]
fn a_value_that_is_set_takes_the_kind_that_its_key_holds() {
    let options = (OpenOptions::default().set("data.hue.a", "#0a7d55"))
        .set("data.sides", "5")
        .set("data.is_bold", "true")
        .set("data.suits", "['a']")
        .set("data.art", "{ b = 'x.svg' }")
        .set("text.EN.title", "1.50")
        .set("text.en.name.a", "No. 1 # \"first\" = best");
    let deck = open(&changed(""), &options);
    assert_eq!(
        field(&deck, "a", "all"),
        r##"{"sides":5,"is_bold":true,"suits":["a"],"hue":{"a":"#0a7d55","b":"#0000ff","ground":"#102040"},"art":{"a":"art/a.svg","b":"x.svg"}}"##
    );
    assert_eq!(field(&deck, "a", "title"), "1.50");
    assert_eq!(field(&deck, "a", "name"), "No. 1 # \"first\" = best");
}

#[test]
fn a_wrong_setting_is_named_with_the_way_out() {
    let folder = changed("");
    for (set, status, words) in [
        ("data.hue.grond=red", 1, "did you mean `ground`?"),
        ("text.fr.title=x", 1, "`[text]` has no key `fr`"),
        ("crad.size=poker", 1, "did you mean `card`?"),
        ("data.sides=many", 1, "holds a number"),
        ("data.suits=a,b", 1, "holds a list"),
        ("data.hue=red", 1, "put `.a` before"),
        ("data.hue.a=redd", 1, "--> --set data.hue.a"),
        ("data..a=1", 2, "not a key"),
        ("data.hue.a", 2, "KEY=VALUE"),
    ] {
        folder.fails(&["check", ".", "--set", set], status, &[words]);
    }
}

#[test]
fn a_fault_is_placed_in_the_file_that_wrote_it() {
    for changes in [
        "data.hue.a = 'redd'",
        "data.art.a = 'gone.jpg'",
        "card.bled = '3mm'",
        "card.size = 'huge'",
    ] {
        changed(changes).fails(&["check", "."], 1, &["--> deck.toml:3"]);
    }
    let folder = changed("");
    folder.write("game/deck.toml", BASE.replace("52x75mm", "huge"));
    folder.fails(&["check", "."], 1, &["--> game/deck.toml:5"]);
}

#[test]
fn a_base_lies_inside_the_root_and_in_no_circle() {
    let folder = changed("");
    folder.write("mine/deck.toml", "format = 1\nextends = '../game'");
    folder.fails(&["check", "mine"], 1, &["outside-root", "--root"]);
    folder.ok(&["check", "mine", "--root", "."]);
    folder.write("game/deck.toml", "format = 1\nextends = '..'");
    let circle = "`deck.toml` extends `game/deck.toml` extends `deck.toml`";
    folder.fails(&["check", "."], 1, &["extends-circle", circle]);
}

#[test]
fn low_ink_follows_a_colour_that_it_had_a_tint_of() {
    let low_ink = OpenOptions::default().low_ink(true);
    let deck = open(
        &changed("data.hue = { a = '#00ff00', b = 'tan', ground = '#401020' }"),
        &low_ink,
    );
    assert!(field(&deck, "a", "all").contains(r##"{"a":"#ccffcc","b":"tan","ground":"#ffffff"}"##));
    let deck = open(
        &changed("data.hue.a = '#00ff00'\nlow_ink.hue.a = 'pink'"),
        &low_ink,
    );
    assert_eq!(field(&deck, "a", "hue"), "pink");
}

#[test]
fn a_language_may_be_given_in_part() {
    let folder = changed("text.es.name.a = 'Haya'\n[text.fr]\nname.a = 'Frêne'");
    let names = |lang| {
        let deck = open(&folder, &OpenOptions::default().lang(lang));
        ["a", "b"].map(|id| field(&deck, id, "name"))
    };
    assert_eq!(names("en"), ["Ash", "Birch"]);
    assert_eq!(names("es"), ["Haya", "Abedul"]);
    assert_eq!(names("fr"), ["Frêne", "Birch"]);
    assert!(!folder.ok(&["check", "."]).stderr.contains("text-missing"));
    let said = folder.ok(&["check", ".", "--lang", "fr"]).stderr;
    assert!(
        said.contains("`[text.fr]` lacks `title`, `name.b`"),
        "{said}"
    );
}

#[test]
fn fonts_and_icons_come_from_both_decks() {
    let folder = changed("");
    let text = "<text x='9' y='20' font-size='9' data-markup=''>:own: :base: :both:</text>";
    folder.write("game/templates/front.svg", template(text));
    for (name, colour) in [
        ("icons/own", "lime"),
        ("icons/both", "yellow"),
        ("game/icons/base", "blue"),
        ("game/icons/both", "red"),
    ] {
        folder.write(&format!("{name}.svg"), square(colour));
    }
    let card = folder.front("a");
    assert_eq!(
        [GREEN, YELLOW, BLUE, RED].map(|it| card.area(it) > 9.0),
        [true, true, true, false]
    );
    folder.write("fonts/own.ttf", "damaged");
    folder.write("game/fonts/base.ttf", "damaged");
    folder.fails(
        &["check", "."],
        1,
        &["`fonts/own.ttf`", "`game/fonts/base.ttf`"],
    );
}

#[test]
fn a_deck_in_memory_extends_a_built_in_one() {
    let files = [
        ("mine/deck.toml", "format = 1\nextends = 'rpsls'".into()),
        ("back.svg", template("")),
    ];
    let options = OpenOptions::default().set("card.back", "back.svg");
    let deck = Deck::from_files("mine", files, &options).unwrap();
    assert_eq!((deck.file_stem(), deck.cards().count()), ("mine", 51));
    assert_eq!(
        deck.cards().next().unwrap().back_file().unwrap(),
        "back.svg"
    );
}

#[test]
fn the_preview_watches_the_base() {
    let folder = changed("");
    let preview = Served::start(folder.command(&["preview", "."]));
    preview.until("/state", |state| state["deck"]["name"] == "Base");
    folder.write("game/deck.toml", BASE.replace("\"Base\"", "\"Saved\""));
    preview.until("/state", |state| state["deck"]["name"] == "Saved");
}

#[test]
fn a_new_extending_deck_changes_nothing_with_or_without_its_comments() {
    let folder = game("{{ deck.data.art[suit] }}");
    for (base, root) in [("rpsls", ""), ("glombers", ""), ("game", " --root .")] {
        let own = format!("my-{base}");
        let said = folder.ok(&["new", &own, "--extends", base]).stdout;
        assert!(said.contains(&format!("build {own}{root}  ")), "{said}");
        let file = format!("{own}/deck.toml");
        let text = folder.text(&file);
        let look = |deck: Deck| {
            let face = deck.face(deck.cards().next().unwrap(), deckpress::Side::Front);
            face.unwrap().page.unwrap().fingerprint()
        };
        let original = look(
            Deck::open(base)
                .or_else(|_| Deck::open(folder.path(base)))
                .unwrap(),
        );
        let lines = text
            .lines()
            .map(|line| (line.strip_prefix("# ").filter(|it| it.contains(" = "))).unwrap_or(line));
        let uncommented = Vec::from_iter(lines).join("\n") + "\n";
        assert_ne!(uncommented, text);
        for text in [text, uncommented] {
            folder.write(&file, text);
            let options = OpenOptions::default().root(folder.path(""));
            assert_eq!(
                look(Deck::open_with(folder.path(&own), &options).unwrap()),
                original
            );
        }
    }
}

#[test]
fn a_base_finds_its_rows_pictures_in_its_own_folder() {
    let deck = "format = 1\n[card]\nsize = '52x75mm'\nfront = 'front.svg'\n\
                [[cards]]\nfrom = 'cards.csv'\npictures = { art = 'name' }\n";
    let front = template("<image width='58' height='81' data-set-href='{{ art }}'/>");
    let folder = Folder::with(&[
        ("deck.toml", "format = 1\nextends = 'base'\n"),
        ("base/deck.toml", deck),
        ("base/front.svg", &front),
        ("base/cards.csv", "id,name\na,Owl\n"),
        (
            "base/pictures/owl.svg",
            &template("<rect width='58' height='81' fill='red'/>"),
        ),
    ]);
    assert_eq!(folder.front("a").at(29.0, 40.0), RED);
}

#[test]
fn a_key_that_is_added_beside_one_spelt_almost_alike_gets_a_warning() {
    for (changes, meant) in [
        ("[data.hue]\nrok = 'red'", Some("rock")),
        ("[data.color]\nnight = 'red'", Some("colour")),
        ("[text.es.name]\nLizard = 'Geco'", Some("lizard")),
        ("[data.hue]\nrock = 'red'\nwell = 'blue'", None),
        ("[data]\nspare = 'sock'\nhue.sock = 'red'", None),
    ] {
        let deck = format!("format = 1\nextends = 'rpsls'\n{changes}");
        let run = Folder::with(&[("deck.toml", &deck)]).ok(&["list", "."]);
        let hint = format!("did you mean `{}`?", meant.unwrap_or_default());
        let warns = run.stderr.contains("warning[key-added]");
        assert_eq!(warns, meant.is_some(), "{changes}");
        assert_eq!(warns, run.stderr.contains(&hint), "{changes}");
    }
}
