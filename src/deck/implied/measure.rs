//! How large a picture says that it is.

use quick_xml::events::Event;

use crate::base::diagnostic::{Code, Diagnostic};
use crate::files::{FilePath, Files};
use crate::pictures::{Picture, SvgSize, resolutions};

/// Programs write 72 or 96 when nobody has chosen a resolution.
const LEAST_CHOSEN_DPI: f64 = 140.0;
const CSS_DPI: f64 = 96.0;

pub(super) struct Measure {
    /// Width and height, the right way up.
    pub pixels: (f64, f64),
    /// The resolution, if somebody chose it.
    pub dpi: Option<f64>,
}

impl Measure {
    pub fn of(path: &FilePath, files: &Files) -> Result<Self, Diagnostic> {
        if path.extension().starts_with("svg") {
            return svg(&files.source(path)?.text).ok_or_else(|| {
                Diagnostic::error(Code::SizeUnknown, "this is not an SVG file with a size")
                    .hint("give its `<svg>` a `width` and a `height`")
            });
        }
        let bytes = files.read(path)?;
        let dpi = (resolutions(&bytes).map(f64::round))
            .find(|dpi| *dpi >= LEAST_CHOSEN_DPI && dpi.is_finite());
        let picture = Picture::new(files.name(path), bytes)?;
        let (width, height) = picture.upright_pixels();
        Ok(Self {
            pixels: (width.into(), height.into()),
            dpi,
        })
    }
}

/// Reads only the opening tag. The template stage judges the rest.
fn svg(text: &str) -> Option<Measure> {
    let mut xml = quick_xml::Reader::from_str(text);
    let root = loop {
        match xml.read_event().ok()? {
            Event::Start(root) | Event::Empty(root) => break root,
            Event::Eof => return None,
            _ => {}
        }
    };
    let size = SvgSize::read(|name| Some(root.try_get_attribute(name).ok()??.value))?;
    Some(Measure {
        pixels: (size.page.0.into(), size.page.1.into()),
        dpi: size.is_physical.then_some(CSS_DPI),
    })
}
