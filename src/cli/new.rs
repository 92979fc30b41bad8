//! `deckpress new`: starts a deck to edit.

use std::path::{Path, PathBuf};

use super::console::{Console, Failure, Outcome};
use crate::api;
use crate::api::wording::{counted, listed, printable_name};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The folder to write the deck in; no file in it is overwritten
    #[arg(value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,
    /// A spreadsheet with a card in each row (CSV, TSV, XLSX or ODS), or a built-in deck to copy
    #[arg(long, value_name = "TABLE|DECK", value_hint = clap::ValueHint::FilePath)]
    from: Option<PathBuf>,
    /// Write only a few lines that change this deck: a built-in deck's name, or a path
    #[arg(long, value_name = "DECK", conflicts_with_all = ["from", "pictures"])]
    extends: Option<PathBuf>,
    #[command(flatten)]
    material: super::new_from_material::Args,
}

/// The built-in deck that `--from` names, if it is no file.
fn built_in_name(from: &Path) -> Result<Option<String>, Failure> {
    let (names, name) = (api::built_in_decks(), from.to_string_lossy().to_lowercase());
    let shown = printable_name(&from.to_string_lossy());
    if names.contains(&name) {
        Ok(Some(name))
    } else if from.is_dir() {
        let hint = format!(
            "if it holds pictures, write `--pictures {}`",
            as_typed(from)
        );
        Err(Failure::usage(
            format!("`{shown}` is a folder, not a spreadsheet"),
            hint,
        ))
    } else if from.exists() || from.extension().is_some() {
        Ok(None)
    } else {
        let cause = format!("`{shown}` is neither a file nor a built-in deck");
        let hint = format!("name a spreadsheet, or one of {}", listed(names));
        Err(Failure::usage(cause, hint))
    }
}

pub(super) fn run(args: Args, console: &mut Console) -> Outcome {
    let built_in = args
        .from
        .as_deref()
        .map(built_in_name)
        .transpose()?
        .flatten();
    if built_in.is_none() && (args.from.is_some() || args.material.pictures.is_some()) {
        let (what, decided) = args.material.write(&args.dir, args.from, console)?;
        let (name, deck) = (
            printable_name(&args.dir.to_string_lossy()),
            as_typed(&args.dir),
        );
        return console.say(format_args!(
            "{name}: {what}.\n\n{decided}\n\n{}",
            next_steps(&deck)
        ));
    }
    args.material.refuse()?;
    let mut deck = as_typed(&args.dir);
    let what = if let Some(base) = &args.extends {
        if let Some(root) = super::new_extending::write(&args.dir, base)? {
            deck += &format!(" --root {}", as_typed(&root));
        }
        format!("a deck that extends {}", as_typed(base))
    } else {
        let files = api::new_deck(built_in.as_deref())?;
        api::save_new_deck(&files, &args.dir)?;
        let what = built_in.map_or("a starter deck".into(), |name| format!("a copy of {name}"));
        format!("{what}, in {}", counted(files.len(), "file"))
    };
    console.say(format_args!(
        "{}: {what}. Start with deck.toml.\n\n{}",
        printable_name(&args.dir.to_string_lossy()),
        next_steps(&deck),
    ))
}

fn next_steps(deck: &str) -> String {
    format!(
        "  deckpress preview {deck}   shows the cards as you edit them\n  \
         deckpress build {deck}     writes the sheets to print"
    )
}

/// A folder's name as a shell would need it.
pub(super) fn as_typed(folder: &Path) -> String {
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
