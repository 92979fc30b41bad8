//! `deckpress playtest` on decks that differ from the built-in ones.

use serde_json::json;

use crate::playtest::{fails_in, json_in};
use crate::support::Folder;

const THREE_FACES: &str = r#"
[data]
faces = ["fire", "ice", "sea"]
beats = [
  { winner = "fire", loser = "ice" },
  { winner = "ice", loser = "sea" },
  { winner = "sea", loser = "fire" },
]

[[cards]]
id = "{{ face }}-{{ number }}"
each = { face = ["fire", "ice", "sea"], number = "1..4" }
fields = { points = 1 }
"#;

const GLOMBERS: &str = r#"
[[cards]]
id = "{{ symbol }}-{{ value }}"
each = { symbol = ["tentacles", "eyes", "feathers", "pincers"], value = "1..10" }
fields = { kind = "limb" }

[[cards]]
id = "plus-2"
count = 2
fields = { kind = "modifier", value = 2 }

[[cards]]
id = "minus-2"
fields = { kind = "modifier", value = -2 }

[[cards]]
id = "slap-{{ symbol }}"
each = { symbol = ["exclamation", "tentacles", "eyes", "feathers", "pincers"] }
fields = { kind = "slap" }
"#;

fn deck(game: &str, body: &str) -> Folder {
    let head = format!(
        "format = 1\n[deck]\nname = 'Changed'\ngame = '{game}'\n\
         [card]\nsize = '52x75mm'\nfront = 'front.svg'\n"
    );
    let front = r#"<svg xmlns="http://www.w3.org/2000/svg" width="52mm" height="75mm"/>"#;
    Folder::with(&[("deck.toml", &(head + body)), ("front.svg", front)])
}

#[track_caller]
fn changed(game: &str, from: &str, to: &str) -> Folder {
    let body = if game == "rpsls" {
        THREE_FACES
    } else {
        GLOMBERS
    };
    assert!(body.contains(from), "no `{from}` to change");
    deck(game, &body.replace(from, to))
}

#[test]
fn seven_faces() {
    let faces = ["a", "b", "c", "d", "e", "f", "g"];
    let beats: String = (0..7)
        .flat_map(|at| (1..=3).map(move |step| (faces[at], faces[(at + step) % 7])))
        .map(|(winner, loser)| format!("{{ winner = '{winner}', loser = '{loser}' }},"))
        .collect();
    let body = format!(
        "[data]\nfaces = {faces:?}\nbeats = [{beats}]\n\
         [[cards]]\nid = '{{{{ face }}}}-{{{{ number }}}}'\n\
         each = {{ face = {faces:?}, number = '1..10' }}\nfields = {{ points = '{{{{ number }}}}' }}\n\
         [[cards]]\nid = 'joker'\ncount = 2\nfields = {{ face = 'joker', points = 0 }}\n"
    );
    let folder = deck("rpsls", &body);
    let decided = 21 * 10 * 10 + 2 * 70;
    assert_eq!(
        json_in(&folder, ". --exhaustive")["outcomes"],
        json!({ "down": decided, "up": decided, "face-tie": 7 * 10 * 9, "joker-tie": 2 })
    );
    assert_eq!(json_in(&folder, ". --table g-1,c-9")["outcome"], "up");
    assert_eq!(json_in(&folder, ". --table g-1,d-9")["outcome"], "down");
    let game = json_in(&folder, ". --players 3 --games 1");
    assert_eq!(game["length"]["longest"], 24);
    let points = (0..3).map(|seat| game["seats"][seat]["points"]["value"].as_f64().unwrap());
    assert_eq!(points.sum::<f64>(), 7.0 * 55.0);
}

#[test]
fn a_turned_arrow_turns_the_ruling() {
    let outcome = |folder| json_in(&folder, ". --table fire-1,ice-4")["outcome"].clone();
    assert_eq!(outcome(deck("rpsls", THREE_FACES)), "up");
    let turned = changed(
        "rpsls",
        r#""fire", loser = "ice""#,
        r#""ice", loser = "fire""#,
    );
    assert_eq!(outcome(turned), "down");
}

#[test]
fn two_copies_of_one_card_go_to_a_hand_round() {
    let folder = changed("rpsls", "fields =", "count = 2\nfields =");
    let ruling = json_in(&folder, ". --table ice-2,ice-2");
    assert_eq!(ruling["outcome"], "face-tie");
    assert_eq!(
        (&ruling["winner"], &ruling["points"]),
        (&json!(null), &json!(2))
    );
}

#[test]
fn a_third_plus_two() {
    let folder = changed("glombers", "count = 2", "count = 3");
    // Counted by a separate program.
    let outcomes = json!({
        "none": 64_795, "tentacles": 11_929, "eyes": 11_929, "feathers": 11_929, "pincers": 11_929,
        "exclamation": 23_240,
    });
    assert_eq!(
        json_in(&folder, ". --exhaustive --players 4")["outcomes"],
        outcomes
    );
    let call = ". --table eyes-9,pincers-7 --target 16";
    assert_eq!(json_in(&folder, call)["outcome"], "eyes");
    fails_in(&deck("glombers", GLOMBERS), call, 2, &["target 16"]);
}

#[test]
fn a_fifth_limb_is_judged_and_its_missing_slap_card_noticed() {
    let folder = changed(
        "glombers",
        r#""pincers"], value"#,
        r#""pincers", "wings"], value"#,
    );
    let run = folder.ok(&["playtest", ".", "--table", "wings-8,eyes-2", "--json"]);
    assert_eq!(run.json()["outcome"], "wings");
    assert!(
        run.stderr.contains("no card to slap for `wings`"),
        "{run:?}"
    );
    assert_eq!(
        Folder::empty()
            .ok(&["playtest", "glombers", "--moves"])
            .stderr,
        ""
    );
}

#[test]
fn cards_from_a_spreadsheet() {
    let folder = deck("glombers", "[[cards]]\nfrom = 'cards.csv'\n");
    let rows = "id,kind,symbol,value\na,limb,ojos,07\nb,limb,plumas,4\nc,modifier,,+1\n";
    folder.write("cards.csv", rows);
    assert_eq!(json_in(&folder, ". --table a,b,c")["outcome"], "ojos");
    fails_in(
        &folder,
        ". --games 5",
        1,
        &["2 players need 6 playing cards"],
    );
    folder.write("cards.csv", rows.replace(",4", ","));
    fails_in(&folder, ". --exhaustive", 1, &["field `value`", "row 3"]);
}

#[test]
fn decks_that_do_not_suit_the_referee() {
    let last = r#"{ winner = "sea", loser = "fire" },"#;
    let faces = r#"faces = ["fire", "ice", "sea"]"#;
    for (from, to, reason) in [
        (last, "", "does not settle `fire against sea`"),
        (
            last,
            "{ winner = 'ice', loser = 'fire' },",
            "beating each other",
        ),
        (last, "{ winner = 'sea', loser = 'sea' },", "beating itself"),
        (
            last,
            "{ winner = 'sea', loser = 'fyre' },",
            "did you mean `fire`",
        ),
        (last, "{ winner = 'sea' },", "loser"),
        (faces, "", "needs `[data] faces`"),
        (faces, "faces = ['fire']", "2 to 200 faces"),
        (faces, "faces = ['fire', 'fire']", "`fire` twice"),
        (faces, "faces = ['fire', 'joker']", "lists `joker`"),
        (r#""sea"], number"#, r#""tea"], number"#, "4 cards: `tea-1`"),
        ("points = 1", "score = 1", "field `points`"),
        ("points = 1", "points = 1.5", "whole number"),
        ("1..4", "1..400", "at most 1000"),
    ] {
        let folder = changed("rpsls", from, to);
        fails_in(&folder, ".", 1, &["playtest-deck", "deck.toml", reason]);
    }
    for (from, to, reason) in [
        (r#""limb""#, r#""lim""#, "did you mean `limb`"),
        ("1..10", "0..10", "from 1 to 100"),
        ("value = -2", "value = 'less'", "card `minus-2`"),
        (
            r#""pincers"], value"#,
            r#""none"], value"#,
            "name of an outcome",
        ),
    ] {
        let folder = changed("glombers", from, to);
        fails_in(&folder, ".", 1, &["playtest-deck", "deck.toml", reason]);
    }
}

#[test]
fn a_deck_that_names_no_game() {
    let folder = deck("rpsls", THREE_FACES);
    folder.write(
        "deck.toml",
        folder.text("deck.toml").replace("game = 'rpsls'", ""),
    );
    fails_in(&folder, ".", 1, &["names no game", "game = \"glombers\""]);
    fails_in(
        &deck("glomber", GLOMBERS),
        ".",
        1,
        &["deck.toml:4", "did you mean `glombers`"],
    );
}

#[test]
fn work_without_end_or_past_the_limit_is_refused() {
    let pointless = changed("rpsls", "points = 1", "points = 0");
    fails_in(&pointless, ". --target 10", 2, &["might never end"]);
    let huge = changed("glombers", "count = 2", "count = 900");
    fails_in(
        &huge,
        ". --exhaustive --players 4",
        2,
        &["limit", "--games"],
    );
}
