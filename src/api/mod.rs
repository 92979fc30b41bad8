//! The library's public face, and all that the command line and the preview use. Everything here is a
//! promise, so it hides the stages.

mod card;
mod deck;
mod diff;
mod error;
mod export;
mod extending;
#[cfg(feature = "import")]
mod import;
mod inspect;
mod keys;
mod material;
mod options;
mod pages;
mod print;
pub mod referee;
#[cfg(feature = "save")]
mod save;
mod starter;
pub mod wording;

pub use card::{Card, FieldValue};
pub use deck::{CheckOptions, Deck, OpenOptions};
pub use error::Error;
pub use export::{Export, File};
#[cfg(feature = "import")]
pub use import::{Import, ImportOptions, Imported};
pub use inspect::{Composition, CrossTable, Distribution, Odds, ValueCount};
pub use keys::DeckKey;
pub use material::{Material, NewDeck};
pub use options::{ExportOptions, PdfOptions};
pub use pages::{Face, Page, Pages};
pub use print::{Handling, Pdf, SheetPlan, Summary, calibration, card_sizes, papers};
#[cfg(feature = "save")]
pub use save::{abandon_output, save_new_deck};
pub use starter::{built_in_decks, new_deck, schema};

pub use crate::base::diagnostic::{Code, Diagnostic, Severity};
pub use crate::base::outline::Shape;
pub use crate::base::presets::{Flip, Format, Layout, Marks, Order, Part, Side, Sides};
pub use crate::engine::{Progress, Report};
#[cfg(feature = "import")]
pub use crate::import::{Backs, Cut, CutsFrom, ImportPage, PageRole};
pub use crate::options::Service;
pub use crate::output::record::{Change, Diff};
pub use crate::scaffold::{ColumnRole, ColumnUse, Decisions, RowPicture, Style};

/// For work whose progress nobody watches.
pub const UNWATCHED: Progress = &|_, _| std::ops::ControlFlow::Continue(());
