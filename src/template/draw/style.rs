//! The properties that text inherits, and what they come to.

use std::str::FromStr;

use svgtypes::{Paint, PaintOrder, PaintOrderKind};
use usvg::tiny_skia_path::LineJoin;

use crate::fonts::{Axis, FontRequest, Fonts};
use crate::scene::{Colour, Ink, Run, TextOutline};
use crate::template::node::{Parts, user_units};
use crate::typeset::{self, Features};

/// Properties as written, with `""` for the default, but for those that build on the parent's.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Inherited<'a> {
    pub size: f32,
    pub weight: u16,
    pub is_italic: bool,
    /// In ems if it is a plain number, which is inherited as such.
    line_height: Option<(f32, bool)>,
    pub letter_spacing: f32,
    word_spacing: f32,
    pub rise: f32,
    family: &'a str,
    stretch: &'a str,
    variations: &'a str,
    features: &'a str,
    caps: &'a str,
    ligatures: &'a str,
    numerals: &'a str,
    kerning: &'a str,
    pub anchor: &'a str,
    pub align: &'a str,
    pub direction: &'a str,
    pub writing_mode: &'a str,
    pub baseline: &'a str,
    pub white_space: &'a str,
    pub case: &'a str,
    pub decoration: &'a str,
    pub visibility: &'a str,
    /// The values of [`PAINTS`].
    pub paints: [&'a str; 9],
}

pub(super) const PAINTS: [&str; 9] = [
    "fill",
    "fill-opacity",
    "stroke",
    "stroke-opacity",
    "stroke-width",
    "stroke-linejoin",
    "stroke-dasharray",
    "paint-order",
    "color",
];

impl<'a> Inherited<'a> {
    pub fn initial() -> Self {
        Self {
            size: 16.0,
            weight: 400,
            ..Self::default()
        }
    }

    /// The properties inside `element`.
    pub fn within(mut self, element: &'a Parts) -> Self {
        if let Some(size) = element.get("font-size") {
            self.size = font_size(size, self.size)
                .filter(|size| *size >= 0.0)
                .unwrap_or(self.size);
        }
        let length = |text| user_units(text, self.size, self.size);
        for (name, value) in element
            .attributes
            .iter()
            .filter(|(_, value)| &**value != "inherit")
        {
            let value = value.trim();
            match &**name {
                "font-weight" => self.weight = font_weight(value, self.weight),
                "font-style" => self.is_italic = value != "normal",
                "line-height" => {
                    let factor = value.parse().ok().filter(|factor: &f32| factor.is_finite());
                    self.line_height = factor
                        .map(|factor| (factor, true))
                        .or_else(|| Some((length(value)?, false)));
                }
                "letter-spacing" => self.letter_spacing = length(value).unwrap_or_default(),
                "word-spacing" => self.word_spacing = length(value).unwrap_or_default(),
                "baseline-shift" if value == "super" => self.rise += self.size * 0.5,
                "baseline-shift" if value == "sub" => self.rise -= self.size * 0.25,
                "baseline-shift" => self.rise += length(value).unwrap_or_default(),
                "font-family" => self.family = value,
                "font-stretch" => self.stretch = value,
                "font-variation-settings" => self.variations = value,
                "font-feature-settings" => self.features = value,
                "font-variant" | "font-variant-caps"
                    if value != "normal" || &**name == "font-variant" =>
                {
                    self.caps = value
                }
                "font-variant-ligatures" => self.ligatures = value,
                "font-variant-numeric" => self.numerals = value,
                "font-kerning" => self.kerning = value,
                "text-anchor" => self.anchor = value,
                "text-align" => self.align = value,
                "direction" => self.direction = value,
                "writing-mode" => self.writing_mode = value,
                "dominant-baseline" | "alignment-baseline" => self.baseline = value,
                "white-space" => self.white_space = value,
                "text-transform" => self.case = value,
                "text-decoration" | "text-decoration-line" if value != "none" => {
                    self.decoration = value
                }
                "visibility" => self.visibility = value,
                name => {
                    if let Some(index) = PAINTS.iter().position(|paint| *paint == name) {
                        self.paints[index] = value;
                    }
                }
            }
        }
        self
    }

    pub fn typeset_style(&self, fonts: &Fonts) -> typeset::Style {
        let request = FontRequest {
            weight: self.weight,
            is_italic: self.is_italic,
            stretch: stretch(self.stretch),
            axes: tagged_values(self.variations).collect(),
        };
        let mut style =
            typeset::Style::new(fonts.choose(self.family, &request), self.size.max(1e-4));
        if let Some((height, is_factor)) = self.line_height {
            style.line_height = height.max(0.0) * if is_factor { self.size } else { 1.0 };
        }
        typeset::Style {
            letter_spacing: self.letter_spacing,
            word_spacing: self.word_spacing,
            rise: self.rise,
            features: self.open_type_features(),
            ..style
        }
    }

    fn open_type_features(&self) -> Features {
        let spaced = if self.letter_spacing == 0.0 {
            ""
        } else {
            "none"
        };
        let kerning = if self.kerning == "none" {
            "no-kerning"
        } else {
            ""
        };
        let words = [self.caps, self.ligatures, self.numerals, spaced, kerning];
        let named = words.into_iter().flat_map(str::split_whitespace).flat_map(
            |word| -> &[(&[u8; 4], u32)] {
                match word {
                    "small-caps" => &[(b"smcp", 1)],
                    "all-small-caps" => &[(b"smcp", 1), (b"c2sc", 1)],
                    "none" | "no-common-ligatures" => &[(b"liga", 0), (b"clig", 0)],
                    "discretionary-ligatures" => &[(b"dlig", 1)],
                    "lining-nums" => &[(b"lnum", 1)],
                    "oldstyle-nums" => &[(b"onum", 1)],
                    "tabular-nums" => &[(b"tnum", 1)],
                    "proportional-nums" => &[(b"pnum", 1)],
                    "diagonal-fractions" => &[(b"frac", 1)],
                    "slashed-zero" => &[(b"zero", 1)],
                    "no-kerning" => &[(b"kern", 0)],
                    _ => &[],
                }
            },
        );
        let tagged = tagged_values(self.features).map(|(tag, value)| (tag, value as u32));
        named
            .map(|(tag, value)| (**tag, *value))
            .chain(tagged)
            .collect()
    }

    pub fn is_small_caps(&self) -> bool {
        self.caps.contains("small-caps")
    }

    pub fn is_visible(&self) -> bool {
        !matches!(self.visibility, "hidden" | "collapse") && self.size > 0.0
    }

    /// The ink of a run, or `None` if it takes more than flat colours.
    pub fn ink(&self, run: &Run, request: &FontRequest) -> Option<Ink> {
        let [
            fill,
            fill_opacity,
            stroke,
            stroke_opacity,
            width,
            join,
            dashes,
            order,
            current,
        ] = self.paints;
        let fill = colour(
            if fill.is_empty() { "black" } else { fill },
            fill_opacity,
            current,
        )?;
        let width = user_units(width, 0.0, self.size).unwrap_or(1.0);
        let stroke = colour(
            if stroke.is_empty() || width <= 0.0 {
                "none"
            } else {
                stroke
            },
            stroke_opacity,
            current,
        )?;
        if stroke.is_some() && !matches!(dashes, "" | "none") {
            return None;
        }
        let outline = stroke.map(|colour| {
            let order = PaintOrder::from_str(order).unwrap_or_default().order;
            let position = |kind| order.iter().position(|own| *own == kind);
            let join = match join {
                "round" => LineJoin::Round,
                "bevel" => LineJoin::Bevel,
                _ => LineJoin::Miter,
            };
            TextOutline {
                colour,
                width,
                join,
                is_behind: position(PaintOrderKind::Stroke) < position(PaintOrderKind::Fill),
            }
        });
        Some(
            Ink {
                fill,
                outline,
                is_slanted: false,
            }
            .standing_in(run, request),
        )
    }
}

/// A flat colour, no paint at all, or `None` for anything else.
fn colour(paint: &str, opacity: &str, current: &str) -> Option<Option<Colour>> {
    let solid = match Paint::from_str(paint).ok()? {
        Paint::None => return Some(None),
        Paint::Color(solid) => solid,
        Paint::CurrentColor => current.parse().unwrap_or(svgtypes::Color::black()),
        _ => return None,
    };
    let opacity = user_units(opacity, 1.0, 1.0).unwrap_or(1.0).clamp(0.0, 1.0);
    Some(Some([
        solid.red,
        solid.green,
        solid.blue,
        (f32::from(solid.alpha) * opacity).round() as u8,
    ]))
}

fn font_size(text: &str, parent: f32) -> Option<f32> {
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

fn font_weight(text: &str, parent: u16) -> u16 {
    match text {
        "normal" => 400,
        "bold" => 700,
        "bolder" => (parent + 300).min(900),
        "lighter" => parent.saturating_sub(300).max(100),
        number => number
            .parse()
            .map_or(parent, |weight: f32| weight.clamp(1.0, 1000.0) as u16),
    }
}

fn stretch(text: &str) -> u16 {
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
    widths
        .iter()
        .position(|width| *width == text)
        .map_or(5, |index| index as u16 + 1)
}

/// Reads `"wght" 650, "ss01"`.
fn tagged_values(text: &str) -> impl Iterator<Item = Axis> {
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
