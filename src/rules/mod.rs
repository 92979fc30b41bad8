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
mod finding;
mod groups;
mod judge;
mod oddness;
pub(crate) mod odds;
mod reach;
#[cfg(test)]
mod tests;
mod tournament;
mod wording;

use crate::base::diagnostic::Code;
use crate::deck::file::Rule;
use crate::deck::{Deck, Placed};
pub(crate) use composition::{distribution, groupings};
pub(crate) use judge::Verdict;
use judge::judge;

/// Checks every rule but `same_back`, which needs the faces drawn.
pub(crate) fn check(deck: &Deck) -> Verdict {
    judge(deck, &deck.rules, |rule, judge| {
        judge.run(Code::RuleCount, &rule.count, counts::count);
        judge.run(Code::RuleComplete, &rule.complete, complete::check);
        judge.run(Code::RuleSum, &rule.sum, |sum, group, proof| {
            counts::sum(sum, &rule.equals, group, proof)
        });
        judge.run(Code::RuleUnique, &rule.unique, cards::unique);
        judge.run(Code::RulePresent, &rule.present, cards::present);
        judge.run(Code::RuleValues, &rule.values, cards::values);
        judge.run(Code::RuleEvery, &rule.every, cards::every);
        judge.run(Code::RuleTournament, &rule.tournament, tournament::check);
        judge.run(Code::RuleDeal, &rule.deal, deal::check);
        judge.run(Code::RuleReach, &rule.reach, reach::check);
    })
}

/// Checks the `same_back` rules. `back` gives the fingerprint of the back of the card at an index
/// of `deck.cards`, or nothing if the card has no back or it could not be drawn.
pub(crate) fn same_backs(deck: &Deck, back: &dyn Fn(usize) -> Option<u128>) -> Verdict {
    let is_asked = |rule: &&Placed<Rule>| rule.value.same_back.get() == Some(&true);
    let mut verdict = judge(deck, deck.rules.iter().filter(is_asked), |rule, judge| {
        judge.run(Code::RuleSameBack, &rule.same_back, |_, group, proof| {
            backs::check(back, group, proof)
        });
    });
    // `check` has reported the rules that are malformed.
    verdict
        .diagnostics
        .retain(|found| found.kind().is_failed_rule());
    verdict
}
