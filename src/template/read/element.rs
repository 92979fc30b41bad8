//! An SVG file's elements, before any placeholder is filled.

use std::sync::Arc;

use crate::base::diagnostic::Place;
use crate::template::node::{self, Attributes};

/// An element as it was written.
#[derive(Clone)]
pub(super) struct Element {
    pub name: Arc<str>,
    pub attributes: Attributes,
    pub children: Vec<Content>,
    pub place: Arc<Place>,
}

#[derive(Clone)]
pub(super) enum Content {
    Element(Element),
    Text(String, Arc<Place>),
}

impl Element {
    pub fn get(&self, name: &str) -> Option<&str> {
        node::get(&self.attributes, name)
    }

    pub fn elements(&self) -> impl Iterator<Item = &Element> {
        self.children.iter().filter_map(|child| match child {
            Content::Element(element) => Some(element),
            Content::Text(..) => None,
        })
    }

    pub fn elements_mut(&mut self) -> impl Iterator<Item = &mut Element> {
        self.children.iter_mut().filter_map(|child| match child {
            Content::Element(element) => Some(element),
            Content::Text(..) => None,
        })
    }

    /// Visits this element and all below it, in document order.
    pub fn each<'a>(&'a self, visit: &mut impl FnMut(&'a Element)) {
        visit(self);
        self.elements().for_each(|child| child.each(visit));
    }

    pub fn each_mut(&mut self, visit: &mut impl FnMut(&mut Element)) {
        visit(self);
        self.elements_mut().for_each(|child| child.each_mut(visit));
    }

    /// The `class` that has to be worked out for each card, if there is one.
    pub fn varying_class(&self) -> Option<&str> {
        self.get("data-set-class")
            .or(self.get("class").filter(|class| class.contains("{{")))
    }
}
