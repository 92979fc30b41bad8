//! One column, and what its cells look like.

use indexmap::IndexSet;

use super::vocabulary::{self, Meaning};
use crate::expr::Value;
use crate::table::{field_name, has_picture_extension, letters};

pub(super) struct Column {
    /// From 0.
    pub place: u32,
    pub header: Option<String>,
    pub meaning: Option<Meaning>,
    /// One for each row, empty ones included.
    pub cells: Vec<Value>,
    /// The cells that are not empty, as they print.
    pub texts: Vec<String>,
}

/// `12`, `3.5 kg`, `$40` or `~1,200`, but not `3 of a kind wins`.
pub(super) fn is_figure(text: &str) -> bool {
    let amount = text.trim_start_matches(|c: char| !c.is_alphanumeric());
    amount.starts_with(|c: char| c.is_ascii_digit())
        && amount.chars().filter(|c| c.is_alphabetic()).count() <= 8
        && amount.chars().count() <= 16
}

impl Column {
    pub fn new(place: u32, header: Option<String>, cells: Vec<Value>) -> Self {
        let filled = cells.iter().filter(|cell| !cell.is_blank());
        Self {
            meaning: (header.as_deref().and_then(vocabulary::meaning)).map(|it| it.0),
            texts: filled.map(Value::to_string).collect(),
            place,
            header,
            cells,
        }
    }

    pub fn letter(&self) -> String {
        letters(self.place)
    }

    pub fn means(&self, meaning: Meaning) -> bool {
        self.meaning == Some(meaning)
    }

    /// Whether this is true of at least three quarters of its filled cells, and it has some.
    pub fn is_mostly(&self, test: impl Fn(&str) -> bool) -> bool {
        let passing = self.texts.iter().filter(|text| test(text)).count();
        passing > 0 && 4 * passing >= 3 * self.texts.len()
    }

    pub fn holds_figures(&self) -> bool {
        // A dash or an `X` stands for a number that a card lacks.
        self.texts.iter().any(|text| is_figure(text))
            && self.is_mostly(|text| {
                is_figure(text) || matches!(text, "-" | "–" | "—" | "X" | "*" | "?")
            })
    }

    /// Whether its header is like `B`, `Option 2` or `Answer C`.
    pub fn is_choice(&self) -> bool {
        let words = vocabulary::words(self.header.as_deref().unwrap_or_default());
        match &words[..] {
            [letter] => matches!(letter.as_bytes(), [b'a'..=b'f']),
            [_, mark] => {
                matches!(mark.as_bytes(), [b'a'..=b'f' | b'1'..=b'6'])
                    && matches!(self.meaning, None | Some(Meaning::Answer))
            }
            _ => false,
        }
    }

    /// `name`, of `Name [en]`.
    pub fn translated(&self) -> Option<String> {
        let (stem, tag) = self
            .header
            .as_deref()?
            .strip_suffix(']')?
            .rsplit_once('[')?;
        let language = tag.split(['-', '_']).next()?;
        (language.len() == 2 && !self.holds_figures()).then(|| field_name(stem))
    }

    pub fn names_pictures(&self) -> bool {
        self.is_mostly(has_picture_extension)
    }

    /// Its filled cells, if all are whole numbers.
    pub fn whole_numbers(&self) -> Option<Vec<i64>> {
        let filled = self.cells.iter().filter(|cell| !cell.is_blank());
        filled.map(Value::as_int).collect()
    }

    /// Whether it only counts the rows, from 0 or 1.
    pub fn counts_rows(&self) -> bool {
        self.whole_numbers().is_some_and(|numbers| {
            numbers.len() > 2
                && matches!(numbers[0], 0 | 1)
                && numbers
                    .iter()
                    .zip(numbers[0]..)
                    .all(|(number, due)| *number == due)
        })
    }

    /// Its different values, in order of appearance.
    pub fn values(&self) -> IndexSet<&str> {
        self.texts.iter().map(String::as_str).collect()
    }

    pub fn is_full(&self) -> bool {
        self.texts.len() == self.cells.len()
    }

    pub fn has_no_repeats(&self) -> bool {
        let filled = self.cells.iter().filter(|cell| !cell.is_blank());
        IndexSet::<_>::from_iter(filled.map(Value::identity)).len() == self.texts.len()
    }

    /// In characters.
    pub fn longest(&self) -> usize {
        (self.texts.iter().map(|text| text.chars().count()).max()).unwrap_or(0)
    }

    /// Whether a few short values recur in it, as the names of groups do.
    pub fn holds_groups(&self) -> bool {
        let groups = self.values().len();
        (2..=12).contains(&groups)
            && 2 * groups <= self.texts.len()
            && 2 * self.texts.len() > self.cells.len()
            && self.longest() <= 24
            && !self.holds_figures()
    }
}
