//! Finds the picture that is named like a cell, however each was spelt.

use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::cell::names_a_picture;
use super::folder::UNSUPPORTED;
use super::rows::{Role, Table};
use crate::base::folding::plain_letters;
use crate::expr::Value;

const ARTICLES: &str = "the a an to der die das ein eine el la los las un una le les une l il lo gli \
    o os as um uma de het een en ett";

/// Ways to spell a name, from the strictest. Two names match if one of these spells them alike.
const SPELLINGS: [fn(&str) -> String; 8] = [
    |name| name.replace('\\', "/").to_lowercase(),
    |name| file_name(name).to_lowercase(),
    |name| bare_name(name).into(),
    |name| bare_name(name).to_lowercase(),
    |name| squeezed(bare_name(name)),
    |name| squeezed(&without_umlauts(bare_name(name))),
    |name| squeezed(kernel(bare_name(name))),
    |name| squeezed(&without_umlauts(kernel(bare_name(name)))),
];
/// These first spellings tell `año` from `ano`.
const EXACT: usize = 4;

/// Whether this is the name of a picture's file, even of a kind that cannot be read.
pub(crate) fn has_picture_extension(name: &str) -> bool {
    let is_other = |(_, end): (&str, &str)| UNSUPPORTED.contains(&end.to_lowercase().as_str());
    names_a_picture(name) || name.rsplit_once('.').is_some_and(is_other)
}

/// The last part of a picture's path. `AC/DC` is no path.
fn file_name(name: &str) -> &str {
    let last = name.rsplit(['/', '\\']).next();
    last.filter(|_| has_picture_extension(name)).unwrap_or(name)
}

/// A picture's name without its folder, and without one extension or several.
pub(crate) fn bare_name(name: &str) -> &str {
    let mut name = file_name(name);
    while let Some((stem, _)) = name
        .rsplit_once('.')
        .filter(|_| has_picture_extension(name))
    {
        name = stem;
    }
    name.trim()
}

/// Only the letters and numbers. `1 + 2` keeps its sign, and `007` loses its zeros.
fn squeezed(name: &str) -> String {
    let letters: Vec<char> = plain_letters(name).chars().collect();
    let mut kept = String::new();
    for run in letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let zeros = run.iter().take_while(|digit| **digit == '0').count();
            kept.extend(&run[zeros.min(run.len() - 1)..]);
            continue;
        }
        let is_letter = |it: &&char| it.is_alphanumeric() || is_combining_mark(**it);
        if run.iter().any(|it| is_letter(&it)) {
            kept.extend(run.iter().filter(is_letter));
        } else {
            kept.extend(run.iter().filter(|it| !matches!(it, ' ' | '_')));
        }
    }
    kept
}

fn without_umlauts(name: &str) -> String {
    let name = name.to_lowercase();
    name.replace('ä', "ae")
        .replace('ö', "oe")
        .replace('ü', "ue")
}

/// `Hund`, of `03 der Hund (1)`.
fn kernel(name: &str) -> &str {
    const GAPS: [char; 7] = [' ', '_', '-', '.', ')', '\'', '’'];
    let mut name = name.split(" (").next().unwrap_or(name);
    while let Some((first, rest)) = name.split_once(GAPS) {
        let is_article = ARTICLES.split(' ').any(|it| it.eq_ignore_ascii_case(first));
        let is_number = first.bytes().all(|it| it.is_ascii_digit());
        if !(is_article || is_number) || !rest.contains(char::is_alphabetic) {
            break;
        }
        name = rest;
    }
    name
}

/// Pictures by their paths inside one folder.
pub(crate) struct PictureNames {
    /// For each spelling, the pictures that it gives each name.
    spelt: [FxHashMap<String, Vec<usize>>; SPELLINGS.len()],
    bare: Vec<String>,
}

impl PictureNames {
    pub fn new(paths: &[impl AsRef<str>]) -> Self {
        let paths = Vec::from_iter(paths.iter().map(|it| String::from_iter(it.as_ref().nfc())));
        let spelt = SPELLINGS.map(|spell| {
            let mut pictures: FxHashMap<String, Vec<usize>> = FxHashMap::default();
            for (index, path) in paths.iter().enumerate() {
                pictures.entry(spell(path)).or_default().push(index);
            }
            pictures.remove("");
            pictures
        });
        let bare = Vec::from_iter(paths.iter().map(|path| bare_name(path).to_lowercase()));
        Self { spelt, bare }
    }

    /// Gives a picture to each row of a column that has none yet. A picture that some cell names
    /// exactly goes to no other, and a cell that is as like one name as another gets neither.
    pub fn find(&self, cells: &[Value], found: &mut [Option<usize>]) {
        let names = Vec::from_iter(cells.iter().map(|it| it.printed().unwrap_or_default()));
        let mut taken = FxHashSet::default();
        for (step, (spell, pictures)) in SPELLINGS.iter().zip(&self.spelt).enumerate() {
            for (name, found) in names.iter().zip(&mut *found).filter(|it| it.1.is_none()) {
                let alike = pictures.get(&spell(name)).into_iter().flatten().copied();
                let mut free = alike.filter(|it| step < EXACT || !taken.contains(it));
                let first = free.next();
                *found = first.filter(|first| free.all(|it| self.bare[it] == self.bare[*first]));
                taken.extend(found.filter(|_| step < EXACT));
            }
        }
    }
}

impl Table {
    /// A field's value in each row.
    pub fn cells_of(&self, field: usize) -> Vec<Value> {
        let cell = |cells: &[(Role, Value)]| {
            let found = cells.iter().find(|it| it.0 == Role::Field(field as u32));
            found.map_or("".into(), |(_, value)| value.clone())
        };
        self.rows.iter().map(|row| cell(&row.cells)).collect()
    }

    /// Adds a field, or replaces one, with a value for each row.
    pub fn set_field(&mut self, name: &str, values: impl Iterator<Item = Option<Value>>) {
        let known = self.fields.iter().position(|field| **field == *name);
        let role = Role::Field(known.unwrap_or(self.fields.len()) as u32);
        if known.is_none() {
            self.fields.push(name.into());
            self.headers.push(name.into());
        }
        self.unreadable.retain(|(field, _)| **field != *name);
        for (row, value) in self.rows.iter_mut().zip(values) {
            row.cells.retain(|(own, _)| *own != role);
            row.cells.extend(value.map(|value| (role, value)));
        }
    }
}
