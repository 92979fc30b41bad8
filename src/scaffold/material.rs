//! The files that a deck is made from, in memory or on disk.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::table::has_picture_extension;

/// A file that is read only if it is wanted.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Held(Vec<u8>),
    OnDisk(PathBuf),
    /// The deck has it already, so only its name matters.
    Kept,
}

impl Source {
    pub(super) fn read(self) -> Result<Vec<u8>, Diagnostic> {
        let path = match self {
            Self::Held(bytes) => return Ok(bytes),
            Self::Kept => return Ok(Vec::new()),
            Self::OnDisk(path) => path,
        };
        let about = path.metadata().map_err(|why| unreadable(&path, why))?;
        // Reading a pipe or a device may never end.
        if !about.is_file() {
            return Err(unreadable(&path, "it is not a file"));
        }
        if about.len() > limits::FILE_BYTES {
            let (name, most) = (path.display(), limits::FILE_BYTES >> 20);
            let cause = format!("`{name}` is over the limit of {most} MiB");
            return Err(Diagnostic::error(Code::Limit, cause).hint("make the file smaller"));
        }
        fs::read(&path).map_err(|why| unreadable(&path, why))
    }
}

fn unreadable(path: &Path, why: impl std::fmt::Display) -> Diagnostic {
    let cause = format!("cannot read `{}`: {why}", path.display());
    Diagnostic::error(Code::FileUnreadable, cause).hint("check its name and its permissions")
}

/// The pictures in a folder and in those up to `depth` below it, by their paths from it.
pub(super) fn pictures_in(top: &Path, depth: usize) -> Result<Vec<(String, Source)>, Diagnostic> {
    let (mut pictures, mut entries) = (Vec::new(), 0);
    let mut waiting = VecDeque::from([(top.to_owned(), String::new())]);
    while let Some((folder, prefix)) = waiting.pop_front() {
        let listing = match fs::read_dir(Path::new(".").join(&folder)) {
            Ok(listing) => listing,
            Err(why) if prefix.is_empty() => return Err(unreadable(&folder, why)),
            Err(_) => continue,
        };
        for entry in listing.flatten() {
            let (name, path) = (entry.file_name(), folder.join(entry.file_name()));
            let name = name.to_string_lossy();
            entries += 1;
            if entries > limits::PICTURE_FOLDER_ENTRIES {
                let (name, most) = (top.display(), limits::PICTURE_FOLDER_ENTRIES);
                let cause = format!("`{name}` holds more than the limit of {most} files");
                return Err(Diagnostic::error(Code::Limit, cause)
                    .hint("put this deck's pictures in a folder of their own"));
            }
            if is_hidden(&name) {
                continue;
            }
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                // Another deck's drawings are not photographs.
                if prefix.matches('/').count() < depth && !path.join("deck.toml").exists() {
                    waiting.push_back((path, format!("{prefix}{name}/")));
                }
            } else if has_picture_extension(&name) {
                pictures.push((format!("{prefix}{name}"), Source::OnDisk(path)));
            }
        }
    }
    Ok(pictures)
}

/// Whether a file or folder is one that its owner does not see.
pub(super) fn is_hidden(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}
