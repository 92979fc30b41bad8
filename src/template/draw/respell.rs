//! Writes typeset text back as plain SVG, word by word, for usvg to draw under a filter, mask or
//! gradient.

use std::sync::Arc;

use super::parse::EXACT_FONT;
use super::style::{Inherited, PAINTS};
use super::text::Setting;
use crate::scene::{Glyph, Ink, Run, matrix};
use crate::template::node::{Child, Node, Parts};

/// What belongs to the element as a whole, and so goes on the group that stands in for it.
const EFFECTS: [&str; 9] = [
    "id",
    "transform",
    "transform-origin",
    "opacity",
    "filter",
    "mask",
    "clip-path",
    "mix-blend-mode",
    "isolation",
];
/// Undoes what the group's own parents say, because the words are in place already.
const IN_PLACE: [(&str, &str); 6] = [
    ("text-anchor", "start"),
    ("dominant-baseline", "auto"),
    ("direction", "ltr"),
    ("word-spacing", "0"),
    ("font-optical-sizing", "none"),
    ("font-style", "normal"),
];

pub(super) fn as_svg(text: &Node, settings: &[Setting]) -> Arc<Node> {
    let mut group = Parts::new("g", &text.place);
    group.attributes.extend(
        text.attributes
            .iter()
            .filter(|(name, _)| EFFECTS.contains(&&**name))
            .cloned(),
    );
    let blank = IN_PLACE
        .iter()
        .fold(Parts::new("text", &text.place), |blank, (name, value)| {
            blank.with(name, value)
        });
    // All in one element, so that a gradient spans the whole text.
    let mut upright = blank.clone();
    for setting in settings {
        for run in setting
            .block
            .runs
            .iter()
            .filter(|run| setting.styles[run.style].is_visible())
        {
            let style = &setting.styles[run.style];
            let made_up =
                Ink::solid([0; 3]).standing_in(run, &setting.story.styles[run.style].font.request);
            let mut span = painted(Parts::new("tspan", &text.place), style);
            if let Some(thickening) = made_up
                .outline
                .filter(|_| matches!(style.paints[2], "" | "none"))
            {
                let fill = span.get("fill").unwrap_or("black").to_owned();
                span = span
                    .with("stroke", fill)
                    .with("stroke-width", thickening.width)
                    .with("stroke-linejoin", "round");
            }
            let words = words(&in_font(span, run, style), run, &setting.story.text);
            if made_up.is_slanted {
                let leaning = blank.clone().with("transform", matrix(made_up.lean(run)));
                group = group.holding(
                    Parts {
                        children: words,
                        ..leaning
                    }
                    .build(),
                );
            } else {
                upright.children.extend(words);
            }
            group
                .children
                .extend(rules(run, style, text).map(Child::Element));
        }
        for (icon, area) in setting.icons.iter().zip(&setting.block.icons) {
            let placed =
                Parts::new("g", &text.place).with("transform", matrix(icon.placed_in(*area)));
            group = group.holding(placed.holding(icon.node.clone()).build());
        }
    }
    group.holding(upright.build()).build()
}

fn painted(element: Parts, style: &Inherited) -> Parts {
    let set = PAINTS
        .into_iter()
        .zip(style.paints)
        .filter(|(_, value)| !value.is_empty());
    set.fold(element, |element, (name, value)| element.with(name, value))
}

fn in_font(span: Parts, run: &Run, style: &Inherited) -> Parts {
    let axis =
        |(tag, value): &([u8; 4], f32)| format!("'{}' {value}", String::from_utf8_lossy(tag));
    let axes: Vec<String> = run.font.axes.iter().map(axis).collect();
    span.with(
        "font-family",
        format!("{EXACT_FONT}{}", run.font.key.short()),
    )
    .with("font-size", run.size)
    .with("font-weight", 400)
    .with(
        "font-variation-settings",
        if axes.is_empty() {
            "normal".into()
        } else {
            axes.join(",")
        },
    )
    .with(
        "font-variant",
        if style.is_small_caps() {
            "small-caps"
        } else {
            "normal"
        },
    )
    .with(
        "letter-spacing",
        style.letter_spacing * run.size / style.size,
    )
}

fn words(span: &Parts, run: &Run, text: &str) -> Vec<Child> {
    let placed: Vec<_> = run.positions().collect();
    let bytes = |start: u32, end: u32| &text[start as usize..end as usize];
    let words = placed.split(|(glyph, ..)| bytes(glyph.text.start, glyph.text.end) == " ");
    let word = |glyphs: &[(&Glyph, f32, f32)]| {
        let (first, x, _) = glyphs.first()?;
        let start = glyphs.iter().map(|(glyph, ..)| glyph.text.start).min()?;
        let end = glyphs.iter().map(|(glyph, ..)| glyph.text.end).max()?;
        let mut letters = bytes(start, end).to_owned();
        // A soft hyphen shows only where the typesetter broke the line at it.
        if glyphs.last().is_some_and(|(last, ..)| {
            last.advance > 0.0 && bytes(last.text.start, last.text.end) == "\u{ad}"
        }) {
            letters.push('-');
        }
        let mut word = span
            .clone()
            .with("x", x - first.x_offset * run.size)
            .with("y", run.y);
        word.children.push(Child::Text(letters.into()));
        Some(Child::Element(word.build()))
    };
    words.filter_map(word).collect()
}

/// Underlines and the like.
fn rules(run: &Run, style: &Inherited, text: &Node) -> impl Iterator<Item = Arc<Node>> {
    let heights = [
        ("underline", 0.1),
        ("line-through", -0.3),
        ("overline", -0.85),
    ];
    heights
        .into_iter()
        .filter(|(name, _)| style.decoration.contains(name))
        .map(|(_, drop)| {
            let rule = painted(Parts::new("rect", &text.place), style)
                .with("x", run.x)
                .with("y", run.y + drop * run.size);
            rule.with("width", run.width())
                .with("height", run.size * 0.06)
                .build()
        })
}
