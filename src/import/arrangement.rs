//! How the backs lie, and so which back belongs to each front.

use super::area::AXES;
use super::asked::Backs;
use super::page::{ImportPage, PageRole};
use super::pairing::{self, Pair, behind, has_one_look, lie, lie_behind};
use crate::base::diagnostic::{Code, Diagnostic, bare_option};

#[derive(Clone)]
pub(super) struct Arrangement {
    pub backs: Backs,
    /// Whether the caller has set the pages' roles.
    pub is_by_hand: bool,
    /// Whether a page of backs serves only the page before it.
    pub alternates: bool,
    /// Whether nothing showed about which edge the paper turns.
    pub is_flip_assumed: bool,
    /// The fold's axis, and whether the backs come first on a page of both sides.
    pub halves: (usize, bool),
    pub doubt: Option<Diagnostic>,
}

impl Default for Arrangement {
    fn default() -> Self {
        Self {
            backs: Backs::None,
            is_by_hand: false,
            alternates: false,
            is_flip_assumed: false,
            halves: (0, false),
            doubt: None,
        }
    }
}

impl Arrangement {
    /// The same, for pages whose roles the caller has changed.
    pub fn by_hand(&self, pages: &[ImportPage]) -> Self {
        let has_backs = pages.iter().any(|page| page.role == PageRole::Backs);
        let changed = Self {
            is_by_hand: true,
            alternates: false,
            doubt: None,
            ..self.clone()
        };
        match self.backs {
            Backs::Fold | Backs::Beside if !has_backs => changed,
            Backs::Last | Backs::Duplex | Backs::DuplexShort | Backs::Next if has_backs => changed,
            _ => Self {
                backs: Backs::None,
                ..changed
            }
            .with_flip(pages),
        }
    }

    /// Names the way in which any pages of backs lie behind their fronts.
    pub fn with_flip(self, pages: &[ImportPage]) -> Self {
        let sheets = Vec::from_iter(
            self.sheets(pages)
                .into_iter()
                .filter_map(|(a, b)| Some((a, b?))),
        );
        let Some(&(first, its_backs)) = sheets.first() else {
            return self;
        };
        if sheets
            .iter()
            .all(|(fronts, _)| fronts.notes.places.len() == 1)
        {
            return Self {
                backs: Backs::Next,
                ..self
            };
        }
        let merits = |axis: usize| {
            let found = sheets
                .iter()
                .map(|(a, b)| behind(a, b, Some(axis)).iter().flatten().count());
            let lies = lie(&first.notes.cards).zip(lie(&its_backs.notes.cards));
            let is_short_edge = (axis == 1) == (first.width < first.height);
            let is_said = first.notes.says_short_edge && is_short_edge;
            (
                found.sum::<usize>(),
                is_said,
                lies.is_some_and(|(front, back)| lie_behind(front, axis) == back),
            )
        };
        let [across, down] = AXES.map(merits);
        let is_only = pages
            .iter()
            .filter(|page| page.role == PageRole::Backs)
            .count()
            == 1;
        let is_last = pages
            .iter()
            .rfind(|page| page.is_cut())
            .is_some_and(|page| page.role == PageRole::Backs);
        let backs = match down > across {
            false if is_only && is_last && has_one_look(its_backs) => Backs::Last,
            is_down if is_down == (first.width < first.height) => Backs::DuplexShort,
            _ => Backs::Duplex,
        };
        let is_flip_assumed = across == down
            && first.notes.caption.is_none()
            && !sheets.iter().all(|(_, backs)| has_one_look(backs));
        Self {
            backs,
            is_flip_assumed,
            ..self
        }
    }

    /// Each page of fronts, with its page of backs. A run of backs serves the run of fronts before it:
    /// page for page if they are equally long, and else by the size of their cards.
    fn sheets<'a>(&self, pages: &'a [ImportPage]) -> Vec<(&'a ImportPage, Option<&'a ImportPage>)> {
        let cut = Vec::from_iter(pages.iter().filter(|page| page.is_cut()));
        let runs = Vec::from_iter(cut.chunk_by(|a, b| a.role == b.role));
        let backs_lead = cut.first().is_some_and(|page| page.role == PageRole::Backs);
        let mut sheets = Vec::new();
        for (at, run) in runs
            .iter()
            .enumerate()
            .filter(|(_, run)| run[0].role == PageRole::Fronts)
        {
            let [before, after] = [at.wrapping_sub(1), at + 1].map(|at| runs.get(at).copied());
            let backs = (if backs_lead { before } else { after.or(before) }).unwrap_or_default();
            for (index, &fronts) in run.iter().enumerate() {
                let mut suitable = backs
                    .iter()
                    .copied()
                    .filter(|backs| pairing::suits(fronts, backs));
                sheets.push((
                    fronts,
                    match self.alternates {
                        true => suitable.find(|backs| backs.number == fronts.number + 1),
                        false
                            if backs.len() == run.len() && pairing::suits(fronts, backs[index]) =>
                        {
                            Some(backs[index])
                        }
                        false => suitable.next(),
                    },
                ));
            }
        }
        sheets
    }

    pub fn pairs(&self, pages: &[ImportPage]) -> Result<Vec<Pair>, Diagnostic> {
        if let Some(doubt) = &self.doubt {
            return Err(doubt.clone());
        }
        let mut pairs = Vec::new();
        for (fronts, backs) in self.sheets(pages) {
            let long_edge = usize::from(fronts.width > fronts.height);
            let found = match (self.backs, backs) {
                (Backs::Fold, _) => pairing::across_fold(fronts, self.halves.0, self.halves.1),
                (Backs::Beside, _) => pairing::beside(fronts, self.halves.1),
                (_, None) => Some(pairing::alone(fronts)),
                (Backs::Next, Some(backs)) => pairing::across_pages(fronts, backs, None),
                (Backs::Duplex, Some(backs)) => {
                    pairing::across_pages(fronts, backs, Some(long_edge))
                }
                (Backs::DuplexShort, Some(backs)) => {
                    pairing::across_pages(fronts, backs, Some(1 - long_edge))
                }
                (_, Some(backs)) => pairing::across_pages(fronts, backs, Some(0)),
            };
            pairs.extend(found.ok_or_else(|| {
                let cause = format!("the cards on page {} do not pair up with their backs", fronts.number);
                let hint = format!("say how they lie with `{}`: `duplex`, `duplex-short`, `next`, `fold`, `beside` or `none`", bare_option("backs"));
                Diagnostic::error(Code::ImportUnsure, cause).hint(hint)
            })?);
        }
        Ok(pairs)
    }
}
