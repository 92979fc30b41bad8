//! Advice on whether a face will print well. A message holds no measure that differs from card to
//! card, so that one cause is one diagnostic; the first card's measure goes in a note.

mod cover;
mod html;
mod inscription;
mod overprint;
mod zone;

use usvg::Transform;

pub(super) use cover::Covers;
pub(super) use html::unread_html;
pub(super) use zone::SafeZone;

use crate::base::diagnostic::{Code, Diagnostic, Place};
use crate::base::units::{Length, short_number};
use crate::fonts::Font;
use crate::scene::{Drawing, Layer, mapped};
use crate::template::node::Node;
use crate::typeset::{SetText, Story};

const LEAST_TEXT_SIZE: Length = Length::pt(6.0);
const LEAST_LINE_WIDTH: Length = Length::pt(0.25);
/// Three dots at 300 dpi.
const LEAST_QR_MODULE: Length = Length::mm(0.25);
const LEAST_DPI: f32 = 300.0;
/// Designers round: 2.1 mm is meant as 6 pt, and 298 dpi as 300.
const LENIENCE: f32 = 0.99;
/// Round letters overshoot the line that they are set against.
const OVERSHOOT: Length = Length::mm(0.25);

pub(super) struct Preflight {
    /// A box panel or a page has none.
    safe: Option<SafeZone>,
    /// The first layer of each typeset element, and where the element was written.
    starts: Vec<(usize, Place)>,
    pub found: Vec<Diagnostic>,
}

/// How much a transform enlarges, on average.
pub(super) fn scale_of(transform: Transform) -> f32 {
    (transform.sx * transform.sy - transform.kx * transform.ky)
        .abs()
        .sqrt()
}

impl Preflight {
    pub fn new(safe: Option<SafeZone>) -> Self {
        Self {
            safe,
            starts: Vec::new(),
            found: Vec::new(),
        }
    }

    /// Notes that the text layers from this one on come from the element at `place`.
    pub fn start_text(&mut self, layer: usize, place: &Place) {
        self.starts.push((layer, place.clone()));
    }

    /// Looks at a finished face as a whole.
    pub fn face(&mut self, root: &Node, layers: &[Layer], covers: &Covers) {
        html::check(root, &mut self.found);
        let texts = inscription::all(layers, &self.starts);
        self.found.extend(overprint::check(&texts, layers, covers));
    }

    /// `ink` is the left, top, right and bottom of what some text paints.
    pub fn text(&mut self, ink: [f32; 4], size: Option<f32>, transform: Transform, place: &Place) {
        if mapped(ink, transform).is_some() {
            let past = self.safe.as_ref().map(|it| it.passed_by(ink, transform));
            self.judge_text(past, size, transform, place);
        }
    }

    /// `past` is how far it runs over the safe zone.
    fn judge_text(
        &mut self,
        past: Option<Length>,
        size: Option<f32>,
        transform: Transform,
        place: &Place,
    ) {
        if let Some(size) = size
            .map(|size| size * scale_of(transform))
            .filter(|size| *size < LEAST_TEXT_SIZE.to_f32() * LENIENCE)
        {
            let advice = Diagnostic::warning(
                Code::TextSmall,
                "this text prints smaller than 6 pt, which is hard to read",
            )
            .note(format!("it is {} pt", short_number(size.into())))
            .hint("enlarge it or, if it has shrunk to fit, shorten it");
            self.found.push(advice.at(place.clone()));
        }
        let Some((past, inset)) = past.zip(self.safe.as_ref().map(|zone| zone.inset)) else {
            return;
        };
        if past > OVERSHOOT {
            let advice = Diagnostic::warning(
                Code::TextOutsideSafe,
                format!("this text leaves the safe zone, {inset} inside the cut"),
            )
            .note(format!("it runs {past} over"))
            .hint("move it inwards or shorten it, or a slight miscut will clip it");
            self.found.push(advice.at(place.clone()));
        }
    }

    pub fn drawing(&mut self, drawing: &Drawing, transform: Transform) {
        let (facts, scale) = (&drawing.facts, scale_of(transform));
        for (ink, size, place) in &facts.texts {
            let past = (self.safe.as_ref()).map(|zone| zone.passed_in(drawing, *ink, transform));
            self.judge_text(past, Some(*size), transform, place);
        }
        if let Some((width, place)) = facts
            .thinnest_line
            .as_ref()
            .filter(|(width, _)| width * scale < LEAST_LINE_WIDTH.to_f32() * LENIENCE)
        {
            let advice = Diagnostic::warning(
                Code::LineThin,
                "this line prints thinner than 0.25 pt, and may break up or vanish",
            )
            .note(format!("it is {} pt", short_number((width * scale).into())))
            .hint("widen it to 0.09 mm or more");
            self.found.push(advice.at((**place).clone()));
        }
        for (picture, pixel, place) in &facts.pictures {
            let dpi = 72.0 / (pixel * scale);
            if dpi < LEAST_DPI * LENIENCE {
                let advice = Diagnostic::warning(
                    Code::ImageLowDpi,
                    "this picture prints at under 300 dpi, and may look blurred",
                )
                .note(format!("`{}` prints at {dpi:.0} dpi", picture.name))
                .hint("use a picture with more pixels, or print it smaller");
                // A folder of finished cards is one cause, though each card is a file.
                self.found.push(if place.line().is_some() {
                    advice.at((**place).clone())
                } else {
                    advice
                });
            }
        }
    }
}

/// Text whose font is missing was measured in another, so what was found of its fit means nothing.
/// Nor is the label on a missing picture's stand-in the designer's to mend.
pub(super) fn drop_consequences(found: &mut Vec<Diagnostic>) {
    let unset: rustc_hash::FxHashSet<Option<Place>> = (found.iter())
        .filter(|fault| fault.has_stand_in())
        .map(|fault| fault.place().cloned())
        .collect();
    if unset.is_empty() {
        return;
    }
    // The box is opaque all over, which the picture may not be.
    let has_box = found.iter().any(Diagnostic::has_grey_box);
    found.retain(|fault| match fault.kind() {
        Code::TextOverlap => false,
        Code::TextHidden if has_box => false,
        Code::FontSystem
        | Code::GlyphMissing
        | Code::TextHidden
        | Code::TextOutsideSafe
        | Code::TextOverflow
        | Code::TextSmall => !unset.contains(&fault.place().cloned()),
        _ => true,
    });
}

/// What there is to say about the fonts and glyphs of some typeset text.
pub(crate) fn fonts(story: &Story, block: &SetText) -> Vec<Diagnostic> {
    let remarks = story
        .styles
        .iter()
        .filter_map(|style| style.font.remark.clone());
    let borrowed = block.runs.iter().filter_map(|run| system_font(&run.font));
    remarks
        .chain(borrowed)
        .chain(block.missing.iter().copied().map(missing_glyph))
        .collect()
}

/// `module` is the side of one of the code's squares, in points.
pub(super) fn small_qr_code(module: f32) -> Option<Diagnostic> {
    (module < LEAST_QR_MODULE.to_f32() * LENIENCE).then(|| {
        let cause = "this QR code's squares print smaller than 0.25 mm, so it may not scan";
        Diagnostic::warning(Code::QrSmall, cause)
            .note(format!("they are {}", Length::pt(module.into())))
            .hint("enlarge it, or shorten its text")
    })
}

pub(super) fn system_font(font: &Font) -> Option<Diagnostic> {
    font.is_from_system.then(|| {
        let cause = format!(
            "the font `{}` comes from the system, so the deck now depends on this computer",
            font.family()
        );
        Diagnostic::warning(Code::FontSystem, cause)
            .hint("copy the font's file into the deck's `fonts` folder")
    })
}

pub(super) fn missing_glyph(character: char) -> Diagnostic {
    Diagnostic::error(
        Code::GlyphMissing,
        format!(
            "no font has a glyph for `{character}` (U+{:04X})",
            u32::from(character)
        ),
    )
    .hint("put a font that has it in the deck's `fonts` folder")
}
