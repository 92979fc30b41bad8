//! The first list of cards: one hash of both sides of each, which leaves out which glyphs were drawn
//! and which sides were printed. The rest of its PDF is the evidence for those.

use std::collections::BTreeMap;
use std::ops::BitXor;

use lopdf::Document;
use serde::{Deserialize, Serialize};

use super::glyphs::Glyphs;
use super::{Doubt, Printed, pair};
use crate::base::cache::{Key, KeyBuilder};
use crate::scene::{Face, Layer, Look, numbers};

const PAGES_AT_A_TIME: usize = 16;
/// The built-in games' cards, which look as they did but come from other templates. Each line has the
/// exclusive or of a card's two fingerprints today, and its name in this list.
const REDRAWN: &str = include_str!("redrawn.txt");

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct List {
    pub copies: BTreeMap<String, u32>,
    sides: Option<Printed>,
    /// A reprint lists the cards of the builds before it too, and holds no evidence on those.
    is_reprint: bool,
    glyphs: Glyphs,
}

impl List {
    pub fn read(lines: &str, name: &str, pdf: &Document) -> Option<Self> {
        let entry = |line: &str| {
            let (look, copies) = line.split_once(' ')?;
            Some((look.to_owned(), copies.parse().ok()?))
        };
        let copies: BTreeMap<_, u32> = lines.lines().map(entry).collect::<Option<_>>()?;
        Some(Self {
            sides: sides(pdf, copies.values().map(|copies| u64::from(*copies)).sum()),
            is_reprint: name.ends_with("-reprint.pdf"),
            glyphs: Glyphs::of(pdf),
            copies,
        })
    }

    /// A face's fingerprint in this list, and whether the PDF surely drew it with the same glyphs.
    pub fn look(&self, face: &Face) -> (Key, bool) {
        let is_sure = face.layers.iter().all(|layer| match layer {
            Layer::Text(text) => self.glyphs.vouch_for(text),
            _ => true,
        });
        (fingerprint(face), is_sure)
    }

    /// What a card would be called in this list, and whether the glyphs of the `wanted` sides are sure.
    pub fn name(&self, looks: [Option<Look>; 2], wanted: Printed) -> Option<(String, bool)> {
        let (front, is_front_sure) = looks[0]?.version_1?;
        let (back, is_back_sure) = looks[1].map_or(Some((Key(0), true)), |back| back.version_1)?;
        let is_sure = (is_front_sure || wanted == Printed::Back)
            && (is_back_sure || wanted == Printed::Front);
        let today = format!("{:016x} ", pair(looks).into_iter().fold(0, BitXor::bitxor));
        let former = REDRAWN.lines().find_map(|line| line.strip_prefix(&today));
        let name = former.map_or_else(|| front.and(back).short(), str::to_owned);
        Some((name, is_sure))
    }

    /// That name, and any reason not to trust that the card is printed.
    pub fn find(
        &self,
        looks: [Option<Look>; 2],
        wanted: Printed,
    ) -> Option<(String, Option<Doubt>)> {
        let (name, is_sure) = self.name(looks, wanted)?;
        let doubt = match self.sides {
            _ if self.is_reprint => Some(Doubt::Reprint),
            None => Some(Doubt::Sides),
            Some(sides) if !sides.serves(wanted, looks[1].is_some()) => Some(Doubt::OneSide),
            Some(_) => (!is_sure).then_some(Doubt::Glyphs),
        };
        Some((name, doubt))
    }
}

/// Stored PDFs hold these, so not a byte of what is hashed may change.
fn fingerprint(face: &Face) -> Key {
    let mut key = KeyBuilder::new();
    key.numbers(&[face.size.width.to_f32(), face.size.height.to_f32()]);
    for layer in &face.layers {
        if let Layer::Art { drawing, transform } = layer
            && let Some(keys) = drawing.facts.version_1
        {
            keys.into_iter().for_each(|part| key.key(part));
            key.numbers(&numbers(*transform));
        } else if let Layer::Text(layer) = layer {
            key.numbers(&numbers(layer.transform));
            key.text(&layer.text);
            for (run, ink) in &layer.runs {
                key.key(run.font.key);
                key.numbers(&[run.size, run.x, run.y, run.width(), ink.is_slanted.into()]);
                key.numbers(&ink.fill.unwrap_or_default().map(f32::from));
                if let Some(line) = ink.outline {
                    key.numbers(&line.colour.map(f32::from));
                    let join = f32::from(line.join as u8);
                    key.numbers(&[line.width, join, line.is_behind.into()]);
                }
            }
        }
    }
    key.build()
}

/// The sides that a PDF of so many cards has, by what it asks of the printer, by its number of
/// card-sized pages, or by its sheets' labels.
fn sides(pdf: &Document, cards: u64) -> Option<Printed> {
    let wishes = pdf.catalog().ok()?.get_deref(b"ViewerPreferences", pdf);
    let is_duplex = wishes
        .and_then(|wishes| wishes.as_dict()?.get(b"Duplex"))
        .is_ok();
    let pages = pdf.get_pages();
    let is_card = |id: &&_| pdf.get_dictionary(**id).is_ok_and(|it| it.has(b"TrimBox"));
    if is_duplex || pages.values().filter(is_card).count() as u64 == 2 * cards {
        return Some(Printed::Both);
    }
    let mut found = None;
    for numbers in Vec::from_iter(pages.into_keys()).chunks(PAGES_AT_A_TIME) {
        let texts = pdf.extract_text_chunks(numbers).into_iter().flatten();
        let text = String::from_iter(texts).replace(char::is_whitespace, "");
        for (label, side) in [
            ("·foldandglue·printat100%", Printed::Both),
            ("·front·printat100%", Printed::Front),
            ("·front·flipon", Printed::Front),
            ("·back·flipon", Printed::Back),
        ] {
            if text.contains(label) && (*found.get_or_insert(side) != side || side == Printed::Both)
            {
                return Some(Printed::Both);
            }
        }
    }
    found
}
