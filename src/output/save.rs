//! Writes files whole or not at all. They wait in a hidden folder until every one is finished.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tempfile::TempDir;

use crate::base::diagnostic::{Code, Diagnostic};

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
        self.write_with(name, |file| file.write_all(bytes))
    }

    pub fn write_with(
        &self,
        name: impl AsRef<Path>,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Diagnostic> {
        let name = name.as_ref();
        let created = {
            // Nothing is created while an interrupt clears up.
            let _running = crate::base::locked(&UNFINISHED);
            File::create_new(self.hidden.path().join(name))
        };
        let written = created
            .map(BufWriter::new)
            .and_then(|mut file| fill(&mut file).and_then(|()| file.flush()));
        written.map_err(|error| unwritable(&self.folder.join(name), &error))?;
        crate::base::locked(&self.names).push(name.to_owned());
        Ok(())
    }

    /// Moves the files into place, unless one would replace any of `inputs`. Tells how many there are.
    pub fn commit(mut self, inputs: &[PathBuf]) -> Result<usize, Diagnostic> {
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
        }
        let _uninterrupted = crate::base::locked(&UNFINISHED);
        for name in &names {
            fs::rename(self.hidden.path().join(name), real.join(name))
                .map_err(|error| unwritable(&self.folder.join(name), &error))?;
        }
        self.made.0.clear();
        Ok(names.len())
    }
}

/// A folder for unfinished files. An error leaves out its name, which would mean nothing to the user.
pub(crate) fn hidden_in(folder: &Path) -> io::Result<TempDir> {
    let made = tempfile::Builder::new()
        .prefix(".deckpress-")
        .tempdir_in(folder);
    made.map_err(|error| error.kind().into())
}

/// Writes one file.
pub(crate) fn file(
    path: &Path,
    inputs: &[PathBuf],
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
    // A pipe or a device is written to, and never replaced. A link that came with a deck is not followed.
    let is_stream = path
        .metadata()
        .is_ok_and(|about| !about.is_file() && !about.is_dir());
    if is_stream && (!path.is_symlink() || path.starts_with("/dev")) {
        return File::create(path)
            .and_then(|mut stream| fill(&mut stream))
            .map_err(|error| unwritable(path, &error));
    }
    let name = path
        .file_name()
        .ok_or_else(|| unwritable(path, &"it is a folder"))?;
    let staging = Staging::new(path.parent().unwrap_or(Path::new("")))?;
    staging.write_with(name, fill)?;
    staging.commit(inputs).map(drop)
}

/// Writes a PDF, but not over a kind of file that decks are made of, read in this run or not.
pub(crate) fn pdf(
    path: &Path,
    inputs: &[PathBuf],
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Diagnostic> {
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
    file(path, inputs, fill)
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
    .hint("give `-o` another name")
}

fn unwritable(path: &Path, why: &dyn std::fmt::Display) -> Diagnostic {
    Diagnostic::error(
        Code::Output,
        format!("cannot write `{}`: {why}", path.display()),
    )
    .hint("check the name, the folder's permissions and the free space, or give `-o` another place")
}
