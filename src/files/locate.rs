//! Finds a deck and its root from what the user typed.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{FilePath, Files, Root, embedded};
use crate::base::diagnostic::{Code, Diagnostic};

const DECK_FILE: &str = "deck.toml";
const ROOT_MARKER: &str = ".deckpress-root";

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

/// Finds `deck`: a file, a folder or a built-in name. `root` overrides the usual root.
pub(crate) fn locate(deck: &Path, root: Option<&Path>) -> Result<Located, Diagnostic> {
    let built_in = built_in(deck);
    if !deck.exists() {
        return built_in.ok_or_else(|| not_found(deck));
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
        Diagnostic::error(Code::OutsideRoot, cause)
            .hint("give `--root` a folder that holds the deck")
    })?;
    let inside = inside.iter().fold(FilePath::root(), |path, part| {
        path.join(&part.to_string_lossy())
    });
    let shown = shown.strip_prefix(".").unwrap_or(&shown).to_owned();
    let files = Files::new(Root::Folder {
        real: real_root,
        shown,
    });
    let found = files.find(&inside, &file);
    let stem = if file.eq_ignore_ascii_case(DECK_FILE) {
        folder.file_name()
    } else {
        deck.file_stem()
    };
    Ok(Located {
        has_deck_file: found.is_some(),
        deck_file: found.unwrap_or_else(|| inside.join(&file)),
        stem: stem.map_or("deck".into(), |stem| stem.to_string_lossy().into_owned()),
        files: Arc::new(files),
    })
}

fn built_in(deck: &Path) -> Option<Located> {
    let stem = deck.to_str()?.to_lowercase();
    embedded::deck_names().contains(&stem).then(|| Located {
        files: Arc::new(Files::embedded()),
        deck_file: FilePath(format!("decks/{stem}.toml").into()),
        has_deck_file: true,
        stem,
    })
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
