//! The part of a group that can show.

use resvg::tiny_skia::IntRect;
use usvg::{Group, Node, Rect, Transform};

/// Smoothed edges reach this many pixels further than a shape's bounds.
const FRINGE: f32 = 2.0;

/// What the group's clips and masks leave of `window`. `at` includes the group's own transform.
pub(super) fn unclipped(group: &Group, at: Transform, window: Rect) -> Option<Rect> {
    let clipped = clips(group).try_fold(window, |left, clip| {
        shown(content(clip.root())?, at.pre_concat(clip.transform()), left)
    });
    masks(group).try_fold(clipped?, |left, mask| {
        shown(mask.rect().to_rect(), at, left)
    })
}

/// Holds all that a node paints.
pub(crate) fn bounds(node: &Node) -> Option<Rect> {
    match node {
        Node::Group(it) => (it.layer_bounding_box().to_rect()).transform(it.transform()),
        _ => Some(node.stroke_bounding_box()),
    }
}

/// The same for a group's children. usvg leaves some groups unmeasured, as the clips that it makes.
pub(super) fn content(group: &Group) -> Option<Rect> {
    let each = group.children().iter().filter_map(bounds);
    each.reduce(|all, more| all.join(&more).unwrap_or(all))
}

/// The part of `window` in which something with these bounds can paint.
pub(super) fn shown(bounds: Rect, at: Transform, window: Rect) -> Option<Rect> {
    (bounds.transform(at)?.outset(FRINGE, FRINGE)?).intersect(&window)
}

/// The pixels that `area` touches.
pub(super) fn whole_pixels(area: Rect) -> Option<IntRect> {
    let [left, top] = [area.left(), area.top()].map(|edge| edge.floor() as i32);
    let [right, bottom] = [area.right(), area.bottom()].map(|edge| edge.ceil() as i32);
    IntRect::from_ltrb(left, top, right, bottom)
}

/// `at`, for a layer that holds only `area`.
pub(super) fn within(area: IntRect, at: Transform) -> Transform {
    at.post_translate(-area.x() as f32, -area.y() as f32)
}

pub(super) fn size(area: Rect) -> f64 {
    f64::from(area.width()) * f64::from(area.height())
}

pub(super) fn clips(group: &Group) -> impl Iterator<Item = &usvg::ClipPath> {
    std::iter::successors(group.clip_path(), |clip| clip.clip_path())
}

pub(super) fn masks(group: &Group) -> impl Iterator<Item = &usvg::Mask> {
    std::iter::successors(group.mask(), |mask| mask.mask())
}
