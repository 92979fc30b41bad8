//! From nothing to a deck to edit: the starter, or a copy of a built-in deck.

use crate::deck;
use crate::files::embedded;

const DECK_FILE: &str = "deck.toml";
const SCHEMA_FILE: &str = "deck.schema.json";

/// A path inside the new deck, with `/` between its parts, and what the file holds.
pub(crate) type File = (String, Vec<u8>);

/// `from` is the name of a built-in deck.
pub(crate) fn contents(from: Option<&str>) -> Vec<File> {
    completed(match from {
        None => embedded_below("templates/starter", ""),
        Some(name) => copy_of(name),
    })
}

/// Adds the fonts that a deck names, and the schema of its deck file.
pub(crate) fn completed(mut files: Vec<File>) -> Vec<File> {
    files.extend(fonts_named_in(&files));
    with_schema(files)
}

/// A deck that names `base` as `extends`.
pub(crate) fn extending(base: &deck::Deck, extends: &str) -> Vec<File> {
    with_schema(vec![(
        DECK_FILE.into(),
        base.extending_file(extends).into_bytes(),
    )])
}

fn with_schema(mut files: Vec<File>) -> Vec<File> {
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
pub(crate) fn embedded_below(folder: &str, prefix: &str) -> Vec<File> {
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
