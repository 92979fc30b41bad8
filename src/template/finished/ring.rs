//! Makes the bleed of a round or hexagonal picture, with a mirror that stands along its outline.

use std::sync::Arc;

use usvg::Transform;

use super::border::{Border, PLACES};
use super::mirror::UNTRUSTED;
use crate::base::outline::{self, Outline};
use crate::base::units::{Length, Point, Rect};
use crate::pictures::{Model, Picture, Pixels};
use crate::scene::Layer;
use crate::template::bleed::Edges;

/// Without an `inset`, this many pixels of the edge are painted over: they are often half paper.
const FRINGE: f64 = 2.0;
/// Readers blend clear pixels with their neighbours, so this many keep a colour.
const BLENDED: f64 = 3.0;
const CLEAR: [u8; 4] = [255, 255, 255, 0];

/// What to lay over a picture that has `drawn` of bleed, to give it `wanted`.
pub(in crate::template) fn mirrored_around(
    edges: &Edges,
    piece: Outline,
    drawn: Length,
    wanted: Length,
    inset: Option<Length>,
) -> Option<Layer> {
    // The ring is one picture, so a bleed that is far wider than any printer drifts stays white.
    let wanted = wanted.min(piece.roundest() * 2.0);
    let (trim, pitch) = (Rect::at_origin(piece.size), edges.pitch(piece.size));
    let [across, down] = pitch.map(|side| Length::pt(side.into()));
    let pixel = across.max(down);
    let trusted = (inset.unwrap_or(UNTRUSTED).max(pixel * FRINGE)).min(piece.roundest() / 2.0);
    let dropped = inset.map_or(pixel * FRINGE, |_| trusted);
    let mirror = piece.around(trim.centre(), drawn - dropped);
    // Most of the picture is far from the mirror, which is quicker to tell.
    let middle = piece.roundest() * 0.95 + drawn - dropped - pixel * BLENDED;
    let inward = |at: Point, depth: Length| {
        let (out, angle) = outline::nearest(&mirror, at);
        let source = at.towards(angle, -out - depth);
        let [x, y] = [source.x / across, source.y / down].map(|it| it + f64::from(edges.margin));
        edges.pixmap.pixel(x as u32, y as u32)
    };
    let depths = [trusted - dropped, trusted + wanted].map(|depth| (depth / pixel).ceil() as i32);
    let border = Border::find(depths, pixel, |place, depth| {
        let (sin, cos) = (std::f64::consts::TAU * f64::from(place) / f64::from(PLACES)).sin_cos();
        let outside = Point::new(trim.width() * (0.5 + cos), trim.height() * (0.5 + sin));
        inward(outside, pixel * f64::from(depth))
    });
    let colour = |at: Point| {
        if at.distance(trim.centre()) < middle {
            return CLEAR;
        }
        let (out, _) = outline::nearest(&mirror, at);
        if out < -pixel * BLENDED || out > wanted - drawn + dropped + pixel * BLENDED {
            return CLEAR;
        }
        let depth = (trusted - dropped + out.max(Length::ZERO)).min(piece.roundest());
        let whole = (depth / pixel) as i32;
        let depth = depth + pixel * f64::from(border.folded(whole) - whole);
        let opacity = ((out / pixel + 0.5).clamp(0.0, 1.0) * 255.0) as u8;
        inward(at, depth).map_or(CLEAR, |it| [it.red(), it.green(), it.blue(), opacity])
    };
    let reach = (wanted / across.min(down)).ceil() + 1.0;
    let [width, height] = [trim.width() / across, trim.height() / down]
        .map(|side| (side.round() + 2.0 * reach) as u32);
    let at = |index: u32, pitch: Length| pitch * (f64::from(index) + 0.5 - reach);
    let row = |y| (0..width).map(move |x| Point::new(at(x, across), at(y, down)));
    let pixels = Pixels {
        width,
        height,
        samples: (0..height).flat_map(row).flat_map(colour).collect(),
        model: Model::Rgb,
        profile: None,
        is_opaque: false,
    };
    let ring = Layer::Picture {
        picture: Arc::new(Picture::of_pixels("bleed", &pixels)?),
        transform: Transform::from_scale(pitch[0], pitch[1])
            .pre_translate(-reach as f32, -reach as f32),
    };
    Some(Layer::clipped(vec![ring], piece.size, trim.grown(wanted)))
}
