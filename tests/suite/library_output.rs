//! The library puts out all that the command does, from and to memory. As in `library.rs`, every item
//! here is promised to keep working.

use std::cell::RefCell;
use std::ops::ControlFlow;

use deckpress::*;

use crate::support::Folder;

const DECK: &str = "format = 1
[deck]
name = 'Dots'
[card]
size = 'poker'
front = 'front.svg'
back = 'back.svg'
[[cards]]
each = { n = '1..3' }
id = 'c{{ n }}'
";
const FRONT: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 69.5 94.9'>\
    <text x='20' y='40' font-size='9'>{{ n }}</text></svg>";
const BACK: &str = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 69.5 94.9'>\
    <rect width='69.5' height='94.9' fill='#00f'/></svg>";
const FILES: [(&str, &str); 3] = [
    ("deck.toml", DECK),
    ("front.svg", FRONT),
    ("back.svg", BACK),
];

fn in_memory(files: [(&str, &str); 3]) -> Deck {
    Deck::from_files("", files, &OpenOptions::default()).unwrap()
}

fn run(folder: &Folder, command: &str) {
    folder.ok(&command.split(' ').collect::<Vec<_>>());
}

#[test]
fn a_deck_in_memory_gives_the_command_s_pdfs() {
    let (folder, deck, options) = (Folder::with(&FILES), in_memory(FILES), PdfOptions::default);
    let sheets = (options()
        .margin("6mm")
        .gap("2mm")
        .bleed("1mm")
        .corners("3mm"))
    .marks(Marks::Lines)
    .order(Order::Stack)
    .offset("1mm,0,0.5")
    .copies(2)
    .number_sets(true)
    .parts([Part::Cards, Part::Box]);
    for (flags, options, handling) in [
        (
            "--margin 6mm --gap 2mm --bleed 1mm --corners 3mm --marks lines --order stack \
             --offset 1mm,0,0.5 --copies 2 --number-sets --parts cards,box",
            sheets,
            Handling::TurnStack(Flip::Long),
        ),
        (
            "--sides front --strict",
            options().sides(Sides::Front).strict(true),
            Handling::OneSide,
        ),
        (
            "--press --ink-limit 260",
            options().press(true).ink_limit(260),
            Handling::Press,
        ),
        (
            "--service dtc",
            options().service(Service::DriveThruCards),
            Handling::Press,
        ),
    ] {
        run(&folder, &format!("build . -o out.pdf {flags}"));
        let pdf = deck.pdf(&options).unwrap();
        assert!(pdf.bytes == folder.read("out.pdf"), "{flags}");
        assert_eq!(pdf.summary.handling, handling);
    }
    run(&folder, "build . -o out.pdf --cut-files");
    let pdf = deck.pdf(&options().cut_files(true)).unwrap();
    assert_eq!(
        (pdf.summary.cards, pdf.summary.paper.as_deref()),
        (3, Some("A4"))
    );
    assert_eq!(pdf.summary.cut_files.len(), 2);
    for file in &pdf.summary.cut_files {
        assert!(file.bytes == folder.read(&format!("out.{}", file.name)));
    }

    let grown = DECK.replace("1..3", "1..4");
    let grown = in_memory([("deck.toml", &grown), FILES[1], FILES[2]]);
    let reprint = grown.pdf(&options().changed_since_bytes("old.pdf", &pdf.bytes));
    assert_eq!(reprint.unwrap().summary.cards, 1);

    run(&folder, "calibrate --paper letter");
    assert!(
        calibration(&options().paper("letter")).unwrap().bytes == folder.read("calibration.pdf")
    );
}

#[test]
fn a_deck_in_memory_gives_the_command_s_images() {
    let (folder, options) = (Folder::empty(), ExportOptions::default);
    FILES
        .iter()
        .for_each(|(name, text)| folder.write(&format!("dots/{name}"), text));
    let files = FILES.map(|(name, text)| (format!("dots/{name}"), text));
    let deck = Deck::from_files("dots", files, &OpenOptions::default()).unwrap();
    for (flags, options, count) in [
        ("--dpi 50 --bleed 2mm", options().dpi(50.0).bleed("2mm"), 6),
        (
            "--format svg --sides back",
            options().format(Format::Svg).sides(Sides::Back),
            3,
        ),
        (
            "--service tgc --only n==1",
            options().service(Service::TheGameCrafter).only("n==1"),
            3,
        ),
        (
            "--format tts --dpi 50 --url /x",
            options().format(Format::Tts).dpi(50.0).url("/x"),
            3,
        ),
    ] {
        run(&folder, &format!("export dots -o out {flags}"));
        let export = deck.export(&options, UNWATCHED).unwrap();
        assert_eq!(export.files.len(), count, "{flags}");
        for file in &export.files {
            assert!(
                file.bytes == folder.read(&format!("out/{}", file.name)),
                "{}",
                file.name
            );
        }
        std::fs::remove_dir_all(folder.path("out")).unwrap();
    }
}

#[test]
fn a_new_deck_in_memory_is_ready_to_print() {
    let files = new_deck(None)
        .unwrap()
        .into_iter()
        .map(|file| (file.name, file.bytes));
    let deck = Deck::from_files("deck.toml", files, &OpenOptions::default()).unwrap();
    let report = deck.report(&CheckOptions::default().strict(true), UNWATCHED);
    assert!(report.is_ok && report.is_drawn && !report.proved.is_empty());
    assert_eq!(
        new_deck(Some("rpsl")).unwrap_err().diagnostics()[0].hint_text(),
        Some("did you mean `rpsls`?")
    );
}

#[test]
fn progress_counts_up_and_can_stop_the_work() {
    let (deck, steps) = (in_memory(FILES), RefCell::new(Vec::new()));
    let report = deck.report(&CheckOptions::default(), &|done, total| {
        steps.borrow_mut().push((done, total));
        if done < 4 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    assert_eq!(steps.into_inner(), [(1, 6), (2, 6), (3, 6), (4, 6)]);
    assert!(!report.is_ok && report.diagnostics[0].kind() == Code::Stopped);
}

#[test]
fn a_diagnostic_gives_its_cards_notes_and_hint() {
    let small = FRONT.replace("font-size='9'", "font-size='1'");
    let warnings = in_memory([FILES[0], ("front.svg", &small), FILES[2]])
        .check()
        .unwrap();
    assert_eq!(warnings[0].kind(), Code::TextSmall);
    assert_eq!(warnings[0].cards().collect::<Vec<_>>(), ["c1", "c2", "c3"]);
    assert!(
        warnings[0]
            .to_string()
            .contains(warnings[0].hint_text().unwrap())
    );
    let error = in_memory(FILES)
        .pdf(&PdfOptions::default().gap("2"))
        .unwrap_err();
    assert!(error.is_usage());
    assert_eq!(error.diagnostics()[0].notes(), ["in `--gap`"]);
}

#[test]
fn faces_and_pages_come_as_pictures() {
    let deck = in_memory(FILES);
    let face = |id, side| deck.face(deck.card(id).unwrap(), side).unwrap();
    let fingerprint = |id, side| face(id, side).page.unwrap().fingerprint();
    assert_eq!(fingerprint("c1", Side::Back), fingerprint("c2", Side::Back));
    assert_ne!(
        fingerprint("c1", Side::Front),
        fingerprint("c2", Side::Front)
    );
    let png = face("c1", Side::Back).trimmed.unwrap().png(70).unwrap();
    let picture = image::load_from_memory(&png).unwrap().into_rgb8();
    assert_eq!(
        (picture.dimensions(), picture[(0, 0)].0),
        ((50, 70), [0, 0, 255])
    );
    let pages = deck.pages(&PdfOptions::default(), 1, UNWATCHED).unwrap();
    assert_eq!((pages.first.len(), pages.summary.pages), (1, 2));
    assert_eq!(pages.first[0].width_mm().round(), 210.0);
}

#[test]
fn an_open_deck_sees_a_changed_template() {
    let folder = Folder::with(&FILES);
    let deck = Deck::open(folder.path("")).unwrap();
    assert!(deck.check().is_ok());
    folder.write("front.svg", "<svg");
    assert!(deck.check().is_err());
}
