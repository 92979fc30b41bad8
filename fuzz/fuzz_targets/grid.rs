//! The grid finder, on pages of lines and boxes. Every cut that it gives must be a real rectangle.

#![no_main]

use std::fmt::Write;

use deckpress::{Import, ImportOptions, UNWATCHED};

/// Small pages are quick to paint, and still hold several small cards.
const PAGE: &str = "/Type/Page/Parent 2 0 R/MediaBox[0 0 384 384]";

/// Seven bytes are a shape: its kind, shade, corner and size, and how it repeats.
fn drawing(shapes: &[u8]) -> String {
    let mut drawing = String::new();
    for &[kind, shade, x, y, width, height, repeats] in shapes.as_chunks().0.iter().take(24) {
        let [x, y, width, height] = [x, y, width, height].map(|it| f32::from(it) * 1.5);
        let (shade, gap) = (f32::from(shade) / 255.0, f32::from(repeats >> 4) * 2.0);
        for column in 0..=repeats & 3 {
            for row in 0..=(repeats >> 2) & 3 {
                let x = x + f32::from(column) * (width + gap);
                let y = y + f32::from(row) * (height + gap);
                _ = match kind % 4 {
                    0 => writeln!(drawing, "{shade} g {x} {y} {width} {height} re f"),
                    1 => writeln!(drawing, "{} w {x} {y} {width} {height} re S", kind / 32),
                    2 => writeln!(drawing, "0.3 w {x} {y} m {x} {} l S", y + height),
                    _ => writeln!(drawing, "0.3 w {x} {y} m {} {y} l S", x + width),
                };
            }
        }
    }
    drawing
}

fn pdf(pages: [&[u8]; 2]) -> String {
    let mut file = "%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n".to_owned();
    file += "2 0 obj<</Type/Pages/Kids[3 0 R 5 0 R]/Count 2>>endobj\n";
    for (number, drawing) in [3, 5].into_iter().zip(pages.map(drawing)) {
        let (contents, length) = (number + 1, drawing.len());
        _ = writeln!(
            file,
            "{number} 0 obj<<{PAGE}/Contents {contents} 0 R>>endobj"
        );
        _ = writeln!(
            file,
            "{contents} 0 obj<</Length {length}>>stream\n{drawing}\nendstream endobj"
        );
    }
    file + "trailer<</Root 1 0 R>>\n%%EOF"
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [choice, shapes @ ..] = bytes else { return };
    let mut options = ImportOptions::default();
    if choice & 1 == 1 {
        options = options.grid(format!(
            "{}x{}",
            1 + (choice >> 2) % 4,
            1 + (choice >> 4) % 4
        ));
    }
    if choice & 2 == 2 {
        options = options.size("mini");
    }
    let file = pdf(shapes.split_at(shapes.len() / 14 * 7).into());
    let import = Import::survey([("fuzz.pdf", file)], &options, UNWATCHED).expect("a sound PDF");
    for cut in import.pages().iter().flat_map(|page| &page.cuts) {
        assert!(cut.left.is_finite() && cut.top.is_finite() && cut.width > 0.0 && cut.height > 0.0);
    }
    assert!(
        import
            .diagnostics()
            .iter()
            .all(|it| !it.to_string().is_empty())
    );
});
