//! Turns the bytes of a text file into text, however it was saved.

use std::collections::BTreeSet;
use std::io::Read;
use std::sync::Arc;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::kind::Kind;
use super::store::too_large;
use crate::base::diagnostic::{Code, Diagnostic, Place, Source, some_of};
use crate::base::limits;

const GZIP: [u8; 2] = [0x1f, 0x8b];
/// Text in another script soon has this many different pairs of bytes outside ASCII.
const PAIRS_OF_A_SCRIPT: usize = 8;
const OFTEN_MISTAKEN: [&Encoding; 5] = [
    WINDOWS_1252,
    encoding_rs::MACINTOSH,
    encoding_rs::WINDOWS_1250,
    encoding_rs::WINDOWS_1251,
    encoding_rs::WINDOWS_1254,
];

pub(crate) struct Decoded {
    pub source: Source,
    /// The encoding, if the file is not Unicode and does not name its own.
    pub guessed: Option<&'static Encoding>,
}

impl Decoded {
    /// Shows what a guessed encoding made of a few words, and what others would make of them.
    pub fn warning(&self) -> Option<Diagnostic> {
        let (guessed, text) = (self.guessed?, &*self.source.text);
        let words = text.split(|c: char| c.is_ascii() && !c.is_ascii_alphanumeric());
        let words = words.filter(|word| !word.is_ascii()).take(1_000);
        let words = words.map(|word| &word[..word.floor_char_boundary(40)]);
        let mut words = Vec::from_iter(indexmap::IndexSet::<&str>::from_iter(words));
        // A wrong guess shows best where it has put a sign among letters.
        words.sort_by_key(|word| {
            word.chars().all(char::is_alphabetic) || !word.contains(char::is_alphabetic)
        });
        words.truncate(3);
        let (name, shown) = (guessed.name().to_lowercase(), some_of(&words, 3));
        let cause = format!("this file is not Unicode, so it was read as \"{name}\": {shown}");
        let mut warning = Diagnostic::warning(Code::EncodingGuessed, cause);
        // Another script is guessed only on good evidence, and reads as nonsense in these.
        let is_latin = guessed.encode("é").0.len() == 1;
        for other in OFTEN_MISTAKEN {
            let reread = |word: &&str| {
                let bytes = guessed.encode(word).0;
                other.decode_without_bom_handling(&bytes).0.into_owned()
            };
            let theirs: Vec<String> = words.iter().map(reread).collect();
            let is_wordy = |word: &String| word.chars().all(char::is_alphabetic);
            if is_latin && theirs != words && theirs.iter().all(is_wordy) {
                let name = other.name().to_lowercase();
                warning = warning.note(format!("\"{name}\" would give {}", some_of(&theirs, 3)));
            }
        }
        let warning = warning.hint("save it again as UTF-8");
        Some(warning.at(Place::file(self.source.name.clone())))
    }
}

/// Decodes a text file that has been read already. Every line ends in `\n`.
pub(crate) fn decode(name: Arc<str>, bytes: Vec<u8>) -> Result<Decoded, Diagnostic> {
    decode_as(name, bytes, None)
}

/// `given` stands in for the guess, so a file that is later saved as Unicode still reads rightly.
pub(super) fn decode_as(
    name: Arc<str>,
    bytes: Vec<u8>,
    given: Option<&'static Encoding>,
) -> Result<Decoded, Diagnostic> {
    let (text, guessed) =
        text(bytes, given).map_err(|fault| fault.at(Place::file(name.clone())))?;
    let source = Source { name, text };
    Ok(Decoded { source, guessed })
}

fn text(
    bytes: Vec<u8>,
    given: Option<&'static Encoding>,
) -> Result<(Arc<str>, Option<&'static Encoding>), Diagnostic> {
    if bytes.len() as u64 > limits::TEXT_BYTES {
        return Err(too_large("this file", limits::TEXT_BYTES));
    }
    let bytes = if bytes.starts_with(&GZIP) {
        unpack(&bytes)?
    } else {
        bytes
    };
    if let Some(kind) = Kind::by_content(&bytes) {
        let cause = format!("this file is {kind}, not text");
        return Err(Diagnostic::error(Code::Encoding, cause)
            .hint("name another file, or give this one the ending that its kind has"));
    }
    let known = known(&bytes, given);
    let encoding = known.unwrap_or_else(|| guess(&bytes));
    let text = encoding
        .decode_without_bom_handling_and_without_replacement(&bytes)
        .filter(|text| !text.contains('\0'))
        .ok_or_else(|| {
            let cause = match given {
                Some(given) => format!("this file is not text in \"{}\"", given.name()),
                None => "this file is not text, or it mixes encodings".into(),
            };
            Diagnostic::error(Code::Encoding, cause).hint("save it again as UTF-8")
        })?;
    // Old DOS programs end a file with Ctrl-Z.
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}');
    let text = if text.contains('\r') {
        text.replace("\r\r\n", "\n")
            .replace("\r\n", "\n")
            .replace('\r', "\n")
            .into()
    } else {
        text.into()
    };
    Ok((text, known.is_none().then_some(encoding)))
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

/// The encoding of a file that is Unicode, that names its own, or whose own is given.
fn known(bytes: &[u8], given: Option<&'static Encoding>) -> Option<&'static Encoding> {
    if let Some((marked, _)) = Encoding::for_bom(bytes) {
        return Some(marked);
    }
    if given.is_some_and(|given| !given.is_ascii_compatible()) {
        return given;
    }
    let start = &bytes[..bytes.len().min(1024)];
    let zeros = |first| (first..start.len()).step_by(2).filter(|at| start[*at] == 0);
    let (even, odd) = (zeros(0).count(), zeros(1).count());
    if even.max(odd) * 8 > start.len() {
        return Some(if even > odd { UTF_16BE } else { UTF_16LE });
    }
    if str::from_utf8(bytes).is_ok() {
        return Some(UTF_8);
    }
    // Mostly UTF-8 with a few strays is a damaged file. A guess would garble it in silence.
    let (good, bad) = bytes.utf8_chunks().fold((0, 0), |(good, bad), chunk| {
        let accented = chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        (good + accented, bad + chunk.invalid().len())
    });
    given
        .or(declared_in_xml(start))
        .or((good >= bad).then_some(UTF_8))
}

/// Stored decks rely on Windows-1252. Left to itself, chardetng takes a short list with `ý` or `£`
/// for Turkish or Czech, and even with a Western domain as a hint it takes `áéíóú` for Hebrew.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let pairs = bytes.windows(2).filter(|pair| pair[0] & pair[1] >= 0x80);
    if BTreeSet::from_iter(pairs).len() < PAIRS_OF_A_SCRIPT {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"es"), Utf8Detection::Deny)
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
            assert_eq!(&*text(bytes, None).unwrap().0, "Piñón\n");
        }
    }

    #[test]
    fn a_guess_is_right_and_is_told() {
        let western = "ýsa|£3,·|Piñón,Škoda|áéíóú|ÄÖÜäöüß|½½,Ñu|•••,••••|¡¡¡Olé!!!,5 €|\
            ação,lições,AÇÃO,LIÇÕES,«É»,créée,Größe,süß,hyvää,¿Él?";
        let others = [
            ("Красный дракон", encoding_rs::WINDOWS_1251),
            ("Κόκκινος δράκος", encoding_rs::WINDOWS_1253),
            ("红色的龙,蓝色的鲸鱼", encoding_rs::GBK),
        ];
        let western = western.split('|').map(|words| (words, WINDOWS_1252));
        for (words, encoding) in western.chain(others) {
            let read = decode("a".into(), encoding.encode(words).0.into()).unwrap();
            assert_eq!((&*read.source.text, read.guessed), (words, Some(encoding)));
        }
        let declared = b"<?xml version='1.0' encoding='ISO-8859-2'?>\xb3";
        let read = decode("a".into(), declared.into()).unwrap();
        assert!(read.source.text.ends_with('ł') && read.guessed.is_none());
    }

    #[test]
    fn mixed_encodings_are_refused() {
        let bytes = ["Piñón ".as_bytes(), b"caf\xe9"].concat();
        assert_eq!(text(bytes, None).unwrap_err().code(), "encoding");
    }
}
