//! A sheet's cells as they stand, for one who has yet to decide what they are.

use super::allowance::Allowance;
use super::options::ReadOptions;
use super::{csv, layout, workbook};
use crate::base::diagnostic::{Diagnostic, Place};
use crate::expr::Value;
use crate::files::{FilePath, Files};

pub(crate) struct Survey {
    /// The rows that hold something: each one's number, and its filled cells with their columns.
    pub lines: Vec<(usize, Vec<(u32, Value)>)>,
    /// In a CSV file, how many cells each of those has, empty ones included.
    pub widths: Vec<Option<usize>>,
    /// The position of the first that is no title.
    pub top: usize,
}

impl Survey {
    pub fn new(files: &Files, path: &FilePath, options: &ReadOptions) -> Result<Self, Diagnostic> {
        let name = files.name(path);
        let survey = || {
            let grid = if workbook::is_workbook(path) {
                let (bytes, sheet) = (files.read(path)?, options.sheet.as_ref());
                workbook::read(&name, &bytes, sheet, &mut Allowance::default())?
            } else {
                csv::read(&files.decoded(path, options.encoding)?.source, options)?
            };
            Ok(Self {
                top: layout::header(&grid.lines, options)?,
                widths: grid.lines.iter().map(|it| it.width).collect(),
                lines: Vec::from_iter((grid.lines.into_iter()).map(|it| (it.number, it.cells))),
            })
        };
        survey().map_err(|fault: Diagnostic| fault.at(Place::file(name.clone())))
    }

    pub fn has_one_column(&self) -> bool {
        self.lines.iter().all(|(_, cells)| cells.len() == 1)
    }
}
