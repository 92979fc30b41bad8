//! The panel of a box that has no template for it: the deck's name, and how many cards there are.

use super::outline::{joined, mark, rounded};
use super::phrases::Phrases;
use crate::base::units::{Length, Point, Rect, Size};
use crate::parts::colour::Rgb;
use crate::parts::{body_family, column, heading_family};
use crate::scene::{Face, Ink, Layer, Mark, Pen, Shade, Stroke};
use crate::template::{Drawn, Faces, font_remarks};
use crate::typeset::{Align, Frame, Lettering, Top};

fn centred(width: f32, height: f32) -> Frame {
    Frame {
        left: -width / 2.0,
        top: Top::Box {
            top: 0.0,
            height,
            sink: 0.0,
        },
        ..column(width, Align::Centre)
    }
}

fn title<'a>(faces: &'a Faces, size: f32, colour: Rgb) -> Lettering<'a> {
    Lettering {
        typesetter: &faces.typesetter,
        family: heading_family(&faces.deck),
        is_bold: true,
        size: size.max(6.0),
        ink: Ink::solid(colour),
    }
}

/// A side or an end.
pub(super) fn narrow(faces: &Faces, size: Size, ink: Rgb) -> Drawn {
    let (width, height) = (size.width.to_f32(), size.height.to_f32());
    // A long name is set smaller before it takes a second line.
    let largest = (height * 0.4).min(width * 0.08);
    let one_line = width * 1.45 / faces.deck.name.chars().count() as f32;
    let name = title(faces, one_line.clamp(largest * 0.6, largest), ink)
        .fit(&faces.deck.name, &centred(width * 0.84, height * 0.75));
    let diagnostics = font_remarks(&name.story, &name.block);
    let top = (height - name.block.height) / 2.0;
    let face = Some(Face::new(size, vec![name.at(width / 2.0, top)]).into());
    Drawn { face, diagnostics }
}

/// The front or the back. The frame keeps clear of the thumb notch, and of a fold that strays.
pub(super) fn broad(faces: &Faces, size: Size, ink: Rgb) -> Drawn {
    let (width, height) = (size.width.to_f32(), size.height.to_f32());
    let unit = width.min(height) / 100.0;
    let inset = (12.0 * unit).min(19.0);
    let measure = width - 2.0 * inset - 10.0 * unit;
    let name = title(faces, 14.0 * unit, ink);
    let count = Lettering {
        family: body_family(&faces.deck),
        is_bold: false,
        ..title(faces, 6.0 * unit, ink)
    };
    let name = name.fit(&faces.deck.name, &centred(measure, height * 0.45));
    let cards = Phrases::label(&faces.deck.lang, faces.deck.boxed_copies());
    let count = count.fit(&cards, &centred(measure, height * 0.15));
    let mut diagnostics = font_remarks(&name.story, &name.block);
    diagnostics.extend(font_remarks(&count.story, &count.block));

    let gap = 6.0 * unit;
    let top = (height - name.block.height - 2.0 * gap - count.block.height) * 0.48;
    let (middle, rule) = (width / 2.0, top + name.block.height + gap);
    let pt = |points: f32| Length::pt(points.into());
    let (pip, arm, shade) = (1.6 * unit, 12.0 * unit, Shade::rgb(ink));
    let from_rule = |x: f32, y: f32| Point::new(pt(middle + x), pt(rule + y));
    let line = Pen::Stroke(Stroke::new(Length::pt(0.7), shade));
    let border = Rect::at_origin(size).grown(-pt(inset));
    let arms = [-1.0, 1.0].map(|way| [0.0, arm].map(|x| from_rule(way * (2.5 * pip + x), 0.0)));
    let diamond = [(-pip, 0.0), (0.0, -pip), (pip, 0.0), (0.0, pip)].map(|(x, y)| from_rule(x, y));
    let ornament = Layer::marks([
        mark(line, [&rounded(border, pt(3.0 * unit))[..]]),
        Mark::lines(line, arms),
        mark(Pen::Fill(shade), [&joined(diamond)[..]]),
    ]);
    let layers = vec![ornament, name.at(middle, top), count.at(middle, rule + gap)];
    let face = Some(Face::new(size, layers).into());
    Drawn { face, diagnostics }
}
