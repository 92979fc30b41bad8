//! What the caller says about the sheets, so that it need not be found.

use std::ops::RangeInclusive;

use super::area::Pair;
use crate::base::limits;
use crate::base::units::Length;

/// Where the backs of the cards are.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    serde::Serialize,
    serde::Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
    strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Backs {
    /// There are none.
    None,
    /// On the last page.
    Last,
    /// On every other page, for paper that is turned about its long edge.
    Duplex,
    /// On every other page, for paper that is turned about its short edge.
    DuplexShort,
    /// On every other page, each in the same place as its front.
    Next,
    /// Across a fold in the middle of each page.
    Fold,
    /// Each to the right of its front.
    Beside,
}

pub(crate) type PageNumbers = Vec<RangeInclusive<usize>>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Asked {
    /// Columns and rows.
    pub grid: Option<[usize; 2]>,
    pub size: Option<Pair>,
    pub corner: Option<Pair>,
    pub gap: Option<Pair>,
    pub pages: Option<PageNumbers>,
    pub back_pages: Option<PageNumbers>,
    pub backs: Option<Backs>,
    /// The name of the file that holds only backs.
    pub backs_file: Option<String>,
}

pub(crate) fn grid_of(text: &str) -> Result<[usize; 2], String> {
    let count = |part: &str| part.trim().parse().ok().filter(|n| (1..=100).contains(n));
    let parts = text.split_once(['x', 'X', '×', '*']);
    let grid = parts.and_then(|(columns, rows)| Some([count(columns)?, count(rows)?]));
    let grid = grid.filter(|[columns, rows]| columns * rows <= limits::IMPORTED_CUTS);
    grid.ok_or_else(|| format!("`{text}` is not columns and rows, such as `3x3`"))
}

/// Reads `2-9`, `1,3,5-` and the like.
pub(crate) fn page_numbers(text: &str) -> Result<PageNumbers, String> {
    let number = |part: &str, default: usize| match part.trim() {
        "" => Some(default),
        digits => digits.parse().ok().filter(|number| *number > 0),
    };
    let range = |part: &str| {
        let (first, last) = part.split_once(['-', '–']).unwrap_or((part, part));
        let range = number(first, 1)?..=number(last, usize::MAX)?;
        (!range.is_empty() && !part.trim().is_empty()).then_some(range)
    };
    let ranges: Option<PageNumbers> = text.split(',').map(range).collect();
    ranges.ok_or_else(|| format!("`{text}` is not a list of pages, such as `2-9` or `1,3,6-`"))
}

/// Reads `X,Y`, or one length for both.
pub(crate) fn two_lengths(text: &str) -> Result<Pair, String> {
    let read = |part: &str| Length::parse_non_negative(part).map(Length::to_mm);
    // A comma between digits is a decimal one.
    let comma = (text.match_indices(',').map(|(at, _)| at))
        .find(|at| text[..*at].trim_end().ends_with(char::is_alphabetic));
    match comma {
        Some(at) => Ok([read(&text[..at])?, read(&text[at + 1..])?]),
        None => read(text).map(|length| [length; 2]),
    }
}
