//! The referee for Glombers.

mod game;
mod narration;
mod read;
mod slap;
#[cfg(test)]
mod tests;

use game::{Event, Game, HAND, Players};
pub(super) use read::Glombers;
use slap::{EXCLAMATION, GLOMBER, MOST_PLAYERS, NONE, PlayingCard, Slap};

use super::Referee;
use super::report::{Census, Ruling, Summary, Transcript};
use super::setup::{Setup, afford_games};
use super::tally::{Dice, TURNS, Tally, dice};
use crate::base::diagnostic::{Diagnostic, option, some_of};
use crate::base::limits;

// What is counted in each game, after `TURNS`. The last has a counter for each outcome.
const GLOMBERS: usize = 1;
const SEVERAL: usize = 2;
const WITH_TEN: usize = 3;
const RAISED: usize = 4;
const LOWERED: usize = 5;
const WRONG_SLAPS: usize = 6;
const PENALTIES: usize = 7;
const CARDS_WON: usize = 8;
const BARREN: usize = 9;
const SHARED: usize = 10;
const OUTCOMES: usize = 11;

impl Referee for Glombers {
    fn judge(&self, table: &[&str], target: Option<i64>) -> Result<Ruling, Diagnostic> {
        let table = self.pack.table(table)?;
        let modifier = |card: usize| self.pack.cards[card].modifier();
        let shown = GLOMBER + table.iter().map(|&card| modifier(card)).sum::<i64>();
        if let Some(target) = target {
            let unseen = (0..self.pack.cards.len()).filter(|card| !table.contains(card));
            let covered: Vec<i64> = unseen.map(modifier).filter(|&value| value != 0).collect();
            let possible = slap::possible_targets(shown, &covered);
            if !possible.contains(&target) {
                let cause =
                    format!("this deck's modifiers cannot make the target {target} at this table");
                let note =
                    option("target") + " counts every modifier in force, those on the table too";
                let hint = format!("choose from {}", some_of(&possible, 20));
                return Err(Diagnostic::usage(cause).note(note).hint(hint));
            }
        }
        Ok(self.ruling(&table, shown, target.unwrap_or(shown)))
    }

    fn census(&self, players: usize) -> Result<Census, Diagnostic> {
        self.pack.seat(players, 1)?;
        let cards = self.pack.cards.len() as u64;
        let tables = (0..players as u64).fold(1, |ways, seat| ways * (cards - seat) / (seat + 1));
        if tables > limits::PLAYTEST_TABLES {
            let (all, most) = (option("exhaustive"), limits::PLAYTEST_TABLES);
            let cause =
                format!("there are {tables} first tables, and the limit for {all} is {most}");
            let hint = format!("sample them with {}", option("games"));
            return Err(Diagnostic::usage(cause).hint(hint));
        }
        let mut counts = vec![0; self.outcomes().count()];
        let mut table = [PlayingCard::default(); MOST_PLAYERS];
        each_table(&self.pack.cards, &mut table[..players], 0, &mut |table| {
            let target = GLOMBER + table.iter().map(|card| card.modifier()).sum::<i64>();
            counts[self.outcome(slap::judge(table, target).0)] += 1;
        });
        let outcomes = self.outcomes().map(String::from).zip(counts);
        Ok(Census::new(players, outcomes.collect()))
    }

    fn simulate(&self, setup: &Setup, games: u64) -> Result<Summary, Diagnostic> {
        let players = self.players(setup)?;
        afford_games(games, self.pack.cards.len() as u64)?;
        let counters = OUTCOMES + self.outcomes().count();
        let tally = Tally::of(games, setup.seed, counters, || {
            let mut game = Game::new(&self.pack.cards, players);
            move |dice: &mut Dice, counts: &mut [i64]| {
                game.play(dice, &mut |game, event| self.count(game, event, counts));
            }
        });

        let mut events = vec![tally.frequency(GLOMBERS, "glomber", "a Glomber")];
        for (outcome, counter) in self.outcomes().zip(OUTCOMES..) {
            let label = format!("slap {}", if outcome == NONE { "nothing" } else { outcome });
            events.push(tally.frequency(counter, &format!("slap-{outcome}"), &label));
        }
        events.extend([
            tally.frequency(SEVERAL, "several-combinations", "several combinations"),
            tally.frequency(WITH_TEN, "glomber-card", "won with a Glomber card"),
            tally.frequency(RAISED, "target-raised", "target above 10"),
            tally.frequency(LOWERED, "target-lowered", "target below 10"),
            tally.frequency(WRONG_SLAPS, "wrong-slap", "a wrong slap"),
            tally.frequency(PENALTIES, "penalty", "a card paid for one"),
        ]);
        Ok(Summary {
            players: setup.players,
            games,
            seed: setup.seed,
            target: setup.target,
            models: narration::models(setup),
            length: tally.length("round"),
            events,
            seats: Vec::new(),
            figures: vec![
                tally.mean_figure(CARDS_WON, ["cards-won", "cards in the final scores"]),
                tally.share_figure(BARREN, ["no-glomber", "games with no Glomber"]),
                tally.share_figure(SHARED, ["shared-win", "games with a shared win"]),
            ],
        })
    }

    fn narrate(&self, setup: &Setup) -> Result<Transcript, Diagnostic> {
        let (mut moves, mut round) = (Vec::new(), 0);
        let mut game = Game::new(&self.pack.cards, self.players(setup)?);
        game.play(&mut dice(setup.seed, 0), &mut |game, event| {
            round += usize::from(matches!(event, Event::Round { .. }));
            moves.push(self.tell(game, event, round));
        });
        Ok(Transcript {
            players: setup.players,
            seed: setup.seed,
            target: setup.target,
            models: narration::models(setup),
            moves,
        })
    }

    fn warnings(&self) -> &[Diagnostic] {
        self.warning.as_slice()
    }
}

impl Glombers {
    fn players(&self, setup: &Setup) -> Result<Players, Diagnostic> {
        self.pack.seat(setup.players, HAND)?;
        if setup.target.is_some() {
            let cause = "in a whole game the modifiers set the target";
            let hint = format!("give {} only with {}", option("target"), option("table"));
            return Err(Diagnostic::usage(cause).hint(hint));
        }
        Ok(Players {
            count: setup.players,
            model: setup.model.unwrap_or_default(),
            mistakes: setup.mistakes_percent() / 100.0,
        })
    }

    fn outcomes(&self) -> impl Iterator<Item = &str> {
        let limbs = self.limbs.iter().map(String::as_str);
        [NONE].into_iter().chain(limbs).chain([EXCLAMATION])
    }

    /// A slap's place in [`Self::outcomes`].
    fn outcome(&self, slap: Slap) -> usize {
        match slap {
            Slap::Nothing => 0,
            Slap::Limb { limb, .. } => 1 + limb,
            Slap::Tied | Slap::Several => 1 + self.limbs.len(),
        }
    }

    fn count(&self, game: &Game, event: Event, counts: &mut [i64]) {
        match event {
            Event::Deal | Event::Pass | Event::Draw => {}
            Event::Round { slap, .. } => {
                counts[TURNS] += 1;
                counts[OUTCOMES + self.outcome(slap)] += 1;
                counts[SEVERAL] += i64::from(slap == Slap::Several);
                counts[RAISED] += i64::from(game.target > GLOMBER);
                counts[LOWERED] += i64::from(game.target < GLOMBER);
            }
            Event::WrongSlap { paid, .. } => {
                counts[WRONG_SLAPS] += 1;
                counts[PENALTIES] += i64::from(paid.is_some());
            }
            Event::Win { named, .. } => {
                let is_ten = |seat: usize| self.pack.cards[game.played[seat]].is_glomber();
                counts[GLOMBERS] += 1;
                counts[WITH_TEN] += i64::from(named.seats().any(is_ten));
            }
            Event::End { winners } => {
                counts[CARDS_WON] = game.won.iter().map(|won| won.len() as i64).sum();
                counts[BARREN] = i64::from(counts[GLOMBERS] == 0);
                counts[SHARED] = i64::from(winners.iter().filter(|&&won| won).count() > 1);
            }
        }
    }
}

/// Fills the table from `seat` on with every choice of `cards`, whatever their order.
fn each_table(
    cards: &[PlayingCard],
    table: &mut [PlayingCard],
    seat: usize,
    visit: &mut impl FnMut(&[PlayingCard]),
) {
    if seat == table.len() {
        return visit(table);
    }
    for (at, &card) in cards.iter().enumerate() {
        table[seat] = card;
        each_table(&cards[at + 1..], table, seat + 1, visit);
    }
}
