//! Reads what `from` names into rows: a CSV file, a workbook's sheet, or a folder of pictures.

mod cell;
mod csv;
mod folder;
mod grid;
mod header;
mod layout;
mod workbook;

use std::sync::Arc;

pub(crate) use cell::names_a_picture;
pub(crate) use folder::Pictures;

use crate::base::diagnostic::{Code, Diagnostic, Place};
use crate::base::limits;
use crate::deck::Placed;
use crate::deck::file::{CardsTable, Setting};
use crate::deck::load::Loader;
use crate::expr::{Scope, Value};
use crate::files::FilePath;

pub(crate) struct Table {
    /// The names of the columns that are fields.
    pub fields: Vec<Arc<str>>,
    pub rows: Vec<Row>,
    /// What messages call each of the card's own columns.
    own_columns: [Option<String>; 4],
    /// The value of an empty cell, which all share.
    blank: Value,
}

/// The columns that are not fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Own {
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

pub(crate) struct Row {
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
    fn empty() -> Self {
        Self {
            fields: Vec::new(),
            rows: Vec::new(),
            own_columns: Default::default(),
            blank: "".into(),
        }
    }

    pub fn column(&self, own: Own) -> Option<&str> {
        self.own_columns[own as usize].as_deref()
    }

    /// Puts one value for each field into `values`, which is empty.
    pub fn fill(&self, row: &Row, values: &mut Vec<Value>) {
        values.resize(self.fields.len(), self.blank.clone());
        for (role, value) in &row.cells {
            if let Role::Field(index) = role {
                values[*index as usize] = value.clone();
            }
        }
    }
}

/// Gives nothing if the table has no `from`, or after reporting a fault.
pub(crate) fn read(written: &CardsTable, scope: &Scope, loader: &mut Loader) -> Option<Table> {
    if written.from.is_absent() {
        refuse_keys(written, &[], "a table with no `from`", loader);
        return None;
    }
    let find = |loader: &Loader, text: String| loader.files.resolve(loader.file, &text);
    let path = loader.rendered(&written.from, scope, find)?;
    let from = &written.from.placed()?.place;
    let files = loader.files;
    if files.is_folder(&path) {
        refuse_keys(written, &[], "a folder", loader);
        let pictures = Pictures::find(files, &path, &mut loader.faults);
        if pictures.cards.is_empty() {
            let fault = Diagnostic::error(Code::NoCards, "this folder has no pictures of fronts");
            loader.faults.push(
                fault
                    .hint("put PNG, JPEG, WebP or SVG files straight in it")
                    .at(from.clone()),
            );
        }
        return Some(pictures.into_table(files, written.back.is_absent()));
    }
    // Reading on without one of these would only find faults that follow from its own.
    if written.has_faulty_reading_key() {
        return None;
    }
    let grid = if workbook::is_one(&path.extension()) {
        refuse_keys(
            written,
            &["sheet", "count_column", "header_row"],
            "a workbook",
            loader,
        );
        let sheet = match written.sheet.placed() {
            Some(Placed { place, .. }) => Some(Placed {
                value: loader.rendered(&written.sheet, scope, |_, name| Ok(name))?,
                place: place.clone(),
            }),
            None => None,
        };
        let bytes = loader.accept(from, files.read(&path))?;
        workbook::read(
            &files.name(&path),
            &bytes,
            sheet.as_ref(),
            &mut loader.allowance,
        )
    } else {
        refuse_keys(
            written,
            &["count_column", "header_row", "separator", "decimal"],
            "a CSV file",
            loader,
        );
        let source = loader.accept(from, files.source(&path))?;
        (loader.allowance.read(source.text.len() as u64)).and_then(|()| csv::read(&source, written))
    };
    let grid = grid.and_then(|grid| loader.allowance.keep(&grid).map(|()| grid));
    let grid = loader.accept(&Place::file(files.name(&path)), grid)?;
    header::table(grid, written, loader)
}

/// What all of a deck's spreadsheets have taken so far. A file may be named many times.
#[derive(Default)]
pub(crate) struct Allowance {
    bytes: u64,
    cells: usize,
}

impl Allowance {
    pub fn is_spent(&self) -> bool {
        self.bytes > limits::SPREADSHEET_BYTES || self.cells > limits::CELLS
    }

    fn read(&mut self, bytes: u64) -> Result<(), Diagnostic> {
        self.bytes += bytes;
        if self.bytes > limits::SPREADSHEET_BYTES {
            let most = limits::SPREADSHEET_BYTES >> 20;
            let cause =
                format!("the deck's spreadsheets, unpacked, are over the limit of {most} MiB");
            return Err(Diagnostic::error(Code::Limit, cause)
                .hint("keep only the cards' sheets, or save them as CSV"));
        }
        Ok(())
    }

    fn keep(&mut self, grid: &grid::Grid) -> Result<(), Diagnostic> {
        self.cells += grid.cells;
        if self.cells > limits::CELLS {
            return Err(grid::too_many_cells());
        }
        Ok(())
    }
}

/// Reports the keys about reading that mean nothing for this kind of source.
fn refuse_keys(written: &CardsTable, allowed: &[&str], kind: &str, loader: &mut Loader) {
    fn place<T>(key: &Setting<T>) -> Option<&Place> {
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
                Diagnostic::error(Code::KeyUnused, format!("`{key}` means nothing for {kind}"));
            loader
                .faults
                .push(fault.hint("remove it").at(place.clone()));
        }
    }
}
