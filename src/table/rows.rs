//! A table once it is read: its columns, and a row for each card.

use std::sync::Arc;

use crate::base::diagnostic::{Diagnostic, Place};
use crate::expr::Value;
use crate::files::FilePath;

pub(crate) struct Table {
    /// The names of the columns that are fields.
    pub fields: Vec<Arc<str>>,
    /// Each field's header, as it is written.
    pub(super) headers: Vec<String>,
    pub rows: Vec<Row>,
    /// The fields that some rows lack because their cells hold pictures, and the fault of reading one.
    pub unreadable: Vec<(Arc<str>, Diagnostic)>,
    /// The fields whose columns are all in other languages, and the fault of reading one.
    pub untranslated: Vec<(Arc<str>, Diagnostic)>,
    /// What messages call each of the card's own columns.
    pub(super) own_columns: [Option<String>; 4],
    /// The value of an empty cell, which all share.
    blank: Value,
}

/// The columns that are not fields.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Own {
    Id,
    Count,
    Front,
    Back,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Own(Own),
    Field(u32),
}

pub(crate) struct Row {
    pub place: Place,
    /// The cells that are not empty.
    pub(super) cells: Vec<(Role, Value)>,
    /// A folder's front and back, which need no looking up.
    pub(super) pictures: Option<Box<(FilePath, Option<FilePath>)>>,
}

impl Row {
    pub fn own(&self, own: Own) -> Option<&Value> {
        self.cell(Role::Own(own))
    }

    pub(super) fn cell(&self, wanted: Role) -> Option<&Value> {
        let cell = self.cells.iter().find(|(role, _)| *role == wanted);
        cell.map(|(_, value)| value)
    }

    pub fn picture(&self, side: Own) -> Option<&FilePath> {
        let (front, back) = self.pictures.as_deref()?;
        if side == Own::Front {
            Some(front)
        } else {
            back.as_ref()
        }
    }
}

impl Table {
    pub(super) fn empty() -> Self {
        Self {
            fields: Vec::new(),
            headers: Vec::new(),
            rows: Vec::new(),
            unreadable: Vec::new(),
            untranslated: Vec::new(),
            own_columns: Default::default(),
            blank: "".into(),
        }
    }

    pub fn column(&self, own: Own) -> Option<&str> {
        self.own_columns[own as usize].as_deref()
    }

    /// Puts one value for each field into `values`, which is empty.
    pub fn fill(&self, row: &Row, values: &mut Vec<Value>) {
        values.resize(self.fields.len(), self.blank.clone());
        for (role, value) in &row.cells {
            if let Role::Field(index) = role {
                values[*index as usize] = value.clone();
            }
        }
    }
}

/// A header's field name: `Rules text` is `rules_text`.
pub(crate) fn field_name(header: &str) -> String {
    let words: Vec<&str> = header.split_whitespace().collect();
    words.join("_").to_lowercase()
}
