//! Finds cards that cannot be told apart on the table.

use rustc_hash::FxHashMap;

use crate::base::cache::{Key, KeyBuilder};
use crate::base::diagnostic::{Code, Diagnostic, some_of};
use crate::deck::{Card, Deck};

/// Cards that look alike although their fields differ. Rows with equal fields are just copies.
pub(super) fn identical<'d>(
    deck: &Deck,
    looks: impl Iterator<Item = (&'d Card, Key)>,
) -> Option<Diagnostic> {
    let names: Vec<String> = deck.field_names().map(str::to_owned).collect();
    let fields = |card: &Card| {
        let mut key = KeyBuilder::new();
        deck.scope(card).hash_names(&names, &mut key);
        key.text(card.front.as_str());
        key.build()
    };
    let (mut first_with, mut twins) = (FxHashMap::default(), Vec::new());
    for (card, look) in looks {
        let first = *first_with.entry(look).or_insert(card);
        if first.id != card.id && fields(first) != fields(card) {
            twins.push((first, card));
        }
    }
    let (first, second) = twins.first()?;
    let differing: Vec<&String> = names
        .iter()
        .filter(|name| first.field(name).brief() != second.field(name).brief())
        .collect();
    let advice = Diagnostic::warning(Code::CardsIdentical, "different cards come out identical")
        .at(second.place.clone());
    let advice = twins.iter().fold(advice, |advice, (first, second)| {
        advice.on_card(first.id.clone()).on_card(second.id.clone())
    });
    let difference = if differing.is_empty() {
        "their fronts' files".into()
    } else {
        some_of(&differing, 5)
    };
    Some(
        advice
            .note(format!(
                "`{}` and `{}` differ only in {difference}",
                first.id, second.id
            ))
            .hint("show the difference on the card, or make them one card with a `count`"),
    )
}
