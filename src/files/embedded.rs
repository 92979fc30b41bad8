//! The decks, templates and fonts that are compiled into the program.

use std::sync::LazyLock;

use include_dir::{Dir, include_dir};

use super::memory::Memory;

static FOLDERS: [(&str, Dir); 3] = [
    ("decks", include_dir!("$CARGO_MANIFEST_DIR/decks")),
    ("templates", include_dir!("$CARGO_MANIFEST_DIR/templates")),
    ("fonts", include_dir!("$CARGO_MANIFEST_DIR/fonts")),
];
static ALL: LazyLock<Memory> = LazyLock::new(|| gather(&FOLDERS));

fn gather(folders: &'static [(&str, Dir)]) -> Memory {
    let mut memory = Memory::default();
    let mut pending: Vec<_> = folders.iter().map(|(top, dir)| (top, dir)).collect();
    while let Some((top, folder)) = pending.pop() {
        pending.extend(folder.dirs().map(|inner| (top, inner)));
        for file in folder.files() {
            let path = format!("{top}/{}", file.path().display());
            memory.0.insert(path, file.contents().into());
        }
    }
    memory
}

/// The root of the built-in decks. It has no `fonts`, because every deck has those.
pub(super) fn root() -> Memory {
    gather(&FOLDERS[..2])
}

pub(crate) fn file(path: &str) -> Option<&'static [u8]> {
    Some(ALL.0.get(path)?)
}

/// The sorted names in a folder, or `None` if there is no such folder.
pub(crate) fn entries(path: &str) -> Option<Vec<String>> {
    Some(ALL.names_in(path)).filter(|names| !names.is_empty())
}

/// The names of the built-in decks.
pub(crate) fn deck_names() -> Vec<String> {
    let files = ALL.names_in("decks");
    let names = files.iter().filter_map(|file| file.strip_suffix(".toml"));
    names.map(str::to_owned).collect()
}
