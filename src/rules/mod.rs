//! Proves a deck's `[[rules]]`.
//!
//! Takes a [`Deck`]. Gives a diagnostic for each rule that fails, and a line for each that holds.
//! A failed rule's code starts with `rule-`. A rule that cannot be checked has another code.

mod backs;
mod cards;
mod complete;
mod composition;
mod counts;
mod deal;
mod groups;
mod judge;
pub(crate) mod odds;
mod reach;
#[cfg(test)]
mod tests;
mod tournament;
mod wording;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::deck::file::{Rule, Setting};
use crate::deck::{Deck, Placed};
use crate::expr::Work;
pub(crate) use composition::{distribution, groupings};
use judge::judge;

#[derive(Debug, Default)]
pub(crate) struct Verdict {
    pub diagnostics: Vec<Diagnostic>,
    /// What each rule that holds has shown.
    pub proved: Vec<String>,
}

/// Checks every rule but `same_back`, which needs the faces drawn.
pub(crate) fn check(deck: &Deck) -> Verdict {
    judge(
        deck,
        &deck.rules.iter().collect::<Vec<_>>(),
        |rule, judge| {
            judge.run(Code::RuleCount, &rule.count, counts::count);
            judge.run(Code::RuleComplete, &rule.complete, complete::check);
            judge.run(Code::RuleSum, &rule.sum, |sum, group, context| {
                counts::sum(sum, &rule.equals, group, context)
            });
            judge.run(Code::RuleUnique, &rule.unique, cards::unique);
            judge.run(Code::RulePresent, &rule.present, cards::present);
            judge.run(Code::RuleValues, &rule.values, cards::values);
            judge.run(Code::RuleEvery, &rule.every, cards::every);
            judge.run(Code::RuleTournament, &rule.tournament, tournament::check);
            judge.run(Code::RuleDeal, &rule.deal, deal::check);
            judge.run(Code::RuleReach, &rule.reach, reach::check);
        },
    )
}

/// Checks the `same_back` rules. `back` gives the fingerprint of the back of the card at an index
/// of `deck.cards`, or nothing if the card has no back or it could not be drawn.
pub(crate) fn same_backs(deck: &Deck, back: &dyn Fn(usize) -> Option<u128>) -> Verdict {
    let is_asked = |rule: &&Placed<Rule>| rule.value.same_back.get() == Some(&true);
    let rules: Vec<_> = deck.rules.iter().filter(is_asked).collect();
    let mut verdict = judge(deck, &rules, |rule, judge| {
        judge.run(Code::RuleSameBack, &rule.same_back, |_, group, context| {
            backs::check(back, group, context)
        });
    });
    // `check` has reported the rules that are malformed.
    verdict
        .diagnostics
        .retain(|found| found.kind().is_failed_rule());
    verdict
}

/// What a check makes of one group of cards. An `Err` is a fault in the rule itself.
type Checked = Result<Finding, Diagnostic>;

enum Finding {
    /// What has been shown, in words that suit every group.
    Holds(String),
    Fails {
        cause: String,
        notes: Vec<String>,
    },
    /// Something that is reported elsewhere keeps it from being checked.
    Unknown,
}

struct Context<'d> {
    deck: &'d Deck,
    work: Work,
}

fn malformed(cause: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::KeyRequired, cause)
}

/// A key that a check cannot do without.
fn required<'k, T>(key: &'k Setting<T>, name: &str, example: &str) -> Result<&'k T, Diagnostic> {
    (key.get()).ok_or_else(|| {
        malformed(format!("this rule needs `{name}`")).hint(format!("write it as in `{example}`"))
    })
}

fn check_shape(rule: &Rule) -> Result<(), Diagnostic> {
    if !rule.equals.is_absent() {
        required(&rule.sum, "sum", "sum = \"points\"")?;
    }
    let absent = [
        rule.count.is_absent(),
        rule.complete.is_absent(),
        rule.sum.is_absent(),
        rule.unique.is_absent(),
        rule.present.is_absent(),
        rule.values.is_absent(),
        rule.every.is_absent(),
        rule.tournament.is_absent(),
        rule.deal.is_absent(),
        rule.reach.is_absent(),
        rule.same_back.get() != Some(&true),
    ];
    if absent.contains(&false) {
        return Ok(());
    }
    Err(malformed("this rule checks nothing").hint(
        "add `count`, `complete`, `sum`, `unique`, `present`, `values`, `every`, `tournament`, \
         `deal`, `reach` or `same_back = true`",
    ))
}
