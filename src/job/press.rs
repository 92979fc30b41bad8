//! From a deck to a print shop's PDF.

use std::fs::File;
use std::io::{BufWriter, Seek};
use std::sync::Arc;

use super::{Print, Printed, Progress, compose};
use crate::base::diagnostic::{Diagnostics, Severity};
use crate::deck::Deck;
use crate::output::press::{Press, PressSetup, unwritten};

/// The PDF/X-1a of a deck, in a temporary file that is ready to be read from its start.
pub(crate) fn press_pdf(
    deck: &Arc<Deck>,
    print: &Print,
    condition: &PressSetup,
    progress: Progress,
) -> Result<(File, Printed), Diagnostics> {
    let advice = condition.profile.warning();
    if let Some(advice) = advice.clone().filter(|_| print.policy.is_strict) {
        return Err(advice.with_severity(Severity::Error).into());
    }
    let mut file = tempfile::tempfile().map_err(unwritten)?;
    let bleed = print.choices.bleed.unwrap_or(deck.bleed);
    let mut press = Press::new(condition, bleed, BufWriter::new(&mut file))?;
    let mut written = Ok(());
    let mut printed = compose(deck, print, progress, &mut |page| {
        if written.is_ok() {
            written = press.add(&page);
        }
    })?;
    written?;
    press.finish(&deck.name)?;
    file.rewind().map_err(unwritten)?;
    printed.warnings.extend(advice);
    Ok((file, printed))
}
