//! The plain things that a key can hold, and how each is read.

use encoding_rs::Encoding;
use schemars::{Schema, SchemaGenerator, json_schema};
use serde::de::{MapAccess, SeqAccess};
use strum::VariantArray;

use super::containers::{entries, items};
use super::reading::{Keys, Plain, Read, Readable, Refusal};
use crate::base::diagnostic::{Code, Diagnostic, Placed};
use crate::base::presets::{self, Part};
use crate::base::units::{Length, Size};
use crate::expr::{Expression, Interpolation, Value};
use crate::options::PictureDpi;

pub(super) fn wrong_value(cause: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::WrongValue, cause)
}

impl Readable for String {
    fn plain(plain: Plain) -> Read<Self> {
        plain.text().map(str::to_owned)
    }
}

impl Readable for bool {
    const WANTED: &str = "`true` or `false`, without quotes";

    fn plain(plain: Plain) -> Read<Self> {
        match plain.value {
            Value::Bool(flag) => Ok(flag),
            _ => Err(Refusal::WrongType),
        }
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "boolean" })
    }
}

impl Readable for u32 {
    const WANTED: &str = "a whole number, without quotes";

    fn plain(plain: Plain) -> Read<Self> {
        let Value::Int(number) = plain.value else {
            return Err(Refusal::WrongType);
        };
        number.try_into().map_err(|_| {
            let fault = wrong_value(format!("{number} is out of range"));
            fault.hint("write a small number, 0 or more").into()
        })
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "integer", "minimum": 0 })
    }
}

impl Readable for Value {
    fn plain(plain: Plain) -> Read<Self> {
        Ok(plain.value)
    }

    fn list<'de>(list: impl SeqAccess<'de>) -> Read<Self> {
        items(list).map(Self::List)
    }

    fn table<'de>(keys: Keys<impl MapAccess<'de>>) -> Read<Self> {
        entries(keys).map(Value::table)
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({})
    }
}

impl Readable for Interpolation {
    fn plain(plain: Plain) -> Read<Self> {
        Ok(Self::parse(plain.text()?)?)
    }
}

impl Readable for Expression {
    const WANTED: &str = "an expression in quotes";

    fn plain(plain: Plain) -> Read<Self> {
        Ok(Self::parse(plain.text()?)?)
    }
}

impl Readable for Length {
    const WANTED: &str = "a length, such as \"3mm\"";

    fn plain(plain: Plain) -> Read<Self> {
        // A bare number is read too: 0 needs no unit, and any other is told that it needs one.
        if plain.value.as_number().is_none() {
            plain.text()?;
        }
        Ok(Self::parse_non_negative(&plain.value.to_string()).map_err(wrong_value)?)
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "anyOf": [{ "type": "string" }, { "const": 0 }],
            "examples": ["3mm", "0.125in"],
        })
    }
}

impl Readable for PictureDpi {
    const WANTED: &str = "a resolution, such as 300, or \"full\"";

    fn plain(plain: Plain) -> Read<Self> {
        Ok(plain.value.to_string().parse().map_err(wrong_value)?)
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "anyOf": [{ "type": "number", "minimum": 1 }, { "const": "full" }] })
    }
}

/// Text whose schema offers some choices, without refusing others.
pub(super) fn text_such_as(presets: &[(&str, Size)]) -> Schema {
    let names: Vec<&str> = presets.iter().map(|(name, _)| *name).collect();
    json_schema!({ "type": "string", "anyOf": [{ "enum": names }, {}] })
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Paper(pub Size);

impl Readable for Paper {
    const WANTED: &str = "a paper, such as \"a4\" or \"200x280mm\"";

    fn plain(plain: Plain) -> Read<Self> {
        Ok(Self(presets::paper(plain.text()?).map_err(wrong_value)?))
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        text_such_as(presets::PAPERS)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct TextEncoding(pub &'static Encoding);

const USUAL_ENCODINGS: [&str; 12] = [
    "utf-8",
    "windows-1252",
    "macintosh",
    "windows-1250",
    "windows-1251",
    "windows-1253",
    "windows-1254",
    "iso-8859-2",
    "koi8-r",
    "shift_jis",
    "gbk",
    "euc-kr",
];

impl Readable for TextEncoding {
    const WANTED: &str = "an encoding, such as \"windows-1252\" or \"macintosh\"";

    fn plain(plain: Plain) -> Read<Self> {
        let text = plain.text()?;
        let label = match &*text.to_lowercase().replace([' ', '-', '_'], "") {
            "macroman" => "macintosh",
            "latin1" => "windows-1252",
            _ => text,
        };
        let found = Encoding::for_label_no_replacement(label.as_bytes());
        found.map(Self).ok_or_else(|| {
            let fault = wrong_value(format!("`{text}` is not an encoding that can be read"));
            fault.suggest(text, USUAL_ENCODINGS).into()
        })
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "examples": USUAL_ENCODINGS })
    }
}

/// The one of `all` that `text` names, in any letter case.
fn named<T: Copy + Into<&'static str>>(text: &str, all: &[T]) -> Read<T> {
    let names = || all.iter().map(|&one| one.into());
    let at = names().position(|name: &str| name.eq_ignore_ascii_case(text.trim()));
    at.map(|at| all[at]).ok_or_else(|| {
        let fault = wrong_value(format!("`{text}` is not one of this key's values"));
        fault.suggest(text, names()).into()
    })
}

/// One of an enum's names, as the command line spells them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Named<T>(pub T);

impl<T: Copy + VariantArray + Into<&'static str>> Readable for Named<T> {
    const WANTED: &str = "a name in quotes";

    fn plain(plain: Plain) -> Read<Self> {
        named(plain.text()?, T::VARIANTS).map(Self)
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        let names: Vec<&str> = T::VARIANTS.iter().map(|&one| one.into()).collect();
        json_schema!({ "enum": names })
    }
}

/// The code of a warning.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WarningCode(pub Code);

fn warning_codes() -> impl Iterator<Item = Code> {
    (Code::VARIANTS.iter().copied()).filter(|code| code.can_warn())
}

impl Readable for WarningCode {
    const WANTED: &str = "a name in quotes";

    fn plain(plain: Plain) -> Read<Self> {
        named(plain.text()?, &Vec::from_iter(warning_codes())).map(Self)
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        let one =
            |code: Code| json_schema!({ "const": code.name(), "description": code.meaning() });
        json_schema!({ "oneOf": Vec::from_iter(warning_codes().map(one)) })
    }
}

/// Parts of a game: a list of their names, or one text with commas.
#[derive(Clone, Debug)]
pub(crate) struct PartList(pub Vec<Part>);

impl Readable for PartList {
    const WANTED: &str = "a list in square brackets";

    fn plain(plain: Plain) -> Read<Self> {
        let part = |name| named(name, Part::VARIANTS);
        let parts: Read<_> = plain.text()?.split(',').map(part).collect();
        parts.map(Self)
    }

    fn list<'de>(list: impl SeqAccess<'de>) -> Read<Self> {
        let names: Vec<Named<Part>> = items(list)?;
        Ok(Self(names.iter().map(|name| name.0).collect()))
    }

    fn schema(generator: &mut SchemaGenerator) -> Schema {
        let list = Vec::<Placed<Named<Part>>>::schema(generator);
        json_schema!({ "anyOf": [list, { "type": "string" }] })
    }
}
