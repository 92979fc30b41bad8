//! The printer test sheet, which needs no deck.

use crate::base::diagnostic::Diagnostic;
use crate::base::units::Size;
use crate::files::Files;
use crate::fonts::Fonts;
use crate::impose::calibration;
use crate::options::Offset;
use crate::output::pdf::Pdf;
use crate::typeset::Typesetter;

pub(crate) fn calibration_pdf(paper: Size, offset: Offset) -> Result<Vec<u8>, Diagnostic> {
    let (fonts, _) = Fonts::load(&Files::embedded());
    let typesetter = Typesetter::new(fonts);
    let mut pdf = Pdf::new("deckpress printer test", "en");
    for sheet in calibration::sheets(paper, offset)? {
        pdf.add(&sheet.page(&typesetter, |_| None));
    }
    pdf.finish(None, None)
}
