//! Survives a panic in a drawing library. They assume that sums of coordinates neither overflow nor
//! round to nothing, which no check of ours can promise for every file.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::base::diagnostic::{Code, Diagnostic};

thread_local! {
    static IS_CONTAINED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `draw`, whose work must be thrown away if it fails. Other panics are reported as before.
pub(crate) fn contain<T>(draw: impl FnOnce() -> T) -> Result<T, Diagnostic> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |about| {
            if !IS_CONTAINED.get() {
                report(about);
            }
        }));
    });
    let outer = IS_CONTAINED.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(draw));
    IS_CONTAINED.set(outer);
    result.map_err(|_| out_of_range())
}

pub(crate) fn out_of_range() -> Diagnostic {
    Diagnostic::error(
        Code::Limit,
        "a number in this drawing is too large or too small to draw with",
    )
    .hint("look for a size, position or scale that is far out of the ordinary")
}
