//! Writes a new deck into a folder, all of it or none, and over no file.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::base::diagnostic::{Code, Diagnostic, some_of};

const DECK_FILE: &str = "deck.toml";

/// A path inside the folder, with `/` between its parts, and what the file holds.
type File<'a> = (&'a str, &'a [u8]);

pub(crate) fn save(folder: &Path, files: &[File]) -> Result<(), Diagnostic> {
    // A deck may be started in the folder that holds its spreadsheet and pictures already.
    let is_there = |(name, bytes): &File| {
        let path = folder.join(name);
        let is_like = |it: fs::Metadata| it.is_file() && it.len() == bytes.len() as u64;
        *name != DECK_FILE
            && path.symlink_metadata().is_ok_and(is_like)
            && fs::read(path).is_ok_and(|held| held == *bytes)
    };
    let files = &Vec::from_iter(files.iter().copied().filter(|file| !is_there(file)));
    refuse_to_overwrite(folder, files)?;
    write(folder, files).map_err(|error| unwritable(folder, &error))
}

/// As [`save`], for files that are too large to hold together. `make` hands them over in turn.
#[cfg(feature = "import")]
pub(crate) fn save_as_made<T, E: From<Diagnostic>>(
    folder: &Path,
    make: impl FnOnce(super::FileSink) -> Result<T, E>,
) -> Result<T, E> {
    refuse_to_overwrite(folder, &[(DECK_FILE, &[])])?;
    let staging = super::save::Staging::new(folder)?;
    let made = make(&mut |name, bytes| {
        refuse_to_overwrite(folder, &[(name, bytes)])?;
        let inner = staging.hidden().join(name);
        (inner.parent().map_or(Ok(()), fs::create_dir_all))
            .map_err(|error| unwritable(folder, &error))?;
        staging.write(name, bytes)
    })?;
    move_in(staging.hidden(), folder).map_err(|error| unwritable(folder, &error))?;
    Ok(made)
}

fn unwritable(folder: &Path, error: &io::Error) -> Diagnostic {
    let cause = format!("cannot write a deck in `{}`: {error}", folder.display());
    Diagnostic::error(Code::Output, cause)
        .hint("check the name, the folder's permissions and the free space")
}

fn refuse_to_overwrite(folder: &Path, files: &[File]) -> Result<(), Diagnostic> {
    let refusal = |cause: String| {
        Err(Diagnostic::error(Code::OutputExists, cause)
            .note("a new deck never overwrites, so nothing was written")
            .hint("give the name of a new or empty folder"))
    };
    if folder.symlink_metadata().is_ok() && !folder.is_dir() {
        return refusal(format!("`{}` is not a folder", folder.display()));
    }
    // A link counts as a file even if it leads to a folder: a deck cannot read through it.
    let obstacle = |(name, _): &File| {
        let ends = name.match_indices('/').map(|(end, _)| end);
        let mut paths = ends.chain([name.len()]).map(|end| &name[..end]);
        let is_taken = |path: &&str| {
            (folder.join(path).symlink_metadata()).is_ok_and(|it| path == name || !it.is_dir())
        };
        paths.find(is_taken).map(str::to_owned)
    };
    let mut obstacles: Vec<String> = files.iter().filter_map(obstacle).collect();
    obstacles.dedup();
    if obstacles.is_empty() {
        return Ok(());
    }
    let taken = some_of(&obstacles, 5);
    refusal(format!("`{}` already holds {taken}", folder.display()))
}

/// Writes everything in a hidden folder first. A folder that is new then appears in one step.
fn write(folder: &Path, files: &[File]) -> io::Result<()> {
    let folder = std::path::absolute(folder)?;
    let base = (folder.ancestors().find(|above| above.exists())).ok_or(io::ErrorKind::NotFound)?;
    let missing = folder.strip_prefix(base).map_err(io::Error::other)?;
    if missing.iter().any(|part| part == "..") {
        return Err(io::Error::other("`..` follows a folder that is not there"));
    }
    let hidden = super::save::hidden_in(base)?;
    for (name, bytes) in files {
        let path = hidden.path().join(missing).join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, bytes)?;
    }
    move_in(hidden.path(), base)
}

fn move_in(hidden: &Path, folder: &Path) -> io::Result<()> {
    let mut moved = Vec::new();
    merge(hidden, folder, &mut moved).inspect_err(|_| {
        for (from, to) in &moved {
            _ = fs::rename(to, from);
        }
    })
}

/// Moves what `from` holds into `to`, noting each move. It fails rather than replace a file.
fn merge(from: &Path, to: &Path, moved: &mut Vec<(PathBuf, PathBuf)>) -> io::Result<()> {
    let mut entries = fs::read_dir(from)?.collect::<io::Result<Vec<_>>>()?;
    // The deck file goes last, so that no deck is ever seen without its parts.
    entries.sort_by_key(|entry| (entry.file_name() == DECK_FILE, entry.file_name()));
    for entry in entries {
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if !from.is_dir() {
            TempPath::try_from_path(&from)?.persist_noclobber(&to)?;
        } else if to.is_dir() {
            merge(&from, &to, moved)?;
            continue;
        } else {
            fs::rename(&from, &to)?;
        }
        moved.push((from, to));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_that_appears_at_the_last_moment_is_kept_and_all_else_is_taken_back() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(DECK_FILE), "mine").unwrap();
        let error = write(
            folder.path(),
            &[
                ("art/a.svg", b"<svg/>"),
                ("cards.csv", b"id"),
                (DECK_FILE, b"format = 1"),
            ],
        )
        .unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert_eq!(fs::read(folder.path().join(DECK_FILE)).unwrap(), b"mine");
    }
}
