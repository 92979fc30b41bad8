//! The files under one deck's root, found by their paths as people write them.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use encoding_rs::Encoding;
use percent_encoding::percent_decode_str;

use super::decode::{Decoded, decode_as};
use super::embedded;
use super::listing::Listing;
use super::path::{FilePath, is_absolute};
use super::store::{Store, outside};
use crate::base::cache::Key;
use crate::base::diagnostic::{Code, Diagnostic, Source, option, some_of};
use crate::base::{limits, locked};

#[derive(Debug)]
pub(crate) struct Files(Box<dyn Store>, Listings);

/// Of the folders in which a name has been missed, each with its stamp at the time.
type Listings = Mutex<BTreeMap<String, (Option<Key>, Arc<Listing>)>>;

impl Files {
    pub(super) fn new(store: impl Store + 'static) -> Self {
        Self(Box::new(store), Mutex::default())
    }

    /// The files embedded in the program.
    pub fn embedded() -> Self {
        Self::new(embedded::root())
    }

    /// The name by which messages call a file.
    pub fn name(&self, path: &FilePath) -> Arc<str> {
        self.0.name(path)
    }

    /// Every file and folder on disk that the deck has read or looked for so far.
    pub fn touched(&self) -> Vec<PathBuf> {
        self.0.touched()
    }

    /// A marker may have come with a download, and would let the deck print its neighbours unnoticed.
    pub fn strays(&self) -> Option<Diagnostic> {
        let names = Some(self.0.strays()).filter(|names| !names.is_empty())?;
        let cause = format!(
            "this deck read files outside its own folder: {}",
            some_of(&names, 20)
        );
        let warning = Diagnostic::warning(Code::ReadOutside, cause)
            .note("the file `.deckpress-root` beside its folder lets it");
        Some(warning.hint(format!(
            "if these are the deck's own, name their folder with {}; if not, delete that file",
            option("root")
        )))
    }

    pub fn read(&self, path: &FilePath) -> Result<Vec<u8>, Diagnostic> {
        self.0.read(path, limits::FILE_BYTES)
    }

    /// Changes when the file does, if that can be told. The file counts as read.
    pub fn stamp(&self, path: &FilePath) -> Option<Key> {
        Some(self.0.stamp(path)?.and(Key::of(&*self.name(path))))
    }

    /// Reads a text file in any common encoding. Every line ends in `\n`.
    pub fn source(&self, path: &FilePath) -> Result<Source, Diagnostic> {
        Ok(self.decoded(path, None)?.source)
    }

    /// The same, in the encoding `given` unless it is Unicode, and with word of any guess.
    pub fn decoded(
        &self,
        path: &FilePath,
        given: Option<&'static Encoding>,
    ) -> Result<Decoded, Diagnostic> {
        decode_as(
            self.name(path),
            self.0.read(path, limits::TEXT_BYTES)?,
            given,
        )
    }

    pub fn is_folder(&self, path: &FilePath) -> bool {
        self.0.is_folder(path)
    }

    /// The files and folders directly in a folder, sorted by name. Hidden ones are left out.
    pub fn visible(&self, folder: &FilePath) -> Result<Vec<FilePath>, Diagnostic> {
        self.0.touch(folder);
        let mut names = self.0.entries(folder)?;
        names.retain(|name| !name.starts_with('.'));
        Ok(names.iter().map(|name| folder.join(name)).collect())
    }

    /// The files among [`Self::visible`].
    pub fn list(&self, folder: &FilePath) -> Vec<FilePath> {
        let mut paths = self.visible(folder).unwrap_or_default();
        paths.retain(|path| !self.is_folder(path));
        paths
    }

    /// Finds the file or folder that `written` names, relative to the file `from`.
    ///
    /// Backslashes, `%20`, letter case and the two Unicode forms of an accent are all forgiven, so
    /// that a deck made on one system opens on another.
    pub fn resolve(&self, from: &FilePath, written: &str) -> Result<FilePath, Diagnostic> {
        let plain = written.trim().replace('\\', "/");
        if let Some(found) = self.find(&FilePath::root(), self.wanted(from, &plain)?.as_str()) {
            return Ok(found);
        }
        let decoded = percent_decode_str(&plain).decode_utf8_lossy();
        let decoded = self.wanted(from, &decoded.replace('\\', "/"))?;
        self.find(&FilePath::root(), decoded.as_str())
            .ok_or_else(|| self.missing(&decoded))
    }

    /// The path that `plain` spells, whether or not anything is there.
    fn wanted(&self, from: &FilePath, plain: &str) -> Result<FilePath, Diagnostic> {
        let local = plain.strip_prefix("file://").unwrap_or(plain);
        if local.contains("://") {
            let cause = format!("`{plain}` is a web address");
            return Err(Diagnostic::error(Code::OutsideRoot, cause).hint(
                "nothing is fetched: save the file in the deck's folder, and name it there",
            ));
        }
        let path = if is_absolute(local) {
            (self.0.strip_root(local)).and_then(|inside| FilePath::root().follow(inside))
        } else {
            from.parent().follow(local)
        };
        path.ok_or_else(|| outside(plain))
    }

    /// Looks below `folder` for `path`, or for the only file that differs from it in case or form.
    pub fn find(&self, folder: &FilePath, path: &str) -> Option<FilePath> {
        path.split('/')
            .filter(|part| !part.is_empty())
            .try_fold(folder.clone(), |folder, part| {
                let exact = folder.join(part);
                if self.0.exists(&exact) {
                    return Some(exact);
                }
                Some(folder.join(self.listing(&folder).alike(part)?))
            })
    }

    fn listing(&self, folder: &FilePath) -> Arc<Listing> {
        let (stamp, mut listings) = (self.0.stamp(folder), locked(&self.1));
        let known = listings.get(folder.as_str());
        if let Some((_, listing)) = known.filter(|(then, _)| *then == stamp) {
            return listing.clone();
        }
        let listing = Arc::new(Listing::new(&self.0.entries(folder).unwrap_or_default()));
        listings.insert(folder.as_str().into(), (stamp, listing.clone()));
        listing
    }

    fn missing(&self, path: &FilePath) -> Diagnostic {
        self.0.touch(path);
        let hint = match self.listing(&path.parent()).nearest(path.file_name()) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "a path starts from the folder of the file that names it".into(),
        };
        let cause = format!("cannot find `{}`", self.name(path));
        Diagnostic::error(Code::FileMissing, cause).hint(hint)
    }
}
