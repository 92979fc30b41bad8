//! The lists and free tables that a key can hold.

use std::sync::Arc;

use schemars::{Schema, SchemaGenerator, json_schema};
use serde::de::{MapAccess, SeqAccess};

use super::reading::{A_TABLE, Keys, Plain, Read, Readable, Refusal};
use super::setting::Setting;
use crate::base::diagnostic::Placed;

/// Reads all the items, so that each notes its fault, before it refuses any.
fn all<T>(items: impl Iterator<Item = Option<T>>) -> Read<Vec<T>> {
    let items: Vec<_> = items.collect();
    let items: Option<_> = items.into_iter().collect();
    items.ok_or(Refusal::Inside)
}

/// A list's items, without their places.
pub(super) fn items<'de, T: Readable, C: FromIterator<T>>(list: impl SeqAccess<'de>) -> Read<C> {
    let items = Vec::<Placed<T>>::list(list)?;
    Ok(items.into_iter().map(|item| item.value).collect())
}

/// A table's entries, without their places.
pub(super) fn entries<'de, T: Readable>(
    keys: Keys<impl MapAccess<'de>>,
) -> Read<Vec<(Arc<str>, T)>> {
    let entries = Entries::table(keys)?.0.into_iter();
    Ok(entries.map(|(key, item)| (key, item.value)).collect())
}

impl<T: Readable> Readable for Vec<Placed<T>> {
    const WANTED: &str = "each of these tables under double brackets, as in `[[cards]]`";

    fn list<'de>(mut list: impl SeqAccess<'de>) -> Read<Self> {
        all(std::iter::from_fn(|| list.next_element().ok()?).map(Setting::into_placed))
    }

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "array", "items": T::schema(generator) })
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

impl<T: Readable> Readable for Several<T> {
    const WANTED: &str = T::WANTED;

    fn plain(plain: Plain) -> Read<Self> {
        let place = plain.place.clone();
        T::plain(plain).map(|value| Self(vec![Placed { value, place }]))
    }

    fn list<'de>(list: impl SeqAccess<'de>) -> Read<Self> {
        Vec::list(list).map(Self)
    }

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [T::schema(generator), Vec::<Placed<T>>::schema(generator)] })
    }
}

/// A table whose keys the author chooses.
#[derive(Clone, Debug)]
pub(crate) struct Entries<T>(pub Vec<(Arc<str>, Placed<T>)>);

impl<T> Setting<Entries<T>> {
    /// There are none unless the key is given.
    pub fn entries(&self) -> &[(Arc<str>, Placed<T>)] {
        self.get().map_or(&[], |entries| &entries.0)
    }
}

impl<T: Readable> Readable for Entries<T> {
    const WANTED: &str = A_TABLE;

    fn table<'de>(mut keys: Keys<impl MapAccess<'de>>) -> Read<Self> {
        let entries = std::iter::from_fn(|| keys.next_free());
        all(entries.map(|(key, value)| Some((key, value.into_placed()?)))).map(Self)
    }

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "object", "additionalProperties": T::schema(generator) })
    }
}

/// A table, or a shorter way to say the usual thing.
#[derive(Clone, Debug)]
pub(crate) enum ShortOr<S, T> {
    Short(S),
    Table(T),
}

impl<S: Readable, T: Readable> Readable for ShortOr<S, T> {
    const WANTED: &str = S::WANTED;

    fn plain(plain: Plain) -> Read<Self> {
        S::plain(plain).map(Self::Short)
    }

    fn list<'de>(list: impl SeqAccess<'de>) -> Read<Self> {
        S::list(list).map(Self::Short)
    }

    fn table<'de>(keys: Keys<impl MapAccess<'de>>) -> Read<Self> {
        T::table(keys).map(Self::Table)
    }

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [S::schema(generator), T::schema(generator)] })
    }
}
