//! Matches CSS selectors against a file's elements.

use std::cell::Cell;

use simplecss::{AttributeOperator, PseudoClass, Selector};

use super::css;
use super::element::{Content, Element};
use crate::base::limits;

/// With a number after it, an attribute that stands for a pseudo-class.
const STAND_IN: &str = "deckpress-pseudo-";

/// The pseudo-classes that simplecss lacks, each with its argument.
#[derive(Default)]
pub(super) struct Pseudos<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Pseudos<'a> {
    /// The selector, with an attribute in place of each such pseudo-class. Both weigh the same.
    pub fn replace(&mut self, selector: &'a str) -> String {
        let mut parts = css::split(selector.trim(), ':');
        let mut plain = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let end = part.find(|c: char| !c.is_ascii_alphabetic() && c != '-');
            let (name, rest) = part.split_at(end.unwrap_or(part.len()));
            let (argument, rest) = match rest.starts_with('(') {
                true => css::bracketed(rest),
                false => ("", rest),
            };
            plain += &format!("[{STAND_IN}{}]{rest}", self.0.len());
            self.0.push((name, argument));
        }
        plain
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub element: &'a Element,
    pub parent: Option<&'a Cursor<'a>>,
    /// Among its parent's children, text included.
    pub index: usize,
    /// Among its parent's elements, from 1.
    pub position: usize,
    pub pseudos: &'a Pseudos<'a>,
    /// A long selector can be tried against every choice of ancestors, so steps are counted.
    pub steps: &'a Cell<usize>,
}

impl Cursor<'_> {
    /// Counts a step, and tells whether it is within the limit.
    fn step(&self) -> bool {
        self.steps.set(self.steps.get() + 1);
        self.steps.get() <= limits::STYLE_STEPS
    }

    fn is(&self, (name, argument): (&str, &str)) -> bool {
        let is_last = || {
            self.parent.is_none_or(|parent| {
                let later = &parent.element.children[self.index + 1..];
                later.iter().all(|it| matches!(it, Content::Text(..)))
            })
        };
        let is_listed = || {
            let listed = css::split(argument, ',').map(|one| Selector::parse(one.trim()));
            let mut listed = listed.take_while(|_| self.step());
            listed.try_fold(false, |is_any, one| Some(is_any || one?.matches(self)))
        };
        match name {
            "root" => self.parent.is_none(),
            "first-child" => self.position == 1,
            "last-child" => is_last(),
            "only-child" => self.position == 1 && is_last(),
            "nth-child" => is_nth(argument, self.position as i64) == Some(true),
            "is" => is_listed() == Some(true),
            "not" => is_listed() == Some(false),
            _ => false,
        }
    }
}

/// Whether `an+b` comes to `position` for some `n` from 0 up.
fn is_nth(formula: &str, position: i64) -> Option<bool> {
    let formula = (formula.replace(' ', "").replace("odd", "2n+1")).replace("even", "2n");
    let (step, start) = formula.split_once('n').unwrap_or(("0", &formula));
    let step: i32 = match step {
        "" | "+" => 1,
        "-" => -1,
        _ => step.parse().ok()?,
    };
    let start: i32 = if start.is_empty() {
        0
    } else {
        start.parse().ok()?
    };
    let (past, step) = (position - i64::from(start), i64::from(step));
    Some(past == 0 || past.signum() == step.signum() && past % step == 0)
}

impl simplecss::Element for Cursor<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.parent.copied().filter(|_| self.step())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        let mut earlier = self.parent?.element.children[..self.index]
            .iter()
            .enumerate()
            .rev();
        earlier.find_map(|(index, child)| match child {
            Content::Element(element) => Some(Self {
                element,
                index,
                position: self.position - 1,
                ..*self
            }),
            Content::Text(..) => None,
        })
    }

    fn has_local_name(&self, name: &str) -> bool {
        &*self.element.name == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        let pseudo = |number: &str| self.pseudos.0.get(number.parse::<usize>().ok()?);
        match name.strip_prefix(STAND_IN).and_then(pseudo) {
            Some(pseudo) => self.is(*pseudo),
            None => (self.element.get(name)).is_some_and(|value| operator.matches(value)),
        }
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.position == 1
    }
}
