//! What every stage shares: lengths, outlines, presets, limits, diagnostics, the forms in which names
//! are compared, caches and ordered parallel work.

pub(crate) mod budget;
pub(crate) mod cache;
mod codes;
pub(crate) mod contain;
pub(crate) mod diagnostic;
pub(crate) mod folding;
pub(crate) mod limits;
pub(crate) mod outline;
pub(crate) mod parallel;
pub(crate) mod presets;
pub(crate) mod turn;
pub(crate) mod units;

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a cache. Caches are whole between calls, so a poisoned one is still good.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
