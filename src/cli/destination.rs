//! Where `-o` sends a PDF: to a file, into a folder, or to standard output.

use std::fs::File;
use std::path::{self, Path, PathBuf};

use super::console::{Console, Failure, Outcome};
use crate::api::wording::printable_name;

pub(super) enum Destination {
    Path(PathBuf),
    /// The PDF waits in a file with no name, so that a reader gets all of it or none.
    Stdout(File),
}

pub(super) fn is_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"]
        .iter()
        .any(|name| path.as_os_str() == *name)
}

pub(super) fn shown(path: &Path) -> String {
    printable_name(&path.to_string_lossy())
}

impl Destination {
    /// `name` serves if no file is named.
    pub fn new(given: Option<PathBuf>, name: &str, console: &Console) -> Result<Self, Failure> {
        Ok(match given {
            None => Self::Path(name.into()),
            Some(path) if is_stdout(&path) && console.is_terminal() => {
                let hint = "pipe it to a program, as in `-o - | lpr`, or name a file";
                return Err(Failure::usage("a PDF cannot be shown in a terminal", hint));
            }
            Some(path) if is_stdout(&path) => {
                Self::Stdout(tempfile::tempfile().map_err(Failure::Output)?)
            }
            Some(path) if path.is_dir() || path.to_string_lossy().ends_with(path::is_separator) => {
                Self::Path(path.join(name))
            }
            Some(path) => Self::Path(path),
        })
    }

    /// Says what has been written. If the PDF is the result, the words go to standard error.
    pub fn announce(self, words: &str, console: &mut Console) -> Outcome {
        match self {
            Self::Path(path) => console.say(format_args!("{}: {words}", shown(&path))),
            Self::Stdout(file) => console.pour(file).map(|()| console.remark(words)),
        }
    }
}
