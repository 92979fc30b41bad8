//! What a text asks of its font.

use usvg::fontdb::Style;

use super::font::{Axis, Font};

/// A font as CSS asks for one.
#[derive(Clone, Debug)]
pub(crate) struct FontRequest {
    pub weight: u16,
    pub is_italic: bool,
    /// From 1, the narrowest, to 9; normal is 5.
    pub stretch: u16,
    pub axes: Vec<Axis>,
}

impl Default for FontRequest {
    fn default() -> Self {
        Self {
            weight: 400,
            is_italic: false,
            stretch: 5,
            axes: Vec::new(),
        }
    }
}

impl FontRequest {
    /// Whether `font` is so much lighter than asked that it should be thickened.
    pub fn needs_thickening(&self, font: &Font) -> bool {
        self.weight >= 600 && font.info.weight.0 < 550 && !font.has_axis(b"wght") && !font.is_colour
    }

    /// Whether `font` is upright where an italic was asked for.
    pub fn needs_slanting(&self, font: &Font) -> bool {
        let can_lean = font.has_axis(b"ital") || font.has_axis(b"slnt");
        self.is_italic && font.info.style == Style::Normal && !can_lean && !font.is_colour
    }
}
