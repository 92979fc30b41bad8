//! How large a picture says that it is.

use std::io::Cursor;

use svgtypes::LengthUnit;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::files::{FilePath, Files};
use crate::pictures::Picture;

/// Programs write 72 or 96 when nobody has chosen a resolution.
const LEAST_CHOSEN_DPI: f64 = 140.0;
const CSS_DPI: f64 = 96.0;
const CM_PER_INCH: f64 = 2.54;

pub(super) struct Measure {
    /// Width and height, the right way up.
    pub pixels: (f64, f64),
    /// The resolution, if somebody chose it.
    pub dpi: Option<f64>,
}

impl Measure {
    pub fn of(path: &FilePath, files: &Files) -> Result<Self, Diagnostic> {
        if path.extension().starts_with("svg") {
            return svg(&files.source(path)?.text).ok_or_else(|| {
                Diagnostic::error(Code::SizeUnknown, "this is not an SVG file with a size")
                    .hint("give its `<svg>` a `width` and a `height`")
            });
        }
        let picture = Picture::new(files.name(path), files.read(path)?)?;
        let (width, height) = picture.upright_pixels();
        let recorded = [png_dpi, jfif_dpi, exif_dpi]
            .into_iter()
            .filter_map(|dpi| dpi(&picture.bytes));
        Ok(Self {
            pixels: (width.into(), height.into()),
            dpi: recorded
                .map(f64::round)
                .find(|dpi| *dpi >= LEAST_CHOSEN_DPI && dpi.is_finite()),
        })
    }
}

fn png_dpi(bytes: &[u8]) -> Option<f64> {
    let density = png::Decoder::new(Cursor::new(bytes))
        .read_info()
        .ok()?
        .info()
        .pixel_dims?;
    (density.unit == png::Unit::Meter).then(|| f64::from(density.xppu) * CM_PER_INCH / 100.0)
}

fn jfif_dpi(bytes: &[u8]) -> Option<f64> {
    let [_, _, unit, high, low, ..] = *bytes.get(6..)?.strip_prefix(b"JFIF\0")? else {
        return None;
    };
    let density = f64::from(u16::from_be_bytes([high, low]));
    match unit {
        1 => Some(density),
        2 => Some(density * CM_PER_INCH),
        _ => None,
    }
}

fn exif_dpi(bytes: &[u8]) -> Option<f64> {
    let exif = exif::Reader::new()
        .read_from_container(&mut Cursor::new(bytes))
        .ok()?;
    let value = |tag| {
        exif.get_field(tag, exif::In::PRIMARY)
            .map(|field| &field.value)
    };
    let exif::Value::Rational(density) = value(exif::Tag::XResolution)? else {
        return None;
    };
    let is_metric = value(exif::Tag::ResolutionUnit).and_then(|unit| unit.get_uint(0)) == Some(3);
    Some(density.first()?.to_f64() * if is_metric { CM_PER_INCH } else { 1.0 })
}

/// Reads only the opening tag. The template stage judges the rest.
fn svg(text: &str) -> Option<Measure> {
    let mut xml = quick_xml::Reader::from_str(text);
    let root = loop {
        match xml.read_event().ok()? {
            quick_xml::events::Event::Start(root) | quick_xml::events::Event::Empty(root) => {
                break root;
            }
            quick_xml::events::Event::Eof => return None,
            _ => {}
        }
    };
    let attribute = |name: &str| Some(root.try_get_attribute(name).ok()??.value);
    let side = |name: &str| {
        let length: svgtypes::Length = attribute(name)?.parse().ok()?;
        let per_inch = match length.unit {
            LengthUnit::None | LengthUnit::Px => return Some((length.number, false)),
            LengthUnit::In => 1.0,
            LengthUnit::Cm => CM_PER_INCH,
            LengthUnit::Mm => CM_PER_INCH * 10.0,
            LengthUnit::Pt => 72.0,
            LengthUnit::Pc => 6.0,
            _ => return None,
        };
        Some((length.number / per_inch * CSS_DPI, true))
    };
    let (pixels, is_physical) = match side("width").zip(side("height")) {
        Some(((width, is_physical), (height, _))) => ((width, height), is_physical),
        None => attribute("viewBox")?
            .parse()
            .ok()
            .map(|view: svgtypes::ViewBox| ((view.w, view.h), false))?,
    };
    (pixels.0 > 0.0 && pixels.1 > 0.0).then_some(Measure {
        pixels,
        dpi: is_physical.then_some(CSS_DPI),
    })
}
