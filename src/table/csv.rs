//! CSV and TSV as people save them.
//!
//! The splitting is done here because the `csv` crate reads an unclosed quote as one huge cell,
//! misreads `a, "b, c"`, and does not count empty rows, which a spreadsheet's row numbers do.

use std::borrow::Cow;
use std::cmp::Reverse;

use super::cell::{self, Decimals};
use super::grid::{Grid, letters};
use super::options::ReadOptions;
use crate::base::diagnostic::{Code, Diagnostic, Place, Source};

/// In order of preference, where two fit equally well.
const SEPARATORS: [char; 4] = ['\t', ',', ';', '|'];
/// How many rows are looked at to find the separator.
const SAMPLE_ROWS: usize = 200;

pub(super) fn read(source: &Source, options: &ReadOptions) -> Result<Grid, Diagnostic> {
    let (declared, text) = without_declaration(&source.text);
    let separator = match &options.separator {
        Some(given) => one_character(&given.value).map_err(|it| it.at(given.place.clone()))?,
        None => declared.unwrap_or_else(|| separator(text, &source.name)),
    };
    let decimals = options
        .decimals
        .unwrap_or_else(|| decimals(text, separator));
    let mut grid = Grid::new(source.name.clone());
    for cell in Cells::new(text, separator) {
        if cell.is_unclosed {
            let cause = format!(
                "the quote that opens column {} is never closed",
                letters(cell.column)
            );
            return Err(Diagnostic::error(Code::CsvSyntax, cause)
                .hint("end the cell with `\"`, and write a quote inside it as `\"\"`")
                .at(Place::row(source.name.clone(), cell.row)));
        }
        let text = cell::trimmed(&cell.text);
        if !text.is_empty() {
            (grid.push(cell.row, cell.column, cell::value(text, decimals)))
                .map_err(|fault| fault.at(Place::row(source.name.clone(), cell.row)))?;
        }
        if cell.is_last
            && let Some(line) = grid.lines.last_mut().filter(|line| line.number == cell.row)
        {
            line.width = Some(cell.column as usize + 1);
        }
    }
    Ok(grid)
}

fn one_character(text: &str) -> Result<char, Diagnostic> {
    let text = if text.eq_ignore_ascii_case("tab") {
        "\t"
    } else {
        text
    };
    (text.parse().ok().filter(|c| !matches!(c, '"' | '\n'))).ok_or_else(|| {
        Diagnostic::error(Code::WrongValue, format!("`{text}` cannot separate cells"))
            .hint("give one character, such as \";\", or \"tab\"")
    })
}

/// Takes off Excel's first line, `sep=;`, which a spreadsheet does not count as a row.
fn without_declaration(text: &str) -> (Option<char>, &str) {
    let declared = text.split_once('\n').and_then(|(first, rest)| {
        let (word, value) = first.trim_start_matches('"').split_once('=')?;
        word.eq_ignore_ascii_case("sep")
            .then_some((Some(value.chars().next()?), rest))
    });
    declared.unwrap_or((None, text))
}

/// The separator that gives the most rows the width of a believable header.
fn separator(text: &str, name: &str) -> char {
    let best = (SEPARATORS.iter().rev())
        .filter_map(|separator| Some((fit(text, *separator)?, *separator)))
        .max_by_key(|(fit, _)| *fit);
    match best {
        Some((_, separator)) => separator,
        None if name.to_lowercase().ends_with(".tsv") => '\t',
        // One column: whatever is in a row is one cell.
        None => '\n',
    }
}

#[derive(Default)]
struct Shape {
    width: usize,
    filled: usize,
    numbers: usize,
    /// Cells that start with a space, as after a comma in a sentence.
    spaced: usize,
    /// Cells with a quote that does not wrap the whole cell.
    stray_quotes: usize,
}

/// How well `separator` splits the text; more is better.
fn fit(text: &str, separator: char) -> Option<(isize, Reverse<usize>, usize)> {
    let sample = &text[..text.floor_char_boundary(1 << 20)];
    let mut rows = Vec::new();
    let mut row = Shape::default();
    for cell in Cells::new(sample, separator) {
        let text = cell::trimmed(&cell.text);
        row.width = cell.column as usize + 1;
        row.filled += usize::from(!text.is_empty());
        row.numbers += usize::from(text.starts_with(|c: char| c.is_ascii_digit()));
        row.spaced += usize::from(cell.text.starts_with(' '));
        row.stray_quotes += usize::from(cell.has_stray_quote);
        if cell.is_last {
            rows.extend(Some(std::mem::take(&mut row)).filter(|row| row.filled > 0));
        }
        if rows.len() == SAMPLE_ROWS {
            break;
        }
    }
    let widths = || rows.iter().map(|row| row.width).filter(|width| *width > 1);
    let usual = widths().max_by_key(|width| (widths().filter(|it| it == width).count(), *width))?;
    let first = rows.iter().position(|row| row.width > 1)?;
    let header = &rows[first];
    // Rows above it are a title only if a header and a card follow. If not, this is one column of
    // sentences or of decimal commas.
    let is_words = |row: &Shape| row.width == usual && row.numbers + row.spaced == 0;
    if first > 0 && (widths().count() < 2 || !rows.iter().take(10).any(is_words)) {
        return None;
    }
    let agreeing = widths().filter(|width| *width == usual).count();
    let strays = rows.iter().filter(|row| row.stray_quotes > 0).count();
    // A header that splits says more than any number of cells that happen to.
    let heads = if first == 0 && header.width == usual {
        2
    } else {
        0
    };
    Some((
        (2 * agreeing + heads) as isize - strays as isize,
        Reverse(header.spaced),
        usual,
    ))
}

fn decimals(text: &str, separator: char) -> Decimals {
    if separator == ',' {
        return Decimals::Point;
    }
    let (mut points, mut commas) = (false, false);
    for cell in Cells::new(text, separator).take(crate::base::limits::CELLS) {
        let text = cell::trimmed(&cell.text);
        points |= cell::could_mark_thousands(text, '.') == Some(false);
        commas |= cell::could_mark_thousands(text, ',') == Some(false);
    }
    // Spreadsheets write semicolons where the comma is taken for decimals.
    match (separator == ';', commas, points) {
        (true, true, _) | (true, _, false) | (false, true, false) => Decimals::Comma,
        _ => Decimals::Point,
    }
}

struct Cell<'t> {
    /// From 1.
    row: usize,
    /// From 0.
    column: u32,
    text: Cow<'t, str>,
    is_last: bool,
    is_unclosed: bool,
    has_stray_quote: bool,
}

struct Cells<'t> {
    rest: Option<&'t str>,
    separator: char,
    row: usize,
    column: u32,
}

impl<'t> Cells<'t> {
    fn new(text: &'t str, separator: char) -> Self {
        Self {
            rest: Some(text),
            separator,
            row: 1,
            column: 0,
        }
    }

    /// The text without the spaces that may stand round a quoted cell.
    fn unpadded(&self, text: &'t str) -> &'t str {
        text.trim_start_matches(|c| matches!(c, ' ' | '\t') && c != self.separator)
    }
}

/// Splits the text after an opening quote at the quote that closes it.
fn closed(text: &str) -> Option<(&str, &str)> {
    let mut at = 0;
    loop {
        at += text[at..].find('"')? + 1;
        if !text[at..].starts_with('"') {
            return Some((&text[..at - 1], &text[at..]));
        }
        at += 1;
    }
}

impl<'t> Iterator for Cells<'t> {
    type Item = Cell<'t>;

    fn next(&mut self) -> Option<Cell<'t>> {
        // Spreadsheets pad with millions of empty cells. Only a row's last one says anything.
        let padded = self.rest?;
        let rest = if self.column == 0 {
            padded.trim_start_matches('\n')
        } else {
            padded
        };
        self.row += padded.len() - rest.len();
        let (padded, rest) = (
            rest,
            rest.trim_start_matches(|c| c == self.separator && c != '\n'),
        );
        self.column += ((padded.len() - rest.len()) / self.separator.len_utf8()) as u32;
        let ends = [self.separator, '\n'];
        let quoted = self.unpadded(rest).strip_prefix('"').map(closed);
        let quoted = quoted.map(|cell| cell.map(|(inside, after)| (inside, self.unpadded(after))));
        let (text, after, is_unclosed, has_stray_quote) = match quoted {
            Some(Some((inside, after))) if after.is_empty() || after.starts_with(ends) => {
                let text = if inside.contains('"') {
                    inside.replace("\"\"", "\"").into()
                } else {
                    inside.into()
                };
                (text, after, false, false)
            }
            Some(None) => ("".into(), "", true, true),
            // The quote that seemed to close it opens a later cell.
            Some(Some((inside, _))) if inside.contains('\n') => ("".into(), "", true, true),
            // Typed by hand: `"Go!" she said`.
            Some(Some((_, after))) => {
                let end = rest.len() - after.len() + after.find(ends).unwrap_or(after.len());
                (rest[..end].into(), &rest[end..], false, true)
            }
            None => {
                let (text, after) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
                (text.into(), after, false, text.contains('"'))
            }
        };
        let mut after = after.chars();
        let end = after.next();
        let cell = Cell {
            row: self.row,
            column: self.column,
            text,
            is_last: matches!(end, None | Some('\n')),
            is_unclosed,
            has_stray_quote,
        };
        self.rest = end.map(|_| after.as_str());
        (self.row, self.column) = if cell.is_last {
            (self.row + 1, 0)
        } else {
            (self.row, self.column + 1)
        };
        Some(cell)
    }
}
