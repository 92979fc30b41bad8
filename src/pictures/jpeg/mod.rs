//! JPEG files, which a PDF can hold as they are.

mod progressive;
mod segments;
mod survey;

use std::io::Cursor;

use jpeg_encoder::{ChromaSubsamplingMethod, ColorType, Encoder, SamplingFactor};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use self::segments::CUT_SHORT;
use self::survey::Survey;
use super::Decoded;
use super::packed::{Coding, Packed};
use super::pixels::{Model, Pixels};
use super::profile::Profile;
use crate::base::cache::Key;

/// The start of a file, and of a comment that goes on with a key.
const STAND_IN: &[u8] = b"\xff\xd8\xff\xfe\0\x1bdeckpress";

pub(super) fn survey(file: &[u8]) -> Decoded<Survey> {
    JpegDecoder::new(Cursor::new(file)).decode_headers()?;
    Survey::of(file)
}

/// Past its headers. Unless strict, the decoder paints whatever is missing grey.
fn open(file: &[u8]) -> Decoded<(JpegDecoder<Cursor<&[u8]>>, ColorSpace)> {
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(file), strict());
    decoder.decode_headers()?;
    let space = decoder.input_colorspace().ok_or(CUT_SHORT)?;
    Ok((decoder, space))
}

fn strict() -> DecoderOptions {
    DecoderOptions::default().set_strict_mode(true)
}

fn model_of(space: ColorSpace) -> Model {
    match space {
        ColorSpace::Luma => Model::Grey,
        ColorSpace::CMYK | ColorSpace::YCCK => Model::Cmyk,
        _ => Model::Rgb,
    }
}

/// Whether its channels are those that every program reads, and its profile.
pub(super) fn colours(file: &[u8]) -> Decoded<(bool, Option<Profile>)> {
    let (decoder, space) = open(file)?;
    let is_usual = matches!(space, ColorSpace::YCbCr | ColorSpace::Luma);
    Ok((is_usual, model_of(space).profile(decoder.icc_profile())))
}

/// `image` has the same decoder, but is not strict, and widens its pixels afterwards.
pub(super) fn decode(file: &[u8]) -> Decoded<Pixels> {
    let (headers, space) = open(file)?;
    let (width, height) = headers.dimensions().ok_or(CUT_SHORT)?;
    let model = model_of(space);
    let wanted = match space {
        ColorSpace::RGB => ColorSpace::RGB,
        _ if model == Model::Cmyk => ColorSpace::CMYK,
        _ => ColorSpace::RGBA,
    };
    let options = strict().jpeg_set_out_colorspace(wanted);
    let mut samples = JpegDecoder::new_with_options(Cursor::new(file), options).decode()?;
    if headers.info().is_some_and(|info| info.sof.is_progressive()) {
        progressive::verify(file)?;
    }
    if wanted == ColorSpace::RGB {
        let widened = |&[red, green, blue]: &[u8; 3]| [red, green, blue, 255];
        samples = Vec::from_iter(samples.as_chunks().0.iter().map(widened)).into_flattened();
    } else if wanted == ColorSpace::CMYK {
        samples.iter_mut().for_each(|ink| *ink = 255 - *ink);
    }
    Ok(Pixels {
        width: width as u32,
        height: height as u32,
        samples,
        model,
        profile: model.profile(headers.icc_profile()),
        is_opaque: true,
    })
}

pub(super) fn as_packed(file: Vec<u8>) -> Decoded<Packed> {
    let (headers, space) = open(&file)?;
    let (width, height) = headers.dimensions().ok_or(CUT_SHORT)?;
    let (model, is_rgb) = (model_of(space), space == ColorSpace::RGB);
    let profile = model.profile(headers.icc_profile());
    drop(headers);
    Ok(Packed {
        width: width as u32,
        height: height as u32,
        model,
        profile,
        coding: Coding::Jpeg { is_rgb },
        data: file,
        opacity: None,
    })
}

pub(super) fn encode(pixels: &Pixels, quality: u8, has_coarse_colour: bool) -> Decoded<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, quality);
    encoder.set_chroma_subsampling_method(ChromaSubsamplingMethod::Average);
    encoder.set_sampling_factor(match pixels.model {
        Model::Rgb if has_coarse_colour => SamplingFactor::R_4_2_0,
        _ => SamplingFactor::R_4_4_4,
    });
    let (width, height) = (pixels.width.try_into()?, pixels.height.try_into()?);
    match pixels.model {
        Model::Grey => encoder.encode(&pixels.channels::<1>(0), width, height, ColorType::Luma),
        Model::Rgb => encoder.encode(&pixels.samples, width, height, ColorType::Rgba),
        Model::Cmyk => encoder.encode(&pixels.samples, width, height, ColorType::Cmyk),
    }?;
    Ok(file)
}

impl Pixels {
    /// Coarse colour has one sample for four pixels, as a camera's has.
    pub fn packed_as_jpeg(&self, quality: u8, has_coarse_colour: bool) -> Decoded<Packed> {
        Ok(Packed {
            profile: self.profile.clone(),
            ..as_packed(encode(self, quality, has_coarse_colour)?)?
        })
    }
}

/// The headers of a grey JPEG of this size, which is all that usvg and krilla read of one.
pub(super) fn stand_in(key: Key, (width, height): (u32, u32)) -> Vec<u8> {
    let [width, height] = [width, height].map(|side| (side as u16).to_be_bytes());
    let frame: [&[u8]; 4] = [b"\xff\xc0\0\x0b\x08", &height, &width, b"\x01\x01\x11\0"];
    let empty_scan = b"\xff\xda\0\x08\x01\x01\0\0\x3f\0\xff\xd9";
    [STAND_IN, &key.0.to_le_bytes(), &frame.concat(), empty_scan].concat()
}

pub(super) fn stood_for(file: &[u8]) -> Option<Key> {
    let key = file.strip_prefix(STAND_IN)?.first_chunk()?;
    Some(Key(u128::from_le_bytes(*key)))
}
