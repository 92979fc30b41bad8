//! Reads the spreadsheet that a `from` names, as the keys beside it say.

use super::file::{Entries, Named, Setting, SheetNames, TextEncoding};
use super::loader::Loader;
use crate::base::diagnostic::{Code, Diagnostic, Place, Placed};
use crate::expr::{Scope, Value};
use crate::files::FilePath;
use crate::table::{self, Decimals, Languages, ReadOptions, SHEET_FIELD, Table};

/// The keys that say how to read a spreadsheet.
pub(super) struct ReadingKeys<'f> {
    pub sheet: &'f Setting<SheetNames>,
    /// Only cards are counted.
    pub count_column: Option<&'f Setting<String>>,
    pub header_row: &'f Setting<u32>,
    pub columns: &'f Setting<Entries<String>>,
    pub separator: &'f Setting<String>,
    pub decimal: &'f Setting<Named<Decimals>>,
    pub encoding: &'f Setting<TextEncoding>,
}

impl ReadingKeys<'_> {
    /// Gives nothing after reporting a fault. No field is made up that `is_given` in the deck file.
    pub fn read(
        &self,
        file: Placed<&FilePath>,
        is_given: &dyn Fn(&str) -> bool,
        scope: &Scope,
        languages: Languages,
        loader: &mut Loader,
    ) -> Option<Table> {
        // Reading on without one of these would only find faults that follow from its own.
        if self.sheet.is_faulty()
            || self.header_row.is_faulty()
            || self.columns.is_faulty()
            || self.separator.is_faulty()
            || self.decimal.is_faulty()
            || self.encoding.is_faulty()
        {
            return None;
        }
        let mut options = ReadOptions {
            sheet: None,
            holds_cards: self.count_column.is_some(),
            count_column: self.count_column.and_then(Setting::placed).cloned(),
            header_row: self.header_row.placed().cloned(),
            columns: self.columns.entries().to_vec(),
            separator: self.separator.placed().cloned(),
            decimals: self.decimal.get().map(|mark| mark.0),
            encoding: self.encoding.get().map(|encoding| encoding.0),
        };
        let (mut sheets, mut is_list) = (vec![None], false);
        if table::is_workbook(file.value) {
            self.refuse(
                &["sheet", "count_column", "header_row", "columns"],
                "a workbook",
                loader,
            );
            if let Some(Placed { value, place }) = self.sheet.placed() {
                let value = value.0.value(scope, &mut loader.work);
                let value = loader.accept(place, value)?;
                is_list = value.as_list().is_some();
                sheets = loader.accept(place, sheet_names(&value, place))?;
            }
        } else {
            let allowed = [
                "count_column",
                "header_row",
                "columns",
                "separator",
                "decimal",
                "encoding",
            ];
            self.refuse(&allowed, "a CSV file", loader);
        }
        let mut tables = Vec::new();
        for sheet in &sheets {
            options.sheet = sheet.clone();
            let (allowance, faults) = (&mut loader.allowance, &mut loader.faults);
            let read = table::read(
                loader.files,
                file.value,
                &file.place,
                &options,
                allowance,
                faults,
            );
            if read.is_none() && loader.allowance.is_spent() {
                return None;
            }
            tables.push(read);
        }
        let mut tables: Vec<Table> = tables.into_iter().collect::<Option<_>>()?;
        table::translate(&mut tables, languages, is_given, &mut loader.faults);
        let has_column = |table: &Table| table.fields.iter().any(|it| &**it == SHEET_FIELD);
        if is_list && !is_given(SHEET_FIELD) && !tables.iter().any(has_column) {
            for (table, sheet) in tables.iter_mut().zip(sheets.iter().flatten()) {
                table.add_field(SHEET_FIELD, &sheet.value.as_str().into());
            }
        }
        tables.into_iter().reduce(Table::joined)
    }

    /// Reports the keys that mean nothing for this kind of source.
    pub fn refuse(&self, allowed: &[&str], kind: &str, loader: &mut Loader) {
        for (key, place) in [
            ("sheet", self.sheet.place()),
            ("count_column", self.count_column.and_then(Setting::place)),
            ("header_row", self.header_row.place()),
            ("columns", self.columns.place()),
            ("separator", self.separator.place()),
            ("decimal", self.decimal.place()),
            ("encoding", self.encoding.place()),
        ] {
            refuse_key(key, place.filter(|_| !allowed.contains(&key)), kind, loader);
        }
    }
}

/// Reports a key, if it is written.
pub(super) fn refuse_key(key: &str, place: Option<&Place>, kind: &str, loader: &mut Loader) {
    if let Some(place) = place {
        let cause = format!("`{key}` means nothing for {kind}");
        let fault = Diagnostic::error(Code::KeyUnused, cause);
        loader.report(place, fault.hint("remove it"));
    }
}

/// At least one name, and none twice.
fn sheet_names(value: &Value, place: &Place) -> Result<Vec<Option<Placed<String>>>, Diagnostic> {
    let wrong = |cause: String| {
        Diagnostic::error(Code::WrongValue, cause)
            .hint("name each sheet once, as in `sheet = [\"Creatures\", \"Spells\"]`")
    };
    let items = value.as_list().unwrap_or(std::slice::from_ref(value));
    if items.is_empty() {
        return Err(wrong("this list of sheets is empty".into()));
    }
    let mut seen = rustc_hash::FxHashSet::default();
    let name = |item: &Value| match item.printed() {
        None => Err(wrong(format!(
            "a sheet's name cannot be {}",
            item.described()
        ))),
        Some(name) if !seen.insert(name.trim().to_lowercase()) => {
            Err(wrong(format!("the sheet `{name}` is listed twice")))
        }
        Some(name) => Ok(Some(Placed {
            value: name.into_owned(),
            place: place.clone(),
        })),
    };
    items.iter().map(name).collect()
}
