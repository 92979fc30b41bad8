//! `quantities.csv`, which says how many there are of each card in a folder of pictures.

use rustc_hash::FxHashMap;

use super::allowance::too_many_cards;
use super::copies::{not_a_count, says_copies};
use super::csv;
use super::grid::Line;
use super::options::ReadOptions;
use super::rows::{Own, Role, Table, field_name};
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Place, some_of};
use crate::base::folding::caseless;
use crate::base::limits;
use crate::expr::Value;
use crate::files::{FilePath, Files};

pub(crate) const QUANTITIES: &str = "quantities.csv";

/// Gives the cards of a folder the counts that its file has, if it has one.
pub(crate) fn add_quantities(
    table: &mut Table,
    files: &Files,
    folder: &FilePath,
    faults: &mut Diagnostics,
) {
    if let Some(path) = files.find(folder, QUANTITIES) {
        let fault = add(table, files, &path, faults).err();
        faults.extend(fault.map(|fault| fault.at(Place::file(files.name(&path)))));
    }
}

fn add(
    table: &mut Table,
    files: &Files,
    path: &FilePath,
    faults: &mut Diagnostics,
) -> Result<(), Diagnostic> {
    let grid = csv::read(&files.source(path)?, &ReadOptions::default())?;
    let columns = |(at, line): (usize, &Line)| {
        let find = |is_it: &dyn Fn(&str) -> bool| {
            let found = line.cells.iter().find(|(_, cell)| is_it(&cell.to_string()));
            found.map(|(column, _)| *column)
        };
        let front = find(&|header| field_name(header) == "front")?;
        Some((at, front, find(&says_copies)?))
    };
    let Some((header, front, count)) = grid.lines.iter().enumerate().find_map(columns) else {
        let cause = "this file lacks the column `front` or `count`, so each card is printed once";
        let warning = Diagnostic::warning(Code::Quantities, cause);
        return Err(warning.hint("start it with the line `front,back,count`"));
    };
    let cards = by_name(table);
    let mut counts: Vec<Option<i64>> = vec![None; table.rows.len()];
    let mut strays = Vec::new();
    for line in &grid.lines[header + 1..] {
        let Some(written) = line.cell(front).map(Value::to_string) else {
            continue;
        };
        let name = caseless(written.rsplit(['/', '\\']).next().unwrap_or_default());
        // The pictures may since have been saved in another format.
        let stem = name.rsplit_once('.').map_or("", |(stem, _)| stem);
        let place = Place::row(grid.name.clone(), line.number);
        match cards.get(&name).or(cards.get(stem)) {
            Some(card) => {
                let copies = copies(line.cell(count)).map_err(|fault| fault.at(place))?;
                *counts[*card].get_or_insert(0) += copies;
            }
            None if matches!(&*name, "front" | "total") => {}
            None => strays.push((written, place)),
        }
    }
    if let Some((_, place)) = strays.first() {
        let names = Vec::from_iter(strays.iter().map(|(name, _)| name));
        let cause = format!("these are no fronts in the folder: {}", some_of(&names, 5));
        let warning = Diagnostic::warning(Code::Quantities, cause).at(place.clone());
        faults.push(warning.hint("mend each name, or delete its row"));
    }
    let mut unlisted = Vec::new();
    for (row, count) in table.rows.iter_mut().zip(counts) {
        match count {
            Some(count) => row.cells.push((Role::Own(Own::Count), Value::Int(count))),
            None => unlisted.extend(row.picture(Own::Front).map(|it| it.file_name().to_owned())),
        }
    }
    if !unlisted.is_empty() {
        let names = some_of(&unlisted, 5);
        let cause = format!("these fronts have no row, so each is printed once: {names}");
        let warning = Diagnostic::warning(Code::Quantities, cause);
        return Err(warning.hint("add a row for each; a count of 0 leaves the card out"));
    }
    Ok(())
}

/// Each row under its front's file name, else under that without its ending, else under its id.
fn by_name(table: &Table) -> FxHashMap<String, usize> {
    let mut cards = FxHashMap::default();
    for kind in 0..3 {
        for (index, row) in table.rows.iter().enumerate() {
            let file = row.picture(Own::Front).map_or("", FilePath::file_name);
            let name = match kind {
                0 => file.to_owned(),
                1 => file.rsplit_once('.').unwrap_or_default().0.to_owned(),
                _ => row.own(Own::Id).map(Value::to_string).unwrap_or_default(),
            };
            cards.entry(caseless(&name)).or_insert(index);
        }
    }
    cards
}

fn copies(cell: Option<&Value>) -> Result<i64, Diagnostic> {
    let Some(cell) = cell else { return Ok(1) };
    match cell.as_int() {
        Some(count) if count > limits::CARDS as i64 => Err(too_many_cards()),
        Some(count @ 0..) => Ok(count),
        _ => Err(not_a_count(cell)),
    }
}
