//! The bold, italic and colour of some words inside a workbook's cell.
//!
//! They travel beside the cell's plain text, as a copy of it with a mark wherever the look changes.
//! The marks are Unicode's noncharacters, which are kept for such use inside a program.

use std::borrow::Cow;

/// Starts a mark. Its three low bits are bold, italic and underline.
const LOOK: u32 = 0xfde0;
const RAISED: u32 = 0xfde8;
const LOWERED: u32 = 0xfde9;
/// Its four low bits are one hexadecimal digit of a colour.
const DIGIT: u32 = 0xfdd0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct CellLook {
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_underlined: bool,
    /// 1 for a superscript, and -1 for a subscript.
    pub level: i8,
    /// As `0xRRGGBB`.
    pub colour: Option<u32>,
}

impl CellLook {
    fn write(self, text: &mut String) {
        let [bold, italic, underlined] =
            [self.is_bold, self.is_italic, self.is_underlined].map(u32::from);
        let level = (self.level != 0).then_some(if self.level > 0 { RAISED } else { LOWERED });
        let digits = |rgb: u32| (0..6).rev().map(move |at| DIGIT | (rgb >> (4 * at) & 0xf));
        let codes = [LOOK | bold | italic << 1 | underlined << 2].into_iter();
        let codes = (codes.chain(level)).chain(self.colour.into_iter().flat_map(digits));
        text.extend(codes.filter_map(char::from_u32));
    }

    fn read(&mut self, mark: char) {
        match u32::from(mark) {
            RAISED => self.level = 1,
            LOWERED => self.level = -1,
            code @ LOOK.. => {
                *self = Self {
                    is_bold: code & 1 != 0,
                    is_italic: code & 2 != 0,
                    is_underlined: code & 4 != 0,
                    ..Self::default()
                }
            }
            code => self.colour = Some((self.colour.unwrap_or(0) << 4 | code & 0xf) & 0xff_ffff),
        }
    }
}

fn is_mark(character: char) -> bool {
    (DIGIT..=LOWERED).contains(&character.into())
}

/// Each stretch of a marked text, with its look.
pub(crate) fn cell_looks(marked: &str) -> impl Iterator<Item = (&str, CellLook)> {
    looks_from(marked, CellLook::default()).filter(|(words, _)| !words.is_empty())
}

/// The last item has the look in which the text ends.
pub(super) fn looks_from(
    mut marked: &str,
    mut look: CellLook,
) -> impl Iterator<Item = (&str, CellLook)> {
    std::iter::from_fn(move || {
        if marked.is_empty() {
            return None;
        }
        let rest = marked.trim_start_matches(is_mark);
        let marks = marked[..marked.len() - rest.len()].chars();
        marks.for_each(|mark| look.read(mark));
        let words;
        (words, marked) = rest.split_at(rest.find(is_mark).unwrap_or(rest.len()));
        Some((words, look))
    })
}

pub(crate) fn unmarked(marked: &str) -> Cow<'_, str> {
    match marked.contains(is_mark) {
        true => marked.replace(is_mark, "").into(),
        false => marked.into(),
    }
}

/// The letters with their marks. The text ends plain, so that no look spreads to what follows it.
pub(super) fn marked(letters: impl Iterator<Item = (char, CellLook)>) -> String {
    let (mut text, mut last) = (String::new(), CellLook::default());
    for (letter, look) in letters {
        if std::mem::replace(&mut last, look) != look {
            look.write(&mut text);
        }
        text.push(letter);
    }
    if last != CellLook::default() {
        CellLook::default().write(&mut text);
    }
    text
}
