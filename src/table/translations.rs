//! Columns such as `Name [en]` and `Name [de]`, which also give `name` in the deck's language.

use std::sync::Arc;

use indexmap::IndexMap;

use super::rows::{Role, Row, Table, field_name};
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, counted, listed, some_of};

const MOST_ROWS_SHOWN: usize = 10;

#[derive(Clone, Copy)]
pub(crate) struct Languages<'a> {
    /// The language that is printed.
    pub wanted: &'a str,
    /// The language that is printed if none is asked for.
    pub own: &'a str,
}

/// One of the columns that give a field.
struct Column {
    index: u32,
    header: String,
    language: String,
}

fn normal(language: &str) -> String {
    language.trim().replace('_', "-").to_lowercase()
}

/// The column in this language, or else in another form of it: `pt` serves for `pt-BR`.
fn in_language<'c>(columns: &'c [Column], language: &str) -> Option<&'c Column> {
    let language = normal(language);
    let main = language.split('-').next()?;
    let find = |fits: &dyn Fn(&str) -> bool| columns.iter().find(|it| fits(&it.language));
    find(&|it| it == language)
        .or_else(|| find(&|it| it == main))
        .or_else(|| find(&|it| it.split('-').next() == Some(main)))
}

/// Adds the translated fields to the sheets of one `from`, except those that `is_given` elsewhere.
///
/// What is in brackets may be a unit, as in `Weight [kg]`, and a deck may read such columns by their
/// whole names. So a field that cannot be made is no fault until it is read: see `untranslated`.
pub(crate) fn translate(
    sheets: &mut [Table],
    languages: Languages,
    is_given: &dyn Fn(&str) -> bool,
    faults: &mut Diagnostics,
) {
    let groups: Vec<_> = sheets.iter().map(Table::translated_columns).collect();
    let all = || groups.iter().flat_map(IndexMap::values);
    let has_language = all().any(|columns| in_language(columns, languages.wanted).is_some());
    for (sheet, groups) in sheets.iter_mut().zip(&groups) {
        for (name, columns) in groups.iter().filter(|(name, _)| !is_given(name)) {
            let wanted = in_language(columns, languages.wanted);
            let own = in_language(columns, languages.own);
            if sheet.fields.contains(name) {
                faults.extend(wanted.and_then(|it| sheet.passed_over(name, it, languages)));
            } else if has_language && wanted.or(own).is_some() {
                let original = own.unwrap_or(&columns[0]);
                faults.extend(sheet.add_translated(name, wanted, original, languages.wanted));
            } else {
                let fault = lacks_language(name, columns, languages.wanted, own.is_some());
                sheet.untranslated.push((name.clone(), fault));
            }
        }
    }
}

impl Table {
    fn translated_columns(&self) -> IndexMap<Arc<str>, Vec<Column>> {
        let mut groups: IndexMap<Arc<str>, Vec<Column>> = IndexMap::new();
        for (header, index) in self.headers.iter().zip(0..) {
            let parts = header.strip_suffix(']').and_then(|it| it.rsplit_once('['));
            let Some((name, language)) = parts else {
                continue;
            };
            let name = field_name(name);
            if !matches!(&*name, "" | "id" | "count") {
                groups.entry(name.into()).or_default().push(Column {
                    index,
                    header: header.clone(),
                    language: normal(language),
                });
            }
        }
        groups
    }

    /// Where there is no translation the `original` stands in, with a warning.
    fn add_translated(
        &mut self,
        name: &Arc<str>,
        wanted: Option<&Column>,
        original: &Column,
        language: &str,
    ) -> Option<Diagnostic> {
        let role = Role::Field(self.fields.len() as u32);
        self.fields.push(name.clone());
        self.headers.push(name.to_string());
        let mut lacking = Vec::new();
        for row in &mut self.rows {
            let cell = |row: &Row, column: &Column| row.cell(Role::Field(column.index)).cloned();
            let value = wanted
                .and_then(|column| cell(row, column))
                .or_else(|| cell(row, original).inspect(|_| lacking.push(row.place.clone())));
            row.cells.extend(value.map(|value| (role, value)));
        }
        let (first, instead) = (lacking.first()?.clone(), &original.header);
        let cause = match wanted {
            Some(Column { header, .. }) => {
                let rows = counted(lacking.len(), "row");
                format!("`{header}` is empty in {rows}, so `{name}` is taken from `{instead}`")
            }
            None => {
                format!("no column has `{name}` in `{language}`, so it is taken from `{instead}`")
            }
        };
        let mut warning = Diagnostic::warning(Code::TranslationMissing, cause);
        if wanted.is_some() && lacking.len() > 1 {
            let rows = lacking.iter().filter_map(|place| place.line());
            let shown = rows.take(MOST_ROWS_SHOWN).map(|row| row.to_string());
            let more = (lacking.len() > MOST_ROWS_SHOWN).then(|| "more".to_owned());
            warning = warning.note(format!("rows {}", listed(shown.chain(more))));
        }
        Some(
            warning
                .hint("translate it, or copy the words that are the same in both")
                .at(first),
        )
    }

    /// A column with no language in its header is the field in every language.
    fn passed_over(&self, name: &str, wanted: &Column, languages: Languages) -> Option<Diagnostic> {
        let is_translation = normal(languages.wanted) != normal(languages.own);
        let at = self.fields.iter().position(|field| &**field == name)?;
        let (plain, own) = (&self.headers[at], languages.own);
        let cause = format!(
            "`{name}` is taken from the column `{plain}`, and not from `{}`",
            wanted.header
        );
        let warning = Diagnostic::warning(Code::TranslationMissing, cause)
            .hint(format!("say which language it is in, as `{plain} [{own}]`"));
        is_translation.then_some(warning.at(self.rows.first()?.place.clone()))
    }
}

/// Columns that have the deck's own language are surely translations, and `default` must not hide that
/// the one asked for is missing.
fn lacks_language(name: &str, columns: &[Column], wanted: &str, has_own: bool) -> Diagnostic {
    let headers = Vec::from_iter(columns.iter().map(|column| &column.header));
    let languages = Vec::from_iter(columns.iter().map(|column| &column.language));
    let cause = format!("no column has `{name}` in the language `{wanted}`");
    let (code, hint) = if has_own {
        let hint = format!(
            "choose from {}, or add `{name} [{wanted}]`",
            some_of(&languages, 20)
        );
        (Code::LanguageUnknown, hint)
    } else {
        let (language, whole) = (languages[0], field_name(headers[0]));
        let hint = format!(
            "write `language = \"{language}\"` under `[deck]`, or read the column as `card[\"{whole}\"]`"
        );
        (Code::FieldUnknown, hint)
    };
    let note = format!("the sheet has {}", some_of(&headers, 10));
    Diagnostic::error(code, cause).note(note).hint(hint)
}
