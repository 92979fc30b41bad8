//! Cells that are read, but perhaps not as their author meant.

use std::sync::Arc;

use indexmap::IndexMap;

use crate::base::diagnostic::{Code, Diagnostic, Place, some_of};
use crate::expr::Value;

#[derive(Clone)]
pub(super) enum Doubt {
    /// These words are struck out.
    Struck(Arc<str>),
    /// This number format cannot be applied.
    Format(Arc<str>),
    /// A formula's result is what a script writes in place of one.
    Placeholder,
    /// A formula's result may be out of date.
    Stale,
}

impl Doubt {
    fn warning(&self, cell: &str) -> Diagnostic {
        let brief = |text: &str| Value::from(text.trim()).brief();
        match self {
            Self::Struck(words) => Diagnostic::warning(
                Code::CellStruckOut,
                format!(
                    "`{}` is struck out in cell {cell}, but is read like any other text",
                    brief(words)
                ),
            )
            .hint("delete what is struck out; a count of 0 leaves a whole card out"),
            Self::Format(code) => Diagnostic::warning(
                Code::CellFormat,
                format!(
                    "the format `{}` cannot be applied to cell {cell}, so it prints as a plain number",
                    brief(code)
                ),
            )
            .hint("choose another format, or save the sheet as ODS or CSV, which keep what it shows"),
            Self::Placeholder => Diagnostic::warning(
                Code::FormulaUncalculated,
                format!("the formula in cell {cell} seems never to have been worked out"),
            )
            .note("the file has 0 or nothing for its result, and asks to be recalculated")
            .hint(RECALCULATE),
            Self::Stale => Diagnostic::warning(
                Code::FormulaUncalculated,
                format!("the result of the formula in cell {cell} may be out of date"),
            )
            .note("the workbook was saved without being recalculated")
            .hint(RECALCULATE),
        }
    }
}

/// LibreOffice keeps the saved results unless it is told not to.
const RECALCULATE: &str = "open the workbook, recalculate it (Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 \
    in LibreOffice) and save it";

/// One warning for each cause, at its first cell. Each doubt has its row and its cell's name.
pub(super) fn warnings(
    sheet: &Arc<str>,
    doubts: impl Iterator<Item = (usize, String, Doubt)>,
) -> impl Iterator<Item = Diagnostic> {
    const MOST_CAUSES: usize = 20;
    let mut causes: IndexMap<_, (Diagnostic, Vec<String>)> = IndexMap::new();
    for (row, cell, doubt) in doubts {
        let code = match &doubt {
            Doubt::Format(code) => Some(code.clone()),
            _ => None,
        };
        (causes.entry((std::mem::discriminant(&doubt), code)))
            .and_modify(|(_, others)| others.push(cell.clone()))
            .or_insert_with(|| {
                let place = Place::row(sheet.clone(), row);
                (doubt.warning(&cell).at(place), Vec::new())
            });
    }
    let with_others = |(warning, others): (Diagnostic, Vec<String>)| match others.len() {
        0 => warning,
        _ => warning.note(format!("also in {}", some_of(&others, 12))),
    };
    causes.into_values().take(MOST_CAUSES).map(with_others)
}
