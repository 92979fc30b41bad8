//! Rulings and moves, in words and as JSON. People count seats from 1.

use serde_json::json;

use super::game::{Event, Game};
use super::read::Glombers;
use super::slap::{
    self, EXCLAMATION, GLOMBER, NONE, Objection, PlayingCard, SeatSet, SeatSets, Slap,
};
use crate::base::diagnostic::{counted, listed};
use crate::playtest::report::{Move, Ruling, winners_move};
use crate::playtest::setup::{Model, Setup};

pub(super) fn models(setup: &Setup) -> Vec<String> {
    let card = match setup.model.unwrap_or_default() {
        Model::Random => "a random card",
        Model::Low => "the card of lowest value",
        Model::High => "the card of highest value",
    };
    vec![
        format!("Each player plays {card} from their hand."),
        "Reflexes are equal: a random player wins each Glomber, and names the sum that takes most cards."
            .into(),
        format!(
            "In {}% of rounds a random player slaps wrongly first, and cannot win that round.",
            setup.mistakes_percent()
        ),
    ]
}

impl Glombers {
    /// `shown` is the target that the table's own modifiers make.
    pub(super) fn ruling(&self, table: &[usize], shown: i64, target: i64) -> Ruling {
        let cards: Vec<PlayingCard> = table.iter().map(|&card| self.pack.cards[card]).collect();
        let ids = self.pack.names(table);
        let (slap, combinations) = slap::judge(&cards, target);

        let mut reasons = vec![target_in_words(&cards, shown, target)];
        for group in slap::sums(&cards, target).iter() {
            let sum = self.group(table, group).join(" + ");
            reasons.push(match slap::objection(&cards, group) {
                None if group.size() == 1 => format!("{sum} is a Glomber by itself."),
                None => format!("{sum} make {target}."),
                Some(Objection::Alone) => format!(
                    "{sum} does not count by itself: only a {GLOMBER} can, when the target is {GLOMBER}."
                ),
                Some(Objection::DrawsIn { glomber, left_out }) => format!(
                    "{sum} does not count: {} draws in every card of its limb, and {} is left out.",
                    ids[glomber], ids[left_out]
                ),
            });
        }
        reasons.push(match slap {
            Slap::Nothing => format!("No combination makes {target}, so slap nothing."),
            Slap::Limb { limb, seat } => format!(
                "That is the only combination, and its highest card is {}, so slap the {}.",
                ids[seat], self.limbs[limb]
            ),
            Slap::Tied => {
                "That is the only combination, and its highest value is tied, so slap the exclamation.".into()
            }
            Slap::Several => format!(
                "There are {} combinations, so slap the exclamation and name one of them.",
                combinations.iter().count()
            ),
        });
        Ruling {
            outcome: self.name(slap).into(),
            players: ids.len(),
            table: ids.iter().map(ToString::to_string).collect(),
            reasons,
            facts: json!({ "target": target, "combinations": self.groups(table, combinations) }),
        }
    }

    pub(super) fn tell(&self, game: &Game, event: Event, round: usize) -> Move {
        let players = game.players.count;
        let table = &game.played[..players];
        let hands = Vec::from_iter(game.hands[..players].iter().map(|it| self.pack.names(it)));
        let holdings = |event, heading: &str| {
            let mut words = heading.to_owned();
            for (hand, seat) in hands.iter().zip(1..) {
                words += &format!("\n  seat {seat}: {}", hand.join(", "));
            }
            Move::new(event, words, json!({ "hands": hands }))
        };
        match event {
            Event::Deal => holdings("deal", "Deal:"),
            Event::Pass => holdings("pass", "Pass to the left:"),
            Event::Round { slap, combinations } => {
                let (ids, outcome) = (self.pack.names(table), self.name(slap));
                let call = if outcome == NONE { "nothing" } else { outcome };
                let (shown, target) = (ids.join(", "), game.target);
                let words = format!("Round {round}: {shown}. Target {target}: slap {call}.");
                let facts = json!({
                    "round": round,
                    "table": ids,
                    "target": target,
                    "outcome": outcome,
                    "combinations": self.groups(table, combinations),
                });
                Move::new("round", words, facts)
            }
            Event::WrongSlap { seat, paid } => {
                let paid = paid.map(|card| &*self.pack.ids[card]);
                let price = paid.map_or("has no card to pay".into(), |id| {
                    format!("puts {id} under the draw pile")
                });
                let words = format!("  Seat {} slaps wrongly, and {price}.", seat + 1);
                let facts = json!({ "seat": seat + 1, "paid": paid });
                Move::new("wrong-slap", words, facts)
            }
            Event::Win { seat, named, cards } => {
                let (seat, named) = (seat + 1, self.group(table, named));
                let (sum, won) = (named.join(" + "), counted(cards, "card"));
                let words = format!("  Seat {seat} names {sum}, and wins {won}.");
                let facts = json!({ "seat": seat, "combination": named, "cards": cards });
                Move::new("win", words, facts)
            }
            Event::Draw => {
                let drawn: Vec<_> = hands.iter().filter_map(|hand| hand.last()).collect();
                let left = game.draw_pile.len();
                let words = format!("  They draw {}; {left} left.", listed(&drawn));
                Move::new("draw", words, json!({ "drawn": drawn, "left": left }))
            }
            Event::End { winners } => {
                let scores = Vec::from_iter(game.won[..players].iter().map(|won| won.len() as i64));
                winners_move("The draw pile has run out. Cards won", &scores, &winners)
            }
        }
    }

    fn name(&self, slap: Slap) -> &str {
        match slap {
            Slap::Nothing => NONE,
            Slap::Limb { limb, .. } => &self.limbs[limb],
            Slap::Tied | Slap::Several => EXCLAMATION,
        }
    }

    fn group(&self, table: &[usize], group: SeatSet) -> Vec<&str> {
        let id = |seat: usize| &*self.pack.ids[table[seat]];
        group.seats().map(id).collect()
    }

    fn groups(&self, table: &[usize], groups: SeatSets) -> Vec<Vec<&str>> {
        groups.iter().map(|it| self.group(table, it)).collect()
    }
}

fn target_in_words(table: &[PlayingCard], shown: i64, target: i64) -> String {
    let modifiers = table.iter().filter(|card| card.limb.is_none());
    let visible: Vec<String> = modifiers.map(|card| format!("{:+}", card.value)).collect();
    let mut parts = Vec::new();
    if !visible.is_empty() {
        parts.push(format!("{} on the table", listed(visible)));
    }
    if target != shown {
        parts.push(format!("{:+} from earlier rounds", target - shown));
    }
    match parts.join(", and ").as_str() {
        "" => format!("The target is {target}."),
        parts => format!("The target is {target}: {GLOMBER}, with {parts}."),
    }
}
