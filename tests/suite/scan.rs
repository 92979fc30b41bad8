//! A page as pixels, drawn by a PDF reader that we did not write, and measured in millimetres.

use hayro::hayro_syntax::Pdf;
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache};

use crate::support::Folder;

pub type Colour = [u8; 3];
pub type Spot = [f64; 2];

pub const MM_PER_POINT: f64 = 25.4 / 72.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reader {
    Hayro,
    Poppler,
}

pub struct Scan {
    /// The page's width and height.
    pub size: Spot,
    pub per_mm: f64,
    columns: usize,
    channels: usize,
    bytes: Vec<u8>,
}

pub fn open(folder: &Folder, name: &str) -> Pdf {
    Pdf::new(folder.read(name)).unwrap()
}

impl Reader {
    /// Draws a page finely enough to find an edge to 0.05 mm. hayro shades each pixel by exactly
    /// how much of it is covered; Poppler moves edges to whole pixels.
    pub fn scan(self, folder: &Folder, name: &str, page: usize) -> Scan {
        let per_mm = if self == Self::Hayro { 8.0 } else { 30.0 };
        self.scan_at(folder, name, page, per_mm)
    }

    pub fn scan_at(self, folder: &Folder, name: &str, page: usize, per_mm: f64) -> Scan {
        let pdf = open(folder, name);
        let (width, height) = pdf.pages()[page].render_dimensions();
        let size = [width, height].map(|points| f64::from(points) * MM_PER_POINT);
        let (columns, channels, bytes) = match self {
            Self::Hayro => {
                let scale = (per_mm * MM_PER_POINT) as f32;
                let settings = PixmapSettings {
                    x_scale: scale,
                    y_scale: scale,
                    bg_color: WHITE,
                };
                let (cache, page) = (RenderCache::new(), &pdf.pages()[page]);
                let pixels = hayro::render(
                    page,
                    &cache,
                    &Default::default(),
                    &Default::default(),
                    &settings,
                );
                (pixels.width().into(), 4, pixels.data_as_u8_slice().to_vec())
            }
            Self::Poppler => {
                let (dpi, page) = ((per_mm * 25.4).to_string(), (page + 1).to_string());
                let options = [
                    "-r",
                    &dpi,
                    "-f",
                    &page,
                    "-l",
                    &page,
                    "-singlefile",
                    name,
                    "scan",
                ];
                folder.tool("pdftoppm", &options);
                let file = folder.read("scan.ppm");
                let [_, sizes, _, bytes] =
                    file.splitn(4, |&byte| byte == b'\n').collect::<Vec<_>>()[..]
                else {
                    panic!("not a PPM file");
                };
                let columns = str::from_utf8(sizes).unwrap().split(' ').next().unwrap();
                (columns.parse().unwrap(), 3, bytes.to_vec())
            }
        };
        Scan {
            size,
            per_mm,
            columns,
            channels,
            bytes,
        }
    }
}

impl Scan {
    pub fn from_png(file: &[u8], per_mm: f64) -> Self {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut bytes).unwrap();
        Self {
            size: [frame.width, frame.height].map(|pixels| f64::from(pixels) / per_mm),
            per_mm,
            columns: frame.width as usize,
            channels: frame.color_type.samples(),
            bytes,
        }
    }

    pub fn at(&self, [x, y]: Spot) -> Colour {
        let rows = self.bytes.len() / self.channels / self.columns;
        let column = ((x * self.per_mm) as usize).min(self.columns - 1);
        let row = ((y * self.per_mm) as usize).min(rows - 1);
        self.pixel(column, row)
    }

    /// The colour of the pixel in a column and a row.
    pub fn pixel(&self, column: usize, row: usize) -> Colour {
        let start = (row * self.columns + column) * self.channels;
        let bytes = &self.bytes[start..start + 3];
        [bytes[0], bytes[1], bytes[2]]
    }

    /// The pixels within `reach` of a spot along axis 0 (x) or 1 (y), with where their middles are.
    fn across(&self, spot: Spot, axis: usize, reach: f64) -> Vec<(f64, Colour)> {
        let [first, last] = [-reach, reach].map(|end| ((spot[axis] + end) * self.per_mm) as usize);
        let pixel = |index: usize| {
            let mut spot = spot;
            spot[axis] = (index as f64 + 0.5) / self.per_mm;
            (spot[axis], self.at(spot))
        };
        (first..=last).map(pixel).collect()
    }

    /// Where one flat colour gives way to another, within `reach` of a spot.
    #[track_caller]
    pub fn edge(&self, spot: Spot, axis: usize, reach: f64) -> f64 {
        let pixels = self.across(spot, axis, reach);
        let ((start, before), (_, after)) = (pixels[0], pixels[pixels.len() - 1]);
        let channel = (0..3)
            .max_by_key(|&i| before[i].abs_diff(after[i]))
            .unwrap();
        assert!(
            before[channel].abs_diff(after[channel]) > 60,
            "no edge at {spot:?}"
        );
        let from_after = |colour: Colour| f64::from(colour[channel]) - f64::from(after[channel]);
        let covered: f64 = pixels
            .iter()
            .map(|(_, colour)| from_after(*colour) / from_after(before))
            .sum();
        start + (covered - 0.5) / self.per_mm
    }

    /// The middle of a line that crosses white paper near a spot, and how much ink it has: its
    /// width, if it is black.
    pub fn line(&self, spot: Spot, axis: usize) -> Option<(f64, f64)> {
        let pixels = self.across(spot, axis, 0.6);
        let ink = |colour: Colour| 1.0 - f64::from(colour[1]) / 255.0;
        let total: f64 = pixels.iter().map(|(_, colour)| ink(*colour)).sum();
        let moment: f64 = pixels.iter().map(|(at, colour)| at * ink(*colour)).sum();
        (total > 0.1).then(|| (moment / total, total / self.per_mm))
    }
}

/// The largest difference in any channel.
pub fn difference(a: Colour, b: Colour) -> u8 {
    (0..3).map(|i| a[i].abs_diff(b[i])).max().unwrap()
}
