//! One whole game or match. The piles are kept from game to game, so play allocates nothing.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::throw::{Fall, PlayingCard, Ranking, Taker};
use crate::playtest::tally::Dice;

pub(super) const MOST_PLAYERS: usize = 3;
/// A player this few points short of a match's target may miscount and claim it.
pub(super) const TEMPTING: i64 = 10;

#[derive(Clone, Copy)]
pub(super) struct Match {
    pub target: i64,
    /// The chance that a tempted player claims too soon.
    pub mistakes: f64,
}

/// Two players' signs, once they differ.
#[derive(Clone, Copy, Debug)]
pub(super) struct HandRound {
    pub winner: usize,
    pub loser: usize,
    pub winning_face: usize,
    pub losing_face: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Throw {
    pub lead: usize,
    /// Bottom first; one for each player.
    pub cards: [usize; MOST_PLAYERS],
    pub outcome: Fall,
    pub hand_round: Option<HandRound>,
    pub winner: usize,
    pub points: i64,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    /// A hand round for the order, between players who have no seats yet.
    Opening(HandRound),
    /// The players, in the order of their seats. From here on, a player is a seat.
    Seated([usize; MOST_PLAYERS]),
    Deal,
    Throw(Throw),
    Claim {
        seat: usize,
        upheld: bool,
    },
    End {
        winners: [bool; MOST_PLAYERS],
    },
}

/// Cards are indices into `cards`.
pub(super) struct Game<'a> {
    faces: &'a Ranking,
    cards: &'a [PlayingCard],
    rules: Option<Match>,
    pub players: usize,
    pub lead: usize,
    pub piles: [Vec<usize>; MOST_PLAYERS],
    /// In this deal.
    pub taken: [Vec<usize>; MOST_PLAYERS],
    pub aside: Vec<usize>,
    /// In all deals so far.
    pub scores: [i64; MOST_PLAYERS],
}

impl<'a> Game<'a> {
    pub fn new(
        faces: &'a Ranking,
        cards: &'a [PlayingCard],
        players: usize,
        rules: Option<Match>,
    ) -> Self {
        let pile = || Vec::with_capacity(cards.len());
        Self {
            faces,
            cards,
            rules,
            players,
            lead: 0,
            piles: std::array::from_fn(|_| pile()),
            taken: std::array::from_fn(|_| pile()),
            aside: pile(),
            scores: [0; MOST_PLAYERS],
        }
    }

    /// Plays from the start. `watch` sees each event, and the game just after it.
    pub fn play(&mut self, dice: &mut Dice, watch: &mut impl FnMut(&Self, Event)) {
        self.lead = 0;
        self.scores = [0; MOST_PLAYERS];
        self.take_seats(dice, watch);
        let disqualified = 'game: loop {
            self.deal(dice);
            watch(self, Event::Deal);
            while let Some(throw) = self.throw(dice) {
                watch(self, Event::Throw(throw));
                let seat = throw.winner;
                if let Some(upheld) = self.claim(seat, dice) {
                    watch(self, Event::Claim { seat, upheld });
                    break 'game (!upheld).then_some(seat);
                }
            }
            if self.rules.is_none() {
                break None;
            }
        };
        let score =
            |seat| (seat < self.players && Some(seat) != disqualified).then(|| self.scores[seat]);
        let best = (0..self.players).filter_map(score).max();
        let winners = std::array::from_fn(|seat| score(seat) == best);
        watch(self, Event::End { winners });
    }

    /// Every pair plays by hand, and the fewer rounds a player wins, the sooner they throw.
    fn take_seats(&self, dice: &mut Dice, watch: &mut impl FnMut(&Self, Event)) {
        loop {
            let mut wins = [0; MOST_PLAYERS];
            for second in 1..self.players {
                for first in 0..second {
                    let round = self.hand_round(first, second, dice);
                    wins[round.winner] += 1;
                    watch(self, Event::Opening(round));
                }
            }
            // Three players who win once each must play again.
            if wins.contains(&(self.players - 1)) {
                let mut seated = [0; MOST_PLAYERS];
                (0..self.players).for_each(|player| seated[wins[player]] = player);
                return watch(self, Event::Seated(seated));
            }
        }
    }

    fn hand_round(&self, one: usize, other: usize, dice: &mut Dice) -> HandRound {
        // Equal signs are played again, which comes to the same as a pair of different ones.
        let faces = self.faces.names.len();
        let first = dice.random_range(0..faces);
        let second = (first + dice.random_range(1..faces)) % faces;
        let mut hands = [(one, first), (other, second)];
        if self.faces.beats(second, first) {
            hands.reverse();
        }
        let [(winner, winning_face), (loser, losing_face)] = hands;
        HandRound {
            winner,
            loser,
            winning_face,
            losing_face,
        }
    }

    fn deal(&mut self, dice: &mut Dice) {
        self.aside.clear();
        self.aside.extend(0..self.cards.len());
        self.aside.shuffle(dice);
        let share = self.cards.len() / self.players;
        for seat in 0..self.players {
            let rest = self.aside.len() - share;
            self.taken[seat].clear();
            self.piles[seat].clear();
            self.piles[seat].extend(self.aside.drain(rest..));
        }
    }

    /// Nothing, once the piles are played out.
    fn throw(&mut self, dice: &mut Dice) -> Option<Throw> {
        let (lead, players) = (self.lead, self.players);
        let mut cards = [0; MOST_PLAYERS];
        for (card, seat) in cards.iter_mut().zip((lead..players).chain(0..lead)) {
            *card = self.piles[seat].pop()?;
        }
        let second = (lead + 1) % players;
        let (outcome, taker) = self.faces.judge(self.cards[cards[0]], self.cards[cards[1]]);
        let (winner, hand_round) = match taker {
            Taker::First => (lead, None),
            Taker::Second => (second, None),
            Taker::HandRound => {
                let round = self.hand_round(lead, second, dice);
                (round.winner, Some(round))
            }
        };
        let stack = &cards[..players];
        let points = stack.iter().map(|&card| self.cards[card].points).sum();
        self.taken[winner].extend_from_slice(stack);
        self.scores[winner] += points;
        self.lead = outcome.next_lead(lead, players);
        Some(Throw {
            lead,
            cards,
            outcome,
            hand_round,
            winner,
            points,
        })
    }

    /// If this seat claims the match, whether the recount bears them out.
    fn claim(&self, seat: usize, dice: &mut Dice) -> Option<bool> {
        let Match { target, mistakes } = self.rules?;
        let short = target - self.scores[seat];
        let claims = short <= 0 || (short <= TEMPTING && dice.random_bool(mistakes));
        claims.then_some(short <= 0)
    }
}
