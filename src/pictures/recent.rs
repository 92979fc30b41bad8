//! The last few pictures that were decoded, so that one which many cards crop is decoded once,
//! and what has been shrunk from them.
//!
//! A `Cache` keeps several values however heavy they are, and these can be hundreds of megabytes.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock};

use usvg::ImageKind;

use super::pixels::Pixels;
use crate::base::cache::{Cache, Key};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::locked;

/// Up to this weight, as many as `MOST_PICTURES` are kept.
const LIGHT_BYTES: usize = 32 << 20;
const MOST_PICTURES: usize = 64;
/// Up to this weight, one is kept for each thread and one for them to share. Over it, only one.
const HEAVY_BYTES: usize = 400 << 20;
const SHRUNK_BYTES: usize = 8 << 20;

type Outcome = Result<Arc<Pixels>, Diagnostic>;

struct Entry {
    key: Key,
    bytes: usize,
    pixels: Arc<OnceLock<Outcome>>,
}

pub(crate) struct Recent {
    /// The last to be used comes last.
    decoded: Mutex<VecDeque<Entry>>,
    /// Each with its weight.
    shrunk: Cache<(Option<ImageKind>, usize)>,
}

impl Default for Recent {
    fn default() -> Self {
        Self::new(SHRUNK_BYTES)
    }
}

impl Recent {
    pub(super) fn new(shrunk_bytes: usize) -> Self {
        Self {
            decoded: Mutex::default(),
            shrunk: Cache::new(shrunk_bytes, |(_, bytes)| *bytes),
        }
    }

    /// A fault is not kept, since it may have been mended by the time that this is asked again.
    pub fn get_or_shrink(
        &self,
        key: Key,
        bytes: usize,
        shrink: impl Fn() -> Result<ImageKind, Diagnostic>,
    ) -> Result<ImageKind, Diagnostic> {
        let (kept, _) = self.shrunk.get_or_make(key, || (shrink().ok(), bytes));
        kept.map_or_else(shrink, Ok)
    }

    /// Other threads that want the same pixels wait for them.
    pub(super) fn get_or_decode(
        &self,
        key: Key,
        bytes: usize,
        decode: impl FnOnce() -> Outcome,
    ) -> Outcome {
        let mut entries = locked(&self.decoded);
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
        let outcome = pixels.get_or_init(decode).clone();
        // A file that could not be read may be back for the next try.
        if (outcome.as_ref()).is_err_and(|fault| fault.kind() != Code::FileDamaged) {
            locked(&self.decoded).retain(|entry| entry.key != key);
        }
        outcome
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
