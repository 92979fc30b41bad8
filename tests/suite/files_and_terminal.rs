//! Where output goes, what is said of it, and what reaches the terminal.

use crate::card::{one_card, template};
use crate::support::Folder;

fn words(command: &str) -> Vec<&str> {
    command.split(' ').collect()
}

/// A deck of poker cards, each given by its keys.
fn deck(cards: &[&str]) -> Folder {
    let front = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 69.5 94.9'>\
                 <text x='9' y='40' font-size='5'>{{ id }}</text></svg>";
    let folder = Folder::with(&[("front.svg", front)]);
    set_cards(&folder, cards);
    folder
}

fn set_cards(folder: &Folder, cards: &[&str]) {
    let tables: String = cards
        .iter()
        .map(|keys| format!("[[cards]]\n{keys}\n"))
        .collect();
    folder.write(
        "deck.toml",
        format!("format = 1\n[card]\nsize = 'poker'\nfront = 'front.svg'\n{tables}"),
    );
}

#[test]
fn a_service_is_told_how_many_of_each_card() {
    let folder = deck(&["id = 'a'\ncount = 200\nback = 'front.svg'", "id = '=b,c'"]);
    let run = folder.ok(&words("export . --service tgc -o out"));
    assert_eq!(
        folder.text("out/quantities.csv"),
        "front,back,count\na.front.png,a.back.png,200\n\"./=b,c.front.png\",,1\n"
    );
    assert!(
        run.stdout.contains("201") && run.stdout.contains("quantities.csv"),
        "{run:?}"
    );
}

#[test]
fn images_of_cards_that_are_gone_are_named() {
    let folder = deck(&["id = 'a'\nback = 'front.svg'", "id = 'b'", "id = 'c'"]);
    folder.write("out/notes.png", "");
    assert_eq!(folder.ok(&words("export . --dpi 20 -o out")).stderr, "");
    assert_eq!(
        folder
            .ok(&words("export . --dpi 20 -o out --format tts"))
            .stderr,
        ""
    );
    assert_eq!(
        folder
            .ok(&words("export . --dpi 20 -o out --only id=='b'"))
            .stderr,
        ""
    );
    set_cards(&folder, &["id = 'a'", "id = 'b'", "id = 'd'"]);
    let run = folder.ok(&words("export . --dpi 20 -o out"));
    assert!(run.stderr.contains("warning[output-stale]"), "{run:?}");
    assert!(
        run.stderr.contains("cards: `a.back.png`, `c.front.png`\n"),
        "{run:?}"
    );
    assert!(folder.path("out/c.front.png").exists());
}

#[test]
fn replacing_a_whole_deck_s_pdf_with_a_part_is_said() {
    let folder = deck(&["id = 'a'\ncount = 4", "id = 'b'"]);
    let says = |options: &str| {
        let run = folder.ok(&words(&format!("build deck.toml -o out.pdf{options}")));
        run.stdout.contains("replaces a PDF of 5 cards")
    };
    let only = " --only id=='b'";
    assert_eq!(
        [only, "", "", only, only, "", " --parts box"].map(says),
        [false, false, false, true, false, false, true]
    );
}

#[test]
fn a_pdf_can_go_to_standard_output_or_into_a_folder() {
    let folder = deck(&["id = 'a'"]);
    folder.write("owls.toml", folder.text("deck.toml"));
    for (command, name) in [
        ("build owls.toml", "owls.pdf"),
        ("calibrate", "calibration.pdf"),
    ] {
        folder.ok(&words(&format!("{command} -o new/inner/")));
        let pdf = folder.read(&format!("new/inner/{name}"));
        folder.ok(&words(&format!("{command} -o new")));
        assert!(folder.read(&format!("new/{name}")) == pdf);
        for out in ["-", "/dev/stdout"] {
            let output = (folder
                .command(&words(&format!("{command} -o {out}")))
                .output())
            .unwrap();
            assert!(
                output.stdout == pdf && String::from_utf8_lossy(&output.stderr).contains("at 100%")
            );
        }
    }
    folder.fails(
        &words("build owls.toml -o - --cut-files"),
        2,
        &["standard output"],
    );
    folder.fails(&words("export owls.toml -o -"), 2, &["standard output"]);
    folder.write("front.svg", "<svg");
    assert_eq!(
        folder.fails(&words("build owls.toml -o -"), 1, &[]).stdout,
        ""
    );
    assert_eq!(
        folder.list("."),
        ["deck.toml", "front.svg", "new", "owls.toml"]
    );
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_mode() {
    use std::fs::{Permissions, set_permissions};
    use std::os::unix::fs::PermissionsExt;

    let folder = deck(&["id = 'a'"]);
    for (command, name) in [
        ("build . -o a.pdf", "a.pdf"),
        ("export . --dpi 20 -o out", "out/a.front.png"),
    ] {
        folder.ok(&words(command));
        set_permissions(folder.path(name), Permissions::from_mode(0o600)).unwrap();
        folder.ok(&words(command));
        assert_eq!(
            folder.path(name).metadata().unwrap().permissions().mode() & 0o777,
            0o600
        );
    }
}

#[cfg(unix)]
#[test]
fn controls_in_names_never_reach_the_terminal() {
    const NAME: &str = "a\u{1b}]0;x\u{7}\u{9b}2J";
    let folder = one_card(
        "<text x='9' y='20' font-size='1'>x</text><!-- \u{9b} -->",
        "name = \"\\u009b\"",
    );
    let (deck, output) = (format!("{NAME}/{NAME}.toml"), format!("{NAME}.out"));
    folder.write(&deck, folder.text("deck.toml"));
    folder.write(&format!("{NAME}/front.svg"), folder.text("front.svg"));
    let runs: [&[&str]; 9] = [
        &["build", &deck, "--cut-files"],
        &["check", &deck],
        &["check", &deck, "--json"],
        &["list", &deck, "--json"],
        &["export", &deck, "--dpi", "20", "-o", &output],
        &["calibrate", "-o", &output],
        &["new", &output],
        &["check", NAME],
        &["build", &deck, "--layout", NAME],
    ];
    for arguments in runs {
        let mut command = folder.command(arguments);
        command.env("CLICOLOR_FORCE", "1");
        let run = crate::support::finish(command);
        let said = run.stdout + &run.stderr;
        assert!(
            !said.is_empty() && !said.contains("\u{1b}]"),
            "{arguments:?}: {said:?}"
        );
        assert!(
            !said.contains(['\u{7}', '\u{9b}']),
            "{arguments:?}: {said:?}"
        );
    }
    assert_eq!(folder.ok(runs[3]).json()[0]["fields"]["name"], "\u{9b}");
}

#[test]
fn what_a_marked_root_lets_a_deck_read_is_named() {
    let show = |path: &str| {
        template(&format!(
            "<image href='{path}' x='9' y='9' width='1' height='1'/>"
        ))
    };
    let deck = one_card("", "").text("deck.toml");
    let folder = Folder::with(&[(".deckpress-root", ""), ("game/deck.toml", &deck)]);
    for path in ["game/own.png", "templates/shared.png", "private/scan.png"] {
        folder.copy("tests/pictures/quarters.png", path);
    }
    for path in ["own.png", "../templates/shared.png"] {
        folder.write("game/front.svg", show(path));
        folder.ok(&words("check game --strict"));
    }
    folder.write("game/front.svg", show("../private/scan.png"));
    for command in ["check game", "build game", "export game --dpi 20 -o out"] {
        let said = folder.ok(&words(command)).stderr;
        assert!(
            said.contains("warning[read-outside]") && said.contains("scan.png"),
            "{said}"
        );
    }
    folder.ok(&words("check game --strict --root ."));
    folder.write("game/deck.toml", deck + "[check]\nallow = 'read-outside'\n");
    folder.fails(&words("check game"), 1, &["read-outside"]);
}
