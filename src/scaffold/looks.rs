//! Chooses colours, fonts and keywords that suit a sheet's words.

use indexmap::IndexMap;
use rustybuzz::ttf_parser::Face;

use super::column::Column;
use super::fields;
use crate::expr::Value;
use crate::files::embedded;

/// Each bears white letters, and differs from its neighbours.
const HUES: [&str; 12] = [
    "#d9482f", "#1f74c4", "#25894b", "#7a4fc9", "#c9720a", "#cf3378", "#0d868c", "#8c5a33",
    "#4452c2", "#6c8410", "#a32b44", "#56637d",
];
/// Names of categories that call for one of [`HUES`].
const EVOCATIVE: [(&str, usize); 5] = [
    ("fire red fuego rojo feuer rot feu rouge attack", 0),
    (
        "water blue sea ocean ice agua azul wasser blau eau bleu fish",
        1,
    ),
    (
        "grass green forest nature plant verde planta wald grün vert reptile",
        2,
    ),
    ("purple psychic magic shadow dark poison", 3),
    ("earth ground brown tierra erde terre", 7),
];
/// More categories than this share the main colour.
const MOST_CATEGORIES: usize = 60;
const PLAIN_FAMILY: (&str, u16) = ("Source Sans 3", 700);

/// A colour for each value of a column. A value that is a colour gives that one.
pub(super) fn hues(column: &Column) -> IndexMap<&str, String> {
    let mut values = column.values();
    values.truncate(MOST_CATEGORIES);
    let evoked = |value: &str| {
        let name = value.to_lowercase();
        let found = EVOCATIVE
            .iter()
            .find(|(names, _)| names.split(' ').any(|it| it == name));
        found.map(|(_, index)| HUES[*index])
    };
    let taken = Vec::from_iter(values.iter().filter_map(|value| evoked(value)));
    let mut spare = HUES.iter().filter(|hue| !taken.contains(hue)).cycle();
    // `Fire` and `fire` are one category.
    let mut by_name: IndexMap<String, String> = IndexMap::new();
    let hue = |value| {
        let choose = || {
            let own = || Value::from(value).as_colour().map(deepened);
            let chosen = evoked(value).map(String::from).or_else(own);
            chosen.unwrap_or_else(|| spare.next().unwrap_or(&HUES[0]).to_string())
        };
        (
            value,
            by_name
                .entry(str::to_lowercase(value))
                .or_insert_with(choose)
                .clone(),
        )
    };
    values.into_iter().map(hue).collect()
}

/// A colour, made dark enough for white letters.
fn deepened(colour: [u8; 3]) -> String {
    const LIGHTEST: f64 = 150.0;
    let [red, green, blue] = colour.map(f64::from);
    let share = (LIGHTEST / (0.3 * red + 0.59 * green + 0.11 * blue)).min(1.0);
    let [red, green, blue] = [red, green, blue].map(|it| (it * share).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The family with its weight, unless the plain one has letters of this text that it lacks: letters
/// of two fonts in one word look like a mistake.
pub(super) fn font(wanted: (&'static str, u16), text: &str) -> (&'static str, u16) {
    let face = |family: &str| {
        let start = format!("{}-", family.replace(' ', ""));
        let names = embedded::entries("fonts")?;
        let name = names
            .iter()
            .find(|it| it.starts_with(&start) && it.ends_with(".ttf"))?;
        Face::parse(embedded::file(&format!("fonts/{name}"))?, 0).ok()
    };
    let Some((own, plain)) = face(wanted.0).zip(face(PLAIN_FAMILY.0)) else {
        return wanted;
    };
    let is_lacking = |c: char| own.glyph_index(c).is_none() && plain.glyph_index(c).is_some();
    let mut letters = text.chars().filter(|c| c.is_alphabetic());
    if letters.any(is_lacking) {
        PLAIN_FAMILY
    } else {
        wanted
    }
}

/// How many figures stand on each line of a trading card. They share lines only to save room.
pub(super) fn figures_across(mut columns: &[&Column], has_text: bool) -> Vec<usize> {
    const ROOMY_LINES: usize = 6;
    /// The letters of label and value that fit, if so many figures share a line.
    const ROOM: [(usize, usize); 2] = [(3, 10), (2, 17)];
    let is_crowded = has_text || columns.len() > ROOMY_LINES;
    let letters = |column: &Column| fields::label(column).chars().count() + column.longest();
    let mut lines = Vec::new();
    while !columns.is_empty() {
        // Two and two look better than three and one.
        let fits = |(across, room): &(usize, usize)| {
            let line = columns
                .get(..*across)
                .filter(|_| *across == 2 || columns.len() != 4);
            is_crowded && line.is_some_and(|line| line.iter().all(|it| letters(it) <= *room))
        };
        let across = ROOM.into_iter().find(fits).map_or(1, |(across, _)| across);
        lines.push(across);
        columns = &columns[across..];
    }
    lines
}

/// The short phrases that start sentences of several cards, and stand alone: `Flying.`, `Ward 2:`.
pub(super) fn keywords<'t>(texts: impl Iterator<Item = &'t str>) -> Vec<&'t str> {
    const MOST_KEYWORDS: usize = 40;
    let mut cards: IndexMap<&str, usize> = IndexMap::new();
    for line in texts.flat_map(str::lines) {
        for phrase in line.split(['.', ':', ',', '(', '—', '–']) {
            let phrase =
                phrase.trim_matches(|c: char| c.is_whitespace() || c.is_ascii_digit() || c == '*');
            let is_word = |word: &str| word.chars().all(|c| c.is_alphabetic() || c == '-');
            let words = Vec::from_iter(phrase.split(' '));
            if words.len() > 2
                || !words.iter().all(|it| is_word(it))
                || !phrase.starts_with(char::is_uppercase)
                || phrase.len() < 4
            {
                break;
            }
            *cards.entry(phrase).or_default() += 1;
        }
    }
    let recurring = cards.into_iter().filter(|(_, count)| *count > 1);
    recurring
        .map(|(phrase, _)| phrase)
        .take(MOST_KEYWORDS)
        .collect()
}
