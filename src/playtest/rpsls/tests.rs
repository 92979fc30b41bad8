use std::sync::LazyLock;

use proptest::prelude::*;

use super::*;
use crate::playtest::testing::{assert_whole, built_in, seeded};

static RPSLS: LazyLock<Rpsls> = LazyLock::new(|| Rpsls::read(&built_in("rpsls")).unwrap());

const BEATS: [(&str, &str); 10] = [
    ("scissors", "paper"),
    ("paper", "rock"),
    ("rock", "lizard"),
    ("lizard", "spock"),
    ("spock", "scissors"),
    ("scissors", "lizard"),
    ("lizard", "paper"),
    ("paper", "spock"),
    ("spock", "rock"),
    ("rock", "scissors"),
];

/// The outcome, and the winning card counted from the bottom.
fn ruling(table: &[&str]) -> (String, Option<u64>) {
    let ruling = RPSLS.judge(table, None).unwrap();
    (ruling.outcome, ruling.facts["winning_position"].as_u64())
}

fn points(table: &[&str]) -> serde_json::Value {
    RPSLS.judge(table, None).unwrap().facts["points"].take()
}

fn play(players: usize, rules: Option<Match>, seed: u64, mut watch: impl FnMut(&Game, Event)) {
    Game::new(&RPSLS.faces, &RPSLS.pack.cards, players, rules).play(&mut dice(seed, 0), &mut watch);
}

/// A card's face and points, from its id alone.
fn printed(card: usize) -> (&'static str, i64) {
    let id = &*RPSLS.pack.ids[card];
    id.split_once('-')
        .map_or((id, 0), |(face, number)| (face, number.parse().unwrap()))
}

fn beats(winner: usize, loser: usize) -> bool {
    let names = &RPSLS.faces.names;
    BEATS.contains(&(&names[winner], &names[loser]))
}

#[test]
fn the_winning_face_takes_the_throw_whatever_the_numbers() {
    for (winner, loser) in BEATS {
        let (winner, loser) = (format!("{winner}-1"), format!("{loser}-10"));
        assert_eq!(ruling(&[&loser, &winner]), ("down".into(), Some(2)));
        assert_eq!(ruling(&[&winner, &loser]), ("up".into(), Some(1)));
    }
}

#[test]
fn the_higher_number_takes_a_face_tie() {
    assert_eq!(ruling(&["rock-3", "rock-9"]), ("face-tie".into(), Some(2)));
    assert_eq!(ruling(&["rock-10", "rock-9"]), ("face-tie".into(), Some(1)));
}

#[test]
fn a_joker_beats_every_face_and_scores_nothing() {
    for (face, _) in BEATS {
        let card = format!("{face}-7");
        assert_eq!(ruling(&[&card, "joker"]), ("down".into(), Some(2)));
        assert_eq!(ruling(&["joker", &card]), ("up".into(), Some(1)));
        assert_eq!(points(&["joker", &card]), 7);
    }
    assert_eq!(ruling(&["joker", "joker"]), ("joker-tie".into(), None));
}

#[test]
fn a_third_card_decides_nothing_but_is_scored() {
    let faces = ["rock-1", "paper-2", "scissors-4"];
    let joker = ["rock-1", "lizard-2", "joker"];
    assert_eq!(ruling(&faces), ("down".into(), Some(2)));
    assert_eq!(ruling(&joker), ("up".into(), Some(1)));
    assert_eq!(points(&faces), 7);
}

#[test]
fn only_an_inversion_changes_the_order_of_two() {
    let leads = |lead| Fall::ALL.map(|outcome| outcome.next_lead(lead, 2));
    assert_eq!([leads(0), leads(1)], [[0, 1, 0, 0], [1, 0, 1, 1]]);
}

#[test]
fn the_lead_of_three_moves_on_or_back_for_an_inversion() {
    let leads = |lead| Fall::ALL.map(|outcome| outcome.next_lead(lead, 3));
    let expected = [[1, 2, 1, 1], [2, 0, 2, 2], [0, 1, 0, 0]];
    assert_eq!([0, 1, 2].map(leads), expected);
}

#[test]
fn a_short_claim_loses_even_with_most_points() {
    let rules = Match {
        target: 100,
        mistakes: 1.0,
    };
    let mut leaders_beaten = 0;
    for seed in 0..50 {
        let mut short = None;
        play(2, Some(rules), seed, |game, event| match (event, short) {
            (Event::Claim { seat, upheld }, _) if !upheld => short = Some(seat),
            (Event::End { winners }, Some(seat)) => {
                assert_eq!(winners, [seat == 1, seat == 0, false]);
                leaders_beaten += usize::from(game.scores[seat] > game.scores[1 - seat]);
            }
            _ => {}
        });
    }
    assert!(leaders_beaten > 20, "{leaders_beaten}");
}

#[test]
fn piles_kept_from_one_game_leave_no_trace_in_the_next() {
    let story = |game: &mut Game, number| {
        let mut events = String::new();
        game.play(&mut dice(1, number), &mut |game, event| {
            events += &format!("{event:?} {:?}", game.scores);
        });
        events
    };
    let new = || Game::new(&RPSLS.faces, &RPSLS.pack.cards, 3, None);
    let mut used = new();
    for number in 0..20 {
        assert_eq!(story(&mut used, number), story(&mut new(), number));
    }
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_card_is_lost_or_made(seed: u64, players in 2..=3usize, target in prop::option::of(1..900i64)) {
        let rules = target.map(|target| Match { target, mistakes: 0.1 });
        play(players, rules, seed, |game, event| {
            if !matches!(event, Event::Opening(_) | Event::Seated(_)) {
                let held = game.piles.iter().chain(&game.taken).flatten();
                assert_whole(held.chain(&game.aside), 52);
            }
        });
    }

    #[test]
    fn a_deal_holds_275_points_with_the_card_set_aside(seed: u64, players in 2..=3usize) {
        let (each, aside) = if players == 2 { (26, 0) } else { (17, 1) };
        let points = |cards: &[usize]| cards.iter().map(|&card| printed(card).1).sum::<i64>();
        let (mut throws, mut total) = (0, 0);
        play(players, None, seed, |game, event| match event {
            Event::Deal => {
                assert!(game.piles[..players].iter().all(|pile| pile.len() == each));
                assert_eq!(game.aside.len(), aside);
            }
            Event::Throw(_) => throws += 1,
            Event::End { winners } => {
                let scores = game.taken.each_ref().map(|taken| points(taken));
                assert_eq!(game.scores, scores);
                assert_eq!(winners, scores.map(|score| scores.iter().all(|&other| score >= other)));
                total = scores.iter().sum::<i64>() + points(&game.aside);
            }
            _ => {}
        });
        prop_assert_eq!((throws, total), (each, 275));
    }

    #[test]
    fn whoever_wins_fewer_hand_rounds_throws_sooner(seed: u64, players in 2..=3usize) {
        let (mut rounds, mut seats) = (Vec::new(), Vec::new());
        play(players, None, seed, |_, event| match event {
            Event::Opening(round) => rounds.push(round),
            Event::Seated(order) => seats.extend_from_slice(&order[..players]),
            _ => {}
        });
        prop_assert!(rounds.iter().all(|round| beats(round.winning_face, round.losing_face)));
        let last = rounds.rchunks(if players == 2 { 1 } else { 3 }).next().unwrap();
        let wins = |player: &usize| last.iter().filter(|round| round.winner == *player).count();
        prop_assert!(seats.iter().map(wins).eq(0..players));
    }

    #[test]
    fn every_throw_follows_the_rules(seed: u64, players in 2..=3usize) {
        let (mut lead, mut piles) = (0, <[Vec<usize>; 3]>::default());
        let rules = Match { target: 400, mistakes: 0.0 };
        play(players, Some(rules), seed, |game, event| {
            if let Event::Throw(throw) = event {
                let seat = |at: usize| (lead + at) % players;
                assert!((0..players).all(|at| piles[seat(at)].last() == Some(&throw.cards[at])));
                let (bottom, next) = (printed(throw.cards[0]), printed(throw.cards[1]));
                let inversion = bottom.0 != next.0 && (bottom.0 == "joker" || BEATS.contains(&(bottom.0, next.0)));
                if let Some(round) = throw.hand_round {
                    assert_eq!((bottom.0, next.0), ("joker", "joker"));
                    assert!(beats(round.winning_face, round.losing_face));
                    assert!([(seat(0), seat(1)), (seat(1), seat(0))].contains(&(throw.winner, round.loser)));
                } else {
                    let bottom_wins = inversion || (bottom.0 == next.0 && bottom.1 > next.1);
                    assert_eq!(throw.winner, seat(usize::from(!bottom_wins)));
                }
                if inversion {
                    assert_eq!((game.lead + 1) % players, throw.winner);
                } else {
                    assert_eq!(game.lead, seat(players - 2));
                }
                lead = game.lead;
            }
            piles.clone_from(&game.piles);
        });
    }

    #[test]
    fn a_match_ends_on_the_throw_that_reaches_the_target(seed: u64, players in 2..=3usize, target in 1..900i64) {
        let (mut scores, mut reached, mut won) = ([0; 3], None, None);
        play(players, Some(Match { target, mistakes: 0.0 }), seed, |_, event| match event {
            Event::Throw(throw) => {
                assert_eq!(reached, None);
                scores[throw.winner] += throw.cards[..players].iter().map(|&card| printed(card).1).sum::<i64>();
                reached = (scores[throw.winner] >= target).then_some(throw.winner);
            }
            Event::End { winners } => won = Some(winners),
            _ => {}
        });
        prop_assert!(reached.is_some());
        prop_assert_eq!(won, Some([0, 1, 2].map(|seat| Some(seat) == reached)));
    }
}
