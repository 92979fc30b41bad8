//! Takes a face apart by how each part gets its inks. Black text and CMYK pictures bring their own, so that
//! even their smoothed edges get no others. Other pictures go through the profile. The rest is flat art.

use usvg::Transform;

use super::dye::{Dye, has_cmyk_pictures};
use crate::base::units::Rect;
use crate::output::raster::{Canvas, Raster, View};
use crate::scene::{Face, mapped, stretch};

/// Where pictures lie is painted this much coarser: an edge that is a little off looks the same.
const COARSENESS: u32 = 3;

pub(super) struct Plates {
    /// With all that brings its own inks in black.
    dark: Canvas,
    /// The same in white, and, if they are more than black text, in their colours and their black ink.
    light: Option<(Canvas, Option<[Canvas; 2]>)>,
    /// Coarsely, with pictures black and then white.
    pictures: Option<[Canvas; 2]>,
    /// In the coarse pixels. Bleed that was made from a picture's edge must get the same inks.
    trim: [usize; 4],
}

/// One row of a face.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Row {
    /// The colour of all that needs separating, and how much of that is pictures.
    pub colours: Vec<([u8; 3], u8)>,
    /// By column, the inks that are given, and how much of the pixel they cover.
    pub given: Vec<(usize, [u8; 4], u8)>,
}

impl Row {
    /// Flat art in these colours.
    pub fn of(colours: &[[u8; 3]]) -> Self {
        Self {
            colours: colours.iter().map(|colour| (*colour, 0)).collect(),
            given: Vec::new(),
        }
    }
}

impl Plates {
    pub fn paint(raster: &Raster, face: &Face, view: View) -> Self {
        let paint = |dye: Dye, view: View| {
            let layers = dye.layers(&face.layers, stretch(view.transform))?;
            Some(raster.paint_layers(&layers, view))
        };
        let both =
            |[first, second]: [Dye; 2], view| Some([paint(first, view)?, paint(second, view)?]);
        let share = 1.0 / COARSENESS as f32;
        let coarse = View {
            width: view.width.div_ceil(COARSENESS),
            height: view.height.div_ceil(COARSENESS),
            transform: Transform::from_scale(share, share).pre_concat(view.transform),
        };
        let (dark, light) = match both([Dye::Inked(0), Dye::Inked(255)], view) {
            Some([dark, light]) => {
                let inks =
                    has_cmyk_pictures(&face.layers).then(|| both([Dye::Colours, Dye::Black], view));
                (dark, Some((light, inks.flatten())))
            }
            None => (raster.paint_layers(&face.layers, view), None),
        };
        let trim = mapped(Rect::at_origin(face.size).to_f32(), coarse.transform);
        let [left, top, right, bottom] = trim.map_or([0.0, 0.0, f32::MAX, f32::MAX], Rect::to_f32);
        Self {
            dark,
            light,
            pictures: both(
                [false, true].map(|are_white| Dye::Pictures { are_white }),
                coarse,
            ),
            trim: [left + 1.0, top + 1.0, right - 2.0, bottom - 2.0].map(|edge| edge as usize),
        }
    }

    pub fn row(&self, y: usize, row: &mut Row) {
        let dark = line(&self.dark, y);
        row.colours.clear();
        row.colours.extend(dark.iter().map(|colour| (*colour, 0)));
        if let Some(pictures @ [coarse, _]) = &self.pictures {
            let [left, top, right, bottom] = self.trim;
            let inside = |at: usize, low: usize, high: usize, count: u32| {
                (at / COARSENESS as usize)
                    .min(high)
                    .max(low)
                    .min(count as usize - 1)
            };
            let [black, white] = pictures
                .each_ref()
                .map(|it| line(it, inside(y, top, bottom, coarse.height)));
            for (x, (_, share)) in row.colours.iter_mut().enumerate() {
                let x = inside(x, left, right, coarse.width);
                *share = cover(black[x], white[x]);
            }
        }
        row.given.clear();
        let Some((light, inks)) = self
            .light
            .as_ref()
            .filter(|(light, _)| line(light, y) != dark)
        else {
            return;
        };
        for (x, (dark, light)) in dark.iter().zip(line(light, y)).enumerate() {
            let cover = cover(*dark, *light);
            if cover == 0 {
                continue;
            }
            let given = inks.as_ref().map_or([0, 0, 0, cover], |[colours, black]| {
                let more = |canvas, channel: usize| {
                    line(canvas, y)[x][channel]
                        .saturating_sub(dark[channel])
                        .min(cover)
                };
                [
                    more(colours, 0),
                    more(colours, 1),
                    more(colours, 2),
                    more(black, 1),
                ]
            });
            let bare = u32::from(255 - cover).max(1);
            row.colours[x].0 = dark.map(|dimmed| (u32::from(dimmed) * 255 / bare).min(255) as u8);
            row.given.push((x, given, cover));
        }
    }
}

fn line(canvas: &Canvas, y: usize) -> &[[u8; 3]] {
    &canvas.pixels[y * canvas.width as usize..][..canvas.width as usize]
}

/// How much of a pixel something makes, from the pixel with it black and with it white.
fn cover(black: [u8; 3], white: [u8; 3]) -> u8 {
    let [red, green, blue] = [0, 1, 2].map(|channel| white[channel].saturating_sub(black[channel]));
    red.min(green).min(blue)
}
