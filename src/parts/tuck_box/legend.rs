//! The lines to cut and fold along, and the key to them.

use super::words::Words;
use crate::base::units::{Length, Point, Rect, Size};
use crate::scene::{Layer, Mark, Pen, Shade};
use crate::typeset::{Align, Frame, Lettering, Typesetter};

pub(super) const CUT: Pen = Pen::solid(Length::pt(0.5), 0.0);
/// Under the cut line, so that it shows on dark art.
pub(super) const CUT_HALO: Pen = Pen::solid(HALO, 1.0);
pub(super) const HALO: Length = Length::pt(1.05);
pub(super) const FOLD: Pen =
    Pen::dashed(Length::pt(0.35), 0.55, [Length::mm(1.6), Length::mm(1.2)]);
pub(super) const GLUE_GREY: u8 = 232;
/// The height of the key, with the space above it. A sheet always has room for this much.
pub(super) const KEY: Length = Length::mm(6.0);
const SAMPLE: Length = Length::mm(7.2);
pub(super) const TEXT: f32 = 8.0;

#[derive(Default)]
pub(super) struct Legend {
    pub marks: Vec<Mark>,
    pub words: Vec<Layer>,
}

impl Legend {
    /// The key, and as many of `lines` as `room` takes. The first of them is a title.
    pub fn new(typesetter: &Typesetter, words: &Words, lines: &[String], room: Rect) -> Self {
        let mut legend = Self::default();
        let drop = ((room.height() - KEY) / 4.0).min(Length::mm(5.0));
        let top = room.top + drop + KEY - Length::pt(f64::from(TEXT) * 1.25);
        legend.key(typesetter, words, Rect { top, ..room });
        let frame = Frame {
            width: Some(room.width().to_f32()),
            align: Align::Centre,
            ..Frame::default()
        };
        let mut y = (room.top + drop + KEY).to_f32() + TEXT;
        for (index, line) in lines.iter().enumerate() {
            let lettering = Lettering {
                is_bold: index == 0,
                ..Lettering::plain(typesetter, TEXT)
            };
            let line = lettering.fit(line, &frame);
            let bottom = y + line.block.height;
            if bottom > room.bottom.to_f32() {
                break;
            }
            legend.words.push(line.at(room.left.to_f32(), y));
            y = bottom + 1.5;
        }
        legend
    }

    fn key(&mut self, typesetter: &Typesetter, words: &Words, room: Rect) {
        let glue = Pen::Fill(Shade::Grey(f32::from(GLUE_GREY) / 255.0));
        let entries = [(CUT, words.cut), (FOLD, words.fold), (glue, words.glue)];
        let pitch = (room.width() / 3.0).min(Length::mm(24.0));
        let sample = SAMPLE.min(pitch / 3.0);
        let mut left = room.centre().x - pitch * 1.5 + (pitch - sample * 2.4) / 2.0;
        let middle = room.top + Length::pt(f64::from(TEXT) * 0.7);
        for (pen, word) in entries {
            self.marks.push(if pen == glue {
                let corner = Point::new(left, middle - Length::mm(1.3));
                Mark::rects(pen, [Rect::new(corner, Size::new(sample, Length::mm(2.6)))])
            } else {
                let ends = [left, left + sample].map(|x| Point::new(x, middle));
                Mark::lines(pen, [ends])
            });
            let frame = Frame {
                width: Some((sample * 1.5).to_f32()),
                ..Frame::default()
            };
            let word = Lettering::plain(typesetter, TEXT).fit(word, &frame);
            let x = left + sample * 1.2;
            self.words.push(word.at(x.to_f32(), room.top.to_f32()));
            left += pitch;
        }
    }
}
