//! Makes the cards that the `[[cards]]` tables describe.

mod cut;
mod from;
mod maker;
mod pictured;
mod plan;
mod uncounted;

use rustc_hash::FxHashMap;

use super::file::{CardTable, DeckFile, EXTENDS_GOES_FIRST};
use super::loader::Loader;
use super::model::Card;
use super::written::{self, Written};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::expr::{Globals, Totals, Value};
use crate::table::{Languages, too_many_cards, too_many_fields, too_much_in_fields};
use maker::Maker;
use plan::Plan;

/// Gives no cards only after reporting a fault. Adds the cards' field names and totals to `globals`.
pub(super) fn make(
    file: &DeckFile,
    globals: &mut Globals,
    languages: Languages,
    loader: &mut Loader,
) -> Vec<Card> {
    let unwritten = CardTable::default();
    let shared = file.card.get().unwrap_or(&unwritten);
    // All tables are read first: any one may use a field that only another one has.
    let mut plans = Vec::new();
    let mut total = Total::default();
    for table in file.cards.get().into_iter().flatten() {
        let plan = Plan::new(
            table,
            shared,
            !file.card.is_faulty(),
            globals,
            languages,
            loader,
        );
        let is_spent = loader.allowance.is_spent() || loader.work.charge(0).is_err();
        if plan.is_none() && (is_spent || total.unread == limits::FAULTS_REPORTED) {
            return Vec::new();
        }
        let Some(plan) = plan else {
            total.unread += 1;
            continue;
        };
        globals.fields.extend(plan.names.iter().cloned());
        let unreadable = plan.table.iter().flat_map(|table| &table.unreadable);
        globals.unreadable.extend(unreadable.cloned());
        let untranslated = plan.table.iter().flat_map(|table| &table.untranslated);
        globals.untranslated.extend(untranslated.cloned());
        let within_limits = total.add(&plan, globals.fields.len());
        if loader.accept(&table.place, within_limits).is_none() {
            return Vec::new();
        }
        plans.push(plan);
    }
    if plans.iter().any(Plan::reads_totals) {
        globals.totals = Some(Maker::new(globals, loader, 0, false).count(&plans));
    }
    let (files, mut warnings) = (loader.files, Vec::new());
    let mut maker = Maker::new(globals, loader, total.cards, total.unread == 0);
    for plan in &plans {
        let first = maker.cards.len();
        if maker.make(plan).is_break() {
            return Vec::new();
        }
        warnings.extend(uncounted::warning(plan, &maker.cards[first..], file, files));
    }
    let cards = maker.cards;
    let totals = Totals {
        length: cards.len(),
        count: cards.iter().map(|card| card.count as usize).sum(),
    };
    // A count can also read the totals through a key that is worked out.
    let expected = globals.totals.replace(totals);
    if expected.is_some_and(|it| it != totals) && !cards.is_empty() && !loader.faults.has_errors() {
        loader.report(&loader.place(), plan::count_reads_totals());
    }
    loader.faults.extend(warnings);
    report_shared_ids(&cards, loader);
    if cards.is_empty() && !loader.faults.has_errors() {
        report_no_cards(total.cards, loader);
    }
    cards
}

/// `described` counts the cards with a count of 0 too.
fn report_no_cards(described: usize, loader: &mut Loader) {
    let is_stray = |it: &Written| matches!(&it.keys[..], [_, .., last] if &**last == "extends");
    let (place, hint) = if described > 0 {
        (loader.place(), "every card has a count of 0: raise one")
    } else if let Some(stray) = written::texts(&loader.chain).into_iter().find(is_stray) {
        (stray.place, EXTENDS_GOES_FIRST)
    } else {
        let hint = "add a `[[cards]]` table, or rows to the spreadsheet";
        (loader.place(), hint)
    };
    let fault = Diagnostic::error(Code::NoCards, "this deck has no cards").hint(hint);
    loader.report(&place, fault);
}

/// What the tables will make, known before it is made.
#[derive(Default)]
struct Total {
    cards: usize,
    fields: u64,
    /// The tables that could not be read.
    unread: usize,
}

impl Total {
    fn add(&mut self, plan: &Plan, names: usize) -> Result<(), Diagnostic> {
        self.cards = self.cards.saturating_add(plan.len());
        if self.cards > limits::CARDS {
            return Err(too_many_cards());
        }
        self.fields += plan.len() as u64 * plan.names.len() as u64;
        if self.fields * size_of::<Value>() as u64 > limits::FIELD_BYTES {
            return Err(too_much_in_fields());
        }
        if names > limits::FIELDS {
            return Err(too_many_fields());
        }
        Ok(())
    }
}

fn report_shared_ids(cards: &[Card], loader: &mut Loader) {
    const MOST_REPORTED: usize = 100;
    let mut first = FxHashMap::with_capacity_and_hasher(cards.len(), Default::default());
    let clashes = cards.iter().filter_map(|card| {
        let earlier: &Card = first.entry(&*card.id).or_insert(card);
        (!std::ptr::eq(earlier, card)).then_some((earlier, card))
    });
    for (earlier, card) in clashes.take(MOST_REPORTED) {
        let fault = Diagnostic::error(
            Code::IdDuplicate,
            format!("two cards have the id `{}`", card.id),
        )
        .note(format!("the first is at {}", earlier.place))
        .hint("give each card its own id, or use `count` for copies");
        loader.report(&card.place, fault);
    }
}
