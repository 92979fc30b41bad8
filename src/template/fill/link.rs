//! Follows an `href` to a picture, a drawing or a shared part, and builds it into the face.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::library::Asset;
use super::{Filler, Included};
use crate::base::cache::Key;
use crate::base::diagnostic::{Code, Diagnostic, Place};
use crate::expr::Scope;
use crate::files::FilePath;
use crate::fonts::DEFAULT_FAMILY;
use crate::pictures::Picture;
use crate::template::node::{self, Child, Link, Node, Parts, user_units};
use crate::template::read::{Document, Names, Plan};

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

impl Filler<'_> {
    /// A whole file as an `svg` element. A finished picture is wrapped in one.
    pub fn whole(&mut self, path: &FilePath, scope: &Scope, place: &Place) -> Option<Arc<Node>> {
        match self.accept(self.library.open(path), place)? {
            Asset::Picture(picture) => {
                let place = Arc::new(Place::file(picture.name.clone()));
                Some(upright(picture, &place))
            }
            Asset::Svg(document) => {
                let key = Key::of(path.as_str());
                self.open.push(key);
                let root = self.document(key, &document, path, None, scope, place);
                self.open.pop();
                root
            }
        }
    }

    /// A file as `<image href>` would show it, in a frame that `image` gives.
    pub fn picture(&mut self, image: Parts, path: &FilePath, scope: &Scope) -> Option<Arc<Node>> {
        let asset = self.accept(self.library.open(path), &image.place)?;
        self.framed(image, Key::of(path.as_str()), asset, path, scope)
    }

    /// Finishes an element, with whatever its `href` leads to.
    pub(super) fn linked(
        &mut self,
        mut parts: Parts,
        file: &FilePath,
        scope: &Scope,
    ) -> Option<Arc<Node>> {
        let is_linked = parts.get("href").is_some_and(|href| !href.starts_with('#'));
        let Some(href) = is_linked
            .then(|| node::take(&mut parts.attributes, "href"))
            .flatten()
        else {
            return Some(parts.build());
        };
        let place = parts.place.clone();
        if &*parts.name == "a" {
            return Some(parts.build());
        }
        if href.trim_start().starts_with("data:") {
            // Its own links start from the template's folder, so that is part of what it is.
            let key = Key::of(&*href).and(Key::of(file.as_str()));
            let asset = self.accept(self.library.unpack(key, &href, &place), &place)?;
            return self.framed(parts, key, asset, file, scope);
        }
        let is_picture = matches!(&*parts.name, "image" | "feImage");
        let (written, id) = href
            .rsplit_once('#')
            .filter(|_| !is_picture)
            .map_or((&*href, None), |(path, id)| (path, Some(id)));
        let path = self.accept(self.library.resolve(file, written), &place)?;
        let key = Key::of(path.as_str());
        match self.accept(self.library.open(&path), &place)? {
            Asset::Svg(document) if !is_picture => {
                let mut part = self.included(key, &document, &path, id, scope, &place)?;
                if id.is_none() {
                    let whole = part
                        .to_parts()
                        .with("id", format!("file-{}", part.key.short()));
                    part = Parts::new("defs", &place).holding(whole.build()).build();
                }
                // A part may be left out by its own `data-if`.
                let is_wanted = |first: &&str| {
                    id.is_none_or(|id| first.rsplit_once('-').is_some_and(|(own, _)| own == id))
                };
                let target = format!("#{}", part.elements().next()?.get("id").filter(is_wanted)?);
                parts.own_reads |= part.reads;
                parts.link = Some(Link::Part(part));
                Some(parts.with("href", target).build())
            }
            asset => self.framed(parts, key, asset, &path, scope),
        }
    }

    fn framed(
        &mut self,
        mut image: Parts,
        key: Key,
        asset: Asset,
        path: &FilePath,
        scope: &Scope,
    ) -> Option<Arc<Node>> {
        let root = match asset {
            Asset::Picture(picture) if picture.orientation == 1 || &*image.name == "feImage" => {
                if &*image.name == "use" {
                    image.name = "image".into();
                }
                if &*image.name == "image" {
                    image = sized(image, (picture.pixels.0 as f32, picture.pixels.1 as f32));
                }
                return Some(showing(image, picture).build());
            }
            Asset::Picture(picture) => upright(picture, &image.place),
            Asset::Svg(document) => {
                self.included(key, &document, path, None, scope, &image.place.clone())?
            }
        };
        if &*image.name == "feImage" {
            let id = format!("file-{}", root.key.short());
            let part =
                Parts::new("defs", &image.place).holding(root.to_parts().with("id", &id).build());
            image.link = Some(Link::Part(part.build()));
            return Some(image.with("href", format!("#{id}")).build());
        }
        let key = root
            .key
            .and(Key(root.reads.into()))
            .and(Key::of(&*root.place.file));
        let content = self.library.contents.get_or_make(key, || content(&root));
        Some(in_frame(image, &root, content))
    }

    /// Another file or a part of one, with ids that cannot clash with the template's.
    fn included(
        &mut self,
        file: Key,
        document: &Document,
        path: &FilePath,
        part: Option<&str>,
        scope: &Scope,
        place: &Place,
    ) -> Option<Arc<Node>> {
        let subject = part.map_or(file, |id| file.and(Key::of(id)));
        if self.open.contains(&subject) {
            let fault = Diagnostic::error(
                Code::SvgCycle,
                format!("`{}` includes itself", path.file_name()),
            );
            return self.accept(
                Err(fault.hint("move what the files share into a file of its own")),
                place,
            );
        }
        if let Some(Included { node, names }) = self.library.included.get(subject, scope) {
            self.note_names(names);
            self.link_reads |= node.reads;
            return self
                .spend(node.elements + node.text_bytes() / 1000, node.depth, place)
                .then_some(node);
        }
        let (outer_names, faults) = (std::mem::take(&mut self.names), self.faults.len());
        self.open.push(subject);
        let root = self.document(file, document, path, part, scope, place);
        self.open.pop();
        let names = std::mem::replace(&mut self.names, outer_names);
        self.note_names(names.clone());
        let reads = Plan::reads(names.iter().flat_map(|names| names.iter()));
        self.link_reads |= reads;
        let root = root.filter(|_| self.faults.len() == faults)?;
        let mut own = FxHashSet::default();
        root.each_id(&mut |id, _| _ = own.insert(id));
        let mut parts = root
            .with_suffix(&|id| own.contains(id), &root.key.short())
            .to_parts();
        parts.own_reads |= reads;
        let node = parts.build();
        self.library.included.put(
            subject,
            scope,
            &names,
            Included {
                node: node.clone(),
                names: names.clone(),
            },
        );
        Some(node)
    }

    fn document(
        &mut self,
        file: Key,
        document: &Document,
        path: &FilePath,
        part: Option<&str>,
        scope: &Scope,
        place: &Place,
    ) -> Option<Arc<Node>> {
        let plan = self.library.plan(file, document, part, scope);
        let plan = plan
            .map_err(|faults| {
                self.faults
                    .extend(faults.into_iter().map(|fault| fault.at(place.clone())))
            })
            .ok()?;
        self.note_names(vec![plan.names.clone()]);
        let mut filled = Vec::new();
        self.slot(&plan.root, path, scope, &mut filled);
        match filled.pop() {
            Some(Child::Element(root)) if filled.is_empty() && self.work != usize::MAX => {
                Some(root)
            }
            _ if !self.faults.is_empty() => None,
            _ => {
                let fault = Diagnostic::error(
                    Code::SvgValue,
                    format!(
                        "`{}` leaves out or repeats its own `<svg>`",
                        path.file_name()
                    ),
                );
                self.accept(
                    Err(fault.hint("move `data-if` and `data-for` to a group inside it")),
                    place,
                )
            }
        }
    }

    fn note_names(&mut self, more: Vec<Arc<Names>>) {
        for names in more {
            if !self.names.iter().any(|known| Arc::ptr_eq(known, &names)) {
                self.names.push(names);
            }
        }
    }
}

fn showing(mut image: Parts, picture: Arc<Picture>) -> Parts {
    let href = picture.key.short();
    image.link = Some(Link::Picture(picture));
    image.with("href", href)
}

/// An `svg` element that shows a picture the way up that its camera meant.
fn upright(picture: Arc<Picture>, place: &Arc<Place>) -> Arc<Node> {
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

/// An `svg` element's size in user units, and its view box.
pub(in crate::template) fn natural_size(root: &Parts) -> Option<((f32, f32), [f32; 4])> {
    let view = root
        .get("viewBox")
        .and_then(|text| text.parse::<svgtypes::ViewBox>().ok());
    let view = view.map(|view| [view.x, view.y, view.w, view.h].map(|number| number as f32));
    let side = |name| {
        root.get(name)
            .filter(|text| !text.contains('%'))
            .and_then(|text| user_units(text, 0.0, 16.0))
    };
    let size = match (side("width"), side("height"), view) {
        (Some(width), Some(height), _) => (width, height),
        (Some(width), None, Some([_, _, w, h])) => (width, width * h / w),
        (None, Some(height), Some([_, _, w, h])) => (height * w / h, height),
        (_, _, view) => (view?[2], view?[3]),
    };
    let view = view.unwrap_or([0.0, 0.0, size.0, size.1]);
    let is_sound = |side: f32| side > 1e-6 && side < 1e9;
    [size.0, size.1, view[2], view[3]]
        .into_iter()
        .all(is_sound)
        .then_some((size, view))
}

/// Gives a frame whichever sides it lacks, from the size of what it shows.
fn sized(frame: Parts, (width, height): (f32, f32)) -> Parts {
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

/// Turns `<image>` into a group that shows the `content` of `root` in the image's frame.
fn in_frame(mut image: Parts, root: &Node, content: Arc<Node>) -> Arc<Node> {
    let mut frame = Parts::new("svg", &image.place);
    for name in FRAME {
        frame.attributes.extend(
            node::take(&mut image.attributes, name)
                .filter(|value| &**value != "auto")
                .map(|value| (name.into(), value)),
        );
    }
    if let Some((size, [x, y, w, h])) = natural_size(root) {
        frame = sized(frame, size).with("viewBox", format!("{x} {y} {w} {h}"));
    }
    (image.name, image.is_unit) = ("g".into(), true);
    image.children = vec![Child::Element(frame.holding(content).build())];
    image.build()
}

/// An `svg` element as a group that takes nothing from the template around it.
fn content(root: &Node) -> Arc<Node> {
    let mut content = root.to_parts();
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
