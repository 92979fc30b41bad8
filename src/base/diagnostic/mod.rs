//! Faults and advice as data: what is wrong, where, and the way out.

mod gathering;
mod place;
mod showing;
mod wording;

use std::fmt;
use std::sync::Arc;

use indexmap::IndexSet;

pub use super::codes::Code;
pub(crate) use gathering::Diagnostics;
pub(crate) use place::{Culprit, Place, Placed, Source};
pub(crate) use wording::{bare_option, nearest, option, some_of};
pub use wording::{counted, listed, printable, printable_name};

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Advice. The output is still written.
    Warning,
    /// A fault. Nothing is written.
    Error,
}

/// One fault in a deck, or one piece of advice about it. `Display` shows it with its source line.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    severity: Severity,
    code: Code,
    cause: String,
    place: Option<Place>,
    culprit: Option<Culprit>,
    cards: Vec<Arc<str>>,
    notes: Vec<String>,
    hint: Option<String>,
    has_stand_in: bool,
}

impl Diagnostic {
    /// Whether this is a fault or advice.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// A stable name for this kind of diagnostic, such as `rule-count`.
    pub fn code(&self) -> &'static str {
        self.0.code.name()
    }

    /// The same as [`Self::code`], to match on.
    pub fn kind(&self) -> Code {
        self.0.code
    }

    /// What is wrong, and on which cards. The wording may change between releases.
    pub fn message(&self) -> String {
        match self.0.cards.as_slice() {
            // A failed rule says in its notes what is wrong with which card.
            cards if cards.is_empty() || self.0.code.is_failed_rule() => self.0.cause.clone(),
            [card] => format!("{} (card `{card}`)", self.0.cause),
            cards => format!(
                "{} ({} cards: {})",
                self.0.cause,
                cards.len(),
                some_of(cards, 5)
            ),
        }
    }

    /// The file at fault, if there is one.
    pub fn file(&self) -> Option<&str> {
        self.0.place.as_ref().map(|place| &*place.file)
    }

    /// The line or spreadsheet row at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref()?.line()
    }

    /// The ids of all the cards that have the fault. A failed rule gives the odd one out first.
    pub fn cards(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.cards.iter().map(|id| &**id)
    }

    /// Further facts, a line to each.
    pub fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// The way out, which JSON calls `hint`.
    pub fn hint_text(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }

    /// The same as a warning, if it is about a missing picture or font that has a stand-in. That is
    /// how a forced build and the preview report it.
    #[must_use]
    pub fn in_prototype(self) -> Self {
        if self.0.has_stand_in {
            self.with_severity(Severity::Warning)
        } else {
            self
        }
    }

    pub(crate) fn error(code: Code, cause: impl Into<String>) -> Self {
        Self(Box::new(Details {
            severity: Severity::Error,
            code,
            cause: cause.into(),
            place: None,
            culprit: None,
            cards: Vec::new(),
            notes: Vec::new(),
            hint: None,
            has_stand_in: false,
        }))
    }

    /// A wrong call, such as two options that cannot go together.
    pub(crate) fn usage(cause: impl Into<String>) -> Self {
        Self::error(Code::Usage, cause)
    }

    /// This fault as a wrong call, because it lies in an option's value.
    pub(crate) fn into_usage(mut self) -> Self {
        self.0.code = Code::Usage;
        self
    }

    pub(crate) fn warning(code: Code, cause: impl Into<String>) -> Self {
        let is_known = code.can_warn() || code == Code::ReadOutside;
        debug_assert!(is_known, "`allow` must know {code:?}");
        Self::error(code, cause).with_severity(Severity::Warning)
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    /// Says that `what` has been drawn in place of the thing that is missing.
    pub(crate) fn with_stand_in(mut self, what: &str) -> Self {
        self = self.note(format!(
            "with {}, {what} prints in its place",
            option("force")
        ));
        self.0.has_stand_in = true;
        self
    }

    /// Whether the stand-in is a picture's.
    pub(crate) fn has_grey_box(&self) -> bool {
        self.0.has_stand_in && self.0.code != Code::FontMissing
    }

    pub(crate) fn has_stand_in(&self) -> bool {
        self.0.has_stand_in
    }

    /// Says where the fault is, unless a more exact place is known already.
    pub(crate) fn at(mut self, place: Place) -> Self {
        self.0.place.get_or_insert(place);
        self
    }

    /// Puts the fault where its culprit was written, so that there is no more to trace.
    pub(crate) fn moved_to(mut self, place: Place) -> Self {
        (self.0.place, self.0.culprit) = (Some(place), None);
        self
    }

    pub(crate) fn place(&self) -> Option<&Place> {
        self.0.place.as_ref()
    }

    /// The message, without its cards.
    pub(crate) fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Names the value that is wrong, so that the fault can be reported where that was written.
    pub(crate) fn about(mut self, value: impl fmt::Display) -> Self {
        let value = value.to_string();
        self.0.culprit = (!value.trim().is_empty()).then(|| Culprit::Value(value.trim().into()));
        self
    }

    /// As [`Self::about`], for a part of a longer text.
    pub(crate) fn about_words(mut self, words: &str) -> Self {
        self.0.culprit = Some(Culprit::Words(words.into()));
        self
    }

    pub(crate) fn culprit(&self) -> Option<&Culprit> {
        self.0.culprit.as_ref()
    }

    pub(crate) fn with_cards_of(mut self, others: impl Iterator<Item = Self>) -> Self {
        let more = others.flat_map(|other| other.0.cards);
        let cards: IndexSet<Arc<str>> = self.0.cards.drain(..).chain(more).collect();
        self.0.cards.extend(cards);
        self
    }

    /// Names a card that has the fault. [`Diagnostics`] joins those that differ only in this.
    pub(crate) fn on_card(mut self, id: impl Into<Arc<str>>) -> Self {
        self.0.cards.push(id.into());
        self
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        // The note on a stand-in stays last, beside the other way out.
        let at = self.0.notes.len() - usize::from(self.0.has_stand_in);
        self.0.notes.insert(at, note.into());
        self
    }

    /// Gives the way out.
    pub(crate) fn hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(hint.into());
        self
    }

    /// Suggests the known name nearest to `wrong`, or lists the names if none is near.
    pub(crate) fn suggest<'a>(self, wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<&str> = known.into_iter().collect();
        match nearest(wrong, known.iter().copied()) {
            Some(name) => self.hint(format!("did you mean `{name}`?")),
            None if known.is_empty() => self,
            None => self.hint(format!("choose from {}", some_of(&known, 20))),
        }
    }

    /// Whether this is a fault, and not advice.
    pub fn is_error(&self) -> bool {
        self.0.severity == Severity::Error
    }
}
