//! The decks, templates and fonts that are compiled into the program.

use include_dir::{Dir, include_dir};

static DECKS: Dir = include_dir!("$CARGO_MANIFEST_DIR/decks");
static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
static FONTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/fonts");

/// The embedded folder that a path starts with, and the rest of the path.
fn split(path: &str) -> Option<(&'static Dir<'static>, &str)> {
    let (top, rest) = path.split_once('/').unwrap_or((path, ""));
    match top {
        "decks" => Some((&DECKS, rest)),
        "templates" => Some((&TEMPLATES, rest)),
        "fonts" => Some((&FONTS, rest)),
        _ => None,
    }
}

pub(crate) fn file(path: &str) -> Option<&'static [u8]> {
    let (top, rest) = split(path)?;
    Some(top.get_file(rest)?.contents())
}

/// The sorted names in a folder, or `None` if there is no such folder.
pub(crate) fn entries(path: &str) -> Option<Vec<String>> {
    let folder = match split(path)? {
        (top, "") => top,
        (top, rest) => top.get_dir(rest)?,
    };
    let names = folder
        .entries()
        .iter()
        .filter_map(|entry| entry.path().file_name()?.to_str());
    let mut names: Vec<String> = names.map(str::to_owned).collect();
    names.sort();
    Some(names)
}

/// The names of the built-in decks.
pub(crate) fn deck_names() -> Vec<String> {
    let files = entries("decks").unwrap_or_default();
    files
        .iter()
        .filter_map(|file| file.strip_suffix(".toml"))
        .map(str::to_owned)
        .collect()
}
