//! Names a sheet's columns from its header, and makes the rows below it into a table.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::grid::{Grid, Line, letters};
use super::options::ReadOptions;
use super::rows::{Own, Role, Row, Table, field_name};
use super::{doubts, layout, renaming};
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Place, counted};
use crate::expr::Value;

/// What a spreadsheet writes into a CSV file for a formula that has failed.
const FORMULA_ERRORS: [&str; 6] = ["#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"];
const MOST_ROWS_REPORTED: usize = 50;

pub(super) fn table(
    mut grid: Grid,
    options: &ReadOptions,
    faults: &mut Diagnostics,
) -> Option<Table> {
    let whole = Place::file(grid.name.clone());
    renaming::add_absent_header(&mut grid.lines, options);
    let position = layout::header(&grid.lines, options);
    let position = position
        .map_err(|fault| faults.push(fault.at(whole)))
        .ok()?;
    let mut lines = grid.lines.into_iter().skip(position);
    let mut header = lines.next()?;
    header.cells.retain(|(_, cell)| !is_picture(cell));
    let at = |row: usize| Place::row(grid.name.clone(), row);
    let named = renaming::renamed(&mut header, options, faults)?;
    let (mut table, roles) = columns(&named, &at(header.number), options, faults)?;

    let mut lines: Vec<Line> = lines
        .filter(|line| !layout::is_furniture(line, &header))
        .collect();
    if options.holds_cards
        && layout::ends_with_totals(&lines)
        && let Some(totals) = lines.pop()
    {
        let warning = Diagnostic::warning(
            Code::RowTotal,
            "this row adds up the others, so it is not read as a card",
        );
        faults.push(
            warning
                .hint("if it is a card, move it up")
                .at(at(totals.number)),
        );
    }
    faults.extend(formula_errors(&lines).map(|(row, warning)| warning.at(at(row))));
    faults.extend(grid.wrong_sheet);
    let is_read = |(row, column, _): &(usize, u32, _)| {
        roles.contains_key(column) && lines.binary_search_by_key(row, |it| it.number).is_ok()
    };
    let doubted = (grid.doubts.into_iter().filter(is_read))
        .map(|(row, column, doubt)| (row, format!("{}{row}", letters(column)), doubt));
    faults.extend(doubts::warnings(&grid.name, doubted));
    // A format such as `0;;` hides a count of 0, which must not become the default of 1.
    for (row, column, number) in grid.unshown {
        if roles.get(&column) == Some(&Role::Own(Own::Count))
            && let Ok(at) = lines.binary_search_by_key(&row, |line| line.number)
        {
            lines[at].cells.push((column, Value::from_number(number)));
        }
    }
    let mut is_sound = true;
    for (column, row) in first_pictures(&mut lines, &roles, &table) {
        let fault = holds_a_picture(column, row).at(at(row));
        match roles[&column] {
            Role::Field(index) => {
                let field = table.fields[index as usize].clone();
                table.unreadable.push((field, fault));
            }
            Role::Own(_) => {
                faults.push(fault);
                is_sound = false;
            }
        }
    }

    let mut unnamed = BTreeMap::new();
    let mut too_wide = 0;
    for line in lines {
        let place = at(line.number);
        let last = line.cells.last().map_or(0, |(column, _)| *column as usize);
        if let Some(width) = header.width.filter(|width| last >= *width) {
            too_wide += 1;
            if too_wide <= MOST_ROWS_REPORTED {
                faults.push(wider_than_header(last, width).at(place));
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
    faults.extend(unnamed.into_iter().map(|(column, row)| {
        let cause = format!(
            "column {} has no name, so its cells are not read",
            letters(column)
        );
        Diagnostic::warning(Code::ColumnUnnamed, cause)
            .hint(format!("name it in row {}, or empty it", header.number))
            .at(at(row))
    }));
    if options.holds_cards && table.rows.is_empty() && too_wide == 0 {
        let fault = Diagnostic::error(
            Code::NoCards,
            "this sheet has a header, but no cards below it",
        );
        faults.push(fault.hint("add a row for each card").at(at(header.number)));
    }
    is_sound.then_some(table)
}

fn is_picture(cell: &Value) -> bool {
    matches!(cell, Value::Lacking(_))
}

/// The first row in which each named column holds a picture. Those cells learn their field's name.
fn first_pictures(
    lines: &mut [Line],
    roles: &FxHashMap<u32, Role>,
    table: &Table,
) -> BTreeMap<u32, usize> {
    let mut first = BTreeMap::new();
    for line in lines {
        for (column, cell) in line.cells.iter_mut().filter(|(_, cell)| is_picture(cell)) {
            let Some(role) = roles.get(column) else {
                continue;
            };
            first.entry(*column).or_insert(line.number);
            if let Role::Field(index) = role {
                *cell = Value::Lacking(table.fields[*index as usize].clone());
            }
        }
    }
    first
}

fn holds_a_picture(column: u32, row: usize) -> Diagnostic {
    let column = letters(column);
    let cause = format!("cell {column}{row} holds a picture, which cannot be read from a workbook");
    Diagnostic::error(Code::CellPicture, cause).hint(format!(
        "save each picture of column {column} as a file, and write its path in the cell, such as `art/owl.png`"
    ))
}

/// A warning for each of the first few cells that show an error, with its row.
fn formula_errors(lines: &[Line]) -> impl Iterator<Item = (usize, Diagnostic)> {
    let cells = lines
        .iter()
        .flat_map(|line| line.cells.iter().map(|cell| (line.number, cell)));
    let warnings = cells.filter_map(|(row, (column, cell))| {
        let error = cell.as_str().filter(|text| FORMULA_ERRORS.contains(text))?;
        let cause = format!("cell {}{row} shows the error `{error}`", letters(*column));
        Some((
            row,
            Diagnostic::warning(Code::CellError, cause).hint("mend its formula in the spreadsheet"),
        ))
    });
    warnings.take(MOST_ROWS_REPORTED)
}

fn wider_than_header(last: usize, width: usize) -> Diagnostic {
    let cause = format!(
        "this row runs to column {}, but the header has only {}",
        letters(last as u32),
        counted(width, "column")
    );
    Diagnostic::error(Code::CsvSyntax, cause).hint(
        "put \"quotes\" round a cell that holds the separator, or set `header_row` or `separator`",
    )
}

/// A table with no rows yet, and what each named column is for.
fn columns(
    header: &Line,
    place: &Place,
    options: &ReadOptions,
    faults: &mut Diagnostics,
) -> Option<(Table, FxHashMap<u32, Role>)> {
    let counter = options
        .count_column
        .as_ref()
        .map(|name| field_name(&name.value));
    let mut table = Table::empty();
    let mut roles = FxHashMap::default();
    let mut seen = indexmap::IndexMap::new();
    let mut is_sound = true;
    for (column, cell) in &header.cells {
        let name = field_name(&cell.to_string());
        if let Some(earlier) = seen.insert(name.clone(), *column) {
            let (first, second) = (letters(earlier), letters(*column));
            let cause = format!("columns {first} and {second} are both named `{name}`");
            let fault = Diagnostic::error(Code::ColumnDuplicate, cause)
                .hint("rename one; letter case and spaces make no difference");
            faults.push(fault.at(place.clone()));
            is_sound = false;
        }
        let own = match (name.parse().ok(), &counter) {
            _ if !options.holds_cards => None,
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
            None => {
                table.fields.push(name.into());
                table.headers.push(cell.to_string());
            }
        }
        roles.insert(*column, role);
    }
    if let Some(given) = options
        .count_column
        .as_ref()
        .filter(|_| table.column(Own::Count).is_none())
    {
        let cause = format!("there is no column `{}` in {place}", given.value);
        let fault = Diagnostic::error(Code::ColumnUnknown, cause)
            .suggest(&field_name(&given.value), seen.keys().map(String::as_str));
        faults.push(fault.at(given.place.clone()));
    }
    is_sound.then_some((table, roles))
}
