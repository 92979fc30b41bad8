//! `deckpress check`: verifies composition and printability, and writes no file.

use serde_json::json;

use super::console::{Console, Failure, Outcome};
use super::progress::with_bar;
use super::source::{DeckArgs, LookArgs};
use crate::api::Deck;
use crate::base::diagnostic::{Diagnostic, counted, printable};
use crate::job::{self, Policy, Report};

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
    let policy = Policy {
        is_strict: args.strict,
        ..Policy::default()
    };
    let (deck, report) = match args.deck.open(&args.look) {
        Ok(deck) => {
            let report = with_bar(console, |progress| {
                job::check(deck.inner(), policy, progress)
            });
            (Some(deck), report)
        }
        Err(faults) => match Failure::from(faults) {
            Failure::Deck(diagnostics) => (
                None,
                Report {
                    is_ok: false,
                    diagnostics,
                    proved: Vec::new(),
                },
            ),
            wrong_call => return Err(wrong_call),
        },
    };
    if args.json {
        console.json(&json!({
            "ok": report.is_ok,
            "cards": deck.as_ref().map_or(0, Deck::copies),
            "diagnostics": report.diagnostics.iter().map(Diagnostic::to_json).collect::<Vec<_>>(),
            "proved": report.proved,
        }))?;
    } else {
        console.report(&report.diagnostics);
        deck.map_or(Ok(()), |deck| console.say(in_words(&deck, &report)))?;
    }
    if report.is_ok {
        Ok(())
    } else {
        Err(Failure::Deck(Vec::new()))
    }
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
    let mut parts = vec![super::composition::describe(deck), proved, last];
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}
