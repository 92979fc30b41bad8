//! CSV and TSV as people save them.

use std::cmp::Reverse;

use csv::{ReaderBuilder, StringRecord, Terminator};

use super::cell::{self, Decimals};
use super::grid::{Grid, letters};
use super::options::ReadOptions;
use crate::base::diagnostic::{Code, Diagnostic, Place, Source};
use crate::base::limits;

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
    let rows = Rows::new(text, separator);
    // `csv` keeps a word of memory for each cell of a row, even an empty one.
    let is_too_wide = |row: &str| row.matches('\0').nth(limits::CELLS).is_some();
    if (rows.text.split('\r')).any(|row| row.len() > limits::CELLS && is_too_wide(row)) {
        let cause = format!("a row has more than the limit of {} cells", limits::CELLS);
        return Err(Diagnostic::error(Code::Limit, cause)
            .hint("delete the empty columns")
            .at(Place::file(source.name.clone())));
    }
    let decimals = (options.decimals).unwrap_or_else(|| decimals(&rows, separator));
    let mut grid = Grid::new(source.name.clone());
    for row in rows.iter() {
        let place = || Place::row(source.name.clone(), row.number);
        if row.is_unclosed {
            let column = letters(row.cells.len() as u32 - 1);
            let cause = format!("the quote that opens column {column} is never closed");
            return Err(Diagnostic::error(Code::CsvSyntax, cause)
                .hint("end the cell with `\"`, and write a quote inside it as `\"\"`")
                .at(place()));
        }
        for (column, text) in row.filled() {
            (grid.push(row.number, column, cell::value(text, decimals)))
                .map_err(|fault| fault.at(place()))?;
        }
        if let Some(line) = grid.lines.last_mut().filter(|it| it.number == row.number) {
            line.width = Some(row.cells.len());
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

struct Shape {
    width: usize,
    numbers: usize,
    /// Cells that start with a space, as after a comma in a sentence.
    spaced: usize,
    has_stray_quote: bool,
}

/// How well `separator` splits the text; more is better.
fn fit(text: &str, separator: char) -> Option<(isize, Reverse<usize>, usize)> {
    let sample = &text[..text.floor_char_boundary(1 << 20)];
    let shape = |row: Row| {
        let is_number = |text: &str| text.starts_with(|c: char| c.is_ascii_digit());
        Shape {
            width: row.cells.len(),
            numbers: row.filled().filter(|(_, text)| is_number(text)).count(),
            spaced: row.cells.iter().filter(|it| it.starts_with(' ')).count(),
            has_stray_quote: row.has_stray_quote,
        }
    };
    let all = Rows::new(sample, separator);
    let filled = all.iter().filter(|row| row.filled().next().is_some());
    let rows: Vec<Shape> = filled.take(SAMPLE_ROWS).map(shape).collect();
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
    let strays = rows.iter().filter(|row| row.has_stray_quote).count();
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

fn decimals(rows: &Rows, separator: char) -> Decimals {
    if separator == ',' {
        return Decimals::Point;
    }
    let (mut points, mut commas) = (false, false);
    for row in rows.iter().take(limits::CELLS) {
        for (_, text) in row.filled() {
            points |= cell::could_mark_thousands(text, '.') == Some(false);
            commas |= cell::could_mark_thousands(text, ',') == Some(false);
        }
    }
    // Spreadsheets write semicolons where the comma is taken for decimals.
    match (separator == ';', commas, points) {
        (true, true, _) | (true, _, false) | (false, true, false) => Decimals::Comma,
        _ => Decimals::Point,
    }
}

struct Row {
    /// From 1. Empty rows count, as they do in a spreadsheet.
    number: usize,
    cells: StringRecord,
    /// Whether a cell has a quote that does not wrap all of it.
    has_stray_quote: bool,
    /// Whether its last cell opens a quote that nothing closes.
    is_unclosed: bool,
}

impl Row {
    /// The cells that say something, with their columns from 0.
    fn filled(&self) -> impl Iterator<Item = (u32, &str)> {
        let cells = (0..).zip(&self.cells).filter(|(_, text)| !text.is_empty());
        (cells.map(|(column, text)| (column, cell::trimmed(text))))
            .filter(|(_, text)| !text.is_empty())
    }
}

/// A text made regular for `csv`, which would misread `a, "b, c"`, drop the quotes of
/// `"Go!" she said`, and take an unclosed quote for one huge cell.
#[derive(Default)]
struct Rows {
    /// With NUL between cells and CR between rows: decoded text has neither, and `csv` wants bytes.
    text: String,
    /// Where the cells with stray quotes start.
    strays: Vec<usize>,
    is_unclosed: bool,
}

impl Rows {
    fn new(mut rest: &str, separator: char) -> Self {
        let ends = [separator, '\n'];
        let between = if separator == '\n' { "\n" } else { "\0" };
        let marked = |plain: &str| plain.replace(separator, between).replace('\n', "\r");
        let is_blank = |text: &str| text.chars().all(|c| matches!(c, ' ' | '\t'));
        let mut rows = Self::default();
        while let Some((before, opened)) = rest.split_once('"') {
            let (plain, cell) =
                rest.split_at(before.trim_end_matches(|c| !ends.contains(&c)).len());
            rows.text += &marked(plain);
            let is_quoted = is_blank(&before[plain.len()..]);
            let split = if is_quoted {
                closed(opened)
            } else {
                Some(("", opened))
            };
            let (inside, after) = split.unwrap_or_default();
            let (tail, next) = after.split_at(after.find(ends).unwrap_or(after.len()));
            rest = next;
            if is_quoted && split.is_some() && is_blank(tail) {
                rows.text.extend(["\"", inside, "\""]);
                continue;
            }
            rows.strays.push(rows.text.len());
            // After a line's end, the quote that seemed to close it opens a later cell.
            if split.is_none() || inside.contains('\n') {
                rows.text += "\"\"";
                rows.is_unclosed = true;
                return rows;
            }
            let typed = cell[..cell.len() - next.len()].replace('"', "\"\"");
            rows.text.extend(["\"", &typed, "\""]);
        }
        rows.text += &marked(rest);
        rows
    }

    fn iter(&self) -> impl Iterator<Item = Row> {
        let mut reader = ReaderBuilder::new()
            .delimiter(0)
            .terminator(Terminator::Any(b'\r'))
            .has_headers(false)
            .flexible(true)
            .from_reader(self.text.as_bytes());
        let (mut number, mut cells) = (0, StringRecord::new());
        std::iter::from_fn(move || {
            let start = reader.position().byte() as usize;
            reader.read_record(&mut cells).ok().filter(|more| *more)?;
            let end = reader.position().byte() as usize;
            number += 1 + self.text[start..]
                .bytes()
                .take_while(|it| *it == b'\r')
                .count();
            let strays_before = |at| self.strays.partition_point(|stray| *stray < at);
            Some(Row {
                number,
                cells: cells.clone(),
                has_stray_quote: strays_before(start) < strays_before(end),
                is_unclosed: self.is_unclosed && end == self.text.len(),
            })
        })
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
