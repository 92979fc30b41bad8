//! Makes a finished deck of somebody's own material.
//!
//! Takes a spreadsheet, photographs or both. Gives the files of an ordinary deck, which reads that
//! spreadsheet as it is, and all that was decided on the way.

mod column;
mod decisions;
mod deck_file;
mod fields;
mod gallery;
mod heading;
mod looks;
mod main_words;
mod make;
mod material;
mod photographs;
mod roles;
mod rules;
mod sheet;
mod style_files;
mod trial;
mod vocabulary;
mod word_list;

pub use decisions::{ColumnRole, ColumnUse, Decisions, RowPicture, Style};
pub(crate) use make::{Request, make};
pub(crate) use material::Source;
