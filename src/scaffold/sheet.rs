//! Reads a spreadsheet that nobody has described, and notes what a deck must say to read it alike.

use std::collections::BTreeSet;

use super::column::Column;
use super::{heading, word_list};
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Place, Placed, option};
use crate::files::{self, FilePath, Files, Kind};
use crate::table::{self, Allowance, ReadOptions, SHEETS_TRIED, Survey, letters};

pub(super) struct Sheet {
    pub columns: Vec<Column>,
    /// Each row's number.
    pub rows: Vec<usize>,
    pub has_header: bool,
    /// The row above the first card, or 0.
    pub header_row: usize,
    /// The chosen sheet, if there are others.
    pub name: Option<String>,
    pub others: Vec<String>,
    pub separator: Option<char>,
    pub encoding: Option<&'static encoding_rs::Encoding>,
    /// The columns that would change the deck as its column of copies, the likeliest first.
    pub copies: Vec<u32>,
}

/// What the caller knows of the file.
pub(super) struct Known<'a> {
    pub sheet: Option<&'a str>,
    pub has_header: Option<bool>,
}

impl Sheet {
    /// Gives nothing after reporting a fault.
    pub fn read(file: &str, bytes: &[u8], known: &Known, faults: &mut Diagnostics) -> Option<Self> {
        let held = files::in_memory(file, [(file.to_owned(), bytes.to_vec())]);
        let held = held.map_err(|fault| faults.push(fault)).ok()?;
        let (files, path) = (&*held.files, &held.deck_file);
        let mut options = ReadOptions {
            holds_cards: true,
            ..ReadOptions::default()
        };
        let (survey, mut others) = refuse_other_kinds(path, bytes)
            .and_then(|()| surveyed(files, path, bytes, known, &mut options))
            .map_err(|fault| faults.push(fault))
            .ok()?;
        let name = (options.sheet.as_ref().filter(|_| others.len() > 1)).map(|it| it.value.clone());
        others.retain(|other| {
            name.as_ref()
                .is_some_and(|it| it.to_lowercase() != other.to_lowercase())
        });

        let has_header = (known.has_header).unwrap_or_else(|| heading::has_header(&survey));
        // Flash card programs start their files with lines such as `#separator:tab`.
        let is_remark = |(_, cells): &&(usize, Vec<(u32, crate::expr::Value)>)| matches!(&cells[..], [(_, only)] if only.to_string().starts_with('#'));
        let remarks = survey.lines.iter().take_while(is_remark).count();
        let remarks = if survey.has_one_column() { 0 } else { remarks };
        let top = match known.has_header {
            Some(false) => remarks,
            _ => survey.top.max(remarks),
        };
        let header_row = (top + usize::from(has_header)).checked_sub(1);
        let header_row = header_row.map_or(0, |at| survey.lines[at].0);
        let header_of = |place: u32| {
            let cell = survey.lines[top]
                .1
                .iter()
                .find(|it| it.0 == place && has_header);
            Some(cell?.1.printed()?.into_owned())
        };

        // Read as a deck will read it, without totals and repeated headers.
        let cells = survey
            .lines
            .iter()
            .skip(top.saturating_sub(usize::from(!has_header)))
            .flat_map(|it| &it.1);
        // A row that is wider than its header has a stray comma, which reading it reports.
        let width = survey.widths[top].filter(|_| has_header);
        let places = cells.map(|(place, _)| *place);
        let places = BTreeSet::from_iter(
            places.filter(|it| width.is_none_or(|width| (*it as usize) < width)),
        );
        let here = Place::file(file);
        options.header_row = Some(placed(header_row as u32, &here));
        // A field keeps its header's words, by which a column of copies is told.
        let field = |place: u32| {
            let padding = "-".repeat(place as usize + 1);
            format!("{} {padding}", header_of(place).unwrap_or_default())
        };
        let name_of = |place: &u32| {
            (
                field(*place).into(),
                placed(format!("column {}", letters(*place)), &here),
            )
        };
        options.columns = places.iter().map(name_of).collect();
        let mut found = Diagnostics::default();
        let table = table::read(
            files,
            path,
            &here,
            &options,
            &mut Allowance::default(),
            &mut found,
        );
        faults.extend(found.into_vec().into_iter().map(|it| match it.kind() {
            Code::EncodingGuessed => it.hint(
                "if those are wrong, save the file as UTF-8, or change `encoding` in deck.toml",
            ),
            _ => it,
        }));
        let table = table.filter(|_| !faults.has_errors())?;
        let column = |(index, place): (usize, &u32)| {
            Column::new(*place, header_of(*place), table.cells_of(index))
        };
        let place_of = |found: &str| places.iter().copied().find(|it| field(*it) == found);
        let copies = table.columns_of_copies().into_iter();
        let decoded = (!table::is_workbook(path)).then(|| files.decoded(path, None).ok());
        Some(Self {
            columns: places.iter().enumerate().map(column).collect(),
            rows: Vec::from_iter(table.rows.iter().filter_map(|row| row.place.line())),
            copies: copies
                .filter_map(|column| place_of(column.header))
                .collect(),
            separator: options.separator.and_then(|it| it.value.parse().ok()),
            encoding: decoded.flatten().and_then(|decoded| decoded.guessed),
            has_header,
            header_row,
            name,
            others,
        })
    }
}

fn placed<T>(value: T, place: &Place) -> Placed<T> {
    let place = place.clone();
    Placed { value, place }
}

fn refuse_other_kinds(path: &FilePath, bytes: &[u8]) -> Result<(), Diagnostic> {
    let (name, extension) = (path.file_name(), path.extension());
    let (what, hint) = match Kind::by_content(bytes).or(Kind::by_extension(&extension)) {
        None if extension == "toml" => (
            "a deck file".into(),
            "copy its folder, and edit the copy".into(),
        ),
        Some(Kind::Workbook) if !table::is_workbook(path) => (
            "a workbook with another kind of name".into(),
            "end its name with `.xlsx` or `.ods`".into(),
        ),
        None | Some(Kind::Table | Kind::Workbook) => return Ok(()),
        Some(Kind::Archive) if table::is_workbook(path) => return Ok(()),
        Some(kind @ (Kind::Picture | Kind::OtherPicture | Kind::Drawing)) => (
            kind.to_string(),
            format!("give its folder as {}", option("pictures")),
        ),
        Some(kind) => (
            kind.to_string(),
            "save the table of cards as XLSX, ODS or CSV".into(),
        ),
    };
    let cause = format!("cannot take rows from `{name}`: it is {what}");
    Err(Diagnostic::error(Code::FileUnsupported, cause).hint(hint))
}

/// Settles the sheet or the separator in `options`. Also gives the names of a workbook's sheets.
fn surveyed(
    files: &Files,
    path: &FilePath,
    bytes: &[u8],
    known: &Known,
    options: &mut ReadOptions,
) -> Result<(Survey, Vec<String>), Diagnostic> {
    let here = Place::file(path.file_name());
    if !table::is_workbook(path) {
        if known.sheet.is_some() {
            let cause = format!("{} means nothing for a CSV file", option("sheet"));
            return Err(Diagnostic::usage(cause).hint("leave it out"));
        }
        let survey = Survey::new(files, path, options)?;
        let source = files.decoded(path, None)?.source;
        let sign = word_list::sign(&source, &survey)?;
        let Some(separator) = sign.or(is_prose(&survey, bytes).then_some('\t')) else {
            return Ok((survey, Vec::new()));
        };
        options.separator = Some(placed(separator.to_string(), &here));
        let mut survey = Survey::new(files, path, options)?;
        if sign.is_some() {
            let titles = survey
                .lines
                .iter()
                .take_while(|(_, cells)| cells.len() == 1);
            survey.top = titles.count();
        }
        return Ok((survey, Vec::new()));
    }
    let mut names = table::sheet_names(bytes);
    let mut survey_of = |sheet: Option<&str>| {
        options.sheet = sheet.map(|name| placed(name.to_owned(), &here));
        Survey::new(files, path, options)
    };
    let mut chosen = known.sheet.map(String::from);
    if chosen.is_none() && names.len() > 1 {
        let tried = names.iter().take(SHEETS_TRIED).map(|name| {
            let survey = survey_of(Some(name));
            // A sheet with a fault is chosen too, so that the fault is told.
            let is_empty = |fault: Diagnostic| fault.kind() == Code::NoCards;
            let worth =
                |it: Survey| u8::from(it.lines.len() > 1) * (1 + u8::from(!it.has_one_column()));
            (
                survey.map_or_else(|fault| if is_empty(fault) { 0 } else { 2 }, worth),
                name,
            )
        });
        let best = Vec::from_iter(tried)
            .into_iter()
            .rev()
            .max_by_key(|it| it.0);
        chosen = best.map(|(_, name)| name.clone());
    }
    let survey = survey_of(chosen.as_deref())?;
    // A hidden sheet may be asked for.
    names.extend(chosen.filter(|it| {
        !names
            .iter()
            .any(|name| name.to_lowercase() == it.to_lowercase())
    }));
    Ok((survey, names))
}

/// Whether the file is a list of sentences, whose commas part no cells.
fn is_prose(survey: &Survey, bytes: &[u8]) -> bool {
    let lines = &survey.lines[survey.top..];
    let whole = survey.widths[survey.top..]
        .iter()
        .filter(|it| **it == Some(1))
        .count();
    let mut commas = bytes.windows(2).filter(|pair| pair[0] == b',').peekable();
    3 * whole >= lines.len() && commas.peek().is_some() && commas.all(|pair| pair[1] == b' ')
}
