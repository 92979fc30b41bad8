//! Draws one card through the real program, and measures its pixels.

use std::io::Cursor;

use crate::support::{Folder, repository};

/// 254 dpi: ten pixels to the millimetre.
const PIXELS_PER_MM: f64 = 10.0;
pub const RED: [u8; 3] = [255, 0, 0];
pub const GREEN: [u8; 3] = [0, 255, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];
pub const YELLOW: [u8; 3] = [255, 255, 0];
pub const BLACK: [u8; 3] = [0; 3];
pub const WHITE: [u8; 3] = [255; 3];

/// A deck of 52 × 75 mm cards whose front is `front.svg`, up to its `[[cards]]`.
pub const HEAD: &str =
    "format = 1\n[deck]\nname = 'Test'\n[card]\nsize = '52x75mm'\nfront = 'front.svg'\n";

/// A template of the card with its bleed, in millimetres.
pub fn template(body: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' \
         xmlns:sodipodi='http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd' \
         width='58mm' height='81mm' viewBox='0 0 58 81'>{body}</svg>"
    )
}

/// A deck of one card, `a`, with these fields.
pub fn one_card(body: &str, fields: &str) -> Folder {
    let deck = format!("{HEAD}[[cards]]\nid = 'a'\nfields = {{ {fields} }}\n");
    Folder::with(&[("deck.toml", &deck), ("front.svg", &template(body))])
}

pub fn draw(body: &str, fields: &str) -> Image {
    one_card(body, fields).front("a")
}

impl Folder {
    /// Copies a file of the repository in.
    pub fn copy(&self, from: &str, to: &str) {
        self.write(to, std::fs::read(repository(from)).unwrap());
    }

    /// A card's front with its bleed, so that pixels are at the template's own coordinates.
    #[track_caller]
    pub fn front(&self, id: &str) -> Image {
        self.ok(&[
            "export", ".", "--format", "png", "--dpi", "254", "--bleed", "3mm", "-o", "out",
        ]);
        Image::read(&self.read(&format!("out/{id}.front.png")))
    }
}

#[derive(PartialEq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Image {
    pub fn read(file: &[u8]) -> Self {
        let mut decoder = png::Decoder::new(Cursor::new(file));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        let pixels = bytes
            .chunks(frame.color_type.samples())
            .map(|pixel| [pixel[0], pixel[1], pixel[2]]);
        Self {
            width: frame.width as usize,
            height: frame.height as usize,
            pixels: pixels.collect(),
        }
    }

    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        self.pixels[y * self.width + x]
    }

    /// The colour at a point in millimetres, with each channel rounded to none or all.
    pub fn at(&self, x: f64, y: f64) -> [u8; 3] {
        pure(self.pixel((x * PIXELS_PER_MM) as usize, (y * PIXELS_PER_MM) as usize))
    }

    fn points(&self, colour: [u8; 3]) -> impl Iterator<Item = (usize, usize)> {
        let found = self
            .pixels
            .iter()
            .enumerate()
            .filter(move |(_, pixel)| pure(**pixel) == colour);
        found.map(|(index, _)| (index % self.width, index / self.width))
    }

    /// How many square millimetres have this colour.
    pub fn area(&self, colour: [u8; 3]) -> f64 {
        self.points(colour).count() as f64 / PIXELS_PER_MM.powi(2)
    }

    /// Left, top, right and bottom of each band of rows that has this colour, in millimetres.
    pub fn lines(&self, colour: [u8; 3]) -> Vec<[f64; 4]> {
        let mut lines: Vec<[usize; 4]> = Vec::new();
        for (x, y) in self.points(colour) {
            match lines.last_mut() {
                Some(line) if y <= line[3] => {
                    *line = [line[0].min(x), line[1], line[2].max(x + 1), y + 1]
                }
                _ => lines.push([x, y, x + 1, y + 1]),
            }
        }
        lines
            .iter()
            .map(|line| line.map(|edge| edge as f64 / PIXELS_PER_MM))
            .collect()
    }

    /// Left, top, right and bottom of all that has this colour.
    #[track_caller]
    pub fn bounds(&self, colour: [u8; 3]) -> [f64; 4] {
        let join = |a: [f64; 4], b: [f64; 4]| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]];
        self.lines(colour)
            .into_iter()
            .reduce(join)
            .expect("nothing has this colour")
    }

    /// The share of 4 × 4 blocks whose colour clearly differs. Blocks even out anti-aliasing.
    pub fn difference(&self, other: &Self) -> f64 {
        assert!(self.width.abs_diff(other.width) <= 1 && self.height.abs_diff(other.height) <= 1);
        let (columns, rows) = (
            self.width.min(other.width) / 4,
            self.height.min(other.height) / 4,
        );
        let differs = |block: &usize| {
            let mean = |image: &Self, channel: usize| {
                let pixel = |index: usize| {
                    image.pixel(
                        block % columns * 4 + index % 4,
                        block / columns * 4 + index / 4,
                    )
                };
                (0..16)
                    .map(|index| u32::from(pixel(index)[channel]))
                    .sum::<u32>()
                    / 16
            };
            (0..3).any(|channel| mean(self, channel).abs_diff(mean(other, channel)) > 64)
        };
        (0..columns * rows).filter(differs).count() as f64 / (columns * rows) as f64
    }

    #[track_caller]
    pub fn assert_like(&self, other: &Self) {
        assert!(
            self.pixels.iter().any(|pixel| *pixel != WHITE),
            "the card is blank"
        );
        assert_eq!(self.difference(other), 0.0);
    }
}

fn pure(pixel: [u8; 3]) -> [u8; 3] {
    pixel.map(|channel| if channel < 128 { 0 } else { 255 })
}

#[track_caller]
pub fn assert_near<const N: usize>(found: [f64; N], wanted: [f64; N], tolerance: f64) {
    let is_near = found
        .iter()
        .zip(wanted)
        .all(|(found, wanted)| (found - wanted).abs() <= tolerance);
    assert!(is_near, "{found:?} is not {wanted:?}");
}
