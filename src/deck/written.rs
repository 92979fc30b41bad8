//! Finds where a key or a text was written in the deck's files. Few runs ask, so the files are read
//! again for it.

use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::file::{self, Chain, Tier};
use crate::base::diagnostic::{Diagnostics, Place};
use crate::expr::composed;

/// One text in a deck file.
pub(crate) struct Written {
    /// The keys that lead to it. A list adds none.
    pub keys: Vec<Arc<str>>,
    pub text: Arc<str>,
    pub place: Place,
    /// The number of its file in the chain.
    pub tier: usize,
}

impl Written {
    pub fn is_under(&self, keys: &[&str]) -> bool {
        keys.len() <= self.keys.len() && keys.iter().zip(&self.keys).all(|(a, b)| *a == &**b)
    }
}

/// Every text of a deck, in order, but for those that a later file replaces.
pub(crate) fn texts(chain: &Chain) -> Vec<Written> {
    let mut found = Vec::new();
    if let Some(table) = file::merged(chain, &mut Diagnostics::default()) {
        in_table(&table, chain, &mut Vec::new(), &mut found);
    }
    found
}

/// The text that one file gives a key, whether or not a later file replaces it.
pub(super) fn own(tier: &Tier, table: &str, key: &str) -> Option<String> {
    let file = DeTable::parse(&tier.source.text).ok()?;
    let value = file.get_ref().get(table)?.get_ref().get(key)?;
    Some(value.get_ref().as_str()?.to_owned())
}

fn in_table(table: &DeTable, chain: &Chain, keys: &mut Vec<Arc<str>>, found: &mut Vec<Written>) {
    for (key, value) in table.iter() {
        keys.push(composed(key.get_ref()));
        in_value(value, chain, keys, found);
        keys.pop();
    }
}

fn in_value(
    value: &Spanned<DeValue>,
    chain: &Chain,
    keys: &mut Vec<Arc<str>>,
    found: &mut Vec<Written>,
) {
    match value.get_ref() {
        DeValue::String(text) => found.push(Written {
            keys: keys.clone(),
            text: composed(text),
            place: chain.place(value.span()),
            tier: chain.number_at(value.span().start),
        }),
        DeValue::Array(items) => (items.iter()).for_each(|it| in_value(it, chain, keys, found)),
        DeValue::Table(table) => in_table(table, chain, keys, found),
        _ => {}
    }
}
