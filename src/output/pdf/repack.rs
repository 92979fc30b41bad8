//! The last pass over a PDF from krilla, for two things that it cannot do: tell the print dialog how
//! to print, and compress the small objects, which are a quarter of a long deck's file.
//!
//! A PDF library would copy every photograph to do this. Here the streams only slide down in place.

use std::io::Write;
use std::ops::Range;

use flate2::Compression;
use flate2::write::ZlibEncoder;

/// A reader unpacks a whole pack to get at one object.
const OBJECTS_PER_PACK: usize = 1000;

/// What krilla's cross-reference table and trailer say.
struct Index {
    /// Each object's number and its bytes, in the order of the file.
    objects: Vec<(usize, Range<usize>)>,
    count: usize,
    /// The trailer's entries after `/Size`.
    trailer: String,
    catalog: usize,
}

fn index(pdf: &[u8]) -> Option<Index> {
    let last_lines = String::from_utf8_lossy(&pdf[pdf.len().saturating_sub(40)..]);
    let table_start: usize = last_lines
        .rsplit_once("startxref")?
        .1
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    let (table, trailer) = str::from_utf8(pdf.get(table_start..)?)
        .ok()?
        .split_once("trailer")?;
    let entries: Vec<&str> = table.lines().skip(2).collect();
    let in_use = entries
        .iter()
        .enumerate()
        .filter(|(_, entry)| entry.trim_end().ends_with('n'));
    let mut starts: Vec<(usize, usize)> = in_use
        .map(|(number, entry)| Some((entry.get(..10)?.parse().ok()?, number)))
        .collect::<Option<_>>()?;
    starts.sort_unstable();
    let ends = starts
        .iter()
        .skip(1)
        .map(|(start, _)| *start)
        .chain([table_start]);
    let trailer = trailer
        .split_once("/Size")?
        .1
        .trim_start_matches(|c| c != '/')
        .rsplit_once(">>")?
        .0;
    Some(Index {
        objects: starts
            .iter()
            .zip(ends)
            .map(|((start, number), end)| (*number, *start..end))
            .collect(),
        count: entries.len(),
        catalog: trailer
            .split_once("/Root")?
            .1
            .split_whitespace()
            .next()?
            .parse()
            .ok()?,
        trailer: trailer.into(),
    })
}

/// Adds `preferences` to the catalog as its viewer preferences, and packs the objects that are not
/// streams. Gives `None` if the file is not laid out as krilla lays one out.
pub(super) fn repack(mut pdf: Vec<u8>, preferences: &str) -> Option<Vec<u8>> {
    let Index {
        objects,
        count,
        trailer,
        catalog,
    } = index(&pdf)?;
    // For each object: 1 and its offset, or 2, its pack and its place in the pack.
    let mut entries: Vec<(u8, usize, usize)> = vec![(0, 0, 0xffff); count];
    let mut small = Vec::new();
    let mut end = objects.first()?.1.start;
    for (number, span) in objects {
        let object = pdf[span.clone()]
            .trim_ascii_end()
            .strip_suffix(b"endobj")?
            .trim_ascii_end();
        if object.ends_with(b"endstream") {
            pdf.copy_within(span.clone(), end);
            entries[number] = (1, end, 0);
            end += span.len();
            continue;
        }
        let body = &object[object.windows(3).position(|word| word == b"obj")? + 3..];
        small.push(match number == catalog {
            true => (
                number,
                [
                    body.strip_suffix(b">>")?,
                    b"/ViewerPreferences<<",
                    preferences.as_bytes(),
                    b">>>>",
                ]
                .concat(),
            ),
            false => (number, body.to_vec()),
        });
    }
    pdf.truncate(end);
    for pack in small.chunks(OBJECTS_PER_PACK) {
        let (mut contents, mut bodies) = (Vec::new(), Vec::new());
        for (place, (number, body)) in pack.iter().enumerate() {
            write!(contents, "{number} {} ", bodies.len()).ok()?;
            bodies.extend(body);
            entries[*number] = (2, entries.len(), place);
        }
        let keys = format!("/Type/ObjStm/N {}/First {}", pack.len(), contents.len());
        entries.push((1, pdf.len(), 0));
        stream(
            &mut pdf,
            entries.len() - 1,
            &keys,
            &[contents, bodies].concat(),
        )?;
    }
    let table_start = pdf.len();
    entries.push((1, table_start, 0));
    let row = |&(kind, at, place): &(u8, usize, usize)| {
        [
            &[kind][..],
            &(at as u64).to_be_bytes()[3..],
            &(place as u16).to_be_bytes(),
        ]
        .concat()
    };
    let table: Vec<u8> = entries.iter().flat_map(row).collect();
    stream(
        &mut pdf,
        entries.len() - 1,
        &format!("/Type/XRef/W[1 5 2]/Size {}{trailer}", entries.len()),
        &table,
    )?;
    write!(pdf, "startxref\n{table_start}\n%%EOF\n").ok()?;
    Some(pdf)
}

fn stream(pdf: &mut Vec<u8>, number: usize, keys: &str, contents: &[u8]) -> Option<()> {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::new(3));
    packer.write_all(contents).ok()?;
    let packed = packer.finish().ok()?;
    write!(
        pdf,
        "{number} 0 obj\n<<{keys}/Filter/FlateDecode/Length {}>>\nstream\n",
        packed.len()
    )
    .ok()?;
    pdf.extend(packed);
    pdf.write_all(b"\nendstream\nendobj\n").ok()
}
