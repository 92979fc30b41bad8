//! A folder of finished pictures, as a table with a card for each.

use std::collections::BTreeMap;

use super::cell::names_a_picture;
use super::rows::{Own, Role, Row, Table};
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Place};
use crate::expr::{Value, composed};
use crate::files::{FilePath, Files};

/// Pictures that cannot be printed. Passing over them would leave cards out in silence.
const UNSUPPORTED: [&str; 7] = ["avif", "bmp", "heic", "heif", "jxl", "tif", "tiff"];

pub(crate) struct Pictures {
    /// Each card's id, front and own back, in natural order.
    pub cards: Vec<(String, FilePath, Option<FilePath>)>,
    /// The back of the cards that have none of their own.
    pub back: Option<FilePath>,
}

fn stem(path: &FilePath) -> &str {
    path.file_name().rsplit_once('.').unwrap_or_default().0
}

/// The stem without a last word `side`, and the mark that stood before that word.
fn without_side<'s>(stem: &'s str, side: &str) -> Option<(&'s str, char)> {
    let at = stem.rfind(['.', '-', '_', ' '])?;
    let is_side = stem[at + 1..].eq_ignore_ascii_case(side);
    is_side.then_some((&stem[..at], stem[at..].chars().next()?))
}

/// Sorts `card2` before `card10`, and ignores letter case.
fn natural(id: &str) -> Vec<(bool, usize, String)> {
    let letters: Vec<char> = composed(id).to_lowercase().chars().collect();
    let part = |run: &[char]| {
        let text = String::from_iter(run);
        let digits = text.trim_start_matches('0');
        if run[0].is_ascii_digit() {
            (false, digits.len(), digits.into())
        } else {
            (true, 0, text)
        }
    };
    letters
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
        .map(part)
        .collect()
}

impl Pictures {
    pub fn find(files: &Files, folder: &FilePath, faults: &mut Diagnostics) -> Self {
        let mut fault = |path: &FilePath, code, cause: &str, hint: String| {
            faults.push(
                Diagnostic::error(code, cause)
                    .hint(hint)
                    .at(Place::file(files.name(path))),
            );
        };
        let mut paths = files.list(folder);
        for path in paths
            .iter()
            .filter(|path| UNSUPPORTED.contains(&path.extension().as_str()))
        {
            let hint = "save it as PNG, JPEG, WebP or SVG, and move this file away";
            fault(
                path,
                Code::FileUnsupported,
                "this kind of picture cannot be read",
                hint.into(),
            );
        }
        paths.retain(|path| names_a_picture(path.file_name()));

        // `fall-back.png` is a card of its own, unless there is a `fall-front.png`.
        let key = |id: &str| composed(id).to_lowercase();
        let having = |side: &str| -> std::collections::HashSet<String> {
            (paths
                .iter()
                .filter_map(|path| without_side(stem(path), side)))
            .map(|(id, _)| key(id))
            .collect()
        };
        let (fronted, backed) = (having("front"), having("back"));
        let (mut fronts, mut backs) = (Vec::new(), BTreeMap::new());
        for path in &paths {
            let stem = stem(path);
            let side = |side: &str, others: &std::collections::HashSet<String>| {
                without_side(stem, side)
                    .filter(|(id, mark)| *mark == '.' || others.contains(&key(id)))
                    .map(|(id, _)| id)
            };
            let owner = side("back", &fronted).or(stem.eq_ignore_ascii_case("back").then_some(""));
            let Some(owner) = owner else {
                fronts.push((side("front", &backed).unwrap_or(stem), path));
                continue;
            };
            if let Some(other) = backs.insert(key(owner), path) {
                let hint = format!("remove it or `{}`", other.file_name());
                fault(
                    path,
                    Code::PictureUnpaired,
                    "this is a second picture of the same back",
                    hint,
                );
            }
        }
        let back = backs.remove("").cloned();
        fronts.sort_by_cached_key(|(id, _)| natural(id));
        let card = |(id, front): (&str, &FilePath)| {
            (
                composed(id).to_string(),
                front.clone(),
                backs.remove(&key(id)).cloned(),
            )
        };
        let cards = fronts.into_iter().map(card).collect();
        for (id, path) in backs {
            let hint = format!("name its front `{id}.front.{}`", path.extension());
            fault(path, Code::PictureUnpaired, "this back has no front", hint);
        }
        Self { cards, back }
    }

    /// `keeps_back` says whether the folder's shared back is wanted.
    pub fn into_table(self, files: &Files, keeps_back: bool) -> Table {
        let shared = self.back.filter(|_| keeps_back);
        let row = |(id, front, back): (String, FilePath, Option<FilePath>)| Row {
            place: Place::file(files.name(&front)),
            cells: vec![(Role::Own(Own::Id), Value::from(id.as_str()))],
            pictures: Some(Box::new((front, back.or_else(|| shared.clone())))),
        };
        let mut table = Table::empty();
        table.rows = self.cards.into_iter().map(row).collect();
        table
    }
}
