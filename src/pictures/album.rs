//! The pictures that have been opened, and what has been made of them. A deck that is opened again
//! after each save can go on with the same album.

use std::fmt;
use std::sync::Arc;

use super::picture::Picture;
use super::recent::Recent;
use crate::base::cache::{Cache, Key};

const MOST_PICTURES: usize = 4096;
/// Room for some hundreds of cards on a screen.
const LASTING_SHRUNK_BYTES: usize = 128 << 20;

pub(crate) struct Album {
    pub recent: Arc<Recent>,
    /// By the stamps of their files, if the album outlasts a run.
    opened: Option<Cache<Arc<Picture>>>,
}

impl Album {
    pub fn for_one_run() -> Self {
        Self {
            recent: Arc::default(),
            opened: None,
        }
    }

    pub fn lasting() -> Self {
        Self {
            recent: Arc::new(Recent::new(LASTING_SHRUNK_BYTES)),
            opened: Some(Cache::new(MOST_PICTURES, |_| 1)),
        }
    }

    pub fn is_lasting(&self) -> bool {
        self.opened.is_some()
    }

    pub fn find(&self, stamp: Key) -> Option<Arc<Picture>> {
        self.opened.as_ref()?.get(stamp)
    }

    pub fn keep(&self, stamp: Key, picture: &Arc<Picture>) {
        if let Some(opened) = &self.opened {
            opened.get_or_make(stamp, || picture.clone());
        }
    }
}

impl fmt::Debug for Album {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Album")
    }
}
