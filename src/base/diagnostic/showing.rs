//! A diagnostic as a terminal shows it, and as JSON.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, printable, printable_name};

impl Diagnostic {
    /// As `Display` shows it, with a terminal's colours.
    pub fn styled(&self) -> String {
        self.render(&Renderer::styled())
    }

    fn render(&self, renderer: &Renderer) -> String {
        let level = if self.is_error() {
            Level::ERROR
        } else {
            Level::WARNING
        };
        let mut group = Group::with_title(level.primary_title(self.message()).id(self.code()));
        if let Some(place) = &self.0.place {
            group = match place.span() {
                Some((text, span)) if !is_on_long_line(text, span.start) => {
                    // One line is enough to find the place, and an element may run to thousands.
                    let first_line = text[span.clone()].lines().next().unwrap_or_default();
                    let marked = span.start..span.start + first_line.len();
                    let snippet = Snippet::source(text).path(printable_name(&place.file));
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
