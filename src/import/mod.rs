//! Cuts other people's sheets of cards into a deck.
//!
//! Takes PDFs and pictures of sheets. Gives a survey of their pages, which can be corrected, and from
//! that the files of a deck. Only one page's pixels are held at a time. Measures are millimetres from
//! the top left of the page as a reader shows it, once any skew is taken out.

mod area;
mod arrangement;
mod asked;
mod backs;
mod clues;
mod corrections;
mod cutting;
mod deck_files;
mod grid;
mod ink;
mod likeness;
mod overlay;
mod page;
mod pairing;
mod pdf_file;
mod scan;
mod source;
mod survey;
mod tracing;
mod verdict;
mod view;
mod window;

pub use area::Cut;
pub use asked::Backs;
pub(crate) use asked::{Asked, grid_of, page_numbers, two_lengths};
pub(crate) use cutting::cut;
pub(crate) use deck_files::Tally;
pub(crate) use overlay::picture;
pub use page::{CutsFrom, ImportPage, PageRole, named as named_pages};
pub(crate) use survey::Survey;
