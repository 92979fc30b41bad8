//! What the referees' tests share.

use std::path::Path;

use proptest::test_runner::{Config, RngSeed};

use crate::deck::{self, Deck, LoadOptions};
use crate::files::locate;

pub(super) fn built_in(name: &str) -> Deck {
    let located = locate(Path::new(name), None).unwrap();
    deck::load(located, &LoadOptions::default()).unwrap()
}

pub(super) fn seeded() -> Config {
    Config {
        cases: 300,
        rng_seed: RngSeed::Fixed(10),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Asserts that these are the cards numbered below `count`, once each.
#[track_caller]
pub(super) fn assert_whole<'a>(cards: impl IntoIterator<Item = &'a usize>, count: usize) {
    let mut cards: Vec<usize> = cards.into_iter().copied().collect();
    cards.sort_unstable();
    assert!(cards.iter().copied().eq(0..count), "{cards:?}");
}
