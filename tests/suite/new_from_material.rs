//! `deckpress new` with a spreadsheet or photographs.

use deckpress::{ColumnRole as Role, Deck, Material, NewDeck, OpenOptions, Style, UNWATCHED};
use serde_json::{Value, json};

use crate::card::Image;
use crate::support::Folder;

const MAGENTA: [u8; 3] = [255, 0, 255];
const TRUMPS: &str = "Card name,Type,Cost,Top speed,Rules text,Flavor,Qty\n\
    Owl,Air,3,80 km/h,Flying. Draw a card.,Who?,2\n\
    Bat,Air,1,,Flying.,,1\n\
    Rindfleischetikettierungsgesetz,Land,9,0,,,3\n";

/// A magenta band across gradients, which pass for a photograph.
fn photograph(width: u32, height: u32) -> Vec<u8> {
    let pixel = |x: u32, y: u32| match 5 * y / height {
        2 => image::Rgb(MAGENTA),
        _ => image::Rgb([(x / 4) as u8, (y / 4) as u8, 90]),
    };
    let mut file = std::io::Cursor::new(Vec::new());
    let picture = image::RgbImage::from_fn(width, height, pixel);
    picture
        .write_to(&mut file, image::ImageFormat::Png)
        .unwrap();
    file.into_inner()
}

/// How many square millimetres have exactly this colour, at 72 dpi.
fn area(face: &Image, colour: [u8; 3]) -> f64 {
    let pixels = face.pixels.iter().filter(|pixel| **pixel == colour);
    pixels.count() as f64 * (25.4_f64 / 72.0).powi(2)
}

fn made(table: &str) -> NewDeck {
    let material = Material::default().table("cards.csv", table);
    material.make(UNWATCHED).unwrap()
}

/// One field of every card.
fn field(folder: &Folder, name: &str) -> Value {
    let cards = folder.ok(&["list", "deck", "--json"]).json();
    let cards = cards.as_array().unwrap().iter();
    cards.map(|card| card["fields"][name].clone()).collect()
}

#[test]
fn a_list_of_words_is_parted_at_its_sign_whatever_else_it_holds() {
    for (list, answer) in [
        ("dog = el perro, el can\ncat = el gato", "el perro, el can"),
        (
            "dog = perro, can, chucho\ncat = gato\nowl = búho",
            "perro, can, chucho",
        ),
        ("dog – perro, can\ncat – gato, minino", "perro, can"),
        ("Lesson 1\n\ndog = perro\ncat = gato", "perro"),
    ] {
        let folder = Folder::with(&[("words.txt", list)]);
        folder.ok(&["new", "deck", "--from", "words.txt"]);
        assert_eq!(field(&folder, "question")[0], "dog", "{list}");
        assert_eq!(field(&folder, "answer")[0], answer, "{list}");
    }
    let folder = Folder::with(&[("sums.csv", "2 + 2 = ?, 4\n3 + 3 = ?, 6")]);
    folder.ok(&["new", "deck", "--from", "sums.csv"]);
    assert_eq!(field(&folder, "answer"), json!([4, 6]));
}

#[test]
fn a_line_or_a_count_that_is_unlike_the_rest_is_named() {
    for (table, words) in [
        ("dog - perro\ncat – gato\nowl - búho", ["row 2", "`-`"]),
        ("dog - perro\nt-shirt - camiseta", ["row 2", "`-`"]),
        (
            "Name,Attack,Count\nOwl,1,3\nBat,4,2x\nFox,1,4",
            ["row 3", "`2x`"],
        ),
    ] {
        let folder = Folder::with(&[("words.txt", table)]);
        folder.fails(&["new", "deck", "--from", "words.txt"], 1, &words);
    }
}

#[test]
fn a_decklist_names_a_flash_card_by_its_question() {
    let folder = Folder::with(&[("words.csv", "dog,perro\ncat,gato"), ("list", "3 cat")]);
    folder.ok(&["new", "deck", "--from", "words.csv"]);
    folder.ok(&["build", "deck", "--list", "list"]);
    let listed = crate::reprints::listed(&folder.read("deck.pdf"));
    assert_eq!(json!([listed[0][0], listed[0][1]]), json!(["card-2", 3]));
}

fn assert_clean(folder: &Folder) {
    folder.ok(&["check", "deck", "--strict"]);
    folder.ok(&["check", "deck", "--strict", "--low-ink"]);
}

#[test]
fn columns_are_told_by_their_headers_and_cells() {
    use Role::*;
    let cases: [(&str, Style, Option<usize>, &[Role]); 12] = [
        (
            "dog,perro\ncat,gato",
            Style::Flash,
            None,
            &[Question, Answer],
        ),
        (
            "name,nombre\ncat,gato",
            Style::Flash,
            None,
            &[Question, Answer],
        ),
        (
            "dog = perro\ncat = gato",
            Style::Flash,
            None,
            &[Question, Answer],
        ),
        (
            "Antwort;Frage\n4;2+2\n6;3+3",
            Style::Flash,
            Some(1),
            &[Answer, Question],
        ),
        (
            "Вопрос\tОтвет\tПодсказка\nкот\tcat\tмяу",
            Style::Flash,
            Some(1),
            &[Question, Answer, Hint],
        ),
        (
            "id,Front,Back\na,1+1,2\nb,2+2,4",
            Style::Flash,
            Some(1),
            &[Unused, Question, Answer],
        ),
        (
            "Question,A,B,Answer\nPeru?,Lima,Quito,A",
            Style::Flash,
            Some(1),
            &[Question, Hint, Hint, Answer],
        ),
        (
            "Name [en],Name [de],Cost,Text\nOwl,Eule,1,Fly.",
            Style::Trading,
            Some(1),
            &[Name, Unused, Figure, Text],
        ),
        (
            "What do you like to eat, and why?\nTell us of a dream.",
            Style::Flash,
            None,
            &[Question],
        ),
        (
            "Name,Count\nWheat,19\nOre,7",
            Style::Trading,
            Some(1),
            &[Name, Copies],
        ),
        ("owl\nbat\nfox", Style::Memory, None, &[Word]),
        (
            TRUMPS,
            Style::Trading,
            Some(1),
            &[Name, Category, Figure, Figure, Text, Flavour, Copies],
        ),
    ];
    for (table, style, header_row, roles) in cases {
        let deck = made(table);
        let found = Vec::from_iter(deck.decisions.columns.iter().map(|it| it.role));
        assert_eq!(
            (deck.decisions.style, deck.decisions.header_row, &*found),
            (style, header_row, roles),
            "{table}"
        );
        assert!(deck.warnings.is_empty(), "{table}: {:?}", deck.warnings);
    }
}

#[test]
fn a_list_keeps_its_first_row_or_says_that_it_is_the_header() {
    for (first, flags, said, questions) in [
        (
            "dog,perro",
            &[][..],
            "row 1 is the first card",
            json!(["dog", "cat"]),
        ),
        (
            "dog,perro",
            &["--header"],
            "Row 1 is the header",
            json!(["cat"]),
        ),
        (
            "English,Español",
            &[],
            "Row 1 is taken as the header",
            json!(["cat"]),
        ),
        (
            "English,Español",
            &["--no-header"],
            "Row 1 is the first card",
            json!(["English", "cat"]),
        ),
    ] {
        let folder = Folder::with(&[("words.csv", &format!("{first}\ncat,gato\n"))]);
        let run = folder.ok(&[&["new", "deck", "--from", "words.csv"], flags].concat());
        assert!(run.stdout.contains(said), "{}", run.stdout);
        assert_eq!(field(&folder, "question"), questions);
    }
}

#[test]
fn pictures_are_matched_in_any_case_or_accent_and_found_when_added_later() {
    let table = "Café,coffee\nder Bär,bear\nice cream,Eis\nowl,Eule\n";
    let folder = Folder::with(&[("words.csv", table)]);
    let picture = photograph(900, 900);
    for name in ["CAFE.PNG", "wild/baer.png", "ice_cream.png", "tree.png"] {
        folder.write(&format!("photos/{name}"), &picture);
    }
    let run = folder.ok(&["new", "deck", "--from", "words.csv", "--pictures", "photos"]);
    for said in ["3 of 4 rows", "row 4: owl", "tree.png"] {
        assert!(run.stdout.contains(said), "{}", run.stdout);
    }
    assert_clean(&folder);
    folder.write("deck/pictures/Owl.png", &picture);
    let paths = ["CAFE.PNG", "wild/baer.png", "ice_cream.png", "Owl.png"];
    let paths = paths.map(|name| format!("pictures/{name}"));
    assert_eq!(field(&folder, "picture"), json!(paths));
}

#[test]
fn a_picture_of_the_answer_goes_behind() {
    let table = "Who hoots?,owl\nWho is sly?,fox\nName a prime.,7\n";
    let folder = Folder::with(&[("quiz.csv", table)]);
    folder.write("photos/owl.png", photograph(900, 900));
    folder.ok(&["new", "deck", "--from", "quiz.csv", "--pictures", "photos"]);
    assert_eq!(field(&folder, "picture"), json!(["", "", ""]));
    assert_eq!(
        field(&folder, "second_picture"),
        json!(["pictures/owl.png", "", ""])
    );
}

#[test]
fn every_style_shows_photographs_of_either_shape_and_spares_ink() {
    let folder = Folder::empty();
    folder.write("photos/01_Tall_tree.png", photograph(900, 1300));
    folder.write("photos/wide #2 100%.png", photograph(1300, 900));
    for (style, cards) in [("flash", 2), ("memory", 4), ("trading", 2)] {
        let _ = std::fs::remove_dir_all(folder.path("deck"));
        folder.ok(&["new", "deck", "--pictures", "photos", "--style", style]);
        assert_clean(&folder);
        let mut white = Vec::new();
        for flags in [&[][..], &["--low-ink"]] {
            let out = format!("{style}{}", flags.len());
            folder.ok(&[&["export", "deck", "--dpi", "72", "-o", &out], flags].concat());
            let faces = folder.list(&out).into_iter();
            let faces =
                Vec::from_iter(faces.map(|it| Image::read(&folder.read(&format!("{out}/{it}")))));
            // The band is a fifth of a picture that is at least 52 mm each way.
            let pictured = faces.iter().filter(|face| area(face, MAGENTA) > 400.0);
            assert_eq!(pictured.count(), cards, "{style}");
            white.push(faces.iter().map(|face| area(face, [255; 3])).sum::<f64>());
        }
        assert!(white[1] > white[0] + 2_000.0, "{style}: {white:?}");
    }
    assert_eq!(field(&folder, "name"), json!(["Tall tree", "wide #2 100%"]));
}

#[test]
fn long_and_short_words_fit_every_style() {
    let table = "Frage,Antwort\nEi,0\n\
        Rindfleischetikettierungsüberwachungsaufgabenübertragungsgesetz,καλημέρα\n\
        {{ a }} & \"b\",Das <b>Licht</b> wird an den Molekülen der Luft gestreut und blaues Licht \
        wird dabei sehr viel stärker gestreut als rotes.\n";
    for style in ["flash", "memory", "trading"] {
        let folder = Folder::with(&[("t.csv", table)]);
        folder.ok(&["new", "deck", "--from", "t.csv", "--style", style]);
        assert_clean(&folder);
    }
}

#[test]
fn a_trading_card_has_its_copies_figures_and_keywords() {
    let folder = Folder::with(&[("t.csv", TRUMPS)]);
    let plain = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 1 9'>\
        <rect width='1' height='9' fill='#f0f'/></svg>";
    let run = folder.ok(&["new", "deck", "--from", "t.csv"]);
    folder.write("deck/templates/scene.svg", plain);
    assert!(run.stdout.contains("6 cards from 3 rows"), "{}", run.stdout);
    assert_clean(&folder);
    folder.ok(&["export", "deck", "--dpi", "72", "-o", "out"]);
    // The picture gives way to figures and text: Owl has most, and the last card has no text.
    let pictures = [1, 2, 3].map(|card| {
        let face = Image::read(&folder.read(&format!("out/card-{card}.front.png")));
        area(&face, MAGENTA)
    });
    assert!(
        0.0 < pictures[0] && pictures[0] + 200.0 < pictures[1] && pictures[1] + 200.0 < pictures[2],
        "{pictures:?}"
    );
    let file = folder.text("deck/deck.toml");
    for line in [
        "words = [\"Flying\"]",
        "figures = [[\"cost\", \"top_speed\"]]",
    ] {
        assert!(file.contains(line), "{file}");
    }
    folder.write("deck/t.csv", format!("{TRUMPS},Air,1,1,,,1\n"));
    folder.fails(&["check", "deck"], 1, &["rule-present"]);
}

#[test]
fn the_library_makes_a_deck_from_memory_to_memory() {
    let material = (Material::default().table("t.csv", "owl\nfox"))
        .picture("Owl.png", photograph(900, 900))
        .style(Style::Memory);
    let deck = material.make(UNWATCHED).unwrap();
    let rows = deck.decisions.pictures.iter();
    assert_eq!(
        Vec::from_iter(rows.map(|it| (it.row, &*it.name, it.picture.as_deref()))),
        [(1, "owl", Some("pictures/Owl.png")), (2, "fox", None)]
    );
    assert_eq!(deck.decisions.cards, 4);
    let files = deck.files.into_iter().map(|file| (file.name, file.bytes));
    let deck = Deck::from_files("", files, &OpenOptions::default()).unwrap();
    assert!(deck.check().is_ok());
}

#[test]
fn a_draft_keeps_the_roles_and_the_pictures_that_it_is_told_of() {
    let material = (Material::default().table("t.csv", "owl,007,fox.png\nhen,8,"))
        .style(Style::Flash)
        .role(0, Role::Answer)
        .role(1, Role::Question)
        .role(2, Role::Picture);
    let kept = ["fox.png", "hen.png"].map(String::from);
    let deck = material.draft(kept).unwrap();
    let decided = &deck.decisions;
    assert_eq!(decided.columns[0].role, Role::Answer);
    assert_eq!(decided.columns[1].cells, ["007", "8"]);
    assert_eq!(
        Vec::from_iter(decided.pictures.iter().map(|it| it.picture.as_deref())),
        [Some("pictures/fox.png"), None]
    );
    assert!(!deck.files.iter().any(|it| it.name.ends_with(".png")));
}

#[test]
fn wrong_material_is_refused_and_nothing_is_written() {
    let folder = Folder::with(&[("empty.csv", ""), ("a.pdf", "%PDF-1.7"), ("none/a.txt", "")]);
    folder.write(
        "commas.csv",
        "English,Spanish\nhello, friend,hola\ncow,vaca",
    );
    for (flags, status, said) in [
        (&["--from", "empty.csv"][..], 1, "empty"),
        (&["--from", "commas.csv"], 1, "this row runs to column C"),
        (&["--from", "absent.csv"], 1, "cannot read `absent.csv`"),
        (&["--from", "a.pdf"], 1, "XLSX, ODS or CSV"),
        (&["--from", "none"], 2, "--pictures none"),
        (&["--pictures", "none"], 1, "no picture"),
        (&["--from", "rpsls", "--style", "flash"], 2, "`--style`"),
    ] {
        folder.fails(&[&["new", "deck"], flags].concat(), status, &[said]);
        assert!(!folder.path("deck").exists());
    }
}

#[test]
fn a_deck_file_names_columns_and_refuses_those_that_are_not_there() {
    let deck = |keys: &str| {
        let file = format!(
            "format = 1\n[card]\nsize = '52x75mm'\nfront = 'f.svg'\n[[cards]]\nfrom = 't.csv'\n{keys}"
        );
        let face = crate::card::template("");
        Folder::with(&[
            ("deck/deck.toml", &file),
            ("deck/f.svg", &face),
            ("deck/t.csv", "Front,Back\na,b"),
        ])
    };
    let folder = deck("columns = { q = 'front', a = 'column B', hint = '' }");
    assert_eq!(
        ["q", "a", "hint"].map(|it| field(&folder, it)),
        [json!(["a"]), json!(["b"]), json!([""])]
    );
    assert_eq!(
        field(&deck("header_row = 0"), "column_b"),
        json!(["Back", "b"])
    );
    for (keys, said) in [
        ("columns = { q = 'Frnt' }", "there is no column `Frnt`"),
        (
            "columns = { q = 'Front', a = 'column A' }",
            "is `q` already",
        ),
        (
            "header_row = 0\npictures = { art = 'name' }",
            "there is no column `name`",
        ),
    ] {
        deck(keys).fails(&["list", "deck"], 1, &[said]);
    }
}
