//! Reads an ODS sheet. The file holds each cell's text as it is shown, which calamine throws away.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Cursor};
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::choice::{doubted, grid_of, is_named, looks_like_notes, no_such_sheet};
use super::ods_styles::{TextStyle, TextStyles};
use super::runs::{Font, Runs};
use super::shown::{damaged, shown_value, without_value};
use super::thousands::Thousands;
use super::xml::{attribute, character};
use crate::base::diagnostic::{Diagnostic, Placed};
use crate::base::limits;
use crate::expr::Value;
use crate::table::allowance::too_many_fields;
use crate::table::cell;
use crate::table::doubts::Doubt;
use crate::table::grid::{Grid, Merge};

pub(super) const CONTENT: &str = "content.xml";
/// A run of spaces prints as one, so a longer run need not be built.
const MOST_SPACES: usize = 16;

pub(super) fn read(
    file: &str,
    archive: &mut ZipArchive<Cursor<&[u8]>>,
    wanted: Option<&Placed<String>>,
) -> Result<Grid, Diagnostic> {
    let content = archive.by_name(CONTENT).map_err(damaged)?;
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    xml.config_mut().expand_empty_elements = true;
    let (mut names, mut hidden_styles, mut style) = (Vec::new(), HashSet::new(), None);
    let (mut buffer, mut styles) = (Vec::new(), TextStyles::default());
    // A first sheet that is kept only if no other follows.
    let mut notes = None;
    loop {
        buffer.clear();
        let element = match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(element) => element,
            Event::Eof if names.is_empty() => return Err(damaged("it has no sheets")),
            Event::Eof => return notes.ok_or_else(|| no_such_sheet(wanted, &names)),
            _ => continue,
        };
        match element.local_name().as_ref() {
            "style" => style = attribute(&element, "name"),
            "table-properties" if attribute(&element, "display").as_deref() == Some("false") => {
                hidden_styles.extend(style.take());
            }
            "text-properties" if let Some(name) = style.clone() => styles.add(name, &element),
            "table" => {
                let name = attribute(&element, "name").unwrap_or_default();
                let is_hidden =
                    attribute(&element, "style-name").is_some_and(|it| hidden_styles.contains(&it));
                if wanted.map_or(!is_hidden, |wanted| is_named(&name, wanted)) {
                    if let Some(notes) = notes {
                        return doubted(notes, &name);
                    }
                    match sheet(&mut xml, grid_of(file, wanted), &styles)? {
                        grid if looks_like_notes(&grid, wanted) => notes = Some(grid),
                        grid => return Ok(grid),
                    }
                }
                names.extend((names.len() < 1_000).then_some(name));
            }
            _ => {}
        }
    }
}

/// An attribute that counts something, and is 1 unless it is given.
fn times(element: &BytesStart, name: &str) -> usize {
    let given = attribute(element, name).and_then(|times| times.parse::<u32>().ok());
    given.unwrap_or(1) as usize
}

struct Filled {
    value: Value,
    is_text: bool,
    doubt: Option<Doubt>,
}

/// Reads to the end of the sheet that has just begun.
fn sheet(
    xml: &mut quick_xml::Reader<impl BufRead>,
    mut grid: Grid,
    styles: &TextStyles,
) -> Result<Grid, Diagnostic> {
    let (mut row, mut repeats, mut column) = (1_usize, 1, 0_u32);
    let mut filled: Vec<(u32, Filled)> = Vec::new();
    let mut unshown: Vec<(Range<u32>, f64)> = Vec::new();
    let (mut merges, mut thousands) = (Vec::new(), Thousands::default());
    // Where each run of columns ends, and the style of its cells that have none.
    let mut columns: Vec<(usize, TextStyle)> = Vec::new();
    let (mut buffer, mut inner) = (Vec::new(), Vec::new());
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(element) => match element.local_name().as_ref() {
                "table-column" if columns.len() < limits::FIELDS => {
                    let start = columns.last().map_or(0, |(end, _)| *end);
                    let end = start.saturating_add(times(&element, "number-columns-repeated"));
                    let style = styles.of(&element, "default-cell-style-name");
                    columns.push((end, style.unwrap_or_default()));
                }
                "table-row" => (repeats, column) = (times(&element, "number-rows-repeated"), 0),
                kind @ ("table-cell" | "covered-table-cell") => {
                    let (runs, struck) = shown_text(xml, &mut inner, styles)?;
                    let shown = runs.as_ref().map(|runs| &*runs.text);
                    let end =
                        column.saturating_add(times(&element, "number-columns-repeated") as u32);
                    let value = cell(&element, shown)
                        .map_err(|shown| without_value(&grid, row, column, shown))?;
                    if value.is_none() && unshown.len() < limits::FIELDS {
                        let number =
                            attribute(&element, "value").and_then(|it| it.parse::<f64>().ok());
                        unshown.extend(
                            number
                                .filter(|it| it.is_finite())
                                .map(|it| (column..end, it)),
                        );
                    }
                    if let Some(value) = value.filter(|_| kind == "table-cell") {
                        if filled.len() + (end - column) as usize > limits::FIELDS {
                            return Err(too_many_fields());
                        }
                        let own = styles.of(&element, "style-name");
                        let style = |column: u32| {
                            let run = columns.partition_point(|(end, _)| *end <= column as usize);
                            own.or(columns.get(run).map(|(_, it)| *it))
                                .unwrap_or_default()
                        };
                        let value = runs
                            .unwrap_or_default()
                            .applied_to(value, style(column).font);
                        let is_text = attribute(&element, "value").is_none();
                        filled.extend((column..end).map(|column| {
                            let all = || style(column).is_struck.then(|| value.brief());
                            let struck = struck.clone().or_else(all);
                            let cell = Filled {
                                value: value.clone(),
                                is_text,
                                doubt: struck.map(|words| Doubt::Struck(words.into())),
                            };
                            (column, cell)
                        }));
                        let below = times(&element, "number-rows-spanned").saturating_sub(1);
                        merges.extend((below > 0).then(|| Merge {
                            column,
                            rows: row..=row.saturating_add(below),
                        }));
                    }
                    column = end;
                }
                _ => {}
            },
            Event::End(element) if element.local_name().as_ref() == "table-row" => {
                let next = row.saturating_add(repeats);
                // A sheet ends with one empty row, repeated a million times.
                for row in (row..next).take_while(|_| !filled.is_empty()) {
                    for (columns, number) in &unshown {
                        (columns.clone())
                            .try_for_each(|column| grid.push_unshown(row, column, *number))?;
                    }
                    for (column, cell) in &filled {
                        grid.doubt(row, *column, cell.doubt.clone());
                        thousands.note(row, *column, &cell.value, cell.is_text);
                        grid.push(row, *column, cell.value.clone())?;
                    }
                }
                filled.clear();
                unshown.clear();
                row = next;
            }
            Event::End(element) if element.local_name().as_ref() == "table" => {
                thousands.settle(&mut grid);
                grid.fill_down(merges)?;
                return Ok(grid);
            }
            Event::Eof => return Err(damaged("its sheet is cut short")),
            _ => {}
        }
    }
}

/// A cell's value. `Err` holds the error that it shows, or nothing for a formula with no result.
fn cell<'s>(
    element: &BytesStart,
    shown: Option<&'s str>,
) -> Result<Option<Value>, Option<&'s str>> {
    let mut attributes = element.attributes();
    // LibreOffice marks an error in a second attribute of the same name.
    let mut kinds = attributes.with_checks(false).map_while(Result::ok);
    if kinds.any(|it| it.key.local_name().as_ref() == "value-type" && it.value == "error") {
        return Err(Some(shown.unwrap_or_default()));
    }
    let kind = attribute(element, "value-type").unwrap_or_default();
    let number = attribute(element, "value").and_then(|number| number.parse::<f64>().ok());
    let stored = [
        "value",
        "string-value",
        "date-value",
        "time-value",
        "boolean-value",
    ];
    let Some(text) = shown
        .map(String::from)
        .or_else(|| stored.iter().find_map(|name| attribute(element, name)))
    else {
        return if kind.is_empty() && attribute(element, "formula").is_some() {
            Err(None)
        } else {
            Ok(None)
        };
    };
    let trimmed = cell::trimmed(&text);
    Ok(match kind.as_str() {
        _ if trimmed.is_empty() => None,
        "float" | "currency" => shown_value(trimmed, number),
        // It may show as VERDADERO.
        "boolean" => {
            let flag = attribute(element, "boolean-value")
                .is_some_and(|it| it.eq_ignore_ascii_case("true") || it == "1");
            Some(cell::typed(trimmed, Value::Bool(flag)))
        }
        "date" | "time" => Some(trimmed.into()),
        _ => shown_value(trimmed, None),
    })
}

/// Reads to the end of the cell that has just begun, and gives its text and the first words of it
/// that are struck out. Comments and drawings are not its text.
fn shown_text(
    xml: &mut quick_xml::Reader<impl BufRead>,
    buffer: &mut Vec<u8>,
    styles: &TextStyles,
) -> Result<(Option<Runs>, Option<String>), Diagnostic> {
    let (mut shown, mut struck): (Option<Runs>, Option<String>) = (None, None);
    // The depth of the struck span that is open, and where its text starts.
    let mut striking: Option<(usize, usize)> = None;
    // The depth and the font of each open span.
    let mut spans: Vec<(usize, Font)> = Vec::new();
    let font = |spans: &[(usize, Font)]| spans.last().map(|it| it.1).unwrap_or_default();
    let (mut depth, mut in_paragraph) = (0_usize, false);
    loop {
        buffer.clear();
        let event = xml.read_event_into(buffer).map_err(damaged)?;
        match (event, shown.as_mut().filter(|_| in_paragraph)) {
            (Event::Eof, _) => return Err(damaged("a cell is cut short")),
            (Event::End(_), _) if depth == 0 => return Ok((shown, struck)),
            (Event::End(_), runs) => {
                if let Some((_, runs)) = spans.pop_if(|(it, _)| *it == depth).zip(runs) {
                    runs.start(font(&spans));
                    if let Some((_, start)) = striking.take_if(|(it, _)| *it == depth) {
                        let words = Value::from(runs.text[start..].trim()).brief();
                        struck = Some(words).filter(|words| !words.is_empty());
                    }
                }
                depth -= 1;
                in_paragraph &= depth > 0;
            }
            (Event::Start(element), runs) => {
                depth += 1;
                match (element.local_name().as_ref(), runs) {
                    ("p" | "h", _) if depth == 1 => {
                        in_paragraph = true;
                        match &mut shown {
                            Some(before) => before.text.push('\n'),
                            None => shown = Some(Runs::default()),
                        }
                    }
                    ("s", Some(runs)) => {
                        runs.text += &" ".repeat(times(&element, "c").min(MOST_SPACES))
                    }
                    ("span", Some(runs)) if let Some(style) = styles.of(&element, "style-name") => {
                        spans.push((depth, style.font.within(font(&spans))));
                        runs.start(font(&spans));
                        if style.is_struck && struck.is_none() {
                            striking.get_or_insert((depth, runs.text.len()));
                        }
                    }
                    ("tab", Some(runs)) => runs.text.push('\t'),
                    ("line-break", Some(runs)) => runs.text.push('\n'),
                    _ => {}
                }
            }
            (Event::Text(words), Some(runs)) => runs.text.push_str(&words.xml10_content()),
            (Event::CData(words), Some(runs)) => runs.text.push_str(&words.xml10_content()),
            (Event::GeneralRef(entity), Some(runs)) => {
                let letter = character(&entity).ok_or_else(|| damaged("it uses an entity"))?;
                runs.text.push(letter);
            }
            _ => {}
        }
    }
}
