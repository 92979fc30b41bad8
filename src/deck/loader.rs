//! What the steps of loading share: the options, the files, and the faults so far.

use std::path::PathBuf;
use std::sync::Arc;

use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Place, Placed};
use crate::base::units::Size;
use crate::expr::{Interpolation, Scope, Work};
use crate::files::{FilePath, Files};
use crate::pictures::Album;
use crate::table::Allowance;

#[derive(Clone, Debug, Default)]
pub(crate) struct LoadOptions {
    /// A wider root than the usual one.
    pub root: Option<PathBuf>,
    pub lang: Option<String>,
    pub low_ink: bool,
    /// The size to cut every card to, whatever it was designed at.
    pub size: Option<Size>,
    pub album: Option<Arc<Album>>,
}

/// What each step of loading needs.
pub(super) struct Loader<'a> {
    pub files: &'a Files,
    pub file: &'a FilePath,
    pub faults: Diagnostics,
    pub work: Work,
    pub allowance: Allowance,
}

impl Loader<'_> {
    pub fn report(&mut self, place: &Place, fault: Diagnostic) {
        self.faults.push(fault.at(place.clone()));
    }

    /// The value, or else its fault reported at `place`.
    pub fn accept<T>(&mut self, place: &Place, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|fault| self.report(place, fault)).ok()
    }

    /// The deck file as a whole.
    pub fn place(&self) -> Place {
        Place::file(self.files.name(self.file))
    }

    /// Renders a key's text, if it is given.
    pub fn rendered(
        &mut self,
        key: Option<&Placed<Interpolation>>,
        scope: &Scope,
    ) -> Option<Placed<String>> {
        let Placed { value, place } = key?;
        let text = value.render_within(scope, &mut self.work);
        let value = self.accept(place, text)?;
        Some(Placed {
            value,
            place: place.clone(),
        })
    }

    /// Finds a file that the deck file names.
    pub fn find_file(&self, written: &str) -> Result<FilePath, Diagnostic> {
        let path = self.files.resolve(self.file, written)?;
        if self.files.is_folder(&path) {
            let cause = format!("`{written}` names a folder, not a file");
            return Err(Diagnostic::error(Code::FileMissing, cause).hint("add the file's name"));
        }
        Ok(path)
    }
}
