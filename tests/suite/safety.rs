//! A downloaded deck stays in its folder, and a failure leaves earlier output whole.

use std::io::Write;

use crate::card::*;
use crate::support::Folder;

/// A deck in `deck/`, beside things that it must not reach.
fn beside_secrets(body: &str) -> Folder {
    let folder = Folder::with(&[
        ("deck/deck.toml", &format!("{HEAD}[[cards]]\nid = 'a'")),
        (
            "secret.svg",
            &template("<rect id='part' width='58' height='81' fill='red'/>"),
        ),
        ("secret.css", "rect { fill: red }"),
        ("secret.txt", "<rect width='58' height='81' fill='red'/>"),
    ]);
    folder.write(
        "deck/front.svg",
        template(&body.replace("ROOT", folder.path("").to_str().unwrap())),
    );
    folder
}

#[test]
fn no_link_in_a_template_leaves_the_root() {
    for body in [
        "<image href='../secret.svg'/>",
        "<image href='..\\secret.svg'/>",
        "<image href='%2e%2e/secret.svg'/>",
        "<image href='ROOT/secret.svg'/>",
        "<image href='file://ROOT/secret.svg'/>",
        "<use href='../secret.svg#part'/>",
        "<filter id='f'><feImage href='../secret.svg'/></filter><rect width='9' height='9' filter='url(#f)'/>",
        "<image href=\"data:image/svg+xml,%3Csvg viewBox='0 0 1 1'%3E%3Cimage href='../secret.svg'/%3E%3C/svg%3E\"/>",
    ] {
        beside_secrets(body).fails(&["check", "deck"], 1, &["outside-root"]);
    }
}

#[test]
fn only_the_root_option_or_a_marker_widens_the_root() {
    let folder = beside_secrets("<image href='../secret.svg' width='58' height='81'/>");
    folder.ok(&["check", "deck", "--root", "."]);
    folder.write(".deckpress-root", "");
    folder.ok(&["check", "deck"]);
}

#[test]
fn style_sheets_and_entities_read_no_files() {
    let folder = beside_secrets(
        "<style>@import url(../secret.css);</style><rect x='9' y='9' width='9' height='9'/>",
    );
    folder.ok(&["export", "deck", "--dpi", "254", "-o", "out"]);
    assert_eq!(
        Image::read(&folder.read("out/a.front.png")).at(9.0, 9.0),
        BLACK
    );
    folder.write(
        "deck/front.svg",
        format!(
            "<!DOCTYPE svg [<!ENTITY x SYSTEM '../secret.txt'>]>{}",
            template("&x;")
        ),
    );
    folder.fails(
        &["check", "deck"],
        1,
        &["entities from other files are not read"],
    );
}

#[test]
fn a_file_past_a_limit_is_refused() {
    let mut bomb = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    bomb.write_all(&vec![b' '; 65 << 20]).unwrap();
    let entity = format!(
        "<!DOCTYPE svg [<!ENTITY x '{}'>]>{}",
        "a".repeat(100_000),
        template(&format!("<text>{}</text>", "&x;".repeat(100_000)))
    );
    let folder = one_card("", "");
    for bytes in [
        bomb.finish().unwrap(),
        entity.into_bytes(),
        template(&format!(
            "{}{}",
            "<g>".repeat(100_000),
            "</g>".repeat(100_000)
        ))
        .into_bytes(),
        template(&format!("<text>{}</text>", "word ".repeat(30_000))).into_bytes(),
    ] {
        folder.write("front.svg", bytes);
        folder.fails(&["check", "."], 1, &["error[limit]", "front.svg"]);
    }
    std::fs::File::create(folder.path("front.svg"))
        .unwrap()
        .set_len(200 << 20)
        .unwrap();
    folder.fails(&["check", "."], 1, &["error[limit]", "front.svg"]);
    folder.fails(
        &["build", "rpsls", "--copies", "4000000000"],
        1,
        &["error[limit]"],
    );
}

#[test]
fn output_never_replaces_one_of_the_deck_s_files() {
    let folder = one_card("<image href='a.front.png' x='10' y='10' width='9'/>", "");
    folder.copy("tests/pictures/quarters.png", "a.front.png");
    folder.write("unused.csv", "a,b");
    let contents = || {
        folder
            .list(".")
            .iter()
            .map(|name| folder.read(name))
            .collect::<Vec<_>>()
    };
    let before = contents();
    for output in ["deck.toml", "./front.svg", "unused.csv"] {
        folder.fails(&["build", ".", "-o", output], 1, &["output-is-input"]);
    }
    folder.fails(
        &["export", ".", "-o", "."],
        1,
        &["output-is-input", "a.front.png"],
    );
    assert!(contents() == before);
}

#[test]
fn a_failed_export_leaves_the_earlier_one_whole() {
    let deck = format!("{HEAD}[[cards]]\neach = {{ n = '1..99' }}");
    let folder = Folder::with(&[("deck.toml", &deck), ("out/card-1.front.svg", "earlier")]);
    folder.write(
        "front.svg",
        template("<rect data-if='n == 99' fill='{{ n }}'/>"),
    );
    folder.fails(
        &["export", ".", "--format", "svg", "-o", "out"],
        1,
        &["card-99"],
    );
    assert_eq!(
        (
            folder.list("out").len(),
            &*folder.text("out/card-1.front.svg")
        ),
        (1, "earlier")
    );
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::symlink;
    use std::process::{Command, Stdio};

    use super::*;
    use crate::support::finish;

    #[test]
    fn no_symbolic_link_leaves_the_root() {
        for (link, target) in [
            ("art.svg", "secret.svg"),
            ("fonts", "outside"),
            ("icons/a.svg", "secret.svg"),
        ] {
            let folder = beside_secrets(
                "<image href='art.svg' data-if='true'/><text data-markup=''>:a:</text>",
            );
            folder.write("outside/a.ttf", "");
            for own in ["deck/art.svg", "deck/icons/a.svg"] {
                folder.write(own, template(""));
            }
            _ = std::fs::remove_file(folder.path("deck").join(link));
            symlink(folder.path(target), folder.path("deck").join(link)).unwrap();
            folder.fails(&["check", "deck"], 1, &["outside-root"]);
        }
    }

    #[test]
    fn an_absolute_link_may_spell_the_root_in_another_way() {
        for (link, status) in [("own.svg", 0), ("../secret.svg", 1)] {
            let folder = beside_secrets("");
            symlink(folder.path("deck"), folder.path("alias")).unwrap();
            let link = format!("file://{}/{link}", folder.path("alias").display());
            let image = format!("<image href='{link}' width='9' height='9'/>");
            folder.write("deck/own.svg", template(""));
            folder.write("deck/front.svg", template(&image));
            let run = folder.run(&["check", "deck"]);
            assert_eq!(run.status, status, "{}", run.stderr);
            assert_eq!(run.stderr.contains("outside-root"), status == 1);
        }
    }

    #[test]
    fn a_link_in_the_output_s_place_is_replaced_and_not_followed() {
        let folder = beside_secrets("");
        std::fs::create_dir(folder.path("out")).unwrap();
        symlink(folder.path("secret.css"), folder.path("out/a.front.svg")).unwrap();
        folder.ok(&["export", "deck", "--format", "svg", "-o", "out"]);
        assert_eq!(folder.text("secret.css"), "rect { fill: red }");
    }

    #[test]
    fn a_disk_that_fills_leaves_earlier_output_whole() {
        for arguments in [
            "build rpsls -o out/rock-1.front.png.pdf",
            "export rpsls -o out",
        ] {
            let folder = Folder::with(&[
                ("out/rock-1.front.png.pdf", "earlier"),
                ("out/rock-1.front.png", "earlier"),
            ]);
            // A limit on file size makes writes fail as a full disk does.
            let script = format!("trap '' XFSZ; ulimit -f 16; exec \"$0\" {arguments}");
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &script, env!("CARGO_BIN_EXE_deckpress")])
                .current_dir(folder.path(""));
            let run = finish(shell);
            assert!(
                run.status == 1 && run.stderr.contains("cannot write"),
                "{run:?}"
            );
            let left: Vec<String> = folder
                .list("out")
                .iter()
                .map(|name| folder.text(&format!("out/{name}")))
                .collect();
            assert_eq!(left, ["earlier"; 2]);
        }
    }

    #[test]
    fn a_closed_pipe_is_no_panic_and_does_not_change_the_verdict() {
        let folder = Folder::empty();
        for (deck, status) in [("rpsls", 0), ("missing", 1)] {
            let (reader, writer) = std::io::pipe().unwrap();
            drop(reader);
            let mut program = folder.command(&["check", deck, "--json"]);
            assert_eq!(
                program
                    .stdout(writer.try_clone().unwrap())
                    .stderr(writer)
                    .status()
                    .unwrap()
                    .code(),
                Some(status)
            );
        }
    }

    #[test]
    fn an_interrupt_leaves_earlier_output_whole_and_nothing_else() {
        let deck = format!("{HEAD}[[cards]]\neach = {{ n = '1..50000' }}");
        let front = template("<text x='10' y='20' font-size='5'>{{ n }}</text>");
        let folder = Folder::with(&[
            ("deck.toml", &deck),
            ("front.svg", &front),
            ("out/card-1.front.png", "earlier"),
        ]);
        let mut child = folder
            .command(&["export", ".", "-o", "out"])
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        while folder.list("out").len() < 2 && child.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        folder.tool("sh", &["-c", &format!("kill -INT {}", child.id())]);
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(
            (
                folder.list("out").len(),
                &*folder.text("out/card-1.front.png")
            ),
            (1, "earlier")
        );
    }
}

#[test]
fn a_font_s_glyph_cannot_show_a_file() {
    let font = std::fs::read(crate::support::repository("fonts/LilitaOne-Regular.ttf")).unwrap();
    for (link, status) in [("/pictures/scan.png", 1), ("#own", 0)] {
        let glyph = format!("<svg xmlns='http://www.w3.org/2000/svg'><image href='{link}'/></svg>");
        // One document, for glyph 1.
        let mut table = vec![0, 0, 0, 0, 0, 10, 0, 0, 0, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0, 14];
        table.extend(
            (glyph.len() as u32)
                .to_be_bytes()
                .into_iter()
                .chain(glyph.bytes()),
        );
        let (mut font, place) = (font.clone(), [font.len(), table.len()]);
        let record = font.windows(4).position(|tag| tag == b"post").unwrap();
        font[record..][..4].copy_from_slice(b"SVG ");
        font[record + 8..][..8]
            .copy_from_slice(&place.map(|it| (it as u32).to_be_bytes()).concat());
        let tables = usize::from(font[5]);
        font[12..][..16 * tables].as_chunks_mut::<16>().0.sort();
        let folder = crate::card::one_card("", "");
        folder.write("fonts/linked.ttf", [font, table].concat());
        let run = folder.run(&["check", "."]);
        assert_eq!(
            (run.status, run.stderr.contains("links to another file")),
            (status, status == 1),
            "{run:?}"
        );
    }
}
