//! The printer test sheet, which needs no deck.

use crate::base::diagnostic::Diagnostics;
use crate::base::units::Size;
use crate::files::Files;
use crate::fonts::Fonts;
use crate::impose::calibration;
use crate::options::{Offset, PictureOptions};
use crate::output::pdf::Pdf;
use crate::typeset::Typesetter;

pub(crate) fn calibration_pdf(paper: Size, offset: Offset) -> Result<Vec<u8>, Diagnostics> {
    let (fonts, _) = Fonts::load(&Files::embedded());
    let typesetter = Typesetter::new(fonts);
    let mut pdf = Pdf::new("deckpress printer test", "en", 0, PictureOptions::default());
    for sheet in calibration::sheets(paper, offset)? {
        pdf.add(&sheet.page(&typesetter, |_| None));
    }
    let mut bytes = Vec::new();
    pdf.finish(None, None, &mut bytes, &|_, _| Ok(()))?;
    Ok(bytes)
}
