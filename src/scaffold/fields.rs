//! Gives each column a name that templates can read, whatever its header is.

use rustc_hash::FxHashSet;

use super::column::Column;
use super::decisions::{ColumnRole as Role, Style};
use super::roles::Casting;
use super::vocabulary::words;
use crate::table::field_name;

/// The roles whose fields each style's templates read.
pub(super) fn slots(style: Style) -> &'static [(Role, &'static str)] {
    match style {
        Style::Flash => &[
            (Role::Question, "question"),
            (Role::Hint, "hint"),
            (Role::Answer, "answer"),
            (Role::Note, "note"),
            (Role::Category, "category"),
        ],
        Style::Memory => &[
            (Role::Word, "word"),
            (Role::Match, "match"),
            (Role::Category, "category"),
        ],
        Style::Trading => &[
            (Role::Name, "name"),
            (Role::Text, "text"),
            (Role::Flavour, "flavour"),
            (Role::Category, "category"),
        ],
    }
}

const OF_EVERY_STYLE: [(Role, &str); 3] = [
    (Role::Picture, "picture"),
    (Role::SecondPicture, "second_picture"),
    (Role::Copies, "count"),
];
/// Names that mean something to a deck, to an expression or to the styles' deck files.
const RESERVED: &str = "id front back deck card loop and or not in is if else true false none self \
    hue view second_view half shows label shown line row field value ray";

/// Whether the columns of a role are joined into its field, each after its label.
pub(super) fn is_joined(casting: &Casting, role: Role) -> bool {
    casting.all(role).count() > 1
        || role == Role::Note && casting.first(role).is_some_and(Column::holds_figures)
}

/// A field for each column.
pub(super) fn of(casting: &Casting) -> Vec<String> {
    let slots = || slots(casting.style).iter().chain(&OF_EVERY_STYLE);
    let reserved = RESERVED
        .split_whitespace()
        .chain(slots().map(|(_, field)| *field));
    let mut taken = FxHashSet::from_iter(reserved.map(String::from));
    let mut has_ids = false;
    let name = |(index, column): (usize, &Column)| {
        let role = casting.role(index);
        if let Some((_, field)) = slots().find(|it| it.0 == role && !is_joined(casting, role)) {
            return field.to_string();
        }
        let header = column.header.as_deref().unwrap_or_default();
        // The two cards of a pair cannot share an id.
        let could_be_id =
            role == Role::Unused && casting.style != Style::Memory && column.has_no_repeats();
        if could_be_id && field_name(header) == "id" && !std::mem::replace(&mut has_ids, true) {
            return "id".into();
        }
        let mut stem = words(header).join("_");
        if !stem.is_ascii()
            || !stem.starts_with(|c: char| c.is_ascii_alphabetic())
            || stem.len() > 40
        {
            stem = format!("column_{}", column.letter().to_lowercase());
        }
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        let mut names = std::iter::once(stem.clone()).chain(numbered);
        names
            .find(|name| taken.insert(name.clone()))
            .unwrap_or_default()
    };
    casting.sheet.columns.iter().enumerate().map(name).collect()
}

/// What `columns` calls a column: its header, unless it has none of its own.
pub(super) fn reference(columns: &[Column], column: &Column) -> String {
    let name = |column: &Column| column.header.as_deref().map(field_name);
    let is_own = columns
        .iter()
        .filter(|other| name(other) == name(column))
        .count()
        == 1;
    match label(column) {
        header if is_own && !header.is_empty() => header,
        _ => format!("column {}", column.letter()),
    }
}

/// A column's header, on one line.
pub(super) fn label(column: &Column) -> String {
    let words = column.header.iter().flat_map(|it| it.split_whitespace());
    Vec::from_iter(words).join(" ")
}
