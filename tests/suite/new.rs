//! `deckpress new`.

use crate::support::Folder;

/// The fonts of a new deck, but for the default family.
fn own_fonts(folder: &Folder, deck: &str) -> Vec<String> {
    let mut fonts = folder.list(&format!("{deck}/fonts"));
    assert!(fonts.contains(&"SourceSans3-OFL.txt".into()));
    fonts.retain(|name| !name.starts_with("SourceSans3-"));
    fonts
}

#[test]
fn the_starter_passes_the_strictest_check() {
    let folder = Folder::empty();
    let run = folder.ok(&["new", "games/my game"]);
    assert!(run.stdout.contains("deckpress preview 'games/my game'"));
    let names = [
        "cards.csv",
        "deck.schema.json",
        "deck.toml",
        "fonts",
        "icons",
        "templates",
    ];
    assert_eq!(folder.list("games/my game"), names);
    assert_eq!(folder.list(""), ["games"]);
    assert_eq!(
        own_fonts(&folder, "games/my game"),
        ["Fredoka-OFL.txt", "Fredoka-SemiBold.ttf"]
    );
    let report = folder
        .ok(&["check", "games/my game", "--strict", "--json"])
        .json();
    assert_eq!(report["cards"], 16);
    assert_eq!(report["diagnostics"], serde_json::json!([]));
}

#[test]
fn the_deck_file_points_an_editor_to_the_schema() {
    let folder = Folder::empty();
    folder.ok(&["new", "."]);
    assert!(
        folder
            .text("deck.toml")
            .starts_with("#:schema ./deck.schema.json\n")
    );
    assert_eq!(
        folder.text("deck.schema.json"),
        folder.ok(&["schema"]).stdout
    );
}

#[test]
fn a_copy_of_a_built_in_deck_prints_as_the_original() {
    for (deck, families) in [
        ("rpsls", ["AlfaSlabOne", "BarlowCondensed"]),
        ("glombers", ["Fredoka", "LilitaOne"]),
    ] {
        let folder = Folder::empty();
        folder.ok(&["new", "copy", "--from", &deck.to_uppercase()]);
        let fonts = own_fonts(&folder, "copy");
        assert_eq!(fonts.len(), 4, "{fonts:?}");
        assert_eq!(
            [&fonts[0], &fonts[2]].map(String::clone),
            families.map(|it| format!("{it}-OFL.txt"))
        );
        for look in [&["--lang", "en"][..], &["--lang", "es", "--low-ink"]] {
            let build = |from: &str| {
                folder.ok(&[
                    &["build", from, "--strict", "--parts", "all", "-o", "out.pdf"],
                    look,
                ]
                .concat());
                folder.read("out.pdf")
            };
            assert!(build(deck) == build("copy"), "{deck} {look:?}");
        }
    }
}

#[test]
fn nothing_is_written_if_anything_is_in_the_way() {
    for obstacle in ["deck.toml", "templates/art/peak.svg", "fonts"] {
        let folder = Folder::with(&[(obstacle, "mine")]);
        folder.fails(
            &["new", "."],
            1,
            &[&format!("`{obstacle}`"), "never overwrites"],
        );
        assert_eq!(folder.text(obstacle), "mine");
        assert_eq!(folder.list("").len(), 1);
    }
    let folder = Folder::with(&[("game", "mine")]);
    folder.fails(&["new", "game"], 1, &["not a folder"]);
    folder.fails(&["new", "game/inner"], 1, &["cannot write"]);
    folder.fails(&["new", "other", "--from", "rpsl"], 2, &["rpsls"]);
    assert_eq!(folder.list(""), ["game"]);
}

#[test]
#[cfg(unix)]
fn nothing_is_written_through_a_link() {
    let folder = Folder::with(&[("elsewhere/.keep", ""), ("game/.keep", "")]);
    std::os::unix::fs::symlink("../elsewhere", folder.path("game/fonts")).unwrap();
    std::os::unix::fs::symlink("../elsewhere/new", folder.path("game/cards.csv")).unwrap();
    folder.fails(&["new", "game"], 1, &["`cards.csv`", "`fonts`"]);
    assert_eq!(folder.list("elsewhere"), [".keep"]);
}

#[test]
fn other_files_in_the_folder_stay() {
    let folder = Folder::with(&[
        ("game/notes.txt", "mine"),
        ("game/templates/old.svg", "mine"),
    ]);
    folder.ok(&["new", "game"]);
    folder.ok(&["check", "game", "--strict"]);
    assert_eq!(folder.text("game/notes.txt"), "mine");
    assert_eq!(
        folder.list("game/templates"),
        ["art", "back.svg", "front.svg", "old.svg"]
    );
}
