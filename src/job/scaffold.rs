//! From nothing to a deck to edit: the starter, or a copy of a built-in deck.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::base::diagnostic::{Code, Diagnostic, some_of};
use crate::deck;
use crate::files::embedded;

const DECK_FILE: &str = "deck.toml";
const SCHEMA_FILE: &str = "deck.schema.json";

/// A path inside the new deck, with `/` between its parts, and what the file holds.
type File = (String, Vec<u8>);

/// Writes a new deck into `folder`, all of it or none, and over no file. Gives its files' names.
///
/// `from` is the name of a built-in deck.
pub(crate) fn scaffold(folder: &Path, from: Option<&str>) -> Result<Vec<String>, Diagnostic> {
    let files = contents(from);
    refuse_to_overwrite(folder, &files)?;
    write(folder, &files).map_err(|error| {
        let cause = format!("cannot write a deck in `{}`: {error}", folder.display());
        Diagnostic::error(Code::Output, cause)
            .hint("check the name, the folder's permissions and the free space")
    })?;
    Ok(files.into_iter().map(|(name, _)| name).collect())
}

fn contents(from: Option<&str>) -> Vec<File> {
    let mut files = match from {
        None => embedded_below("templates/starter", ""),
        Some(name) => copy_of(name),
    };
    files.extend(fonts_named_in(&files));
    for (_, text) in files.iter_mut().filter(|(name, _)| name == DECK_FILE) {
        text.splice(0..0, format!("#:schema ./{SCHEMA_FILE}\n\n").into_bytes());
    }
    let schema = format!("{:#}\n", deck::file::schema());
    files.push((SCHEMA_FILE.into(), schema.into_bytes()));
    files.sort();
    files
}

/// A built-in deck, moved so that its deck file lies beside its own templates.
fn copy_of(name: &str) -> Vec<File> {
    let text = embedded::file(&format!("decks/{name}.toml")).expect("the deck is built in");
    let text =
        String::from_utf8_lossy(text).replace(&format!("../templates/{name}/"), "templates/");
    let mut files = embedded_below(&format!("templates/{name}"), "templates/");
    files.push((DECK_FILE.into(), text.into_bytes()));
    files
}

/// Every file below an embedded folder, with `prefix` in place of the folder's path.
fn embedded_below(folder: &str, prefix: &str) -> Vec<File> {
    let below = |name: &String| {
        let path = format!("{folder}/{name}");
        match embedded::file(&path) {
            Some(bytes) => vec![(format!("{prefix}{name}"), bytes.to_vec())],
            None => embedded_below(&path, &format!("{prefix}{name}/")),
        }
    };
    let names = embedded::entries(folder).unwrap_or_default();
    names.iter().flat_map(below).collect()
}

/// Each family that these files name, whole so that bold and italics work, with its licence.
fn fonts_named_in(files: &[File]) -> Vec<File> {
    // The files of `Source Sans 3` are `SourceSans3-Bold.ttf`, `SourceSans3-OFL.txt` and so on.
    let text: String = (files.iter())
        .map(|(_, bytes)| String::from_utf8_lossy(bytes).replace(' ', ""))
        .collect();
    let is_named = |(name, _): &File| {
        name.split_once('-')
            .is_some_and(|(family, _)| text.contains(family))
    };
    (embedded_below("fonts", "").into_iter().filter(is_named))
        .map(|(name, bytes)| (format!("fonts/{name}"), bytes))
        .collect()
}

fn refuse_to_overwrite(folder: &Path, files: &[File]) -> Result<(), Diagnostic> {
    let refusal = |cause: String| {
        Err(Diagnostic::error(Code::OutputExists, cause)
            .note("`new` never overwrites, so nothing was written")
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
    let hidden = crate::output::save::hidden_in(base)?;
    for (name, bytes) in files {
        let path = hidden.path().join(missing).join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, bytes)?;
    }
    let mut moved = Vec::new();
    merge(hidden.path(), base, &mut moved).inspect_err(|_| {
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
        let error = write(folder.path(), &contents(None)).unwrap_err();
        assert_eq!(error.kind(), io::ErrorKind::AlreadyExists);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert_eq!(fs::read(folder.path().join(DECK_FILE)).unwrap(), b"mine");
    }
}
