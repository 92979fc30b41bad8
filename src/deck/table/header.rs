//! Finds a sheet's header, names its columns, and makes the rows below it into a table.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::grid::{Grid, Line, letters};
use super::{Own, Role, Row, Table};
use crate::deck::Value;
use crate::deck::file::CardsTable;
use crate::deck::load::Loader;
use crate::diagnostic::{Diagnostic, Place, counted};

/// How many filled rows may stand above the header, unless `header_row` says where it is.
const MOST_TITLE_ROWS: usize = 10;
const MOST_ROWS_REPORTED: usize = 50;

/// A header's field name: `Rules text` is `rules_text`.
pub(super) fn field_name(header: &str) -> String {
    let words: Vec<&str> = header.split_whitespace().collect();
    words.join("_").to_lowercase()
}

pub(super) fn table(grid: Grid, written: &CardsTable, loader: &mut Loader) -> Option<Table> {
    let whole = Place::file(grid.name.clone());
    let position = loader.accept(&whole, find(&grid.lines, written))?;
    let mut lines = grid.lines.into_iter().skip(position);
    let header = lines.next()?;
    let at = |row: usize| Place::row(grid.name.clone(), row);
    let (mut table, roles) = columns(&header, &at(header.number), written, loader)?;

    let mut unnamed = BTreeMap::new();
    let mut too_wide = 0;
    for line in lines.filter(|line| !is_copy(line, &header)) {
        let place = at(line.number);
        let last = line.cells.last().map_or(0, |(column, _)| *column as usize);
        if let Some(width) = header.width.filter(|width| last >= *width) {
            too_wide += 1;
            if too_wide <= MOST_ROWS_REPORTED {
                loader.faults.push(wider_than_header(last, width).at(place));
            }
            continue;
        }
        let assign = |(column, value): (u32, Value)| {
            let role = roles.get(&column);
            if role.is_none() && unnamed.len() < MOST_ROWS_REPORTED {
                unnamed.entry(column).or_insert(line.number);
            }
            Some((*role?, value))
        };
        let cells: Vec<_> = line.cells.into_iter().filter_map(assign).collect();
        if !cells.is_empty() {
            table.rows.push(Row {
                place,
                cells,
                pictures: None,
            });
        }
    }
    loader
        .faults
        .extend(unnamed.into_iter().map(|(column, row)| {
            let cause = format!(
                "column {} has no name, so its cells are not read",
                letters(column)
            );
            Diagnostic::warning("column-unnamed", cause)
                .hint(format!("name it in row {}, or empty it", header.number))
                .at(at(row))
        }));
    if table.rows.is_empty() && too_wide == 0 {
        let fault = Diagnostic::error("no-cards", "this sheet has a header, but no cards below it");
        loader
            .faults
            .push(fault.hint("add a row for each card").at(at(header.number)));
    }
    Some(table)
}

fn wider_than_header(last: usize, width: usize) -> Diagnostic {
    let cause = format!(
        "this row runs to column {}, but the header has only {}",
        letters(last as u32),
        counted(width, "column")
    );
    Diagnostic::error("csv-syntax", cause).hint(
        "put \"quotes\" round a cell that holds the separator, or set `header_row` or `separator`",
    )
}

/// Whether a row is the header again, as where two sheets were joined.
fn is_copy(line: &Line, header: &Line) -> bool {
    let is_same =
        |((a, cell), (b, name)): (&(u32, Value), &(u32, Value))| a == b && cell.equals(name);
    header.cells.len() > 1
        && line.cells.len() == header.cells.len()
        && line.cells.iter().zip(&header.cells).all(is_same)
}

/// The header's position among the filled rows.
fn find(lines: &[Line], written: &CardsTable) -> Result<usize, Diagnostic> {
    if let Some(given) = written.header_row.placed() {
        let found = lines
            .iter()
            .position(|line| line.number == given.value as usize);
        return found.ok_or_else(|| {
            Diagnostic::error("wrong-value", format!("row {} is empty", given.value))
                .hint("give the number of the row that names the columns, counting from 1")
                .at(given.place.clone())
        });
    }
    if lines.is_empty() {
        return Err(Diagnostic::error("no-cards", "this sheet is empty")
            .hint("name the columns in its first row, and add a row for each card"));
    }
    // The last row cannot be a header below a title: it would have no cards.
    let candidates = &lines[..(lines.len() - 1).min(MOST_TITLE_ROWS + 1)];
    let could_be_title = |at: usize| {
        let line = &lines[at];
        let is_set_apart = lines[at + 1].number > line.number + 1;
        let first = line.cells[0].1.as_str().unwrap_or_default();
        let names_own = line
            .cells
            .iter()
            .any(|(_, cell)| own(&field_name(&cell.to_string())).is_some());
        !names_own
            && (line.cells.len() == 1
                || is_set_apart
                || first.starts_with("# ")
                || first.ends_with(':'))
    };
    let mut header = 0;
    for (at, line) in candidates.iter().enumerate().skip(1) {
        if !could_be_title(at - 1) {
            break;
        }
        let is_words = line.cells.iter().all(|(_, cell)| cell.as_str().is_some());
        if line.cells.len() > lines[header].cells.len() && (is_words || !could_be_title(at)) {
            header = if is_words || lines[header].cells.len() == 1 && names_something(line) {
                at
            } else {
                header
            };
        }
    }
    Ok(header)
}

/// Whether most of a row's cells are words, as a header's are even if a few are years or levels.
fn names_something(line: &Line) -> bool {
    let words = line
        .cells
        .iter()
        .filter(|(_, cell)| cell.as_str().is_some())
        .count();
    2 * words > line.cells.len()
}

fn own(name: &str) -> Option<Own> {
    Some(match name {
        "id" => Own::Id,
        "count" => Own::Count,
        "front" => Own::Front,
        "back" => Own::Back,
        _ => return None,
    })
}

/// A table with no rows yet, and what each named column is for.
fn columns(
    header: &Line,
    place: &Place,
    written: &CardsTable,
    loader: &mut Loader,
) -> Option<(Table, FxHashMap<u32, Role>)> {
    let counter = written.count_column.get().map(|name| field_name(name));
    let mut table = Table {
        fields: Vec::new(),
        rows: Vec::new(),
        own_columns: Default::default(),
        empty: "".into(),
    };
    let mut roles = FxHashMap::default();
    let mut seen = indexmap::IndexMap::new();
    let mut is_sound = true;
    for (column, cell) in &header.cells {
        let name = field_name(&cell.to_string());
        if let Some(earlier) = seen.insert(name.clone(), *column) {
            let (first, second) = (letters(earlier), letters(*column));
            let cause = format!("columns {first} and {second} are both named `{name}`");
            let fault = Diagnostic::error("column-duplicate", cause)
                .hint("rename one; letter case and spaces make no difference");
            loader.faults.push(fault.at(place.clone()));
            is_sound = false;
        }
        let own = match (own(&name), &counter) {
            (_, Some(counter)) if *counter == name => Some(Own::Count),
            (Some(Own::Count), Some(_)) => None,
            (own, _) => own,
        };
        let role = own.map_or(Role::Field(table.fields.len() as u32), Role::Own);
        match own {
            Some(own) => {
                table.own_columns[own as usize] =
                    Some(format!("column {} (`{cell}`)", letters(*column)));
            }
            None => table.fields.push(name.into()),
        }
        roles.insert(*column, role);
    }
    if let Some(given) = written
        .count_column
        .placed()
        .filter(|_| table.column(Own::Count).is_none())
    {
        let cause = format!("there is no column `{}` in {place}", given.value);
        let fault = Diagnostic::error("column-unknown", cause)
            .suggest(&field_name(&given.value), seen.keys().map(String::as_str));
        loader.faults.push(fault.at(given.place.clone()));
    }
    is_sound.then_some((table, roles))
}
