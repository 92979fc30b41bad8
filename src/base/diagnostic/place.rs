//! Where something was written.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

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
        self.span().map_or("", |(text, span)| &text[span])
    }

    /// The whole text and these bytes of it, if this is a part of a text.
    pub(super) fn span(&self) -> Option<(&str, Range<usize>)> {
        match &self.within {
            Within::Span(text, span) => Some((text, span.clone())),
            _ => None,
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
