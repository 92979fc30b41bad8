//! Reads what `from` names into rows: a CSV file, a workbook's sheet, or a folder of pictures.

mod cell;
mod csv;
mod grid;
mod header;

use std::sync::Arc;

pub(super) use cell::names_a_picture;

use super::file::{CardsTable, Key};
use super::load::Loader;
use super::{Scope, Value};
use crate::diagnostic::{Diagnostic, Place};
use crate::files::FilePath;

pub(super) struct Table {
    /// The names of the columns that are fields.
    pub fields: Vec<Arc<str>>,
    pub rows: Vec<Row>,
    /// What messages call each of the card's own columns.
    own_columns: [Option<String>; 4],
    empty: Value,
}

/// The columns that are not fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Own {
    Id,
    Count,
    Front,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    Own(Own),
    Field(u32),
}

pub(super) struct Row {
    pub place: Place,
    /// The cells that are not empty.
    cells: Vec<(Role, Value)>,
    /// A folder's front and back, which need no looking up.
    pictures: Option<Box<(FilePath, Option<FilePath>)>>,
}

impl Row {
    pub fn own(&self, own: Own) -> Option<&Value> {
        let cell = self.cells.iter().find(|(role, _)| *role == Role::Own(own));
        cell.map(|(_, value)| value)
    }

    pub fn picture(&self, side: Own) -> Option<&FilePath> {
        let (front, back) = self.pictures.as_deref()?;
        if side == Own::Front {
            Some(front)
        } else {
            back.as_ref()
        }
    }
}

impl Table {
    pub fn column(&self, own: Own) -> Option<&str> {
        self.own_columns[own as usize].as_deref()
    }

    /// Puts one value for each field into `values`, which is empty.
    pub fn fill(&self, row: &Row, values: &mut Vec<Value>) {
        values.resize(self.fields.len(), self.empty.clone());
        for (role, value) in &row.cells {
            if let Role::Field(index) = role {
                values[*index as usize] = value.clone();
            }
        }
    }
}

/// Gives nothing if the table has no `from`, or after reporting a fault.
pub(super) fn read(written: &CardsTable, scope: &Scope, loader: &mut Loader) -> Option<Table> {
    if written.from.is_absent() {
        refuse_keys(written, &[], "a table with no `from`", loader);
        return None;
    }
    let find = |loader: &Loader, text: String| loader.files.resolve(loader.file, &text);
    let path = loader.rendered(&written.from, scope, find)?;
    let from = &written.from.placed()?.place;
    refuse_keys(
        written,
        &["count_column", "header_row", "separator", "decimal"],
        "a CSV file",
        loader,
    );
    let source = loader.files.source(&path);
    let source = loader.accept(from, source)?;
    let grid = csv::read(&source, written);
    let grid = loader.accept(&Place::file(source.name), grid)?;
    header::table(grid, written, loader)
}

/// Reports the keys about reading that mean nothing for this kind of source.
fn refuse_keys(written: &CardsTable, allowed: &[&str], kind: &str, loader: &mut Loader) {
    fn place<T>(key: &Key<T>) -> Option<&Place> {
        key.placed().map(|placed| &placed.place)
    }
    for (key, place) in [
        ("sheet", place(&written.sheet)),
        ("count_column", place(&written.count_column)),
        ("header_row", place(&written.header_row)),
        ("separator", place(&written.separator)),
        ("decimal", place(&written.decimal)),
    ] {
        if let Some(place) = place.filter(|_| !allowed.contains(&key)) {
            let fault =
                Diagnostic::error("key-unused", format!("`{key}` means nothing for {kind}"));
            loader
                .faults
                .push(fault.hint("remove it").at(place.clone()));
        }
    }
}
