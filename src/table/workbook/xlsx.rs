//! Reads an XLSX sheet cell by cell. calamine's whole-sheet reader would fill in every empty cell
//! up to the farthest one, and gives numbers without their formats.

use std::io::Cursor;

use calamine::{DataRef, Reader, Sheet, SheetType, SheetVisible, Xlsx};

use super::choice::{doubted, grid_of, is_named, looks_like_notes, no_such_sheet};
use super::formats::Formats;
use super::shown::{damaged, shown_value, without_value};
use crate::base::diagnostic::{Diagnostic, Placed};
use crate::base::limits;
use crate::table::allowance::too_much_in_fields;
use crate::table::grid::{Grid, Merge};

type Workbook<'b> = Xlsx<Cursor<&'b [u8]>>;

pub(super) fn read(
    file: &str,
    bytes: &[u8],
    wanted: Option<&Placed<String>>,
) -> Result<Grid, Diagnostic> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets = workbook.sheets_metadata().to_vec();
    let is_chosen =
        |sheet: &&Sheet| wanted.map_or(is_visible(sheet), |wanted| is_named(&sheet.name, wanted));
    let Some(Sheet { name: sheet, .. }) = sheets.iter().find(is_chosen) else {
        return Err(no_such_sheet(wanted, &workbook.sheet_names()));
    };
    let mut formats = Formats::new(workbook.has_1904_epoch());
    let mut grid = grid_of(file, wanted);
    let (mut has_empty_cells, mut shared_bytes) = (false, 0);

    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        let (row, column) = (cell.get_position().0 as usize + 1, cell.get_position().1);
        let format = formats.of(style, cells.styles());
        let value = match cell.get_value() {
            DataRef::Int(number) => format.number(*number as f64),
            DataRef::Float(number) => format.number(*number),
            DataRef::DateTime(date) => format.number(date.as_f64()),
            DataRef::Bool(flag) => shown_value(if *flag { "TRUE" } else { "FALSE" }, None),
            DataRef::SharedString(text) => {
                // One long text may stand in every cell.
                shared_bytes += text.len() as u64;
                if shared_bytes > limits::FIELD_BYTES {
                    return Err(too_much_in_fields());
                }
                format.text(text)
            }
            DataRef::String(text) | DataRef::DurationIso(text) => format.text(text),
            DataRef::DateTimeIso(date) => format.text(date.trim_end_matches("T00:00:00")),
            DataRef::Error(error) => {
                return Err(without_value(&grid, row, column, Some(&error.to_string())));
            }
            _ => {
                has_empty_cells = true;
                None
            }
        };
        value.map_or(Ok(()), |value| grid.push(row, column, value))?;
    }
    drop(cells);
    if has_empty_cells {
        refuse_formulas_without_results(&mut workbook, sheet, &grid)?;
    }
    let merged = workbook.merge_cells_by_sheet_name(sheet).map_err(damaged)?;
    grid.fill_down(merged.iter().map(|area| Merge {
        column: area.start.1,
        rows: area.start.0 as usize + 1..=area.end.0 as usize + 1,
    }))?;
    match sheets.iter().filter(|sheet| is_visible(sheet)).nth(1) {
        Some(other) if looks_like_notes(&grid, wanted) => doubted(grid, &other.name),
        _ => Ok(grid),
    }
}

fn is_visible(sheet: &Sheet) -> bool {
    sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
}

/// A script can write formulas without working them out. They would read as empty cells.
fn refuse_formulas_without_results(
    workbook: &mut Workbook,
    sheet: &str,
    grid: &Grid,
) -> Result<(), Diagnostic> {
    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        if cell.formula.is_some() && matches!(cell.value, DataRef::Empty) {
            let (row, column) = cell.pos;
            return Err(without_value(grid, row as usize + 1, column, None));
        }
    }
    Ok(())
}
