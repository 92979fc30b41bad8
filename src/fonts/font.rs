//! One font, ready to shape text and to give outlines.

use std::sync::Arc;

use rustybuzz::ttf_parser::{self, GlyphId, OutlineBuilder, PlatformId, Tag};
use rustybuzz::{Face, Variation};
use usvg::fontdb::FaceInfo;
use usvg::tiny_skia_path::{Path, PathBuilder};

use crate::base::cache::Key;

pub(crate) type FontBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;
/// A variable font's axis, such as `wght`, and a value on it.
pub(crate) type Axis = ([u8; 4], f32);

self_cell::self_cell!(
    struct Parsed {
        owner: FontBytes,
        #[covariant]
        dependent: Face,
    }
);

/// A face at one setting of its axes. Measures are in ems.
pub(crate) struct Font {
    pub key: Key,
    pub info: FaceInfo,
    pub axes: Vec<Axis>,
    pub is_from_system: bool,
    /// Whether its glyphs are pictures, as emoji are.
    pub is_colour: bool,
    /// The share of the em that lies above the baseline.
    pub ascent: f32,
    parsed: Parsed,
}

impl Font {
    /// Axes that the font lacks are left out. Gives `None` for a font that cannot draw.
    pub fn new(
        bytes: FontBytes,
        info: &FaceInfo,
        wanted: &[Axis],
        is_from_system: bool,
    ) -> Option<Self> {
        let mut axes = Vec::new();
        let parsed = Parsed::try_new(bytes, |bytes| {
            let mut face = Face::from_slice((**bytes).as_ref(), info.index).ok_or(())?;
            for axis in face.variation_axes() {
                let found = wanted
                    .iter()
                    .rfind(|(tag, _)| Tag::from_bytes(tag) == axis.tag);
                axes.extend(
                    found.map(|&(tag, value)| (tag, value.max(axis.min_value).min(axis.max_value))),
                );
            }
            let variation = |(tag, value): &Axis| Variation {
                tag: Tag::from_bytes(tag),
                value: *value,
            };
            face.set_variations(&axes.iter().map(variation).collect::<Vec<_>>());
            Ok::<_, ()>(face)
        })
        .ok()?;
        let face = parsed.borrow_dependent();
        let tables = face.tables();
        let is_colour = is_colour(face);
        let has_outlines = tables.glyf.is_some() || tables.cff.is_some() || tables.cff2.is_some();
        if tables.cmap.is_none() || !(has_outlines || is_colour) {
            return None;
        }
        // Inkscape places lines by the typographic measures, scaled to add up to one em.
        let above = f32::from(face.typographic_ascender().unwrap_or(face.ascender())).abs();
        let below = f32::from(face.typographic_descender().unwrap_or(face.descender())).abs();
        let ascent = if above > 0.0 {
            above / (above + below)
        } else {
            0.8
        };
        // Stored PDFs rest on this key, so tags join it only where the values do not tell the axes.
        let is_unclear = axes.len() < usize::from(face.variation_axes().len())
            && axes.iter().any(|(tag, _)| tag != b"wght" && tag != b"wdth");
        let tags = axes.iter().filter(|_| is_unclear);
        let settings: Vec<f32> = axes
            .iter()
            .map(|(_, value)| *value)
            .chain([info.index as f32])
            .chain(tags.map(|(tag, _)| f32::from_le_bytes(*tag)))
            .collect();
        let key = Key::of((**parsed.borrow_owner()).as_ref()).and_numbers(&settings);
        Some(Self {
            key,
            info: info.clone(),
            axes,
            is_from_system,
            is_colour,
            ascent,
            parsed,
        })
    }

    pub fn bytes(&self) -> FontBytes {
        self.parsed.borrow_owner().clone()
    }

    pub fn face(&self) -> &Face<'_> {
        self.parsed.borrow_dependent()
    }

    pub fn family(&self) -> &str {
        self.info
            .families
            .first()
            .map_or(&self.info.post_script_name, |(name, _)| name)
    }

    pub fn has(&self, character: char) -> bool {
        let glyph = self.face().glyph_index(character);
        (glyph.or_else(|| self.symbol(character))).is_some_and(|glyph| glyph.0 != 0)
    }

    /// Dingbat fonts have no Unicode map. The shaper finds their glyphs by these older ones.
    fn symbol(&self, character: char) -> Option<GlyphId> {
        let (maps, code) = (self.face().tables().cmap?.subtables, u32::from(character));
        let map = |platform| {
            (maps.into_iter()).find(|map| map.platform_id == platform && map.encoding_id == 0)
        };
        if let Some(symbols) = map(PlatformId::Windows) {
            let shifted = || symbols.glyph_index(0xf000 + code).filter(|_| code <= 0xff);
            return symbols.glyph_index(code).or_else(shifted);
        }
        let is_all_there_is = !maps.into_iter().any(|map| map.is_unicode());
        map(PlatformId::Macintosh)
            .filter(|_| is_all_there_is && character.is_ascii())?
            .glyph_index(code)
    }

    /// Whether it has an OpenType substitution, such as `smcp`.
    pub fn has_feature(&self, tag: &[u8; 4]) -> bool {
        let table = self.face().tables().gsub;
        table.is_some_and(|table| {
            (table.features.into_iter()).any(|feature| feature.tag == Tag::from_bytes(tag))
        })
    }

    /// Whether it is drawn differently for small and large sizes.
    pub fn has_optical_sizes(&self) -> bool {
        let mut axes = self.face().variation_axes().into_iter();
        axes.any(|axis| axis.tag == Tag::from_bytes(b"opsz"))
    }

    pub fn has_axis(&self, tag: &[u8; 4]) -> bool {
        self.axes.iter().any(|(own, _)| own == tag)
    }

    pub fn to_em(&self, units: impl Into<f64>) -> f32 {
        (units.into() / f64::from(self.face().units_per_em())) as f32
    }

    /// A glyph's outline in ems, with the y axis pointing down.
    pub fn outline(&self, glyph: u16) -> Option<Path> {
        let mut pen = Pen {
            path: PathBuilder::new(),
            scale: self.to_em(1),
        };
        self.face().outline_glyph(GlyphId(glyph), &mut pen)?;
        pen.path.finish()
    }
}

pub(super) fn is_colour(face: &ttf_parser::Face) -> bool {
    let tables = face.tables();
    tables.colr.is_some() || tables.cbdt.is_some() || tables.sbix.is_some() || tables.svg.is_some()
}

struct Pen {
    path: PathBuilder,
    scale: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(x * self.scale, -y * self.scale);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(x * self.scale, -y * self.scale);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let s = self.scale;
        self.path.quad_to(x1 * s, -y1 * s, x * s, -y * s);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let s = self.scale;
        self.path
            .cubic_to(x1 * s, -y1 * s, x2 * s, -y2 * s, x * s, -y * s);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
