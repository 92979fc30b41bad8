//! From a spreadsheet and pictures to the files of a deck that has been checked.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::column::Column;
use super::decisions::{ColumnRole as Role, ColumnUse, Decisions, RowPicture, Style};
use super::deck_file::{Draft, USUAL_PICTURE_FOLDER};
use super::gallery::{Gallery, Taken};
use super::main_words::{gaps, language, name_of_row};
use super::material::{self, Source};
use super::photographs::{self, Matching};
use super::roles::Casting;
use super::sheet::{Known, Sheet};
use super::style_files::style_files;
use super::{fields, trial};
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, option};
use crate::engine::Progress;
use crate::engine::scaffold::{File, completed};
use crate::table::PictureNames;

/// More pictures than this, that no row is named like, are somebody's album and not spares.
const MOST_SPARE_PICTURES: usize = 50;
/// How far below their folder pictures are looked for, and how far below a spreadsheet's.
const PICTURE_DEPTH: usize = 6;
const DEPTH_BESIDE_TABLE: usize = 2;

#[derive(Clone, Debug, Default)]
pub(crate) struct Request {
    pub title: Option<String>,
    /// With its file's name.
    pub table: Option<(String, Source)>,
    pub sheet: Option<String>,
    pub has_header: Option<bool>,
    pub style: Option<Style>,
    /// By their columns' places.
    pub roles: BTreeMap<u32, Role>,
    /// Whether to leave the deck unchecked.
    pub is_draft: bool,
    /// With their paths inside their folder.
    pub pictures: Vec<(String, Source)>,
    pub pictures_on_disk: Option<PathBuf>,
    /// Where the new deck keeps them.
    pub picture_folder: Option<String>,
}

/// Warnings go to `found`. Gives nothing after reporting a fault there.
pub(crate) fn make(
    request: Request,
    progress: Progress,
    found: &mut Diagnostics,
) -> Option<(Vec<File>, Decisions)> {
    (made(request, progress, found).map_err(|fault| found.extend(fault))).ok()
}

/// The error is `None` if it has been reported.
fn made(
    mut request: Request,
    progress: Progress,
    found: &mut Diagnostics,
) -> Result<(Vec<File>, Decisions), Option<Diagnostic>> {
    let folder = request
        .picture_folder
        .take()
        .unwrap_or(USUAL_PICTURE_FOLDER.into());
    let is_offered = request.pictures_on_disk.is_some() || !request.pictures.is_empty();
    if let Some(on_disk) = &request.pictures_on_disk {
        request
            .pictures
            .extend(material::pictures_in(on_disk, PICTURE_DEPTH)?);
    }
    let mut gallery = Gallery::new(std::mem::take(&mut request.pictures), found)?;
    let is_of_pictures = request.table.is_none();
    let mut pictures = Vec::new();
    let (table, bytes, beside) = match request.table.take() {
        Some((name, Source::OnDisk(path))) => (
            name,
            Source::OnDisk(path.clone()).read()?,
            path.parent().map(Path::to_owned),
        ),
        Some((name, source)) => (name, source.read()?, None),
        None => {
            pictures = gallery.take(|_| true, found)?;
            gallery = Gallery::new(Vec::new(), found)?;
            let paths = Vec::from_iter(pictures.iter().map(|(path, _)| path.as_str()));
            if paths.is_empty() {
                return Err(Some(no_pictures(is_offered)));
            }
            request.has_header = Some(true);
            request.style = request.style.or(Some(Style::Memory));
            (
                "cards.csv".into(),
                photographs::as_table(&folder, &paths),
                None,
            )
        }
    };
    if is_offered && !is_of_pictures && gallery.paths.is_empty() {
        return Err(Some(no_pictures(is_offered)));
    }
    let known = Known {
        sheet: request.sheet.as_deref(),
        has_header: request.has_header,
    };
    let sheet = Sheet::read(&table, &bytes, &known, found).ok_or(None)?;
    // Files that the cells name are most likely beside the spreadsheet.
    if let Some(beside) =
        beside.filter(|_| !is_offered && sheet.columns.iter().any(Column::names_pictures))
    {
        let near = material::pictures_in(&beside, DEPTH_BESIDE_TABLE).unwrap_or_default();
        gallery = Gallery::new(near, &mut Diagnostics::default())?;
    }
    let stem = table.rsplit_once('.').map_or(&*table, |(stem, _)| stem);
    let title = request.title.unwrap_or_else(|| stem.to_owned());
    let cast = |names: &PictureNames| {
        let hints = format!("{title} {stem}");
        let casting = Casting::new(
            &sheet,
            request.style,
            &hints,
            is_offered.then_some(names),
            is_of_pictures,
        )
        .overruled(&request.roles);
        let is_told =
            (request.roles.values()).any(|it| matches!(it, Role::Picture | Role::SecondPicture));
        let main = Matching::main(&casting, names, !is_offered || is_of_pictures || is_told);
        let second = Matching::by_role(&casting, names, Role::SecondPicture);
        (casting, [main, second])
    };
    if !is_of_pictures {
        let (_, matchings) = cast(&PictureNames::new(&gallery.paths));
        let used = used(&matchings, gallery.paths.len());
        let takes_all = is_offered && used.iter().filter(|it| !**it).count() <= MOST_SPARE_PICTURES;
        pictures = gallery.take(|index| takes_all || used[index], found)?;
    }
    // The deck will look only among those that it has.
    let (pictures, left): (Vec<_>, Vec<_>) = pictures.into_iter().partition(|it| it.1.is_some());
    let pictures: Vec<(String, Taken)> = (pictures.into_iter())
        .filter_map(|(path, it)| Some((path, it?)))
        .collect();
    let paths = Vec::from_iter(pictures.iter().map(|(path, _)| path.as_str()));
    let (casting, [main, second]) = cast(&PictureNames::new(&paths));

    let in_deck = |path: &str| format!("{folder}/{path}");
    let fields = fields::of(&casting);
    let language = language(&casting);
    let pictured = main.found.iter().flatten().count();
    let is_behind = gives_answers_away(&casting, &main);
    let has_pictures = pictured > 0 || second.found.iter().any(Option::is_some);
    let is_raster = |path: &str| !path.to_lowercase().ends_with(".svg");
    let drawings = pictures
        .iter()
        .filter(|(path, it)| it.is_drawing && is_raster(path));
    let draft = Draft {
        casting: &casting,
        fields: &fields,
        title: &title,
        table: &table,
        language,
        picture_folder: &folder,
        picture_columns: if is_behind {
            [&[], &main.columns]
        } else {
            [&main.columns, &second.columns]
        },
        has_every_picture: has_pictures.then_some(pictured == sheet.rows.len()),
        main_picture: if is_behind {
            "second_picture"
        } else {
            "picture"
        },
        drawings: drawings.map(|(path, _)| in_deck(path)).collect(),
        is_of_pictures,
    };
    let mut files = completed(style_files(&draft));
    if files
        .iter()
        .any(|(name, _)| name.eq_ignore_ascii_case(&table))
    {
        let cause = format!("`{table}` is the name of one of the deck's own files");
        return Err(Some(
            Diagnostic::error(Code::OutputExists, cause).hint("rename the spreadsheet"),
        ));
    }
    if !is_of_pictures {
        found.extend(gaps(&casting, &table));
    }

    let row = |(index, picture): (usize, &Option<usize>)| RowPicture {
        row: sheet.rows[index],
        name: name_of_row(&casting, index),
        picture: picture.map(|it| in_deck(paths[it])),
    };
    let lists_rows = is_offered
        || casting
            .first(Role::Picture)
            .is_some_and(|it| !it.texts.is_empty());
    let rows = main
        .found
        .iter()
        .enumerate()
        .filter(|_| lists_rows)
        .map(row)
        .collect();
    let used = used(&[main, second], paths.len());
    let spare = (paths.iter().zip(used))
        .filter(|(_, is_used)| !is_used)
        .map(|it| it.0.to_string());
    let left = Vec::from_iter(left.into_iter().map(|it| it.0).filter(|_| is_offered));
    let column = |(index, column): (usize, &Column)| ColumnUse {
        letter: column.letter(),
        header: column.header.clone(),
        field: fields[index].clone(),
        role: casting.role(index),
        cells: Vec::from_iter(
            column
                .cells
                .iter()
                .map(|it| it.printed().unwrap_or_default().into_owned()),
        ),
    };
    let is_there = |(_, it): &(usize, &Column)| it.header.is_some() || !it.texts.is_empty();
    let mut decisions = Decisions {
        style: casting.style,
        table: table.clone(),
        sheet: sheet.name.clone(),
        other_sheets: sheet.others.clone(),
        header_row: sheet.has_header.then_some(sheet.header_row),
        first_row: sheet.rows.first().copied().unwrap_or_default(),
        rows: sheet.rows.len(),
        cards: 0,
        language: language.into(),
        columns: sheet
            .columns
            .iter()
            .enumerate()
            .filter(is_there)
            .map(column)
            .collect(),
        picture_folder: folder.clone(),
        pictures: rows,
        pictures_are_behind: is_behind,
        keeps_spare_pictures: left.is_empty(),
        spare_pictures: spare.chain(left).collect(),
    };
    files.push((table.clone(), bytes));
    files.extend(
        pictures
            .into_iter()
            .filter(|(_, it)| !it.bytes.is_empty())
            .map(|(path, it)| (in_deck(&path), it.bytes)),
    );
    files.sort_by(|a, b| a.0.cmp(&b.0));
    if !request.is_draft {
        decisions.cards = trial::run(&mut files, progress, found).ok_or(None)?;
    }
    Ok((files, decisions))
}

fn no_pictures(is_offered: bool) -> Diagnostic {
    if !is_offered {
        return Diagnostic::usage("there is nothing to make a deck of")
            .hint("give a spreadsheet, pictures or both");
    }
    let cause = format!("{} gives no picture that can be read", option("pictures"));
    Diagnostic::error(Code::NoCards, cause)
        .hint("name a folder of JPEG, PNG, WebP, GIF or SVG files")
}

/// For each picture, whether a row has it.
fn used(matchings: &[Matching], pictures: usize) -> Vec<bool> {
    let mut used = vec![false; pictures];
    for index in matchings.iter().flat_map(|it| it.found.iter().flatten()) {
        used[*index] = true;
    }
    used
}

/// In a quiz, a picture that is named like the answer belongs beside the answer.
fn gives_answers_away(casting: &Casting, main: &Matching) -> bool {
    // "What is this?" on every card asks about the picture.
    let asks = |it: &Column| {
        it.values()
            .iter()
            .filter(|text| text.ends_with(['?', '？']))
            .count()
            > 1
    };
    casting.first(Role::Question).is_some_and(asks)
        && casting.first(Role::SecondPicture).is_none()
        && main
            .columns
            .first()
            .is_some_and(|it| casting.role(*it) == Role::Answer)
}
