//! XLSX and ODS workbooks, with their cells as a spreadsheet shows them.

mod choice;
mod formats;
mod markup;
mod number_format;
mod ods;
mod ods_styles;
mod palette;
mod runs;
mod sheet_names;
mod shown;
mod thousands;
mod xlsx;
mod xml;

use std::io::{Cursor, Read};

use zip::ZipArchive;

use super::allowance::Allowance;
use super::grid::Grid;
use crate::base::diagnostic::{Code, Diagnostic, Placed};
use crate::base::limits;
use crate::files::FilePath;
pub(crate) use sheet_names::sheet_names;
use shown::damaged;

/// How far a table is looked for: a cover, notes and a list of changes may come before it.
pub(crate) const SHEETS_TRIED: usize = 5;
/// How an old Excel file starts, and a new one that has a password.
const COMPOUND_FILE: [u8; 4] = [0xd0, 0xcf, 0x11, 0xe0];

pub(crate) fn is_workbook(path: &FilePath) -> bool {
    [
        "xlsx", "xlsm", "xltx", "ods", "ots", "xls", "xlsb", "numbers",
    ]
    .contains(&path.extension().as_str())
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
        xlsx::read(name, bytes, &mut archive, sheet)
    }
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
