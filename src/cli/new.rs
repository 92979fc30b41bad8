//! `deckpress new`: starts a deck to edit.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::console::{Console, Outcome};
use crate::api;
use crate::api::wording::{counted, printable_name};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder to write the deck in; no file in it is overwritten
    #[arg(value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,
    /// Copy this built-in deck, and not the small starter
    #[arg(long, value_name = "DECK", ignore_case = true, value_parser = built_in_name())]
    from: Option<String>,
}

fn built_in_name() -> impl TypedValueParser<Value = String> {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(api::built_in_decks);
    PossibleValuesParser::new(NAMES.iter().map(String::as_str)).map(|name| name.to_lowercase())
}

pub(super) fn run(args: Args, console: &mut Console) -> Outcome {
    let files = api::new_deck(args.from.as_deref())?;
    api::save_new_deck(&files, &args.dir)?;
    let what = (args.from).map_or("a starter deck".into(), |name| format!("a copy of {name}"));
    let deck = as_typed(&args.dir);
    console.say(format_args!(
        "{}: {what}, in {}. Start with deck.toml.\n\n  \
         deckpress preview {deck}   shows the cards as you edit them\n  \
         deckpress build {deck}     writes the sheets to print",
        printable_name(&args.dir.to_string_lossy()),
        counted(files.len(), "file"),
    ))
}

/// A folder's name as a shell would need it.
fn as_typed(folder: &Path) -> String {
    let mut name = printable_name(&folder.to_string_lossy());
    if name.starts_with('-') {
        name.insert_str(0, "./");
    }
    let is_plain =
        |c: char| c.is_alphanumeric() || "-_./:".contains(c) || std::path::is_separator(c);
    if name.chars().all(is_plain) {
        name
    } else if cfg!(windows) {
        format!("\"{name}\"")
    } else {
        format!("'{}'", name.replace('\'', r"'\''"))
    }
}
