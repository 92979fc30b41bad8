//! Zips of decks, read from and written to memory. `fuzz/` compiles this file too.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// Deflating these takes long and saves nothing.
const PACKED: [&str; 6] = [".jpg", ".jpeg", ".png", ".webp", ".pdf", ".woff2"];

#[derive(Clone, Copy)]
pub struct Limits {
    pub files: usize,
    /// Of all files together, unpacked.
    pub bytes: u64,
}

/// Why a zip is refused, with the file's name if one is to blame. The page has the words.
#[derive(Debug)]
pub struct Refused(pub &'static str, pub String);

/// Each file by its path from the top. Folders and links are left out.
pub fn unpack(zip: &[u8], limits: Limits) -> Result<BTreeMap<String, Vec<u8>>, Refused> {
    let whole = |why| Refused(why, String::new());
    let mut archive = ZipArchive::new(Cursor::new(zip)).map_err(|_| whole("damaged"))?;
    if archive.len() > limits.files {
        return Err(whole("many"));
    }
    if archive.has_duplicate_names() {
        return Err(whole("twice"));
    }
    if archive.decompressed_size() > Some(limits.bytes.into()) {
        return Err(whole("large"));
    }
    let (mut files, mut room) = (BTreeMap::new(), limits.bytes);
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(|_| whole("damaged"))?;
        let name = entry.name().map_err(|_| whole("damaged"))?.into_owned();
        let refused = |why| Refused(why, name.clone());
        if entry.is_dir() || entry.is_symlink() {
            continue;
        }
        if entry.encrypted() {
            return Err(refused("locked"));
        }
        let size = entry.size();
        drop(entry);
        let path = from_top(&name).ok_or_else(|| refused("outside"))?;
        room = room.checked_sub(size).ok_or_else(|| whole("large"))?;
        // The size that a zip states may be a lie, so no more than that is read.
        let mut bytes = Vec::new();
        let file = archive.by_index(index).map_err(|_| refused("damaged"))?;
        let read = file.take(size + 1).read_to_end(&mut bytes);
        if !read.is_ok_and(|length| length as u64 == size) {
            return Err(refused("damaged"));
        }
        if files.insert(path, bytes).is_some() {
            return Err(refused("twice"));
        }
    }
    Ok(files)
}

/// Some of Windows' own tools write `\` between the parts.
fn from_top(name: &str) -> Option<String> {
    let parts = name.split(['/', '\\']);
    let parts = Vec::from_iter(parts.filter(|part| !matches!(*part, "" | ".")));
    let is_absolute = name.starts_with(['/', '\\']) || parts.first()?.get(1..2) == Some(":");
    (!is_absolute && !parts.contains(&"..") && !name.contains('\0')).then(|| parts.join("/"))
}

pub fn pack(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        let method = if PACKED.iter().any(|end| path.to_lowercase().ends_with(end)) {
            CompressionMethod::Stored
        } else {
            CompressionMethod::Deflated
        };
        let options = SimpleFileOptions::default().compression_method(method);
        zip.start_file(path, options.unix_permissions(0o644))?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
