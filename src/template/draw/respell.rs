//! Writes typeset text back as plain SVG, word by word, for usvg to draw under a filter, mask or
//! gradient.

use std::fmt::Write;
use std::sync::Arc;

use rustybuzz::ttf_parser::Tag;
use rustybuzz::{Feature, UnicodeBuffer};
use usvg::tiny_skia_path::{PathSegment, Point};

use super::parse::EXACT_FONT;
use super::setting::Setting;
use super::style::Inherited;
use super::underline;
use crate::fonts::Font;
use crate::scene::{Glyph, Ink, Run, matrix};
use crate::template::node::{Child, Node, Parts};

/// What belongs to the element as a whole, and so goes on the group that stands in for it.
const EFFECTS: [&str; 12] = [
    "id",
    "transform",
    "transform-origin",
    "opacity",
    "filter",
    "mask",
    "clip-path",
    "mix-blend-mode",
    "isolation",
    "systemLanguage",
    "requiredExtensions",
    "requiredFeatures",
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
    let mut on_top = Vec::new();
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
            let [under, over, through] = rules(
                run,
                &setting.story.styles[run.style].font.first,
                style,
                text,
            )
            .map(|rule| rule.map(Child::Element));
            group.children.extend(under.into_iter().chain(over));
            on_top.extend(through);
            let (words, shapes) = words(&span, run, style, &setting.story.text);
            if !shapes.is_empty() {
                let mut path = span.with("d", shapes).with("fill-rule", "nonzero");
                path.name = "path".into();
                let path = path.with("transform", matrix(made_up.lean(run)));
                on_top.push(Child::Element(path.build()));
            }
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
        }
        for (icon, area) in setting.icons.iter().zip(&setting.block.icons) {
            let placed =
                Parts::new("g", &text.place).with("transform", matrix(icon.placed_in(*area)));
            group = group.holding(placed.holding(icon.node.clone()).build());
        }
    }
    group = group.holding(upright.build());
    group.children.extend(on_top);
    group.build()
}

fn painted(element: Parts, style: &Inherited) -> Parts {
    let set = style.paints_that_matter();
    let element = set.fold(element, |element, (name, value)| element.with(name, value));
    match style.recoloured {
        Some(_) => element.with("fill", style.shown("")),
        None => element,
    }
}

fn in_font(span: Parts, run: &Run, style: &Inherited) -> Parts {
    let axis =
        |(tag, value): &([u8; 4], f32)| format!("'{}' {value}", String::from_utf8_lossy(tag));
    let axes: Vec<String> = run.font.axes.iter().map(axis).collect();
    let span = if style.is_kerned() {
        span
    } else {
        span.with("font-kerning", "none")
    };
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
        if has_small_caps(run, style) {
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

fn has_small_caps(run: &Run, style: &Inherited) -> bool {
    style.is_small_caps() && !style.lacks_small_caps(&run.font)[0]
}

/// The words of a run, and as path data those that usvg would give other glyphs: it knows few of a
/// font's features, and nothing of a word's neighbours. Those stay as unseen text, to be found.
fn words(paint: &Parts, run: &Run, style: &Inherited, text: &str) -> (Vec<Child>, String) {
    let (span, mut shapes) = (in_font(paint.clone(), run, style), String::new());
    let is_usual = style.letter_spacing == 0.0 && style.open_type_features().is_empty();
    let placed: Vec<_> = run.positions().collect();
    let bytes = |start: u32, end: u32| &text[start as usize..end as usize];
    let is_gap = |text: &str| text == " " || text == "\u{a0}" && style.word_spacing != 0.0;
    let words = placed.split(|(glyph, ..)| is_gap(bytes(glyph.text.start, glyph.text.end)));
    let word = |glyphs: &[(&Glyph, f32, f32)]| {
        let (first, x, _) = glyphs.first()?;
        let start = glyphs.iter().map(|(glyph, ..)| glyph.text.start).min()?;
        let end = glyphs.iter().map(|(glyph, ..)| glyph.text.end).max()?;
        let mut letters = bytes(start, end).to_owned();
        // A soft hyphen shows only where the typesetter broke the line at it.
        if glyphs.last().is_some_and(|(last, ..)| {
            last.advance > 0.0 && matches!(bytes(last.text.start, last.text.end), "" | "\u{ad}")
        }) {
            letters.push('-');
        }
        let mut word = span
            .clone()
            .with("x", x - first.x_offset * run.size)
            .with("y", run.y);
        let is_sure = run.font.is_colour || is_usual && letters.is_ascii();
        if !is_sure && !comes_out_as(&letters, glyphs, run, style) {
            glyphs
                .iter()
                .for_each(|placed| trace(*placed, run, &mut shapes));
            word = word.with("fill", "none").with("stroke", "none");
        }
        word.children.push(Child::Text(letters.into()));
        Some(Child::Element(word.build()))
    };
    (words.filter_map(word).collect(), shapes)
}

/// Whether usvg would draw the same shapes for these letters.
fn comes_out_as(
    letters: &str,
    glyphs: &[(&Glyph, f32, f32)],
    run: &Run,
    style: &Inherited,
) -> bool {
    let mut buffer = UnicodeBuffer::new();
    buffer.push_str(letters);
    let small_caps =
        has_small_caps(run, style).then(|| Feature::new(Tag::from_bytes(b"smcp"), 1, ..));
    let shaped = rustybuzz::shape(run.font.face(), small_caps.as_slice(), buffer);
    let theirs = shaped.glyph_infos().iter().map(|info| info.glyph_id as u16);
    theirs.eq(glyphs.iter().map(|(glyph, ..)| glyph.id))
}

fn trace((glyph, x, y): (&Glyph, f32, f32), run: &Run, data: &mut String) {
    let outline = run.font.outline(glyph.id);
    for segment in outline.iter().flat_map(|outline| outline.segments()) {
        let (command, points): (_, &[Point]) = match segment {
            PathSegment::MoveTo(a) => ('M', &[a]),
            PathSegment::LineTo(a) => ('L', &[a]),
            PathSegment::QuadTo(a, b) => ('Q', &[a, b]),
            PathSegment::CubicTo(a, b, c) => ('C', &[a, b, c]),
            PathSegment::Close => ('Z', &[]),
        };
        data.push(command);
        for point in points {
            _ = write!(
                data,
                "{} {} ",
                x + point.x * run.size,
                y + point.y * run.size
            );
        }
    }
}

/// The lines under, over and through a run.
fn rules(run: &Run, font: &Font, style: &Inherited, text: &Node) -> [Option<Arc<Node>>; 3] {
    let areas = underline::areas(run, font);
    std::array::from_fn(|index| {
        let (fill, [x, y, width, height]) = (style.rules[index]?, areas[index]);
        let rule = painted(Parts::new("rect", &text.place), style)
            .with("fill", style.shown(fill))
            .with("x", x)
            .with("y", y);
        Some(rule.with("width", width).with("height", height).build())
    })
}
