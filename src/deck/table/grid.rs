//! A sheet's filled cells, before anything is known about its header.

use std::sync::Arc;

use crate::deck::{Value, cards};
use crate::diagnostic::Diagnostic;
use crate::limits;

/// Room for the rows above the header.
const TITLE_ROWS: usize = 1_000;

pub(super) struct Grid {
    /// What messages call it.
    pub name: Arc<str>,
    /// The rows that hold something, in order.
    pub lines: Vec<Line>,
    cells: usize,
    bytes: u64,
}

pub(super) struct Line {
    /// As a spreadsheet numbers it.
    pub number: usize,
    /// Each filled cell with its column, from 0.
    pub cells: Vec<(u32, Value)>,
    /// In a CSV file, how many cells it has, empty ones included.
    pub width: Option<usize>,
}

impl Grid {
    pub fn new(name: Arc<str>) -> Self {
        Self {
            name,
            lines: Vec::new(),
            cells: 0,
            bytes: 0,
        }
    }

    /// Adds a cell. Rows come in order.
    pub fn push(&mut self, row: usize, column: u32, value: Value) -> Result<(), Diagnostic> {
        self.cells += 1;
        self.bytes += value.weight();
        if self.cells > limits::CELLS {
            let cause = format!(
                "this sheet has more than the limit of {} cells",
                limits::CELLS
            );
            return Err(
                Diagnostic::error("limit", cause).hint("remove the columns that no card needs")
            );
        }
        if self.bytes > limits::FIELD_BYTES {
            return Err(cards::too_much_in_fields());
        }
        let rows = self.lines.len();
        match self.lines.last_mut() {
            Some(line) if line.number == row && line.cells.len() == limits::FIELDS => {
                return Err(cards::too_many_fields());
            }
            Some(line) if line.number == row => line.cells.push((column, value)),
            _ if rows > limits::CARDS + TITLE_ROWS => return Err(cards::too_many_cards()),
            previous => {
                let mut cells = Vec::with_capacity(previous.map_or(1, |line| line.cells.len()));
                cells.push((column, value));
                self.lines.push(Line {
                    number: row,
                    cells,
                    width: None,
                });
            }
        }
        Ok(())
    }
}

/// A column's letters: `A` for 0, `AA` for 26.
pub(super) fn letters(column: u32) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    match column / 26 {
        0 => last.into(),
        before => format!("{}{last}", letters(before - 1)),
    }
}
