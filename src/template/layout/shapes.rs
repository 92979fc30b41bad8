//! The geometry of elements, as far as their attributes or usvg's tree tell it.

use svgtypes::{Align, AspectRatio, ViewBox};
use usvg::Transform;

use super::area::{Area, X, Y, join};
use crate::template::draw::{Cascade, own_transform};
use crate::template::fill::shares_of;
use crate::template::node::{Link, Node, user_units};

/// The `svg` element that filling has put in an `<image>`, or else the element itself.
pub(super) fn framing(node: &Node) -> &Node {
    let inner = node.elements().next().filter(|_| &*node.name == "g");
    inner.map_or(node, |inner| inner)
}

/// `x`, `y`, `width` and `height`.
pub(super) fn frame(node: &Node, outside: &Cascade) -> Area {
    let (across, down) = outside.view();
    let usual = if &*node.name == "svg" { "100%" } else { "0" };
    let names = [
        ("x", "0", across),
        ("y", "0", down),
        ("width", usual, across),
        ("height", usual, down),
    ];
    Area::sized(names.map(|(name, usual, whole)| {
        user_units(node.get(name).unwrap_or(usual), whole, outside.em()).unwrap_or_default()
    }))
}

/// With its stroke.
pub(super) fn circle(node: &Node, inside: &Cascade) -> Option<Area> {
    let (across, down) = inside.view();
    let [x, y, radius] =
        [("cx", across), ("cy", down), ("r", inside.diagonal())].map(|(name, whole)| {
            let length = node
                .get(name)
                .and_then(|it| user_units(it, whole, inside.em()));
            length.unwrap_or_default()
        });
    let reach = radius + inside.stroke_width() / 2.0;
    (radius > 0.0).then(|| Area::sized([x, y, 0.0, 0.0]).grown([reach; 4]))
}

/// What an `<image>` or an `<svg>` shows, in its own units.
fn content(node: &Node) -> Option<Area> {
    if let Some(Link::Picture(picture)) = &node.link {
        let (width, height) = picture.pixels;
        return Some(Area::sized([0.0, 0.0, width as f32, height as f32]));
    }
    let view: ViewBox = node.get("viewBox")?.parse().ok()?;
    Some(Area::sized(
        [view.x, view.y, view.w, view.h].map(|it| it as f32),
    ))
}

/// From the units inside an `<image>` or an `<svg>` to those of its frame.
pub(super) fn inward(node: &Node, frame: Area) -> Transform {
    let Some(content) = content(node) else {
        return Transform::from_translate(frame.at(X, 0.0), frame.at(Y, 0.0));
    };
    let aspect = node.get("preserveAspectRatio");
    let AspectRatio { align, slice, .. } =
        (aspect.and_then(|it| it.parse().ok())).unwrap_or_default();
    let [across, down] = [X, Y].map(|axis| frame.size(axis) / content.size(axis));
    let scale = match (align, slice) {
        (Align::None, _) => [across, down],
        (_, true) => [across.max(down); 2],
        (_, false) => [across.min(down); 2],
    };
    let shares = shares_of(align);
    let [x, y] = [X, Y]
        .map(|axis| frame.at(axis, shares[axis]) - content.at(axis, shares[axis]) * scale[axis]);
    Transform::from_row(scale[X], 0.0, 0.0, scale[Y], x, y)
}

/// The part of its frame that a picture fills.
pub(super) fn filled(node: &Node, frame: Area) -> Option<Area> {
    match content(node) {
        Some(content) => content.mapped(inward(node, frame)).cut(frame),
        None => Some(frame),
    }
}

/// An element's `transform`, about its `transform-origin`. `view` is what 100% means.
pub(super) fn transform_of(node: &Node, view: (f32, f32)) -> Transform {
    let origin = node.get("transform-origin");
    let Some(origin) = origin.and_then(|it| it.parse::<svgtypes::TransformOrigin>().ok()) else {
        return own_transform(node);
    };
    let [x, y] = [(origin.x_offset, view.0), (origin.y_offset, view.1)]
        .map(|(length, whole)| crate::pictures::in_user_units(length, whole, 16.0))
        .map(Option::unwrap_or_default);
    (own_transform(node).pre_translate(-x, -y)).post_translate(x, y)
}

/// All that a group of usvg's draws, with its strokes.
pub(super) fn drawn(group: &usvg::Group, outer: Transform) -> Option<Area> {
    let transform = outer.pre_concat(group.transform());
    let of_child = |child: &usvg::Node| {
        let it = match child {
            usvg::Node::Group(inner) => return drawn(inner, transform),
            usvg::Node::Path(path) => path.stroke_bounding_box(),
            usvg::Node::Image(image) => image.size().to_rect(0.0, 0.0)?,
            usvg::Node::Text(text) => text.bounding_box(),
        };
        Some(Area::from_edges([it.left(), it.top(), it.right(), it.bottom()]).mapped(transform))
    };
    group.children().iter().map(of_child).fold(None, join)
}
