//! Gives columns the names that the deck file chooses, so that a sheet need not be edited to suit it.

use std::collections::{BTreeMap, BTreeSet};

use super::grid::{Line, letters};
use super::options::ReadOptions;
use super::rows::field_name;
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics};
use crate::base::limits;
use crate::expr::{Value, composed};

/// Under `header_row = 0`, puts a header above the first row that names each column by its letter.
pub(super) fn add_absent_header(lines: &mut Vec<Line>, options: &ReadOptions) {
    if (options.header_row.as_ref()).is_some_and(|row| row.value == 0) {
        let cells = lines.iter().flat_map(|line| &line.cells);
        let columns = BTreeSet::from_iter(cells.map(|(column, _)| *column));
        let name = |column| {
            (
                column,
                format!("column {}", letters(column)).as_str().into(),
            )
        };
        let header = Line {
            number: 0,
            cells: columns.into_iter().take(limits::FIELDS).map(name).collect(),
            width: None,
        };
        lines.insert(0, header);
    }
}

/// The place of `column B`, from 0.
fn lettered(name: &str) -> Option<u32> {
    let letters = name.strip_prefix("column_")?;
    let is_sound =
        (1..=3).contains(&letters.len()) && letters.bytes().all(|it| it.is_ascii_lowercase());
    let next = |number, letter| 26 * number + u32::from(letter - b'a') + 1;
    is_sound.then(|| letters.bytes().fold(0, next) - 1)
}

/// The header as `columns` would have it. The written one grows to hold each column that is named.
pub(super) fn renamed(
    header: &mut Line,
    options: &ReadOptions,
    faults: &mut Diagnostics,
) -> Option<Line> {
    let written = Vec::from_iter(
        (header.cells.iter()).map(|(column, cell)| (*column, field_name(&cell.to_string()))),
    );
    let mut chosen: BTreeMap<u32, Value> = BTreeMap::new();
    let mut is_sound = true;
    for (position, (field, given)) in options.columns.iter().enumerate() {
        let wanted = field_name(&composed(&given.value));
        let field = Value::Text(field.clone());
        if wanted.is_empty() {
            // No sheet has a cell this far out, so the field is empty.
            chosen.insert(u32::MAX - (options.columns.len() - position) as u32, field);
            continue;
        }
        let by_header = written.iter().find(|(_, name)| *name == wanted);
        let fault = match by_header.map(|(column, _)| *column).or(lettered(&wanted)) {
            Some(column) => {
                header.width = header.width.map(|width| width.max(column as usize + 1));
                let Some(other) = chosen.insert(column, field) else {
                    continue;
                };
                let cause = format!("the column `{}` is `{other}` already", given.value);
                Diagnostic::error(Code::ColumnDuplicate, cause).hint(format!(
                    "name each column once; under `fields`, \"{{{{ {other} }}}}\" copies it"
                ))
            }
            None => {
                let cause = format!("there is no column `{}`", given.value);
                Diagnostic::error(Code::ColumnUnknown, cause)
                    .suggest(&wanted, written.iter().map(|(_, name)| name.as_str()))
            }
        };
        faults.push(fault.at(given.place.clone()));
        is_sound = false;
    }
    // A column that is added later fills the empty field of its name.
    let is_written = |field: &Value| {
        (written.iter()).any(|(at, name)| field.as_str() == Some(name) && !chosen.contains_key(at))
    };
    let is_spare = |(column, field): &(&u32, &Value)| **column > u32::MAX / 2 && is_written(field);
    let kept = chosen.iter().filter(|entry| !is_spare(entry));
    let mut cells = BTreeMap::from_iter(header.cells.iter().cloned());
    cells.extend(kept.map(|(column, field)| (*column, field.clone())));
    is_sound.then(|| Line {
        number: header.number,
        cells: cells.into_iter().collect(),
        width: header.width,
    })
}
