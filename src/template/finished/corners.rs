//! Finds the rounded corners of a card that was scanned or saved with them.

use resvg::tiny_skia::Pixmap;

/// How far along the diagonal a corner's notch goes, as a share of its radius.
const NOTCH: f32 = 1.0 - std::f32::consts::FRAC_1_SQRT_2;
const LEAST_RADIUS_MM: f32 = 0.8;
const MOST_RADIUS_MM: f32 = 9.0;
/// Scanned paper is not quite white.
const PAPER: u8 = 228;

/// The radius of each corner in pixels, or 0: top left, top right, bottom left and bottom right.
/// The outer `rim` pixels may hold a cut line, and are passed over.
pub(super) fn radii(card: &Pixmap, per_mm: f32, rim: i32) -> [f32; 4] {
    let (width, height) = (card.width() as i32, card.height() as i32);
    let found = [0, 1, 2, 3].map(|corner| {
        let is_paper = |x: i32, y: i32| {
            let x = if corner % 2 == 0 { x } else { width - 1 - x };
            let y = if corner < 2 { y } else { height - 1 - y };
            let pixel = card.pixel(x as u32, y as u32);
            pixel.is_some_and(|it| it.red().min(it.green()).min(it.blue()) >= PAPER)
        };
        let most = (MOST_RADIUS_MM * per_mm).min(width.min(height) as f32 / 2.0);
        let first = (0..=rim).find(|at| is_paper(*at, *at))?;
        let depth = (first..(most * NOTCH) as i32).find(|at| !is_paper(*at, *at))?;
        let radius = (depth as f32 + 0.5) / NOTCH;
        // Beyond the arc the art reaches both edges, as that of a card with a white border does not.
        let beyond = (radius * 1.2) as i32;
        let has_edges = !is_paper(beyond, rim) && !is_paper(rim, beyond);
        (radius >= LEAST_RADIUS_MM * per_mm && has_edges).then_some(radius.min(most))
    });
    // One or two pale corners are part of the art.
    match found.iter().flatten().count() {
        0..3 => [0.0; 4],
        _ => found.map(Option::unwrap_or_default),
    }
}
