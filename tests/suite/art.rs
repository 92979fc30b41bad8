//! A deck with one drawing on each card, and each card as every output and reader shows it.

use resvg::tiny_skia::Pixmap;

use crate::scan::{Reader, Scan};
use crate::support::Folder;

/// A card is two inches square, and 100 user units.
pub const MM_PER_UNIT: f64 = 0.508;
pub const PIXELS: u32 = 400;
const DPI: &str = "200";
const PER_MM: f64 = 200.0 / 25.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seen {
    Png,
    /// The exported SVG, as resvg draws it.
    Svg,
    Hayro,
    Poppler,
    MuPdf,
    Ghostscript,
    /// The template itself.
    Chromium,
}

/// `root` holds more attributes for the `<svg>`.
pub fn page(root: &str, body: &str) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='2in' height='2in' viewBox='0 0 100 100' {root}>{body}</svg>"
    )
}

pub fn deck(pages: &[String]) -> Folder {
    let folder = Folder::empty();
    let mut deck = "format = 1\n[card]\nsize = '2x2in'\nbleed = '0mm'\n".to_owned();
    for (index, page) in pages.iter().enumerate() {
        deck += &format!("[[cards]]\nid = 'c{index}'\nfront = '{index}.svg'\n");
        folder.write(&format!("{index}.svg"), page);
    }
    folder.write("deck.toml", deck);
    folder
}

impl Seen {
    /// The first `count` cards of a deck.
    pub fn cards(self, folder: &Folder, count: usize) -> Vec<Scan> {
        let words = |line: &str| line.split(' ').map(String::from).collect::<Vec<_>>();
        let run = |program: &str, line: String| {
            let words = words(&line);
            let words: Vec<&str> = words.iter().map(String::as_str).collect();
            match program {
                "deckpress" => _ = folder.ok(&words),
                _ => _ = folder.tool(program, &words),
            }
        };
        let is_pdf = !matches!(self, Self::Png | Self::Svg | Self::Chromium);
        if is_pdf && !folder.path("all.pdf").exists() {
            let line = "build . --layout single --marks none -o all.pdf";
            run("deckpress", line.into());
        }
        match self {
            Self::Png => run("deckpress", format!("export . --dpi {DPI} -o png")),
            Self::Svg => run("deckpress", "export . --format svg -o svg".into()),
            Self::Poppler => run("pdftoppm", format!("-r {DPI} -png all.pdf poppler")),
            Self::MuPdf => run("mutool", format!("draw -r {DPI} -o mupdf%d.png all.pdf")),
            Self::Ghostscript => run("gs", format!("-sDEVICE=png16m -r{DPI} -o gs%d.png all.pdf")),
            Self::Hayro | Self::Chromium => {}
        }
        let png = |name: String| Scan::from_png(&folder.read(&name), PER_MM);
        let digits = count.to_string().len();
        let card = |index: usize| match self {
            Self::Png => png(format!("png/c{index}.front.png")),
            Self::Svg => drawn(&folder.text(&format!("svg/c{index}.front.svg"))),
            Self::Hayro => Reader::Hayro.scan_at(folder, "all.pdf", index, PER_MM),
            Self::Poppler => png(format!("poppler-{:0digits$}.png", index + 1)),
            Self::MuPdf => png(format!("mupdf{}.png", index + 1)),
            Self::Ghostscript => png(format!("gs{}.png", index + 1)),
            Self::Chromium => unreachable!("one browser shows them all"),
        };
        match self {
            Self::Chromium => in_chromium(folder, count),
            _ => (0..count).map(card).collect(),
        }
    }
}

fn drawn(svg: &str) -> Scan {
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default()).unwrap();
    let mut pixmap = Pixmap::new(PIXELS, PIXELS).unwrap();
    let scale = PIXELS as f32 / tree.size().width();
    let transform = usvg::Transform::from_scale(scale, scale);
    resvg::render(&tree, transform, &mut pixmap.as_mut());
    Scan::from_png(&pixmap.encode_png().unwrap(), PER_MM)
}

fn in_chromium(folder: &Folder, count: usize) -> Vec<Scan> {
    use base64::Engine;
    let image = |index| format!("<img src='{index}.svg' style='display:block'>");
    let images: String = (0..count).map(image).collect();
    folder.write("all.html", format!("<body style='margin:0'>{images}"));
    let address = format!("file://{}", folder.path("all.html").display());
    let mut browser = crate::chromium::Chromium::open(&address);
    let shot = |index: usize| {
        let scale = f64::from(PIXELS) / 192.0;
        let asked = serde_json::json!({
            "captureBeyondViewport": true,
            "clip": { "x": 0, "y": 192 * index, "width": 192, "height": 192, "scale": scale },
        });
        let reply = browser.call("Page.captureScreenshot", asked);
        let file =
            base64::engine::general_purpose::STANDARD.decode(reply["data"].as_str().unwrap());
        Scan::from_png(&file.unwrap(), PER_MM)
    };
    (0..count).map(shot).collect()
}
