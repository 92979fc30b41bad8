//! What each address gives. None of them names a file; `page/api.js` has the types of the JSON.

use std::time::Duration;

use clap::ValueEnum;
use rayon::prelude::*;
use serde_json::{Value, json};

use super::edition::Edition;
use super::http::{Query, Reply};
use super::live::{Live, State};
use crate::base::cache::Key;
use crate::base::diagnostic::{Diagnostic, Diagnostics};
use crate::base::limits;
use crate::base::presets::{self, Layout, Part, Side};
use crate::deck::Card;
use crate::job::{self, Print};

/// How long a request for news waits. Browsers give up on one that takes much longer.
const PATIENCE: Duration = Duration::from_secs(20);
/// Nobody reads more, and errors come first.
const MOST_DIAGNOSTICS: usize = 100;

const SCRIPT: &str = "text/javascript; charset=utf-8";
const PAGE: &[(&str, &str, &str)] = &[
    (
        "/",
        "text/html; charset=utf-8",
        include_str!("page/index.html"),
    ),
    (
        "/style.css",
        "text/css; charset=utf-8",
        include_str!("page/style.css"),
    ),
    ("/icon.svg", "image/svg+xml", include_str!("page/icon.svg")),
    ("/api.js", SCRIPT, include_str!("page/api.js")),
    ("/checks.js", SCRIPT, include_str!("page/checks.js")),
    ("/closeup.js", SCRIPT, include_str!("page/closeup.js")),
    ("/dom.js", SCRIPT, include_str!("page/dom.js")),
    ("/gallery.js", SCRIPT, include_str!("page/gallery.js")),
    ("/main.js", SCRIPT, include_str!("page/main.js")),
    ("/sheets.js", SCRIPT, include_str!("page/sheets.js")),
];

pub(super) fn reply(live: &Live, path: &str, query: &Query) -> Result<Reply, Reply> {
    if let Some((_, kind, text)) = PAGE.iter().find(|(address, ..)| *address == path) {
        return Ok(Reply::new(kind, text.as_bytes()));
    }
    let state = live.now();
    let edition = || (state.edition.as_deref()).ok_or_else(|| faults(&state.faults));
    match path {
        "/state" => {
            let revision = query.read("after", str::parse)?.unwrap_or(0);
            Ok(Reply::json(&news(&live.after(revision, PATIENCE))))
        }
        "/cards" => cards(edition()?, query),
        "/faces" => Ok(faces(edition()?, state.last_good.as_deref(), query)),
        "/fields" => fields(edition()?, query),
        "/picture" => picture(&state, query),
        // The templates of an edition that has been replaced are no longer those on the disk.
        "/sheets" | "/pdf" if !state.faults.is_empty() => Err(faults(&state.faults)),
        "/sheets" => sheets(edition()?, wishes(live, query)?),
        "/pdf" => pdf(edition()?, &wishes(live, query)?),
        _ => Err(Reply::refusal(404, "The preview has no such page.")),
    }
}

fn news(state: &State) -> Value {
    let edition = state.edition.as_deref();
    let deck = edition.map(|edition| {
        let deck = edition.deck();
        json!({
            "edition": edition.number,
            "name": deck.name,
            "file": format!("{}.pdf", deck.stem),
            "copies": deck.copies(),
            "different": deck.cards.len(),
            "size": deck.size.to_string(),
            "bleed": deck.bleed.to_mm(),
            "safe": deck.safe.to_mm(),
        })
    });
    let check = state.check.as_ref().map(|(number, report)| {
        json!({ "edition": number, "findings": findings(&report.diagnostics), "proved": report.proved })
    });
    let papers = presets::PAPERS
        .iter()
        .map(|(_, size)| presets::paper_name(*size));
    json!({
        "revision": state.revision,
        "deck": deck,
        "faults": findings(&state.faults),
        "check": check,
        "papers": papers.collect::<Vec<_>>(),
    })
}

fn findings(diagnostics: &[Diagnostic]) -> Value {
    let (errors, warnings): (Vec<_>, Vec<_>) = diagnostics.iter().partition(|it| it.is_error());
    let describe = |diagnostic: &&Diagnostic| {
        let mut json = diagnostic.to_json();
        json["text"] = diagnostic.to_string().into();
        json
    };
    let first = errors.iter().chain(&warnings).take(MOST_DIAGNOSTICS);
    json!({
        "errors": errors.len(),
        "warnings": warnings.len(),
        "first": first.map(describe).collect::<Value>(),
    })
}

fn faults(diagnostics: &[Diagnostic]) -> Reply {
    let errors = diagnostics.iter().filter(|it| it.is_error());
    let texts: Vec<String> = errors
        .take(MOST_DIAGNOSTICS)
        .map(ToString::to_string)
        .collect();
    Reply::refusal(422, texts.join("\n\n"))
}

fn failure(diagnostics: Diagnostics) -> Reply {
    faults(&diagnostics.into_vec())
}

fn outline(card: &Card) -> Value {
    json!({
        "id": &*card.id,
        "count": card.count,
        "width": card.size.width.to_mm(),
        "height": card.size.height.to_mm(),
        "hasBack": card.back.is_some(),
    })
}

fn cards(edition: &Edition, query: &Query) -> Result<Reply, Reply> {
    let filter = query.all("filter").next().unwrap_or_default();
    let cards = edition.filtered(filter).map_err(|fault| faults(&[fault]))?;
    let most = query.read("most", str::parse)?.unwrap_or(usize::MAX);
    let first: Value = cards.iter().copied().take(most).map(outline).collect();
    Ok(Reply::json(
        &json!({ "total": cards.len(), "first": first }),
    ))
}

/// Draws the cards that are asked for. A side that fails shows as it did when it was last good.
fn faces(edition: &Edition, last_good: Option<&Edition>, query: &Query) -> Reply {
    let face = |id: &str, side: Side| {
        let likeness = edition.likeness(id, side)?;
        let earlier = || last_good?.likeness(id, side)?.fingerprint;
        Some(json!({
            "fingerprint": likeness.fingerprint.or_else(earlier).map(hex),
            "isStale": likeness.fingerprint.is_none(),
            "findings": findings(&likeness.diagnostics),
        }))
    };
    let ids: Vec<&str> = query.all("card").collect();
    let sides = |id: &&str| json!(Side::BOTH.map(|side| face(id, side)));
    Reply::json(&ids.par_iter().map(sides).collect::<Vec<_>>().into())
}

fn fields(edition: &Edition, query: &Query) -> Result<Reply, Reply> {
    let card = query.all("card").next().and_then(|id| edition.card(id));
    let card = card.ok_or_else(|| Reply::refusal(404, "The deck has no such card."))?;
    let fields = card.fields.iter().map(|(name, value)| {
        json!([
            name,
            value
                .printed()
                .unwrap_or_else(|| value.to_json().to_string().into())
        ])
    });
    let files = &edition.deck().files;
    Ok(Reply::json(&json!({
        "card": outline(card),
        "fields": fields.collect::<Value>(),
        "place": card.place.to_string(),
        "front": &*files.name(&card.front),
        "back": card.back.as_ref().map(|path| files.name(path).to_string()),
    })))
}

fn hex(key: Key) -> String {
    format!("{:032x}", key.0)
}

fn picture(state: &State, query: &Query) -> Result<Reply, Reply> {
    let fingerprint = query.read("of", |text| u128::from_str_radix(text, 16))?;
    let long_side = query.read("pixels", str::parse)?.unwrap_or(u32::MAX);
    let long_side = long_side.clamp(1, limits::PREVIEW_PIXELS);
    let shows_bleed = query.read("bleed", str::parse)?.unwrap_or(false);
    let mut editions = state.edition.iter().chain(&state.last_good);
    let png =
        editions.find_map(|edition| edition.picture(Key(fingerprint?), long_side, shows_bleed));
    let png = png.ok_or_else(|| Reply::refusal(404, "The deck has no such picture now."))?;
    Ok(Reply::new("image/png", png).lasting())
}

/// The command line's choices, with the page's over them.
fn wishes(live: &Live, query: &Query) -> Result<Print, Reply> {
    let mut choices = live.subject.choices.clone();
    choices.paper = query.read("paper", presets::paper)?.or(choices.paper);
    choices.layout =
        (query.read("layout", |name| Layout::from_str(name, true))?).or(choices.layout);
    let part = query.read("parts", |name| Part::from_str(name, true))?;
    Ok(Print {
        choices,
        parts: part.map(|part| vec![part]),
        ..Print::default()
    })
}

fn sheets(edition: &Edition, print: Print) -> Result<Reply, Reply> {
    let sheets = edition.sheets(print).map_err(failure)?;
    let pages = sheets.pages.iter().map(|(fingerprint, page)| {
        json!({
            "fingerprint": hex(*fingerprint),
            "width": page.size.width.to_mm(),
            "height": page.size.height.to_mm(),
        })
    });
    let paper =
        (!sheets.options.is_card_sized()).then(|| presets::paper_name(sheets.options.paper));
    Ok(Reply::json(&json!({
        "paper": paper,
        "total": sheets.total,
        "first": pages.collect::<Value>(),
    })))
}

/// The very file that `build` writes, after the same checks.
fn pdf(edition: &Edition, print: &Print) -> Result<Reply, Reply> {
    let deck = edition.deck();
    let (pdf, _) = job::pdf(deck, print, &|_, _| {}).map_err(failure)?;
    Ok(Reply::new("application/pdf", pdf).saved_as(format!("{}.pdf", deck.stem)))
}
