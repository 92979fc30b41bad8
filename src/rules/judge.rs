//! Runs each rule's checks on each of its groups, and words the outcome.

use super::finding::{Checked, Finding, Proof, malformed, proves_nothing, required};
use super::groups::{self, Group, Groups};
use super::wording;
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Place, Severity};
use crate::deck::file::{Rule, RuleSeverity, Setting};
use crate::deck::{Deck, Placed};
use crate::expr::Work;

#[derive(Debug, Default)]
pub(crate) struct Verdict {
    pub diagnostics: Vec<Diagnostic>,
    /// What each rule that holds has shown.
    pub proved: Vec<String>,
}

/// Runs the checks of one rule.
pub(super) struct Judge<'a, 'd> {
    rule: &'d Rule,
    groups: Groups<'d>,
    proof: &'a mut Proof<'d>,
    faults: &'a mut Diagnostics,
    shown: Vec<String>,
    has_failed: bool,
}

pub(super) fn judge<'d>(
    deck: &'d Deck,
    rules: impl IntoIterator<Item = &'d Placed<Rule>>,
    checks: impl Fn(&Rule, &mut Judge),
) -> Verdict {
    let mut proof = Proof {
        deck,
        work: Work::for_deck(),
    };
    let mut faults = Diagnostics::default();
    let mut proved = Vec::new();
    for Placed { value: rule, place } in rules {
        let groups = check_shape(rule).and_then(|()| Groups::new(rule, &mut proof));
        match groups {
            Err(fault) => faults.push(fault.at(place.clone())),
            Ok(groups) => {
                let mut judge = Judge {
                    rule,
                    groups,
                    proof: &mut proof,
                    faults: &mut faults,
                    shown: Vec::new(),
                    has_failed: false,
                };
                checks(rule, &mut judge);
                proved.extend(judge.summary());
            }
        }
        if let Err(fault) = proof.work.charge(0) {
            // The rules after this one go unchecked, which no forced or allowed failure may hide.
            if !faults.has(Code::Limit) {
                faults.push(fault.at(place.clone()));
            }
            break;
        }
    }
    Verdict {
        diagnostics: faults.into_vec(),
        proved,
    }
}

impl Judge<'_, '_> {
    /// Runs one check, if the rule has its key, on every group.
    pub fn run<T>(
        &mut self,
        code: Code,
        key: &Setting<T>,
        check: impl Fn(&T, &Group, &mut Proof) -> Checked,
    ) {
        let Some(Placed { value, place }) = key.placed() else {
            return;
        };
        let mut shown = indexmap::IndexSet::new();
        let mut failures = Vec::new();
        // Only a count that names 0 asks for no cards. Any other check would pass on nothing.
        let count = self.rule.count.get().filter(|_| code == Code::RuleCount);
        let scope = self.proof.deck.shared_scope();
        let bounds = count.and_then(|it| it.bounds(&scope, &mut self.proof.work).ok());
        let allows_none = bounds.is_some_and(|it| it.low == Some(0.0));
        if self.groups.all.is_empty() {
            let cause = format!("{}, so this rule proves nothing", self.groups.why_empty());
            return self.fail(
                Diagnostic::error(Code::RuleEmpty, cause).hint("mend the rule, or add the cards"),
                place,
            );
        }
        for group in &self.groups.all {
            let mut finding = check(value, group, self.proof);
            if matches!(finding, Ok(Finding::Holds(_))) && group.cards.is_empty() && !allows_none {
                finding = proves_nothing("there are no cards to check");
            }
            match finding {
                Err(fault) => {
                    self.has_failed = true;
                    return self.faults.push(fault.at(place.clone()));
                }
                Ok(Finding::Holds(words)) => _ = shown.insert(words),
                Ok(Finding::Unknown) => self.has_failed = true,
                Ok(Finding::Fails(failure)) => {
                    failures.push((group, failure));
                    if failures.len() == groups::MOST_FAILURES {
                        break;
                    }
                }
            }
        }
        if let Some(fault) = self.groups.failure(code, failures) {
            return self.fail(fault, place);
        }
        let shown: Vec<String> = shown.into_iter().collect();
        self.shown.push(wording::listed(&shown, 3, " or "));
    }

    fn fail(&mut self, mut fault: Diagnostic, place: &Place) {
        if let Some(filter) = self.rule.r#where.get() {
            fault = fault.note(format!("among the cards where {}", filter.text()));
        }
        if let Some(name) = self.rule.name.get() {
            fault = fault.note(format!("the rule is \"{name}\""));
        }
        if self
            .rule
            .severity
            .get()
            .is_some_and(|it| it.0 == RuleSeverity::Warning)
        {
            fault = fault.with_severity(Severity::Warning);
        }
        self.has_failed = true;
        self.faults.push(fault.at(place.clone()));
    }

    /// What the rule proved, if it holds.
    fn summary(self) -> Option<String> {
        if self.has_failed || self.shown.is_empty() {
            return None;
        }
        let name = self.rule.name.get().map(|name| format!("{name}: "));
        let filter = (self.rule.r#where.get()).map(|filter| format!(", where {}", filter.text()));
        Some(crate::base::diagnostic::printable(&format!(
            "{}{}{}{}",
            name.unwrap_or_default(),
            self.shown.join("; "),
            self.groups.scope(),
            filter.unwrap_or_default()
        )))
    }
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
