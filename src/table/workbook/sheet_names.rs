//! Lists a workbook's visible sheets.

use std::collections::HashSet;
use std::io::{BufReader, Cursor, Read};

use quick_xml::events::Event;
use zip::ZipArchive;

use super::ods;
use super::xml::attribute;
use crate::base::limits;

const MOST_SHEETS: usize = 1_000;

/// There are none if the file is damaged: reading a sheet says how.
pub(crate) fn sheet_names(bytes: &[u8]) -> Vec<String> {
    let Ok(mut archive) = ZipArchive::new(Cursor::new(bytes)) else {
        return Vec::new();
    };
    let mut parts = [ods::CONTENT, "xl/workbook.xml"].into_iter();
    let index = parts.find_map(|part| archive.index_for_name(part));
    let Some(part) = index.and_then(|index| archive.by_index(index).ok()) else {
        return Vec::new();
    };
    let mut xml =
        quick_xml::Reader::from_reader(BufReader::new(part.take(limits::SPREADSHEET_BYTES)));
    let (mut names, mut buffer) = (Vec::new(), Vec::new());
    let (mut style, mut hidden_styles) = (None, HashSet::new());
    while names.len() < MOST_SHEETS {
        buffer.clear();
        let element = match xml.read_event_into(&mut buffer) {
            Ok(Event::Start(element) | Event::Empty(element)) => element,
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => continue,
        };
        let value = |name| attribute(&element, name);
        match element.local_name().as_ref() {
            "style" => style = value("name"),
            "table-properties" if value("display").as_deref() == Some("false") => {
                hidden_styles.extend(style.take());
            }
            "table" if value("style-name").is_none_or(|it| !hidden_styles.contains(&it)) => {
                names.extend(value("name"));
            }
            "sheet" if value("state").is_none_or(|state| state == "visible") => {
                names.extend(value("name"));
            }
            _ => {}
        }
    }
    names
}
