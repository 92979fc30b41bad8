//! The syntax of style sheets and `style` attributes.
//!
//! simplecss would drop, in silence, all that follows `font:4px/5px`, `--x:1`, a function inside
//! another or an empty value. So it reads only selectors.

use std::borrow::Cow;

/// Tells of each character in turn whether it stands outside all quotes and brackets. A bracket
/// is outside itself.
fn outside() -> impl FnMut(char) -> bool {
    let (mut depth, mut quote) = (0_u32, None);
    move |c| {
        let before = depth;
        match (c, quote) {
            (_, Some(open)) if c == open => quote = None,
            ('"' | '\'', None) => quote = Some(c),
            ('(' | '{' | '[', None) => depth += 1,
            (')' | '}' | ']', None) => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth.min(before) == 0 && quote.is_none()
    }
}

/// Splits at each `mark` that is not in quotes or brackets.
pub(super) fn split(text: &str, mark: char) -> impl Iterator<Item = &str> {
    let mut is_outside = outside();
    text.split(move |c| is_outside(c) && c == mark)
}

/// What is in the bracket with which `text` starts, and what follows it.
pub(super) fn bracketed(text: &str) -> (&str, &str) {
    let mut is_outside = outside();
    let end = text
        .char_indices()
        .find(|(at, c)| is_outside(*c) && *at > 0);
    end.map_or((&text[1..], ""), |(at, c)| {
        (&text[1..at], &text[at + c.len_utf8()..])
    })
}

pub(super) fn without_comments(text: &str) -> Cow<'_, str> {
    if !text.contains("/*") {
        return text.into();
    }
    let (mut kept, mut rest) = (String::new(), text);
    while let Some(at) = rest.find(['/', '"', '\'']) {
        let (before, from) = rest.split_at(at);
        kept.push_str(before);
        if let Some(comment) = from.strip_prefix("/*") {
            kept.push(' ');
            rest = comment.split_once("*/").map_or("", |(_, after)| after);
        } else {
            let quoted = from[1..]
                .find(&from[..1])
                .filter(|_| !from.starts_with('/'));
            let length = quoted.map_or(1, |length| length + 2);
            kept.push_str(&from[..length]);
            rest = &from[length..];
        }
    }
    (kept + rest).into()
}

/// The selectors and the declarations of each rule, in a sheet with no comments. At-rules are
/// passed over.
pub(super) fn rules(mut sheet: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        loop {
            let mut is_outside = outside();
            let at = sheet.find(|c| is_outside(c) && matches!(c, '{' | ';'))?;
            let (head, from) = sheet.split_at(at);
            if let Some(rest) = from.strip_prefix(';') {
                sheet = rest;
                continue;
            }
            let body;
            (body, sheet) = bracketed(from);
            if !head.trim_start().starts_with('@') {
                return Some((head, body));
            }
        }
    })
}

/// The `name: value` pairs of a `style` attribute or of a rule.
pub(in crate::template) fn declarations(style: &str) -> impl Iterator<Item = (&str, &str)> {
    split(style, ';').filter_map(|declaration| {
        let (name, value) = declaration.split_once(':')?;
        Some((
            name.rsplit("*/").next()?.trim(),
            value.split("/*").next()?.trim(),
        ))
    })
}

/// A value without its `!important`, and whether it had one.
pub(super) fn importance(value: &str) -> (&str, bool) {
    match value.rsplit_once('!') {
        Some((plain, word)) if word.trim().eq_ignore_ascii_case("important") => {
            (plain.trim(), true)
        }
        _ => (value, false),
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
