//! `[tables]`: spreadsheets whose rows are not cards, read as `deck.tables`.

use std::sync::Arc;

use indexmap::IndexMap;

use super::file::{Entries, Setting, ShortOr, SideTable};
use super::loader::Loader;
use super::spreadsheet::ReadingKeys;
use crate::base::diagnostic::{Code, Diagnostic, Place, Placed};
use crate::base::limits;
use crate::expr::{Globals, Interpolation, Scope, Value};
use crate::table::{Languages, Table, field_name};

/// Adds `deck.tables`, if the deck has any. Gives nothing after reporting a fault.
pub(super) fn add(
    written: &Setting<Entries<ShortOr<Interpolation, SideTable>>>,
    globals: &mut Globals,
    languages: Languages,
    loader: &mut Loader,
) -> Option<()> {
    if written.is_absent() {
        return Some(());
    }
    let (mut tables, mut cells) = (Vec::new(), 0);
    for (name, Placed { value, place }) in &written.get()?.0 {
        let keys = match value {
            ShortOr::Table(keys) => keys.clone(),
            ShortOr::Short(from) => SideTable {
                from: Setting::Given(Placed {
                    value: from.clone(),
                    place: place.clone(),
                }),
                ..SideTable::default()
            },
        };
        let table = read(&keys, place, &Scope::of_globals(globals), languages, loader);
        cells += (table.iter())
            .map(|it| it.rows.len() as u64 * it.fields.len() as u64)
            .sum::<u64>();
        if cells * Value::ENTRY_BYTES > limits::FIELD_BYTES {
            let most = limits::FIELD_BYTES >> 20;
            let cause = format!("the deck's `[tables]` hold more than the limit of {most} MiB");
            let fault = Diagnostic::error(Code::Limit, cause);
            loader.report(
                place,
                fault.hint("remove the rows and columns that no card needs"),
            );
            return None;
        }
        if table.is_none() && loader.allowance.is_spent() {
            return None;
        }
        let rows = table.and_then(|table| rows(&table, &keys.key, loader));
        tables.push(rows.map(|rows| (name.clone(), rows)));
    }
    let tables = Value::table(tables.into_iter().collect::<Option<Vec<_>>>()?);
    if let Value::Table(deck) = &mut globals.deck {
        Arc::make_mut(deck).insert("tables".into(), tables);
    }
    Some(())
}

fn read(
    written: &SideTable,
    place: &Place,
    scope: &Scope,
    languages: Languages,
    loader: &mut Loader,
) -> Option<Table> {
    if written.from.is_absent() {
        let fault = Diagnostic::error(Code::KeyRequired, "this table has no `from`");
        loader.report(
            place,
            fault.hint("name its spreadsheet, as in `from = \"keywords.csv\"`"),
        );
    }
    let Placed { value, place } = loader.rendered(written.from.placed(), scope)?;
    let path = loader.accept(&place, loader.find_file(&place, &value))?;
    let keys = ReadingKeys {
        sheet: &written.sheet,
        count_column: None,
        header_row: &written.header_row,
        columns: &written.columns,
        separator: &written.separator,
        decimal: &written.decimal,
        encoding: &written.encoding,
    };
    let file = Placed {
        value: &path,
        place,
    };
    let table = keys.read(file, &|_| false, scope, languages, loader)?;
    // A row is an ordinary table, which could not say later why it lacks a key.
    let untranslated = table.untranslated.iter().map(|(_, fault)| fault);
    for fault in untranslated.filter(|it| it.kind() == Code::LanguageUnknown) {
        loader.report(written.from.place()?, fault.clone());
    }
    Some(table)
}

/// A list of the rows, or with a `key`, a table of them under that column's cells.
fn rows(table: &Table, key: &Setting<String>, loader: &mut Loader) -> Option<Value> {
    let rows = table.rows.iter().map(|row| {
        let mut values = Vec::new();
        table.fill(row, &mut values);
        let cells = table.fields.iter().cloned().zip(values);
        // A cell that holds a picture is a fault only for whoever asks for it.
        Value::table(cells.filter(|(_, cell)| !matches!(cell, Value::Lacking(_))))
    });
    if key.is_absent() {
        return Some(Value::List(rows.collect()));
    }
    let Placed { value, place } = key.placed()?;
    let column = field_name(value);
    if !table.fields.iter().any(|name| **name == column) {
        let fault = Diagnostic::error(Code::ColumnUnknown, format!("there is no column `{value}`"));
        loader.report(
            place,
            fault.suggest(&column, table.fields.iter().map(|it| &**it)),
        );
        return None;
    }
    let mut keyed = IndexMap::new();
    for (row, place) in rows.zip(table.rows.iter().map(|row| &row.place)) {
        let name = row.get(&column).map(Value::to_string).unwrap_or_default();
        let cause = match keyed.get(&name) {
            None if name.is_empty() => {
                format!("this row has no `{value}`, which is the table's `key`")
            }
            Some((_, first)) => format!("`{name}` is also the `{value}` of {first}"),
            None => {
                keyed.insert(name, (row, place));
                continue;
            }
        };
        let fault = Diagnostic::error(Code::WrongValue, cause);
        loader.report(place, fault.hint("give each row a key of its own"));
        return None;
    }
    Some(Value::table(
        keyed.into_iter().map(|(name, (row, _))| (name, row)),
    ))
}
