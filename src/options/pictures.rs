//! How finely pictures go into a PDF.

use std::str::FromStr;

/// Finer than any paper shows.
const USUAL_DPI: f32 = 600.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct PictureOptions {
    pub dpi: PictureDpi,
    pub jpeg_quality: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum PictureDpi {
    /// Every picture stays as it is.
    Full,
    /// A picture that is much finer is resampled to this.
    Most(f32),
}

impl Default for PictureDpi {
    fn default() -> Self {
        Self::Most(USUAL_DPI)
    }
}

impl FromStr for PictureDpi {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.trim().parse::<f32>() {
            Ok(dpi) if dpi >= 1.0 && dpi.is_finite() => Ok(Self::Most(dpi)),
            _ if text.trim().eq_ignore_ascii_case("full") => Ok(Self::Full),
            _ => Err(format!(
                "`{text}` is not a resolution: give a number from 1, such as 300, or `full`"
            )),
        }
    }
}
