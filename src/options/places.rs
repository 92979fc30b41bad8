//! Which places a sheet has, and which of them stay empty.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use crate::base::limits;

/// Reads a number of places, or the number of one.
fn number(text: &str) -> Option<usize> {
    (text.trim().parse().ok()).filter(|number| (1..=limits::CARDS_ON_A_SHEET).contains(number))
}

/// Columns, then rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid(pub [usize; 2]);

impl FromStr for Grid {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let halves = text.split_once(['x', 'X', '×', '*']);
        let grid = halves.and_then(|(columns, rows)| Some(Self([number(columns)?, number(rows)?])));
        grid.ok_or(format!(
            "`{text}` is not a grid; write the columns and the rows, as in `3x3`"
        ))
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}x{}", self.0[0], self.0[1])
    }
}

/// Places in reading order. They are written from 1, and kept from 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Places(pub BTreeSet<usize>);

impl FromStr for Places {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut places = BTreeSet::new();
        for item in text.split(',') {
            let (first, last) =
                (item.split_once("..").or(item.split_once(['-', '–']))).unwrap_or((item, item));
            match (number(first), number(last)) {
                (Some(first), Some(last)) if first <= last => places.extend(first - 1..last),
                _ => {
                    return Err(format!(
                        "`{}` is not a place on a sheet; count from 1 at the top left, as in `1,5` or `1-3`",
                        item.trim()
                    ));
                }
            }
        }
        Ok(Self(places))
    }
}
