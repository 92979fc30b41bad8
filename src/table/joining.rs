//! Makes one table of several sheets, whose columns are matched by name.

use std::sync::Arc;

use indexmap::IndexMap;

use super::rows::{Role, Table};
use crate::expr::Value;

/// The field that says which sheet a row is from, unless a column has that name.
pub(crate) const SHEET_FIELD: &str = "sheet";

impl Table {
    /// Gives every row one more field.
    pub fn add_field(&mut self, name: &str, value: &Value) {
        let role = Role::Field(self.fields.len() as u32);
        self.fields.push(name.into());
        self.headers.push(name.into());
        (self.rows.iter_mut()).for_each(|row| row.cells.push((role, value.clone())));
    }

    /// Adds the rows of `other` below. A column that only one of them has is empty in the other.
    pub fn joined(mut self, other: Self) -> Self {
        let mut columns: IndexMap<Arc<str>, String> =
            self.fields.into_iter().zip(self.headers).collect();
        let place = |(name, header)| {
            let entry = columns.entry(name);
            let index = entry.index() as u32;
            entry.or_insert(header);
            index
        };
        let places: Vec<u32> = other
            .fields
            .into_iter()
            .zip(other.headers)
            .map(place)
            .collect();
        (self.fields, self.headers) = columns.into_iter().unzip();
        for mut row in other.rows {
            for (role, _) in &mut row.cells {
                if let Role::Field(index) = role {
                    *index = places[*index as usize];
                }
            }
            self.rows.push(row);
        }
        for (own, other) in self.own_columns.iter_mut().zip(other.own_columns) {
            *own = match (own.take(), other) {
                (Some(own), Some(other)) if own != other => Some(format!("{own} or {other}")),
                (own, other) => own.or(other),
            };
        }
        self.unreadable.extend(other.unreadable);
        self.untranslated.extend(other.untranslated);
        self
    }
}
