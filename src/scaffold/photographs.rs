//! Chooses each row's picture, and makes rows of pictures that have none.

use super::column::Column;
use super::decisions::ColumnRole as Role;
use super::roles::Casting;
use super::vocabulary::{self, Meaning};
use crate::expr::composed;
use crate::table::{PictureNames, bare_name, natural};

/// What cameras and programs call a picture, beside its numbers.
const CAMERA_WORDS: &str = "img dsc dscn dscf dcim pxl mvimg p pic image photo foto bild imagen picture scan \
    screenshot screen shot bildschirmfoto captura de pantalla whatsapp signal at um am pm wa mp hdr portrait \
    edited copy untitled unnamed download gopr dji sam mg e";

/// The columns that name one picture of each card, and what they find.
#[derive(Default)]
pub(super) struct Matching {
    /// Positions, in the order in which they are tried.
    pub columns: Vec<usize>,
    /// For each row, a position among the pictures.
    pub found: Vec<Option<usize>>,
}

impl Matching {
    /// The card's main picture: by its own column, or else by whichever words find most.
    pub fn main(casting: &Casting, names: &PictureNames, only_by_file: bool) -> Self {
        let columns = &casting.sheet.columns;
        let mut matching = Self::by_role(casting, names, Role::Picture);
        let is_naming = |index: &usize| match casting.role(*index) {
            Role::Question | Role::Answer | Role::Word | Role::Match | Role::Name => true,
            Role::Unused => columns[*index].means(Meaning::Index) || columns[*index].counts_rows(),
            _ => false,
        };
        let mut naming = Vec::from_iter((0..columns.len()).filter(is_naming));
        naming.sort_by_key(|index| casting.role(*index) == Role::Unused);
        let usual = naming.first().copied();
        let count = |found: &[Option<usize>]| found.iter().flatten().count();
        naming.retain(|_| !only_by_file);
        loop {
            let tried = naming.iter().rev().map(|index| {
                let mut found = matching.found.clone();
                names.find(&columns[*index].cells, &mut found);
                (*index, found)
            });
            // Each further column must find a picture that no row has yet.
            let used = rustc_hash::FxHashSet::from_iter(&matching.found);
            let useful = tried
                .filter(|(_, found)| found.iter().any(|it| it.is_some() && !used.contains(it)));
            let Some((index, found)) = useful.max_by_key(|(_, found)| count(found)) else {
                break;
            };
            matching.columns.push(index);
            matching.found = found;
        }
        // So that a picture which is added later is found.
        if matching.columns.is_empty() {
            matching.columns.extend(usual);
        }
        matching
    }

    pub fn by_role(casting: &Casting, names: &PictureNames, role: Role) -> Self {
        let mut found = vec![None; casting.sheet.rows.len()];
        let search = |(index, column): (usize, &Column)| {
            names.find(&column.cells, &mut found);
            index
        };
        let columns = casting.all(role).map(search).collect();
        Self { columns, found }
    }
}

/// `Red panda`, of `03_Red_panda.jpg`. Empty if only a camera has named the picture.
fn caption(path: &str) -> String {
    let name = composed(bare_name(path));
    let is_noise = |word: &String| {
        let letters = word.trim_matches(|c: char| c.is_ascii_digit());
        let is_code = word.len() > 7 && word.chars().all(|c| c.is_ascii_hexdigit());
        letters.is_empty() || is_code || CAMERA_WORDS.split(' ').any(|it| it == letters)
    };
    let has_digits = name.contains(|c: char| c.is_ascii_digit());
    if has_digits && vocabulary::words(&name).iter().all(is_noise) {
        return String::new();
    }
    let unnumbered = name.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = name.starts_with('0')
        || unnumbered.starts_with(['_', '.'])
        || unnumbered.starts_with(" - ");
    let name = if is_numbered { unnumbered } else { &name };
    // These signs would also start a formula in a spreadsheet.
    let name = name.trim_start_matches([' ', '_', '.', '-', '+', '=', '@']);
    let joins_words = !name.contains([' ', '_']) && !name.contains(char::is_uppercase);
    let words = name.split(|c| c == '_' || c == ' ' || c == '-' && joins_words);
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

/// A CSV file with a row for each picture. Inner folders are categories.
pub(super) fn as_table(folder: &str, paths: &[&str]) -> Vec<u8> {
    let mut paths = paths.to_vec();
    paths.sort_by_cached_key(|path| natural(path));
    let category = |path: &str| {
        let inner = path.rsplit('/').nth(1);
        inner.map_or(String::new(), |name| caption(&format!("{name}.png")))
    };
    let has_groups = paths.iter().any(|it| category(it) != category(paths[0]));
    let width = if has_groups { 3 } else { 2 };
    // The mark makes Excel read it as Unicode.
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    let header = ["Name", "Picture", "Category"].map(String::from);
    let rows = paths.iter().map(|path| {
        let is_formula = path.starts_with(['=', '+', '-', '@']);
        let file = if is_formula {
            format!("{folder}/{path}")
        } else {
            path.to_string()
        };
        [caption(path), file, category(path)]
    });
    for row in std::iter::once(header).chain(rows) {
        writer
            .write_record(&row[..width])
            .expect("memory takes every row");
    }
    writer.into_inner().expect("memory takes every row")
}
