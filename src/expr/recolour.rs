//! Moves the colours of a palette along with its main one.

use color::{Oklch, OpaqueColor, Srgb};

type Rgb = [u8; 3];

/// A main colour with less chroma than this is a grey, and has no hue to measure from.
const GREY: f32 = 0.01;
const CHROMA_STEPS: u8 = 32;

/// What `colour` becomes in a palette whose main colour changes `from` one `to` another. It takes
/// the `share` of the change in lightness that is given, and all the change in hue and chroma.
pub(super) fn recolour(colour: Rgb, from: Rgb, to: Rgb, share: f32) -> Rgb {
    if from == to {
        return colour;
    }
    let [[lightness, chroma, hue], from, to] = [colour, from, to].map(|[r, g, b]| {
        let colour = OpaqueColor::<Srgb>::from_rgb8(r, g, b);
        colour.convert::<Oklch>().components
    });
    // Black and white stay put, so a shade stays darker than the main colour, and a tint lighter.
    let moved = if lightness < from[0] {
        lightness * to[0] / from[0]
    } else {
        1.0 - (1.0 - lightness) * (1.0 - to[0]) / (1.0 - from[0]).max(f32::EPSILON)
    };
    let lightness = lightness + (moved - lightness) * share;
    let (chroma, hue) = if from[1] < GREY {
        (to[1], to[2])
    } else {
        (chroma * to[1] / from[1], hue + to[2] - from[2])
    };
    // Clipping a channel would shift the hue, so a colour that is out of gamut is dulled instead.
    let dulled = |step: u8| {
        let chroma = chroma * f32::from(step) / f32::from(CHROMA_STEPS);
        OpaqueColor::<Oklch>::new([lightness, chroma, hue]).convert::<Srgb>()
    };
    let is_in_gamut = |colour: &OpaqueColor<Srgb>| {
        (colour.components.iter()).all(|channel| (-0.002..=1.002).contains(channel))
    };
    let found = (0..=CHROMA_STEPS).rev().map(dulled).find(is_in_gamut);
    let found = found.unwrap_or_else(|| dulled(0)).to_rgba8();
    [found.r, found.g, found.b]
}
