//! Follows `extends` from a deck file to its furthest base.

use super::file::{self, Chain, Tier};
use super::loader::Loader;
use crate::base::diagnostic::{Code, Diagnostic, Placed, Source, nearest, option};
use crate::base::limits;
use crate::files::{self, DECK_FILE, FilePath, Files, Kind, embedded};

/// `source` is the deck's own file, and `keys` are those set for this run.
pub(super) fn chain(
    source: Source,
    keys: &[(String, String)],
    loader: &mut Loader,
) -> Result<Chain, Diagnostic> {
    let (files, mut paths, mut sources) = (loader.files, vec![loader.file.clone()], vec![source]);
    while let Some(Placed { value, place }) = sources.last().and_then(file::base_named_in) {
        let here = |fault: Diagnostic| fault.at(place.clone());
        let base = find(value.trim(), &paths, files).map_err(here)?;
        let decoded = files.decoded(&base, None).map_err(here)?;
        loader.faults.extend(decoded.warning());
        paths.push(base);
        sources.push(decoded.source);
    }
    let in_files = (sources.into_iter().zip(paths).rev()).map(|(source, path)| Tier {
        source,
        file: Some(path),
    });
    let set = keys.iter().map(|(key, value)| Tier::of_key(key, value));
    Ok(Chain::new(in_files.chain(set)))
}

/// `seen` ends with the file that has written `name`.
fn find(name: &str, seen: &[FilePath], files: &Files) -> Result<FilePath, Diagnostic> {
    let on_path = deck_at(name, &seen[seen.len() - 1], files);
    let base = match (on_path, files::built_in_file(name)) {
        // As on the command line, a deck of that name wins over the built-in one.
        (Ok(path), _) if !seen.contains(&path) => path,
        (_, Some(built_in)) => built_in,
        (found, None) => found?,
    };
    if let Some(first) = seen.iter().position(|path| *path == base) {
        let circle = seen[first..].iter().chain([&base]);
        let names = Vec::from_iter(circle.map(|path| format!("`{}`", files.name(path))));
        return Err(
            Diagnostic::error(Code::ExtendsCircle, "this deck extends itself")
                .note(names.join(" extends "))
                .hint("take `extends` out of the deck that the others start from"),
        );
    }
    if seen.len() > limits::BASES {
        let cause = format!(
            "this deck has more than the limit of {} bases",
            limits::BASES
        );
        return Err(Diagnostic::error(Code::Limit, cause).hint("join some of them into one file"));
    }
    Ok(base)
}

fn deck_at(name: &str, from: &FilePath, files: &Files) -> Result<FilePath, Diagnostic> {
    let missing = |cause: String| Diagnostic::error(Code::DeckMissing, cause);
    let built_in = embedded::deck_names();
    let choice = format!(
        "name a deck file, its folder, or a built-in deck: {}",
        built_in.join(" or ")
    );
    if name.is_empty() {
        return Err(missing("`extends` names no deck".into()).hint(choice));
    }
    let path = files.resolve(from, name);
    let path = path.or_else(|fault| (files.resolve(from, &format!("{name}.toml"))).or(Err(fault)));
    let path = path.map_err(|fault| match fault.kind() {
        Code::FileMissing => {
            let near = nearest(name, built_in.iter().map(String::as_str));
            let near = near.map(|near| format!("did you mean `{near}`?"));
            let hint = near.or(fault.hint_text().map(str::to_owned));
            (missing(format!("there is no deck at `{name}`")).note(choice.clone()))
                .hint(hint.unwrap_or_default())
        }
        _ if name.contains("://") => fault,
        _ => fault.hint(format!(
            "put this file in the folder of the deck that it extends, or give {} a folder that holds both",
            option("root")
        )),
    })?;
    if files.is_folder(&path) {
        let cause = || format!("the folder `{name}` has no `{DECK_FILE}`");
        return files.find(&path, DECK_FILE).ok_or_else(|| {
            missing(cause()).hint("name the deck file itself; for a folder of pictures, write `from` under `[[cards]]`")
        });
    }
    match Kind::by_extension(&path.extension()) {
        None => Ok(path),
        Some(kind) => {
            let cause = format!("`{name}` is {kind}, not a deck file");
            Err(Diagnostic::error(Code::FileUnsupported, cause).hint(choice))
        }
    }
}
