//! What shows of a JPEG without decoding it, which takes fifty times as long.

use std::ops::Range;

use super::segments::{
    END, Frame, HUFFMAN_TABLES, PROGRESSIVE_FRAME, RESTART_INTERVAL, SCAN, Segment, each_segment,
    number,
};
use crate::pictures::Decoded;
use crate::pictures::packed::add_part;

const QUANTISATION_TABLES: u8 = 0xdb;
/// A block of a disk that was lost reads as twice this many zeros, or more.
const HOLE: [u8; 256] = [0; 256];
/// A photograph takes more. A flat picture may not, and is merely decoded.
const LEAST_BYTES_A_UNIT: usize = 8;

#[derive(Default)]
pub(in crate::pictures) struct Survey {
    /// The parts of the file that draw it.
    pub parts: Vec<Range<usize>>,
    /// Only decoding can tell whether a file is damaged. This says that something suggests it.
    pub is_doubtful: bool,
    /// Whether it has fewer samples of colour than of brightness.
    pub has_coarse_colour: bool,
    frame: Frame,
    is_progressive: bool,
    restart_interval: usize,
    /// One bit for each that has been given.
    quantisation_tables: u16,
    has_scan: bool,
}

impl Survey {
    pub fn of(file: &[u8]) -> Decoded<Self> {
        let (mut survey, mut end) = (Self::default(), 2);
        add_part(&mut survey.parts, 0..end);
        each_segment(file, |segment| {
            survey.is_doubtful |= segment.span.start != end;
            end = segment.span.end;
            if survey.read(&segment)? {
                add_part(&mut survey.parts, segment.span);
            }
            Ok(())
        })?;
        Ok(survey)
    }

    /// Gives whether the segment bears on how the picture looks.
    fn read(&mut self, segment: &Segment) -> Decoded<bool> {
        let (marker, mut body) = (segment.marker, segment.body);
        match marker {
            0xc0..=PROGRESSIVE_FRAME => {
                self.frame = Frame::read(body)?;
                self.is_progressive = marker == PROGRESSIVE_FRAME;
                let mut pairs = self.frame.components.windows(2);
                self.has_coarse_colour = pairs.any(|pair| pair[0].blocks != pair[1].blocks);
            }
            QUANTISATION_TABLES => {
                while let Some(kind) = body.first() {
                    self.quantisation_tables |= 1 << (kind & 15);
                    let length = if kind >> 4 == 0 { 65 } else { 129 };
                    body = body.get(length..).unwrap_or_default();
                }
            }
            RESTART_INTERVAL => self.restart_interval = number(body),
            SCAN => {
                self.is_doubtful |= !self.could_be_whole(segment);
                self.has_scan = true;
            }
            // Applications' own segments, and comments.
            0xe0..=0xef | 0xfe => {
                self.is_doubtful |= self.has_scan;
                return Ok(match marker {
                    0xe0 => body.starts_with(b"JFIF\0"),
                    0xe2 => body.starts_with(b"ICC_PROFILE\0"),
                    0xee => body.starts_with(b"Adobe"),
                    _ => false,
                });
            }
            HUFFMAN_TABLES | END => {}
            _ => self.is_doubtful = true,
        }
        Ok(true)
    }

    fn could_be_whole(&self, scan: &Segment) -> bool {
        let Ok(scanned) = self.frame.scanned(scan.body) else {
            return false;
        };
        let units = self.frame.units(self.frame.alone(&scanned));
        let intervals = match self.restart_interval {
            0 => 1,
            interval => units.div_ceil(interval),
        };
        let has_table = |(at, _): &(usize, u8)| {
            let table = self.frame.components[*at].quantisation_table;
            self.quantisation_tables & (1 << table) != 0
        };
        let has_hole = |data: &&[u8]| data.as_chunks().0.contains(&HOLE);
        scanned.iter().all(has_table)
            && scan.intervals.len() == intervals
            && (self.is_progressive || scan.span.len() >= LEAST_BYTES_A_UNIT * units)
            && !scan.intervals.iter().any(has_hole)
    }
}
