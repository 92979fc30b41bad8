//! Reads TOML into types. The same types describe themselves as a JSON Schema.
//!
//! serde would stop at the first fault. This reader notes each one and carries on.

use std::ops::Range;
use std::sync::Arc;

use serde_json::json;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Place, Source, nearest};
use crate::base::limits;

pub(super) type Node<'i> = Spanned<DeValue<'i>>;
pub(super) type Schema = serde_json::Value;

pub(super) trait FromToml: Sized {
    /// `None` means that a fault has been reported.
    fn read(node: &Node, reader: &mut Reader) -> Option<Self>;
    fn schema() -> Schema;
}

pub(super) struct Reader<'a> {
    pub source: &'a Source,
    pub faults: &'a mut Diagnostics,
    pub reported: usize,
}

impl Reader<'_> {
    pub fn place(&self, span: Range<usize>) -> Place {
        self.source.at(span)
    }

    /// The value, or else its fault reported at `node`.
    pub fn accept<T>(&mut self, node: &Node, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|fault| self.report(fault, node.span())).ok()
    }

    fn report(&mut self, fault: Diagnostic, span: Range<usize>) {
        self.reported += 1;
        if self.reported <= limits::FAULTS_REPORTED {
            self.faults.push(fault.at(self.place(span)));
        }
    }

    /// Reports that `node` is not what was `wanted`.
    pub fn wrong_type<T>(&mut self, node: &Node, wanted: &str) -> Option<T> {
        let found = match node.get_ref() {
            DeValue::String(_) => "text",
            DeValue::Integer(_) | DeValue::Float(_) => "a number",
            DeValue::Boolean(_) => "true or false",
            DeValue::Datetime(_) => "a date",
            DeValue::Array(_) => "a list",
            DeValue::Table(_) => "a table",
        };
        let fault = Diagnostic::error(Code::WrongType, format!("this key cannot be {found}"));
        self.accept(node, Err(fault.hint(format!("write {wanted}"))))
    }

    pub fn text<'n>(&mut self, node: &'n Node, wanted: &str) -> Option<&'n str> {
        (node.get_ref().as_str()).or_else(|| self.wrong_type(node, wanted))
    }

    pub fn table<'n, 'i>(&mut self, node: &'n Node<'i>) -> Option<&'n DeTable<'i>> {
        let wanted = "a table, as `[name]` on a line of its own or as `{ key = value }`";
        (node.get_ref().as_table()).or_else(|| self.wrong_type(node, wanted))
    }

    /// Reports a key that is not among `known`, and gives the one that was likely meant.
    pub fn unknown_key(
        &mut self,
        key: &str,
        span: Range<usize>,
        known: &[&'static str],
    ) -> Option<&'static str> {
        if self.reported > limits::FAULTS_REPORTED {
            return None;
        }
        let fault = Diagnostic::error(Code::KeyUnknown, format!("unknown key `{key}`"));
        let fault = fault.suggest(key, known.iter().copied());
        self.report(fault, span);
        nearest(key, known.iter().copied())
    }
}

/// A value, and where it was written.
#[derive(Clone, Debug)]
pub(crate) struct Placed<T> {
    pub value: T,
    pub place: Place,
}

/// One key of a table.
#[derive(Clone, Debug, Default)]
pub(crate) enum Setting<T> {
    #[default]
    Absent,
    /// Written wrongly. That has been reported, so its absence is not.
    Faulty,
    Given(Placed<T>),
}

impl<T> Setting<T> {
    pub fn placed(&self) -> Option<&Placed<T>> {
        match self {
            Self::Given(placed) => Some(placed),
            _ => None,
        }
    }

    pub fn get(&self) -> Option<&T> {
        self.placed().map(|placed| &placed.value)
    }

    pub fn take(&mut self) -> Option<T> {
        match std::mem::take(self) {
            Self::Given(placed) => Some(placed.value),
            _ => None,
        }
    }

    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Absent)
    }

    pub fn is_faulty(&self) -> bool {
        matches!(self, Self::Faulty)
    }

    /// This key, or `other` if this one was not written.
    pub fn or<'a>(&'a self, other: &'a Self) -> &'a Self {
        if self.is_absent() { other } else { self }
    }
}

/// Declares a TOML table: a struct, how to read it, and its schema, described by its comments.
macro_rules! table {
    ($(#[doc = $about:literal])+ $name:ident {
        $($(#[doc = $doc:literal])+ $key:ident: $type:ty,)+
    }) => {
        $(#[doc = $about])+
        #[derive(Clone, Debug, Default)]
        pub(crate) struct $name {
            $($(#[doc = $doc])+ pub $key: Setting<$type>,)+
        }

        impl FromToml for $name {
            fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
                let known = [$(stringify!($key).trim_start_matches("r#")),+];
                let mut table = Self::default();
                for (key, node) in reader.table(node)? {
                    let name: &str = key.get_ref();
                    let span = key.span().start..node.span().end.max(key.span().end);
                    $(if name == stringify!($key).trim_start_matches("r#") {
                        let place = reader.place(span);
                        let value = <$type>::read(node, reader);
                        table.$key = value.map_or(Setting::Faulty, |value| Setting::Given(Placed { value, place }));
                        continue;
                    })+
                    let meant = reader.unknown_key(name, key.span(), &known);
                    $(if meant == Some(stringify!($key).trim_start_matches("r#")) && table.$key.is_absent() {
                        table.$key = Setting::Faulty;
                    })+
                }
                Some(table)
            }

            fn schema() -> Schema {
                let mut properties = serde_json::Map::new();
                $(let mut property = <$type>::schema();
                property["description"] = concat!($($doc),+).trim().into();
                properties.insert(stringify!($key).trim_start_matches("r#").into(), property);)+
                serde_json::json!({
                    "type": "object",
                    "description": concat!($($about),+).trim(),
                    "properties": properties,
                    "additionalProperties": false,
                })
            }
        }
    };
}
pub(super) use table;

/// A list, such as the `[[cards]]` tables.
impl<T: FromToml> FromToml for Vec<Placed<T>> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let Some(items) = node.get_ref().as_array() else {
            let wanted = if T::schema()["type"] == "object" {
                "each of these tables under double brackets, as in `[[cards]]`"
            } else {
                "a list in square brackets"
            };
            return reader.wrong_type(node, wanted);
        };
        let item = |node: &Node| {
            let place = reader.place(node.span());
            T::read(node, reader).map(|value| Placed { value, place })
        };
        // Read them all first, so that each fault is reported.
        let items: Vec<_> = items.iter().map(item).collect();
        items.into_iter().collect()
    }

    fn schema() -> Schema {
        json!({ "type": "array", "items": T::schema() })
    }
}

/// One value, or a list of them.
#[derive(Clone, Debug)]
pub(crate) struct Several<T>(pub Vec<Placed<T>>);

impl<T> Several<T> {
    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|placed| &placed.value)
    }
}

impl<T: FromToml> FromToml for Several<T> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        if node.get_ref().is_array() {
            return Vec::read(node, reader).map(Self);
        }
        let place = reader.place(node.span());
        T::read(node, reader).map(|value| Self(vec![Placed { value, place }]))
    }

    fn schema() -> Schema {
        json!({ "anyOf": [T::schema(), Vec::<Placed<T>>::schema()] })
    }
}

/// A table whose keys the author chooses.
#[derive(Clone, Debug)]
pub(crate) struct Entries<T>(pub Vec<(Arc<str>, Placed<T>)>);

impl<T: FromToml> FromToml for Entries<T> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        let mut entries = Vec::new();
        for (key, node) in reader.table(node)? {
            let place = reader.place(key.span().start..node.span().end.max(key.span().end));
            let value = T::read(node, reader);
            entries.push(value.map(|value| {
                (
                    crate::expr::composed(key.get_ref()),
                    Placed { value, place },
                )
            }));
        }
        entries.into_iter().collect::<Option<_>>().map(Self)
    }

    fn schema() -> Schema {
        json!({ "type": "object", "additionalProperties": T::schema() })
    }
}

/// A table, or a shorter way to say the usual thing.
#[derive(Clone, Debug)]
pub(crate) enum ShortOr<S, T> {
    Short(S),
    Table(T),
}

impl<S: FromToml, T: FromToml> FromToml for ShortOr<S, T> {
    fn read(node: &Node, reader: &mut Reader) -> Option<Self> {
        if node.get_ref().is_table() {
            T::read(node, reader).map(Self::Table)
        } else {
            S::read(node, reader).map(Self::Short)
        }
    }

    fn schema() -> Schema {
        json!({ "anyOf": [S::schema(), T::schema()] })
    }
}
