//! Values that are worked out for each card.

use std::sync::Arc;

use serde_json::json;
use toml::de::DeValue;

use super::read::{Entries, FromToml, Node, Placed, Reader, Schema};
use super::values::{text_such_as, wrong_value};
use crate::base::diagnostic::Diagnostic;
use crate::base::presets;
use crate::expr::{Interpolation, Scope, Value, Work};

/// Any TOML value. Its text may hold `{{ }}`.
#[derive(Clone, Debug)]
pub(crate) enum Recipe {
    Fixed(Value),
    Text(Interpolation),
    List(Vec<Recipe>),
    Table(Vec<(Arc<str>, Recipe)>),
}

impl Recipe {
    pub fn value(&self, scope: &Scope, work: &mut Work) -> Result<Value, Diagnostic> {
        work.charge(Work::STEP)?;
        let mut weight = 0;
        let mut part = |recipe: &Self| {
            let value = recipe.value(scope, work)?;
            weight += value.weight();
            Work::allow(weight).map(|()| value)
        };
        match self {
            Self::Fixed(value) => Ok(value.clone()),
            Self::Text(text) => text.value(scope, work),
            Self::List(items) => (items.iter().map(part).collect::<Result<_, _>>())
                .and_then(|items| Work::allow_depth(Value::List(items))),
            Self::Table(entries) => (entries.iter())
                .map(|(key, recipe)| Ok((key.clone(), part(recipe)?)))
                .collect::<Result<Vec<_>, _>>()
                .and_then(|entries| Work::allow_depth(Value::table(entries))),
        }
    }

    /// The fields that it reads.
    pub fn fields(&self) -> Vec<&str> {
        match self {
            Self::Fixed(_) => Vec::new(),
            Self::Text(text) => text.fields().collect(),
            Self::List(items) => items.iter().flat_map(Self::fields).collect(),
            Self::Table(entries) => entries.iter().flat_map(|(_, it)| it.fields()).collect(),
        }
    }
}

impl FromToml for Recipe {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        Some(match node.get_ref() {
            DeValue::String(_) => {
                let text = Interpolation::read(node, reader)?;
                match text.as_plain() {
                    Some(plain) => Self::Fixed(plain.into()),
                    None => Self::Text(text),
                }
            }
            DeValue::Array(_) => {
                let items = Vec::<Placed<Self>>::read(node, reader)?.into_iter();
                Self::List(items.map(|item| item.value).collect())
            }
            DeValue::Table(_) => {
                let entries = Entries::read(node, reader)?.0.into_iter();
                Self::Table(entries.map(|(key, item)| (key, item.value)).collect())
            }
            _ => Self::Fixed(Value::read(node, reader)?),
        })
    }

    fn schema() -> Schema {
        Value::schema()
    }
}

/// Declares a recipe that is text, or else passes the given test.
macro_rules! recipe {
    ($(#[$doc:meta])* $name:ident, $also:pat, $wanted:literal, $schema:expr) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub(crate) struct $name(pub Recipe);

        impl FromToml for $name {
            fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
                if !matches!(node.get_ref(), $also) {
                    reader.text(node, $wanted)?;
                }
                Recipe::read(node, reader).map(Self)
            }

            fn schema() -> Schema {
                $schema
            }
        }
    };
}

recipe!(
    Front,
    DeValue::String(_),
    "a path in quotes",
    String::schema()
);
recipe!(
    Back,
    DeValue::Boolean(false),
    "a path in quotes, or `false` for no back",
    json!({ "anyOf": [{ "type": "string" }, { "const": false }] })
);
recipe!(
    Id,
    DeValue::Integer(_),
    "text in quotes",
    json!({ "type": ["string", "integer"] })
);
recipe!(
    Count,
    DeValue::Integer(_),
    "a whole number",
    json!({ "type": ["integer", "string"], "minimum": 0 })
);

/// A card's size, or the name of one.
#[derive(Clone, Debug)]
pub(crate) struct CardSize(pub Recipe);

impl FromToml for CardSize {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = reader.text(node, "a size, such as \"63x88mm\" or \"poker\"")?;
        let recipe = Recipe::read(node, reader)?;
        if matches!(recipe, Recipe::Fixed(_)) {
            reader.accept(node, presets::card_size(text).map_err(wrong_value))?;
        }
        Some(Self(recipe))
    }

    fn schema() -> Schema {
        text_such_as(presets::CARDS)
    }
}
