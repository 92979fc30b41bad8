//! The plain things that a key can hold, and how each is read.

use clap::ValueEnum;
use serde_json::json;
use toml::de::DeValue;

use super::read::{Entries, FromToml, Node, Placed, Reader, Schema};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::presets;
use crate::base::units::{Length, Size};
use crate::expr::{Expression, Interpolation, Value, composed};

pub(super) fn wrong_value(cause: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::WrongValue, cause)
}

impl FromToml for String {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        Some(composed(reader.text(node, "text in quotes")?).to_string())
    }

    fn schema() -> Schema {
        json!({ "type": "string" })
    }
}

impl FromToml for bool {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let wanted = "`true` or `false`, without quotes";
        (node.get_ref().as_bool()).or_else(|| reader.wrong_type(node, wanted))
    }

    fn schema() -> Schema {
        json!({ "type": "boolean" })
    }
}

impl FromToml for u32 {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        if !node.get_ref().is_integer() {
            return reader.wrong_type(node, "a whole number, without quotes");
        }
        let value = Value::read(node, reader)?;
        let number = value.as_int().and_then(|number| number.try_into().ok());
        let fault = || {
            wrong_value(format!("{value} is out of range")).hint("write a small number, 0 or more")
        };
        reader.accept(node, number.ok_or_else(fault))
    }

    fn schema() -> Schema {
        json!({ "type": "integer", "minimum": 0 })
    }
}

impl FromToml for Value {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let number = match node.get_ref() {
            DeValue::String(text) => return Some(Self::Text(composed(text))),
            DeValue::Boolean(flag) => return Some(Self::Bool(*flag)),
            DeValue::Datetime(date) => return Some(date.to_string().as_str().into()),
            DeValue::Array(_) => {
                let items = Vec::<Placed<Self>>::read(node, reader)?.into_iter();
                return Some(Self::List(items.map(|item| item.value).collect()));
            }
            DeValue::Table(_) => {
                let entries = Entries::read(node, reader)?.0.into_iter();
                return Some(Self::table(entries.map(|(key, item)| (key, item.value))));
            }
            DeValue::Integer(number) => {
                (i64::from_str_radix(number.as_str(), number.radix()).ok()).map(Self::Int)
            }
            DeValue::Float(number) => (number.as_str().parse().ok())
                .filter(|number: &f64| number.is_finite())
                .map(Self::Float),
        };
        let fault =
            || wrong_value("this number is out of range").hint("put it in quotes to make it text");
        reader.accept(node, number.ok_or_else(fault))
    }

    fn schema() -> Schema {
        json!({})
    }
}

impl FromToml for Interpolation {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = String::read(node, reader)?;
        reader.accept(node, Self::parse(&text))
    }

    fn schema() -> Schema {
        String::schema()
    }
}

impl FromToml for Expression {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = composed(reader.text(node, "an expression in quotes")?);
        reader.accept(node, Self::parse(&text))
    }

    fn schema() -> Schema {
        String::schema()
    }
}

impl FromToml for Length {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = match node.get_ref() {
            DeValue::Integer(number) => number.as_str(),
            DeValue::Float(number) => number.as_str(),
            _ => reader.text(node, "a length, such as \"3mm\"")?,
        };
        reader.accept(node, Self::parse_non_negative(text).map_err(wrong_value))
    }

    fn schema() -> Schema {
        json!({ "anyOf": [{ "type": "string" }, { "const": 0 }], "examples": ["3mm", "0.125in"] })
    }
}

/// Text whose schema offers some choices, without refusing others.
pub(super) fn text_such_as(presets: &[(&str, Size)]) -> Schema {
    let names: Vec<&str> = presets.iter().map(|(name, _)| *name).collect();
    json!({ "type": "string", "anyOf": [{ "enum": names }, {}] })
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Paper(pub Size);

impl FromToml for Paper {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = reader.text(node, "a paper, such as \"a4\" or \"200x280mm\"")?;
        reader.accept(node, presets::paper(text).map(Self).map_err(wrong_value))
    }

    fn schema() -> Schema {
        text_such_as(presets::PAPERS)
    }
}

/// One of an enum's names, as the command line spells them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Named<T>(pub T);

fn names<T: ValueEnum>() -> Vec<String> {
    let values = T::value_variants().iter().filter_map(T::to_possible_value);
    values.map(|value| value.get_name().to_owned()).collect()
}

impl<T: ValueEnum> Named<T> {
    fn parse(text: &str) -> Result<Self, Diagnostic> {
        T::from_str(text.trim(), true).map(Self).map_err(|_| {
            wrong_value(format!("`{text}` is not one of this key's values"))
                .suggest(text, names::<T>().iter().map(String::as_str))
        })
    }
}

impl<T: ValueEnum> FromToml for Named<T> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let text = reader.text(node, "a name in quotes")?;
        reader.accept(node, Self::parse(text))
    }

    fn schema() -> Schema {
        json!({ "enum": names::<T>() })
    }
}

/// Several of an enum's names: a list, or one text with commas.
#[derive(Clone, Debug)]
pub(crate) struct NamedList<T>(pub Vec<T>);

impl<T: ValueEnum> FromToml for NamedList<T> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        if let Some(text) = node.get_ref().as_str() {
            let items = text
                .split(',')
                .map(|name| Named::parse(name).map(|named| named.0));
            return reader.accept(node, items.collect::<Result<_, _>>().map(Self));
        }
        let items = Vec::<Placed<Named<T>>>::read(node, reader)?;
        Some(Self(items.into_iter().map(|item| item.value.0).collect()))
    }

    fn schema() -> Schema {
        json!({ "anyOf": [Vec::<Placed<Named<T>>>::schema(), String::schema()] })
    }
}
