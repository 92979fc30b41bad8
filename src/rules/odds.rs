//! The chances of drawing matching cards.
//!
//! Takes three counts. Gives the hypergeometric distribution, worked out and not sampled.

use std::ops::RangeInclusive;

/// The chances of matching cards in a hand, worked out and not sampled.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Odds {
    /// How many cards the hand is drawn from.
    pub cards: usize,
    /// How many of those match.
    pub matching: usize,
    /// How many cards the hand holds.
    pub draw: usize,
    /// The chance, from 0 to 1, of each number of matches, from none to the whole hand.
    pub exactly: Vec<f64>,
    /// The chance of each number or more.
    pub at_least: Vec<f64>,
    /// How many match, on average.
    pub expected: f64,
}

impl Odds {
    /// The numbers of matches that can happen, even if their chance rounds to 0.
    pub fn possible(&self) -> RangeInclusive<usize> {
        self.draw.saturating_sub(self.cards - self.matching)..=self.draw.min(self.matching)
    }
}

/// The odds for `draw` of `cards`, of which `matching` match. Neither may be more than `cards`.
pub(crate) fn of_hand(cards: usize, matching: usize, draw: usize) -> Odds {
    let others = cards - matching;
    let (fewest, most) = (draw.saturating_sub(others), draw.min(matching));
    // The numbers of hands overflow anything, but their ratios are small. Working outwards from
    // the likeliest hand keeps every term at most 1.
    let next_over_this = |hits: usize| {
        let more = (matching - hits) as f64 * (draw - hits) as f64;
        more / ((hits + 1) as f64 * (others + hits + 1 - draw) as f64)
    };
    let likeliest = ((draw as u64 + 1) * (matching as u64 + 1) / (cards as u64 + 2)) as usize;
    let likeliest = likeliest.clamp(fewest, most);
    let mut weights = vec![0.0; draw + 1];
    weights[likeliest] = 1.0;
    for hits in likeliest..most {
        weights[hits + 1] = weights[hits] * next_over_this(hits);
    }
    for hits in (fewest..likeliest).rev() {
        weights[hits] = weights[hits + 1] / next_over_this(hits);
    }
    // Adding from the top keeps the tiny chances, which 1 minus the rest would lose.
    let mut tails = weights.clone();
    for hits in (0..draw).rev() {
        tails[hits] += tails[hits + 1];
    }
    let total = tails[0];
    let share = |weights: Vec<f64>| weights.into_iter().map(|weight| weight / total).collect();
    Odds {
        cards,
        matching,
        draw,
        exactly: share(weights),
        at_least: share(tails),
        expected: draw as f64 * matching as f64 / cards as f64,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_small_deck_agrees_with_counting_all_its_hands() {
        for cards in 1..=10 {
            for (matching, draw) in (0..=cards).flat_map(|m| (0..=cards).map(move |d| (m, d))) {
                let hits: Vec<usize> = (0_u32..1 << cards)
                    .filter(|hand| hand.count_ones() as usize == draw)
                    .map(|hand| (hand & ((1 << matching) - 1)).count_ones() as usize)
                    .collect();
                let share = |test: &dyn Fn(usize) -> bool| {
                    hits.iter().filter(|hits| test(**hits)).count() as f64 / hits.len() as f64
                };
                let odds = of_hand(cards, matching, draw);
                assert_eq!(odds.exactly.len(), draw + 1);
                for wanted in 0..=draw {
                    assert!((odds.exactly[wanted] - share(&|hits| hits == wanted)).abs() < 1e-14);
                    assert!((odds.at_least[wanted] - share(&|hits| hits >= wanted)).abs() < 1e-14);
                }
            }
        }
    }

    #[test]
    fn ten_thousand_cards_keep_twelve_digits() {
        // From whole-number binomial coefficients, divided last.
        for (matching, draw, hits, exactly, at_least) in [
            (5000, 5000, 2500, 0.01595649443410596, 0.507978247217053),
            (
                5000,
                5000,
                3000,
                5.9325251190901285e-90,
                1.0661587801671066e-89,
            ),
            (37, 7, 7, 5.1998284318281126e-18, 5.1998284318281126e-18),
            (2500, 60, 0, 3.005614136871406e-08, 1.0),
            (9990, 9000, 8991, 0.38761431195557255, 0.6514959721207447),
        ] {
            let odds = of_hand(10_000, matching, draw);
            assert!((odds.exactly[hits] / exactly - 1.0).abs() < 1e-12, "{hits}");
            assert!(
                (odds.at_least[hits] / at_least - 1.0).abs() < 1e-12,
                "{hits}"
            );
        }
    }
}
