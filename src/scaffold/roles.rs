//! Works out which column is which, and the style that suits them.

use std::collections::BTreeMap;

use super::column::Column;
use super::decisions::{ColumnRole as Role, Style};
use super::sheet::Sheet;
use super::vocabulary::{self, Meaning};
use crate::expr::Value;
use crate::table::{PictureNames, is_numbering, says_copies};

/// The lines of figures that a trading card has room for.
const MOST_FIGURES: usize = 12;
/// The notes that a flash card's back has room for.
const MOST_NOTES: usize = 6;
/// The longest words that stand among figures, such as a habitat.
const LONGEST_FIGURE: usize = 24;
/// The longest words that are taken for half of a pair, and not for a question.
const LONGEST_WORD: usize = 30;

/// A role for each column of a sheet.
pub(super) struct Casting<'s> {
    pub sheet: &'s Sheet,
    pub style: Style,
    roles: Vec<Option<Role>>,
}

impl<'s> Casting<'s> {
    /// `title` is what the deck is called. `is_of_pictures` if the sheet only lists them.
    pub fn new(
        sheet: &'s Sheet,
        style: Option<Style>,
        title: &str,
        pictures: Option<&PictureNames>,
        is_of_pictures: bool,
    ) -> Self {
        let mut casting = Self {
            sheet,
            style: Style::Flash,
            roles: vec![None; sheet.columns.len()],
        };
        casting.cast_pictures(pictures);
        if is_of_pictures {
            // The names stay, even if they are all empty or only numbers.
            casting.cast(Role::Category, |it| it.means(Meaning::Category));
        } else {
            casting.cast_bookkeeping();
        }
        let has_pictures = pictures.is_some() || casting.first(Role::Picture).is_some();
        casting.cast_category(if has_pictures { 1 } else { 2 });
        casting.style = style.unwrap_or_else(|| casting.likeliest_style(title, has_pictures));
        match casting.style {
            Style::Flash => casting.cast_flash(has_pictures),
            Style::Memory => casting.cast_two(Role::Word, Role::Match),
            Style::Trading => casting.cast_trading(),
        }
        casting
    }

    /// Puts the roles that were asked for, by their columns' places, over those that were found.
    pub fn overruled(mut self, asked: &BTreeMap<u32, Role>) -> Self {
        for (role, column) in self.roles.iter_mut().zip(&self.sheet.columns) {
            *role = asked.get(&column.place).copied().or(*role);
        }
        self
    }

    pub fn role(&self, index: usize) -> Role {
        self.roles[index].unwrap_or(Role::Unused)
    }

    /// The columns with this role, and their positions.
    pub fn all(&self, role: Role) -> impl Iterator<Item = (usize, &'s Column)> {
        (self.sheet.columns.iter().enumerate()).filter(move |(index, _)| self.role(*index) == role)
    }

    pub fn first(&self, role: Role) -> Option<&'s Column> {
        self.all(role).next().map(|(_, column)| column)
    }

    fn free(&self) -> impl Iterator<Item = (usize, &'s Column)> {
        (self.sheet.columns.iter().enumerate()).filter(|(index, _)| self.roles[*index].is_none())
    }

    /// Gives the role to the first free column that suits it, if there is one.
    fn cast(&mut self, role: Role, suits: impl Fn(&Column) -> bool) -> bool {
        let found = self.free().find(|(_, column)| suits(column)).map(|it| it.0);
        found
            .inspect(|index| self.roles[*index] = Some(role))
            .is_some()
    }

    fn cast_all(&mut self, role: Role, most: usize, suits: impl Fn(&Column) -> bool) {
        while self.all(role).count() < most && self.cast(role, &suits) {}
    }

    fn cast_pictures(&mut self, pictures: Option<&PictureNames>) {
        let is_wide = self.sheet.columns.len() > 2;
        let finds_some = |column: &Column| {
            let mut found = vec![None; column.cells.len()];
            pictures.inspect(|names| names.find(&column.cells, &mut found));
            found.iter().any(Option::is_some)
        };
        let is_pictures = |column: &Column| {
            // An emoji is printed as it is, and `Art` is German for a kind.
            let could_name = column.texts.is_empty()
                || column.is_mostly(|text| text.contains("://"))
                || is_wide
                    && !column.holds_groups()
                    && column.is_mostly(|it| it.contains(char::is_alphanumeric));
            column.names_pictures()
                || column.means(Meaning::Picture) && (could_name || finds_some(column))
        };
        self.cast(Role::Picture, |it| is_pictures(it) && !it.texts.is_empty());
        self.cast_all(Role::Picture, 1, is_pictures);
        self.cast(Role::SecondPicture, Column::names_pictures);
        self.cast_all(Role::Unused, usize::MAX, is_pictures);
    }

    /// Finds the copies, and sets aside what is not meant for the cards.
    fn cast_bookkeeping(&mut self) {
        let sheet = self.sheet;
        let is_stray = |column: &Column| {
            let is_sparse = sheet.has_header && 2 * column.texts.len() < column.cells.len();
            column.texts.is_empty() || column.header.is_none() && is_sparse
        };
        // Beside one other column, `Count` may be the answer: `three,3`.
        let is_narrow = self.free().filter(|(_, it)| !is_stray(it)).count() <= 2;
        let is_named_copies = |column: &Column| {
            // An odd cell among counts is a fault for the deck to name.
            let counts = Vec::from_iter(column.cells.iter().filter_map(Value::as_int));
            column.header.as_deref().is_some_and(says_copies)
                && (2 * counts.len() > column.texts.len() || column.texts.is_empty())
                && counts.iter().all(|count| (0..=1_000).contains(count))
                && !(is_narrow && counts.len() > 2 && is_numbering(&counts))
        };
        if self.free().count() > 1 || self.first(Role::Picture).is_some() {
            _ = self.cast(Role::Copies, is_named_copies)
                || !is_narrow
                    && self.cast(Role::Copies, |it| sheet.copies.first() == Some(&it.place));
        }
        self.cast_all(Role::Unused, usize::MAX, is_stray);
        self.cast_translations();
        let others = self.free().count().saturating_sub(1);
        self.cast(Role::Unused, |column| {
            let is_id = (column.header.as_deref()).is_some_and(|it| it.eq_ignore_ascii_case("id"));
            let is_index = column.means(Meaning::Index) && column.has_no_repeats()
                || column.place == 0 && column.counts_rows();
            is_id && others > 0 || is_index && others > 1
        });
    }

    /// Of `Name [en]` and `Name [de]`, shows the first, unless the two are a card's two sides.
    fn cast_translations(&mut self) {
        let columns = &self.sheet.columns;
        let is_later = |column: &Column| {
            let mut earlier = columns.iter().take_while(|it| it.place < column.place);
            (column.translated())
                .is_some_and(|stem| earlier.any(|it| it.translated().as_ref() == Some(&stem)))
        };
        if self.free().filter(|(_, it)| !is_later(it)).count() > 2
            || self.free().filter(|(_, it)| is_later(it)).count() > 1
        {
            self.cast_all(Role::Unused, usize::MAX, is_later);
        }
    }

    /// `needed` is how many columns must be left for the card's own words.
    fn cast_category(&mut self, needed: usize) {
        let Some((first, _)) = self.free().next().filter(|_| self.free().count() > needed) else {
            return;
        };
        let is_label = |it: &Column| it.longest() <= 32;
        let is_spoken_for = |it: &Column| {
            it.meaning
                .is_some_and(|it| !matches!(it, Meaning::Picture | Meaning::Other))
        };
        let (first, is_wide) = (self.sheet.columns[first].place, self.free().count() > 2);
        // With one word beside it, a category that differs in every row is that word's answer.
        let groups = |it: &Column| is_label(it) && (is_wide || !it.has_no_repeats());
        _ = self.cast(Role::Category, |it| {
            it.means(Meaning::Category) && groups(it) && !it.holds_figures()
        }) || self.cast(Role::Category, |it| {
            it.means(Meaning::Colour) && is_wide && is_label(it)
        }) || self.cast(Role::Category, |it| {
            it.means(Meaning::Category) && !it.has_no_repeats() && is_label(it)
        }) || is_wide
            && self.cast(Role::Category, |it| {
                it.holds_groups()
                    && !it.is_choice()
                    && !is_spoken_for(it)
                    && (it.place != first || it.cells.len() > 5)
            });
    }

    fn likeliest_style(&self, title: &str, has_pictures: bool) -> Style {
        let free = Vec::from_iter(self.free().map(|(_, column)| column));
        let has = |meaning| free.iter().any(|column| column.means(meaning));
        let mut headers = free.iter().filter_map(|column| column.header.as_deref());
        let names_languages = headers
            .clone()
            .any(|it| vocabulary::language_named(it).is_some());
        let figures = free.iter().skip(1).filter(|it| it.holds_figures()).count();
        let is_of_a_game = [Role::Category, Role::Copies].map(|it| self.first(it).is_some());
        if vocabulary::speaks_of_pairs(title)
            || free.len() <= 2 && headers.any(vocabulary::speaks_of_pairs)
        {
            Style::Memory
        } else if has(Meaning::Question) || has(Meaning::Answer) || names_languages {
            Style::Flash
        } else if free.len() > 2 && figures > 0
            || has(Meaning::Flavour)
            || has(Meaning::Text)
                && has(Meaning::Name)
                && (has_pictures || is_of_a_game.contains(&true))
            || has(Meaning::Name) && figures > 0 && has_pictures
            || free.len() == 1 && self.first(Role::Copies).is_some()
        {
            Style::Trading
        } else if free.is_empty()
            || free.len() == 1 && !has_pictures && free[0].longest() <= LONGEST_WORD
        {
            Style::Memory
        } else {
            Style::Flash
        }
    }

    /// Casts the two sides of a card, or the two cards of a pair.
    fn cast_two(&mut self, first: Role, second: Role) {
        let is_aside = |it: &Column| {
            matches!(
                it.meaning,
                Some(Meaning::Hint | Meaning::Note | Meaning::Flavour)
            )
        };
        let has_second =
            self.free().count() > 1 && self.cast(second, |it| it.means(Meaning::Answer));
        _ = self.cast(first, |it| it.means(Meaning::Question))
            || self.free().count() > 2 && self.cast(first, |it| it.means(Meaning::Name))
            || self.cast(first, |it| !is_aside(it))
            || self.cast(first, |_| true);
        _ = has_second
            || self.cast(second, |it| {
                it.means(Meaning::Text) && first == Role::Question
            })
            || self.cast(second, |it| !is_aside(it))
            || first == Role::Question && self.cast(second, |_| true);
    }

    fn cast_flash(&mut self, has_pictures: bool) {
        // With one word, the picture is the question.
        if has_pictures && self.free().count() == 1 {
            self.cast(Role::Answer, |it| !it.means(Meaning::Question));
        }
        let choices = self.free().filter(|(_, it)| it.is_choice()).count();
        if choices > 1 && self.free().count() >= choices + 2 {
            self.cast_all(Role::Hint, MOST_NOTES, Column::is_choice);
        }
        self.cast_two(Role::Question, Role::Answer);
        self.cast_all(Role::Hint, 1, |it| it.means(Meaning::Hint));
        self.cast_all(Role::Note, MOST_NOTES, |_| true);
    }

    fn cast_trading(&mut self) {
        let is_words = |it: &Column| !it.holds_figures();
        _ = self.cast(Role::Name, |it| {
            it.means(Meaning::Name) && it.longest() <= 80
        }) || self.cast(Role::Name, |it| {
            is_words(it) && it.longest() <= 60 && !it.means(Meaning::Text)
        }) || self.cast(Role::Name, |_| true);
        self.cast(Role::Flavour, |it| {
            it.means(Meaning::Flavour) && is_words(it)
        });
        self.cast_all(Role::Text, 3, |it| {
            let is_text = matches!(it.meaning, Some(Meaning::Text | Meaning::Answer));
            is_words(it) && (is_text || it.longest() > LONGEST_FIGURE && !it.means(Meaning::Note))
        });
        self.cast_all(Role::Figure, MOST_FIGURES, Column::holds_figures);
        self.cast_all(Role::Text, 1, |it| {
            is_words(it) && (it.means(Meaning::Note) || it.header.is_none())
        });
        self.cast_all(Role::Figure, MOST_FIGURES, |it| {
            it.longest() <= LONGEST_FIGURE && !it.means(Meaning::Note) && !it.means(Meaning::Colour)
        });
    }
}
