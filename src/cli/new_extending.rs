//! `deckpress new --extends`: starts a deck that changes another.

use std::path::{self, Component, Path, PathBuf};

use crate::api::{self, Deck, Error, OpenOptions};

/// Writes the deck. Gives the root that it needs, if its base lies outside its folder.
pub(super) fn write(folder: &Path, base: &Path) -> Result<Option<PathBuf>, Error> {
    let Ok(base_path) = base.canonicalize() else {
        let name = base.to_string_lossy().to_lowercase();
        api::save_new_deck(&Deck::open(base)?.extending_deck(&name), folder)?;
        return Ok(None);
    };
    let own = real(folder);
    let mut root = shared(&own, &base_path);
    let deck =
        Deck::open(base).or_else(|_| Deck::open_with(base, &OpenOptions::default().root(&root)))?;
    root = (deck.inputs().iter()).fold(root, |root, input| shared(&root, input));
    let extends = relative(&own, &base_path)
        .to_string_lossy()
        .replace(path::MAIN_SEPARATOR, "/");
    api::save_new_deck(&deck.extending_deck(&extends), folder)?;
    Ok((root != own).then(|| relative(&real(Path::new(".")), &root)))
}

/// Where a path is or will be, with links resolved.
fn real(path: &Path) -> PathBuf {
    let path = path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let resolved = (path.ancestors()).find_map(|above| {
        Some(
            above
                .canonicalize()
                .ok()?
                .join(path.strip_prefix(above).ok()?),
        )
    });
    resolved.unwrap_or(path)
}

/// The deepest folder that holds both.
fn shared(a: &Path, b: &Path) -> PathBuf {
    let pairs = a.components().zip(b.components());
    pairs.map_while(|(a, b)| (a == b).then_some(a)).collect()
}

fn relative(from: &Path, to: &Path) -> PathBuf {
    let depth = shared(from, to).components().count();
    let up = from.components().skip(depth).map(|_| Component::ParentDir);
    let path: PathBuf = up.chain(to.components().skip(depth)).collect();
    if path.as_os_str().is_empty() {
        ".".into()
    } else {
        path
    }
}
