//! `deal`: the cards go round, with a stated remainder.

use super::finding::{Checked, Proof, fails, holds, required};
use super::groups::Group;
use super::oddness;
use super::wording::{self, listed};
use crate::base::diagnostic::{Code, Diagnostic, counted};
use crate::deck::file::{Bounds, Deal};

pub(super) fn check(deal: &Deal, group: &Group, proof: &mut Proof) -> Checked {
    let players = required(&deal.players, "players", "deal = { players = \"2..4\" }")?;
    let tables = players.list(&proof.deck.shared_scope(), &mut proof.work)?;
    let hand = deal.hand.get().map(|hand| *hand as usize);
    let remainders: Vec<Bounds> = match (deal.remainder.get(), hand) {
        (Some(given), _) => (given.values())
            .map(|amount| amount.bounds(&proof.deck.shared_scope(), &mut proof.work))
            .collect::<Result<_, _>>()?,
        (None, Some(_)) => vec![Bounds {
            low: Some(0.0),
            high: None,
        }],
        (None, None) => vec![Bounds::exactly(0.0)],
    };
    let wrong_value = |cause: String| Diagnostic::error(Code::WrongValue, cause);
    if remainders.len() != 1 && remainders.len() != tables.len() {
        let (given, wanted) = (
            counted(remainders.len(), "remainder"),
            counted(tables.len(), "number"),
        );
        return Err(
            wrong_value(format!("this deal has {given} for {wanted} of players"))
                .hint("give one remainder for each number of players, or one for all"),
        );
    }
    if hand == Some(0) {
        return Err(wrong_value("a hand cannot be empty".into()).hint("give `hand` 1 or more"));
    }
    let cards = group.copies();
    let (mut deals, mut wrong) = (Vec::new(), Vec::new());
    for (players, wanted) in tables.iter().zip(remainders.iter().cycle()) {
        let Some(players @ 1..) = players.as_int().and_then(|it| usize::try_from(it).ok()) else {
            return Err(wrong_value(format!(
                "there cannot be {} players",
                wording::shown(players)
            ))
            .hint("give whole numbers, 1 or more"));
        };
        let each = hand.unwrap_or((cards / players).max(1));
        let table = counted(players, "player");
        match cards.checked_sub(each.saturating_mul(players)) {
            Some(0) if wanted.contains(0.0) => deals.push(format!("{each} each to {table}")),
            Some(left) if wanted.contains(left as f64) => {
                deals.push(format!("{each} each to {table} with {left} left"))
            }
            Some(left) => wrong.push(format!("{table}: {each} each leaves {left}, not {wanted}")),
            None => wrong.push(format!("{table}: too few cards for {each} each")),
        }
    }
    if wrong.is_empty() {
        let dealt = wording::cards_that(cards, "deals", "deal");
        return holds(format!("{dealt} {}", listed(&deals, 6, " and ")));
    }
    let cause = format!(
        "{} not deal as stated",
        wording::cards_that(cards, "does", "do")
    );
    let cards = oddness::by_copies(group, proof.deck);
    let mut notes = wording::lines(&wrong, String::clone);
    notes.extend(wording::found(&cards));
    fails(cause, notes, cards)
}
