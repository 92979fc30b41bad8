//! Compiles a template's expressions, and finishes at once whatever has none.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use super::element::{Content, Element};
use super::slips;
use crate::base::cache::Key;
use crate::base::diagnostic::{Diagnostic, Place};
use crate::expr::{Condition, Interpolation, Loop};
use crate::template::node::{self, Child, Parts, Reads};

/// XML is case-sensitive, and people who know HTML write these in lower case.
const MIXED_CASE: [&str; 5] = [
    "viewBox",
    "preserveAspectRatio",
    "gradientTransform",
    "patternTransform",
    "stdDeviation",
];

pub(in crate::template) type Names = BTreeSet<String>;

pub(in crate::template) struct Plan {
    pub root: Slot,
    /// Every name that the file's own expressions read.
    pub names: Arc<Names>,
    /// The length of the file's text.
    pub bytes: usize,
    pub remarks: Arc<[Diagnostic]>,
}

pub(in crate::template) enum Slot {
    Fixed(Child),
    Text(Interpolation, Arc<Place>, Reads),
    Element(Box<Varying>),
}

/// An element that differs from card to card, or that needs another file.
pub(in crate::template) struct Varying {
    /// With the fixed attributes, and no children.
    pub parts: Parts,
    pub values: Vec<(Arc<str>, Interpolation)>,
    pub repeat: Option<Loop>,
    /// The fixed ids inside a repeated element. Each turn gets its own.
    pub turn_ids: Vec<Arc<str>>,
    pub condition: Option<Condition>,
    pub children: Vec<Slot>,
    /// The result, once it has proved to be the same on every card.
    pub constant: OnceLock<Vec<Child>>,
}

/// `names` are those that the file's classes read.
pub(super) fn compile(root: Element, names: Names, bytes: usize) -> Result<Plan, Vec<Diagnostic>> {
    let faults = Vec::new();
    let mut compiler = Compiler {
        names,
        faults,
        is_in_rich_text: false,
    };
    let root = compiler.element(root);
    if compiler.faults.iter().any(Diagnostic::is_error) {
        return Err(compiler.faults);
    }
    let names = Arc::new(compiler.names);
    Ok(Plan {
        root,
        names,
        bytes,
        remarks: compiler.faults.into(),
    })
}

impl Plan {
    pub fn reads<'a>(names: impl IntoIterator<Item = &'a String>) -> Reads {
        let varying = names.into_iter().filter(|name| *name != "deck");
        varying.fold(0, |reads, name| reads | 1 << (Key::of(name).0 % 64))
    }
}

struct Compiler {
    names: Names,
    faults: Vec<Diagnostic>,
    is_in_rich_text: bool,
}

impl Compiler {
    /// Notes the names that an expression reads, or the fault in it.
    fn accept<T>(
        &mut self,
        parsed: Result<T, Diagnostic>,
        names: fn(&T) -> &[String],
        place: &Place,
        reads: &mut Reads,
    ) -> Option<T> {
        let parsed = parsed
            .map_err(|fault| self.faults.push(fault.at(place.clone())))
            .ok()?;
        self.names.extend(names(&parsed).iter().cloned());
        *reads |= Plan::reads(names(&parsed));
        Some(parsed)
    }

    fn element(&mut self, mut element: Element) -> Slot {
        let place = element.place.clone();
        let mut turn_ids = Vec::new();
        if element.get("data-for").is_some() {
            element.each(&mut |inner| {
                turn_ids.extend(
                    inner
                        .get("id")
                        .filter(|id| !id.contains("{{"))
                        .map(Arc::from),
                )
            });
        }
        let mut reads = 0;
        let repeat = node::take(&mut element.attributes, "data-for").and_then(|text| {
            self.accept(Loop::parse(bare(&text)), Loop::names, &place, &mut reads)
        });
        let condition = node::take(&mut element.attributes, "data-if").and_then(|text| {
            self.accept(
                Condition::parse(bare(&text)),
                Condition::names,
                &place,
                &mut reads,
            )
        });
        let mut parts = Parts {
            name: element.name.clone(),
            ..Parts::new("", &place)
        };
        let mut values = Vec::new();
        for (name, value) in &element.attributes {
            let slip = slips::remark(&element, name, value);
            self.faults.extend(slip.map(|it| it.at((*place).clone())));
            let set = name.strip_prefix("data-set-").map(true_name);
            let is_sample = || {
                element
                    .attributes
                    .iter()
                    .any(|(other, _)| other.strip_prefix("data-set-").map(true_name) == Some(name))
            };
            if set.is_none() && (is_sample() || slips::is_foreign(name))
                || slips::misplaced(&element, set.unwrap_or(name)).is_some()
            {
                continue;
            }
            if set.is_some() || value.contains("{{") {
                let value = self.accept(
                    Interpolation::parse(value),
                    Interpolation::names,
                    &place,
                    &mut reads,
                );
                values.extend(value.map(|value| (set.map_or(name.clone(), Arc::from), value)));
            } else {
                parts.attributes.push((name.clone(), value.clone()));
            }
        }
        parts.own_reads = reads;
        parts.is_unit = repeat.is_some() || values.iter().any(|(name, _)| &**name == "id");
        let was_in_rich_text = self.is_in_rich_text;
        self.is_in_rich_text |= &*parts.name == "text" && parts.get("data-markup") == Some("rich");
        let children: Vec<Slot> = element
            .children
            .into_iter()
            .filter_map(|child| self.content(child))
            .collect();
        self.is_in_rich_text = was_in_rich_text;
        let needs_file = parts.get("href").is_some_and(|href| !href.starts_with('#'));
        let is_fixed = values.is_empty() && repeat.is_none() && condition.is_none() && !needs_file;
        if is_fixed && children.iter().all(|child| matches!(child, Slot::Fixed(_))) {
            let fixed = |child| {
                if let Slot::Fixed(child) = child {
                    Some(child)
                } else {
                    None
                }
            };
            parts.children = children.into_iter().filter_map(fixed).collect();
            return Slot::Fixed(Child::Element(parts.build()));
        }
        Slot::Element(Box::new(Varying {
            parts,
            values,
            repeat,
            turn_ids,
            condition,
            children,
            constant: OnceLock::new(),
        }))
    }

    fn content(&mut self, content: Content) -> Option<Slot> {
        match content {
            Content::Element(element) => Some(self.element(element)),
            Content::Text(text, place) if text.contains("{{") => {
                let mut reads = 0;
                let text = self.accept(
                    Interpolation::parse(&text),
                    Interpolation::names,
                    &place,
                    &mut reads,
                )?;
                Some(Slot::Text(
                    text.keeping_looks(self.is_in_rich_text),
                    place,
                    reads,
                ))
            }
            Content::Text(text, _) => Some(Slot::Fixed(Child::Text(text.into()))),
        }
    }
}

fn true_name(name: &str) -> &str {
    let name = name.strip_prefix("xlink-").unwrap_or(name);
    MIXED_CASE
        .into_iter()
        .find(|mixed| mixed.eq_ignore_ascii_case(name))
        .or_else(|| slips::set_by(name))
        .unwrap_or(name)
}

/// An expression without the braces that people put round it out of habit.
fn bare(expression: &str) -> &str {
    let inner = expression
        .trim()
        .strip_prefix("{{")
        .and_then(|rest| rest.strip_suffix("}}"));
    inner.unwrap_or(expression)
}
