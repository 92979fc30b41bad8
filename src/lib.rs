//! Turns a card deck into print-and-play sheets.

mod cache;
pub mod cli;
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

pub use diagnostic::{Diagnostic, Severity};

/// Locks a cache. Caches are whole between calls, so a poisoned one is still good.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
