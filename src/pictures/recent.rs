//! The last few pictures that were decoded, so that one which many cards crop is decoded once.
//!
//! A `Cache` keeps several values however heavy they are, and these can be hundreds of megabytes.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock};

use super::pixels::Pixels;
use crate::base::cache::Key;
use crate::base::diagnostic::Diagnostic;
use crate::base::locked;

/// Up to this weight, as many as `MOST_PICTURES` are kept.
const LIGHT_BYTES: usize = 32 << 20;
const MOST_PICTURES: usize = 64;
/// Up to this weight, one is kept for each thread and one for them to share. Over it, only one.
const HEAVY_BYTES: usize = 400 << 20;

type Outcome = Result<Arc<Pixels>, Diagnostic>;

struct Entry {
    key: Key,
    bytes: usize,
    pixels: Arc<OnceLock<Outcome>>,
}

/// The last to be used comes last.
#[derive(Default)]
pub(crate) struct Recent(Mutex<VecDeque<Entry>>);

impl Recent {
    /// Other threads that want the same pixels wait for them.
    pub(super) fn get_or_decode(
        &self,
        key: Key,
        bytes: usize,
        decode: impl FnOnce() -> Outcome,
    ) -> Outcome {
        let mut entries = locked(&self.0);
        let known = entries.iter().position(|entry| entry.key == key);
        let known = known.and_then(|at| entries.remove(at));
        let pixels = known.map(|entry| entry.pixels).unwrap_or_default();
        entries.push_back(Entry {
            key,
            bytes,
            pixels: pixels.clone(),
        });
        while entries.len() > room(entries.iter().map(|entry| entry.bytes).sum()) {
            entries.pop_front();
        }
        drop(entries);
        pixels.get_or_init(decode).clone()
    }
}

/// How many pictures may weigh this much together.
fn room(bytes: usize) -> usize {
    match bytes {
        ..LIGHT_BYTES => MOST_PICTURES,
        LIGHT_BYTES..HEAVY_BYTES => rayon::current_num_threads() + 1,
        _ => 1,
    }
}
