//! Turns one word into glyphs, and remembers it.

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard};

use rustc_hash::FxHashMap;
use rustybuzz::ttf_parser::{GlyphId, Tag};
use rustybuzz::{Direction, Feature, ShapePlan, UnicodeBuffer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_script::{Script, UnicodeScript};

use super::story::Style;
use crate::base::cache::Key;
use crate::fonts::{Font, FontChoice, Fonts};
use crate::scene::Glyph;

/// Words that one thread remembers before it starts afresh.
const REMEMBERED_WORDS: usize = 4096;
const JOINER: char = '\u{200d}';
const FIXED_SPACE: char = '\u{a0}';
/// Asks for the character before it in colour.
const AS_EMOJI: char = '\u{fe0f}';
pub(super) const NO_INK: [f32; 4] = [
    f32::INFINITY,
    f32::INFINITY,
    f32::NEG_INFINITY,
    f32::NEG_INFINITY,
];

pub(crate) struct Typesetter {
    pub fonts: Arc<Fonts>,
    /// One for each thread, so that none waits for another.
    shapers: Vec<Mutex<Shaper>>,
}

/// Text with no place to break and one direction, as fragments in one font each.
#[derive(Default)]
pub(super) struct Word {
    /// From left to right.
    pub fragments: Vec<Fragment>,
    pub advance: f32,
    /// How many places there are for letter spacing.
    pub clusters: u32,
    /// Whether the last cluster is one of them.
    pub ends_spaced: bool,
    /// How many no-break spaces there are, which take word spacing.
    pub fixed_spaces: u32,
    pub missing: Vec<char>,
}

pub(super) struct Fragment {
    pub font: Arc<Font>,
    pub glyphs: Vec<Glyph>,
    pub ink: [f32; 4],
}

#[derive(Default)]
pub(super) struct Shaper {
    words: FxHashMap<Key, Arc<Word>>,
    ties: FxHashMap<(Key, [char; 2]), bool>,
    plans: FxHashMap<Key, ShapePlan>,
    inks: FxHashMap<(Key, u16), [f32; 4]>,
}

impl Typesetter {
    pub fn new(fonts: Fonts) -> Self {
        let shapers = (0..=rayon::current_num_threads())
            .map(|_| Mutex::default())
            .collect();
        Self {
            fonts: Arc::new(fonts),
            shapers,
        }
    }

    pub(super) fn shaper(&self) -> MutexGuard<'_, Shaper> {
        let thread = rayon::current_thread_index().map_or(0, |index| index + 1);
        crate::base::locked(&self.shapers[thread % self.shapers.len()])
    }
}

/// What shaping depends on in a style.
pub(super) fn shaping_key(style: &Style) -> Key {
    let features = style.features.iter();
    let key = features.fold(style.font.key, |key, (tag, value)| {
        key.and(Key::of(tag)).and(Key((*value).into()))
    });
    let key = style.language.map_or(key, |code| key.and(Key::of(code)));
    match style.letter_spacing != 0.0 {
        true => key.and(Key(1)),
        false => key,
    }
}

/// Whether a character is of a script whose letters join, and so are never spaced.
pub(crate) fn is_joined(character: char) -> bool {
    use Script::*;
    character >= '\u{600}'
        && matches!(
            character.script(),
            Arabic
                | Syriac
                | Nko
                | Mandaic
                | Mongolian
                | Phags_Pa
                | Devanagari
                | Bengali
                | Gurmukhi
                | Ogham
        )
}

/// The spacing after a cluster that starts with `first`.
pub(super) fn spacing_after(first: char, style: &Style) -> f32 {
    match first {
        ' ' | FIXED_SPACE => style.letter_spacing + style.word_spacing,
        _ if is_joined(first) => 0.0,
        _ => style.letter_spacing,
    }
}

impl Shaper {
    pub fn word(
        &mut self,
        fonts: &Fonts,
        text: &str,
        style: (&Style, Key),
        is_rtl: bool,
    ) -> Arc<Word> {
        self.part(fonts, (text, 0..text.len()), style, is_rtl)
    }

    /// Whether two characters come out differently for standing together. A ligature does not count
    /// in a script that can do without it, since one of its letters would lose its own style.
    pub fn are_tied(
        &mut self,
        fonts: &Fonts,
        pair: [char; 2],
        style: (&Style, Key),
        is_rtl: bool,
    ) -> bool {
        if let Some(known) = self.ties.get(&(style.1, pair)) {
            return *known;
        }
        let is_bound = |c: &char| is_joined(*c) || is_combining_mark(*c);
        let is_tied = !pair.contains(&' ') && pair.iter().any(is_bound) || {
            let [both, first, second] = [&pair[..], &pair[..1], &pair[1..]]
                .map(|text| self.word(fonts, &String::from_iter(text), style, is_rtl));
            both.clusters == 2 && (both.advance - first.advance - second.advance).abs() > 1e-4
        };
        if self.ties.len() >= REMEMBERED_WORDS {
            self.ties.clear();
        }
        self.ties.insert((style.1, pair), is_tied);
        is_tied
    }

    /// The glyphs of the bytes `own`, as they come out amid the rest of `text`.
    pub fn part(
        &mut self,
        fonts: &Fonts,
        (text, own): (&str, Range<usize>),
        (style, key): (&Style, Key),
        is_rtl: bool,
    ) -> Arc<Word> {
        let manner = (own.end as u128) << 64 | (own.start as u128) << 1 | u128::from(is_rtl);
        let word_key = Key(Key::of(text).0 ^ key.0 ^ manner);
        if let Some(word) = self.words.get(&word_key) {
            return word.clone();
        }
        let parts = by_font(fonts, &style.font, text);
        let mut word = Word {
            fragments: Vec::with_capacity(parts.len()),
            ..Word::default()
        };
        for (start, end, font) in parts {
            let part = (
                &text[start..end],
                start as u32,
                own.start as u32..own.end as u32,
            );
            self.shape(&mut word, part, font, (style, key), is_rtl);
        }
        if is_rtl {
            word.fragments.reverse();
        }
        if self.words.len() >= REMEMBERED_WORDS {
            self.words.clear();
        }
        self.words.entry(word_key).or_insert(Arc::new(word)).clone()
    }

    /// `text` starts at `offset`, and only the clusters that start in `own` are kept.
    fn shape(
        &mut self,
        word: &mut Word,
        (text, offset, own): (&str, u32, Range<u32>),
        font: Arc<Font>,
        (style, key): (&Style, Key),
        is_rtl: bool,
    ) {
        let direction = if is_rtl {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        };
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let script = buffer.script();
        let parts_ligatures = style.letter_spacing != 0.0 && !text.chars().any(is_joined);
        let manner = u128::from(parts_ligatures) << 1 | u128::from(is_rtl);
        let plan_key = (key.and(font.key)).and(Key(u128::from(script.tag().0) << 2 | manner));
        let plan = self.plans.entry(plan_key).or_insert_with(|| {
            let feature =
                |(tag, value): &([u8; 4], u32)| Feature::new(Tag::from_bytes(tag), *value, ..);
            let parted = [(*b"liga", 0), (*b"clig", 0)];
            let parted = parted.iter().filter(|_| parts_ligatures);
            let features: Vec<Feature> = parted.chain(&style.features).map(feature).collect();
            let language: Option<rustybuzz::Language> =
                style.language.and_then(|code| code.parse().ok());
            ShapePlan::new(
                font.face(),
                direction,
                Some(script),
                language.as_ref(),
                &features,
            )
        });
        let shaped = rustybuzz::shape_with_plan(font.face(), plan, buffer);
        let mut starts: Vec<u32> = shaped
            .glyph_infos()
            .iter()
            .map(|info| info.cluster)
            .collect();
        starts.sort_unstable();
        starts.dedup();
        let is_own = |cluster: u32| own.contains(&(offset + cluster));
        for start in starts.iter().filter(|start| is_own(**start)) {
            let rest = &text[*start as usize..];
            word.ends_spaced = !rest.starts_with(is_joined);
            word.clusters += u32::from(word.ends_spaced);
            word.fixed_spaces += u32::from(rest.starts_with(FIXED_SPACE));
        }
        let (mut glyphs, mut ink, mut pen) = (Vec::with_capacity(shaped.len()), NO_INK, 0.0);
        for (info, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            if !is_own(info.cluster) {
                continue;
            }
            let next = starts.partition_point(|start| *start <= info.cluster);
            let end = starts.get(next).copied().unwrap_or(text.len() as u32);
            if info.glyph_id == 0 {
                let cluster = text[info.cluster as usize..end as usize].chars();
                word.missing.extend(
                    cluster
                        .filter(|c| !font.has(*c) && !is_invisible(*c))
                        .take(1),
                );
            }
            let glyph = Glyph {
                id: info.glyph_id as u16,
                advance: font.to_em(position.x_advance),
                x_offset: font.to_em(position.x_offset),
                y_offset: font.to_em(position.y_offset),
                text: offset + info.cluster - own.start..offset + end - own.start,
            };
            let bounds = self
                .inks
                .entry((font.key, glyph.id))
                .or_insert_with(|| glyph_ink(&font, glyph.id));
            ink = join_ink(ink, *bounds, 1.0, (pen + glyph.x_offset, -glyph.y_offset));
            pen += glyph.advance;
            glyphs.push(glyph);
        }
        word.advance += pen;
        if !glyphs.is_empty() {
            word.fragments.push(Fragment { font, glyphs, ink });
        }
    }
}

fn glyph_ink(font: &Font, glyph: u16) -> [f32; 4] {
    let bounds = font.face().glyph_bounding_box(GlyphId(glyph));
    bounds.map_or(NO_INK, |b| {
        [
            font.to_em(b.x_min),
            -font.to_em(b.y_max),
            font.to_em(b.x_max),
            -font.to_em(b.y_min),
        ]
    })
}

/// Adds `more`, scaled and then moved, to `ink`.
pub(super) fn join_ink(ink: [f32; 4], more: [f32; 4], scale: f32, (x, y): (f32, f32)) -> [f32; 4] {
    [
        ink[0].min(x + more[0] * scale),
        ink[1].min(y + more[1] * scale),
        ink[2].max(x + more[2] * scale),
        ink[3].max(y + more[3] * scale),
    ]
}

/// Characters that steer shaping or breaking, and need no glyph.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}'
        | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{e0020}'..='\u{e01ef}')
}

/// Cuts a word where its font or its script changes. A letter stays with its accents.
pub(crate) fn by_font(
    fonts: &Fonts,
    choice: &FontChoice,
    text: &str,
) -> Vec<(usize, usize, Arc<Font>)> {
    let first = &choice.first;
    if text.is_ascii() && text.chars().all(|c| first.has(c)) {
        return vec![(0, text.len(), first.clone())];
    }
    let mut parts: Vec<(usize, usize, Arc<Font>)> = Vec::new();
    let mut script = None;
    let mut rest = text.char_indices().peekable();
    while let Some((start, base)) = rest.next() {
        let (mut end, mut last) = (start + base.len_utf8(), base);
        let is_skin_tone = |c| matches!(c, '\u{1f3fb}'..='\u{1f3ff}');
        while let Some((at, c)) = rest.next_if(|&(_, c)| {
            last == JOINER || is_combining_mark(c) || is_invisible(c) || is_skin_tone(c)
        }) {
            (end, last) = (at + c.len_utf8(), c);
        }
        // From a plain space, the shaper makes up any other that a font lacks.
        let needed: Vec<char> = text[start..end]
            .nfc()
            .filter(|c| !is_invisible(*c))
            .map(|c| if c.is_whitespace() { ' ' } else { c })
            .collect();
        let lacks_colour = !first.is_colour && text[start..end].contains(AS_EMOJI);
        let pictured = lacks_colour.then(|| fonts.in_colour(choice, &needed));
        let font = if let Some(font) = pictured.flatten() {
            font
        } else if needed.iter().all(|c| first.has(*c)) {
            first.clone()
        } else {
            let found = fonts
                .fallback(choice, &needed)
                .or_else(|| fonts.fallback(choice, &needed[..1]));
            found.unwrap_or_else(|| first.clone())
        };
        let own =
            Some(base.script()).filter(|own| !matches!(own, Script::Common | Script::Inherited));
        let keeps_script = own.is_none() || script.is_none() || own == script;
        script = own.or(script);
        match parts.last_mut() {
            Some(part) if part.2.key == font.key && keeps_script => part.1 = end,
            _ => parts.push((start, end, font)),
        }
    }
    parts
}
