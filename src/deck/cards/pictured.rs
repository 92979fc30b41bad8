//! Gives each row of a spreadsheet the pictures that are named like it, as `pictures` asks.

use std::collections::VecDeque;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::deck::file::CardsTable;
use crate::deck::loader::Loader;
use crate::deck::spreadsheet::refuse_key;
use crate::expr::Value;
use crate::files::{FilePath, Files};
use crate::table::{Own, PictureNames, Table, field_name, names_a_picture};

const USUAL_FOLDER: &str = "pictures";

/// Reports the keys that only a spreadsheet's rows can use.
pub(super) fn refuse(written: &CardsTable, kind: &str, loader: &mut Loader) {
    for (key, place) in [
        ("pictures", written.pictures.place()),
        ("picture_folder", written.picture_folder.place()),
    ] {
        refuse_key(key, place, kind, loader);
    }
}

/// Gives nothing after reporting a fault.
pub(super) fn with_pictures(
    mut table: Table,
    written: &CardsTable,
    loader: &mut Loader,
) -> Option<Table> {
    if written.pictures.is_faulty() || written.picture_folder.is_faulty() {
        return None;
    }
    let Some(place) = written.pictures.place() else {
        return Some(table);
    };
    let (files, given) = (loader.files, written.picture_folder.placed());
    let shown = given.map_or(USUAL_FOLDER, |folder| folder.value.trim_end_matches('/'));
    let folder = match given {
        Some(given) => Some(loader.accept(&given.place, loader.find(&given.place, shown))?),
        // A deck may have no pictures yet.
        None => loader.find(place, shown).ok(),
    };
    let paths = folder.map_or(Ok(Vec::new()), |folder| pictures_below(files, folder));
    let paths = loader.accept(place, paths)?;
    let names = PictureNames::new(&paths);
    for (field, columns) in written.pictures.entries() {
        let mut found = vec![None; table.rows.len()];
        for column in &columns.value.0 {
            let cells = loader.accept(&column.place, cells(&table, &column.value))?;
            names.find(&cells, &mut found);
        }
        let path = |index: usize| Value::from(format!("{shown}/{}", paths[index]).as_str());
        table.set_field(field, found.into_iter().map(|it| it.map(path)));
    }
    Some(table)
}

fn cells(table: &Table, column: &str) -> Result<Vec<Value>, Diagnostic> {
    let name = field_name(column);
    if name == "id" && table.column(Own::Id).is_some() {
        let ids = table.rows.iter().map(|row| row.own(Own::Id).cloned());
        return Ok(ids.map(|id| id.unwrap_or("".into())).collect());
    }
    let index = table.fields.iter().position(|field| **field == *name);
    index.map(|index| table.cells_of(index)).ok_or_else(|| {
        Diagnostic::error(
            Code::ColumnUnknown,
            format!("there is no column `{column}`"),
        )
        .suggest(&name, table.fields.iter().map(|field| &**field))
    })
}

/// The path of each picture from a folder, the shallowest first.
fn pictures_below(files: &Files, top: FilePath) -> Result<Vec<String>, Diagnostic> {
    // A link may lead to the folder that holds it.
    const DEEPEST: usize = 8;
    let (mut paths, mut entries) = (Vec::new(), 0);
    let mut waiting = VecDeque::from([(top, String::new())]);
    while let Some((folder, prefix)) = waiting.pop_front() {
        for path in files.visible(&folder)? {
            let name = format!("{prefix}{}", path.file_name());
            if !files.is_folder(&path) {
                paths.extend(names_a_picture(&name).then_some(name));
            } else if prefix.matches('/').count() < DEEPEST {
                waiting.push_back((path, name + "/"));
            }
            entries += 1;
        }
        if entries > limits::PICTURE_FOLDER_ENTRIES {
            let most = limits::PICTURE_FOLDER_ENTRIES;
            let cause = format!("the folder of pictures holds more than the limit of {most} files");
            return Err(Diagnostic::error(Code::Limit, cause).hint("keep only this deck's in it"));
        }
    }
    Ok(paths)
}
