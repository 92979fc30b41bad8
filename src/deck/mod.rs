//! Reads a deck.
//!
//! Takes TOML, spreadsheets and folders of pictures. Gives a [`Deck`]: cards with fields, each with
//! its place in the source.

mod bases;
mod cards;
mod causes;
mod choice;
mod extending;
pub(crate) mod file;
mod formulas;
mod implied;
mod keys;
mod keywords;
mod languages;
mod load;
mod loader;
mod model;
mod not_a_deck;
mod paths;
mod resizing;
mod settings;
mod side_tables;
mod slips;
mod spreadsheet;
mod styles;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod written;

pub(crate) use crate::base::diagnostic::Placed;
pub(crate) use choice::Counts;
pub(crate) use load::load;
pub(crate) use loader::LoadOptions;
pub(crate) use model::{Card, Deck, Finishing, copies};
pub(crate) use paths::Paths;
pub(crate) use settings::Rulebook;
pub(crate) use styles::{Styles, TextFormat, TextLength, is_in_style_name, text_colour};
