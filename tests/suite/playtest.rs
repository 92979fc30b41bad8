//! `deckpress playtest` on the two built-in games.

use serde_json::{Value, json};

use crate::support::{Folder, finish, repository};

fn arguments(line: &str) -> Vec<&str> {
    ["playtest"].into_iter().chain(line.split(' ')).collect()
}

pub fn json_in(folder: &Folder, line: &str) -> Value {
    folder.ok(&arguments(&format!("{line} --json"))).json()
}

#[track_caller]
pub fn fails_in(folder: &Folder, line: &str, status: i32, words: &[&str]) {
    assert_eq!(folder.fails(&arguments(line), status, words).stdout, "");
}

fn json(line: &str) -> Value {
    json_in(&Folder::empty(), line)
}

fn words(line: &str) -> String {
    Folder::empty().ok(&arguments(line)).stdout
}

/// Asserts that `truth` is within twice an estimate's 95% interval, which is narrower than `width`.
#[track_caller]
fn assert_estimates(estimate: &Value, truth: f64, width: f64) {
    let numbers = [
        &estimate["interval"][0],
        &estimate["value"],
        &estimate["interval"][1],
    ];
    let [low, value, high] = numbers.map(|number| number.as_f64().unwrap());
    assert!(
        low < value && value < high && high - low < width,
        "{estimate}"
    );
    assert!(
        (value - truth).abs() < high - low,
        "{estimate} is far from {truth}"
    );
}

#[test]
fn the_rulebooks_glombers_tables() {
    for (table, slap) in [
        ("eyes-3,feathers-1,tentacles-6", "tentacles"),
        ("eyes-6,pincers-4", "eyes"),
        ("eyes-5,pincers-5", "exclamation"),
        ("eyes-4,pincers-4,feathers-2", "exclamation"),
        ("eyes-7,pincers-3,feathers-6,tentacles-4", "exclamation"),
        ("eyes-10,pincers-3", "eyes"),
        ("eyes-10,eyes-3", "none"),
        ("eyes-10,pincers-10", "exclamation"),
        ("eyes-10,eyes-2,plus-2", "eyes"),
        ("eyes-8,minus-2", "none"),
        ("eyes-9,pincers-5,plus-2,plus-2", "eyes"),
    ] {
        let ruling = json(&format!("glombers --table {table}"));
        assert_eq!(ruling["outcome"], slap, "{table}");
        assert_eq!(ruling["players"], table.split(',').count());
    }
}

#[test]
fn every_first_round_of_glombers() {
    for (players, tables, none, limb, exclamation) in [
        (2, 903, 719, 43, 12),
        (3, 12_341, 7_859, 943, 710),
        (4, 123_410, 55_626, 11_249, 22_788),
    ] {
        let outcomes = json!({
            "none": none, "tentacles": limb, "eyes": limb, "feathers": limb, "pincers": limb,
            "exclamation": exclamation,
        });
        assert_eq!(
            json(&format!("glombers --exhaustive --players {players}")),
            json!({ "players": players, "tables": tables, "outcomes": outcomes })
        );
    }
}

#[test]
fn every_first_throw_of_rpsls() {
    let two = json("rpsls --exhaustive");
    assert_eq!(two["tables"], 2_652);
    let outcomes = json!({ "down": 1_100, "up": 1_100, "face-tie": 450, "joker-tie": 2 });
    assert_eq!(two["outcomes"], outcomes);
    let three = json("rpsls --exhaustive --players 3");
    assert_eq!(three["tables"], 52 * 51 * 50);
    assert_eq!(three["outcomes"]["face-tie"], 450 * 50);
    let shown = words("rpsls --exhaustive");
    let row = ["down", "1100", "41.48%"];
    assert!(
        shown.lines().any(|line| line.split_whitespace().eq(row)),
        "{shown}"
    );
}

#[test]
fn the_target_counts_covered_modifiers_and_those_on_the_table() {
    for (call, target, slap) in [
        ("eyes-7,pincers-5", 10, "none"),
        ("eyes-7,pincers-5 --target 12", 12, "eyes"),
        ("eyes-10,pincers-3 --target 8", 8, "none"),
        ("eyes-7,pincers-5,plus-2 --target 12", 12, "eyes"),
        ("eyes-6,pincers-8,plus-2 --target 14", 14, "pincers"),
    ] {
        let ruling = json(&format!("glombers --table {call}"));
        assert_eq!(ruling["target"], target, "{call}");
        assert_eq!(ruling["outcome"], slap, "{call}");
    }
}

#[test]
fn a_ruling_gives_its_reasons() {
    for (call, reason) in [
        ("rpsls --table spock-2,rock-9", "spock beats rock"),
        (
            "rpsls --table spock-2,rock-9",
            "spock-2, takes both cards: 11 points",
        ),
        ("rpsls --table spock-2,rock-9", "inversion"),
        ("rpsls --table rock-2,rock-9,joker", "9 over 2"),
        ("rpsls --table joker,joker", "hand round"),
        ("glombers --table eyes-10,eyes-3", "eyes-3 is left out"),
        (
            "glombers --table eyes-8,minus-2",
            "eyes-8 does not count by itself",
        ),
        ("glombers --table eyes-5,pincers-5", "highest value is tied"),
        ("glombers --table eyes-10,pincers-10", "2 combinations"),
        (
            "glombers --table eyes-6,pincers-4",
            "highest card is eyes-6",
        ),
        (
            "glombers --table eyes-6,plus-2 --target 10",
            "+2 on the table, and -2 from earlier rounds",
        ),
    ] {
        let shown = words(call);
        assert!(shown.contains(reason), "no `{reason}` in:\n{shown}");
    }
}

#[test]
fn a_table_may_have_spaces_and_a_last_comma() {
    let call = ["playtest", "rpsls", "--table", " rock-1, paper-2,"];
    let shown = Folder::empty().ok(&call).stdout;
    assert!(shown.starts_with("rock-1, paper-2: down\n"), "{shown}");
}

#[test]
fn impossible_tables_and_calls_are_refused() {
    for (call, reason) in [
        ("rpsls --table rock-1,rock-1", "only 1 `rock-1` card"),
        ("rpsls --table joker,joker,joker", "only 2 `joker` cards"),
        ("rpsls --table rock-1,lizzard-7", "did you mean `lizard-7`"),
        ("rpsls --table rock-1", "2 or 3 players"),
        ("rpsls --table rock-1,rock-2,rock-3,rock-4", "4 cards"),
        ("rpsls --table rock-1,rock-2 --players 3", "has 2 cards"),
        ("rpsls --table rock-1,rock-2 --target 500", "match"),
        ("rpsls --table rock-1,rock-2 --exhaustive", "cannot be used"),
        ("rpsls --players 4", "2 or 3 players"),
        ("rpsls --players 0 --exhaustive", "2 or 3 players"),
        ("rpsls --games 0", "--games"),
        ("rpsls --target 0", "1 point or more"),
        ("rpsls --model low", "no card to choose"),
        ("rpsls --mistakes 5", "--target 500"),
        ("rpsls --games 99999999999", "--games 38461538"),
        ("rpsls --target 9223372036854775807", "lower `--target`"),
        ("rpsls --target 4000000000 --games 1", "limit for one match"),
        ("rpsls --target 1000000 --moves", "limit for `--moves`"),
        ("glombers --table eyes-1,slap-eyes", "never played"),
        ("glombers --table minus-2,minus-2", "only 1 `minus-2` card"),
        (
            "glombers --table eyes-1,eyes-2 --target 11",
            "`8`, `10`, `12`, `14`",
        ),
        (
            "glombers --table eyes-1,plus-2 --target 8",
            "from `10`, `12`, `14`",
        ),
        ("glombers --players 5", "2 to 4 players"),
        ("glombers --target 12", "only with `--table`"),
        ("glombers --mistakes 101", "0 to 100"),
        ("glombers --mistakes NaN", "0 to 100"),
    ] {
        fails_in(&Folder::empty(), call, 2, &[reason]);
    }
}

#[test]
fn simulated_throws_agree_with_the_exact_figures() {
    let summary = json("rpsls --games 4000 --seed 3");
    assert_eq!(summary["length"]["shortest"], 26);
    assert_eq!(summary["length"]["longest"], 26);
    for (outcome, pairs) in [
        ("down", 1100),
        ("up", 1100),
        ("face-tie", 450),
        ("joker-tie", 2),
    ] {
        let share = &summary["events"][outcome]["per_turn"];
        assert_estimates(share, f64::from(pairs) / 2652.0, 0.01);
    }
    // The same card wins whichever is thrown first, and an odd total cannot be shared.
    let seats = summary["seats"].as_array().unwrap();
    for seat in seats {
        assert_estimates(&seat["share"], 0.5, 0.04);
        assert_estimates(&seat["points"], 137.5, 3.0);
    }
    let wins = seats.iter().map(|seat| seat["wins"].as_u64().unwrap());
    assert_eq!(wins.sum::<u64>(), 4000);
}

#[test]
fn the_third_seat_wins_least() {
    // The shares that a separate program found in 150,000 games.
    let summary = json("rpsls --players 3 --games 8000");
    for (seat, share) in [0.347, 0.352, 0.292].into_iter().enumerate() {
        assert_estimates(&summary["seats"][seat]["share"], share, 0.025);
    }
    assert_estimates(&summary["figures"]["shared-win"], 0.0087, 0.005);
}

#[test]
fn a_match_takes_several_deals_and_may_be_lost_on_a_recount() {
    let careful = json("rpsls --target 500 --mistakes 0 --games 300");
    let deals = careful["figures"]["deals"]["value"].as_f64().unwrap();
    // Two players need more than 275 points, and fewer than 4 × 275, for one to reach 500.
    assert!((2.0..=4.0).contains(&deals), "{deals}");
    assert_eq!(careful["figures"]["short-claim"]["value"], 0.0);
    let rash = json("rpsls --target 500 --mistakes 100% --games 300");
    assert!(rash["figures"]["short-claim"]["value"].as_f64().unwrap() > 0.5);
}

#[test]
fn glombers_lasts_as_long_as_its_draw_pile() {
    // The shares are those that a separate program found in 30,000 games.
    for (players, rounds, share) in [(2, 19, 0.149), (3, 12, 0.324), (4, 8, 0.531)] {
        let summary = json(&format!(
            "glombers --players {players} --mistakes 0 --games 2000"
        ));
        assert_eq!(summary["length"]["shortest"], rounds);
        assert_eq!(summary["length"]["longest"], rounds);
        assert_estimates(&summary["events"]["glomber"]["per_turn"], share, 0.02);
        assert_eq!(summary["events"]["wrong-slap"]["count"], 0);
    }
    let sloppy = json("glombers --players 4 --mistakes 50 --games 1000");
    assert_estimates(&sloppy["events"]["wrong-slap"]["per_turn"], 0.5, 0.03);
    assert!(sloppy["length"]["longest"].as_u64().unwrap() > 8);
}

#[test]
fn results_depend_on_the_seed_and_not_on_the_threads() {
    let folder = Folder::empty();
    for game in ["rpsls --players 3 --target 300", "glombers --players 3"] {
        let events = |seed: u32, threads: &str| {
            let line = format!("{game} --games 1500 --seed {seed} --json");
            let mut command = folder.command(&arguments(&line));
            command.env("RAYON_NUM_THREADS", threads);
            let run = finish(command);
            (run.json()["events"].clone(), run.stdout)
        };
        assert_eq!(events(5, "1"), events(5, "7"));
        assert_ne!(events(5, "1").0, events(6, "1").0);
    }
}

#[test]
fn the_game_shown_is_the_first_game_simulated() {
    let story = json("rpsls --players 3 --seed 8 --moves");
    let moves = story["moves"].as_array().unwrap();
    let of = |event: &'static str| moves.iter().filter(move |step| step["event"] == event);
    assert_eq!(of("throw").count(), 17);
    let summary = json("rpsls --players 3 --seed 8 --games 1");
    for seat in 0..3 {
        let taken = of("throw").filter(|throw| throw["winner"] == seat + 1);
        let points: f64 = taken.map(|throw| throw["points"].as_f64().unwrap()).sum();
        assert_eq!(summary["seats"][seat]["points"]["value"], points);
        assert_eq!(moves.last().unwrap()["scores"][seat].as_f64(), Some(points));
    }
}

#[test]
fn each_round_shown_gets_the_same_ruling_as_its_table() {
    let story = json("glombers --players 4 --seed 2 --moves");
    let moves = story["moves"].as_array().unwrap();
    let rounds: Vec<&Value> = moves
        .iter()
        .filter(|step| step["event"] == "round")
        .collect();
    assert!(rounds.len() >= 8);
    let shown = words("glombers --players 4 --seed 2 --moves");
    for round in rounds {
        let ids: Vec<String> = serde_json::from_value(round["table"].clone()).unwrap();
        let call = format!(
            "glombers --table {} --target {}",
            ids.join(","),
            round["target"]
        );
        assert_eq!(json(&call)["outcome"], round["outcome"]);
        assert!(shown.contains(&format!("Round {}: {}.", round["round"], ids.join(", "))));
    }
}

#[test]
fn a_summary_states_its_player_models() {
    let shown = words("glombers --games 50 --model low --mistakes 2,5");
    for said in [
        "50 games from seed 1",
        "lowest value",
        "2.5% of rounds",
        "95%",
    ] {
        assert!(shown.contains(said), "no `{said}` in:\n{shown}");
    }
}

#[test]
fn the_manual_shows_what_the_program_prints() {
    let manual = std::fs::read_to_string(repository("docs/verifying.md")).unwrap();
    let manual = manual.replace('\r', "");
    let (_, example) = manual.split_once("$ deckpress playtest ").unwrap();
    let (call, rest) = example.split_once('\n').unwrap();
    assert_eq!(words(call), rest.split_once("```").unwrap().0);

    // A new version of the random number library could deal other games from the same seed.
    let summary = json("rpsls --players 3 --games 100000");
    let shares = [0, 1, 2].map(|seat| {
        let share = &summary["seats"][seat]["share"];
        let numbers = [
            &share["value"],
            &share["interval"][0],
            &share["interval"][1],
        ];
        let [value, low, high] = numbers.map(|number| 100.0 * number.as_f64().unwrap());
        format!("{value:.1} ({low:.1} to {high:.1})")
    });
    assert!(manual.contains(&shares.join(" | ")), "{shares:?}");
}
