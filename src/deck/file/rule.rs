//! A `[[rules]]` table as it is written. The `rules` stage gives it its meaning.

use schemars::JsonSchema;
use serde::Deserialize;

use super::containers::{Entries, Several, ShortOr};
use super::range::{Amount, Bounds, Domain};
use super::reading::Section;
use super::setting::Setting;
use super::values::Named;
use crate::expr::Expression;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum RuleSeverity {
    Error,
    Warning,
}

/// Something that must be true of the deck. Rules count copies.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rule {
    /// What reports call this rule.
    pub name: Setting<String>,
    /// Whether a failure stops the build (`error`, the default) or is a `warning`.
    pub severity: Setting<Named<RuleSeverity>>,
    /// An expression that chooses the cards to check. Default: all.
    pub r#where: Setting<Expression>,
    /// Checks each group apart: a field or a list of fields, for the values that occur, or a
    /// table of fields and their values.
    pub per: Setting<ShortOr<Several<String>, Entries<Domain>>>,
    /// How many cards there are: a number, or a range such as "8..12".
    pub count: Setting<Amount>,
    /// Each combination of these fields' values is there exactly once, and no other is.
    pub complete: Setting<Entries<Domain>>,
    /// A field or expression to add up. Needs `equals`.
    pub sum: Setting<Expression>,
    /// The total that `sum` must have: a number or a range.
    pub equals: Setting<Amount>,
    /// No two cards share this field's value, or this list of fields' values.
    pub unique: Setting<Several<String>>,
    /// Every card has these fields, and they are not empty.
    pub present: Setting<Several<String>>,
    /// For each field, the range or list that its value comes from.
    pub values: Setting<Entries<Domain>>,
    /// An expression that is true of every card.
    pub every: Setting<Expression>,
    /// A table of who beats whom is fair.
    pub tournament: Setting<Tournament>,
    /// The cards deal evenly, with a stated remainder.
    pub deal: Setting<Deal>,
    /// Cards can add up to given totals, and each card takes part in one.
    pub reach: Setting<Reach>,
    /// The cards' backs are drawn exactly alike, so that none is marked.
    pub same_back: Setting<bool>,
}

/// Each pair of faces is decided once, and every face wins equally often.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Tournament {
    /// The field that holds a card's face.
    pub field: Setting<String>,
    /// An expression for who beats whom, such as `deck.data.beats`.
    pub beats: Setting<Expression>,
}

/// A deal to each number of players.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Deal {
    /// The numbers of players: one, a range or a list.
    pub players: Setting<Domain>,
    /// The cards in each hand. Default: as many as go round.
    pub hand: Setting<u32>,
    /// The cards left over: a number, a range, or a list with one for each number of players.
    /// Default: 0, or any number if `hand` is given.
    pub remainder: Setting<Several<Amount>>,
}

/// Totals that cards add up to.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Reach {
    /// The field or expression to add up.
    pub sum: Setting<Expression>,
    /// The totals: one, a range or a list.
    pub totals: Setting<Domain>,
    /// How many cards make a total: a number or a range.
    pub cards: Setting<Bounds>,
}

impl Section for Rule {}
impl Section for Tournament {}
impl Section for Deal {}
impl Section for Reach {}
