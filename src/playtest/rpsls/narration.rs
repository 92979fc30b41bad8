//! Rulings and moves, in words and as JSON. People count seats from 1.

use serde_json::json;

use super::game::{Event, Game, HandRound, TEMPTING, Throw};
use super::read::Rpsls;
use super::throw::{Fall, Taker};
use crate::base::diagnostic::{counted, listed};
use crate::playtest::report::{Move, Ruling, winners_move};
use crate::playtest::setup::Setup;

pub(super) fn models(setup: &Setup) -> Vec<String> {
    let mut models = vec![
        "Each player throws the top card of a shuffled pile, and shows a random sign in a hand round."
            .to_owned(),
        "Seats are numbered in the order that the opening hand rounds set: seat 1 throws first."
            .to_owned(),
    ];
    if let Some(target) = setup.target {
        let points = counted(target, "point");
        models.push(format!("A player claims the match on reaching {points}."));
        models.push(format!(
            "One who takes a throw and is still up to {TEMPTING} short claims it too soon {}% of the time.",
            setup.mistakes_percent()
        ));
    }
    models
}

impl Rpsls {
    pub(super) fn ruling(&self, table: &[usize]) -> Ruling {
        let (cards, ids) = (&self.pack.cards, self.pack.names(table));
        let (outcome, taker) = self.faces.judge(cards[table[0]], cards[table[1]]);
        let points: i64 = table.iter().map(|&card| cards[card].points).sum();
        let (second, stack) = match table.len() {
            2 => ("top", "both cards"),
            _ => ("middle", "all three cards"),
        };
        let player = |place: &str, id: &str| format!("The player of the {place} card, {id},");
        let (winner, who) = match taker {
            Taker::First => (Some(0), player("bottom", ids[0])),
            Taker::Second => (Some(1), player(second, ids[1])),
            Taker::HandRound => (None, "The winner of that round".into()),
        };

        let idle = |third| format!("Only the bottom and middle cards decide, so {third} does not.");
        let mut reasons = Vec::from_iter(ids.get(2).map(idle));
        reasons.push(self.why(table[0], table[1]));
        let worth = counted(points, "point");
        reasons.push(format!("{who} takes {stack}: {worth}."));
        let order = match (outcome, table.len()) {
            (Fall::Up, 2) => "That is an inversion: the winner now throws second.",
            (Fall::Up, _) => {
                "That is an inversion: the player of the top card leads, so the winner throws second."
            }
            (_, 2) => "The order stays.",
            _ => "The lead moves one seat counter-clockwise, to the player of the middle card.",
        };
        reasons.push(order.into());
        Ruling {
            outcome: outcome.name().into(),
            players: ids.len(),
            table: ids.iter().map(ToString::to_string).collect(),
            reasons,
            facts: json!({
                "winner": winner.map(|at| ids[at]),
                "winning_position": winner.map(|at| at + 1),
                "points": points,
                "inversion": outcome == Fall::Up,
            }),
        }
    }

    fn why(&self, first: usize, second: usize) -> String {
        let (first, second) = (self.pack.cards[first], self.pack.cards[second]);
        let name = |face: usize| &self.faces.names[face];
        match (first.face, second.face) {
            (None, None) => "Two jokers tie, so their players play a hand round.".into(),
            (None, _) | (_, None) => "A joker beats every face.".into(),
            (Some(a), Some(b)) if a != b => {
                let order = if self.faces.beats(a, b) {
                    [a, b]
                } else {
                    [b, a]
                };
                let [winner, loser] = order.map(name);
                format!("The faces differ, and {winner} beats {loser}.")
            }
            (Some(face), _) if first.number == second.number => format!(
                "Both are {} {}, so their players play a hand round.",
                name(face),
                first.number
            ),
            (Some(face), _) => format!(
                "Both faces are {}, so the higher number wins: {} over {}.",
                name(face),
                first.number.max(second.number),
                first.number.min(second.number)
            ),
        }
    }

    pub(super) fn tell(&self, game: &Game, event: Event) -> Move {
        let player = |player: usize| char::from(b'A' + player as u8);
        let scores = &game.scores[..game.players];
        match event {
            Event::Opening(round) => {
                let (winner, loser) = (player(round.winner), player(round.loser));
                let words = format!("Hand round: {winner} beats {loser}, {}.", self.signs(round));
                let facts = json!({ "winner": winner, "loser": loser });
                Move::new("hand-round", words, facts)
            }
            Event::Seated(order) => {
                let players = &order.map(player)[..game.players];
                let seats =
                    (players.iter().zip(1..)).map(|(who, seat)| format!("{who} is seat {seat}"));
                let words = format!("{}. Seat 1 throws first.", listed(seats));
                Move::new("seats", words, json!({ "players": players }))
            }
            Event::Deal => {
                let (each, aside) = (game.piles[0].len(), self.pack.names(&game.aside));
                let mut words = format!("Deal {} each", counted(each, "card"));
                if !aside.is_empty() {
                    words += &format!(", and set {} aside", listed(&aside));
                }
                Move::new("deal", words + ".", json!({ "each": each, "aside": aside }))
            }
            Event::Throw(throw) => self.tell_throw(game, throw),
            Event::Claim { seat, upheld } => {
                let (seat, points) = (seat + 1, scores[seat]);
                let verdict = match upheld {
                    true => "enough",
                    false => "short, so they lose",
                };
                let words =
                    format!("Seat {seat} claims the match. The recount gives {points}: {verdict}.");
                let facts = json!({ "seat": seat, "points": points, "upheld": upheld });
                Move::new("claim", words, facts)
            }
            Event::End { winners } => winners_move("Points", scores, &winners),
        }
    }

    fn tell_throw(&self, game: &Game, throw: Throw) -> Move {
        let ids = self.pack.names(&throw.cards[..game.players]);
        let seats = (0..game.players).map(|at| (throw.lead + at) % game.players + 1);
        let thrown = Vec::from_iter(seats.zip(&ids).map(|(seat, id)| format!("{seat}: {id}")));
        let (outcome, winner, points) = (throw.outcome.name(), throw.winner + 1, throw.points);
        let mut words = format!("  {:<1$} ", thrown.join(", "), 16 * game.players);
        words += &format!("{outcome:<9}  seat {winner} takes {points}");
        if let Some(round) = throw.hand_round {
            words += &format!(" by hand, {},", self.signs(round));
        }
        words += &format!(" and has {}", game.scores[throw.winner]);
        if throw.outcome == Fall::Up {
            words += "; inversion";
        }
        let facts = json!({
            "lead": throw.lead + 1,
            "table": ids,
            "outcome": outcome,
            "winner": winner,
            "points": points,
            "scores": game.scores[..game.players],
        });
        Move::new("throw", words, facts)
    }

    fn signs(&self, round: HandRound) -> String {
        let [won, lost] = [round.winning_face, round.losing_face].map(|it| &self.faces.names[it]);
        format!("{won} over {lost}")
    }
}
