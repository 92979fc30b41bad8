//! XLSX and ODS workbooks, with their cells as a spreadsheet shows them.

mod formats;
mod ods;
mod xlsx;

use std::fmt::Display;
use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::Allowance;
use super::cell::{self, Decimals};
use super::grid::{Grid, letters};
use crate::base::diagnostic::{Code, Diagnostic, Place};
use crate::base::limits;
use crate::deck::Placed;
use crate::expr::Value;

/// How an old Excel file starts, and a new one that has a password.
const COMPOUND_FILE: [u8; 4] = [0xd0, 0xcf, 0x11, 0xe0];

pub(super) fn is_one(extension: &str) -> bool {
    [
        "xlsx", "xlsm", "xltx", "ods", "ots", "xls", "xlsb", "numbers",
    ]
    .contains(&extension)
}

/// Reads the named sheet, or else the first visible one.
pub(super) fn read(
    name: &str,
    bytes: &[u8],
    sheet: Option<&Placed<String>>,
    allowance: &mut Allowance,
) -> Result<Grid, Diagnostic> {
    let unsupported = |what: &str| {
        Diagnostic::error(Code::FileUnsupported, format!("this workbook {what}"))
            .hint("save it as XLSX, ODS or CSV, without a password")
    };
    if bytes.starts_with(&COMPOUND_FILE) {
        return Err(unsupported("has a password, or is in Excel's old format"));
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let has = |part: &str| archive.index_for_name(part).is_some();
    if has("xl/workbook.bin") || has("Index/Document.iwa") {
        return Err(unsupported("is in a format that cannot be read"));
    }
    let is_ods = has(ods::CONTENT);
    check_parts(&mut archive, allowance)?;
    if is_ods {
        ods::read(name, &mut archive, sheet)
    } else {
        xlsx::read(name, bytes, sheet)
    }
}

fn damaged(why: impl Display) -> Diagnostic {
    let why = Value::from(why.to_string().as_str()).brief();
    Diagnostic::error(
        Code::FileDamaged,
        format!("this workbook is damaged, or is not a workbook: {why}"),
    )
    .hint("open it in a spreadsheet program, and save it again as XLSX or ODS")
}

/// Unpacks every part and keeps none, because calamine heeds neither checksums nor sizes, and a zip
/// file may lie about both. It stores something for each tag, so those are counted too.
fn check_parts(
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    allowance: &mut Allowance,
) -> Result<(), Diagnostic> {
    let too_large = |what: String| {
        Diagnostic::error(
            Code::Limit,
            format!("this workbook, unpacked, is over the limit of {what}"),
        )
        .hint("copy the cards' sheet into a workbook of its own, or save it as CSV")
    };
    let mut tags = 0;
    let mut buffer = vec![0; 1 << 16];
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(damaged)?;
        let is_styles = String::from_utf8_lossy(part.name_raw())
            .to_lowercase()
            .contains("styles");
        let (before, mut since_tag, mut longest) = (tags, 0, 0);
        while let length @ 1.. = part.read(&mut buffer).map_err(damaged)? {
            allowance.read(length as u64)?;
            tags += memchr::memchr_iter(b'<', &buffer[..length]).count();
            if tags > limits::WORKBOOK_TAGS {
                return Err(too_large(format!("{} tags", limits::WORKBOOK_TAGS)));
            }
            if !is_styles {
                continue;
            }
            // calamine copies a font's name and a number format into each style that has them.
            for byte in &buffer[..length] {
                since_tag = if *byte == b'<' { 0 } else { since_tag + 1 };
                longest = since_tag.max(longest);
            }
            let styles = tags - before;
            if styles > limits::WORKBOOK_STYLE_TAGS
                || styles as u64 * longest > limits::WORKBOOK_STYLE_BYTES
            {
                return Err(too_large(format!(
                    "{} tags of styles, of the usual length",
                    limits::WORKBOOK_STYLE_TAGS
                )));
            }
        }
    }
    Ok(())
}

/// Whether `name` is the sheet that was asked for. Spreadsheets ignore letter case in these names.
fn is_named(name: &str, wanted: &Placed<String>) -> bool {
    let folded = |name: &str| crate::expr::composed(name.trim()).to_lowercase();
    folded(name) == folded(&wanted.value)
}

fn no_such_sheet(wanted: Option<&Placed<String>>, names: &[String]) -> Diagnostic {
    match wanted {
        Some(Placed { value, place }) => Diagnostic::error(
            Code::SheetUnknown,
            format!("the workbook has no sheet named `{value}`"),
        )
        .suggest(value, names.iter().map(String::as_str))
        .at(place.clone()),
        None => Diagnostic::error(Code::SheetUnknown, "this workbook has no visible sheet")
            .hint("name a sheet, as in `sheet = \"Cards\"`"),
    }
}

/// An empty grid, which messages call by its sheet if that is not plain from the deck file.
fn grid_of(file: &str, sheet: Option<&Placed<String>>) -> Grid {
    Grid::new(sheet.map_or(file.into(), |sheet| {
        format!("{file}[{}]", sheet.value).into()
    }))
}

/// Whether a sheet that nobody named may be a cover or notes: it has no columns to speak of.
fn looks_like_notes(grid: &Grid, wanted: Option<&Placed<String>>) -> bool {
    wanted.is_none() && grid.lines.iter().all(|line| line.cells.len() == 1)
}

/// Warns that the cards may be on the visible sheet `other`.
fn doubted(mut grid: Grid, other: &str) -> Result<Grid, Diagnostic> {
    let hint = format!("say which sheet has the cards, as in `sheet = \"{other}\"`");
    if grid.lines.len() < 2 {
        return Err(Diagnostic::error(Code::NoCards, "the first sheet has no cards").hint(hint));
    }
    let warning = Diagnostic::warning(
        Code::SheetGuessed,
        "the first sheet is read, but it has only one column",
    );
    grid.doubt = Some(warning.hint(hint).at(Place::file(grid.name.clone())));
    Ok(grid)
}

/// The value of a cell that shows `shown`, and holds `number` if it is a plain amount.
fn shown_value(shown: &str, number: Option<f64>) -> Option<Value> {
    let shown = cell::trimmed(shown);
    let as_typed = || cell::value(shown, Decimals::Point);
    let Some(number) = number.filter(|number| number.is_finite()) else {
        return (!shown.is_empty()).then(as_typed);
    };
    // `0.33` means 0.33 as it would in a CSV file, but `1.234` may be 1234, and `$5` is 5.
    let read = [Decimals::Point, Decimals::Comma]
        .into_iter()
        .find_map(|decimals| {
            cell::meaning(shown, decimals).filter(|read| {
                read.as_number()
                    .is_some_and(|read| (read - number).abs() <= 0.5)
            })
        });
    match read {
        _ if shown.is_empty() => None,
        Some(read) => Some(cell::typed(shown, read)),
        None if shown.contains(['%', '/']) => Some(as_typed()),
        None => Some(cell::typed(shown, Value::from_number(number))),
    }
}

/// A cell whose formula has failed, or has never been worked out.
fn without_value(grid: &Grid, row: usize, column: u32, shown: Option<&str>) -> Diagnostic {
    let cell = format!("cell {}{row}", letters(column));
    match shown {
        Some(error) => {
            Diagnostic::error(Code::CellError, format!("{cell} shows the error `{error}`"))
                .hint("mend its formula in the spreadsheet")
        }
        None => Diagnostic::error(
            Code::CellError,
            format!("{cell} has a formula, but no result"),
        )
        .hint("open the workbook in a spreadsheet program, and save it again"),
    }
    .at(Place::row(grid.name.clone(), row))
}
