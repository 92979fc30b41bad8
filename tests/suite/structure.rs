//! Holds `src/` to the shape that docs/architecture.md gives it. Tests there may use anything.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use crate::support::{files_under, repository};

/// The stages that face people, and use only the public library.
const FRONT_ENDS: [&str; 2] = ["cli", "preview"];

/// A module or an item, by its path from the crate's root.
type ItemPath = Vec<String>;

struct SourceFile {
    name: String,
    module: ItemPath,
    tokens: Vec<String>,
}

impl SourceFile {
    fn new(name: &str, text: &str) -> Self {
        let module = name.trim_end_matches(".rs").trim_end_matches("/mod");
        Self {
            name: name.into(),
            module: module.split('/').map(String::from).collect(),
            tokens: without_tests(&tokens(text)),
        }
    }

    fn stage(&self) -> &str {
        &self.module[0]
    }

    /// Every path from `crate`, `super` or `self`, and every `use`. Another crate's items come out
    /// as if they were below this module.
    fn paths(&self) -> Vec<ItemPath> {
        let (mut found, mut rest) = (Vec::new(), &self.tokens[..]);
        while let [first, second, ..] = rest {
            let is_path = ["crate", "super", "self"].contains(&first.as_str()) && second == "::";
            rest = match first.as_str() {
                "use" => read_paths(&rest[1..], self.module.clone(), &mut found),
                _ if is_path => read_paths(rest, self.module.clone(), &mut found),
                _ => &rest[1..],
            };
        }
        found
    }

    /// The other stages that it names. Whatever else stands at the crate's root is `api`'s.
    fn stages_used(&self) -> BTreeSet<String> {
        let stage = |path: ItemPath| match path.into_iter().next() {
            Some(name) if repository("src").join(&name).is_dir() => name,
            _ => "api".into(),
        };
        let stages = self.paths().into_iter().map(stage);
        stages.filter(|stage| stage != self.stage()).collect()
    }
}

/// Reads one path, or a tree of them in braces. Gives the tokens after it.
fn read_paths<'t>(
    mut tokens: &'t [String],
    mut path: ItemPath,
    found: &mut Vec<ItemPath>,
) -> &'t [String] {
    while let [token, rest @ ..] = tokens {
        tokens = rest;
        match token.as_str() {
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            "self" => {}
            "{" => {
                while tokens[0] != "}" {
                    tokens = match tokens[0].as_str() {
                        "," => &tokens[1..],
                        "as" => &tokens[2..],
                        _ => read_paths(tokens, path.clone(), found),
                    };
                }
                return &tokens[1..];
            }
            name => path.push(name.into()),
        }
        match tokens {
            [joint, rest @ ..] if joint == "::" && rest[0] != "<" => tokens = rest,
            _ => break,
        }
    }
    found.push(path);
    tokens
}

/// Words, literals, `::` and single marks, without the comments.
fn tokens(mut text: &str) -> Vec<String> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let (token, rest) = text.split_at(token_length(text, first));
        if !(first.is_whitespace() || token.starts_with("//") || token.starts_with("/*")) {
            tokens.push(token.into());
        }
        text = rest;
    }
    tokens
}

fn token_length(text: &str, first: char) -> usize {
    let through = |from: usize, end: &str| from + text[from..].find(end).unwrap() + end.len();
    let raw = text.strip_prefix("br").or(text.strip_prefix('r'));
    if let Some(raw) = raw.filter(|raw| raw.trim_start_matches('#').starts_with('"')) {
        let hashes = raw.split('"').next().unwrap();
        return through(through(0, "\""), &format!("\"{hashes}"));
    }
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    match first {
        '/' if text.starts_with("//") => through(2, "\n"),
        '/' if text.starts_with("/*") => through(2, "*/"),
        ':' if text.starts_with("::") => 2,
        '\'' if text.starts_with("'\\") => through(3, "'"),
        '\'' if text.chars().nth(2) == Some('\'') => through(1, "'"),
        '"' => {
            let mut at = 1;
            while text.as_bytes()[at] != b'"' {
                at += if text.as_bytes()[at] == b'\\' { 2 } else { 1 };
            }
            at + 1
        }
        _ if is_word(first) => text.find(|c| !is_word(c)).unwrap_or(text.len()),
        _ => first.len_utf8(),
    }
}

/// Leaves out each item that is marked `#[cfg(test)]`.
fn without_tests(mut tokens: &[String]) -> Vec<String> {
    let mark = self::tokens("#[cfg(test)]");
    let mut kept = Vec::new();
    while let [first, rest @ ..] = tokens {
        let Some(item) = tokens.strip_prefix(&mark[..]) else {
            kept.push(first.clone());
            tokens = rest;
            continue;
        };
        let mut depth = 0;
        let end = item.iter().position(|token| {
            depth += i32::from(token == "{") - i32::from(token == "}");
            depth <= 0 && (token == ";" || token == "}")
        });
        tokens = &item[end.unwrap() + 1..];
    }
    kept
}

/// The Rust files of `src/`, by their names inside it.
fn names() -> Vec<String> {
    let root = repository("src");
    let name = |path: &std::path::PathBuf| {
        let inside = path.strip_prefix(&root).unwrap();
        inside.to_str().unwrap().replace('\\', "/")
    };
    let names = BTreeSet::from_iter(files_under(&root).iter().map(name));
    names
        .into_iter()
        .filter(|name| name.ends_with(".rs"))
        .collect()
}

/// The files of the stages, tests aside.
fn sources() -> Vec<SourceFile> {
    let is_test = |part: &str| matches!(part, "tests" | "tests.rs" | "testing.rs");
    let read = |name: &String| {
        SourceFile::new(
            name,
            &fs::read_to_string(repository("src").join(name)).unwrap(),
        )
    };
    let sources: Vec<SourceFile> = (names().iter())
        .filter(|name| name.contains('/') && !name.split('/').any(is_test))
        .map(read)
        .collect();
    assert!(sources.len() > 100);
    sources
}

#[track_caller]
fn assert_none(offenders: impl IntoIterator<Item = String>) {
    let offenders = Vec::from_iter(BTreeSet::from_iter(offenders));
    assert!(offenders.is_empty(), "\n{}", offenders.join("\n"));
}

#[test]
fn a_stage_imports_only_the_stages_before_it_in_the_table() {
    let architecture = fs::read_to_string(repository("docs/architecture.md")).unwrap();
    let stages: Vec<&str> = (architecture.lines())
        .skip_while(|line| !line.starts_with("| `"))
        .take_while(|line| line.starts_with("| `"))
        .flat_map(|row| row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2))
        .collect();
    let rank = |name: &str| stages.iter().position(|stage| *stage == name);
    let gone = stages
        .iter()
        .filter(|stage| !repository("src").join(stage).is_dir());
    let mut offenders = Vec::from_iter(gone.map(|stage| format!("{stage} is not a folder")));
    for file in sources() {
        let Some(own) = rank(file.stage()) else {
            offenders.push(format!("{} is not in the table", file.stage()));
            continue;
        };
        if !FRONT_ENDS.contains(&file.stage()) {
            let later = file
                .stages_used()
                .into_iter()
                .filter(|used| rank(used) > Some(own));
            offenders.extend(later.map(|used| format!("{} imports {used}", file.name)));
        }
    }
    assert_none(offenders);
}

#[test]
fn the_front_ends_use_only_the_public_library() {
    let mut offenders = Vec::new();
    let back_door = tokens("pub(crate)");
    for file in sources() {
        if FRONT_ENDS.contains(&file.stage()) {
            let is_allowed =
                |used: &str| used == "api" || (file.stage(), used) == ("cli", "preview");
            let others = file
                .stages_used()
                .into_iter()
                .filter(|used| !is_allowed(used));
            offenders.extend(others.map(|used| format!("{} imports {used}", file.name)));
        }
        // Only the front ends come after `api`, so nothing else could want such an item.
        if file.stage() == "api"
            && file
                .tokens
                .windows(back_door.len())
                .any(|it| it == back_door)
        {
            offenders.push(format!("{} has a `pub(crate)` item", file.name));
        }
    }
    assert_none(offenders);
}

#[test]
fn every_file_belongs_to_a_stage() {
    let is_loose = |name: &String| !name.contains('/') && name != "lib.rs" && name != "main.rs";
    assert_none(names().into_iter().filter(is_loose));
}

fn spells_a_flag(token: &str) -> bool {
    token.match_indices("--").any(|(at, _)| {
        token[..at].ends_with(['"', '`', ' '])
            && token[at + 2..].starts_with(|c: char| c.is_ascii_lowercase())
    })
}

#[test]
fn only_the_front_ends_spell_a_flag() {
    let mut offenders = Vec::new();
    for file in sources()
        .iter()
        .filter(|file| !FRONT_ENDS.contains(&file.stage()))
    {
        let flags = file.tokens.iter().filter(|token| spells_a_flag(token));
        offenders.extend(flags.map(|token| format!("{}: {token}", file.name)));
    }
    assert_none(offenders);
}

/// Each set of siblings that import each other. A folder counts as one sibling, and its `mod.rs` as
/// its files' parent; an item that `mod.rs` hands on counts as its own file's.
fn circles(sources: &[SourceFile]) -> BTreeSet<String> {
    let is_module = |path: &[String]| sources.iter().any(|file| file.module == path);
    let mut homes: BTreeMap<ItemPath, ItemPath> = BTreeMap::new();
    for file in sources {
        for path in file.paths() {
            if let Some([child, .., item]) = path.strip_prefix(&file.module[..])
                && is_module(&[&file.module[..], std::slice::from_ref(child)].concat())
            {
                homes.insert(
                    [&file.module[..], std::slice::from_ref(item)].concat(),
                    path.clone(),
                );
            }
        }
    }
    let mut imports: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for file in sources {
        for path in file.paths() {
            let path = (1..=path.len())
                .find_map(|end| homes.get(&path[..end]))
                .unwrap_or(&path);
            let fork = file
                .module
                .iter()
                .zip(path)
                .position(|(own, other)| own != other);
            if let Some(fork @ 1..) = fork
                && is_module(&path[..=fork])
            {
                let [from, to] = [&file.module, path].map(|path| path[..=fork].join("/"));
                imports.entry(from).or_default().insert(to);
            }
        }
    }
    let reaches = |from: &String, to: &String| {
        let (mut seen, mut waiting) = (BTreeSet::new(), vec![from]);
        while let Some(next) = waiting.pop() {
            waiting.extend(
                imports
                    .get(next)
                    .into_iter()
                    .flatten()
                    .filter(|it| seen.insert(*it)),
            );
        }
        seen.contains(to)
    };
    let circle = |one: &String| {
        let members = imports
            .keys()
            .filter(|other| reaches(one, other) && reaches(other, one));
        Vec::from_iter(members.cloned()).join(", ")
    };
    imports
        .keys()
        .map(circle)
        .filter(|circle| !circle.is_empty())
        .collect()
}

#[test]
fn no_siblings_import_each_other_in_a_circle() {
    assert_none(circles(&sources()));
}

#[test]
fn these_tests_see_through_trees_comments_and_re_exports() {
    let text = r##"
        use crate::{deck::{self, Card as C}, files}; // crate::cli
        fn f<'a>() { g('"', r#"crate::cli "--x""#, "\" <!--x -->"); super::b::h::<u8>() }
        #[cfg(test)]
        mod tests { use crate::api; }
    "##;
    let file = SourceFile::new("rules/a.rs", text);
    let paths = Vec::from_iter(file.paths().iter().map(|path| path.join("::")));
    assert_eq!(paths, ["deck", "deck::Card", "files", "rules::b::h"]);
    assert_eq!(file.tokens.iter().filter(|it| spells_a_flag(it)).count(), 1);

    let folder = [
        ("x/mod.rs", "pub use a::A; struct Shared;"),
        ("x/a.rs", "use super::b::deep::B;"),
        ("x/b/mod.rs", ""),
        ("x/b/deep.rs", "use crate::x::c::C;"),
        ("x/c.rs", "use super::{A, d};"),
        ("x/d.rs", "use super::Shared;"),
    ];
    let found = circles(&folder.map(|(name, text)| SourceFile::new(name, text)));
    assert_eq!(Vec::from_iter(found), ["x/a, x/b, x/c"]);
}
