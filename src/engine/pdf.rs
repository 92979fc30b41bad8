//! From a deck to a PDF: the everyday one, or a print shop's.

use std::io::Write;

use super::open::Engine;
use super::run::Progress;
use super::sheets::{Printed, Sheets};
use crate::base::diagnostic::{Code, Diagnostics};
use crate::options::Asked;
use crate::output::pdf::Pdf;

pub(crate) fn write(
    engine: &Engine,
    asked: &Asked,
    out: &mut dyn Write,
    progress: Progress,
) -> Result<Printed, Diagnostics> {
    let sheets = Sheets::new(engine, asked)?;
    if let Some(ink_limit) = sheets.options.ink_limit {
        return for_press(sheets, asked, ink_limit, out, progress);
    }
    let mut pdf = Pdf::new(&engine.deck.name, &engine.deck.lang);
    let printed = sheets.compose(progress, &mut |page| {
        pdf.add(&page);
        Ok(())
    })?;
    drop(sheets);
    let bytes = pdf.finish(Some(&printed.record), printed.duplex())?;
    out.write_all(&bytes).map_err(crate::output::unwritten)?;
    Ok(printed)
}

#[cfg(feature = "press")]
fn for_press(
    mut sheets: Sheets,
    asked: &Asked,
    ink_limit: u16,
    out: &mut dyn Write,
    progress: Progress,
) -> Result<Printed, Diagnostics> {
    use crate::base::diagnostic::Place;
    use crate::base::limits;
    use crate::output::press::{Press, PressSetup, Profile};

    let profile = match &asked.icc {
        Some(icc) => Profile::from_file(
            icc.read(Code::Icc, limits::FILE_BYTES)?.into(),
            Place::file(icc.name()),
        ),
        None => Profile::fogra39(),
    }?;
    sheets.advice.extend(profile.warning());
    let condition = PressSetup { profile, ink_limit };
    let mut press = Press::new(&condition, sheets.options.bleed, out)?;
    let printed = sheets.compose(progress, &mut |page| press.add(&page))?;
    press.finish(&sheets.studio.faces.deck.name)?;
    Ok(printed)
}

#[cfg(not(feature = "press"))]
fn for_press(
    _: Sheets,
    _: &Asked,
    _: u16,
    _: &mut dyn Write,
    _: Progress,
) -> Result<Printed, Diagnostics> {
    let fault = crate::base::diagnostic::Diagnostic::error(
        Code::Usage,
        "this build of deckpress cannot write PDFs for a press",
    );
    Err(fault.hint("build it with the Cargo feature `press`").into())
}
