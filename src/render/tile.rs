//! The pixels that a pattern repeats: its tile, or of a tile far larger than the shape, the part that
//! shows.

use resvg::tiny_skia::{IntRect, IntSize, Pixmap, PixmapMut, PixmapPaint};
use usvg::{Group, Pattern, Rect, Transform};

use super::window::within;

/// A shorter side is never cut.
const LEAST_CUT_PIXELS: f32 = 256.0;
/// Sampling reads this many pixels beyond the last that shows.
const FRINGE: f32 = 3.0;

/// Paints a group's children.
pub(super) type Content<'a> = &'a dyn Fn(&Group, Transform, &mut PixmapMut);

pub(super) struct Tile {
    pub size: IntSize,
    /// Where the pattern's content goes. A shape may lie across the corners of four tiles.
    pub copies: Vec<(IntRect, Transform)>,
    /// From its pixels to the shape's coordinates.
    pub placing: Transform,
}

struct Side {
    /// In the pattern's coordinates.
    start: f32,
    pixels: f32,
    /// The first and the last pixel of each copy.
    copies: Vec<[f32; 2]>,
}

impl Tile {
    /// For a shape under `at`, of which only the pixels in `shown` are wanted, or else all.
    pub fn of(pattern: &Pattern, at: Transform, shown: Option<Rect>) -> Option<Self> {
        let (at, tile) = (at.pre_concat(pattern.transform()), pattern.rect());
        let (scale_x, scale_y) = at.get_scale();
        let shown = shown.and_then(|shown| shown.transform(at.invert()?));
        let columns = shown.map(|it| [it.left(), it.right()]);
        let across = Side::of(tile.x(), tile.width(), scale_x, columns);
        let rows = shown.map(|it| [it.top(), it.bottom()]);
        let down = Side::of(tile.y(), tile.height(), scale_y, rows);
        let size = IntSize::from_wh(across.pixels as u32, down.pixels as u32)?;
        let copy = |[left, right]: [f32; 2], [top, bottom]: [f32; 2]| {
            let column = |x: f32| x.round().clamp(0.0, across.pixels) as i32;
            let row = |y: f32| y.round().clamp(0.0, down.pixels) as i32;
            let area = IntRect::from_ltrb(column(left), row(top), column(right), row(bottom))?;
            let at = Transform::from_row(scale_x, 0.0, 0.0, scale_y, left, top);
            Some((area, at))
        };
        let pairs = (across.copies.iter()).flat_map(|x| down.copies.iter().map(move |y| (*x, *y)));
        Some(Self {
            size,
            copies: pairs.filter_map(|(x, y)| copy(x, y)).collect(),
            placing: (pattern.transform().pre_translate(across.start, down.start))
                .pre_scale(1.0 / scale_x, 1.0 / scale_y),
        })
    }

    pub fn painted(&self, root: &Group, content: Content) -> Option<Pixmap> {
        let mut tile = Pixmap::new(self.size.width(), self.size.height())?;
        for &(area, at) in &self.copies {
            if area.size() == self.size {
                content(root, at, &mut tile.as_mut());
                continue;
            }
            let mut copy = Pixmap::new(area.width(), area.height())?;
            content(root, within(area, at), &mut copy.as_mut());
            let (paint, unmoved) = (PixmapPaint::default(), Transform::identity());
            tile.draw_pixmap(area.x(), area.y(), copy.as_ref(), &paint, unmoved, None);
        }
        Some(tile)
    }
}

impl Side {
    fn of(start: f32, length: f32, scale: f32, shown: Option<[f32; 2]>) -> Self {
        let period = length * scale;
        let is_cut =
            |[from, to]: &[f32; 2]| period > LEAST_CUT_PIXELS.max(2.0 * (to - from) * scale);
        let Some([from, to]) = shown.filter(is_cut) else {
            return Self {
                start,
                pixels: period.round(),
                copies: vec![[0.0, period]],
            };
        };
        let skipped = ((from - start) * scale - FRINGE).floor();
        let first = -skipped.rem_euclid(period);
        Self {
            start: start + skipped / scale,
            pixels: ((to - start) * scale + FRINGE).ceil() - skipped,
            copies: [first, first + period].map(|it| [it, it + period]).into(),
        }
    }
}
