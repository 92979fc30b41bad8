//! The only reader of a deck's files.
//!
//! Takes a root folder, or the files embedded in the program. Gives bytes, decoded text and
//! fonts, and nothing from outside the root.

mod decode;
pub(crate) mod embedded;
mod locate;
mod resolve;

use std::collections::BTreeSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

pub(crate) use locate::{Located, locate};

use crate::base::diagnostic::{Code, Diagnostic, Place, Source};
use crate::base::limits;

/// A path from the root, with `/` between its parts and no `.` or `..` among them.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FilePath(Arc<str>);

impl FilePath {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn file_name(&self) -> &str {
        self.0.rsplit('/').next().unwrap_or_default()
    }

    /// The extension in lower case, without its dot.
    pub fn extension(&self) -> String {
        let (_, extension) = self.file_name().rsplit_once('.').unwrap_or_default();
        extension.to_lowercase()
    }

    pub fn root() -> Self {
        Self("".into())
    }

    fn parts(&self) -> impl Iterator<Item = &str> {
        self.0.split('/').filter(|part| !part.is_empty())
    }

    fn join(&self, name: &str) -> Self {
        Self(
            self.parts()
                .chain([name])
                .collect::<Vec<_>>()
                .join("/")
                .into(),
        )
    }
}

#[derive(Debug)]
enum Root {
    Embedded,
    Folder {
        /// With links resolved.
        real: PathBuf,
        /// As the user would type it, for messages.
        shown: PathBuf,
    },
}

/// The files under one deck's root.
#[derive(Debug)]
pub(crate) struct Files {
    root: Root,
    touched: Mutex<BTreeSet<PathBuf>>,
}

impl Files {
    fn new(root: Root) -> Self {
        Self {
            root,
            touched: Mutex::default(),
        }
    }

    /// The files embedded in the program.
    pub fn embedded() -> Self {
        Self::new(Root::Embedded)
    }

    /// The name by which messages call a file.
    pub fn name(&self, path: &FilePath) -> Arc<str> {
        match &self.root {
            Root::Embedded => path.0.clone(),
            Root::Folder { shown, .. } => below(shown, path).display().to_string().into(),
        }
    }

    /// Every file and folder on disk that the deck has read or looked for so far.
    pub fn touched(&self) -> Vec<PathBuf> {
        crate::base::locked(&self.touched).iter().cloned().collect()
    }

    pub fn read(&self, path: &FilePath) -> Result<Vec<u8>, Diagnostic> {
        self.read_at_most(path, limits::FILE_BYTES)
    }

    /// Reads a text file in any common encoding. Every line ends in `\n`.
    pub fn source(&self, path: &FilePath) -> Result<Source, Diagnostic> {
        source(
            self.name(path),
            self.read_at_most(path, limits::TEXT_BYTES)?,
        )
    }

    /// The files directly in a folder, sorted by name. Hidden files are left out.
    pub fn list(&self, folder: &FilePath) -> Vec<FilePath> {
        let mut paths = self.visible(folder);
        paths.retain(|path| !self.is_folder(path));
        paths
    }

    pub fn is_folder(&self, path: &FilePath) -> bool {
        match &self.root {
            Root::Embedded => embedded::entries(path.as_str()).is_some(),
            Root::Folder { real, .. } => below(real, path).is_dir(),
        }
    }

    pub fn visible(&self, folder: &FilePath) -> Vec<FilePath> {
        if let Root::Folder { real, .. } = &self.root {
            self.touch(below(real, folder));
        }
        let names = self.entries(folder);
        names
            .iter()
            .filter(|name| !name.starts_with('.'))
            .map(|name| folder.join(name))
            .collect()
    }

    /// The names in a folder, sorted.
    fn entries(&self, folder: &FilePath) -> Vec<String> {
        let mut names = match &self.root {
            Root::Embedded => embedded::entries(folder.as_str()).unwrap_or_default(),
            Root::Folder { real, .. } => self
                .confine(real, folder)
                .ok()
                .and_then(|folder| fs::read_dir(folder).ok())
                .into_iter()
                .flatten()
                .filter_map(|entry| entry.ok()?.file_name().into_string().ok())
                .collect(),
        };
        names.sort();
        names
    }

    fn exists(&self, path: &FilePath) -> bool {
        match &self.root {
            Root::Embedded => embedded::file(path.as_str()).is_some() || self.is_folder(path),
            Root::Folder { real, .. } => below(real, path).symlink_metadata().is_ok(),
        }
    }

    pub fn is_embedded(&self) -> bool {
        matches!(self.root, Root::Embedded)
    }

    pub fn confined(&self, path: &FilePath) -> Result<(), Diagnostic> {
        match &self.root {
            Root::Embedded => Ok(()),
            Root::Folder { real, .. } => self.confine(real, path).map(drop),
        }
    }

    fn touch(&self, path: PathBuf) {
        crate::base::locked(&self.touched).insert(path);
    }

    /// Where a path really is, if that is under the root.
    fn confine(&self, root: &Path, path: &FilePath) -> Result<PathBuf, Diagnostic> {
        let real = below(root, path)
            .canonicalize()
            .map_err(|error| self.unreadable(path, error))?;
        if real.starts_with(root) {
            Ok(real)
        } else {
            Err(resolve::outside(&self.name(path)))
        }
    }

    fn read_at_most(&self, path: &FilePath, most: u64) -> Result<Vec<u8>, Diagnostic> {
        let root = match &self.root {
            Root::Folder { real, .. } => real,
            Root::Embedded => {
                let bytes = embedded::file(path.as_str()).map(<[u8]>::to_vec);
                return bytes.ok_or_else(|| self.unreadable(path, "it is not a file"));
            }
        };
        self.touch(below(root, path));
        let real = self.confine(root, path)?;
        self.touch(real.clone());
        let about = real
            .metadata()
            .map_err(|error| self.unreadable(path, error))?;
        // Reading a pipe or a device may never end.
        if !about.is_file() {
            return Err(self.unreadable(path, "it is not a file"));
        }
        if about.len() > most {
            return Err(too_large(&format!("`{}`", self.name(path)), most));
        }
        let mut bytes = Vec::with_capacity(about.len() as usize);
        fs::File::open(&real)
            .and_then(|file| file.take(most).read_to_end(&mut bytes))
            .map_err(|error| self.unreadable(path, error))?;
        Ok(bytes)
    }

    fn unreadable(&self, path: &FilePath, why: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(
            Code::FileUnreadable,
            format!("cannot read `{}`: {why}", self.name(path)),
        )
        .hint("name a file that you have permission to read")
    }
}

/// Decodes a text file that has been read already.
pub(crate) fn source(name: Arc<str>, bytes: Vec<u8>) -> Result<Source, Diagnostic> {
    let text = if bytes.len() as u64 > limits::TEXT_BYTES {
        Err(too_large("this file", limits::TEXT_BYTES))
    } else {
        decode::text(bytes)
    };
    match text {
        Ok(text) => Ok(Source {
            name,
            text: text.into(),
        }),
        Err(fault) => Err(fault.at(Place::file(name))),
    }
}

fn below(root: &Path, path: &FilePath) -> PathBuf {
    path.parts()
        .fold(root.to_owned(), |folder, part| folder.join(part))
}

fn too_large(what: &str, most: u64) -> Diagnostic {
    Diagnostic::error(
        Code::Limit,
        format!("{what} is over the limit of {} MiB", most >> 20),
    )
    .hint("make the file smaller, or split it")
}
