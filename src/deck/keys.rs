//! The single values of `[data]` and `[text]`, as the deck and its bases together give them.

use toml::de::{DeTable, DeValue};

use super::file;
use super::model::Deck;
use crate::base::diagnostic::Diagnostics;
use crate::expr::{Value, composed};

pub(crate) struct Leaf {
    pub path: Vec<String>,
    pub value: Value,
    pub is_formula: bool,
}

impl Deck {
    fn merged(&self) -> DeTable<'_> {
        file::merged(&self.chain, &mut Diagnostics::default()).unwrap_or_default()
    }

    pub fn languages(&self) -> Vec<String> {
        let file = self.merged();
        let text = file.get("text").and_then(|it| it.get_ref().as_table());
        let codes = text.into_iter().flat_map(DeTable::keys);
        codes.map(|code| code.get_ref().to_string()).collect()
    }

    /// Those of `[data]`, then those of the chosen language.
    pub fn leaves(&self) -> Vec<Leaf> {
        let (file, mut found) = (self.merged(), Vec::new());
        let words = (file.get("text")).and_then(|text| text.get_ref().get(&*self.lang));
        let tops = [
            (vec!["data".to_owned()], file.get("data")),
            (vec!["text".to_owned(), self.lang.clone()], words),
        ];
        for (path, written) in tops {
            if let Some((written, value)) = written.zip(self.globals.deck.get(&path[0])) {
                self.gather(path, written.get_ref(), value, &mut found);
            }
        }
        found
    }

    fn gather(&self, path: Vec<String>, written: &DeValue, value: &Value, found: &mut Vec<Leaf>) {
        let is_formula = self.has_formulas && written.as_str().is_some_and(|it| it.contains("{{"));
        let value = match written {
            DeValue::Table(table) => {
                for (key, written) in table.iter() {
                    if let Some(value) = value.get(&composed(key.get_ref())) {
                        let path = [&path[..], &[key.get_ref().to_string()]].concat();
                        self.gather(path, written.get_ref(), value, found);
                    }
                }
                return;
            }
            // `value` may be the one from `[low_ink]`.
            DeValue::String(text) if !is_formula => text.trim_start_matches(".//").into(),
            _ if matches!(value, Value::List(_) | Value::Table(_)) => return,
            _ => value.clone(),
        };
        found.push(Leaf {
            path,
            value,
            is_formula,
        });
    }
}
