//! The files under one deck's root, found by their paths as people write them.

use std::path::PathBuf;
use std::sync::Arc;

use encoding_rs::Encoding;
use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

use super::decode::{Decoded, decode_as};
use super::embedded;
use super::path::{FilePath, is_absolute};
use super::store::{Store, outside};
use crate::base::diagnostic::{Code, Diagnostic, Source, nearest, option, some_of};
use crate::base::limits;

#[derive(Debug)]
pub(crate) struct Files(Box<dyn Store>);

impl Files {
    pub(super) fn new(store: impl Store + 'static) -> Self {
        Self(Box::new(store))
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
        let folded = |name: &str| name.to_lowercase().nfc().collect::<String>();
        path.split('/')
            .filter(|part| !part.is_empty())
            .try_fold(folder.clone(), |folder, part| {
                let exact = folder.join(part);
                if self.0.exists(&exact) {
                    return Some(exact);
                }
                let mut alike = self.0.entries(&folder).ok()?;
                alike.retain(|name| folded(name) == folded(part));
                (alike.len() == 1).then(|| folder.join(&alike[0]))
            })
    }

    fn missing(&self, path: &FilePath) -> Diagnostic {
        self.0.touch(path);
        let neighbours = self.0.entries(&path.parent()).unwrap_or_default();
        let hint = match nearest(path.file_name(), neighbours.iter().map(String::as_str)) {
            Some(near) => format!("did you mean `{near}`?"),
            None => "a path starts from the folder of the file that names it".into(),
        };
        let cause = format!("cannot find `{}`", self.name(path));
        Diagnostic::error(Code::FileMissing, cause).hint(hint)
    }
}
