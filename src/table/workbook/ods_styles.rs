//! What the styles of an ODS file say of text.

use std::collections::HashMap;

use quick_xml::events::BytesStart;

use super::runs::Font;
use super::xml::attribute;
use crate::expr::Value;

#[derive(Clone, Copy, Default)]
pub(super) struct TextStyle {
    pub is_struck: bool,
    pub font: Font,
}

#[derive(Default)]
pub(super) struct TextStyles(HashMap<String, TextStyle>);

impl TextStyles {
    /// `properties` is the style's `text-properties`.
    pub fn add(&mut self, name: String, properties: &BytesStart) {
        let get = |name| attribute(properties, name);
        let is_other = |name, plain: &str| get(name).map(|value| value != plain);
        let is_heavy =
            |weight: String| weight == "bold" || weight.parse().is_ok_and(|it: u16| it >= 600);
        let is_automatic = is_other("use-window-font-color", "false") == Some(true);
        let colour = get("color").and_then(|colour| Value::from(&*colour).as_colour());
        let font = Font {
            bold: get("font-weight").map(is_heavy),
            italic: is_other("font-style", "normal"),
            underline: is_other("text-underline-style", "none"),
            level: get("text-position").map(|position| level(&position)),
            colour: if is_automatic {
                Font::PLAIN.colour
            } else {
                colour
            },
        };
        let is_struck = is_other("text-line-through-style", "none") == Some(true);
        self.0.insert(name, TextStyle { is_struck, font });
    }

    /// The style that this attribute names, if the element has the attribute.
    pub fn of(&self, element: &BytesStart, name: &str) -> Option<TextStyle> {
        if self.0.is_empty() {
            return None;
        }
        attribute(element, name).map(|style| self.0.get(&style).copied().unwrap_or_default())
    }
}

/// Of a position such as `super 58%` or `-33% 58%`.
fn level(position: &str) -> i8 {
    match position.split([' ', '%']).next().unwrap_or_default() {
        "super" => 1,
        "sub" => -1,
        share => share.parse::<f32>().map_or(0, |it| (it as i8).signum()),
    }
}
