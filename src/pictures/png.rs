//! PNG files, whose compressed rows a PDF can hold as they are.

use std::io::{BufReader, Cursor, Read};
use std::ops::Range;

use png::{ColorType, Decoder, DeflateCompression, Filter, Transformations};
use usvg::tiny_skia_path::IntRect;

use super::Decoded;
use super::packed::{Coding, Packed, add_part, keep};
use super::pixels::{Model, Pixels};

const SIGNATURE_BYTES: usize = 8;
const DRAWN: [&[u8; 4]; 9] = [
    b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND", b"iCCP", b"sRGB", b"gAMA", b"cHRM",
];
/// Higher levels take several times as long, to save a few hundredths.
const LEVEL: u8 = 2;

/// Each chunk's name, and its bytes from its length to its checksum. The last may be cut short.
fn chunks(file: &[u8]) -> impl Iterator<Item = ([u8; 4], Range<usize>)> {
    let mut at = SIGNATURE_BYTES;
    std::iter::from_fn(move || {
        let [ref length @ .., a, b, c, d] = *file.get(at..)?.first_chunk::<8>()?;
        let span = at..(at + 12).saturating_add(u32::from_be_bytes(*length) as usize);
        let name = [a, b, c, d];
        at = if &name == b"IEND" {
            file.len()
        } else {
            span.end
        };
        Some((name, span))
    })
}

/// The parts of the file that draw it.
pub(super) fn parts(file: &[u8]) -> Decoded<Vec<Range<usize>>> {
    let mut parts = Vec::new();
    add_part(&mut parts, 0..SIGNATURE_BYTES);
    for (name, span) in chunks(file).filter(|(name, _)| DRAWN.contains(&name)) {
        if span.end > file.len() && &name != b"IEND" {
            return Err("it is cut short".into());
        }
        add_part(&mut parts, span.start..span.end.min(file.len()));
    }
    Ok(parts)
}

/// Reads no rows if they have no opacity, and none after the first that shows through.
pub(super) fn is_opaque(file: &[u8]) -> Decoded<bool> {
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    let samples = reader.output_color_type().0.samples();
    while samples % 2 == 0
        && let Some(row) = reader.next_row()?
    {
        let mut pixels = row.data().chunks_exact(samples);
        if pixels.any(|pixel| pixel[samples - 1] < 255) {
            return Ok(false);
        }
    }
    Ok(true)
}

fn open(file: &[u8]) -> Decoded<png::Reader<Cursor<&[u8]>>> {
    let reader = Decoder::new(Cursor::new(file)).read_info()?;
    if reader.info().color_type == ColorType::Indexed && reader.info().palette.is_none() {
        return Err("it has no palette".into());
    }
    Ok(reader)
}

/// Row by row, so that its pixels are never all held for this.
pub(super) fn verify(file: &[u8]) -> Decoded<()> {
    let mut reader = open(file)?;
    while reader.next_row()?.is_some() {}
    Ok(())
}

/// The rows of `area`, resampled to this width a few at a time, so that the picture is never held
/// whole. One that is interlaced cannot be read so.
pub(super) fn narrowed(
    file: &[u8],
    area: IntRect,
    width: u32,
    is_opaque: bool,
) -> Decoded<Option<Pixels>> {
    /// The resampler works out its weights anew for each band.
    const BAND_BYTES: usize = 16 << 20;
    let mut decoder = Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::normalize_to_color8());
    let mut reader = decoder.read_info()?;
    if reader.info().interlaced {
        return Ok(None);
    }
    let channels = reader.output_color_type().0.samples();
    let model = if channels < 3 {
        Model::Grey
    } else {
        Model::Rgb
    };
    let mut band = Pixels {
        width: area.width(),
        height: 0,
        samples: Vec::new(),
        profile: model.profile(reader.info().icc_profile.as_deref().map(Vec::from)),
        model,
        is_opaque,
    };
    let (mut samples, mut y) = (Vec::new(), 0);
    while let Some(row) = reader.next_row()? {
        y += 1;
        if y <= area.top() || y > area.bottom() {
            continue;
        }
        let row = &row.data()[channels * area.left() as usize..channels * area.right() as usize];
        add_widened(row, channels, &mut band.samples);
        band.height += 1;
        if band.samples.len() >= BAND_BYTES || y == area.bottom() {
            samples.extend(band.resampled(band.whole(), (width, band.height))?.samples);
            band.samples.clear();
            band.height = 0;
        }
    }
    Ok(Some(Pixels {
        width,
        height: area.height(),
        samples,
        ..band
    }))
}

/// Adds a row with four samples for each of its pixels.
fn add_widened(row: &[u8], channels: usize, samples: &mut Vec<u8>) {
    fn add<const N: usize>(row: &[u8], samples: &mut Vec<u8>, widen: impl Fn([u8; N]) -> [u8; 4]) {
        let start = samples.len();
        samples.resize(start + 4 * row.len() / N, 0);
        let pairs = (samples[start..].as_chunks_mut().0.iter_mut()).zip(row.as_chunks().0);
        pairs.for_each(|(wide, pixel)| *wide = widen(*pixel));
    }
    match channels {
        1 => add(row, samples, |[grey]| [grey, grey, grey, 255]),
        2 => add(row, samples, |[grey, opacity]| [grey, grey, grey, opacity]),
        3 => add(row, samples, |[red, green, blue]| [red, green, blue, 255]),
        _ => samples.extend(row),
    }
}

/// A PDF has neither interlacing nor opacity among its colours.
pub(super) fn suits_a_pdf(file: &[u8]) -> bool {
    let mut decoder = Decoder::new(Cursor::new(file));
    let header = decoder.read_header_info();
    header.is_ok_and(|info| !info.interlaced && info.color_type.samples() % 2 == 1)
}

/// As [`as_packed`], after a check that takes half as long as [`verify`], since it undoes no filter.
pub(super) fn as_checked_packed(file: Vec<u8>) -> Decoded<Packed> {
    const LAST_FILTER: u8 = 4;
    for (_, span) in chunks(&file).filter(|(name, _)| name == b"IDAT") {
        let mut sum = flate2::Crc::new();
        sum.update(&file[span.start + 4..span.end - 4]);
        if sum.sum().to_be_bytes() != file[span.end - 4..span.end] {
            return Err("a checksum is wrong".into());
        }
    }
    let mut row = vec![0; open(&file)?.info().raw_row_length()];
    let packed = as_packed(file)?;
    let rows = flate2::bufread::ZlibDecoder::new(&packed.data[..]);
    // The last byte is left unread, or it would go on to a checksum that decoders ignore.
    let rows = rows.take(row.len() as u64 * u64::from(packed.height) - 1);
    let mut rows = BufReader::with_capacity(1 << 18, rows).chain(&[0][..]);
    for _ in 0..packed.height {
        rows.read_exact(&mut row)?;
        if row[0] > LAST_FILTER {
            return Err("a row has an unknown filter".into());
        }
    }
    drop(rows);
    Ok(packed)
}

fn as_packed(mut file: Vec<u8>) -> Decoded<Packed> {
    let reader = open(&file)?;
    let info = reader.info();
    let model = match info.color_type {
        ColorType::Grayscale => Model::Grey,
        _ => Model::Rgb,
    };
    let palette = (info.palette.as_deref()).filter(|_| info.color_type == ColorType::Indexed);
    let coding = Coding::Rows {
        bits: info.bit_depth as u8,
        palette: palette.map(Vec::from),
    };
    let profile = model.profile(info.icc_profile.as_deref().map(Vec::from));
    let (width, height) = info.size();
    drop(reader);
    let data = chunks(&file).filter(|(name, _)| name == b"IDAT");
    let data = Vec::from_iter(data.map(|(_, span)| span.start + 8..span.end - 4));
    keep(&mut file, &data);
    Ok(Packed {
        width,
        height,
        model,
        profile,
        coding,
        data: file,
        opacity: None,
    })
}

/// A file of pixels that are sRGB.
pub(super) fn encode(pixels: &Pixels) -> Decoded<Vec<u8>> {
    pixels.png(&pixels.samples, ColorType::Rgba, LEVEL)
}

impl Pixels {
    /// As the PNG that is quickest to write and to read, which is how resvg takes pixels.
    pub fn into_quick_png(self) -> Decoded<Vec<u8>> {
        let pixels = self.into_srgb();
        pixels.png(&pixels.samples, ColorType::Rgba, 0)
    }

    /// Not for inks, which only come in a JPEG.
    pub fn packed_without_loss(&self) -> Decoded<Packed> {
        let pack = |samples: Vec<u8>, kind| as_packed(self.png(&samples, kind, LEVEL)?);
        let colours = match self.model {
            Model::Grey => pack(self.channels::<1>(0), ColorType::Grayscale),
            _ => pack(self.channels::<3>(0), ColorType::Rgb),
        };
        let opacity = (!self.is_opaque).then(|| pack(self.channels::<1>(3), ColorType::Grayscale));
        Ok(Packed {
            profile: self.profile.clone(),
            opacity: opacity.transpose()?.map(Box::new),
            ..colours?
        })
    }

    fn png(&self, samples: &[u8], kind: ColorType, level: u8) -> Decoded<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(kind);
        if level == 0 {
            encoder.set_compression(png::Compression::NoCompression);
        } else {
            encoder.set_deflate_compression(DeflateCompression::Level(level));
            encoder.set_filter(Filter::Adaptive);
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(samples)?;
        writer.finish()?;
        Ok(file)
    }
}
