//! Decks that are not finished: pictures in any format or in none yet, and missing fonts and rules.

use crate::card::*;
use crate::served::Served;
use crate::support::Folder;

const FRAME: &str = "<image x='10' y='15' width='36' height='50' href='art/{{ art }}' \
                     preserveAspectRatio='xMidYMid slice'/>";

fn forced(folder: &Folder) -> (Image, String) {
    let command = "export . --force --dpi 254 --bleed 3mm -o out";
    let said = folder.ok(&Vec::from_iter(command.split(' '))).stderr;
    (Image::read(&folder.read("out/a.front.png")), said)
}

/// Makes the box's grey green and its darker label black, as only pure colours can be measured.
fn marked(mut card: Image) -> Image {
    for pixel in &mut card.pixels {
        *pixel = match pixel[0] {
            0xdd => GREEN,
            ..0xb0 => BLACK,
            _ => WHITE,
        };
    }
    card
}

#[test]
fn a_name_with_no_extension_finds_a_picture_in_any_format() {
    let folder = one_card(FRAME, "art = 'St. Bernard'");
    folder.write("art/St. Bernard.txt", "notes");
    folder.write("art/St. Bernard/draft.txt", "notes");
    folder.fails(&["check", "."], 1, &["file-"]);
    folder.copy("tests/pictures/quarters.png", "art/st. bernard.PNG");
    assert_eq!(folder.front("a").at(40.0, 60.0), YELLOW);
    // A drawing prints better than its exported pixels.
    let drawing = "<svg viewBox='0 0 1 1'><rect width='1' height='1' fill='lime'/></svg>";
    folder.write("art/St. Bernard.svg", drawing);
    assert_eq!(folder.front("a").at(40.0, 60.0), GREEN);
}

#[test]
fn a_missing_picture_is_a_labelled_box_only_if_forced() {
    let long = "a very long name ".repeat(9);
    for (art, code) in [
        ("owl.jpg", "file-missing"),
        (&long, "file-missing"),
        ("", "svg-value"),
    ] {
        let folder = one_card(FRAME, &format!("art = '{art}'"));
        folder.fails(&["build", "."], 1, &[&format!("error[{code}]"), "--force"]);
        folder.fails(&["build", ".", "--force", "--strict"], 1, &[code]);
        let (card, said) = forced(&folder);
        assert!(said.starts_with(&format!("warning[{code}]")), "{said}");
        assert_eq!(said.matches("warning[").count(), 1, "{said}");
        let card = marked(card);
        assert_near(card.bounds(GREEN), [10.0, 15.0, 46.0, 65.0], 0.15);
        let [left, top, right, bottom] = card.bounds(BLACK);
        assert!(left > 11.0 && right < 45.0 && right - left > 10.0, "{art}");
        assert_near([(top + bottom) / 2.0], [40.0], 1.0);
    }
}

#[test]
fn each_card_reports_a_picture_that_a_shared_part_lacks() {
    let folder = one_card("<image width='58' height='81' href='part.svg'/>", "");
    folder.write("part.svg", template(&FRAME.replace("{{ art }}", "owl")));
    folder.write(
        "deck.toml",
        format!("{HEAD}[[cards]]\nid = '{{{{ n }}}}'\neach.n = ['a', 'b', 'c']"),
    );
    let (card, said) = forced(&folder);
    assert_eq!(marked(card).at(12.0, 17.0), GREEN);
    assert!(said.contains("art/owl` (3 cards"), "{said}");
}

#[test]
fn a_missing_part_or_a_path_outside_the_root_cannot_be_forced() {
    for (body, code) in [
        ("<use href='parts.svg#star'/>", "error[file-missing]"),
        (
            "<image width='9' height='9' href='../owl.png'/>",
            "error[outside-root]",
        ),
    ] {
        one_card(body, "").fails(&["build", ".", "--force"], 1, &[code]);
    }
}

#[test]
fn a_missing_font_is_the_default_one_if_forced() {
    let text = |font| format!("<text x='9' y='30' font-size='8' {font}>Owl</text>");
    let folder = one_card(&text("font-family='Not Yet Bought'"), "");
    folder.fails(&["build", "."], 1, &["error[font-missing]"]);
    let (card, said) = forced(&folder);
    assert!(said.starts_with("warning[font-missing]"), "{said}");
    assert!(card.area(BLACK) > 5.0 && card == draw(&text(""), ""));
}

#[test]
fn the_preview_draws_stand_ins_and_warns() {
    let body = format!("{FRAME}<text x='9' y='12' font-size='4' font-family='Lost'>Owl</text>");
    let folder = one_card(&body, "art = 'owl'");
    let preview = Served::start(folder.command(&["preview", "."]));
    let found = &preview.checked()["check"]["findings"];
    assert_eq!([&found["errors"], &found["warnings"]], [0, 2], "{found}");
    assert_eq!(preview.json("/faces?card=a")[0][0]["isStale"], false);
    folder.copy("tests/pictures/quarters.png", "art/owl.png");
    preview.until("/state", |state| {
        state["check"].is_object() && !state["check"].to_string().contains("file-missing")
    });
}

fn with_rulebook(text: &str) -> Folder {
    let folder = one_card(
        "<text x='9' y='30' font-size='5'>{{ deck.text.owl }}</text>",
        "",
    );
    let more =
        format!("[text.en]\nowl = 'Owl'\n[text.fr]\nowl = 'Hibou'\n[rulebook]\ntext = {text}");
    folder.write("deck.toml", folder.text("deck.toml") + &more);
    folder.write("rules.en.md", "# Rules\n\nPlay a card.\n");
    folder
}

#[test]
fn a_language_needs_a_rulebook_only_to_print_one() {
    for (text, code) in [
        ("{ en = 'rules.en.md' }", "error[text-missing]"),
        ("'rules.{{ deck.lang }}.md'", "error[file-missing]"),
    ] {
        let folder = with_rulebook(text);
        folder.ok(&["check", ".", "--lang", "fr", "--strict"]);
        folder.ok(&["build", ".", "--lang", "fr", "--parts", "cards,box"]);
        for parts in ["rulebook", "all"] {
            folder.ok(&["build", ".", "--parts", parts]);
            let command = ["build", ".", "--lang", "fr", "--parts", parts];
            folder.fails(&command, 1, &[code, "deck.toml:15"]);
        }
    }
}

#[test]
fn a_rulebook_s_missing_picture_has_a_stand_in_too() {
    let folder = with_rulebook("'rules.en.md'");
    folder.write("rules.en.md", "# Rules\n\n![The table](set-up)\n");
    let command = ["build", ".", "--parts", "rulebook", "--force"];
    folder.fails(&command[..4], 1, &["error[file-missing]", "rules.en.md:3"]);
    assert!(folder.ok(&command).stderr.contains("warning[file-missing]"));
    folder.copy("tests/pictures/quarters.png", "set-up.png");
    assert!(!folder.ok(&command).stderr.contains("file-missing"));
}
