//! Small templates, one idea each. A comment `says: WORDS` in one gives words that `check` must print.

use crate::card::HEAD;
use crate::support::{Folder, each_fixture};

const CARDS: &str = "
[[cards]]
id = 'a'
fields = { name = 'Ash', rules = 'Draw.' }
[[cards]]
id = 'b'
fields = { name = 'Oak', rules = 'Draw two cards, then discard one.' }
";

/// Checks each fixture whose name has this ending, and gives the deck's folder for more.
fn each(ending: &str, status: i32, more: impl Fn(&Folder, &str)) {
    each_fixture("faces", ending, |fixture| {
        let folder = Folder::with(&[
            ("deck.toml", &format!("{HEAD}{CARDS}")),
            ("front.svg", &fixture.text),
        ]);
        folder.copy("tests/pictures/quarters.png", "quarters.png");
        let run = folder.run(&["check", "."]);
        assert_eq!(run.status, status, "{}", run.stderr);
        // A good card expects silence.
        if ending != ".passes.svg" {
            fixture.assert_said(&run.stderr);
        }
        more(&folder, &fixture.name);
    });
}

#[test]
fn a_fault_is_named_and_stops_the_build() {
    each(".fails.svg", 1, |folder, name| {
        folder.write("out.pdf", "earlier");
        assert_eq!(
            folder.run(&["build", ".", "-o", "out.pdf"]).status,
            1,
            "{name}"
        );
        assert_eq!(folder.text("out.pdf"), "earlier", "{name}");
        let has_stand_in = name.starts_with("picture-missing") || name.starts_with("font-missing");
        let can_be_forced = name.starts_with("too-") || has_stand_in;
        assert_eq!(
            folder.run(&["build", ".", "--force"]).status == 0,
            can_be_forced,
            "{name}"
        );
    });
}

#[test]
fn advice_is_one_warning_that_strict_refuses_and_a_deck_can_switch_off() {
    each(".warns.svg", 0, |folder, name| {
        let report = folder.ok(&["check", ".", "--json"]).json();
        let [only] = &report["diagnostics"].as_array().unwrap()[..] else {
            panic!("{name}: {report}")
        };
        assert_eq!(
            (&report["ok"], &only["severity"]),
            (&true.into(), &"warning".into()),
            "{name}"
        );
        let strict = folder.run(&["check", ".", "--json", "--strict"]);
        assert_eq!(
            (strict.status, &strict.json()["ok"]),
            (1, &false.into()),
            "{name}"
        );
        assert_eq!(folder.run(&["build", ".", "--strict"]).status, 1, "{name}");
        folder.write(
            "deck.toml",
            format!("{HEAD}[check]\nallow = [{}]\n{CARDS}", only["code"]),
        );
        folder.ok(&["check", ".", "--strict"]);
    });
}

#[test]
fn a_good_card_gets_no_advice() {
    each(".passes.svg", 0, |folder, name| {
        assert_eq!(folder.ok(&["check", ".", "--strict"]).stderr, "", "{name}")
    });
}
