//! The chunks of a WebP file.

use std::ops::Range;

use super::Decoded;
use super::packed::add_part;

const HEADER_BYTES: usize = 12;
const DRAWN: [&[u8; 4]; 7] = [
    b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ICCP", b"ANIM", b"ANMF",
];
/// The flags of a `VP8X` chunk that announce Exif and XMP.
const METADATA_FLAGS: u8 = 0b1100;

/// The parts of the file that draw it, and whether it is lossy.
pub(super) fn survey(file: &[u8]) -> Decoded<(Vec<Range<usize>>, bool)> {
    file.get(HEADER_BYTES).ok_or("it is cut short")?;
    let (mut parts, mut at, mut is_lossy) = (Vec::new(), HEADER_BYTES, false);
    add_part(&mut parts, 0..at);
    while let Some(&[a, b, c, d, ref length @ ..]) = file[at..].first_chunk::<8>() {
        let (name, length) = (&[a, b, c, d], u32::from_le_bytes(*length) as usize);
        let end = (at + 8).saturating_add(length);
        let padded = end.saturating_add(length % 2).min(file.len());
        if DRAWN.contains(&name) {
            if end > file.len() {
                return Err("it is cut short".into());
            }
            add_part(&mut parts, at..padded);
        }
        is_lossy |= name == b"VP8 ";
        at = padded;
    }
    Ok((parts, is_lossy))
}

/// Makes the header agree with a file that has only those parts.
pub(super) fn mend_header(file: &mut [u8]) {
    let length = file.len() as u32 - 8;
    file[4..8].copy_from_slice(&length.to_le_bytes());
    if let [b'V', b'P', b'8', b'X', _, _, _, _, flags, ..] = &mut file[HEADER_BYTES..] {
        *flags &= !METADATA_FLAGS;
    }
}
