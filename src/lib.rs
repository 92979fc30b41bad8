//! Turns a card deck, described in TOML and drawn in SVG, into print-and-play PDF sheets, and verifies
//! that the deck is complete.
//!
//! ```
//! use deckpress::{Deck, PdfOptions};
//!
//! // A built-in name, a .toml file, or a folder that holds deck.toml.
//! let deck = Deck::open("rpsls")?;
//! let pdf = deck.pdf(&PdfOptions::default().paper("letter"))?;
//! assert_eq!(pdf.pages, 12);
//! assert!(pdf.bytes.starts_with(b"%PDF"));
//! # Ok::<(), deckpress::Error>(())
//! ```
//!
//! Faults come back as [`Diagnostic`] values. Only [`cli`] writes to the terminal, and only to the
//! streams that it is given.

mod api;
mod cache;
pub mod cli;
mod contain;
mod deck;
mod diagnostic;
mod files;
mod impose;
mod job;
mod limits;
mod odds;
mod output;
mod page;
mod parallel;
mod parts;
mod playtest;
mod preview;
mod print;
mod rules;
mod template;
mod text_table;
mod typeset;
mod units;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use api::{Card, Deck, Error, OpenOptions, Pdf, PdfOptions};
pub use diagnostic::{Diagnostic, Severity};
pub use print::{Flip, Layout};

/// Locks a cache. Caches are whole between calls, so a poisoned one is still good.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
