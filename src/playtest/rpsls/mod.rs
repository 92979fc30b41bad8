//! The referee for Rock Paper Scissors Lizard Spock.

mod game;
mod narration;
mod read;
#[cfg(test)]
mod tests;
mod throw;

use game::{Event, Game, MOST_PLAYERS, Match};
pub(super) use read::Rpsls;
use throw::Fall;

use super::Referee;
use super::report::{Census, Ruling, Seat, Summary, Transcript};
use super::setup::{Setup, afford_games};
use super::tally::{Dice, TURNS, Tally, dice};
use crate::base::diagnostic::{Diagnostic, option};
use crate::base::limits;

// What is counted in each game, after `TURNS`. The last three have a counter for each outcome or seat.
const HAND_ROUNDS: usize = 1;
const DEALS: usize = 2;
const SHORT_CLAIM: usize = 3;
const SHARED: usize = 4;
const MARGIN: usize = 5;
const OUTCOMES: usize = 6;
const WINS: usize = OUTCOMES + Fall::ALL.len();
const POINTS: usize = WINS + MOST_PLAYERS;
const COUNTERS: usize = POINTS + MOST_PLAYERS;

impl Referee for Rpsls {
    fn judge(&self, table: &[&str], target: Option<i64>) -> Result<Ruling, Diagnostic> {
        if target.is_some() {
            let (target, table) = (option("target"), option("table"));
            let cause = format!(
                "in this game {target} sets the length of a match, and cannot change a throw"
            );
            return Err(Diagnostic::usage(cause).hint(format!("leave out {target} or {table}")));
        }
        Ok(self.ruling(&self.pack.table(table)?))
    }

    fn census(&self, players: usize) -> Result<Census, Diagnostic> {
        self.pack.seat(players, 1)?;
        let cards = &self.pack.cards;
        // Any other card may lie on top as the third, and changes nothing.
        let tables = if players == 2 { 1 } else { cards.len() - 2 };
        let mut counts = [0; Fall::ALL.len()];
        for (at, &first) in cards.iter().enumerate() {
            for &second in cards[..at].iter().chain(&cards[at + 1..]) {
                counts[self.faces.judge(first, second).0 as usize] += tables as u64;
            }
        }
        let named = |outcome: Fall| (outcome.name().into(), counts[outcome as usize]);
        Ok(Census::new(players, Fall::ALL.map(named).into()))
    }

    fn simulate(&self, setup: &Setup, games: u64) -> Result<Summary, Diagnostic> {
        let rules = self.match_rules(setup)?;
        afford_games(games, self.cards_a_game(setup))?;
        let tally = Tally::of(games, setup.seed, COUNTERS, || {
            let mut game = Game::new(&self.faces, &self.pack.cards, setup.players, rules);
            move |dice: &mut Dice, counts: &mut [i64]| {
                game.play(dice, &mut |game, event| count(game, event, counts));
            }
        });

        let frequency = |outcome: Fall| {
            let label = match outcome {
                Fall::Up => "up (an inversion)",
                _ => outcome.name(),
            };
            tally.frequency(OUTCOMES + outcome as usize, outcome.name(), label)
        };
        let mut events = Vec::from(Fall::ALL.map(frequency));
        events.push(tally.frequency(HAND_ROUNDS, "hand-round", "settled by a hand round"));
        let seat = |seat| Seat {
            wins: tally.total(WINS + seat),
            share: tally.share(WINS + seat),
            points: tally.mean(POINTS + seat),
        };
        let mut figures = vec![
            tally.share_figure(SHARED, ["shared-win", "games with a shared win"]),
            tally.mean_figure(MARGIN, ["margin", "points between the two best scores"]),
        ];
        if rules.is_some() {
            figures.extend([
                tally.mean_figure(DEALS, ["deals", "deals in a match"]),
                tally.share_figure(SHORT_CLAIM, ["short-claim", "matches lost on a recount"]),
            ]);
        }
        Ok(Summary {
            players: setup.players,
            games,
            seed: setup.seed,
            target: setup.target,
            models: narration::models(setup),
            length: tally.length("throw"),
            events,
            seats: (0..setup.players).map(seat).collect(),
            figures,
        })
    }

    fn narrate(&self, setup: &Setup) -> Result<Transcript, Diagnostic> {
        let rules = self.match_rules(setup)?;
        if self.cards_a_game(setup) > limits::PLAYTEST_TOLD_PLAYS {
            let (most, moves) = (limits::PLAYTEST_TOLD_PLAYS, option("moves"));
            let cause =
                format!("this match could play more than {most} cards, the limit for {moves}");
            return Err(Diagnostic::usage(cause).hint(format!("give a lower {}", option("target"))));
        }
        let mut moves = Vec::new();
        let mut game = Game::new(&self.faces, &self.pack.cards, setup.players, rules);
        game.play(&mut dice(setup.seed, 0), &mut |game, event| {
            moves.push(self.tell(game, event));
        });
        Ok(Transcript {
            players: setup.players,
            seed: setup.seed,
            target: setup.target,
            models: narration::models(setup),
            moves,
        })
    }
}

impl Rpsls {
    /// Checks the setup, and gives the terms of the match if it is one.
    fn match_rules(&self, setup: &Setup) -> Result<Option<Match>, Diagnostic> {
        self.pack.seat(setup.players, 1)?;
        let refuse = |cause: &str, hint: String| Err(Diagnostic::usage(cause).hint(hint));
        let (example, mistakes) = (option("target 500"), option("mistakes"));
        match setup.target {
            _ if setup.model.is_some() => refuse(
                "this game's piles are face down, so players have no card to choose",
                format!("leave out {}", option("model")),
            ),
            None if setup.mistakes.is_some() => refuse(
                "the only mistake in this game is to claim a match too soon",
                format!("play matches with {example}, or leave out {mistakes}"),
            ),
            None => Ok(None),
            Some(..=0) => refuse(
                "a match's target must be 1 point or more",
                format!("try {example}"),
            ),
            Some(_) if self.points() <= 0 => refuse(
                "this deck's points add up to nothing or less, so a match might never end",
                format!("leave out {}, or give the cards points", option("target")),
            ),
            Some(target) => Ok(Some(Match {
                target,
                mistakes: setup.mistakes_percent() / 100.0,
            })),
        }
    }

    fn points(&self) -> i64 {
        self.pack.cards.iter().map(|card| card.points).sum()
    }

    /// For a long game: a match lasts longest when the players share the points evenly.
    fn cards_a_game(&self, setup: &Setup) -> u64 {
        let deals = setup.target.map_or(1, |target| {
            let needed = target.unsigned_abs().saturating_mul(setup.players as u64);
            needed.div_ceil(self.points().unsigned_abs())
        });
        deals.saturating_mul(self.pack.cards.len() as u64)
    }
}

fn count(game: &Game, event: Event, counts: &mut [i64]) {
    match event {
        Event::Opening(_) | Event::Seated(_) => {}
        Event::Deal => counts[DEALS] += 1,
        Event::Throw(throw) => {
            counts[TURNS] += 1;
            counts[OUTCOMES + throw.outcome as usize] += 1;
            counts[HAND_ROUNDS] += i64::from(throw.hand_round.is_some());
        }
        Event::Claim { upheld, .. } => counts[SHORT_CLAIM] = i64::from(!upheld),
        Event::End { winners } => {
            let mut seats = (0..game.players).filter(|&seat| winners[seat]);
            match (seats.next(), seats.next()) {
                (Some(alone), None) => counts[WINS + alone] = 1,
                _ => counts[SHARED] = 1,
            }
            let mut scores = game.scores;
            counts[POINTS..].copy_from_slice(&scores);
            scores[..game.players].sort_unstable();
            counts[MARGIN] = scores[game.players - 1] - scores[game.players - 2];
        }
    }
}
