//! Files in memory: those compiled into the program, or those that a caller hands over.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::path::FilePath;
use super::store::{Store, too_large, unreadable};
use crate::base::diagnostic::Diagnostic;

/// A folder is there if a file's path goes through it.
#[derive(Debug, Default)]
pub(super) struct Memory(pub BTreeMap<String, Cow<'static, [u8]>>);

impl Memory {
    /// The rest of the path of each file below a folder.
    fn below(&self, folder: &str) -> impl Iterator<Item = &str> {
        let start = format!("{folder}/").trim_start_matches('/').to_owned();
        (self.0.range(start.clone()..)).map_while(move |(path, _)| path.strip_prefix(&start))
    }

    pub fn names_in(&self, folder: &str) -> Vec<String> {
        let names = self.below(folder).filter_map(|rest| rest.split('/').next());
        let sorted = BTreeSet::from_iter(names);
        sorted.into_iter().map(str::to_owned).collect()
    }
}

impl Store for Memory {
    fn name(&self, path: &FilePath) -> Arc<str> {
        path.as_str().into()
    }

    fn exists(&self, path: &FilePath) -> bool {
        self.0.contains_key(path.as_str()) || self.is_folder(path)
    }

    fn is_folder(&self, path: &FilePath) -> bool {
        path.as_str().is_empty() || self.below(path.as_str()).next().is_some()
    }

    fn entries(&self, folder: &FilePath) -> Result<Vec<String>, Diagnostic> {
        Ok(self.names_in(folder.as_str()))
    }

    fn read(&self, path: &FilePath, most: u64) -> Result<Vec<u8>, Diagnostic> {
        let name = path.as_str();
        match self.0.get(name) {
            Some(bytes) if bytes.len() as u64 <= most => Ok(bytes.to_vec()),
            Some(_) => Err(too_large(&format!("`{name}`"), most)),
            None => Err(unreadable(name, "it is not a file")),
        }
    }
}
