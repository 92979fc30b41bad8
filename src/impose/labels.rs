//! The words that deckpress itself puts on a sheet.

use usvg::tiny_skia_path::LineJoin;

use crate::base::units::{Length, Point, Size};
use crate::scene::{Layer, Run, TextOutline, Turn};
use crate::typeset::{Align, Frame, Lettering, Top, Typesetter};

const SET_NUMBER_SIZE: Length = Length::pt(6.0);
/// Below the safe zone, where a card has no text of its own, and above an ordinary miscut.
const SET_NUMBER_RISE: Length = Length::mm(1.4);

/// Free room for one line of text, which the caller words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Label {
    /// Where the baseline starts. The text turns about this point.
    pub start: Point,
    pub width: Length,
    /// The font size.
    pub size: Length,
    pub turn: Turn,
}

/// Fixed words, such as the ruler's length.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Caption {
    pub text: String,
    /// A point on the first baseline. The text turns about it.
    pub at: Point,
    /// Whether `at` is the middle of a line that does not wrap, and not its start.
    pub is_centred: bool,
    /// The font size.
    pub size: Length,
    pub turn: Turn,
    pub bold: bool,
    /// The width at which lines break.
    pub wrap: Option<Length>,
}

impl Caption {
    /// One upright line in the regular weight.
    pub fn new(text: impl Into<String>, at: Point, size: Length) -> Self {
        Self {
            text: text.into(),
            at,
            is_centred: false,
            size,
            turn: Turn::Upright,
            bold: false,
            wrap: None,
        }
    }
}

/// Left to right, with the first baseline through the origin.
fn frame(align: Align) -> Frame {
    Frame {
        top: Top::Baseline(0.0),
        is_right_to_left: Some(false),
        align,
        ..Frame::default()
    }
}

pub(super) fn caption(typesetter: &Typesetter, caption: &Caption) -> Layer {
    let mut frame = match caption.is_centred {
        true => frame(Align::Centre),
        false => frame(Align::Left),
    };
    frame.width = caption.wrap.map(Length::to_f32);
    let lettering = Lettering {
        is_bold: caption.bold,
        ..Lettering::plain(typesetter, caption.size.to_f32())
    };
    (lettering.set(&caption.text, &frame)).layer(caption.turn.at(caption.at))
}

/// `name`, then `details`. The name is cut short to make room, and gives way altogether before the
/// details do.
pub(crate) fn label(
    typesetter: &Typesetter,
    room: &Label,
    name: &str,
    details: &str,
) -> Option<Layer> {
    let lettering = Lettering::plain(typesetter, room.size.to_f32());
    let name = name.replace(char::is_control, " ");
    let mut name: Vec<char> = name.chars().take(120).collect();
    let mut ending = "";
    loop {
        let text = if name.is_empty() {
            details.into()
        } else {
            let name = String::from_iter(&name);
            format!("{}{ending} · {details}", name.trim_end())
        };
        let line = lettering.set(&text, &frame(Align::Start));
        let block = &line.block;
        let is_plain = |run: &Run| !run.font.is_from_system && !run.font.is_colour;
        let is_printable = block.missing.is_empty() && block.runs.iter().all(is_plain);
        if is_printable && block.width <= room.width.to_f32() {
            return Some(line.layer(room.turn.at(room.start)));
        }
        // A name that needs one of this computer's fonts is left off, as the deck never asked for it.
        let keep = if is_printable {
            name.len().checked_sub(1)? * 7 / 8
        } else {
            name.first().map(|_| 0)?
        };
        name.truncate(keep);
        ending = "…";
    }
}

/// A small number at the foot of a front, which shows on any colour.
pub(crate) fn set_number(typesetter: &Typesetter, number: u32, card: Size) -> Layer {
    let halo = TextOutline {
        colour: [255; 4],
        width: SET_NUMBER_SIZE.to_f32() / 4.0,
        join: LineJoin::Round,
        is_behind: true,
    };
    let mut lettering = Lettering::plain(typesetter, SET_NUMBER_SIZE.to_f32());
    (lettering.is_bold, lettering.ink.outline) = (true, Some(halo));
    let (x, y) = (card.width / 2.0, card.height - SET_NUMBER_RISE);
    (lettering.set(&number.to_string(), &frame(Align::Centre))).at(x.to_f32(), y.to_f32())
}
