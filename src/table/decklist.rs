//! A decklist: lines such as `3 Ember Warden`, or a sheet with a column of names.
//!
//! Only the deck can tell whether `7 Seas` is one card or seven, so each line has several readings.

use std::sync::{Arc, LazyLock};

use regex::Regex;

use super::allowance::Allowance;
use super::copies::{may_say_copies, not_a_count, says_copies};
use super::grid::{Grid, Line};
use super::options::ReadOptions;
use super::rows::field_name;
use super::workbook::SHEETS_TRIED;
use super::{csv, workbook};
use crate::base::diagnostic::{Code, Diagnostic, Place, Placed, Source};
use crate::base::limits;
use crate::expr::Value;
use crate::files;

/// The fields and columns that hold a card's name, the likeliest first.
pub(crate) const NAME_FIELDS: [&str; 14] = [
    "name",
    "card_name",
    "cardname",
    "title",
    "nombre",
    "nom",
    "nome",
    "naam",
    "titel",
    "titre",
    "título",
    "titolo",
    "karte",
    "card",
];
/// A header may stand under a title.
const HEADER_LINES: usize = 10;

/// What a list that was copied from a chat or a forum stands between.
const FENCE: &str = "```";

/// Words of which the headings and totals of deck builders' lists are made.
const HEADING_WORDS: &str = "about deck decklist list main mainboard maindeck side sideboard board \
    maybeboard extra commander commanders companion tokens total cards creatures spells lands \
    instants sorceries artifacts enchantments planeswalkers other qty quantity count card name";

fn pattern(written: &str) -> Regex {
    Regex::new(written).expect("the pattern is sound")
}

/// A bullet, a box to tick, or the mark of a sideboard.
static LEAD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"^(?:[-*+•·–]\s+(?:\[[ xX]\]\s+)?|SB:\s*)"));
static COMMENT: LazyLock<Regex> = LazyLock::new(|| pattern(r"\s(?:#|//)(?:\D.*)?$"));
/// The ways to write a count, those with it in front first.
static COUNTED: LazyLock<[Regex; 5]> = LazyLock::new(|| {
    [
        r#"^"?(?<count>[0-9]+)"?(?:\s*[xX×*]\s+|\s*[×,;:|]\s*|\s+[-–]\s+|\s+)(?<name>.+)$"#,
        r"^[xX×]?(?<count>[0-9]+)(?:\s+|[xX])(?<name>.+)$",
        r"^(?<name>.+?),?(?:\s+[xX*]|\s*×)\s*(?<count>[0-9]+)$",
        r"^(?<name>.+?)\s*[(\[][xX×]?(?<count>[0-9]+)(?:[xX×]| copies)?[)\]]$",
        r#"^(?<name>.+?)\s*(?:[\t,;:|]|\s[-–]\s)\s*"?(?<count>[0-9]+)"?[xX×]?$"#,
    ]
    .map(pattern)
});
/// How many of [`COUNTED`] have the count in front.
const COUNT_FIRST: usize = 2;
/// What deck builders put round a name: its set, its number in that, its finish and its tags.
static PRINTING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?x) ^\[[^\]]*\]\s+ | (?: \s+ (?:
            \([A-Za-z0-9]{2,6}\) \s+ (?:[A-Z0-9]+-)? [0-9]+ [a-w★]? | \([A-Z0-9]{2,6}\)
            | [A-Z]{2,4} \s [0-9]+ | \[[^\]]*\] | \*[A-Z]+\* | \^[^^]*\^ ))+ $",
    )
});

/// One way to understand a line.
pub(crate) struct Reading {
    pub name: String,
    /// As many as fit, if more are written.
    pub count: u32,
}

pub(crate) struct Entry {
    pub place: Place,
    /// Sets of readings, of which the first to name any card holds.
    pub readings: Vec<Vec<Reading>>,
    /// The name that was most likely meant.
    pub name: String,
    /// Whether it may be passed over if it names no card.
    pub is_remark: bool,
}

/// The entries of a list in a text file or a workbook.
pub(crate) fn read(name: &str, bytes: Vec<u8>) -> Result<Vec<Entry>, Diagnostic> {
    let name: Arc<str> = name.into();
    let whole = |fault: Diagnostic| fault.at(Place::file(name.clone()));
    if bytes.starts_with(b"PK\x03\x04") {
        return first_list(&name, &bytes).map_err(whole);
    }
    // A wrong guess at the encoding shows as a name that no card has.
    let source = files::decode(name.clone(), bytes)?.source;
    let is_header = |line: &str| {
        let cells = line.split(['\t', ',', ';', '|']);
        let mut cells = cells.map(|cell| cell.trim().trim_matches('"'));
        cells.clone().any(|cell| name_rank(cell).is_some())
            && !cells.any(|cell| cell.parse::<u32>().is_ok())
    };
    let mut top = source.text.lines().filter(|line| !line.trim().is_empty());
    if top.clone().nth(limits::LIST_LINES).is_some() {
        let cause = format!(
            "this list is over the limit of {} lines",
            limits::LIST_LINES
        );
        let fault = Diagnostic::error(Code::Limit, cause);
        return Err(whole(fault.hint("write each card once, with its count")));
    }
    let has_header = top.next().is_some_and(is_header)
        || (top.take(HEADER_LINES)).any(|it| it.contains(['\t', ',', ';', '|']) && is_header(it));
    if has_header {
        rows(&csv::read(&source, &ReadOptions::default()).map_err(whole)?).map_err(whole)
    } else {
        Ok(lines(&source))
    }
}

/// From the first sheet that has a column of names, since notes may come before it.
fn first_list(name: &str, bytes: &[u8]) -> Result<Vec<Entry>, Diagnostic> {
    let mut allowance = Allowance::default();
    let mut on = |sheet| {
        rows(&workbook::read(
            name,
            bytes,
            Option::as_ref(&sheet),
            &mut allowance,
        )?)
    };
    let is_no_list = |found: &Result<_, Diagnostic>| {
        (found.as_ref()).is_err_and(|it| matches!(it.kind(), Code::ColumnUnknown | Code::NoCards))
    };
    let first = on(None);
    if !is_no_list(&first) {
        return first;
    }
    let later = workbook::sheet_names(bytes).into_iter().take(SHEETS_TRIED);
    let mut later = later.skip(1).map(|value| {
        let place = Place::file(name);
        on(Some(Placed { value, place }))
    });
    later.find(|it| !is_no_list(it)).unwrap_or(first)
}

/// How likely a column with this header is to name the cards.
fn name_rank(header: &str) -> Option<usize> {
    let field = field_name(header);
    NAME_FIELDS
        .iter()
        .chain(&["id"])
        .position(|it| *it == field)
}

fn rows(grid: &Grid) -> Result<Vec<Entry>, Diagnostic> {
    let names_in = |line: &Line| {
        let rank = |(column, cell): &(u32, Value)| Some((name_rank(&cell.to_string())?, *column));
        let mut found: Vec<_> = line.cells.iter().filter_map(rank).collect();
        found.sort_unstable();
        found
    };
    let mut top = grid.lines.iter().take(HEADER_LINES + 1);
    let Some(at) = top.position(|line| !names_in(line).is_empty()) else {
        let fault = Diagnostic::error(Code::ColumnUnknown, "this list has no column of names");
        return Err(fault.hint("head its columns `name` or `id`, and `count`"));
    };
    let (header, names) = (&grid.lines[at], names_in(&grid.lines[at]));
    let text = |line: &Line, column| line.cell(column).map(ToString::to_string);
    let headed = |is_it: fn(&str) -> bool| header.cells.iter().find(|it| is_it(&it.1.to_string()));
    let counts = headed(says_copies).map(|(column, _)| *column);
    // Beside the names and nothing else, numbers under any header may be counts.
    let lone_numbers = header.cells.iter().find(|(column, _)| {
        let mut cells = (grid.lines[at + 1..].iter()).filter_map(|line| line.cell(*column));
        header.cells.len() == names.len() + 1
            && names.iter().all(|(_, named)| named != column)
            && cells.clone().next().is_some()
            && cells.all(|cell| cell.as_int().is_some())
    });
    if let (None, Some((_, unclear))) = (counts, headed(may_say_copies).or(lone_numbers)) {
        let cause = format!("the column `{unclear}` may count the cards, or only number them");
        let fault = Diagnostic::error(Code::ListAmbiguous, cause);
        return Err(fault.hint("head it `count` if it holds the copies, or else remove it"));
    }
    let mut entries = Vec::new();
    for line in &grid.lines[at + 1..] {
        let place = Place::row(grid.name.clone(), line.number);
        let written = Vec::from_iter(names.iter().filter_map(|(_, column)| text(line, *column)));
        let is_header = names
            .iter()
            .all(|(_, it)| text(line, *it) == text(header, *it));
        let Some(name) = written
            .first()
            .filter(|it| !is_header && !it.contains("---") && !it.starts_with(FENCE))
            .cloned()
        else {
            continue;
        };
        let count = match counts.and_then(|column| line.cell(column)) {
            None => 1,
            Some(cell) => (cell.as_int().and_then(|it| u32::try_from(it).ok()))
                .ok_or_else(|| not_a_count(cell).at(place.clone()))?,
        };
        let readings = written.into_iter().map(|name| Reading { name, count });
        entries.push(Entry {
            place,
            readings: vec![readings.collect()],
            is_remark: name.to_lowercase() == "total",
            name,
        });
    }
    Ok(entries)
}

fn lines(source: &Source) -> Vec<Entry> {
    let (mut entries, mut end) = (Vec::new(), source.text.len());
    // From the end, so that a heading such as `Relics (12)` is known by the cards under it.
    let mut cards_below = 0_u32;
    for whole in source.text.rsplit('\n') {
        let place = source.at(end - whole.len()..end);
        end = end.saturating_sub(whole.len() + 1);
        let line = whole.trim_matches(|c: char| c.is_whitespace() || ",;\u{200b}".contains(c));
        if line.is_empty() {
            continue;
        }
        let unled = LEAD.replace(line, "");
        let bare = COMMENT.replace(&unled, "");
        let bare = bare.trim_end();
        let first = counted(bare).next();
        let leading = first.as_ref().filter(|(form, _)| *form < COUNT_FIRST);
        let is_remark = is_remark(line, leading.is_some())
            || matches!(&first, Some((3.., it)) if it.count == cards_below && cards_below > 0);
        cards_below = match leading {
            Some((_, reading)) => cards_below.saturating_add(reading.count),
            None => 0,
        };
        let mut readings = vec![all_readings(line)];
        // A card that is commented out stays out.
        if !is_comment(line) {
            readings.extend([all_readings(&unled), all_readings(bare)]);
            let plain = all_readings(bare).into_iter();
            readings.extend(plain.map(|it| vec![without_printing(it)]));
        }
        let name = first.map_or(bare.to_owned(), |(_, it)| without_printing(it).name);
        entries.push(Entry {
            place,
            readings,
            name,
            is_remark,
        });
    }
    entries.reverse();
    // One deck builder starts with `About`, then `Name …`.
    if let [about, title, ..] = &mut entries[..] {
        title.is_remark |= about.name == "About" && title.name.starts_with("Name ");
    }
    entries
}

/// The readings that have a count, each with its form's place in [`COUNTED`].
fn counted(line: &str) -> impl Iterator<Item = (usize, Reading)> {
    COUNTED.iter().enumerate().filter_map(move |(index, form)| {
        let found = form.captures(line)?;
        let count = found["count"].parse().unwrap_or(u32::MAX);
        let name = found["name"].trim().to_owned();
        Some((index, Reading { name, count }))
    })
}

fn all_readings(line: &str) -> Vec<Reading> {
    let alone = Reading {
        name: line.to_owned(),
        count: 1,
    };
    counted(line).map(|it| it.1).chain([alone]).collect()
}

fn without_printing(reading: Reading) -> Reading {
    let name = PRINTING.replace_all(&reading.name, "").into_owned();
    Reading { name, ..reading }
}

fn is_comment(line: &str) -> bool {
    ["#", "//", FENCE].iter().any(|it| line.starts_with(it))
}

/// Whether a line looks like a comment, a heading, a total or a rule across the page.
fn is_remark(line: &str, has_count: bool) -> bool {
    let lower = line.to_lowercase();
    let words = lower.split(|c: char| !c.is_alphabetic());
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let is_known = |word: &&str| HEADING_WORDS.split_whitespace().any(|it| it == *word);
    if has_count {
        return words.first() == Some(&"cards") && words.iter().all(is_known);
    }
    let is_between = |open, close| line.starts_with(open) && line.ends_with(close);
    is_comment(line)
        || line.ends_with(':')
        || is_between("[", "]")
        || is_between("==", "==")
        || is_between("--", "--")
        || !line.contains(char::is_alphanumeric) && line.is_ascii() && line.len() > 2
        || !words.is_empty() && words.iter().all(is_known)
}
