//! Reads the cards that `from` names: a spreadsheet's rows, or a folder's pictures.

use super::pictured;
use crate::base::diagnostic::{Code, Diagnostic, Placed};
use crate::deck::file::CardsTable;
use crate::deck::loader::Loader;
use crate::deck::spreadsheet::ReadingKeys;
use crate::expr::Scope;
use crate::table::{Languages, Pictures, Table, add_quantities};

/// Gives nothing if there is no `from`, or after reporting a fault.
pub(super) fn read(
    written: &CardsTable,
    scope: &Scope,
    languages: Languages,
    loader: &mut Loader,
) -> Option<Table> {
    let keys = ReadingKeys {
        sheet: &written.sheet,
        count_column: Some(&written.count_column),
        header_row: &written.header_row,
        columns: &written.columns,
        separator: &written.separator,
        decimal: &written.decimal,
        encoding: &written.encoding,
    };
    if written.from.is_absent() {
        keys.refuse(&[], "a table with no `from`", loader);
        pictured::refuse(written, "a table with no `from`", loader);
    }
    let files = loader.files;
    let Placed { value, place } = &loader.rendered(written.from.placed(), scope)?;
    let path = loader.accept(place, loader.find(place, value))?;
    if files.is_folder(&path) {
        keys.refuse(&[], "a folder", loader);
        pictured::refuse(written, "a folder", loader);
        let pictures = Pictures::find(files, &path, &mut loader.faults);
        if pictures.cards.is_empty() {
            let fault = Diagnostic::error(Code::NoCards, "this folder has no pictures of fronts")
                .hint("put PNG, JPEG, WebP or SVG files straight in it");
            loader.report(place, fault);
        }
        let mut table = pictures.into_table(files, written.back.is_absent());
        add_quantities(&mut table, files, &path, &mut loader.faults);
        return Some(table);
    }
    let is_given = |name: &str| {
        let each = written.each.entries().iter().map(|(name, _)| name);
        let fields = written.fields.entries().iter().map(|(name, _)| name);
        each.chain(fields).any(|given| &**given == name)
    };
    let file = Placed {
        value: &path,
        place: place.clone(),
    };
    let table = keys.read(file, &is_given, scope, languages, loader)?;
    pictured::with_pictures(table, written, loader)
}
