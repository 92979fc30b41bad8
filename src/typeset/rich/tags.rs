//! Reads one HTML tag or entity.

use std::borrow::Cow;

use crate::deck::{TextFormat, TextLength, text_colour};

/// No tag or entity that people type is longer, and so each `<` and `&` takes bounded work.
const LONGEST_TAG: usize = 400;
const LONGEST_ENTITY: usize = 34;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Formats the words up to its partner.
    Inline,
    LineBreak,
    Paragraph,
    List {
        is_numbered: bool,
    },
    Item,
    /// HTML that cannot be drawn.
    Unread,
}

/// The names of each element, which close one another.
const ELEMENTS: [(&[&str], Role); 18] = [
    (&["b", "strong"], Role::Inline),
    (&["i", "em", "cite"], Role::Inline),
    (&["u", "ins"], Role::Inline),
    (&["s", "del", "strike"], Role::Inline),
    (&["sup"], Role::Inline),
    (&["sub"], Role::Inline),
    (&["small"], Role::Inline),
    (&["big"], Role::Inline),
    (&["span"], Role::Inline),
    (&["font"], Role::Inline),
    (&["a"], Role::Inline),
    (&["br"], Role::LineBreak),
    (&["p", "div"], Role::Paragraph),
    (&["ul"], Role::List { is_numbered: false }),
    (&["ol"], Role::List { is_numbered: true }),
    (&["li"], Role::Item),
    (&["img", "hr", "center"], Role::Unread),
    (&["h1", "h2", "h3", "h4", "table"], Role::Unread),
];
pub(super) const KINDS: usize = ELEMENTS.len();

pub(super) struct Tag<'t> {
    /// All of it, as it is typed.
    pub typed: &'t str,
    /// Equal for a tag and its partner, and less than [`KINDS`].
    pub kind: usize,
    pub role: Role,
    pub is_closing: bool,
    attributes: &'t str,
}

impl<'t> Tag<'t> {
    /// The tag that `text` starts with, if it is one of HTML's.
    pub fn read(text: &'t str) -> Option<Self> {
        let mut bytes = text.bytes().take(LONGEST_TAG).skip(1);
        let end = 1 + bytes.position(|byte| matches!(byte, b'<' | b'>'))?;
        let inside = text[1..=end].strip_suffix('>')?;
        let (is_closing, inside) = (inside.starts_with('/'), inside.trim_start_matches('/'));
        let inside = inside.trim_end().trim_end_matches('/');
        let (name, attributes) = inside.split_once([' ', '\n']).unwrap_or((inside, ""));
        let is_named = |names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(name));
        let kind = ELEMENTS.iter().position(|(names, _)| is_named(names))?;
        // `if a <b and c> d` has no tag.
        (attributes.trim().is_empty() || attributes.contains('=')).then_some(Self {
            typed: &text[..=end],
            kind,
            role: ELEMENTS[kind].1,
            is_closing,
            attributes,
        })
    }

    /// Whether it may be a game's own symbol, such as `<B>` or `<P>`, if it has no partner.
    pub fn may_be_symbol(&self) -> bool {
        matches!(self.typed.as_bytes(), [_, b'A'..=b'Z', _])
    }

    pub fn attribute(&self, wanted: &str) -> Option<&'t str> {
        let mut rest = self.attributes;
        loop {
            let (name, after) = rest.split_once('=')?;
            let after = after.trim_start();
            // A spreadsheet curls the quotes that are typed in it.
            let quotes: &[char] = match after.chars().next()? {
                '"' | '“' | '”' | '„' => &['"', '“', '”'],
                '\'' | '‘' | '’' => &['\'', '‘', '’'],
                _ => &[' '],
            };
            let after = after
                .strip_prefix(['"', '“', '”', '„', '\'', '‘', '’'])
                .unwrap_or(after);
            let value;
            (value, rest) = after.split_once(quotes).unwrap_or((after, ""));
            if name
                .split_whitespace()
                .next_back()?
                .eq_ignore_ascii_case(wanted)
            {
                return Some(value);
            }
        }
    }

    /// What it does to the words inside it, and whether that is all that it asks for.
    pub fn format(&self) -> (TextFormat, bool) {
        let mut format = TextFormat::default();
        let ems = |ems| Some(TextLength::Ems(ems));
        match ELEMENTS[self.kind].0[0] {
            "b" => format.bold = Some(true),
            "i" => format.italic = Some(true),
            "u" => format.underline = Some(true),
            "s" => format.is_struck = true,
            "sup" => format = TextFormat::at_level(1),
            "sub" => format = TextFormat::at_level(-1),
            "small" => format.size = ems(1.0 / 1.2),
            "big" => format.size = ems(1.2),
            _ => {}
        }
        if self.attributes.is_empty() {
            return (format, true);
        }
        let mut is_whole = self.attribute("face").or(self.attribute("size")).is_none();
        let style = self.attribute("style").unwrap_or_default().split(';');
        let colour = self.attribute("color").map(|colour| ("color", colour));
        for (name, value) in colour
            .into_iter()
            .chain(style.filter_map(|it| it.split_once(':')))
        {
            is_whole &= declare(&mut format, name.trim(), value.trim()).is_some();
        }
        (format, is_whole)
    }
}

/// Applies one CSS property, if it is known.
fn declare(format: &mut TextFormat, name: &str, value: &str) -> Option<()> {
    match (&*name.to_ascii_lowercase(), value) {
        ("color" | "fill", _) => format.fill = Some(text_colour(value)?),
        ("font-weight", "bold" | "bolder" | "600" | "700" | "800" | "900") => {
            format.bold = Some(true)
        }
        ("font-weight", "normal" | "400") => format.bold = Some(false),
        ("font-style", "italic" | "oblique" | "normal") => format.italic = Some(value != "normal"),
        ("text-decoration", "underline" | "none") => format.underline = Some(value != "none"),
        ("text-decoration", "line-through") => format.is_struck = true,
        // A web page's pixels mean nothing on a card.
        ("font-size", _) if !value.ends_with("px") => format.size = Some(TextLength::parse(value)?),
        _ => return None,
    }
    Some(())
}

/// The length of the entity that `text` starts with, and the characters that it stands for.
pub(super) fn entity(text: &str) -> Option<(usize, Cow<'_, str>)> {
    let is_in_name = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'#';
    let mut bytes = text.bytes().take(LONGEST_ENTITY).skip(1);
    let end = 1 + bytes.position(|byte| !is_in_name(byte))?;
    let typed = text.get(..=end).filter(|typed| typed.ends_with(';'))?;
    let meant = html_escape::decode_html_entities(typed);
    let is_printable = |c: char| !c.is_control() || c == '\n';
    (meant != typed && meant.chars().all(is_printable)).then_some((typed.len(), meant))
}
