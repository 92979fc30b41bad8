//! Turns the bytes of a text file into text, however it was saved.

use std::io::Read;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::store::too_large;
use crate::base::diagnostic::{Code, Diagnostic, Place, Source};
use crate::base::limits;

const GZIP: [u8; 2] = [0x1f, 0x8b];

/// Decodes a text file that has been read already.
pub(crate) fn source(name: Arc<str>, bytes: Vec<u8>) -> Result<Source, Diagnostic> {
    let text = text(bytes)
        .map_err(|fault| fault.at(Place::file(name.clone())))?
        .into();
    Ok(Source { name, text })
}

fn text(bytes: Vec<u8>) -> Result<String, Diagnostic> {
    if bytes.len() as u64 > limits::TEXT_BYTES {
        return Err(too_large("this file", limits::TEXT_BYTES));
    }
    let bytes = if bytes.starts_with(&GZIP) {
        unpack(&bytes)?
    } else {
        bytes
    };
    let (encoding, mark) = Encoding::for_bom(&bytes).unwrap_or_else(|| (sniff(&bytes), 0));
    let text = encoding
        .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
        .filter(|text| !text.contains('\0'))
        .ok_or_else(|| {
            Diagnostic::error(
                Code::Encoding,
                "this file is not text, or it mixes encodings",
            )
            .hint("save it again as UTF-8")
        })?;
    // Old DOS programs end a file with Ctrl-Z.
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}');
    Ok(if text.contains('\r') {
        text.replace("\r\r\n", "\n")
            .replace("\r\n", "\n")
            .replace('\r', "\n")
    } else {
        text.to_owned()
    })
}

/// Unpacks SVGZ.
fn unpack(packed: &[u8]) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    let mut reader = flate2::read::GzDecoder::new(packed).take(limits::TEXT_BYTES + 1);
    reader.read_to_end(&mut bytes).map_err(|error| {
        Diagnostic::error(
            Code::FileDamaged,
            format!("this compressed file is damaged: {error}"),
        )
        .hint("save it again, uncompressed")
    })?;
    if bytes.len() as u64 > limits::TEXT_BYTES {
        return Err(too_large("this file, unpacked,", limits::TEXT_BYTES));
    }
    Ok(bytes)
}

/// The encoding of a file that has no byte-order mark.
fn sniff(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(1024)];
    let zeros = |offset| {
        start
            .iter()
            .skip(offset)
            .step_by(2)
            .filter(|byte| **byte == 0)
            .count()
    };
    if zeros(0).max(zeros(1)) * 8 > start.len() {
        return if zeros(0) > zeros(1) {
            UTF_16BE
        } else {
            UTF_16LE
        };
    }
    if str::from_utf8(bytes).is_ok() {
        return UTF_8;
    }
    // Mostly UTF-8 with a few strays is a damaged file. Windows-1252 would garble it in silence.
    let (good, bad) = bytes.utf8_chunks().fold((0, 0), |(good, bad), chunk| {
        let accented = chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        (good + accented, bad + chunk.invalid().len())
    });
    declared_in_xml(start).unwrap_or(if good >= bad { UTF_8 } else { WINDOWS_1252 })
}

fn declared_in_xml(start: &[u8]) -> Option<&'static Encoding> {
    let start = String::from_utf8_lossy(start.strip_prefix(b"<?xml")?);
    let (_, rest) = start.split_once("?>")?.0.split_once("encoding")?;
    let encoding = Encoding::for_label(rest.split(['"', '\'']).nth(1)?.as_bytes())?;
    (encoding.is_ascii_compatible() && encoding != UTF_8).then_some(encoding)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_common_encoding_gives_the_same_text() {
        let wide = |order: fn(u16) -> [u8; 2], text: &str| -> Vec<u8> {
            text.encode_utf16().flat_map(order).collect()
        };
        for bytes in [
            "Piñón\n".into(),
            "\u{feff}Piñón\r\n".into(),
            b"Pi\xf1\xf3n\r".to_vec(),
            wide(u16::to_le_bytes, "\u{feff}Piñón\r\n"),
            wide(u16::to_le_bytes, "Piñón\n"),
            wide(u16::to_be_bytes, "Piñón\n"),
        ] {
            assert_eq!(text(bytes).unwrap(), "Piñón\n");
        }
    }

    #[test]
    fn mixed_encodings_are_refused() {
        let bytes = ["Piñón ".as_bytes(), b"caf\xe9"].concat();
        assert_eq!(text(bytes).unwrap_err().code(), "encoding");
    }
}
