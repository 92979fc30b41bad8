//! A `<text>` on its way through the typesetter: its story, its styles and its icons.

use std::sync::Arc;

use usvg::Transform;

use super::fitting::{Bounds, Fitting, baseline_drop};
use super::style::Inherited;
use crate::base::diagnostic::Diagnostic;
use crate::fonts::Fonts;
use crate::scene::Ink;
use crate::template::node::Node;
use crate::typeset::{
    Frame, SetText, ShapedStory, Story, Style, has_dotless_i, patterns_of, to_upper,
};

/// The height of an icon's own drawing.
pub(super) const ICON_UNITS: f32 = 100.0;
/// The size of made-up small capitals, as browsers make them.
const SMALL_CAPS: f32 = 0.7;

/// One chunk of a `<text>`, set in lines.
#[derive(Default)]
pub(super) struct Setting<'a> {
    pub story: Story,
    pub block: SetText,
    /// The properties behind each of the story's styles.
    pub styles: Vec<Inherited<'a>>,
    pub icons: Vec<Icon>,
    /// The ink of each run, unless it takes more than flat colours.
    pub inks: Vec<Option<Ink>>,
}

impl<'a> Setting<'a> {
    /// The place of a style among the story's, where it is added if it is new.
    pub fn index_of(
        &mut self,
        style: Inherited<'a>,
        fitting: &Fitting,
        fonts: &Fonts,
        language: &str,
    ) -> usize {
        if let Some(index) = self
            .styles
            .iter()
            .take(64)
            .position(|known| *known == style)
        {
            return index;
        }
        let index = self.styles.len();
        let mut own = style.typeset_style(fonts, fitting.is_wrapped());
        if fitting.is_wrapped() {
            own.align = Some(fitting.alignment(&style).0);
            own.indents = style.indent.in_box(match &fitting.bounds {
                Bounds::Shape([left, _, right, _], _) => right - left,
                Bounds::Width(width) => *width,
                Bounds::None => 0.0,
            });
            own.hyphenation = style.hyphenates.then(|| patterns_of(language)).flatten();
        } else if let Some((first, set)) = self.styles.first().zip(self.story.styles.first()) {
            // The frame lowers the line for the first span, and each other has a baseline of its own.
            own.rise += baseline_drop(first.baseline, &set.font.first) * first.size
                - baseline_drop(style.baseline, &own.font.first) * style.size;
        }
        own.language = (style.is_small_caps() && has_dotless_i(language)).then_some("tr");
        let mut small = None;
        if style.lacks_small_caps(&own.font.first)[0] {
            own.features
                .retain(|(tag, _)| !matches!(tag, b"smcp" | b"c2sc"));
            small = Some(Style {
                size: own.size * SMALL_CAPS,
                ..own.clone()
            });
        }
        self.story.styles.extend(std::iter::once(own).chain(small));
        self.styles.resize(self.story.styles.len(), style);
        index
    }

    /// Whether it can be live text. Only rich markup has its lines drawn beside that.
    pub fn is_plain(&self, text: &Node) -> bool {
        self.block.runs.iter().zip(&self.inks).all(|(run, ink)| {
            let style = &self.styles[run.style];
            let has_plain_rules =
                !style.is_ruled() || text.is_rich() && style.rule_colours().is_some();
            ink.is_some() && !run.font.is_colour && has_plain_rules && style.is_visible()
        })
    }

    /// Adds words, and makes up the small capitals that their font lacks.
    pub fn push(&mut self, words: &str, index: usize, language: &str) {
        let style = &self.story.styles[index];
        let [shrinks_small, shrinks_capitals] =
            self.styles[index].lacks_small_caps(&style.font.first);
        if !shrinks_small {
            return self.story.push(words, index);
        }
        // `index_of` puts their style next.
        for character in words.chars() {
            let mut letter = [0; 4];
            let letter = character.encode_utf8(&mut letter);
            if character.is_lowercase() || shrinks_capitals && character.is_uppercase() {
                self.story.push(&to_upper(letter, language), index + 1);
            } else {
                self.story.push(letter, index);
            }
        }
    }
}

pub(super) struct Icon {
    pub node: Arc<Node>,
    pub width: f32,
}

impl Icon {
    /// From the icon's own units to its place in the text.
    pub fn placed_in(&self, area: usvg::Rect) -> Transform {
        Transform::from_translate(area.x(), area.y())
            .pre_scale(area.width() / self.width, area.height() / ICON_UNITS)
    }
}

/// One chunk of a `<text>`, shaped but not yet in lines.
pub(super) struct Draft<'a> {
    pub setting: Setting<'a>,
    pub fitting: Fitting,
    pub frame: Frame,
    pub words: ShapedStory,
    /// The least share of its size that it shrinks to by itself.
    pub least_scale: f32,
}

/// A text that layout has measured, kept until it is drawn.
pub(in crate::template) struct Measured<'a> {
    pub(super) style: Inherited<'a>,
    /// The points that one of its units prints as.
    pub(super) unit: f32,
    pub(super) drafts: Vec<Draft<'a>>,
    pub(super) found: Vec<Diagnostic>,
}

impl Measured<'_> {
    pub(super) fn is_for(&self, style: &Inherited, unit: f32) -> bool {
        self.unit == unit && self.style == *style
    }
}
