//! Art that usvg has resolved, and what was measured in it.

use std::sync::Arc;

use usvg::{Group, ImageKind, Node, Paint, Pattern, Rect, Transform, Tree, WriteOptions};

use super::shown::Shown;
use crate::base::budget::Work;
use crate::base::cache::Key;
use crate::base::diagnostic::{Diagnostic, Place};
use crate::pictures::Picture;

/// Gives the file that usvg is to take for each picture.
pub(crate) type PictureKinds<'a> = &'a (dyn Fn(&Picture) -> ImageKind + Sync);
/// Also takes a grey for its black text, if that is to change.
type Remake = Box<dyn Fn(PictureKinds, Option<u8>) -> Option<Tree> + Send + Sync>;

/// A piece of art that any number of faces may share. It is cut off at the edges of its tree.
pub(crate) struct Drawing {
    pub key: Key,
    /// It holds stand-ins for pictures. One that can be painted is [`Self::with_pictures`].
    pub tree: Tree,
    pub facts: Facts,
    /// Makes the tree again, since usvg's cannot be changed. Only one with pictures or text has it.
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
    /// Every picture once, those in masks, patterns and filters too.
    pub shown: Vec<Shown>,
    /// What each text paints, and its smallest font size.
    pub texts: Vec<(Rect, f32, Arc<Place>)>,
    pub remarks: Vec<Diagnostic>,
    /// What painting it takes.
    pub work: Work,
    /// What stands for it in a version 1 list of cards: keys of its elements and of its fonts.
    pub version_1: Option<[Key; 2]>,
}

impl Drawing {
    /// The tree again, with the files that `swap` gives in place of stand-ins, if it gives any.
    pub fn with_pictures(&self, mut swap: impl FnMut(&Shown) -> Option<ImageKind>) -> Option<Tree> {
        let swapped = |shown: &Shown| Some((shown.picture.key, swap(shown)?));
        let swaps: Vec<(Key, ImageKind)> = self.facts.shown.iter().filter_map(swapped).collect();
        let remake = self.remake.as_ref().filter(|_| !swaps.is_empty())?;
        remake(
            &|picture| {
                let found = swaps.iter().find(|(key, _)| *key == picture.key);
                found.map_or(ImageKind::JPEG(picture.stand_in()), |(_, it)| it.clone())
            },
            None,
        )
    }

    /// The tree with its pictures, for so many pixels to a point, if it shows any. A damaged picture
    /// is left out, and `fail` is told.
    pub fn paintable(&self, scale: f32, fail: impl Fn(Diagnostic)) -> Option<Tree> {
        self.with_pictures(|shown| {
            let made = shown.excerpt(scale)?.file();
            made.map_err(|fault| fail(shown.blame(fault))).ok()
        })
    }
}

/// Visits all that a group paints, its masks and patterns included, each with the transform around it.
pub(crate) fn each_node<'a>(
    group: &'a Group,
    outer: Transform,
    visit: &mut impl FnMut(&'a Node, Transform),
) {
    let transform = outer.pre_concat(group.transform());
    for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
        each_node(mask.root(), transform, visit);
    }
    for node in group.children() {
        visit(node, transform);
        match node {
            Node::Group(inner) => each_node(inner, transform, visit),
            Node::Text(text) => each_node(text.flattened(), transform, visit),
            _ => patterns(node).for_each(|pattern| {
                each_node(
                    pattern.root(),
                    transform.pre_concat(pattern.transform()),
                    visit,
                )
            }),
        }
    }
}

/// The patterns in which a path is filled and stroked.
pub(crate) fn patterns(node: &Node) -> impl Iterator<Item = &Pattern> {
    let paints = match node {
        Node::Path(path) => [
            path.fill().map(usvg::Fill::paint),
            path.stroke().map(usvg::Stroke::paint),
        ],
        _ => [None; 2],
    };
    paints.into_iter().filter_map(|paint| match paint? {
        Paint::Pattern(pattern) => Some(&**pattern),
        _ => None,
    })
}

/// As usvg writes a tree, and with the radius of each gradient's focus, which it leaves out.
pub(crate) fn as_svg(tree: &Tree, options: &WriteOptions) -> String {
    let written = tree.to_string(options);
    let mut parts = written.split("<radialGradient ");
    let mut svg = parts.next().unwrap_or_default().to_owned();
    let mut radii = tree.radial_gradients().iter().map(|it| it.fr().get());
    for part in parts {
        let radius = radii.next().filter(|radius| *radius > 0.0);
        let radius = radius.map_or(String::new(), |radius| format!("fr=\"{radius}\" "));
        svg.extend(["<radialGradient ", &radius, part]);
    }
    svg
}

/// Reads what [`as_svg`] wrote, once it has been changed. usvg's own resolver would read any path on the disk.
pub(crate) fn reread(svg: &str) -> Option<Tree> {
    let mut options = usvg::Options::default();
    options.image_href_resolver.resolve_string = Box::new(|_, _| None);
    Tree::from_str(svg, &options).ok()
}
