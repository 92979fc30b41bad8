//! How large an input may be. Each limit is checked before the thing is built, and each is
//! listed in docs/limits.md.

const MIB: u64 = 1 << 20;

/// A picture, font or workbook.
pub(crate) const FILE_BYTES: u64 = 128 * MIB;
/// A deck file, template, CSV file or rulebook, unpacked.
pub(crate) const TEXT_BYTES: u64 = 64 * MIB;
/// Any length, in millimetres.
pub(crate) const LENGTH_MM: f64 = 5_000.0;
/// Cards that fit on one sheet, each of which has its marks.
pub(crate) const CARDS_ON_A_SHEET: usize = 10_000;
