//! Gathers the diagnostics of a run.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::{Code, Culprit, Diagnostic, Place, Severity};

/// Everything found in one run, in the order found. One cause on many cards is one entry.
#[derive(Clone, Debug, Default)]
pub(crate) struct Diagnostics(IndexMap<Cause, (Diagnostic, IndexSet<Arc<str>>)>);

type Cause = (Severity, Code, String, Option<Place>, Option<Culprit>);

impl Diagnostics {
    pub fn push(&mut self, mut diagnostic: Diagnostic) {
        let cards = std::mem::take(&mut diagnostic.0.cards);
        let it = &*diagnostic.0;
        let (cause, place, culprit) = (it.cause.clone(), it.place.clone(), it.culprit.clone());
        let entry = self.0.entry((it.severity, it.code, cause, place, culprit));
        entry
            .or_insert((diagnostic, IndexSet::new()))
            .1
            .extend(cards);
    }

    pub fn has_errors(&self) -> bool {
        self.0.values().any(|(diagnostic, _)| diagnostic.is_error())
    }

    pub fn has(&self, code: Code) -> bool {
        self.0.values().any(|(found, _)| found.kind() == code)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn into_vec(self) -> Vec<Diagnostic> {
        let join = |(mut diagnostic, cards): (Diagnostic, IndexSet<Arc<str>>)| {
            diagnostic.0.cards = cards.into_iter().collect();
            diagnostic
        };
        self.0.into_values().map(join).collect()
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, found: I) {
        found
            .into_iter()
            .for_each(|diagnostic| self.push(diagnostic));
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        let mut all = Self::default();
        all.push(diagnostic);
        all
    }
}

#[cfg(test)]
mod tests {
    use super::super::Source;
    use super::*;

    #[test]
    fn one_cause_on_many_cards_is_one_diagnostic() {
        let source = Source {
            name: "a.svg".into(),
            text: "one\ntwo\n".into(),
        };
        let mut all = Diagnostics::default();
        for id in ["a", "b", "a"] {
            all.push(
                Diagnostic::error(Code::Limit, "wrong")
                    .at(source.at(4..7))
                    .on_card(id),
            );
        }
        let [only] = &all.into_vec()[..] else {
            panic!("not joined")
        };
        assert_eq!(only.message(), "wrong (2 cards: `a`, `b`)");
        assert_eq!(only.line(), Some(2));
        assert!(only.to_string().contains("a.svg:2:1"));
    }
}
