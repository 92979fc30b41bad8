//! A layer's pixels, kept as runs so that flat colour takes little room and is quick to stamp.

use resvg::tiny_skia::{IntRect, Pixmap, PixmapMut};
use usvg::Transform;

use super::canvas::{Canvas, blend};

/// A shorter run of one colour is not worth its own entry.
const LEAST_FLAT_RUN: usize = 8;

#[derive(Default)]
pub(super) struct Sprite {
    runs: Vec<Stretch>,
    pixels: Vec<[u8; 4]>,
}

struct Stretch {
    /// Counted through the whole canvas.
    start: u32,
    length: u32,
    /// With no colour, the run takes the sprite's next pixels.
    colour: Option<[u8; 4]>,
}

impl Sprite {
    /// What `paint` puts in this `area` of a canvas. It is given `transform`, moved to suit.
    pub fn of(
        area: Option<IntRect>,
        canvas: &Canvas,
        transform: Transform,
        paint: &dyn Fn(&mut PixmapMut, Transform),
    ) -> Self {
        let mut sprite = Self::default();
        let pixmap = area.and_then(|area| Pixmap::new(area.width(), area.height()));
        let Some((area, mut pixmap)) = area.zip(pixmap) else {
            return sprite;
        };
        let transform = transform.post_translate(-area.x() as f32, -area.y() as f32);
        paint(&mut pixmap.as_mut(), transform);
        let (pixels, _) = pixmap.data().as_chunks::<4>();
        for (y, row) in (area.y() as u32..).zip(pixels.chunks_exact(area.width() as usize)) {
            sprite.add_row(y * canvas.width + area.x() as u32, row);
        }
        sprite.runs.shrink_to_fit();
        sprite.pixels.shrink_to_fit();
        sprite
    }

    fn add_row(&mut self, start: u32, row: &[[u8; 4]]) {
        let (mut mixed_from, mut x) = (0, 0);
        while x < row.len() {
            let (colour, from) = (row[x], x);
            let is_clear = colour[3] == 0;
            x += 1;
            // Most pixels of a photograph get no further than this.
            let far = from + LEAST_FLAT_RUN - 1;
            if !is_clear && (far >= row.len() || row[far] != colour) {
                continue;
            }
            while x < row.len() && row[x] == colour {
                x += 1;
            }
            if is_clear || x > far {
                self.add_mixed(start + mixed_from as u32, &row[mixed_from..from]);
                mixed_from = x;
                self.runs.extend((!is_clear).then_some(Stretch {
                    start: start + from as u32,
                    length: (x - from) as u32,
                    colour: Some(colour),
                }));
            }
        }
        self.add_mixed(start + mixed_from as u32, &row[mixed_from..]);
    }

    fn add_mixed(&mut self, start: u32, pixels: &[[u8; 4]]) {
        self.pixels.extend_from_slice(pixels);
        self.runs.extend((!pixels.is_empty()).then_some(Stretch {
            start,
            length: pixels.len() as u32,
            colour: None,
        }));
    }

    pub fn stamp(&self, canvas: &mut Canvas) {
        let mut pixels = self.pixels.iter();
        for run in &self.runs {
            let target = &mut canvas.pixels[run.start as usize..][..run.length as usize];
            match run.colour {
                Some([red, green, blue, 255]) => fill(target, [red, green, blue]),
                Some(colour) => target.iter_mut().for_each(|pixel| blend(pixel, colour)),
                None => {
                    target
                        .iter_mut()
                        .zip(&mut pixels)
                        .for_each(|(pixel, colour)| match *colour {
                            [red, green, blue, 255] => *pixel = [red, green, blue],
                            colour => blend(pixel, colour),
                        })
                }
            }
        }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.runs) + size_of_val(&*self.pixels) + 200
    }
}

/// As `fill`, which goes a byte at a time when a pixel has three.
fn fill(pixels: &mut [[u8; 3]], colour: [u8; 3]) {
    let (blocks, rest) = pixels.as_chunks_mut::<16>();
    blocks.fill([colour; 16]);
    rest.fill(colour);
}
