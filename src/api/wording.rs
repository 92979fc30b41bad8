//! Counts and a deck's text, worded as the library's own messages word them.

pub use crate::base::diagnostic::{counted, listed, printable, printable_name};
pub use crate::base::units::short_number;
use crate::expr::Value;
#[cfg(feature = "import")]
pub use crate::import::named_pages as pages;

/// The text on one short line, with `…` in place of what is cut off.
pub fn brief(text: &str) -> String {
    Value::from(text).brief()
}
