//! Chooses fonts: the deck's own first, then the embedded ones, then the system's.

mod font;
mod request;
mod shelf;
mod web;

use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;

use crate::base::cache::{Key, KeyBuilder};
use crate::base::diagnostic::{Code, Diagnostic, nearest};
use crate::files::{FilePath, Files};
pub(crate) use font::{Axis, Font};
pub(crate) use request::FontRequest;
use shelf::{Entry, Shelf};

pub(crate) const DEFAULT_FAMILY: &str = "Source Sans 3";
/// The `wdth` axis at each CSS width, from 1 to 9.
pub(crate) const WIDTHS: [f32; 9] = [50.0, 62.5, 75.0, 87.5, 100.0, 112.5, 125.0, 150.0, 200.0];

/// The fonts that a `font-family` list comes to.
pub(crate) struct FontChoice {
    pub key: Key,
    pub first: Arc<Font>,
    pub request: FontRequest,
    /// What the user should know about the choice.
    pub remark: Option<Diagnostic>,
    /// The families after the first, looked up only for a character that it lacks.
    later: Vec<String>,
}

pub(crate) struct Fonts {
    own: [Shelf; 2],
    system: OnceLock<Shelf>,
    opened: Mutex<FxHashMap<Key, Option<Arc<Font>>>>,
    choices: Mutex<FxHashMap<Key, Arc<FontChoice>>>,
    fallbacks: Mutex<FxHashMap<Key, Option<Arc<Font>>>>,
}

impl Fonts {
    /// The fonts that a deck can use, and the faults in its own.
    pub fn load(files: &Files) -> (Self, Vec<Diagnostic>) {
        Self::load_from(files, &[FilePath::root()])
    }

    /// The same for a deck that has a `fonts` folder in any of `homes`.
    pub fn load_from(files: &Files, homes: &[FilePath]) -> (Self, Vec<Diagnostic>) {
        let mut faults = Vec::new();
        let fonts = Self {
            own: [Shelf::of_deck(files, homes, &mut faults), Shelf::embedded()],
            system: OnceLock::new(),
            opened: Mutex::default(),
            choices: Mutex::default(),
            fallbacks: Mutex::default(),
        };
        (fonts, faults)
    }

    /// Each once, and none of the system's.
    pub fn own_families(&self) -> Vec<String> {
        let names = self.own.iter().flat_map(Shelf::family_names);
        let names: indexmap::IndexSet<&str> = names.collect();
        names.into_iter().map(str::to_owned).collect()
    }

    /// Chooses from a CSS `font-family` list. If nothing on it is found, the choice is the default
    /// font, with a remark.
    pub fn choose(&self, families: &str, request: &FontRequest) -> Arc<FontChoice> {
        let mut key = KeyBuilder::new();
        key.text(families);
        key.numbers(&[
            request.weight.into(),
            request.stretch.into(),
            request.is_italic.into(),
        ]);
        let key = with_axes(key, &request.axes);
        if let Some(choice) = crate::base::locked(&self.choices).get(&key) {
            return choice.clone();
        }
        let choice = Arc::new(self.choose_anew(key, families, request));
        crate::base::locked(&self.choices).insert(key, choice.clone());
        choice
    }

    fn choose_anew(&self, key: Key, families: &str, request: &FontRequest) -> FontChoice {
        let names: Vec<&str> = family_names(families).collect();
        let found = names
            .iter()
            .enumerate()
            .find_map(|(index, name)| Some((index, self.find(name, request)?)));
        let (index, remark, (first, request)) = match found {
            Some((0, font)) => (0, None, font),
            Some((index, font)) => {
                let cause = format!(
                    "there is no font `{}`, so `{}` stands in",
                    names[0],
                    font.0.family()
                );
                (
                    index,
                    Some(self.with_advice(Diagnostic::warning(Code::FontMissing, cause), names[0])),
                    font,
                )
            }
            None => {
                let missing = |name: &&str| {
                    self.with_advice(
                        Diagnostic::error(Code::FontMissing, format!("there is no font `{name}`")),
                        name,
                    )
                    .with_stand_in("the default font")
                };
                (0, names.first().map(missing), self.default_font(request))
            }
        };
        let later = names
            .iter()
            .skip(index + 1)
            .map(|name| name.to_string())
            .collect();
        FontChoice {
            key,
            first,
            request,
            remark,
            later,
        }
    }

    fn default_font(&self, request: &FontRequest) -> (Arc<Font>, FontRequest) {
        self.open_from(&self.own[1], DEFAULT_FAMILY, request)
            .expect("the default font is embedded")
    }

    fn with_advice(&self, missing: Diagnostic, name: &str) -> Diagnostic {
        let advice = "put its .ttf or .otf file in the deck's `fonts` folder";
        missing.about(name).hint(
            match nearest(name, self.shelves().flat_map(Shelf::family_names)) {
                Some(near) => format!("did you mean `{near}`? If not, {advice}"),
                None => advice.into(),
            },
        )
    }

    /// The system's fonts are read only when a search gets that far.
    fn shelves(&self) -> impl Iterator<Item = &Shelf> {
        self.own.iter().chain(std::iter::once_with(|| {
            self.system.get_or_init(Shelf::system)
        }))
    }

    fn find(&self, name: &str, request: &FontRequest) -> Option<(Arc<Font>, FontRequest)> {
        let names: &[&str] = match &*name.to_lowercase() {
            "sans-serif" | "sans" | "system-ui" => return Some(self.default_font(request)),
            "serif" => &[
                "Noto Serif",
                "DejaVu Serif",
                "Liberation Serif",
                "Times New Roman",
            ],
            "monospace" => &[
                "Noto Sans Mono",
                "DejaVu Sans Mono",
                "Liberation Mono",
                "Courier New",
            ],
            "emoji" => &["Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji"],
            _ => &[name],
        };
        self.shelves().find_map(|shelf| {
            names
                .iter()
                .find_map(|name| self.open_from(shelf, name, request))
        })
    }

    fn open_from(
        &self,
        shelf: &Shelf,
        name: &str,
        request: &FontRequest,
    ) -> Option<(Arc<Font>, FontRequest)> {
        let (entry, request) = shelf.find(name, request)?;
        Some((self.open(entry, &request)?, request))
    }

    fn open(&self, entry: &Entry, request: &FontRequest) -> Option<Arc<Font>> {
        let width = WIDTHS[usize::from(request.stretch.clamp(1, 9)) - 1];
        let mut axes = vec![(*b"wght", f32::from(request.weight)), (*b"wdth", width)];
        if request.is_italic {
            axes.extend([(*b"ital", 1.0), (*b"slnt", -12.0)]);
        }
        axes.extend(&request.axes);
        let mut key = KeyBuilder::new();
        key.key(Key(entry.identity() as u128));
        let mut opened = crate::base::locked(&self.opened);
        opened
            .entry(with_axes(key, &axes))
            .or_insert_with(|| entry.open(&axes).map(Arc::new))
            .clone()
    }

    /// A font, other than the choice's first, that has all of `cluster`.
    pub fn fallback(&self, choice: &FontChoice, cluster: &[char]) -> Option<Arc<Font>> {
        self.stand_in(choice, cluster, false)
    }

    /// As [`Self::fallback`], among the fonts whose glyphs are in colour.
    pub fn in_colour(&self, choice: &FontChoice, cluster: &[char]) -> Option<Arc<Font>> {
        self.stand_in(choice, cluster, true)
    }

    fn stand_in(
        &self,
        choice: &FontChoice,
        cluster: &[char],
        in_colour: bool,
    ) -> Option<Arc<Font>> {
        let key = (choice.key.and(Key::of(String::from_iter(cluster)))).and(Key(in_colour.into()));
        if let Some(found) = crate::base::locked(&self.fallbacks).get(&key) {
            return found.clone();
        }
        let request = &choice.request;
        let listed = choice
            .later
            .iter()
            .filter_map(|name| Some(self.find(name, request)?.0));
        let any_of = |shelf: &Shelf, in_colour| {
            let mut able = shelf
                .by_likeness(request, choice.first.family())
                .into_iter()
                .filter(|entry| entry.covers(cluster, in_colour));
            able.find_map(|entry| self.open(entry, request))
        };
        // Where the deck names no font for an emoji, it looks as it does on a screen.
        let best_of = |shelf: &Shelf| {
            let is_emoji = !in_colour && cluster.first().is_some_and(|first| is_emoji(*first));
            let pictured = is_emoji.then(|| any_of(shelf, true)).flatten();
            pictured.or_else(|| any_of(shelf, in_colour))
        };
        let serves = |font: &Arc<Font>| {
            (font.is_colour || !in_colour) && cluster.iter().all(|character| font.has(*character))
        };
        // Of the embedded fonts only the default stands in: the others come and go with the art.
        let found = listed
            .chain(std::iter::once_with(|| best_of(&self.own[0])).flatten())
            .chain(std::iter::once_with(|| self.default_font(request).0))
            .find(serves)
            .or_else(|| best_of(self.system.get_or_init(Shelf::system)));
        crate::base::locked(&self.fallbacks).insert(key, found.clone());
        found
    }

    /// The font with this [`Key::short`], among those opened so far.
    pub fn by_short_key(&self, short: &str) -> Option<Arc<Font>> {
        let opened = crate::base::locked(&self.opened);
        opened
            .values()
            .flatten()
            .find(|font| font.key.short() == short)
            .cloned()
    }
}

/// Whether a character is a picture even with no U+FE0F after it. Playing cards and dominoes are not.
fn is_emoji(character: char) -> bool {
    matches!(character, '\u{1f1e6}'..='\u{1f1ff}' | '\u{1f300}'..='\u{1faff}')
        || "⌚⌛⏩⏪⏫⏬⏰⏳☔☕♿⚓⚡⚪⚫⚽⚾⛄⛅⛔⛪⛲⛳⛵⛺⛽✅✊✋✨❌❎❓❔❕❗➕➖➗⬛⬜⭐⭕🀄🃏".contains(character)
}

/// The names in a CSS `font-family` list.
pub(crate) fn family_names(list: &str) -> impl Iterator<Item = &str> {
    let names = list
        .split(',')
        .map(|name| name.trim().trim_matches(['"', '\'']).trim());
    names.filter(|name| !name.is_empty())
}

fn with_axes(mut key: KeyBuilder, axes: &[Axis]) -> Key {
    for (tag, value) in axes {
        key.numbers(&[f32::from_le_bytes(*tag), *value]);
    }
    key.build()
}
