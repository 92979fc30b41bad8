//! Names each cause once, at the line that the user should change.
//!
//! A wrong value is found where it is used, which may be in many templates. It is reported where it
//! was written: in the deck file, or in a spreadsheet's row.

use std::cmp::Reverse;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};

use super::file::Chain;
use super::languages::is_same_language;
use super::model::{Card, Deck};
use super::written::{self, Written};
use crate::base::diagnostic::{Code, Culprit, Diagnostic, Place, listed};
use crate::base::limits;
use crate::expr::Value;

const MOST_PLACES_SHOWN: usize = 8;

/// Where a deck's values can have come from.
pub(super) struct Sources<'a> {
    pub chain: &'a Chain,
    pub cards: &'a [Card],
    pub lang: &'a str,
    pub low_ink: bool,
}

/// Where a wrong value was written, and under what name.
struct Origin {
    places: Vec<Place>,
    name: String,
}

#[derive(PartialEq, Eq, Hash)]
enum Cause {
    /// A wrong value, and the file that holds it.
    Value(Arc<str>, Arc<str>),
    /// Something that the deck lacks, whichever template asks for it.
    Lack(Code, String),
    Own(usize),
}

impl Deck {
    /// The same findings, with one diagnostic for each cause.
    pub fn by_cause(&self, found: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let sources = Sources {
            chain: &self.chain,
            cards: &self.cards,
            lang: &self.lang,
            low_ink: self.low_ink,
        };
        sources.by_cause(found)
    }
}

impl Sources<'_> {
    pub fn by_cause(&self, found: Vec<Diagnostic>) -> Vec<Diagnostic> {
        let origins = self.origins(&found);
        let mut causes: IndexMap<_, Vec<_>> = IndexMap::new();
        for (index, (fault, origin)) in found.into_iter().zip(origins).enumerate() {
            let cause = match (fault.culprit(), &origin, fault.kind()) {
                (Some(culprit), Some(origin), _) => {
                    Cause::Value(culprit.text().clone(), origin.places[0].file.clone())
                }
                (
                    ..,
                    Code::FontMissing
                    | Code::FontSystem
                    | Code::GlyphMissing
                    | Code::IconMissing
                    | Code::KeyMissing
                    | Code::HyphenationMissing
                    | Code::StyleUnknown,
                ) => Cause::Lack(fault.kind(), fault.cause().into()),
                _ => Cause::Own(index),
            };
            let sightings = causes.entry((cause, fault.is_error())).or_default();
            sightings.push((fault, origin));
        }
        causes.into_values().filter_map(as_one).collect()
    }

    fn origins(&self, found: &[Diagnostic]) -> Vec<Option<Origin>> {
        if found.iter().all(|fault| fault.culprit().is_none()) {
            return found.iter().map(|_| None).collect();
        }
        let mut tracer = Tracer {
            sources: self,
            written: written::texts(self.chain),
            by_id: self.cards.iter().map(|card| (&*card.id, card)).collect(),
            refusals: FxHashMap::default(),
        };
        for fault in found.iter().filter(|fault| fault.culprit().is_some()) {
            let refused = tracer.refusals.entry(fault.place().cloned()).or_default();
            *refused = (refused.0 + 1, refused.1 + fault.cards().len());
        }
        let trace = |(index, fault): (usize, _)| {
            (index < limits::FAULTS_REPORTED).then(|| tracer.trace(fault))?
        };
        found.iter().enumerate().map(trace).collect()
    }
}

struct Tracer<'a> {
    sources: &'a Sources<'a>,
    written: Vec<Written>,
    by_id: FxHashMap<&'a str, &'a Card>,
    /// For each place, how many values it has refused, and on how many cards.
    refusals: FxHashMap<Option<Place>, (usize, usize)>,
}

impl Tracer<'_> {
    fn trace(&self, fault: &Diagnostic) -> Option<Origin> {
        let culprit = fault.culprit()?;
        let given = || {
            let all = self.written.iter();
            all.filter_map(|it| Some((given_field(it)?, it)))
        };
        let worked_out: FxHashSet<&str> = given()
            .filter_map(|(field, it)| it.text.contains("{{").then_some(field))
            .collect();
        let holder = |id: &str| {
            let card = *self.by_id.get(id)?;
            let mut fields = card.fields.iter();
            let (field, _) =
                fields.find(|(name, value)| !worked_out.contains(name) && holds(value, culprit))?;
            Some((card, field))
        };
        let holders: Option<Vec<(&Card, &str)>> = fault.cards().map(holder).collect();
        let Some(holders @ [(first, field), ..]) = holders.as_deref() else {
            // That `[data]` holds the missing key's name somewhere says nothing.
            return (fault.kind() != Code::KeyMissing).then(|| self.in_tables(culprit))?;
        };
        if matches!(culprit, Culprit::Value(_)) && self.refuses_all(fault, first, field) {
            return None;
        }
        let mut places: Vec<Place> = given()
            .filter(|(name, it)| name == field && culprit.is_in(&it.text))
            .map(|(_, it)| it.place.clone())
            .collect();
        if places.is_empty() {
            places.extend(holders.iter().map(|(card, _)| card.place.clone()));
        }
        let name = format!("the field `{field}`");
        Some(Origin { places, name })
    }

    /// A template that can use none of a field's values has the wrong field.
    fn refuses_all(&self, fault: &Diagnostic, card: &Card, field: &str) -> bool {
        let (values, cards) = self.refusals[&fault.place().cloned()];
        let is_like = |other: &&Card| {
            other.front == card.front && other.fields.get(field).is_some_and(|it| !it.is_blank())
        };
        values > 1 && self.sources.cards.iter().filter(is_like).count() <= cards
    }

    /// Looks in the tables that `deck.data` and `deck.text` are made from.
    fn in_tables(&self, culprit: &Culprit) -> Option<Origin> {
        let Sources { lang, low_ink, .. } = *self.sources;
        let is_in_use = |it: &&Written| match &it.keys[..] {
            [table, code, ..] if &**table == "text" => is_same_language(code, lang),
            _ => it.is_under(&["data"]) || low_ink && it.is_under(&["low_ink"]),
        };
        let mut found: Vec<&Written> = (self.written.iter().filter(is_in_use))
            .filter(|it| culprit.is_in(&it.text))
            .collect();
        // A base most likely worked until it was changed.
        found.sort_by_key(|it| Reverse(it.tier));
        Some(Origin {
            name: format!("`{}`", found.first()?.keys.join(".")),
            places: found.iter().map(|it| it.place.clone()).collect(),
        })
    }
}

/// The field that a text under `[card]` or `[[cards]]` gives a value to.
fn given_field(written: &Written) -> Option<&str> {
    let tables = [["card", "fields"], ["cards", "fields"], ["cards", "each"]];
    let gives = tables.iter().any(|keys| written.is_under(keys));
    written.keys.get(2).filter(|_| gives).map(|name| &**name)
}

fn holds(value: &Value, culprit: &Culprit) -> bool {
    match value.as_list() {
        Some(items) => items.iter().any(|item| holds(item, culprit)),
        None => value.printed().is_some_and(|text| culprit.is_in(&text)),
    }
}

/// The first sighting of a cause, with the places and cards of all.
fn as_one(sightings: Vec<(Diagnostic, Option<Origin>)>) -> Option<Diagnostic> {
    let seen: IndexSet<Place> = (sightings.iter())
        .filter_map(|(fault, _)| fault.place().cloned())
        .collect();
    let origins = sightings.iter().filter_map(|(_, origin)| origin.as_ref());
    let written: IndexSet<Place> = origins.flat_map(|it| &it.places).cloned().collect();
    let mut sightings = sightings.into_iter();
    let (first, origin) = sightings.next()?;
    let mut fault = first.with_cards_of(sightings.map(|(other, _)| other));
    let mut places = &seen;
    if let Some(Origin { name, .. }) = origin {
        let used = shown(seen.iter());
        fault = (fault.moved_to(written[0].clone())).note(format!("{name} is used at {used}"));
        places = &written;
    }
    Some(match places.len() {
        0 | 1 => fault,
        _ => fault.note(format!("also at {}", shown(places.iter().skip(1)))),
    })
}

fn shown<'a>(places: impl ExactSizeIterator<Item = &'a Place>) -> String {
    let more = places.len().saturating_sub(MOST_PLACES_SHOWN);
    let first: IndexSet<String> = places
        .take(MOST_PLACES_SHOWN)
        .map(Place::to_string)
        .collect();
    listed(
        first
            .into_iter()
            .chain((more > 0).then(|| format!("{more} more"))),
    )
}
