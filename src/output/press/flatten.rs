//! A face as one opaque CMYK image, which is how PDF/X-1a takes transparency and RGB art.

use std::io::{self, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use lopdf::{Stream, dictionary};

use super::plates::{Plates, Row};
use super::separation::Separation;
use crate::base::cache::Key;
use crate::base::diagnostic::{Diagnostic, option};
use crate::base::units::{Length, Rect};
use crate::output::raster::{Raster, View};
use crate::scene::{Face, PlacedFace, mapped};

const DPI: f64 = 600.0;
/// Starts each row, and says that it holds only its differences from the row above.
const UP_FILTER: u8 = 2;
const COMPRESSION: Compression = Compression::new(2);

pub(super) struct Flat {
    face: Arc<Face>,
    /// The part of the face that the image shows.
    pub area: Rect,
    view: View,
}

impl Flat {
    /// Covers `bleed`, or all that shows of the face if that is more. A piece of a board covers only itself.
    pub fn of(placed: &PlacedFace, bleed: Length) -> Result<Self, Diagnostic> {
        let scale = f64::from(placed.transform.get_scale().0);
        let mut area = Rect::at_origin(placed.face.size).grown(bleed);
        let shown = (placed.transform.invert())
            .and_then(|back| mapped(placed.clip.to_f32(), back))
            .unwrap_or(area);
        let is_whole = (shown.grown(Length::mm(0.01))).contains(Rect::at_origin(placed.face.size));
        if !is_whole {
            area = shown;
        } else if !area.grown(Length::mm(0.01)).contains(shown) {
            area = area.union(shown);
        }
        let too_large = |error: Diagnostic| {
            error.hint(format!(
                "{} draws at {DPI} dpi; without it, art of any size stays vector",
                option("press")
            ))
        };
        View::new(area, DPI * scale).map_err(too_large)?;
        let pixels = |side: Length| (side.to_inches() * DPI * scale - 0.01).ceil().max(1.0) as u32;
        let view = View::filling(area, pixels(area.width()), pixels(area.height()));
        Ok(Self {
            face: placed.face.clone(),
            area,
            view,
        })
    }

    /// Equal for images that come out the same.
    pub fn key(&self) -> Key {
        let View {
            width,
            height,
            transform,
        } = self.view;
        let corner = [transform.tx, transform.ty].map(f32::round);
        self.face
            .fingerprint
            .and_numbers(&[width as f32, height as f32, corner[0], corner[1]])
    }

    pub fn image(&self, raster: &Raster, separation: &Separation) -> io::Result<Stream> {
        let plates = Plates::paint(raster, &self.face, self.view);
        let width = self.view.width as usize;
        let mut packed = ZlibEncoder::new(Vec::new(), COMPRESSION);
        let (mut inks, mut inks_above) = (Vec::new(), vec![[0; 4]; width]);
        let mut line = vec![UP_FILTER; 1 + width * 4];
        let (mut row, mut above) = (Row::default(), Row::default());
        for y in 0..self.view.height as usize {
            std::mem::swap(&mut row, &mut above);
            plates.row(y, &mut row);
            if row == above {
                line[1..].fill(0);
            } else {
                separation.row(&row, &mut inks)?;
                let pairs = inks.as_flattened().iter().zip(inks_above.as_flattened());
                for (change, (ink, above)) in line[1..].iter_mut().zip(pairs) {
                    *change = ink.wrapping_sub(*above);
                }
                std::mem::swap(&mut inks, &mut inks_above);
            }
            packed.write_all(&line)?;
        }
        let dictionary = dictionary! {
            "Type" => "XObject",
            "Subtype" => "Image",
            "Width" => self.view.width,
            "Height" => self.view.height,
            "ColorSpace" => "DeviceCMYK",
            "BitsPerComponent" => 8,
            "Filter" => "FlateDecode",
            "DecodeParms" => dictionary! { "Predictor" => 12, "Colors" => 4, "Columns" => self.view.width },
        };
        Ok(Stream::new(dictionary, packed.finish()?))
    }
}
