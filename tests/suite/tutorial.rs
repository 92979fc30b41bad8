//! Follows docs/tutorial.md word for word: its `console` blocks are run, and its other blocks are
//! written to, or made in, the file that the text before them names first.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

use crate::served::Served;
use crate::support::{Folder, repository};

struct Reader {
    folder: Folder,
    preview: Option<Served>,
}

/// What the reader brings: `gecko.jpg`, and a folder of photographs.
pub fn with_photographs() -> Folder {
    let folder = Folder::empty();
    let names = ["gecko", "photos/dog", "photos/cat", "photos/butterfly"];
    for (name, blue) in names.into_iter().zip([0, 80, 160, 240]) {
        let pixel = |x, y| image::Rgb([(x / 8) as u8, (y / 8) as u8, blue]);
        let (pixels, mut file) = (image::RgbImage::from_fn(1200, 1600, pixel), Vec::new());
        let encoder = jpeg_encoder::Encoder::new(&mut file, 80);
        (encoder.encode(&pixels, 1200, 1600, jpeg_encoder::ColorType::Rgb)).unwrap();
        folder.write(&format!("{name}.jpg"), file);
    }
    folder
}

impl Reader {
    fn run(&mut self, block: &str) {
        for step in block.split("$ deckpress ").skip(1) {
            let (command, shown) = step.split_once('\n').unwrap();
            let (command, file) = command.split_once(" > ").unwrap_or((command, ""));
            let arguments: Vec<&str> = command.split(' ').collect();
            if arguments[0] == "preview" {
                self.preview = Some(Served::start(self.folder.command(&arguments)));
                continue;
            }
            let run = self.folder.run(&arguments);
            assert_eq!(
                run.status,
                i32::from(shown.contains("not ready")),
                "{command}: {run:?}"
            );
            // The size of a PDF with photographs depends on the reader's own, so none is shown.
            if !shown.is_empty() {
                assert_says(&run.stdout, shown);
            }
            assert!(
                run.status != 0 || run.stderr.is_empty(),
                "{command}: {run:?}"
            );
            if !file.is_empty() {
                self.folder.write(file, run.stdout);
            }
        }
    }

    /// New lines take the place of the last line that goes, or else go at the end.
    fn edit(&self, file: &str, block: &str) {
        let marked = |mark| {
            block
                .lines()
                .filter_map(move |line| line.strip_prefix(mark))
        };
        let text = self.folder.text(file);
        let mut lines: Vec<&str> = text.lines().collect();
        let mut place = lines.len();
        for old in marked('-') {
            let found = lines.iter().position(|line| line.trim_start() == old);
            place = found.unwrap_or_else(|| panic!("{file} has no line `{old}`"));
            lines.remove(place);
        }
        lines.splice(place..place, marked('+'));
        self.folder.write(file, lines.join("\n") + "\n");
    }
}

/// Word for word, but that a file's size may be off by a tenth, as any change to its writing moves it.
#[track_caller]
fn assert_says(said: &str, shown: &str) {
    let [(said, size), (shown, shown_size)] = [said, shown].map(|text| {
        let (words, size) = text.split_once("The file is ").unwrap_or((text, "0 kB.\n"));
        (
            words,
            size.strip_suffix(" kB.\n").unwrap().parse::<u32>().unwrap(),
        )
    });
    assert!(said.ends_with(shown), "{said}");
    assert!(size.abs_diff(shown_size) <= size / 10, "{size} kB");
}

#[test]
fn the_tutorial_works_word_for_word() {
    let tutorial = std::fs::read_to_string(repository("docs/tutorial.md")).unwrap();
    let mut reader = Reader {
        folder: with_photographs(),
        preview: None,
    };
    let (mut events, mut file) = (Parser::new(&tutorial), None);
    while let Some(event) = events.next() {
        match event {
            Event::Start(Tag::Paragraph) => file = None,
            Event::Code(name)
                if [".toml", ".csv", ".svg"]
                    .iter()
                    .any(|it| name.ends_with(it)) =>
            {
                _ = file.get_or_insert(name)
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(kind))) => {
                let Some(Event::Text(block)) = events.next() else {
                    panic!("an empty block")
                };
                match &*kind {
                    "console" => reader.run(&block),
                    "diff" => reader.edit(&file.take().expect("an edit names its file"), &block),
                    "toml" | "csv" => reader
                        .folder
                        .write(&file.take().expect("a new file is named"), &*block),
                    _ => panic!("nothing tests a `{kind}` block"),
                }
            }
            _ => {}
        }
    }

    let Reader { folder, preview } = reader;
    let preview = preview.expect("the tutorial starts a preview");
    preview.until("/state", |state| state["deck"]["name"] == "Far Country");
    folder.ok(&["export", "my-game", "--format", "svg", "-o", "out"]);
    assert!(
        folder
            .text("out/mirage.front.svg")
            .contains("aria-label=\"OASIS\"")
    );
    assert!(folder.text("out/sapling.front.svg").contains("#0f8a80"));
    assert!(folder.text("out/comet.back.svg").contains("Far Country"));
    folder.ok(&[
        "export",
        "my-rpsls",
        "--only",
        "id == 'joker'",
        "--format",
        "svg",
        "-o",
        "out",
    ]);
    assert!(folder.text("out/joker.back.svg").contains("#4a1747"));
    folder.ok(&[
        "export",
        "gecko.toml",
        "--only",
        "id == 'lizard-1'",
        "--format",
        "svg",
        "-o",
        "out",
    ]);
    let gecko = folder.text("out/lizard-1.front.svg");
    assert!(gecko.contains("GECKO") && gecko.contains("data:image/jpeg"));
    assert!(
        folder
            .ok(&["list", "spanish"])
            .stdout
            .contains("la mariposa")
    );
    for pdf in [
        "my-game.pdf",
        "my-rpsls.pdf",
        "gecko.pdf",
        "photos.pdf",
        "pairs.pdf",
        "spanish.pdf",
    ] {
        assert!(folder.read(pdf).starts_with(b"%PDF"));
    }
}
