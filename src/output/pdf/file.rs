//! Writes a PDF's objects as they come, and packs those that are not streams, which are a quarter
//! of a long deck's file.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use xxhash_rust::xxh3::Xxh3;

/// A reader unpacks a whole pack to get at one object.
const OBJECTS_PER_PACK: usize = 1000;
/// Three fifths of the time of krilla's level, for streams that are a tenth larger.
const LEVEL: Compression = Compression::new(4);

/// Compresses one stream after another. To start afresh would take longer than most of them do.
pub(super) struct Deflater(ZlibEncoder<Vec<u8>>);

impl Deflater {
    pub fn new() -> Self {
        Self(ZlibEncoder::new(Vec::new(), LEVEL))
    }

    pub fn deflate(&mut self, data: &[u8]) -> io::Result<Vec<u8>> {
        self.0.write_all(data)?;
        self.0.reset(Vec::new())
    }
}

#[derive(Clone, Copy)]
enum Entry {
    Free,
    At(u64),
    Packed { pack: usize, place: usize },
}

pub(super) struct File<'a> {
    out: &'a mut dyn Write,
    pub written: u64,
    /// Of all that is written. It becomes the file's identifier.
    hash: Xxh3,
    /// By number.
    entries: Vec<Entry>,
    unpacked: Vec<(usize, Vec<u8>)>,
    deflater: Deflater,
}

impl<'a> File<'a> {
    /// Numbers up to `last_number` are the caller's to use.
    pub fn start(out: &'a mut dyn Write, last_number: usize) -> io::Result<Self> {
        let mut file = Self {
            out,
            written: 0,
            hash: Xxh3::new(),
            entries: vec![Entry::Free; last_number + 1],
            unpacked: Vec::new(),
            deflater: Deflater::new(),
        };
        file.write(b"%PDF-1.7\n%\x80\x80\x80\x80\n")?;
        Ok(file)
    }

    /// A number for one more object.
    pub fn reserve(&mut self) -> usize {
        self.entries.push(Entry::Free);
        self.entries.len() - 1
    }

    pub fn object(&mut self, number: usize, body: Vec<u8>) -> io::Result<()> {
        self.unpacked.push((number, body));
        if self.unpacked.len() == OBJECTS_PER_PACK {
            self.pack()?;
        }
        Ok(())
    }

    /// `keys` are those of its dictionary, but for its length.
    pub fn stream(&mut self, number: usize, keys: &[u8], data: &[u8]) -> io::Result<()> {
        self.entries[number] = Entry::At(self.written);
        self.write(format!("{number} 0 obj\n<<").as_bytes())?;
        self.write(keys)?;
        self.write(format!("/Length {}>>\nstream\n", data.len()).as_bytes())?;
        self.write(data)?;
        self.write(b"\nendstream\nendobj\n")
    }

    pub fn deflated_stream(&mut self, number: usize, keys: &str, data: &[u8]) -> io::Result<()> {
        let packed = self.deflater.deflate(data)?;
        let keys = format!("{keys}/Filter/FlateDecode");
        self.stream(number, keys.as_bytes(), &packed)
    }

    /// `trailer` has the keys that lead to the catalogue and to the file's description.
    pub fn finish(mut self, trailer: &str) -> io::Result<()> {
        self.pack()?;
        let (number, start) = (self.reserve(), self.written);
        self.entries[number] = Entry::At(start);
        let mut table = Vec::with_capacity(8 * self.entries.len());
        for entry in &self.entries {
            let (kind, at, place) = match *entry {
                Entry::Free => (0, 0, u16::MAX),
                Entry::At(offset) => (1, offset, 0),
                Entry::Packed { pack, place } => (2, pack as u64, place as u16),
            };
            table.push(kind);
            table.extend(&at.to_be_bytes()[3..]);
            table.extend(place.to_be_bytes());
        }
        let (size, id) = (self.entries.len(), self.hash.digest128());
        let keys = format!("/Type/XRef/W[1 5 2]/Size {size}{trailer}/ID[<{id:032x}><{id:032x}>]");
        self.deflated_stream(number, &keys, &table)?;
        self.write(format!("startxref\n{start}\n%%EOF\n").as_bytes())?;
        self.out.flush()
    }

    fn pack(&mut self) -> io::Result<()> {
        let objects = std::mem::take(&mut self.unpacked);
        if objects.is_empty() {
            return Ok(());
        }
        let (pack, mut contents, mut bodies) = (self.reserve(), Vec::new(), Vec::new());
        for (place, (number, body)) in objects.iter().enumerate() {
            write!(contents, "{number} {} ", bodies.len())?;
            bodies.extend(body);
            bodies.push(b'\n');
            self.entries[*number] = Entry::Packed { pack, place };
        }
        let keys = format!("/Type/ObjStm/N {}/First {}", objects.len(), contents.len());
        contents.append(&mut bodies);
        self.deflated_stream(pack, &keys, &contents)
    }

    fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.hash.update(bytes);
        self.written += bytes.len() as u64;
        self.out.write_all(bytes)
    }
}
