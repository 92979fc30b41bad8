//! A `[[rules]]` table as it is written. The `rules` stage gives it its meaning.

use super::range::{Bounds, Domain};
use super::read::{
    Entries, FromToml, Node, Placed, Reader, Schema, Setting, Several, ShortOr, table,
};
use super::values::Named;
use crate::expr::Expression;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum RuleSeverity {
    Error,
    Warning,
}

table! {
    /// Something that must be true of the deck. Rules count copies.
    Rule {
        /// What reports call this rule.
        name: String,
        /// Whether a failure stops the build (`error`, the default) or is a `warning`.
        severity: Named<RuleSeverity>,
        /// An expression that chooses the cards to check. Default: all.
        r#where: Expression,
        /// Checks each group apart: a field or a list of fields, for the values that occur, or a
        /// table of fields and their values.
        per: ShortOr<Several<String>, Entries<Domain>>,
        /// How many cards there are: a number, or a range such as "8..12".
        count: Bounds,
        /// Each combination of these fields' values is there exactly once, and no other is.
        complete: Entries<Domain>,
        /// A field or expression to add up. Needs `equals`.
        sum: Expression,
        /// The total that `sum` must have: a number or a range.
        equals: Bounds,
        /// No two cards share this field's value, or this list of fields' values.
        unique: Several<String>,
        /// Every card has these fields, and they are not empty.
        present: Several<String>,
        /// For each field, the range or list that its value comes from.
        values: Entries<Domain>,
        /// An expression that is true of every card.
        every: Expression,
        /// A table of who beats whom is fair.
        tournament: Tournament,
        /// The cards deal evenly, with a stated remainder.
        deal: Deal,
        /// Cards can add up to given totals, and each card takes part in one.
        reach: Reach,
        /// The cards' backs are drawn exactly alike, so that none is marked.
        same_back: bool,
    }
}

table! {
    /// Each pair of faces is decided once, and every face wins equally often.
    Tournament {
        /// The field that holds a card's face.
        field: String,
        /// An expression for who beats whom, such as `deck.data.beats`.
        beats: Expression,
    }
}

table! {
    /// A deal to each number of players.
    Deal {
        /// The numbers of players: one, a range or a list.
        players: Domain,
        /// The cards in each hand. Default: as many as go round.
        hand: u32,
        /// The cards left over: a number, a range, or a list with one for each number of players.
        /// Default: 0, or any number if `hand` is given.
        remainder: Several<Bounds>,
    }
}

table! {
    /// Totals that cards add up to.
    Reach {
        /// The field or expression to add up.
        sum: Expression,
        /// The totals: one, a range or a list.
        totals: Domain,
        /// How many cards make a total: a number or a range.
        cards: Bounds,
    }
}
