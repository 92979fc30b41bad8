//! Templates saved by real Inkscape give the same cards.

use std::path::Path;

use crate::card::Image;
use crate::support::Folder;

fn drawings(folder: &Path, found: &mut Vec<String>) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            drawings(&path, found);
        } else if path.extension().is_some_and(|extension| extension == "svg") {
            found.push(path.to_str().unwrap().to_owned());
        }
    }
}

fn survives(new: &[&str]) {
    let folder = Folder::empty();
    folder.write(
        "cards.csv",
        "Name,Type,Cost,Text,Flavour\nOwl,Air,3,Draw a card.,Who?\nBat,Air,,,",
    );
    folder.ok(new);
    is_unchanged_by_a_save(&folder);
}

/// The deck is in `deck`.
pub fn is_unchanged_by_a_save(folder: &Folder) {
    let draw = |when: &str| {
        folder.ok(&[
            "export", "deck", "--dpi", "150", "--bleed", "3mm", "-o", when,
        ]);
        folder.ok(&[
            "build", "deck", "--strict", "--parts", "box", "-o", "box.pdf",
        ]);
        folder.tool("pdftoppm", &["-png", "box.pdf", &format!("{when}/box")]);
    };
    draw("before");
    let mut files = Vec::new();
    drawings(&folder.path("deck"), &mut files);
    let mut arguments = vec!["--export-overwrite", "--export-type=svg"];
    arguments.extend(files.iter().map(String::as_str));
    folder.tool("inkscape", &arguments);
    assert!(files.iter().all(|file| {
        std::fs::read_to_string(file)
            .unwrap()
            .contains("sodipodi:namedview")
    }));
    folder.ok(&["build", "deck", "--strict", "--parts", "all"]);
    draw("after");
    for name in folder.list("before") {
        let [before, after] =
            ["before", "after"].map(|when| Image::read(&folder.read(&format!("{when}/{name}"))));
        assert_eq!(before.difference(&after), 0.0, "{name}");
    }
}

#[test]
#[ignore = "needs Inkscape and Poppler"]
fn the_starter_survives() {
    survives(&["new", "deck"]);
}

#[test]
#[ignore = "needs Inkscape and Poppler"]
fn the_styles_survive() {
    for style in ["flash", "memory", "trading"] {
        survives(&["new", "deck", "--from", "cards.csv", "--style", style]);
    }
}

#[test]
#[ignore = "needs Inkscape and Poppler"]
fn rpsls_survives() {
    survives(&["new", "deck", "--from", "rpsls"]);
}

#[test]
#[ignore = "needs Inkscape and Poppler"]
fn glombers_survives() {
    survives(&["new", "deck", "--from", "glombers"]);
}
