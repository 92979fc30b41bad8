//! Numbers that a workbook holds as text, and whose point may stand for thousands.

use crate::expr::Value;
use crate::table::cell::could_mark_thousands;
use crate::table::grid::Grid;

#[derive(Default)]
pub(super) struct Thousands {
    /// The rows and columns of text such as `1.250`.
    doubtful: Vec<(usize, u32)>,
    has_decimal_commas: bool,
}

impl Thousands {
    pub fn note(&mut self, row: usize, column: u32, value: &Value, is_text: bool) {
        // A plain number has nothing to tell.
        let is_plain = matches!(value, Value::Int(_) | Value::Float(_)) && !is_text;
        let Some(text) = (!is_plain).then(|| value.printed()).flatten() else {
            return;
        };
        self.has_decimal_commas |= could_mark_thousands(&text, ',') == Some(false);
        if is_text && could_mark_thousands(&text, '.') == Some(true) {
            self.doubtful.push((row, column));
        }
    }

    /// Among decimal commas they stay text, as they do in a CSV file.
    pub fn settle(self, grid: &mut Grid) {
        if self.has_decimal_commas {
            for (row, column) in self.doubtful {
                if let Some(cell) = grid.cell_mut(row, column) {
                    *cell = cell.to_string().as_str().into();
                }
            }
        }
    }
}
