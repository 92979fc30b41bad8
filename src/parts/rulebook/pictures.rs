//! Rows of cards and other pictures, each with its caption beneath.

use std::sync::Arc;

use super::document::Illustration;
use super::galley::{Galley, Voice};
use super::strip::{self, Break, Strip, area};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::units::Length;
use crate::scene::Face;
use crate::typeset::Align;

/// The shorter side of a card that is given no width.
const CARD: Length = Length::mm(26.0);
const LEAST_WIDTH: Length = Length::mm(1.0);
/// A row shrinks to this share of its size before it takes a second line.
const LEAST_SCALE: f32 = 0.6;
/// Between pictures, in ems.
const GAP: f32 = 0.7;

struct SizedPicture<'a> {
    picture: &'a Illustration,
    face: Arc<Face>,
    width: f32,
}

impl SizedPicture<'_> {
    fn height(&self) -> f32 {
        self.width * (self.face.size.height / self.face.size.width) as f32
    }
}

impl Galley<'_> {
    fn figure<'p>(&mut self, picture: &'p Illustration) -> Option<SizedPicture<'p>> {
        let asked = (!picture.width.is_empty()).then(|| match picture.width.parse::<Length>() {
            Ok(width) if LEAST_WIDTH.fits(width) => Ok(width),
            _ => Err(Diagnostic::error(
                Code::WrongValue,
                format!("`{}` is not a width for a picture", picture.width),
            )
            .hint("a picture's title is its width, such as \"30mm\"; its caption goes in `![…]`")),
        });
        let asked = (asked.transpose()).map_err(|fault| self.report(fault, &picture.caption.place));
        let face = self.face(picture)?;
        let size = face.size;
        let usual = match picture.card() {
            Some(_) => CARD * (size.width / size.height).max(1.0),
            None => size.width,
        };
        let mut figure = SizedPicture {
            picture,
            face,
            width: asked.ok()?.unwrap_or(usual).to_f32(),
        };
        figure.width *= (self.tallest_picture / figure.height()).min(1.0);
        Some(figure)
    }

    /// The width of the widest picture, and of them all in one row.
    pub fn row_widths(&mut self, row: &[Illustration], voice: Voice) -> [f32; 2] {
        let widths = row.iter().filter_map(|it| Some(self.figure(it)?.width));
        let [widest, total] = widths.fold([0.0f32; 2], |[widest, total], width| {
            [widest.max(width), total + width + voice.size * GAP]
        });
        let widest = (widest * LEAST_SCALE).min(CARD.to_f32());
        [widest, (total - voice.size * GAP).max(widest)]
    }

    pub fn pictures(&mut self, row: &[Illustration], voice: Voice) -> Vec<Strip> {
        let mut figures: Vec<SizedPicture> = row.iter().filter_map(|it| self.figure(it)).collect();
        for figure in &mut figures {
            figure.width = figure.width.min(voice.width);
        }
        let gap = voice.size * GAP;
        let scale_of = |line: &[SizedPicture]| {
            let room = voice.width - gap * (line.len() - 1) as f32;
            (room / line.iter().map(|figure| figure.width).sum::<f32>()).min(1.0)
        };
        // The fewest lines that will do, filled evenly and all at one scale.
        let shape = (1..=figures.len()).find_map(|lines| {
            let length = figures.len().div_ceil(lines);
            let mut scales = figures.chunks(length).map(scale_of);
            let scale = scales.try_fold(1.0, |least: f32, scale| {
                (scale >= LEAST_SCALE).then_some(least.min(scale))
            });
            Some((length, scale?))
        });
        let Some((length, scale)) = shape else {
            return Vec::new();
        };
        figures.iter_mut().for_each(|figure| figure.width *= scale);
        let lines = figures.chunks(length);
        lines.map(|line| self.row(line, voice)).collect()
    }

    /// Pictures stand on one line, centred in their room.
    fn row(&mut self, figures: &[SizedPicture], voice: Voice) -> Strip {
        let gap = voice.size * GAP;
        let total = figures.iter().map(|it| it.width + gap).sum::<f32>() - gap;
        let foot = figures.iter().map(SizedPicture::height).fold(0.0, f32::max);
        let caption = Voice {
            size: (voice.size * 0.84).max(6.5),
            leading: 1.2,
            align: Align::Centre,
            is_italic: true,
            ..voice
        };
        let mut strip = Strip {
            gap,
            ..Strip::blank(foot, Break::Good)
        };
        let mut left = voice.left + (voice.width - total) / 2.0;
        for figure in figures {
            let (width, height) = (figure.width, figure.height());
            let rect = area(left, foot - height, width, height);
            strip.layers.push(strip::picture(&figure.face, rect));
            let (picture, place) = (figure.picture, &figure.picture.caption.place);
            if picture.card().is_none()
                && let Ok(path) = self.file_of(picture)
            {
                let at_size =
                    (self.faces).panel(&path, "picture", rect.size(), Length::ZERO, place);
                for advice in at_size.diagnostics {
                    self.report(advice, place);
                }
            }
            if !picture.caption.is_blank() {
                let room = match figures {
                    [_] => caption,
                    _ => caption.within(left, width),
                };
                let lines = self.lines(&picture.caption, room);
                strip.lay(foot + voice.size * 0.3, Strip::joined(lines));
            }
            left += width + gap;
        }
        strip
    }
}
