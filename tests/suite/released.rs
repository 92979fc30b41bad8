//! Calls that a script could make of a release, held to what that release answered.
//!
//! Each line of tests/released.jsonl is a call and its result. To add one, write a line with only its
//! `call`, and run this test with `DECKPRESS_RELEASE` set to the full path of the released program.
//! The lines leave out two results that were wrong: Tabletop Simulator's images kept their names when
//! they changed, and a failed count named none of its cards.

use std::fs;
use std::process::Command;

use hayro::hayro_syntax::Pdf;
use rayon::prelude::*;
use serde_json::{Map, Value, json};

use crate::support::{Folder, files_under, finish, repository};

/// Their words are for people, and may change.
const PROSE: [&str; 5] = ["explanation", "hint", "message", "notes", "proved"];

const FAULTY: [(&str, &str); 3] = [
    ("typo.toml", "format = 1\n[card]\nsise = 'poker'\n"),
    (
        "short.toml",
        "format = 1\n[card]\nsize = '50x70mm'\nfront = 'front.svg'\n[[cards]]\nid = 'a'\n[[rules]]\ncount = 2\n",
    ),
    (
        "front.svg",
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 56 76'><path d='M0 0h56v76H0z'/></svg>",
    ),
];

/// A PDF's pages or a PNG's size, and of any other file only that it is there.
fn measures(name: &str, bytes: Vec<u8>) -> Value {
    match name.rsplit('.').next() {
        Some("pdf") => {
            let pdf = Pdf::new(bytes).unwrap();
            let (width, height) = pdf.pages()[0].render_dimensions();
            json!([pdf.pages().len(), width.round(), height.round()])
        }
        Some("png") => {
            let size = imagesize::blob_size(&bytes).unwrap();
            json!([size.width, size.height])
        }
        _ => json!(true),
    }
}

fn result_of(program: &str, call: &str) -> Value {
    let folder = Folder::with(&FAULTY);
    let mut command = Command::new(program);
    command.args(call.split(' ')).current_dir(folder.path(""));
    let run = finish(command);
    let mut files = Map::new();
    let mut paths = files_under(&folder.path(""));
    paths.sort();
    for path in paths {
        let name = path.strip_prefix(folder.path("")).unwrap();
        let name = name.to_str().unwrap().replace('\\', "/");
        if !FAULTY.iter().any(|(given, _)| *given == name) {
            files.insert(name.clone(), measures(&name, fs::read(path).unwrap()));
        }
    }
    let json = call.contains("--json").then(|| run.json());
    json!({ "call": call, "status": run.status, "json": json, "files": files })
}

/// The first place where `found` lacks something of `wanted`. An object may gain keys.
fn loss(found: &Value, wanted: &Value) -> Option<String> {
    match (found, wanted) {
        (Value::Object(found), Value::Object(wanted)) => wanted.iter().find_map(|(key, wanted)| {
            let place = match found.get(key) {
                None => " is gone".to_owned(),
                Some(_) if PROSE.contains(&key.as_str()) => return None,
                Some(found) => loss(found, wanted)?,
            };
            Some(format!("/{key}{place}"))
        }),
        (Value::Array(found), Value::Array(wanted)) if found.len() == wanted.len() => {
            let mut pairs = found.iter().zip(wanted).enumerate();
            pairs.find_map(|(index, (a, b))| Some(format!("/{index}{}", loss(a, b)?)))
        }
        _ => (found != wanted).then(|| format!(" is {found}, and was {wanted}")),
    }
}

#[test]
fn every_call_gives_what_it_gave() {
    let path = repository("tests/released.jsonl");
    let text = fs::read_to_string(&path).unwrap();
    let lines = text.lines().map(|line| serde_json::from_str(line).unwrap());
    let mut records: Vec<Value> = lines.collect();
    let again =
        |program: &str, record: &Value| result_of(program, record["call"].as_str().unwrap());
    if let Ok(release) = std::env::var("DECKPRESS_RELEASE") {
        for record in records.iter_mut().filter(|it| it["status"].is_null()) {
            *record = again(&release, record);
        }
        fs::write(
            path,
            String::from_iter(records.iter().map(|it| format!("{it}\n"))),
        )
        .unwrap();
    }
    let judge = |record: &Value| {
        let place = loss(&again(env!("CARGO_BIN_EXE_deckpress"), record), record)?;
        Some(format!("{}: {place}", record["call"]))
    };
    let losses: Vec<String> = records.par_iter().filter_map(judge).collect();
    assert!(losses.is_empty(), "{}", losses.join("\n"));
}

#[test]
fn the_comparison_lets_only_keys_be_added_and_words_change() {
    let wanted = json!({ "cards": [{ "id": "a", "hint": "old" }] });
    let against = |cards: Value| loss(&json!({ "cards": cards }), &wanted);
    assert_eq!(
        against(json!([{ "id": "a", "hint": "new", "more": 1 }])),
        None
    );
    for cards in [
        json!([{ "id": "b", "hint": "old" }]),
        json!([{ "id": "a" }]),
        json!([]),
    ] {
        assert!(against(cards).is_some());
    }
}
