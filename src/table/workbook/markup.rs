//! What an XLSX file says of its cells that calamine leaves out: formulas, pictures, and the looks
//! of single words.

use std::io::{BufRead, BufReader, Cursor};

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;
use zip::ZipArchive;

use super::palette::Palette;
use super::runs::{Font, Runs};
use super::shown::damaged;
use super::xml::{attribute, character};
use crate::base::diagnostic::Diagnostic;

pub(super) type Archive<'b> = ZipArchive<Cursor<&'b [u8]>>;

/// How far the results that a file has saved for its formulas can be trusted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Results {
    Current,
    /// Scripts write 0 for each, and ask whoever opens the file to work them out.
    Placeholders,
    /// Calculation was switched off, or cut short.
    Stale,
}

#[derive(Default)]
pub(super) struct CellMarkup {
    pub has_formula: bool,
    pub is_picture: bool,
    pub words: Words,
}

#[derive(Clone, Default)]
pub(super) struct Words {
    /// The first that are struck out.
    pub struck: Option<String>,
    pub runs: Runs,
}

/// Follows calamine through a sheet, and reads only as far as it is asked to.
pub(super) struct Markup<'a> {
    pub results: Results,
    styled_strings: FxHashMap<usize, Words>,
    palette: Palette,
    has_pictures: bool,
    sheet: Reader<Box<dyn BufRead + 'a>>,
    cells_passed: usize,
    buffer: Vec<u8>,
}

impl<'a> Markup<'a> {
    pub fn new(archive: &'a mut Archive, sheet: &str) -> Result<Self, Diagnostic> {
        let is_document = |link: &BytesStart| {
            attribute(link, "Type").is_some_and(|kind| kind.ends_with("/officeDocument"))
        };
        let book = target(archive, "", "", is_document)?;
        let (folder, file) = book.split_at(book.rfind('/').map_or(0, |at| at + 1));
        let (mut link, mut results) = (None, Results::Current);
        each_element(archive, &book, |element| {
            let is = |name, values: &[&str]| {
                attribute(element, name).is_some_and(|value| values.contains(&&*value))
            };
            let is_off = |name| is(name, &["0", "false"]);
            match element.local_name().as_ref() {
                "sheet" if is("name", &[sheet]) => link = attribute(element, "id"),
                "calcPr" if is("fullCalcOnLoad", &["1", "true"]) => results = Results::Placeholders,
                "calcPr" if is("calcMode", &["manual"]) && is_off("calcOnSave") => {
                    results = Results::Stale;
                }
                "calcPr" if is_off("calcCompleted") => results = Results::Stale,
                _ => {}
            }
        })?;
        let sheet = target(archive, folder, file, |it| attribute(it, "Id") == link)?;
        let holds_pictures = |name: String| name.contains("valuerel") || name.contains("webimage");
        let (mut palette, strings) = (Palette::default(), format!("{folder}sharedStrings.xml"));
        // A damaged theme costs only its colours.
        _ = each_element(archive, &format!("{folder}theme/theme1.xml"), |it| {
            palette.note(it)
        });
        Ok(Self {
            results,
            styled_strings: styled_strings(archive, &strings, &palette)?,
            palette,
            has_pictures: names(archive).into_iter().any(holds_pictures),
            sheet: open(archive, &sheet)?,
            cells_passed: 0,
            buffer: Vec::new(),
        })
    }

    pub fn has_styled_strings(&self) -> bool {
        !self.styled_strings.is_empty()
    }

    /// The sheet's cell at this position, from 0. Each must come after the last.
    pub fn cell(&mut self, position: usize) -> Result<CellMarkup, Diagnostic> {
        let (is_shared, is_rich) = loop {
            self.buffer.clear();
            match (self.sheet.read_event_into(&mut self.buffer)).map_err(damaged)? {
                Event::Start(cell) if cell.local_name().as_ref() == "c" => {
                    self.cells_passed += 1;
                    if self.cells_passed > position {
                        let kind = attribute(&cell, "t").unwrap_or_default();
                        break (kind == "s", kind == "e" && attribute(&cell, "vm").is_some());
                    }
                }
                Event::Eof => return Ok(CellMarkup::default()),
                _ => {}
            }
        };
        let inside = inside(&mut self.sheet, &mut self.buffer, &self.palette)?;
        let index = inside.value.trim().parse().ok().filter(|_| is_shared);
        let shared = index.and_then(|index: usize| self.styled_strings.get(&index).cloned());
        let function = (inside.formula.as_deref()).and_then(|formula| formula.split_once('('));
        let function = function.and_then(|(name, _)| name.rsplit(['.', '=']).next());
        let draws = |name: &str| ["IMAGE", "DISPIMG"].contains(&&*name.to_ascii_uppercase());
        Ok(CellMarkup {
            has_formula: inside.formula.is_some(),
            is_picture: is_rich && self.has_pictures || function.is_some_and(draws),
            words: shared.unwrap_or(inside.words),
        })
    }
}

/// The parts' names, as they are compared: letter case and the way of a slash make no difference.
fn names(archive: &mut Archive) -> Vec<String> {
    let name = |index| {
        let part = archive.by_index_raw(index).ok()?;
        Some(String::from_utf8_lossy(part.name_raw()).into_owned())
    };
    let names = (0..).map_while(name);
    (names.map(|name| name.replace('\\', "/").to_lowercase())).collect()
}

/// A part that is not there reads as empty.
fn open<'a>(
    archive: &'a mut Archive,
    name: &str,
) -> Result<Reader<Box<dyn BufRead + 'a>>, Diagnostic> {
    let name = name.to_lowercase();
    let part: Box<dyn BufRead + 'a> = match names(archive).iter().position(|it| *it == name) {
        Some(index) => Box::new(BufReader::new(archive.by_index(index).map_err(damaged)?)),
        None => Box::new(std::io::empty()),
    };
    let mut xml = Reader::from_reader(part);
    xml.config_mut().expand_empty_elements = true;
    xml.config_mut().check_end_names = false;
    Ok(xml)
}

fn each_element(
    archive: &mut Archive,
    part: &str,
    mut visit: impl FnMut(&BytesStart),
) -> Result<(), Diagnostic> {
    let (mut xml, mut buffer) = (open(archive, part)?, Vec::new());
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(element) => visit(&element),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// The part that one of a file's links leads to.
fn target(
    archive: &mut Archive,
    folder: &str,
    file: &str,
    is_it: impl Fn(&BytesStart) -> bool,
) -> Result<String, Diagnostic> {
    let mut target = String::new();
    each_element(archive, &format!("{folder}_rels/{file}.rels"), |link| {
        if is_it(link) {
            target = attribute(link, "Target").unwrap_or_default();
        }
    })?;
    let from_top = (target.strip_prefix('/')).or_else(|| target.strip_prefix("../"));
    Ok(from_top.map_or_else(|| format!("{folder}{target}"), Into::into))
}

fn styled_strings(
    archive: &mut Archive,
    part: &str,
    palette: &Palette,
) -> Result<FxHashMap<usize, Words>, Diagnostic> {
    let (mut xml, mut buffer) = (open(archive, part)?, Vec::new());
    let (mut styled, mut index) = (FxHashMap::default(), 0);
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(element) if element.local_name().as_ref() == "si" => {}
            Event::Eof => return Ok(styled),
            _ => continue,
        }
        let words = inside(&mut xml, &mut buffer, palette)?.words;
        if words.struck.is_some() || words.runs.may_differ() {
            styled.insert(index, words);
        }
        index += 1;
    }
}

#[derive(Default)]
struct Inside {
    formula: Option<String>,
    value: String,
    words: Words,
}

/// Reads to the end of the cell or shared string that has just begun.
fn inside(
    xml: &mut Reader<impl BufRead>,
    buffer: &mut Vec<u8>,
    palette: &Palette,
) -> Result<Inside, Diagnostic> {
    let (mut inside, mut text) = (Inside::default(), String::new());
    let (mut font, mut is_struck, mut is_phonetic) = (Font::default(), false, false);
    loop {
        buffer.clear();
        match xml.read_event_into(buffer).map_err(damaged)? {
            Event::Start(element) => {
                text.clear();
                let value = || attribute(&element, "val");
                let is_on = || value().is_none_or(|it| !["0", "false", "none"].contains(&&*it));
                match element.local_name().as_ref() {
                    // A run's properties replace all of its cell's.
                    "rPr" => font = Font::PLAIN,
                    "b" => font.bold = Some(is_on()),
                    "i" => font.italic = Some(is_on()),
                    "u" => font.underline = Some(is_on()),
                    "color" => font.colour = palette.colour(&element).or(font.colour),
                    "vertAlign" if value().as_deref() == Some("superscript") => {
                        font.level = Some(1)
                    }
                    "vertAlign" if value().as_deref() == Some("subscript") => font.level = Some(-1),
                    "strike" => is_struck = is_on(),
                    "rPh" => is_phonetic = true,
                    _ => {}
                }
            }
            Event::Text(words) => text.push_str(&words.xml10_content()),
            Event::CData(words) => text.push_str(&words.xml10_content()),
            Event::GeneralRef(entity) => text.extend(character(&entity)),
            Event::End(element) => match element.local_name().as_ref() {
                "f" => inside.formula = Some(text.clone()),
                "v" => inside.value.clone_from(&text),
                "t" if !is_phonetic => {
                    let Words { struck, runs } = &mut inside.words;
                    if is_struck && struck.is_none() && !text.trim().is_empty() {
                        *struck = Some(text.clone());
                    }
                    runs.start(font);
                    runs.text.push_str(&text);
                }
                "r" => (font, is_struck) = (Font::default(), false),
                "rPh" => is_phonetic = false,
                "c" | "si" => return Ok(inside),
                _ => {}
            },
            Event::Eof => return Ok(inside),
            _ => {}
        }
    }
}
