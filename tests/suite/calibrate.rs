//! The printer test sheet as it comes out. Reading it against a drifting printer is a unit test.

use crate::scan::{self, Reader};
use crate::support::Folder;

#[test]
fn the_pointers_lie_behind_the_zeros_until_an_offset_moves_them() {
    let folder = Folder::empty();
    folder.ok(&["calibrate"]);
    folder.ok(&["calibrate", "--offset", "-1.5mm,0", "-o", "again.pdf"]);
    for (name, shift) in [("calibration.pdf", 0.0), ("again.pdf", -1.5)] {
        assert_eq!(scan::open(&folder, name).pages().len(), 2);
        let [front, back] = [0, 1].map(|page| Reader::Hayro.scan(&folder, name, page));
        // On A4, the zero of scale B is in the middle, 19 mm from the foot, and its line runs up.
        let (zero, _) = front.line([105.0, 269.0], 0).unwrap();
        let (pointer, _) = back.line([105.0 + shift, 278.0], 0).unwrap();
        assert!(
            (zero - 105.0).abs() < 0.05 && (pointer - shift - 105.0).abs() < 0.05,
            "{name}"
        );
    }
    folder.fails(&["calibrate", "--paper", "100x150mm"], 2, &["--paper a5"]);
}

#[test]
#[ignore = "needs Poppler and qpdf"]
fn the_instructions_are_live_text() {
    let folder = Folder::empty();
    folder.ok(&["calibrate", "--paper", "letter", "-o", "test.pdf"]);
    folder.tool("qpdf", &["--check", "test.pdf"]);
    assert!(folder.tool("pdfinfo", &["test.pdf"]).contains("612 x 792"));
    let words = folder.tool("pdftotext", &["test.pdf", "-"]);
    for expected in ["--flip long", "--flip short", "--offset", "100 mm"] {
        assert!(words.contains(expected), "no `{expected}` in {words}");
    }
}
