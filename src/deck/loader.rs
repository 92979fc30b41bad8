//! What the steps of loading share: the options, the files, and the faults so far.

use std::path::PathBuf;
use std::sync::Arc;

use super::file::Chain;
use super::paths::Paths;
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Place, Placed};
use crate::base::units::Size;
use crate::expr::{Interpolation, Scope, Work};
use crate::files::{FilePath, Files, Sought};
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
    /// Keys and their values as typed, which change the deck for this run.
    pub keys: Vec<(String, String)>,
    pub album: Option<Arc<Album>>,
}

/// What each step of loading needs.
pub(super) struct Loader<'a> {
    pub files: &'a Files,
    pub file: &'a FilePath,
    /// These two are empty until the deck's files have been read.
    pub chain: Chain,
    pub paths: Paths,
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

    /// Finds a file or folder that the key at `place` names.
    pub fn find(&self, place: &Place, written: &str) -> Result<FilePath, Diagnostic> {
        let tier = self
            .chain
            .number_of(place)
            .map(|at| &self.chain.tiers()[at].1);
        let from = tier
            .and_then(|tier| tier.file.as_ref())
            .unwrap_or(self.file);
        let is_fixed = |text: &str| {
            ['"', '\'']
                .iter()
                .any(|it| text.contains(&format!("{it}{written}{it}")))
        };
        let has_tiers = self.chain.tiers().len() > 1;
        if has_tiers && tier.is_some_and(|tier| tier.file.is_some() && is_fixed(place.text())) {
            (self.paths).fixed(self.files, from, written, Sought::Named)
        } else {
            (self.paths).worked_out(self.files, from, written, Sought::Named)
        }
    }

    /// As [`Self::find`], where a folder will not do.
    pub fn find_file(&self, place: &Place, written: &str) -> Result<FilePath, Diagnostic> {
        let path = self.find(place, written)?;
        if self.files.is_folder(&path) {
            let cause = format!("`{written}` names a folder, not a file");
            return Err(Diagnostic::error(Code::FileMissing, cause).hint("add the file's name"));
        }
        Ok(path)
    }
}
