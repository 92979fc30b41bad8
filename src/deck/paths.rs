//! Finds the file that a path means in a deck that is read from several files.
//!
//! A path starts from the file that wrote it. A value may pass through any expression on its way to
//! a template, so it is known again by its text.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::file::Chain;
use super::written;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::files::{FilePath, Files, Sought};
use crate::table::names_a_picture;

/// It is empty for a deck of one file, where a path has only one meaning.
#[derive(Clone, Debug, Default)]
pub(crate) struct Paths {
    /// The values that change the furthest base, each with its file. A key set for this run has none.
    writers: FxHashMap<Arc<str>, Option<FilePath>>,
    /// The files beside which a path is tried last: the deck files, then the bases' templates.
    others: Vec<FilePath>,
}

impl Paths {
    pub(super) fn new(chain: &Chain, files: &Files) -> Self {
        let mut paths = Self::default();
        if chain.tiers().len() == 1 {
            return paths;
        }
        let mut texts = written::texts(chain);
        texts.sort_by_key(|it| it.tier);
        for it in texts {
            let is_value = matches!(&*it.keys[0], "data" | "low_ink" | "text")
                || it
                    .keys
                    .get(1)
                    .is_some_and(|key| matches!(&**key, "fields" | "each"));
            let file = &chain.tiers()[it.tier].1.file;
            if it.tier > 0 && (is_value || file.is_none()) {
                let text = it.text.trim().replace('\\', "/");
                (paths.writers).insert(text.trim_end_matches('/').into(), file.clone());
            }
        }
        if chain.has_base() {
            paths.others.extend(chain.files().cloned());
            let fronts = chain.tiers().iter().rev().filter_map(|(_, tier)| {
                let front = written::own(tier, "card", "front")?;
                files.resolve(tier.file.as_ref()?, &front).ok()
            });
            paths.others.extend(fronts);
        }
        paths
    }

    /// Finds a path that stands in the file `from` just as it is.
    pub fn fixed(
        &self,
        files: &Files,
        from: &FilePath,
        written: &str,
        sought: Sought,
    ) -> Result<FilePath, Diagnostic> {
        files.seek(from, written, sought).or_else(|fault| {
            let is_elsewhere = matches!(fault.kind(), Code::FileMissing | Code::OutsideRoot);
            let mut others = self.others.iter().filter(|_| is_elsewhere);
            (others.find_map(|other| files.seek(other, written, sought).ok())).ok_or(fault)
        })
    }

    /// Finds a path that the file `from` has made from values.
    pub fn worked_out(
        &self,
        files: &Files,
        from: &FilePath,
        written: &str,
        sought: Sought,
    ) -> Result<FilePath, Diagnostic> {
        if self.writers.is_empty() && self.others.is_empty() {
            return files.seek(from, written, sought);
        }
        let path = written.trim().replace('\\', "/");
        let path = path.trim_end_matches('/');
        let ends = || path.match_indices('/').map(|(at, _)| &path[at + 1..]);
        let starts = path.rmatch_indices(['/', '.']).map(|(at, _)| &path[..at]);
        // The value is the whole path, a picture's name after a folder, or a folder before a name.
        let whole = [path]
            .into_iter()
            .chain(ends().filter(|end| names_a_picture(end)));
        let guesses = (whole.map(|value| (value, value))).chain(starts.map(|value| (value, path)));
        let mut first_fault = None;
        for (value, path) in guesses.filter(|(value, _)| !value.is_empty()) {
            let found = match self.writers.get(value) {
                None => continue,
                Some(Some(file)) => files.seek(file, path, sought),
                Some(None) => files.seek_typed(path, value == path, sought),
            };
            match found {
                Ok(found) => return Ok(found),
                Err(fault) => _ = first_fault.get_or_insert(fault),
            }
        }
        match (self.fixed(files, from, written, sought), first_fault) {
            (Ok(found), _) => Ok(found),
            (Err(_), Some(fault)) => Err(fault),
            // A base's template may put its own folder before a name from a later deck's spreadsheet.
            (Err(fault), None) => {
                let mut tries =
                    (self.others.iter()).flat_map(|it| ends().map(move |end| (it, end)));
                (tries.find_map(|(other, end)| files.seek(other, end, sought).ok())).ok_or(fault)
            }
        }
    }
}
