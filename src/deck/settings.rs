//! The tables of a deck file that are not about its cards: print defaults, rulebook, box and icons.

use clap::ValueEnum;
use indexmap::IndexMap;

use super::file::{
    BoxTable, CheckTable, Entries, Placed, PrintTable, RulebookTable, Setting, ShortOr,
};
use super::languages::is_same_language;
use super::load::Loader;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::presets::{Flip, Layout, Part};
use crate::base::units::{Length, Size};
use crate::expr::{Interpolation, Scope, Value};
use crate::files::FilePath;

const DEFAULT_STOCK: Length = Length::mm(0.32);
const DEFAULT_ICON_FOLDER: &str = "icons";

#[derive(Clone, Debug, Default)]
pub(crate) struct PrintDefaults {
    pub paper: Option<Size>,
    pub margin: Option<Length>,
    pub layout: Option<Layout>,
    pub flip: Option<Flip>,
    pub parts: Option<Vec<Part>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Rulebook {
    /// The Markdown file for the deck's language.
    pub text: FilePath,
    pub font: Option<String>,
    pub heading_font: Option<String>,
    pub colour: Option<[u8; 3]>,
}

#[derive(Clone, Debug)]
pub(crate) struct TuckBox {
    /// How thick one card is.
    pub stock: Length,
    pub colour: Option<[u8; 3]>,
    pub front: Option<FilePath>,
    pub back: Option<FilePath>,
    pub side: Option<FilePath>,
    pub top: Option<FilePath>,
}

pub(super) fn is_picture(path: &FilePath) -> bool {
    crate::table::names_a_picture(path.file_name())
}

pub(super) fn print(table: &Setting<PrintTable>) -> PrintDefaults {
    let Some(table) = table.get() else {
        return PrintDefaults::default();
    };
    PrintDefaults {
        paper: table.paper.get().map(|paper| paper.0),
        margin: table.margin.get().copied(),
        layout: table.layout.get().map(|layout| layout.0),
        flip: table.flip.get().map(|flip| flip.0),
        parts: (table.parts.get().map(|parts| parts.0.clone())).filter(|parts| !parts.is_empty()),
    }
}

pub(super) fn allowed(table: &Setting<CheckTable>) -> Vec<String> {
    let allow = table.get().and_then(|table| table.allow.get());
    (allow.into_iter().flat_map(|allow| allow.values()))
        .filter_map(|advice| advice.0.to_possible_value())
        .map(|advice| advice.get_name().to_owned())
        .collect()
}

fn colour(key: &Setting<Interpolation>, scope: &Scope, loader: &mut Loader) -> Option<[u8; 3]> {
    loader.rendered(key, scope, |_, text| {
        Value::from(text.as_str()).as_colour().ok_or_else(|| {
            Diagnostic::error(Code::WrongValue, format!("`{text}` is not a colour"))
                .hint("write one as \"#c8452d\"")
        })
    })
}

fn path(key: &Setting<Interpolation>, scope: &Scope, loader: &mut Loader) -> Option<FilePath> {
    loader.rendered(key, scope, |loader, text| loader.find_file(&text))
}

pub(super) fn rulebook(
    key: &Setting<RulebookTable>,
    lang: &str,
    scope: &Scope,
    loader: &mut Loader,
) -> Option<Rulebook> {
    let Placed {
        value: table,
        place,
    } = key.placed()?;
    let font = loader.rendered(&table.font, scope, |_, family| Ok(family));
    let heading_font = loader.rendered(&table.heading_font, scope, |_, family| Ok(family));
    let colour = colour(&table.colour, scope, loader);
    if table.text.is_absent() {
        let fault = Diagnostic::error(Code::KeyRequired, "`[rulebook]` has no `text`");
        loader
            .faults
            .push(fault.hint("add `text = \"rules.md\"`").at(place.clone()));
    }
    let Placed { value, place } = table.text.placed()?;
    let text = match value {
        ShortOr::Short(only) => {
            let (value, place) = (only.clone(), place.clone());
            path(&Setting::Given(Placed { value, place }), scope, loader)
        }
        ShortOr::Table(by_language) => {
            let paths: Vec<_> = (by_language.0.iter())
                .map(|(code, text)| (code, path(&Setting::Given(text.clone()), scope, loader)))
                .collect();
            let own = paths
                .into_iter()
                .find(|(code, _)| is_same_language(code, lang));
            let missing = || {
                Diagnostic::error(
                    Code::TextMissing,
                    format!("the rulebook has no text in `{lang}`"),
                )
                .hint(format!("add `{lang} = \"rules.{lang}.md\"`"))
            };
            loader.accept(place, own.ok_or_else(missing))?.1
        }
    };
    Some(Rulebook {
        text: text?,
        font,
        heading_font,
        colour,
    })
}

pub(super) fn tuck_box(key: &Setting<BoxTable>, scope: &Scope, loader: &mut Loader) -> TuckBox {
    let table = key.get().cloned().unwrap_or_default();
    if let Some(stock) = table
        .stock
        .placed()
        .filter(|it| it.value.is_close(Length::ZERO))
    {
        let fault = Diagnostic::error(Code::WrongValue, "cards cannot have no thickness");
        loader.faults.push(
            fault
                .hint("card stock is about \"0.32mm\"")
                .at(stock.place.clone()),
        );
    }
    TuckBox {
        stock: table.stock.get().copied().unwrap_or(DEFAULT_STOCK),
        colour: colour(&table.colour, scope, loader),
        front: path(&table.front, scope, loader),
        back: path(&table.back, scope, loader),
        side: path(&table.side, scope, loader),
        top: path(&table.top, scope, loader),
    }
}

/// The pictures in the icon folder, and then those that `[icons]` names.
pub(super) fn icons(
    folder: &Setting<String>,
    named: &Setting<Entries<String>>,
    loader: &mut Loader,
) -> IndexMap<String, FilePath> {
    let files = loader.files;
    let folder = match folder.placed() {
        Some(Placed { value, place }) => {
            let found = files.resolve(loader.file, value).and_then(|path| {
                let not_folder = || {
                    Diagnostic::error(Code::WrongValue, format!("`{value}` is not a folder"))
                        .hint("name single pictures in an `[icons]` table")
                };
                files
                    .is_folder(&path)
                    .then_some(path)
                    .ok_or_else(not_folder)
            });
            loader.accept(place, found)
        }
        None => files.resolve(loader.file, DEFAULT_ICON_FOLDER).ok(),
    };
    let mut icons = IndexMap::new();
    for path in (folder.iter().flat_map(|folder| files.list(folder))).filter(is_picture) {
        let (stem, _) = path.file_name().rsplit_once('.').unwrap_or_default();
        let name = crate::expr::composed(stem).to_string();
        // Of a drawing and its exported pixels, the drawing prints better.
        if path.extension() == "svg" || !icons.contains_key(&name) {
            icons.insert(name, path);
        }
    }
    for (name, written) in named.get().into_iter().flat_map(|entries| &entries.0) {
        let found = loader.find_file(&written.value);
        icons.extend(
            loader
                .accept(&written.place, found)
                .map(|path| (name.to_string(), path)),
        );
    }
    icons
}
