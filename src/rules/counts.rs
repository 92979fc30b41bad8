//! `count` and `sum`.

use super::finding::{Checked, Proof, fails, holds, required};
use super::groups::Group;
use super::{oddness, wording};
use crate::base::diagnostic::{Code, Diagnostic, counted};
use crate::deck::Card;
use crate::deck::file::{Amount, Setting};
use crate::expr::NUMBER_HINT;
use crate::expr::{Expression, Value, Work};

pub(super) fn count(wanted: &Amount, group: &Group, proof: &mut Proof) -> Checked {
    let wanted = wanted.bounds(&proof.deck.shared_scope(), &mut proof.work)?;
    let found = group.copies();
    if wanted.contains(found as f64) {
        return holds(counted(found, "card"));
    }
    let verb = if found == 1 { "is" } else { "are" };
    let cause = format!(
        "there {verb} {}, but there should be {wanted}",
        counted(found, "card")
    );
    let cards = oddness::by_copies(group, proof.deck);
    fails(cause, Vec::from_iter(wording::found(&cards)), cards)
}

pub(super) fn sum(
    term: &Expression,
    equals: &Setting<Amount>,
    group: &Group,
    proof: &mut Proof,
) -> Checked {
    let wanted = required(equals, "equals", "equals = 100")?;
    let wanted = wanted.bounds(&proof.deck.shared_scope(), &mut proof.work)?;
    let numbers = numbers(term, &group.cards, proof)?;
    // Whole parts are added exactly, so that rounding cannot build up over many cards.
    let (mut whole, mut fraction) = (0.0, 0_i128);
    for (number, card) in numbers.iter().zip(&group.cards) {
        whole += number.trunc() * f64::from(card.count);
        fraction += (number.fract() * 1e15).round() as i128 * i128::from(card.count);
    }
    let total = whole + fraction as f64 / 1e15;
    let words = format!("`{}` adds up to {}", term.text(), Value::from_number(total));
    if wanted.contains(total) {
        return holds(words);
    }
    let over = format!("over {}", counted(group.copies(), "card"));
    let (notes, cards) = terms(term, group, proof);
    fails(
        format!("{words} {over}, but should be {wanted}"),
        notes,
        cards,
    )
}

/// The cards that make up a total, the odd one out first, and a line for each of the first few.
pub(super) fn terms<'d>(
    term: &Expression,
    group: &Group<'d>,
    proof: &mut Proof,
) -> (Vec<String>, Vec<&'d Card>) {
    const MOST_SHOWN: usize = 4;
    // Other groups' cards are looked at too, and a fault in one of those is not this group's.
    let mut number = |card: &Card| {
        let scope = proof.deck.scope(card);
        proof.work.charge(Work::STEP).ok()?;
        term.evaluate(&scope, &mut proof.work).ok()?.as_number()
    };
    let cards = oddness::by_number(group, &mut number);
    let line = |card: &&Card| {
        let value = Value::from_number(number(card).unwrap_or_default());
        format!("{} = {value} ({})", term.text(), wording::cards(&[card]))
    };
    let mut notes: Vec<String> = cards.iter().take(MOST_SHOWN).map(line).collect();
    if cards.len() > MOST_SHOWN {
        notes.push(format!("and {} more", cards.len() - MOST_SHOWN));
    }
    (notes, cards)
}

/// The number that `term` gives on each card.
pub(super) fn numbers(
    term: &Expression,
    cards: &[&Card],
    proof: &mut Proof,
) -> Result<Vec<f64>, Diagnostic> {
    term.check_names(&proof.deck.shared_scope())?;
    let mut numbers = Vec::new();
    let mut wrong: Vec<(&Card, Value)> = Vec::new();
    for card in cards {
        let value = proof.evaluate(term, card)?;
        match value.as_number() {
            Some(number) => numbers.push(number),
            None if wrong.len() < wording::MOST_LINES => wrong.push((card, value)),
            None => {}
        }
    }
    let Some((_, first)) = wrong.first() else {
        return Ok(numbers);
    };
    let text = term.text();
    let leave_out = format!("leave such cards out with `where`, or add up `{text}|default(0)`");
    let (code, hint) = match first {
        Value::Lacking(_) => (Code::FieldMissing, &*leave_out),
        blank if blank.is_blank() => (Code::WrongType, &*leave_out),
        _ => (Code::WrongType, NUMBER_HINT),
    };
    let have = wording::cards_that(cards.len() - numbers.len(), "has", "have");
    let fault = Diagnostic::error(
        code,
        format!("cannot add up `{text}`: {have} no number for it"),
    );
    let fault = match &wrong[..] {
        [(card, only)] if only.as_str().is_some() => fault.about(only).on_card(card.id.clone()),
        _ => fault,
    };
    let line = |(card, value): &(&Card, Value)| {
        format!("{}: {}", wording::cards(&[card]), value.described())
    };
    Err(wrong
        .iter()
        .map(line)
        .fold(fault, Diagnostic::note)
        .hint(hint))
}
