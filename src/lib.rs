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
//! Faults come back as [`Diagnostic`] values. Only `cli` writes to the terminal, and only to the
//! streams that it is given.
//!
//! | Cargo feature, on by default | adds |
//! |---|---|
//! | `save` | writing output to disk, whole or not at all |
//! | `import` | cutting PDFs and pictures of sheets into a deck |
//! | `press` | CMYK PDF/X-1a |
//! | `cli` | the command line, and messages that name options as its flags |
//! | `preview` | the command line's live page |
//!
//! With none of them the library builds for WebAssembly. It still extends decks, makes one from
//! [`Material`], compares one with a PDF, and gives every other output in memory.

mod api;
mod base;
#[cfg(feature = "cli")]
pub mod cli;
mod deck;
mod engine;
mod expr;
mod files;
mod fonts;
#[cfg(feature = "import")]
mod import;
mod impose;
mod options;
mod output;
mod parts;
mod pictures;
mod playtest;
#[cfg(feature = "preview")]
mod preview;
mod render;
mod rules;
mod scaffold;
mod scene;
mod table;
mod template;
mod typeset;

pub use api::*;
