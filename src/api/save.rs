//! Output on disk, which is written whole or not at all, and never over a deck's own files.

use std::path::{Path, PathBuf};

use super::{Deck, Error, Export, ExportOptions, Pdf, PdfOptions, Summary};
use crate::engine::Progress;
use crate::engine::export::{Destination, export};
use crate::options::Asked;
use crate::output::record::Record;
use crate::output::save::{self, Pending, Staging};
use crate::output::{new_folder, unwritten};

impl Deck {
    /// As [`Deck::pdf`], into a file, with any cut files beside it. With no pages, nothing is written.
    ///
    /// # Errors
    /// As [`Deck::pdf`], or if a file cannot be written.
    pub fn save_pdf(
        &self,
        options: &PdfOptions,
        path: impl AsRef<Path>,
        progress: Progress,
    ) -> Result<Summary, Error> {
        let path = path.as_ref();
        options.validate(Some(self))?;
        let mut pdf = Pending::pdf(path)?;
        let mut summary = self.write_pdf(options, &mut pdf.file, progress)?;
        let inputs = self.inputs_with(options.asked()?);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let folder = path.parent().unwrap_or(Path::new(""));
        let cuts = (!summary.cut_files.is_empty())
            .then(|| Staging::new(folder))
            .transpose()?;
        for (cuts, file) in cuts.iter().cycle().zip(&mut summary.cut_files) {
            file.name = format!("{stem}.{}", file.name);
            cuts.write(&file.name, &file.bytes)?;
        }
        if summary.pages > 0 {
            let asked = options.asked()?;
            if asked.earlier.is_none()
                && (asked.only.is_some() || asked.list.is_some() || summary.cards == 0)
            {
                summary.replaced_cards = cards_in(path).filter(|cards| *cards > summary.cards);
            }
            pdf.commit(&inputs)?;
        }
        cuts.map(|cuts| cuts.commit(&inputs)).transpose()?;
        Ok(summary)
    }

    /// As [`Deck::export`], into a folder, which Tabletop Simulator then reads unless there is a `url`.
    ///
    /// # Errors
    /// As [`Deck::export`], or if a file cannot be written.
    pub fn save_images(
        &self,
        options: &ExportOptions,
        folder: impl AsRef<Path>,
        progress: Progress,
    ) -> Result<Export<String>, Error> {
        options.validate()?;
        let (asked, folder, mut files) = (options.asked()?, folder.as_ref(), Vec::new());
        let staging = Staging::new(folder)?;
        let mut write = |name: &str, bytes: &[u8]| {
            files.push(name.to_owned());
            staging.write(name, bytes)
        };
        let to = Destination {
            sink: &mut write,
            folder: Some((folder, staging.neighbours())),
        };
        let (copies, cards, warnings) = export(&self.0, asked, to, progress)?;
        staging.commit(&self.inputs_with(asked))?;
        Ok(Export {
            files,
            cards,
            copies,
            warnings,
        })
    }

    /// The deck's files, and those that options name.
    fn inputs_with(&self, asked: &Asked) -> Vec<PathBuf> {
        let named = [&asked.icc, &asked.list].into_iter().flatten();
        let named = named.filter_map(|input| input.path.canonicalize().ok());
        self.inputs().into_iter().chain(named).collect()
    }
}

/// How many cards there are in a PDF that deckpress built.
fn cards_in(path: &Path) -> Option<usize> {
    let pdf = path.is_file().then(|| std::fs::read(path))?.ok()?;
    Some(Record::from_pdf("", &pdf).ok()?.copies())
}

impl Pdf {
    /// Writes the file.
    ///
    /// # Errors
    /// If it cannot be written, or would replace a kind of file that decks are made of.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let mut pdf = Pending::pdf(path.as_ref())?;
        std::io::Write::write_all(&mut pdf.file, &self.bytes).map_err(unwritten)?;
        Ok(pdf.commit(&[])?)
    }
}

/// Writes the files of [`new_deck`](super::new_deck) into a folder, over no file that is there.
///
/// # Errors
/// If one is in the way, or cannot be written.
pub fn save_new_deck(files: &[super::File], folder: impl AsRef<Path>) -> Result<(), Error> {
    let files: Vec<_> = files
        .iter()
        .map(|file| (&*file.name, &*file.bytes))
        .collect();
    Ok(new_folder::save(folder.as_ref(), &files)?)
}

/// Removes half-written output and stops all further writing. Call it only just before exiting.
pub fn abandon_output() {
    save::abandon();
}
