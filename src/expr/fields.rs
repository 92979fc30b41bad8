//! A card's fields. The cards of one `[[cards]]` table share their names.

use std::sync::Arc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::value::Value;

pub(crate) type Names = IndexSet<Arc<str>, FxBuildHasher>;

#[derive(Clone, Debug)]
pub(crate) struct Fields {
    pub names: Arc<Names>,
    /// One for each name.
    pub values: Box<[Value]>,
}

impl Fields {
    pub fn get(&self, name: &str) -> Option<&Value> {
        self.values.get(self.names.get_index_of(name)?)
    }

    /// Names and values, in their written order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.names.iter().map(|name| &**name).zip(&self.values)
    }

    #[cfg(test)]
    pub fn values_mut(&mut self) -> &mut [Value] {
        &mut self.values
    }
}
