//! Small decks, one idea each. A line `# says: WORDS` in one gives words that the program must print.

use crate::support::{Fixture, Folder, Run, each_fixture, finish, repository};

/// Runs a command on each deck in a folder of fixtures whose name has this ending.
fn each(folder: &str, ending: &str, command: &[&str], judge: impl Fn(&Fixture, &Run)) {
    each_fixture(folder, ending, |fixture| {
        let mut program = Folder::empty().command(command);
        (program.arg(&fixture.name)).current_dir(repository("tests/fixtures").join(folder));
        judge(fixture, &finish(program));
    });
}

fn all_say_what_they_should(folder: &str, ending: &str, command: &str, status: i32) {
    each(folder, ending, &[command], |fixture, run| {
        let output = format!("{}{}", run.stdout, run.stderr);
        assert_eq!(run.status, status, "{output}");
        fixture.assert_said(&output);
    });
}

#[test]
#[should_panic(expected = "expects no words")]
fn a_fixture_that_expects_no_words_is_refused() {
    let (name, text) = ("a.toml".into(), "format = 1".into());
    Fixture { name, text }.assert_said("error");
}

#[test]
fn each_fault_in_a_deck_file_is_named_and_placed() {
    all_say_what_they_should("deck-faults", ".toml", "list", 1);
}

#[test]
fn a_rule_that_holds_says_what_it_proved() {
    all_say_what_they_should("rules", ".passes.toml", "check", 0);
}

#[test]
fn a_rule_that_fails_says_which_cards_and_where() {
    all_say_what_they_should("rules", ".fails.toml", "check", 1);
}

#[test]
fn a_warning_rule_fails_only_a_strict_check() {
    all_say_what_they_should("rules", ".warns.toml", "check", 0);
    each("rules", ".warns.toml", &["check", "--strict"], |_, run| {
        assert_eq!(run.status, 1)
    });
}

#[test]
fn a_malformed_rule_cannot_be_forced() {
    all_say_what_they_should("rules", ".malformed.toml", "check", 1);
    let folder = Folder::empty();
    let output = folder.path("forced.pdf");
    let command = ["build", "--force", "-o", output.to_str().unwrap()];
    each("rules", ".malformed.toml", &command, |_, run| {
        assert_eq!(run.status, 1)
    });
    assert!(!output.exists());
    each("rules", "count.fails.toml", &command, |_, run| {
        assert_eq!(run.status, 0)
    });
    assert!(output.exists());
}
