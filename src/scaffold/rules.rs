//! The rules of a new deck. They hold for any number of rows, so that more can be added.

use super::column::Column;
use super::decisions::{ColumnRole as Role, Style};
use super::roles::Casting;

/// A `[[rules]]` table, which is a comment if the rows break it already.
fn rule(name: &str, keys: &str, holds: bool) -> String {
    let table = format!("[[rules]]\nname = \"{name}\"\n{keys}\n");
    if holds {
        return table;
    }
    let lines = table.lines().map(|line| format!("# {line}\n"));
    "# Your rows broke this rule when the deck was made.\n".to_owned() + &String::from_iter(lines)
}

/// If some row has a picture, `pictures` is its field, and whether every row has one.
pub(super) fn written(
    casting: &Casting,
    fields: &[String],
    pictures: Option<(&str, bool)>,
) -> String {
    const ADVICE: &str = "severity = \"warning\"";
    let mut rules = Vec::new();
    let needed = [
        (Role::Question, "a question"),
        (Role::Answer, "an answer"),
        (Role::Word, "a word"),
        (Role::Match, "a word that matches"),
        (Role::Name, "a name"),
    ];
    let needed = needed
        .iter()
        .filter_map(|(role, what)| Some((casting.all(*role).next()?, what)));
    let needed = Vec::from_iter(needed.filter(|((_, column), _)| !column.texts.is_empty()));
    for ((index, column), what) in &needed {
        let keys = format!("present = \"{}\"", fields[*index]);
        rules.push(rule(
            &format!("every row has {what}"),
            &keys,
            column.is_full(),
        ));
    }
    if let Some((field, holds)) = pictures {
        let keys = format!("present = \"{field}\"\n{ADVICE}");
        rules.push(rule("every row has a picture", &keys, holds));
    }
    // Copies would count as repeats.
    if let Some(((index, column), _)) = needed
        .first()
        .filter(|_| casting.first(Role::Copies).is_none())
    {
        let of_pairs = if casting.style == Style::Memory {
            "where = \"half == 1\"\n"
        } else {
            ""
        };
        let keys = format!("{of_pairs}unique = \"{}\"\n{ADVICE}", fields[*index]);
        let name = format!("no {} is there twice", fields[*index]);
        rules.push(rule(&name, &keys, column.has_no_repeats()));
    }
    let is_numbers = |column: &Column| column.cells.iter().all(|cell| cell.as_number().is_some());
    let numbers = casting
        .all(Role::Figure)
        .filter(|(_, column)| is_numbers(column));
    let tests = Vec::from_iter(numbers.map(|(index, _)| format!("{} is number", fields[index])));
    if !tests.is_empty() {
        let keys = format!("every = \"{}\"\n{ADVICE}", tests.join(" and "));
        rules.push(rule("every card has its figures", &keys, true));
    }
    if casting.style != Style::Flash {
        rules.push(rule(
            "no card can be told from behind",
            "same_back = true",
            true,
        ));
    }
    rules.join("\n")
}
