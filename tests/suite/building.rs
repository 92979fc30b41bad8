//! `build` as a whole: what it writes, that it always writes the same, and reprints.

use crate::card::*;
use crate::support::{Folder, finish};

const GAMES: [&str; 2] = ["rpsls", "glombers"];

fn numbered(range: &str) -> Folder {
    let deck = format!("{HEAD}[[cards]]\nid = 'c{{{{ n }}}}'\neach = {{ n = '{range}' }}\n");
    Folder::with(&[
        ("deck.toml", &deck),
        (
            "front.svg",
            &template("<text x='10' y='20' font-size='5'>Card {{ n }}</text>"),
        ),
    ])
}

#[test]
fn both_games_build_from_an_empty_folder_to_twelve_small_pages() {
    for game in GAMES {
        let folder = Folder::empty();
        let run = folder.ok(&["build", game, "--strict"]);
        assert_eq!((run.stdout.lines().count(), &*run.stderr), (1, ""));
        assert_eq!(folder.list("."), [format!("{game}.pdf")]);
        let bytes = folder.read(&format!("{game}.pdf"));
        assert!(bytes.len() < 600_000, "{}", bytes.len());
        assert_eq!(
            hayro::hayro_syntax::Pdf::new(bytes).unwrap().pages().len(),
            12
        );
    }
}

#[test]
fn output_does_not_depend_on_the_run_or_the_number_of_threads() {
    for command in [
        "build rpsls -o out/file",
        "build glombers -o out/file",
        "export glombers --dpi 60 -o out",
    ] {
        let output = |threads: &str| {
            let folder = Folder::empty();
            let mut program = folder.command(&command.split(' ').collect::<Vec<_>>());
            program.env("RAYON_NUM_THREADS", threads);
            assert_eq!(finish(program).status, 0);
            folder
                .list("out")
                .iter()
                .map(|name| folder.read(&format!("out/{name}")))
                .collect::<Vec<_>>()
        };
        assert!(output("1") == output("5"), "{command}");
    }
}

#[test]
fn the_pdf_asks_to_be_printed_unscaled_and_on_the_right_edge() {
    let folder = Folder::empty();
    for (flip, duplex) in [
        ("long", "DuplexFlipLongEdge"),
        ("short", "DuplexFlipShortEdge"),
    ] {
        folder.ok(&["build", "rpsls", "--only", "number == 1", "--flip", flip]);
        let document = lopdf::Document::load(folder.path("rpsls.pdf")).unwrap();
        let wishes = document
            .catalog()
            .unwrap()
            .get(b"ViewerPreferences")
            .unwrap()
            .as_dict()
            .unwrap();
        assert_eq!(
            wishes.get(b"PrintScaling").unwrap().as_name().unwrap(),
            b"None"
        );
        assert_eq!(
            wishes.get(b"Duplex").unwrap().as_name().unwrap(),
            duplex.as_bytes()
        );
    }
}

#[test]
fn a_reprint_has_only_the_cards_that_changed() {
    let folder = numbered("1..20");
    let reprint = |since: &str, output: &str| {
        folder
            .ok(&["build", ".", "--changed-since", since, "-o", output])
            .stdout
    };
    folder.ok(&["build", ".", "-o", "first.pdf"]);
    assert!(reprint("first.pdf", "second.pdf").contains("No card has changed"));
    assert!(!folder.path("second.pdf").exists());
    folder.write(
        "front.svg",
        folder.text("front.svg").replace(
            "</svg>",
            "<rect data-if='n == 7' x='9' y='30' width='5' height='5'/></svg>",
        ),
    );
    folder.write(
        "deck.toml",
        folder.text("deck.toml") + "[[cards]]\nid = 'third-3'\nfields = { n = 3 }",
    );
    assert!(reprint("first.pdf", "second.pdf").contains(": 2 cards on 1 A4 page"));
    assert!(reprint("second.pdf", "third.pdf").contains("No card has changed"));
    folder.fails(
        &["build", ".", "--changed-since", "front.svg"],
        1,
        &["front.svg", "cannot tell which cards"],
    );
}

#[test]
fn a_wrong_call_exits_with_2_and_a_missing_deck_with_1() {
    let folder = Folder::empty();
    folder.fails(
        &["build", "rpsls", "--paper", "leter"],
        2,
        &["did you mean `letter`"],
    );
    folder.fails(&["build", "rpsls", "--margin", "5"], 2, &["needs a unit"]);
    folder.fails(&["build", "glomber"], 1, &["did you mean `glombers`"]);
    folder.fails(
        &["build", "rpsls", "--only", "number == 99"],
        1,
        &["no card matches"],
    );
    assert!(folder.list(".").is_empty());
}

#[test]
#[ignore = "needs Poppler"]
fn copies_are_numbered_set_by_set() {
    let folder = numbered("7..8");
    folder.ok(&[
        "build",
        ".",
        "--copies",
        "2",
        "--number-sets",
        "--layout",
        "single",
        "-o",
        "out.pdf",
    ]);
    let text = folder.tool("pdftotext", &["out.pdf", "-"]);
    assert_eq!(
        text.split_whitespace().collect::<Vec<_>>().join(" "),
        "Card 7 1 Card 8 1 Card 7 2 Card 8 2"
    );
}

#[test]
#[ignore = "needs Poppler and qpdf"]
fn the_pdf_is_sound_with_a_title_and_live_text_in_subset_fonts() {
    let folder = Folder::empty();
    for (game, title, word) in [
        ("rpsls", "Rock Paper Scissors Lizard Spock", "decapitates"),
        ("glombers", "Glombers", "TENTACLES"),
    ] {
        folder.ok(&["build", game, "-o", "out.pdf"]);
        folder.tool("qpdf", &["--check", "out.pdf"]);
        assert!(
            folder
                .tool("pdfinfo", &["out.pdf"])
                .lines()
                .any(|line| line.starts_with("Title:") && line.ends_with(title))
        );
        let text = folder.tool("pdftotext", &["out.pdf", "-"]);
        assert!(
            text.contains(word)
                && text.contains("sheet 6 of 6 · back · flip on long edge · print at 100%"),
            "{text}"
        );
        let fonts = folder.tool("pdffonts", &["out.pdf"]);
        assert!(
            fonts.lines().count() > 2
                && fonts
                    .lines()
                    .skip(2)
                    .all(|font| font.contains("yes yes yes")),
            "{fonts}"
        );
        assert_eq!(
            folder
                .tool("pdfimages", &["-list", "out.pdf"])
                .lines()
                .count(),
            2
        );
    }
}

#[test]
#[ignore = "needs Poppler, MuPDF and Ghostscript"]
fn both_games_render_alike_in_three_readers() {
    for game in GAMES {
        let folder = Folder::empty();
        folder.ok(&["build", game, "--paper", "letter", "-o", "out.pdf"]);
        folder.tool("pdftoppm", &["-r", "100", "-png", "out.pdf", "poppler"]);
        folder.tool(
            "mutool",
            &["draw", "-q", "-r", "100", "-o", "mupdf-%02d.png", "out.pdf"],
        );
        folder.tool(
            "gs",
            &[
                "-q",
                "-sDEVICE=png16m",
                "-r400",
                "-dDownScaleFactor=4",
                "-o",
                "gs-%02d.png",
                "out.pdf",
            ],
        );
        for page in 1..=12 {
            let [poppler, mupdf, gs] = ["poppler", "mupdf", "gs"]
                .map(|reader| Image::read(&folder.read(&format!("{reader}-{page:02}.png"))));
            let worst = poppler.difference(&mupdf).max(gs.difference(&mupdf));
            assert!(worst < 0.002, "{game}, page {page}: {worst}");
        }
    }
}
