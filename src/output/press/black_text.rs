//! Keeps black text apart from the art around it, so that even its smoothed edges get no colour.
//!
//! The face is painted twice, with that text black and with it white. The difference is how much
//! of each pixel the text covers, whatever lies over or under it.

use std::sync::Arc;

use crate::output::raster::{Canvas, Raster, View};
use crate::scene::{Colour, Face, Layer};

/// Takes in what drawing programs save for 100% black, such as `#231f20`.
const LIGHTEST: u8 = 0x24;
const MOST_TINT: u8 = 8;

/// A face's art, and how much of each pixel its black text covers, if it has any.
pub(super) fn paint(raster: &Raster, layers: &[Layer], view: View) -> (Canvas, Option<Vec<u8>>) {
    let (Some(black), Some(white)) = (recoloured(layers, 0), recoloured(layers, 255)) else {
        return (raster.paint_layers(layers, view), None);
    };
    let (mut art, with_white) = (
        raster.paint_layers(&black, view),
        raster.paint_layers(&white, view),
    );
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
    let recolour = |colour: &mut Colour| {
        let [r, g, b, opacity] = *colour;
        let lightest = r.max(g).max(b);
        let is_black = lightest <= LIGHTEST && lightest - r.min(g).min(b) <= MOST_TINT;
        if is_black {
            *colour = [grey, grey, grey, opacity];
        }
        is_black
    };
    for layer in &mut layers {
        if let Layer::Text(text) = layer {
            for (_, ink) in &mut text.runs {
                has_black |= ink.fill.as_mut().is_some_and(recolour);
                has_black |= (ink.outline.as_mut()).is_some_and(|it| recolour(&mut it.colour));
            }
        } else if let Layer::Face(placed) = layer
            && let Some(inner) = recoloured(&placed.face.layers, grey)
        {
            (placed.face, has_black) = (Arc::new(Face::new(placed.face.size, inner)), true);
        }
    }
    has_black.then_some(layers)
}
