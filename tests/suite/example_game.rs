//! The example game, `examples/deep-lantern`.

use crate::inkscape::is_unchanged_by_a_save;
use crate::support::{Folder, files_under, repository};

/// With a copy of the game in `deck`.
fn game() -> Folder {
    let (folder, source) = (Folder::empty(), repository("examples/deep-lantern"));
    for file in files_under(&source) {
        let name = file.strip_prefix(&source).unwrap().display();
        folder.write(&format!("deck/{name}"), std::fs::read(&file).unwrap());
    }
    folder
}

#[test]
fn it_is_clean_and_translated_in_both_languages() {
    let folder = game();
    for (language, words) in [
        ("en", ["Anglerfish", "CREATURE", "Glow", "08/20"]),
        (
            "de",
            ["Tiefsee-Anglerfisch", "MEERESBEWOHNER", "Leuchten", "08/20"],
        ),
    ] {
        let deck = ["deck", "--strict", "--lang", language];
        let run = folder.ok(&[&["build", "--parts", "all"], &deck[..]].concat());
        assert!(
            run.stdout.contains("32 cards") && run.stderr.is_empty(),
            "{run:?}"
        );
        let one = [
            "export",
            "--format",
            "svg",
            "--only",
            "id == 'angler'",
            "-o",
            language,
        ];
        folder.ok(&[&one[..], &deck].concat());
        let card = folder.text(&format!("{language}/angler.front.svg"));
        words
            .iter()
            .for_each(|it| assert!(card.contains(it), "{it}"));
    }
}

#[test]
#[ignore = "needs Inkscape and Poppler"]
fn it_survives_inkscape() {
    is_unchanged_by_a_save(&game());
}
