//! `same_back`: no card can be told from behind.

use indexmap::IndexMap;

use super::groups::Group;
use super::wording::{self, fails};
use super::{Checked, Context, Finding};
use crate::base::diagnostic::counted;
use crate::deck::{Card, copies};

pub(super) fn check(
    back: &dyn Fn(usize) -> Option<u128>,
    group: &Group,
    context: &mut Context,
) -> Checked {
    let mut kinds: IndexMap<_, Vec<&Card>> = IndexMap::new();
    for card in &group.cards {
        let fingerprint = context.deck.cards.element_offset(card).and_then(back);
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
        return Ok(fails(
            "these cards have no backs, so this rule proves nothing".into(),
            Vec::new(),
        ));
    }
    if kinds.len() <= 1 {
        return Ok(Finding::Holds(format!(
            "one back on {}",
            counted(group.copies(), "card")
        )));
    }
    let mut kinds: Vec<Vec<&Card>> = kinds.into_values().collect();
    kinds.sort_by_key(|cards| std::cmp::Reverse(copies(cards)));
    let marked = wording::cards_that(group.copies() - copies(&kinds[0]), "is", "are");
    let notes = wording::lines(&kinds[1..], |cards| {
        let how = match cards[0] {
            card if card.back.is_none() => "no back",
            card if !card.size.is_close(kinds[0][0].size) => "another size",
            _ => "another back",
        };
        format!("{how}: {}", wording::cards(cards))
    });
    Ok(fails(
        format!(
            "{marked} marked: from behind, not like `{}`",
            kinds[0][0].id
        ),
        notes,
    ))
}
