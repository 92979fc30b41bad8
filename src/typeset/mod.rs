//! Sets text in lines.
//!
//! Takes styled text and a frame. Gives glyph runs. It shapes with the library that usvg uses, so
//! that text looks the same whichever of the two draws it, and it shapes each word only once.

mod atoms;
mod lettering;
mod lines;
mod markup;
mod place;
mod shape;

use std::sync::Arc;

use usvg::Rect;

pub(crate) use lettering::Lettering;
pub(crate) use lines::Outline;
pub(crate) use markup::{Marked, read_markup};
pub(crate) use shape::{Features, Typesetter};

use crate::fonts::FontChoice;
use crate::scene::Run;

/// Stands for an icon in the text.
pub(crate) const ICON: char = '\u{fffc}';

/// How some text is set. Lengths are in the caller's units.
#[derive(Clone)]
pub(crate) struct Style {
    pub font: Arc<FontChoice>,
    pub size: f32,
    pub line_height: f32,
    pub letter_spacing: f32,
    pub word_spacing: f32,
    /// How far above the baseline the text sits.
    pub rise: f32,
    pub features: Features,
}

impl Style {
    pub fn new(font: Arc<FontChoice>, size: f32) -> Self {
        Self {
            font,
            size,
            line_height: size * 1.25,
            letter_spacing: 0.0,
            word_spacing: 0.0,
            rise: 0.0,
            features: Features::default(),
        }
    }
}

/// Text to set. `\n` ends a line.
#[derive(Default)]
pub(crate) struct Story {
    pub text: String,
    pub styles: Vec<Style>,
    spans: Vec<Span>,
}

struct Span {
    end: usize,
    style: usize,
    /// An icon's width, in heights.
    icon: Option<f32>,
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

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Align {
    /// The side on which the text's own direction starts.
    #[default]
    Start,
    End,
    Left,
    Right,
    Centre,
    Justify,
}

/// Where text goes.
#[derive(Clone, Default)]
pub(crate) struct Frame {
    pub left: f32,
    /// With no width, lines are aligned on `left` and never wrap.
    pub width: Option<f32>,
    pub top: Top,
    /// Narrows the lines, for text in a shape that is not a rectangle.
    pub outline: Option<Arc<Outline>>,
    pub keeps_lines_whole: bool,
    pub most_lines: Option<usize>,
    pub align: Align,
    /// `None` lets each paragraph's first letter decide.
    pub is_right_to_left: Option<bool>,
}

#[derive(Clone, Copy)]
pub(crate) enum Top {
    /// The first baseline is here, and there is no bottom.
    Baseline(f32),
    /// Lines fill a box. `sink` is the share of the spare height that goes above them.
    Box { top: f32, height: f32, sink: f32 },
}

impl Default for Top {
    fn default() -> Self {
        Self::Box {
            top: 0.0,
            height: f32::INFINITY,
            sink: 0.0,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Overflow {
    TooWide,
    TooTall,
}

/// Text that has been set.
#[derive(Default)]
pub(crate) struct Block {
    pub runs: Vec<Run>,
    /// Where each icon goes, in the story's order.
    pub icons: Vec<Rect>,
    /// The widest line.
    pub width: f32,
    pub height: f32,
    /// The bottom of each line.
    pub line_ends: Vec<f32>,
    pub overflow: Option<Overflow>,
    /// Characters that no font has.
    pub missing: Vec<char>,
}

/// The steps in which text shrinks, as a share of its size.
const SHRINK_STEP: f32 = 0.01;

impl Typesetter {
    /// Sets a story, which needs at least one style. If it does not fit, it is made as large as
    /// fits, but no smaller than `least_scale` times its size.
    pub fn set(&self, story: &Story, frame: &Frame, least_scale: f32) -> Block {
        let atoms = atoms::split(self, story, frame.is_right_to_left);
        let attempt = |scale: f32| lines::fill(story, &atoms.atoms, frame, scale);
        let mut best = attempt(1.0);
        if best.overflow.is_some() && least_scale < 1.0 {
            let (mut fits, mut fails) = (least_scale, 1.0);
            best = attempt(least_scale);
            while best.overflow.is_none() && fails - fits > SHRINK_STEP {
                let middle = (fits + fails) / 2.0;
                match attempt(middle) {
                    lines if lines.overflow.is_none() => (best, fits) = (lines, middle),
                    _ => fails = middle,
                }
            }
        }
        place::block(story, &atoms, &best, frame)
    }
}
