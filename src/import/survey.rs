//! Looks at every page, and settles which hold cards.

use super::area::{Area, Pair, is_near, is_same_size};
use super::arrangement::Arrangement;
use super::asked::{Asked, Backs, PageNumbers};
use super::backs;
use super::grid::{Guess, Sizes, Trust, has_shape};
use super::page::{CutsFrom, ImportPage, MORE_THAN_A_CAPTION, Notes, PageRole};
use super::source::Source;
use super::view::View;
use crate::base::diagnostic::{Code, Diagnostic, counted, option};
use crate::base::limits;
use crate::engine::{Progress, stopped};

pub(crate) struct Survey {
    pub pages: Vec<ImportPage>,
    pub(super) arrangement: Arrangement,
    pub(super) sources: Vec<Source>,
    pub(super) sizes: Sizes,
    pub(super) asked: Asked,
}

fn is_among(numbers: &Option<PageNumbers>, number: usize) -> Option<bool> {
    Some(
        numbers
            .as_ref()?
            .iter()
            .any(|range| range.contains(&number)),
    )
}

impl Survey {
    pub fn new(
        files: Vec<(String, Vec<u8>)>,
        asked: Asked,
        progress: Progress,
    ) -> Result<Self, Diagnostic> {
        let sources = files
            .into_iter()
            .map(|(name, bytes)| Source::open(name, bytes));
        let mut survey = Self {
            sources: sources.collect::<Result<_, _>>()?,
            sizes: Sizes::new(asked.size),
            arrangement: Arrangement::default(),
            pages: Vec::new(),
            asked,
        };
        survey.list_pages()?;
        let chosen = survey
            .pages
            .iter()
            .filter(|page| page.role != PageRole::LeftOut);
        let chosen = Vec::from_iter(chosen.map(|page| page.number - 1));
        let report = |done| {
            progress(done, 2 * chosen.len())
                .continue_value()
                .ok_or_else(stopped)
        };
        for (done, &index) in chosen.iter().enumerate() {
            report(done)?;
            survey.look_first(index)?;
        }
        let usual = survey.usual_size();
        for (done, &index) in chosen.iter().enumerate() {
            report(chosen.len() + done)?;
            usual
                .map(|usual| survey.look_again(index, usual))
                .transpose()?;
        }
        report(2 * chosen.len())?;
        survey.arrange();
        Ok(survey)
    }

    fn list_pages(&mut self) -> Result<(), Diagnostic> {
        let total: usize = self.sources.iter().map(Source::page_count).sum();
        for (file, source) in self.sources.iter().enumerate() {
            for index in 0..source.page_count() {
                let (number, [width, height]) = (self.pages.len() + 1, source.size(index));
                let is_chosen = is_among(&self.asked.pages, number).unwrap_or(true)
                    || is_among(&self.asked.back_pages, number).unwrap_or(false)
                    || self.asked.backs_file.as_ref() == Some(&source.name);
                self.pages.push(ImportPage {
                    file: source.name.clone(),
                    role: if is_chosen {
                        PageRole::Other
                    } else {
                        PageRole::LeftOut
                    },
                    cuts: Vec::new(),
                    cuts_from: None,
                    bleed: 0.0,
                    skew: 0.0,
                    doubt: None,
                    notes: Notes {
                        origin: (file, index),
                        ..Notes::default()
                    },
                    number,
                    width,
                    height,
                });
            }
        }
        for (name, numbers) in [
            ("pages", &self.asked.pages),
            ("back-pages", &self.asked.back_pages),
        ] {
            let ends = numbers
                .iter()
                .flatten()
                .flat_map(|range| [*range.start(), *range.end()]);
            if let Some(number) = ends
                .filter(|end| *end != usize::MAX)
                .find(|end| *end > total)
            {
                let cause = format!(
                    "{} names page {number}, of only {}",
                    option(name),
                    counted(total, "page")
                );
                return Err(
                    Diagnostic::usage(cause).hint("count pages from 1, on through all the files")
                );
            }
        }
        let chosen = self
            .pages
            .iter()
            .filter(|page| page.role != PageRole::LeftOut)
            .count();
        if chosen > limits::IMPORTED_PAGES {
            let cause = format!(
                "{chosen} pages are over the limit of {}",
                limits::IMPORTED_PAGES
            );
            return Err(Diagnostic::error(Code::Limit, cause)
                .hint(format!("choose some with {}", option("pages"))));
        }
        Ok(())
    }

    pub(super) fn view(&mut self, index: usize) -> Result<View, Diagnostic> {
        let page = &mut self.pages[index];
        View::of(&self.sources[page.notes.origin.0], page)
    }

    fn look_first(&mut self, index: usize) -> Result<(), Diagnostic> {
        let mut view = self.view(index)?;
        let page = &self.pages[index];
        let mut guess = view.finder(page, &self.sizes).find(&self.asked);
        let is_unmeasured =
            !self.sources[page.notes.origin.0].is_measured() && self.asked.size.is_none();
        if let Some(guess) = guess.as_mut().filter(|_| is_unmeasured)
            && self.sizes.nearest(guess.places[0].size(), 0.5).is_none()
        {
            guess.doubt = Some("the picture does not say how large its cards are");
        }
        view.settle(&mut self.pages[index], guess, &self.sizes);
        Ok(())
    }

    /// The size of the cards that take up the most room.
    fn usual_size(&self) -> Option<Pair> {
        let cut = || self.pages.iter().filter(|page| page.is_cut());
        let room = |size: &Pair| {
            let pages =
                cut().filter(|page| page.card_size().is_some_and(|own| is_same_size(own, *size)));
            let weight = |page: &ImportPage| {
                page.cuts.len() as f64 * if page.notes.is_firm { 1.0 } else { 0.1 }
            };
            pages.map(weight).sum::<f64>() * size[0] * size[1]
        };
        let rooms = cut()
            .filter_map(ImportPage::card_size)
            .map(|size| (room(&size), size));
        rooms
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, size)| size)
    }

    /// Looks at a page that is unlike the others in the light of what those showed.
    fn look_again(&mut self, index: usize, usual: Pair) -> Result<(), Diagnostic> {
        let page = &self.pages[index];
        let is_usual = |size: Pair| is_same_size(size, usual);
        let is_model = |other: &&ImportPage| {
            other.is_cut()
                && other.card_size().is_some_and(is_usual)
                && is_near(other.size(), page.size(), 1.5)
        };
        let models = self.pages.iter().filter(is_model);
        let model = models.max_by_key(|it| {
            (
                it.notes.places.len(),
                usize::MAX - it.number.abs_diff(page.number),
            )
        });
        let model = model.map(|model| model.notes.places.clone());
        let was_usual = page.is_cut() && page.card_size().is_some_and(is_usual);
        let is_short = model
            .as_ref()
            .is_some_and(|model| model.len() > page.notes.places.len());
        let is_marked =
            matches!(page.cuts_from, Some(CutsFrom::Marks | CutsFrom::Page)) && page.notes.is_firm;
        if (was_usual && !(is_short && page.notes.left_over > 100.0))
            || (is_marked
                && page.is_cut()
                && (was_usual || page.notes.left_over < MORE_THAN_A_CAPTION))
        {
            return Ok(());
        }
        let is_named = self.is_named_as_backs(page)
            || (self.asked.pages.is_some() && self.asked.grid.is_some());
        let is_one_card =
            self.sources[page.notes.origin.0].is_picture() && model.is_none() && is_named;
        let (mut view, sizes) = (self.view(index)?, self.sizes.and(usual));
        let page = &self.pages[index];
        let mut finder = view.finder(page, &sizes);
        let own = finder.find(&Asked {
            grid: None,
            ..self.asked.clone()
        });
        let borrowed = model
            .as_ref()
            .and_then(|model| finder.borrow(model, own.as_ref()));
        let whole = Area::page(page.size());
        let is_alone = |own: &Guess| finder.left_over(&own.places) < MORE_THAN_A_CAPTION;
        let guess = match (own, borrowed) {
            (Some(own), Some(borrowed)) if is_usual(own.places[0].size()) => {
                let gains =
                    finder.left_over(&borrowed.places) + 50.0 < finder.left_over(&own.places);
                Some(if gains || own.doubt.is_some() {
                    borrowed
                } else {
                    own
                })
            }
            (Some(own), None) if is_usual(own.places[0].size()) => Some(own),
            (Some(own), Some(borrowed)) if own.trust == Trust::High => {
                let is_inside = |it: &Area| borrowed.places.iter().any(|place| place.contains(it));
                Some(
                    if own.places.len() == borrowed.places.len() && own.places.iter().all(is_inside)
                    {
                        borrowed
                    } else {
                        own
                    },
                )
            }
            (_, Some(borrowed)) => Some(borrowed),
            _ if is_one_card && has_shape(page.size(), usual) => {
                Some(Guess::new(vec![whole], CutsFrom::Page, Trust::High))
            }
            (Some(own), None) if own.trust > Trust::Low && is_alone(&own) => Some(own),
            _ if is_named && model.is_some() => {
                model.map(|model| Guess::new(model, CutsFrom::Given, Trust::High))
            }
            // Tokens, perhaps, or a box, or a figure in the rules. The guess is kept for whoever knows better.
            (Some(own), None) if own.places.len() >= 4 || own.trust > Trust::Low => {
                view.settle(&mut self.pages[index], Some(own), &sizes);
                (self.pages[index].role, self.pages[index].doubt) = (PageRole::Other, None);
                return Ok(());
            }
            _ => None,
        };
        view.settle(&mut self.pages[index], guess, &sizes);
        Ok(())
    }

    fn is_named_as_backs(&self, page: &ImportPage) -> bool {
        is_among(&self.asked.back_pages, page.number).unwrap_or(false)
            || self.asked.backs_file.as_ref() == Some(&page.file)
    }

    pub(super) fn arrange(&mut self) {
        let named = Vec::from_iter(self.pages.iter().map(|page| self.is_named_as_backs(page)));
        self.arrangement = backs::arrange(&mut self.pages, self.asked.backs, &named);
    }

    pub fn backs(&self) -> Backs {
        self.arrangement.backs
    }
}
