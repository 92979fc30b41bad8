//! The text that usvg has laid out, as live PDF text.

use krilla::geom::Point;
use krilla::num::NormalizedF32;
use krilla::paint::{Fill, Stroke};
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph, Tag};
use rustc_hash::FxHashMap;
use rustybuzz::ttf_parser::Face;
use usvg::layout::Span;
use usvg::{FontOpticalSizing, PaintOrder};

use super::outlines::{plain_fill, plain_stroke};
use super::spot::Spot;
use crate::output::pdf::shapes::transform;

pub(super) type Pens = (Option<Fill>, Option<Stroke>);
/// The tag of each axis, and the bits of its value.
type Settings = Vec<([u8; 4], u32)>;

/// A span's fill and stroke, if PDF text can have both.
pub(super) fn pens(span: &Span, spot: Spot) -> Option<Pens> {
    let fill = span.fill.as_ref().map(|it| plain_fill(it, spot));
    let stroke = span.stroke.as_ref().map(|it| plain_stroke(it, spot));
    (!matches!(fill, Some(None)) && !matches!(stroke, Some(None)))
        .then(|| (fill.flatten(), stroke.flatten()))
}

pub(super) struct Letters<'a> {
    database: &'a fontdb::Database,
    /// By the file, and the settings that a span asks of its axes.
    fonts: FxHashMap<(fontdb::ID, Settings), Option<Font>>,
}

impl<'a> Letters<'a> {
    pub fn new(database: &'a fontdb::Database) -> Self {
        let fonts = FxHashMap::default();
        Self { database, fonts }
    }

    pub fn span(&mut self, surface: &mut Surface, span: &Span, pens: Pens) {
        match pens {
            (None, None) => self.unseen(surface, span),
            // An outline behind is drawn as paths, so that a reader finds the words only once.
            (fill @ Some(_), line @ Some(_)) if span.paint_order == PaintOrder::StrokeAndFill => {
                self.glyphs(surface, span, (None, line), true);
                self.glyphs(surface, span, (fill, None), false);
            }
            pens => self.glyphs(surface, span, pens, false),
        }
    }

    /// Text that can be searched for and copied, and paints nothing.
    pub fn unseen(&mut self, surface: &mut Surface, span: &Span) {
        // A coloured glyph would show whatever the fill.
        let is_coloured = |id| {
            self.database.with_face_data(id, |bytes, index| {
                Face::parse(bytes, index).is_ok_and(|face| {
                    let tables = face.tables();
                    tables.colr.is_some() || tables.cbdt.is_some() || tables.sbix.is_some()
                })
            })
        };
        let mut span = span.clone();
        (span.positioned_glyphs).retain(|glyph| is_coloured(glyph.font) == Some(false));
        let clear = Fill {
            opacity: NormalizedF32::ZERO,
            ..Fill::default()
        };
        self.glyphs(surface, &span, (Some(clear), None), false);
    }

    fn glyphs(&mut self, surface: &mut Surface, span: &Span, pens: Pens, is_paths: bool) {
        surface.set_fill(pens.0);
        surface.set_stroke(pens.1);
        for glyph in &span.positioned_glyphs {
            let Some(font) = self.font(glyph.font, span) else {
                continue;
            };
            // usvg's transform starts from the font's units, and krilla applies the size itself.
            let size = glyph.font_size();
            let units = font.units_per_em() / size;
            let (id, words) = (GlyphId::new(glyph.id.0.into()), &glyph.text);
            let one = [KrillaGlyph::new(
                id,
                0.0,
                0.0,
                0.0,
                0.0,
                0..words.len(),
                None,
            )];
            surface.push_transform(&transform(glyph.transform().pre_scale(units, units)));
            surface.draw_glyphs(Point::from_xy(0.0, 0.0), &one, font, words, size, is_paths);
            surface.pop();
        }
    }

    fn font(&mut self, id: fontdb::ID, span: &Span) -> Option<Font> {
        let mut asked: Vec<_> = (span.variations.iter())
            .map(|axis| (axis.tag, axis.value.to_bits()))
            .collect();
        if span.font_optical_sizing == FontOpticalSizing::Auto
            && asked.iter().all(|(tag, _)| tag != b"opsz")
        {
            asked.push((*b"opsz", span.font_size.get().to_bits()));
        }
        let entry = self.fonts.entry((id, asked));
        let font = entry.or_insert_with_key(|(_, asked)| {
            let (fontdb::Source::Binary(bytes), index) = self.database.face_source(id)? else {
                return None;
            };
            // A setting for an axis that the font lacks would have it embedded once more.
            let own = Face::parse((*bytes).as_ref(), index).ok()?.variation_axes();
            let axes: Vec<_> = (asked.iter())
                .filter(|(tag, _)| own.into_iter().any(|axis| axis.tag.to_bytes() == *tag))
                .map(|(tag, value)| (Tag::new(tag), f32::from_bits(*value)))
                .collect();
            Font::new_variable(bytes.into(), index, &axes)
        });
        font.clone()
    }
}
