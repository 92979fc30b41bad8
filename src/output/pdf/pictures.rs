//! The pictures of a PDF. krilla would hold them all, so it gets a stand-in for each, and they are
//! read, resampled and written a few at a time once the pages are done.
//!
//! By then every use of a picture is known, so it is decoded and stored once.

use std::collections::hash_map::Entry;
use std::fmt::Write;
use std::io;
use std::ops::ControlFlow;

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};
use usvg::tiny_skia_path::IntRect;

use super::file::File;
use crate::base::cache::Key;
use crate::base::diagnostic::{Diagnostic, Diagnostics};
use crate::base::parallel::in_order;
use crate::options::{PictureDpi, PictureOptions};
use crate::output::unwritten;
use crate::pictures::{Coding, Format, Model, Packed};
use crate::scene::{Layer, Shown};

/// A picture is left as it is up to this many times the resolution that is asked for. The small
/// addition is for rounding.
const TOLERATED: f32 = 1.5 + 1e-4;
const USUAL_QUALITY: u8 = 90;
/// Below this quality, a new JPEG also has coarse colour.
const FINE_COLOUR_QUALITY: u8 = 90;
/// From this resolution, a JPEG with coarse colour keeps it. Below, it would muddy coloured letters.
const COARSE_COLOUR_DPI: f32 = 500.0;
/// A JPEG is made of blocks of this many pixels a side.
const BLOCK: u32 = 8;
/// With `full`, a JPEG larger than this is decoded only if it looks damaged.
const TRUSTED_PIXELS: u64 = 4_000_000;
/// The pixels that all threads together may hold.
const PIXELS_AT_ONCE: u64 = 100_000_000;
const UNIT_FORM: &str = "/Type/XObject/Subtype/Form/BBox[0 0 1 1]";

#[derive(Default)]
pub(super) struct Pictures {
    options: PictureOptions,
    /// With the size of their pixels in points.
    shown: IndexMap<Key, Shown>,
}

/// What is stored of a picture, and the part of it that this is, unless it is all.
type Stored = (Packed, Option<IntRect>);

impl Pictures {
    pub fn new(options: PictureOptions) -> Self {
        Self {
            options,
            ..Self::default()
        }
    }

    pub fn note(&mut self, layers: &[Layer]) {
        Layer::each_picture(layers, 1.0, &mut |shown| {
            let known = self.shown.entry(shown.picture.key);
            known.and_modify(|it| it.join(&shown)).or_insert(shown);
        });
    }

    /// Writes each picture under the number of its stand-in. `go_on` is told of each.
    pub fn write(
        self,
        stand_ins: &[(usize, Key)],
        file: &mut File,
        go_on: &dyn Fn(usize, usize) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostics> {
        let mut faults = self.faults_of_the_rest(stand_ins);
        let largest = self.shown.values().map(pixel_count).max().unwrap_or(1);
        let (room, threads) = (PIXELS_AT_ONCE / largest, rayon::current_num_threads());
        let batch = match room as usize {
            room if room < threads => room.max(1),
            _ => 2 * threads,
        };
        let store = |(_, key): &(usize, Key)| {
            let shown = self.shown.get(key)?;
            let stored = store(
                shown,
                shown.area(fringe(shown, self.options))?,
                self.options,
            );
            Some(stored.map_err(|fault| shown.blame(fault)))
        };
        let (mut profiles, mut done) = (FxHashMap::default(), 0);
        in_order(stand_ins, batch, store, |&(number, key), stored| {
            let written = match stored {
                Some(Ok(stored)) => {
                    let size = self.shown[&key].picture.pixels;
                    write(file, number, stored, size, &mut profiles)
                }
                // The rest are still read, so that one run names all that are damaged.
                Some(Err(fault)) => {
                    faults.push(fault);
                    Ok(())
                }
                None => file.stream(number, UNIT_FORM.as_bytes(), b""),
            };
            done += 1;
            let step = written.map_err(unwritten);
            match step.and_then(|()| go_on(done, stand_ins.len())) {
                Ok(()) => ControlFlow::Continue(()),
                Err(fault) => {
                    faults.push(fault);
                    ControlFlow::Break(())
                }
            }
        });
        match faults.is_empty() {
            true => Ok(()),
            false => Err(faults),
        }
    }

    /// A picture with no stand-in has been painted into another, as under a filter, if it could be.
    fn faults_of_the_rest(&self, stand_ins: &[(usize, Key)]) -> Diagnostics {
        let stored = FxHashSet::from_iter(stand_ins.iter().map(|(_, key)| key));
        let rest = (self.shown.values()).filter(|shown| !stored.contains(&shown.picture.key));
        let mut faults = Diagnostics::default();
        faults.extend(rest.filter_map(Shown::fault));
        faults
    }
}

fn pixel_count(shown: &Shown) -> u64 {
    u64::from(shown.picture.pixels.0) * u64::from(shown.picture.pixels.1)
}

/// The share of its width and of its height that a picture keeps, if it is to be resampled.
fn shares(shown: &Shown, options: PictureOptions) -> Option<[f32; 2]> {
    let PictureDpi::Most(dpi) = options.dpi else {
        return None;
    };
    let shares = shown.pixel.map(|points| points * dpi / 72.0);
    (!shown.is_pixel_art && shares.iter().all(|share| share * TOLERATED < 1.0)).then_some(shares)
}

/// One new pixel is kept beyond what shows, so that a reader has something to smooth the edge with.
fn fringe(shown: &Shown, options: PictureOptions) -> f32 {
    shares(shown, options).map_or(0.0, |[x, y]| x.min(y).recip().min(1e6))
}

fn store(shown: &Shown, area: IntRect, options: PictureOptions) -> Result<Stored, Diagnostic> {
    let (picture, shares) = (&shown.picture, shares(shown, options));
    let (width, height) = picture.pixels;
    let is_jpeg = matches!(picture.format, Format::Jpeg { .. });
    let may_lose = picture.is_opaque && !shown.is_pixel_art && width.min(height) >= BLOCK;
    let was_lossy = picture.format == Format::Webp { is_lossy: true };
    let quality = match options.jpeg_quality {
        asked if is_jpeg => shares.and(asked.or(Some(USUAL_QUALITY))),
        None if was_lossy && may_lose => shares.and(Some(USUAL_QUALITY)),
        asked => asked.filter(|_| may_lose),
    };
    let is_trusted = options.dpi == PictureDpi::Full && pixel_count(shown) > TRUSTED_PIXELS;
    if shares.is_none()
        && quality.is_none()
        && let Some(packed) = picture.as_packed(is_trusted)?
    {
        return Ok((packed, None));
    }
    let side = |pixels: u32, share: f32| (pixels as f32 * share).round().max(1.0) as u32;
    let size = |[x, y]: [f32; 2]| (side(area.width(), x), side(area.height(), y));
    let pixels = match shares {
        Some(shares) => picture.resampled(area, size(shares), false)?,
        None => picture.decode()?,
    };
    let stays_coarse = matches!(
        (picture.format, options.dpi),
        (
            Format::Jpeg {
                has_coarse_colour: true,
                ..
            },
            PictureDpi::Most(COARSE_COLOUR_DPI..)
        )
    );
    let packed = match quality {
        Some(quality) => {
            pixels.packed_as_jpeg(quality, stays_coarse || quality < FINE_COLOUR_QUALITY)
        }
        None => pixels.packed_without_loss(),
    };
    let part = shares.and(Some(area));
    Ok((
        packed.map_err(|why| picture.damaged(&*why))?,
        part.filter(|area| (area.width(), area.height()) != (width, height)),
    ))
}

/// Pages draw the stand-in in a unit square, so a part of a picture is put in its place by a form.
fn write(
    file: &mut File,
    number: usize,
    (packed, part): Stored,
    (width, height): (u32, u32),
    profiles: &mut FxHashMap<Key, usize>,
) -> io::Result<()> {
    let Some(part) = part else {
        return write_image(file, number, &packed, profiles);
    };
    let (image, width, height) = (file.reserve(), width as f32, height as f32);
    let content = format!(
        "{} 0 0 {} {} {} cm/I Do",
        part.width() as f32 / width,
        part.height() as f32 / height,
        part.left() as f32 / width,
        1.0 - part.bottom() as f32 / height,
    );
    let keys = format!("{UNIT_FORM}/Resources<</XObject<</I {image} 0 R>>>>");
    file.stream(number, keys.as_bytes(), content.as_bytes())?;
    write_image(file, image, &packed, profiles)
}

fn write_image(
    file: &mut File,
    number: usize,
    packed: &Packed,
    profiles: &mut FxHashMap<Key, usize>,
) -> io::Result<()> {
    let (width, height, mut channels) = (packed.width, packed.height, packed.model.channels());
    let mut space = String::from(match packed.model {
        Model::Grey => "/DeviceGray",
        Model::Rgb => "/DeviceRGB",
        Model::Cmyk => "/DeviceCMYK",
    });
    if let Some(profile) = &packed.profile {
        let key = Key::of(&profile.bytes);
        if let Entry::Vacant(entry) = profiles.entry(key) {
            let (number, keys) = (file.reserve(), format!("/N {channels}/Alternate{space}"));
            file.deflated_stream(*entry.insert(number), &keys, &profile.bytes)?;
        }
        space = format!("[/ICCBased {} 0 R]", profiles[&key]);
    }
    let mut keys = format!("/Type/XObject/Subtype/Image/Width {width}/Height {height}");
    match &packed.coding {
        Coding::Jpeg { is_rgb } => {
            keys += "/BitsPerComponent 8/Filter/DCTDecode";
            if *is_rgb {
                keys += "/DecodeParms<</ColorTransform 0>>";
            } else if packed.model == Model::Cmyk {
                keys += "/Decode[1 0 1 0 1 0 1 0]";
            }
        }
        Coding::Rows { bits, palette } => {
            if let Some(palette) = palette {
                // A PNG's pixels may go beyond its palette, and are then black.
                let colours = 1 << bits.min(&8);
                let samples = palette.iter().chain(std::iter::repeat(&0));
                space = format!("[/Indexed{space} {}<", colours - 1);
                (samples.take(3 * colours)).for_each(|sample| _ = write!(space, "{sample:02x}"));
                space += ">]";
                channels = 1;
            }
            _ = write!(
                keys,
                "/BitsPerComponent {bits}/Filter/FlateDecode/DecodeParms\
                 <</Predictor 15/Colors {channels}/BitsPerComponent {bits}/Columns {width}>>"
            );
        }
    }
    if let Some(opacity) = &packed.opacity {
        let mask = file.reserve();
        write_image(file, mask, opacity, profiles)?;
        _ = write!(keys, "/SMask {mask} 0 R");
    }
    let keys = format!("{keys}/ColorSpace{space}");
    file.stream(number, keys.as_bytes(), &packed.data)
}
