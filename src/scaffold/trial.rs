//! Checks a new deck before anyone has saved it.

use crate::base::diagnostic::{Code, Diagnostics, Severity, counted};
use crate::deck::{self, LoadOptions};
use crate::engine::scaffold::File;
use crate::engine::{self, Engine, Progress};
use crate::files;
use crate::options::Policy;

/// Warnings that follow from the user's material and need no mending. They are given this once.
const SAID_ONCE: [(Code, &str); 3] = [
    (
        Code::CardsIdentical,
        "some rows differ only in what is not shown",
    ),
    (
        Code::FontSystem,
        "some letters come from this computer's fonts; to share the deck, copy those to fonts/",
    ),
    (Code::RowTotal, "the last row is a total"),
];
/// How each style's deck file starts its list of warnings that are switched off.
const ALLOW: &str = "\n[check]\nallow = [\n";

/// Gives the number of cards. What is wrong with a face is only a warning: the deck is there to be
/// edited. Gives nothing, after reporting why, if the deck cannot even be read.
pub(super) fn run(
    files: &mut [File],
    progress: Progress,
    found: &mut Diagnostics,
) -> Option<usize> {
    let located = files::in_memory("", files.to_vec())
        .map_err(|fault| found.push(fault))
        .ok()?;
    let deck = deck::load(located, &LoadOptions::default());
    let engine = Engine::new(
        deck.map_err(|faults| found.extend(faults.into_vec()))
            .ok()?,
        false,
    );
    let report = engine::check(&engine, Policy::default(), progress);
    let mut allowed = String::from(ALLOW);
    for (code, why) in SAID_ONCE {
        if let Some(warning) = report.diagnostics.iter().find(|it| it.kind() == code) {
            allowed += &format!("    \"{}\",    # {why}\n", warning.code());
        }
    }
    for (_, text) in files.iter_mut().filter(|(name, _)| name == "deck.toml") {
        let written = String::from_utf8_lossy(text).into_owned();
        if let Some((before, after)) = written.rsplit_once(ALLOW) {
            *text = [before, &allowed, after].concat().into_bytes();
        }
    }
    // A script that no font has would fill the screen, letter by letter.
    let (mut letters, mut advice): (Vec<_>, Vec<_>) =
        (report.diagnostics.into_iter()).partition(|it| it.kind() == Code::GlyphMissing);
    let others = letters.split_off(letters.len().min(1));
    advice.extend(letters.pop().map(|first| match others.len() {
        0 => first,
        more => first.note(format!("nor for {}", counted(more, "other character"))),
    }));
    found.extend(advice.into_iter().map(|it| match it.kind() {
        Code::Stopped => it,
        _ => it.with_severity(Severity::Warning),
    }));
    let cards = engine.deck.cards.iter().map(|card| card.count as usize);
    (!found.has_errors()).then(|| cards.sum())
}
