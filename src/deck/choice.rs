//! The cards to put out, and how many of each: all of the deck, or what `only` and a decklist choose.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::model::{Card, Deck};
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Place, nearest, option, some_of};
use crate::base::folding::plain_letters;
use crate::base::limits;
use crate::expr::{Value, composed};
use crate::options::{Asked, Input};
use crate::table::decklist::{self, Entry, NAME_FIELDS};

/// Each unknown name is compared with every card's.
const MOST_FAULTS: usize = 30;
const NAMES_SUGGESTED: usize = 3;

/// How many copies of each card are put out. Templates and rules still see the deck's own counts.
pub(crate) struct Counts<'d>(&'d Deck, Vec<u32>);

impl Counts<'_> {
    pub fn of(&self, card: &Card) -> u32 {
        self.1[self.0.index_of(card)]
    }

    pub fn total(&self, cards: &[&Card]) -> usize {
        cards.iter().map(|card| self.of(card) as usize).sum()
    }
}

impl Deck {
    /// At least one card, in the order of the list if there is one.
    pub fn choose(&self, asked: &Asked) -> Result<(Vec<&Card>, Counts<'_>), Diagnostics> {
        let matching = self.select(asked.only.as_deref())?;
        let mut counts = Counts(self, self.cards.iter().map(|card| card.count).collect());
        let Some(list) = &asked.list else {
            return Ok((matching, counts));
        };
        let matching = FxHashSet::from_iter(matching.iter().map(|card| self.index_of(card)));
        let mut chosen = Vec::new();
        for (index, count) in self.listed(list)? {
            counts.1[index] = count;
            chosen.extend((count > 0 && matching.contains(&index)).then(|| &self.cards[index]));
        }
        let fault = if chosen.is_empty() {
            let cause = match asked.only {
                Some(_) => format!("this list has no card that {} chooses", option("only")),
                None => "this list names no cards".into(),
            };
            Diagnostic::error(Code::NoCards, cause)
                .hint("write a line for each, as `3 Ember Warden`")
        } else if counts.total(&chosen) > limits::CARDS {
            let cause = format!("this list is over the limit of {} cards", limits::CARDS);
            Diagnostic::error(Code::Limit, cause).hint("lower its numbers")
        } else {
            return Ok((chosen, counts));
        };
        Err(fault.at(Place::file(list.name())).into())
    }

    /// Each listed card's index and copies. The lines that name one card add up.
    fn listed(&self, list: &Input) -> Result<IndexMap<usize, u32>, Diagnostics> {
        let bytes = list.read(Code::FileUnreadable, limits::LIST_BYTES + 1)?;
        if bytes.len() as u64 > limits::LIST_BYTES {
            let most = limits::LIST_BYTES >> 20;
            let cause = format!("`{}` is over a list's limit of {most} MiB", list.name());
            let fault = Diagnostic::error(Code::Limit, cause);
            return Err(fault.hint("give a file with a line for each card").into());
        }
        let names = Names::of(self);
        let (mut listed, mut faults) = (IndexMap::<usize, u32>::new(), Vec::new());
        for entry in decklist::read(&list.name(), bytes.into_owned())? {
            match names.find(&entry) {
                Ok(Some((index, count))) => {
                    let sum = listed.entry(index).or_default();
                    *sum = sum.saturating_add(count);
                }
                Ok(None) => {}
                Err(fault) if faults.len() + 1 == MOST_FAULTS => {
                    faults.push(
                        fault
                            .at(entry.place)
                            .note("the lines after this were not checked"),
                    );
                    break;
                }
                Err(fault) => faults.push(fault.at(entry.place)),
            }
        }
        if faults.is_empty() {
            return Ok(listed);
        }
        let mut all = Diagnostics::default();
        all.extend(faults);
        Err(all)
    }
}

impl Card {
    /// What players call it, on one line: its field `name` or the like, or else its id.
    pub fn name(&self) -> String {
        // A flash card and half of a pair have no name but their words.
        let mut fields = NAME_FIELDS.iter().chain(&["question", "word"]);
        let name = fields.find_map(|it| as_name(self.fields.get(it)?));
        name.unwrap_or_else(|| self.id.to_string())
    }

    /// Its name in the deck's other languages.
    fn translated_names(&self) -> impl Iterator<Item = String> {
        self.fields.iter().filter_map(|(field, value)| {
            let (field, _) = field.split_once('[')?;
            as_name(value).filter(|_| NAME_FIELDS.contains(&field.trim_end_matches('_')))
        })
    }
}

fn as_name(value: &Value) -> Option<String> {
    let text = value.printed()?.replace('\u{ad}', "");
    Some(Vec::from_iter(text.split_whitespace()).join(" ")).filter(|name| !name.is_empty())
}

/// A name without what people leave out or type another way: case, accents, quotes and commas.
fn loosely(name: &str) -> String {
    let is_dropped =
        |c: &char| matches!(c, '\u{200b}'..='\u{200f}') || "'‘’`\"“”„,*\u{ad}".contains(*c);
    let letters = plain_letters(&name.replace('´', ""));
    let letters = letters.chars().filter(|c| !is_dropped(c));
    let plain: String = letters
        .map(|c| if "‐–—−".contains(c) { '-' } else { c })
        .collect();
    Vec::from_iter(plain.split_whitespace()).join(" ")
}

/// The deck's cards by what a list may call them.
struct Names<'d> {
    deck: &'d Deck,
    /// Ids, names and translated names as they are, then the same written loosely.
    tiers: [FxHashMap<String, Vec<usize>>; 6],
}

impl<'d> Names<'d> {
    fn of(deck: &'d Deck) -> Self {
        let mut tiers: [FxHashMap<String, Vec<usize>>; 6] = Default::default();
        for (index, card) in deck.cards.iter().enumerate() {
            let own = [(0, card.id.to_string()), (1, card.name())];
            for (tier, name) in own
                .into_iter()
                .chain(card.translated_names().map(|it| (2, it)))
            {
                for (tier, name) in [(tier + 3, loosely(&name)), (tier, name)] {
                    let cards = tiers[tier].entry(name).or_default();
                    if cards.last() != Some(&index) {
                        cards.push(index);
                    }
                }
            }
        }
        // `goblin` is no likelier to mean the card with that id than another that is named `Goblin`.
        for (name, cards) in std::mem::take(&mut tiers[3]) {
            let all = tiers[4].entry(name).or_default();
            all.extend(cards);
            all.sort_unstable();
            all.dedup();
        }
        Self { deck, tiers }
    }

    fn called(&self, name: &str) -> &[usize] {
        let (exact, loose) = (composed(name), loosely(name));
        let found = self.tiers.iter().enumerate().find_map(|(tier, cards)| {
            let name = if tier < 3 { &*exact } else { &*loose };
            cards.get(name).filter(|_| !name.is_empty())
        });
        found.map_or(&[], Vec::as_slice)
    }

    /// The card and the count that a line means, or nothing if it is a heading.
    fn find(&self, entry: &Entry) -> Result<Option<(usize, u32)>, Diagnostic> {
        let id = |index: &usize| &self.deck.cards[*index].id;
        for readings in &entry.readings {
            let mut meant = Vec::from_iter(readings.iter().map(|it| (self.called(&it.name), it)));
            meant.retain(|(cards, _)| !cards.is_empty());
            meant.sort_by_key(|(cards, _)| cards.len());
            let Some(&(cards, reading)) = meant.first() else {
                continue;
            };
            if cards.len() > 1 {
                let ids = some_of(&Vec::from_iter(cards.iter().map(id)), 8);
                let cause = format!("{} cards are named `{}`", cards.len(), reading.name);
                let fault = Diagnostic::error(Code::ListAmbiguous, cause);
                return Err(fault.hint(format!("write one's id instead: {ids}")));
            }
            let other = (meant.iter())
                .find(|(others, it)| it.count != reading.count || !others.contains(&cards[0]));
            let Some((others, other)) = other else {
                return Ok(Some((cards[0], reading.count)));
            };
            let [one, two] = [(reading, cards), (*other, *others)]
                .map(|(reading, cards)| format!("`{}x {}`", reading.count, id(&cards[0])));
            let fault = Diagnostic::error(Code::ListAmbiguous, "this line can be read in two ways");
            return Err(fault.hint(format!("write {one} or {two}")));
        }
        if entry.is_remark {
            return Ok(None);
        }
        Err(self.unknown(&entry.name))
    }

    fn unknown(&self, name: &str) -> Diagnostic {
        let shown = Value::from(name).brief();
        let wrong = loosely(&shown);
        let cards = self.deck.cards.iter();
        let known = cards.flat_map(|card| {
            let own = [card.name(), card.id.to_string()];
            own.into_iter().chain(card.translated_names())
        });
        let mut ranked = Vec::from_iter(known.filter(|it| it.len() <= 200).map(|known| {
            let loose = loosely(&known);
            let is_part = |part: &str, whole: &str| part.len() > 2 && whole.contains(part);
            let is_near = is_part(&wrong, &loose)
                || is_part(&loose, &wrong)
                || nearest(&wrong, [&*loose]).is_some();
            (!is_near, strsim::osa_distance(&wrong, &loose), known)
        }));
        ranked.sort_by_key(|(is_far, distance, _)| (*is_far, *distance));
        let is_far = ranked.first().is_none_or(|first| first.0);
        let mut seen = FxHashSet::default();
        let names = (ranked.iter().filter(|it| it.0 == is_far))
            .filter(|it| seen.insert(self.called(&it.2)))
            .map(|it| &it.2);
        let names = some_of(
            &Vec::from_iter(names.take(NAMES_SUGGESTED)),
            NAMES_SUGGESTED,
        );
        let fault = Diagnostic::error(Code::CardUnknown, format!("no card is named `{shown}`"));
        if is_far {
            (fault.note(format!("the nearest names are {names}")))
                .hint("`deckpress list` shows the cards; put `#` before a line that is not one")
        } else {
            fault.hint(format!("did you mean {names}?"))
        }
    }
}
