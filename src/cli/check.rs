//! `deckpress check`: verifies composition and printability, and writes no file.

use serde_json::json;

use super::composition::{describe, pieces};
use super::console::{Console, Failure, Outcome};
use super::progress::with_bar;
use super::source::{DeckArgs, LookArgs};
use crate::api::wording::{counted, printable};
use crate::api::{CheckOptions, Deck, Report};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    deck: DeckArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    look: LookArgs,
}

pub(super) fn run(args: Args, console: &mut Console) -> Outcome {
    let deck = match args.deck.open(&args.look) {
        Err(error) if args.json && !error.is_usage() => {
            console.json(&json!({ "ok": false, "cards": 0, "diagnostics": error.diagnostics(), "proved": [] }))?;
            return Err(Failure::Reported);
        }
        deck => deck?,
    };
    let options = CheckOptions::default().strict(args.strict);
    let report = with_bar(console, |progress| deck.report(&options, progress));
    if args.json {
        console.json(&json!({
            "ok": report.is_ok,
            "cards": deck.copies(),
            "diagnostics": report.diagnostics,
            "proved": report.proved,
        }))?;
    } else {
        console.report(&report.diagnostics);
        console.say(in_words(&deck, &report))?;
    }
    report.is_ok.then_some(()).ok_or(Failure::Reported)
}

fn in_words(deck: &Deck, report: &Report) -> String {
    let errors = report
        .diagnostics
        .iter()
        .filter(|found| found.is_error())
        .count();
    let warnings = counted(report.diagnostics.len() - errors, "warning");
    let verdict = match errors {
        0 if report.diagnostics.is_empty() => "ready to print".into(),
        0 => format!("ready to print, with {warnings}"),
        _ => format!("not ready: {} and {warnings}", counted(errors, "error")),
    };
    let proved: Vec<String> = report
        .proved
        .iter()
        .map(|line| format!("✓ {line}"))
        .collect();
    let proved = if !deck.has_rules() {
        "The deck has no [[rules]], so nothing proves it complete.".into()
    } else {
        proved.join("\n")
    };
    let last = format!(
        "{}: {}, {verdict}",
        printable(deck.name()),
        counted(deck.copies(), "card")
    );
    let mut parts = vec![describe(deck), pieces(deck), proved, last];
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}
