//! The segments that a JPEG file is made of.

use std::ops::Range;

use crate::pictures::Decoded;

pub(super) const CUT_SHORT: &str = "it is cut short";
pub(super) const PROGRESSIVE_FRAME: u8 = 0xc2;
pub(super) const HUFFMAN_TABLES: u8 = 0xc4;
pub(super) const END: u8 = 0xd9;
pub(super) const SCAN: u8 = 0xda;
pub(super) const RESTART_INTERVAL: u8 = 0xdd;
const RESTARTS: Range<u8> = 0xd0..0xd8;

pub(super) struct Segment<'a> {
    pub marker: u8,
    pub body: &'a [u8],
    /// For a scan, its data between one restart marker and the next.
    pub intervals: Vec<&'a [u8]>,
    /// From its marker to the end of its data.
    pub span: Range<usize>,
}

/// A frame's header.
#[derive(Default)]
pub(super) struct Frame {
    width: usize,
    height: usize,
    pub components: Vec<Component>,
}

pub(super) struct Component {
    pub id: u8,
    /// How many of its blocks a unit has, across and down.
    pub blocks: [usize; 2],
    pub quantisation_table: u8,
}

/// Visits each segment after the file's first marker, up to and with its last.
pub(super) fn each_segment(
    file: &[u8],
    mut visit: impl FnMut(Segment) -> Decoded<()>,
) -> Decoded<()> {
    let mut at = 2;
    loop {
        // Some programs leave padding between segments.
        let (start, marker) = next_marker(file, at)?;
        let (mut body, mut intervals): (&[u8], _) = (&[], Vec::new());
        at = start + 2;
        if marker != END {
            let length = file.get(at..at + 2).ok_or(CUT_SHORT)?;
            at += number(length).max(2);
            body = file.get(start + 4..at).ok_or(CUT_SHORT)?;
        }
        if marker == SCAN {
            at = scan(file, at, &mut intervals)?;
        }
        let span = start..at;
        visit(Segment {
            marker,
            body,
            intervals,
            span,
        })?;
        if marker == END {
            return Ok(());
        }
    }
}

/// With its high byte first.
pub(super) fn number(bytes: &[u8]) -> usize {
    (bytes.iter().take(2)).fold(0, |number, byte| (number << 8) | usize::from(*byte))
}

/// The place and kind of the first marker from `from` on.
fn next_marker(file: &[u8], from: usize) -> Decoded<(usize, u8)> {
    let found = memchr::memchr_iter(0xff, file.get(from..).unwrap_or_default())
        .filter_map(|offset| Some((from + offset, *file.get(from + offset + 1)?)))
        .find(|(_, kind)| !matches!(kind, 0 | 0xff));
    Ok(found.ok_or(CUT_SHORT)?)
}

/// Gives where the scan's data ends.
fn scan<'a>(file: &'a [u8], mut at: usize, intervals: &mut Vec<&'a [u8]>) -> Decoded<usize> {
    // A restart marker comes after one block at the soonest.
    const MOST_INTERVALS: usize = crate::base::limits::PICTURE_PIXELS as usize / 32;
    for turn in RESTARTS.cycle().take(MOST_INTERVALS) {
        let (start, marker) = next_marker(file, at)?;
        intervals.push(&file[at..start]);
        if !RESTARTS.contains(&marker) {
            return Ok(start);
        } else if marker != turn {
            break;
        }
        at = start + 2;
    }
    Err("a part of it is missing or out of place".into())
}

impl Frame {
    pub fn read(body: &[u8]) -> Decoded<Self> {
        let (head, components) = body.split_first_chunk::<6>().ok_or(CUT_SHORT)?;
        let component = |&[id, blocks, table]: &[u8; 3]| Component {
            id,
            blocks: [blocks >> 4, blocks & 15].map(|count| usize::from(count).max(1)),
            quantisation_table: table & 15,
        };
        Ok(Self {
            height: number(&head[1..]),
            width: number(&head[3..]),
            components: components.as_chunks().0.iter().map(component).collect(),
        })
    }

    /// How many units a scan has: single blocks if it is of one component `alone`, or else groups
    /// of blocks that cover the same pixels.
    pub fn units(&self, alone: Option<&Component>) -> usize {
        let along = |axis: usize, pixels: usize| {
            let most = self.components.iter().map(|it| it.blocks[axis]).max();
            let own = alone.map_or(1, |component| component.blocks[axis]);
            (pixels * own).div_ceil(8 * most.unwrap_or(1))
        };
        along(0, self.width) * along(1, self.height)
    }

    /// The components that a scan's header names: each one's place, and the byte that names its
    /// Huffman tables.
    pub fn scanned(&self, header: &[u8]) -> Decoded<Vec<(usize, u8)>> {
        let (count, rest) = header.split_first().ok_or(CUT_SHORT)?;
        let pairs = rest.as_chunks().0.iter().take(usize::from(*count));
        let mut found: Vec<(usize, u8)> = Vec::new();
        for &[id, tables] in pairs {
            // A few programs give all of the components the same id.
            let is_free = |at: &usize| found.iter().all(|(taken, _)| taken != at);
            let mut free = (0..self.components.len()).filter(is_free);
            let at = free.find(|at| self.components[*at].id == id);
            found.push((at.ok_or("a scan is of a colour that it lacks")?, tables));
        }
        Ok(found)
    }

    /// The component of a scan that has only one.
    pub fn alone(&self, scanned: &[(usize, u8)]) -> Option<&Component> {
        (scanned.len() == 1).then(|| &self.components[scanned[0].0])
    }
}
