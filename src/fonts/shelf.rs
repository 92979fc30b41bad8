//! The fonts that come from one place, and which of them best meets a request.

use std::sync::{Arc, OnceLock};

use rustybuzz::ttf_parser::{self, Tag};
use usvg::fontdb::{Database, FaceInfo, Source, Style};

use super::font::{Axis, Font, FontBytes, is_colour};
use super::request::FontRequest;
use super::web;
use crate::base::diagnostic::{Code, Diagnostic, Place};
use crate::files::{FilePath, Files, embedded};

const EXTENSIONS: [&str; 4] = ["ttf", "otf", "ttc", "otc"];
/// Font downloads nest a folder or two. A link to a parent folder would nest for ever.
const FOLDER_DEPTH: usize = 3;
const WEIGHT_NAMES: [(&str, u16); 11] = [
    ("extralight", 200),
    ("extrabold", 800),
    ("semibold", 600),
    ("demibold", 600),
    ("thin", 100),
    ("light", 300),
    ("medium", 500),
    ("bold", 700),
    ("black", 900),
    ("regular", 400),
    ("italic", 400),
];

#[derive(Default)]
pub(super) struct Shelf {
    entries: Vec<Entry>,
}

pub(super) struct Entry {
    info: FaceInfo,
    /// Family names, as [`plain`] spells them.
    families: Vec<String>,
    bytes: OnceLock<Option<FontBytes>>,
}

/// A name without the case, spaces and hyphens that programs disagree about.
fn plain(name: &str) -> String {
    name.chars()
        .filter(|c| c.is_alphanumeric())
        .flat_map(char::to_lowercase)
        .collect()
}

impl Shelf {
    fn new(database: &Database) -> Self {
        let entry = |info: &FaceInfo| Entry {
            families: info.families.iter().map(|(name, _)| plain(name)).collect(),
            info: info.clone(),
            bytes: OnceLock::new(),
        };
        Self {
            entries: database.faces().map(entry).collect(),
        }
    }

    pub fn embedded() -> Self {
        let mut database = Database::new();
        for name in embedded::entries("fonts").unwrap_or_default() {
            if let Some(bytes) =
                embedded::file(&format!("fonts/{name}")).filter(|_| name.ends_with(".ttf"))
            {
                database.load_font_source(Source::Binary(Arc::new(bytes)));
            }
        }
        Self::new(&database)
    }

    pub fn system() -> Self {
        let mut database = Database::new();
        database.load_system_fonts();
        let mut shelf = Self::new(&database);
        // Folders are listed in no set order, and output must not depend on it.
        shelf
            .entries
            .sort_by(|a, b| a.info.post_script_name.cmp(&b.info.post_script_name));
        shelf
    }

    /// The fonts in `fonts/` under each of `homes`.
    pub fn of_deck(files: &Files, homes: &[FilePath], faults: &mut Vec<Diagnostic>) -> Self {
        let mut database = Database::new();
        let tops = (homes.iter().rev()).filter_map(|home| files.find(home, "fonts"));
        let mut pending: Vec<_> = tops.map(|folder| (folder, 0)).collect();
        let mut web_fonts = Vec::new();
        while let Some((path, depth)) = pending.pop() {
            if files.is_folder(&path) && depth <= FOLDER_DEPTH {
                match files.visible(&path) {
                    Ok(inner) => pending.extend(inner.into_iter().rev().map(|it| (it, depth + 1))),
                    Err(fault) => faults.push(fault),
                }
            } else if EXTENSIONS.contains(&&*path.extension()) {
                faults.extend(load(files, &path, &mut database).err());
            } else if web::EXTENSIONS.contains(&&*path.extension()) {
                web_fonts.push(path);
            }
        }
        // A download often has both kinds, and the web font may be cut down, so it comes last.
        for path in web_fonts {
            faults.extend(load(files, &path, &mut database).err());
        }
        Self::new(&database)
    }

    pub fn family_names(&self) -> impl Iterator<Item = &str> {
        self.entries
            .iter()
            .filter_map(|entry| Some(entry.info.families.first()?.0.as_str()))
    }

    /// Every face, the nearest to the request first. Among equals `family` comes first, since a web
    /// font is often one file for each alphabet.
    pub fn by_likeness(&self, request: &FontRequest, family: &str) -> Vec<&Entry> {
        let (mut entries, family): (Vec<&Entry>, _) =
            (self.entries.iter().collect(), plain(family));
        entries.sort_by_key(|entry| {
            let distance = distance(&entry.info, entry.info.weight.0, request);
            (distance, !entry.families.contains(&family))
        });
        entries
    }

    /// The best face of a family, with the request as the name amends it. `name` may also be one
    /// face's PostScript name, such as `DejaVuSans-Bold`.
    pub fn find(&self, name: &str, request: &FontRequest) -> Option<(&Entry, FontRequest)> {
        let wanted = plain(name);
        if let Some(entry) = self.best_of(&wanted, request) {
            return Some((entry, request.clone()));
        }
        let exact = self
            .entries
            .iter()
            .find(|entry| plain(&entry.info.post_script_name) == wanted);
        let mut amended = request.clone();
        let (family, weight) = match exact {
            Some(entry) => {
                amended.is_italic |= entry.info.style != Style::Normal;
                amended.stretch = entry.info.stretch.to_number();
                (entry.families.first()?.clone(), entry.info.weight.0)
            }
            // A variable font has one PostScript name, yet editors write one for each weight.
            None => {
                let (family, style) = name.rsplit_once('-')?;
                let style = plain(style);
                amended.is_italic |= style.ends_with("italic");
                (
                    plain(family),
                    WEIGHT_NAMES
                        .iter()
                        .find(|(word, _)| style.starts_with(word))?
                        .1,
                )
            }
        };
        amended.weight = if request.weight == 400 {
            weight
        } else {
            weight.max(request.weight)
        };
        Some((self.best_of(&family, &amended)?, amended))
    }

    fn best_of(&self, family: &str, request: &FontRequest) -> Option<&Entry> {
        let members = self
            .entries
            .iter()
            .filter(|entry| entry.families.iter().any(|name| name == family));
        members.min_by_key(|entry| {
            distance(&entry.info, entry.nearest_weight(request.weight), request)
        })
    }
}

/// Orders faces as CSS does: by width, then slant, then weight.
fn distance(face: &FaceInfo, weight: u16, request: &FontRequest) -> (u16, bool, bool, u16) {
    let is_wrong_way = match request.weight {
        ..400 => weight > request.weight,
        400..=500 => weight > 500,
        _ => weight < request.weight,
    };
    (
        face.stretch.to_number().abs_diff(request.stretch),
        (face.style != Style::Normal) != request.is_italic,
        is_wrong_way,
        weight.abs_diff(request.weight),
    )
}

fn load(files: &Files, path: &FilePath, database: &mut Database) -> Result<(), Diagnostic> {
    let file = files.read(path)?;
    let bytes: FontBytes = match web::unpack(file.as_ref()) {
        Some(font) => Arc::new(font),
        None => Arc::new(file),
    };
    let ids = database.load_font_source(Source::Binary(bytes));
    if ids
        .iter()
        .any(|id| database.with_face_data(*id, links_to_files) == Some(true))
    {
        ids.iter().for_each(|id| database.remove_face(*id));
        let name = files.name(path);
        let fault = Diagnostic::error(
            Code::OutsideRoot,
            format!("a glyph of the font `{name}` links to another file"),
        );
        return Err(fault
            .at(Place::file(name))
            .hint("use a font that holds all of its pictures"));
    }
    let is_whole = |bytes: &[u8], index| {
        ttf_parser::Face::parse(bytes, index).is_ok_and(|face| {
            let mut tables = face.raw_face().table_records.into_iter();
            face.tables().cmap.is_some()
                && tables.all(|table| table.offset as usize + table.length as usize <= bytes.len())
        })
    };
    if !ids.is_empty()
        && ids
            .iter()
            .all(|id| database.with_face_data(*id, is_whole) == Some(true))
    {
        return Ok(());
    }
    let name = files.name(path);
    Err(
        Diagnostic::error(Code::FileDamaged, format!("the font `{name}` is damaged"))
            .at(Place::file(name))
            .hint("replace it with a whole TrueType, OpenType or WOFF file, or remove it"),
    )
}

/// usvg draws a glyph that is stored as SVG with its own resolver, which reads any path on the disk.
fn links_to_files(font: &[u8], index: u32) -> bool {
    let table = ttf_parser::Face::parse(font, index)
        .ok()
        .and_then(|face| face.tables().svg);
    let mut glyphs = table.into_iter().flat_map(|table| table.documents);
    glyphs.any(|glyph| {
        let unpacked = usvg::decompress_svgz(glyph.data).ok();
        let text = String::from_utf8_lossy(unpacked.as_deref().unwrap_or(glyph.data));
        if !["href", "<!ENTITY"].iter().any(|word| text.contains(word)) {
            return false;
        }
        let options = roxmltree::ParsingOptions {
            allow_dtd: true,
            ..Default::default()
        };
        roxmltree::Document::parse_with_options(&text, options).is_ok_and(|svg| {
            let attributes = svg.descendants().flat_map(|node| node.attributes());
            let mut links = attributes
                .filter(|it| it.name() == "href")
                .map(|it| it.value());
            links.any(|link| !link.starts_with('#') && !link.starts_with("data:"))
        })
    })
}

impl Entry {
    fn bytes(&self) -> Option<&FontBytes> {
        let read = || match &self.info.source {
            Source::Binary(bytes) | Source::SharedFile(_, bytes) => Some(bytes.clone()),
            Source::File(path) => Some(Arc::new(std::fs::read(path).ok()?) as FontBytes),
        };
        self.bytes.get_or_init(read).as_ref()
    }

    /// The weight nearest to `wanted` that this face can take.
    fn nearest_weight(&self, wanted: u16) -> u16 {
        let axis = self.bytes().and_then(|bytes| {
            let face = ttf_parser::Face::parse((**bytes).as_ref(), self.info.index).ok()?;
            face.variation_axes()
                .into_iter()
                .find(|axis| axis.tag == Tag::from_bytes(b"wght"))
        });
        axis.map_or(self.info.weight.0, |axis| {
            wanted.max(axis.min_value as u16).min(axis.max_value as u16)
        })
    }

    /// Whether the face has all of `text`. A system font is not kept in memory for the asking.
    pub fn covers(&self, text: &[char], in_colour: bool) -> bool {
        let mut database = Database::new();
        let id = database.push_face_info(self.info.clone());
        let covers = database.with_face_data(id, |bytes, index| {
            let face = ttf_parser::Face::parse(bytes, index);
            face.is_ok_and(|face| {
                (!in_colour || is_colour(&face))
                    && text
                        .iter()
                        .all(|c| face.glyph_index(*c).is_some_and(|glyph| glyph.0 != 0))
            })
        });
        // This font has a placeholder for every character, which would hide a missing glyph.
        covers == Some(true) && !self.info.post_script_name.contains("LastResort")
    }

    pub fn open(&self, axes: &[Axis]) -> Option<Font> {
        let is_from_system = !matches!(self.info.source, Source::Binary(_));
        Font::new(self.bytes()?.clone(), &self.info, axes, is_from_system)
    }

    /// Tells this entry from every other for as long as its shelf lives.
    pub fn identity(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }
}
