//! Files in a folder on disk. No link leads out of it.

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::path::FilePath;
use super::store::{Store, outside, too_large, unreadable};
use crate::base::cache::Key;
use crate::base::diagnostic::Diagnostic;
use crate::base::folding::caseless;
use crate::base::locked;

/// File times are coarse, so a file that is younger than this could change again and keep its time.
const SETTLING: Duration = Duration::from_secs(2);

#[derive(Debug)]
pub(super) struct Folder {
    /// With links resolved.
    pub real: PathBuf,
    /// As the user would type it, for messages.
    pub shown: PathBuf,
    touched: Mutex<BTreeSet<PathBuf>>,
    /// The deck's own folder, if a marker and not the user has made the root wider.
    pub home: Option<PathBuf>,
    strays: Mutex<BTreeSet<String>>,
    /// The name, with or without its extension, of the only file that may be read.
    pub only: Option<String>,
}

impl Folder {
    pub fn new(real: PathBuf, shown: PathBuf) -> Self {
        Self {
            real,
            shown,
            touched: Mutex::default(),
            home: None,
            strays: Mutex::default(),
            only: None,
        }
    }

    fn admits(&self, path: &FilePath) -> bool {
        self.only.as_deref().map(caseless).is_none_or(|only| {
            let name = caseless(path.as_str());
            let stem = name.rsplit_once('.').map(|(stem, _)| stem);
            name.is_empty() || name == only || stem == Some(&only)
        })
    }

    /// Where a path really is, if that is under the root.
    fn confine(&self, path: &FilePath) -> Result<PathBuf, Diagnostic> {
        match below(&self.real, path).canonicalize() {
            Ok(real) if real.starts_with(&self.real) && self.admits(path) => Ok(real),
            Ok(_) => Err(outside(&self.name(path))),
            Err(error) => Err(unreadable(&self.name(path), error)),
        }
    }

    fn note_if_stray(&self, real: &Path) {
        if let (Some(home), Ok(inside)) = (&self.home, real.strip_prefix(&self.real))
            && !(real.starts_with(home)
                || inside.starts_with("templates")
                || inside.starts_with("fonts"))
        {
            locked(&self.strays).insert(self.shown.join(inside).display().to_string());
        }
    }
}

impl Store for Folder {
    fn name(&self, path: &FilePath) -> Arc<str> {
        below(&self.shown, path).display().to_string().into()
    }

    fn exists(&self, path: &FilePath) -> bool {
        below(&self.real, path).symlink_metadata().is_ok()
    }

    fn is_folder(&self, path: &FilePath) -> bool {
        below(&self.real, path).is_dir()
    }

    fn entries(&self, folder: &FilePath) -> Result<Vec<String>, Diagnostic> {
        let entries = fs::read_dir(self.confine(folder)?).into_iter().flatten();
        let mut names: Vec<_> = entries
            .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
            .collect();
        names.sort();
        Ok(names)
    }

    fn read(&self, path: &FilePath, most: u64) -> Result<Vec<u8>, Diagnostic> {
        self.touch(path);
        let (real, name) = (self.confine(path)?, self.name(path));
        locked(&self.touched).insert(real.clone());
        let about = real.metadata().map_err(|error| unreadable(&name, error))?;
        // Reading a pipe or a device may never end.
        if !about.is_file() {
            return Err(unreadable(&name, "it is not a file"));
        }
        if about.len() > most {
            return Err(too_large(&format!("`{name}`"), most));
        }
        self.note_if_stray(&real);
        let mut bytes = Vec::with_capacity(about.len() as usize);
        fs::File::open(&real)
            .and_then(|file| file.take(most).read_to_end(&mut bytes))
            .map_err(|error| unreadable(&name, error))?;
        Ok(bytes)
    }

    fn on_disk(&self) -> Option<&Path> {
        Some(&self.real)
    }

    fn stamp(&self, path: &FilePath) -> Option<Key> {
        let real = self.confine(path).ok()?;
        let about = real.metadata().ok()?;
        let modified = about.modified().ok()?;
        if about.is_file() {
            modified.elapsed().ok().filter(|age| *age > SETTLING)?;
            self.touch(path);
            locked(&self.touched).insert(real.clone());
            self.note_if_stray(&real);
        }
        // A copy that keeps its original's time still moves this one.
        #[cfg(unix)]
        let modified = {
            use std::os::unix::fs::MetadataExt;
            (modified, about.ctime(), about.ctime_nsec())
        };
        let marks = (real, about.len(), modified);
        Some(Key::of(format!("{marks:?}")))
    }

    fn touch(&self, path: &FilePath) {
        locked(&self.touched).insert(below(&self.real, path));
    }

    fn strays(&self) -> Vec<String> {
        locked(&self.strays).iter().cloned().collect()
    }

    fn touched(&self) -> Vec<PathBuf> {
        locked(&self.touched).iter().cloned().collect()
    }
}

fn below(root: &Path, path: &FilePath) -> PathBuf {
    path.parts()
        .fold(root.to_owned(), |folder, part| folder.join(part))
}
