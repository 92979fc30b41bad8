//! `--changed-since`, from today's PDFs and from the frozen ones in tests/reprint-1.

use std::fs;

use serde_json::{Value, json};

use crate::support::{Folder, repository};

/// The cards that a PDF lists: id, copies, fingerprints and sides.
pub fn listed(pdf: &[u8]) -> Vec<Value> {
    let pdf = hayro::hayro_syntax::Pdf::new(pdf.to_vec()).unwrap();
    let mut streams = pdf.objects().into_iter().filter_map(|it| it.into_stream());
    let list = streams.find_map(|stream| {
        serde_json::from_slice::<Value>(
            stream
                .decoded()
                .ok()?
                .strip_prefix(b"deckpress cards 2\n")?,
        )
        .ok()
    });
    list.unwrap()["cards"].as_array().unwrap().clone()
}

/// A copy of a frozen deck, with the PDFs beside it.
pub fn frozen(name: &str) -> Folder {
    fn copy(folder: &Folder, from: &str, to: &str) {
        for entry in fs::read_dir(repository(from)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            let (from, to) = (format!("{from}/{name}"), format!("{to}/{name}"));
            match entry.path().is_dir() {
                true => copy(folder, &from, &to),
                false => folder.copy(&from, &to),
            }
        }
    }
    let folder = Folder::empty();
    copy(&folder, &format!("tests/reprint-1/{name}"), ".");
    folder.copy("tests/reprint-1/starter.pdf", "starter.pdf");
    folder
}

impl Folder {
    pub fn edit(&self, name: &str, from: &str, to: &str) {
        assert!(self.text(name).contains(from));
        self.write(name, self.text(name).replace(from, to));
    }

    /// Builds with `call`: the earlier PDF, the new one, and options. It must print so many cards,
    /// and warn with the words `why`, or not at all.
    #[track_caller]
    fn reprints(&self, call: &str, cards: usize, why: &str) -> String {
        let call = call.replacen(' ', " -o ", 1);
        let call = format!("build . --changed-since {call}");
        let run = self.ok(&Vec::from_iter(call.split(' ')));
        let summary = match cards {
            0 => "No card has changed".into(),
            _ => format!(": {cards} card"),
        };
        assert!(run.stdout.contains(&summary), "{call}: {run:?}");
        let warns = run.stderr.contains("warning[reprint]");
        assert!(
            warns != why.is_empty() && run.stderr.contains(why),
            "{call}: {run:?}"
        );
        run.stderr
    }

    /// Each listed card's id, copies and sides.
    fn list_in(&self, pdf: &str) -> Value {
        let brief = |card: &Value| json!([card[0], card[1], card[3]]);
        listed(&self.read(pdf)).iter().map(brief).collect()
    }
}

#[test]
fn the_starter_deck_reprints_from_the_first_release_s_pdf_and_then_from_each_reprint() {
    let folder = frozen("starter");
    folder.reprints("starter.pdf a.pdf", 0, "");
    folder.edit("cards.csv", "Slow, but never late.", "Never late.");
    folder.edit("cards.csv", "Back by spring.", "Back by autumn.");
    folder.reprints("starter.pdf a.pdf --only id=='caravan'", 2, "");
    assert_eq!(folder.list_in("a.pdf"), json!([["caravan", 2, "both"]]));
    // The cards that were not chosen, and the evidence on them, have come along.
    folder.reprints("a.pdf b.pdf", 1, "");
    assert_eq!(
        folder.list_in("b.pdf"),
        json!([["voyage", 1, "both"], ["caravan", 2, "both"]])
    );
    folder.reprints("b.pdf c.pdf", 0, "");
    folder.reprints("b.pdf c.pdf --copies 2", 16, "");
}

#[test]
fn an_old_pdf_s_sides_are_told_from_its_pages() {
    let folder = frozen("figures");
    for (call, cards, why) in [
        ("stack.pdf a.pdf", 0, ""),
        ("fold.pdf a.pdf", 0, ""),
        ("single.pdf a.pdf", 0, ""),
        ("fronts.pdf a.pdf --sides front", 0, ""),
        ("fronts.pdf a.pdf --sides back", 2, ""),
        ("fronts.pdf a.pdf", 2, "only one of their sides"),
        ("backs.pdf a.pdf --sides back", 0, ""),
        ("backs.pdf a.pdf", 2, "only one of their sides"),
        ("single-fronts.pdf a.pdf", 2, "which sides it has"),
        ("figures-reprint.pdf a.pdf", 2, "the whole deck's PDF"),
        ("a.pdf b.pdf", 0, ""),
    ] {
        folder.reprints(call, cards, why);
    }
}

#[test]
fn an_old_pdf_s_glyphs_are_told_from_its_fonts() {
    let folder = frozen("figures");
    let warning = folder.reprints("old-style.pdf a.pdf", 1, "other forms");
    assert!(warning.contains("year") && !warning.contains("word"));
    folder.reprints("a.pdf b.pdf", 0, "");
    folder.edit("deck.toml", "year = \"normal\"", "year = \"oldstyle-nums\"");
    folder.reprints("old-style.pdf a.pdf", 0, "");
    folder.reprints("stack.pdf a.pdf", 1, "other forms");
}

#[test]
fn a_side_that_was_not_printed_is_not_on_the_table() {
    let folder = frozen("figures");
    folder.ok(&["build", ".", "--sides", "front", "-o", "a.pdf"]);
    folder.reprints("a.pdf b.pdf --sides front", 0, "");
    folder.reprints("a.pdf b.pdf", 2, "`--sides back`");
    assert_eq!(crate::scan::open(&folder, "b.pdf").pages().len(), 2);
    folder.reprints("a.pdf b.pdf --sides back", 2, "");
    assert_eq!(
        folder.list_in("b.pdf"),
        json!([["year", 1, "both"], ["word", 1, "both"]])
    );
    folder.reprints("b.pdf c.pdf", 0, "");
    // A new front needs a new back behind it, though the back has not changed.
    folder.edit("deck.toml", "Owl", "Elk");
    folder.reprints("b.pdf c.pdf --sides front", 1, "");
    folder.reprints("c.pdf d.pdf --sides back", 1, "");
    folder.reprints("d.pdf e.pdf", 0, "");
}

#[test]
fn a_card_with_no_back_keeps_its_place_among_the_backs() {
    let folder = frozen("figures");
    folder.edit("deck.toml", "id = \"year\"", "id = \"year\"\nback = false");
    folder.ok(&["build", ".", "--sides", "front", "-o", "a.pdf"]);
    folder.reprints("a.pdf b.pdf", 1, "only one of their sides");
    folder.reprints("a.pdf b.pdf --sides back", 2, "");
}

#[test]
fn an_id_is_any_text_and_a_new_one_changes_no_card() {
    let folder = frozen("figures");
    folder.edit("deck.toml", "\"word\"", r#""a \"b\" \\ ñ],[ 犬""#);
    folder.ok(&["build", ".", "--copies", "3", "-o", "a.pdf"]);
    assert_eq!(
        folder.list_in("a.pdf"),
        json!([["year", 3, "both"], ["a \"b\" \\ ñ],[ 犬", 3, "both"]])
    );
    folder.edit("deck.toml", "id = \"year\"", "id = \"date\"");
    folder.reprints("a.pdf b.pdf --copies 4", 2, "");
}

#[test]
fn a_list_that_is_damaged_or_from_a_later_release_is_refused() {
    let folder = frozen("figures");
    for (list, why) in [
        ("deckpress cards 1\nabc many\n", "damaged"),
        ("deckpress cards 2\n{\"cards\":[[", "damaged"),
        ("deckpress cards 10\n", "a later release"),
        ("a shopping list\n", "no list of cards"),
    ] {
        let mut pdf = lopdf::Document::load(folder.path("stack.pdf")).unwrap();
        let streams = pdf.objects.values_mut().flat_map(|it| it.as_stream_mut());
        for stream in streams.filter(|stream| stream.dict.has_type(b"EmbeddedFile")) {
            stream.set_plain_content(list.into());
        }
        pdf.save(folder.path("a.pdf")).unwrap();
        let call = ["build", ".", "--changed-since", "a.pdf"];
        folder.fails(&call, 1, &["error[reprint]", "a.pdf", why]);
    }
}

#[test]
fn a_built_in_game_is_known_in_the_pdf_that_the_first_release_made_of_it() {
    let folder = Folder::empty();
    for (game, options, summary) in [
        ("rpsls", "", "No card has changed"),
        ("rpsls", " --set data.art.lizard=gecko.svg", ": 10 cards"),
        ("glombers", " --lang es --low-ink", ": 45 cards"),
    ] {
        folder.copy(&format!("tests/reprint-1/{game}.pdf"), "old.pdf");
        folder.write("gecko.svg", crate::card::template("<circle r='9'/>"));
        let call = format!("build {game} --changed-since old.pdf{options}");
        let run = folder.ok(&Vec::from_iter(call.split(' ')));
        assert!(run.stdout.contains(summary), "{call}: {run:?}");
    }
}
