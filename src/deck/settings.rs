//! The tables of a deck file that are not about its cards: print defaults, rulebook, box and icons.

use indexmap::{IndexMap, IndexSet};

use super::file::{BoxTable, CheckTable, Entries, PrintTable, RulebookTable, Setting, ShortOr};
use super::languages::is_same_language;
use super::loader::Loader;
use super::written;
use crate::base::diagnostic::{Code, Diagnostic, Place, Placed, option};
use crate::base::units::Length;
use crate::expr::{Interpolation, Scope, Value, composed};
use crate::files::{FilePath, Files, ROOT_MARKER};
use crate::options::Asked;
use crate::table::names_a_picture;

const DEFAULT_STOCK: Length = Length::mm(0.32);
const DEFAULT_ICON_FOLDER: &str = "icons";

#[derive(Clone, Debug)]
pub(crate) struct Rulebook {
    /// The Markdown file for the deck's language. That there is none matters only if it is printed.
    pub text: Result<FilePath, Diagnostic>,
    pub font: Option<String>,
    pub heading_font: Option<String>,
    pub colour: Option<[u8; 3]>,
}

impl Rulebook {
    pub fn text(&self) -> Result<&FilePath, Diagnostic> {
        self.text.as_ref().map_err(Diagnostic::clone)
    }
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

pub(super) fn print(table: &Setting<PrintTable>) -> Asked {
    let Some(table) = table.get() else {
        return Asked::default();
    };
    Asked {
        paper: table.paper.get().map(|paper| paper.0),
        margin: table.margin.get().copied(),
        layout: table.layout.get().map(|layout| layout.0),
        flip: table.flip.get().map(|flip| flip.0),
        parts: (table.parts.get().map(|parts| parts.0.clone())).filter(|parts| !parts.is_empty()),
        picture_dpi: table.picture_dpi.get().copied(),
        ..Asked::default()
    }
}

pub(super) fn allowed(table: &Setting<CheckTable>) -> Vec<Code> {
    let allow = table.get().and_then(|table| table.allow.get());
    let warnings = allow.into_iter().flat_map(|allow| allow.values());
    warnings.map(|warning| warning.0).collect()
}

fn colour(key: &Setting<Interpolation>, scope: &Scope, loader: &mut Loader) -> Option<[u8; 3]> {
    let Placed { value, place } = loader.rendered(key.placed(), scope)?;
    let colour = Value::from(value.as_str()).as_colour().ok_or_else(|| {
        Diagnostic::error(Code::WrongValue, format!("`{value}` is not a colour"))
            .about(&value)
            .hint("write one as \"#c8452d\"")
    });
    loader.accept(&place, colour)
}

fn path(
    key: Option<&Placed<Interpolation>>,
    scope: &Scope,
    loader: &mut Loader,
) -> Option<FilePath> {
    let Placed { value, place } = loader.rendered(key, scope)?;
    loader.accept(&place, loader.find_file(&place, &value))
}

pub(super) fn rulebook(
    key: &Setting<RulebookTable>,
    lang: &str,
    scope: &Scope,
    loader: &mut Loader,
) -> Option<Rulebook> {
    let table = key.get()?;
    let font = loader.rendered(table.font.placed(), scope);
    let heading_font = loader.rendered(table.heading_font.placed(), scope);
    let colour = colour(&table.colour, scope, loader);
    if table.text.is_absent() {
        let fault = Diagnostic::error(Code::KeyRequired, "`[rulebook]` has no `text`");
        loader.report(key.place()?, fault.hint("add `text = \"rules.md\"`"));
    }
    let Placed { value, place } = table.text.placed()?;
    let text = match value {
        ShortOr::Short(only) => {
            let only = loader.rendered(table.text.map(|_| only.clone()).placed(), scope)?;
            match loader.find_file(place, &only.value) {
                Err(fault)
                    if fault.kind() == Code::FileMissing && place.text().contains("deck.lang") =>
                {
                    Err(fault.at(place.clone()))
                }
                found => Ok(loader.accept(place, found)?),
            }
        }
        ShortOr::Table(by_language) => {
            let paths: Vec<_> = (by_language.0.iter())
                .map(|(code, text)| (code, path(Some(text), scope, loader)))
                .collect();
            let own = paths.iter().find(|(code, _)| is_same_language(code, lang));
            let missing = || {
                let cause = format!("the rulebook has no text in `{lang}`");
                Diagnostic::error(Code::TextMissing, cause)
                    .hint(format!(
                        "add `text.{lang} = \"rules.{lang}.md\"` under [rulebook], or leave the rulebook out of {}",
                        option("parts")
                    ))
                    .at(place.clone())
            };
            match own {
                Some((_, path)) => Ok(path.clone()?),
                None => Err(missing()),
            }
        }
    };
    Some(Rulebook {
        text,
        font: font.map(|family| family.value),
        heading_font: heading_font.map(|family| family.value),
        colour,
    })
}

pub(super) fn tuck_box(key: &Setting<BoxTable>, scope: &Scope, loader: &mut Loader) -> TuckBox {
    let table = key.get().cloned().unwrap_or_default();
    if let Some(stock) = table.stock.placed()
        && stock.value.is_close(Length::ZERO)
    {
        let fault = Diagnostic::error(Code::WrongValue, "cards cannot have no thickness");
        loader.report(&stock.place, fault.hint("card stock is about \"0.32mm\""));
    }
    TuckBox {
        stock: table.stock.get().copied().unwrap_or(DEFAULT_STOCK),
        colour: colour(&table.colour, scope, loader),
        front: path(table.front.placed(), scope, loader),
        back: path(table.back.placed(), scope, loader),
        side: path(table.side.placed(), scope, loader),
        top: path(table.top.placed(), scope, loader),
    }
}

/// For each deck file from the furthest base on, the pictures in its icon folder, and then those
/// that its `[icons]` names.
pub(super) fn icons(
    folder: &Setting<String>,
    named: &Setting<Entries<String>>,
    loader: &mut Loader,
) -> IndexMap<String, FilePath> {
    let (files, chain) = (loader.files, loader.chain.clone());
    let mut icons = IndexMap::new();
    for (number, (_, tier)) in chain.tiers().iter().enumerate() {
        let is_here = |place| chain.number_of(place) == Some(number);
        let folder = match folder.placed().filter(|it| is_here(&it.place)) {
            Some(Placed { value, place }) => {
                loader.accept(place, icon_folder(value, place, loader))
            }
            None => tier.file.as_ref().and_then(|file| {
                let own = chain
                    .has_base()
                    .then(|| written::own(tier, "deck", "icons"));
                let name = own.flatten().unwrap_or(DEFAULT_ICON_FOLDER.into());
                files.resolve(file, &name).ok()
            }),
        };
        icons.extend(
            folder
                .iter()
                .flat_map(|folder| pictures_by_stem(folder, files)),
        );
        for (name, Placed { value, place }) in named.entries() {
            if is_here(place) {
                let found = loader.accept(place, loader.find_file(place, value));
                icons.extend(found.map(|path| (name.to_string(), path)));
            }
        }
    }
    icons
}

fn icon_folder(written: &str, place: &Place, loader: &Loader) -> Result<FilePath, Diagnostic> {
    let path = loader.find(place, written)?;
    if loader.files.is_folder(&path) {
        return Ok(path);
    }
    let fault = Diagnostic::error(Code::WrongValue, format!("`{written}` is not a folder"));
    Err(fault.hint("name single pictures in an `[icons]` table"))
}

fn pictures_by_stem(folder: &FilePath, files: &Files) -> IndexMap<String, FilePath> {
    let mut pictures = IndexMap::new();
    for path in (files.list(folder).into_iter()).filter(|path| names_a_picture(path.file_name())) {
        let (stem, _) = path.file_name().rsplit_once('.').unwrap_or_default();
        let name = composed(stem).to_string();
        // Of a drawing and its exported pixels, the drawing prints better.
        if path.extension() == "svg" || !pictures.contains_key(&name) {
            pictures.insert(name, path);
        }
    }
    pictures
}

/// The folders whose `fonts` a deck can use, the first to be chosen first.
pub(super) fn font_homes(loader: &Loader) -> Vec<FilePath> {
    let mut homes = IndexSet::new();
    // Each deck of a chain keeps the fonts that it has when it is opened by itself.
    for file in loader.chain.files().filter(|_| loader.chain.has_base()) {
        let above = file.parent().parent();
        homes.insert(file.parent());
        homes.extend(loader.files.find(&above, ROOT_MARKER).map(|_| above));
    }
    homes.retain(|home| !home.is_mounted());
    homes.insert(FilePath::root());
    homes.into_iter().collect()
}
