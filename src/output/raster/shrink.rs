//! Scales a large picture down by averaging. resvg would only sample it, which makes fine detail
//! shimmer.

use std::sync::Arc;

use usvg::ImageKind;

use super::shapes::premultiply;
use crate::pictures::Picture;

/// The picture's decoded `pixels` at `width` × `height`, as the quickest PNG that resvg can read.
pub(super) fn shrunk(
    picture: &Picture,
    mut pixels: Vec<u8>,
    width: usize,
    height: usize,
) -> Option<ImageKind> {
    if !picture.is_opaque {
        // Weighted by opacity, so that the colour of clear pixels does not seep in.
        premultiply(&mut pixels);
    }
    let (from_width, from_height) = (picture.pixels.0 as usize, picture.pixels.1 as usize);
    let rows: Vec<&[u8]> = pixels.chunks_exact(4 * from_width).collect();
    let columns: Vec<Vec<(usize, f32)>> = (0..width)
        .map(|x| shares(x, width, from_width).collect())
        .collect();
    let mut result = Vec::with_capacity(width * height * 4);
    let mut sums = vec![[0.0_f32; 4]; from_width];
    for y in 0..height {
        sums.fill([0.0; 4]);
        for (row, share) in shares(y, height, from_height) {
            for (sum, sample) in sums.as_flattened_mut().iter_mut().zip(*rows.get(row)?) {
                *sum += f32::from(*sample) * share;
            }
        }
        for column in &columns {
            let add = |total: [f32; 4], &(x, share): &(usize, f32)| {
                std::array::from_fn(|channel| total[channel] + sums[x][channel] * share)
            };
            let [red, green, blue, alpha] = column.iter().fold([0.0; 4], add);
            let whole = 255.0 / alpha;
            result.extend(
                [red * whole, green * whole, blue * whole, alpha]
                    .map(|channel| (channel + 0.5) as u8),
            );
        }
    }
    let mut file = Vec::with_capacity(result.len() + result.len() / 8);
    let mut encoder = png::Encoder::new(&mut file, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::NoCompression);
    encoder
        .write_header()
        .ok()?
        .write_image_data(&result)
        .ok()?;
    Some(ImageKind::PNG(Arc::new(file)))
}

/// The old pixels under one new pixel, each with the share of it that they make up.
fn shares(new: usize, new_count: usize, old_count: usize) -> impl Iterator<Item = (usize, f32)> {
    let (start, end) = (new * old_count, (new + 1) * old_count);
    let overlap = move |old: usize| end.min((old + 1) * new_count) - start.max(old * new_count);
    (start / new_count..end.div_ceil(new_count))
        .map(move |old| (old, overlap(old) as f32 / old_count as f32))
}
