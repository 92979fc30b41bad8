//! Writes files whole or not at all. They wait in a hidden folder until every one is finished.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::TempDir;

use crate::base::diagnostic::{Code, Diagnostic, option};

/// The hidden folders that are in use. It is held while finished files move into place.
static UNFINISHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// Files on their way into one folder.
pub(crate) struct Staging {
    folder: PathBuf,
    hidden: TempDir,
    names: Mutex<Vec<PathBuf>>,
    /// The folders that were made for it, innermost first.
    made: MadeFolders,
}

/// Goes away again if nothing was put in it.
struct MadeFolders(Vec<PathBuf>);

impl Drop for MadeFolders {
    fn drop(&mut self) {
        self.0.iter().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

impl Staging {
    pub fn new(folder: &Path) -> Result<Self, Diagnostic> {
        let missing = folder
            .ancestors()
            .take_while(|above| !above.as_os_str().is_empty() && !above.exists());
        let made = MadeFolders(missing.map(Path::to_owned).collect());
        let mut unfinished = crate::base::locked(&UNFINISHED);
        let hidden = fs::create_dir_all(folder)
            .and_then(|()| hidden_in(&Path::new(".").join(folder)))
            .map_err(|error| {
                unwritable(
                    if folder.as_os_str().is_empty() {
                        Path::new(".")
                    } else {
                        folder
                    },
                    &error,
                )
            })?;
        unfinished.insert(hidden.path().to_owned());
        Ok(Self {
            folder: folder.to_owned(),
            hidden,
            names: Mutex::default(),
            made,
        })
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<(), Diagnostic> {
        let written = self.create(name.as_ref())?.write_all(bytes);
        written.map_err(|error| unwritable(&self.folder.join(name), &error))
    }

    /// Where the files wait.
    #[cfg(feature = "import")]
    pub(super) fn hidden(&self) -> &Path {
        self.hidden.path()
    }

    /// The names of what the folder holds already, sorted.
    pub fn neighbours(&self) -> Vec<String> {
        let entries = fs::read_dir(Path::new(".").join(&self.folder))
            .into_iter()
            .flatten();
        let names = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
        BTreeSet::from_iter(names).into_iter().collect()
    }

    fn create(&self, name: &Path) -> Result<File, Diagnostic> {
        // Nothing is created while an interrupt clears up.
        let _running = crate::base::locked(&UNFINISHED);
        crate::base::locked(&self.names).push(name.to_owned());
        let mut both_ways = File::options();
        (both_ways
            .read(true)
            .write(true)
            .create_new(true)
            .open(self.hidden.path().join(name)))
        .map_err(|error| unwritable(&self.folder.join(name), &error))
    }

    /// Moves the files into place, unless one would replace any of `inputs`.
    pub fn commit(mut self, inputs: &[PathBuf]) -> Result<(), Diagnostic> {
        let mut names = std::mem::take(&mut *crate::base::locked(&self.names));
        names.sort();
        let real = Path::new(".")
            .join(&self.folder)
            .canonicalize()
            .map_err(|error| unwritable(&self.folder, &error))?;
        let inputs: BTreeSet<&Path> = inputs.iter().map(PathBuf::as_path).collect();
        for name in &names {
            let target = real.join(name);
            if target.is_dir() {
                return Err(unwritable(&self.folder.join(name), &"it is a folder"));
            }
            if target
                .canonicalize()
                .is_ok_and(|linked| inputs.contains(&*linked) || inputs.contains(&*target))
            {
                return Err(would_overwrite(&self.folder.join(name)));
            }
            // A private file stays private. Some file systems have no permissions to keep.
            if let Some(old) = target.symlink_metadata().ok().filter(fs::Metadata::is_file) {
                _ = fs::set_permissions(self.hidden.path().join(name), old.permissions());
            }
        }
        let _uninterrupted = crate::base::locked(&UNFINISHED);
        for name in &names {
            fs::rename(self.hidden.path().join(name), real.join(name))
                .map_err(|error| irreplaceable(&self.folder.join(name), &error))?;
        }
        self.made.0.clear();
        Ok(())
    }
}

/// A folder for unfinished files. An error leaves out its name, which would mean nothing to the user.
pub(crate) fn hidden_in(folder: &Path) -> io::Result<TempDir> {
    let made = tempfile::Builder::new()
        .prefix(".deckpress-")
        .tempdir_in(folder);
    made.map_err(|error| error.kind().into())
}

/// One file on its way to its place.
pub(crate) struct Pending {
    pub file: BufWriter<File>,
    path: PathBuf,
    /// A pipe or a device has none: it is written to at the end, and never replaced.
    staging: Option<Staging>,
}

impl Pending {
    /// A PDF, which may not replace a kind of file that decks are made of, read in this run or not.
    pub fn pdf(path: &Path) -> Result<Self, Diagnostic> {
        const SOURCES: [&str; 15] = [
            "toml", "svg", "svgz", "csv", "tsv", "xlsx", "ods", "md", "ttf", "otf", "png", "jpg",
            "jpeg", "webp", "icc",
        ];
        let extension = path.extension().unwrap_or_default();
        if path.exists()
            && SOURCES
                .iter()
                .any(|source| extension.eq_ignore_ascii_case(source))
        {
            return Err(would_overwrite(path));
        }
        let is_stream = path
            .metadata()
            .is_ok_and(|about| !about.is_file() && !about.is_dir());
        // A link that came with a deck is not followed.
        let (file, staging) = if is_stream && (!path.is_symlink() || path.starts_with("/dev")) {
            (
                tempfile::tempfile().map_err(|error| unwritable(path, &error))?,
                None,
            )
        } else {
            let name = path
                .file_name()
                .ok_or_else(|| unwritable(path, &"it is a folder"))?;
            let staging = Staging::new(path.parent().unwrap_or(Path::new("")))?;
            (staging.create(name.as_ref())?, Some(staging))
        };
        Ok(Self {
            file: BufWriter::new(file),
            path: path.to_owned(),
            staging,
        })
    }

    pub fn commit(self, inputs: &[PathBuf]) -> Result<(), Diagnostic> {
        let finish = |mut file: File| match self.staging {
            Some(_) => Ok(()),
            None => file
                .rewind()
                .and_then(|()| io::copy(&mut file, &mut File::create(&self.path)?).map(drop)),
        };
        let file = self.file.into_inner().map_err(io::Error::from);
        file.and_then(finish)
            .map_err(|error| unwritable(&self.path, &error))?;
        self.staging
            .map_or(Ok(()), |staging| staging.commit(inputs))
    }
}

/// Removes what has been half written, and blocks all further writing. For a process about to end.
pub(crate) fn abandon() {
    let unfinished = crate::base::locked(&UNFINISHED);
    unfinished
        .iter()
        .for_each(|hidden| _ = fs::remove_dir_all(hidden));
    std::mem::forget(unfinished);
}

fn would_overwrite(path: &Path) -> Diagnostic {
    Diagnostic::error(
        Code::OutputIsInput,
        format!(
            "writing `{}` would destroy a file that the deck is made of",
            path.display()
        ),
    )
    .hint(format!("give {} another name", option("output")))
}

/// The folder has taken the new file, so it is the old one that will not go. Windows refuses while a
/// program has it open, and calls that a matter of permission.
fn irreplaceable(path: &Path, why: &io::Error) -> Diagnostic {
    Diagnostic::error(
        Code::Output,
        format!("cannot replace `{}`: {why}", path.display()),
    )
    .hint("close any program that has it open, such as a PDF viewer, or write to another name")
}

fn unwritable(path: &Path, why: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::error(
        Code::Output,
        format!("cannot write `{}`: {why}", path.display()),
    )
    .hint("check the name, the folder's permissions and the free space, or write to another place")
}
