//! A picture's measures, and the way back to its file.

use std::io::Cursor;
use std::ops::Range;
use std::sync::{Arc, LazyLock, OnceLock};

use image::{DynamicImage, ImageDecoder, ImageReader};
use imagesize::ImageType;
use usvg::ImageKind;
use usvg::tiny_skia_path::IntRect;

use super::packed::Packed;
use super::pixels::{Model, Pixels};
use super::profile::Profile;
use super::recent::Recent;
use super::{Decoded, jpeg, metadata, png, webp};
use crate::base::cache::{Cache, Key};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;

/// For a JPEG that must be encoded again only to change its colours.
const FAITHFUL_QUALITY: u8 = 95;
const MOST_LOSSLESS_BYTES: usize = 12 << 10;
const LIGHT_QUALITY: u8 = 88;
/// A PNG with more pixels than this is shrunk as it is read.
const MOST_PIXELS_HELD: u64 = 30_000_000;

/// Contents that have been decoded without a fault. This outlives a run, so that the preview does
/// not decode every photograph again at each save.
static SOUND: LazyLock<Cache<()>> = LazyLock::new(|| Cache::new(1 << 14, |()| 1));

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    /// `looks_sound` if its structure gives no cause to doubt its scans.
    Jpeg {
        looks_sound: bool,
        has_coarse_colour: bool,
    },
    Png,
    Webp {
        is_lossy: bool,
    },
    Gif,
}

type Reread = Box<dyn Fn() -> Result<Vec<u8>, Diagnostic> + Send + Sync>;

enum Whereabouts {
    Held(Vec<u8>),
    /// So that memory does not grow with the number of pictures.
    File(Reread),
}

pub(crate) struct Picture {
    pub key: Key,
    pub name: Arc<str>,
    pub format: Format,
    /// Width and height as stored, before [`Self::orientation`].
    pub pixels: (u32, u32),
    /// How the camera was held, as Exif numbers it: 1 is upright.
    pub orientation: u32,
    pub is_opaque: bool,
    source: Whereabouts,
    /// The parts of the file that draw it. The rest may say where and by whom it was taken.
    parts: Vec<Range<usize>>,
    stand_in: Arc<Vec<u8>>,
    pub recent: Arc<Recent>,
    verdict: OnceLock<Result<(), Diagnostic>>,
}

impl Picture {
    /// Whether these bytes start as a picture of any kind does, so that they are not SVG.
    pub fn is_one(bytes: &[u8]) -> bool {
        imagesize::image_type(bytes).is_ok()
    }

    /// Checks the file's structure. Damage inside its data shows when it is decoded or verified.
    pub fn new(name: Arc<str>, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        use ImageType::{Gif, Jpeg, Png, Webp};
        let Ok(kind @ (Gif | Jpeg | Png | Webp)) = imagesize::image_type(&bytes) else {
            let why = "it is damaged, or of a kind that cannot be read";
            return Err(unusable(&name, why));
        };
        let pixels = measure(&name, &bytes)?;
        let survey = || -> Decoded<_> {
            Ok(match kind {
                Jpeg => {
                    let found = jpeg::survey(&bytes)?;
                    let format = Format::Jpeg {
                        looks_sound: !found.is_doubtful,
                        has_coarse_colour: found.has_coarse_colour,
                    };
                    (format, found.parts, true)
                }
                Png => (Format::Png, png::parts(&bytes)?, png::is_opaque(&bytes)?),
                Webp => {
                    let (parts, is_lossy) = webp::survey(&bytes)?;
                    let has_alpha = decoder(&bytes)?.color_type().has_alpha();
                    (Format::Webp { is_lossy }, parts, !has_alpha)
                }
                _ => {
                    let whole = 0..bytes.len();
                    (Format::Gif, vec![whole], !decode(&bytes)?.shows_through())
                }
            })
        };
        let (format, parts, is_opaque) = survey().map_err(|why| damaged(&name, &*why))?;
        let key = Key::of(&bytes);
        Ok(Self {
            orientation: metadata::orientation(&bytes).unwrap_or(1),
            stand_in: Arc::new(jpeg::stand_in(key, pixels)),
            source: Whereabouts::Held(bytes),
            recent: Arc::default(),
            verdict: OnceLock::new(),
            key,
            name,
            format,
            pixels,
            is_opaque,
            parts,
        })
    }

    /// One that is made here, of sRGB pixels. It stays in memory, so a heavy one becomes a JPEG.
    pub fn of_pixels(name: &str, pixels: &Pixels) -> Option<Self> {
        let mut file = png::encode(pixels).ok()?;
        if pixels.is_opaque && file.len() > MOST_LOSSLESS_BYTES {
            file = jpeg::encode(pixels, LIGHT_QUALITY, false).ok()?;
        }
        Self::new(name.into(), file).ok()
    }

    /// Lets go of the bytes, and calls `read` whenever they are needed.
    pub fn read_again_with(
        self,
        read: impl Fn() -> Result<Vec<u8>, Diagnostic> + Send + Sync + 'static,
    ) -> Self {
        let source = Whereabouts::File(Box::new(read));
        Self { source, ..self }
    }

    /// Keeps its pixels among those of other pictures, which then push them out.
    pub fn among(self, recent: &Arc<Recent>) -> Self {
        let recent = recent.clone();
        Self { recent, ..self }
    }

    /// Roughly the memory that it keeps alive.
    pub fn weight(&self) -> usize {
        match &self.source {
            Whereabouts::Held(bytes) => 1000 + bytes.len(),
            Whereabouts::File(_) => 1000,
        }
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

    /// What usvg and krilla are given in its place: its size and its key, and nothing to draw.
    pub fn stand_in(&self) -> Arc<Vec<u8>> {
        self.stand_in.clone()
    }

    /// The key of the picture that these bytes stand in for, if they do.
    pub fn stood_for(bytes: &[u8]) -> Option<Key> {
        jpeg::stood_for(bytes)
    }

    /// Its pixels as stored, which are kept for a while.
    pub fn decoded(&self) -> Result<Arc<Pixels>, Diagnostic> {
        let bytes = 4 * self.pixels.0 as usize * self.pixels.1 as usize;
        let decode = || self.decode().map(Arc::new);
        self.recent.get_or_decode(self.key, bytes, decode)
    }

    /// The pixels inside `area`, at this width and height. They come from those that are kept for a
    /// while, if `is_needed_again`.
    pub fn resampled(
        &self,
        area: IntRect,
        size: (u32, u32),
        is_needed_again: bool,
    ) -> Result<Pixels, Diagnostic> {
        let count = |(width, height): (u32, u32)| u64::from(width) * u64::from(height);
        let (all, shown) = (count(self.pixels), count((area.width(), area.height())));
        // A small part is likely one of many, which are better cut from one decoding.
        if self.format == Format::Png && all > MOST_PIXELS_HELD && 4 * shown > all {
            let narrowed = png::narrowed(&self.file()?, area, size.0, self.is_opaque);
            if let Some(narrowed) = narrowed.map_err(|why| self.damaged(&*why))? {
                SOUND.get_or_make(self.key, || ());
                let resampled = narrowed.resampled(narrowed.whole(), size);
                return resampled.map_err(|why| self.damaged(&*why));
            }
        }
        let pixels = match is_needed_again {
            true => self.decoded()?,
            false => Arc::new(self.decode()?),
        };
        (pixels.resampled(area, size)).map_err(|why| self.damaged(&*why))
    }

    /// Its pixels as stored, for one who is the last to need them.
    pub fn decode(&self) -> Result<Pixels, Diagnostic> {
        self.decode_from(&self.file()?)
    }

    /// Fails if it cannot be decoded to its end.
    pub fn verify(&self) -> Result<(), Diagnostic> {
        let verify = || match SOUND.get(self.key) {
            Some(()) => Ok(()),
            None => self.verify_from(&self.file()?),
        };
        self.verdict.get_or_init(verify).clone()
    }

    /// Its compressed data, if a PDF can take that as it is. A JPEG that looks sound is decoded to
    /// make sure, unless it `is_trusted`.
    pub fn as_packed(&self, is_trusted: bool) -> Result<Option<Packed>, Diagnostic> {
        let packed = match self.format {
            Format::Jpeg { looks_sound, .. } => {
                let file = self.file()?;
                if !(is_trusted && looks_sound) && SOUND.get(self.key).is_none() {
                    self.verify_from(&file)?;
                }
                jpeg::as_packed(file)
            }
            Format::Png if self.is_opaque => match self.file()? {
                file if png::suits_a_pdf(&file) => png::as_checked_packed(file),
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };
        packed.map(Some).map_err(|why| self.damaged(&*why))
    }

    /// A file that every program shows alike: its own if that is plain sRGB, or else one that is.
    pub fn portable(&self) -> Result<ImageKind, Diagnostic> {
        self.verify()?;
        let file = self.file()?;
        let portable = || -> Decoded<_> {
            let (is_usual, profile) = match self.format {
                Format::Jpeg { .. } => jpeg::colours(&file)?,
                // Its metadata is not taken out, so it is never passed on.
                Format::Gif => (false, None),
                _ => (true, profile_of(&mut decoder(&file)?)),
            };
            Ok(is_usual && profile.is_none_or(|profile| profile.is_srgb()))
        };
        if portable().map_err(|why| self.damaged(&*why))? {
            return Ok(match self.format {
                Format::Jpeg { .. } => ImageKind::JPEG(file.into()),
                Format::Webp { .. } => ImageKind::WEBP(file.into()),
                _ => ImageKind::PNG(file.into()),
            });
        }
        let pixels = Pixels::clone(&*self.decoded()?).into_srgb();
        let converted = match self.format {
            Format::Jpeg { .. } => jpeg::encode(&pixels, FAITHFUL_QUALITY, false)
                .map(|file| ImageKind::JPEG(file.into())),
            _ => png::encode(&pixels).map(|file| ImageKind::PNG(file.into())),
        };
        converted.map_err(|why| self.damaged(&*why))
    }

    pub fn damaged(&self, why: &dyn std::error::Error) -> Diagnostic {
        damaged(&self.name, why)
    }

    /// The file without its metadata. Nothing else gives out its bytes.
    fn file(&self) -> Result<Vec<u8>, Diagnostic> {
        let mut bytes = match &self.source {
            Whereabouts::Held(bytes) => bytes.clone(),
            Whereabouts::File(read) => read()?,
        };
        if Key::of(&bytes) != self.key {
            let cause = format!("the picture `{}` changed while in use", self.name);
            return Err(Diagnostic::error(Code::FileUnreadable, cause).hint("try again"));
        }
        super::packed::keep(&mut bytes, &self.parts);
        if let Format::Webp { .. } = self.format {
            webp::mend_header(&mut bytes);
        }
        Ok(bytes)
    }

    fn decode_from(&self, file: &[u8]) -> Result<Pixels, Diagnostic> {
        let decoded = match self.format {
            Format::Jpeg { .. } => jpeg::decode(file),
            _ => decode(file),
        };
        let mut pixels = decoded.map_err(|why| self.damaged(&*why))?;
        if (pixels.width, pixels.height) != self.pixels {
            return Err(unusable(&self.name, "it is damaged (it has two sizes)"));
        }
        pixels.is_opaque = self.is_opaque;
        SOUND.get_or_make(self.key, || ());
        Ok(pixels)
    }

    fn verify_from(&self, file: &[u8]) -> Result<(), Diagnostic> {
        if self.format != Format::Png {
            return self.decode_from(file).map(drop);
        }
        png::verify(file).map_err(|why| self.damaged(&*why))?;
        SOUND.get_or_make(self.key, || ());
        Ok(())
    }
}

fn unusable(name: &str, why: &str) -> Diagnostic {
    let cause = format!("cannot use the picture `{name}`: {why}");
    Diagnostic::error(Code::FileDamaged, cause).hint("save it again as PNG, JPEG, WebP or SVG")
}

fn damaged(name: &str, why: &dyn std::error::Error) -> Diagnostic {
    unusable(name, &format!("it is damaged ({})", why.to_string().trim()))
}

fn measure(name: &str, bytes: &[u8]) -> Result<(u32, u32), Diagnostic> {
    let (width, height) = (imagesize::blob_size(bytes).ok())
        .map(|size| (size.width, size.height))
        .filter(|(width, height)| *width > 0 && *height > 0)
        .ok_or_else(|| unusable(name, "it has no size"))?;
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
    Ok((width as u32, height as u32))
}

fn decoder(bytes: &[u8]) -> Decoded<impl ImageDecoder> {
    let mut room = image::Limits::default();
    // Four channels of 16 bits.
    room.max_alloc = Some(8 * limits::PICTURE_PIXELS);
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    reader.limits(room);
    Ok(reader.into_decoder()?)
}

fn model_of(decoder: &impl ImageDecoder) -> Model {
    match decoder.color_type().has_color() {
        true => Model::Rgb,
        false => Model::Grey,
    }
}

fn profile_of(decoder: &mut impl ImageDecoder) -> Option<Profile> {
    model_of(decoder).profile(decoder.icc_profile().ok().flatten())
}

/// Any format but JPEG.
fn decode(bytes: &[u8]) -> Decoded<Pixels> {
    let mut decoder = decoder(bytes)?;
    let (model, profile) = (model_of(&decoder), profile_of(&mut decoder));
    let image = DynamicImage::from_decoder(decoder)?.into_rgba8();
    Ok(Pixels {
        width: image.width(),
        height: image.height(),
        samples: image.into_raw(),
        is_opaque: false,
        model,
        profile,
    })
}
