//! Values that are worked out for each card.

use std::sync::Arc;

use schemars::{Schema, SchemaGenerator, json_schema};
use serde::de::{MapAccess, SeqAccess};

use super::containers::{entries, items};
use super::reading::{Keys, Plain, Read, Readable};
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

    /// Whether it names `deck.length` or `deck.count`.
    pub fn reads_totals(&self) -> bool {
        match self {
            Self::Fixed(_) => false,
            Self::Text(text) => text.reads_totals(),
            Self::List(items) => items.iter().any(Self::reads_totals),
            Self::Table(entries) => entries.iter().any(|(_, it)| it.reads_totals()),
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

impl Readable for Recipe {
    fn plain(plain: Plain) -> Read<Self> {
        Ok(match plain.text() {
            Ok(text) if text.contains("{{") => Self::Text(Interpolation::parse(text)?),
            _ => Self::Fixed(plain.value),
        })
    }

    fn list<'de>(list: impl SeqAccess<'de>) -> Read<Self> {
        items(list).map(Self::List)
    }

    fn table<'de>(keys: Keys<impl MapAccess<'de>>) -> Read<Self> {
        entries(keys).map(Self::Table)
    }

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        Value::schema(generator)
    }
}

/// Declares a recipe that is text, or else a value of the given pattern.
macro_rules! recipe {
    ($name:ident, $($also:pat)?, $wanted:literal, $schema:tt) => {
        #[derive(Clone, Debug)]
        pub(crate) struct $name(pub Recipe);

        impl Readable for $name {
            const WANTED: &str = $wanted;

            fn plain(plain: Plain) -> Read<Self> {
                match plain.value {
                    $($also => {})?
                    _ => _ = plain.text()?,
                }
                Recipe::plain(plain).map(Self)
            }

            fn schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

recipe!(Front, , "a path in quotes", { "type": "string" });
recipe!(Back, Value::Bool(false), "a path in quotes, or `false` for no back", {
    "anyOf": [{ "type": "string" }, { "const": false }]
});
recipe!(Id, Value::Int(_), "text in quotes", { "type": ["string", "integer"] });
recipe!(Count, Value::Int(_), "a whole number", { "type": ["integer", "string"], "minimum": 0 });
recipe!(CardShape, , "a name in quotes", {
    "type": "string", "anyOf": [{ "enum": ["rectangle", "circle", "hex"] }, {}]
});
recipe!(Corners, Value::Int(_), "a length, such as \"3mm\"", {
    "anyOf": [{ "type": "string" }, { "const": 0 }]
});
recipe!(Rotate, Value::Int(_), "0, 90, 180 or 270", {
    "anyOf": [{ "enum": [0, 90, 180, 270, -90] }, { "type": "string" }]
});
recipe!(Tile, Value::Bool(_), "`true` or `false`", { "type": ["boolean", "string"] });

/// A card's size, or the name of one.
#[derive(Clone, Debug)]
pub(crate) struct CardSize(pub Recipe);

impl Readable for CardSize {
    const WANTED: &str = "a size, such as \"63x88mm\" or \"poker\"";

    fn plain(plain: Plain) -> Read<Self> {
        let text = plain.text()?;
        if !text.contains("{{") {
            presets::card_size(text).map_err(wrong_value)?;
        }
        Recipe::plain(plain).map(Self)
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        text_such_as(presets::CARDS)
    }
}
