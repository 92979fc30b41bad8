//! The browser's door to deckpress. It answers the same questions as the preview's server, with the
//! same code, and those that only the web site asks. `page/site/worker.js` is its one caller.

#[cfg(not(feature = "cutter"))]
mod archive;
#[cfg(feature = "cutter")]
mod cutter;
#[cfg(not(feature = "cutter"))]
mod desk;
#[cfg(not(feature = "cutter"))]
#[path = "../../src/preview/edition.rs"]
mod edition;
#[expect(dead_code, reason = "some of it is for HTTP")]
#[path = "../../src/preview/reply.rs"]
mod reply;
#[cfg(not(feature = "cutter"))]
mod restyle;
#[cfg(not(feature = "cutter"))]
#[path = "../../src/preview/routes.rs"]
mod routes;
#[cfg(not(feature = "cutter"))]
mod tables;
#[cfg(not(feature = "cutter"))]
mod zips;

use std::collections::VecDeque;

#[cfg(feature = "cutter")]
use cutter::Cutter as Answerer;
use deckpress as api;
#[cfg(not(feature = "cutter"))]
use desk::Desk as Answerer;
use reply::{Query, Reply};
use wasm_bindgen::prelude::wasm_bindgen;

/// Files by their paths.
type Files = Vec<(String, Vec<u8>)>;

/// The files that come with a question, and those that go with its answer.
#[derive(Default)]
struct Parcel {
    given: Files,
    made: Files,
}

/// One engine, with the deck that it has open.
#[wasm_bindgen]
#[derive(Default)]
pub struct Door {
    answerer: Answerer,
    given: Files,
}

#[wasm_bindgen]
impl Door {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Hands over a file, for the next question.
    pub fn give(&mut self, name: String, bytes: Vec<u8>) {
        self.given.push((name, bytes));
    }

    pub fn ask(&mut self, path: &str, query: &str) -> Answer {
        let mut parcel = Parcel {
            given: std::mem::take(&mut self.given),
            made: Vec::new(),
        };
        let (Ok(reply) | Err(reply)) = self.answerer.reply(path, &Query::parse(query), &mut parcel);
        Answer {
            reply,
            files: parcel.made.into(),
        }
    }
}

/// As a reply over HTTP, perhaps with files.
#[wasm_bindgen]
pub struct Answer {
    reply: Reply,
    files: VecDeque<(String, Vec<u8>)>,
}

#[wasm_bindgen]
impl Answer {
    pub fn status(&self) -> u16 {
        self.reply.status
    }

    pub fn kind(&self) -> String {
        self.reply.kind.into()
    }

    pub fn take_body(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.reply.body).into_owned()
    }

    /// The name of the next file, while there is one.
    pub fn next_name(&self) -> Option<String> {
        self.files.front().map(|(name, _)| name.clone())
    }

    pub fn take_file(&mut self) -> Vec<u8> {
        self.files.pop_front().unwrap_or_default().1
    }
}
