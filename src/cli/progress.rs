//! A progress bar, for a person who is kept waiting.

use std::cell::OnceCell;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::console::Console;
use crate::api::Progress;

/// Work that ends sooner than this would only make the bar flicker.
const PATIENCE: Duration = Duration::from_millis(300);

/// Does some work, with a bar if it takes long and standard error is a terminal.
pub(super) fn with_bar<T>(console: &Console, work: impl FnOnce(Progress) -> T) -> T {
    let (start, bar) = (Instant::now(), OnceCell::new());
    let result = work(&|done, total| {
        if console.is_watched && start.elapsed() > PATIENCE {
            let style = || {
                ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left")
                    .unwrap_or_else(|_| ProgressStyle::default_bar())
            };
            let bar = bar.get_or_init(|| ProgressBar::new(total as u64).with_style(style()));
            bar.set_length(total as u64);
            bar.set_position(done as u64);
        }
        ControlFlow::Continue(())
    });
    bar.get()
        .into_iter()
        .for_each(ProgressBar::finish_and_clear);
    result
}
