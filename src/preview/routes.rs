//! What each address gives. None of them names a file; `page/api.js` has the types of the JSON.
//!
//! The web site's engine compiles this file too, with `edition.rs` and `reply.rs`.

use rayon::prelude::*;
use serde_json::{Value, json};
use strum::VariantArray;

use super::edition::{Edition, State};
use super::reply::{Query, Reply};
use crate::api::{self, Card, Diagnostic, Error, PdfOptions, Side};

/// Nobody reads more, and errors come first.
const MOST_DIAGNOSTICS: usize = 100;
/// Along the longer side of a picture.
const MOST_PIXELS: u32 = 4_000;

/// `sheets` are the choices that the page's own go over.
pub(super) fn reply(
    state: &State,
    sheets: &PdfOptions,
    path: &str,
    query: &Query,
) -> Result<Reply, Reply> {
    let edition = || (state.edition.as_deref()).ok_or_else(|| faults(&state.faults));
    match path {
        "/state" => Ok(Reply::json(&news(state))),
        "/cards" => cards(edition()?, query),
        "/faces" => Ok(faces(edition()?, state.last_good.as_deref(), query)),
        "/fields" => fields(edition()?, query),
        "/picture" => picture(state, query),
        // The templates of an edition that has been replaced are no longer those on the disk.
        "/sheets" | "/pdf" if !state.faults.is_empty() => Err(faults(&state.faults)),
        "/sheets" => self::sheets(edition()?, wishes(sheets, query)?),
        "/pdf" => pdf(edition()?, &wishes(sheets, query)?),
        _ => Err(Reply::refusal(404, "The preview has no such page.")),
    }
}

fn news(state: &State) -> Value {
    let edition = state.edition.as_deref();
    let deck = edition.map(|edition| {
        let deck = &edition.deck;
        json!({
            "edition": edition.number,
            "name": deck.name(),
            "file": format!("{}.pdf", deck.file_stem()),
            "copies": deck.copies(),
            "different": deck.cards().len(),
            "size": deck.size(),
            "bleed": deck.bleed_mm(),
            "safe": deck.safe_mm(),
        })
    });
    let check = state.check.as_ref().map(|(number, report)| {
        json!({ "edition": number, "findings": findings(&report.diagnostics), "proved": report.proved })
    });
    json!({
        "revision": state.revision,
        "deck": deck,
        "faults": findings(&state.faults),
        "check": check,
        "papers": api::papers(),
    })
}

fn findings(diagnostics: &[Diagnostic]) -> Value {
    let all = diagnostics.iter().cloned().map(Diagnostic::in_prototype);
    let (errors, warnings): (Vec<_>, Vec<_>) = all.partition(Diagnostic::is_error);
    let describe = |diagnostic: &Diagnostic| {
        let mut json = json!(diagnostic);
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
    let texts = Vec::from_iter(errors.take(MOST_DIAGNOSTICS).map(ToString::to_string));
    Reply::refusal(422, texts.join("\n\n"))
}

pub(super) fn failure(error: Error) -> Reply {
    faults(error.diagnostics())
}

fn outline(card: Card) -> Value {
    json!({
        "id": card.id(),
        "count": card.count(),
        "width": card.width_mm(),
        "height": card.height_mm(),
        "shape": card.shape().name(),
        "hasBack": card.has_back(),
    })
}

fn cards(edition: &Edition, query: &Query) -> Result<Reply, Reply> {
    let filter = query.all("filter").next().unwrap_or_default();
    let cards = edition.deck.search(filter).map_err(failure)?;
    let most = query.read("most", str::parse)?.unwrap_or(usize::MAX);
    let first: Value = cards.iter().copied().take(most).map(outline).collect();
    let found = json!({ "total": cards.len(), "first": first });
    Ok(Reply::json(&found))
}

/// Draws the cards that are asked for. A side that fails shows as it did when it was last good.
fn faces(edition: &Edition, last_good: Option<&Edition>, query: &Query) -> Reply {
    let face = |id: &str, side: Side| {
        let (fingerprint, diagnostics) = edition.likeness(id, side)?;
        let earlier = || last_good?.likeness(id, side)?.0;
        Some(json!({
            "fingerprint": fingerprint.or_else(earlier).map(hex),
            "isStale": fingerprint.is_none(),
            "findings": findings(&diagnostics),
        }))
    };
    let ids: Vec<&str> = query.all("card").collect();
    let sides = |id: &&str| json!([Side::Front, Side::Back].map(|side| face(id, side)));
    Reply::json(&ids.par_iter().map(sides).collect::<Vec<_>>().into())
}

fn fields(edition: &Edition, query: &Query) -> Result<Reply, Reply> {
    let id = query.all("card").next();
    let card = id.and_then(|id| edition.deck.card(id));
    let card = card.ok_or_else(|| Reply::refusal(404, "The deck has no such card."))?;
    let fields = card
        .fields()
        .map(|(name, value)| json!([name, value.to_string()]));
    Ok(Reply::json(&json!({
        "card": outline(card),
        "fields": fields.collect::<Value>(),
        "trim": card.outline(0.0),
        "safe": card.outline(edition.deck.safe_mm()),
        "place": card.place(),
        "front": card.front_file(),
        "back": card.back_file(),
    })))
}

fn hex(fingerprint: u128) -> String {
    format!("{fingerprint:032x}")
}

fn picture(state: &State, query: &Query) -> Result<Reply, Reply> {
    let fingerprint = query.read("of", |text| u128::from_str_radix(text, 16))?;
    let long_side = query.read("pixels", str::parse)?.unwrap_or(u32::MAX);
    let long_side = long_side.clamp(1, MOST_PIXELS);
    let shows_bleed = query.read("bleed", str::parse)?.unwrap_or(false);
    let mut editions = state.edition.iter().chain(&state.last_good);
    let png = editions.find_map(|edition| edition.picture(fingerprint?, long_side, shows_bleed));
    let png = png.ok_or_else(|| Reply::refusal(404, "The deck has no such picture now."))?;
    Ok(Reply::new("image/png", png).lasting())
}

/// One of a few choices, by the name that the command line has for it.
pub(super) fn named<T: VariantArray + Copy + Into<&'static str>>(name: &str) -> Result<T, String> {
    let is_it = |choice: &T| (*choice).into().eq_ignore_ascii_case(name);
    (T::VARIANTS.iter().copied().find(is_it)).ok_or_else(|| format!("invalid variant: {name}"))
}

fn wishes(sheets: &PdfOptions, query: &Query) -> Result<PdfOptions, Reply> {
    let mut options = sheets.clone();
    let on_paper = |paper: &str| {
        let options = options.clone().paper(paper);
        let fault = |error: Error| error.diagnostics()[0].message();
        options.validate(None).map(|()| options).map_err(fault)
    };
    options = query.read("paper", on_paper)?.unwrap_or(options);
    if let Some(layout) = query.read("layout", named)? {
        options = options.layout(layout);
    }
    if let Some(part) = query.read("parts", named)? {
        options = options.parts([part]);
    }
    Ok(options)
}

fn sheets(edition: &Edition, options: PdfOptions) -> Result<Reply, Reply> {
    let sheets = edition.sheets(options).map_err(failure)?;
    let pages = sheets.first.iter().map(|page| {
        json!({
            "fingerprint": hex(page.fingerprint()),
            "width": page.width_mm(),
            "height": page.height_mm(),
        })
    });
    Ok(Reply::json(&json!({
        "paper": sheets.summary.paper,
        "total": sheets.summary.pages,
        "first": pages.collect::<Value>(),
    })))
}

/// The very file that `build` writes, after the same checks.
fn pdf(edition: &Edition, options: &PdfOptions) -> Result<Reply, Reply> {
    let pdf = edition.deck.pdf(options).map_err(failure)?;
    let name = format!("{}.pdf", edition.deck.file_stem());
    Ok(Reply::new("application/pdf", pdf.bytes).saved_as(name))
}
