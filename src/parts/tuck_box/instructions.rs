//! The lines to cut and fold along, the key to them, and the steps to follow.

use super::net::Net;
use super::outline::mark;
use super::phrases::Phrases;
use crate::base::units::{Length, Point, Rect, Size};
use crate::parts::column;
use crate::scene::{Layer, Mark, Pen, Shade};
use crate::typeset::{Align, Lettering, Typesetter};

const CUT: Pen = Pen::solid(Length::pt(0.5), 0.0);
/// The white under the cut line, so that it shows on dark art.
pub(super) const HALO: Length = Length::pt(1.05);
const FOLD: Pen = Pen::dashed(Length::pt(0.35), 0.55, [Length::mm(1.6), Length::mm(1.2)]);
pub(super) const GLUE: Pen = Pen::Fill(Shade::Grey(0.91));
/// The height of the key, with the space above it. A sheet always has room for this much.
pub(super) const KEY: Length = Length::mm(6.0);
const SAMPLE: Length = Length::mm(7.2);
pub(super) const TEXT: f32 = 8.0;

pub(super) fn lines(net: &Net) -> [Mark; 3] {
    let folds = net.folds().into_iter().map(|fold| [fold.from, fold.to]);
    let outline = net.outline();
    let [halo, cut] = [Pen::solid(HALO, 1.0), CUT].map(|pen| mark(pen, [&outline[..]]));
    [Mark::lines(FOLD, folds), halo, cut]
}

/// The `lines` with their key, and as many of `steps` as `room` takes. The first step is a title.
pub(super) fn layers(
    typesetter: &Typesetter,
    phrases: &Phrases,
    mut lines: Vec<Mark>,
    steps: &[String],
    room: Rect,
) -> Vec<Layer> {
    let mut lettering = Lettering::plain(typesetter, TEXT);
    let drop = ((room.height() - KEY) / 4.0).min(Length::mm(5.0));
    let top = room.top + drop + KEY - Length::pt(f64::from(TEXT) * 1.25);
    let (samples, mut layers) = key(lettering, phrases, Rect { top, ..room });
    lines.extend(samples);
    layers.insert(0, Layer::marks(lines));
    let frame = column(room.width().to_f32(), Align::Centre);
    let mut y = (room.top + drop + KEY).to_f32() + TEXT;
    for (index, step) in steps.iter().enumerate() {
        lettering.is_bold = index == 0;
        let step = lettering.fit(step, &frame);
        let bottom = y + step.block.height;
        if bottom > room.bottom.to_f32() {
            break;
        }
        layers.push(step.at(room.left.to_f32(), y));
        y = bottom + 1.5;
    }
    layers
}

fn key(lettering: Lettering, phrases: &Phrases, room: Rect) -> (Vec<Mark>, Vec<Layer>) {
    let pitch = (room.width() / 3.0).min(Length::mm(24.0));
    let sample = SAMPLE.min(pitch / 3.0);
    let mut left = room.centre().x - pitch * 1.5 + (pitch - sample * 2.4) / 2.0;
    let middle = room.top + Length::pt(f64::from(TEXT) * 0.7);
    let frame = column((sample * 1.5).to_f32(), Align::default());
    let (mut samples, mut words) = (Vec::new(), Vec::new());
    let names = [phrases.cut, phrases.fold, phrases.glue];
    for (pen, word) in [CUT, FOLD, GLUE].into_iter().zip(names) {
        let mark = if pen == GLUE {
            let corner = Point::new(left, middle - Length::mm(1.3));
            Mark::rects(pen, [Rect::new(corner, Size::new(sample, Length::mm(2.6)))])
        } else {
            Mark::lines(pen, [[left, left + sample].map(|x| Point::new(x, middle))])
        };
        let (x, y) = ((left + sample * 1.2).to_f32(), room.top.to_f32());
        samples.push(mark);
        words.push(lettering.fit(word, &frame).at(x, y));
        left += pitch;
    }
    (samples, words)
}
