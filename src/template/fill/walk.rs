//! Walks a plan for one card, and on through each `href` to a picture, a drawing or a shared part.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::crop::{CROPPING, is_cropped};
use super::filler::Filler;
use super::framing::{content, in_frame, showing, sized, upright};
use super::library::{Asset, Included};
use super::{qr, stand_in, values};
use crate::base::cache::Key;
use crate::base::diagnostic::{Code, Diagnostic, Place};
use crate::base::limits;
use crate::expr::Scope;
use crate::files::FilePath;
use crate::pictures::SvgSize;
use crate::template::node::{self, Child, Link, Node, Parts, Reads};
use crate::template::read::{Document, Plan, Slot, Varying};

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

    /// Adds what a slot comes to on this card, and gives what that depended on.
    fn slot(&mut self, slot: &Slot, file: &FilePath, scope: &Scope, out: &mut Vec<Child>) -> Reads {
        match slot {
            Slot::Fixed(child) => {
                self.keep(child, out);
                0
            }
            Slot::Text(text, place, reads) => {
                if let Some(text) = self.accept(text.render(scope), place)
                    && self.spend(text.len() / 100, 0, place)
                {
                    out.push(Child::Text(text.into()));
                }
                *reads
            }
            Slot::Element(varying) => {
                if let Some(children) = varying.constant.get() {
                    children.iter().for_each(|child| self.keep(child, out));
                    return 0;
                }
                let (first, faults) = (out.len(), self.faults.len());
                let remarks = self.remarks.len();
                let reads = self.varying(varying, file, scope, out);
                let is_quiet = self.faults.len() == faults && self.remarks.len() == remarks;
                if reads == 0 && is_quiet && self.work <= limits::SVG_ELEMENTS {
                    _ = varying.constant.set(out[first..].to_vec());
                }
                reads
            }
        }
    }

    fn varying(
        &mut self,
        varying: &Varying,
        file: &FilePath,
        scope: &Scope,
        out: &mut Vec<Child>,
    ) -> Reads {
        let mut reads = varying.parts.own_reads;
        let Some(repeat) = &varying.repeat else {
            out.extend(
                self.element(varying, file, scope, &mut reads)
                    .map(Child::Element),
            );
            return reads;
        };
        let faults = self.faults.len();
        for turn in self
            .accept(repeat.turns(scope), &varying.parts.place)
            .unwrap_or_default()
        {
            if let Some(node) = self.element(varying, file, &turn, &mut reads) {
                let is_own = |id: &str| varying.turn_ids.iter().any(|own| **own == *id);
                let needs_own_ids = !varying.turn_ids.is_empty();
                out.push(Child::Element(if needs_own_ids {
                    node.with_suffix(&is_own, &node.key.short())
                } else {
                    node
                }));
            }
            if self.faults.len() > faults || self.work > limits::SVG_ELEMENTS {
                break;
            }
        }
        reads
    }

    fn element(
        &mut self,
        varying: &Varying,
        file: &FilePath,
        scope: &Scope,
        reads: &mut Reads,
    ) -> Option<Arc<Node>> {
        let place = &*varying.parts.place;
        if !self.spend(1 + varying.parts.attribute_bytes() / 1000, 1, place) {
            return None;
        }
        if let Some(condition) = &varying.condition
            && !self.accept(condition.holds(scope), place)?
        {
            return None;
        }
        let mut parts = varying.parts.clone();
        let faults = self.faults.len();
        let mut is_unnamed = false;
        for (name, value) in &varying.values {
            let set = value.render(scope).and_then(|value| {
                let set = values::set(&mut parts.attributes, name, &value);
                is_unnamed |= set.is_err() && &**name == "href";
                set.map(|()| value.len())
            });
            if let Some(length) = self.accept(set, place) {
                self.spend(length / 100, 0, place);
            }
        }
        if is_unnamed && &*parts.name == "image" && self.faults.len() == faults + 1 {
            self.excuse_last_fault();
            return stand_in::in_place_of(parts, "");
        }
        let is_sound = self.faults.len() == faults;
        let inner = self.with_picture(&mut parts, file, scope);
        self.depth += 1;
        let outer_view = self.view;
        if &*parts.name == "svg" {
            let size = SvgSize::read(|name| parts.get(name));
            self.view = size.map(|size| (size.view[2], size.view[3]));
        }
        for child in &varying.children {
            let before = parts.children.len();
            let inner = inner.as_ref().unwrap_or(scope);
            let child_reads = self.slot(child, file, inner, &mut parts.children);
            *reads |= child_reads;
            if matches!(parts.children.get(before), Some(Child::Text(_))) {
                parts.own_reads |= child_reads;
            }
        }
        self.view = outer_view;
        let outer_reads = std::mem::take(&mut self.link_reads);
        let faults = self.faults.len();
        let is_worked_out = varying.values.iter().any(|(name, _)| &**name == "href");
        let node = is_sound
            .then(|| self.linked(parts, file, is_worked_out, scope))
            .flatten();
        if let [fault] = &mut self.faults[faults..] {
            values::blame_link(fault, varying, scope);
            if node.is_some() && fault.kind() == Code::FileMissing {
                self.excuse_last_fault();
            }
        }
        self.depth -= 1;
        *reads |= self.link_reads;
        self.link_reads |= outer_reads;
        node
    }

    /// A picture has a stand-in, so its fault need not stop the drawing.
    fn excuse_last_fault(&mut self) {
        let fault = self.faults.pop().map(stand_in::excused);
        self.remarks.extend(fault.map(|fault| Arc::from([fault])));
    }

    /// Finishes an element, with whatever its `href` leads to.
    fn linked(
        &mut self,
        mut parts: Parts,
        file: &FilePath,
        is_worked_out: bool,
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
        if let Some(text) = href.trim().strip_prefix(qr::SCHEME) {
            let root = self.accept(qr::drawing(text.trim(), &parts), &place)?;
            // A code that is stretched or cropped does not scan.
            let is_shaping = |name: &str| name == "preserveAspectRatio" || CROPPING.contains(&name);
            parts.attributes.retain(|(name, _)| !is_shaping(name));
            return self.accept(in_frame(parts, &root, content(&root), None), &place);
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
        let path = self.library.resolve(file, written, is_worked_out);
        let is_missing = matches!(&path, Err(fault) if fault.kind() == Code::FileMissing);
        let Some(path) = self.accept(path, &place) else {
            let is_image = &*parts.name == "image";
            return (is_missing && is_image).then(|| stand_in::in_place_of(parts, written))?;
        };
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
        if let Asset::Picture(picture) = &asset {
            self.pay_for(picture, &image.place);
        }
        let root = match asset {
            Asset::Picture(picture)
                if picture.orientation == 1 && !is_cropped(&image) || &*image.name == "feImage" =>
            {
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
            .and(Key(root.origin.into()));
        let content = self.library.contents.get_or_make(key, || content(&root));
        let place = image.place.clone();
        self.accept(in_frame(image, &root, content, self.view), &place)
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
        if let Some(known) = self.library.included.get(subject, scope) {
            let node = known.node;
            self.note_names(known.names);
            self.remarks.extend(known.remarks);
            self.link_reads |= node.reads;
            return self
                .spend(node.elements + node.text_bytes() / 1000, node.depth, place)
                .then_some(node);
        }
        let (outer_names, faults) = (std::mem::take(&mut self.names), self.faults.len());
        let remarks = self.remarks.len();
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
                remarks: self.remarks[remarks..].to_vec(),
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
        (self.remarks).extend((!plan.remarks.is_empty()).then(|| plan.remarks.clone()));
        let mut filled = Vec::new();
        let outer_view = self.view.take();
        self.slot(&plan.root, path, scope, &mut filled);
        self.view = outer_view;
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
}
