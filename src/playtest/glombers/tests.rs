use std::collections::VecDeque;
use std::sync::LazyLock;

use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::playtest::setup::Model;
use crate::playtest::testing::{assert_whole, built_in, seeded};

static DECK: LazyLock<Glombers> = LazyLock::new(|| Glombers::read(&built_in("glombers")).unwrap());

fn ruling(table: &str, target: Option<i64>) -> Ruling {
    let table: Vec<&str> = table.split(' ').collect();
    DECK.judge(&table, target).unwrap()
}

fn slap(table: &str) -> String {
    ruling(table, None).outcome
}

/// Where every card lies.
#[derive(Clone, Debug, Default, PartialEq)]
struct Position {
    draw_pile: VecDeque<usize>,
    hands: [Vec<usize>; 4],
    piles: [Vec<usize>; 4],
    won: [Vec<usize>; 4],
    target: i64,
}

/// Each event of a game, with the position after it.
fn record(game: &mut Game, seed: u64) -> Vec<(Event, Position)> {
    let mut record = Vec::new();
    game.play(&mut dice(seed, 0), &mut |game, event| {
        let position = Position {
            draw_pile: game.draw_pile.clone(),
            hands: game.hands.clone(),
            piles: game.piles.clone(),
            won: game.won.clone(),
            target: game.target,
        };
        record.push((event, position));
    });
    record
}

fn any_players() -> impl Strategy<Value = Players> {
    let models = prop::sample::select(&[Model::Random, Model::Low, Model::High][..]);
    (2..=4usize, models, 0.0..=1.0).prop_map(|(count, model, mistakes)| Players {
        count,
        model,
        mistakes,
    })
}

/// A card's value and whether it is a modifier, from its id alone.
fn printed(card: usize) -> (i64, bool) {
    match DECK.pack.ids[card].split_once('-').unwrap() {
        ("plus", _) => (2, true),
        ("minus", _) => (-2, true),
        (_, value) => (value.parse().unwrap(), false),
    }
}

#[test]
fn a_ten_draws_in_only_cards_of_its_own_limb() {
    assert_eq!(slap("eyes-10 eyes-3 pincers-7"), "pincers");
    assert_eq!(slap("eyes-10 pincers-2 plus-2"), "eyes");
    assert_eq!(slap("eyes-10 pincers-2 eyes-1 plus-2"), "none");
    assert_eq!(slap("eyes-10 eyes-1 pincers-1 plus-2"), "eyes");
    assert_eq!(slap("eyes-10 pincers-10 eyes-4"), "pincers");
    assert_eq!(slap("eyes-10 pincers-6 feathers-4"), "exclamation");
}

#[test]
fn no_card_is_a_combination_alone_but_a_ten_at_target_ten() {
    assert_eq!(slap("eyes-10 plus-2"), "none");
    assert_eq!(slap("eyes-10 plus-2 minus-2"), "eyes");
    assert_eq!(ruling("eyes-8 pincers-9", Some(8)).outcome, "none");
}

#[test]
fn a_modifier_is_never_part_of_the_sum() {
    assert_eq!(slap("eyes-8 plus-2 minus-2"), "none");
    assert_eq!(slap("eyes-10 minus-2"), "none");
    assert_eq!(slap("eyes-5 pincers-3 minus-2"), "eyes");
}

#[test]
fn only_a_tie_for_the_highest_value_calls_for_the_exclamation() {
    assert_eq!(slap("eyes-2 pincers-2 feathers-6"), "feathers");
    let tied = slap("eyes-3 pincers-3 feathers-3 tentacles-1");
    assert_eq!(tied, "exclamation");
    assert_eq!(slap("eyes-6 pincers-4 feathers-9 tentacles-9"), "eyes");
}

#[test]
fn several_combinations_call_for_the_exclamation_at_any_count() {
    let three = ruling("eyes-7 pincers-3 feathers-3", None);
    assert_eq!(three.outcome, "exclamation");
    let both = json!([["eyes-7", "pincers-3"], ["eyes-7", "feathers-3"]]);
    assert_eq!(three.facts["combinations"], both);
}

#[test]
fn the_targets_are_those_that_the_modifiers_can_make() {
    assert_eq!(slap::possible_targets(10, &[2, 2, -2]), [8, 10, 12, 14]);
    assert_eq!(slap::possible_targets(12, &[]), [12]);
    assert_eq!(slap::possible_targets(10, &[-3, 5]), [7, 10, 12, 15]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_card_is_lost_or_made(seed: u64, players in any_players()) {
        for (_, position) in record(&mut Game::new(&DECK.pack.cards, players), seed) {
            let Position { draw_pile, hands, piles, won, .. } = &position;
            assert_whole(hands.iter().chain(piles).chain(won).flatten().chain(draw_pile), 43);
        }
    }

    #[test]
    fn piles_kept_from_one_game_leave_no_trace_in_the_next(seed: u64, players in any_players()) {
        let mut game = Game::new(&DECK.pack.cards, players);
        let first = record(&mut game, seed).pop().unwrap().1;
        prop_assert_eq!(record(&mut game, seed).pop().unwrap().1, first);
    }

    #[test]
    fn every_move_follows_the_rules(seed: u64, players in any_players()) {
        let count = players.count;
        let record = record(&mut Game::new(&DECK.pack.cards, players), seed);
        let (Event::Deal, dealt) = &record[0] else { panic!("no deal") };
        prop_assert!(dealt.hands[..count].iter().all(|hand| hand.len() == 3));
        prop_assert_eq!((dealt.draw_pile.len(), dealt.target), (43 - 3 * count, 10));
        prop_assert!(matches!(record[1].0, Event::Pass), "no pass");
        prop_assert!(matches!(record.last(), Some((Event::End { .. }, _))), "no end");

        let (mut unclaimed, mut mistaken) = (Vec::new(), None);
        for [(_, before), (event, after)] in record.array_windows() {
            let mut expected = before.clone();
            match *event {
                Event::Deal => panic!("a second deal"),
                Event::Pass => for seat in 0..count {
                    expected.hands[(seat + 1) % count].clone_from(&before.hands[seat]);
                },
                Event::Round { combinations, .. } => {
                    for seat in 0..count {
                        let card = *after.piles[seat].last().unwrap();
                        let (value, is_modifier) = printed(card);
                        let mut held = before.hands[seat].iter().map(|&card| printed(card).0);
                        prop_assert!(held.all(|other| match players.model {
                            Model::Random => true,
                            Model::Low => value <= other,
                            Model::High => value >= other,
                        }), "not the model's card");
                        expected.hands[seat].retain(|&other| other != card);
                        expected.piles[seat].push(card);
                        expected.target += if is_modifier { value } else { 0 };
                    }
                    prop_assert!([8, 10, 12, 14].contains(&after.target));
                    (unclaimed, mistaken) = (combinations.iter().collect(), None);
                }
                Event::WrongSlap { seat, .. } => {
                    if let Some(card) = expected.won[seat].pop() {
                        expected.draw_pile.push_back(card);
                    }
                    mistaken = Some(seat);
                }
                Event::Win { seat, named, .. } => {
                    prop_assert!(unclaimed.contains(&named) && mistaken != Some(seat));
                    let tops = named.seats().map(|pile| printed(*before.piles[pile].last().unwrap()).0);
                    prop_assert_eq!(tops.sum::<i64>(), before.target);
                    for pile in named.seats() {
                        expected.won[seat].append(&mut expected.piles[pile]);
                    }
                    expected.target = 10;
                    unclaimed.clear();
                }
                Event::Draw => {
                    prop_assert!(unclaimed.is_empty());
                    for seat in 0..count {
                        expected.hands[seat].push(expected.draw_pile.pop_front().unwrap());
                    }
                }
                Event::End { winners } => {
                    prop_assert!(unclaimed.is_empty() && before.draw_pile.len() < count);
                    let most = before.won.iter().map(Vec::len).max().unwrap();
                    let best = [0, 1, 2, 3].map(|seat| seat < count && before.won[seat].len() == most);
                    prop_assert_eq!(winners, best);
                }
            }
            prop_assert_eq!(after, &expected, "{:?}", event);
        }
    }
}
