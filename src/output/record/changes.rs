//! How a deck differs from a list of printed cards.

use std::collections::VecDeque;
use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Pair, Printed, Record, pair};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::presets::Side;
use crate::scene::Look;

/// How a deck differs from a PDF that was built of it. A card is known by its look first, and then
/// by its id. It serialises as `deckpress diff --json` prints it.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Diff {
    /// Cards that the PDF lacks.
    pub added: Vec<Change>,
    /// Cards that look different. If some of the PDF's are `unnamed`, these may also be new.
    pub changed: Vec<Change>,
    /// Cards that only the PDF has.
    pub removed: Vec<Change>,
    /// Cards that look the same under another id.
    pub renamed: Vec<Change>,
    /// Cards that look the same, but have another number of copies.
    pub recounted: Vec<Change>,
    /// How many different cards are in none of these.
    pub unchanged: usize,
    /// How many of the PDF's cards have changed or gone, and have no id there, as in release 0.1.0.
    pub unnamed: usize,
    /// How many sets of the deck the PDF seems to hold.
    pub sets: u32,
    /// What is in doubt.
    pub warnings: Vec<Diagnostic>,
}

/// One card of a [`Diff`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// Its id in the deck, or in the PDF if it was removed.
    pub id: String,
    /// Its id in the PDF, if that is another.
    pub old_id: Option<String>,
    /// Its copies in the deck.
    pub count: u32,
    /// Its copies in the PDF.
    pub old_count: u32,
    /// Which sides look different, if the PDF can tell.
    pub sides: Vec<Side>,
}

/// A card of the deck: its id, its count, and its looks from [`Record::look`].
pub(crate) type Current<'a> = (&'a Arc<str>, u32, [Option<Look>; 2]);

/// The looks that one id has had, the latest first, each with its copies by the sides printed.
type Versions = IndexMap<Pair, [u32; 3]>;

fn copies(sides: &[u32; 3]) -> u32 {
    let alone = sides[Printed::Front as usize].max(sides[Printed::Back as usize]);
    sides[Printed::Both as usize].saturating_add(alone)
}

impl Record {
    pub fn changes(&self, cards: &[Current]) -> Diff {
        let mut left: IndexMap<&str, Option<Versions>> = IndexMap::new();
        let mut by_look: FxHashMap<Pair, VecDeque<&str>> = FxHashMap::default();
        for ((id, pair, sides), copies) in &self.cards {
            let versions = left.entry(&**id).or_default().get_or_insert_default();
            versions.entry(*pair).or_default()[*sides as usize] = *copies;
            by_look.entry(*pair).or_default().push_back(&**id);
        }
        let mut claim = |id: &str, look: Pair| {
            let versions = left.get_mut(id)?.take_if(|it| it.contains_key(&look))?;
            Some(copies(&versions[&look]))
        };
        // Cards that have kept their ids choose first, since others may look the same.
        let kept = Vec::from_iter(cards.iter().map(|(id, _, looks)| claim(id, pair(*looks))));
        let (mut same, mut others, mut doubted) = (Vec::new(), Vec::new(), Vec::new());
        let mut unnamed = self.left_in_version_1.clone();
        for (&(id, count, looks), mut printed) in cards.iter().zip(kept) {
            let (look, mut old_id) = (pair(looks), None);
            while printed.is_none()
                && let Some(other) = by_look.get_mut(&look).and_then(VecDeque::pop_front)
            {
                printed = claim(other, look);
                old_id = printed.map(|_| other.to_owned());
            }
            let old = (self.version_1.as_ref()).and_then(|list| list.name(looks, Printed::Both));
            let mut is_doubted = false;
            if let Some((name, is_sure)) = old
                && let Some(copies) = unnamed.get_mut(&name)
            {
                // Cards that look alike share an entry, so each takes no more than it needs.
                let taken = (*copies).min(count.saturating_sub(printed.unwrap_or(0)));
                *copies -= taken;
                is_doubted = !is_sure && printed.is_none();
                printed = Some(printed.unwrap_or(0) + taken);
            }
            let change = Change {
                id: id.to_string(),
                old_id,
                count,
                old_count: printed.unwrap_or(0),
                sides: Vec::new(),
            };
            match printed {
                _ if is_doubted => doubted.push(change),
                Some(_) => same.push((change, looks)),
                None => others.push((change, look)),
            }
        }
        if let Some(list) = &self.version_1 {
            let name = |looks| Some(list.name(looks, Printed::Both)?.0);
            for (change, looks) in &mut same {
                let spare = name(*looks).and_then(|name| unnamed.remove(&name));
                change.old_count = change.old_count.saturating_add(spare.unwrap_or(0));
            }
        }
        let mut diff = Diff {
            unnamed: unnamed.values().filter(|copies| **copies > 0).count(),
            warnings: Vec::from_iter(glyphs_in_doubt(&doubted)),
            changed: doubted,
            ..Diff::default()
        };
        for (mut change, look) in others {
            let versions = left.get_mut(&*change.id).and_then(Option::take);
            if let Some((old, sides)) = versions.as_ref().and_then(IndexMap::first) {
                let differs = |side: &Side| old[*side as usize] != look[*side as usize];
                change.sides = (Side::BOTH.into_iter().filter(differs)).collect();
                change.old_count = copies(sides);
                diff.changed.push(change);
            } else if diff.unnamed > 0 {
                diff.changed.push(change);
            } else {
                diff.added.push(change);
            }
        }
        let gone = left.iter().filter_map(|(id, versions)| {
            Some(Change {
                id: (*id).to_owned(),
                old_id: None,
                count: 0,
                old_count: copies(versions.as_ref()?.first()?.1),
                sides: Vec::new(),
            })
        });
        diff.removed = gone.collect();
        diff.sort_in(same.into_iter().map(|(change, _)| change).collect());
        diff
    }
}

impl Diff {
    /// Takes the cards that look as they did.
    fn sort_in(&mut self, same: Vec<Change>) {
        // The list does not say how many sets were printed, but every count is then a multiple.
        let sets = same.first().map_or(1, |it| it.old_count / it.count);
        let fits = |it: &Change| it.count.checked_mul(sets) == Some(it.old_count);
        self.sets = if same.len() > 1 && same.iter().all(fits) {
            sets.max(1)
        } else {
            1
        };
        for change in same {
            if change.old_id.is_some() {
                self.renamed.push(change);
            } else if change.count * self.sets == change.old_count {
                self.unchanged += 1;
            } else {
                self.recounted.push(change);
            }
        }
    }
}

fn glyphs_in_doubt(cards: &[Change]) -> Option<Diagnostic> {
    let cause = "cards count as changed, because an earlier release built that PDF, and they may \
        have had other forms of their letters or figures there";
    let warning = Diagnostic::warning(Code::Reprint, cause).hint("compare them by eye");
    let ids = cards.iter().map(|card| &*card.id);
    (!cards.is_empty()).then(|| ids.fold(warning, Diagnostic::on_card))
}
