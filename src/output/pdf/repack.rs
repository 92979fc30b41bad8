//! Copies krilla's objects into the finished file, and does what krilla cannot: compresses them
//! quickly and on all cores, isolates masked groups, and tells the print dialog how to print.

use std::io::{self, Write};
use std::ops::{ControlFlow, Range};

use hayro_syntax::Pdf;
use hayro_syntax::object::{MaybeRef, Name, Object, ObjectIdentifier, Stream};

use super::file::{Deflater, File};
use crate::base::cache::Key;
use crate::base::parallel::in_order;
use crate::pictures::Picture;

/// Objects are read and compressed this many at a time.
const RUN: usize = 64;
const RUNS_PER_THREAD: usize = 4;

/// A file that lacks only its pictures and its end.
pub(super) struct Repacked<'a> {
    pub file: File<'a>,
    /// The number that is kept for each picture.
    pub stand_ins: Vec<(usize, Key)>,
    pub trailer: String,
}

enum Copied {
    Plain(Vec<u8>),
    /// The file's title and maker.
    Description(Vec<u8>),
    Stream {
        keys: Vec<u8>,
        data: Vec<u8>,
    },
    StandIn(Key),
}

/// `preferences` are the keys of the catalogue's viewer preferences.
pub(super) fn repack<'a>(
    mut pdf: Vec<u8>,
    preferences: &str,
    out: &'a mut dyn Write,
) -> io::Result<Repacked<'a>> {
    isolate_groups(&mut pdf);
    let pdf = Pdf::new(pdf).map_err(|_| unreadable())?;
    let object = |number: usize| {
        pdf.xref()
            .get::<Object>(ObjectIdentifier::new(number as _, 0))
    };
    // krilla numbers its objects from 1, and leaves none out.
    let last = (1..=pdf.len()).rfind(|number| object(*number).is_some());
    let (last, catalogue) = (last.unwrap_or(0), pdf.xref().root_id().obj_number as usize);
    let copy_run = |run: &Range<usize>| -> io::Result<Vec<Copied>> {
        let mut deflater = Deflater::new();
        let copy = |number| match object(number).ok_or_else(unreadable)? {
            Object::Stream(stream) => copy_stream(&stream, &mut deflater),
            Object::Dict(keys) if number == catalogue => {
                let mut body = b"<<".to_vec();
                (keys.entries()).try_for_each(|(key, value)| entry(&key, &value, &mut body))?;
                write!(body, "/ViewerPreferences<<{preferences}>>>>")?;
                Ok(Copied::Plain(body))
            }
            Object::Dict(keys) if keys.contains_key("Creator") => {
                Ok(Copied::Description(keys.data().into()))
            }
            other => {
                let mut body = Vec::new();
                spell(&other, &mut body).map(|()| Copied::Plain(body))
            }
        };
        run.clone().map(copy).collect()
    };
    let mut repacked = Repacked {
        file: File::start(out, last)?,
        stand_ins: Vec::new(),
        trailer: format!("/Root {catalogue} 0 R"),
    };
    let runs = (1..=last).step_by(RUN);
    let runs = Vec::from_iter(runs.map(|first| first..(first + RUN).min(last + 1)));
    let (mut outcome, batch) = (Ok(()), RUNS_PER_THREAD * rayon::current_num_threads());
    in_order(&runs, batch, copy_run, |run, copies| {
        let add = |(number, copy)| repacked.add(number, copy);
        outcome = copies.and_then(|copies| run.clone().zip(copies).try_for_each(add));
        match outcome {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    });
    outcome.map(|()| repacked)
}

/// krilla leaves the group under a mask unisolated, and MuPDF then paints white behind it. A group's
/// type is optional, which makes room for the entry.
fn isolate_groups(pdf: &mut [u8]) {
    const WRITTEN: &[u8] = b"/Group<</Type/Group/S/Transparency/CS";
    const MENDED: &[u8] = b"/Group<</I true    /S/Transparency/CS";
    for start in Vec::from_iter(memchr::memmem::find_iter(pdf, WRITTEN)) {
        pdf[start..][..MENDED.len()].copy_from_slice(MENDED);
    }
}

impl Repacked<'_> {
    fn add(&mut self, number: usize, copy: Copied) -> io::Result<()> {
        match copy {
            Copied::Plain(body) => self.file.object(number, body),
            Copied::Description(body) => {
                self.trailer += &format!("/Info {number} 0 R");
                self.file.object(number, body)
            }
            Copied::Stream { keys, data } => self.file.stream(number, &keys, &data),
            Copied::StandIn(key) => {
                self.stand_ins.push((number, key));
                Ok(())
            }
        }
    }
}

fn copy_stream(stream: &Stream, deflater: &mut Deflater) -> io::Result<Copied> {
    let (own, data) = (stream.dict(), stream.raw_data());
    if let Some(key) = Picture::stood_for(&data) {
        return Ok(Copied::StandIn(key));
    }
    let mut keys = Vec::new();
    for (key, value) in own.entries().filter(|(key, _)| key.as_str() != "Length") {
        entry(&key, &value, &mut keys)?;
    }
    // Programs that know nothing of PDF look for the metadata as plain text.
    let kind = own.get::<Name>("Type");
    if own.contains_key("Filter") || kind.is_some_and(|kind| kind.as_str() == "Metadata") {
        let data = data.into_owned();
        return Ok(Copied::Stream { keys, data });
    }
    keys.extend(b"/Filter/FlateDecode");
    let data = deflater.deflate(&data)?;
    Ok(Copied::Stream { keys, data })
}

fn entry(key: &Name, value: &MaybeRef<Object>, out: &mut Vec<u8>) -> io::Result<()> {
    write!(out, "{key} ")?;
    match value {
        MaybeRef::Ref(to) => write!(out, "{} 0 R", to.obj_number),
        MaybeRef::NotRef(value) => spell(value, out),
    }
}

/// hayro's own spelling is for people: it has exponents, and escapes nothing.
fn spell(object: &Object, out: &mut Vec<u8>) -> io::Result<()> {
    let mut escaped = |bytes: &[u8], is_name: bool| {
        out.push(if is_name { b'/' } else { b'<' });
        for byte in bytes {
            match is_name {
                true if byte.is_ascii_alphanumeric() => out.push(*byte),
                true => write!(out, "#{byte:02X}")?,
                false => write!(out, "{byte:02X}")?,
            }
        }
        out.write_all(if is_name { b"" } else { b">" })
    };
    match object {
        Object::Name(name) => escaped(name, true),
        Object::String(text) => escaped(text, false),
        Object::Dict(keys) => out.write_all(keys.data()),
        Object::Array(items) => out.write_all(&[b"[", items.data(), b"]"].concat()),
        Object::Number(number) => write!(out, "{}", number.as_f64()),
        Object::Boolean(flag) => write!(out, "{flag}"),
        Object::Null(_) | Object::Stream(_) => out.write_all(b"null"),
    }
}

fn unreadable() -> io::Error {
    io::Error::other("its pages cannot be read back")
}
