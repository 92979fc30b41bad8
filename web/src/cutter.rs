//! Cuts PDFs and pictures of sheets into cards.

use std::ops::ControlFlow;

use serde::Deserialize;
use serde_json::json;
use toml_edit::{DocumentMut, table, value};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Parcel;
use crate::api::{Backs, Cut, Error, Import, ImportOptions, PageRole};
use crate::reply::{Query, Reply};

#[wasm_bindgen]
extern "C" {
    /// The worker's own. A bare number tells the page what share of the work is done.
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(share: f64);
}

fn tell_progress(done: usize, total: usize) -> ControlFlow<()> {
    post_message(done as f64 / total.max(1) as f64);
    ControlFlow::Continue(())
}

/// One thing that a person has put right.
#[derive(Deserialize)]
#[serde(untagged)]
enum Correction {
    Cuts { pages: Vec<usize>, cuts: Vec<Cut> },
    Role { pages: Vec<usize>, role: PageRole },
    Backs { backs: Backs },
}

#[derive(Default)]
pub struct Cutter(Option<Import>);

impl Cutter {
    pub fn reply(
        &mut self,
        path: &str,
        query: &Query,
        parcel: &mut Parcel,
    ) -> Result<Reply, Reply> {
        if path == "/survey" {
            // The old files are let go first, since both may not fit in memory.
            self.0 = None;
            self.0 = Some(survey(query, parcel).map_err(refusal)?);
        }
        let Some(import) = &mut self.0 else {
            return Err(Reply::refusal(409, "No sheets have been given."));
        };
        match path {
            "/survey" => Ok(findings(import)),
            "/correct" => {
                if let Some(correction) = query.read("with", |text| serde_json::from_str(text))? {
                    correct(import, correction).map_err(refusal)?;
                }
                Ok(findings(import))
            }
            "/picture" => {
                let page = query.read("page", str::parse)?.unwrap_or(1);
                let pixels = query.read("pixels", str::parse)?.unwrap_or(512);
                let picture = import.picture(page, pixels).map_err(refusal)?;
                Ok(Reply::new("image/png", picture))
            }
            "/cut" => cut(import, query.all("name").next(), parcel).map_err(refusal),
            _ => Err(Reply::refusal(404, "The engine has no such route.")),
        }
    }
}

/// As JSON, so that the page can say it in its own words.
fn refusal(error: Error) -> Reply {
    let told = error.diagnostics().iter().take(1).map(
        |it| json!({ "code": it.code(), "message": it.message(), "file": it.file(), "notes": it.notes() }),
    );
    Reply::refusal(422, told.map(|it| it.to_string()).collect::<String>())
}

fn survey(query: &Query, parcel: &mut Parcel) -> Result<Import, Error> {
    let given = |name| query.all(name).filter(|value| !value.is_empty());
    let mut options = ImportOptions::default();
    options = given("grid").fold(options, ImportOptions::grid);
    options = given("size").fold(options, ImportOptions::size);
    options = given("pages").fold(options, ImportOptions::pages);
    Import::survey(parcel.given.drain(..), &options, &tell_progress)
}

fn findings(import: &Import) -> Reply {
    let remarks = Vec::from_iter(
        import
            .diagnostics()
            .iter()
            .map(|it| json!({ "isError": it.is_error(), "message": it.message() })),
    );
    Reply::json(&json!({ "pages": import.pages(), "backs": import.backs(), "remarks": remarks }))
}

fn correct(import: &mut Import, correction: Correction) -> Result<(), Error> {
    match correction {
        Correction::Cuts { pages, cuts } => {
            for (done, page) in pages.iter().enumerate() {
                _ = tell_progress(done, pages.len());
                import.set_cuts(*page, &cuts)?;
            }
        }
        Correction::Role { pages, role } => {
            for page in pages {
                import.set_role(page, role)?;
            }
        }
        Correction::Backs { backs } => import.set_backs(backs),
    }
    Ok(())
}

fn cut(import: &Import, name: Option<&str>, parcel: &mut Parcel) -> Result<Reply, Error> {
    for mut file in import.cut(&tell_progress)?.files {
        if let Some(name) = name.filter(|_| file.name == "deck.toml") {
            file.bytes = named(&file.bytes, name).unwrap_or(file.bytes);
        }
        parcel.made.push((file.name, file.bytes));
    }
    Ok(Reply::json(&json!({})))
}

/// A deck in memory has no folder to take its name from.
fn named(deck_file: &[u8], name: &str) -> Option<Vec<u8>> {
    let mut deck: DocumentMut = str::from_utf8(deck_file).ok()?.parse().ok()?;
    deck.entry("deck").or_insert_with(table)["name"] = value(name);
    Some(deck.to_string().into_bytes())
}
