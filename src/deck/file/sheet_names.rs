//! The key `sheet`: one of a workbook's sheets, or a list of them.

use schemars::{Schema, SchemaGenerator, json_schema};
use serde::de::SeqAccess;

use super::reading::{Plain, Read, Readable};
use super::recipe::Recipe;

#[derive(Clone, Debug)]
pub(crate) struct SheetNames(pub Recipe);

impl Readable for SheetNames {
    const WANTED: &str = "a sheet's name in quotes, or a list of them";

    fn plain(plain: Plain) -> Read<Self> {
        plain.text()?;
        Recipe::plain(plain).map(Self)
    }

    fn list<'de>(list: impl SeqAccess<'de>) -> Read<Self> {
        Recipe::list(list).map(Self)
    }

    fn schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["string", "array"], "items": { "type": "string" } })
    }
}
