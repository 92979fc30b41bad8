//! From a deck to a PDF: the everyday one, or a print shop's.

use std::io::{self, Write};

use super::cutting;
use super::open::Engine;
use super::run::{Progress, stopped};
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
    let resized = cutting::for_service(engine, asked);
    let engine = resized.as_ref().unwrap_or(engine);
    let sheets = Sheets::new(engine, asked)?;
    let mut out = Counted { out, bytes: 0 };
    let printed = match sheets.options.ink_limit {
        Some(ink_limit) => for_press(sheets, asked, ink_limit, &mut out, progress),
        None => everyday(engine, sheets, &mut out, progress),
    }?;
    let bytes = out.bytes;
    Ok(Printed { bytes, ..printed })
}

struct Counted<'a> {
    out: &'a mut dyn Write,
    bytes: u64,
}

impl Write for Counted<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (self.out.write(bytes)).inspect(|taken| self.bytes += *taken as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

fn everyday(
    engine: &Engine,
    sheets: Sheets,
    out: &mut dyn Write,
    progress: Progress,
) -> Result<Printed, Diagnostics> {
    let deck = &engine.deck;
    let mut pdf = Pdf::new(
        &deck.name,
        &deck.lang,
        sheets.cards,
        sheets.options.pictures,
    );
    let mut printed = sheets.compose(progress, &mut |page| {
        pdf.add(&page);
        Ok(())
    })?;
    drop(sheets);
    let go_on = |done, total| progress(done, total).continue_value().ok_or_else(stopped);
    printed.picture_bytes = pdf.finish(Some(&printed.record), printed.duplex(), out, &go_on)?;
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
