//! What a place that holds a deck's files can do, and the ways in which it fails.

use std::fmt::{Debug, Display};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::path::FilePath;
use crate::base::cache::Key;
use crate::base::diagnostic::{Code, Diagnostic, option};

pub(super) trait Store: Debug + Send + Sync {
    /// The name by which messages call a file.
    fn name(&self, path: &FilePath) -> Arc<str>;
    fn exists(&self, path: &FilePath) -> bool;
    fn is_folder(&self, path: &FilePath) -> bool;
    /// The names in a folder, sorted.
    fn entries(&self, folder: &FilePath) -> Result<Vec<String>, Diagnostic>;
    /// A file's bytes, if it has no more than `most`.
    fn read(&self, path: &FilePath, most: u64) -> Result<Vec<u8>, Diagnostic>;

    /// The root's folder, with links resolved.
    fn on_disk(&self) -> Option<&Path> {
        None
    }

    /// Where files can change: something that changes when this file or folder does.
    fn stamp(&self, _path: &FilePath) -> Option<Key> {
        None
    }

    /// Notes that the deck depends on a path, where files can change.
    fn touch(&self, _path: &FilePath) {}

    /// The names of the files read so far that the user may not expect the deck to reach.
    fn strays(&self) -> Vec<String> {
        Vec::new()
    }

    fn touched(&self) -> Vec<PathBuf> {
        Vec::new()
    }
}

pub(super) fn unreadable(name: &str, why: impl Display) -> Diagnostic {
    Diagnostic::error(Code::FileUnreadable, format!("cannot read `{name}`: {why}"))
        .hint("name a file that you have permission to read")
}

pub(super) fn too_large(what: &str, most: u64) -> Diagnostic {
    let cause = format!("{what} is over the limit of {} MiB", most >> 20);
    Diagnostic::error(Code::Limit, cause).hint("make the file smaller, or split it")
}

pub(super) fn outside(path: &str) -> Diagnostic {
    let cause = format!("`{path}` leads outside the deck's folder");
    Diagnostic::error(Code::OutsideRoot, cause).hint(format!(
        "copy the file into the deck's folder, or allow a wider one with {}",
        option("root")
    ))
}
