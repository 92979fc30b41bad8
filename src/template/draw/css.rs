//! Reads the values of the properties that text takes.

use crate::fonts::{Axis, WIDTHS};
use crate::template::node::{Parts, user_units};

pub(super) fn font_size(text: &str, parent: f32) -> Option<f32> {
    let named = [
        "xx-small", "x-small", "small", "medium", "large", "x-large", "xx-large",
    ];
    match text.trim() {
        "larger" => Some(parent * 1.2),
        "smaller" => Some(parent / 1.2),
        text => user_units(text, parent, parent).or_else(|| {
            Some(16.0 * 1.2_f32.powi(named.iter().position(|name| *name == text)? as i32 - 3))
        }),
    }
}

pub(super) fn font_weight(text: &str, parent: u16) -> u16 {
    match text {
        "normal" => 400,
        "bold" => 700,
        // The steps are those of usvg.
        "bolder" if parent == 400 => 700,
        "bolder" => (parent + 100).min(900),
        "lighter" if parent == 400 => 200,
        "lighter" => parent.saturating_sub(100).max(100),
        number => (number.parse::<f32>().ok())
            .filter(|weight| (1.0..=1000.0).contains(weight))
            .map_or(parent, |weight| weight as u16),
    }
}

/// A `text-indent`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Indent {
    length: f32,
    /// Of the box's width.
    share: f32,
    /// Whether it is for every line but the first.
    is_hanging: bool,
}

pub(super) fn indent(text: &str, em: f32) -> Option<Indent> {
    let mut words = text.split_whitespace().filter(|word| *word != "hanging");
    let length = words.next().filter(|_| words.next().is_none())?;
    let fixed = user_units(length, 0.0, em)?;
    Some(Indent {
        length: fixed,
        share: user_units(length, 1.0, em)? - fixed,
        is_hanging: text.contains("hanging"),
    })
}

impl Indent {
    /// The indent of a paragraph's first line, and of its others, in a box of this width.
    pub fn in_box(self, width: f32) -> [f32; 2] {
        match (self.length + self.share * width, self.is_hanging) {
            (indent, false) => [indent, 0.0],
            (indent, true) => [0.0, indent],
        }
    }
}

pub(super) fn stretch(text: &str) -> u16 {
    let widths = [
        "ultra-condensed",
        "extra-condensed",
        "condensed",
        "semi-condensed",
        "normal",
        "semi-expanded",
        "expanded",
        "extra-expanded",
        "ultra-expanded",
    ];
    let nearest = || {
        let percent: f32 = text.strip_suffix('%')?.parse().ok()?;
        let distance = |index: &usize| (WIDTHS[*index] - percent).abs();
        (0..WIDTHS.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    let text = match text {
        "narrower" => "condensed",
        "wider" => "expanded",
        _ => text,
    };
    widths
        .iter()
        .position(|width| *width == text)
        .or_else(nearest)
        .map_or(5, |index| index as u16 + 1)
}

/// Reads `"wght" 650, "ss01"`.
pub(super) fn tagged_values(text: &str) -> impl Iterator<Item = Axis> {
    text.split(',').filter_map(|setting| {
        let (tag, value) = setting
            .trim()
            .strip_prefix(['"', '\''])?
            .split_once(['"', '\''])?;
        let value = match value.trim() {
            "" | "on" => 1.0,
            "off" => 0.0,
            number => number
                .parse()
                .ok()
                .filter(|number: &f32| number.is_finite())?,
        };
        Some((tag.as_bytes().try_into().ok()?, value))
    })
}

/// The OpenType features for one word of `font-variant` or its longhands.
pub(super) fn variant(word: &str) -> Option<&'static [(&'static [u8; 4], u32)]> {
    Some(match word {
        "normal" | "common-ligatures" | "contextual" => &[],
        "no-discretionary-ligatures" | "no-historical-ligatures" => &[],
        "small-caps" | "petite-caps" => &[(b"smcp", 1)],
        "all-small-caps" | "all-petite-caps" => &[(b"smcp", 1), (b"c2sc", 1)],
        "titling-caps" => &[(b"titl", 1)],
        "none" | "no-common-ligatures" => &[(b"liga", 0), (b"clig", 0)],
        "discretionary-ligatures" => &[(b"dlig", 1)],
        "historical-ligatures" => &[(b"hlig", 1)],
        "no-contextual" => &[(b"calt", 0)],
        "lining-nums" => &[(b"lnum", 1)],
        "oldstyle-nums" => &[(b"onum", 1)],
        "tabular-nums" => &[(b"tnum", 1)],
        "proportional-nums" => &[(b"pnum", 1)],
        "diagonal-fractions" => &[(b"frac", 1)],
        "stacked-fractions" => &[(b"afrc", 1)],
        "ordinal" => &[(b"ordn", 1)],
        "slashed-zero" => &[(b"zero", 1)],
        _ => return None,
    })
}

/// What percentages inside an `<svg>` are of.
pub(super) fn view_of(svg: &Parts) -> Option<(f32, f32)> {
    if let Some(view) = svg
        .get("viewBox")
        .and_then(|view| view.parse::<svgtypes::ViewBox>().ok())
    {
        return Some((view.w as f32, view.h as f32));
    }
    let side = |name| {
        user_units(
            svg.get(name).filter(|side| !side.ends_with('%'))?,
            0.0,
            16.0,
        )
    };
    side("width").zip(side("height"))
}
