//! The start of a deck that extends another: some of that deck's keys, as comments to edit.

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_writer::{ToTomlKey, ToTomlValue};

use super::file::{self, Chain};
use super::model::Deck;
use crate::base::diagnostic::{Diagnostics, printable_name};

/// The other keys of a table are only named.
const LINES_OF_A_TABLE: usize = 6;
const MOST_NAMED: usize = 16;
const MOST_TABLES: usize = 12;
const LONGEST_VALUE: usize = 70;

impl Deck {
    /// The text of a deck file that names this deck as `extends`, and changes nothing yet.
    pub fn extending_file(&self, extends: &str) -> String {
        let mut text = format!(
            "# {}, your way. To change a value, take the `#` from the start of its line.\n\
             # The paths of your own pictures start from this folder, and your own fonts go in fonts/.\n\
             format = 1\nextends = {}\n",
            printable_name(&self.name),
            extends.to_toml_value(),
        );
        let deck = file::merged(&self.chain, &mut Diagnostics::default()).unwrap_or_default();
        let words = (deck.get("text")).and_then(|text| text.get_ref().get(&*self.lang));
        let language = format!("text.{}", self.lang.to_toml_key());
        let sections = [("data", deck.get("data")), (&*language, words)].map(|(name, item)| {
            item.map_or(String::new(), |item| sections(name, item, &self.chain))
        });
        if sections.iter().all(String::is_empty) {
            text += &format!("\n[deck]\n# name = {}\n", quoted(&self.name));
            text += "\n[card]\n# back = \"my-back.svg\"\n";
        }
        text + &sections.concat()
    }
}

/// A table, and then each table in it under a heading of its own.
fn sections(name: &str, item: &Spanned<DeValue>, chain: &Chain) -> String {
    let Some(table) = item.get_ref().as_table() else {
        return String::new();
    };
    let inner = table.iter().filter_map(|(key, item)| {
        let name = format!("{name}.{}", key.get_ref().to_toml_key());
        section(&name, item, true, chain)
    });
    let own = section(name, item, false, chain);
    own.into_iter().chain(inner.take(MOST_TABLES)).collect()
}

fn section(
    name: &str,
    item: &Spanned<DeValue>,
    goes_deeper: bool,
    chain: &Chain,
) -> Option<String> {
    let (mut shown, mut rest) = (String::new(), Vec::new());
    // Plain values and tables are counted apart, so that some of each are shown.
    let mut counts = [0; 2];
    for (key, item) in item.get_ref().as_table()? {
        let key = key.get_ref().to_toml_key();
        let line = match item.get_ref() {
            DeValue::Table(table) if goes_deeper => first_of(&key, table),
            DeValue::Table(_) => continue,
            value => plain(value).map(|it| format!("{key} = {it}{}", comment(item, chain))),
        };
        let count = &mut counts[usize::from(item.get_ref().is_table())];
        match line.filter(|_| *count < LINES_OF_A_TABLE) {
            Some(line) => {
                *count += 1;
                shown += &format!("# {line}\n");
            }
            None => rest.push(key),
        }
    }
    let rest = also(rest.into_iter()).map(|names| format!("# ({names})\n"));
    let heading = format!("\n[{name}]{}\n", comment(item, chain));
    (!shown.is_empty()).then(|| heading + &shown + &rest.unwrap_or_default())
}

/// One line for a table inside a table: its first value, and the names of the others.
fn first_of(name: &str, table: &DeTable) -> Option<String> {
    let mut values = (table.iter())
        .filter_map(|(key, item)| Some((key.get_ref().to_toml_key(), plain(item.get_ref())?)));
    let (key, value) = values.next()?;
    let rest = also(values.map(|(key, _)| key)).map(|names| format!("  # {names}"));
    Some(format!(
        "{name}.{key} = {value}{}",
        rest.unwrap_or_default()
    ))
}

fn also(keys: impl Iterator<Item = String>) -> Option<String> {
    let mut keys: Vec<String> = keys.take(MOST_NAMED + 1).collect();
    if let Some(last) = keys.get_mut(MOST_NAMED) {
        *last = "…".into();
    }
    (!keys.is_empty()).then(|| format!("also {}", keys.join(", ")))
}

/// A value as TOML, if it is a short one and no formula.
fn plain(value: &DeValue) -> Option<String> {
    let text = match value {
        DeValue::String(text) if !text.contains("{{") => quoted(text),
        DeValue::Integer(number) => number.to_string(),
        DeValue::Float(number) => number.to_string(),
        DeValue::Boolean(flag) => flag.to_string(),
        _ => return None,
    };
    (text.chars().count() <= LONGEST_VALUE).then_some(text)
}

/// On one line, so that one `#` hides it.
fn quoted(text: &str) -> String {
    (toml_writer::TomlStringBuilder::new(text).as_basic()).to_toml_value()
}

/// What the base says at the end of a value's line.
fn comment(item: &Spanned<DeValue>, chain: &Chain) -> String {
    match chain.after(item.span()).trim() {
        comment if comment.starts_with('#') => format!("  {comment}"),
        _ => String::new(),
    }
}
