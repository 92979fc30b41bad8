//! An SVG element with every placeholder filled in. Faces share the nodes that they have in common.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::base::cache::{Key, KeyBuilder};
use crate::base::diagnostic::Place;
use crate::pictures::Picture;
pub(super) use crate::pictures::user_units;

/// Attributes and style properties alike: the cascade has been applied.
pub(super) type Attributes = Vec<(Arc<str>, Arc<str>)>;

/// Starts the id of a QR code's path, whose unit is one module.
pub(super) const QR_CODE: &str = "deckpress-qr";

/// Marks the `defs` that holds a stack's first child as the editor shows it.
pub(super) const STAND_IN: &str = "stand-in";
/// On a group that layout has put round a text: the share of its size that the text has.
pub(super) const SHRUNK: &str = "data-shrunk";

/// Elements that draw nothing where they stand.
const DEFINITIONS: [&str; 10] = [
    "defs",
    "symbol",
    "clipPath",
    "mask",
    "marker",
    "pattern",
    "filter",
    "linearGradient",
    "radialGradient",
    "flowRegion",
];

#[derive(Clone)]
pub(super) enum Child {
    Element(Arc<Node>),
    Text(Arc<str>),
}

/// What an `href` to another file led to.
#[derive(Clone)]
pub(super) enum Link {
    Picture(Arc<Picture>),
    /// A `defs` that holds a shared part and all that the part needs.
    Part(Arc<Node>),
}

/// The fields that something depends on, a bit for each name. Names may share a bit.
pub(super) type Reads = u64;

/// What a [`Node`] is made from.
#[derive(Clone)]
pub(super) struct Parts {
    pub name: Arc<str>,
    pub attributes: Attributes,
    pub children: Vec<Child>,
    pub link: Option<Link>,
    pub place: Arc<Place>,
    /// What the element itself depends on, apart from its children.
    pub own_reads: Reads,
    /// Whether it should stay in one piece if it can.
    pub is_unit: bool,
    /// Whether layout has moved or resized it, so that it depends on more than it reads.
    pub is_laid_out: bool,
}

pub(super) struct Node {
    parts: Parts,
    /// Of the name and the attributes.
    pub own_key: Key,
    /// Of everything, down to the leaves.
    pub key: Key,
    /// A hash of where it was written, down to the leaves, which the keys leave out.
    pub origin: u64,
    pub reads: Reads,
    /// The ids that it or its descendants refer to, and that a [`Link`] does not bring along.
    pub references: Vec<Arc<str>>,
    pub has_text: bool,
    /// Whether there is an id in it, or in a part that it uses.
    pub has_id: bool,
    pub has_blending: bool,
    /// Whether anything in it asks for layout, or has been laid out.
    pub has_layout: bool,
    pub elements: usize,
    pub depth: usize,
    /// Roughly the memory that it keeps alive.
    pub bytes: usize,
    picture_bytes: usize,
}

impl std::ops::Deref for Node {
    type Target = Parts;

    fn deref(&self) -> &Parts {
        &self.parts
    }
}

impl Parts {
    pub fn new(name: &str, place: &Arc<Place>) -> Self {
        Self {
            name: name.into(),
            attributes: Vec::new(),
            children: Vec::new(),
            link: None,
            place: place.clone(),
            own_reads: 0,
            is_unit: false,
            is_laid_out: false,
        }
    }

    pub fn with(mut self, name: &str, value: impl ToString) -> Self {
        set(&mut self.attributes, name, &value.to_string());
        self
    }

    pub fn holding(mut self, child: Arc<Node>) -> Self {
        self.children.push(Child::Element(child));
        self
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        get(&self.attributes, name)
    }

    pub fn elements(&self) -> impl Iterator<Item = &Arc<Node>> {
        self.children.iter().filter_map(|child| match child {
            Child::Element(node) => Some(node),
            Child::Text(_) => None,
        })
    }

    /// Roughly the length of the attributes when written out, but for an embedded picture.
    pub fn attribute_bytes(&self) -> usize {
        self.attributes
            .iter()
            .filter(|(name, _)| &**name != "href")
            .map(|(_, value)| value.len())
            .sum()
    }

    pub fn is_drawn(&self) -> bool {
        !is_definition(&self.name) && self.get("display") != Some("none")
    }

    /// Whether it is a text with rich markup.
    pub fn is_rich(&self) -> bool {
        self.get("data-markup") == Some("rich")
    }

    pub fn build(self) -> Arc<Node> {
        let mut key = KeyBuilder::new();
        key.text(&self.name);
        let (mut references, mut bytes) = (Vec::new(), 200);
        let (mut has_id, mut has_blending, mut has_layout) = (false, false, self.is_laid_out);
        for (name, value) in &self.attributes {
            key.text(name);
            key.text(value);
            bytes += value.len();
            match &**name {
                "id" => has_id = true,
                "mix-blend-mode" => has_blending = &**value != "normal",
                "data-around" | "data-stack" => {
                    has_layout = true;
                    references.extend(referred_ids(name, value).map(Arc::from));
                }
                "href" if self.link.is_some() => {}
                _ => references.extend(referred_ids(name, value).map(Arc::from)),
            }
        }
        let own_key = key.build();
        let mut origin = rustc_hash::FxHasher::default();
        self.place.hash(&mut origin);
        let (mut reads, mut has_text) = (self.own_reads, &*self.name == "text");
        let (mut elements, mut depth, mut picture_bytes) = (1, 0, 0);
        for child in &self.children {
            match child {
                Child::Text(text) => {
                    key.text(text);
                    bytes += text.len();
                }
                Child::Element(node) => {
                    key.key(node.key);
                    node.origin.hash(&mut origin);
                    references.extend(node.references.iter().cloned());
                    reads |= node.reads;
                    has_text |= node.has_text && node.is_drawn();
                    has_id |= node.has_id;
                    picture_bytes += node.picture_bytes;
                    has_blending |= node.has_blending;
                    has_layout |= node.has_layout;
                    (elements, depth, bytes) = (
                        elements + node.elements,
                        node.depth.max(depth),
                        bytes + node.bytes,
                    );
                }
            }
        }
        match &self.link {
            Some(Link::Picture(picture)) => {
                key.key(picture.key);
                picture.name.hash(&mut origin);
                bytes += picture.weight();
                picture_bytes += picture.weight();
            }
            Some(Link::Part(part)) => {
                key.key(part.key);
                part.origin.hash(&mut origin);
                has_text |= part.elements().any(|inner| inner.has_text);
                has_blending |= part.has_blending;
                has_layout |= part.has_layout;
                has_id = true;
                picture_bytes += part.picture_bytes;
                (elements, depth, bytes) = (
                    elements + part.elements,
                    part.depth.max(depth),
                    bytes + part.bytes,
                );
            }
            None => {}
        }
        references.sort_unstable();
        references.dedup();
        let (key, depth) = (key.build(), depth + 1);
        Arc::new(Node {
            parts: self,
            own_key,
            key,
            origin: origin.finish(),
            reads,
            references,
            has_text,
            has_id,
            has_blending,
            has_layout,
            elements,
            depth,
            bytes,
            picture_bytes,
        })
    }
}

impl Node {
    /// Roughly its length when written out.
    pub fn text_bytes(&self) -> usize {
        self.bytes - self.picture_bytes
    }

    pub fn to_parts(&self) -> Parts {
        self.parts.clone()
    }

    /// Calls `visit` with each element here or below that has an id.
    pub fn each_id<'a>(self: &'a Arc<Self>, visit: &mut impl FnMut(&'a str, &'a Arc<Self>)) {
        if let Some(id) = self.get("id") {
            visit(id, self);
        }
        self.elements()
            .filter(|child| child.has_id)
            .for_each(|child| child.each_id(visit));
    }

    /// As [`Self::each_id`], and also through the shared parts that are used.
    pub fn each_id_with_parts<'a>(
        self: &'a Arc<Self>,
        visit: &mut impl FnMut(&'a str, &'a Arc<Self>),
    ) {
        if let Some(id) = self.get("id") {
            visit(id, self);
        }
        if let Some(Link::Part(part)) = &self.link {
            part.each_id_with_parts(visit);
        }
        self.elements()
            .filter(|child| child.has_id)
            .for_each(|child| child.each_id_with_parts(visit));
    }

    /// Calls `visit` with each picture here or below, and the place that asks for it.
    pub fn each_picture(&self, visit: &mut impl FnMut(&Picture, &Place)) {
        match &self.link {
            Some(Link::Picture(picture)) => visit(picture, &self.place),
            Some(Link::Part(part)) => part.each_picture(visit),
            None => {}
        }
        self.elements()
            .filter(|child| child.picture_bytes > 0)
            .for_each(|child| child.each_picture(visit));
    }

    /// A copy in which the chosen ids, and every reference to them, end in `suffix`.
    pub fn with_suffix(
        self: &Arc<Self>,
        is_chosen: &impl Fn(&str) -> bool,
        suffix: &str,
    ) -> Arc<Self> {
        if !self.has_id && self.references.is_empty() {
            return self.clone();
        }
        let mut parts = self.to_parts();
        for (name, value) in &mut parts.attributes {
            let ids = referred_ids(name, value).chain((&**name == "id").then_some(&**value));
            let end_of = |id: &str| id.as_ptr().addr() - value.as_ptr().addr() + id.len();
            let ends: Vec<usize> = ids.filter(|id| is_chosen(id)).map(end_of).collect();
            let mut renamed = value.to_string();
            ends.iter()
                .rev()
                .for_each(|end| renamed.insert_str(*end, &format!("-{suffix}")));
            *value = renamed.into();
        }
        for child in &mut parts.children {
            if let Child::Element(node) = child {
                *node = node.with_suffix(is_chosen, suffix);
            }
        }
        parts.build()
    }
}

pub(super) fn is_definition(name: &str) -> bool {
    DEFINITIONS.contains(&name)
}

pub(super) fn get<'a>(attributes: &'a Attributes, name: &str) -> Option<&'a str> {
    attributes
        .iter()
        .find(|(own, _)| &**own == name)
        .map(|(_, value)| &**value)
}

pub(super) fn set(attributes: &mut Attributes, name: &str, value: &str) {
    match attributes.iter_mut().find(|(own, _)| &**own == name) {
        Some((_, old)) => *old = value.into(),
        None => attributes.push((name.into(), value.into())),
    }
}

pub(super) fn take(attributes: &mut Attributes, name: &str) -> Option<Arc<str>> {
    let index = attributes.iter().position(|(own, _)| &**own == name)?;
    Some(attributes.remove(index).1)
}

/// Whether this is an attribute of layout whose value is a list such as `#one #two`.
pub(super) fn lists_ids(name: &str) -> bool {
    matches!(name, "data-around" | "data-box")
}

/// The ids in `href="#id"`, in each `url(#id)`, or in a list of them.
pub(super) fn referred_ids<'a>(
    name: &str,
    value: &'a str,
) -> impl Iterator<Item = &'a str> + use<'a> {
    let direct = value.strip_prefix('#').filter(|_| name == "href");
    let urls = value
        .contains('(')
        .then(|| value.split("url(").skip(1))
        .into_iter()
        .flatten();
    let in_url = |rest: &'a str| {
        rest.split(')')
            .next()?
            .trim()
            .trim_matches(['"', '\''])
            .strip_prefix('#')
    };
    let listed = lists_ids(name).then(|| value.split([' ', ',']));
    let listed = (listed.into_iter().flatten()).filter_map(|word| word.strip_prefix('#'));
    direct
        .into_iter()
        .chain(listed)
        .chain(urls.filter_map(in_url))
}
