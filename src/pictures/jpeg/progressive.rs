//! Finds a progressive scan that ends too soon, by counting its bits. The decoder makes up the
//! rest of such a scan, even when strict.

use super::segments::{
    CUT_SHORT, Frame, HUFFMAN_TABLES, PROGRESSIVE_FRAME, RESTART_INTERVAL, SCAN, Segment,
    each_segment, number,
};
use crate::pictures::Decoded;

const GARBLED: &str = "its data is garbled";
/// A code has no more bits than this.
const LONGEST: usize = 16;

/// After a scan, more than this that is not padding is another scan, whose header has been lost.
const MOST_SPARE_BYTES: usize = 64;

/// For any 16 bits, the length of the code that they start with, and its symbol.
type Table = Vec<(u8, u8)>;

#[derive(Default)]
struct Walk {
    frame: Frame,
    restart_interval: usize,
    /// Four for the first coefficient of a block, then four for the others.
    tables: [Table; 8],
    /// For each block of each component, one bit for each coefficient that is not zero so far.
    blocks: Vec<Vec<u64>>,
}

/// For a file that has been decoded, so that its size and its number of scans are within bounds.
pub(super) fn verify(file: &[u8]) -> Decoded<()> {
    let mut walk = Walk::default();
    each_segment(file, |segment| {
        match segment.marker {
            PROGRESSIVE_FRAME => {
                let frame = Frame::read(segment.body)?;
                let blocks = (frame.components.iter()).map(|it| vec![0; frame.units(Some(it))]);
                walk.blocks = blocks.collect();
                walk.frame = frame;
            }
            RESTART_INTERVAL => walk.restart_interval = number(segment.body),
            HUFFMAN_TABLES => walk.read_tables(segment.body).ok_or(GARBLED)?,
            SCAN => walk.scan(&segment)?,
            _ => {}
        }
        Ok(())
    })
}

impl Walk {
    fn read_tables(&mut self, mut body: &[u8]) -> Option<()> {
        while let Some(([name, counts @ ..], rest)) = body.split_first_chunk::<17>() {
            let (mut table, mut symbols) = (Table::new(), rest.iter());
            for (length, count) in (1_u8..).zip(counts) {
                for symbol in symbols.by_ref().take(usize::from(*count)) {
                    let end = table.len() + (1 << (LONGEST - usize::from(length)));
                    table.resize(end.min(1 << LONGEST), (length, *symbol));
                }
            }
            *self
                .tables
                .get_mut(usize::from(4 * (name >> 4) + (name & 3)))? = table;
            body = symbols.as_slice();
        }
        Some(())
    }

    fn scan(&mut self, scan: &Segment) -> Decoded<()> {
        let scanned = self.frame.scanned(scan.body)?;
        let &[first, last, precision] = scan.body.last_chunk().ok_or(GARBLED)?;
        let (band, refines) = ((first.into(), last.min(63).into()), precision >> 4 != 0);
        let alone = self.frame.alone(&scanned);
        let units = self.frame.units(alone);
        let interval = Some(self.restart_interval).filter(|interval| *interval > 0);
        let interval = interval.unwrap_or(units).max(1);
        let mut intervals = scan.intervals.iter();
        for start in (0..units).step_by(interval) {
            let mut bits = Bits::new(intervals.next().ok_or(CUT_SHORT)?);
            for unit in start..units.min(start + interval) {
                for &(at, tables) in &scanned {
                    let step = if first == 0 {
                        let blocks = self.frame.components[at].blocks;
                        let count = alone.map_or(blocks[0] * blocks[1], |_| 1);
                        let table = &self.tables[usize::from((tables >> 4) & 3)];
                        (0..count).try_for_each(|_| bits.first_coefficient(table, refines))
                    } else {
                        let table = &self.tables[usize::from(4 + (tables & 3))];
                        let block = self.blocks[at].get_mut(unit).ok_or(GARBLED)?;
                        bits.other_coefficients(table, block, band, refines)
                    };
                    if bits.at > 8 * bits.bytes.len() {
                        return Err(CUT_SHORT.into());
                    }
                    step.ok_or(GARBLED)?;
                }
            }
            let spare = bits.bytes[bits.at / 8..].iter();
            if spare.filter(|byte| !matches!(byte, 0 | 0xff)).count() > MOST_SPARE_BYTES {
                return Err(GARBLED.into());
            }
        }
        Ok(())
    }
}

struct Bits {
    bytes: Vec<u8>,
    at: usize,
    /// How many more blocks have no new coefficients.
    empty_blocks: usize,
}

impl Bits {
    /// A zero follows each byte that would start a marker.
    fn new(data: &[u8]) -> Self {
        let (mut bytes, mut start) = (Vec::with_capacity(data.len()), 0);
        for at in memchr::memmem::find_iter(data, b"\xff\0") {
            bytes.extend(&data[start..=at]);
            start = at + 2;
        }
        bytes.extend(&data[start..]);
        Self {
            bytes,
            at: 0,
            empty_blocks: 0,
        }
    }

    /// The next 16, with zeros after the last.
    fn peek(&self) -> usize {
        let byte = |ahead: usize| self.bytes.get(self.at / 8 + ahead).map_or(0, |it| *it);
        let word = u32::from_be_bytes([byte(0), byte(1), byte(2), 0]);
        ((word << (self.at % 8)) >> LONGEST) as usize
    }

    fn symbol(&mut self, table: &Table) -> Option<u8> {
        let (length, symbol) = *table.get(self.peek())?;
        self.at += usize::from(length);
        Some(symbol)
    }

    fn first_coefficient(&mut self, table: &Table, refines: bool) -> Option<()> {
        let length = if refines { 1 } else { self.symbol(table)? };
        self.at += usize::from(length);
        Some(())
    }

    /// A scan that refines has one more bit for each coefficient that was not zero before it.
    fn other_coefficients(
        &mut self,
        table: &Table,
        block: &mut u64,
        (mut next, last): (u32, u32),
        refines: bool,
    ) -> Option<()> {
        let from = |place: u32| u64::MAX.checked_shl(place).unwrap_or(0);
        let known = if refines { *block & !from(last + 1) } else { 0 };
        while self.empty_blocks == 0 && next <= last {
            let symbol = self.symbol(table)?;
            let (zeros, length) = (usize::from(symbol >> 4), usize::from(symbol & 15));
            if length == 0 && zeros < 15 {
                self.empty_blocks = (1 << zeros) + (self.peek() >> (LONGEST - zeros));
                self.at += zeros;
                break;
            }
            let free = (0..zeros).fold(!known & from(next), |it, _| it & it.wrapping_sub(1));
            let place = free.trailing_zeros();
            self.at += length + (known & from(next) & !from(place)).count_ones() as usize;
            if length > 0 {
                *block |= 1_u64.checked_shl(place).filter(|_| place <= last)?;
            }
            next = place + 1;
        }
        if self.empty_blocks > 0 {
            self.at += (known & from(next)).count_ones() as usize;
            self.empty_blocks -= 1;
        }
        Some(())
    }
}
