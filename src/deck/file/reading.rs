//! Lets serde read past a fault.
//!
//! serde stops at its first error, so a [`Setting`] never gives it one: it notes its own fault, and
//! becomes [`Setting::Faulty`].

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, DeserializeOwned, DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer};
use toml::Spanned;
use toml::de::DeValue;

use super::chain::Chain;
use super::setting::Setting;
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Place, Placed, nearest};
use crate::base::limits;
use crate::expr::{Value, composed};

/// In TOML a key belongs to the last heading above it, which surprises people.
pub(crate) const EXTENDS_GOES_FIRST: &str =
    "move `extends` to the top of the file, above the first `[heading]`";

// A derived `Deserialize` cannot hand anything to its fields, so these wait here during `read`.
thread_local! {
    static CHAIN: RefCell<Option<Chain>> = const { RefCell::new(None) };
    static FAULTS: RefCell<Vec<Diagnostic>> = const { RefCell::new(Vec::new()) };
    /// The span of the key whose value is read next.
    static KEY: Cell<Option<Range<usize>>> = const { Cell::new(None) };
}

/// Reads a value parsed from `chain`. Gives nothing only after reporting a fault.
pub(super) fn read<T: Readable>(
    value: Spanned<DeValue>,
    chain: &Chain,
    faults: &mut Diagnostics,
) -> Option<T> {
    CHAIN.set(Some(chain.clone()));
    let setting = Setting::deserialize(value.into_deserializer());
    CHAIN.take();
    faults.extend(FAULTS.take());
    setting.ok()?.take()
}

fn place(span: Range<usize>) -> Place {
    CHAIN.with_borrow(|chain| chain.as_ref().expect("`read` sets it").place(span))
}

fn has_room_for_faults() -> bool {
    FAULTS.with_borrow(Vec::len) < limits::FAULTS_REPORTED
}

fn note(fault: Diagnostic, span: Range<usize>) {
    if has_room_for_faults() {
        FAULTS.with_borrow_mut(|faults| faults.push(fault.at(place(span))));
    }
}

pub(crate) enum Refusal {
    WrongType,
    Fault(Diagnostic),
    /// The fault lies in an item, which has noted it.
    Inside,
}

impl From<Diagnostic> for Refusal {
    fn from(fault: Diagnostic) -> Self {
        Self::Fault(fault)
    }
}

pub(crate) type Read<T> = Result<T, Refusal>;

/// What a key can hold. Each type takes the forms that it has a method for.
pub(crate) trait Readable: Sized {
    /// What to write in place of a value of the wrong type.
    const WANTED: &str = "text in quotes";

    fn plain(_: Plain) -> Read<Self> {
        Err(Refusal::WrongType)
    }

    fn list<'de>(_: impl SeqAccess<'de>) -> Read<Self> {
        Err(Refusal::WrongType)
    }

    fn table<'de>(_: Keys<impl MapAccess<'de>>) -> Read<Self> {
        Err(Refusal::WrongType)
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string" })
    }
}

/// A value that is neither a list nor a table.
pub(crate) struct Plain {
    pub value: Value,
    pub place: Place,
    /// A date is text to a field, but to no key that asks for text.
    is_date: bool,
}

impl Plain {
    pub fn text(&self) -> Read<&str> {
        let text = self.value.as_str().filter(|_| !self.is_date);
        text.ok_or(Refusal::WrongType)
    }
}

pub(super) const A_TABLE: &str =
    "a table, as `[name]` on a line of its own or as `{ key = value }`";

/// A table with fixed keys: a struct of settings, read and described by its derives.
pub(crate) trait Section: DeserializeOwned + JsonSchema {}

impl<T: Section> Readable for T {
    const WANTED: &str = A_TABLE;

    fn table<'de>(keys: Keys<impl MapAccess<'de>>) -> Read<Self> {
        T::deserialize(keys)
            .map_err(|error| Diagnostic::error(Code::WrongValue, error.to_string()).into())
    }

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        T::json_schema(generator)
    }
}

impl<T: Readable> JsonSchema for Setting<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        std::any::type_name::<T>().into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        T::schema(generator)
    }
}

impl<'de, T: Readable> Deserialize<'de> for Setting<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let key = KEY.take();
        // Only the stand-in for a misspelt key has no span.
        let Ok(found) = Spanned::<Found<T>>::deserialize(deserializer) else {
            return Ok(Self::Faulty);
        };
        let span = found.span();
        let plain = |value, is_date| {
            T::plain(Plain {
                value,
                place: place(span.clone()),
                is_date,
            })
        };
        let (read, kind) = match found.into_inner() {
            Found::Plain(value @ Value::Text(_)) => (plain(value, false), "text"),
            Found::Plain(value @ Value::Bool(_)) => (plain(value, false), "true or false"),
            Found::Plain(value) => (plain(value, false), "a number"),
            Found::Date(text) => (plain(text.as_str().into(), true), "a date"),
            Found::List(read) => (read, "a list"),
            Found::Table(read) => (read, "a table"),
            // Where no number will do, the type is the fault to mend first.
            Found::OutOfRange => match plain(Value::Int(0), false) {
                Err(Refusal::WrongType) => (Err(Refusal::WrongType), "a number"),
                _ => (Err(out_of_range().into()), "a number"),
            },
        };
        match read {
            Ok(value) => {
                let place = place(key.map_or(span.clone(), |key| key.start..key.end.max(span.end)));
                return Ok(Self::Given(Placed { value, place }));
            }
            Err(Refusal::WrongType) => {
                let fault =
                    Diagnostic::error(Code::WrongType, format!("this key cannot be {kind}"));
                note(fault.hint(format!("write {}", T::WANTED)), span);
            }
            Err(Refusal::Fault(fault)) => note(fault, span),
            Err(Refusal::Inside) => {}
        }
        Ok(Self::Faulty)
    }
}

fn out_of_range() -> Diagnostic {
    Diagnostic::error(Code::WrongValue, "this number is out of range")
        .hint("put it in quotes to make it text")
}

/// A value before its span is known.
enum Found<T> {
    Plain(Value),
    Date(String),
    List(Read<T>),
    Table(Read<T>),
    OutOfRange,
}

impl<'de, T: Readable> Deserialize<'de> for Found<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let found = deserializer.deserialize_any(Finder(PhantomData));
        Ok(found.unwrap_or(Self::OutOfRange))
    }
}

/// Takes every TOML value but a number that no field could hold.
struct Finder<T>(PhantomData<T>);

impl<'de, T: Readable> de::Visitor<'de> for Finder<T> {
    type Value = Found<T>;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(T::WANTED)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Found<T>, E> {
        Ok(Found::Plain(Value::Bool(flag)))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Found<T>, E> {
        Ok(Found::Plain(Value::Int(number)))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Found<T>, E> {
        let finite = number.is_finite().then_some(Value::Float(number));
        Ok(finite.map_or(Found::OutOfRange, Found::Plain))
    }

    fn visit_str<E>(self, text: &str) -> Result<Found<T>, E> {
        Ok(Found::Plain(Value::Text(composed(text))))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Found<T>, A::Error> {
        Ok(Found::List(T::list(items)))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Found<T>, A::Error> {
        // toml gives a date as a map, whose one key was not written anywhere.
        let Ok(first) = map.next_key() else {
            return map.next_value().map(Found::Date);
        };
        Ok(Found::Table(T::table(Keys {
            map,
            first,
            unread: Vec::new(),
            known: &[],
            meant: Vec::new(),
            has_ended: false,
        })))
    }
}

/// A table's keys. It shows a derived struct only the keys that the struct has.
pub(crate) struct Keys<A> {
    map: A,
    first: Option<Spanned<String>>,
    known: &'static [&'static str],
    /// The known keys that have not come yet.
    unread: Vec<&'static str>,
    /// What the unknown keys were likely slips for. These come last, as faulty and not as absent.
    meant: Vec<&'static str>,
    has_ended: bool,
}

impl<'de, A: MapAccess<'de>> Keys<A> {
    fn next_written(&mut self) -> Option<Spanned<String>> {
        let key = self.first.take().or_else(|| self.map.next_key().ok()?);
        KEY.set(key.as_ref().map(Spanned::span));
        key
    }

    /// The next key and value of a table whose keys the author chooses.
    pub fn next_free<T: Readable>(&mut self) -> Option<(Arc<str>, Setting<T>)> {
        let key = composed(self.next_written()?.get_ref());
        Some((key, self.map.next_value().ok()?))
    }

    fn next_known(&mut self) -> Option<&'static str> {
        while let Some(key) = self.next_written() {
            let (name, known) = (key.get_ref(), self.known.iter().copied());
            if let Some(at) = self.unread.iter().position(|unread| unread == name) {
                return Some(self.unread.swap_remove(at));
            }
            if has_room_for_faults() {
                let fault = Diagnostic::error(Code::KeyUnknown, format!("unknown key `{name}`"));
                let fault = match name.as_str() {
                    "extends" => fault.hint(EXTENDS_GOES_FIRST),
                    _ => fault.suggest(name, known.clone()),
                };
                note(fault, key.span());
                self.meant.extend(nearest(name, known));
            }
        }
        self.has_ended = true;
        let at = self
            .unread
            .iter()
            .position(|key| self.meant.contains(key))?;
        Some(self.unread.swap_remove(at))
    }
}

impl<'de, A: MapAccess<'de>> MapAccess<'de> for Keys<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        let key = self.next_known().map(IntoDeserializer::into_deserializer);
        key.map(|key| seed.deserialize(key)).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        if self.has_ended {
            return seed.deserialize(().into_deserializer());
        }
        self.map.next_value_seed(seed)
    }
}

impl<'de, A: MapAccess<'de>> Deserializer<'de> for Keys<A> {
    type Error = A::Error;

    fn deserialize_any<V: de::Visitor<'de>>(self, visitor: V) -> Result<V::Value, A::Error> {
        visitor.visit_map(self)
    }

    fn deserialize_struct<V: de::Visitor<'de>>(
        mut self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, A::Error> {
        (self.known, self.unread) = (fields, fields.to_vec());
        visitor.visit_map(self)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
