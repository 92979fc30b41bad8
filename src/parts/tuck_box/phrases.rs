//! The words that deckpress itself puts on a box's sheet.

use super::net::Room;
use crate::base::units::{Length, short_number};

pub(super) struct Phrases {
    pub cut: &'static str,
    pub fold: &'static str,
    pub glue: &'static str,
    card: [&'static str; 2],
    box_for: &'static str,
    piece: [&'static str; 2],
    inside: &'static str,
    decimal_mark: &'static str,
    print: &'static str,
    score: &'static str,
    /// For a box in one piece, and in two.
    join: [&'static str; 2],
    close: &'static str,
}

const ENGLISH: Phrases = Phrases {
    cut: "cut",
    fold: "fold",
    glue: "glue",
    card: ["card", "cards"],
    box_for: "Box for",
    piece: ["piece", "of"],
    inside: "inside",
    decimal_mark: ".",
    print: "Print on card at 100%.",
    score: "Score the dashed lines, cut along the solid one, and fold with the print outside.",
    join: [
        "Glue the long tab inside the far side.",
        "Glue each long tab inside the side of the other piece.",
    ],
    close: "Fold in the small flaps, and glue the bottom flap inside the back.",
};

const SPANISH: Phrases = Phrases {
    cut: "cortar",
    fold: "doblar",
    glue: "pegar",
    card: ["carta", "cartas"],
    box_for: "Caja para",
    piece: ["pieza", "de"],
    inside: "interior de",
    decimal_mark: ",",
    print: "Imprime en cartulina al 100\u{a0}%.",
    score: "Marca las líneas discontinuas, corta por la continua y dobla con el dibujo hacia fuera.",
    join: [
        "Pega la pestaña larga por dentro del lateral opuesto.",
        "Pega cada pestaña larga por dentro del lateral de la otra pieza.",
    ],
    close: "Dobla las solapas pequeñas y pega la solapa del fondo por dentro de la cara trasera.",
};

impl Phrases {
    /// Those of a language and its regions, if there are any.
    fn written_in(lang: &str) -> Option<&'static Self> {
        match &*lang.split(['-', '_']).next()?.to_ascii_lowercase() {
            "en" => Some(&ENGLISH),
            "es" => Some(&SPANISH),
            _ => None,
        }
    }

    pub fn of(lang: &str) -> &'static Self {
        Self::written_in(lang).unwrap_or(&ENGLISH)
    }

    /// The count on the box itself, where a number alone is better than another language.
    pub fn label(lang: &str, count: usize) -> String {
        Self::written_in(lang).map_or_else(|| count.to_string(), |it| it.cards(count))
    }

    fn cards(&self, count: usize) -> String {
        format!("{count} {}", self.card[usize::from(count != 1)])
    }

    /// `piece` counts from 1.
    pub fn title(&self, count: usize, room: Room, piece: usize, pieces: usize) -> String {
        let number = |length: Length| {
            short_number((length.to_mm() * 10.0).round() / 10.0).replace('.', self.decimal_mark)
        };
        let measures = [room.width, room.height, room.depth].map(number);
        let (start, cards, inside) = (self.box_for, self.cards(count), self.inside);
        let title = format!("{start} {cards} · {inside} {} mm", measures.join(" × "));
        match (pieces, self.piece) {
            (1, _) => title,
            (_, [noun, of]) => format!("{title} · {noun} {piece} {of} {pieces}"),
        }
    }

    pub fn steps(&self, pieces: usize) -> [String; 2] {
        let join = self.join[usize::from(pieces > 1)];
        [
            format!("{} {}", self.print, self.score),
            format!("{join} {}", self.close),
        ]
    }
}
