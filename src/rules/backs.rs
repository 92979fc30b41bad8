//! `same_back`: no card can be told from behind.

use indexmap::IndexMap;

use super::finding::{Checked, Finding, Proof, fails, holds, proves_nothing};
use super::groups::Group;
use super::wording;
use crate::base::diagnostic::counted;
use crate::deck::{Card, copies};

pub(super) fn check(
    back: &dyn Fn(usize) -> Option<u128>,
    group: &Group,
    proof: &mut Proof,
) -> Checked {
    let mut kinds: IndexMap<_, Vec<&Card>> = IndexMap::new();
    for card in &group.cards {
        let fingerprint = proof.deck.cards.element_offset(card).and_then(back);
        if card.back.is_some() && fingerprint.is_none() {
            return Ok(Finding::Unknown);
        }
        // A card of another size is marked too.
        kinds
            .entry((fingerprint, card.size.to_string()))
            .or_default()
            .push(card);
    }
    if !group.cards.is_empty() && group.cards.iter().all(|card| card.back.is_none()) {
        return proves_nothing("these cards have no backs");
    }
    if kinds.len() <= 1 {
        return holds(format!("one back on {}", counted(group.copies(), "card")));
    }
    let mut kinds: Vec<Vec<&Card>> = kinds.into_values().collect();
    kinds.sort_by_key(|cards| std::cmp::Reverse(copies(cards)));
    kinds[1..].sort_by_key(|cards| copies(cards));
    let marked = wording::cards_that(group.copies() - copies(&kinds[0]), "is", "are");
    let notes = wording::lines(&kinds[1..], |cards| {
        let how = match cards[0] {
            card if card.back.is_none() => "no back",
            card if !card.size.is_close(kinds[0][0].size) => "another size",
            _ => "another back",
        };
        format!("{how}: {}", wording::cards(cards))
    });
    fails(
        format!(
            "{marked} marked: from behind, not like `{}`",
            kinds[0][0].id
        ),
        notes,
        kinds[1..].iter().flatten().copied(),
    )
}
