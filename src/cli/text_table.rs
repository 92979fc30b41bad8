//! Lines text up in columns, for a terminal.

use unicode_width::UnicodeWidthStr;

use crate::api::wording::printable;

/// How many of a terminal's cells the text takes.
pub(super) fn width(text: &str) -> usize {
    text.width()
}

/// A column is set flush left if `is_left` says so of its number, and otherwise flush right.
pub(super) fn render(rows: &[Vec<String>], is_left: impl Fn(usize) -> bool) -> String {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| width(cell)).max()
    };
    let widths: Vec<usize> = (0..columns).filter_map(widest).collect();
    let line = |row: &Vec<String>| {
        let mut line = String::new();
        for (column, cell) in row.iter().enumerate() {
            let padding = " ".repeat(widths[column] - width(cell));
            match is_left(column) {
                true => line.extend([cell, &padding, "  "]),
                false => line.extend([&padding, cell, "  "]),
            }
        }
        printable(line.trim_end())
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A bar whose length is `share` of the longest. Anything above nothing shows.
pub(super) fn bar(share: f64) -> String {
    const LONGEST: f64 = 40.0;
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = ((share * LONGEST * 8.0).round() as usize).max(usize::from(share > 0.0));
    "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]
}
