//! Photographs and other pictures made of pixels: recognised, measured and checked, not changed.

use std::io::Cursor;
use std::sync::Arc;

use imagesize::ImageType;
use usvg::ImageKind;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::base::cache::Key;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;

pub(crate) struct Picture {
    pub key: Key,
    pub name: Arc<str>,
    pub bytes: Arc<Vec<u8>>,
    /// Width and height as stored, before [`Self::orientation`].
    pub pixels: (u32, u32),
    /// How the camera was held, as Exif numbers it: 1 is upright.
    pub orientation: u32,
    pub is_opaque: bool,
    format: fn(Arc<Vec<u8>>) -> ImageKind,
}

impl Picture {
    /// Whether these bytes start as a picture of any kind does, so that they are not SVG.
    pub fn is_one(bytes: &[u8]) -> bool {
        imagesize::image_type(bytes).is_ok()
    }

    pub fn unusable(name: &str, why: &str) -> Diagnostic {
        Diagnostic::error(
            Code::FileDamaged,
            format!("cannot use the picture `{name}`: {why}"),
        )
        .hint("save it again as PNG, JPEG, WebP or SVG")
    }

    pub fn new(name: Arc<str>, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        let damaged = |why: String| Self::unusable(&name, &why);
        type Check = fn(&[u8]) -> Result<bool, String>;
        let (format, check): (fn(_) -> _, Check) = match imagesize::image_type(&bytes) {
            Ok(ImageType::Png) => (ImageKind::PNG, check_png),
            Ok(ImageType::Jpeg) => (ImageKind::JPEG, check_jpeg),
            Ok(ImageType::Webp) => (ImageKind::WEBP, check_webp),
            Ok(ImageType::Gif) => (ImageKind::GIF, check_gif),
            _ => {
                return Err(damaged(
                    "it is damaged, or of a kind that cannot be read".into(),
                ));
            }
        };
        let size = imagesize::blob_size(&bytes)
            .ok()
            .filter(|size| size.width > 0 && size.height > 0);
        let size = size.ok_or_else(|| damaged("it has no size".into()))?;
        if (size.width as u64).saturating_mul(size.height as u64) > limits::PICTURE_PIXELS {
            let cause = format!(
                "the picture `{name}` has {} × {} pixels, over the limit of {} million",
                size.width,
                size.height,
                limits::PICTURE_PIXELS / 1_000_000
            );
            return Err(
                Diagnostic::error(Code::Limit, cause).hint("scale it down: 600 dpi is plenty")
            );
        }
        if size.width.max(size.height) > limits::PICTURE_SIDE {
            let cause = format!(
                "a side of the picture `{name}` is over the limit of {} pixels",
                limits::PICTURE_SIDE
            );
            return Err(
                Diagnostic::error(Code::Limit, cause).hint("scale it down: 600 dpi is plenty")
            );
        }
        Ok(Self {
            is_opaque: check(&bytes)
                .map_err(|why| damaged(format!("it is damaged ({})", why.trim())))?,
            key: Key::of(&bytes),
            pixels: (size.width as u32, size.height as u32),
            orientation: orientation(&bytes).unwrap_or(1),
            bytes: Arc::new(bytes),
            name,
            format,
        })
    }

    /// Width and height in pixels once it is the right way up.
    pub fn upright_pixels(&self) -> (u32, u32) {
        let (width, height) = self.pixels;
        if self.orientation >= 5 {
            (height, width)
        } else {
            (width, height)
        }
    }

    /// Red, green, blue and opacity for each pixel, as stored. A GIF is never large enough to need it.
    pub fn decode(&self) -> Option<Vec<u8>> {
        let source = Cursor::new(&self.bytes[..]);
        let (samples, per_pixel) = match self.kind() {
            ImageKind::JPEG(_) => {
                let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGBA);
                let mut decoder = zune_jpeg::JpegDecoder::new_with_options(source, options);
                (
                    decoder.decode().ok()?,
                    decoder.output_colorspace()?.num_components(),
                )
            }
            ImageKind::PNG(_) => {
                let mut reader = png_reader(&self.bytes).ok()?;
                let mut samples = vec![0; reader.output_buffer_size()?];
                let per_pixel = reader.next_frame(&mut samples).ok()?.color_type.samples();
                (samples, per_pixel)
            }
            ImageKind::WEBP(_) => webp_samples(&self.bytes).ok()?,
            _ => return None,
        };
        let widened = |pixel: &[u8]| match *pixel {
            [red, green, blue] => [red, green, blue, 255],
            [grey, alpha] => [grey, grey, grey, alpha],
            _ => [pixel[0], pixel[0], pixel[0], 255],
        };
        Some(if per_pixel == 4 {
            samples
        } else {
            samples.chunks_exact(per_pixel).flat_map(widened).collect()
        })
    }

    pub fn kind(&self) -> ImageKind {
        (self.format)(self.bytes.clone())
    }
}

fn orientation(bytes: &[u8]) -> Option<u32> {
    let mut reader = exif::Reader::new();
    let read = reader
        .continue_on_error(true)
        .read_from_container(&mut Cursor::new(bytes));
    let exif = read
        .or_else(|error| error.distill_partial_result(|_| ()))
        .ok()?;
    let field = exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?;
    field
        .value
        .get_uint(0)
        .filter(|turn| (1..=8).contains(turn))
}

fn png_reader(bytes: &[u8]) -> Result<png::Reader<Cursor<&[u8]>>, png::DecodingError> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.read_info()
}

// The drawing libraries skip a picture that they cannot decode, so each is checked here first.
// Each check tells whether the picture is opaque.

fn check_png(bytes: &[u8]) -> Result<bool, String> {
    let mut reader = png_reader(bytes).map_err(|error| error.to_string())?;
    let samples = reader.output_color_type().0.samples();
    let mut is_opaque = true;
    while let Some(row) = reader.next_row().map_err(|error| error.to_string())? {
        if is_opaque && samples % 2 == 0 {
            is_opaque = row
                .data()
                .chunks_exact(samples)
                .all(|pixel| pixel[samples - 1] == 255);
        }
    }
    Ok(is_opaque)
}

/// A JPEG goes into the PDF as it is, and decoding it would be most of the work of a build. So only
/// its headers and its end are checked.
fn check_jpeg(bytes: &[u8]) -> Result<bool, String> {
    let mut cursor = Cursor::new(bytes);
    zune_jpeg::JpegDecoder::new(&mut cursor)
        .decode_headers()
        .map_err(|error| error.to_string())?;
    let scans = bytes.get(cursor.position() as usize..).unwrap_or_default();
    let has_end = scans.windows(2).rev().any(|marker| marker == [0xff, 0xd9]);
    if has_end {
        Ok(true)
    } else {
        Err("it is cut short".into())
    }
}

fn check_webp(bytes: &[u8]) -> Result<bool, String> {
    Ok(webp_samples(bytes)?.1 == 3)
}

/// The samples, and how many make a pixel.
fn webp_samples(bytes: &[u8]) -> Result<(Vec<u8>, usize), String> {
    let mut decoder =
        image_webp::WebPDecoder::new(Cursor::new(bytes)).map_err(|error| error.to_string())?;
    let size = decoder
        .output_buffer_size()
        .filter(|size| *size as u64 <= 4 * limits::PICTURE_PIXELS);
    let mut pixels = vec![0; size.ok_or("its sizes disagree")?];
    decoder
        .read_image(&mut pixels)
        .map_err(|error| error.to_string())?;
    Ok((pixels, if decoder.has_alpha() { 4 } else { 3 }))
}

fn check_gif(bytes: &[u8]) -> Result<bool, String> {
    let mut decoder = gif::DecodeOptions::new()
        .read_info(bytes)
        .map_err(|error| error.to_string())?;
    let frame = decoder
        .read_next_frame()
        .map_err(|error| error.to_string())?;
    Ok(frame.ok_or("it is empty")?.transparent.is_none())
}
