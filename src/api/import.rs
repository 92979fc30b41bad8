//! Other people's sheets of cards, cut into a deck.

use super::{Error, File};
use crate::base::diagnostic::{Diagnostic, Diagnostics, option};
use crate::base::presets;
use crate::engine::Progress;
use crate::import::{self, Asked, Backs, Cut, ImportPage, PageRole, Survey, Tally};
use crate::output::FileSink;

/// What an import need not find by itself. Each method mirrors the command's option of the same name,
/// and a value that cannot be read is an error when the options are used.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ImportOptions {
    asked: Asked,
    fault: Option<Diagnostic>,
}

impl ImportOptions {
    /// The columns and rows of a full page, as in `3x3`.
    pub fn grid(self, grid: impl Into<String>) -> Self {
        self.read("grid", import::grid_of(&grid.into()), |it| &mut it.grid)
    }

    /// The cards' size, as in `poker` or `63x88mm`. Cards of its shape are scaled to it.
    pub fn size(self, size: impl Into<String>) -> Self {
        let size = presets::card_size(&size.into()).map(|it| [it.width.to_mm(), it.height.to_mm()]);
        let is_card = |size: [f64; 2]| match size.iter().all(|side| *side >= 5.0) {
            true => Ok(size),
            false => Err("a card must be at least 5 mm wide and high".into()),
        };
        self.read("size", size.and_then(is_card), |it| &mut it.size)
    }

    /// The first card's top left corner, as in `10.5mm,16.5mm`. It needs a grid and a size.
    pub fn corner(self, corner: impl Into<String>) -> Self {
        self.read("corner", import::two_lengths(&corner.into()), |it| {
            &mut it.corner
        })
    }

    /// From one card's cut to the next, as in `6mm` or `6mm,0mm`. It needs a grid and a size.
    pub fn gap(self, gap: impl Into<String>) -> Self {
        self.read("gap", import::two_lengths(&gap.into()), |it| &mut it.gap)
    }

    /// The only pages to read, as in `2-9` or `1,3,6-`, counted on through all the files.
    pub fn pages(self, pages: impl Into<String>) -> Self {
        self.read("pages", import::page_numbers(&pages.into()), |it| {
            &mut it.pages
        })
    }

    /// The pages of backs. Each serves the fronts before it.
    pub fn back_pages(self, pages: impl Into<String>) -> Self {
        self.read("back-pages", import::page_numbers(&pages.into()), |it| {
            &mut it.back_pages
        })
    }

    /// Where the backs are.
    pub fn backs(mut self, backs: Backs) -> Self {
        self.asked.backs = Some(backs);
        self
    }

    /// Names the one of the files that holds only backs: sheets of them, or a picture of one.
    pub fn backs_file(mut self, name: impl Into<String>) -> Self {
        self.asked.backs_file = Some(name.into());
        self
    }

    fn read<T>(
        mut self,
        name: &str,
        value: Result<T, String>,
        place: fn(&mut Asked) -> &mut Option<T>,
    ) -> Self {
        match value {
            Ok(value) => *place(&mut self.asked) = Some(value),
            Err(why) => self.fault = Some(Diagnostic::usage(format!("{}: {why}", option(name)))),
        }
        self
    }

    /// Checks the options, with no files.
    ///
    /// # Errors
    /// If a value cannot be read, or two cannot go together.
    pub fn validate(&self) -> Result<(), Error> {
        let asked = &self.asked;
        let is_placed = asked.corner.is_some() || asked.gap.is_some();
        let has_pages = asked.back_pages.is_some() || asked.backs_file.is_some();
        let [corner, gap, grid, size, pages, backs] =
            ["corner", "gap", "grid", "size", "back-pages", "backs"].map(option);
        let fault = if is_placed && (asked.grid.is_none() || asked.size.is_none()) {
            Some(
                Diagnostic::usage(format!("{corner} and {gap} place a grid"))
                    .hint(format!("give {grid} and {size} too")),
            )
        } else if has_pages
            && matches!(asked.backs, Some(Backs::None | Backs::Fold | Backs::Beside))
        {
            Some(
                Diagnostic::usage(format!("{pages} cannot go with this value of {backs}"))
                    .hint("leave one of them out"),
            )
        } else {
            None
        };
        self.fault
            .clone()
            .or(fault)
            .map_or(Ok(()), |fault| Err(fault.into()))
    }
}

/// Sheets of cards that have been looked over, and can be corrected and then cut into a deck.
///
/// ```
/// use deckpress::{Deck, Import, ImportOptions, OpenOptions, PdfOptions, UNWATCHED};
///
/// # let sheets = Deck::open("rpsls")?.pdf(&PdfOptions::default().only("deck.position < 3"))?.bytes;
/// let import = Import::survey([("game.pdf", sheets)], &ImportOptions::default(), UNWATCHED)?;
/// assert_eq!(import.pages()[0].cuts.len(), 2);
/// let files = import.cut(UNWATCHED)?.files.into_iter().map(|file| (file.name, file.bytes));
/// let deck = Deck::from_files("", files, &OpenOptions::default())?;
/// # Ok::<(), deckpress::Error>(())
/// ```
pub struct Import(Survey);

/// The deck that an import made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported<F = File> {
    /// Its files, or only their names if they have been saved or handed over.
    pub files: Vec<F>,
    /// How many different cards it has.
    pub cards: usize,
    /// How many cards that makes, with copies counted.
    pub copies: usize,
    /// How many different backs.
    pub backs: usize,
    /// The width and height of each size of card, in millimetres.
    pub sizes: Vec<(f64, f64)>,
    /// How much of the sheets' own bleed was kept, in millimetres.
    pub bleed: f64,
    /// What may have been missed or misread.
    pub warnings: Vec<Diagnostic>,
}

impl Import {
    /// Looks at each page of these PDFs and pictures, which are given as names and contents. Doubts
    /// are no error here: see [`Self::diagnostics`].
    ///
    /// # Errors
    /// If the options are wrong, or a file is damaged, encrypted or over a limit.
    pub fn survey<N: Into<String>, B: Into<Vec<u8>>>(
        files: impl IntoIterator<Item = (N, B)>,
        options: &ImportOptions,
        progress: Progress,
    ) -> Result<Self, Error> {
        options.validate()?;
        let files = Vec::from_iter(
            files
                .into_iter()
                .map(|(name, bytes)| (name.into(), bytes.into())),
        );
        if let Some(name) = options
            .asked
            .backs_file
            .as_ref()
            .filter(|name| !files.iter().any(|it| it.0 == **name))
        {
            let fault = Diagnostic::usage(format!(
                "the file of backs, `{name}`, is not among the files"
            ));
            return Err(fault.hint("give its contents with the others").into());
        }
        Ok(Self(Survey::new(files, options.asked.clone(), progress)?))
    }

    /// Every page of the files, and what was found on it.
    pub fn pages(&self) -> &[ImportPage] {
        &self.0.pages
    }

    /// How the backs lie. Each page's role says whether it holds them.
    pub fn backs(&self) -> Backs {
        self.0.backs()
    }

    /// Errors for all that must be settled before cutting, or else any warnings.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.0.diagnostics()
    }

    /// A PNG of the page with this number, whose longer side has this many pixels.
    ///
    /// # Errors
    /// If there is no such page, or it cannot be drawn.
    pub fn picture(&self, page: usize, pixels: u32) -> Result<Vec<u8>, Error> {
        Ok(import::picture(
            &self.0,
            self.0.index_of(page)?,
            pixels,
            false,
        )?)
    }

    /// As [`Self::picture`], with the cuts drawn on it.
    ///
    /// # Errors
    /// As [`Self::picture`].
    pub fn picture_of_cuts(&self, page: usize, pixels: u32) -> Result<Vec<u8>, Error> {
        Ok(import::picture(
            &self.0,
            self.0.index_of(page)?,
            pixels,
            true,
        )?)
    }

    /// Replaces a page's cuts, and so settles any doubt about it. Empty places are dropped. Unless a
    /// role has been set by hand, the backs are looked for again.
    ///
    /// # Errors
    /// If there is no such page, or a cut is not on it.
    pub fn set_cuts(&mut self, page: usize, cuts: &[Cut]) -> Result<(), Error> {
        Ok(self.0.set_cuts(self.0.index_of(page)?, cuts)?)
    }

    /// Says what a page holds, and so settles any doubt about it and about which pages are backs.
    /// [`PageRole::Other`] leaves it out.
    ///
    /// # Errors
    /// If there is no such page, or it has no cuts for its fronts or backs.
    pub fn set_role(&mut self, page: usize, role: PageRole) -> Result<(), Error> {
        Ok(self.0.set_role(self.0.index_of(page)?, role)?)
    }

    /// Says where the backs are, and gives all pages of cards their roles to match.
    pub fn set_backs(&mut self, backs: Backs) {
        self.0.set_backs(backs);
    }

    /// Makes the files of a deck, which [`Deck::from_files`](super::Deck::from_files) opens.
    ///
    /// # Errors
    /// Those of [`Self::diagnostics`], or if a card cannot be drawn.
    pub fn cut(&self, progress: Progress) -> Result<Imported, Error> {
        let mut files = Vec::new();
        let cut = self.cut_each(|file| files.push(file), progress)?;
        Ok(Imported {
            files,
            cards: cut.cards,
            copies: cut.copies,
            backs: cut.backs,
            sizes: cut.sizes,
            bleed: cut.bleed,
            warnings: cut.warnings,
        })
    }

    /// As [`Self::cut`], but hands over each file as it is made, and keeps none.
    ///
    /// # Errors
    /// As [`Self::cut`]. The files so far must then be thrown away.
    pub fn cut_each(
        &self,
        mut take: impl FnMut(File),
        progress: Progress,
    ) -> Result<Imported<String>, Error> {
        let mut sink = |name: &str, bytes: &[u8]| {
            take(File::new(name, bytes));
            Ok(())
        };
        self.cut_into(&mut sink, progress)
    }

    /// As [`Self::cut`], into a folder: all of it or none, and over no file. [`Self::proofs`] go with it.
    ///
    /// # Errors
    /// As [`Self::cut`], or if a file is in the way or cannot be written.
    #[cfg(feature = "save")]
    pub fn save(
        &self,
        folder: impl AsRef<std::path::Path>,
        progress: Progress,
    ) -> Result<Imported<String>, Error> {
        self.warnings()?;
        crate::output::new_folder::save_as_made(folder.as_ref(), |sink| {
            let mut cut = self.cut_into(sink, progress)?;
            for file in self.proofs()? {
                sink(&file.name, &file.bytes)?;
                cut.files.push(file.name);
            }
            Ok(cut)
        })
    }

    /// Pictures of the cuts, named `cuts/page-N.png`: of each page in doubt if there are any, and else
    /// of the first page of each kind. There are at most eight.
    ///
    /// # Errors
    /// If a page cannot be drawn.
    pub fn proofs(&self) -> Result<Vec<File>, Error> {
        let has_doubts = self
            .pages()
            .iter()
            .any(|page| page.role == PageRole::Unsure);
        let mut shown = Vec::from_iter(self.pages().iter().filter(|page| match page.role {
            PageRole::Fronts | PageRole::Backs => !has_doubts,
            role => role == PageRole::Unsure,
        }));
        let mut kinds = Vec::new();
        shown.retain(|page| {
            let size = page
                .cuts
                .first()
                .map(|cut| (cut.width as u32, cut.height as u32));
            let kind = (page.role, page.cuts_from, page.grid(), size);
            let is_new = !kinds.contains(&kind);
            kinds.push(kind);
            is_new || has_doubts
        });
        let proof = |page: &&ImportPage| {
            let picture = self.picture_of_cuts(page.number, 1600)?;
            Ok(File::new(format!("cuts/page-{}.png", page.number), picture))
        };
        shown.iter().take(8).map(proof).collect()
    }

    fn warnings(&self) -> Result<Vec<Diagnostic>, Error> {
        let found = self.diagnostics();
        if !found.iter().any(Diagnostic::is_error) {
            return Ok(found);
        }
        let mut faults = Diagnostics::default();
        faults.extend(found);
        Err(faults.into())
    }

    fn cut_into(&self, sink: FileSink, progress: Progress) -> Result<Imported<String>, Error> {
        let (warnings, mut files) = (self.warnings()?, Vec::new());
        let mut named = |name: &str, bytes: &[u8]| {
            files.push(name.to_owned());
            sink(name, bytes)
        };
        let Tally {
            cards,
            copies,
            backs,
            sizes,
            bleed,
        } = import::cut(&self.0, &mut named, progress)?;
        Ok(Imported {
            sizes: sizes.into_iter().map(Into::into).collect(),
            files,
            cards,
            copies,
            backs,
            bleed,
            warnings,
        })
    }
}
