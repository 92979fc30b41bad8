//! The checks on each card's own fields: `unique`, `present`, `values` and `every`.

use rustc_hash::FxHashSet;

use super::finding::{Checked, Proof, fails, holds, proves_nothing};
use super::groups::{Group, by_values, field_list, no_fields, values_of};
use super::oddness::rarest_first;
use super::wording::{self, assignments, cards_that, listed};
use crate::base::diagnostic::counted;
use crate::deck::file::{Domain, Entries, Several};
use crate::deck::{Card, copies};
use crate::expr::{Expression, Identity, Value};

fn quoted(fields: &[std::sync::Arc<str>]) -> String {
    let names: Vec<String> = fields.iter().map(|field| format!("`{field}`")).collect();
    listed(&names, 10, " and ")
}

pub(super) fn unique(names: &Several<String>, group: &Group, proof: &mut Proof) -> Checked {
    let fields = field_list(names, proof)?;
    let mut split = by_values(&fields, &group.cards, proof)?;
    split.retain(|(values, _)| !values.iter().all(Value::is_blank));
    let (names, different) = (quoted(&fields), split.len());
    if different == 0 {
        return proves_nothing(&format!("no card has a value for {names}"));
    }
    split.retain(|(_, cards)| copies(cards) > 1);
    if split.is_empty() {
        return holds(format!(
            "no two of {} share {names}",
            counted(different, "card")
        ));
    }
    split.sort_by_key(|(_, cards)| copies(cards));
    let sharing: usize = split.iter().map(|(_, cards)| copies(cards)).sum();
    let notes = wording::lines(&split, |(values, cards)| {
        format!(
            "{} ({})",
            assignments(&fields, values),
            wording::cards(cards)
        )
    });
    fails(
        format!("{sharing} cards share their {names} with another"),
        notes,
        split.into_iter().flat_map(|(_, cards)| cards),
    )
}

pub(super) fn present(names: &Several<String>, group: &Group, proof: &mut Proof) -> Checked {
    let fields = field_list(names, proof)?;
    let mut lacking = vec![Vec::new(); fields.len()];
    let mut incomplete = 0;
    for card in &group.cards {
        let values = values_of(&fields, card, proof)?;
        incomplete += usize::from(values.iter().any(Value::is_blank));
        for (value, cards) in values.iter().zip(&mut lacking) {
            cards.extend(value.is_blank().then_some(*card));
        }
    }
    if incomplete == 0 {
        return holds(format!("every card has {}", quoted(&fields)));
    }
    let mut lacking: Vec<_> = (fields.iter().zip(lacking))
        .filter(|(_, cards)| !cards.is_empty())
        .collect();
    lacking.sort_by_key(|(_, cards)| cards.len());
    let notes = wording::lines(&lacking, |(field, cards)| {
        format!("no `{field}`: {}", wording::cards(cards))
    });
    fails(
        format!(
            "{} a field that must be present",
            cards_that(incomplete, "lacks", "lack")
        ),
        notes,
        lacking.into_iter().flat_map(|(_, cards)| cards),
    )
}

pub(super) fn values(allowed: &Entries<Domain>, group: &Group, proof: &mut Proof) -> Checked {
    if allowed.0.is_empty() {
        return Err(no_fields());
    }
    let scope = proof.deck.shared_scope();
    let mut demands = Vec::new();
    let mut wrong: Vec<(&Card, usize)> = Vec::new();
    for (index, (field, choices)) in allowed.0.iter().enumerate() {
        scope
            .check_field(field)
            .map_err(|it| it.at(choices.place.clone()))?;
        let mut members: FxHashSet<Identity> = FxHashSet::default();
        demands.push(match &choices.value {
            Domain::Range(bounds) => bounds.to_string(),
            Domain::List(_) => {
                let list = choices.value.list(&scope, &mut proof.work)?;
                members.extend(list.iter().map(Value::identity));
                listed(
                    &list.iter().map(wording::shown).collect::<Vec<_>>(),
                    8,
                    " or ",
                )
            }
        });
        for card in &group.cards {
            let value = &values_of(std::slice::from_ref(field), card, proof)?[0];
            let is_allowed = match &choices.value {
                Domain::Range(bounds) => value.as_number().is_some_and(|it| bounds.contains(it)),
                Domain::List(_) => members.contains(&value.identity()),
            };
            wrong.extend((!is_allowed).then_some((*card, index)));
        }
    }
    if wrong.is_empty() {
        let shown: Vec<String> = (allowed.0.iter().zip(&demands))
            .map(|((field, _), demand)| format!("`{field}` is always {demand}"))
            .collect();
        return holds(shown.join("; "));
    }
    rarest_first(&mut wrong, |(card, index)| {
        (*index, card.field(&allowed.0[*index].0).identity())
    });
    let notes = wording::lines(&wrong, |(card, index)| {
        let field = &allowed.0[*index].0;
        let value = wording::shown(&card.field(field));
        format!(
            "{field} = {value}, not {} ({})",
            demands[*index],
            wording::cards(&[card])
        )
    });
    let verb = if wrong.len() == 1 { "is" } else { "are" };
    fails(
        format!("{} {verb} not allowed", counted(wrong.len(), "value")),
        notes,
        wrong.into_iter().map(|(card, _)| card),
    )
}

pub(super) fn every(test: &Expression, group: &Group, proof: &mut Proof) -> Checked {
    test.check_names(&proof.deck.shared_scope())?;
    let mut wrong = Vec::new();
    for card in &group.cards {
        wrong.extend((!proof.evaluate(test, card)?.is_true()).then_some(*card));
    }
    if wrong.is_empty() {
        return holds(format!("every card meets `{}`", test.text()));
    }
    let fields: Vec<std::sync::Arc<str>> = test
        .fields()
        .filter(|name| *name != "id")
        .map(Into::into)
        .collect();
    rarest_first(&mut wrong, |card| {
        Vec::from_iter(fields.iter().map(|field| card.field(field).identity()))
    });
    let notes = wording::lines(&wrong, |card| wording::card_with(&fields, card));
    fails(
        format!(
            "{} not meet `{}`",
            cards_that(wrong.len(), "does", "do"),
            test.text()
        ),
        notes,
        wrong,
    )
}
