//! Reads rows.
//!
//! Takes a CSV file, a workbook's sheet, or a folder of pictures. Gives a [`Table`].

mod allowance;
mod cell;
mod copies;
mod csv;
pub(crate) mod decklist;
mod doubts;
mod folder;
mod grid;
mod header;
mod joining;
mod layout;
mod options;
mod picture_names;
mod quantities;
mod renaming;
mod rows;
mod side_names;
mod survey;
mod translations;
mod workbook;

pub(crate) use allowance::{Allowance, too_many_cards, too_many_fields, too_much_in_fields};
pub(crate) use cell::{Decimals, names_a_picture};
pub(crate) use copies::{is_numbering, not_a_count, says_copies};
pub(crate) use folder::{Pictures, natural};
pub(crate) use grid::letters;
pub(crate) use joining::SHEET_FIELD;
pub(crate) use options::ReadOptions;
pub(crate) use picture_names::{PictureNames, bare_name, has_picture_extension};
pub(crate) use quantities::{QUANTITIES, add_quantities};
pub(crate) use rows::{Own, Row, Table, field_name};
pub(crate) use survey::Survey;
pub(crate) use translations::{Languages, translate};
pub(crate) use workbook::{SHEETS_TRIED, is_workbook, sheet_names};

use crate::base::diagnostic::{Diagnostic, Diagnostics, Place};
use crate::files::{FilePath, Files};

/// Reads the CSV file or workbook that is named at `from`. Gives nothing after reporting a fault.
pub(crate) fn read(
    files: &Files,
    path: &FilePath,
    from: &Place,
    options: &ReadOptions,
    allowance: &mut Allowance,
    faults: &mut Diagnostics,
) -> Option<Table> {
    let name = files.name(path);
    let unread = |fault: Diagnostic| fault.at(from.clone());
    let grid = if is_workbook(path) {
        (files.read(path).map_err(unread))
            .and_then(|bytes| workbook::read(&name, &bytes, options.sheet.as_ref(), allowance))
    } else {
        let decoded = files.decoded(path, options.encoding).map_err(unread);
        decoded.and_then(|decoded| {
            allowance.read(decoded.source.text.len() as u64)?;
            let hint = "put the name that gives the right words beside `from`, as `encoding = \"…\"`, \
                or save the file as UTF-8";
            faults.extend(decoded.warning().map(|warning| warning.hint(hint)));
            csv::read(&decoded.source, options)
        })
    };
    let grid = grid.and_then(|grid| allowance.keep(grid.cells).map(|()| grid));
    let grid = grid.map_err(|fault| faults.push(fault.at(Place::file(name))));
    header::table(grid.ok()?, options, faults)
}
