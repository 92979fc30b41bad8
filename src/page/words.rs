//! The words that deckpress itself puts on a sheet.

use usvg::Transform;
use usvg::tiny_skia_path::LineJoin;

use super::turned_at;
use crate::base::units::{Length, Size};
use crate::fonts::{DEFAULT_FAMILY, FontRequest};
use crate::impose::{Anchor, Caption, Label};
use crate::scene::{Ink, Layer, TextLayer, TextOutline};
use crate::typeset::{Align, Block, Frame, Story, Style, Top, Typesetter};

const BLACK: [u8; 3] = [0; 3];
const SET_NUMBER_SIZE: Length = Length::pt(6.0);
/// Below the safe zone, where a card has no text of its own, and above an ordinary miscut.
const SET_NUMBER_RISE: Length = Length::mm(1.4);

fn set(
    typesetter: &Typesetter,
    text: &str,
    size: Length,
    is_bold: bool,
    frame: Frame,
) -> (Story, Block) {
    let request = FontRequest {
        weight: if is_bold { 700 } else { 400 },
        ..FontRequest::default()
    };
    let story = Story::plain(
        text,
        Style::new(
            typesetter.fonts.choose(DEFAULT_FAMILY, &request),
            size.to_f32(),
        ),
    );
    let block = typesetter.set(
        &story,
        &Frame {
            top: Top::Baseline(0.0),
            is_right_to_left: Some(false),
            ..frame
        },
        1.0,
    );
    (story, block)
}

fn layer((story, block): (Story, Block), ink: Ink, transform: Transform) -> Layer {
    Layer::Text(TextLayer {
        transform,
        text: story.text,
        runs: block.runs.into_iter().map(|run| (run, ink)).collect(),
    })
}

pub(crate) fn caption(typesetter: &Typesetter, caption: &Caption) -> Layer {
    let (align, share) = match caption.anchor {
        Anchor::Start => (Align::Left, 0.0),
        Anchor::Middle => (Align::Centre, 0.5),
    };
    let width = caption.wrap.map(Length::to_f32);
    let frame = Frame {
        left: -share * width.unwrap_or_default(),
        width,
        align,
        ..Frame::default()
    };
    layer(
        set(typesetter, &caption.text, caption.size, caption.bold, frame),
        Ink::solid(BLACK),
        turned_at(caption.at, caption.turn),
    )
}

/// `name`, then `details`. The name is cut short to make room, and gives way altogether before the
/// details do.
pub(crate) fn label(
    typesetter: &Typesetter,
    room: &Label,
    name: &str,
    details: &str,
) -> Option<Layer> {
    let one_line = |text: &str| set(typesetter, text, room.size, false, Frame::default());
    let mut name: Vec<char> = name
        .chars()
        .map(|c| if c.is_control() { ' ' } else { c })
        .take(120)
        .collect();
    let mut ending = "";
    loop {
        let text = if name.is_empty() {
            details.into()
        } else {
            format!(
                "{}{ending} · {details}",
                String::from_iter(&name).trim_end()
            )
        };
        let (story, block) = one_line(&text);
        let is_printable = block.missing.is_empty()
            && block
                .runs
                .iter()
                .all(|run| !run.font.is_from_system && !run.font.is_colour);
        if is_printable && block.width <= room.width.to_f32() {
            return Some(layer(
                (story, block),
                Ink::solid(BLACK),
                turned_at(room.start, room.turn),
            ));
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
    let frame = Frame {
        align: Align::Centre,
        ..Frame::default()
    };
    let foot = Transform::from_translate(
        (card.width / 2.0).to_f32(),
        (card.height - SET_NUMBER_RISE).to_f32(),
    );
    layer(
        set(
            typesetter,
            &number.to_string(),
            SET_NUMBER_SIZE,
            true,
            frame,
        ),
        Ink {
            outline: Some(halo),
            ..Ink::solid(BLACK)
        },
        foot,
    )
}
