//! The files under one deck's root, found by their paths as people write them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use encoding_rs::Encoding;
use percent_encoding::percent_decode_str;

use super::decode::{Decoded, decode_as};
use super::embedded;
use super::kind::Kind;
use super::listing::Listing;
use super::mounts::Mounts;
use super::path::{FilePath, is_absolute};
use super::store::{Store, outside};
use crate::base::cache::Key;
use crate::base::diagnostic::{Code, Diagnostic, Source, option, some_of};
use crate::base::{limits, locked};

const FROM_ITS_FILE: &str = "a path starts from the folder of the file that names it";
/// Of pictures that share a name, the first of these is taken, since it prints best.
const PICTURE_FORMATS: [&str; 7] = ["svg", "svgz", "png", "jpg", "jpeg", "webp", "gif"];

/// What a path is to lead to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sought {
    /// The file or folder of just that name.
    Named,
    /// A file, whose extension may have been left out if it is a picture.
    Picture,
}

#[derive(Debug)]
pub(crate) struct Files(Mounts, Listings);

/// Of the folders in which a name has been missed, each with its stamp at the time.
type Listings = Mutex<BTreeMap<String, (Option<Key>, Arc<Listing>)>>;

impl Files {
    pub(super) fn new(store: impl Store + 'static) -> Self {
        Self(Mounts::new(store), Mutex::default())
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

    /// As [`Self::resolve`], for what is sought.
    pub fn seek(
        &self,
        from: &FilePath,
        written: &str,
        sought: Sought,
    ) -> Result<FilePath, Diagnostic> {
        let found = self.resolve(from, written);
        if sought == Sought::Named || found.as_ref().is_ok_and(|path| !self.is_folder(path)) {
            return found;
        }
        let plain = written.trim().replace('\\', "/");
        let decoded = percent_decode_str(&plain).decode_utf8_lossy();
        let picture = [&*plain, &*decoded].into_iter().find_map(|spelling| {
            let stem = self.wanted(from, spelling).ok()?;
            let folder = self.find(&FilePath::root(), stem.parent().as_str())?;
            self.pictures_named(&folder, stem.file_name())
                .into_iter()
                .next()
        });
        picture.map_or(found, Ok)
    }

    /// The pictures in a folder that are called `stem` and an extension, the best first. One that
    /// cannot be read is given only if there is no other, so that its own fault is told.
    pub fn pictures_named(&self, folder: &FilePath, stem: &str) -> Vec<FilePath> {
        self.0.touch(folder);
        let listing = self.listing(folder);
        let all: Vec<_> = listing.with_stem(stem).collect();
        let of = |format| {
            all.iter()
                .filter(move |(_, extension)| *extension == format)
        };
        let mut found: Vec<_> = PICTURE_FORMATS.into_iter().flat_map(of).collect();
        if found.is_empty() {
            found.extend(
                (all.iter()).find(|it| Kind::by_extension(it.1) == Some(Kind::OtherPicture)),
            );
        }
        found.iter().map(|(name, _)| folder.join(name)).collect()
    }

    /// Finds a path that starts from the current folder, or in memory from the top. If the user has
    /// typed it whole, that one file may lie outside the root.
    pub fn seek_typed(
        &self,
        typed: &str,
        is_whole: bool,
        sought: Sought,
    ) -> Result<FilePath, Diagnostic> {
        if self.0.on_disk().is_none() {
            return self.seek(&FilePath::root(), typed, sought);
        }
        let typed = typed.trim();
        // A shell leaves a `~` that follows `=` as it is.
        let at_home =
            (typed.strip_prefix("~/")).and_then(|it| Some(std::env::home_dir()?.join(it)));
        let shown = at_home.unwrap_or_else(|| typed.into());
        let path = Path::new(".").join(&shown);
        let path = path.canonicalize().unwrap_or(path);
        let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
        let from_here = "this path starts from the current folder";
        let Some((folder, name)) = folder.zip(path.file_name().and_then(|it| it.to_str())) else {
            let fault = Diagnostic::error(Code::FileMissing, format!("cannot find `{typed}`"));
            return Err(fault.hint(from_here));
        };
        let whole = match self.under_root(&folder.join(name)) {
            Some(inside) => inside,
            None if is_whole && !(sought == Sought::Named && path.is_dir()) => {
                let shown = shown.parent().unwrap_or(&shown);
                self.0.admit(folder, shown, name).join(name)
            }
            None => return Err(outside(typed)),
        };
        (self.seek(&whole, whole.file_name(), sought)).map_err(|fault| match fault.hint_text() {
            Some(FROM_ITS_FILE) => fault.hint(from_here),
            _ => fault,
        })
    }

    fn under_root(&self, absolute: &Path) -> Option<FilePath> {
        let real = self.0.on_disk()?;
        // One folder has many spellings: through a link, in another case, or without the `\\?\` that
        // Windows gives the real one. Another computer's share is not even asked.
        let is_root = |folder: &&Path| {
            !folder.to_string_lossy().starts_with("//")
                && folder.canonicalize().is_ok_and(|found| found == real)
        };
        let root = absolute.ancestors().filter(is_root).last();
        let inside = absolute.strip_prefix(root.unwrap_or(real)).ok()?;
        FilePath::root().follow(&inside.to_str()?.replace('\\', "/"))
    }

    /// The path that `plain` spells, whether or not anything is there.
    fn wanted(&self, from: &FilePath, plain: &str) -> Result<FilePath, Diagnostic> {
        let local = plain.strip_prefix("file://").unwrap_or(plain);
        // An address has a slash before the drive.
        let from_drive =
            (local.strip_prefix('/')).filter(|rest| is_absolute(rest) && !rest.starts_with('/'));
        let local = from_drive.unwrap_or(local);
        if local.contains("://") {
            let cause = format!("`{plain}` is a web address");
            return Err(Diagnostic::error(Code::OutsideRoot, cause).hint(
                "nothing is fetched: save the file in the deck's folder, and name it there",
            ));
        }
        let path = if is_absolute(local) {
            self.under_root(Path::new(local))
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
            None => FROM_ITS_FILE.into(),
        };
        let cause = format!("cannot find `{}`", self.name(path));
        Diagnostic::error(Code::FileMissing, cause).hint(hint)
    }
}
