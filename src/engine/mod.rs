//! Runs the stages above, from a deck to a finished thing.
//!
//! Takes an open deck and what is asked of it. Gives pages or files to a sink, and diagnostics. Every
//! face is drawn in the one loop of `run`, which checks it too. If a check fails, whatever the sink
//! was given must be thrown away.

mod binder;
pub(crate) mod calibrate;
pub(crate) mod cutting;
mod diff;
pub(crate) mod export;
mod misfits;
mod open;
pub(crate) mod pdf;
mod run;
pub(crate) mod scaffold;
pub(crate) mod sheets;
mod table_top;
mod twins;

pub(crate) use diff::diff;
pub(crate) use open::{Engine, Studio};
#[cfg(feature = "import")]
pub(crate) use run::stopped;
pub use run::{Progress, Report};
pub(crate) use sheets::check;
