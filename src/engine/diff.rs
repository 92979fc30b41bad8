//! From a deck and an earlier PDF to what has changed.

use super::open::Engine;
use super::run::{Progress, Run};
use crate::base::diagnostic::{Code, Diagnostics};
use crate::base::presets::Side;
use crate::options::{Input, Policy};
use crate::output::record::{Diff, Record};

/// Only a face that cannot be drawn stands in the way: judging the deck is for `check`.
pub(crate) fn diff(engine: &Engine, pdf: &Input, progress: Progress) -> Result<Diff, Diagnostics> {
    let earlier = Record::from_pdf(&pdf.name(), &pdf.read(Code::Reprint, u64::MAX)?)?;
    let studio = engine.studio(engine.deck.bleed);
    let policy = Policy {
        is_forced: true,
        is_strict: false,
    };
    let mut run = Run::new(&studio, policy, progress);
    run.earlier = Some(&earlier);
    let cards = Vec::from_iter(&engine.deck.cards);
    run.inspect(&cards, &Side::BOTH);
    run.finish(&cards).into_warnings()?;
    let current = cards.iter().map(|it| (&it.id, it.count, run.looks(it)));
    Ok(earlier.changes(&Vec::from_iter(current)))
}
