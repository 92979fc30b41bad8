//! Holds the manual to the program.

use std::fs;
use std::path::PathBuf;

use crate::card::*;
use crate::support::{Folder, files_under, repository};

fn read(name: &str) -> String {
    fs::read_to_string(repository(name)).unwrap()
}

fn pages() -> Vec<(PathBuf, String)> {
    let paths = files_under(&repository("docs"))
        .into_iter()
        .chain([repository("README.md")]);
    let pages = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages
        .map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
        .collect()
}

fn examples<'a>(page: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

#[test]
fn the_template_example_draws_a_card() {
    let folder = one_card(
        "",
        "name = 'Ash', colour = 'red', cost = 3, art = 'a.png', rules = 'Draw **two** cards.'",
    );
    folder.write(
        "front.svg",
        examples(&read("docs/templates.md"), "svg").next().unwrap(),
    );
    folder.copy("tests/pictures/quarters.png", "art/a.png");
    folder.ok(&["check", ".", "--strict"]);
    let card = folder.front("a");
    assert_eq!(
        [
            card.at(1.0, 1.0),
            card.at(18.0, 20.0),
            card.at(22.0, 20.0),
            card.at(40.0, 40.0)
        ],
        [RED, BLACK, WHITE, YELLOW]
    );
}

#[test]
fn the_deck_file_example_builds() {
    let face = template("<text x='9' y='20' font-size='4'>{{ id }}</text>");
    let folder = Folder::with(&[
        ("templates/face.svg", &face),
        ("templates/back.svg", &template("")),
    ]);
    folder.write(
        "deck.toml",
        examples(&read("docs/deck-file.md"), "toml").next().unwrap(),
    );
    assert!(
        folder
            .ok(&["build", ".", "--strict"])
            .stdout
            .contains("22 cards")
    );
}

#[test]
fn the_readme_s_commands_run() {
    let (folder, readme) = (crate::tutorial::with_photographs(), read("README.md"));
    folder.write("words.csv", "English,Spanish\ndog,el perro\ncat,el gato\n");
    let lines = examples(&readme, "sh").flat_map(str::lines);
    let commands = lines.filter_map(|line| {
        line.strip_prefix("deckpress ")
            .or(line.strip_prefix("cargo run --release -- "))
    });
    // `preview` runs until it is stopped, and has tests of its own.
    for command in commands.filter(|command| !command.starts_with("preview")) {
        folder.ok(&command
            .split('#')
            .next()
            .unwrap()
            .split_whitespace()
            .collect::<Vec<_>>());
    }
    assert!(folder.path("rpsls.pdf").exists());
}

#[test]
fn every_command_and_option_is_in_the_manual() {
    let folder = Folder::empty();
    let manual: String = pages().into_iter().map(|(_, text)| text).collect();
    let help = folder.ok(&["--help"]).stdout;
    let listed = help
        .split_once("Commands:\n")
        .unwrap()
        .1
        .lines()
        .take_while(|line| !line.is_empty());
    let commands: Vec<&str> = listed
        .filter_map(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
        .collect();
    assert!(commands.len() > 10);
    for command in commands {
        assert!(
            read("docs/commands.md").contains(&format!("| `{command}")),
            "{command}"
        );
        let help = folder.ok(&[command, "--help"]).stdout;
        for option in help
            .split_whitespace()
            .filter(|word| word.starts_with("--") && !word.starts_with("--output"))
        {
            assert!(
                manual.contains(option.trim_end_matches([',', ';', '.', ']'])),
                "{command} {option}"
            );
        }
    }
}

#[test]
fn every_link_leads_somewhere() {
    for (path, text) in pages() {
        let prose: String = text.split('`').step_by(2).collect();
        for link in prose
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next())
            .filter(|link| !link.contains(':'))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() {
                path.clone()
            } else {
                path.with_file_name(file)
            };
            assert!(target.exists(), "{}: {link}", path.display());
            let is_it = |line: &str| {
                line.trim_start_matches(['#', ' '])
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace([',', '`', '\''], "")
                    == heading
            };
            assert!(
                heading.is_empty() || fs::read_to_string(target).unwrap().lines().any(is_it),
                "{}: {link}",
                path.display()
            );
        }
    }
}
