//! What `deck` knows only once there are cards: their totals, and the list of them all.

use std::sync::Arc;

use super::fields::{Fields, Names};
use super::value::Value;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;

/// A key of `deck` that is not known everywhere.
#[derive(
    Clone, Copy, Debug, PartialEq, strum::EnumString, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Fact {
    Position,
    Side,
    Length,
    Count,
    Cards,
}

impl Fact {
    /// The facts that differ from face to face, and what each goes by among the names that an
    /// expression reads. No expression can spell these, so they are never taken for fields.
    pub const VARYING: [(Self, &str); 2] =
        [(Self::Position, "deck position"), (Self::Side, "deck side")];

    pub fn read_as(name: &str) -> Option<Self> {
        let found = Self::VARYING.iter().find(|(_, own)| *own == name);
        found.map(|(fact, _)| *fact)
    }

    /// The fault of reading this where it is not known.
    pub fn unknown(self) -> Diagnostic {
        let (why, hint) = match self {
            Self::Position => (
                "there is no one card",
                "read it in a card's template or fields, or in a rule about each card",
            ),
            Self::Side => (
                "no side of a card is being drawn",
                "read it in a card's template; one that the box shares can ask `deck.side is defined`",
            ),
            Self::Length | Self::Count => (
                "the cards have not been counted yet",
                "read it in a template, a rule or a card's `fields`",
            ),
            Self::Cards => (
                "it is made from all that the deck file says",
                "read it in a template or a rule",
            ),
        };
        let key: &str = self.into();
        let cause = format!("`deck.{key}` cannot be known here: {why}");
        Diagnostic::error(Code::KeyMissing, cause).hint(hint)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Totals {
    /// The different cards.
    pub length: usize,
    /// All cards, copies counted.
    pub count: usize,
}

/// A card, as expressions see it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Subject<'a> {
    pub id: &'a Arc<str>,
    pub count: u32,
    /// Among the different cards, from 1.
    pub position: usize,
    pub fields: &'a Fields,
}

/// A finished deck.
pub(crate) trait Roster: Sync + std::fmt::Debug {
    fn subjects(&self) -> Box<dyn ExactSizeIterator<Item = Subject<'_>> + '_>;
}

/// `deck.cards`. Each card has every field, empty if it lacks it, so that a list of cards of several
/// kinds can be sorted and printed.
pub(super) fn listed(roster: &dyn Roster, names: &Names) -> Result<Value, Diagnostic> {
    let own: [Arc<str>; 3] = ["id", "count", "position"].map(Arc::from);
    let entries = roster.subjects().len() as u64 * (own.len() + names.len()) as u64;
    if entries * Value::ENTRY_BYTES > limits::FIELD_BYTES {
        let most = limits::FIELD_BYTES >> 20;
        let cause = format!("`deck.cards` would hold more than the limit of {most} MiB");
        return Err(Diagnostic::error(Code::Limit, cause)
            .hint("remove the columns that no card needs, or split the deck"));
    }
    let blank = Value::from("");
    let table = |card: Subject| {
        let values = [
            Value::Text(card.id.clone()),
            Value::Int(card.count.into()),
            Value::Int(card.position as i64),
        ];
        let fields = names.iter().filter_map(|name| match card.fields.get(name) {
            // An unreadable cell is a fault for whoever asks for it, and for nobody else.
            Some(Value::Lacking(_)) => None,
            None if own.contains(name) => None,
            value => Some((name.clone(), value.unwrap_or(&blank).clone())),
        });
        Value::table(own.iter().cloned().zip(values).chain(fields))
    };
    Ok(Value::List(roster.subjects().map(table).collect()))
}
