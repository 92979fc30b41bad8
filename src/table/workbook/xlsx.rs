//! Reads an XLSX sheet cell by cell. calamine's whole-sheet reader would fill in every empty cell
//! up to the farthest one, and gives numbers without their formats.

use std::io::Cursor;

use calamine::{DataRef, Reader, Sheet, SheetType, SheetVisible, Xlsx};

use super::choice::{doubted, grid_of, is_named, looks_like_notes, no_such_sheet};
use super::formats::Formats;
use super::markup::{Archive, CellMarkup, Markup, Results};
use super::runs::Font;
use super::shown::{damaged, shown_value, without_value};
use super::thousands::Thousands;
use crate::base::diagnostic::{Diagnostic, Placed};
use crate::base::limits;
use crate::expr::Value;
use crate::table::allowance::too_much_in_fields;
use crate::table::doubts::Doubt;
use crate::table::grid::{Grid, Merge};

pub(super) fn read(
    file: &str,
    bytes: &[u8],
    archive: &mut Archive,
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
    let mut markup = Markup::new(archive, sheet)?;
    let (mut thousands, mut shared_bytes) = (Thousands::default(), 0);

    let mut cells = workbook.worksheet_cells_reader(sheet).map_err(damaged)?;
    for position in 0.. {
        let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? else {
            break;
        };
        let (row, column) = (cell.get_position().0 as usize + 1, cell.get_position().1);
        let stored = cell.get_value();
        let more = match stored {
            DataRef::Empty | DataRef::Error(_) | DataRef::String(_) => markup.cell(position)?,
            _ if markup.results != Results::Current || markup.has_styled_strings() => {
                markup.cell(position)?
            }
            _ => CellMarkup::default(),
        };
        let format = formats.of(style, cells.styles());
        let (value, unformatted) = match stored {
            _ if more.is_picture => (Some(Value::Lacking("picture".into())), None),
            DataRef::Int(number) => format.number(*number as f64),
            DataRef::Float(number) => format.number(*number),
            DataRef::DateTime(date) => format.number(date.as_f64()),
            DataRef::Bool(flag) => (
                shown_value(if *flag { "TRUE" } else { "FALSE" }, None),
                None,
            ),
            DataRef::SharedString(text) => {
                // One long text may stand in every cell.
                shared_bytes += text.len() as u64;
                if shared_bytes > limits::FIELD_BYTES {
                    return Err(too_much_in_fields());
                }
                (format.text(&more.words.runs.spaced(text)), None)
            }
            DataRef::String(text) | DataRef::DurationIso(text) => {
                (format.text(&more.words.runs.spaced(text)), None)
            }
            DataRef::DateTimeIso(date) => format.date(date),
            DataRef::Error(error) => {
                return Err(without_value(&grid, row, column, Some(&error.to_string())));
            }
            // A script can write formulas without working them out.
            _ if more.has_formula => return Err(without_value(&grid, row, column, None)),
            _ => (None, None),
        };
        if more.has_formula && !more.is_picture {
            grid.doubt(row, column, uncalculated(markup.results, stored));
        }
        let Some(value) = value else {
            if let DataRef::Float(number) = stored {
                grid.push_unshown(row, column, *number)?;
            }
            continue;
        };
        let font = cells.styles().get(style).and_then(|it| it.font.as_ref());
        let all_struck = || (font?.has_strikethrough()).then(|| value.brief());
        let struck = more.words.struck.or_else(all_struck);
        grid.doubt(row, column, struck.map(|words| Doubt::Struck(words.into())));
        grid.doubt(row, column, unformatted);
        let is_text = matches!(stored, DataRef::SharedString(_) | DataRef::String(_));
        thousands.note(row, column, &value, is_text);
        let own = font.map(font_of).unwrap_or_default();
        grid.push(row, column, more.words.runs.applied_to(value, own))?;
    }
    drop(cells);
    thousands.settle(&mut grid);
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

fn font_of(font: &calamine::Font) -> Font {
    Font {
        bold: Some(font.is_bold()),
        italic: Some(font.is_italic()),
        underline: Some(font.has_underline()),
        level: None,
        colour: font.color.map(|it| [it.red, it.green, it.blue]),
    }
}

fn is_visible(sheet: &Sheet) -> bool {
    sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
}

/// The doubt about a formula whose saved result is `stored`.
fn uncalculated(results: Results, stored: &DataRef) -> Option<Doubt> {
    let is_nothing = match stored {
        DataRef::Int(number) => *number == 0,
        DataRef::Float(number) => *number == 0.0,
        DataRef::DateTime(date) => date.as_f64() == 0.0,
        DataRef::String(text) => text.is_empty() || text == "0",
        _ => false,
    };
    match results {
        Results::Current => None,
        Results::Placeholders => is_nothing.then_some(Doubt::Placeholder),
        Results::Stale => Some(Doubt::Stale),
    }
}
