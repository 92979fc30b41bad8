//! Opens a PDF, and looks for the damage and the excess that hayro would pass over.

use std::io::{self, Read};

use flate2::read::ZlibDecoder;
use hayro::hayro_syntax::object::{self, Stream};
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{Filter, LoadPdfError, Pdf};

use crate::base::contain::contain;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;

fn has(part: &[u8], mark: &[u8]) -> bool {
    memchr::memmem::find(part, mark).is_some()
}

pub(super) fn is_one(bytes: &[u8]) -> bool {
    has(&bytes[..bytes.len().min(1024)], b"%PDF-")
}

pub(super) fn open(bytes: Vec<u8>) -> Result<Pdf, Diagnostic> {
    // hayro would make what it could of a file that is cut short, and leave cards out.
    if !has(&bytes[bytes.len().saturating_sub(1 << 14)..], b"%%EOF") {
        return Err(damaged("it is cut short"));
    }
    match contain(|| Pdf::new(bytes)) {
        Ok(Ok(pdf)) if !matches!(contain(|| unpacks_within_limits(&pdf)), Ok(true)) => {
            let cause = format!(
                "a part of this PDF unpacks to over the limit of {} MiB",
                limits::IMPORTED_BYTES >> 20
            );
            Err(Diagnostic::error(Code::Limit, cause).hint("save it again from a PDF reader"))
        }
        Ok(Ok(pdf)) if !pdf.pages().is_empty() => Ok(pdf),
        Ok(Err(LoadPdfError::Decryption(_))) => {
            let cause = "this PDF is encrypted, and does not open without a password";
            Err(Diagnostic::error(Code::FileUnsupported, cause)
                .hint("open it with its password, and save or print a copy without one"))
        }
        _ => Err(damaged("its pages cannot be found")),
    }
}

pub(super) fn damaged(why: &str) -> Diagnostic {
    Diagnostic::error(Code::FileDamaged, format!("this PDF is damaged: {why}"))
        .hint("download it again, or save it again from a PDF reader")
}

/// hayro unpacks a stream whole, however large it turns out to be.
fn unpacks_within_limits(pdf: &Pdf) -> bool {
    /// Deflate packs no tighter.
    const MOST_RATIO: u64 = 1032;
    let mut streams = pdf.objects().into_iter().filter_map(|it| it.into_stream());
    streams.all(|stream| {
        let (packed, filters) = (stream.raw_data(), stream.filters());
        let layers = filters
            .iter()
            .take_while(|it| **it == Filter::FlateDecode)
            .count();
        if (packed.len() as u64).saturating_mul(MOST_RATIO.saturating_pow(layers as u32))
            <= limits::IMPORTED_BYTES
        {
            return true;
        }
        let mut reader: Box<dyn Read + '_> = Box::new(&packed[..]);
        for _ in 0..layers.min(8) {
            reader = Box::new(ZlibDecoder::new(reader));
        }
        let unpacked = io::copy(
            &mut reader.take(limits::IMPORTED_BYTES + 1),
            &mut io::sink(),
        );
        unpacked.unwrap_or(0) <= limits::IMPORTED_BYTES
    })
}

/// hayro passes over a stream that is missing or does not decode.
pub(super) fn has_its_contents(page: &Page) -> bool {
    let key = &b"Contents"[..];
    match page.raw().get::<object::Array>(key) {
        Some(parts) => {
            let sound = parts.iter::<Stream>().filter(|part| part.decoded().is_ok());
            sound.count() == parts.raw_iter().count()
        }
        None => page.page_stream().is_some() || !page.raw().contains_key(key),
    }
}
