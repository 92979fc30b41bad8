//! One whole game. The piles are kept from game to game, so play allocates nothing.

use std::collections::VecDeque;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::slap::{self, GLOMBER, MOST_PLAYERS, PlayingCard, SeatSet, SeatSets, Slap};
use crate::playtest::setup::Model;
use crate::playtest::tally::Dice;

pub(super) const HAND: usize = 3;

#[derive(Clone, Copy, Debug)]
pub(super) struct Players {
    pub count: usize,
    pub model: Model,
    /// The chance that a round has a wrong slap.
    pub mistakes: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    Deal,
    Pass,
    /// Everybody has played a card.
    Round {
        slap: Slap,
        combinations: SeatSets,
    },
    WrongSlap {
        seat: usize,
        paid: Option<usize>,
    },
    Win {
        seat: usize,
        named: SeatSet,
        cards: usize,
    },
    Draw,
    End {
        winners: [bool; MOST_PLAYERS],
    },
}

/// Cards are indices into `cards`. The next seat up is the one to the left.
pub(super) struct Game<'a> {
    cards: &'a [PlayingCard],
    pub players: Players,
    pub target: i64,
    /// Top card first.
    pub draw_pile: VecDeque<usize>,
    pub hands: [Vec<usize>; MOST_PLAYERS],
    /// Top card last.
    pub piles: [Vec<usize>; MOST_PLAYERS],
    pub won: [Vec<usize>; MOST_PLAYERS],
    /// The cards played in this round, even if they have since been won.
    pub played: [usize; MOST_PLAYERS],
}

impl<'a> Game<'a> {
    pub fn new(cards: &'a [PlayingCard], players: Players) -> Self {
        let piles = |size| std::array::from_fn(|_| Vec::with_capacity(size));
        Self {
            cards,
            players,
            target: GLOMBER,
            draw_pile: VecDeque::with_capacity(cards.len()),
            hands: piles(HAND),
            piles: piles(cards.len()),
            won: piles(cards.len()),
            played: [0; MOST_PLAYERS],
        }
    }

    /// Plays from the start. `watch` sees each event, and the game just after it.
    pub fn play(&mut self, dice: &mut Dice, watch: &mut impl FnMut(&Self, Event)) {
        let players = self.players.count;
        self.deal(dice);
        watch(self, Event::Deal);
        self.hands[..players].rotate_right(1);
        watch(self, Event::Pass);
        // A round takes a card for each player and gives back one at most, so this ends.
        loop {
            self.round(dice, watch);
            if self.draw_pile.len() < players {
                break;
            }
            self.draw();
            watch(self, Event::Draw);
        }
        let score = |seat: usize| (seat < players).then(|| self.won[seat].len());
        let best = (0..players).filter_map(score).max();
        let winners = std::array::from_fn(|seat| score(seat) == best);
        watch(self, Event::End { winners });
    }

    fn deal(&mut self, dice: &mut Dice) {
        for piles in [&mut self.hands, &mut self.piles, &mut self.won] {
            piles.iter_mut().for_each(Vec::clear);
        }
        self.target = GLOMBER;
        self.draw_pile.clear();
        self.draw_pile.extend(0..self.cards.len());
        self.draw_pile.make_contiguous().shuffle(dice);
        (0..HAND).for_each(|_| self.draw());
    }

    fn draw(&mut self) {
        for hand in &mut self.hands[..self.players.count] {
            hand.extend(self.draw_pile.pop_front());
        }
    }

    fn round(&mut self, dice: &mut Dice, watch: &mut impl FnMut(&Self, Event)) {
        let players = self.players.count;
        let mut table = [PlayingCard::default(); MOST_PLAYERS];
        for (seat, visible) in table[..players].iter_mut().enumerate() {
            let choice = self.choose(seat, dice);
            let card = self.hands[seat].remove(choice);
            self.piles[seat].push(card);
            self.played[seat] = card;
            *visible = self.cards[card];
            self.target += visible.modifier();
        }
        let (slap, combinations) = slap::judge(&table[..players], self.target);
        watch(self, Event::Round { slap, combinations });

        let mistaken = dice
            .random_bool(self.players.mistakes)
            .then(|| dice.random_range(0..players));
        if let Some(seat) = mistaken {
            let paid = self.won[seat].pop();
            self.draw_pile.extend(paid);
            watch(self, Event::WrongSlap { seat, paid });
        }

        let worth =
            |group: &SeatSet| -> usize { group.seats().map(|seat| self.piles[seat].len()).sum() };
        if let Some(named) = combinations.iter().max_by_key(worth) {
            let cards = worth(&named);
            let seat = match mistaken {
                Some(out) => (out + dice.random_range(1..players)) % players,
                None => dice.random_range(0..players),
            };
            for pile in named.seats() {
                self.won[seat].append(&mut self.piles[pile]);
            }
            self.target = GLOMBER;
            watch(self, Event::Win { seat, named, cards });
        }
    }

    /// Which card of its hand a seat plays. Of equal cards, the one held longest.
    fn choose(&self, seat: usize, dice: &mut Dice) -> usize {
        let sign = match self.players.model {
            Model::Random => return dice.random_range(0..HAND),
            Model::Low => 1,
            Model::High => -1,
        };
        let rank = |&held: &usize| sign * self.cards[self.hands[seat][held]].value;
        (0..HAND).min_by_key(rank).unwrap_or(0)
    }
}
