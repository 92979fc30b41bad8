//! Keeps black text apart from the art around it, so that even its smoothed edges get no colour.
//!
//! The face is painted twice, with that text black and with it white. The difference is how much
//! of each pixel the text covers, whatever lies over or under it.

use crate::output::raster::{Canvas, Raster, View};
use crate::scene::{Colour, Layer};

/// Takes in what drawing programs save for 100% black, such as `#231f20`.
const LIGHTEST: u8 = 0x24;
const MOST_TINT: u8 = 8;

/// A face's art, and how much of each pixel its black text covers, if it has any.
pub(super) fn paint(raster: &Raster, layers: &[Layer], view: View) -> (Canvas, Option<Vec<u8>>) {
    let (Some(black), Some(white)) = (recoloured(layers, 0), recoloured(layers, 255)) else {
        return (raster.paint(layers, view), None);
    };
    let (mut art, with_white) = (raster.paint(&black, view), raster.paint(&white, view));
    let width = art.width as usize;
    let mut cover = vec![0; art.pixels.len()];
    let rows = art
        .pixels
        .chunks_exact_mut(width)
        .zip(with_white.pixels.chunks_exact(width));
    for ((row, with_white), cover) in rows.zip(cover.chunks_exact_mut(width)) {
        if row == with_white {
            continue;
        }
        for ((pixel, with_white), cover) in row.iter_mut().zip(with_white).zip(cover) {
            *cover = with_white[1].saturating_sub(pixel[1]);
            let bare = u32::from(255 - *cover).max(1);
            if *cover > 0 {
                *pixel = pixel.map(|dimmed| (u32::from(dimmed) * 255 / bare).min(255) as u8);
            }
        }
    }
    (art, Some(cover))
}

/// Lays the text over one row of the art's inks.
pub(super) fn print_over(inks: &mut [[u8; 4]], cover: &[u8]) {
    for (inks, &cover) in inks.iter_mut().zip(cover).filter(|(_, cover)| **cover > 0) {
        *inks = inks.map(|ink| (u32::from(ink) * u32::from(255 - cover) / 255) as u8);
        inks[3] += cover;
    }
}

/// The layers with their black text in this grey, or `None` if they have no black text.
fn recoloured(layers: &[Layer], grey: u8) -> Option<Vec<Layer>> {
    let (mut layers, mut has_black) = (layers.to_vec(), false);
    let mut recolour = |colour: &mut Colour| {
        let [r, g, b, opacity] = *colour;
        let lightest = r.max(g).max(b);
        if lightest <= LIGHTEST && lightest - r.min(g).min(b) <= MOST_TINT {
            (*colour, has_black) = ([grey, grey, grey, opacity], true);
        }
    };
    for layer in &mut layers {
        let Layer::Text(text) = layer else { continue };
        for (_, ink) in &mut text.runs {
            ink.fill.iter_mut().for_each(&mut recolour);
            ink.outline
                .iter_mut()
                .for_each(|outline| recolour(&mut outline.colour));
        }
    }
    has_black.then_some(layers)
}
