//! Pictures at the size at which they are painted, each made once.

use usvg::ImageKind;

use crate::base::cache::Cache;
use crate::base::diagnostic::Diagnostic;
use crate::scene::Shown;

const KEPT_BYTES: usize = 8 << 20;

pub(super) struct Shrunk(Cache<(Result<ImageKind, Diagnostic>, usize)>);

impl Default for Shrunk {
    fn default() -> Self {
        Self(Cache::new(KEPT_BYTES, |(_, bytes)| *bytes))
    }
}

impl Shrunk {
    /// What resvg is to paint, where a unit of the drawing is `scale` pixels, if anything shows.
    pub fn get(&self, shown: &Shown, scale: f32) -> Option<Result<ImageKind, Diagnostic>> {
        let excerpt = shown.excerpt(scale)?;
        let make = || (excerpt.make(), excerpt.bytes());
        let (kind, _) = self.0.get_or_make(excerpt.key(), make);
        Some(kind.map_err(|fault| shown.blame(fault)))
    }
}
