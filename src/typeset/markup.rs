//! Reads `**bold**`, `*italic*` and `:icon:`. Anything that is not clearly markup stays text.

use std::ops::Range;

#[derive(Debug, PartialEq)]
pub(crate) struct Marked {
    /// The bytes to print, or the icon's name.
    pub range: Range<usize>,
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_icon: bool,
}

/// `R` is what a richer markup adds.
#[derive(PartialEq)]
pub(super) enum Token<R> {
    Text,
    Icon,
    /// One star or two, which stay text unless they find a partner.
    Stars {
        is_paired: bool,
    },
    Other(R),
}

pub(super) struct Tokens<'t, R> {
    text: &'t str,
    /// The characters that may start markup.
    marks: &'static [u8],
    pub all: Vec<(Token<R>, Range<usize>)>,
    /// The token that opened italic, and the one that opened bold.
    open: [Option<usize>; 2],
}

impl<'t, R> Tokens<'t, R> {
    pub fn new(text: &'t str, marks: &'static [u8]) -> Self {
        Self {
            text,
            marks,
            all: Vec::new(),
            open: [None; 2],
        }
    }

    /// Reads what starts at the character `at`, and tells where it ends.
    pub fn read_one(&mut self, at: usize, is_icon: &impl Fn(&str) -> bool) -> usize {
        let (text, tokens) = (self.text, &mut self.all);
        let mut end = text.ceil_char_boundary(at + 1);
        let (before, rest) = (text[..at].chars().next_back(), &text[end..]);
        match &text[at..end] {
            "\\" if rest.starts_with(['*', ':', '\\']) => {
                tokens.push((Token::Text, end..end + 1));
                end += 1;
            }
            "*" => {
                end += rest.len() - rest.trim_start_matches('*').len();
                let after = text[end..].chars().next();
                stars(at..end, before, after, &mut self.open, tokens);
            }
            ":" if let Some(name) = icon_name(rest, before, is_icon) => {
                tokens.push((Token::Icon, end..end + name.len()));
                end += name.len() + 1;
            }
            _ => {
                let is_mark = |byte: u8| byte.is_ascii_punctuation() && self.marks.contains(&byte);
                end += rest.bytes().position(is_mark).unwrap_or(rest.len());
                tokens.push((Token::Text, at..end));
            }
        }
        end
    }
}

/// `is_icon` tells the known icons. An unknown `:name:` that stands apart from other words comes back
/// as an icon too, so that a slip can be reported.
pub(crate) fn read_markup(text: &str, is_icon: impl Fn(&str) -> bool) -> Vec<Marked> {
    let (mut tokens, mut at) = (Tokens::<()>::new(text, b"\\*:"), 0);
    while at < text.len() {
        at = tokens.read_one(at, &is_icon);
    }
    let (mut is_bold, mut is_italic) = (false, false);
    let mut marked = Vec::new();
    for (token, range) in tokens.all {
        match token {
            Token::Stars { is_paired: true } if range.len() == 1 => is_italic = !is_italic,
            Token::Stars { is_paired: true } => is_bold = !is_bold,
            _ => marked.push(Marked {
                range,
                is_bold,
                is_italic,
                is_icon: token == Token::Icon,
            }),
        }
    }
    marked
}

fn stars<R>(
    range: Range<usize>,
    before: Option<char>,
    after: Option<char>,
    open: &mut [Option<usize>; 2],
    tokens: &mut Vec<(Token<R>, Range<usize>)>,
) {
    let is_ink = |side: Option<char>| side.is_some_and(|c| !c.is_whitespace());
    let is_product = [before, after]
        .iter()
        .all(|side| side.is_some_and(|c| c.is_ascii_digit()));
    let lengths: &[usize] = match range.len() {
        _ if is_product => &[],
        1 => &[1],
        2 => &[2],
        3 => &[2, 1],
        _ => &[],
    };
    if lengths.is_empty() {
        tokens.push((Token::Text, range.clone()));
    }
    let mut start = range.start;
    for &length in lengths {
        let opener = open[length - 1].filter(|_| is_ink(before));
        if let Some(opener) = opener {
            tokens[opener].0 = Token::Stars { is_paired: true };
            open[length - 1] = None;
        } else if is_ink(after) {
            open[length - 1] = Some(tokens.len());
        }
        tokens.push((
            Token::Stars {
                is_paired: opener.is_some(),
            },
            start..start + length,
        ));
        start += length;
    }
}

fn icon_name<'a>(
    rest: &'a str,
    before: Option<char>,
    is_icon: &impl Fn(&str) -> bool,
) -> Option<&'a str> {
    let length = rest.find(|c: char| !(c.is_alphanumeric() || matches!(c, '-' | '_')))?;
    let (name, after) = (&rest[..length], rest[length..].strip_prefix(':')?);
    let stands_apart =
        !before.is_some_and(char::is_alphanumeric) && !after.starts_with(char::is_alphanumeric);
    (!name.is_empty() && (is_icon(name) || stands_apart && name.starts_with(char::is_alphabetic)))
        .then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Bold in capitals, italic letters each after a slash, icons in brackets.
    fn shown(text: &str) -> String {
        let show = |part: Marked| {
            let text = &text[part.range];
            let text = if part.is_bold {
                text.to_uppercase()
            } else {
                text.into()
            };
            match (part.is_icon, part.is_italic) {
                (true, _) => format!("[{text}]"),
                (_, true) => text.chars().map(|c| format!("/{c}")).collect(),
                _ => text,
            }
        };
        read_markup(text, |name| name == "coin")
            .into_iter()
            .map(show)
            .collect()
    }

    #[test]
    fn markup_is_read() {
        assert_eq!(shown("a **bc** *de* ***f***"), "a BC /d/e /F");
        assert_eq!(shown("**a *b* c**"), "A /B C");
        assert_eq!(
            shown("pay 2:coin::coin:, or :cion:"),
            "pay 2[coin][coin], or [cion]"
        );
    }

    #[test]
    fn what_is_not_markup_stays_as_typed() {
        for text in [
            "2*3*4",
            "a * b * c",
            "*lone",
            "note**",
            "at 10:30:45",
            "a:b:c",
            "Cost: 3: é",
            "****",
            "\\n",
        ] {
            assert_eq!(shown(text), text);
        }
        assert_eq!(shown(r"\*a\* \:coin:"), "*a* :coin:");
    }
}
