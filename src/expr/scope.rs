//! What names mean on one card.

use std::borrow::Cow;
use std::hash::Hasher;
use std::sync::{Arc, OnceLock};

use strum::VariantArray;

use super::fields::Names;
use super::roster::{self, Fact, Roster, Subject, Totals};
use super::value::Value;
use super::work::ListingWork;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::presets::Side;

/// Names that never stand for a field.
pub(super) const RESERVED: [&str; 3] = ["deck", "card", "loop"];

/// What is the same on every card.
#[derive(Clone, Debug)]
pub(crate) struct Globals {
    /// The table that `deck` names.
    pub deck: Value,
    /// Every field that some card has.
    pub fields: Names,
    /// Fields that a card lacks because its cell cannot be read, each with the fault of reading it.
    pub unreadable: Vec<(Arc<str>, Diagnostic)>,
    /// The same for fields whose columns are all in other languages.
    pub untranslated: Vec<(Arc<str>, Diagnostic)>,
    /// There are none until the cards have been counted.
    pub totals: Option<Totals>,
    /// `deck.cards`, once something has read it.
    cards: OnceLock<Result<Value, Diagnostic>>,
}

impl Globals {
    /// For a deck that has no cards yet.
    pub fn new(deck: Value) -> Self {
        Self {
            deck,
            fields: Names::default(),
            unreadable: Vec::new(),
            untranslated: Vec::new(),
            totals: None,
            cards: OnceLock::new(),
        }
    }
}

impl Globals {
    /// Gives `deck.KEY` this value.
    pub fn set(&mut self, key: &str, value: Value) {
        if let Value::Table(deck) = &mut self.deck {
            Arc::make_mut(deck).insert(key.into(), value);
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Scope<'a> {
    globals: &'a Globals,
    card: Option<Subject<'a>>,
    roster: Option<&'a dyn Roster>,
    /// The side that is being drawn, and the work that all faces share.
    face: Option<(Side, &'a ListingWork)>,
    innermost: Option<Arc<Bindings>>,
}

/// Variables, which hide fields of the same name.
#[derive(Debug)]
struct Bindings {
    names: Arc<[String]>,
    values: Arc<[Value]>,
    /// For a loop: this turn, from 0, and how many there are.
    turn: Option<(usize, usize)>,
    outer: Option<Arc<Bindings>>,
}

impl<'a> Scope<'a> {
    /// This scope, with variables that hide fields of the same names.
    pub fn with_variables<const N: usize>(&self, names: [&str; N], values: [Value; N]) -> Self {
        self.with(names.map(String::from).into(), values.into(), None)
    }

    /// Hashes what `names` mean here. Within one deck, equal hashes mean equal results.
    pub fn hash_names(&self, names: &[String], hasher: &mut impl Hasher) {
        for name in names.iter().filter(|name| *name != "deck") {
            let fact = |fact| self.fact(fact).map(Cow::Owned);
            match Fact::read_as(name).map_or_else(|| self.find(name), fact) {
                Some(value) => value.hash_exactly(hasher),
                None => hasher.write_u64(u64::MAX),
            }
        }
    }

    pub fn of_globals(globals: &'a Globals) -> Self {
        Self {
            globals,
            card: None,
            roster: None,
            face: None,
            innermost: None,
        }
    }

    /// This scope, once all the cards have been made.
    pub fn among(self, roster: &'a dyn Roster) -> Self {
        let roster = Some(roster);
        Self { roster, ..self }
    }

    pub fn on_card(self, card: Subject<'a>) -> Self {
        let card = Some(card);
        Self { card, ..self }
    }

    /// This scope, for drawing one side of its card.
    pub fn on_side(self, side: Side, work: &'a ListingWork) -> Self {
        let face = Some((side, work));
        Self { face, ..self }
    }

    pub(super) fn with(
        &self,
        names: Arc<[String]>,
        values: Arc<[Value]>,
        turn: Option<(usize, usize)>,
    ) -> Self {
        let frame = Bindings {
            names,
            values,
            turn,
            outer: self.innermost.clone(),
        };
        Self {
            innermost: Some(Arc::new(frame)),
            ..*self
        }
    }

    /// What a plain name means.
    pub(super) fn name(&self, name: &str) -> Result<Cow<'_, Value>, Diagnostic> {
        (self.find(name)).map_or_else(|| self.absent(name), |value| self.readable(value))
    }

    /// What `card[name]` means.
    pub fn field(&self, name: &str) -> Result<Cow<'_, Value>, Diagnostic> {
        (self.find_field(name)).map_or_else(|| self.absent(name), |value| self.readable(value))
    }

    /// What `deck[key]` means.
    pub(super) fn of_deck(&self, key: &str) -> Result<Cow<'a, Value>, Diagnostic> {
        let globals = self.globals;
        if let Some(value) = globals.deck.get(key) {
            return Ok(Cow::Borrowed(value));
        }
        match (key.parse(), self.roster) {
            (Ok(Fact::Cards), Some(roster)) => {
                let cards = (globals.cards).get_or_init(|| roster::listed(roster, &globals.fields));
                cards.as_ref().map(Cow::Borrowed).map_err(Clone::clone)
            }
            (Ok(fact), _) => self
                .fact(fact)
                .map(Cow::Owned)
                .ok_or_else(|| fact.unknown()),
            (Err(_), _) => Err(self.deck_lacks(key)),
        }
    }

    fn fact(&self, fact: Fact) -> Option<Value> {
        Some(match fact {
            Fact::Position => Value::Int(self.card?.position as i64),
            Fact::Side => self.face?.0.name().into(),
            Fact::Length => Value::Int(self.globals.totals?.length as i64),
            Fact::Count => Value::Int(self.globals.totals?.count as i64),
            Fact::Cards => return None,
        })
    }

    fn deck_lacks(&self, key: &str) -> Diagnostic {
        let cause = format!("`deck` has no key `{}`", Value::from(key).brief());
        let fault = Diagnostic::error(Code::KeyMissing, cause).about(key);
        match &self.globals.deck {
            Value::Table(deck) if key != "tables" => {
                let facts = Fact::VARIANTS.iter().map(|fact| -> &str { (*fact).into() });
                fault.suggest(key, deck.keys().map(|key| &**key).chain(facts))
            }
            _ => fault.hint("name them under `[tables]`, which is read after `[deck]`"),
        }
    }

    pub(super) fn listing_work(&self) -> Option<&ListingWork> {
        Some(self.face?.1)
    }

    fn readable<'v>(&self, value: Cow<'v, Value>) -> Result<Cow<'v, Value>, Diagnostic> {
        if let Value::Lacking(name) = &*value
            && let Some((_, fault)) = self.globals.unreadable.iter().find(|it| it.0 == *name)
        {
            return Err(fault.clone());
        }
        Ok(value)
    }

    pub(super) fn check_name(&self, name: &str) -> Result<(), Diagnostic> {
        let is_bound = match name {
            "deck" | "card" => true,
            _ if Fact::read_as(name).is_some() => true,
            "loop" => self.frames().any(|frame| frame.turn.is_some()),
            _ => self.variable(name).is_some(),
        };
        if is_bound {
            return Ok(());
        }
        self.check_field(name)
    }

    /// Refuses a field that no card has.
    pub fn check_field(&self, name: &str) -> Result<(), Diagnostic> {
        if matches!(name, "id" | "count") || self.globals.fields.contains(name) {
            return Ok(());
        }
        if name == "loop" {
            let cause = "`loop` means nothing outside a `data-for`";
            return Err(Diagnostic::error(Code::FieldUnknown, cause)
                .hint("use it on or inside the element that is repeated"));
        }
        if let Some(fault) = self.untranslated(name) {
            return Err(fault.clone());
        }
        let variables = self.frames().flat_map(|frame| frame.names.iter());
        let known = (variables.map(String::as_str))
            .chain(self.globals.fields.iter().map(|name| &**name))
            .chain(["id", "count", RESERVED[0]]);
        let cause = format!("no card has a field named `{name}`");
        Err(Diagnostic::error(Code::FieldUnknown, cause).suggest(name, known))
    }

    fn absent(&self, name: &str) -> Result<Cow<'_, Value>, Diagnostic> {
        self.check_field(name)?;
        match self.untranslated(name) {
            Some(fault) if fault.kind() == Code::LanguageUnknown => Err(fault.clone()),
            _ => Ok(Cow::Owned(Value::Lacking(name.into()))),
        }
    }

    fn untranslated(&self, name: &str) -> Option<&Diagnostic> {
        let found = self.globals.untranslated.iter().find(|it| &*it.0 == name);
        found.map(|(_, fault)| fault)
    }

    fn frames(&self) -> impl Iterator<Item = &Bindings> {
        std::iter::successors(self.innermost.as_deref(), |frame| frame.outer.as_deref())
    }

    fn variable(&self, name: &str) -> Option<&Value> {
        self.frames().find_map(|frame| {
            let at = frame.names.iter().position(|variable| variable == name)?;
            frame.values.get(at)
        })
    }

    fn find(&self, name: &str) -> Option<Cow<'_, Value>> {
        if let Some(value) = self.variable(name) {
            return Some(Cow::Borrowed(value));
        }
        match name {
            "deck" => Some(Cow::Borrowed(&self.globals.deck)),
            "card" => Some(Cow::Owned(self.whole_card())),
            "loop" => (self.frames().find_map(|frame| frame.turn))
                .map(|turn| Cow::Owned(loop_table(turn))),
            "count" => Some(Cow::Owned(Value::Int(self.card?.count.into()))),
            _ => self.find_field(name),
        }
    }

    fn find_field(&self, name: &str) -> Option<Cow<'_, Value>> {
        let card = self.card?;
        match (card.fields.get(name), name) {
            (Some(value), _) => Some(Cow::Borrowed(value)),
            (None, "id") => Some(Cow::Owned(Value::Text(card.id.clone()))),
            (None, "count") => Some(Cow::Owned(Value::Int(card.count.into()))),
            (None, _) => None,
        }
    }

    fn whole_card(&self) -> Value {
        Value::table(self.card.iter().flat_map(|card| {
            let own = [
                ("id", Value::Text(card.id.clone())),
                ("count", Value::Int(card.count.into())),
            ];
            let fields = card.fields.iter();
            (own.into_iter()).chain(fields.map(|(name, value)| (name, value.clone())))
        }))
    }
}

fn loop_table((index, length): (usize, usize)) -> Value {
    let number = |number: usize| Value::Int(number as i64);
    Value::table([
        ("index0", number(index)),
        ("index", number(index + 1)),
        ("length", number(length)),
        ("first", Value::Bool(index == 0)),
        ("last", Value::Bool(index + 1 == length)),
    ])
}
