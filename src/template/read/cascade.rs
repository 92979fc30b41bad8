//! Applies style sheets and `style` attributes, so that each element carries its own properties.

use std::cell::Cell;

use simplecss::{AttributeOperator, PseudoClass, StyleSheet};

use super::element::{Content, Element};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::template::node::{self, Attributes};

/// Attributes that a style sheet has no say in.
const NOT_PROPERTIES: [&str; 4] = ["id", "href", "class", "style"];

pub(super) fn apply(root: &Element) -> Result<Element, Diagnostic> {
    let mut css = String::new();
    root.each(&mut |element| {
        for child in element
            .children
            .iter()
            .filter(|_| &*element.name == "style")
        {
            if let Content::Text(text, _) = child {
                css.push_str(text);
            }
        }
    });
    let (css, placeholders) = mask(&css);
    let sheet = StyleSheet::parse(&css);
    let mut elements = 0_u64;
    root.each(&mut |_| elements += 1);
    if sheet.rules.len() as u64 * elements > limits::STYLE_PAIRS {
        return Err(too_much_work(root));
    }
    let steps = Cell::new(0);
    let cursor = Cursor {
        element: root,
        parent: None,
        index: 0,
        steps: &steps,
    };
    let styled = styled(cursor, &sheet, &placeholders);
    if steps.get() > limits::STYLE_STEPS {
        return Err(too_much_work(root));
    }
    Ok(styled)
}

fn too_much_work(root: &Element) -> Diagnostic {
    Diagnostic::error(
        Code::Limit,
        "matching this file's style sheet is over the limit of work",
    )
    .at((*root.place).clone())
    .hint("use fewer rules, or shorter selectors")
}

/// Swaps each `{{ }}` for a word, because its braces would end a CSS rule.
fn mask(css: &str) -> (String, Vec<(String, &str)>) {
    let (mut masked, mut placeholders, mut rest) = (String::new(), Vec::new(), css);
    while let Some((start, length)) = rest
        .find("{{")
        .and_then(|start| Some((start, rest[start..].find("}}")? + 2)))
    {
        let word = format!("deckpress-{}-value", placeholders.len());
        masked.extend([&rest[..start], &word]);
        placeholders.push((word, &rest[start..start + length]));
        rest = &rest[start + length..];
    }
    (masked + rest, placeholders)
}

fn styled(cursor: Cursor, sheet: &StyleSheet, placeholders: &[(String, &str)]) -> Element {
    let element = cursor.element;
    let mut attributes = element.attributes.clone();
    let inline = node::take(&mut attributes, "style");
    node::take(&mut attributes, "class");
    let rules = sheet
        .rules
        .iter()
        .take_while(|_| cursor.steps.get() <= limits::STYLE_STEPS)
        .filter(|rule| rule.selector.matches(&cursor));
    let from_sheet = rules.flat_map(|rule| &rule.declarations).map(|found| {
        let unmask =
            |value: String, (word, placeholder): &(String, &str)| value.replace(word, placeholder);
        (
            found.name,
            placeholders.iter().fold(found.value.to_owned(), unmask),
            found.important,
        )
    });
    let from_inline = declarations(inline.as_deref().unwrap_or_default()).map(|(name, value)| {
        let plain = value.strip_suffix("!important");
        (
            name,
            plain.unwrap_or(value).trim().to_owned(),
            plain.is_some(),
        )
    });
    let mut all: Vec<_> = from_sheet.chain(from_inline).collect();
    all.sort_by_key(|(_, _, is_important)| *is_important);
    for (name, value, _) in all {
        declare(&mut attributes, &name.to_ascii_lowercase(), &value);
    }
    let child = |(index, child): (usize, &Content)| match child {
        Content::Element(element) if &*element.name == "style" => None,
        Content::Element(element) => {
            let cursor = Cursor {
                element,
                parent: Some(&cursor),
                index,
                ..cursor
            };
            Some(Content::Element(styled(cursor, sheet, placeholders)))
        }
        text => Some(text.clone()),
    };
    let children = element.children.iter().enumerate().filter_map(child);
    Element {
        name: element.name.clone(),
        attributes,
        children: children.collect(),
        place: element.place.clone(),
    }
}

fn declare(attributes: &mut Attributes, name: &str, value: &str) {
    let mut set = |name, value| node::set(attributes, name, value);
    match name {
        "marker" => ["marker-start", "marker-mid", "marker-end"]
            .into_iter()
            .for_each(|end| set(end, value)),
        "font" => {
            let Ok(font) = svgtypes::FontShorthand::from_str(value) else {
                return;
            };
            set("font-style", font.font_style.unwrap_or("normal"));
            set("font-variant", font.font_variant.unwrap_or("normal"));
            set("font-weight", font.font_weight.unwrap_or("normal"));
            set("font-stretch", font.font_stretch.unwrap_or("normal"));
            set("font-size", font.font_size);
            set("font-family", font.font_family);
            let height = value
                .split_once('/')
                .and_then(|(_, rest)| rest.split_whitespace().next());
            set("line-height", height.unwrap_or("normal"));
        }
        _ if NOT_PROPERTIES.contains(&name) => {}
        _ if name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') =>
        {
            set(name, value)
        }
        _ => {}
    }
}

/// The `name: value` pairs of a `style` attribute. A `;` in quotes, brackets or braces stays.
///
/// simplecss would drop, in silence, all that follows `font:4px/5px`, `--x:1` or an empty value.
pub(in crate::template) fn declarations(style: &str) -> impl Iterator<Item = (&str, &str)> {
    let (mut depth, mut quote) = (0_i32, None);
    let ends = move |c: char| {
        match (c, quote) {
            (_, Some(open)) if c == open => quote = None,
            ('"' | '\'', None) => quote = Some(c),
            ('(' | '{', None) => depth += 1,
            (')' | '}', None) => depth -= 1,
            _ => {}
        }
        c == ';' && depth <= 0 && quote.is_none()
    };
    style.split(ends).filter_map(|declaration| {
        let (name, value) = declaration.split_once(':')?;
        Some((
            name.rsplit("*/").next()?.trim(),
            value.split("/*").next()?.trim(),
        ))
    })
}

#[derive(Clone, Copy)]
struct Cursor<'a> {
    element: &'a Element,
    parent: Option<&'a Cursor<'a>>,
    index: usize,
    /// A long selector can be tried against every choice of ancestors, so steps are counted.
    steps: &'a Cell<usize>,
}

impl Cursor<'_> {
    /// Counts a step, and tells whether it is within the limit.
    fn step(&self) -> bool {
        self.steps.set(self.steps.get() + 1);
        self.steps.get() <= limits::STYLE_STEPS
    }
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
                ..*self
            }),
            Content::Text(..) => None,
        })
    }

    fn has_local_name(&self, name: &str) -> bool {
        &*self.element.name == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.element
            .get(name)
            .is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_odd_declaration_does_not_hide_the_next() {
        for odd in ["font:4px/5px Lato", "--x:1", "stroke:", "", "a:'b;c:d'"] {
            let style = format!("{odd};fill:red");
            assert_eq!(super::declarations(&style).last(), Some(("fill", "red")));
        }
    }
}
