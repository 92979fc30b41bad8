//! Writes the deck file, by filling the `«blanks»` of its style's.

use toml_writer::{ToTomlKey, ToTomlValue};

use super::column::Column;
use super::decisions::{ColumnRole as Role, Style};
use super::roles::Casting;
use super::vocabulary::{self, Meaning};
use super::{fields, looks, rules};
use crate::table::field_name;

pub(super) const USUAL_PICTURE_FOLDER: &str = "pictures";

/// All that a deck file tells.
pub(super) struct Draft<'a> {
    pub casting: &'a Casting<'a>,
    pub fields: &'a [String],
    pub title: &'a str,
    pub table: &'a str,
    pub language: &'a str,
    pub picture_folder: &'a str,
    /// The columns that name the main picture, and the second.
    pub picture_columns: [&'a [usize]; 2],
    /// `None` if no row has a picture.
    pub has_every_picture: Option<bool>,
    /// The field that holds each row's picture.
    pub main_picture: &'a str,
    /// The paths of the pictures that are not to be cropped.
    pub drawings: Vec<String>,
    /// Whether the rows are made of the pictures' own names.
    pub is_of_pictures: bool,
}

/// Lines of `key = value`, with their comments in a column.
#[derive(Default)]
struct Lines(Vec<(String, &'static str)>);

impl Lines {
    fn add(&mut self, key: &str, value: impl ToTomlValue, comment: &'static str) {
        let line = format!("{} = {}", key.to_toml_key(), value.to_toml_value());
        self.0.push((line, comment));
    }

    fn text(self) -> String {
        let line = |(line, comment): (String, &str)| match comment {
            "" => line,
            _ => format!("{line:31} # {comment}"),
        };
        Vec::from_iter(self.0.into_iter().map(line)).join("\n")
    }
}

/// Text that stays as it is where `{{ }}` is read.
fn literal(text: &str) -> String {
    text.replace("{{", "{{ '{{' }}")
}

impl Draft<'_> {
    /// A line that is only a blank, with nothing to put there, is dropped.
    pub fn written(&self, form: &str) -> String {
        let mut text = String::new();
        for line in form.lines() {
            let parts = line.split(['«', '»']).enumerate();
            let filled = String::from_iter(parts.map(|(at, part)| match at % 2 {
                0 => part.to_owned(),
                _ => self.blank(part),
            }));
            if line.is_empty() || !filled.is_empty() {
                text.extend([filled.trim_end(), "\n"]);
            }
        }
        text
    }

    fn blank(&self, name: &str) -> String {
        let casting = self.casting;
        match name {
            "title" => literal(self.title).to_toml_value(),
            "language" => self.language.into(),
            "size" if self.has_every_picture.is_none() => "88x63mm".into(),
            "size" => "63x88mm".into(),
            "font" => self.font(),
            "hues" => self.hues(),
            "labels" => self.labels(),
            "source" => self.source(),
            "columns" => self.columns(),
            "pictures" => self.pictures(),
            "figures" => self.figures(),
            "joined" => self.joined(),
            "drawings" => {
                let mut lines = Lines::default();
                self.drawings
                    .iter()
                    .for_each(|path| lines.add(path, "whole", ""));
                lines.text()
            }
            "pair" => self.pair(),
            "keywords" => {
                let texts = casting.all(Role::Text).flat_map(|(_, it)| &it.texts);
                looks::keywords(texts.map(String::as_str)).to_toml_value()
            }
            "rules" => rules::written(
                casting,
                self.fields,
                self.has_every_picture.map(|it| (self.main_picture, it)),
            ),
            _ => unreachable!("the styles have no blank `{name}`"),
        }
    }

    fn font(&self) -> String {
        const LARGE: [Role; 6] = [
            Role::Question,
            Role::Answer,
            Role::Word,
            Role::Match,
            Role::Name,
            Role::Category,
        ];
        let columns = LARGE.iter().flat_map(|role| self.casting.all(*role));
        let words = columns.flat_map(|(_, it)| it.texts.iter().chain(&it.header));
        let text = String::from_iter(words.map(String::as_str)) + self.title;
        let is_trading = self.casting.style == Style::Trading;
        let wanted = if is_trading {
            ("Alfa Slab One", 400)
        } else {
            ("Fredoka", 600)
        };
        let (family, weight) = looks::font(wanted, &text);
        let mut lines = Lines::default();
        lines.add("title", family, "");
        lines.add("title_weight", weight, "400 is regular, and 700 is bold");
        if is_trading {
            let columns = [Role::Figure, Role::Category]
                .into_iter()
                .flat_map(|it| self.casting.all(it));
            let words = columns.flat_map(|(_, it)| it.texts.iter().chain(&it.header));
            let text = String::from_iter(words.map(String::as_str)) + self.title;
            lines.add("label", looks::font(("Barlow Condensed", 600), &text).0, "");
        }
        lines.text()
    }

    fn hues(&self) -> String {
        let Some(column) = self.casting.first(Role::Category) else {
            return "# Birds = \"#25894b\"".into();
        };
        let mut lines = Lines::default();
        looks::hues(column)
            .into_iter()
            .for_each(|(name, hue)| lines.add(name, hue, ""));
        lines.text()
    }

    fn labels(&self) -> String {
        let mut lines = Lines::default();
        let roles = match self.casting.style {
            Style::Flash => {
                // `Español` tells a learner something, and `Front` does not.
                let tells = |column: &&Column| {
                    let names_language =
                        vocabulary::language_named(&fields::label(column)).is_some();
                    let is_plain =
                        matches!(column.meaning, Some(Meaning::Question | Meaning::Answer));
                    !self.is_of_pictures && (names_language || !is_plain)
                };
                for (key, role) in [("question", Role::Question), ("answer", Role::Answer)] {
                    let column = self.casting.first(role).filter(tells);
                    lines.add(key, column.map(fields::label).unwrap_or_default(), "");
                }
                let small = [Role::Hint, Role::Note].into_iter();
                small
                    .filter(|role| fields::is_joined(self.casting, *role))
                    .collect()
            }
            Style::Memory => Vec::new(),
            Style::Trading => vec![Role::Figure],
        };
        for (index, column) in roles.into_iter().flat_map(|role| self.casting.all(role)) {
            lines.add(
                &self.fields[index],
                fields::label(column).replace('_', " "),
                "",
            );
        }
        lines.text()
    }

    fn source(&self) -> String {
        let (sheet, mut lines) = (self.casting.sheet, Lines::default());
        lines.add("from", literal(self.table), "");
        if let Some(name) = &sheet.name {
            lines.add("sheet", literal(name), "");
        }
        match (sheet.has_header, sheet.header_row as u64) {
            (true, 1) => lines.add("header_row", 1, "0 if the first row is a card"),
            (true, row) => lines.add("header_row", row, ""),
            (false, 0) => lines.add("header_row", 0, "no row names the columns"),
            (false, row) => lines.add("header_row", row, "the cards start below this row"),
        }
        if let Some(separator) = sheet.separator {
            lines.add("separator", separator.to_string(), "");
        }
        if let Some(encoding) = sheet.encoding {
            let comment = "a guess: if accents look wrong, save the file as UTF-8";
            lines.add("encoding", encoding.name().to_lowercase(), comment);
        }
        if self.casting.first(Role::Copies).is_none() {
            lines.add(
                "count",
                1,
                "copies of each; a column named Count overrules this",
            );
        }
        if self.picture_folder != USUAL_PICTURE_FOLDER {
            lines.add("picture_folder", self.picture_folder, "");
        }
        lines.text()
    }

    fn columns(&self) -> String {
        let (casting, mut lines) = (self.casting, Lines::default());
        let columns = &casting.sheet.columns;
        let mut unnamed = Vec::from_iter(0..columns.len());
        for (role, field) in fields::slots(casting.style) {
            if !fields::is_joined(casting, *role) {
                let found = casting.all(*role).next();
                unnamed.retain(|index| found.is_none_or(|it| it.0 != *index));
                let reference = found.map(|(_, column)| fields::reference(columns, column));
                lines.add(field, reference.unwrap_or_default(), "");
            }
        }
        for index in unnamed {
            let (field, reference) = (
                &self.fields[index],
                fields::reference(columns, &columns[index]),
            );
            match casting.role(index) {
                Role::Unused
                    if field_name(&reference) == *field && columns[index].header.is_some() => {}
                Role::Unused
                    if columns[index].header.is_none() && columns[index].texts.is_empty() => {}
                Role::Unused => lines.add(field, reference, "not shown"),
                Role::Copies => lines.add(field, reference, "how many copies to print"),
                _ => lines.add(field, reference, ""),
            }
        }
        lines.text()
    }

    fn pictures(&self) -> String {
        let mut lines = Lines::default();
        let names =
            |columns: &[usize]| Vec::from_iter(columns.iter().map(|it| self.fields[*it].as_str()));
        lines.add("picture", names(self.picture_columns[0]), "");
        let comment = match self.casting.style {
            Style::Flash => "behind",
            Style::Memory => "on the second card, if that has another",
            Style::Trading => return lines.text(),
        };
        lines.add("second_picture", names(self.picture_columns[1]), comment);
        lines.text()
    }

    /// The fields that are made of several columns.
    fn joined(&self) -> String {
        let mut lines = Lines::default();
        for (role, field) in fields::slots(self.casting.style) {
            if fields::is_joined(self.casting, *role) {
                let part = |(index, column): (usize, &Column)| match &self.fields[index] {
                    own if *role != Role::Text
                        && column.header.is_some()
                        && !column.means(Meaning::Note) =>
                    {
                        format!("deck.text.label.{own} ~ \": \" ~ {own} if {own} != \"\" else \"\"")
                    }
                    own => own.clone(),
                };
                let parts = Vec::from_iter(self.casting.all(*role).map(part)).join(", ");
                lines.add(
                    field,
                    format!("{{{{ [{parts}] | reject(\"eq\", \"\") | join(\"\\n\") }}}}"),
                    "",
                );
            }
        }
        lines.text()
    }

    /// A trading card's figures, in lines.
    fn figures(&self) -> String {
        let (names, columns): (Vec<_>, Vec<_>) = (self.casting.all(Role::Figure))
            .map(|(index, column)| (&self.fields[index], column))
            .unzip();
        let has_text = [Role::Text, Role::Flavour].map(|it| self.casting.first(it).is_some());
        let mut names = names.into_iter();
        let line = |across| Vec::from_iter(names.by_ref().take(across));
        let lines = looks::figures_across(&columns, has_text.contains(&true));
        Vec::from_iter(lines.into_iter().map(line)).to_toml_value()
    }

    /// What the two cards of a pair show.
    fn pair(&self) -> String {
        let has = |role| self.casting.first(role).is_some();
        let (first, second): (&[&str], &[&str]) =
            match (self.has_every_picture.is_some(), has(Role::Match)) {
                (true, true) if has(Role::SecondPicture) => {
                    (&["picture", "word"], &["picture", "match"])
                }
                (true, true) => (&["picture", "word"], &["match"]),
                (true, false) if has(Role::SecondPicture) => (&["picture", "word"], &["picture"]),
                (true, false) if self.is_of_pictures || !has(Role::Word) => {
                    (&["picture", "word"], &["picture", "word"])
                }
                (true, false) => (&["picture"], &["word"]),
                (false, true) => (&["word"], &["match"]),
                (false, false) => (&["word"], &["word"]),
            };
        let mut lines = Lines::default();
        lines.add("first", first, "");
        lines.add("second", second, "");
        lines.text()
    }
}
