//! What a field holds, and what an expression gives.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use unicode_normalization::UnicodeNormalization;

use super::formatted::{self, CellLook, unmarked};

/// Keys in their written order.
type Keyed = IndexMap<Arc<str>, Value, FxBuildHasher>;

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Bool(bool),
    Int(i64),
    /// Always finite.
    Float(f64),
    Text(Arc<str>),
    /// A cell such as `007` or `TRUE`: its text, and the number or boolean that it means.
    Typed(Arc<(Box<str>, Value)>),
    List(Arc<[Value]>),
    Table(Arc<Keyed>),
    /// The named field, on a card that lacks it. It is false, equals nothing and cannot be printed.
    Lacking(Arc<str>),
    /// A workbook's cell with some words in bold or in colour: its text with the marks of
    /// [`formatted`], and the plain text that it means.
    Formatted(Arc<(Box<str>, Value)>),
}

/// Equal for values that `==` calls equal, so that they can be grouped and sorted.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Identity {
    Bool(bool),
    Int(i64),
    Float(u64),
    Text(Arc<str>),
    List(Vec<Identity>),
    Lacking,
}

impl Value {
    /// About what a table takes for each of its keys.
    pub const ENTRY_BYTES: u64 = 64;

    /// A whole number if `number` is one, once rounding noise is gone.
    pub fn from_number(number: f64) -> Self {
        let number = without_noise(number);
        if number.fract() == 0.0 && number.abs() < 9e15 {
            Self::Int(number as i64)
        } else {
            Self::Float(number)
        }
    }

    pub fn table<K: Into<Arc<str>>>(entries: impl IntoIterator<Item = (K, Value)>) -> Self {
        let entries = entries.into_iter().map(|(key, value)| (key.into(), value));
        Self::Table(Arc::new(entries.collect()))
    }

    /// This text, with the looks of its letters.
    pub fn with_looks(&self, letters: impl Iterator<Item = (char, CellLook)>) -> Self {
        match formatted::marked(letters) {
            marked if Some(&*marked) == self.as_str() => self.meaning().clone(),
            marked => Self::Formatted(Arc::new((marked.into(), self.meaning().clone()))),
        }
    }

    pub(super) fn from_marked(marked: &str) -> Self {
        match unmarked(marked) {
            Cow::Borrowed(plain) => plain.into(),
            Cow::Owned(plain) => Self::Formatted(Arc::new((marked.into(), (*plain).into()))),
        }
    }

    pub(super) fn marked(&self) -> Option<&str> {
        match self {
            Self::Formatted(formatted) => Some(&formatted.0),
            _ => None,
        }
    }

    /// Gives what some operation made of plain text the looks in what it made of the marked text,
    /// wherever the marks have made no other difference. `look` runs on from one piece to the next.
    pub(super) fn with_looks_of(&self, other: &Self, look: &mut CellLook) -> Self {
        match (self, other) {
            (Self::Text(plain), Self::Text(marked)) if **plain == *unmarked(marked) => {
                let runs = formatted::looks_from(marked, *look).inspect(|(_, last)| *look = *last);
                self.with_looks(
                    runs.flat_map(|(words, look)| words.chars().map(move |c| (c, look))),
                )
            }
            (Self::List(plain), Self::List(marked)) if plain.len() == marked.len() => {
                let pairs = plain.iter().zip(marked.iter());
                Self::List(
                    pairs
                        .map(|(it, other)| it.with_looks_of(other, look))
                        .collect(),
                )
            }
            _ => self.clone(),
        }
    }

    /// This value without the way that it was typed.
    pub fn meaning(&self) -> &Self {
        match self {
            Self::Typed(typed) | Self::Formatted(typed) => &typed.1,
            other => other,
        }
    }

    pub fn as_number(&self) -> Option<f64> {
        match self.meaning() {
            Self::Int(number) => Some(*number as f64),
            Self::Float(number) => Some(*number),
            _ => None,
        }
    }

    pub fn as_int(&self) -> Option<i64> {
        match self.meaning() {
            Self::Int(number) => Some(*number),
            Self::Float(number) => match Self::from_number(*number) {
                Self::Int(whole) => Some(whole),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn as_str(&self) -> Option<&str> {
        match self.meaning() {
            Self::Text(text) => Some(text),
            _ => None,
        }
    }

    /// Red, green and blue, if this is text that names a colour as SVG does.
    pub fn as_colour(&self) -> Option<[u8; 3]> {
        let colour: svgtypes::Color = self.as_str()?.parse().ok()?;
        Some([colour.red, colour.green, colour.blue])
    }

    pub fn as_list(&self) -> Option<&[Value]> {
        match self {
            Self::List(items) => Some(items),
            _ => None,
        }
    }

    /// The value under `key`, if this is a table that has it.
    pub fn get(&self, key: &str) -> Option<&Value> {
        match self {
            Self::Table(table) => table.get(key),
            _ => None,
        }
    }

    /// Whether this is an empty cell, or no value at all.
    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Lacking(_)) || self.as_str().is_some_and(|text| text.trim().is_empty())
    }

    pub fn is_true(&self) -> bool {
        match self {
            Self::Bool(flag) => *flag,
            Self::Int(number) => *number != 0,
            Self::Float(number) => without_noise(*number) != 0.0,
            Self::Text(text) => !text.is_empty(),
            Self::Typed(typed) | Self::Formatted(typed) => typed.1.is_true(),
            Self::List(items) => !items.is_empty(),
            Self::Table(table) => !table.is_empty(),
            Self::Lacking(_) => false,
        }
    }

    /// The text that goes on a card. Lists and tables have none.
    pub fn printed(&self) -> Option<Cow<'_, str>> {
        Some(match self {
            Self::Bool(flag) => if *flag { "true" } else { "false" }.into(),
            Self::Int(number) => number.to_string().into(),
            Self::Float(number) => without_noise(*number).to_string().into(),
            Self::Text(text) => Cow::Borrowed(text),
            Self::Typed(typed) => Cow::Borrowed(&typed.0),
            Self::Formatted(formatted) => return formatted.1.printed(),
            Self::List(_) | Self::Table(_) | Self::Lacking(_) => return None,
        })
    }

    /// This value and its type, for a message: ``the text `X` ``.
    pub fn described(&self) -> String {
        match self.meaning() {
            Self::Text(text) if text.is_empty() => "an empty value".into(),
            Self::Text(_) => format!("the text `{}`", self.brief()),
            Self::Bool(_) => format!("`{self}`"),
            Self::List(_) => "a list".into(),
            Self::Table(_) => "a table".into(),
            Self::Lacking(_) => "nothing".into(),
            _ => format!("the number {self}"),
        }
    }

    /// One short line, for a message or a column.
    pub fn brief(&self) -> String {
        const MOST: usize = 40;
        let text = self.to_string();
        let mut shown: String = (text.chars().take(MOST))
            .map(|c| if c.is_control() { ' ' } else { c })
            .collect();
        if text.chars().nth(MOST).is_some() {
            shown.pop();
            shown.push('…');
        }
        shown
    }

    pub fn equals(&self, other: &Self) -> bool {
        match (self.meaning(), other.meaning()) {
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => a == b,
            (Self::List(a), Self::List(b)) => {
                a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| a.equals(b))
            }
            (Self::Table(a), Self::Table(b)) => {
                let in_b = |(key, a): (_, &Self)| b.get(key).is_some_and(|b| a.equals(b));
                a.len() == b.len() && a.iter().all(in_b)
            }
            (a, b) => a.compare(b) == Some(Ordering::Equal),
        }
    }

    /// The order of two numbers, two texts or two lists. Other pairs have none.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self.meaning(), other.meaning()) {
            (Self::Int(a), Self::Int(b)) => Some(a.cmp(b)),
            (Self::Text(a), Self::Text(b)) => Some(a.cmp(b)),
            (Self::List(a), Self::List(b)) => (a.iter().zip(b.iter()))
                .map(|(a, b)| a.compare(b))
                .find(|order| *order != Some(Ordering::Equal))
                .unwrap_or(Some(a.len().cmp(&b.len()))),
            (a, b) => without_noise(a.as_number()?).partial_cmp(&without_noise(b.as_number()?)),
        }
    }

    pub fn identity(&self) -> Identity {
        match self {
            Self::Bool(flag) => Identity::Bool(*flag),
            Self::Int(number) => Identity::Int(*number),
            Self::Float(number) => match self.as_int() {
                Some(whole) => Identity::Int(whole),
                None => Identity::Float(without_noise(*number).to_bits()),
            },
            Self::Text(text) => Identity::Text(text.clone()),
            Self::Typed(typed) | Self::Formatted(typed) => typed.1.identity(),
            Self::List(items) => Identity::List(items.iter().map(Self::identity).collect()),
            Self::Table(table) => {
                let mut entries: Vec<_> = table.iter().collect();
                entries.sort_by_key(|(key, _)| *key);
                let pair = |(key, value): (&Arc<str>, &Self)| {
                    [Identity::Text(key.clone()), value.identity()]
                };
                Identity::List(entries.into_iter().flat_map(pair).collect())
            }
            Self::Lacking(_) => Identity::Lacking,
        }
    }

    /// The values directly inside a list or table.
    pub(super) fn children(&self) -> impl Iterator<Item = &Value> {
        let table = match self {
            Self::Table(table) => Some(table.values()),
            _ => None,
        };
        (self.as_list().into_iter().flatten()).chain(table.into_iter().flatten())
    }

    /// About how many bytes this would take if none of its parts were shared.
    pub fn weight(&self) -> u64 {
        let inside = match self {
            Self::Text(text) => text.len() as u64,
            Self::Typed(typed) => typed.0.len() as u64,
            Self::Formatted(formatted) => formatted.0.len() as u64 + formatted.1.weight(),
            Self::List(items) => items.iter().map(Self::weight).sum(),
            Self::Table(table) => (table.iter())
                .map(|(key, value)| Self::ENTRY_BYTES + key.len() as u64 + value.weight())
                .sum(),
            _ => 0,
        };
        size_of::<Self>() as u64 + inside
    }

    pub fn to_json(&self) -> serde_json::Value {
        match self {
            Self::Bool(flag) => (*flag).into(),
            Self::Int(number) => (*number).into(),
            Self::Float(number) => {
                (self.as_int()).map_or_else(|| without_noise(*number).into(), Into::into)
            }
            Self::Text(text) => (**text).into(),
            Self::Typed(typed) | Self::Formatted(typed) => typed.1.to_json(),
            Self::List(items) => items.iter().map(Self::to_json).collect(),
            Self::Table(table) => (table.iter())
                .map(|(key, value)| (&**key, value.to_json()))
                .collect(),
            Self::Lacking(_) => serde_json::Value::Null,
        }
    }

    /// Hashes all that an expression could tell apart, such as `7` from `007` and from `"7"`.
    pub(super) fn hash_exactly(&self, hasher: &mut impl Hasher) {
        std::mem::discriminant(self).hash(hasher);
        match self {
            Self::Bool(flag) => flag.hash(hasher),
            Self::Int(number) => number.hash(hasher),
            Self::Float(number) => number.to_bits().hash(hasher),
            Self::Text(text) | Self::Lacking(text) => text.hash(hasher),
            Self::Typed(typed) | Self::Formatted(typed) => {
                typed.0.hash(hasher);
                typed.1.hash_exactly(hasher);
            }
            Self::List(items) => items.len().hash(hasher),
            Self::Table(table) => {
                table.len().hash(hasher);
                table.keys().for_each(|key| key.hash(hasher));
            }
        }
        self.children().for_each(|child| child.hash_exactly(hasher));
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.printed() {
            Some(text) => out.write_str(&text),
            None if matches!(self, Self::Lacking(_)) => out.write_str("(none)"),
            None => write!(out, "{}", self.to_json()),
        }
    }
}

/// Text with each accent in one form, so that words which look equal are equal.
pub(crate) fn composed(text: &str) -> Arc<str> {
    if text.is_ascii() {
        text.into()
    } else {
        text.nfc().collect::<String>().into()
    }
}

/// Rounds off what binary fractions add, so that `0.1 + 0.2` is `0.3`.
fn without_noise(number: f64) -> f64 {
    let scale = match number.abs() {
        ..1e4 => 1e10,
        ..1e8 => 1e6,
        ..1e12 => 1e2,
        _ => return number,
    };
    // Adding zero turns a negative zero into a plain one.
    (number * scale).round() / scale + 0.0
}
