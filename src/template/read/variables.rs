//! Puts the value of each CSS variable where `var()` asks for it.

use rustc_hash::FxHashMap;

use super::css;
use super::element::{Content, Element};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::template::node::{self, Attributes};

/// The variables that an element declares, within those that it inherits.
struct Scope<'a> {
    own: Attributes,
    outer: Option<&'a Scope<'a>>,
}

struct Resolver<'a> {
    /// The file's elements as they were written.
    by_id: FxHashMap<&'a str, &'a Element>,
    /// The ids of what the `<use>` elements around this one show.
    open: Vec<&'a str>,
    copies: usize,
    /// Bytes read and written, and some for each element copied.
    work: u64,
}

/// A `var()` that has neither a value nor a fallback stays, and is reported if it is drawn.
pub(super) fn resolve(root: &mut Element) -> Result<(), Diagnostic> {
    let mut is_needed = false;
    root.each(&mut |element| is_needed |= reads_one(element));
    let written = is_needed.then(|| root.clone());
    let mut resolver = Resolver {
        by_id: FxHashMap::default(),
        open: Vec::new(),
        copies: 0,
        work: 0,
    };
    if let Some(written) = &written {
        written.each(&mut |element| {
            if let Some(id) = element.get("id") {
                resolver.by_id.entry(id).or_insert(element);
            }
        });
    }
    resolver.element(root, None, 0);
    if resolver.is_spent() {
        let cause = "this file's CSS variables are over the limit of work";
        return Err(Diagnostic::error(Code::Limit, cause)
            .at((*root.place).clone())
            .hint("write their values in place"));
    }
    Ok(())
}

fn asks(name: &str, value: &str) -> bool {
    !name.starts_with("data-") && !matches!(name, "href" | "id") && value.contains("var(")
}

fn reads_one(element: &Element) -> bool {
    (element.attributes.iter()).any(|(name, value)| asks(name, value))
}

impl Resolver<'_> {
    fn is_spent(&self) -> bool {
        self.work > limits::EXPRESSION_WORK
    }

    /// Gives whether the element, or anything that it shows, reads a variable.
    fn element(&mut self, element: &mut Element, outer: Option<&Scope>, depth: usize) -> bool {
        let is_variable = |(name, _): &mut (std::sync::Arc<str>, _)| name.starts_with("--");
        let own: Attributes = element.attributes.extract_if(.., is_variable).collect();
        let inner = Scope { own, outer };
        let scope = if inner.own.is_empty() {
            outer
        } else {
            Some(&inner)
        };
        let mut reads = false;
        for (name, value) in &mut element.attributes {
            if asks(name, value) {
                reads = true;
                if let Some(filled) = self.filled(value, scope, &mut Vec::new()) {
                    *value = filled.trim().into();
                }
            }
        }
        for child in element.elements_mut() {
            reads |= self.element(child, scope, depth + 1);
        }
        reads | (scope.is_some() && self.copy_into(element, scope, depth).is_some())
    }

    /// What a `<use>` shows inherits the variables of the `<use>`, so each gets its own copy.
    fn copy_into(&mut self, user: &mut Element, scope: Option<&Scope>, depth: usize) -> Option<()> {
        let id = user.get("href").filter(|_| &*user.name == "use")?;
        let (id, target) = self.by_id.get_key_value(id.strip_prefix('#')?)?;
        let (id, target) = (*id, *target);
        let is_set = user.get("data-set-href").is_some();
        if is_set || self.open.contains(&id) || depth > limits::SVG_DEPTH || self.is_spent() {
            return None;
        }
        let mut copy = target.clone();
        copy.each_mut(&mut |inner| {
            node::take(&mut inner.attributes, "id");
            self.work += 50;
        });
        self.open.push(id);
        let reads = self.element(&mut copy, scope, depth + 2);
        self.open.pop();
        reads.then(|| {
            self.copies += 1;
            let id = format!("{id}-with-variables-{}", self.copies);
            node::set(&mut copy.attributes, "id", &id);
            node::set(&mut user.attributes, "href", &format!("#{id}"));
            user.children.push(Content::Element(Element {
                name: "defs".into(),
                attributes: Vec::new(),
                children: vec![Content::Element(copy)],
                place: user.place.clone(),
            }));
        })
    }

    /// `open` holds the values that are being worked out, which a variable must not lead back to.
    fn filled(
        &mut self,
        text: &str,
        scope: Option<&Scope>,
        open: &mut Vec<*const u8>,
    ) -> Option<String> {
        self.work += 10 + text.len() as u64;
        if self.is_spent() || open.len() > limits::EXPRESSION_DEPTH {
            return None;
        }
        let (mut filled, mut rest) = (String::new(), text);
        while let Some(at) = rest.find("var(") {
            filled.push_str(&rest[..at]);
            let inside;
            (inside, rest) = css::bracketed(&rest[at + 3..]);
            let (name, fallback) =
                (inside.split_once(',')).map_or((inside, None), |(name, it)| (name, Some(it)));
            let declared = std::iter::successors(scope, |scope| scope.outer)
                .find_map(|scope| Some((node::get(&scope.own, name.trim())?, Some(scope))));
            let mut choices = declared.into_iter().chain(fallback.map(|it| (it, scope)));
            filled += &choices.find_map(|(text, scope)| {
                let text = Some(text).filter(|text| !open.contains(&text.as_ptr()))?;
                open.push(text.as_ptr());
                let value = self.filled(text.trim(), scope, open);
                open.pop();
                value
            })?;
        }
        Some(filled + rest)
    }
}
