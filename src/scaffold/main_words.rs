//! The columns that a card cannot do without: what they call each row, and their language.

use super::column::Column;
use super::decisions::ColumnRole as Role;
use super::roles::Casting;
use super::vocabulary;
use crate::base::diagnostic::{Code, Diagnostic, Place, some_of};

const NAMING: [Role; 5] = [
    Role::Question,
    Role::Word,
    Role::Name,
    Role::Answer,
    Role::Match,
];

pub(super) fn name_of_row(casting: &Casting, row: usize) -> String {
    let columns = NAMING
        .iter()
        .chain(&[Role::Picture])
        .filter_map(|role| casting.first(*role));
    let name = columns
        .map(|column| &column.cells[row])
        .find(|cell| !cell.is_blank());
    name.map(ToString::to_string).unwrap_or_default()
}

/// A warning for each column of main words in which a row has none.
pub(super) fn gaps(casting: &Casting, table: &str) -> Vec<Diagnostic> {
    let warning = |column: &Column| {
        let rows = casting.sheet.rows.iter().zip(&column.cells);
        let rows = Vec::from_iter(rows.filter(|it| it.1.is_blank()).map(|it| *it.0));
        let cells = Vec::from_iter(rows.iter().map(|row| format!("{}{row}", column.letter())));
        let cause = format!("a card is left without words by {}", some_of(&cells, 8));
        let warning = Diagnostic::warning(Code::RulePresent, cause)
            .hint("fill in each empty cell, or delete its row");
        Some(warning.at(Place::row(table, *rows.first()?)))
    };
    NAMING
        .iter()
        .filter_map(|role| warning(casting.first(*role)?))
        .collect()
}

/// The language of the longest words, since those are what is hyphenated.
pub(super) fn language(casting: &Casting) -> &'static str {
    const SAMPLE_ROWS: usize = 100;
    let columns = &casting.sheet.columns;
    let longest_word = |column: &&Column| {
        let words = column.texts.iter().flat_map(|text| text.split_whitespace());
        words.map(|word| word.chars().count()).max()
    };
    let main = NAMING
        .iter()
        .filter_map(|role| casting.first(*role))
        .max_by_key(longest_word);
    let texts = columns
        .iter()
        .filter(|it| !it.names_pictures())
        .flat_map(|it| it.texts.iter().take(SAMPLE_ROWS));
    main.and_then(|it| vocabulary::language_named(it.header.as_deref()?))
        .unwrap_or_else(|| {
            let text = Vec::from_iter(texts.map(String::as_str)).join(" ");
            vocabulary::language_of(columns.iter().filter_map(|it| it.header.as_deref()), &text)
        })
}
