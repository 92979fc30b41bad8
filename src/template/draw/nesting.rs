//! Viewports inside a drawing: `<svg>`, `<symbol>`, and a `<use>` of either.
//!
//! usvg applies the transform and the effects of an inner `<svg>` twice, passes over a symbol's own
//! size, and lets the size of a `<use>` reach every `<svg>` below it. So it is given only viewports
//! with a size and nothing else, in groups that do the rest.

use std::sync::Arc;

use usvg::Transform;

use crate::scene::matrix;
use crate::template::node::{self, Attributes, Child, Node, Parts, user_units};

/// Gives the element that has an id.
pub(super) type Find<'a> = &'a dyn Fn(&str) -> Option<Arc<Node>>;

const FRAME: [&str; 7] = [
    "x",
    "y",
    "width",
    "height",
    "viewBox",
    "preserveAspectRatio",
    "overflow",
];
/// What acts on a viewport from outside.
const PLACING: [&str; 5] = [
    "transform",
    "transform-origin",
    "display",
    "opacity",
    "mix-blend-mode",
];
/// What acts on its content, in the units of its view box, as in browsers.
const EFFECTS: [&str; 3] = ["clip-path", "mask", "filter"];

/// What usvg is to get in place of `node`, and any definition that this needs.
pub(super) fn plain(node: &Node, find: Find) -> Option<(Parts, Option<Arc<Node>>)> {
    match &*node.name {
        "symbol" => Some((Parts::new("defs", &node.place).holding(content(node)), None)),
        "svg" => {
            let has = |name: &&str| node.get(name).is_some();
            let is_sized = ["width", "height"].iter().all(|side| {
                let length = node.get(side).and_then(|it| user_units(it, 1.0, 1.0));
                length.is_some_and(|length| length > 0.0)
            });
            if is_sized && !has(&"id") && !PLACING.iter().chain(&EFFECTS).any(has) {
                return None;
            }
            let mut group = framed(node, node, content(node));
            group.attributes.extend(chosen(node, |name| name == "id"));
            Some((group, None))
        }
        "use" => {
            let target = shown_by(node, find).filter(|it| matches!(&*it.name, "svg" | "symbol"))?;
            let link = format!("#{}", content_id(&target)?);
            let link = Parts::new("use", &node.place).with("href", link);
            let instance = framed(&target, node, link.build());
            let id = format!("viewport-{}", instance.clone().build().key.short());
            let user = node.to_parts().with("href", format!("#{id}"));
            Some((user, Some(instance.with("id", id).build())))
        }
        _ => None,
    }
}

pub(super) fn shown_by(user: &Node, find: Find) -> Option<Arc<Node>> {
    let href = user.get("href").filter(|_| &*user.name == "use")?;
    find(href.strip_prefix('#')?)
}

/// Whether a `<use>` of this must stay one, to lend it its paints.
pub(super) fn borrows_paint(node: &Node) -> bool {
    let borrows = |name| node.get(name).is_some_and(|it| it.starts_with("context-"));
    borrows("fill") || borrows("stroke") || node.elements().any(|child| borrows_paint(child))
}

fn chosen(node: &Node, is_chosen: impl Fn(&str) -> bool) -> Attributes {
    let all = node.attributes.iter();
    all.filter(|(name, _)| is_chosen(name)).cloned().collect()
}

fn content_id(viewport: &Node) -> Option<String> {
    Some(format!("{}-in-viewport", viewport.get("id")?))
}

fn content(viewport: &Node) -> Arc<Node> {
    let mut group = viewport.to_parts();
    group.name = "g".into();
    group.attributes = chosen(viewport, |it| {
        !FRAME.contains(&it) && !PLACING.contains(&it)
    });
    match content_id(viewport) {
        Some(id) => group.with("id", id).build(),
        None => group.build(),
    }
}

/// A group that shows `content` in a viewport, at the size that `user` gives it.
fn framed(viewport: &Node, user: &Node, content: Arc<Node>) -> Parts {
    let mut frame = Parts::new("svg", &viewport.place);
    frame.attributes = chosen(viewport, |name| FRAME.contains(&name));
    let mut group = Parts::new("g", &viewport.place);
    let is_symbol = &*viewport.name == "symbol";
    group.attributes = chosen(viewport, |name| {
        PLACING.contains(&name) && !(is_symbol && name == "display")
    });
    for side in ["width", "height"] {
        let given = [user, viewport].into_iter().find_map(|owner| {
            let text = owner.get(side)?;
            Some((text, user_units(text, 1.0, 1.0).filter(|it| *it >= 0.0)?))
        });
        let (text, length) = given.unwrap_or(("100%", 1.0));
        if length == 0.0 {
            return group.holding(Parts::new("defs", &viewport.place).holding(content).build());
        }
        frame = frame.with(side, text);
    }
    group.holding(frame.holding(content).build())
}

/// A `<use>` as a group that holds its `target`. `view` is what 100% means.
pub(super) fn unfolded(user: &Node, target: &Node, view: (f32, f32)) -> Arc<Node> {
    let (mut group, mut shown) = (user.to_parts(), target.to_parts());
    let mut shift = |name, whole| {
        node::take(&mut group.attributes, name).and_then(|text| user_units(&text, whole, 16.0))
    };
    let (x, y) = (shift("x", view.0), shift("y", view.1));
    let transform = own_transform(user).pre_translate(x.unwrap_or_default(), y.unwrap_or_default());
    node::take(&mut group.attributes, "href");
    node::take(&mut shown.attributes, "id");
    if matches!(&*shown.name, "symbol" | "svg") {
        shown.name = "svg".into();
        for side in ["width", "height"] {
            let length = user.get(side).or(target.get(side)).unwrap_or("100%");
            shown = shown.with(side, length);
        }
    }
    (group.name, group.link) = ("g".into(), None);
    group.children.push(Child::Element(shown.build()));
    group.with("transform", matrix(transform)).build()
}

pub(in crate::template) fn own_transform(element: &Node) -> Transform {
    let parsed = element
        .get("transform")
        .and_then(|text| text.parse::<svgtypes::Transform>().ok());
    parsed.map_or(Transform::identity(), |t| {
        Transform::from_row(
            t.a as f32, t.b as f32, t.c as f32, t.d as f32, t.e as f32, t.f as f32,
        )
    })
}
