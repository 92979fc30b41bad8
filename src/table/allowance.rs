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

fn too_many(holder: &str, most: usize, things: &str) -> Diagnostic {
    let cause = format!("{holder} more than the limit of {most} {things}");
    Diagnostic::error(Code::Limit, cause)
}

pub(super) fn too_many_cells() -> Diagnostic {
    too_many("the deck's spreadsheets have", limits::CELLS, "cells")
        .hint("remove the columns that no card needs")
}

pub(crate) fn too_many_cards() -> Diagnostic {
    too_many("the deck has", limits::CARDS, "cards")
        .hint("copies count too; split it into several decks")
}

pub(crate) fn too_many_fields() -> Diagnostic {
    too_many("the deck has", limits::FIELDS, "fields")
        .hint("remove the columns or fields that no card needs")
}

pub(crate) fn too_much_in_fields() -> Diagnostic {
    let most = (limits::FIELD_BYTES >> 20) as usize;
    too_many("the cards' fields hold", most, "MiB").hint("move what cards share into `[data]`")
}
