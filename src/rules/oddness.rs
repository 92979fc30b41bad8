//! Ranks the cards behind a wrong count or total, so that the likeliest slip comes first.

use std::cmp::Reverse;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::groups::Group;
use crate::base::cache::KeyBuilder;
use crate::deck::{Card, Deck};

/// How many times the usual distance from the middle makes a number stand out.
const FAR: f64 = 3.0;

/// A group's cards, when they are too many or too few. A row that was entered twice comes first.
pub(super) fn by_copies<'d>(group: &Group<'d>, deck: &Deck) -> Vec<&'d Card> {
    let mut cards = by_number(group, |card| Some(card.count.into()));
    let names: Vec<String> = deck.field_names().map(str::to_owned).collect();
    let mut first_with = FxHashMap::default();
    let mut is_repeat = |card: &&&Card| {
        let mut key = KeyBuilder::new();
        deck.scope(card).hash_names(&names, &mut key);
        key.text(card.front.as_str());
        first_with.insert(key.build(), ()).is_some()
    };
    let repeats: Vec<&Card> = group.cards.iter().filter(&mut is_repeat).copied().collect();
    // Where many rows repeat, that is how this deck makes its copies.
    if repeats.len() <= 3 && 2 * repeats.len() < cards.len() {
        cards.sort_by_key(|card| !repeats.iter().any(|repeat| repeat.id == card.id));
    }
    cards
}

/// A group's cards, first those whose number is far from the rest, then those whose number and count
/// are rarer or commoner than is usual among the rule's cards.
pub(super) fn by_number<'d>(
    group: &Group<'d>,
    mut number: impl FnMut(&Card) -> Option<f64>,
) -> Vec<&'d Card> {
    let mut measure = |card: &Card| (number(card).unwrap_or_default(), card.count);
    let peers: Vec<(f64, u32)> = group.peers().iter().map(|card| measure(card)).collect();
    let kind = |(number, count): (f64, u32)| (number.to_bits(), count);
    let frequencies = frequencies(peers.iter().copied().map(kind));
    let frequency = |it| frequencies.get(&kind(it)).map_or(0.0, |it| *it as f64);
    let usual_frequency = quantile(peers.iter().map(|it| frequency(*it)), 0.5);
    let middle = quantile(peers.iter().map(|it| it.0), 0.5);
    let usual_distance = quantile(peers.iter().map(|it| (it.0 - middle).abs()), 0.75);
    let mut cards = group.cards.clone();
    cards.sort_by_cached_key(|card| {
        let own = measure(card);
        let distance = (own.0 - middle).abs();
        let rarity = (frequency(own) - usual_frequency).abs();
        // The bits of numbers that are not negative sort as the numbers do.
        Reverse((
            distance > FAR * usual_distance,
            rarity.to_bits(),
            distance.to_bits(),
        ))
    });
    cards
}

/// Puts the items that share their kind with the fewest others first.
pub(super) fn rarest_first<T, K: Hash + Eq>(items: &mut [T], kind: impl Fn(&T) -> K) {
    let frequencies = frequencies(items.iter().map(&kind));
    items.sort_by_cached_key(|item| frequencies[&kind(item)]);
}

fn frequencies<K: Hash + Eq>(kinds: impl Iterator<Item = K>) -> FxHashMap<K, usize> {
    let mut frequencies = FxHashMap::default();
    kinds.for_each(|kind| *frequencies.entry(kind).or_default() += 1);
    frequencies
}

fn quantile(numbers: impl Iterator<Item = f64>, share: f64) -> f64 {
    let mut numbers: Vec<f64> = numbers.collect();
    numbers.sort_by(f64::total_cmp);
    let at = numbers.len().saturating_sub(1) as f64 * share;
    numbers.get(at as usize).copied().unwrap_or_default()
}
