//! The properties that text inherits, and what they come to.

use std::borrow::Cow;
use std::str::FromStr;

use rustybuzz::ttf_parser::ScriptMetrics;
use svgtypes::{Paint, PaintOrder, PaintOrderKind};
use usvg::tiny_skia_path::LineJoin;

use super::css::{
    Indent, font_size, font_weight, indent, stretch, tagged_values, variant, view_of,
};
use crate::fonts::{Font, FontRequest, Fonts};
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
    pub word_spacing: f32,
    /// Whether a spacing is a percentage, which SVG takes of the page and CSS of the em.
    pub has_spacing_in_percent: bool,
    pub rise: Rise,
    /// The size of the nearest `<svg>`, if it tells.
    pub view: Option<(f32, f32)>,
    /// Whether it is for readers of another language, or for another program.
    pub is_left_out: bool,
    /// Whether `font-kerning` and `kerning` turn it off.
    no_kerning: [bool; 2],
    has_one_optical_size: bool,
    pub keeps_spaces: bool,
    pub language: &'a str,
    pub hyphenates: bool,
    pub indent: Indent,
    pub family: &'a str,
    stretch: &'a str,
    variations: &'a str,
    pub features: &'a str,
    pub caps: &'a str,
    pub ligatures: &'a str,
    pub numerals: &'a str,
    pub anchor: &'a str,
    pub align: &'a str,
    pub direction: &'a str,
    pub writing_mode: &'a str,
    pub baseline: &'a str,
    pub white_space: &'a str,
    pub case: &'a str,
    /// For each of [`RULES`] that is on, the fill of the element that asked for it.
    pub rules: [Option<&'a str>; 3],
    /// Whether CSS 3 has a say in them, which usvg does not read.
    pub has_css_rules: bool,
    pub visibility: &'a str,
    /// The values of [`PAINTS`].
    pub paints: [&'a str; 12],
    /// The colour that rich markup gives it, in place of its fill.
    pub recoloured: Option<Colour>,
}

/// What `baseline-shift` adds up to, within one `<text>`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Rise {
    pub length: f32,
    /// How many times it says `super`, and `sub`.
    steps: [f32; 2],
    /// What those come to in wrapped text.
    by_size: f32,
}

pub(super) const RULES: [&str; 3] = ["underline", "overline", "line-through"];

const PAINTS: [&str; 12] = [
    "fill",
    "fill-opacity",
    "stroke",
    "stroke-opacity",
    "stroke-width",
    "stroke-linejoin",
    "stroke-dasharray",
    "paint-order",
    "color",
    "stroke-miterlimit",
    "stroke-linecap",
    "stroke-dashoffset",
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
        let size = self.size;
        let length = |text| user_units(text, size, size);
        let (mut rules, mut alignment) = ("", None);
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
                "letter-spacing" | "word-spacing" => {
                    let spacing = match &**name {
                        "letter-spacing" => &mut self.letter_spacing,
                        _ => &mut self.word_spacing,
                    };
                    *spacing = length(value).unwrap_or_default();
                    self.has_spacing_in_percent |= value.ends_with('%') && *spacing != 0.0;
                }
                "baseline-shift" if value == "super" => {
                    self.rise.steps[0] += 1.0;
                    self.rise.by_size += size * 0.5;
                }
                "baseline-shift" if value == "sub" => {
                    self.rise.steps[1] += 1.0;
                    self.rise.by_size -= size * 0.25;
                }
                "baseline-shift" => self.rise.length += length(value).unwrap_or_default(),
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
                "font-kerning" => self.no_kerning[0] = value == "none",
                "kerning" => self.no_kerning[1] = length(value) == Some(0.0),
                "font-optical-sizing" => self.has_one_optical_size = value == "none",
                "xml-space" => self.keeps_spaces = value == "preserve",
                "lang" => self.language = value,
                // As usvg has it, for all else on the card.
                "systemLanguage" => {
                    let is_english = |code: &str| code.trim().split('-').next() == Some("en");
                    self.is_left_out |= !value.split(',').any(is_english);
                }
                "requiredExtensions" => self.is_left_out = true,
                "requiredFeatures" => {
                    self.is_left_out |= !value.starts_with("http://www.w3.org/TR/SVG11/feature#");
                }
                "text-anchor" => self.anchor = value,
                "text-align" => self.align = value,
                "direction" => self.direction = value,
                "writing-mode" => self.writing_mode = value,
                "dominant-baseline" if value != "no-change" => self.baseline = value,
                "alignment-baseline" if !matches!(value, "auto" | "baseline") => {
                    alignment = Some(value)
                }
                "hyphens" => self.hyphenates = value == "auto",
                "text-indent" => self.indent = indent(value, size).unwrap_or_default(),
                "white-space" => self.white_space = value,
                "text-transform" => self.case = value,
                "text-decoration" | "text-decoration-line" if value != "none" => rules = value,
                "visibility" => self.visibility = value,
                name => {
                    if let Some(index) = PAINTS.iter().position(|paint| *paint == name) {
                        self.paints[index] = value;
                    }
                }
            }
        }
        self.baseline = alignment.unwrap_or(self.baseline);
        match &*element.name {
            "svg" => self.view = view_of(element),
            // Only the spans of a text are shifted, and it rules lines in its own colour.
            "text" => {
                self.rise = Rise::default();
                self.rules = self.rules.map(|rule| rule.and(Some(self.paints[0])));
            }
            _ => {}
        }
        if !rules.is_empty() {
            self.rule(element, rules);
        }
        self
    }

    fn rule(&mut self, element: &'a Parts, asked: &'a str) {
        let colour = (asked.split_whitespace())
            .chain(element.get("text-decoration-color"))
            .rfind(|word| word.parse::<svgtypes::Color>().is_ok());
        for (rule, name) in self.rules.iter_mut().zip(RULES) {
            if asked.split_whitespace().any(|word| word == name) {
                *rule = Some(colour.unwrap_or(self.paints[0]));
                self.has_css_rules |= colour.is_some() || element.get("text-decoration").is_none();
            }
        }
    }

    pub fn is_ruled(&self) -> bool {
        self.rules.iter().any(Option::is_some)
    }

    /// The colour of each of [`RULES`] that is on, or `None` if they take more than flat colours.
    pub fn rule_colours(&self) -> Option<[Option<Colour>; 3]> {
        let [_, opacity, stroke, .., current, _, _, _] = self.paints;
        let [under, over, through] = self.rules.map(|fill| {
            fill.map_or(Some(None), |fill| {
                colour(&self.shown(fill), opacity, current)
            })
        });
        matches!(stroke, "" | "none").then_some([under?, over?, through?])
    }

    /// What a fill of the text or of its lines comes to.
    pub fn shown(&self, fill: &'a str) -> Cow<'a, str> {
        match self.recoloured {
            Some(colour) => format!("#{:08x}", u32::from_be_bytes(colour)).into(),
            None if fill.is_empty() => "black".into(),
            None => fill.into(),
        }
    }

    /// The weight of bold words amid this text.
    pub fn bolder(&self) -> u16 {
        (self.weight + 300).clamp(700, 900)
    }

    pub fn is_kerned(&self) -> bool {
        self.no_kerning == [false; 2]
    }

    /// Text with no box is raised and lowered as its font says, which is what usvg does.
    pub fn typeset_style(&self, fonts: &Fonts, is_wrapped: bool) -> typeset::Style {
        let mut request = FontRequest {
            weight: self.weight,
            is_italic: self.is_italic,
            stretch: stretch(self.stretch),
            axes: tagged_values(self.variations).collect(),
        };
        let mut font = fonts.choose(self.family, &request);
        if !self.has_one_optical_size && font.first.has_optical_sizes() {
            request.axes.insert(0, (*b"opsz", self.size));
            font = fonts.choose(self.family, &request);
        }
        let stepped = if is_wrapped || self.rise.steps == [0.0; 2] {
            self.rise.by_size
        } else {
            let face = font.first.face();
            let step = |script: Option<ScriptMetrics>, usual| {
                script.map_or(usual, |script| font.first.to_em(script.y_offset))
            };
            let [up, down] = self.rise.steps;
            (up * step(face.superscript_metrics(), 0.4)
                - down * step(face.subscript_metrics(), 0.2))
                * self.size
        };
        let mut style = typeset::Style::new(font, self.size.max(1e-4));
        if let Some((height, is_factor)) = self.line_height {
            style.line_height = height.max(0.0) * if is_factor { self.size } else { 1.0 };
        }
        typeset::Style {
            letter_spacing: self.letter_spacing,
            word_spacing: self.word_spacing,
            rise: self.rise.length + stepped,
            features: self.open_type_features(),
            ..style
        }
    }

    pub fn open_type_features(&self) -> Features {
        let words = [self.caps, self.ligatures, self.numerals];
        let words = words.into_iter().flat_map(str::split_whitespace);
        let named = words.filter_map(variant).flatten();
        let kerning = (!self.is_kerned()).then_some((*b"kern", 0));
        let tagged = tagged_values(self.features).map(|(tag, value)| (tag, value as u32));
        (named
            .map(|(tag, value)| (**tag, *value))
            .chain(kerning)
            .chain(tagged))
        .collect()
    }

    pub fn is_small_caps(&self) -> bool {
        self.caps.contains("small-caps") || self.caps.contains("petite-caps")
    }

    /// Whether `font` lacks the small capitals that are asked for: those for small letters, and
    /// those for capitals.
    pub fn lacks_small_caps(&self, font: &Font) -> [bool; 2] {
        let is_all = self.caps.contains("all-small") || self.caps.contains("all-petite");
        let lacks = self.is_small_caps() && !font.has_feature(b"smcp")
            || is_all && !font.has_feature(b"c2sc");
        [lacks, lacks && is_all]
    }

    pub fn is_visible(&self) -> bool {
        !matches!(self.visibility, "hidden" | "collapse") && self.size > 0.0
    }

    /// The paints that are set, less those that make no difference to letters.
    pub fn paints_that_matter(&self) -> impl Iterator<Item = (&'static str, &'a str)> {
        let [_, _, stroke, _, _, join, dashes, ..] = self.paints;
        let is_mitred = !matches!(stroke, "" | "none") && !matches!(join, "round" | "bevel");
        let is_dashed = !matches!(dashes, "" | "none");
        PAINTS
            .into_iter()
            .zip(self.paints)
            .filter(move |(name, value)| match *name {
                _ if value.is_empty() => false,
                "stroke-miterlimit" => is_mitred && *value != "4",
                "stroke-linecap" | "stroke-dashoffset" => is_dashed,
                _ => true,
            })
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
            miter_limit,
            ..,
        ] = self.paints;
        let fill = colour(&self.shown(fill), fill_opacity, current)?;
        let is_intricate = !matches!(dashes, "" | "none")
            || width.ends_with('%')
            || !matches!(join, "round" | "bevel")
                && (join == "miter-clip"
                    || miter_limit.parse().is_ok_and(|limit: f32| limit != 4.0));
        let width = user_units(width, 1.0, self.size).unwrap_or(1.0);
        let stroke = colour(
            if stroke.is_empty() || width <= 0.0 {
                "none"
            } else {
                stroke
            },
            stroke_opacity,
            current,
        )?;
        if stroke.is_some() && is_intricate {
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
