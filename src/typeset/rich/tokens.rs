//! Cuts rich markup into tokens, and pairs those that open and close.

use std::borrow::Cow;
use std::ops::Range;

use super::tags::{KINDS, Role, Tag, entity};
use crate::deck::{Styles, is_in_style_name};
use crate::typeset::markup::{Token, Tokens};

/// The names between one pair of braces.
const LONGEST_NAMES: usize = 200;

/// What only rich markup has.
pub(super) enum Rich<'t> {
    /// A character after a backslash, or an entity: it is text, whatever it looks like.
    Literal(Cow<'t, str>),
    /// `[`, with the names after its partner if it has one.
    Open(Option<&'t str>),
    /// `]{names}`.
    Close,
    Tag {
        tag: Tag<'t>,
        is_paired: bool,
    },
}

pub(super) fn read<'t>(
    text: &'t str,
    styles: &Styles,
    is_icon: impl Fn(&str) -> bool,
) -> Vec<(Token<Rich<'t>>, Range<usize>)> {
    let mut tokens = Tokens::new(text, b"\\*:[]<&");
    // The tokens that wait for a partner.
    let mut brackets: Vec<usize> = Vec::new();
    let mut tags: [Vec<usize>; KINDS] = Default::default();
    let mut at = 0;
    while at < text.len() {
        let (rest, index) = (&text[at..], tokens.all.len());
        let own = match rest.as_bytes() {
            [b'\\', next, ..] if b"\\*:[]{}<>&-.)".contains(next) => {
                Some((2, Rich::Literal(rest[1..2].into())))
            }
            [b'&', ..] => entity(rest).map(|(length, meant)| (length, Rich::Literal(meant))),
            [b'[', ..] => {
                brackets.push(index);
                Some((1, Rich::Open(None)))
            }
            [b']', ..] => (brackets.pop().zip(names(&rest[1..], styles))).map(|(open, names)| {
                tokens.all[open].0 = Token::Other(Rich::Open(Some(names)));
                (names.len() + "]{}".len(), Rich::Close)
            }),
            [b'<', ..] => Tag::read(rest).map(|tag| {
                let waiting = &mut tags[tag.kind];
                let opener = tag.is_closing.then(|| waiting.pop()).flatten();
                if !tag.is_closing && tag.role != Role::LineBreak {
                    waiting.push(index);
                }
                if let Some(Token::Other(Rich::Tag { is_paired, .. })) =
                    opener.map(|opener| &mut tokens.all[opener].0)
                {
                    *is_paired = true;
                }
                let is_paired = opener.is_some();
                (tag.typed.len(), Rich::Tag { tag, is_paired })
            }),
            _ => None,
        };
        at = match own {
            Some((length, token)) => {
                tokens.all.push((Token::Other(token), at..at + length));
                at + length
            }
            None => tokens.read_one(at, &is_icon),
        };
    }
    tokens.all
}

/// The names in the braces that `text` starts with. A cost such as `{2}` names no style.
fn names<'t>(text: &'t str, styles: &Styles) -> Option<&'t str> {
    let inside = text.strip_prefix('{')?;
    let is_inside = |c: char| is_in_style_name(c) || matches!(c, ' ' | '.' | ',');
    let mut letters = inside.char_indices().take(LONGEST_NAMES);
    let (end, _) = letters
        .find(|(_, c)| !is_inside(*c))
        .filter(|(_, c)| *c == '}')?;
    let is_name =
        |name: &str| name.starts_with(char::is_alphabetic) || styles.named.contains_key(name);
    each_name(&inside[..end])
        .all(is_name)
        .then_some(&inside[..end])
}

pub(super) fn each_name(names: &str) -> impl Iterator<Item = &str> {
    names.split([' ', '.', ',']).filter(|name| !name.is_empty())
}
