//! What a deck says about how to read a sheet.

use super::cell::Decimals;
use crate::base::diagnostic::Placed;

/// Whatever is left out is found by looking.
#[derive(Default)]
pub(crate) struct ReadOptions {
    pub sheet: Option<Placed<String>>,
    /// If not, `id`, `count`, `front` and `back` are columns like any other, and there may be no rows.
    pub holds_cards: bool,
    pub count_column: Option<Placed<String>>,
    /// 0 if no row names the columns.
    pub header_row: Option<Placed<u32>>,
    /// Fields, each with the header of the column that gives it.
    pub columns: Vec<(std::sync::Arc<str>, Placed<String>)>,
    pub separator: Option<Placed<String>>,
    pub decimals: Option<Decimals>,
    pub encoding: Option<&'static encoding_rs::Encoding>,
}
