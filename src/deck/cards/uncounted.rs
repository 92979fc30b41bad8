//! Warns of a column of copies that nothing reads, since each row would print only once.

use indexmap::IndexSet;

use super::plan::Plan;
use crate::base::diagnostic::{Code, Diagnostic, counted};
use crate::deck::file::{DeckFile, Setting};
use crate::deck::model::Card;
use crate::files::{FilePath, Files};

/// A deck with more drawings than this has finished cards, which read no fields.
const MOST_TEMPLATES: usize = 200;

/// `cards` are those that the plan made.
pub(super) fn warning(
    plan: &Plan,
    cards: &[Card],
    file: &DeckFile,
    files: &Files,
) -> Option<Diagnostic> {
    let table = plan.table.as_ref().filter(|_| !plan.has_count)?;
    let mut columns = table.columns_of_copies();
    columns.retain(|column| !is_read_in_deck_file(column.field, plan, file));
    if columns.is_empty() {
        return None;
    }
    let faces = cards
        .iter()
        .flat_map(|card| card.back.iter().chain([&card.front]));
    let is_drawing = |path: &FilePath| path.extension().starts_with("svg");
    let mut templates: IndexSet<FilePath> = faces.filter(|it| is_drawing(it)).cloned().collect();
    for at in 0..MOST_TEMPLATES {
        let Some(path) = templates.get_index(at).cloned() else {
            break;
        };
        // Whatever is wrong with a template is said when it is drawn.
        let Ok(source) = files.source(&path) else {
            continue;
        };
        columns.retain(|column| !expressions(&source.text).any(|it| names(it, column.field)));
        let links = values(&source.text, "href").filter(|link| link.contains(".svg"));
        let links = links.filter_map(|link| files.resolve(&path, link.split('#').next()?).ok());
        templates.extend(links.take(MOST_TEMPLATES));
    }
    let column = columns.first()?;
    let cause = format!(
        "the column `{}` looks like a number of copies, but each row is printed once",
        column.header
    );
    let (rows, header) = (table.rows.len(), serde_json::Value::from(column.header));
    let total = counted(column.total, "card");
    let warning = Diagnostic::warning(Code::CountColumn, cause)
        .note(format!("it would make {total} of {}", counted(rows, "row")))
        .hint(format!(
            "add `count_column = {header}` beside `from`, or `count = 1` if one of each is right"
        ));
    Some(warning.at(plan.from.unwrap_or(plan.place).clone()))
}

fn is_read_in_deck_file(field: &str, plan: &Plan, file: &DeckFile) -> bool {
    let keys = [&plan.front, &plan.back, &plan.size].map(Setting::get);
    let steps = plan.steps.iter().map(|(_, formula)| formula.value);
    let mut recipes = steps.chain(keys.into_iter().flatten().copied());
    let rules = file.rules.get().into_iter().flatten().map(|it| &it.value);
    let mut expressions = rules.flat_map(|rule| {
        let reach = rule.reach.get().and_then(|reach| reach.sum.get());
        let keys = [&rule.r#where, &rule.sum, &rule.every];
        keys.into_iter().filter_map(Setting::get).chain(reach)
    });
    recipes.any(|recipe| recipe.fields().contains(&field))
        || expressions.any(|expression| expression.fields().any(|name| name == field))
}

/// The values of an attribute, wherever it stands in a template's text.
fn values<'t>(text: &'t str, attribute: &'t str) -> impl Iterator<Item = &'t str> {
    text.split(attribute).skip(1).filter_map(|after| {
        let value = after.trim_start().strip_prefix('=')?.trim_start();
        let quote = value.chars().next().filter(|it| matches!(it, '"' | '\''))?;
        value[1..].split(quote).next()
    })
}

fn expressions(text: &str) -> impl Iterator<Item = &str> {
    let braced = text
        .split("{{")
        .skip(1)
        .filter_map(|it| it.split("}}").next());
    braced.chain(values(text, "data-if").chain(values(text, "data-for")))
}

/// Whether an expression has this field as a word of its own.
fn names(expression: &str, field: &str) -> bool {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    expression.match_indices(field).any(|(at, _)| {
        !expression[..at].ends_with(is_word) && !expression[at + field.len()..].starts_with(is_word)
    })
}
