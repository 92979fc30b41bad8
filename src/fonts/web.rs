//! Unpacks WOFF and WOFF2 files into the fonts that they hold.

use std::io::Read;

use flate2::read::ZlibDecoder;

use crate::base::limits;

pub(super) const EXTENSIONS: [&str; 2] = ["woff", "woff2"];

/// Gives `None` for any other kind of file, and for one that is damaged.
pub(super) fn unpack(file: &[u8]) -> Option<Vec<u8>> {
    if file.starts_with(b"wOF2") {
        return wuff::decompress_woff2(file).ok();
    }
    // wuff bounds only WOFF2, and would trust the sizes that a WOFF file claims.
    let mut room = limits::FILE_BYTES;
    let mut inflate = |packed: &[u8], _| {
        let mut table = Vec::new();
        room -= ZlibDecoder::new(packed)
            .take(room)
            .read_to_end(&mut table)? as u64;
        Ok(table)
    };
    wuff::decompress_woff1_with_custom_z(file, &mut inflate).ok()
}
