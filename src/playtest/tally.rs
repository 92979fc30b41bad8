//! Plays many games, and turns their counts into estimates.
//!
//! Each game has its own stream of random numbers, and the sums are whole numbers, so the result
//! is the same however the games are shared among threads.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::report::{Estimate, Frequency, GameLength, Statistic};

pub(super) type Dice = ChaCha8Rng;

/// Every game counts its turns in this counter. The others are its own.
pub(super) const TURNS: usize = 0;

/// Games that share one set of piles.
const BATCH: u64 = 256;
/// A normal variable lies within this many standard deviations of its mean 95% of the time.
const Z: f64 = 1.959_963_984_540_054;
/// With fewer games a mean is too far from normal for its interval to be trusted.
const ENOUGH_GAMES: u64 = 30;

/// The random numbers of one game in a seed's series.
pub(super) fn dice(seed: u64, game: u64) -> Dice {
    let mut dice = Dice::seed_from_u64(seed);
    dice.set_stream(game);
    dice
}

#[derive(Clone, Copy, Default)]
struct Moments {
    values: i128,
    squares: i128,
    times_turns: i128,
}

pub(super) struct Tally {
    games: u64,
    shortest: i64,
    longest: i64,
    sums: Vec<Moments>,
}

impl Tally {
    /// `new_player` gives a function that plays one game and fills in its counters.
    pub fn of<P: FnMut(&mut Dice, &mut [i64])>(
        games: u64,
        seed: u64,
        counters: usize,
        new_player: impl Fn() -> P + Sync,
    ) -> Self {
        let play_batch = |batch: u64| {
            let mut play = new_player();
            let mut tally = Self::empty(counters);
            let mut counts = vec![0; counters];
            for game in batch * BATCH..games.min((batch + 1) * BATCH) {
                counts.fill(0);
                play(&mut dice(seed, game), &mut counts);
                tally.add(&counts);
            }
            tally
        };
        (0..games.div_ceil(BATCH))
            .into_par_iter()
            .map(play_batch)
            .reduce(|| Self::empty(counters), Self::join)
    }

    fn empty(counters: usize) -> Self {
        Self {
            games: 0,
            shortest: i64::MAX,
            longest: 0,
            sums: vec![Moments::default(); counters],
        }
    }

    fn add(&mut self, counts: &[i64]) {
        let turns = counts[TURNS];
        self.games += 1;
        self.shortest = self.shortest.min(turns);
        self.longest = self.longest.max(turns);
        for (sums, &count) in self.sums.iter_mut().zip(counts) {
            let count = i128::from(count);
            sums.values += count;
            sums.squares += count * count;
            sums.times_turns += count * i128::from(turns);
        }
    }

    fn join(mut self, other: Self) -> Self {
        self.games += other.games;
        self.shortest = self.shortest.min(other.shortest);
        self.longest = self.longest.max(other.longest);
        for (sums, more) in self.sums.iter_mut().zip(other.sums) {
            sums.values += more.values;
            sums.squares += more.squares;
            sums.times_turns += more.times_turns;
        }
        self
    }

    pub fn total(&self, counter: usize) -> i64 {
        self.sums[counter].values as i64
    }

    pub fn length(&self, unit: &'static str) -> GameLength {
        GameLength {
            unit,
            mean: self.mean(TURNS),
            shortest: self.shortest,
            longest: self.longest,
        }
    }

    pub fn frequency(&self, counter: usize, name: &str, label: &str) -> Frequency {
        Frequency {
            name: name.into(),
            label: label.into(),
            count: self.total(counter),
            per_game: self.mean(counter).within(0.0, f64::INFINITY),
            per_turn: self.per_turn(counter).within(0.0, 1.0),
        }
    }

    pub fn mean_figure(&self, counter: usize, [name, label]: [&'static str; 2]) -> Statistic {
        Statistic {
            name,
            label,
            is_share: false,
            estimate: self.mean(counter),
        }
    }

    pub fn share_figure(&self, counter: usize, [name, label]: [&'static str; 2]) -> Statistic {
        Statistic {
            name,
            label,
            is_share: true,
            estimate: self.share(counter),
        }
    }

    /// A counter's mean over the games.
    pub fn mean(&self, counter: usize) -> Estimate {
        let (values, squares) = (self.sums[counter].values, self.sums[counter].squares);
        let games = self.games as f64;
        let deviations = (squares * i128::from(self.games) - values * values) as f64 / games;
        self.normal(values as f64 / games, deviations, 1.0)
    }

    /// The share of games in which a counter is 1, with Wilson's interval, which holds for rare
    /// events and few games too.
    pub fn share(&self, counter: usize) -> Estimate {
        let games = self.games as f64;
        let value = self.total(counter) as f64 / games;
        let pull = Z * Z / games;
        let centre = (value + pull / 2.0) / (1.0 + pull);
        let half = Z * ((value * (1.0 - value) + pull / 4.0) / games).sqrt() / (1.0 + pull);
        // At a share of 0 or 1, rounding could leave the share itself just outside.
        let interval = Some([(centre - half).min(value), (centre + half).max(value)]);
        Estimate { value, interval }.within(0.0, 1.0)
    }

    /// A counter's share of all turns. One game's turns are not independent of each other, so the
    /// interval is that of a ratio, with whole games as the samples.
    fn per_turn(&self, counter: usize) -> Estimate {
        let (events, turns) = (self.sums[counter], self.sums[TURNS]);
        let ratio = events.values as f64 / turns.values as f64;
        let deviations = events.squares as f64 - 2.0 * ratio * events.times_turns as f64
            + ratio * ratio * turns.squares as f64;
        self.normal(ratio, deviations, turns.values as f64 / self.games as f64)
    }

    /// `deviations` is the games' sum of squared deviations, in units `scale` times the value's.
    fn normal(&self, value: f64, deviations: f64, scale: f64) -> Estimate {
        let games = self.games as f64;
        let interval = (self.games >= ENOUGH_GAMES).then(|| {
            let half = Z * (deviations.max(0.0) / (games - 1.0) / games).sqrt() / scale;
            [value - half, value + half]
        });
        Estimate { value, interval }
    }
}

impl Estimate {
    fn within(self, least: f64, most: f64) -> Self {
        let clamped = |ends: [f64; 2]| ends.map(|end| end.clamp(least, most));
        let interval = self.interval.map(clamped);
        Self { interval, ..self }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    fn tally(games: impl IntoIterator<Item = [i64; 2]>) -> Tally {
        let mut tally = Tally::empty(2);
        games.into_iter().for_each(|counts| tally.add(&counts));
        tally
    }

    #[track_caller]
    fn assert_near(estimate: Estimate, expected: [f64; 3]) {
        let [low, high] = estimate.interval.unwrap();
        for (found, expected) in [low, estimate.value, high].into_iter().zip(expected) {
            assert!((found - expected).abs() < 1e-4, "{estimate:?}");
        }
    }

    #[test]
    fn a_share_has_wilsons_interval() {
        let wins = |wins, games| tally((0..games).map(|game| [1, i64::from(game < wins)])).share(1);
        assert_near(wins(50, 100), [0.4038, 0.5, 0.5962]);
        assert_near(wins(0, 20), [0.0, 0.0, 0.1611]);
        assert_near(wins(20, 20), [0.8389, 1.0, 1.0]);
    }

    #[test]
    fn a_mean_has_an_interval_only_after_enough_games() {
        // 1 to 100 have a sample standard deviation of 29.0115.
        let hundred = tally((1..=100).map(|turns| [turns, 0]));
        assert_near(hundred.mean(TURNS), [44.8139, 50.5, 56.1861]);
        assert_eq!((hundred.shortest, hundred.longest), (1, 100));
        assert_eq!(tally([[3, 0]]).mean(TURNS).interval, None);
    }

    #[test]
    fn turns_that_go_together_count_as_one_sample() {
        // All ten turns of every other game: as uncertain as 100 coins, not as 1,000.
        let clumped = tally((0..100).map(|game| [10, game % 2 * 10]));
        assert_near(clumped.per_turn(1), [0.4015, 0.5, 0.5985]);
        // Exactly half the turns of games of any length: no doubt at all.
        let steady = tally((1..=100).map(|half| [2 * half, half]));
        assert_near(steady.per_turn(1), [0.5, 0.5, 0.5]);
    }

    #[test]
    fn every_game_is_played_once_with_its_own_dice() {
        let roll = |dice: &mut Dice| dice.random_range(1..1000);
        let games = 2 * BATCH + 7;
        let tally = Tally::of(games, 9, 1, || {
            |dice: &mut Dice, counts: &mut [i64]| counts[TURNS] += roll(dice)
        });
        let one_by_one: i64 = (0..games).map(|game| roll(&mut dice(9, game))).sum();
        assert_eq!((tally.games, tally.total(TURNS)), (games, one_by_one));
        assert!(tally.shortest < 50 && tally.longest > 950);
    }
}
