//! Shows a picture or a drawing in the frame that an `<image>` gives it.

use std::sync::Arc;

use super::crop::{CROPPING, cropped};
use crate::base::diagnostic::{Diagnostic, Place};
use crate::fonts::DEFAULT_FAMILY;
use crate::pictures::{Picture, SvgSize, user_units};
use crate::template::node::{self, Child, Link, Node, Parts};

/// What a drawing in an `<image>` starts from, whatever the template around it has set.
const FRESH_STYLE: [(&str, &str); 17] = [
    ("fill", "black"),
    ("fill-opacity", "1"),
    ("fill-rule", "nonzero"),
    ("stroke", "none"),
    ("stroke-width", "1"),
    ("stroke-opacity", "1"),
    ("stroke-linecap", "butt"),
    ("stroke-linejoin", "miter"),
    ("stroke-miterlimit", "4"),
    ("stroke-dasharray", "none"),
    ("paint-order", "normal"),
    ("font-family", DEFAULT_FAMILY),
    ("font-size", "16"),
    ("font-weight", "normal"),
    ("font-style", "normal"),
    ("letter-spacing", "0"),
    ("text-anchor", "start"),
];
const FRAME: [&str; 5] = ["x", "y", "width", "height", "preserveAspectRatio"];

pub(super) fn showing(mut image: Parts, picture: Arc<Picture>) -> Parts {
    let href = picture.key.short();
    image.link = Some(Link::Picture(picture));
    image.with("href", href)
}

/// An `svg` element that shows a picture the way up that its camera meant.
pub(super) fn upright(picture: Arc<Picture>, place: &Arc<Place>) -> Arc<Node> {
    let ((stored_width, stored_height), (width, height)) =
        (picture.pixels, picture.upright_pixels());
    let (w, h) = (i64::from(width), i64::from(height));
    let [a, b, c, d, e, f] = match picture.orientation {
        2 => [-1, 0, 0, 1, w, 0],
        3 => [-1, 0, 0, -1, w, h],
        4 => [1, 0, 0, -1, 0, h],
        5 => [0, 1, 1, 0, 0, 0],
        6 => [0, 1, -1, 0, w, 0],
        7 => [0, -1, -1, 0, w, h],
        8 => [0, -1, 1, 0, 0, h],
        _ => [1, 0, 0, 1, 0, 0],
    };
    let image = Parts::new("image", place)
        .with("width", stored_width)
        .with("height", stored_height);
    let image = showing(
        image.with("transform", format!("matrix({a} {b} {c} {d} {e} {f})")),
        picture,
    );
    Parts::new("svg", place)
        .with("width", width)
        .with("height", height)
        .holding(image.build())
        .build()
}

/// Gives a frame whichever sides it lacks, from the size of what it shows.
pub(super) fn sized(frame: Parts, (width, height): (f32, f32)) -> Parts {
    let given = |name| {
        frame
            .get(name)
            .filter(|text| *text != "auto")
            .map(|text| user_units(text, 0.0, 16.0).unwrap_or_default())
    };
    match (given("width"), given("height")) {
        (Some(_), Some(_)) => frame,
        (Some(given), None) => frame.with("height", given * height / width),
        (None, Some(given)) => frame.with("width", given * width / height),
        (None, None) => frame.with("width", width).with("height", height),
    }
}

/// Turns `<image>` into a group that shows the `content` of `root` in the image's frame. `view` is
/// what 100% means there.
pub(super) fn in_frame(
    mut image: Parts,
    root: &Node,
    content: Arc<Node>,
    view: Option<(f32, f32)>,
) -> Result<Arc<Node>, Diagnostic> {
    let mut frame = Parts::new("svg", &image.place);
    for name in FRAME.into_iter().chain(CROPPING) {
        frame.attributes.extend(
            node::take(&mut image.attributes, name)
                .filter(|value| &**value != "auto")
                .map(|value| (name.into(), value)),
        );
    }
    if let Some(SvgSize { page, view, .. }) = SvgSize::read(|name| root.get(name)) {
        let [x, y, w, h] = view;
        frame = sized(frame, page).with("viewBox", format!("{x} {y} {w} {h}"));
    }
    (image.name, image.is_unit) = ("g".into(), true);
    image.children = vec![Child::Element(
        cropped(frame, view)?.holding(content).build(),
    )];
    Ok(image.build())
}

/// A file's `svg` element with its CSS background as a rectangle, if that would show.
pub(in crate::template) fn with_background(
    root: &Node,
    [x, y, width, height]: [f32; 4],
    shows_white: bool,
) -> Option<Parts> {
    let written = root.get("background-color").or(root.get("background"))?;
    let colour = written.parse::<svgtypes::Color>().ok()?;
    let is_white = (colour.red, colour.green, colour.blue) == (255, 255, 255);
    if colour.alpha == 0 || is_white && !shows_white && !root.has_blending {
        return None;
    }
    let ground = Parts::new("path", &root.place)
        .with("d", format!("M{x} {y}h{width}v{height}H{x}z"))
        .with("fill", written)
        .with("fill-opacity", 1)
        .with("stroke", "none");
    let mut parts = root.to_parts();
    parts.children.insert(0, Child::Element(ground.build()));
    Some(parts)
}

/// An `svg` element as a group that takes nothing from the template around it.
pub(super) fn content(root: &Node) -> Arc<Node> {
    let view = SvgSize::read(|name| root.get(name)).map(|size| size.view);
    let grounded = view.and_then(|view| with_background(root, view, true));
    let mut content = grounded.unwrap_or_else(|| root.to_parts());
    content.name = "g".into();
    content
        .attributes
        .retain(|(name, _)| !FRAME.contains(&&**name) && &**name != "viewBox");
    for (name, value) in FRESH_STYLE {
        if content.get(name).is_none() {
            content.attributes.push((name.into(), value.into()));
        }
    }
    content.build()
}
