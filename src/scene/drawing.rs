//! Art that usvg has resolved, and what was measured in it.

use std::sync::Arc;

use usvg::{ImageKind, Rect, Tree};

use crate::base::cache::Key;
use crate::base::diagnostic::{Diagnostic, Place};
use crate::pictures::Picture;

/// Gives the file that usvg is to take for each picture.
pub(crate) type PictureKinds<'a> = &'a (dyn Fn(&Picture) -> ImageKind + Sync);
type Remake = Box<dyn Fn(PictureKinds) -> Option<Tree> + Send + Sync>;

/// A piece of art that any number of faces may share. It is cut off at the edges of its tree.
pub(crate) struct Drawing {
    pub key: Key,
    pub tree: Tree,
    pub facts: Facts,
    /// Makes the tree again, since usvg's cannot be changed. Only a drawing with pictures has it.
    pub remake: Option<Remake>,
    /// Roughly the memory that it takes.
    pub bytes: usize,
}

/// Measures are in the tree's coordinates.
#[derive(Default)]
pub(crate) struct Facts {
    /// All that it paints.
    pub bounds: Option<Rect>,
    /// Whether any shape lies wholly off the page, or outside its clip.
    pub has_unseen: bool,
    /// The largest rectangle that it is known to cover with solid ink.
    pub covers: Option<Rect>,
    pub thinnest_line: Option<(f32, Arc<Place>)>,
    /// Each picture, and the size of one of its pixels.
    pub pictures: Vec<(Arc<Picture>, f32, Arc<Place>)>,
    /// What each text paints, and its smallest font size.
    pub texts: Vec<(Rect, f32, Arc<Place>)>,
    pub remarks: Vec<Diagnostic>,
    /// What stands for it in a version 1 list of cards: keys of its elements and of its fonts.
    pub version_1: Option<[Key; 2]>,
}

impl Drawing {
    /// The tree again, with pictures that `swap` replaces. It is given each picture and the size of
    /// one of its pixels in the tree. Gives `None` if it replaces none.
    pub fn with_pictures(&self, swap: impl Fn(&Picture, f32) -> Option<ImageKind>) -> Option<Tree> {
        let shown = &self.facts.pictures;
        let swapped = |(picture, ..): &(Arc<Picture>, _, _)| {
            let same = shown.iter().filter(|(other, ..)| other.key == picture.key);
            let pixel = same.map(|(_, pixel, _)| *pixel).reduce(f32::max)?;
            Some((picture.key, swap(picture, pixel)?))
        };
        let swaps: Vec<(Key, ImageKind)> = shown.iter().filter_map(swapped).collect();
        let remake = self.remake.as_ref().filter(|_| !swaps.is_empty())?;
        remake(&|picture| {
            let found = swaps.iter().find(|(key, _)| *key == picture.key);
            found.map_or(picture.kind(), |(_, kind)| kind.clone())
        })
    }
}
