//! A sheet's filled cells, before anything is known about its header.

use std::sync::Arc;

use super::allowance::{too_many_cards, too_many_cells, too_many_fields, too_much_in_fields};
use super::doubts::Doubt;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;
use crate::expr::Value;

/// Room for the rows above the header.
const TITLE_ROWS: usize = 1_000;
const MOST_DOUBTS: usize = 100_000;

pub(super) struct Grid {
    /// What messages call it.
    pub name: Arc<str>,
    /// The rows that hold something, in order.
    pub lines: Vec<Line>,
    /// A warning that this may be the wrong sheet.
    pub wrong_sheet: Option<Diagnostic>,
    /// Each with its row and column.
    pub doubts: Vec<(usize, u32, Doubt)>,
    /// Numbers that their format does not show, each with its row and column.
    pub unshown: Vec<(usize, u32, f64)>,
    pub cells: usize,
    bytes: u64,
}

pub(super) struct Line {
    /// As a spreadsheet numbers it.
    pub number: usize,
    /// Each filled cell with its column, from 0. One that holds a picture is [`Value::Lacking`].
    pub cells: Vec<(u32, Value)>,
    /// In a CSV file, how many cells it has, empty ones included.
    pub width: Option<usize>,
}

impl Line {
    fn position(&self, column: u32) -> Result<usize, usize> {
        self.cells.binary_search_by_key(&column, |cell| cell.0)
    }

    pub fn cell(&self, column: u32) -> Option<&Value> {
        Some(&self.cells[self.position(column).ok()?].1)
    }
}

/// One column of a merged cell.
pub(super) struct Merge {
    pub column: u32,
    pub rows: std::ops::RangeInclusive<usize>,
}

impl Grid {
    pub fn new(name: Arc<str>) -> Self {
        Self {
            name,
            lines: Vec::new(),
            wrong_sheet: None,
            doubts: Vec::new(),
            unshown: Vec::new(),
            cells: 0,
            bytes: 0,
        }
    }

    pub fn doubt(&mut self, row: usize, column: u32, doubt: Option<Doubt>) {
        if let Some(doubt) = doubt.filter(|_| self.doubts.len() < MOST_DOUBTS) {
            self.doubts.push((row, column, doubt));
        }
    }

    pub fn push_unshown(&mut self, row: usize, column: u32, number: f64) -> Result<(), Diagnostic> {
        self.unshown.push((row, column, number));
        self.count(&Value::Float(number))
    }

    pub fn cell_mut(&mut self, row: usize, column: u32) -> Option<&mut Value> {
        let at = self.lines.binary_search_by_key(&row, |line| line.number);
        let line = &mut self.lines[at.ok()?];
        let at = line.position(column).ok()?;
        Some(&mut line.cells[at].1)
    }

    fn count(&mut self, value: &Value) -> Result<(), Diagnostic> {
        self.cells += 1;
        self.bytes += value.weight();
        if self.cells > limits::CELLS {
            return Err(too_many_cells());
        }
        if self.bytes > limits::FIELD_BYTES {
            return Err(too_much_in_fields());
        }
        Ok(())
    }

    /// Gives each filled row that a merged cell spans that cell's value, as the sheet shows it.
    pub fn fill_down(&mut self, merges: impl IntoIterator<Item = Merge>) -> Result<(), Diagnostic> {
        for Merge { column, rows } in merges {
            let (top, bottom) = rows.into_inner();
            let first = self.lines.partition_point(|line| line.number < top);
            let end = self.lines.partition_point(|line| line.number <= bottom);
            let line = self.lines.get(first).filter(|line| line.number == top);
            let Some(value) = line.and_then(|line| line.cell(column)).cloned() else {
                continue;
            };
            for index in first + 1..end {
                self.count(&value)?;
                let line = &mut self.lines[index];
                match line.position(column) {
                    Err(_) if line.cells.len() >= limits::FIELDS => {
                        return Err(too_many_fields());
                    }
                    Err(at) => line.cells.insert(at, (column, value.clone())),
                    Ok(_) => {}
                }
            }
        }
        Ok(())
    }

    /// Adds a cell. Rows come in order.
    pub fn push(&mut self, row: usize, column: u32, value: Value) -> Result<(), Diagnostic> {
        self.count(&value)?;
        let rows = self.lines.len();
        match self.lines.last_mut() {
            Some(line) if line.number == row && line.cells.len() == limits::FIELDS => {
                return Err(too_many_fields());
            }
            Some(line) if line.number == row => line.cells.push((column, value)),
            _ if rows > limits::CARDS + TITLE_ROWS => return Err(too_many_cards()),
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
pub(crate) fn letters(column: u32) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    match column / 26 {
        0 => last.into(),
        before => format!("{}{last}", letters(before - 1)),
    }
}
