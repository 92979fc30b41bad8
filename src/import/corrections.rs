//! Takes the caller's corrections to a survey.

use super::area::{Area, Cut};
use super::asked::Backs;
use super::grid::{Guess, Trust};
use super::page::{CutsFrom, PageRole};
use super::survey::Survey;
use crate::base::diagnostic::Diagnostic;
use crate::base::limits;

impl Survey {
    pub fn set_backs(&mut self, backs: Backs) {
        (
            self.asked.backs,
            self.asked.back_pages,
            self.asked.backs_file,
        ) = (Some(backs), None, None);
        self.arrange();
    }

    pub fn index_of(&self, number: usize) -> Result<usize, Diagnostic> {
        let index = number
            .checked_sub(1)
            .filter(|index| *index < self.pages.len());
        index.ok_or_else(|| {
            Diagnostic::usage(format!("there is no page {number}")).hint("count pages from 1")
        })
    }

    pub fn set_role(&mut self, index: usize, role: PageRole) -> Result<(), Diagnostic> {
        let page = &mut self.pages[index];
        if matches!(role, PageRole::Fronts | PageRole::Backs) && page.cuts.is_empty() {
            let cause = format!("page {} has no cuts", page.number);
            return Err(Diagnostic::usage(cause).hint("give it cuts first"));
        }
        // A page that the caller has called rules needs no warning that it was passed over.
        page.role = if role == PageRole::Other {
            PageRole::LeftOut
        } else {
            role
        };
        page.doubt = (role == PageRole::Unsure).then(|| "it was marked as unsure".into());
        self.arrangement = self.arrangement.by_hand(&self.pages);
        Ok(())
    }

    pub fn set_cuts(&mut self, index: usize, cuts: &[Cut]) -> Result<(), Diagnostic> {
        let page = &self.pages[index];
        let (whole, was) = (Area::page(page.size()).grown(1.0), page.role);
        let places = Vec::from_iter(cuts.iter().map(|cut| Area::from(*cut)));
        let is_sound =
            |place: &Area| whole.contains(place) && place.size().iter().all(|side| *side >= 5.0);
        if places.is_empty() || places.len() > limits::IMPORTED_CUTS || !places.iter().all(is_sound)
        {
            let hint = format!(
                "give 1 to {} cuts that lie on the page, each at least 5 mm wide and high",
                limits::IMPORTED_CUTS
            );
            return Err(
                Diagnostic::usage(format!("page {} cannot have these cuts", page.number))
                    .hint(hint),
            );
        }
        let mut view = self.view(index)?;
        let guess = Guess::new(places, CutsFrom::Given, Trust::High);
        view.settle(&mut self.pages[index], Some(guess), &self.sizes);
        if !self.arrangement.is_by_hand {
            self.arrange();
        } else if was == PageRole::Backs {
            self.pages[index].role = was;
        }
        Ok(())
    }
}
