//! How much a deck's spreadsheets may hold, and the faults of holding more.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;

/// What all of a deck's spreadsheets have taken so far. A file may be named many times.
#[derive(Default)]
pub(crate) struct Allowance {
    bytes: u64,
    cells: usize,
}

impl Allowance {
    pub fn is_spent(&self) -> bool {
        self.bytes > limits::SPREADSHEET_BYTES || self.cells > limits::CELLS
    }

    pub(super) fn read(&mut self, bytes: u64) -> Result<(), Diagnostic> {
        self.bytes += bytes;
        if self.bytes > limits::SPREADSHEET_BYTES {
            let most = limits::SPREADSHEET_BYTES >> 20;
            let cause =
                format!("the deck's spreadsheets, unpacked, are over the limit of {most} MiB");
            return Err(Diagnostic::error(Code::Limit, cause)
                .hint("keep only the cards' sheets, or save them as CSV"));
        }
        Ok(())
    }

    pub(super) fn keep(&mut self, cells: usize) -> Result<(), Diagnostic> {
        self.cells += cells;
        if self.cells > limits::CELLS {
            return Err(too_many_cells());
        }
        Ok(())
    }
}

pub(super) fn too_many_cells() -> Diagnostic {
    let cause = format!(
        "the deck's spreadsheets have more than the limit of {} cells",
        limits::CELLS
    );
    Diagnostic::error(Code::Limit, cause).hint("remove the columns that no card needs")
}

pub(crate) fn too_many_cards() -> Diagnostic {
    let cause = format!(
        "the deck has more than the limit of {} cards",
        limits::CARDS
    );
    Diagnostic::error(Code::Limit, cause).hint("copies count too; split it into several decks")
}

pub(crate) fn too_many_fields() -> Diagnostic {
    let cause = format!(
        "the deck has more than the limit of {} fields",
        limits::FIELDS
    );
    Diagnostic::error(Code::Limit, cause).hint("remove the columns or fields that no card needs")
}

pub(crate) fn too_much_in_fields() -> Diagnostic {
    let most = limits::FIELD_BYTES >> 20;
    let cause = format!("the cards' fields hold more than the limit of {most} MiB");
    Diagnostic::error(Code::Limit, cause).hint("move what cards share into `[data]`")
}
