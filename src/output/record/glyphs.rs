//! What a PDF's fonts tell of the glyphs that it drew. Where a font has only one glyph for a
//! letter, that letter was drawn with that glyph on every card.

use std::sync::{Arc, Mutex};

use lopdf::{Dictionary, Document};
use rustc_hash::FxHashMap;
use rustybuzz::ttf_parser::{self, GlyphId, OutlineBuilder};
use serde::{Deserialize, Serialize};

use super::unpacked;
use crate::base::cache::Key;
use crate::base::locked;
use crate::fonts::Font;
use crate::scene::TextLayer;

/// Embedding rounds the points of a variable font to whole units.
const ROUNDING: f32 = 0.75;

/// An outline in brief, because embedding gives glyphs new numbers: how many points it has, and
/// their mean and their root mean square along each axis.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Shape(u32, [f32; 4]);

/// The subsets that hold a glyph, or `None` if it has a rival in one, or paints and is in none.
type Homes = Option<Vec<usize>>;

/// One embedded font.
#[derive(Clone, Serialize, Deserialize)]
struct Subset {
    /// Each glyph, and whether it is the only one for its letters.
    shapes: Vec<(Shape, bool)>,
    ligatures: Vec<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Glyphs {
    subsets: Vec<Subset>,
    #[serde(skip)]
    known: Arc<Mutex<FxHashMap<(Key, u16), Homes>>>,
}

impl Glyphs {
    pub fn of(pdf: &Document) -> Self {
        let dictionaries = pdf.objects.values().filter_map(|it| it.as_dict().ok());
        let subsets = dictionaries.filter_map(|it| Subset::of(it, pdf)).collect();
        let known = Arc::default();
        Self { subsets, known }
    }

    /// Whether these words, if they are in the PDF, can only have these glyphs there.
    pub fn vouch_for(&self, layer: &TextLayer) -> bool {
        let mut known = locked(&self.known);
        layer.runs.iter().all(|(run, _)| {
            run.glyphs.iter().all(|glyph| {
                let homes = known.entry((run.font.key, glyph.id));
                let homes = homes.or_insert_with(|| self.homes(&run.font, glyph.id));
                let onwards = layer.text.get(glyph.text.start as usize..).unwrap_or("");
                let could_be_joined = |letters: &String| {
                    letters.len() > glyph.text.len() && onwards.starts_with(letters)
                };
                let is_apart =
                    |home: &usize| !self.subsets[*home].ligatures.iter().any(could_be_joined);
                homes.as_ref().is_some_and(|it| it.iter().all(is_apart))
            })
        })
    }

    fn homes(&self, font: &Font, glyph: u16) -> Homes {
        let wanted = Shape::of(|pen| font.face().outline_glyph(GlyphId(glyph), pen));
        let mut homes = Vec::new();
        for (index, subset) in self.subsets.iter().enumerate() {
            // One outline may serve two letters, such as a capital I and a small l.
            for (_, is_alone) in subset.shapes.iter().filter(|(shape, _)| shape.is(wanted)) {
                homes.push(is_alone.then_some(index)?);
            }
        }
        (wanted.0 == 0 || !homes.is_empty()).then_some(homes)
    }
}

impl Subset {
    fn of(font: &Dictionary, pdf: &Document) -> Option<Self> {
        let stream = |owner: &Dictionary, key: &[u8]| {
            unpacked(owner.get_deref(key, pdf).ok()?.as_stream().ok()?)
        };
        let letters = letters(&String::from_utf8_lossy(&stream(font, b"ToUnicode")?));
        let inner = font.get_deref(b"DescendantFonts", pdf).ok()?;
        let inner = pdf.dereference(inner.as_array().ok()?.first()?).ok()?.1;
        let inner = inner.as_dict().ok()?;
        let descriptor = pdf.get_dict_in_dict(inner, b"FontDescriptor").ok()?;
        let file = stream(descriptor, b"FontFile2").or_else(|| stream(descriptor, b"FontFile3"))?;
        let shapes: Vec<Shape> = match ttf_parser::Face::parse(&file, 0) {
            Ok(face) => (0..face.number_of_glyphs())
                .map(|id| Shape::of(|pen| face.outline_glyph(GlyphId(id), pen)))
                .collect(),
            Err(_) => {
                let table = ttf_parser::cff::Table::parse(&file)?;
                (0..table.number_of_glyphs())
                    .map(|id| Shape::of(|pen| table.outline(GlyphId(id), pen)))
                    .collect()
            }
        };
        let mut glyphs_for = FxHashMap::<&str, u32>::default();
        for (_, text) in &letters {
            *glyphs_for.entry(text).or_default() += 1;
        }
        let judged = |(id, text): &(usize, String)| {
            let shape = *shapes.get(*id).filter(|shape| shape.0 > 0)?;
            Some((shape, glyphs_for[&**text] == 1))
        };
        let texts = letters.iter().map(|(_, text)| text.clone());
        Some(Self {
            shapes: letters.iter().filter_map(judged).collect(),
            ligatures: texts.filter(|text| text.chars().count() > 1).collect(),
        })
    }
}

/// Each glyph and what it stands for, from lines such as `<0001> <00660069>`.
fn letters(map: &str) -> Vec<(usize, String)> {
    let entry = |line: &str| {
        let inside = line.strip_prefix('<')?.strip_suffix('>')?;
        let (glyph, hex) = inside.split_once("> <")?;
        let unit = |at| u16::from_str_radix(hex.get(at..at + 4)?, 16).ok();
        let units: Option<Vec<u16>> = (0..hex.len()).step_by(4).map(unit).collect();
        let glyph = usize::from_str_radix(glyph, 16).ok()?;
        Some((glyph, String::from_utf16_lossy(&units?)))
    };
    let entries = map.lines().skip_while(|it| !it.ends_with("beginbfchar"));
    entries.filter_map(entry).collect()
}

impl Shape {
    fn of<T>(trace: impl FnOnce(&mut Self) -> T) -> Self {
        let mut sums = Self::default();
        trace(&mut sums);
        let [x, y, xx, yy] = sums.1.map(|sum| sum / sums.0.max(1) as f32);
        Self(sums.0, [x, y, xx.sqrt(), yy.sqrt()])
    }

    fn is(self, other: Self) -> bool {
        self.0 == other.0 && (0..4).all(|i| (self.1[i] - other.1[i]).abs() < ROUNDING)
    }
}

impl OutlineBuilder for Shape {
    fn move_to(&mut self, _: f32, _: f32) {}

    fn line_to(&mut self, x: f32, y: f32) {
        let [a, b, c, d] = self.1;
        *self = Self(self.0 + 1, [a + x, b + y, c + x * x, d + y * y]);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.line_to(x1, y1);
        self.line_to(x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.line_to(x1, y1);
        self.quad_to(x2, y2, x, y);
    }

    fn close(&mut self) {}
}
