//! Faults and advice as data: what is wrong, where, and the way out.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use indexmap::{IndexMap, IndexSet};

pub use super::codes::Code;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Advice. The output is still written.
    Warning,
    /// A fault. Nothing is written.
    Error,
}

/// The text of a file, with the name that people know it by.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub name: Arc<str>,
    pub text: Arc<str>,
}

impl Source {
    /// The place of these bytes of the text.
    pub fn at(&self, span: Range<usize>) -> Place {
        let start = self.text.floor_char_boundary(span.start);
        let end = self.text.ceil_char_boundary(span.end).max(start);
        Place {
            file: self.name.clone(),
            within: Within::Span(self.text.clone(), start..end),
        }
    }
}

/// A file, or a part of one.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub file: Arc<str>,
    within: Within,
}

#[derive(Clone, Debug)]
enum Within {
    Whole,
    Row(usize),
    Span(Arc<str>, Range<usize>),
}

impl Place {
    pub fn file(file: impl Into<Arc<str>>) -> Self {
        Self {
            file: file.into(),
            within: Within::Whole,
        }
    }

    /// A spreadsheet's row, counted from 1.
    pub fn row(file: impl Into<Arc<str>>, row: usize) -> Self {
        Self {
            file: file.into(),
            within: Within::Row(row),
        }
    }

    /// The line or row, counted from 1.
    pub fn line(&self) -> Option<usize> {
        match &self.within {
            Within::Whole => None,
            Within::Row(row) => Some(*row),
            Within::Span(text, span) => Some(text[..span.start].matches('\n').count() + 1),
        }
    }

    /// What is written there, if this is a part of a text.
    pub fn text(&self) -> &str {
        match &self.within {
            Within::Span(text, span) => &text[span.clone()],
            _ => "",
        }
    }

    fn start(&self) -> usize {
        match &self.within {
            Within::Whole => 0,
            Within::Row(row) => *row,
            Within::Span(_, span) => span.start,
        }
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        self.start() == other.start() && self.file == other.file
    }
}

impl Eq for Place {}

impl Hash for Place {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.file, self.start()).hash(hasher);
    }
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match (&self.within, self.line()) {
            (Within::Row(row), _) => write!(out, "{}, row {row}", self.file),
            (_, Some(line)) => write!(out, "{}:{line}", self.file),
            (_, None) => write!(out, "{}", self.file),
        }
    }
}

/// A value, and where it was written.
#[derive(Clone, Debug)]
pub(crate) struct Placed<T> {
    pub value: T,
    pub place: Place,
}

/// What a diagnostic finds wrong, if that may have been written somewhere else than where it is used.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Culprit {
    /// A whole value, or one item of a list with commas.
    Value(Arc<str>),
    /// Some part of a text.
    Words(Arc<str>),
}

impl Culprit {
    pub fn text(&self) -> &Arc<str> {
        let (Self::Value(text) | Self::Words(text)) = self;
        text
    }

    pub fn is_in(&self, written: &str) -> bool {
        match self {
            Self::Value(value) => (written.split(',').chain([written]))
                .any(|item| item.trim().trim_matches(['"', '\'']) == &**value),
            Self::Words(words) => written.contains(&**words),
        }
    }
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

    /// As `Display` shows it, with a terminal's colours.
    pub fn styled(&self) -> String {
        self.render(&Renderer::styled())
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

    fn render(&self, renderer: &Renderer) -> String {
        let level = if self.is_error() {
            Level::ERROR
        } else {
            Level::WARNING
        };
        let mut group = Group::with_title(level.primary_title(self.message()).id(self.code()));
        if let Some(place) = &self.0.place {
            group = match &place.within {
                Within::Span(text, span) if !is_on_long_line(text, span.start) => {
                    // One line is enough to find the place, and an element may run to thousands.
                    let first_line = text[span.clone()].lines().next().unwrap_or_default();
                    let marked = span.start..span.start + first_line.len();
                    let snippet = Snippet::source(&**text).path(printable_name(&place.file));
                    group.element(snippet.annotation(AnnotationKind::Primary.span(marked)))
                }
                _ => group.element(Origin::path(printable_name(&place.to_string()))),
            };
        }
        let notes = self
            .0
            .notes
            .iter()
            .map(|note| Level::NOTE.no_name().message(printable(note)));
        let hint = self
            .0
            .hint
            .iter()
            .map(|hint| Level::HELP.message(printable(hint)));
        let shown = renderer.render(&[group.elements(notes).elements(hint)]);
        // The renderer makes the ASCII controls of a title or a quoted line harmless, but not these.
        shown.replace(|c| matches!(c, '\u{80}'..='\u{9f}'), "\u{fffd}")
    }
}

/// As `deckpress check` writes it in JSON.
impl serde::Serialize for Diagnostic {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let json = serde_json::json!({
            "severity": if self.is_error() { "error" } else { "warning" },
            "code": self.code(),
            "message": self.message(),
            "file": self.file(),
            "line": self.line(),
            "cards": self.cards().collect::<Vec<_>>(),
            "notes": self.notes(),
            "hint": self.hint_text(),
        });
        json.serialize(serializer)
    }
}

/// Quoting a line takes many times its size, and one line may hold a whole photograph.
fn is_on_long_line(text: &str, at: usize) -> bool {
    let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
    text[start..]
        .lines()
        .next()
        .is_some_and(|line| line.len() > 1 << 20)
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.render(&Renderer::plain()))
    }
}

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

/// The known name that `wrong` is most likely a slip for.
pub(crate) fn nearest<'a>(
    wrong: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    // Comparing takes quadratic time, and nobody mistypes a name this long.
    let wrong: String = wrong.to_lowercase().chars().take(200).collect();
    let allowed = wrong.chars().count().div_ceil(3);
    known
        .into_iter()
        .filter(|name| name.len() <= 1000)
        .map(|name| (strsim::osa_distance(&wrong, &name.to_lowercase()), name))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}

/// The first `most` names in backquotes, and how many more there are.
pub(crate) fn some_of(names: &[impl fmt::Display], most: usize) -> String {
    let shown: Vec<String> = names
        .iter()
        .take(most)
        .map(|name| format!("`{name}`"))
        .collect();
    match names.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// How a message names an option, such as `changed-since`: as a flag only if there is a command line.
pub(crate) fn option(name: &str) -> String {
    format!("`{}`", bare_option(name))
}

/// As [`option`], without the backquotes.
pub(crate) fn bare_option(name: &str) -> String {
    let dashes = if cfg!(feature = "cli") { "--" } else { "" };
    format!("{dashes}{name}")
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// A count with its noun: `1 card`, `52 cards`.
pub fn counted<N: fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    let ending = if count == N::from(1) { "" } else { "s" };
    format!("{count} {noun}{ending}")
}

/// A deck's text with its control characters made harmless to a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}

/// As [`printable`], for a file's name, which must also stay on its line.
pub fn printable_name(name: &str) -> String {
    name.replace(char::is_control, "\u{fffd}")
}

#[cfg(test)]
mod tests {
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

    #[test]
    fn only_a_near_name_is_suggested() {
        assert_eq!(nearest("bled", ["size", "bleed"]), Some("bleed"));
        assert_eq!(nearest("colour", ["size", "bleed"]), None);
    }
}
