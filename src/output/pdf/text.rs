//! Typeset text as live PDF text.

use std::borrow::Cow;
use std::ops::Range;

use krilla::color::rgb;
use krilla::geom::Point;
use krilla::surface::{Location, Surface};
use krilla::text::{GlyphId, Tag};
use rustc_hash::FxHashMap;

use super::shapes::{take_up, transform};
use crate::base::cache::Key;
use crate::fonts::Font;
use crate::scene::{Glyph, Ink, Run, TextLayer};

#[derive(Default)]
pub(super) struct Writer {
    fonts: FxHashMap<Key, Option<krilla::text::Font>>,
    glyphs: Vec<Glyph>,
}

impl Writer {
    pub fn layer(&mut self, surface: &mut Surface, layer: &TextLayer) {
        let coats: Vec<_> = layer.coats().collect();
        let mut text = Cow::Borrowed(layer.text.as_str());
        for runs in coats.chunk_by(can_join) {
            let (first, ink) = runs[0];
            let font = self.fonts.entry(first.font.key);
            let Some(font) = font.or_insert_with(|| embeddable(&first.font)).clone() else {
                continue;
            };
            take_up(surface, ink.pens());
            // An outline behind is drawn as paths, so that a reader finds the words only once.
            let is_paths = ink.outline.is_some_and(|outline| outline.is_behind);
            surface.push_transform(&transform(ink.lean(first)));
            let (start, glyphs) = (Point::from_xy(first.x, first.y), self.joined(runs));
            // Readers join a word across a plain hyphen at a line's end. Poppler does not across a
            // soft one, and MuPDF would then take every hyphen in the font for soft.
            for hyphen in glyphs.iter_mut().filter(|glyph| glyph.text.is_empty()) {
                let at = text.len() as u32;
                text.to_mut().push('-');
                hyphen.text = at..text.len() as u32;
            }
            surface.draw_glyphs(start, glyphs, font, &text, first.size, is_paths);
            surface.pop();
        }
    }

    /// Several lines as one row of glyphs, which steps back and down at the end of each. The font
    /// and the colour are then set once for a paragraph.
    fn joined(&mut self, runs: &[(&Run, Ink)]) -> &mut [Glyph] {
        let first = &runs[0].0;
        let mut pen = first.x;
        self.glyphs.clear();
        for (run, _) in runs {
            if let Some(last) = self.glyphs.last_mut() {
                last.advance = (run.x - pen) / run.size;
                pen += last.advance * run.size;
            }
            let drop = (run.y - first.y) / run.size;
            let lowered = |glyph: &Glyph| Glyph {
                y_offset: glyph.y_offset - drop,
                ..glyph.clone()
            };
            self.glyphs.extend(run.glyphs.iter().map(lowered));
            let stepped = &run.glyphs[..run.glyphs.len().saturating_sub(1)];
            pen = stepped
                .iter()
                .fold(pen, |pen, glyph| pen + glyph.advance * run.size);
        }
        &mut self.glyphs
    }
}

fn can_join((a, a_ink): &(&Run, Ink), (b, b_ink): &(&Run, Ink)) -> bool {
    // krilla marks a row that reads from right to left only if all of it does.
    let reads_forwards = |run: &Run| matches!((run.glyphs.first(), run.glyphs.last()), (Some(first), Some(last)) if first.text.start <= last.text.start);
    a.font.key == b.font.key
        && a.size == b.size
        && a.y < b.y
        && a_ink == b_ink
        && !a_ink.is_slanted
        && reads_forwards(a)
        && reads_forwards(b)
}

impl krilla::text::Glyph for Glyph {
    fn glyph_id(&self) -> GlyphId {
        GlyphId::new(self.id.into())
    }

    fn text_range(&self) -> Range<usize> {
        self.text.start as usize..self.text.end as usize
    }

    fn x_advance(&self, size: f32) -> f32 {
        self.advance * size
    }

    fn x_offset(&self, size: f32) -> f32 {
        self.x_offset * size
    }

    fn y_offset(&self, size: f32) -> f32 {
        self.y_offset * size
    }

    fn y_advance(&self, _: f32) -> f32 {
        0.0
    }

    fn location(&self) -> Option<Location> {
        None
    }
}

/// Draws a glyph of a font that holds its colours as SVG. Without this it would be a black outline.
pub(super) fn draw_svg_glyph(
    data: &[u8],
    colour: rgb::Color,
    glyph: GlyphId,
    size: (f32, f32),
    surface: &mut Surface,
) -> Option<()> {
    let unpacked = usvg::decompress_svgz(data).ok();
    let svg = std::str::from_utf8(unpacked.as_deref().unwrap_or(data)).ok()?;
    // krilla-svg would read a picture from anywhere on the disk.
    if ["image", "feImage", "<!ENTITY"]
        .iter()
        .any(|word| svg.contains(word))
    {
        return None;
    }
    krilla_svg::render_svg_glyph(svg.as_bytes(), colour, glyph, size, surface)
}

fn embeddable(font: &Font) -> Option<krilla::text::Font> {
    let axes: Vec<_> = font
        .axes
        .iter()
        .map(|(tag, value)| (Tag::new(tag), *value))
        .collect();
    krilla::text::Font::new_variable(font.bytes().into(), font.info.index, &axes)
}
