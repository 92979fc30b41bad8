//! Chooses between the typesetter and usvg for text with no box, and readies what goes to usvg.
//!
//! The typesetter keeps what it draws as usvg would, and what usvg cannot draw. The rest goes to usvg
//! as it was written.

use std::sync::Arc;

use super::chunks::recased;
use super::painter::Painter;
use super::parse::EXACT_FONT;
use super::style::{Inherited, RULES};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::expr::unmarked;
use crate::fonts::Fonts;
use crate::template::node::{Child, Node, Parts};
use crate::template::preflight;
use crate::typeset::by_font;

/// Whether the typesetter may draw this style otherwise than usvg does.
pub(super) fn is_unusual(style: &Inherited) -> bool {
    style.is_ruled() || style.has_spacing_in_percent
}

/// Something about these words that usvg would ignore.
pub(super) fn beyond_usvg(words: &str, style: &Inherited, fonts: &Fonts) -> Option<&'static str> {
    let choice = style.typeset_style(fonts, false).font;
    let (font, request) = (&choice.first, &choice.request);
    let is_read = |(tag, value): &([u8; 4], u32)| match (tag, value) {
        (b"smcp", 1) => style.caps == "small-caps",
        (b"kern", 0) => !style.is_kerned(),
        _ => false,
    };
    let is_weight_read = request.weight == style.weight && style.weight.is_multiple_of(100);
    let needs = [
        (words.contains('\n'), "a line break"),
        (
            style.lacks_small_caps(font)[0],
            "small capitals that the font lacks",
        ),
        (
            !style.open_type_features().iter().all(is_read),
            "a font feature",
        ),
        (request.needs_thickening(font), "a bold that the font lacks"),
        (
            request.needs_slanting(font),
            "an italic that the font lacks",
        ),
        (
            font.has_axis(b"wght") && !is_weight_read,
            "this weight of a variable font",
        ),
        (
            style.has_css_rules
                && style.paints[0] != style.rules.into_iter().flatten().next().unwrap_or_default(),
            "the colour of a line",
        ),
    ];
    needs
        .into_iter()
        .find(|(is_needed, _)| *is_needed)
        .map(|(_, what)| what)
}

/// Whether usvg would draw these words worse: it runs only from left to right, and one letter that
/// the font lacks can take the whole line into another font.
pub(super) fn is_better_typeset(words: &str, style: &Inherited, fonts: &Fonts) -> bool {
    let font = &style.typeset_style(fonts, false).font.first;
    style.direction == "rtl"
        || !words.chars().all(|character| font.has(character))
        || beyond_usvg(words, style, fonts).is_some()
}

impl Painter<'_> {
    /// The text for usvg to draw, with a warning for what it will ignore. `style` is that inside it.
    pub(super) fn as_written(&mut self, text: &Arc<Node>, style: Inherited) -> Arc<Node> {
        self.readied(text, style, &mut ' ')
    }

    /// `last` is the character before the element.
    fn readied(&mut self, element: &Arc<Node>, style: Inherited, last: &mut char) -> Arc<Node> {
        let mut parts = element.to_parts();
        // usvg reads only the older names of these, wherever they were set.
        let is_text = &*element.name == "text";
        if is_text && style.has_css_rules {
            let rules = RULES
                .into_iter()
                .zip(style.rules)
                .filter(|(_, fill)| fill.is_some());
            parts = parts.with(
                "text-decoration",
                Vec::from_iter(rules.map(|(name, _)| name)).join(" "),
            );
        } else if let Some(rules) = element
            .get("text-decoration-line")
            .filter(|rules| *rules != "none")
        {
            parts = parts.with("text-decoration", rules);
        }
        if style.caps == "small-caps" && (is_text || element.get("font-variant-caps").is_some()) {
            parts = parts.with("font-variant", "small-caps");
        }
        parts.children.clear();
        if &*element.name == "tref" {
            self.check_reference(element);
        }
        for (index, child) in element.children.iter().enumerate() {
            let words = match child {
                Child::Text(words) => unmarked(words),
                Child::Element(inner) => {
                    let own = style.within(inner);
                    // usvg would show the spans inside a hidden one, and lose the text's place with it.
                    if inner.get("display") != Some("none") && !own.is_left_out {
                        parts = parts.holding(self.readied(inner, own, last));
                    }
                    continue;
                }
            };
            let words = recased(&words, *last, &style, &self.deck.lang);
            // usvg drops the space in `a<tspan> b</tspan>`.
            let opens_with_space = index == 0 && words.starts_with(' ') && !last.is_whitespace();
            let flows_on = &*element.name == "tspan" && element.get("x").is_none();
            if opens_with_space && flows_on && !style.keeps_spaces && !words.contains("  ") {
                parts = parts.with("xml-space", "preserve");
            }
            *last = words.chars().next_back().unwrap_or(*last);
            let is_shown = !words.trim().is_empty() && !style.is_left_out;
            let beyond =
                is_shown.then(|| beyond_usvg(words.trim(), &style, &self.typesetter.fonts));
            if let Some(what) = beyond.flatten() {
                let cause = format!(
                    "text that is on a path, upright or placed letter by letter cannot have {what}"
                );
                let fault = Diagnostic::warning(Code::SvgUnsupported, cause);
                self.found.push(
                    fault
                        .at((*element.place).clone())
                        .hint("make it ordinary text, or do without"),
                );
            }
            parts
                .children
                .extend(self.in_their_fonts(&words, &style, element));
        }
        parts.build()
    }

    /// The words, with a span around those that come from another font. usvg finds one itself only
    /// if both fonts give the whole line the same number of glyphs.
    fn in_their_fonts(&mut self, words: &str, style: &Inherited, element: &Node) -> Vec<Child> {
        let fonts = &self.typesetter.fonts;
        let choice = style.typeset_style(fonts, false).font;
        let mut stretches = by_font(fonts, &choice, words);
        stretches.dedup_by(|next, last| {
            let is_same = next.2.key == last.2.key;
            last.1 = if is_same { next.1 } else { last.1 };
            is_same
        });
        let mut children = Vec::new();
        for (start, end, font) in stretches {
            let stretch = Child::Text(words[start..end].into());
            if font.key == choice.first.key || words[start..end].trim().is_empty() {
                children.push(stretch);
                continue;
            }
            let borrowed = preflight::system_font(&font);
            self.found
                .extend(borrowed.map(|it| it.at((*element.place).clone())));
            let mut span = Parts::new("tspan", &element.place)
                .with("font-family", format!("{EXACT_FONT}{}", font.key.short()));
            span.children.push(stretch);
            children.push(Child::Element(span.build()));
        }
        children
    }

    fn check_reference(&mut self, tref: &Node) {
        let target = tref
            .get("href")
            .and_then(|href| self.find(href.strip_prefix('#')?));
        if target.is_none_or(|target| target.children.is_empty()) {
            let fault = Diagnostic::warning(
                Code::SvgUnsupported,
                "this `<tref>` finds no text in its own file",
            );
            self.found.push(
                fault
                    .at((*tref.place).clone())
                    .hint("write the words in its place"),
            );
        }
    }
}
