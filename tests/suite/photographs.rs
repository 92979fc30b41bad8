//! Picture files, made to order, and the decks that show them.

use jpeg_encoder::{ColorType, Encoder};
use rand::{Rng, SeedableRng};

use crate::card::one_card;
use crate::scan::{Reader, Scan};
use crate::support::Folder;

/// A card that `picture` fills, with its bleed.
pub fn filled_with(picture: &[u8]) -> Folder {
    let image = "<image href='picture' width='58' height='81' preserveAspectRatio='none'/>";
    let folder = one_card(image, "");
    folder.write("picture", picture);
    folder
}

/// Row by row.
pub fn samples<const N: usize>(
    (width, height): (u16, u16),
    pixel: impl Fn(u16, u16) -> [u8; N],
) -> Vec<u8> {
    let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    places.flat_map(|(x, y)| pixel(x, y)).collect()
}

pub fn noise(seed: u64, bytes: usize) -> Vec<u8> {
    let mut noise = vec![0; bytes];
    rand_chacha::ChaCha8Rng::seed_from_u64(seed).fill_bytes(&mut noise);
    noise
}

pub fn jpeg(
    (width, height): (u16, u16),
    samples: &[u8],
    kind: ColorType,
    set_up: impl FnOnce(&mut Encoder<&mut Vec<u8>>),
) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, 95);
    set_up(&mut encoder);
    encoder.encode(samples, width, height, kind).unwrap();
    file
}

pub fn png(
    (width, height): (u16, u16),
    samples: &[u8],
    kind: png::ColorType,
    set_up: impl FnOnce(&mut png::Info),
) -> Vec<u8> {
    let (mut file, mut info) = (
        Vec::new(),
        png::Info::with_size(width.into(), height.into()),
    );
    info.color_type = kind;
    set_up(&mut info);
    let mut encoder = png::Encoder::with_info(&mut file, info).unwrap();
    encoder.set_compression(png::Compression::NoCompression);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(samples).unwrap();
    writer.finish().unwrap();
    file
}

pub fn holds(bytes: &[u8], part: &[u8]) -> bool {
    memchr::memmem::find(bytes, part).is_some()
}

/// A picture as a PDF stores it.
pub struct Stored {
    pub size: (i64, i64),
    pub is_jpeg: bool,
    pub data: Vec<u8>,
}

impl Folder {
    /// Builds `out.pdf` with a card on each page, so that a page has the template's coordinates.
    #[track_caller]
    pub fn build_cards(&self, options: &str) -> String {
        let command = format!("build . -o out.pdf --layout single {options}");
        self.ok(&Vec::from_iter(command.split_whitespace())).stdout
    }

    pub fn scanned(&self, page: usize) -> Scan {
        Reader::Hayro.scan(self, "out.pdf", page)
    }

    /// The pictures of `out.pdf`, their masks too.
    pub fn stored(&self) -> Vec<Stored> {
        let pdf = lopdf::Document::load(self.path("out.pdf")).unwrap();
        let streams = pdf.objects.values().filter_map(|it| it.as_stream().ok());
        let stored = |stream: &lopdf::Stream| {
            let side = |key: &[u8]| stream.dict.get(key).ok()?.as_i64().ok();
            Some(Stored {
                size: (side(b"Width")?, side(b"Height")?),
                is_jpeg: stream.filters().unwrap() == [b"DCTDecode"],
                data: stream.content.clone(),
            })
        };
        streams.filter_map(stored).collect()
    }
}
