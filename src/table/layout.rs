//! Tells a sheet's header and cards from the rest: titles, totals and repeated headers.

use super::grid::Line;
use super::options::ReadOptions;
use super::rows::{Own, field_name};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::expr::Value;

/// How many filled rows may stand above the header, unless `header_row` says where it is.
const MOST_TITLE_ROWS: usize = 10;
const TOTAL_WORDS: [&str; 8] = [
    "total", "totals", "totale", "totaal", "sum", "suma", "summe", "gesamt",
];

/// The header's position among the filled rows.
pub(super) fn header(lines: &[Line], options: &ReadOptions) -> Result<usize, Diagnostic> {
    if let Some(given) = &options.header_row {
        let found = lines
            .iter()
            .position(|line| line.number == given.value as usize);
        return found.ok_or_else(|| {
            Diagnostic::error(Code::WrongValue, format!("row {} is empty", given.value))
                .hint("give the number of the row that names the columns, counting from 1")
                .at(given.place.clone())
        });
    }
    if lines.is_empty() {
        return Err(Diagnostic::error(Code::NoCards, "this sheet is empty")
            .hint("name the columns in its first row, and add a row for each card"));
    }
    let mut header = 0;
    // The last row cannot be a header below a title: it would have no cards.
    for at in 1..(lines.len() - 1).min(MOST_TITLE_ROWS + 1) {
        let line = &lines[at];
        if !could_be_title(&lines[at - 1], line) {
            break;
        }
        let words = line
            .cells
            .iter()
            .filter(|(_, cell)| cell.as_str().is_some())
            .count();
        // Below a one-cell title, a header may have a few years or levels among its words.
        let is_wordy = match lines[header].cells.len() {
            1 => 2 * words > line.cells.len(),
            _ => words == line.cells.len(),
        };
        if is_wordy && line.cells.len() > lines[header].cells.len() {
            header = at;
        }
    }
    Ok(header)
}

fn could_be_title(line: &Line, next: &Line) -> bool {
    let is_own = |(_, cell): &(u32, Value)| field_name(&cell.to_string()).parse::<Own>().is_ok();
    let names_own = |line: &Line| line.cells.iter().any(is_own);
    let first = line.cells[0].1.as_str().unwrap_or_default();
    let is_remark = line.cells.len() == 1 || first.starts_with("# ") || first.ends_with(':');
    let is_set_apart = next.number > line.number + 1;
    // Such as `Stats` over `Attack` and `Defence`.
    let heads_groups = line.width == next.width && 2 * line.cells.len() <= next.cells.len();
    !names_own(line) && (is_remark || is_set_apart || heads_groups || names_own(next))
}

/// Whether a row is the header again, as where two sheets were joined, or ends a pasted code block.
pub(super) fn is_furniture(line: &Line, header: &Line) -> bool {
    let is_same =
        |((a, cell), (b, name)): (&(u32, Value), &(u32, Value))| a == b && cell.equals(name);
    match &line.cells[..] {
        [(_, only)] => only.as_str() == Some("```"),
        cells => cells.len() == header.cells.len() && cells.iter().zip(&header.cells).all(is_same),
    }
}

/// Whether the last row says "Total", and has the sum of a column above it and no other words.
pub(super) fn ends_with_totals(lines: &[Line]) -> bool {
    let [above @ .., last] = lines else {
        return false;
    };
    let (words, numbers): (Vec<_>, Vec<_>) = last
        .cells
        .iter()
        .partition(|(_, cell)| cell.as_number().is_none());
    let [(_, word)] = words[..] else { return false };
    let is_sum = |(column, total): &&(u32, Value)| {
        let cell = |line: &Line| line.cell(*column)?.as_number();
        Value::Float(above.iter().filter_map(cell).sum()).equals(total)
    };
    let word = word.to_string().to_lowercase();
    TOTAL_WORDS.contains(&word.trim_end_matches(':')) && numbers.iter().any(is_sum)
}
