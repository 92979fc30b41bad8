//! The PDF that DriveThruCards asks for: one side on each page, each back before its front.

use super::{Print, Scaling};
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::base::presets::{Layout, Part, Sides};
use crate::base::units::{Length, Size};
use crate::deck::Deck;
use crate::impose::{Choices, Marks, Order};
use std::sync::Arc;

pub(crate) const INK_LIMIT: u16 = 240;
const BLEED: Length = Length::inches(0.125);
const POKER: Size = Size::new(Length::inches(2.5), Length::inches(3.5));
/// A card this near to poker is taken for it, as 63 × 88 mm is.
const NEAR: f64 = 0.02;

/// The first option that the service would have to ignore, and why.
fn conflict(print: &Print, ink_limit: u16) -> Option<(&'static str, &'static str)> {
    const PAGE: &str = "takes one side on each page, at the size of the card";
    const PAIRS: &str = "takes each back, then its front";
    const BARE: &str = "does its own cutting";
    let choices = &print.choices;
    let is_other =
        |length: Option<Length>, wanted| length.is_some_and(|length| !length.is_close(wanted));
    let conflicts = [
        (
            choices
                .layout
                .is_some_and(|layout| layout != Layout::Single),
            "--layout",
            PAGE,
        ),
        (choices.paper.is_some(), "--paper", PAGE),
        (choices.margin.is_some(), "--margin", PAGE),
        (choices.gap.is_some(), "--gap", PAGE),
        (choices.flip.is_some(), "--flip", PAGE),
        (choices.offset.is_some(), "--offset", PAGE),
        (
            choices.order.is_some_and(|order| order != Order::BackFirst),
            "--order",
            PAIRS,
        ),
        (
            choices.sides.is_some_and(|sides| sides != Sides::Both),
            "--sides",
            PAIRS,
        ),
        (
            choices.marks.is_some_and(|marks| marks != Marks::None),
            "--marks",
            BARE,
        ),
        (choices.corner_radius.is_some(), "--corners", BARE),
        (
            is_other(choices.bleed, BLEED),
            "--bleed",
            "takes 1/8 in of bleed",
        ),
        (
            ink_limit > INK_LIMIT,
            "--ink-limit",
            "takes at most 240% ink",
        ),
        (
            print
                .parts
                .iter()
                .flatten()
                .any(|part| *part != Part::Cards),
            "--parts",
            "takes only cards in this file",
        ),
    ];
    conflicts
        .into_iter()
        .find(|(is_met, ..)| *is_met)
        .map(|(_, flag, why)| (flag, why))
}

/// `print`, laid out for the service. The cards are scaled to `size`, or else must be poker cards.
pub(crate) fn prepare(
    deck: &Arc<Deck>,
    print: Print,
    size: Option<Size>,
    ink_limit: u16,
) -> Result<Print, Diagnostics> {
    if let Some((flag, why)) = conflict(&print, ink_limit) {
        let cause = format!("`{flag}` cannot go with `--service`, because DriveThruCards {why}");
        return Err(Diagnostic::usage(cause)
            .hint(format!("leave out `{flag}`"))
            .into());
    }
    let scaling = Scaling(size.unwrap_or(POKER));
    let mut faults = Diagnostics::default();
    for card in deck.select(print.only.as_deref())? {
        let cut = scaling.cut(card.size);
        let ratios = [card.size.width / cut.width, card.size.height / cut.height];
        if size.is_none() && ratios.iter().any(|ratio| (ratio - 1.0).abs() > NEAR) {
            let cause = format!("this service has no preset for cards of {}", card.size);
            let error = Diagnostic::error(Code::ServiceSize, cause).at(deck.size_place.clone());
            faults.push(error.hint("add `--service-size poker`, or another size that it sells, to scale the cards to it"));
        }
        if card.back.is_none() {
            let error = Diagnostic::error(
                Code::ServiceBack,
                "DriveThruCards needs a back for every card",
            );
            let error = error.at(card.place.clone()).on_card(card.id.clone());
            faults.push(error.hint("give it a `back`, even a blank one"));
        }
    }
    if faults.has_errors() {
        return Err(faults);
    }
    let choices = Choices {
        layout: Some(Layout::Single),
        bleed: Some(BLEED),
        order: Some(Order::BackFirst),
        ..Choices::default()
    };
    Ok(Print {
        choices,
        parts: Some(vec![Part::Cards]),
        scaling: Some(scaling),
        ..print
    })
}
