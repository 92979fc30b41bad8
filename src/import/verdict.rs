//! What stands in the way of cutting a survey, and what its owner should know first.

use super::area::Pair;
use super::asked::Backs;
use super::likeness::looks;
use super::page::{ImportPage, MORE_THAN_A_CAPTION, PageRole, named};
use super::survey::Survey;
use crate::base::diagnostic::{Code, Diagnostic, Place, bare_option, option};
use crate::base::presets::Side;
use crate::base::units::Size;

/// A page of rules has ink in less of it.
const SHARE_OF_A_FULL_PAGE: f64 = 0.5;

fn size_of([width, height]: Pair) -> Size {
    Size::mm(width, height)
}

impl Survey {
    /// Errors, if it cannot be cut as it stands, and warnings.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let by_hand = format!(
            "give {} and {}, as in `{} 3x3 {} poker`",
            option("grid"),
            option("size"),
            bare_option("grid"),
            bare_option("size")
        );
        let mut found = Vec::new();
        let unsure = Vec::from_iter(
            self.pages
                .iter()
                .filter(|page| page.role == PageRole::Unsure),
        );
        for pages in unsure.chunk_by(|a, b| a.doubt == b.doubt && a.file == b.file) {
            let why = pages[0].doubt.as_deref().unwrap_or_default();
            let cause = format!(
                "cannot tell where to cut {}: {why}",
                named(pages.iter().map(|it| it.number))
            );
            let way_out = match self.asked.grid.and(self.asked.size) {
                Some(_) => format!(
                    "place the grid with {} and {}",
                    option("corner"),
                    option("gap")
                ),
                None => by_hand.clone(),
            };
            let hint = format!("{way_out}, or choose other pages with {}", option("pages"));
            found.push(
                Diagnostic::error(Code::ImportUnsure, cause)
                    .at(Place::file(&*pages[0].file))
                    .hint(hint),
            );
        }
        if !found.is_empty() {
            return found;
        }
        match self.arrangement.pairs(&self.pages) {
            Ok(pairs) if pairs.is_empty() => {
                vec![Diagnostic::error(Code::ImportUnsure, "no cards were found").hint(by_hand)]
            }
            Ok(pairs) => self.warnings(&Vec::from_iter(
                pairs.iter().filter_map(|pair| Some(pair.back?.0 + 1)),
            )),
            Err(doubt) => vec![doubt],
        }
    }

    /// Every other page, if nothing shows that those are fronts: backs that all differ look just like them.
    fn possible_backs(&self) -> Option<String> {
        let cut = Vec::from_iter(self.pages.iter().filter(|page| page.is_cut()));
        let (sheets, []) = cut.as_chunks::<2>() else {
            return None;
        };
        let is_open = self.asked.backs.is_none()
            && self.backs() == Backs::None
            && !self.arrangement.is_by_hand;
        let is_paired = sheets.iter().all(|[first, second]| {
            first.cuts.len() == second.cuts.len()
                && first.file == second.file
                && second.notes.caption != Some(Side::Front)
        });
        let [odd, even] = [0, 1].map(|side| {
            let cards = sheets.iter().flat_map(|sheet| &sheet[side].notes.cards);
            looks(cards.map(|card| &card.sketch))
        });
        let is_apart = || {
            !even
                .iter()
                .any(|back| odd.iter().any(|front| front.is_like(back)))
        };
        (is_open && is_paired && !even.is_empty() && is_apart())
            .then(|| named(sheets.iter().map(|[_, second]| second.number)))
    }

    fn warnings(&self, used_backs: &[usize]) -> Vec<Diagnostic> {
        let pages = |chosen: &dyn Fn(&ImportPage) -> bool| {
            let numbers = Vec::from_iter(
                self.pages
                    .iter()
                    .filter(|it| chosen(it))
                    .map(|it| it.number),
            );
            (!numbers.is_empty()).then(|| named(numbers))
        };
        let skipped = |cause: String, hint: String| {
            Diagnostic::warning(Code::ImportSkipped, cause).hint(hint)
        };
        let again = format!(
            "if there are cards there, import them apart, with {}, {} and {}",
            option("pages"),
            option("grid"),
            option("size")
        );
        let is_full = |page: &ImportPage| {
            let is_inked = page.notes.left_over > SHARE_OF_A_FULL_PAGE * page.width * page.height;
            is_inked || page.notes.is_flooded || !page.cuts.is_empty()
        };
        let is_chosen = self.asked.pages.is_some();
        let full = pages(&|page| {
            page.role == PageRole::Other
                && (is_full(page) || (is_chosen && page.notes.left_over > MORE_THAN_A_CAPTION))
        });
        let shared = pages(&|page| page.is_cut() && page.notes.left_over > MORE_THAN_A_CAPTION);
        let unused =
            pages(&|page| page.role == PageRole::Backs && !used_backs.contains(&page.number));
        let unusual = self
            .pages
            .iter()
            .find(|page| page.is_cut() && !page.notes.is_firm);
        let warnings = [
            full.map(|pages| skipped(format!("the art on {pages} was passed over, as no cards like the others were found in it"), again.clone())),
            shared.map(|pages| skipped(format!("there is more on {pages} than the cards that were found"), again.clone())),
            unused.map(|pages| {
                let hint = format!("name the pages of backs with {}, each after its fronts", option("back-pages"));
                skipped(format!("no card has its back on {pages}"), hint)
            }),
            unusual.and_then(ImportPage::card_size).map(|size| {
                let cause = format!("the cards measure {}, which is no usual size, and no crop marks bear it out", size_of(self.sizes.printed(size)));
                let hint = format!("if that includes bleed, or the sheets were scaled, give the true {}", option("size"));
                Diagnostic::warning(Code::SizeGuessed, cause).hint(hint)
            }),
            self.possible_backs().map(|pages| {
                let cause = format!("all cards are taken for fronts, but {pages} could hold backs that all differ");
                let hint = format!("if so, give {} as `duplex`, `duplex-short` or `next`, or name them with {}; if not, give it as `none`", option("backs"), option("back-pages"));
                Diagnostic::warning(Code::ImportUnsure, cause).hint(hint)
            }),
            self.arrangement.is_flip_assumed.then(|| {
                let cause = "the backs differ, and nothing shows how the paper turns, so they are taken to be mirrored from left to right";
                let hint = format!("if cards get the wrong backs, give {} as `duplex`, `duplex-short` or `next`", option("backs"));
                Diagnostic::warning(Code::ImportUnsure, cause).hint(hint)
            }),
        ];
        warnings.into_iter().flatten().collect()
    }
}
