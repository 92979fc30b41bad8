//! Applies style sheets and `style` attributes, so that each element carries its own properties.

use std::cell::Cell;

use simplecss::Selector;

use super::element::{Content, Element};
use super::selectors::{Cursor, Pseudos};
use super::{css, spelling};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::template::node::{self, Attributes};

/// Attributes that a style sheet has no say in.
const NOT_PROPERTIES: [&str; 4] = ["id", "href", "class", "style"];

/// A selector, and the declarations that it shares with the others of its rule.
type Rule<'a> = (Selector<'a>, &'a [(&'a str, &'a str)]);

pub(super) fn apply(root: &Element) -> Result<Element, Diagnostic> {
    let mut css = String::new();
    root.each(&mut |element| {
        for child in element.children.iter().filter(|_| is_sheet(element)) {
            if let Content::Text(text, _) = child {
                css.push_str(text);
            }
        }
    });
    let (css, placeholders) = mask(&css);
    let css = css::without_comments(&css);
    let mut pseudos = Pseudos::default();
    let written: Vec<(Vec<String>, Vec<_>)> = css::rules(&css)
        .map(|(selectors, body)| {
            let selectors = css::split(selectors, ',').map(|one| pseudos.replace(one));
            let declarations = css::declarations(body).filter(|(_, value)| !value.is_empty());
            (selectors.collect(), declarations.collect())
        })
        .collect();
    let mut sheet: Vec<Rule> = Vec::new();
    for (selectors, declarations) in written.iter().filter(|(_, it)| !it.is_empty()) {
        let selectors = selectors.iter().filter_map(|one| Selector::parse(one));
        sheet.extend(selectors.map(|selector| (selector, &declarations[..])));
    }
    sheet.sort_by_cached_key(|(selector, _)| selector.specificity());
    let mut elements = 0_u64;
    root.each(&mut |_| elements += 1);
    if sheet.len() as u64 * elements > limits::STYLE_PAIRS {
        return Err(too_much_work(root));
    }
    let steps = Cell::new(0);
    let cursor = Cursor {
        element: root,
        parent: None,
        index: 0,
        position: 1,
        pseudos: &pseudos,
        steps: &steps,
    };
    let styled = styled(cursor, &sheet, &placeholders);
    if steps.get() > limits::STYLE_STEPS {
        return Err(too_much_work(root));
    }
    Ok(styled)
}

/// Warns of the at-rules that would change the drawing in a browser. One that asks for a reader's
/// preference, such as a dark theme, has no say on paper.
pub(super) fn passed_over(root: &Element) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    root.each(&mut |element| {
        for child in element.children.iter().filter(|_| is_sheet(element)) {
            let Content::Text(text, _) = child else { continue };
            let text = css::without_comments(text).to_lowercase();
            let heads = text.split('@').skip(1).filter_map(|rule| rule.split(['{', ';']).next());
            for head in heads.filter(|head| !head.contains("prefers-")) {
                let name = ["import", "media", "supports", "layer"].into_iter().find(|it| head.starts_with(it));
                warnings.extend(name.map(|name| {
                    Diagnostic::warning(Code::SvgUnsupported, format!("`@{name}` is passed over, with all its rules"))
                        .at((*element.place).clone())
                        .hint("write the rules that should print straight in the style sheet, and put fonts in `fonts/`")
                }));
            }
        }
    });
    warnings
}

fn is_sheet(element: &Element) -> bool {
    let is_css = |kind: &str| kind.is_empty() || kind.eq_ignore_ascii_case("text/css");
    &*element.name == "style" && element.get("type").is_none_or(is_css)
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

fn styled(cursor: Cursor, sheet: &[Rule], placeholders: &[(String, &str)]) -> Element {
    let element = cursor.element;
    let mut attributes = element.attributes.clone();
    let inline = node::take(&mut attributes, "style");
    node::take(&mut attributes, "class");
    let rules = sheet
        .iter()
        .take_while(|_| cursor.steps.get() <= limits::STYLE_STEPS)
        .filter(|(selector, _)| selector.matches(&cursor));
    let from_sheet = rules.flat_map(|(_, all)| *all).map(|(name, value)| {
        let unmask =
            |value: String, (word, placeholder): &(String, &str)| value.replace(word, placeholder);
        (*name, placeholders.iter().fold((*value).to_owned(), unmask))
    });
    let inline = css::without_comments(inline.as_deref().unwrap_or_default());
    let from_inline = css::declarations(&inline).map(|(name, value)| (name, value.to_owned()));
    let mut all: Vec<_> = from_sheet.chain(from_inline).collect();
    all.sort_by_key(|(_, value)| css::importance(value).1);
    for (name, value) in all {
        let value = css::importance(&value).0;
        match name.starts_with("--") {
            true => node::set(&mut attributes, name, value),
            false => declare(&mut attributes, &name.to_ascii_lowercase(), value),
        }
    }
    let mut position = 0;
    let child = |(index, child): (usize, &Content)| match child {
        Content::Element(element) => {
            position += 1;
            let cursor = Cursor {
                element,
                parent: Some(&cursor),
                index,
                position,
                ..cursor
            };
            (&*element.name != "style")
                .then(|| Content::Element(styled(cursor, sheet, placeholders)))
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
    // A colour that cannot be read leaves the one before it, which is there for that reason.
    if spelling::is_unreadable_colour(name, value)
        && node::get(attributes, name).is_some()
        && !["{{", "var("].iter().any(|later| value.contains(later))
        && spelling::plain(name, value).is_none()
    {
        return;
    }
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
        "-inkscape-stroke" if value == "hairline" => set("inkscape-stroke", value),
        _ if NOT_PROPERTIES.contains(&name) => {}
        _ if name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-') =>
        {
            set(name, value)
        }
        _ => {}
    }
}
