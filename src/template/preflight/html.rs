//! Finds HTML in a card's text, where other card makers read it as markup.

use crate::base::diagnostic::{Code, Diagnostic};
use crate::template::node::{Child, Link, Node};

/// These count only when they close, since `<B>` or `<U>` alone may be a game's own symbol.
const PAIRED: [&str; 22] = [
    "a", "b", "big", "center", "div", "em", "font", "h1", "h2", "h3", "i", "li", "ol", "p", "s",
    "small", "span", "strong", "sub", "sup", "u", "ul",
];
const SINGLE: [&str; 3] = ["br", "hr", "img"];
const ENTITIES: [&str; 20] = [
    "amp", "apos", "bull", "copy", "deg", "eacute", "gt", "hellip", "ldquo", "lsquo", "lt",
    "mdash", "minus", "nbsp", "ndash", "quot", "rarr", "rdquo", "rsquo", "times",
];

/// Adds a warning for each text in `node` that holds HTML. Rich markup finds what it cannot read.
pub(super) fn check(node: &Node, found: &mut Vec<Diagnostic>) {
    if &*node.name == "text" && node.is_rich() {
        return;
    }
    if let Some(Link::Part(part)) = &node.link {
        let shown = part.elements().filter(|inner| inner.has_text);
        shown.for_each(|inner| check(inner, found));
    }
    for child in &node.children {
        match child {
            Child::Element(inner)
                if inner.has_text || matches!(&*inner.name, "tspan" | "textPath") =>
            {
                check(inner, found)
            }
            Child::Element(_) => {}
            Child::Text(text) => {
                found.extend(first_in(text).map(|html| advice(html).at((*node.place).clone())))
            }
        }
    }
}

fn advice(html: &str) -> Diagnostic {
    let cause = format!("`{html}` is HTML, which prints as it is typed");
    Diagnostic::warning(Code::TextHtml, cause)
        .about_words(html)
        .hint(
            "put `data-markup=\"rich\"` on the text, which reads `<b>`, `<i>`, `<br>` and entities",
        )
}

/// The advice on a tag in rich markup that is left in the text, or does less than it asks.
pub(in crate::template) fn unread_html(tag: &str) -> Diagnostic {
    let shown: String = tag.chars().take(80).collect();
    let (cause, hint) = if tag.contains('=') && !tag[1..].starts_with("img") {
        (
            "asks for something that rich markup does not read",
            "give the look a name under `[styles]`, and write `[words]{name}`",
        )
    } else {
        (
            "has no partner or no meaning in rich markup, so it prints as it is typed",
            "close it, write `:icon:` for a picture, or write `\\<` to print it without this warning",
        )
    };
    Diagnostic::warning(Code::TextHtml, format!("`{shown}` {cause}"))
        .about_words(tag)
        .hint(hint)
}

/// The first tag or entity.
fn first_in(text: &str) -> Option<&str> {
    let is_one_of = |name: &str, all: &[&str]| all.iter().any(|it| it.eq_ignore_ascii_case(name));
    memchr::memchr2_iter(b'<', b'&', text.as_bytes()).find_map(|at| {
        let html = &text[at..];
        let start = if html[1..].starts_with(['/', '#']) {
            2
        } else {
            1
        };
        let length = html[start..].find(|c: char| !c.is_ascii_alphanumeric())?;
        let (name, rest) = html[start..].split_at(length);
        let is_html = match &html[..start] {
            "</" => rest.starts_with('>') && (is_one_of(name, &PAIRED) || name == "br"),
            "<" => rest.starts_with(['>', '/', ' ']) && is_one_of(name, &SINGLE),
            "&" => rest.starts_with(';') && ENTITIES.contains(&name),
            "&#" => rest.starts_with(';') && name.contains(|c: char| c.is_ascii_digit()),
            _ => false,
        };
        let end = is_html.then(|| html.bytes().take(80).position(|it| b">;".contains(&it)))?;
        Some(&html[..end.map_or(start + length, |end| end + 1)])
    })
}
