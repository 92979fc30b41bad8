//! The built-in decks' rules against every small slip, and `reach` against trying every hand.

use std::path::Path;

use rand::{RngExt, SeedableRng};

use super::*;
use crate::base::diagnostic::Diagnostic;
use crate::deck::tests::from_toml;
use crate::deck::{self, LoadOptions};
use crate::expr::Value;
use crate::files::{embedded, locate};

fn built_in(name: &str) -> Deck {
    deck::load(
        locate(Path::new(name), None).unwrap(),
        &LoadOptions::default(),
    )
    .unwrap()
}

#[test]
fn removing_doubling_or_altering_any_built_in_card_fails_a_rule() {
    let names = embedded::deck_names();
    assert_eq!(names.len(), 2);
    for name in names {
        let mut deck = built_in(&name);
        assert!(check(&deck).diagnostics.is_empty(), "{name}");
        let good = deck.cards.clone();
        let mut must_fail = |slip: String, change: &dyn Fn(&mut Vec<deck::Card>)| {
            deck.cards = good.clone();
            change(&mut deck.cards);
            let mut found = check(&deck).diagnostics.into_iter();
            assert!(
                found.any(|it| it.is_error() && it.code().starts_with("rule-")),
                "{name}: {slip}"
            );
        };
        for (at, card) in good.iter().enumerate() {
            let id = &card.id;
            must_fail(format!("no {id}"), &|cards| _ = cards.remove(at));
            must_fail(format!("one {id} fewer"), &|cards| cards[at].count -= 1);
            must_fail(format!("one {id} more"), &|cards| cards[at].count += 1);
            let next = &good[(at + 1) % good.len()];
            must_fail(format!("{id} made like the next"), &|cards| {
                cards[at].fields = next.fields.clone()
            });
            for (index, (field, value)) in card.fields.iter().enumerate() {
                let slips = match value.as_int() {
                    Some(number) => vec![Value::Int(number + 1), Value::Int(number - 1)],
                    None => {
                        let another = good
                            .iter()
                            .map(|card| card.field(field))
                            .find(|it| !it.equals(value));
                        vec!["slip".into(), another.unwrap()]
                    }
                };
                for slip in slips {
                    must_fail(format!("{id} with {field} = {slip}"), &|cards| {
                        cards[at].fields.values_mut()[index] = slip.clone()
                    });
                }
            }
        }
    }
}

#[test]
fn reach_agrees_with_trying_every_hand() {
    let mut random = rand_chacha::ChaCha8Rng::seed_from_u64(6);
    let mut passes = 0;
    for _ in 0..300 {
        let least = random.random_range(-3..=1);
        let values: Vec<i64> = (0..random.random_range(1..9))
            .map(|_| random.random_range(least..6))
            .collect();
        let totals: [i64; 2] = [random.random_range(-1..7), random.random_range(3..10)];
        let low = random.random_range(1..4);
        let high = low + random.random_range(0..3);
        let sum = |hand: &u32| {
            (0..values.len())
                .filter(|at| hand >> at & 1 == 1)
                .map(|at| values[at])
                .sum::<i64>()
        };
        let hands: Vec<u32> = (0_u32..1 << values.len())
            .filter(|hand| (low..=high).contains(&hand.count_ones()) && totals.contains(&sum(hand)))
            .collect();
        let reaches_all = totals
            .iter()
            .all(|total| hands.iter().any(|hand| sum(hand) == *total));
        let idle =
            values.len() - hands.iter().fold(0, |used, hand| used | hand).count_ones() as usize;

        let text = format!(
            "[[cards]]\neach = {{ n = {values:?} }}\n[[rules]]\nreach = {{ sum = 'n', totals = {totals:?}, cards = '{low}..{high}' }}"
        );
        let verdict = check(&from_toml(&text));
        let message = verdict
            .diagnostics
            .first()
            .map(Diagnostic::message)
            .unwrap_or_default();
        assert_eq!(message.contains("add up to"), !reaches_all, "{text}");
        let unused = format!(
            "{} can be part of no total",
            crate::base::diagnostic::counted(idle, "card")
        );
        assert_eq!(
            message.contains(if idle == 0 { "no total" } else { &unused }),
            idle > 0,
            "{text}"
        );
        passes += verdict.proved.len();
    }
    assert!((20..280).contains(&passes), "{passes}");
}
