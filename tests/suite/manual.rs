//! Holds the manual to the program, and the code to the manual.

use std::fs;
use std::path::{Path, PathBuf};

use crate::card::*;
use crate::support::{Folder, repository};

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| files_under(&entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path.to_owned()],
    }
}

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
    let (folder, readme) = (Folder::empty(), read("README.md"));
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

#[test]
fn a_stage_imports_only_the_stages_above_it() {
    let architecture = read("docs/architecture.md");
    let rows = architecture
        .split("\n## ")
        .next()
        .unwrap()
        .lines()
        .filter(|line| line.starts_with("| `"));
    let stages: Vec<&str> = rows
        .flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2))
        .collect();
    for file in files_under(&repository("src"))
        .iter()
        .filter(|file| file.extension().is_some_and(|extension| extension == "rs"))
    {
        let inside = file.strip_prefix(repository("src")).unwrap();
        let top = inside.iter().next().unwrap().to_str().unwrap();
        let rank = stages
            .iter()
            .position(|stage| *stage == top.trim_end_matches(".rs"));
        assert!(
            rank.is_some() || top.ends_with(".rs"),
            "{top} is not in the table"
        );
        if top == "lib.rs"
            || inside
                .iter()
                .any(|part| part == "tests" || part == "tests.rs")
        {
            continue;
        }
        let code = fs::read_to_string(file).unwrap();
        let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap();
        for path in code.split("crate::").skip(1) {
            let named = path.strip_prefix('{').map_or(
                path.split(|c: char| !c.is_alphanumeric() && c != '_')
                    .next(),
                |list| list.split('}').next(),
            );
            for used in named.unwrap().split(',').map(str::trim) {
                assert!(
                    stages.iter().position(|stage| *stage == used) <= rank,
                    "{} imports {used}",
                    inside.display()
                );
            }
        }
    }
}
