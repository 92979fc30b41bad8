//! What each address gives. None of them names a file; `page/api.js` has the types of the JSON.
//!
//! The web site's engine compiles this file too, with `edition.rs` and `reply.rs`.

use rayon::prelude::*;
use serde_json::{Value, json};
use strum::VariantArray;

use super::edition::{Edition, State};
use super::reply::{Query, Reply};
use crate::api::{self, Card, Diagnostic, Error, Handling, Part, PdfOptions, SheetPlan, Side};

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
        "/state" => Ok(Reply::json(&news(state, sheets))),
        "/cards" => cards(edition()?, query),
        "/faces" => Ok(faces(edition()?, state.last_good.as_deref(), query)),
        "/fields" => fields(edition()?, query),
        "/picture" => picture(state, query),
        "/calibration" => calibration(&wishes(&PdfOptions::default(), query)?),
        "/last-good-sheets" => {
            let none = || Reply::refusal(404, "The deck has never been drawn.");
            self::sheets(
                state.last_good.as_deref().ok_or_else(none)?,
                wishes(sheets, query)?,
            )
        }
        // The templates of an edition that has been replaced are no longer those on the disk.
        "/sheets" | "/pdf" if !state.faults.is_empty() => Err(faults(&state.faults)),
        "/sheets" => self::sheets(edition()?, wishes(sheets, query)?),
        "/pdf" => pdf(edition()?, &wishes(sheets, query)?),
        _ => Err(Reply::refusal(404, "The preview has no such page.")),
    }
}

fn news(state: &State, sheets: &PdfOptions) -> Value {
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
            "language": deck.language(),
            "languages": deck.languages(),
            "hasLowInk": deck.has_low_ink(),
            "hasRulebook": deck.has_rulebook(),
            "hasBacks": deck.cards().any(Card::has_back),
            "usual": deck.sheet_plan(sheets).ok().map(usual),
        })
    });
    let check = state.check.as_ref().map(|(number, report)| {
        json!({
            "edition": number,
            "isOk": report.is_ok,
            "findings": findings(&report.diagnostics),
            "proved": report.proved,
        })
    });
    json!({
        "revision": state.revision,
        "deck": deck,
        "faults": findings(&state.faults),
        "check": check,
        "papers": api::papers(),
        "sizes": api::card_sizes(),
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
    let copies: u64 = cards.iter().map(|card| u64::from(card.count())).sum();
    let found = json!({ "total": cards.len(), "copies": copies, "first": first });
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
    type Set<T> = fn(PdfOptions, T) -> PdfOptions;
    fn given<T>(options: PdfOptions, value: Option<T>, set: Set<T>) -> PdfOptions {
        value.into_iter().fold(options, set)
    }
    let checked = |name, set: Set<String>| {
        query.read(name, |text| {
            let alone = set(PdfOptions::default(), text.into()).validate(None);
            let fault = |error: Error| error.diagnostics()[0].message();
            alone.map(|()| text.to_owned()).map_err(fault)
        })
    };
    let parts = |names: &str| {
        names
            .split(',')
            .map(named)
            .collect::<Result<Vec<Part>, _>>()
    };
    let mut options = sheets.clone();
    options = given(
        options,
        checked("paper", PdfOptions::paper)?,
        PdfOptions::paper,
    );
    options = given(
        options,
        checked("offset", PdfOptions::offset)?,
        PdfOptions::offset,
    );
    options = given(options, query.read("layout", named)?, PdfOptions::layout);
    options = given(options, query.read("flip", named)?, PdfOptions::flip);
    options = given(options, query.read("sides", named)?, PdfOptions::sides);
    options = given(options, query.read("order", named)?, PdfOptions::order);
    options = given(options, query.read("parts", parts)?, PdfOptions::parts);
    Ok(given(
        options,
        query.read("force", str::parse)?,
        PdfOptions::force,
    ))
}

/// What the sheets are if the page wishes for nothing.
fn usual(plan: SheetPlan) -> Value {
    fn name(choice: impl Into<&'static str>) -> &'static str {
        choice.into()
    }
    json!({
        "paper": plan.paper,
        "layout": name(plan.layout),
        "flip": name(plan.flip),
        "sides": name(plan.sides),
        "order": name(plan.order),
        "parts": Vec::from_iter(plan.parts.into_iter().map(name)),
        "hasOffset": plan.has_offset,
    })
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
    let handling = match sheets.summary.handling {
        Handling::BothSides(_) => "both-sides",
        Handling::TurnStack(_) => "turn-stack",
        Handling::Fold => "fold",
        Handling::CardPages | Handling::Press => "card-pages",
        _ => "one-side",
    };
    Ok(Reply::json(&json!({
        "paper": sheets.summary.paper,
        "total": sheets.summary.pages,
        "first": pages.collect::<Value>(),
        "handling": handling,
        "findings": findings(&sheets.summary.warnings),
    })))
}

/// The very file that `build` writes, after the same checks.
fn pdf(edition: &Edition, options: &PdfOptions) -> Result<Reply, Reply> {
    let pdf = edition.deck.pdf(options).map_err(failure)?;
    let name = format!("{}.pdf", edition.deck.file_stem());
    Ok(Reply::new("application/pdf", pdf.bytes).saved_as(name))
}

fn calibration(options: &PdfOptions) -> Result<Reply, Reply> {
    let pdf = api::calibration(options).map_err(failure)?;
    Ok(Reply::new("application/pdf", pdf.bytes).saved_as("calibration.pdf".into()))
}
