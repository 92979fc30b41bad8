//! Small decks, one idea each. A line `# says: WORDS` in one gives words that the program must print.

use std::fs;

use crate::support::{Folder, Run, finish, repository};

/// Runs a command on each deck in a folder of fixtures whose name has this ending.
fn each(folder: &str, ending: &str, command: &[&str], judge: impl Fn(&str, &Run)) {
    let folder = repository("tests/fixtures").join(folder);
    let mut seen = 0;
    for entry in fs::read_dir(&folder).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        if name.ends_with(ending) {
            let mut program = Folder::empty().command(command);
            program.arg(&name).current_dir(&folder);
            judge(&name, &finish(program));
            seen += 1;
        }
    }
    assert!(seen > 0, "no fixture ends with {ending}");
}

fn all_say_what_they_should(folder: &str, ending: &str, command: &str, status: i32) {
    each(folder, ending, &[command], |name, run| {
        let text =
            fs::read_to_string(repository("tests/fixtures").join(folder).join(name)).unwrap();
        let wanted: Vec<&str> = text
            .lines()
            .filter_map(|line| line.strip_prefix("# says: "))
            .collect();
        // A quoted source line must not stand in for a message.
        let output = format!("{}{}", run.stdout, run.stderr);
        let said: Vec<&str> = output
            .lines()
            .filter(|line| !line.contains("# says:"))
            .collect();
        assert!(!wanted.is_empty(), "{name} expects nothing");
        assert_eq!(run.status, status, "{name}\n{output}");
        for words in wanted {
            assert!(
                said.iter().any(|line| line.contains(words)),
                "{name}: no `{words}` in:\n{output}"
            );
        }
    });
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
    each(
        "rules",
        ".warns.toml",
        &["check", "--strict"],
        |name, run| assert_eq!(run.status, 1, "{name}"),
    );
}

#[test]
fn a_malformed_rule_cannot_be_forced() {
    all_say_what_they_should("rules", ".malformed.toml", "check", 1);
    let folder = Folder::empty();
    let output = folder.path("forced.pdf");
    let command = ["build", "--force", "-o", output.to_str().unwrap()];
    each("rules", ".malformed.toml", &command, |name, run| {
        assert_eq!(run.status, 1, "{name}")
    });
    assert!(!output.exists());
    each("rules", "count.fails.toml", &command, |name, run| {
        assert_eq!(run.status, 0, "{name}")
    });
    assert!(output.exists());
}
