//! Finds where a key or a text was written in the deck file. Only a report of a fault asks, so the
//! file is read again for it.

use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::diagnostic::{Place, Source};
use crate::expr::composed;
use crate::files::{FilePath, Files};

/// One text in the deck file.
pub(crate) struct Written {
    /// The keys that lead to it. A list adds none.
    pub keys: Vec<Arc<str>>,
    pub text: Arc<str>,
    pub place: Place,
}

impl Written {
    pub fn is_under(&self, keys: &[&str]) -> bool {
        keys.len() <= self.keys.len() && keys.iter().zip(&self.keys).all(|(a, b)| *a == &**b)
    }
}

/// Every text in a deck file, in order. A deck with no file has none.
pub(crate) fn texts(files: &Files, file: &FilePath) -> Vec<Written> {
    let mut found = Vec::new();
    if let Ok(source) = files.source(file)
        && let Ok(table) = DeTable::parse(&source.text)
    {
        in_table(table.get_ref(), &source, &mut Vec::new(), &mut found);
    }
    found
}

fn in_table(table: &DeTable, source: &Source, keys: &mut Vec<Arc<str>>, found: &mut Vec<Written>) {
    for (key, value) in table.iter() {
        keys.push(composed(key.get_ref()));
        in_value(value, source, keys, found);
        keys.pop();
    }
}

fn in_value(
    value: &Spanned<DeValue>,
    source: &Source,
    keys: &mut Vec<Arc<str>>,
    found: &mut Vec<Written>,
) {
    match value.get_ref() {
        DeValue::String(text) => found.push(Written {
            keys: keys.clone(),
            text: composed(text),
            place: source.at(value.span()),
        }),
        DeValue::Array(items) => (items.iter()).for_each(|it| in_value(it, source, keys, found)),
        DeValue::Table(table) => in_table(table, source, keys, found),
        _ => {}
    }
}
