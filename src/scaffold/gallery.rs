//! The pictures on offer: which can be printed, and how each is best shown.

use rustc_hash::FxHashMap;

use super::material::{Source, is_hidden};
use crate::base::diagnostic::{Code, Diagnostic, Diagnostics, Severity, some_of};
use crate::base::limits;
use crate::pictures::Picture;
use crate::table::{has_picture_extension, names_a_picture};

/// Pictures in the order in which a deck lists them, so that it finds the same ones.
pub(super) struct Gallery {
    pub paths: Vec<String>,
    sources: Vec<Source>,
}

/// A picture that has been read.
pub(super) struct Taken {
    /// Empty if the deck has it already.
    pub bytes: Vec<u8>,
    /// Whether cropping would spoil it.
    pub is_drawing: bool,
}

impl Gallery {
    pub fn new(
        offered: Vec<(String, Source)>,
        advice: &mut Diagnostics,
    ) -> Result<Self, Diagnostic> {
        let (mut kept, mut unreadable) = (Vec::new(), Vec::new());
        for (path, source) in offered {
            let path = path.replace('\\', "/");
            let parts = Vec::from_iter(path.split('/').filter(|part| !matches!(*part, "" | ".")));
            if parts.contains(&"..") || cfg!(windows) && path.contains(':') {
                let cause = format!("`{path}` leads outside the folder of pictures");
                return Err(Diagnostic::error(Code::OutsideRoot, cause)
                    .hint("give each path from that folder, such as `birds/owl.png`"));
            }
            if parts.iter().any(|part| is_hidden(part)) {
                continue;
            }
            if names_a_picture(&path) {
                kept.push((Vec::from_iter(parts.into_iter().map(String::from)), source));
            } else if has_picture_extension(&path) {
                unreadable.push(path);
            }
        }
        if !unreadable.is_empty() {
            unreadable.sort();
            let cause = format!(
                "pictures of this kind cannot be read: {}",
                some_of(&unreadable, 8)
            );
            advice.push(
                Diagnostic::warning(Code::PictureSkipped, cause).hint("save them as JPEG or PNG"),
            );
        }
        kept.sort_by(|(a, _), (b, _)| (a.len(), a).cmp(&(b.len(), b)));
        kept.dedup_by(|a, b| a.0 == b.0);
        let (paths, sources) = kept
            .into_iter()
            .map(|(parts, it)| (parts.join("/"), it))
            .unzip();
        Ok(Self { paths, sources })
    }

    /// Reads those that are `wanted`. One that cannot be printed is left out, with a warning.
    pub fn take(
        self,
        wanted: impl Fn(usize) -> bool,
        advice: &mut Diagnostics,
    ) -> Result<Vec<(String, Option<Taken>)>, Diagnostic> {
        let (mut pictures, mut total) = (Vec::new(), 0);
        for (index, (path, source)) in self.paths.into_iter().zip(self.sources).enumerate() {
            match wanted(index).then(|| taken(&path, source)).transpose() {
                Ok(taken) => {
                    total += taken.as_ref().map_or(0, |it| it.bytes.len() as u64);
                    pictures.push((path, taken));
                }
                Err(fault) => advice.push(
                    fault
                        .with_severity(Severity::Warning)
                        .note("it is left out of the deck"),
                ),
            }
            if total > limits::NEW_PICTURE_BYTES {
                let most = limits::NEW_PICTURE_BYTES >> 20;
                let cause = format!("the pictures together are over the limit of {most} MiB");
                return Err(Diagnostic::error(Code::Limit, cause)
                    .hint("make them smaller: 1,500 pixels along the longer side are plenty"));
            }
        }
        Ok(pictures)
    }
}

fn taken(path: &str, source: Source) -> Result<Taken, Diagnostic> {
    let is_kept = matches!(source, Source::Kept);
    let bytes = source.read()?;
    let is_svg = path.to_lowercase().trim_end_matches('z').ends_with(".svg");
    let is_drawing = is_svg || !is_kept && is_drawing(&Picture::new(path.into(), bytes.clone())?)?;
    Ok(Taken { bytes, is_drawing })
}

/// A cut-out, a flag or a diagram is mostly a few flat colours, and a photograph never is.
fn is_drawing(picture: &Picture) -> Result<bool, Diagnostic> {
    /// A larger picture comes from a camera, and is slow to decode.
    const MOST_PIXELS: u32 = 5_000_000;
    const SAMPLES: usize = 4_001;
    const FLAT_COLOURS: usize = 6;
    let (width, height) = picture.pixels;
    // A panorama would lose most of itself.
    if width.max(height) / 5 > width.min(height) / 2 {
        return Ok(true);
    }
    if width.saturating_mul(height) > MOST_PIXELS {
        return Ok(!picture.is_opaque);
    }
    let decoded = picture.decode()?;
    let pixels = decoded.samples.as_chunks::<4>().0;
    let mut counts: FxHashMap<[u8; 4], usize> = FxHashMap::default();
    for pixel in (0..SAMPLES).filter_map(|at| pixels.get(at * pixels.len() / SAMPLES)) {
        *counts
            .entry(if pixel[3] == 0 { [0; 4] } else { *pixel })
            .or_default() += 1;
    }
    let is_cut_out = counts
        .get(&[0; 4])
        .is_some_and(|clear| 20 * clear > SAMPLES);
    let mut counts = Vec::from_iter(counts.into_values());
    counts.sort_unstable();
    Ok(is_cut_out || 2 * counts.iter().rev().take(FLAT_COLOURS).sum::<usize>() > SAMPLES)
}
