//! Finds a deck and its root from what the user typed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::embedded;
use super::folder::Folder;
use super::memory::Memory;
use super::mounts::built_in_file;
use super::path::FilePath;
use super::root::Files;
use crate::base::diagnostic::{Code, Diagnostic, option};

pub(crate) const DECK_FILE: &str = "deck.toml";
pub(crate) const ROOT_MARKER: &str = ".deckpress-root";

/// A deck that has been found, and not yet read.
#[derive(Debug)]
pub(crate) struct Located {
    pub files: Arc<Files>,
    /// The deck file. A folder of finished pictures has none, and then this does not exist.
    pub deck_file: FilePath,
    pub has_deck_file: bool,
    /// The file's stem, or for `deck.toml` its folder's name.
    pub stem: String,
}

impl Located {
    /// The deck whose file is, or would be, `file` in `folder`.
    fn new(files: Files, folder: &FilePath, file: &str, folder_name: &str) -> Self {
        let found = files.find(folder, file);
        let stem = match Path::new(file).file_stem() {
            Some(stem) if !file.eq_ignore_ascii_case(DECK_FILE) => stem.to_string_lossy(),
            _ if folder_name.is_empty() => "deck".into(),
            _ => folder_name.into(),
        };
        Self {
            has_deck_file: found.is_some(),
            deck_file: found.unwrap_or_else(|| folder.join(file)),
            stem: stem.into_owned(),
            files: Arc::new(files),
        }
    }
}

/// Finds a deck among files in memory, whose top is its root. `name` is the path of the deck file
/// or of its folder, and is empty for the top.
pub(crate) fn in_memory(
    name: &str,
    files: impl IntoIterator<Item = (String, Vec<u8>)>,
) -> Result<Located, Diagnostic> {
    let from_top = |written: &str| {
        let path = FilePath::root().follow(&written.replace('\\', "/"));
        path.ok_or_else(|| {
            let cause = format!("`{written}` leads outside the deck's files");
            Diagnostic::error(Code::OutsideRoot, cause)
                .hint("give each path from the top of the deck, such as `art/owl.png`")
        })
    };
    let mut memory = Memory::default();
    for (written, bytes) in files {
        let path = from_top(&written)?.as_str().to_owned();
        if path.is_empty() || memory.0.insert(path, bytes.into()).is_some() {
            let cause = format!("the path `{written}` is taken already");
            return Err(
                Diagnostic::error(Code::WrongValue, cause).hint("give each file a path of its own")
            );
        }
    }
    let files = Files::new(memory);
    let Some(path) = files.find(&FilePath::root(), from_top(name)?.as_str()) else {
        let cause = format!("there is no deck at `{name}`");
        return Err(Diagnostic::error(Code::DeckMissing, cause)
            .hint("give the path of the deck file among the files, or of its folder"));
    };
    let (folder, file) = if files.is_folder(&path) {
        (path.clone(), DECK_FILE)
    } else {
        (path.parent(), path.file_name())
    };
    Ok(Located::new(files, &folder, file, folder.file_name()))
}

/// Finds `deck`: a file, a folder or a built-in name. `root` overrides the usual root.
pub(crate) fn locate(deck: &Path, root: Option<&Path>) -> Result<Located, Diagnostic> {
    if !deck.exists() {
        return built_in(deck).ok_or_else(|| not_found(deck));
    }
    let (shown_folder, file) = if deck.is_dir() {
        (deck, DECK_FILE.into())
    } else {
        let file = deck.file_name().unwrap_or_default().to_string_lossy();
        (deck.parent().unwrap_or(Path::new("")), file)
    };
    let folder = real(shown_folder)?;
    let marked_parent = folder
        .parent()
        .filter(|parent| parent.join(ROOT_MARKER).is_file());
    let (real_root, shown) = match (root, marked_parent) {
        (Some(root), _) => (real(root)?, root.to_owned()),
        (None, Some(parent)) => (parent.to_owned(), shown_parent(shown_folder)),
        (None, None) => (folder.clone(), shown_folder.to_owned()),
    };
    let inside = folder.strip_prefix(&real_root).map_err(|_| {
        let cause = format!(
            "`{}` is not inside the root `{}`",
            deck.display(),
            shown.display()
        );
        Diagnostic::error(Code::OutsideRoot, cause).hint(format!(
            "give {} a folder that holds the deck",
            option("root")
        ))
    })?;
    let inside = inside.iter().fold(FilePath::root(), |path, part| {
        path.join(&part.to_string_lossy())
    });
    let shown = shown.strip_prefix(".").unwrap_or(&shown).to_owned();
    let mut store = Folder::new(real_root, shown);
    store.home = (marked_parent.filter(|_| root.is_none())).map(|_| folder.clone());
    let files = Files::new(store);
    let folder_name = folder.file_name().unwrap_or_default().to_string_lossy();
    Ok(Located::new(files, &inside, &file, &folder_name))
}

/// As [`locate`], for a deck whose keys will be set. A built-in deck then has the current folder as
/// its root, as a deck there that extended it would.
pub(crate) fn locate_to_change(deck: &Path, root: Option<&Path>) -> Result<Located, Diagnostic> {
    let built_in = deck.to_str().filter(|_| !deck.exists());
    let Some(file) = built_in.and_then(built_in_file) else {
        return locate(deck, root);
    };
    let shown = root.unwrap_or(Path::new(""));
    let files = Files::new(Folder::new(real(shown)?, shown.to_owned()));
    Ok(Located::new(files, &file.parent(), file.file_name(), ""))
}

fn built_in(deck: &Path) -> Option<Located> {
    let stem = deck.to_str()?.to_lowercase();
    let (folder, file) = (FilePath::root().join("decks"), format!("{stem}.toml"));
    (embedded::deck_names().contains(&stem))
        .then(|| Located::new(Files::embedded(), &folder, &file, ""))
}

fn not_found(deck: &Path) -> Diagnostic {
    let names = embedded::deck_names();
    let typed = deck.display().to_string();
    Diagnostic::error(Code::DeckMissing, format!("there is no deck at `{typed}`"))
        .note("a deck is a .toml file, a folder that holds deck.toml, or a built-in name")
        .suggest(&typed, names.iter().map(String::as_str))
}

fn real(folder: &Path) -> Result<PathBuf, Diagnostic> {
    Path::new(".").join(folder).canonicalize().map_err(|error| {
        let cause = format!("cannot open the folder `{}`: {error}", folder.display());
        Diagnostic::error(Code::FileUnreadable, cause).hint("check its name and its permissions")
    })
}

fn shown_parent(folder: &Path) -> PathBuf {
    match (folder.file_name(), folder.parent()) {
        (Some(_), Some(parent)) => parent.to_owned(),
        _ => folder.join(".."),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn held(name: &str, paths: &[&str]) -> Result<Located, Diagnostic> {
        let file = |path: &&str| (path.to_string(), path.as_bytes().to_vec());
        in_memory(name, paths.iter().map(file))
    }

    #[test]
    fn a_deck_in_memory_is_found_by_its_file_or_its_folder() {
        let paths = ["./Owls/Deck.toml", "Owls-2/a.png", "art\\Barn Owl.svg"];
        for name in ["owls", "Owls/", "owls/deck.toml"] {
            let deck = held(name, &paths).unwrap();
            assert_eq!(deck.deck_file.as_str(), "Owls/Deck.toml");
            assert_eq!((deck.has_deck_file, &*deck.stem), (true, "Owls"));
            let find = |written| deck.files.resolve(&deck.deck_file, written);
            let art = deck.files.read(&find("../ART/barn%20owl.svg").unwrap());
            assert_eq!(art.unwrap(), paths[2].as_bytes());
            assert_eq!(find("../../art").unwrap_err().code(), "outside-root");
            assert_eq!(deck.files.list(&find(".").unwrap()).len(), 1);
        }
        let top = held("", &paths).unwrap();
        assert_eq!((top.has_deck_file, &*top.stem), (false, "deck"));
    }

    #[test]
    fn wrong_paths_in_memory_are_refused() {
        for (name, paths, code) in [
            ("", ["a", "../b"], "outside-root"),
            ("", ["a", "/b"], "outside-root"),
            ("", ["a", "./a"], "wrong-value"),
            ("c", ["a", "b"], "deck-missing"),
        ] {
            assert_eq!(held(name, &paths).unwrap_err().code(), code);
        }
    }
}
