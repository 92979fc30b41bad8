//! Text to set, and its styles.

use std::ops::Range;
use std::sync::Arc;

use super::frame::Align;
use crate::fonts::FontChoice;

/// Stands for an icon in the text.
pub(super) const ICON: char = '\u{fffc}';
/// Ends a line, but not its paragraph.
pub(super) const LINE_SEPARATOR: char = '\u{2028}';

/// The bytes of a list's bullet or number, with the space after it.
pub(super) type ListItem = Range<usize>;

/// OpenType features to turn on or off, such as `liga` and `smcp`.
pub(crate) type Features = Vec<([u8; 4], u32)>;

/// How some text is set. Lengths are in the caller's units.
#[derive(Clone)]
pub(crate) struct Style {
    pub font: Arc<FontChoice>,
    pub size: f32,
    /// The size that it takes in its line. Made-up small capitals are drawn smaller.
    pub full_size: f32,
    pub line_height: f32,
    pub letter_spacing: f32,
    pub word_spacing: f32,
    /// How far above the baseline the text sits.
    pub rise: f32,
    pub features: Features,
    /// The language whose forms of letters are wanted.
    pub language: Option<&'static str>,
    /// For a paragraph that starts in this style, in place of the frame's.
    pub align: Option<Align>,
    /// For a paragraph that starts in this style: the indent of its first line, and of the others.
    pub indents: [f32; 2],
    /// The language by whose rules words are parted at the end of a line.
    pub hyphenation: Option<hypher::Lang>,
}

impl Style {
    pub fn new(font: Arc<FontChoice>, size: f32) -> Self {
        Self {
            font,
            size,
            full_size: size,
            line_height: size * 1.25,
            letter_spacing: 0.0,
            word_spacing: 0.0,
            rise: 0.0,
            features: Features::default(),
            language: None,
            align: None,
            indents: [0.0; 2],
            hyphenation: None,
        }
    }

    /// How far a line in this style reaches above its baseline.
    pub fn above_baseline(&self) -> f32 {
        (self.line_height - self.full_size) / 2.0 + self.font.first.ascent * self.full_size
    }
}

/// Text to set. `\n` ends a paragraph.
#[derive(Default)]
pub(crate) struct Story {
    pub text: String,
    pub styles: Vec<Style>,
    /// In order.
    pub items: Vec<Range<usize>>,
    /// The space above each paragraph but the first.
    pub paragraph_gap: f32,
    pub(super) spans: Vec<Span>,
}

pub(super) struct Span {
    pub end: usize,
    pub style: usize,
    /// An icon's width, in heights.
    pub icon: Option<f32>,
}

impl Story {
    pub fn plain(text: &str, style: Style) -> Self {
        let mut story = Self {
            styles: vec![style],
            ..Self::default()
        };
        story.push(text, 0);
        story
    }

    /// Adds text in one of [`Self::styles`].
    pub fn push(&mut self, text: &str, style: usize) {
        self.text.push_str(text);
        let end = self.text.len();
        match self.spans.last_mut() {
            Some(last) if last.style == style && last.icon.is_none() => last.end = end,
            _ if text.is_empty() => {}
            _ => self.spans.push(Span {
                end,
                style,
                icon: None,
            }),
        }
    }

    /// Adds room for an icon that is `aspect` times as wide as it is high.
    pub fn push_icon(&mut self, aspect: f32, style: usize) {
        self.text.push(ICON);
        self.spans.push(Span {
            end: self.text.len(),
            style,
            icon: Some(aspect),
        });
    }
}
