//! Work on all cores whose results come back in order, so that output never depends on threads.

use std::ops::ControlFlow;

use rayon::prelude::*;

/// Calls `make` for every item on the thread pool, and `take` for each result in turn on this thread.
///
/// One batch is made while the last is taken, so no more than two are in memory.
pub(crate) fn in_order<T: Sync, R: Send>(
    items: &[T],
    batch_size: usize,
    make: impl Fn(&T) -> R + Sync,
    mut take: impl FnMut(&T, R) -> ControlFlow<()>,
) {
    let (mut made, mut made_from): (Vec<R>, &[T]) = (Vec::new(), &[]);
    for batch in batches(items, batch_size).chain([&[][..]]) {
        let mut next = Vec::new();
        let flow = rayon::in_place_scope(|scope| {
            scope.spawn(|_| next = batch.par_iter().map(&make).collect());
            made_from
                .iter()
                .zip(made)
                .try_for_each(|(item, result)| take(item, result))
        });
        if flow.is_break() {
            return;
        }
        (made, made_from) = (next, batch);
    }
}

/// Nothing can be taken until the first batch is made, so they start small.
fn batches<T>(mut items: &[T], largest: usize) -> impl Iterator<Item = &[T]> {
    let sizes = std::iter::successors(Some(largest.div_ceil(4)), move |size| {
        Some(largest.min(2 * size))
    });
    sizes.map_while(move |size| {
        items
            .split_off(..size.min(items.len()))
            .filter(|batch| !batch.is_empty())
    })
}
