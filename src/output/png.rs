//! PNG files, with their resolution recorded.

use png::{
    BitDepth, ColorType, DeflateCompression, Encoder, Filter, PixelDimensions, SrgbRenderingIntent,
    Unit,
};

use super::raster::{Canvas, Raster, View};
use crate::scene::Page;

const METRES_PER_INCH: f64 = 0.0254;
const LEAST_FLAT_SHARE: f32 = 0.8;
/// A prime, so that samples do not fall in columns.
const SAMPLE_STEP: usize = 211;

pub(crate) fn encode(canvas: &Canvas, dpi: f64) -> Vec<u8> {
    file(canvas, ColorType::Rgb, canvas.pixels.as_flattened(), dpi)
}

/// A page that is cut out is clear around its edge, and white there for programs that ignore that.
pub(crate) fn of_page(page: &Page, raster: &Raster, view: View, dpi: f64) -> Vec<u8> {
    let Some((edge, whole)) = page.uncut() else {
        return encode(&raster.paint(page, view), dpi);
    };
    let canvas = raster.paint(&whole, view);
    let opacities = canvas.coverage(&edge, view.transform);
    let pixel = |(&[red, green, blue], &opacity): (&[u8; 3], &u8)| match opacity {
        0 => [255, 255, 255, 0],
        _ => [red, green, blue, opacity],
    };
    let pixels = Vec::from_iter(canvas.pixels.iter().zip(&opacities).map(pixel));
    file(&canvas, ColorType::Rgba, pixels.as_flattened(), dpi)
}

fn file(canvas: &Canvas, colour: ColorType, samples: &[u8], dpi: f64) -> Vec<u8> {
    let mut file = Vec::with_capacity(canvas.pixels.len() / 4);
    let mut encoder = Encoder::new(&mut file, canvas.width, canvas.height);
    encoder.set_color(colour);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_source_srgb(SrgbRenderingIntent::Perceptual);
    if is_mostly_flat(canvas) {
        encoder.set_deflate_compression(DeflateCompression::Level(2));
        encoder.set_filter(Filter::Sub);
    } else {
        encoder.set_deflate_compression(DeflateCompression::FdeflateUltraFast);
        encoder.set_filter(Filter::Paeth);
    }
    let per_metre = (dpi / METRES_PER_INCH).round() as u32;
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: Unit::Meter,
    }));
    let written = encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(samples));
    written.expect("a canvas has pixels, and memory takes any write");
    file
}

/// Searching for repeats halves the file of flat art and text. In a photograph it is slow and finds none.
fn is_mostly_flat(canvas: &Canvas) -> bool {
    let samples = canvas.pixels.windows(2).step_by(SAMPLE_STEP);
    let flat = samples.clone().filter(|pair| pair[0] == pair[1]).count();
    flat as f32 >= LEAST_FLAT_SHARE * samples.len() as f32
}
