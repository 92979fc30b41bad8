//! A folder of finished pictures, as a table with a card for each.

use std::collections::{BTreeMap, HashSet};

use super::cell::names_a_picture;
use super::rows::{Own, Role, Row, Table};
use super::side_names::SideName;
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Place, some_of};
use crate::base::folding::caseless;
use crate::base::presets::Side;
use crate::expr::{Value, composed};
use crate::files::{FilePath, Files};

/// Pictures that cannot be printed. Passing over them would leave cards out in silence.
pub(super) const UNSUPPORTED: [&str; 7] = ["avif", "bmp", "heic", "heif", "jxl", "tif", "tiff"];

pub(crate) struct Pictures {
    /// Each card's id, front and own back, in natural order.
    pub cards: Vec<(String, FilePath, Option<FilePath>)>,
    /// The back of the cards that have none of their own.
    pub back: Option<FilePath>,
    /// The folders inside it that were not read.
    pub other_folders: Vec<FilePath>,
}

fn stem(path: &FilePath) -> &str {
    path.file_name().rsplit_once('.').unwrap_or_default().0
}

/// Sorts `card2` before `card10`, and ignores letter case.
pub(crate) fn natural(id: &str) -> Vec<(bool, usize, String)> {
    let letters: Vec<char> = caseless(id).chars().collect();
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

/// Reports a fault in one picture.
struct Faults<'a>(&'a Files, &'a mut Diagnostics);

impl Faults<'_> {
    fn push(&mut self, path: &FilePath, fault: Diagnostic) {
        self.1.push(fault.at(Place::file(self.0.name(path))));
    }

    /// The pictures directly in a folder.
    fn pictures(&mut self, folder: &FilePath) -> Vec<FilePath> {
        let mut paths = self.0.list(folder);
        for path in paths
            .iter()
            .filter(|path| UNSUPPORTED.contains(&path.extension().as_str()))
        {
            let fault =
                Diagnostic::error(Code::FileUnsupported, "this kind of picture cannot be read");
            self.push(
                path,
                fault.hint("save it as PNG, JPEG, WebP or SVG, and move this file away"),
            );
        }
        paths.retain(|path| names_a_picture(path.file_name()));
        paths
    }
}

/// Pictures, each with the id of its card. The back that cards share has an empty one.
type Named<'a> = Vec<(&'a str, &'a FilePath)>;

/// Parts the pictures of one folder into fronts and backs, by their names.
fn by_name<'a>(paths: &'a [FilePath], faults: &mut Faults) -> [Named<'a>; 2] {
    let names: Vec<_> = paths
        .iter()
        .map(|path| (path, SideName::read(stem(path))))
        .collect();
    let whole: HashSet<String> = paths.iter().map(|path| caseless(stem(path))).collect();
    let marked: HashSet<(String, Side)> = (names.iter())
        .filter_map(|(_, name)| name.as_ref().map(|name| (caseless(name.rest), name.side)))
        .collect();
    let has_shared_back = whole.contains("back");
    let (mut fronts, mut backs) = (Vec::new(), Vec::new());
    for (path, name) in names {
        let Some(name) = name else {
            fronts.push((stem(path), path));
            continue;
        };
        let id = caseless(name.rest);
        let has = |side| !id.is_empty() && marked.contains(&(id.clone(), side));
        let is_shared = id.is_empty() || (id == "card" && !has_shared_back);
        match name.side {
            Side::Front if name.is_exact || has(Side::Back) => fronts.push((name.rest, path)),
            Side::Front => fronts.push((stem(path), path)),
            Side::Back
                if name.is_exact
                    || has(Side::Front)
                    || (name.is_plain_word && whole.contains(&id)) =>
            {
                backs.push((name.rest, path));
            }
            Side::Back if name.is_plain_word && is_shared => backs.push(("", path)),
            Side::Back => {
                if name.is_plain_word || whole.contains(&id) {
                    let extension = path.extension();
                    let doubt = Diagnostic::warning(
                        Code::PictureSide,
                        "this picture is named like a back, but is printed as a front",
                    );
                    faults.push(path, doubt.hint(format!(
                        "name it `back.{extension}` if it is every card's back, `ID.back.{extension}` if it is \
                         one card's, or `{}.front.{extension}` if it is a front", stem(path))));
                }
                fronts.push((stem(path), path));
            }
        }
    }
    [fronts, backs]
}

/// The pictures of a folder that holds only one side, whose names may say so again.
fn all_of(side: Side, paths: &[FilePath]) -> Named<'_> {
    let id = |path| match SideName::read(stem(path)) {
        Some(name)
            if name.side == side
                && name.is_plain_word
                && (side == Side::Back || !name.rest.is_empty()) =>
        {
            name.rest
        }
        _ => stem(path),
    };
    paths.iter().map(|path| (id(path), path)).collect()
}

impl Pictures {
    pub fn find(files: &Files, folder: &FilePath, faults: &mut Diagnostics) -> Self {
        let mut faults = Faults(files, faults);
        let (mut apart, mut other_folders) = ([Vec::new(), Vec::new()], Vec::new());
        for inner in
            (files.visible(folder).into_iter().flatten()).filter(|path| files.is_folder(path))
        {
            match SideName::read(inner.file_name())
                .filter(|name| name.rest.is_empty() && inner.file_name().len() > 1)
            {
                Some(name) => apart[name.side as usize].extend(faults.pictures(&inner)),
                None => other_folders.push(inner),
            }
        }
        let loose = faults.pictures(folder);
        let [mut fronts, mut backs] = by_name(&loose, &mut faults);
        if !apart[0].is_empty() {
            let (shared, own): (Named, Named) =
                backs.into_iter().partition(|(id, _)| id.is_empty());
            let left_out =
                Vec::from_iter(fronts.iter().chain(&own).map(|(_, path)| files.name(path)));
            if !left_out.is_empty() {
                let inner = files.name(&apart[0][0].parent());
                let cause = format!(
                    "the fronts are in `{inner}`, so these are not printed: {}",
                    some_of(&left_out, 5)
                );
                faults.1.push(
                    Diagnostic::warning(Code::PictureSkipped, cause)
                        .hint("move each that is a card in there"),
                );
            }
            (fronts, backs) = (all_of(Side::Front, &apart[0]), shared);
        }
        let ids: HashSet<String> = fronts.iter().map(|(id, _)| caseless(id)).collect();
        backs.extend(match all_of(Side::Back, &apart[1])[..] {
            [(id, only)] if !ids.contains(&caseless(id)) => vec![("", only)],
            ref several => several.to_vec(),
        });

        let mut by_id = BTreeMap::new();
        for (id, path) in backs {
            if let Some(other) = by_id.insert(caseless(id), path) {
                let fault = Diagnostic::error(
                    Code::PictureUnpaired,
                    "this is a second picture of the same back",
                );
                faults.push(
                    path,
                    fault.hint(format!("remove it or `{}`", other.file_name())),
                );
            }
        }
        let back = by_id.remove("").cloned();
        fronts.sort_by_cached_key(|(id, _)| natural(id));
        let card = |(id, front): (&str, &FilePath)| {
            (
                composed(id).to_string(),
                front.clone(),
                by_id.remove(&caseless(id)).cloned(),
            )
        };
        let cards = fronts.into_iter().map(card).collect();
        for (id, path) in by_id {
            let fault = Diagnostic::error(Code::PictureUnpaired, "this back has no front");
            faults.push(
                path,
                fault.hint(format!("name its front `{id}.front.{}`", path.extension())),
            );
        }
        Self {
            cards,
            back,
            other_folders,
        }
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
