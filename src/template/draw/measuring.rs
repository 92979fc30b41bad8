//! What layout asks of the painter: the sizes of text and of art, before either is drawn.

use std::sync::Arc;

use super::painter::Painter;
use super::setting::{Draft, Measured};
use super::style::Inherited;
use super::viewport::Viewport;
use crate::base::cache::Key;
use crate::base::diagnostic::Diagnostic;
use crate::scene::Drawing;
use crate::template::node::{Child, Node, user_units};
use crate::typeset::Top;

/// The properties in force at some element.
#[derive(Clone, Copy)]
pub(in crate::template) struct Cascade<'a> {
    style: Inherited<'a>,
    /// What 100% means on the page.
    page: (f32, f32),
}

impl<'a> Cascade<'a> {
    pub fn initial(page: (f32, f32)) -> Self {
        let style = Inherited::initial();
        Self { style, page }
    }

    pub fn within(mut self, element: &'a Node) -> Self {
        self.style = self.style.within(element);
        self
    }

    pub fn em(&self) -> f32 {
        self.style.size
    }

    /// What 100% means.
    pub fn view(&self) -> (f32, f32) {
        self.style.view.unwrap_or(self.page)
    }

    /// What 100% means for a length that is neither across nor down.
    pub fn diagonal(&self) -> f32 {
        let (across, down) = self.view();
        across.hypot(down) / std::f32::consts::SQRT_2
    }

    pub fn stroke_width(&self) -> f32 {
        let [_, _, stroke, _, width, ..] = self.style.paints;
        match stroke {
            "" | "none" => 0.0,
            _ => user_units(width, self.diagonal(), self.em()).map_or(1.0, |width| width.max(0.0)),
        }
    }
}

pub(in crate::template) struct TextMeasure {
    /// The left, top, right and bottom of its lines, if any has something on it.
    pub edges: Option<[f32; 4]>,
    /// That of its largest letters before any shrinking, in points.
    pub size: f32,
    pub overflows: bool,
}

impl<'a> Painter<'a> {
    /// Breaks text into lines at this share of its size. It is read and shaped only the first time.
    /// Gives `None` for text that is left to usvg.
    pub fn measure_text(
        &mut self,
        text: &'a Node,
        inside: Cascade<'a>,
        unit: f32,
        scale: f32,
    ) -> Option<TextMeasure> {
        let (key, style) = (self.key_of_text(text), inside.style);
        if !(self.measured.get(&key)).is_some_and(|known| known.is_for(&style, unit)) {
            let first = self.found.len();
            let drafts = self.drafts(text, style, unit);
            // They are reported if the text is drawn, and only then.
            let found = self.found.split_off(first);
            let measured = Measured {
                style,
                unit,
                drafts: drafts?,
                found,
            };
            self.measured.insert(key, measured);
        }
        let mut all = TextMeasure {
            edges: None,
            size: 0.0,
            overflows: false,
        };
        for draft in &self.measured[&key].drafts {
            let (story, scales) = (&draft.setting.story, [draft.least_scale, scale]);
            let (edges, overflow) =
                (self.typesetter).measure(story, &draft.frame, &draft.words, scales);
            let join = |a: [f32; 4], b: [f32; 4]| {
                [
                    a[0].min(b[0]),
                    a[1].min(b[1]),
                    a[2].max(b[2]),
                    a[3].max(b[3]),
                ]
            };
            all.edges = all.edges.into_iter().chain(edges).reduce(join);
            all.size = (story.styles.iter()).fold(all.size, |most, it| most.max(it.size * unit));
            all.overflows |= overflow.is_some();
        }
        Some(all)
    }

    /// What was made of this text when it was measured.
    pub(super) fn take_drafts(
        &mut self,
        text: &Node,
        style: &Inherited,
        unit: f32,
    ) -> Option<Vec<Draft<'a>>> {
        if self.measured.is_empty() {
            return None;
        }
        let known = self.measured.remove(&self.key_of_text(text));
        let known = known.filter(|known| known.is_for(style, unit))?;
        self.found.extend(known.found);
        Some(known.drafts)
    }

    fn key_of_text(&self, text: &Node) -> Key {
        let own = text.key.and(Key(text.origin.into()));
        let shapes = text.references.iter().filter_map(|id| self.find(id));
        shapes.fold(own, |key, shape| key.and(shape.key))
    }

    /// The left, top, right and bottom of a text's shape, or else of one empty line of it.
    pub fn empty_text(&mut self, text: &'a Node, inside: Cascade<'a>) -> Option<[f32; 4]> {
        let first = self.found.len();
        let fitting = self.fitting(text, inside.em());
        self.found.truncate(first);
        let fitting = fitting.ok()?;
        let (mut style, mut start, view) = (inside.style, (0.0, 0.0), inside.view());
        // Editors keep the style and the place of the first line on a span.
        let mut next = Some(text);
        while let Some(span) = next {
            if &*span.name == "text" || !fitting.is_wrapped() {
                let read = |name: &str, whole: f32| user_units(span.get(name)?, whole, style.size);
                let (x, y) = (read("x", view.0), read("y", view.1));
                start = (x.unwrap_or(start.0), y.unwrap_or(start.1));
            }
            next = match span.children.first() {
                Some(Child::Element(inner)) if &*inner.name == "tspan" => Some(inner),
                _ => None,
            };
            style = next.map_or(style, |inner| style.within(inner));
        }
        let own = style.typeset_style(&self.typesetter.fonts, fitting.is_wrapped());
        let frame = fitting.frame(start, &style, &own.font.first);
        let (top, height) = match frame.top {
            Top::Box { top, height, .. } => (top, height),
            Top::Baseline(y) => (y - own.above_baseline(), own.line_height),
        };
        let right = frame.left + frame.width.unwrap_or_default();
        Some([frame.left, top, right, top + height])
    }

    /// The drawing of an element, apart from the page and the groups around it.
    pub fn in_own_units(&self, node: Arc<Node>) -> Result<Arc<Drawing>, Diagnostic> {
        let (width, height) = self.viewport.view;
        self.drawing(&Viewport::plain(width, height), &[], &[node])
    }
}
