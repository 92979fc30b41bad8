//! A finished deck from a spreadsheet, photographs or both.

use std::path::PathBuf;

use super::{Error, File};
use crate::base::diagnostic::{Diagnostic, Diagnostics};
use crate::engine::Progress;
use crate::scaffold::{self, ColumnRole, Decisions, Request, Source, Style};

/// What to make a deck of. Whatever is not said is worked out from the material.
///
/// ```
/// use deckpress::{Deck, Material, OpenOptions, Style, UNWATCHED};
///
/// let made = Material::default().table("words.csv", "dog,perro\ncat,gato").make(UNWATCHED)?;
/// assert_eq!((made.decisions.style, made.decisions.cards), (Style::Flash, 2));
/// let files = made.files.into_iter().map(|file| (file.name, file.bytes));
/// Deck::from_files("", files, &OpenOptions::default())?.check()?;
/// # Ok::<(), deckpress::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Material(Request);

/// A deck that has been made and checked, and not yet saved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct NewDeck {
    /// All of its files, the spreadsheet and the pictures among them.
    pub files: Vec<File>,
    /// What was made of the material.
    pub decisions: Decisions,
    /// Advice on the material, and all that checking the deck has found.
    pub warnings: Vec<Diagnostic>,
}

impl Material {
    /// A CSV, TSV, XLSX or ODS file with a card in each row. The end of its name tells which.
    pub fn table(self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        self.table_from(name, Source::Held(bytes.into()))
    }

    /// The same, on disk. Unless pictures are given, those that its cells name are sought beside it.
    pub fn table_file(self, path: impl Into<PathBuf>) -> Self {
        let path = path.into();
        self.table_from(&path.to_string_lossy(), Source::OnDisk(path.clone()))
    }

    fn table_from(mut self, path: &str, source: Source) -> Self {
        let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
        self.0.table = Some((name.trim().to_owned(), source));
        self
    }

    /// The workbook's sheet that holds the cards.
    pub fn sheet(mut self, name: impl Into<String>) -> Self {
        self.0.sheet = Some(name.into());
        self
    }

    /// Whether the first row names the columns.
    pub fn header(mut self, has_header: bool) -> Self {
        self.0.has_header = Some(has_header);
        self
    }

    /// What a column gives its cards, whatever it looks like; 0 is column A. The other columns keep
    /// the roles that they would have had. A column that is said to name pictures is alone in that.
    pub fn role(mut self, column: u32, role: ColumnRole) -> Self {
        self.0.roles.insert(column, role);
        self
    }

    /// Adds a picture, such as `owl.jpg` or `birds/owl.jpg`. A file of another kind is passed over.
    pub fn picture(mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        self.0
            .pictures
            .push((path.into(), Source::Held(bytes.into())));
        self
    }

    /// Adds the pictures in a folder on disk, and in the folders inside it.
    pub fn pictures_in(mut self, folder: impl Into<PathBuf>) -> Self {
        self.0.pictures_on_disk = Some(folder.into());
        self
    }

    /// The folder in which the new deck keeps its pictures, in place of `pictures`.
    pub fn picture_folder(mut self, path: impl Into<String>) -> Self {
        self.0.picture_folder = Some(path.into());
        self
    }

    /// The design.
    pub fn style(mut self, style: Style) -> Self {
        self.0.style = Some(style);
        self
    }

    /// What the cards call the deck, in place of the spreadsheet's name.
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.0.title = Some(title.into());
        self
    }

    /// Makes the deck without reading or checking it, which is quick enough to follow every edit, and
    /// counts no cards. `kept` names pictures that it has already: they are not among the files.
    ///
    /// # Errors
    /// As [`make`](Self::make).
    pub fn draft(mut self, kept: impl IntoIterator<Item = String>) -> Result<NewDeck, Error> {
        let kept = kept.into_iter().map(|path| (path, Source::Kept));
        self.0.pictures.extend(kept);
        self.0.is_draft = true;
        self.make(super::UNWATCHED)
    }

    /// Makes the deck, and checks it.
    ///
    /// # Errors
    /// If there is neither a spreadsheet nor a picture, or the spreadsheet cannot be read.
    pub fn make(self, progress: Progress) -> Result<NewDeck, Error> {
        let mut found = Diagnostics::default();
        let Some((files, decisions)) = scaffold::make(self.0, progress, &mut found) else {
            return Err(found.into());
        };
        Ok(NewDeck {
            files: Vec::from_iter(
                files
                    .into_iter()
                    .map(|(name, bytes)| File::new(name, bytes)),
            ),
            decisions,
            warnings: found.into_vec(),
        })
    }
}
