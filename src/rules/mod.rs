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
mod reach;
#[cfg(test)]
mod tests;
mod tournament;
mod wording;

use crate::deck::file::{Key, Rule, RuleSeverity};
use crate::deck::{Deck, Placed, Work};
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Severity};
pub(crate) use composition::{composition, distribution};
use groups::{Group, Groups};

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
            judge.run("rule-count", &rule.count, counts::count);
            judge.run("rule-complete", &rule.complete, complete::check);
            judge.run("rule-sum", &rule.sum, |sum, group, context| {
                counts::sum(sum, &rule.equals, group, context)
            });
            judge.run("rule-unique", &rule.unique, cards::unique);
            judge.run("rule-present", &rule.present, cards::present);
            judge.run("rule-values", &rule.values, cards::values);
            judge.run("rule-every", &rule.every, cards::every);
            judge.run("rule-tournament", &rule.tournament, tournament::check);
            judge.run("rule-deal", &rule.deal, deal::check);
            judge.run("rule-reach", &rule.reach, reach::check);
        },
    )
}

/// Checks the `same_back` rules. `back` gives the fingerprint of the back of the card at an index
/// of `deck.cards`, or nothing if the card has no back or it could not be drawn.
pub(crate) fn same_backs(deck: &Deck, back: &dyn Fn(usize) -> Option<u128>) -> Verdict {
    let is_asked = |rule: &&Placed<Rule>| rule.value.same_back.get() == Some(&true);
    let rules: Vec<_> = deck.rules.iter().filter(is_asked).collect();
    let mut verdict = judge(deck, &rules, |rule, judge| {
        judge.run("rule-same-back", &rule.same_back, |_, group, context| {
            backs::check(back, group, context)
        });
    });
    // `check` has reported the rules that are malformed.
    verdict
        .diagnostics
        .retain(|found| found.code().starts_with("rule-"));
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

/// Runs the checks of one rule.
struct Judge<'a, 'd> {
    rule: &'d Rule,
    groups: Groups<'d>,
    context: &'a mut Context<'d>,
    faults: &'a mut Diagnostics,
    shown: Vec<String>,
    has_failed: bool,
}

fn judge<'d>(
    deck: &'d Deck,
    rules: &[&'d Placed<Rule>],
    checks: impl Fn(&Rule, &mut Judge),
) -> Verdict {
    let mut context = Context {
        deck,
        work: Work::for_deck(),
    };
    let mut faults = Diagnostics::default();
    let mut proved = Vec::new();
    for Placed { value: rule, place } in rules {
        let groups = check_shape(rule).and_then(|()| Groups::new(rule, &mut context));
        match groups {
            Err(fault) => faults.push(fault.at(place.clone())),
            Ok(groups) => {
                let mut judge = Judge {
                    rule,
                    groups,
                    context: &mut context,
                    faults: &mut faults,
                    shown: Vec::new(),
                    has_failed: false,
                };
                checks(rule, &mut judge);
                proved.extend(judge.summary());
            }
        }
        if let Err(fault) = context.work.charge(0) {
            if !faults.has_errors() {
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

fn malformed(cause: impl Into<String>) -> Diagnostic {
    Diagnostic::error("key-required", cause)
}

/// A key that a check cannot do without.
fn required<'k, T>(key: &'k Key<T>, name: &str, example: &str) -> Result<&'k T, Diagnostic> {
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

impl Judge<'_, '_> {
    /// Runs one check, if the rule has its key, on every group.
    fn run<T>(
        &mut self,
        code: &'static str,
        key: &Key<T>,
        check: impl Fn(&T, &Group, &mut Context) -> Checked,
    ) {
        const MOST_GROUPS_SHOWN: usize = 20;
        let Some(Placed { value, place }) = key.placed() else {
            return;
        };
        let mut shown = indexmap::IndexSet::new();
        let mut failures = Vec::new();
        let mut failed = 0;
        // Only a count that names 0 asks for no cards. Any other check would pass on nothing.
        let allows_none =
            code == "rule-count" && self.rule.count.get().is_some_and(|it| it.low == Some(0.0));
        if self.groups.all.is_empty() {
            let cause = format!("{}, so this rule proves nothing", self.groups.why_empty());
            return self.fail(
                Diagnostic::error("rule-empty", cause).hint("mend the rule, or add the cards"),
                place,
            );
        }
        for group in &self.groups.all {
            let finding = match check(value, group, self.context) {
                Ok(Finding::Holds(_)) if group.cards.is_empty() && !allows_none => Finding::Fails {
                    cause: "there are no cards to check, so this rule proves nothing".into(),
                    notes: Vec::new(),
                },
                Ok(finding) => finding,
                Err(fault) => {
                    self.has_failed = true;
                    return self.faults.push(fault.at(place.clone()));
                }
            };
            match finding {
                Finding::Holds(words) => _ = shown.insert(words),
                Finding::Unknown => self.has_failed = true,
                Finding::Fails { cause, notes } => {
                    failed += 1;
                    if failed <= MOST_GROUPS_SHOWN {
                        failures.push((group.label(), cause, notes));
                    }
                }
            }
        }
        if let Some(fault) = self.groups.failure(code, failures, failed) {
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
        Some(crate::diagnostic::printable(&format!(
            "{}{}{}{}",
            name.unwrap_or_default(),
            self.shown.join("; "),
            self.groups.scope(),
            filter.unwrap_or_default()
        )))
    }
}
