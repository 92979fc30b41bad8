//! The list of printed cards that a PDF carries, so that a later build can print only what changed.
//!
//! It is stored user data: a heading with the version, then JSON. A reprint's list also holds the
//! lists before it, so it stands for all that is on the table.

mod changes;
mod glyphs;
mod version_1;

use std::collections::BTreeMap;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

pub use changes::{Change, Diff};

use crate::base::diagnostic::{Code, Diagnostic, option};
use crate::base::limits;
use crate::base::presets::Sides;
use crate::scene::{Face, Look};

pub(super) const FILE_NAME: &str = "deckpress-cards.txt";
const HEADING: &str = "deckpress cards ";

/// The fingerprints of a card's front and back, cut to 64 bits. No back is 0.
type Pair = [u64; 2];

/// The sides of a card that were put on paper.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Printed {
    Both,
    Front,
    Back,
}

impl From<Sides> for Printed {
    fn from(sides: Sides) -> Self {
        match sides {
            Sides::Both => Self::Both,
            Sides::Front => Self::Front,
            Sides::Back => Self::Back,
        }
    }
}

impl Printed {
    /// Whether these sides of a card leave nothing of `wanted` to print.
    fn serves(self, wanted: Self, has_back: bool) -> bool {
        self == wanted
            || self == Self::Both
            || (self, wanted, has_back) == (Self::Front, Self::Both, false)
    }
}

/// Why a card is printed although the list seems to hold it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Doubt {
    OneSide,
    Sides,
    Glyphs,
    Reprint,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    /// Id, copies, fingerprints and sides, with the latest build's cards first.
    cards: Vec<(String, u32, Pair, Printed)>,
    version_1: Option<version_1::List>,
}

#[derive(Clone, Default)]
pub(crate) struct Record {
    cards: IndexMap<(Arc<str>, Pair, Printed), u32, FxBuildHasher>,
    version_1: Option<Arc<version_1::List>>,
    /// The copies that [`Self::take`] has yet to give out. A card is the same under any id.
    left: FxHashMap<(Pair, Printed), u32>,
    left_in_version_1: BTreeMap<String, u32>,
    doubts: BTreeMap<Doubt, IndexSet<Arc<str>>>,
}

fn pair(looks: [Option<Look>; 2]) -> Pair {
    looks.map(|look| look.map_or(0, |look| look.fingerprint.0 as u64))
}

/// Moves as many as it can of `missing` out of `left`.
fn draw_on(left: &mut u32, missing: &mut u32) -> u32 {
    let taken = (*left).min(*missing);
    *left -= taken;
    *missing -= taken;
    taken
}

impl Record {
    /// Reads the list in a PDF that deckpress built. `name` is what messages call the file.
    pub fn from_pdf(name: &str, pdf: &[u8]) -> Result<Self, Diagnostic> {
        let refuse = |why: &str| {
            let cause = format!("cannot tell which cards are in `{name}`: {why}");
            let hint = format!(
                "give a PDF that deckpress built without {}",
                option("press")
            );
            Diagnostic::error(Code::Reprint, cause).hint(hint)
        };
        let pdf = lopdf::Document::load_mem(pdf).map_err(|error| refuse(&error.to_string()))?;
        let text = (pdf.objects.values())
            .filter_map(|object| object.as_stream().ok())
            .filter(|stream| stream.dict.has_type(b"EmbeddedFile"))
            .filter_map(|stream| String::from_utf8(unpacked(stream)?).ok())
            .find(|text| text.starts_with(HEADING))
            .ok_or_else(|| refuse("it holds no list of cards"))?;
        let stored = match text[HEADING.len()..].split_once('\n') {
            Some(("1", lines)) => version_1::List::read(lines, name, &pdf).map(|list| Stored {
                cards: Vec::new(),
                version_1: Some(list),
            }),
            Some(("2", json)) => serde_json::from_str(json).ok(),
            Some(_) => return Err(refuse("a later release built it").hint("update deckpress")),
            None => None,
        };
        let Stored { cards, version_1 } =
            stored.ok_or_else(|| refuse("its list of cards is damaged"))?;
        let old_copies = version_1.as_ref().map(|list| list.copies.clone());
        let mut record = Self {
            left_in_version_1: old_copies.unwrap_or_default(),
            version_1: version_1.map(Arc::new),
            ..Self::default()
        };
        for (id, copies, pair, sides) in cards {
            let left = record.left.entry((pair, sides)).or_default();
            *left = left.saturating_add(copies);
            record.count((id.into(), pair, sides), copies);
        }
        Ok(record)
    }

    pub(super) fn to_text(&self) -> String {
        let cards = self.cards.iter().filter(|(_, copies)| **copies > 0);
        let stored = Stored {
            cards: cards
                .map(|((id, pair, sides), copies)| (id.to_string(), *copies, *pair, *sides))
                .collect(),
            version_1: self.version_1.as_deref().cloned(),
        };
        let json = serde_json::to_string(&stored).expect("every key is text");
        format!("{HEADING}2\n{json}\n")
    }

    /// A face's look, with all that [`Self::take`] needs to find it in this list.
    pub fn look(&self, face: &Face) -> Look {
        Look {
            version_1: self.version_1.as_ref().map(|list| list.look(face)),
            ..face.look()
        }
    }

    /// How many cards were printed.
    #[cfg(feature = "save")]
    pub fn copies(&self) -> usize {
        let counts = self.cards.values().chain(self.left_in_version_1.values());
        counts.map(|copies| *copies as usize).sum()
    }

    /// Notes that these sides of a card were printed.
    pub fn add(&mut self, id: &Arc<str>, looks: [Option<Look>; 2], sides: Sides, copies: u32) {
        self.count((id.clone(), pair(looks), sides.into()), copies);
    }

    fn count(&mut self, card: (Arc<str>, Pair, Printed), copies: u32) {
        let own = self.cards.entry(card).or_default();
        *own = own.saturating_add(copies);
    }

    /// Adds the cards of an earlier build. A front in one and its back in the other make a whole card.
    pub fn join(&mut self, earlier: &Self) {
        for ((id, pair, sides), &(mut copies)) in &earlier.cards {
            let rest = match sides {
                Printed::Both => None,
                Printed::Front => self.cards.get_mut(&(id.clone(), *pair, Printed::Back)),
                Printed::Back => self.cards.get_mut(&(id.clone(), *pair, Printed::Front)),
            };
            if let Some(whole) = rest.map(|rest| draw_on(rest, &mut copies)) {
                self.count((id.clone(), *pair, Printed::Both), whole);
            }
            self.count((id.clone(), *pair, *sides), copies);
        }
        self.version_1.clone_from(&earlier.version_1);
    }

    /// Takes up to `wanted` copies of a card whose `sides` are surely printed, and tells how many
    /// there were. The looks are from [`Self::look`].
    pub fn take(
        &mut self,
        id: &Arc<str>,
        looks: [Option<Look>; 2],
        sides: Sides,
        wanted: u32,
    ) -> u32 {
        let (sides, has_back) = (Printed::from(sides), looks[1].is_some());
        let (mut missing, mut doubt) = (wanted, None);
        for printed in [Printed::Front, Printed::Back, Printed::Both] {
            match self.left.get_mut(&(pair(looks), printed)) {
                Some(left) if printed.serves(sides, has_back) => _ = draw_on(left, &mut missing),
                Some(1..) if sides == Printed::Both => doubt = Some(Doubt::OneSide),
                _ => {}
            }
        }
        let old = (self.version_1.as_ref()).and_then(|list| list.find(looks, sides));
        if let Some((name, old_doubt)) = old
            && let Some(left) = self.left_in_version_1.get_mut(&name)
        {
            match old_doubt {
                None => _ = draw_on(left, &mut missing),
                Some(Doubt::OneSide) if sides != Printed::Both => {}
                Some(_) => doubt = old_doubt,
            }
        }
        if let Some(doubt) = doubt.filter(|_| missing > 0) {
            self.doubts.entry(doubt).or_default().insert(id.clone());
        }
        wanted - missing
    }

    /// Why [`Self::take`] has passed over cards that may not have changed.
    pub fn doubts(&self) -> Vec<Diagnostic> {
        let for_now = "give the new PDF next time: its list is exact".to_owned();
        let (back, front) = (option("sides back"), option("sides front"));
        let warning = |(doubt, ids): (&Doubt, &IndexSet<Arc<str>>)| {
            let (why, hint) = match doubt {
                Doubt::OneSide => (
                    "the earlier PDF has only one of their sides",
                    format!("for the other side alone, add {back} or {front}"),
                ),
                Doubt::Sides => (
                    "an earlier release built that PDF, and nothing in it tells which sides it has",
                    for_now.clone(),
                ),
                Doubt::Glyphs => (
                    "an earlier release built that PDF, and they may have had other forms of \
                     their letters or figures there",
                    for_now.clone(),
                ),
                Doubt::Reprint => (
                    "that PDF is an earlier release's reprint, which does not tell how the cards \
                     before it were printed",
                    format!("give {} the whole deck's PDF", option("changed-since")),
                ),
            };
            let cause = format!("cards are printed again, because {why}");
            let warning = Diagnostic::warning(Code::Reprint, cause).hint(hint);
            ids.iter().cloned().fold(warning, Diagnostic::on_card)
        };
        self.doubts.iter().map(warning).collect()
    }
}

fn unpacked(stream: &lopdf::Stream) -> Option<Vec<u8>> {
    (stream.get_plain_content_with_limit(limits::TEXT_BYTES as usize)).ok()
}
