//! Photographs and other pictures made of pixels: recognised, measured and checked, not changed.

mod metadata;
mod svg_size;

use std::error::Error;
use std::io::Cursor;
use std::sync::Arc;

use image::{DynamicImage, ImageReader};
use imagesize::ImageType;
use usvg::ImageKind;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::base::cache::Key;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
pub(crate) use metadata::resolutions;
pub(crate) use svg_size::{SvgSize, user_units};

type Decoded<T> = Result<T, Box<dyn Error>>;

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
        let damaged = |why: &str| Self::unusable(&name, why);
        type Check = fn(&[u8]) -> Decoded<bool>;
        let (format, check): (fn(_) -> _, Check) = match imagesize::image_type(&bytes) {
            Ok(ImageType::Png) => (ImageKind::PNG, check_png),
            Ok(ImageType::Jpeg) => (ImageKind::JPEG, check_jpeg),
            Ok(ImageType::Webp) => (ImageKind::WEBP, |bytes| Ok(!decode(bytes)?.has_alpha())),
            Ok(ImageType::Gif) => (ImageKind::GIF, check_gif),
            _ => return Err(damaged("it is damaged, or of a kind that cannot be read")),
        };
        let (width, height) = (imagesize::blob_size(&bytes).ok())
            .map(|size| (size.width, size.height))
            .filter(|(width, height)| *width > 0 && *height > 0)
            .ok_or_else(|| damaged("it has no size"))?;
        let too_large =
            |cause| Diagnostic::error(Code::Limit, cause).hint("scale it down: 600 dpi is plenty");
        if (width as u64).saturating_mul(height as u64) > limits::PICTURE_PIXELS {
            return Err(too_large(format!(
                "the picture `{name}` has {width} × {height} pixels, over the limit of {} million",
                limits::PICTURE_PIXELS / 1_000_000
            )));
        }
        if width.max(height) > limits::PICTURE_SIDE {
            return Err(too_large(format!(
                "a side of the picture `{name}` is over the limit of {} pixels",
                limits::PICTURE_SIDE
            )));
        }
        Ok(Self {
            is_opaque: check(&bytes)
                .map_err(|why| damaged(&format!("it is damaged ({})", why.to_string().trim())))?,
            key: Key::of(&bytes),
            pixels: (width as u32, height as u32),
            orientation: metadata::orientation(&bytes).unwrap_or(1),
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
        match self.kind() {
            ImageKind::JPEG(_) => decode_jpeg(&self.bytes),
            ImageKind::GIF(_) => None,
            _ => Some(decode(&self.bytes).ok()?.into_rgba8().into_raw()),
        }
    }

    pub fn kind(&self) -> ImageKind {
        (self.format)(self.bytes.clone())
    }
}

fn decode(bytes: &[u8]) -> Decoded<DynamicImage> {
    let mut room = image::Limits::default();
    // Four channels of 16 bits.
    room.max_alloc = Some(8 * limits::PICTURE_PIXELS);
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(room);
    Ok(reader.decode()?)
}

/// `image` has the same decoder, but widens its pixels afterwards, which takes a quarter longer.
fn decode_jpeg(bytes: &[u8]) -> Option<Vec<u8>> {
    let options = DecoderOptions::default().jpeg_set_out_colorspace(ColorSpace::RGBA);
    let mut decoder = zune_jpeg::JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode().ok()
}

// The drawing libraries skip a picture that they cannot decode, so each is checked here first.
// Each check tells whether the picture is opaque.

/// Row by row, so that a build never holds all of its pixels for this.
fn check_png(bytes: &[u8]) -> Decoded<bool> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let samples = reader.output_color_type().0.samples();
    let mut is_opaque = true;
    while let Some(row) = reader.next_row()? {
        if is_opaque && samples % 2 == 0 {
            let mut pixels = row.data().chunks_exact(samples);
            is_opaque = pixels.all(|pixel| pixel[samples - 1] == 255);
        }
    }
    Ok(is_opaque)
}

/// A JPEG goes into the PDF as it is, and decoding it would be most of the work of a build. So only
/// its headers and its end are checked.
fn check_jpeg(bytes: &[u8]) -> Decoded<bool> {
    let mut cursor = Cursor::new(bytes);
    zune_jpeg::JpegDecoder::new(&mut cursor).decode_headers()?;
    let scans = bytes.get(cursor.position() as usize..).unwrap_or_default();
    let end = scans.windows(2).rfind(|marker| *marker == [0xff, 0xd9]);
    Ok(end.map(|_| true).ok_or("it is cut short")?)
}

fn check_gif(bytes: &[u8]) -> Decoded<bool> {
    let pixels = decode(bytes)?.into_rgba8();
    Ok(pixels.pixels().all(|pixel| pixel[3] == 255))
}
