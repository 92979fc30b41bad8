//! Ranges such as `"1..10"`, which include both ends, and the lists that they can stand for.

use std::fmt;
use std::sync::Arc;

use schemars::{Schema, SchemaGenerator, json_schema};
use serde::de::SeqAccess;

use super::reading::{Plain, Read, Readable};
use super::recipe::Recipe;
use super::values::wrong_value;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::expr::{Scope, Value, Work};

/// One number, or a range, of which one end may be open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub low: Option<f64>,
    pub high: Option<f64>,
}

impl Bounds {
    pub const fn exactly(number: f64) -> Self {
        Self {
            low: Some(number),
            high: Some(number),
        }
    }

    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let malformed = || {
            wrong_value(format!("`{}` is not a range", Value::from(text).brief()))
                .hint("write a range as \"1..10\", which includes both ends, or a list in square brackets")
        };
        let end = |end: &str| match end.trim().replace('−', "-") {
            end if end.is_empty() => Ok(None),
            // In `1...5`, the second end would read as a half.
            end if end.starts_with('.') || end.contains(char::is_alphabetic) => Err(malformed()),
            end => (end.parse().ok().filter(|end: &f64| end.is_finite()))
                .map(Some)
                .ok_or_else(malformed),
        };
        let (low, high) = text.split_once("..").unwrap_or((text, text));
        match (end(low)?, end(high)?) {
            (None, None) => Err(malformed()),
            (Some(low), Some(high)) if low > high => {
                Err(wrong_value(format!("the range `{text}` runs backwards"))
                    .hint(format!("write \"{high}..{low}\"")))
            }
            (low, high) => Ok(Self { low, high }),
        }
    }

    pub fn contains(self, number: f64) -> bool {
        let order = |end: f64| Value::Float(number).compare(&Value::Float(end));
        self.low
            .is_none_or(|low| order(low).is_some_and(|it| it.is_ge()))
            && self
                .high
                .is_none_or(|high| order(high).is_some_and(|it| it.is_le()))
    }

    /// Every whole number from one end to the other.
    fn whole_numbers(self) -> Result<Arc<[Value]>, Diagnostic> {
        let whole = |end: Option<f64>| Value::Float(end?).as_int();
        let Some((low, high)) = whole(self.low).zip(whole(self.high)) else {
            return Err(
                wrong_value(format!("the values of `{self}` cannot be listed"))
                    .hint("give the range two ends, both whole numbers of at most 15 digits"),
            );
        };
        if high - low >= limits::CARDS as i64 {
            let (length, most) = (high - low + 1, limits::CARDS);
            let cause = format!("this range has {length} values, over the limit of {most}");
            return Err(Diagnostic::error(Code::Limit, cause).hint("use a shorter range"));
        }
        Ok((low..=high).map(Value::Int).collect())
    }
}

impl fmt::Display for Bounds {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (self.low, self.high) {
            (Some(low), Some(high)) if low == high => write!(out, "{low}"),
            (Some(low), Some(high)) => write!(out, "{low} to {high}"),
            (Some(low), None) => write!(out, "at least {low}"),
            (None, Some(high)) => write!(out, "at most {high}"),
            (None, None) => write!(out, "any number"),
        }
    }
}

impl Readable for Bounds {
    const WANTED: &str = "a number, or a range such as \"8..12\"";

    fn plain(plain: Plain) -> Read<Self> {
        match plain.value.as_number() {
            Some(number) => Ok(Self::exactly(number)),
            None => Ok(Self::parse(plain.text()?)?),
        }
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["number", "string"], "examples": [10, "8..12"] })
    }
}

/// Bounds, or an expression that gives them.
#[derive(Clone, Debug)]
pub(crate) enum Amount {
    Fixed(Bounds),
    Formula(Recipe),
}

impl Amount {
    pub fn bounds(&self, scope: &Scope, work: &mut Work) -> Result<Bounds, Diagnostic> {
        match self {
            Self::Fixed(bounds) => Ok(*bounds),
            Self::Formula(recipe) => Bounds::parse(&recipe.value(scope, work)?.to_string()),
        }
    }
}

impl Readable for Amount {
    const WANTED: &str = Bounds::WANTED;

    fn plain(plain: Plain) -> Read<Self> {
        if plain.text().is_ok_and(|text| text.contains("{{")) {
            return Recipe::plain(plain).map(Self::Formula);
        }
        Bounds::plain(plain).map(Self::Fixed)
    }

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        Bounds::schema(generator)
    }
}

/// The values that something may take.
#[derive(Clone, Debug)]
pub(crate) enum Domain {
    Range(Bounds),
    /// A list, or an expression that gives one.
    List(Recipe),
}

impl Domain {
    /// At least one value.
    pub fn list(&self, scope: &Scope, work: &mut Work) -> Result<Arc<[Value]>, Diagnostic> {
        let items = match self {
            Self::Range(bounds) => bounds.whole_numbers()?,
            Self::List(recipe) => match recipe.value(scope, work)? {
                Value::List(items) => items,
                Value::Table(table) => table.keys().cloned().map(Value::Text).collect(),
                ref text if let Some(text) = text.as_str() => {
                    Bounds::parse(text)?.whole_numbers()?
                }
                other => [other].into(),
            },
        };
        if items.is_empty() {
            return Err(wrong_value("this list is empty").hint("give it at least one value"));
        }
        work.charge(items.len() as u64 * 4 * Work::STEP)?;
        Ok(items)
    }
}

impl Readable for Domain {
    const WANTED: &str = "a list, or a range such as \"1..10\"";

    fn plain(plain: Plain) -> Read<Self> {
        if matches!(plain.value, Value::Int(_)) || !plain.text()?.contains("{{") {
            return Bounds::plain(plain).map(Self::Range);
        }
        Recipe::plain(plain).map(Self::List)
    }

    fn list<'de>(list: impl SeqAccess<'de>) -> Read<Self> {
        <Recipe as Readable>::list(list).map(Self::List)
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["array", "string", "integer"], "examples": ["1..10"] })
    }
}

/// How many combinations lists of these lengths have, or else the fault of having too many.
pub(crate) fn product(lengths: impl IntoIterator<Item = usize>) -> Result<usize, Diagnostic> {
    let total = (lengths.into_iter()).fold(1.0, |total, length| total * length as f64);
    if total > limits::CARDS as f64 {
        let most = limits::CARDS;
        let cause = format!("these values have more combinations than the limit of {most}");
        return Err(Diagnostic::error(Code::Limit, cause).hint("use fewer or shorter lists"));
    }
    Ok(total as usize)
}

/// The combination at `index`. The first list varies slowest.
pub(crate) fn combination(lists: &[Arc<[Value]>], index: usize) -> impl Iterator<Item = &Value> {
    let total: usize = lists.iter().map(|list| list.len()).product();
    lists.iter().scan(total, move |stride, list| {
        *stride /= list.len();
        Some(&list[index / *stride % list.len()])
    })
}
