//! Takes the markup out of a text, and notes what it did to which of the words that are left.

use std::ops::Range;

use super::tags::{KINDS, Role, Tag};
use super::tokens::{Rich, each_name};
use crate::deck::{Styles, TextFormat};
use crate::typeset::markup::Token;
use crate::typeset::story::{ICON, LINE_SEPARATOR};

/// What is done to some words.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Effect<'t> {
    Format(TextFormat),
    /// One of the deck's styles, by its place among them.
    Style(usize),
    /// Italic amid upright text, and upright amid italic.
    Emphasis,
    /// `[words]{}`, in which nothing is a keyword.
    NoKeywords,
    /// It stands for the icon of this name.
    Icon(&'t str),
    /// It is a list's bullet or number, with the space after it.
    Marker,
}

#[derive(Default)]
pub(super) struct Plain<'t> {
    pub text: String,
    /// In the order in which they were opened.
    pub effects: Vec<(Range<usize>, Effect<'t>)>,
    /// Where each stretch of `text` starts in the markup, and in `text`.
    origins: Vec<(usize, usize)>,
    /// Where the characters are that were escaped.
    pub literals: Vec<usize>,
    pub unknown_styles: Vec<&'t str>,
    /// The first HTML that does not come out as it would in a browser.
    pub unread: Option<&'t str>,
}

struct Writer<'t, 's> {
    plain: Plain<'t>,
    styles: &'s Styles,
    /// The effects that each open tag and bracket began.
    tags: [Vec<Range<usize>>; KINDS],
    brackets: Vec<Range<usize>>,
    stars: [Option<Range<usize>>; 2],
    /// The next number of each open list, if it has numbers.
    lists: Vec<Option<usize>>,
    /// Whether a tag has just ended a line, so that white space means nothing.
    is_after_break: bool,
    /// Whether a paragraph must end before any more words.
    owes_paragraph: bool,
    /// Where the words of the last `<li>` start.
    item_start: usize,
}

impl<'t> Plain<'t> {
    pub fn new(
        markup: &'t str,
        tokens: Vec<(Token<Rich<'t>>, Range<usize>)>,
        styles: &Styles,
    ) -> Self {
        let mut writer = Writer {
            plain: Self::default(),
            styles,
            tags: Default::default(),
            brackets: Vec::new(),
            stars: [None, None],
            lists: Vec::new(),
            is_after_break: false,
            owes_paragraph: false,
            item_start: 0,
        };
        writer.plain.text.reserve(markup.len());
        for (token, range) in tokens {
            writer.token(token, &markup[range.clone()], range.start);
        }
        writer.plain
    }

    /// The place in the text that a place in the markup comes to.
    pub fn place_of(&self, source: usize) -> usize {
        let next = self.origins.partition_point(|(from, _)| *from < source);
        let limit = self.origins.get(next).map_or(self.text.len(), |it| it.1);
        let before = self.origins[..next].last();
        let place = before.map_or(0, |(from, to)| (to + source - from).min(limit));
        self.text.ceil_char_boundary(place)
    }
}

impl<'t> Writer<'t, '_> {
    fn token(&mut self, token: Token<Rich<'t>>, typed: &'t str, at: usize) {
        match token {
            Token::Icon => {
                self.write(ICON.encode_utf8(&mut [0; 4]), at);
                let end = self.plain.text.len();
                (self.plain.effects).push((end - ICON.len_utf8()..end, Effect::Icon(typed)));
            }
            Token::Stars { is_paired: true } => match self.stars[typed.len() - 1].take() {
                Some(open) => self.close(Some(open)),
                None if typed.len() == 1 => self.stars[0] = Some(self.open([Effect::Emphasis])),
                None => {
                    let bold = TextFormat {
                        bold: Some(true),
                        ..TextFormat::default()
                    };
                    self.stars[1] = Some(self.open([Effect::Format(bold)]));
                }
            },
            Token::Other(Rich::Literal(meant)) => {
                self.write(&meant, at);
                // `&bull;` is typed to make a list, and not to prevent one.
                let start = self.plain.text.len() - meant.len();
                self.plain.literals.extend((meant != "•").then_some(start));
            }
            Token::Other(Rich::Open(Some(names))) => {
                let (known, unknown) = self.named(names);
                let is_bare = known.is_empty() && unknown.is_empty();
                self.plain.unknown_styles.extend(unknown);
                let open = self.open(
                    known
                        .into_iter()
                        .chain(is_bare.then_some(Effect::NoKeywords)),
                );
                self.brackets.push(open);
            }
            Token::Other(Rich::Close) => {
                let open = self.brackets.pop();
                self.close(open);
            }
            Token::Other(Rich::Tag { tag, is_paired }) => self.tag(&tag, is_paired, at),
            Token::Text | Token::Stars { .. } | Token::Other(Rich::Open(None)) => {
                self.words(typed, at)
            }
        }
    }

    /// The styles of these names, and the names that have none.
    fn named(&self, names: &'t str) -> (Vec<Effect<'t>>, Vec<&'t str>) {
        let (mut known, mut unknown) = (Vec::new(), Vec::new());
        for name in each_name(names) {
            match self.styles.named.get_index_of(name) {
                Some(style) => known.push(Effect::Style(style)),
                None => unknown.push(name),
            }
        }
        (known, unknown)
    }

    fn open(&mut self, effects: impl IntoIterator<Item = Effect<'t>>) -> Range<usize> {
        let (all, here) = (&mut self.plain.effects, self.plain.text.len());
        let first = all.len();
        all.extend(effects.into_iter().map(|effect| (here..here, effect)));
        first..all.len()
    }

    fn close(&mut self, effects: Option<Range<usize>>) {
        for (range, _) in &mut self.plain.effects[effects.unwrap_or_default()] {
            range.end = self.plain.text.len();
        }
    }

    fn tag(&mut self, tag: &Tag<'t>, is_paired: bool, at: usize) {
        let stands_alone = !matches!(tag.role, Role::Inline) && !tag.may_be_symbol();
        if tag.role == Role::Unread || !is_paired && !stands_alone {
            if !tag.may_be_symbol() {
                self.plain.unread.get_or_insert(tag.typed);
            }
            return self.words(tag.typed, at);
        }
        if is_paired && tag.is_closing {
            let open = self.tags[tag.kind].pop();
            self.close(open);
        }
        match (tag.role, tag.is_closing) {
            (Role::Inline, _) => {}
            (Role::LineBreak, _) => self.write(LINE_SEPARATOR.encode_utf8(&mut [0; 4]), at),
            (Role::List { is_numbered }, false) => {
                let start = tag.attribute("start").and_then(|it| it.parse::<u8>().ok());
                self.lists
                    .push(is_numbered.then_some(start.unwrap_or(1).into()));
            }
            (Role::List { .. }, true) => _ = self.lists.pop(),
            (Role::Item, false) => self.item(at),
            _ => {}
        }
        self.is_after_break |= tag.role != Role::Inline;
        if !matches!(tag.role, Role::Inline | Role::LineBreak) {
            self.owes_paragraph = self.plain.text.len() > self.item_start;
        }
        if is_paired && !tag.is_closing {
            let (format, is_whole) = tag.format();
            let (styles, unknown) = self.named(tag.attribute("class").unwrap_or_default());
            if !is_whole || !unknown.is_empty() {
                self.plain.unread.get_or_insert(tag.typed);
            }
            let format = (format != TextFormat::default()).then_some(Effect::Format(format));
            let open = self.open(styles.into_iter().chain(format));
            self.tags[tag.kind].push(open);
        }
    }

    /// Writes the marker that an author would have typed.
    fn item(&mut self, at: usize) {
        self.owes_paragraph = !self.plain.text.is_empty();
        let marker = match self.lists.last_mut() {
            Some(Some(number)) => format!("{}. ", std::mem::replace(number, *number + 1)),
            _ => "- ".into(),
        };
        self.write(&marker, at);
        self.item_start = self.plain.text.len();
    }

    /// Adds typed text, less the white space that markup beside it makes needless.
    fn words(&mut self, typed: &str, at: usize) {
        let kept = if self.is_after_break {
            typed.trim_start_matches([' ', '\n'])
        } else if self.plain.text.ends_with(' ') {
            typed.strip_prefix(' ').unwrap_or(typed)
        } else {
            typed
        };
        if !kept.is_empty() {
            self.write(kept, at + typed.len() - kept.len());
        }
    }

    fn write(&mut self, words: &str, at: usize) {
        let text = &mut self.plain.text;
        if std::mem::take(&mut self.owes_paragraph) && !text.ends_with(['\n', LINE_SEPARATOR]) {
            text.push('\n');
        }
        self.plain.origins.push((at, text.len()));
        text.push_str(words);
        self.is_after_break = false;
    }
}
