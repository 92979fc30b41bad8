//! The cards that a rule is about: chosen by `where`, and split by `per`.

use std::sync::Arc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::finding::{Failure, Proof, malformed};
use super::wording;
use crate::base::diagnostic::{Code, Diagnostic, counted, nearest};
use crate::deck::file::{self, Domain, Entries, Rule, Several, ShortOr};
use crate::deck::{Card, copies};
use crate::expr::{Identity, Value, Work};

/// A check stops at this many failed groups.
pub(super) const MOST_FAILURES: usize = 200;
const MOST_GROUPS_SHOWN: usize = 20;
/// With more cards than this, a group is compared only with itself.
const MOST_PEERS: usize = 2000;

pub(super) struct Groups<'d> {
    pub all: Vec<Group<'d>>,
    /// The fields of `per`.
    fields: Arc<[Arc<str>]>,
    matched: usize,
    /// Chosen cards whose values `per` does not list.
    unlisted: Vec<&'d Card>,
}

pub(super) struct Group<'d> {
    pub cards: Vec<&'d Card>,
    fields: Arc<[Arc<str>]>,
    values: Vec<Value>,
    chosen: Option<Arc<[&'d Card]>>,
}

impl<'d> Group<'d> {
    /// The cards that show what is usual.
    pub fn peers(&self) -> &[&'d Card] {
        self.chosen.as_deref().unwrap_or(&self.cards)
    }

    pub fn copies(&self) -> usize {
        copies(&self.cards)
    }

    /// `suit = fire`, or nothing for a rule with no `per`.
    pub fn label(&self) -> String {
        wording::assignments(&self.fields, &self.values)
    }
}

impl<'d> Groups<'d> {
    pub fn new(rule: &Rule, proof: &mut Proof<'d>) -> Result<Self, Diagnostic> {
        let deck = proof.deck;
        let mut cards: Vec<&Card> = deck.cards.iter().collect();
        if let Some(test) = rule.r#where.placed() {
            let matching = deck.matching(&test.value, &cards, &mut proof.work);
            cards = matching.map_err(|fault| fault.at(test.place.clone()))?;
        }
        proof.work.charge(cards.len() as u64 * Work::STEP)?;
        let (matched, mut unlisted) = (cards.len(), Vec::new());
        let chosen = (matched <= MOST_PEERS).then(|| Arc::from(&cards[..]));
        let split = match rule.per.placed() {
            None => Ok((Arc::default(), vec![(Vec::new(), cards)])),
            Some(per) => match &per.value {
                ShortOr::Short(names) => field_list(names, proof)
                    .and_then(|fields| Ok((fields.clone(), by_values(&fields, &cards, proof)?))),
                ShortOr::Table(entries) => {
                    Combinations::new(entries, proof).and_then(|combinations| {
                        let (cells, others) = combinations.sort(&cards, proof)?;
                        unlisted = others;
                        let cells = cells.into_iter().enumerate();
                        Ok((
                            combinations.fields.clone(),
                            cells
                                .map(|(at, cards)| (combinations.values(at), cards))
                                .collect(),
                        ))
                    })
                }
            }
            .map_err(|fault| fault.at(per.place.clone())),
        };
        let (fields, groups) = split?;
        proof.work.charge(groups.len() as u64 * 16 * Work::STEP)?;
        let group = |(values, cards)| Group {
            cards,
            fields: fields.clone(),
            values,
            chosen: chosen.clone(),
        };
        Ok(Self {
            all: groups.into_iter().map(group).collect(),
            fields,
            matched,
            unlisted,
        })
    }

    pub fn why_empty(&self) -> String {
        match self.matched {
            0 => "`where` matches no card".into(),
            _ => format!("no chosen card has `{}`", self.fields.join("` and `")),
        }
    }

    /// Words that say how the cards were split.
    pub fn scope(&self) -> String {
        if self.fields.is_empty() {
            return String::new();
        }
        format!(
            " for each {} ({})",
            self.fields.join(" and "),
            counted(self.all.len(), "group")
        )
    }

    /// One diagnostic for the groups that fail a check.
    pub fn failure(&self, code: Code, mut failures: Vec<(&Group, Failure)>) -> Option<Diagnostic> {
        let mut sizes: Vec<usize> = self.all.iter().map(Group::copies).collect();
        sizes.sort_unstable();
        let usual = *sizes.get(sizes.len() / 2)?;
        // A slip in a `per` field makes a small group of its own, which is the one to look at.
        failures.sort_by_cached_key(|(group, _)| std::cmp::Reverse(group.copies().abs_diff(usual)));
        let (cause, mut notes) = match &failures[..] {
            [] => return None,
            [(_, only)] if self.fields.is_empty() => (only.cause.clone(), only.notes.clone()),
            [(group, only)] => (
                format!("for {}, {}", group.label(), only.cause),
                only.notes.clone(),
            ),
            several => self.several(several),
        };
        if self.matched == 0 {
            notes.push(self.why_empty());
        }
        let failed = failures.iter().take(MOST_GROUPS_SHOWN);
        let mut strays = self.unlisted.clone();
        strays.retain(|card| failed.clone().any(|(group, _)| is_slip_for(card, group)));
        let stray =
            |card: &&Card| format!("in no group: {}", wording::card_with(&self.fields, card));
        let notes = wording::lines(&strays, stray).into_iter().chain(notes);
        let cards = (strays.iter().map(|card| card.id.clone()))
            .chain(failures.into_iter().flat_map(|(_, failure)| failure.cards));
        let fault = notes.fold(Diagnostic::error(code, cause), Diagnostic::note);
        Some(cards.fold(fault, Diagnostic::on_card))
    }

    fn several(&self, failures: &[(&Group, Failure)]) -> (String, Vec<String>) {
        let failed = failures.len();
        let lines = failures
            .iter()
            .take(MOST_GROUPS_SHOWN)
            .flat_map(|(group, it)| {
                let details = it.notes.iter().take(5).map(|note| format!("  {note}"));
                std::iter::once(format!("{}: {}", group.label(), it.cause)).chain(details)
            });
        let more = (failed > MOST_GROUPS_SHOWN)
            .then(|| format!("and {} more", failed - MOST_GROUPS_SHOWN));
        let floor = if failed == MOST_FAILURES {
            "at least "
        } else {
            ""
        };
        let groups = counted(self.all.len(), "group");
        let cause = format!("this fails for {floor}{failed} of {groups}");
        (cause, lines.chain(more).collect())
    }
}

/// Whether a card would be in the group but for a mistyped word.
fn is_slip_for(card: &Card, group: &Group) -> bool {
    (group.fields.iter().zip(&group.values)).all(|(field, wanted)| {
        let own = card.field(field);
        let words = own.as_str().zip(wanted.as_str());
        own.equals(wanted)
            || words.is_some_and(|(own, wanted)| own.len() > 2 && nearest(own, [wanted]).is_some())
    })
}

/// At least one name, each of a field that some card has.
pub(super) fn field_list(
    names: &Several<String>,
    proof: &Proof,
) -> Result<Arc<[Arc<str>]>, Diagnostic> {
    for name in &names.0 {
        (proof.deck.shared_scope().check_field(&name.value))
            .map_err(|it| it.at(name.place.clone()))?;
    }
    if names.0.is_empty() {
        return Err(no_fields());
    }
    Ok(names.values().map(|name| name.as_str().into()).collect())
}

pub(super) fn no_fields() -> Diagnostic {
    malformed("this names no field").hint("name at least one")
}

/// A card's values of `fields`, paid for.
pub(super) fn values_of(
    fields: &[Arc<str>],
    card: &Card,
    proof: &mut Proof,
) -> Result<Vec<Value>, Diagnostic> {
    let values: Vec<Value> = fields.iter().map(|field| card.field(field)).collect();
    let weight: u64 = values.iter().map(|value| value.weight() + Work::STEP).sum();
    proof.work.charge(weight + 6 * Work::STEP).map(|()| values)
}

pub(super) type Split<'d> = Vec<(Vec<Value>, Vec<&'d Card>)>;

/// The cards that have all of `fields`, by the values that occur, in the order first seen.
pub(super) fn by_values<'d>(
    fields: &[Arc<str>],
    cards: &[&'d Card],
    proof: &mut Proof,
) -> Result<Split<'d>, Diagnostic> {
    let mut groups: IndexMap<Vec<Identity>, _, FxBuildHasher> = IndexMap::default();
    for card in cards {
        let values = values_of(fields, card, proof)?;
        let key: Vec<Identity> = values.iter().map(Value::identity).collect();
        if !key.contains(&Identity::Lacking) {
            groups
                .entry(key)
                .or_insert((values, Vec::new()))
                .1
                .push(*card);
        }
    }
    Ok(groups.into_values().collect())
}

/// Every combination of some fields' listed values.
pub(super) struct Combinations {
    pub fields: Arc<[Arc<str>]>,
    lists: Vec<Arc<[Value]>>,
    positions: Vec<FxHashMap<Identity, usize>>,
    pub len: usize,
}

impl Combinations {
    pub fn new(entries: &Entries<Domain>, proof: &mut Proof) -> Result<Self, Diagnostic> {
        let scope = proof.deck.shared_scope();
        let (mut lists, mut positions) = (Vec::new(), Vec::new());
        for (field, choices) in &entries.0 {
            let here = |fault: Diagnostic| fault.at(choices.place.clone());
            scope.check_field(field).map_err(here)?;
            let list = choices.value.list(&scope, &mut proof.work).map_err(here)?;
            let mut position = FxHashMap::default();
            for (at, value) in list.iter().enumerate() {
                if position.insert(value.identity(), at).is_some() {
                    let cause = format!("`{}` is listed twice for `{field}`", value.brief());
                    let hint = "list it once; `per` with `count` asks for several copies";
                    return Err(here(Diagnostic::error(Code::WrongValue, cause).hint(hint)));
                }
            }
            lists.push(list);
            positions.push(position);
            file::product(lists.iter().map(|list| list.len()))?;
        }
        if lists.is_empty() {
            return Err(no_fields());
        }
        let len = lists.iter().map(|list| list.len()).product();
        proof
            .work
            .charge(len as u64 * (lists.len() as u64 + 4) * 4 * Work::STEP)?;
        let fields = entries.0.iter().map(|(field, _)| field.clone()).collect();
        Ok(Self {
            fields,
            lists,
            positions,
            len,
        })
    }

    pub fn values(&self, index: usize) -> Vec<Value> {
        file::combination(&self.lists, index).cloned().collect()
    }

    /// The cards of each combination, and those that are in none.
    pub fn sort<'d>(
        &self,
        cards: &[&'d Card],
        proof: &mut Proof,
    ) -> Result<(Vec<Vec<&'d Card>>, Vec<&'d Card>), Diagnostic> {
        let (mut cells, mut others) = (vec![Vec::new(); self.len], Vec::new());
        for card in cards {
            let values = values_of(&self.fields, card, proof)?;
            let index =
                (values.iter().zip(&self.positions)).try_fold(0, |index, (value, position)| {
                    Some(index * position.len() + position.get(&value.identity())?)
                });
            index
                .map_or(&mut others, |index| &mut cells[index])
                .push(*card);
        }
        Ok((cells, others))
    }
}
