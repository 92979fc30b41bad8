//! Writes a PDF's objects one by one, so that no picture need wait in memory for the others.

use std::collections::BTreeMap;
use std::io::{self, Write};

use lopdf::{Dictionary, Object, ObjectId, Writer};
use xxhash_rust::xxh3::Xxh3;

pub(super) struct File<W> {
    out: W,
    written: usize,
    /// Of all that is written. It becomes the file's identifier.
    hash: Xxh3,
    offsets: BTreeMap<u32, usize>,
    last_number: u32,
}

impl<W: Write> File<W> {
    pub fn start(out: W) -> io::Result<Self> {
        let mut file = Self {
            out,
            written: 0,
            hash: Xxh3::new(),
            offsets: BTreeMap::new(),
            last_number: 0,
        };
        file.write_all(b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")?;
        Ok(file)
    }

    /// The next object's number.
    pub fn reserve(&mut self) -> ObjectId {
        self.last_number += 1;
        (self.last_number, 0)
    }

    pub fn object(&mut self, (number, _): ObjectId, object: &Object) -> io::Result<()> {
        self.offsets.insert(number, self.written);
        writeln!(self, "{number} 0 obj")?;
        Writer::write_object(self, object)?;
        self.write_all(b"\nendobj\n")
    }

    /// Every number from 1 up to the highest must have had its object.
    pub fn finish(mut self, mut trailer: Dictionary) -> io::Result<()> {
        /// A cross-reference entry has ten digits.
        const MOST_BYTES: u64 = 9_999_999_999;
        let (start, size) = (self.written, self.offsets.len() + 1);
        if start as u64 > MOST_BYTES {
            return Err(io::Error::other(
                "a PDF/X-1a file cannot be larger than 10 GB",
            ));
        }
        let id = Object::string_literal(format!("{:032x}", self.hash.digest128()));
        trailer.set("ID", vec![id.clone(), id]);
        trailer.set("Size", size as i64);
        write!(self.out, "xref\n0 {size}\n0000000000 65535 f \n")?;
        for offset in self.offsets.values() {
            writeln!(self.out, "{offset:010} 00000 n ")?;
        }
        self.out.write_all(b"trailer\n")?;
        Writer::write_object(&mut self.out, &trailer.into())?;
        write!(self.out, "\nstartxref\n{start}\n%%EOF\n")?;
        self.out.flush()
    }
}

impl<W: Write> Write for File<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let taken = self.out.write(bytes)?;
        self.hash.update(&bytes[..taken]);
        self.written += taken;
        Ok(taken)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
