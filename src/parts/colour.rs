//! Tints and contrasts, worked out from the one colour that a deck gives.

pub(super) type Rgb = [u8; 3];

pub(super) const WHITE: Rgb = [255; 3];
pub(super) const BLACK: Rgb = [0; 3];
/// For a deck that names no colour.
pub(super) const SLATE: Rgb = [0x24, 0x41, 0x5f];
/// The contrast that small text needs, by the Web Content Accessibility Guidelines.
const LEAST_CONTRAST: f32 = 4.5;

/// `from`, moved a share of the way towards `to`.
pub(super) fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|i| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share).round() as u8)
}

/// Whether white can be read on this colour, and so this colour on white.
pub(super) fn is_dark(colour: Rgb) -> bool {
    let [red, green, blue] = colour.map(|part| (f32::from(part) / 255.0).powf(2.2));
    let luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    1.05 / (luminance + 0.05) >= LEAST_CONTRAST
}

/// The colour, darkened if need be until it can be read on white.
pub(super) fn legible(colour: Rgb) -> Rgb {
    (0..20u8)
        .map(|step| mix(colour, BLACK, f32::from(step) / 20.0))
        .find(|darker| is_dark(*darker))
        .unwrap_or(BLACK)
}
