//! Tells whether a sheet's first row names its columns, or is a card like the others.

use super::column::{Column, is_figure};
use super::vocabulary::{self, Meaning};
use crate::table::{Survey, has_picture_extension, says_copies};

/// How many rows the first is compared with.
const SAMPLE_ROWS: usize = 200;
/// The evidence that a header needs. Without any, no card is lost.
const ENOUGH: i32 = 2;

pub(super) fn has_header(survey: &Survey) -> bool {
    let [(_, first), below @ ..] = &survey.lines[survey.top..] else {
        return false;
    };
    let texts = Vec::from_iter(first.iter().map(|(_, cell)| cell.to_string()));
    let meanings = Vec::from_iter(texts.iter().map(|text| vocabulary::meaning(text)));
    // `name,nombre` is a word and its translation.
    if let [Some((one, language)), Some((other, second))] = meanings[..]
        && (one == other && one != Meaning::Other && language != second)
    {
        return false;
    }
    let column = |place: u32| {
        let cells = below.iter().take(SAMPLE_ROWS).flat_map(|(_, cells)| cells);
        let cells = cells.filter(|(at, _)| *at == place);
        Column::new(place, None, cells.map(|(_, cell)| cell.clone()).collect())
    };
    let by_cells =
        (first.iter().zip(&texts)).map(|((place, _), text)| evidence(text, &column(*place)));
    let by_width = i32::from(first.len() > 3) + i32::from(survey.top > 0);
    by_cells.sum::<i32>() + by_width >= ENOUGH
}

/// How much one cell looks like the header of the cells below it. Less than 0 is like one of them.
fn evidence(top: &str, below: &Column) -> i32 {
    let words = |text: &str| text.split_whitespace().count();
    let is_capital = |text: &str| text.starts_with(char::is_uppercase);
    let is_sentence = |text: &str| words(text) > 3 || text.ends_with(['?', '.', '!', '？', '。']);
    let is_known = match vocabulary::meaning(top) {
        // Alone, these are likelier to be a letter of the alphabet, or a word to learn.
        Some(_) if top.chars().count() == 1 && below.longest() == 1 => false,
        Some(_) => words(top) == 1 || !is_sentence(top) && !below.is_mostly(|it| words(it) > 1),
        None => says_copies(top),
    };
    if has_picture_extension(top) || below.values().contains(top) && !is_known {
        -4
    } else if is_figure(top) {
        -2
    } else if below.holds_figures() || below.names_pictures() {
        4
    } else if is_known || below.is_mostly(is_sentence) && !is_sentence(top) && words(top) < 3 {
        2
    } else if is_sentence(top) {
        -2
    } else if is_capital(top) && below.is_mostly(|text| text.starts_with(char::is_lowercase)) {
        1
    } else {
        i32::from(below.holds_groups())
    }
}
