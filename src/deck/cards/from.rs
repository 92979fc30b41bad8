//! Reads the table that `from` names, as the keys beside it say.

use crate::base::diagnostic::{Code, Diagnostic, Placed};
use crate::deck::file::CardsTable;
use crate::deck::loader::Loader;
use crate::expr::Scope;
use crate::table::{self, Pictures, ReadOptions, Table};

/// Gives nothing if there is no `from`, or after reporting a fault.
pub(super) fn read(written: &CardsTable, scope: &Scope, loader: &mut Loader) -> Option<Table> {
    if written.from.is_absent() {
        refuse_keys(written, &[], "a table with no `from`", loader);
    }
    let files = loader.files;
    let Placed { value, place } = &loader.rendered(written.from.placed(), scope)?;
    let path = loader.accept(place, files.resolve(loader.file, value))?;
    if files.is_folder(&path) {
        refuse_keys(written, &[], "a folder", loader);
        let pictures = Pictures::find(files, &path, &mut loader.faults);
        if pictures.cards.is_empty() {
            let fault = Diagnostic::error(Code::NoCards, "this folder has no pictures of fronts")
                .hint("put PNG, JPEG, WebP or SVG files straight in it");
            loader.report(place, fault);
        }
        return Some(pictures.into_table(files, written.back.is_absent()));
    }
    // Reading on without one of these would only find faults that follow from its own.
    if written.sheet.is_faulty()
        || written.header_row.is_faulty()
        || written.separator.is_faulty()
        || written.decimal.is_faulty()
        || written.encoding.is_faulty()
    {
        return None;
    }
    let mut options = ReadOptions {
        sheet: None,
        count_column: written.count_column.placed().cloned(),
        header_row: written.header_row.placed().cloned(),
        separator: written.separator.placed().cloned(),
        decimals: written.decimal.get().map(|mark| mark.0),
        encoding: written.encoding.get().map(|encoding| encoding.0),
    };
    if table::is_workbook(&path) {
        let allowed = ["sheet", "count_column", "header_row"];
        refuse_keys(written, &allowed, "a workbook", loader);
        if let sheet @ Some(_) = written.sheet.placed() {
            options.sheet = Some(loader.rendered(sheet, scope)?);
        }
    } else {
        let allowed = [
            "count_column",
            "header_row",
            "separator",
            "decimal",
            "encoding",
        ];
        refuse_keys(written, &allowed, "a CSV file", loader);
    }
    let (allowance, faults) = (&mut loader.allowance, &mut loader.faults);
    table::read(files, &path, place, &options, allowance, faults)
}

/// Reports the keys about reading that mean nothing for this kind of source.
fn refuse_keys(written: &CardsTable, allowed: &[&str], kind: &str, loader: &mut Loader) {
    for (key, place) in [
        ("sheet", written.sheet.place()),
        ("count_column", written.count_column.place()),
        ("header_row", written.header_row.place()),
        ("separator", written.separator.place()),
        ("decimal", written.decimal.place()),
        ("encoding", written.encoding.place()),
    ] {
        if let Some(place) = place.filter(|_| !allowed.contains(&key)) {
            let cause = format!("`{key}` means nothing for {kind}");
            let fault = Diagnostic::error(Code::KeyUnused, cause);
            loader.report(place, fault.hint("remove it"));
        }
    }
}
