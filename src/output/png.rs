//! PNG files, with their resolution recorded.

use png::{
    BitDepth, ColorType, Compression, Encoder, Filter, PixelDimensions, SrgbRenderingIntent, Unit,
};

use super::raster::Canvas;

const METRES_PER_INCH: f64 = 0.0254;

pub(crate) fn encode(canvas: &Canvas, dpi: f64) -> Vec<u8> {
    let mut file = Vec::with_capacity(canvas.pixels.len() / 4);
    let mut encoder = Encoder::new(&mut file, canvas.width, canvas.height);
    encoder.set_color(ColorType::Rgb);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_source_srgb(SrgbRenderingIntent::Perceptual);
    encoder.set_compression(Compression::Fast);
    encoder.set_filter(Filter::Up);
    let per_metre = (dpi / METRES_PER_INCH).round() as u32;
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: Unit::Meter,
    }));
    let written = encoder
        .write_header()
        .and_then(|mut writer| writer.write_image_data(canvas.pixels.as_flattened()));
    written.expect("a canvas has pixels, and memory takes any write");
    file
}
