//! Gives a cell's text the looks that set some of its words apart from the rest.
//!
//! A look that the whole cell has is left out, as people colour rows to find their way in a sheet.

use std::borrow::Cow;

use crate::expr::{CellLook, Value};
use crate::table::cell::{self, Decimals};

/// A colour with no channel this far from black, or from white, is the sheet's ordinary ink.
const INK_MARGIN: u8 = 0x30;

/// What a style says of text. What is `None` stays as it is around that text.
#[derive(Clone, Copy, Default)]
pub(super) struct Font {
    pub bold: Option<bool>,
    pub italic: Option<bool>,
    pub underline: Option<bool>,
    pub level: Option<i8>,
    pub colour: Option<[u8; 3]>,
}

impl Font {
    pub const PLAIN: Self = Self {
        bold: Some(false),
        italic: Some(false),
        underline: Some(false),
        level: Some(0),
        colour: Some([0; 3]),
    };

    pub fn within(self, around: Self) -> Self {
        Self {
            bold: self.bold.or(around.bold),
            italic: self.italic.or(around.italic),
            underline: self.underline.or(around.underline),
            level: self.level.or(around.level),
            colour: self.colour.or(around.colour),
        }
    }

    fn look(self) -> CellLook {
        let is_ink = |rgb: &[u8; 3]| {
            rgb.iter().all(|it| *it < INK_MARGIN) || rgb.iter().all(|it| !*it < INK_MARGIN / 4)
        };
        let colour = self.colour.filter(|rgb| !is_ink(rgb));
        CellLook {
            is_bold: self.bold == Some(true),
            is_italic: self.italic == Some(true),
            is_underlined: self.underline == Some(true),
            level: self.level.unwrap_or(0),
            colour: colour.map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue])),
        }
    }
}

/// A cell's text as its file holds it, and where each of its fonts starts.
#[derive(Clone, Default)]
pub(super) struct Runs {
    pub text: String,
    starts: Vec<(usize, Font)>,
}

impl Runs {
    /// Sets the font of the text that is added from here on.
    pub fn start(&mut self, font: Font) {
        let here = self.text.len();
        self.starts.pop_if(|(start, _)| *start == here);
        self.starts.push((here, font));
    }

    pub fn may_differ(&self) -> bool {
        self.starts.iter().any(|(start, _)| *start > 0)
    }

    /// `read` with the spaces that calamine trims from a run that does not ask to keep them.
    /// openpyxl never asks for a run that is only a space.
    pub fn spaced<'t>(&self, read: &'t str) -> Cow<'t, str> {
        if !self.may_differ() {
            return read.into();
        }
        let whole = self.text.replace("_x000D_", "\r");
        let ink = |text: &str| String::from_iter(text.split_ascii_whitespace());
        if ink(&whole) == ink(read) {
            whole.into()
        } else {
            read.into()
        }
    }

    /// `value` is what the cell shows, in the font `own` unless a run has another.
    pub fn applied_to(&self, value: Value, own: Font) -> Value {
        let Some(text) = value.as_str().filter(|_| self.may_differ()) else {
            return value;
        };
        let mut looks = self.looks(own);
        // A number format may have added words of its own.
        if looks.len() != text.chars().filter(is_seen).count() {
            return value;
        }
        leave_out_shared(&mut looks);
        let mut seen = 0_usize;
        value.with_looks(text.chars().map(|letter| {
            if is_seen(&letter) {
                seen += 1;
                return (letter, looks[seen - 1]);
            }
            // Only a space inside a run has its look, so that marks lie close round their words.
            let is_inside = seen > 0 && looks.get(seen) == looks.get(seen - 1);
            let look = looks.get(seen).filter(|_| is_inside);
            (letter, look.copied().unwrap_or_default())
        }))
    }

    /// One for each character that can be seen.
    fn looks(&self, own: Font) -> Vec<CellLook> {
        let (mut looks, mut from) = (Vec::new(), (0, own));
        for &(end, next) in self.starts.iter().chain([&(self.text.len(), own)]) {
            // Excel writes a carriage return so.
            let words = self.text[from.0..end].replace("_x000D_", "");
            let shown = cell::value(&words, Decimals::Point).to_string();
            let count = shown.chars().filter(is_seen).count();
            looks.extend(std::iter::repeat_n(from.1.look(), count));
            from = (end, next.within(own));
        }
        looks
    }
}

fn is_seen(character: &char) -> bool {
    !cell::trimmed(character.encode_utf8(&mut [0; 4])).is_empty()
}

fn leave_out_shared(looks: &mut [CellLook]) {
    fn leave_out<T: Copy + Default + PartialEq>(
        looks: &mut [CellLook],
        part: fn(&mut CellLook) -> &mut T,
    ) {
        let first = looks.first_mut().map(|look| *part(look));
        if looks.iter_mut().all(|look| Some(*part(look)) == first) {
            looks.iter_mut().for_each(|it| *part(it) = T::default());
        }
    }
    leave_out(looks, |look| &mut look.is_bold);
    leave_out(looks, |look| &mut look.is_italic);
    leave_out(looks, |look| &mut look.is_underlined);
    leave_out(looks, |look| &mut look.level);
    leave_out(looks, |look| &mut look.colour);
}
