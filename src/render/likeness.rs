//! Keys for the parts of a tree. Parts with equal keys paint the same, whichever drawings they are in.

use usvg::filter::Kind;
use usvg::{Group, ImageKind, Node, Paint, Path, Rect, Transform, Tree};

use super::shapes::paints;
use super::window::{bounds, clips, masks};
use crate::base::cache::{Key, KeyBuilder};
use crate::scene::numbers;

/// What lies wholly inside the rectangle, after the transform, is left out.
type Hole = Option<(Rect, Transform)>;

pub(crate) fn key_of(node: &Node) -> Key {
    part(node, None)
}

/// Equal for trees that paint the same outside `hole`, under `at`.
pub(crate) fn key_outside(tree: &Tree, at: Transform, hole: Rect) -> Key {
    group(tree.root(), Some((hole, at))).and_numbers(&numbers(at))
}

fn part(node: &Node, hole: Hole) -> Key {
    match node {
        Node::Group(inner) => group(inner, hole),
        Node::Text(text) => group(text.flattened(), hole),
        Node::Path(path) => shape(path),
        Node::Image(image) => {
            let content = match image.kind() {
                ImageKind::JPEG(bytes)
                | ImageKind::PNG(bytes)
                | ImageKind::GIF(bytes)
                | ImageKind::WEBP(bytes) => Key::of(&**bytes),
                ImageKind::SVG(tree) => group(tree.root(), None),
            };
            let manner = (image.is_visible(), image.rendering_mode(), image.size());
            content.and(Key::of(format!("{manner:?}")))
        }
    }
}

fn group(own: &Group, hole: Hole) -> Key {
    let mut key = KeyBuilder::new();
    let manner = (own.opacity(), own.blend_mode(), own.isolate());
    key.text(&format!("{manner:?}"));
    key.numbers(&numbers(own.transform()));
    for clip in clips(own) {
        key.text(&format!("clip {:?}", clip.transform()));
        key.key(group(clip.root(), None));
    }
    for mask in masks(own) {
        key.text(&format!("mask {:?}", (mask.rect(), mask.kind())));
        key.key(group(mask.root(), None));
    }
    for filter in own.filters() {
        key.text(&format!(
            "filter {:?}",
            (filter.rect(), filter.primitives())
        ));
        for step in filter.primitives() {
            if let Kind::Image(image) = step.kind() {
                key.key(group(image.root(), None));
            }
        }
    }
    // A filter may carry ink out of the hole.
    let hole = hole.filter(|_| own.filters().is_empty());
    let hole = hole.map(|(hole, outer)| (hole, outer.pre_concat(own.transform())));
    for node in own.children().iter().filter(|it| !is_inside(it, hole)) {
        key.key(part(node, hole));
    }
    key.build()
}

fn is_inside(node: &Node, hole: Hole) -> bool {
    let Some((hole, at)) = hole else { return false };
    let bounds = bounds(node).and_then(|bounds| bounds.transform(at));
    bounds.is_some_and(|bounds| hole.intersect(&bounds) == Some(bounds))
}

fn shape(path: &Path) -> Key {
    let mut key = KeyBuilder::new();
    let manner = (
        (path.is_visible(), path.paint_order(), path.rendering_mode()),
        path.fill().map(|it| (it.opacity(), it.rule())),
        path.stroke().map(|it| (it.opacity(), it.to_tiny_skia())),
    );
    key.text(&format!("{manner:?}"));
    for paint in paints(path) {
        if let Paint::Pattern(pattern) = paint {
            key.text(&format!("{:?}", (pattern.rect(), pattern.transform())));
            key.key(group(pattern.root(), None));
        } else {
            key.text(&format!("{paint:?}"));
        }
    }
    let verbs = path.data().verbs().iter().map(|verb| *verb as u8);
    key.key(Key::of(verbs.collect::<Vec<_>>()));
    for point in path.data().points() {
        key.numbers(&[point.x, point.y]);
    }
    key.build()
}
