//! Which of a workbook's sheets holds the cards.

use crate::base::diagnostic::{Code, Diagnostic, Place, Placed};
use crate::base::folding::caseless;
use crate::table::grid::Grid;

/// Whether `name` is the sheet that was asked for. Spreadsheets ignore letter case in these names.
pub(super) fn is_named(name: &str, wanted: &Placed<String>) -> bool {
    caseless(name.trim()) == caseless(wanted.value.trim())
}

pub(super) fn no_such_sheet(wanted: Option<&Placed<String>>, names: &[String]) -> Diagnostic {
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
pub(super) fn grid_of(file: &str, sheet: Option<&Placed<String>>) -> Grid {
    Grid::new(sheet.map_or(file.into(), |sheet| {
        format!("{file}[{}]", sheet.value).into()
    }))
}

/// Whether a sheet that nobody named may be a cover or notes: it has no columns to speak of.
pub(super) fn looks_like_notes(grid: &Grid, wanted: Option<&Placed<String>>) -> bool {
    wanted.is_none() && grid.lines.iter().all(|line| line.cells.len() == 1)
}

/// Warns that the cards may be on the visible sheet `other`.
pub(super) fn doubted(mut grid: Grid, other: &str) -> Result<Grid, Diagnostic> {
    let hint = format!("say which sheet has the cards, as in `sheet = \"{other}\"`");
    if grid.lines.len() < 2 {
        return Err(Diagnostic::error(Code::NoCards, "the first sheet has no cards").hint(hint));
    }
    let warning = Diagnostic::warning(
        Code::SheetGuessed,
        "the first sheet is read, but it has only one column",
    );
    grid.wrong_sheet = Some(warning.hint(hint).at(Place::file(grid.name.clone())));
    Ok(grid)
}
