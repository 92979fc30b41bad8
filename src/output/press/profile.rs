//! The ICC profile of a printing condition.

use lopdf::Object;
use moxcms::{ColorProfile, DataColorSpace, ProfileClass, ProfileText};
use printpdf::{PdfConformance, PdfDocument, PdfSaveOptions};

use crate::base::diagnostic::{Code, Diagnostic, Place, option};

/// Where a profile's header holds its major version.
const VERSION_BYTE: usize = 8;

pub(crate) struct Profile {
    pub(super) bytes: Vec<u8>,
    pub(super) colours: ColorProfile,
    /// The file that it came from; `None` for the bundled FOGRA39.
    pub(super) place: Option<Place>,
}

impl Profile {
    /// The profile that printpdf bundles, which it gives out only inside a document.
    pub fn fogra39() -> Result<Self, Diagnostic> {
        let mut document = PdfDocument::new("");
        document.metadata.info.conformance = PdfConformance::X1A_2003_PDF_1_4;
        let document = document.to_lopdf_document(&PdfSaveOptions::default(), &mut Vec::new());
        let bytes = document
            .objects
            .into_values()
            .find_map(|object| match object {
                Object::Stream(stream) if stream.dict.has(b"N") => Some(stream.content),
                _ => None,
            });
        Self::parse(bytes.unwrap_or_default(), None)
    }

    pub fn from_file(bytes: Vec<u8>, place: Place) -> Result<Self, Diagnostic> {
        Self::parse(bytes, Some(place))
    }

    fn parse(bytes: Vec<u8>, place: Option<Place>) -> Result<Self, Diagnostic> {
        let cause = match ColorProfile::new_from_slice(&bytes) {
            Err(_) => "this is not an ICC profile, or it is damaged".into(),
            Ok(colours) if colours.color_space != DataColorSpace::Cmyk => {
                let space = format!("{:?}", colours.color_space).to_uppercase();
                format!("this profile is for {space}, and a press needs CMYK")
            }
            Ok(colours) if colours.profile_class != ProfileClass::OutputDevice => {
                "this profile does not describe a printer".into()
            }
            Ok(colours) => {
                return Ok(Self {
                    bytes,
                    colours,
                    place,
                });
            }
        };
        Err(unusable(cause, place))
    }

    /// The name that the profile gives itself.
    pub fn name(&self) -> String {
        let name = match &self.colours.description {
            Some(ProfileText::PlainString(text)) => Some(text),
            Some(ProfileText::Description(text)) => Some(&text.ascii_string),
            Some(ProfileText::Localizable(texts)) => texts.first().map(|text| &text.value),
            None => None,
        };
        let name = name.map(|name| name.replace(char::is_control, ""));
        name.filter(|name| !name.trim().is_empty())
            .unwrap_or_else(|| "Unnamed CMYK profile".into())
    }

    /// PDF/X-1a rests on PDF 1.4, which is older than version 4 profiles.
    pub fn warning(&self) -> Option<Diagnostic> {
        let place = self
            .place
            .clone()
            .filter(|_| self.bytes[VERSION_BYTE] > 2)?;
        let cause = "this profile is newer than PDF/X-1a, so a strict preflight may refuse the PDF";
        let warning = Diagnostic::warning(Code::IccVersion, cause).at(place);
        Some(warning.hint("ask the print shop for an ICC version 2 profile"))
    }
}

pub(super) fn unusable(cause: String, place: Option<Place>) -> Diagnostic {
    let error = Diagnostic::error(Code::Icc, cause).hint(format!(
        "ask the print shop for its CMYK output profile, or leave out {} for FOGRA39",
        option("icc")
    ));
    match place {
        Some(place) => error.at(place),
        None => error,
    }
}
