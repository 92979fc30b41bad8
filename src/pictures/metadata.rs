//! What a picture's file records about it, apart from its pixels.

use std::io::Cursor;

use exif::{Exif, In, Tag, Value};

const CM_PER_INCH: f64 = 2.54;

/// How the camera was held, as Exif numbers it.
pub(super) fn orientation(bytes: &[u8]) -> Option<u32> {
    let turn = exif(bytes)?
        .get_field(Tag::Orientation, In::PRIMARY)?
        .value
        .get_uint(0);
    turn.filter(|turn| (1..=8).contains(turn))
}

/// Each resolution that the file records, in dots per inch, the format's own first.
pub(crate) fn resolutions(bytes: &[u8]) -> impl Iterator<Item = f64> {
    [png_dpi, jfif_dpi, exif_dpi]
        .into_iter()
        .filter_map(|dpi| dpi(bytes))
}

fn exif(bytes: &[u8]) -> Option<Exif> {
    let mut reader = exif::Reader::new();
    let read = reader
        .continue_on_error(true)
        .read_from_container(&mut Cursor::new(bytes));
    read.or_else(|error| error.distill_partial_result(|_| ()))
        .ok()
}

fn png_dpi(bytes: &[u8]) -> Option<f64> {
    let reader = png::Decoder::new(Cursor::new(bytes)).read_info().ok()?;
    let density = reader.info().pixel_dims?;
    (density.unit == png::Unit::Meter).then(|| f64::from(density.xppu) * CM_PER_INCH / 100.0)
}

fn jfif_dpi(bytes: &[u8]) -> Option<f64> {
    let [_, _, unit @ (1 | 2), high, low, ..] = *bytes.get(6..)?.strip_prefix(b"JFIF\0")? else {
        return None;
    };
    Some(f64::from(u16::from_be_bytes([high, low])) * if unit == 2 { CM_PER_INCH } else { 1.0 })
}

fn exif_dpi(bytes: &[u8]) -> Option<f64> {
    let exif = exif(bytes)?;
    let value = |tag| Some(&exif.get_field(tag, In::PRIMARY)?.value);
    let Value::Rational(density) = value(Tag::XResolution)? else {
        return None;
    };
    let is_metric = value(Tag::ResolutionUnit).and_then(|unit| unit.get_uint(0)) == Some(3);
    Some(density.first()?.to_f64() * if is_metric { CM_PER_INCH } else { 1.0 })
}
