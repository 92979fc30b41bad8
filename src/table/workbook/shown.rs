//! What a workbook's cell shows, or why it cannot be read.

use std::fmt::Display;

use crate::base::diagnostic::{Code, Diagnostic, Place};
use crate::expr::Value;
use crate::table::cell::{self, Decimals};
use crate::table::grid::{Grid, letters};

/// The value of a cell that shows `shown`, and holds `number` if it is a plain amount.
pub(super) fn shown_value(shown: &str, number: Option<f64>) -> Option<Value> {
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
pub(super) fn without_value(
    grid: &Grid,
    row: usize,
    column: u32,
    shown: Option<&str>,
) -> Diagnostic {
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

pub(super) fn damaged(why: impl Display) -> Diagnostic {
    let why = Value::from(why.to_string().as_str()).brief();
    Diagnostic::error(
        Code::FileDamaged,
        format!("this workbook is damaged, or is not a workbook: {why}"),
    )
    .hint("open it in a spreadsheet program, and save it again as XLSX or ODS")
}
