//! Stacks the strips of a column, over the tints of its call-outs.

use super::galley::Galley;
use super::strip::{CallOut, Strip, area, fill, height, shifted};
use crate::scene::Layer;

/// The bar down the side of a call-out, in points.
const BAR: f32 = 2.2;
/// The spaces between blocks grow by up to this share, to bring a column down to the foot.
const MOST_STRETCH: f32 = 0.6;

/// The layers of a column whose top left corner is the origin. It is stretched to `foot`, if near.
pub(super) fn column(galley: &Galley, strips: &[Strip], foot: f32) -> Vec<Layer> {
    let gaps: f32 = strips.iter().skip(1).map(|strip| strip.gap).sum();
    let stretch =
        Some((foot - height(strips)) / gaps).filter(|it| (0.0..=MOST_STRETCH).contains(it));
    let head = strips.first().and_then(|first| first.head.as_deref());
    let (mut layers, mut y) = (Vec::new(), 0.0);
    let mut call_outs: Vec<(CallOut, f32, f32)> = Vec::new();
    for (index, strip) in head.into_iter().chain(strips).enumerate() {
        if index > 0 {
            y += strip.gap * (1.0 + stretch.unwrap_or_default());
        }
        layers.extend(shifted(strip.layers.clone(), 0.0, y));
        for call_out in &strip.call_outs {
            match call_outs.iter_mut().find(|(open, ..)| open == call_out) {
                Some((.., bottom)) => *bottom = y + strip.height,
                None => call_outs.push((*call_out, y, y + strip.height)),
            }
        }
        y += strip.height;
    }
    let mut grounds = Vec::new();
    for (CallOut { left, width, .. }, top, bottom) in call_outs {
        let band = |width, colour| fill(area(left, top, width, bottom - top), colour);
        if !galley.faces.deck.low_ink {
            grounds.push(band(width, galley.tint(0.1)));
        }
        grounds.push(band(BAR, galley.tint(1.0)));
    }
    grounds.extend(layers);
    grounds
}
